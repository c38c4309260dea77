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
		return c.fold(c.compared(operand.test().opposite()), operand)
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

// operation applies an operator to a left operand. Both must be numbers.
func (c *Compiler) operation(left Expr, l *link) Expr {
	op, right, at := l.op, l.right, l.at
	e := c.built(rules.NumberType, func(b *machine.Binding) evaluator { return operate(op, left.number(b), right.number(b), at) })
	if left.throw != nil && (op == lang.Plus || op == lang.Minus) {
		e.throw = &throw{left.throw.dice, append(slices.Clip(left.throw.modifiers), *l)}
	}
	return e
}

// operate returns the evaluator of an arithmetic operator. Like the other builders it is kept out of line,
// as Go inlines nothing within the closures of a function that has been inlined.
//
//go:noinline
func operate(op lang.Op, left, right Number, at lang.Place) evaluator {
	p := &struct {
		left, right Number
		op          lang.Op
		at          lang.Place
	}{left, right, op, at}
	switch op {
	case lang.Plus:
		return func(m *machine.Machine) rules.Value {
			n, fits := machine.Add(p.left.Get(m), p.right.Get(m))
			return rules.Number(m.Exact(n, fits, &p.at))
		}
	case lang.Minus:
		return func(m *machine.Machine) rules.Value {
			n, fits := machine.Subtract(p.left.Get(m), p.right.Get(m))
			return rules.Number(m.Exact(n, fits, &p.at))
		}
	case lang.Times:
		return func(m *machine.Machine) rules.Value {
			return rules.Number(m.Multiply(p.left.Get(m), p.right.Get(m), &p.at))
		}
	}
	return func(m *machine.Machine) rules.Value {
		return rules.Number(m.Divide(p.op, p.left.Get(m), p.right.Get(m), &p.at))
	}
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
			e = c.operation(e, &links[i])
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
	return c.built(rules.TruthType, func(b *machine.Binding) evaluator {
		tests := make([]Pair, len(operands))
		for i, operand := range operands {
			tests[i] = operand.test().pair(b)
		}
		return firstThat(settles, tests)
	})
}

// firstThat makes some tests in turn, until one of them settles the matter.
//
//go:noinline
func firstThat(settles bool, tests []Pair) evaluator {
	return func(m *machine.Machine) rules.Value {
		for i := range tests {
			if tests[i].Holds(m) == settles {
				return rules.Truth(settles)
			}
		}
		return rules.Truth(!settles)
	}
}

// ifElse evaluates only the side that it gives.
func (c *Compiler) ifElse(x *lang.IfElse) Expr {
	cond, outer := c.incidental(x.Cond, rules.TruthType, "if").test(), c.Guarded
	c.Guarded = true
	then, otherwise := c.Expr(x.Then), c.Expr(x.Else)
	c.Guarded = outer
	if then.Type == rules.NumberType && otherwise.Type == rules.NumberType {
		return c.built(rules.NumberType, func(b *machine.Binding) evaluator {
			return (&choice{cond.pair(b), then.number(b), otherwise.number(b)}).evaluator()
		})
	}
	t := then.Type
	if t != otherwise.Type {
		t = rules.NoType
	}
	return c.built(t, func(b *machine.Binding) evaluator {
		test, first, second := cond.pair(b), then.evalFor(b), otherwise.evalFor(b)
		return func(m *machine.Machine) rules.Value {
			if test.Holds(m) {
				return first(m)
			}
			return second(m)
		}
	})
}

// choice is an ifElse of two numbers.
type choice struct {
	test            Pair
	then, otherwise Number
}

//go:noinline
func (c *choice) evaluator() evaluator {
	if c.test.left.Dial != nil && c.test.right.Dial != nil && c.then.Dial != nil && c.otherwise.Dial != nil {
		return func(*machine.Machine) rules.Value { // with nothing to work out, it reads both and need not branch on the dice
			chosen, then := *c.otherwise.Dial, *c.then.Dial
			if machine.Holds(c.test.op, *c.test.left.Dial, *c.test.right.Dial) {
				chosen = then
			}
			return rules.Number(chosen)
		}
	}
	return func(m *machine.Machine) rules.Value {
		chosen := &c.otherwise
		if c.test.Holds(m) {
			chosen = &c.then
		}
		return rules.Number(chosen.Get(m))
	}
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
	var numbers *comparison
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
		numbers = &comparison{left, right, op}
	}
	switch {
	case c.Judging == x:
		return Expr{Type: rules.TruthType, compares: numbers, Eval: func(m *machine.Machine) rules.Value {
			first := a(m)
			held := m.Compare(op, first, b(m), at)
			m.Judged = first
			return rules.Truth(held)
		}}
	case numbers != nil:
		return c.compared(numbers)
	}
	return Expr{Type: rules.TruthType, Eval: func(m *machine.Machine) rules.Value {
		first := a(m)
		return rules.Truth(m.Compare(op, first, b(m), at))
	}}
}

// compared returns the expression of a comparison of two numbers.
func (c *Compiler) compared(numbers *comparison) Expr {
	e := c.built(rules.TruthType, func(b *machine.Binding) evaluator { return new(numbers.pair(b)).evaluator() })
	e.compares = numbers
	return e
}

//go:noinline
func (p *Pair) evaluator() evaluator {
	return func(m *machine.Machine) rules.Value { return rules.Truth(p.Holds(m)) }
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
