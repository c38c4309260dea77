package session

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"fray/interp"
	"fray/interp/event"
	"fray/interp/journal"
	"fray/interp/migrate"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// work is what is left of a request.
type work struct {
	steps    []step
	asks     bool      // for players' dice and answers
	question *Question // that the first step waits on
}

// step is an entry, or one of the session's own statements.
type step struct {
	source  *lang.Source
	command *lang.Command
	oldSave bool
	short   bool // it is as the GM typed it, and so may have been cut short

	amends  *interp.Entry // the `if` that this entry's `else` follows
	shown   int           // how many of its events the GM has seen
	answers []interp.Answer
	consent consent
}

// latestEntry is kept for an `else` typed after its `if` has run.
type latestEntry struct {
	*interp.Entry
	events int
}

func typed(text string) *lang.Source { return &lang.Source{Name: interp.PromptName, Text: text} }

// stepsOf returns the steps for what the GM has typed.
func (s *Session) stepsOf(text string) []step {
	steps, err := s.split(text)
	if err != nil {
		return s.stepsInFull(text, err)
	}
	for i := range steps {
		steps[i].short = steps[i].amends == nil
	}
	return steps
}

// stepsInFull returns the steps for a text that was refused, if it was typed short. Otherwise it fails with the refusal.
func (s *Session) stepsInFull(text string, refusal error) []step {
	full, err := s.expand(text)
	if err != nil || full == text {
		s.fail(cmp.Or(err, refusal))
		return nil
	}
	s.tell(Expanded{full})
	steps, err := s.split(full)
	if err != nil {
		s.fail(err)
	}
	return steps
}

// split cuts a text into entries, at each of the session's own statements.
func (s *Session) split(text string) (steps []step, err error) {
	if s.isNamesake(strings.TrimSpace(text)) {
		text = "show " + text
	}
	script := s.Vocabulary().Parse(typed(text), lang.Prompt)
	if len(script.Errors) > 0 {
		if longer, ok := s.extendIf(text); ok {
			return []step{longer}, nil
		}
		return nil, script.Errors
	}
	from, pending := int32(0), false
	for _, stmt := range script.Stmts {
		cmd, ok := stmt.(*lang.Command)
		if !ok || cmd.Form.Section != lang.AtThePrompt {
			pending = true
			continue
		}
		if pending {
			steps = append(steps, step{source: typed(strings.Trim(text[from:cmd.Start], "; \n"))})
		}
		steps = append(steps, step{command: cmd})
		from, pending = cmd.End, false
	}
	if pending {
		steps = append(steps, step{source: typed(strings.TrimLeft(text[from:], "; "))})
	}
	return steps, nil
}

// isNamesake reports whether a word is a combatant's name, as well as a keyword that leaves it free to be one.
func (s *Session) isNamesake(word string) bool {
	form := s.Vocabulary().Keyword(spell.Fold(word))
	return form != nil && form.Free && s.game.Knowledge().Find(word) != nil
}

// extendIf takes an `else` on a line of its own, after its `if` has run. The two
// are played again as one entry, which gives the same dice, and only what is new is shown.
func (s *Session) extendIf(text string) (longer step, ok bool) {
	latest, played := s.latest, s.game.Played
	if len(played) == 0 || played[len(played)-1] != latest.Entry || latest.Name != "" {
		return step{}, false
	}
	whole := typed(latest.Text + "\n" + text)
	if len(s.Vocabulary().Parse(whole, lang.Prompt).Errors) > 0 {
		return step{}, false
	}
	return step{source: whole, amends: latest.Entry, shown: latest.events}, true
}

// proceed takes steps until one fails or asks.
func (s *Session) proceed(ctx context.Context) {
	w := &s.work
	for len(w.steps) > 0 && w.question == nil {
		if next := &w.steps[0]; next.command != nil {
			s.command(ctx, next)
		} else {
			s.play(ctx, next)
		}
		if s.reply.Failed || s.reply.Quit {
			*w = work{}
		} else if w.question == nil {
			w.steps = w.steps[1:]
		}
	}
}

// play runs one entry and records it.
func (s *Session) play(ctx context.Context, st *step) {
	in := interp.Input{Source: st.source, Asks: s.work.asks, Answers: st.answers}
	op, index := journal.Enter, len(s.game.Played)
	if st.amends != nil {
		// The answers to the first part are written in it, and what was left to Fray must be again.
		in.Amends, in.AskFrom, op = true, len(st.amends.Text), journal.Amend
		index--
	}
	world := s.game.World()
	fighting := world.Round() > 0 && world.Contested()
	s.metOldSave = st.oldSave
	var events []rules.Event
	entry, err := s.game.Play(ctx, in, s.gather(index, &events))
	unseen := events[min(st.shown, len(events)):]

	if question, ok := errors.AsType[*interp.Question](err); ok {
		s.pass(unseen)
		st.shown = len(events)
		s.work.question = questionOf(question)
		s.hear(st.source.Text, st.source.Name, events, Asking)
		return
	}
	if _, isFault := errors.AsType[lang.Errors](err); isFault && st.short && st.answers == nil {
		s.retryInFull(st, err, len(events) > 0)
		return
	}
	if err != nil {
		s.refuse(err, len(events) > 0)
		return
	}
	s.pass(unseen)
	for _, e := range events {
		switch e.(type) {
		case event.FightEnded:
			fighting = false
		case event.Failed:
			s.reply.Failed = true
		}
	}
	if winner := world.Winner(); fighting && world.Round() > 0 && winner != rules.NoSide {
		s.notify(Headline, "Only %s are left standing; `ceasefire` ends the fight.", world.SideName(winner))
	}
	if s.metOldSave {
		s.tellChanges("That game was saved by Fray 0.1.")
	}
	if entry == nil {
		s.hear(st.source.Text, st.source.Name, events, Looked)
		return
	}
	entry.Digest = s.game.Digest()
	s.latest = latestEntry{entry, len(events)}
	s.record(journal.Record{Op: op, Entry: entry})
	s.hear(entry.Text, entry.Name, events, Kept)
}

// retryInFull puts the full form of a refused entry next, if it was typed short.
func (s *Session) retryInFull(st *step, refusal error, hadBegun bool) {
	steps := s.stepsInFull(st.source.Text, refusal)
	if steps == nil && hadBegun {
		s.notify(Warning, takenBack)
	}
	s.work.steps = slices.Insert(s.work.steps, 1, steps...)
}

const takenBack = "The whole entry is taken back: nothing has changed."

// pass puts the game's events in the reply.
func (s *Session) pass(events []rules.Event) {
	for _, happened := range events {
		switch e := happened.(type) {
		case event.Failed:
			s.tell(Failure{e.Error.Error(), lang.Errors{e.Error}})
		case event.Mismatch:
			s.notify(Warning, "%s. It is open all the same.", e)
		default:
			s.tell(e)
		}
	}
}

func (s *Session) refuse(err error, hadBegun bool) {
	if errors.Is(err, interp.ErrInterrupted) {
		s.reply.Failed = true
		s.notify(Warning, "Stopped. Nothing has changed.")
		return
	}
	s.fail(err)
	if hadBegun {
		s.notify(Warning, takenBack)
	}
}

func (s *Session) tellChanges(opening string) {
	if !s.toldChanges {
		s.notify(Warning, "%s %s", opening, migrate.Changes)
	}
	s.toldChanges = true
}
