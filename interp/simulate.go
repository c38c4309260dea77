package interp

import (
	"context"
	"fmt"

	"fray/interp/event"
	"fray/interp/internal/machine"
	"fray/interp/internal/simulate"
	"fray/rules/dice"
)

// Simulation is the settings of many runs. Run i's dice come from the seed and
// i alone, and tallies are whole numbers, so Workers cannot change a result.
type Simulation struct {
	Options
	Runs      int
	Workers   int            // all cores if 0
	SeedFixed bool           // Options.Seed wins over the script's own `seed`
	Progress  func(runs int) // told of each batch of runs, from any goroutine
	Ended     func(Ending)   // told of each run, from any goroutine; may be nil
}

// Ending is how one run of a simulation ended.
type Ending = simulate.Ending

// Interval returns the 95% interval of a share of some runs, as a Summary has for its wins.
func Interval(share float64, runs int) [2]float64 { return simulate.Interval(share, runs) }

// RunError is the first error or failed `expect` of a simulation.
type RunError struct {
	Run  int // from 1
	Seed int64
	Err  error
}

func (e *RunError) Error() string { return fmt.Sprintf("run %d: %v", e.Run, e.Err) }
func (e *RunError) Unwrap() error { return e.Err }

func (p *Program) simulated(s Simulation) *simulate.Script {
	return &simulate.Script{Main: p.main, SeedFixed: s.SeedFixed, NewMachine: func() *machine.Machine { return p.newMachine(s.Options) }}
}

// Simulate plays the script many times. If ctx is cancelled it returns the runs
// so far, with ErrInterrupted. Any other error is a *RunError, or the lang.Errors of a file that a param names.
func (p *Program) Simulate(ctx context.Context, s Simulation) (*event.Summary, error) {
	p, err := p.under(s.Params)
	if err != nil {
		return nil, err
	}
	b, seed := p.simulated(s).Batch(ctx)
	b.Runs, b.Workers, b.Progress, b.Ended = s.Runs, s.Workers, s.Progress, s.Ended
	defer b.Start.Watch(ctx)()
	summary := b.Run()
	summary.Seed = &seed
	switch {
	case b.Fault != nil:
		return nil, &RunError{b.Faulty + 1, seed, b.Fault.Err()}
	case summary.Runs < s.Runs:
		return summary, ErrInterrupted
	}
	return summary, nil
}

// Replay plays one run of a simulation, counting from 1, for Options.Listen to hear.
func (p *Program) Replay(ctx context.Context, s Simulation, run int) error {
	p, err := p.under(s.Params)
	if err != nil {
		return err
	}
	script := p.simulated(s)
	seed, _ := script.Probe(ctx)
	m, source := script.Simulated(), dice.Seeded(seed)
	m.SetDice(source.Fork(run - 1))
	return p.runOn(ctx, m, s.Options)
}
