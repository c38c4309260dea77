package repl

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fray/cmd/fray/files"
	"fray/interp"
	"fray/interp/assist"
	"fray/interp/journal"
	"fray/interp/transcript"
	"fray/lang"
)

// command carries out one of the REPL's own statements.
func (s *session) command(cmd *lang.Command) {
	times := int64(1)
	word := func(key lang.Key) (text string) {
		if arg := cmd.Arg(key); arg != nil {
			var literal bool
			if n, ok := arg.Value.(*lang.Int); ok && n.Value > 0 {
				times = n.Value
			} else if text, literal = interp.LiteralName(arg.Value); !literal || arg.Slot.Type == lang.Amount {
				s.report(fmt.Errorf("%s takes a plain word or count here", cmd.Form.Word))
			}
		}
		return text
	}
	path, topic, side := word(lang.Value), word(lang.Subject), word(lang.Side)
	if s.failed {
		return
	}
	switch cmd.Form.Word {
	case "undo":
		for ; times > 0 && s.announce("Undone", "There is nothing to undo.", s.step(journal.Undo, s.game.Undo)); times-- {
		}
	case "redo":
		for ; times > 0 && s.announce("Redone", "There is nothing to redo.", s.step(journal.Redo, s.game.Redo)); times-- {
		}
	case "save":
		s.write(path, s.game.Save(), "Saved the game to %s; `fray %[1]s` plays on from here.")
	case "export":
		if text, err := s.game.Export(side); err != nil {
			s.report(err)
		} else {
			s.write(path, text, "Exported to %s; `use` it in another game.")
		}
	case "help":
		s.help(topic)
	case "quit":
		s.leave()
	}
}

// step undoes or redoes an entry, and records that.
func (s *session) step(op journal.Op, move func() (*interp.Entry, error)) *interp.Entry {
	entry, err := move()
	if err != nil {
		s.report(err)
	} else if entry != nil {
		s.record(journal.Record{Op: op})
	}
	return entry
}

// announce says which entry has moved, and reports whether one has.
func (s *session) announce(done, nothing string, entry *interp.Entry) bool {
	if entry == nil {
		s.say(transcript.Plain, "%s", nothing)
	} else {
		s.printer.Put(transcript.Yellow, done+": ")
		s.printer.Line(transcript.Plain, "%s", entry.Label())
	}
	return entry != nil
}

func (s *session) confirm(question string) bool {
	isYes := func(line string) bool { return strings.EqualFold(line, "y") || strings.EqualFold(line, "yes") }
	answer, err := s.ask(question+" [y/N] ", func(line string) bool {
		return isYes(line) || line == "" || strings.HasPrefix("no", strings.ToLower(line))
	})
	return err == nil && isYes(answer)
}

func (s *session) write(path, text, done string) {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		path = filepath.Join(home, path[2:])
	}
	if filepath.Ext(path) == "" {
		path += ".fray" // `use` and `fray test` read no other files
	}
	if _, err := os.Lstat(path); err == nil && !s.confirm(lang.Printable(path)+" exists. Replace it?") {
		s.say(transcript.Yellow, "%s is left as it was.", path)
	} else if err := files.Write(path, text); err != nil {
		s.report(err)
	} else {
		s.say(transcript.Plain, done, path)
	}
}

func (s *session) leave() {
	if s.unsaved && s.journal.Append() != nil {
		s.quit = s.confirm("This game is not on disk. Leave anyway?") || s.quit
		return
	}
	if s.quit = true; s.journal.ID() > 0 {
		s.say(transcript.Plain, "Game %d is saved: `fray --resume %[1]d` returns to it.", s.journal.ID())
	}
}

func (s *session) help(word string) {
	pages := []assist.Page{assist.Overview()}
	if word != "" {
		var err error
		if pages, err = assist.Help(word, s.game.Knowledge().Weapons); err != nil {
			s.report(err)
		}
	}
	width := cmp.Or(s.printer.Width, transcript.DefaultWidth)
	for _, page := range pages {
		s.say(transcript.Bold, "%s", page.Title)
		s.say(transcript.Plain, "%s", page.Text)
		column := 0
		for _, row := range page.Rows {
			column = min(max(column, len(row[0])), width/3)
		}
		for _, row := range page.Rows {
			s.printer.Add(transcript.Cyan, "  %-*s", column, row[0])
			for i, line := range transcript.Wrap(row[1], width-column-4) {
				if i > 0 || len(row[0]) > column {
					s.printer.End()
					s.printer.Add(transcript.Plain, "%*s", column+2, "")
				}
				s.printer.Put(transcript.Plain, "  "+line)
			}
			s.printer.End()
		}
		s.printer.Line(transcript.Plain, "Example:")
		for line := range strings.SplitSeq(page.Example, "\n") {
			s.printer.Line(transcript.Green, "  %s", line)
		}
	}
}
