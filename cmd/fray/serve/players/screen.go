package players

import (
	"math"
	"sync"
	"sync/atomic"

	"fray/cmd/fray/serve/live"
	"fray/interp"
	"fray/interp/session"
	"fray/rules"
)

// figuresVariable allows figures while it is true. As a variable, it is journalled and undone, and a script can set it.
const figuresVariable = "players_see_figures"

// liveHappenings is how much of the log a live page has. The rest is on pages of its own.
const liveHappenings = 60

// Screen follows a game, and keeps what the players may see of it.
type Screen struct {
	game      *live.Game
	chronicle chronicle
	scene     atomic.Pointer[scene]
	witness   *witness // of the latest entry to begin
}

// scene is the players' view at one moment. It is drawn once, by whoever first needs it, and so never during a click.
type scene struct {
	view     *live.View
	sight    Sight
	figures  bool
	drawn    func() parts
	outdated chan struct{}
}

// New returns the players' screen for a game, which must have no entries yet.
func New(game *live.Game) *Screen {
	s := &Screen{game: game}
	game.Follow(follower{s})
	return s
}

// Sight returns who the players can see now. It never waits.
func (s *Screen) Sight() Sight { return s.scene.Load().sight }

// follower keeps the methods of a live.Follower out of the Screen's own.
type follower struct{ *Screen }

func (f follower) Began(index int) { f.witness = newWitness(f.chronicle.after(index)) }

func (f follower) Happened(e rules.Event, game *interp.Game) { f.witness.hear(e, game.World()) }

func (f follower) Played(index int, entry session.Heard) {
	f.chronicle.rewind(index)
	f.chronicle.add(f.witness.finish(entry.Game.World()))
}

func (f follower) Settled(view *live.View) {
	f.chronicle.rewind(view.Played)
	now, latest := f.chronicle.after(view.Played), f.chronicle.before(math.MaxInt, liveHappenings)
	next := &scene{view: view, sight: now.sight, outdated: make(chan struct{})}
	view.Read(func(game *interp.Game) { next.figures = allowsFigures(game.World()) })
	next.drawn = sync.OnceValue(func() parts {
		var b board
		view.Read(func(game *interp.Game) { b = newBoard(game.World(), now, next.figures) })
		return draw(b, latest.listed(next.figures))
	})
	if old := f.scene.Swap(next); old != nil {
		close(old.outdated)
	}
}

func allowsFigures(w *rules.World) bool {
	allowed := interp.Variable(w, figuresVariable)
	return allowed.Type() == rules.TruthType && allowed.Holds()
}
