package machine

import (
	"slices"

	"fray/lang"
	"fray/rules"
)

// Frame is one routine or formula that is running. Frames are kept for reuse, so entering one allocates nothing.
type Frame struct {
	Mode
	Parties [2]*rules.Combatant // $me and $foe; either may be nil

	Verb *rules.Action // whose block it is
	Rule *Rule

	// These are good only in the frames of code that can read them.
	Occasion *rules.Occasion
	Hit      *rules.Hit
	Healing  int64 // the points that a kind's heal is given

	By    *rules.Combatant // who rolls the dice of expressions, if anyone has been named
	Own   *Supply          // the `rolls` of the verbs and calls that it is part of
	First FirstTerm        // of the `roll` that is being made

	from      *lang.Place // the statement that led to it; nil for a formula
	formula   *Formula
	subject   rules.Value // of a formula that is not for a combatant
	announced bool        // the transcript has named its Rule

	base         int // of the locals around it, if it has any of its own
	depth        int
	outer, inner *Frame
}

// Party is $me or $foe.
type Party uint8

const (
	Me Party = iota
	Foe
)

// Party returns $me or $foe, or nil.
func (f *Frame) Party(p Party) *rules.Combatant { return f.Parties[p&1] }

// Mode is what the running code is inside of.
type Mode struct {
	InTrigger, InPlan bool
	InRule            bool // or in a verb, or a kind's damage or heal
	InFormula         bool
	MidAction         bool
	Unpausable        bool // under exact odds, not all of its state can be seen
	ForDamage         bool // the dice of expressions are a verb's damage
	Testing           Test
}

// Test is what is being worked out that may not roll or change anything. Of one within another, the later in this list holds.
type Test uint8

const (
	NoTest Test = iota
	WhenCondition
	DerivedStat
	RuleCondition
	OwnHealth // a kind's vigour or health
)

var testNames = []string{"", "the condition of a `when`", "an `is` stat, or a weapon's,", "a rule's condition", "an `is` stat"}

// enter starts a frame inside the present one, in the same Mode. at takes the blame if that is too deep.
func (m *Machine) enter(me, foe *rules.Combatant, from, at *lang.Place) *Frame {
	outer := m.Frame
	f := outer.inner
	if f == nil {
		f = m.deepen(at)
	}
	by, own := outer.By, outer.Own
	f.Mode = outer.Mode
	f.Parties[Me], f.Parties[Foe], f.from = me, foe, from
	f.Verb, f.Rule, f.By, f.Own = nil, nil, by, own
	m.Frame = f
	return f
}

// enterApart is enter for a rule or the like, whose dice owe nothing to the code around it.
func (m *Machine) enterApart(me, foe *rules.Combatant, from, at *lang.Place) *Frame {
	outer := m.Frame
	f := outer.inner
	if f == nil {
		f = m.deepen(at)
	}
	f.Mode = outer.Mode
	f.InRule, f.Unpausable, f.ForDamage = true, true, false
	f.Parties[Me], f.Parties[Foe], f.from = me, foe, from
	f.Verb, f.Rule, f.By, f.Own = nil, nil, nil, nil
	m.Frame = f
	return f
}

func (m *Machine) leave() { m.Frame = m.outer }

func (m *Machine) deepen(at *lang.Place) *Frame {
	if m.depth >= lang.MaxDepth {
		m.refuseSelfReading()
		m.Fail(at, "calls go too deep: the limit is %d", lang.MaxDepth)
	}
	m.inner = &Frame{outer: m.Frame, depth: m.depth + 1}
	return m.inner
}

// frames returns those that are running, outermost first, but for that of the script itself.
func (m *Machine) frames() (all []*Frame) {
	for f := m.Frame; f.outer != nil; f = f.outer {
		all = append(all, f)
	}
	slices.Reverse(all)
	return all
}

// copyFrames has the machine seem called from where another is, for its errors.
func (m *Machine) copyFrames(from *Machine) {
	m.Frame = new(Frame)
	for _, f := range from.frames() {
		m.enter(f.Parties[Me], f.Parties[Foe], f.from, f.from)
	}
}

// openLocals makes room for a routine's local variables, if it has any. They start with its parties, and its captures.
func (m *Machine) openLocals(c Closure) {
	if c.Locals > 0 {
		m.pushLocals(c)
	}
}

func (m *Machine) pushLocals(c Closure) {
	base := m.Push(c.Locals, &c.At)
	m.base, m.Base = m.Base, base
	locals := m.Stack[base:]
	for i := range c.Params {
		locals[i] = ValueOf(m.Parties[i])
	}
	for i, capture := range c.Captures {
		locals[capture.Inner] = m.captured[c.captured+i]
	}
	m.Charge(len(c.Captures) / 4)
}

// finish drops what openLocals made, and leaves the frame. A closure's captures keep their values for next time.
func (m *Machine) finish(c Closure) {
	if c.Locals > 0 {
		m.popLocals(c)
	}
	m.leave()
}

func (m *Machine) popLocals(c Closure) {
	for i, capture := range c.Captures {
		m.captured[c.captured+i] = m.Stack[m.Base+capture.Inner]
	}
	m.Stack, m.Base = m.Stack[:m.Base], m.base
}

// perform runs a closure in the frame that has just been entered, and leaves that.
func (m *Machine) perform(c Closure) {
	step := m.stepFor(c.Routine, m.Parties[Me], m.Parties[Foe])
	m.openLocals(c)
	m.Spend(c.Body.Cost, &c.Body.At)
	step(m)
	m.finish(c)
}
