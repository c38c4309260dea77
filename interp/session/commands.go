package session

import (
	"context"
	"fmt"

	"fray/interp"
	"fray/interp/assist"
	"fray/interp/internal/compile"
	"fray/interp/journal"
	"fray/lang"
)

// arguments are those of one of the session's own statements.
type arguments struct {
	words map[lang.Key]string
	times int64
}

func readArguments(cmd *lang.Command) (arguments, error) {
	args := arguments{words: map[lang.Key]string{}, times: 1}
	for _, arg := range cmd.Args {
		count, isNumber := arg.Value.(*lang.Int)
		word, isWord := compile.LiteralName(arg.Value)
		switch {
		case isNumber && count.Value > 0:
			args.times = count.Value
		case isWord && arg.Slot.Type != lang.Amount:
			args.words[arg.Key] = word
		default:
			return args, fmt.Errorf("%s takes a plain word or count here", cmd.Form.Word)
		}
	}
	return args, nil
}

// command carries out one of the session's own statements.
func (s *Session) command(ctx context.Context, st *step) {
	args, err := readArguments(st.command)
	if err != nil {
		s.fail(err)
		return
	}
	switch st.command.Form.Word {
	case "undo":
		s.move(journal.Undo, s.game.Undo, args.times)
	case "redo":
		s.move(journal.Redo, s.redo, args.times)
	case "save":
		s.save(ctx, st, scriptPath(args.words[lang.Value]))
	case "export":
		s.export(ctx, st, scriptPath(args.words[lang.Value]), args.words["side"])
	case "help":
		s.help(args.words[lang.Subject])
	case "quit":
		s.leave(st)
	}
}

// move undoes or redoes entries, and records that.
func (s *Session) move(op journal.Op, moveOne func() (*interp.Entry, error), times int64) {
	var records []journal.Record
	for range times {
		entry, err := moveOne()
		if err != nil {
			s.fail(err)
			break
		}
		if entry == nil {
			s.notify(Remark, "There is nothing to %s.", op)
			break
		}
		records = append(records, journal.Record{Op: op})
		s.tell(Moved{Undone: op == journal.Undo, Label: entry.Label()})
	}
	if len(records) == 0 {
		return
	}
	if op == journal.Redo && !s.matches(s.game.Played[len(s.game.Played)-1]) {
		s.notify(Warning, "That has not played as it first did: the journal has been edited, or a rule has changed.")
	}
	s.record(records...)
}

func (s *Session) help(word string) {
	if word == "" {
		s.tell(Help{[]assist.Page{assist.Overview(s.game.Language())}})
		return
	}
	pages, err := assist.Help(word, s.game.Knowledge())
	if err != nil {
		s.fail(err)
		return
	}
	s.tell(Help{pages})
}

// leave ends the sitting, once it has seen that the game is on disk.
func (s *Session) leave(st *step) {
	if s.unsaved || s.ID() != 0 {
		s.record()
	}
	if s.unsaved {
		s.reply.Quit = s.confirm(st, "This game is not on disk. Leave anyway?") == agreed
		return
	}
	s.reply.Quit = true
	if s.ID() != 0 {
		s.notify(Remark, "Game %d is saved: `fray --resume %[1]d` returns to it.", s.ID())
	}
}
