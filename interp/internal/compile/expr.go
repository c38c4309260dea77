package compile

import (
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// Expr is a compiled expression.
type Expr struct {
	Eval  func(*machine.Machine) rules.Value
	Type  rules.Type // if it is known before running
	Fixed bool       // Eval needs no machine

	isParty bool // it is $me or $foe, where the frame holds it
	party   machine.Party

	// These are nil for most. They let what it is part of do more for itself.
	bind     func(*machine.Binding) Number
	compares *comparison
	throw    *throw
}

// evaluator is all of an Expr that running needs.
type evaluator = func(*machine.Machine) rules.Value

func evaluators(list []Expr) []evaluator {
	evals := make([]evaluator, len(list))
	for i := range list {
		evals[i] = list[i].Eval
	}
	return evals
}

// Constant returns the expression of a value.
func Constant(v rules.Value) Expr {
	return Expr{Eval: func(*machine.Machine) rules.Value { return v }, Type: v.Type(), Fixed: true}
}

// broken stands in for an expression whose error has been reported.
var broken = Expr{Eval: func(*machine.Machine) rules.Value { panic(&machine.Fault{Fatal: true}) }}

func (c *Compiler) exprs(list []lang.Expr) []Expr {
	compiled := make([]Expr, len(list))
	for i, x := range list {
		compiled[i] = c.Expr(x)
	}
	return compiled
}

// Expr compiles an expression.
func (c *Compiler) Expr(x lang.Expr) Expr {
	c.Nodes++
	switch x := x.(type) {
	case *lang.Int:
		return Constant(rules.Number(x.Value))
	case *lang.Bool:
		return Constant(rules.Truth(x.Value))
	case *lang.Text:
		if len(x.Value) > machine.MaxText {
			c.Report(c.Place(x), "this text is too long: the limit is 1 MB in a text")
		}
		return Constant(rules.Text(x.Value))
	case *lang.Template:
		return c.template(c.exprs(x.Parts), c.Place(x))
	case *lang.Name:
		if c.isThis(x) {
			c.Report(c.Place(x), "this needs a fact after it, as in this.dm")
			return broken
		}
		who := c.owner(x, nil)
		e := Expr{Type: rules.CombatantType, Eval: func(m *machine.Machine) rules.Value { return who(m).AsValue() }}
		if c.slipOf(x) != nil {
			e.Type = rules.NoType // or a complaint of its type would hide the unknown name
		}
		return e
	case *lang.Var:
		return c.watched(x, c.read(x))
	case *lang.State:
		return c.watched(x, c.keptFromHealth(x, c.stateWord(x)))
	case *lang.Property:
		return c.watched(x, c.keptFromHealth(x, c.property(x)))
	case *lang.List:
		return c.list(x)
	case *lang.Item:
		return c.watched(x, c.item(x))
	case *lang.IfElse:
		return c.ifElse(x)
	case *lang.Dice:
		return c.dice(x)
	case *lang.Unary:
		return c.unary(x)
	case *lang.Chain:
		c.noteTest(x)
		return c.chain(x)
	}
	return c.watched(x, c.keptFromHealth(x, c.call(x.(*lang.Call))))
}

// fold works out an expression of constants now.
func (c *Compiler) fold(e Expr, operands ...Expr) Expr {
	for _, operand := range operands {
		if !operand.Fixed {
			return e
		}
	}
	if c.scratch == nil {
		c.scratch = c.Language.NewMachine(nil, machine.Settings{})
	}
	var value rules.Value
	caught := c.scratch.Attempt(func() { value = e.Eval(c.scratch) })
	switch {
	case caught == nil:
		return Constant(value)
	case c.Maybe || c.Guarded:
		return e
	}
	c.Errors = append(c.Errors, caught.Error)
	return broken
}

// Typed compiles an expression that must be of one type, which what needs.
func (c *Compiler) Typed(x lang.Expr, want rules.Type, what string) Expr {
	return c.Convert(c.Expr(x), x, want, what)
}

// Convert is Typed for an expression that has been compiled.
func (c *Compiler) Convert(e Expr, x lang.Expr, want rules.Type, what string) Expr {
	if e.Type == want {
		return e
	}
	at := c.Place(x)
	if want == rules.NumberType && (e.Type == rules.NoType || e.Type == rules.DiceType) {
		return c.toNumber(e, x, what)
	}
	if e.Type != rules.NoType && !c.Guarded {
		found := e.Type.String()
		if e.Fixed {
			found = e.Eval(nil).Describe()
		}
		c.Report(at, "%s needs %s, not %s", what, want, found)
		return Expr{Eval: broken.Eval, Type: want}
	}
	eval := e.Eval
	return Expr{Type: want, Eval: func(m *machine.Machine) rules.Value {
		v := eval(m)
		if v.Type() != want {
			m.Fail(at, "%s needs %s, not %s", what, want, v.Describe())
		}
		return v
	}}
}

// toNumber converts to a number. Kept dice roll wherever one is needed.
func (c *Compiler) toNumber(e Expr, x lang.Expr, what string) Expr {
	spot := c.spot(x)
	return c.converted(e, rules.NumberType, func(eval evaluator) evaluator { return rolling(eval, what, spot) })
}

//go:noinline
func rolling(eval evaluator, what string, spot *machine.Spot) evaluator {
	return func(m *machine.Machine) rules.Value {
		v := eval(m)
		if v.Type() == rules.DiceType {
			return rules.Number(m.RollKept(v.Ready(), spot))
		}
		return asNumber(m, v, what, spot)
	}
}

// word compiles text that may also be written as a bare word.
func (c *Compiler) word(x lang.Expr, what string) Expr {
	if name, ok := x.(*lang.Name); ok {
		return Constant(rules.Text(name.Text))
	}
	return c.Typed(x, rules.TextType, what)
}

// spoken compiles text that is only to be said. With nobody to hear it, its parts are worked out but not put together.
func (c *Compiler) spoken(x *lang.Template) Expr {
	c.Nodes++
	compiled, at := c.exprs(x.Parts), c.Place(x)
	whole := c.template(compiled, at)
	if whole.Fixed {
		return whole
	}
	isWritten := func(part Expr) bool { return part.Fixed && part.Type == rules.TextType }
	build, parts := whole.Eval, evaluators(slices.DeleteFunc(compiled, isWritten))
	return Expr{Type: rules.TextType, Eval: func(m *machine.Machine) rules.Value {
		if m.Heard() {
			return build(m)
		}
		for _, part := range parts {
			if v := part(m); v.Type() == rules.BlankType || v.Type() == rules.ListType {
				m.Written(v, at) // which may refuse it
			}
		}
		return emptyText
	}}
}

func (c *Compiler) template(compiled []Expr, at *lang.Place) Expr {
	parts := evaluators(compiled)
	return c.fold(Expr{Type: rules.TextType, Eval: func(m *machine.Machine) rules.Value {
		var few [8]string
		pieces, length := few[:0], 0
		for i := range parts {
			pieces = append(pieces, m.Written(parts[i](m), at))
			length += len(pieces[i])
		}
		m.NewText(length, at)
		return m.Joined(pieces, length)
	}}, compiled...)
}

func (c *Compiler) read(x *lang.Var) Expr {
	if party, isParty := c.partyOf(x); isParty {
		return Expr{isParty: true, party: party, Eval: func(m *machine.Machine) rules.Value {
			return machine.ValueOf(m.Party(party))
		}}
	}
	v, at := c.variable(x, false), c.Place(x)
	if v.global == machine.NoSymbol {
		slot := v.slot
		return Expr{Eval: func(m *machine.Machine) rules.Value { return m.Stack[m.Base+slot] }}
	}
	global, name := v.global, x.Name
	return Expr{Eval: func(m *machine.Machine) rules.Value {
		m.MayRead(nil, at)
		value := m.Globals.Get(global)
		if value.Type() == rules.NoType {
			m.Fail(at, "$%s has no value yet", name)
		}
		return value
	}}
}

var emptyText = rules.Text("")

func (c *Compiler) stateWord(x *lang.State) Expr {
	switch x.Word {
	case lang.RoundWord:
		e := Expr{Type: rules.NumberType, Eval: func(m *machine.Machine) rules.Value { return rules.Number(m.World.Round()) }}
		return c.shownBy(e, func(b *machine.Binding) rules.Dial { return b.World.RoundDial() })
	case lang.TurnWord:
		return Expr{Eval: func(m *machine.Machine) rules.Value {
			if whose := m.World.Turn(); whose != nil {
				return whose.AsValue()
			}
			return emptyText
		}}
	case lang.WinnerWord:
		return Expr{Type: rules.TextType, Eval: func(m *machine.Machine) rules.Value { return m.World.SideValue(m.World.Winner()) }}
	}
	c.Report(c.Place(x), "last needs a property, as in last.total")
	return broken
}

// Watching is what a statement wants to know of its expression's parts.
type Watching uint8

const (
	WatchingNothing Watching = iota
	WatchingComparisons
	WatchingAll
)

// Watch compiles an expression whose parts a statement will explain.
func (c *Compiler) Watch(x lang.Expr, what Watching) Expr {
	outer := c.Watching
	c.Watching = what
	e := c.Expr(x)
	c.Watching = outer
	return e
}

// watched notes the value of a variable, property or call within a `roll`.
func (c *Compiler) watched(x lang.Expr, e Expr) Expr {
	if c.Watching != WatchingAll || e.Fixed {
		return e
	}
	return Expr{Type: e.Type, Eval: func(m *machine.Machine) rules.Value {
		v := e.Eval(m)
		if t := v.Type(); m.Rolling.Notes != nil && t != rules.CombatantType && t != rules.WeaponType && t != rules.BlankType {
			m.Rolling.Notes[x] = " (" + v.Brief() + ")"
		}
		return v
	}}
}
