package machine

import (
	"slices"
	"sync/atomic"

	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// Limits on one run, or one entry at the prompt.
const (
	DefaultMaxSteps = 10_000_000
	MaxText         = 1 << 20
	maxAllText      = 64 << 20
	MaxItems        = 100_000
	maxAllItems     = 10_000_000
	maxListText     = 8 << 20 // which holds the names of everyone
)

// allowance is what a run may still do.
type allowance struct {
	fuel, reserve    int64 // steps: fuel is drawn from reserve in small lots, to poll stop
	earlierSteps     int64 // spent from allowances that have since been renewed
	textBytes, items int
	stop             *atomic.Bool
}

// pollSteps is how many steps go by between looks at stop.
const pollSteps = 1 << 12

// Refill starts a run or an entry.
func (m *Machine) Refill() {
	m.Renew()
	m.earlierSteps, m.saidTurn = 0, false
}

// Renew starts a new allowance of steps and text.
func (m *Machine) Renew() {
	m.earlierSteps = m.StepsSpent()
	m.Allow(m.MaxSteps)
	m.ForgetBuilt()
}

// Allow sets the steps that are left.
func (m *Machine) Allow(steps int64) { m.fuel, m.reserve, m.World.Dice.Work = 0, steps, 0 }

// RestartAs gives the machine what another has left, for one of many runs from there. It has just looked at Stopped.
func (m *Machine) RestartAs(start *Machine) {
	steps := start.StepsLeft()
	m.allowance = start.allowance
	m.fuel = min(steps, pollSteps)
	m.reserve = steps - m.fuel
}

// ForgetBuilt stops counting the text and lists that have been built so far.
func (m *Machine) ForgetBuilt() { m.textBytes, m.items = 0, 0 }

// StepsLeft returns what is left of the allowance.
func (m *Machine) StepsLeft() int64 { return m.fuel + m.reserve - m.World.Dice.Work>>1 }

// StepsSpent returns the steps since the last Refill.
func (m *Machine) StepsSpent() int64 { return m.earlierSteps + m.MaxSteps - m.StepsLeft() }

// Stopped reports whether the run has been told to stop.
func (m *Machine) Stopped() bool { return m.stop.Load() }

// Charge takes steps from the allowance. The next Spend finds if it has run out.
func (m *Machine) Charge(steps int) { m.fuel -= int64(steps) }

// Spend takes steps, and whatever the rules have worked since, from the allowance.
func (m *Machine) Spend(steps int64, at *lang.Place) {
	m.fuel -= steps
	if m.fuel < m.World.Dice.Work {
		m.Refuel(at)
	}
}

// chargeWork takes what the rules have worked from the allowance. It must come before the World's dice are replaced.
func (m *Machine) chargeWork() { m.fuel -= m.World.TakeWork() >> 1 }

// SpendBytes charges for copying or scanning memory.
func (m *Machine) SpendBytes(bytes int, at *lang.Place) { m.Spend(int64(bytes>>5), at) }

// Refuel ends a run that has been stopped or is out of steps, and otherwise lets it go on a little.
func (m *Machine) Refuel(at *lang.Place) {
	if m.Stopped() {
		panic(&Fault{Error: m.ErrorAt(at, "interrupted"), Fatal: true, Stopped: true})
	}
	m.chargeWork()
	left := m.StepsLeft()
	if left < 0 {
		m.OutOfSteps(at)
	}
	m.fuel = min(left, pollSteps)
	m.reserve = left - m.fuel
}

// OutOfSteps ends the run at its limit.
func (m *Machine) OutOfSteps(at *lang.Place) {
	m.FailFatally(at, "too much work: the limit is %s steps in a run (--max-steps raises it)", spell.Thousands(m.MaxSteps))
}

// NewText accounts for text that the script has built.
func (m *Machine) NewText(length int, at *lang.Place) {
	if length > MaxText {
		m.Fail(at, "this text is too long: the limit is 1 MB in a text")
	}
	m.textBytes += length
	if m.textBytes > maxAllText {
		m.FailFatally(at, "too much text: the limit is 64 MB in all")
	}
}

// NewList returns a list that the script has built.
func (m *Machine) NewList(items []rules.Value, at *lang.Place) rules.Value {
	list := rules.List(items)
	if list.Weight() > MaxItems {
		m.Fail(at, "this list is too long: the limit is 100,000 items, counting those of the lists in it")
	}
	if list.TextBytes() > maxListText {
		m.Fail(at, "this list is too long: the limit is 8 MB of text in a list")
	}
	m.items += len(items) + 1
	if m.items > maxAllItems {
		m.FailFatally(at, "too many lists: the limit is 10,000,000 items built in a run")
	}
	m.Charge(len(items) / 16)
	return list
}

// Written returns a value as `say` prints it.
func (m *Machine) Written(v rules.Value, at *lang.Place) string {
	if v.Type() == rules.BlankType {
		m.Fail(at, "this is %s; test for it with exists(...)", v.Describe())
	}
	if v.Type() == rules.ListType && v.TextBytes() > MaxText {
		m.NewText(MaxText+1, at)
	}
	m.Spend(v.Weight(), at)
	if holdsBlank(v) {
		m.Fail(at, "this list holds %s; test for it with exists(...)", rules.Blank.Describe())
	}
	return v.String()
}

func holdsBlank(v rules.Value) bool {
	return v.Type() == rules.BlankType || slices.ContainsFunc(v.Items(), holdsBlank)
}
