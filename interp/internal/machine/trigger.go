package machine

import (
	"slices"

	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// Closure is a plan's or trigger's code, and where its copies of local variables are.
type Closure struct {
	*Routine
	captured int
}

// Close takes copies of the local variables that a routine uses.
func (m *Machine) Close(r *Routine) Closure {
	c := Closure{r, len(m.captured)}
	for _, capture := range r.Captures {
		m.captured = append(m.captured, m.Stack[m.Base+capture.Outer])
	}
	m.Charge(4 + 4*len(r.Captures))
	return c
}

// When arms a trigger that runs once, as soon as its condition holds.
func (m *Machine) When(r *Routine) {
	place := len(m.Whens)
	if place > 0 && m.Whens[place-1].Routine == m.until {
		place-- // that is tested after them all
	}
	m.Whens = slices.Insert(m.Whens, place, m.Close(r))
	m.vigil.waiting &= before(place)
	m.watchesTurns = m.watchesTurns || r.Reads&TheTurn != 0
}

// EveryRound arms a trigger that runs as each round starts.
func (m *Machine) EveryRound(r *Routine) { m.Everys = append(m.Everys, m.Close(r)) }

// trigger runs one, which leaves `last` as it found it.
func (m *Machine) trigger(c Closure) {
	last, result := m.World.Last, m.Result
	m.enter(nil, nil, &c.At, &c.At).InTrigger = true
	m.perform(c)
	m.World.Last, m.Result = last, result
}

// Topics is a set of the things that a condition can depend on.
type Topics uint8

const (
	TheFight Topics = 1 << iota // combatants and `last`
	TheTurn
	TheRest
	Everything = TheFight | TheTurn | TheRest
)

// maxRearmed is how many `when`s may fire in a row, beyond those that were waiting.
const maxRearmed = 10_000

// TestWhens fires each `when` that holds, in the order declared, until none does.
// It passes over those that depend on nothing that has changed.
//
//go:noinline
func (m *Machine) TestWhens(changed Topics, at *lang.Place) {
	if m.InTrigger || m.InRule || m.Testing != NoTest || m.InFormula {
		return
	}
	m.wake()
	if len(m.Whens) > maxWaiting || m.vigil.waiting != before(len(m.Whens)) {
		m.fireWhens(changed, at)
	}
}

func (m *Machine) fireWhens(changed Topics, at *lang.Place) {
	if m.World.Watches(rules.Nesting) {
		changed = Everything // a rule or a verb may have changed anything
	}
	m.Charge(len(m.Whens) / 8)
	allowed := len(m.Whens) + maxRearmed
	for i := 0; i < len(m.Whens); i++ {
		c := m.Whens[i]
		if m.vigil.waiting&only(i) != 0 || c.Reads&changed == 0 || !m.test(i) {
			continue
		}
		if allowed == 0 {
			m.Fail(&c.At, "this `when` keeps being armed again while its condition holds, and has fired %s times in a row: "+
				"have its block make the condition false first, or use `every round`", spell.Thousands(maxRearmed))
		}
		allowed--
		m.Charge(len(m.Whens) / 16)
		m.Whens = slices.Delete(m.Whens, i, i+1)
		m.vigil.drop(i)
		m.trigger(c)
		m.Spend(0, at)
		m.wake()
		i, changed = -1, Everything
	}
}

func (m *Machine) holds(c Closure) bool {
	m.Charge(c.CondCost)
	m.Testing = WhenCondition
	result := m.Result // a test follows even a `return`, and a stat that it reads may call a function
	var v rules.Value
	if c.Reads == Everything || len(c.Captures) > 0 {
		m.enter(nil, nil, nil, &c.At).formula = nil
		m.openLocals(c)
		v = c.Cond(m)
		m.finish(c)
	} else {
		v = c.Cond(m)
	}
	m.Testing, m.Result = NoTest, result
	return v.Holds()
}
