package machine

import (
	"slices"

	"fray/lang"
	"fray/rules"
)

// Flow is how a statement ended.
type Flow uint8

const (
	Onward Flow = iota
	Continued
	Broke
	Returned
)

// EndsLoop reports whether a pass that ends so is its loop's last.
func (f Flow) EndsLoop() bool { return f >= Broke }

// AfterLoop returns how a loop ends, given how its last pass did.
func (f Flow) AfterLoop() Flow {
	if f == Returned {
		return f
	}
	return Onward
}

// Stmt is a compiled statement.
type Stmt struct {
	At   lang.Place
	Cost int64
	Code
}

// Block runs statements, and tests the triggers after each.
func (m *Machine) Block(stmts []Stmt) Flow {
	for i := range stmts {
		s := &stmts[i]
		m.Spend(s.Cost, &s.At)
		flow := s.Step(m)
		if len(m.Whens) > 0 {
			m.TestWhens(Everything, &s.At)
		}
		if flow != Onward {
			return flow
		}
	}
	return Onward
}

// Step is what a statement compiles to.
type Step = func(*Machine) Flow

// Body is a compiled block.
type Body struct {
	At   lang.Place
	Cost int64 // what Run spends for the Step, which otherwise spends for itself
	Code
}

// BodyOf returns the Body that is a Block.
func BodyOf(stmts []Stmt) Body {
	return Body{Code: Code{Step: asBlock(stmts), Bind: func(b *Binding) Step { return asBlock(bindAll(stmts, b)) }}}
}

func asBlock(stmts []Stmt) Step { return func(m *Machine) Flow { return m.Block(stmts) } }

func bindAll(stmts []Stmt, b *Binding) []Stmt {
	bound := slices.Clone(stmts)
	for i := range bound {
		bound[i].Step = bound[i].For(b)
	}
	return bound
}

// ShortBodyOf is BodyOf for a block in which no `when` is tested. If it is short, it is paid for all at once.
func ShortBodyOf(stmts []Stmt) Body {
	const short = 64 // steps: few enough that what the rules work in them cannot go far past the limit
	var cost int64
	for _, s := range stmts {
		cost += s.Cost
	}
	if cost > short {
		return BodyOf(stmts)
	}
	return Body{Cost: cost, Code: Code{Step: inTurn(stmts), Bind: func(b *Binding) Step { return inTurn(bindAll(stmts, b)) }}}
}

// inTurn returns the step of some statements that have been paid for.
//
//go:noinline
func inTurn(stmts []Stmt) Step {
	if len(stmts) == 1 {
		return stmts[0].Step
	}
	return func(m *Machine) Flow {
		for i := range stmts {
			if flow := stmts[i].Step(m); flow != Onward {
				return flow
			}
		}
		return Onward
	}
}

// Run pays for a Body and runs it.
func (m *Machine) Run(b *Body) Flow {
	m.Spend(b.Cost, &b.At)
	return b.Step(m)
}

// Routine is code with a frame of its own: a function, a plan, a trigger, a rule or the like.
type Routine struct {
	At       lang.Place
	Body     Body
	Locals   int // how many variables it keeps on the Stack
	Params   int
	Defaults []func(*Machine) rules.Value // of the last of its Params
	Captures []Capture
	Number   Symbol // from 1, among those that may be bound

	Cond          func(*Machine) rules.Value // of a `when` or a rule
	CondCost      int
	CondHasLocals bool    // it may read some
	Reads         Topics  // what Cond depends on
	Inputs        *Inputs // nil unless a `when` can wait for them to change
}

// Capture is a local variable that a plan or trigger takes a copy of.
type Capture struct {
	Outer, Inner int
	Name         string
}

// Push makes room for some local variables, and returns where they start.
func (m *Machine) Push(size int, at *lang.Place) (base int) {
	base = len(m.Stack)
	if base+size > cap(m.Stack) {
		m.Spend(8*int64(size), at)
		m.Stack = slices.Grow(m.Stack, size)
	}
	m.Stack = m.Stack[:base+size]
	return base
}

// Call runs a function with the locals at base, which Push made, and drops them. It first fills in the parameters not given.
func (m *Machine) Call(r *Routine, base, given int, at *lang.Place) Flow {
	outer := m.Base
	m.enter(nil, nil, at, at)
	m.Base = base
	if given < r.Params {
		m.fillDefaults(r, given)
	}
	flow := m.Run(&r.Body)
	m.leave()
	m.Base, m.Stack = outer, m.Stack[:base]
	return flow
}

func (m *Machine) fillDefaults(r *Routine, given int) {
	clear(m.Stack[m.Base+given : m.Base+r.Params])
	for i := given; i < r.Params; i++ {
		value := r.Defaults[i-r.Params+len(r.Defaults)](m)
		m.Stack[m.Base+i] = value
	}
}

// Unit is a compiled file.
type Unit struct {
	Routine
	Stmts   []Stmt // those of its Body
	Hoisted []Definition
	Verbs   []*rules.AddedVerb // likewise
}

// Definition is a function that can be called from the top of its file.
type Definition struct {
	Name Symbol
	*Routine
}

// Hoist defines a file's functions and verbs, unless something has their names already.
func (m *Machine) Hoist(u *Unit) {
	for _, d := range u.Hoisted {
		if m.Funcs.Get(d.Name) == nil {
			m.Funcs.Set(d.Name, d.Routine)
		}
	}
	for _, verb := range u.Verbs {
		if !m.World.Rulebook().HasVerb(verb) {
			m.Add(verb, &u.At)
		}
	}
}

// RunWhole runs a program, and returns its error.
func (m *Machine) RunWhole(main *Unit) error {
	return m.Attempt(func() { m.RunMain(main, 0, len(main.Stmts)) }).Err()
}

// RunMain runs a stretch of a program's top-level statements.
func (m *Machine) RunMain(main *Unit, from, to int) {
	if from == 0 {
		m.Hoist(main)
	}
	m.Base, m.Stack = 0, m.Stack[:0]
	m.Push(main.Locals, &main.At)
	for i := from; i < to; i++ {
		m.Statement = &main.Stmts[i].At
		m.Block(main.Stmts[i : i+1])
	}
}
