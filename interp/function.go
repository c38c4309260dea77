package interp

import (
	"fmt"
	"slices"

	"fray/lang"
	"fray/rules"
)

func (c *compiler) define(s *lang.Define) func(*machine) flow {
	sym, at := c.functions.internKey(s.Name.Key, s.Name.Name), c.place(s.Name)
	if isBuiltIn(s.Name) {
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
	if isBuiltIn(call.Name) {
		c.report(c.place(s), "the value of %s is not used; put `say` before it to see it", call.Name.Key)
		return nil
	}
	invoke, shows := c.invocation(call), c.atPrompt()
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
