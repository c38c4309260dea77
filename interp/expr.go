package interp

import (
	"strings"

	"fray/lang"
	"fray/rules"
)

// expr is a compiled expression.
type expr struct {
	eval  func(*machine) Value
	kind  kind // if it is known before running
	fixed bool // eval needs no machine
}

func constant(v Value) expr { return expr{func(*machine) Value { return v }, v.kind, true} }

// broken stands in for an expression whose error has been reported.
var broken = expr{eval: func(*machine) Value { panic(abandoned) }}

func (c *compiler) exprs(list []lang.Expr) []expr {
	compiled := make([]expr, len(list))
	for i, x := range list {
		compiled[i] = c.expr(x)
	}
	return compiled
}

func (c *compiler) expr(x lang.Expr) expr {
	c.nodes++
	switch x := x.(type) {
	case *lang.Int:
		return constant(Number(x.Value))
	case *lang.Bool:
		return constant(truth(x.Value))
	case *lang.Text:
		if len(x.Value) > maxText {
			c.report(c.place(x), "this text is too long: the limit is 1 MB in a text")
		}
		return constant(textOf(x.Value))
	case *lang.Template:
		return c.template(x)
	case *lang.Name:
		who := c.combatant(x)
		return expr{eval: func(m *machine) Value { return valueOf(who(m)) }, kind: combatant}
	case *lang.Var:
		return c.watched(x, c.read(x))
	case *lang.State:
		return c.watched(x, c.stateWord(x))
	case *lang.Property:
		return c.watched(x, c.property(x))
	case *lang.Dice:
		return c.dice(x)
	case *lang.Unary:
		return c.unary(x)
	case *lang.Chain:
		return c.chain(x)
	}
	return c.watched(x, c.callExpr(x.(*lang.Call)))
}

// fold works out an expression of constants now.
func (c *compiler) fold(e expr, operands ...expr) expr {
	for _, operand := range operands {
		if !operand.fixed {
			return e
		}
	}
	if c.scratch == nil {
		c.scratch = newMachine(nil, &Options{})
	}
	var value Value
	if caught := c.scratch.attempt(func() { value = e.eval(c.scratch) }); caught == nil {
		return constant(value)
	} else if !c.maybe && !c.guarded {
		c.errors = append(c.errors, caught.Error)
		return broken
	}
	return e
}

// typed compiles an expression that must be of one kind, which what needs.
func (c *compiler) typed(x lang.Expr, want kind, what string) expr {
	return c.convert(c.expr(x), x, want, what)
}

func (c *compiler) convert(e expr, x lang.Expr, want kind, what string) expr {
	if e.kind == want {
		return e
	}
	at := c.place(x)
	if e.kind != unknown && !c.guarded {
		found := e.kind.String()
		if e.fixed {
			found = e.eval(nil).describe()
		}
		c.report(at, "%s needs %s, not %s", what, want, found)
		return expr{eval: broken.eval, kind: want}
	}
	return expr{kind: want, eval: func(m *machine) Value {
		v := e.eval(m)
		if v.kind != want {
			m.fail(at, "%s needs %s, not %s", what, want, v.describe())
		}
		return v
	}}
}

func (c *compiler) number(x lang.Expr, what string) func(*machine) int64 {
	eval := c.typed(x, number, what).eval
	return func(m *machine) int64 { return eval(m).n }
}

func (c *compiler) condition(x lang.Expr, what string) func(*machine) bool {
	eval := c.typed(x, boolean, what).eval
	return func(m *machine) bool { return eval(m).n != 0 }
}

// word compiles text that may also be written as a bare word.
func (c *compiler) word(x lang.Expr, what string) expr {
	if name, ok := x.(*lang.Name); ok {
		return constant(textOf(name.Text))
	}
	return c.typed(x, text, what)
}

func (c *compiler) template(x *lang.Template) expr {
	parts, at := c.exprs(x.Parts), c.place(x)
	return c.fold(expr{kind: text, eval: func(m *machine) Value {
		var few [8]string
		pieces, length := few[:0], 0
		for i := range parts {
			pieces = append(pieces, parts[i].eval(m).String())
			length += len(pieces[i])
		}
		m.newText(length, at)
		return textOf(strings.Join(pieces, ""))
	}}, parts...)
}

func (c *compiler) read(x *lang.Var) expr {
	v, at := c.variable(x, false), c.place(x)
	if v.global == noSymbol {
		return expr{eval: func(m *machine) Value { return m.stack[m.base+v.slot] }}
	}
	return expr{eval: func(m *machine) Value {
		value := m.globals.get(v.global)
		if value.kind == unknown {
			m.fail(at, "$%s has no value yet", x.Name)
		}
		return value
	}}
}

func (c *compiler) stateWord(x *lang.State) expr {
	switch x.Word {
	case lang.RoundWord:
		return expr{kind: number, eval: func(m *machine) Value { return numberOf(m.world.Round()) }}
	case lang.TurnWord:
		return expr{eval: func(m *machine) Value {
			if id := m.world.Turn(); id != rules.Nobody {
				return valueOf(m.world.Get(id))
			}
			return textOf("")
		}}
	case lang.WinnerWord:
		return expr{kind: text, eval: func(m *machine) Value { return textOf(m.winner()) }}
	}
	c.report(c.place(x), "last needs a property, as in last.total")
	return broken
}

func (m *machine) winner() string {
	if side := m.world.Winner(); side != rules.NoSide {
		return m.world.SideName(side)
	}
	return ""
}
