package live

import (
	"context"
	"errors"
	"slices"

	"fray/interp/session"
)

const mostLeft = 10

// ErrNotLeft refuses a return to a stored game that may be another folder's.
var ErrNotLeft = errors.New("that game was not left in this sitting: `fray serve --resume` opens any")

// Left is a game that another has taken the place of, since Fray was started.
type Left struct {
	ID      int
	Opening string // the label of its first entry
	Played  int    // how many entries it has
}

// Return leaves the present game, as Begin does, for one of those in View.Left.
func (g *Game) Return(ctx context.Context, seen Revision, id int) error {
	if err := g.acquire(ctx, seen); err != nil {
		return err
	}
	defer g.release()
	if !slices.ContainsFunc(g.left, func(l Left) bool { return l.ID == id }) {
		return ErrNotLeft
	}
	if err := g.mayLeave(seen); err != nil {
		return err
	}
	_, err := g.resume(id)
	return err
}

// mayLeave refuses once to leave a game that is not on disk.
func (g *Game) mayLeave(seen Revision) error {
	if g.session.Unsaved() && g.warnedAt != seen {
		g.warnedAt = seen
		return ErrUnsaved
	}
	return nil
}

// noteLeaving makes a new list, as Views share the old one.
func (g *Game) noteLeaving(next *session.Session) {
	var left []Left
	if played := g.session.History().Played; g.session.ID() != 0 && len(played) > 0 {
		left = append(left, Left{g.session.ID(), played[0].Label(), len(played)})
	}
	for _, earlier := range g.left {
		if earlier.ID != next.ID() && len(left) < mostLeft {
			left = append(left, earlier)
		}
	}
	g.left = left
}
