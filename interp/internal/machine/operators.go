package machine

import (
	"math"
	"slices"

	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
	"fray/rules/dice"
)

// Comparison is one that was made, kept to explain a failed `expect`.
type Comparison struct {
	Node        *lang.Chain
	Left, Right rules.Value
	Held        bool
}

// Holds compares two numbers. The commonest comparisons come first.
func Holds(op lang.Op, a, b int64) bool {
	switch {
	case op == lang.GreaterEqual:
		return a >= b
	case op == lang.Equal:
		return a == b
	case op == lang.NotEqual:
		return a != b
	case op == lang.LessEqual:
		return a <= b
	case op == lang.Greater:
		return a > b
	}
	return a < b
}

// IsName reports whether a value can stand for a name.
func IsName(t rules.Type) bool {
	return t == rules.TextType || t == rules.CombatantType || t == rules.WeaponType
}

// Compare applies a comparison. Text equals a combatant of that name, and letter case does not matter.
func (m *Machine) Compare(op lang.Op, a, b rules.Value, at *lang.Place) bool {
	if a.Type() == rules.NumberType && b.Type() == rules.NumberType {
		return Holds(op, a.Int(), b.Int())
	}
	equal := m.Equal(a, b, at)
	hasBlank := a.Type() == rules.BlankType || b.Type() == rules.BlankType
	if a.Type() != b.Type() && !hasBlank && !(IsName(a.Type()) && IsName(b.Type())) {
		m.Fail(at, "cannot compare %s with %s", a.Describe(), b.Describe())
	}
	return equal == (op == lang.Equal)
}

// UnrolledDice is the refusal to compare dice that are kept.
const UnrolledDice = "dice that are not rolled cannot be compared; roll them first by adding 0, or compare their text"

// Equal reports whether two values are equal. Those of different types are not, and a blank equals nothing.
func (m *Machine) Equal(a, b rules.Value, at *lang.Place) bool {
	switch t := a.Type(); {
	case t == rules.DiceType || b.Type() == rules.DiceType:
		m.Fail(at, UnrolledDice)
	case t == b.Type() && (t == rules.NumberType || t == rules.TruthType || t == rules.CombatantType):
		return a.Int() == b.Int()
	case IsName(t) && IsName(b.Type()):
		return m.sameText(a.Text(), b.Text(), at)
	case t == rules.ListType && b.Type() == t:
		m.Spend(int64(len(a.Items())/4), at)
		return slices.EqualFunc(a.Items(), b.Items(), func(x, y rules.Value) bool { return m.Equal(x, y, at) })
	}
	return false
}

// In reports whether a value is one of a list's items.
func (m *Machine) In(v, list rules.Value, at *lang.Place) bool {
	if v.Type() == rules.DiceType {
		m.Fail(at, UnrolledDice)
	}
	m.Spend(int64(len(list.Items())/4), at)
	return slices.ContainsFunc(list.Items(), func(item rules.Value) bool { return m.Equal(v, item, at) })
}

func (m *Machine) sameText(a, b string, at *lang.Place) bool {
	m.SpendBytes(16*(len(a)+len(b)), at)
	return a == b || spell.FoldAlike(a, b)
}

// Operate applies an arithmetic operator. Plus also joins two texts, or two lists.
func (m *Machine) Operate(op lang.Op, a, b rules.Value, at *lang.Place) rules.Value {
	switch {
	case a.Type() == rules.NumberType && b.Type() == rules.NumberType:
		return rules.Number(m.Arithmetic(op, a.Int(), b.Int(), at))
	case a.Type() == rules.TextType && b.Type() == rules.TextType && op == lang.Plus:
		m.NewText(len(a.Text())+len(b.Text()), at)
		return rules.Text(a.Text() + b.Text())
	case a.Type() == rules.ListType && b.Type() == rules.ListType && op == lang.Plus:
		return m.NewList(slices.Concat(a.Items(), b.Items()), at)
	case a.Type() == rules.ListType && op == lang.Plus:
		m.Fail(at, "`+` cannot join a list and %s; to add one item, put it in square brackets", b.Describe())
	case op != lang.Plus:
		m.Fail(at, "`%s` needs two numbers, not %s and %s", op, a.Describe(), b.Describe())
	}
	m.Fail(at, "`%s` cannot join %s and %s; to put a value in text, write \"{...}\"", op, a.Describe(), b.Describe())
	return rules.Value{}
}

