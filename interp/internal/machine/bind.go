package machine

import "fray/rules"

// A simulation runs the same few routines for the same few combatants, millions of times. So it builds each again
// for its $me and $foe, with their figures read where they lie. The same builder makes the step that is for anyone.

// Binding is whom a routine is being built for, in a simulated game that nobody attends.
type Binding struct {
	*Machine
	Parties [2]*rules.Combatant // either may be nil
	Taking  bool                // it is the damage block of $me, whom nothing judges meanwhile
}

// Code is a step, and how to build it for a Binding.
type Code struct {
	Step Step
	Bind func(*Binding) Step // nil if that would gain nothing
}

// For returns the step for a Binding, or with nil for anyone.
func (c Code) For(b *Binding) Step {
	if b == nil || c.Bind == nil {
		return c.Step
	}
	return c.Bind(b)
}

// Number is an operand whose value is a number, or else a truth, which is 1 or 0. A script's own rules are mostly made
// of constants and the likes of $me.hp. Calling a closure costs more than reading one of those, so an operator reads them for itself.
type Number struct {
	Dial rules.Dial // shows it, unless it must be worked out
	Eval func(*Machine) rules.Value
}

// Get returns its value.
func (n *Number) Get(m *Machine) int64 {
	if n.Dial != nil {
		return *n.Dial
	}
	return n.Eval(m).Int()
}

// Only so many combatants and routines are bound, so that a large game takes little memory.
const (
	boundPeople   = 16
	boundRoutines = 256
)

// bindings is what a routine has been built into, by its $foe and its $me. The last row is for no foe.
type bindings [boundPeople + 1][boundPeople]bound

// bound holds for as long as the two are of these kinds, as a kind settles where each figure lies.
type bound struct {
	me, foe *rules.Kind
	step    Step
	eval    func(*Machine) rules.Value // of a formula
}

// AllowBinding lets a machine that only ever simulates bind its routines.
func (m *Machine) AllowBinding() { m.binds = !m.World.Attended() && !m.DeclaresLate }

// boundFor returns what has been built of a routine for someone with no foe, or nil.
func (m *Machine) boundFor(r *Routine, me *rules.Combatant) *bound {
	if all, id := m.bound.Get(r.Number), uint(me.ID()); all != nil && id < boundPeople {
		if b := &all[boundPeople][id]; b.me == me.Kind() {
			return b
		}
	}
	return nil
}

// stepFor returns the step of a routine whose frame has just been entered.
func (m *Machine) stepFor(r *Routine, me, foe *rules.Combatant) Step {
	if all := m.bound.Get(r.Number); all != nil && me != nil && foe != nil && uint(me.ID()|foe.ID()) < boundPeople {
		if b := &all[uint(foe.ID())%boundPeople][uint(me.ID())%boundPeople]; b.me == me.Kind() && b.foe == foe.Kind() {
			return b.step
		}
	}
	return m.bindStep(r, me, foe)
}

// bindStep is kept out of line so that stepFor stays small enough to be inlined.
//
//go:noinline
func (m *Machine) bindStep(r *Routine, me, foe *rules.Combatant) Step {
	if !m.binds || me == nil {
		return r.Body.Step
	}
	if b := m.boundFor(r, me); b != nil && foe == nil {
		return b.step
	}
	b := m.roomToBind(r, me, foe)
	if b == nil {
		return r.Body.Step
	}
	b.step = r.Body.For(&Binding{Machine: m, Parties: [2]*rules.Combatant{me, foe}})
	return b.step
}

func (m *Machine) bindFormula(f *Formula, me *rules.Combatant) func(*Machine) rules.Value {
	if !m.binds || f.Bind == nil {
		return f.Eval
	}
	b := m.roomToBind(&f.Routine, me, nil)
	if b == nil {
		return f.Eval
	}
	b.eval = f.Bind(&Binding{Machine: m, Parties: [2]*rules.Combatant{Me: me}})
	return b.eval
}

// roomToBind claims the place of a pair, or returns nil. The first kinds to come keep it, or a run would allocate.
func (m *Machine) roomToBind(r *Routine, me, foe *rules.Combatant) *bound {
	if r.Number == 0 || me.ID() >= boundPeople || foe != nil && foe.ID() >= boundPeople {
		return nil
	}
	all := m.bound.Get(r.Number)
	if all == nil {
		if m.routinesBound == boundRoutines {
			return nil
		}
		all = new(bindings)
		m.bound.Set(r.Number, all)
		m.routinesBound++
	}
	b := &all[boundPeople][me.ID()]
	if foe != nil {
		b = &all[foe.ID()][me.ID()]
	}
	if b.me != nil {
		return nil
	}
	b.me = me.Kind()
	if foe != nil {
		b.foe = foe.Kind()
	}
	return b
}
