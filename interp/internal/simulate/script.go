package simulate

import (
	"context"

	"fray/interp/internal/machine"
	"fray/rules/dice"
)

// Script is a whole program to be played many times.
type Script struct {
	Main       *machine.Unit
	NewMachine func() *machine.Machine
	SeedFixed  bool // the machine's seed wins over the script's own `seed`
}

// Simulated returns a machine that plays as a simulated run does.
func (s *Script) Simulated() *machine.Machine {
	m := s.NewMachine()
	m.Simulation = new(tally)
	return m
}

// Probe returns the simulation's seed, and how many of the first statements are the same in every run.
func (s *Script) Probe(ctx context.Context) (seed int64, same int) {
	m, t := s.NewMachine(), new(tally)
	m.Simulation = t
	defer m.Watch(ctx)()
	// A fault here recurs in the runs, where it has a number.
	m.Attempt(func() {
		for i := range s.Main.Stmts {
			m.RunMain(s.Main, i, i+1)
			if same == i && !m.World.Dice.Used() && t.measures == nil {
				same++
			}
			if _, seeded := m.FirstSeed(); same <= i && (s.SeedFixed || seeded) {
				return
			}
		}
	})
	if own, seeded := m.FirstSeed(); seeded && !s.SeedFixed {
		return own, same
	}
	return m.Seed, same
}

// Batch returns the runs, with what they share played once, and their seed.
func (s *Script) Batch(ctx context.Context) (b *Batch, seed int64) {
	seed, same := s.Probe(ctx)
	start := s.Simulated()
	if same > 0 {
		start.RunMain(s.Main, 0, same)
	}
	start.SetDice(dice.Seeded(seed))
	return &Batch{Start: start, Play: func(m *machine.Machine) { m.RunMain(s.Main, same, len(s.Main.Stmts)) }}, seed
}
