// Package simulate plays a script, or the rest of a fight, many times on all cores. Run i's dice
// come from the seed and i alone, and tallies are whole numbers, so the workers cannot change a result.
package simulate

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"

	"fray/interp/event"
	"fray/interp/internal/machine"
	"fray/lang"
)

// DefaultRuns is the size of a simulation that names none.
const DefaultRuns = 10_000

// Batch is many runs from one starting point.
type Batch struct {
	Start    *machine.Machine
	Play     func(*machine.Machine)
	Runs     int
	Workers  int            // all cores if 0
	Progress func(runs int) // told of each lot of runs, from any goroutine; may be nil
	Ended    func(Ending)   // told of each run that ends, likewise

	// Fault is that of the earliest run to fail, and Faulty that run's number, from 0.
	Fault  *machine.Fault
	Faulty int

	allowance   int64 // of steps for all the runs together; 0 for no limit
	next, steps atomic.Int64
	halted      atomic.Bool
	mu          sync.Mutex
}

// Run plays the runs until one fails or Start is stopped, and sums up those that ended.
func (b *Batch) Run() *event.Summary {
	workers := max(1, min(cmp.Or(b.Workers, runtime.GOMAXPROCS(0)), b.Runs))
	// Lots are small enough to share out evenly, and large enough that taking one costs nothing.
	lot := min(max(b.Runs/(64*workers), 1), 2048)
	tallies := make([]*tally, workers)
	var group sync.WaitGroup
	for i := range tallies {
		group.Go(func() { tallies[i] = b.work(lot) })
	}
	group.Wait()
	return summarise(tallies)
}

func (b *Batch) work(lot int) *tally {
	m, t := b.Start.Fork(b.Start.Private()), new(tally)
	m.Simulation, m.World.OutcomesUnread = t, !m.ReadsOutcomes
	m.AllowBinding()
	caught := m.Attempt(func() {
		// Lots are taken in order and finished, so the first fault is always found.
		for more := true; more && !b.halted.Load(); {
			first := b.next.Add(int64(lot)) - int64(lot)
			more = first < int64(b.Runs) && b.playLot(m, t, int(first), min(lot, b.Runs-int(first)))
		}
	})
	if caught != nil && !caught.Stopped {
		b.fail(caught, t.run)
	}
	return t
}

// playLot plays some runs, and reports whether there is any use in taking more.
func (b *Batch) playLot(m *machine.Machine, t *tally, first, runs int) bool {
	start, played, spent := b.Start, 0, int64(0)
	for ; played < runs && !m.Stopped() && !b.exceeds(spent); played++ {
		m.Rewind(&start.State)
		m.SetDice(start.World.Dice.Fork(first + played))
		m.RestartAs(start)
		t.begin(first + played)
		b.Play(m)
		t.count(m)
		if b.Ended != nil {
			b.Ended(Ending{m, t})
		}
		spent += start.StepsLeft() - m.StepsLeft() + int64(m.World.Len()) + 1
	}
	if b.Progress != nil && played > 0 {
		b.Progress(played)
	}
	return !b.exceeds(b.steps.Add(spent)) && played == runs
}

func (b *Batch) exceeds(steps int64) bool { return b.allowance > 0 && steps > b.allowance }

func (b *Batch) fail(fault *machine.Fault, run int) {
	b.halted.Store(true)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.Fault == nil || run < b.Faulty {
		b.Fault, b.Faulty = fault, run
	}
}

// simulatedShare is how many steps of a `simulate` count as one of its script,
// so that a million short fights fit the default limit.
const simulatedShare = 10

// RestOfFight plays on from a game as it stands, and leaves that as it was.
func RestOfFight(m *machine.Machine, runs int64, at *lang.Place) *event.Summary {
	m.NeedFigures(m.World.PlayerStanding(), at)
	m.SpendBytes(32768+m.Bytes(), at)
	b := Batch{Start: m, Runs: int(runs), allowance: 1 + simulatedShare*m.StepsLeft()}
	b.Play = func(m *machine.Machine) {
		m.Simulation.FightBegins(m)
		m.Fight(machine.DefaultRounds, at)
	}
	if b.exceeds(runs * int64(1+m.World.Len())) {
		m.OutOfSteps(at)
	}
	summary := b.Run()
	switch {
	case b.Fault != nil:
		panic(b.Fault)
	case m.Stopped():
		m.Refuel(at)
	case summary.Runs < b.Runs:
		m.OutOfSteps(at)
	}
	m.Spend(b.steps.Load()/simulatedShare, at)
	summary.Worst = nil // only a whole script's runs can be replayed
	return summary
}
