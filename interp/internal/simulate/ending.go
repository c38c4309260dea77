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

// Observe has ended called with each run that ends, from any goroutine.
func (b *Batch) Observe(ended func(Ending)) {
	play := b.Play
	b.Play = func(m *machine.Machine) {
		play(m)
		ended(Ending{m, m.Simulation.(*tally)})
	}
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

// Losses reports whether any of the players' side ended down, and dead.
func (e Ending) Losses() (down, dead bool) {
	for id, sym := range e.m.NameOf {
		c := e.m.World.Get(rules.ID(id))
		counts := e.m.Who[sym] == rules.ID(id)+1 && !e.t.absent.Get(machine.Symbol(id))
		if counts && c.Side() == rules.Players && isDown(c) {
			down = true
			dead = dead || c.Status() == rules.Dead
		}
	}
	return down, dead
}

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

// Interval returns the 95% interval of a share of some runs.
func Interval(share float64, runs int) [2]float64 { return wilson(share, float64(runs)) }
