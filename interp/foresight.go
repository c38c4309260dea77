package interp

import (
	"errors"

	"fray/lang"
	"fray/rules/dice"
)

// What one `odds` may spend.
const (
	oddsBudget  = 300_000_000 // multiplications, for an exact answer
	perStep     = 150         // of those count as one step of the script
	oddsSteps   = 2_000_000   // for code that it runs, exactly and again by sampling
	mostSamples = 100_000
	fewSamples  = 100
)

// foresight is one `odds` being worked out, on a copy of the game.
type foresight struct {
	*machine
	start  *machine // to go back to between runs
	budget dice.Budget
	at     *lang.Place
}

// errCostly unwinds an exact answer that has run out of budget.
var errCostly = &fault{fatal: true}

func (f *foresight) spend(n int) {
	if !f.budget.Spend(n) {
		panic(errCostly)
	}
}

// restart puts the copy back as it was.
func (f *foresight) restart() {
	f.copyFrom(&f.start.state)
	copy(f.stack, f.start.stack)
	f.fuel -= f.bytes() >> 11
	f.textBytes = 0
}

// trial is code whose outcome depends on the dice.
type trial struct {
	reset, run func()
	note       func(p float64) // takes in the outcome of a run
	steps      int             // that each run costs, beside its statements and large rolls
	stepwise   bool
}

// explore runs a trial for every way that the dice can fall.
func (f *foresight) explore(t trial) {
	err := dice.Explore(&f.budget, t.stepwise, func(source dice.Source) error {
		t.reset()
		f.world.Dice = source
		f.machine.spend(t.steps, f.at)
		t.run()
		if f.stop.Load() {
			f.refuel(f.at)
		}
		return nil
	}, t.note)
	if errors.Is(err, dice.ErrCostly) {
		panic(errCostly)
	}
}

// sample runs a trial on dice of its own, as often as the steps allow, and returns how often.
func (f *foresight) sample(t trial) (samples int) {
	caught := f.attempt(func() {
		for ; samples < mostSamples; samples++ {
			t.reset()
			f.world.Dice = f.start.world.Dice.Fork(samples)
			t.run()
			f.machine.spend(1+t.steps, f.at)
			if done := samples + 1; done < fewSamples && oddsSteps-f.stepsLeft() > oddsSteps/fewSamples*(done+fewSamples/8) {
				panic(errCostly)
			}
			t.note(1) // last, so that a sample counts whole or not at all
		}
	})
	if caught != nil && (!caught.fatal || caught.stopped) {
		panic(caught)
	}
	return samples
}

// looksAhead reports whether `odds` and `simulate` are worked out: only in a real run that someone reads.
func (m *machine) looksAhead() bool {
	return m.rehearsal == nil && m.simulation == nil && m.narrating()
}

// foresee answers exactly if the budget allows, and otherwise by sampling.
func (m *machine) foresee(at *lang.Place, exact func(*foresight), sampled func(*foresight) trial) (samples int) {
	m.spendBytes(8192+m.bytes()/4, at)
	f := &foresight{start: m, budget: oddsBudget, at: at}
	begin := func() {
		f.machine = m.fork(m.namespaces)
		f.fuel, f.reserve, f.inTrigger, f.foreseeing = 0, oddsSteps, true, true
	}
	begin()
	caught := f.attempt(func() { exact(f) })
	if caught != nil && (!caught.fatal || caught.stopped) {
		panic(caught)
	}
	spent := oddsSteps - max(0, f.stepsLeft()) + (oddsBudget-max(0, int(f.budget)))/perStep
	if caught != nil {
		begin()
		if samples = f.sample(sampled(f)); samples < fewSamples {
			m.fuel -= oddsSteps
			m.fail(at, "these odds are too costly to work out or even to sample: the limit is %s steps for one `odds`", Thousands(oddsSteps))
		}
		spent = spent/2 + oddsSteps - max(0, f.stepsLeft())
	}
	m.spend(spent, at)
	return samples
}
