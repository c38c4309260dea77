package interp

import (
	"fray/lang"
	"fray/rules"
)

// statement compiles one statement. A faulty one is compiled only for the errors within it.
func (c *compiler) statement(s lang.Stmt, faulty bool) func(*machine) flow {
	switch s := s.(type) {
	case *lang.Command:
		return c.command(s, faulty).run
	case *lang.Assign:
		return c.assign(s)
	case *lang.If:
		return c.branch(s)
	case *lang.For:
		return c.forLoop(s)
	case *lang.Define:
		return c.define(s)
	case *lang.Bare:
		return c.bare(s)
	case *lang.Control:
		return c.control(s)
	case *lang.Broken:
		// What it and its block may have declared is not reported again as unknown.
		lang.Inspect(s, func(node lang.Node) bool {
			switch n := node.(type) {
			case *lang.Broken:
				for _, word := range n.Mentions {
					c.mentioned[word] = true
				}
			case *lang.Text:
				c.mentioned[lang.Fold(n.Value)] = true
			}
			return true
		})
	}
	return nil
}

func (c *compiler) assign(s *lang.Assign) func(*machine) flow {
	value, at, key := c.expr(s.Value), c.place(s.Var), s.Var.Key
	var v variable
	switch {
	case s.Declares == lang.Nothing:
		v = c.variable(s.Var, true)
	case c.Nested:
		v = variable{c.frame.declare(key), noSymbol}
	default:
		v.global = c.variables.internKey(key, s.Var.Name)
		c.declared[v.global] = true
	}
	eval := value.eval
	if s.Declares == lang.Param {
		c.params[key] = value.kind
		eval = func(m *machine) Value {
			if set, ok := m.params[key]; ok {
				return set
			}
			return value.eval(m)
		}
	}
	if v.global == noSymbol {
		return func(m *machine) flow {
			result := eval(m) // first, as a call may move the stack
			m.stack[m.base+v.slot] = result
			return onward
		}
	}
	return func(m *machine) flow {
		m.mayChange(at)
		if s.Declares == lang.Nothing && m.globals.get(v.global).kind == unknown {
			m.fail(at, "unknown variable $%s; declare it with `let` first", s.Var.Name)
		}
		m.globals.set(v.global, eval(m))
		return onward
	}
}

func (c *compiler) branch(s *lang.If) func(*machine) flow {
	type arm struct {
		cond func(*machine) bool
		body []stmt
	}
	arms, outer := make([]arm, len(s.Arms)), c.where
	for i, a := range s.Arms {
		if a.Cond != nil {
			arms[i].cond = c.condition(a.Cond, "if")
		}
		arms[i].body, c.maybe = c.block(a.Body), true
	}
	c.where = outer
	return func(m *machine) flow {
		for i := range arms {
			if a := &arms[i]; a.cond == nil || a.cond(m) {
				return m.block(a.body)
			}
		}
		return onward
	}
}

// loop is the compiled body of any loop.
type loop struct {
	at   *lang.Place
	cost int
	body []stmt
}

func (c *compiler) loop(node lang.Node, body *lang.Block, vars ...*lang.Var) *loop {
	outer := c.InLoop
	c.InLoop = true
	l := &loop{c.place(node), 1 + c.nodes/4, c.block(body, vars...)}
	c.InLoop = outer
	return l
}

// pass runs the body once. If the loop must end, f is how its statement ends.
func (l *loop) pass(m *machine) (f flow, again bool) {
	m.spend(l.cost, l.at)
	if f = m.block(l.body); f == broke {
		return onward, false
	}
	return f, f == onward
}

func (c *compiler) forLoop(s *lang.For) func(*machine) flow {
	var items func(*machine) []Value
	var from, to func(*machine) int64
	switch {
	case s.To != nil:
		from, to = c.number(s.Items[0], "a range"), c.number(s.To, "a range")
	case s.Side != nil:
		side := c.side(s.Side)
		items = func(m *machine) (members []Value) {
			for id, side := 0, side(m); id < m.world.Len(); id++ {
				if who := m.world.Get(rules.ID(id)); who.Side == side && who.Status != rules.Gone {
					members = append(members, valueOf(who))
				}
			}
			m.fuel -= m.world.Len() / 4
			return members
		}
	default:
		list := c.exprs(s.Items)
		items = func(m *machine) []Value {
			values := make([]Value, len(list))
			for i := range list {
				values[i] = list[i].eval(m)
			}
			return values
		}
	}
	slot := c.frame.frame
	l := c.loop(s, s.Body, s.Var)
	if l.cost = 1; items != nil {
		return func(m *machine) flow {
			for _, item := range items(m) {
				m.stack[m.base+slot] = item
				if f, again := l.pass(m); !again {
					return f
				}
			}
			return onward
		}
	}
	return func(m *machine) flow {
		for i, last := from(m), to(m); i <= last; i++ {
			m.stack[m.base+slot] = Number(i)
			if f, again := l.pass(m); !again || i == last {
				return f
			}
		}
		return onward
	}
}

func (c *compiler) control(s *lang.Control) func(*machine) flow {
	switch s.Flow {
	case lang.While:
		cond := c.condition(s.Value, "while")
		l := c.loop(s, s.Body)
		return func(m *machine) flow {
			for cond(m) {
				if f, again := l.pass(m); !again {
					return f
				}
			}
			return onward
		}
	case lang.Repeat:
		times, at := c.number(s.Value, "repeat"), c.place(s.Value)
		l := c.loop(s, s.Body)
		l.cost = 1
		return func(m *machine) flow {
			n := times(m)
			if n < 0 {
				m.fail(at, "cannot repeat %d times", n)
			}
			for range n {
				if f, again := l.pass(m); !again {
					return f
				}
			}
			return onward
		}
	case lang.When, lang.EveryRound:
		return c.trigger(s)
	case lang.ExpectError:
		return c.expectError(s)
	case lang.Break:
		return func(*machine) flow { return broke }
	}
	value := constant(Value{})
	if s.Value != nil {
		value = c.expr(s.Value)
	}
	return func(m *machine) flow {
		m.result = value.eval(m)
		return returned
	}
}
