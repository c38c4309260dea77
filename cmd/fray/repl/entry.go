package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"fray/interp"
	"fray/interp/journal"
	"fray/interp/transcript"
	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

func prompted(text string) *lang.Source { return &lang.Source{Name: interp.PromptName, Text: text} }

// enter carries out what was typed. The REPL's own statements split it into entries.
func (s *session) enter(text string) {
	script := lang.Parse(prompted(text), lang.Prompt)
	if len(script.Errors) > 0 {
		if !s.extendIf(text) {
			s.report(script.Errors)
		}
		return
	}
	s.failed = false
	from, pending := int32(0), false
	for _, stmt := range script.Stmts {
		cmd, ok := stmt.(*lang.Command)
		if !ok || cmd.Form.Section != lang.AtThePrompt {
			pending = true
			continue
		}
		if pending {
			s.play(prompted(strings.Trim(text[from:cmd.Start], "; \n")), 0)
		}
		if s.failed || s.quit {
			return
		}
		s.command(cmd)
		from, pending = cmd.End, false
	}
	if pending && !s.failed && !s.quit {
		s.play(prompted(strings.TrimLeft(text[from:], "; ")), 0)
	}
}

// extendIf takes an `else` on a line of its own, after its `if` has run. It
// plays the two again as one entry, which gives the same dice, and shows only what is new.
func (s *session) extendIf(text string) bool {
	latest, played := s.latest, s.game.Played
	if len(played) == 0 || played[len(played)-1] != latest.Entry || latest.Name != "" || latest.Quiet {
		return false
	}
	whole := prompted(latest.Text + "\n" + text)
	if len(lang.Parse(whole, lang.Prompt).Errors) > 0 {
		return false
	}
	s.step(journal.Undo, s.game.Undo)
	s.failed = false
	if s.play(whole, latest.events); s.failed {
		s.step(journal.Redo, s.game.Redo)
	}
	return true
}

// play runs one entry and records it, and only then shows it, without its first few events.
func (s *session) play(source *lang.Source, skip int) {
	s.show()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	s.interruptWith(cancel)
	w := s.game.World()
	events, fighting := 0, w.Round() > 0 && w.Contested()
	entry, err := s.game.Enter(ctx, source, func(e rules.Event) {
		if events++; events <= skip {
			return
		}
		if failed, ok := e.(interp.Failed); ok {
			s.report(lang.Errors{failed.Error})
		} else if _, ok := e.(interp.FightEnded); ok {
			fighting = false
		}
		s.printer.Print(e)
	})
	s.interruptWith(nil)
	if err != nil {
		ran := s.held.Len() > 0
		if s.held.Reset(); errors.Is(err, interp.ErrInterrupted) {
			s.failed = true
			s.say(transcript.Yellow, "Stopped. Nothing has changed.")
		} else if s.report(err); ran {
			s.say(transcript.Yellow, "The whole entry is taken back: nothing has changed.")
		}
		return
	}
	if winner := w.Winner(); fighting && w.Round() > 0 && winner != rules.NoSide {
		s.say(transcript.Bold, "Only %s are left standing; `ceasefire` ends the fight.", w.SideName(winner))
	}
	if entry != nil {
		s.latest.Entry, s.latest.events = entry, events
		s.record(journal.Record{Op: journal.Enter, Entry: entry})
	}
	if s.show(); s.seedNotice != "" && s.game.UsedSeed() {
		fmt.Fprintln(os.Stderr, s.seedNotice)
		s.seedNotice = ""
	}
}

func (s *session) interruptWith(cancel func()) {
	if s.onInterrupt(cancel); cancel == nil {
		s.cancel.Store(nil)
	} else {
		s.cancel.Store(&cancel)
	}
}

func (s *session) report(err error) {
	s.failed = true
	faults, ok := errors.AsType[lang.Errors](err)
	if !ok {
		s.say(transcript.Red, "%v", err)
		return
	}
	for line := range strings.Lines(faults.ReportWithin(s.printer.Width)) {
		if line = strings.TrimSuffix(line, "\n"); line[0] != ' ' {
			s.printer.Line(transcript.Red, "%s", line)
		} else {
			s.printer.Put(transcript.Plain, line)
			s.printer.EndExactly() // so that the caret stays under its word
		}
	}
}

// record puts a change on disk. If it cannot, the GM is told and plays on.
func (s *session) record(r journal.Record) {
	switch err := s.journal.Append(r); {
	case err != nil && !s.unsaved:
		s.say(transcript.Red, "Autosave failed: %v. You can play on, and Fray will try again at each entry; `save FILE` can write the game somewhere else.", err)
		s.unsaved = true
	case err == nil && s.unsaved:
		s.say(transcript.Green, "Autosave is working again, and has caught up.")
		s.unsaved = false
	}
}

// ask puts a question in the middle of an entry. A line that is already
// waiting is left for the prompt, unless it could be an answer.
func (s *session) ask(prompt string, couldAnswer func(line string) bool) (string, error) {
	if line, ok := s.waiting(); ok && !couldAnswer(line) {
		return "", nil
	}
	s.show()
	if cancel := s.cancel.Load(); cancel != nil {
		s.onInterrupt(nil)
		defer s.onInterrupt(*cancel)
	}
	line, _, err := s.readLine(question{prompt: prompt})
	if s.quit = s.quit || err == errClosed; err == io.EOF {
		err = errCancelled
	}
	return strings.TrimSpace(line), err
}

func parseFaces(line string) (faces dice.Given, ok bool) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(line, ",", " ")) {
		face, err := strconv.ParseUint(word, 10, 30)
		if err != nil {
			return nil, false
		} else if word == "00" {
			face = 100
		}
		faces = append(faces, int(face))
	}
	return faces, true
}

func (s *session) askDamage(damage *dice.Sum) (dice.Given, error) {
	for !s.pasted && len(damage.Terms) > 0 {
		line, err := s.ask(fmt.Sprintf("  damage dice, %s (Enter to roll)? ", damage.Dice()), func(line string) bool { _, ok := parseFaces(line); return ok })
		if err != nil {
			return nil, interp.ErrInterrupted
		}
		faces, ok := parseFaces(line)
		if !ok {
			s.say(transcript.Red, "Type the faces or their sum, without modifiers; Ctrl-C takes the attack back.")
		} else if err := faces.Check(damage.Terms...); err != nil {
			s.say(transcript.Red, "%v. For other dice, press Ctrl-C and add `damage DICE` or `with WEAPON`.", err)
		} else {
			return faces, nil
		}
	}
	return nil, nil
}
