package live

import (
	"fray/interp"
	"fray/interp/session"
	"fray/rules"
)

// Follower keeps something that depends on every entry, such as the players' log. It hears entries that are
// typed, redone, or replayed on resuming. Its methods are called one at a time, while the game waits.
// They may read the game that they are given, but may not keep it, or call Submit or Begin.
type Follower interface {
	// Began tells of an entry that is about to run. It follows the game's first index entries, and would take the
	// place of any later ones: index is 0 for a new game. Unless Played comes next, it has changed nothing.
	Began(index int)
	// Happened tells of one of that entry's events, with the game as it is at that moment.
	Happened(e rules.Event, game *interp.Game)
	// Played says that the entry stands. Any earlier one with its index or a higher one is gone.
	Played(index int, entry session.Heard)
	// Settled tells of the View that is about to be published. Entries from index view.Played on are gone.
	Settled(view *View)
}

// Deaf is for embedding in a Follower that needs only some of the methods.
type Deaf struct{}

func (Deaf) Began(int)                          {}
func (Deaf) Happened(rules.Event, *interp.Game) {}
func (Deaf) Played(int, session.Heard)          {}
func (Deaf) Settled(*View)                      {}

// listener passes on what the session tells.
type listener struct{ *Game }

func (l listener) Began(index int) {
	for _, f := range l.followers {
		f.Began(index)
	}
}

func (l listener) Happened(e rules.Event, game *interp.Game) {
	for _, f := range l.followers {
		f.Happened(e, game)
	}
}

func (l listener) Ran(entry session.Heard) {
	l.script.hear(entry)
	if entry.Fate != session.Kept {
		return
	}
	for _, f := range l.followers {
		f.Played(len(entry.Game.Played)-1, entry)
	}
}
