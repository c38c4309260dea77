package session

import (
	"context"
	"errors"
	"slices"

	"fray/interp"
	"fray/interp/event"
	"fray/interp/journal"
	"fray/interp/migrate"
	"fray/lang"
	"fray/rules"
)

// work is what is left of a request.
type work struct {
	steps    []step
	asks     bool      // for players' dice and answers
	question *Question // that the first step waits on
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
