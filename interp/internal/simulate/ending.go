package simulate

import (
	"iter"

	"fray/interp/internal/machine"
	"fray/rules"
)

// Ending is how one run ended. It is good only during the call that it is passed to.
type Ending struct {
	m *machine.Machine
	t *tally
}

// Run returns the run's number, from 1.
func (e Ending) Run() int { return e.t.run + 1 }

// Rounds returns the rounds of all its fights.
func (e Ending) Rounds() int64 { return e.m.Rounds() }

// Winner returns the name of the only side left standing, or "" for a draw.
func (e Ending) Winner() string {
	side := e.m.World.Winner()
	if side == rules.NoSide {
		return ""
	}
	return e.m.World.SideName(side)
}

// Losses reports whether any of the players or their allies ended down, and dead.
func (e Ending) Losses() (down, dead bool) { return e.t.anyDown, e.t.anyDead }

// Measures yields each value that the run measured, with its label.
func (e Ending) Measures() iter.Seq2[string, int64] {
	return func(yield func(string, int64) bool) {
		for _, s := range e.t.taken {
			if !yield(e.t.measures[s.measure].name, s.value) {
				return
			}
		}
	}
}