// Arithmetic applies an operator to two numbers. Division rounds down, and overflow is an error.
func (m *Machine) Arithmetic(op lang.Op, a, b int64, at *lang.Place) (n int64) {
	fits := true
	switch op {
	case lang.Plus:
		n, fits = Add(a, b)
	case lang.Minus:
		n, fits = Subtract(a, b)
	case lang.Times:
		n = m.Multiply(a, b, at)
	default:
		n = m.Divide(op, a, b, at)
	}
	return m.Exact(n, fits, at)
}

// Add returns a sum, and whether it fits in a number: if not, its sign is that of neither part.
func Add(a, b int64) (n int64, fits bool) { return a + b, (a^(a+b))&(b^(a+b)) >= 0 }

// Subtract is like Add.
func Subtract(a, b int64) (n int64, fits bool) { return a - b, (a^b)&(a^(a-b)) >= 0 }

// Multiply is Arithmetic for `*`.
func (m *Machine) Multiply(a, b int64, at *lang.Place) int64 {
	const half = 1 << 31
	if uint64(a+half)|uint64(b+half) >= 2*half {
		m.checkProduct(a, b, at)
	}
	return a * b
}

func (m *Machine) checkProduct(a, b int64, at *lang.Place) {
	if a != 0 && (a*b/a != b || a == -1 && b == math.MinInt64) {
		m.Overflow(at)
	}
}

// Exact returns a result, unless it did not fit.
func (m *Machine) Exact(n int64, fits bool, at *lang.Place) int64 {
	if !fits {
		m.Overflow(at)
	}
	return n
}

// Overflow refuses a result. It is kept out of line so that Exact stays small enough to be inlined.
//
//go:noinline
func (m *Machine) Overflow(at *lang.Place) {
	m.Fail(at, "overflow: the result is too large for a 64-bit number")
}

// Divide is Arithmetic for `/` and `mod`.
func (m *Machine) Divide(op lang.Op, a, b int64, at *lang.Place) int64 {
	if b <= 0 {
		m.checkDivisor(op, a, b, at)
	}
	quotient, remainder := a/b, a%b
	if remainder^b < 0 && remainder != 0 {
		quotient, remainder = quotient-1, remainder+b
	}
	if op == lang.Divide {
		return quotient
	}
	return remainder
}

func (m *Machine) checkDivisor(op lang.Op, a, b int64, at *lang.Place) {
	if b == 0 {
		m.Fail(at, "division by zero")
	}
	if op == lang.Divide && a == math.MinInt64 && b == -1 {
		m.Overflow(at)
	}
}

// Abs returns the size of a number.
func (m *Machine) Abs(n int64, at *lang.Place) int64 {
	if n < 0 {
		return m.Arithmetic(lang.Minus, 0, n, at)
	}
	return n
}

// Figure returns a number for the rules, which take none that could overflow.
func (m *Machine) Figure(v rules.Value, what string, at *lang.Place) int64 {
	if v.Type() != rules.NumberType {
		m.Fail(at, "%s needs a number, not %s", what, v.Describe())
	}
	return m.Bounded(v.Int(), at)
}

// Bounded is Figure for what is known to be a number.
func (m *Machine) Bounded(n int64, at *lang.Place) int64 {
	if n > rules.MaxFigure || n < -rules.MaxFigure {
		m.tooLarge(n, at)
	}
	return n
}

func (m *Machine) tooLarge(n int64, at *lang.Place) {
	m.Fail(at, "%d is too large: the limit for a figure is 1,000,000,000", n)
}

// Counted returns dice with a count that has been worked out.
func (m *Machine) Counted(t dice.Term, count int64, at *lang.Place) dice.Term {
	t.Count = int(max(math.MinInt32, min(count, math.MaxInt32)))
	m.Must(at, t.Validate())
	return t
}
