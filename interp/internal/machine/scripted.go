package machine

import (
	"fray/interp/event"
	"fray/lang"
	"fray/rules"
)

// This file runs what the arena calls back for: a script's verbs, the blocks of its kinds and the values of its stats.

// VerbBlock is the block of a script's verb. Its parameters are $me and its target, or with Several a list of them.
type VerbBlock struct {
	Routine
	Several bool
}

// Play runs it.
func (b *VerbBlock) Play(a *rules.Action) {
	m, r := HostOf(a.World), &b.Routine
	if a.Narrating() {
		m.Emit(event.Acted{Actor: a.Actor.Name(), Verb: a.Verb().Word, Targets: a.TargetNames(), Mods: a.Modifiers()})
	}
	cause, me, foe := m.cause(r), a.Actor, a.FirstTarget()
	outer := m.Frame
	f := m.enterApart(me, foe, cause, cause)
	f.Verb, f.Own, f.Unpausable = a, outer.Own, outer.Unpausable
	step := m.stepFor(r, me, foe)
	if r.Locals > 0 || len(a.Real.Rolls) > 0 {
		b.playWithLocals(m, a, step)
		return
	}
	m.Spend(r.Body.Cost, &r.Body.At)
	step(m)
	m.leave()
}

func (b *VerbBlock) playWithLocals(m *Machine, a *rules.Action, step Step) {
	r := &b.Routine
	m.openLocals(Closure{Routine: r})
	if b.Several {
		m.Stack[m.Base+1] = m.TargetsOf(a, &r.At)
	}
	own := m.OwnRolls(a.Real.Rolls)
	m.Spend(r.Body.Cost, &r.Body.At)
	step(m)
	m.finish(Closure{Routine: r})
	m.EndOwnRolls(own)
}

// TargetsOf returns an action's targets as a list.
func (m *Machine) TargetsOf(a *rules.Action, at *lang.Place) rules.Value {
	items := make([]rules.Value, len(a.Targets))
	for i, target := range a.Targets {
		items[i] = target.AsValue()
	}
	return m.NewList(items, at)
}

// DamageBlock is the block in which a kind takes a hit.
type DamageBlock struct {
	Routine
	ReadsHit bool // for more than what gets through
}

// Take runs it.
func (b *DamageBlock) Take(h *rules.Hit, through int64) {
	m, c := HostOf(h.Action.World), h.Target.Combatant
	m.Through = through
	if !b.ReadsHit {
		m.enterMidway(&b.Routine, c)
		m.perform(Closure{Routine: &b.Routine})
		return
	}
	h.Within(func(o *rules.Occasion) {
		f := m.enterMidway(&b.Routine, c)
		f.Hit, f.Occasion, f.Parties[Foe] = h, o, o.Foe
		m.perform(Closure{Routine: &b.Routine})
	})
}

// TakeHealing runs a kind's heal block.
func (m *Machine) TakeHealing(r *Routine, c *rules.Combatant, points int64) {
	last := m.World.Last
	m.enterMidway(r, c).Healing = points
	m.perform(Closure{Routine: r})
	m.World.Last = last
}

func (m *Machine) enterMidway(r *Routine, me *rules.Combatant) *Frame {
	f := m.enterApart(me, nil, m.cause(r), &r.At)
	f.MidAction = true
	return f
}

// TakeTurn runs a kind's turn block, as a plan is run.
func (m *Machine) TakeTurn(r *Routine, me, foe *rules.Combatant) {
	m.enter(me, foe, m.cause(r), &r.At).InPlan = true
	m.perform(Closure{Routine: r})
}

// Formula is an expression with a frame of its own, whose one parameter is $me.
type Formula struct {
	Routine
	Cost int64
	Eval func(*Machine) rules.Value
	Bind func(*Binding) func(*Machine) rules.Value // nil if that would gain nothing
	Stat string                                    // its word, if it is that of a stat which is worked out as it is read
	Test Test                                      // what it is then held to
}

// Work works out a formula for someone or something.
func (m *Machine) Work(formula *Formula, me rules.Value) rules.Value {
	if me.Type() == rules.CombatantType {
		return m.WorkFor(formula, m.World.Get(me.ID()))
	}
	m.Spend(formula.Cost, &formula.At)
	m.enter(nil, nil, nil, &formula.At).holdTo(formula)
	m.subject = me
	return m.workWithLocals(formula, formula.Eval, me)
}

// WorkFor is Work for a combatant.
//
//go:noinline
func (m *Machine) WorkFor(formula *Formula, me *rules.Combatant) rules.Value {
	var eval func(*Machine) rules.Value
	if known := m.boundFor(&formula.Routine, me); known != nil {
		eval = known.eval
	} else {
		eval = m.bindFormula(formula, me)
	}
	m.Spend(formula.Cost, &formula.At)
	m.enter(me, nil, nil, &formula.At).holdTo(formula)
	if formula.Locals > 0 {
		return m.workWithLocals(formula, eval, me.AsValue())
	}
	v := eval(m)
	m.leave()
	return v
}

// holdTo makes a frame that of a formula.
func (f *Frame) holdTo(formula *Formula) {
	f.formula = formula
	f.InFormula, f.Unpausable = true, true
	f.Testing = max(f.Testing, formula.Test)
}

func (m *Machine) workWithLocals(formula *Formula, eval func(*Machine) rules.Value, me rules.Value) rules.Value {
	c := Closure{Routine: &formula.Routine}
	if formula.Locals > 0 {
		m.pushLocals(c)
		m.Stack[m.Base] = me
	}
	v := eval(m)
	m.finish(c)
	return v
}

// NotOwnFigure is the refusal of a vigour or health that reads something else.
const NotOwnFigure = "%s may read only the combatant's own figures, such as $me.size, since it is judged only when they change"

// MayRead refuses to read someone's figures, or with nil the rest of the game, for the vigour or health of another.
func (m *Machine) MayRead(whose *rules.Combatant, at *lang.Place) {
	if m.Testing == OwnHealth {
		m.refuseUnlessOwn(whose, at)
	}
}

func (m *Machine) refuseUnlessOwn(whose *rules.Combatant, at *lang.Place) {
	f := m.Frame
	for f.from != nil || f.formula.Test != OwnHealth {
		f = f.outer
	}
	if whose != f.Parties[Me] {
		m.Fail(at, NotOwnFigure, f.formula.Stat)
	}
}

// refuseSelfReading names the cause if calls have gone too deep because a stat reads itself.
func (m *Machine) refuseSelfReading() {
	type reading struct {
		formula *Formula
		who     *rules.Combatant
		what    rules.Value
	}
	begun := map[reading]bool{}
	for _, f := range m.frames() {
		if f.from != nil || f.formula == nil || f.formula.Stat == "" {
			continue
		}
		r := reading{formula: f.formula, who: f.Parties[Me]}
		if r.who == nil {
			r.what = f.subject
		}
		if begun[r] {
			m.Frame = f.outer // the rest is only the same again
			m.Fail(&f.formula.At, "the stat %s reads itself, so it can never be worked out", f.formula.Stat)
		}
		begun[r] = true
	}
}
