package interp

import (
	"fmt"
	"slices"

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

func (c *compiler) expectError(s *lang.Control) func(*machine) flow {
	at, outer := c.place(s), c.where
	c.trial, c.raises = true, true
	body := c.block(s.Body)
	c.where = outer
	return func(m *machine) flow {
		m.mayChange(at)
		m.spendBytes(m.bytes()+32*len(m.stack), at)
		before, locals, listen, quiet := m.clone(), slices.Clone(m.stack), m.listen, !m.narrating()
		var failed []Failed
		m.attach(func(e rules.Event) {
			if f, ok := e.(Failed); ok {
				failed = append(failed, f)
			}
		}, true)
		caught := m.attempt(func() { m.block(body) })
		m.attach(listen, quiet)
		if caught != nil && caught.fatal {
			panic(caught)
		}
		m.spend(0, at) // before the copy forgets the block's dice
		m.copyFrom(before)
		copy(m.stack, locals)
		for _, f := range failed {
			m.emit(f)
		}
		if caught == nil {
			m.expectFailed(at, "the block ran without an error")
		} else {
			m.note("Refused, as expected: %s", caught.Message)
		}
		return onward
	}
}

func (c *compiler) define(s *lang.Define) func(*machine) flow {
	sym, at := c.functions.internKey(s.Name.Key, s.Name.Name), c.place(s.Name)
	if _, builtIn := builtIns[s.Name.Key]; builtIn {
		c.report(at, "%s is a built-in function, and cannot be defined again", s.Name.Key)
	}
	r := c.routine(s, lang.Context{InFunction: true}, nil, s.Body, s.Params...)
	if c.defined[sym] = append(c.defined[sym], s); !c.Nested {
		c.unit.hoisted = append(c.unit.hoisted, definition{sym, r})
	}
	return func(m *machine) flow {
		m.mayChange(at)
		m.funcs.set(sym, r)
		return onward
	}
}

// bare compiles a call that stands as a statement.
func (c *compiler) bare(s *lang.Bare) func(*machine) flow {
	call := s.X.(*lang.Call)
	if _, builtIn := builtIns[call.Name.Key]; builtIn {
		c.report(c.place(s), "the value of %s is not used; put `say` before it to see it", call.Name.Key)
		return nil
	}
	invoke, shows := c.invocation(call), c.prompt && !c.maybe && len(c.opening) == 1
	return func(m *machine) flow {
		if result := invoke(m); shows && result.kind != unknown {
			m.emit(Said{result.String()})
		}
		return onward
	}
}

// invocation compiles a call of a defined function, which may return no value.
func (c *compiler) invocation(x *lang.Call) func(*machine) Value {
	sym, at, args := c.functions.internKey(x.Name.Key, x.Name.Name), c.place(x), c.exprs(x.Args)
	if c.calls = true; !c.trial && !(c.lenient && c.deferred) {
		c.later = append(c.later, func() { c.checkCall(sym, x, at) })
	}
	return func(m *machine) Value {
		r := m.funcs.get(sym)
		if r == nil {
			m.fail(at, "the function %s has not been defined", x.Name.Name)
		} else if r.params != len(args) {
			m.fail(at, "%s", wrongCount(x, r.params))
		}
		base := m.push(r.frame, at)
		for i := range args {
			value := args[i].eval(m)
			m.stack[base+i] = value
		}
		if m.call(r, base, at) == returned {
			return m.result
		}
		return Value{}
	}
}

func wrongCount(x *lang.Call, want int) string {
	return fmt.Sprintf("%s takes %s, not %d", x.Name.Name, rules.Plural(want, "argument"), len(x.Args))
}

func (c *compiler) checkCall(sym symbol, x *lang.Call, at *lang.Place) {
	want := -1
	if r := c.before.funcs.get(sym); r != nil {
		want = r.params
	}
	for _, define := range c.defined[sym] {
		if want != len(x.Args) {
			want = len(define.Params)
		}
	}
	switch {
	case want == len(x.Args) || c.excuses(x.Name.Key):
	case want >= 0:
		c.report(at, "%s", wrongCount(x, want))
	case lang.Keyword(x.Name.Key) != nil:
		c.report(at, "%s is a statement, not a function: put a space after it", x.Name.Key)
	default:
		c.report(at, "unknown function %s%s", x.Name.Name, lang.DidYouMean(x.Name.Name, slices.Values(c.functionNames())))
	}
}

func (c *compiler) functionNames() (names []string) {
	for sym, name := range c.functions.names {
		if c.defined[symbol(sym)] != nil || c.before.funcs.get(symbol(sym)) != nil {
			names = append(names, name)
		}
	}
	return append(names, BuiltIns()...)
}
