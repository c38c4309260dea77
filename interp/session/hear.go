package session

import (
	"fray/interp"
	"fray/rules"
)

// Listener hears each entry that runs: typed, redone, or replayed by Resume.
type Listener interface {
	// Began tells of an entry that is about to run, and would be number index of the game's Played.
	Began(index int)
	// Happened tells of one of its events, with the game as it is at that moment.
	Happened(e rules.Event, game *interp.Game)
	// Ran tells of its end, unless it has failed.
	Ran(Heard)
}

// Heard is an entry that has just run.
type Heard struct {
	Text   string // in full
	Name   string // of its file, or "" if it was typed
	Events []rules.Event
	Fate   Fate

	// Game is as the entry leaves it. It is for reading, and only during the call.
	Game *interp.Game
}

// Fate is what became of an entry.
type Fate uint8

const (
	Kept   Fate = iota // it is now the last of the game's Played
	Looked             // it only looked at the game, and is not in the journal
	Asking             // it has been taken back until its question has an answer
)

func (s *Session) hear(text, name string, events []rules.Event, fate Fate) {
	if name == interp.PromptName {
		name = ""
	}
	if s.host.Listener != nil {
		s.host.Listener.Ran(Heard{text, name, events, fate, s.game})
	}
}

// gather returns the listener for an entry that is about to run.
func (s *Session) gather(index int, events *[]rules.Event) func(rules.Event) {
	listener := s.host.Listener
	if listener != nil {
		listener.Began(index)
	}
	return func(e rules.Event) {
		*events = append(*events, e)
		if listener != nil {
			listener.Happened(e, s.game)
		}
	}
}

// replayNext plays a stored entry, in silence unless the host would hear it.
func (s *Session) replayNext(e *interp.Entry) error {
	if s.host.Listener == nil {
		return s.game.Replay(e, nil)
	}
	var events []rules.Event
	err := s.game.Replay(e, s.gather(len(s.game.Played), &events))
	if err == nil {
		s.hear(e.Text, e.Name, events, Kept)
	}
	return err
}

func (s *Session) redo() (*interp.Entry, error) { return s.game.RedoBy(s.replayNext) }
