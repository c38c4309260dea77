package interp

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// DefaultRuns is the size of a simulation that names none.
const DefaultRuns = 10_000

// Simulation is the settings of many runs. Run i's dice come from the seed and
// i alone, and tallies are whole numbers, so Workers cannot change a result.
type Simulation struct {
	Options
	Runs      int
	Workers   int            // all cores if 0
	SeedFixed bool           // Options.Seed wins over the script's own `seed`
	Progress  func(runs int) // told of each batch of runs, from any goroutine
}

// RunError is the first error or failed `expect` of a simulation.
type RunError struct {
	Run  int // from 1
	Seed int64
	Err  error
}

func (e *RunError) Error() string { return fmt.Sprintf("run %d: %v", e.Run, e.Err) }
func (e *RunError) Unwrap() error { return e.Err }

// RealDice reports whether the script gives any dice of its own, which every run will use.
func (p *Program) RealDice() bool { return p.realDice }

// prepare plays the script up to the first statement that can differ from run
// to run. It returns that machine, that statement and the simulation's seed.
func (p *Program) prepare(ctx context.Context, s *Simulation) (m *machine, from int, seed int64) {
	probe := newMachine(p.names.private(), &s.Options)
	probe.simulation = new(tally)
	defer probe.watch(ctx)()
	// A fault here recurs in the runs, where it has a number.
	probe.attempt(func() {
		for i := range p.main.body {
			if probe.runMain(p.main, i, i+1); from == i && !probe.world.Dice.Used() && probe.simulation.measures == nil {
				from++
			}
			if from <= i && (s.SeedFixed || probe.seeded) {
				return
			}
		}
	})
	if seed = s.Seed; probe.seeded && !s.SeedFixed {
		seed = probe.seed
	}
	m = newMachine(p.names.private(), &s.Options)
	m.simulation = new(tally)
	if from > 0 {
		m.runMain(p.main, 0, from)
	}
	m.world.Dice = dice.Seeded(seed)
	return m, from, seed
}

// Simulate plays the script many times. If ctx is cancelled it returns the runs
// so far, with ErrInterrupted. Any other error is a *RunError.
func (p *Program) Simulate(ctx context.Context, s Simulation) (*Summary, error) {
	start, from, seed := p.prepare(ctx, &s)
	defer start.watch(ctx)()
	b := batch{start: start, runs: s.Runs, workers: s.Workers, progress: s.Progress, play: func(m *machine) { m.runMain(p.main, from, len(p.main.body)) }}
	summary := b.run()
	summary.Seed = &seed
	if b.fault != nil {
		return nil, &RunError{b.faulty + 1, seed, b.fault.err()}
	} else if summary.Runs < s.Runs {
		return summary, ErrInterrupted
	}
	return summary, nil
}

// Replay plays one run of a simulation, counting from 1, for Options.Listen to hear.
func (p *Program) Replay(ctx context.Context, s Simulation, run int) error {
	start, _, _ := p.prepare(ctx, &s)
	m := newMachine(p.names.private(), &s.Options)
	m.simulation, m.world.Dice = new(tally), start.world.Dice.Fork(run-1)
	m.attach(s.Listen, s.Quiet)
	defer m.watch(ctx)()
	return m.runWhole(p.main)
}

// batch is many runs from one starting point.
type batch struct {
	start         *machine
	play          func(*machine)
	runs, workers int
	progress      func(int)
	allowance     int64 // of steps for all the runs together; 0 for no limit

	next, steps atomic.Int64
	halted      atomic.Bool
	mu          sync.Mutex
	fault       *fault
	faulty      int
}

func (b *batch) run() *Summary {
	workers := max(1, min(cmp.Or(b.workers, runtime.GOMAXPROCS(0)), b.runs))
	// Lots are small enough to share out evenly, and large enough that taking one costs nothing.
	lot := min(max(b.runs/(64*workers), 1), 2048)
	tallies := make([]*tally, workers)
	var group sync.WaitGroup
	for i := range tallies {
		group.Go(func() { tallies[i] = b.work(lot) })
	}
	group.Wait()
	return summarise(tallies)
}

func (b *batch) work(lot int) *tally {
	start := b.start
	m, t := start.fork(start.namespaces.private()), new(tally)
	m.simulation = t
	run, steps := 0, start.stepsLeft()
	caught := m.attempt(func() {
		// Lots are taken in order and finished, so the first fault is always found.
		for !b.halted.Load() {
			first := int(b.next.Add(int64(lot))) - lot
			last, spent := min(first+lot, b.runs), 0
			for run = first; run < last && !m.stop.Load(); run++ {
				m.copyFrom(&start.state)
				m.world.Dice, m.textBytes = start.world.Dice.Fork(run), start.textBytes
				m.fuel, m.reserve = min(steps, pollSteps), steps-min(steps, pollSteps)
				t.begin(run)
				b.play(m)
				t.count(m)
				if spent += steps - m.stepsLeft() + m.world.Len() + 1; b.allowance > 0 && int64(spent) > b.allowance {
					break
				}
			}
			if b.progress != nil && run > first {
				b.progress(run - first)
			}
			if total := b.steps.Add(int64(spent)); run >= b.runs || run < last || b.allowance > 0 && total > b.allowance {
				return
			}
		}
	})
	if caught != nil && !caught.stopped {
		b.halted.Store(true)
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.fault == nil || run < b.faulty {
			b.fault, b.faulty = caught, run
		}
	}
	return t
}

// simulatedShare is how many steps of a `simulate` count as one of its script,
// so that a million short fights fit the default limit.
const simulatedShare = 10

func simulate(m *machine, c call) {
	runs := DefaultRuns
	if a := c.arg(lang.Value); a != nil {
		runs = m.positive(a)
	}
	if !m.looksAhead() {
		return
	}
	if player := m.world.PlayerStanding(); player != rules.Nobody {
		m.needFigures(c, player)
	}
	m.spendBytes(32768+m.bytes(), &c.place)
	b := batch{start: m, runs: runs, allowance: 1 + simulatedShare*int64(m.stepsLeft()), play: func(m *machine) { m.fight(c, defaultRounds) }}
	if int64(runs)*int64(1+m.world.Len()) > b.allowance {
		m.outOfSteps(&c.place)
	}
	summary := b.run()
	if b.fault != nil {
		panic(b.fault)
	}
	if m.stop.Load() {
		m.refuel(&c.place)
	} else if summary.Runs < runs {
		m.outOfSteps(&c.place)
	}
	m.spend(int(b.steps.Load()/simulatedShare), &c.place)
	summary.Worst = nil // only a whole script's runs can be replayed
	m.emit(summary)
}
