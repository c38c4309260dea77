package interp

import (
	"math"
	"slices"

	"fray/lang"
	"fray/rules"
)

func (c *compiler) unary(x *lang.Unary) expr {
	if x.Op == lang.Not {
		operand := c.typed(x.X, boolean, "not")
		return c.fold(expr{kind: boolean, eval: func(m *machine) Value { return truth(operand.eval(m).n == 0) }}, operand)
	}
	operand, at := c.typed(x.X, number, "`"+x.Op.String()+"`"), c.place(x)
	return c.fold(expr{kind: number, eval: func(m *machine) Value { return Number(m.arithmetic(x.Op, 0, operand.eval(m).n, at)) }}, operand)
}

func (c *compiler) chain(x *lang.Chain) expr {
	switch op := x.Links[0].Op; {
	case op == lang.And || op == lang.Or:
		return c.logic(x, op)
	case op.Compares():
		return c.comparison(x, op)
	}
	operands, places := []expr{c.expr(x.First)}, make([]*lang.Place, len(x.Links))
	result := operands[0].kind
	for i, link := range x.Links {
		right := c.expr(link.X)
		operands, places[i] = append(operands, right), c.place(link.At)
		if link.Op != lang.Plus || result == number || right.kind == number {
			what := "`" + link.Op.String() + "`"
			if i == 0 {
				operands[0] = c.convert(operands[0], x.First, number, what)
			}
			operands[i+1], result = c.convert(right, link.X, number, what), number
		} else if result != text || right.kind != text {
			result = unknown
		}
	}
	return c.fold(expr{kind: result, eval: func(m *machine) Value {
		v := operands[0].eval(m)
		for i, at := range places {
			v = m.operate(x.Links[i].Op, v, operands[i+1].eval(m), at)
		}
		return v
	}}, operands...)
}

func (c *compiler) logic(x *lang.Chain, op lang.Op) expr {
	operands, outer := []expr{c.typed(x.First, boolean, op.String())}, c.guarded
	c.guarded = true
	for _, link := range x.Links {
		operands = append(operands, c.typed(link.X, boolean, op.String()))
	}
	c.guarded = outer
	settles := truth(op == lang.Or).n
	return expr{kind: boolean, eval: func(m *machine) (v Value) {
		for i := range operands {
			if v = operands[i].eval(m); v.n == settles {
				break
			}
		}
		return v
	}}
}

// comparison is a comparison that was made, kept to explain a failed `expect` or to set `last`.
type comparison struct {
	node        *lang.Chain
	left, right Value
	held        bool
}

func (c *compiler) comparison(x *lang.Chain, op lang.Op) expr {
	link, at := x.Links[0], c.place(x.Links[0].At)
	left, right := c.expr(x.First), c.expr(link.X)
	if op != lang.Equal && op != lang.NotEqual {
		what := "`" + op.String() + "`"
		left, right = c.convert(left, x.First, number, what), c.convert(right, link.X, number, what)
	} else if a, b := left.kind, right.kind; a != b && a != unknown && b != unknown && min(a, b) < text && !c.guarded {
		c.report(at, "cannot compare %s with %s", a, b)
	} else {
		c.checkSpelling(x.First, link.X)
		c.checkSpelling(link.X, x.First)
	}
	switch {
	case c.watching != watchingNothing:
		return expr{kind: boolean, eval: func(m *machine) Value {
			a := left.eval(m)
			b := right.eval(m)
			held := m.compare(op, a, b, at)
			m.compared = append(m.compared, comparison{x, a, b, held})
			return truth(held)
		}}
	case left.kind == number && right.kind == number && right.fixed:
		a, b := left.eval, right.eval(nil).n
		return expr{kind: boolean, eval: func(m *machine) Value { return truth(holds(op, a(m).n, b)) }}
	}
	return expr{kind: boolean, eval: func(m *machine) Value {
		a := left.eval(m)
		return truth(m.compare(op, a, right.eval(m), at))
	}}
}

var spellings = map[string][]string{"status": rules.StatusNames, "kind": rules.KindNames}

// checkSpelling catches a comparison with a side, status or kind that is misspelt, and so could never hold.
func (c *compiler) checkSpelling(x, with lang.Expr) {
	literal, isText := with.(*lang.Text)
	if !isText {
		return
	}
	name := ""
	if property, ok := x.(*lang.Property); ok {
		name = property.Name.Key
	} else if word, ok := x.(*lang.State); ok && word.Word == lang.WinnerWord {
		name = "side"
	}
	if words := spellings[name]; name == "side" {
		c.side(literal)
	} else if meant := lang.Closest(literal.Value, slices.Values(words)); meant != "" && indexOf(words, literal.Value) < 0 {
		c.report(c.place(literal), "nobody's %s is ever %s; did you mean %q?", name, lang.QuoteText(literal.Value), meant)
	}
}

// satisfying has a bit for each of less, equal and greater that a comparison accepts.
var satisfying = [16]uint8{lang.Equal: 2, lang.NotEqual: 5, lang.Less: 1, lang.LessEqual: 3, lang.Greater: 4, lang.GreaterEqual: 6}

func holds(op lang.Op, a, b int64) bool { return satisfying[op&15]>>(bit(a >= b)+bit(a > b))&1 != 0 }

func (m *machine) compare(op lang.Op, a, b Value, at *lang.Place) bool {
	switch {
	case a.kind == b.kind && a.kind != text:
		return holds(op, a.n, b.n)
	case a.kind >= text && b.kind >= text:
		m.spendBytes(16*(len(a.s)+len(b.s)), at)
		return (a.s == b.s || lang.Fold(a.s) == lang.Fold(b.s)) == (op == lang.Equal)
	}
	m.fail(at, "cannot compare %s with %s", a.describe(), b.describe())
	return false
}

// operate applies an arithmetic operator. Plus also joins two texts.
func (m *machine) operate(op lang.Op, a, b Value, at *lang.Place) Value {
	switch {
	case a.kind == number && b.kind == number:
		return Number(m.arithmetic(op, a.n, b.n, at))
	case a.kind == text && b.kind == text && op == lang.Plus:
		m.newText(len(a.s)+len(b.s), at)
		return textOf(a.s + b.s)
	}
	m.fail(at, "`%s` cannot join %s and %s; to put a value in text, write \"{...}\"", op, a.describe(), b.describe())
	return Value{}
}

func (m *machine) arithmetic(op lang.Op, a, b int64, at *lang.Place) (n int64) {
	fits := true
	switch op {
	case lang.Plus:
		n = a + b
		fits = (n > a) == (b > 0)
	case lang.Minus:
		n = a - b
		fits = (n < a) == (b > 0)
	case lang.Times:
		n = a * b
		fits = a == 0 || n/a == b && !(a == -1 && b == math.MinInt64)
	default:
		if b == 0 {
			m.fail(at, "division by zero")
		}
		quotient, remainder := a/b, a%b
		if remainder != 0 && (remainder < 0) != (b < 0) {
			quotient, remainder = quotient-1, remainder+b
		}
		if n = remainder; op == lang.Divide {
			n, fits = quotient, a != math.MinInt64 || b != -1
		}
	}
	if !fits {
		m.fail(at, "overflow: the result is too large for a 64-bit number")
	}
	return n
}

func (m *machine) abs(n int64, at *lang.Place) int64 {
	if n < 0 {
		return m.arithmetic(lang.Minus, 0, n, at)
	}
	return n
}
