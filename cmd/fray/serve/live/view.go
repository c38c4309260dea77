package live

import (
	"sync"

	"fray/interp"
	"fray/interp/session"
)

// View is the game at one moment. It never changes, and may be kept and shared.
type View struct {
	Revision Revision
	ID       int    // the game's number, or 0 if it is not on disk yet
	Played   int    // how many entries the game has
	Left     []Left // the latest first

	Round int64  // 0 outside a fight
	Turn  string // whose turn is still to be played, or ""

	CanUndo, CanRedo bool
	Unsaved          bool // autosave has fallen behind
	Running          bool // a slow request is under way, which Stop would end; the Revision is that from before it

	Question *session.Question // needs a session.Answer or a session.Cancel; nil if there is none
	Asking   *Entry            // the entry as far as its Question; nil if it is `save` or the like that asks
	Last     *Entry            // the end of the transcript, or nil

	state    *state
	outdated chan struct{}
}

// state is a copy of the game. Reading one may run a script's derived stats, so readers take turns.
type state struct {
	sync.Mutex
	game *interp.Game
}

// Outdated returns a channel that is closed once there is a later View.
func (v *View) Outdated() <-chan struct{} { return v.outdated }

// Read lends the game to a function, which must be brief, change nothing, and keep no part of the World.
func (v *View) Read(read func(*interp.Game)) {
	v.state.Lock()
	defer v.state.Unlock()
	read(v.state.game)
}

// Copy returns a game of the caller's own, for checks, completion, odds and simulation. It takes some microseconds.
// Its dice are the live game's dice to come, so what is rolled in it must not be shown.
func (v *View) Copy() (game *interp.Game) {
	v.Read(func(g *interp.Game) { game = g.Copy() })
	return game
}
