package compile

import (
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

func quoted(op lang.Op) string { return "`" + op.String() + "`" }

func (c *Compiler) unary(x *lang.Unary) Expr {
	if x.Op == lang.Not {
		operand := c.Typed(x.X, rules.TruthType, "not")
		return c.fold(Expr{Type: rules.TruthType, Eval: func(m *machine.Machine) rules.Value {
			return rules.Truth(!operand.Eval(m).Holds())
		}}, operand)
	}
	operand, op, at := c.Typed(x.X, rules.NumberType, quoted(x.Op)), x.Op, c.Place(x)
	return c.fold(Expr{Type: rules.NumberType, Eval: func(m *machine.Machine) rules.Value {
		return rules.Number(m.Arithmetic(op, 0, operand.Eval(m).Int(), at))
	}}, operand)
}

func (c *Compiler) chain(x *lang.Chain) Expr {
	switch op := x.Links[0].Op; {
	case op == lang.And || op == lang.Or:
		return c.logic(x, op)
	case op == lang.In:
		return c.membership(x)
	case op.Compares():
		return c.comparison(x, op)
	}
	return c.arithmetic(x)
}

// link is an operator and its compiled right operand.
type link struct {
	op    lang.Op
	right Expr
	at    lang.Place
}

// Pair is the operands of an operator on numbers. A closure holds just a pointer to one, as it loads all that it holds at each call.
type Pair struct {
	left, right Number
	op          lang.Op
	order       machine.Order // if it compares
	at          lang.Place
}

// after returns the operator applied to a left operand. Both must be numbers.
// It is kept out of line, as Go inlines nothing within the closures of a function that has been inlined.
//
//go:noinline
func (l *link) after(first Expr) Expr {
	p := &Pair{left: first.number(), right: l.right.number(), op: l.op, at: l.at}
	e := Expr{Type: rules.NumberType}
	switch p.op {
	case lang.Plus:
		e.Eval = func(m *machine.Machine) rules.Value {
			n, fits := machine.Add(p.left.Get(m), p.right.Get(m))
			return rules.Number(m.Exact(n, fits, &p.at))
		}
	case lang.Minus:
		e.Eval = func(m *machine.Machine) rules.Value {
			n, fits := machine.Subtract(p.left.Get(m), p.right.Get(m))
			return rules.Number(m.Exact(n, fits, &p.at))
		}
	case lang.Times:
		e.Eval = func(m *machine.Machine) rules.Value {
			n, fits := machine.Multiply(p.left.Get(m), p.right.Get(m))
			return rules.Number(m.Exact(n, fits, &p.at))
		}
	default:
		e.Eval = func(m *machine.Machine) rules.Value {
			return rules.Number(m.Arithmetic(p.op, p.left.Get(m), p.right.Get(m), &p.at))
		}
	}
	return e
}

func isNumeric(t rules.Type) bool { return t == rules.NumberType || t == rules.DiceType }

func (c *Compiler) arithmetic(x *lang.Chain) Expr {
	operands, links := []Expr{c.Expr(x.First)}, make([]link, len(x.Links))
	result := operands[0].Type
	for i, l := range x.Links {
		right := c.Expr(l.X)
		if l.Op != lang.Plus || result != rules.ListType && (isNumeric(result) || isNumeric(right.Type)) {
			if i == 0 {
				operands[0] = c.Convert(operands[0], x.First, rules.NumberType, quoted(l.Op))
			}
			right, result = c.Convert(right, l.X, rules.NumberType, quoted(l.Op)), rules.NumberType
		} else {
			if i == 0 {
				operands[0] = c.Rolled(operands[0], x.First)
			}
			if right = c.Rolled(right, l.X); right.Type != result {
				result = rules.NoType
			}
		}
		operands = append(operands, right)
		links[i] = link{l.Op, right, *c.Place(l.At)}
	}
	// A short chain of numbers, which is most arithmetic, needs no loop and no test of types.
	const short = 8
	if len(links) <= short && !slices.ContainsFunc(operands, func(e Expr) bool { return e.Type != rules.NumberType }) {
		e := operands[0]
		for i := range links {
			e = links[i].after(e)
		}
		return c.fold(e, operands...)
	}
	return c.fold(Expr{Type: result, Eval: inTurn(operands[0].Eval, links)}, operands...)
}

// inTurn works out a chain of any length and types. It keeps only what it needs of the links, as a script may have millions.
func inTurn(first evaluator, links []link) evaluator {
	type operation struct {
		op    lang.Op
		right evaluator
		at    lang.Place
	}
	operations := make([]operation, len(links))
	for i, l := range links {
		operations[i] = operation{l.op, l.right.Eval, l.at}
	}
	return func(m *machine.Machine) rules.Value {
		v := first(m)
		for i := range operations {
			o := &operations[i]
			v = m.Operate(o.op, v, o.right(m), &o.at)
		}
		return v
	}
}

func (c *Compiler) logic(x *lang.Chain, op lang.Op) Expr {
	operands, outer := []Expr{c.Typed(x.First, rules.TruthType, op.String())}, c.Guarded
	c.Guarded = true
	for _, link := range x.Links {
		operands = append(operands, c.Typed(link.X, rules.TruthType, op.String()))
	}
	c.Guarded = outer
	settles := op == lang.Or
	return Expr{Type: rules.TruthType, Eval: func(m *machine.Machine) rules.Value {
		for i := range operands {
			if operands[i].Eval(m).Holds() == settles {
				return rules.Truth(settles)
			}
		}
		return rules.Truth(!settles)
	}}
}

// ifElse evaluates only the side that it gives.
func (c *Compiler) ifElse(x *lang.IfElse) Expr {
	cond, outer := new(c.incidental(x.Cond, rules.TruthType, "if").number()), c.Guarded
	c.Guarded = true
	then, otherwise := c.Expr(x.Then), c.Expr(x.Else)
	c.Guarded = outer
	e := Expr{Eval: func(m *machine.Machine) rules.Value {
		if cond.Get(m) != 0 {
			return then.Eval(m)
		}
		return otherwise.Eval(m)
	}}
	if then.Type == otherwise.Type {
		e.Type = then.Type
	}
	return e
}

func (c *Compiler) comparison(x *lang.Chain, op lang.Op) Expr {
	other, at := x.Links[0].X, c.Place(x.Links[0].At)
	left, right := c.Expr(x.First), c.Expr(other)
	if op == lang.Equal || op == lang.NotEqual {
		c.checkEquality(x, left.Type, right.Type)
	} else {
		left = c.Convert(left, x.First, rules.NumberType, quoted(op))
		right = c.Convert(right, other, rules.NumberType, quoted(op))
	}
	a, b := left.Eval, right.Eval
	switch {
	case c.Watching == WatchingComparisons:
		return Expr{Type: rules.TruthType, Eval: func(m *machine.Machine) rules.Value {
			made := machine.Comparison{Node: x, Left: a(m)}
			made.Right = b(m)
			made.Held = m.Compare(op, made.Left, made.Right, at)
			m.Compared = append(m.Compared, made)
			return rules.Truth(made.Held)
		}}
	case left.Type == rules.NumberType && right.Type == rules.NumberType:
		return compareNumbers(op, left, right, c.Judging == x)
	case c.Judging == x:
		return Expr{Type: rules.TruthType, Eval: func(m *machine.Machine) rules.Value {
			first := a(m)
			held := m.Compare(op, first, b(m), at)
			m.Judged = first
			return rules.Truth(held)
		}}
	}
	return Expr{Type: rules.TruthType, Eval: func(m *machine.Machine) rules.Value {
		first := a(m)
		return rules.Truth(m.Compare(op, first, b(m), at))
	}}
}

// Judge compares the pair, and also returns its left.
func (p *Pair) Judge(m *machine.Machine) (left int64, holds bool) {
	left = p.left.Get(m)
	return left, p.order.Holds(left, p.right.Get(m)) != 0
}

// compareNumbers compiles a comparison, which may be the one that a `roll` is.
//
//go:noinline
func compareNumbers(op lang.Op, left, right Expr, judged bool) Expr {
	p := &Pair{left: left.number(), right: right.number(), order: machine.OrderOf(op)}
	e := Expr{Type: rules.TruthType, Compares: p}
	e.Eval = func(m *machine.Machine) rules.Value {
		_, holds := p.Judge(m)
		return rules.Truth(holds)
	}
	if judged {
		e.Eval = func(m *machine.Machine) rules.Value {
			total, holds := p.Judge(m)
			m.Judged = rules.Number(total)
			return rules.Truth(holds)
		}
	}
	return e
}

func (c *Compiler) checkEquality(x *lang.Chain, a, b rules.Type) {
	at, known := c.Place(x.Links[0].At), a != rules.NoType && b != rules.NoType
	switch {
	case c.Guarded:
	case a == rules.DiceType || b == rules.DiceType:
		c.Report(at, machine.UnrolledDice)
		return
	case known && a != b && !(machine.IsName(a) && machine.IsName(b)):
		c.Report(at, "cannot compare %s with %s", a, b)
		return
	}
	c.checkSpelling(x.First, x.Links[0].X)
	c.checkSpelling(x.Links[0].X, x.First)
}

// checkSpelling catches a comparison with a side, status or kind that is misspelt, and so could never hold.
func (c *Compiler) checkSpelling(x, with lang.Expr) {
	literal, isText := with.(*lang.Text)
	if !isText {
		return
	}
	name := ""
	if property, ok := x.(*lang.Property); ok {
		name = property.Name.Key
	} else if word, ok := x.(*lang.State); ok && word.Word == lang.WinnerWord {
		name = rules.SideStat.Word
	}
	var words []string
	switch name {
	case rules.SideStat.Word:
		c.side(literal)
	case "status":
		words = rules.StatusNames
	case "kind":
		words = c.kindWords()
	}
	if meant := spell.Closest(literal.Value, slices.Values(words)); meant != "" && spell.Index(words, literal.Value) < 0 {
		c.Report(c.Place(literal), "nobody's %s is ever %s; did you mean %q?", name, spell.QuoteText(literal.Value), meant)
	}
}
