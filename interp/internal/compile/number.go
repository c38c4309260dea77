package compile

import (
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// Number is an operand that is a number or a truth.
type Number = machine.Number

// number returns an expression whose type has been made sure of as a Number: for a Binding, or with nil for anyone.
func (e Expr) number(b *machine.Binding) Number {
	switch {
	case e.Fixed:
		return Number{Dial: new(e.Eval(nil).Int())}
	case b != nil && e.bind != nil:
		return e.bind(b)
	}
	return Number{Eval: e.Eval}
}

// evalFor returns how to work out an expression of any type, likewise.
func (e Expr) evalFor(b *machine.Binding) evaluator {
	if b == nil || e.bind == nil {
		return e.Eval
	}
	return e.bind(b).Eval
}

// built returns the expression that a builder makes for anyone. Where it may be bound, it keeps the builder.
func (c *Compiler) built(t rules.Type, build func(*machine.Binding) evaluator) Expr {
	e := Expr{Type: t, Eval: build(nil)}
	if c.mayBind() {
		e.bind = func(b *machine.Binding) Number { return Number{Eval: build(b)} }
	}
	return e
}

// builtStep is like built, but for a statement.
func (c *Compiler) builtStep(build func(*machine.Binding) step) machine.Code {
	code := plain(build(nil))
	if c.mayBind() {
		code.Bind = build
	}
	return code
}

func plain(s step) machine.Code { return machine.Code{Step: s} }

func (c *Compiler) mayBind() bool { return c.Parties > 0 }

// shownBy returns an expression that, once it is bound, is read from a dial if there is one.
func (c *Compiler) shownBy(e Expr, dial func(*machine.Binding) rules.Dial) Expr {
	if eval := e.Eval; c.mayBind() {
		e.bind = func(b *machine.Binding) Number { return Number{Dial: dial(b), Eval: eval} }
	}
	return e
}

// converted returns an expression that converts another, and has nothing to do where that is bound to a stored number.
func (c *Compiler) converted(from Expr, t rules.Type, convert func(evaluator) evaluator) Expr {
	e := Expr{Type: t, Eval: convert(from.Eval)}
	if bind := from.bind; bind != nil {
		e.bind = func(b *machine.Binding) Number {
			n := bind(b)
			n.Eval = convert(n.Eval)
			return n
		}
	}
	return e
}

// Pair is the operands of an operator on numbers. A closure holds just a pointer to one, as it loads all that it holds at each call.
type Pair struct {
	left, right Number
	op          lang.Op
}

// Holds makes a comparison.
func (p *Pair) Holds(m *machine.Machine) bool {
	return machine.Holds(p.op, p.left.Get(m), p.right.Get(m))
}

// comparison is two numbers that are compared.
type comparison struct {
	left, right Expr
	op          lang.Op
}

func (c *comparison) pair(b *machine.Binding) Pair {
	return Pair{c.left.number(b), c.right.number(b), c.op}
}

var falsehood = Constant(rules.Truth(false))

// test returns a truth as a comparison, which whatever depends on it can make for itself.
func (e Expr) test() *comparison {
	if e.compares != nil {
		return e.compares
	}
	return &comparison{e, falsehood, lang.NotEqual}
}

var opposites = map[lang.Op]lang.Op{
	lang.Equal: lang.NotEqual, lang.NotEqual: lang.Equal,
	lang.Less: lang.GreaterEqual, lang.GreaterEqual: lang.Less,
	lang.Greater: lang.LessEqual, lang.LessEqual: lang.Greater,
}

func (c *comparison) opposite() *comparison { return &comparison{c.left, c.right, opposites[c.op]} }
