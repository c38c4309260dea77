package compile

import (
	"fmt"
	"slices"

	"fray/interp/event"
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

func (c *Compiler) define(s *lang.Define) step {
	c.ownFunctions[s.Name.Key] = true
	return c.function(s.Name, c.Routine(s, Setting{Context: lang.Context{InFunction: true}}, nil, s.Body, s.Params...))
}

// function returns the step that gives a name to a function or a table.
func (c *Compiler) function(name *lang.Var, r *machine.Routine) step {
	sym, at := c.Functions.InternKey(name.Key, name.Name), c.Place(name)
	if IsBuiltIn(name) {
		c.Report(at, "%s is a built-in function, and cannot be defined again", name.Key)
	}
	c.defined[sym] = append(c.defined[sym], r)
	if !c.Nested {
		c.unit.Hoisted = append(c.unit.Hoisted, machine.Definition{Name: sym, Routine: r})
	}
	return func(m *machine.Machine) machine.Flow {
		m.MayChange(at)
		m.Funcs.Set(sym, r)
		return machine.Onward
	}
}

// defaults compiles those of a function's last parameters, which may read the ones before them.
func (c *Compiler) defaults(written []lang.Expr) (compiled []func(*machine.Machine) rules.Value) {
	for _, x := range written {
		if x != nil {
			compiled = append(compiled, c.paidFor(x).Eval)
		}
	}
	return compiled
}

// paidFor compiles an expression that is part of no statement, and so takes its own steps.
func (c *Compiler) paidFor(x lang.Expr) Expr {
	before := c.Nodes
	e := c.Expr(x)
	eval, cost := e.Eval, 1+(c.Nodes-before)/4
	e.Eval = func(m *machine.Machine) rules.Value {
		m.Charge(cost)
		return eval(m)
	}
	return e
}

// bare compiles a call that stands as a statement.
func (c *Compiler) bare(s *lang.Bare) step {
	call, isCall := s.X.(*lang.Call)
	if !isCall {
		return nil // only in an entry with syntax errors: any other has had `say` or the like put in
	}
	shows := c.AtPrompt()
	var invoke func(*machine.Machine) rules.Value
	if _, isBuiltIn := c.builtIn(call.Name); !isBuiltIn {
		invoke = c.invocation(call, false)
	} else if invoke = c.call(call).Eval; !c.Lenient {
		c.Report(c.Place(s), "the value of %s is not used; put `say` before it to see it", call.Name.Key)
	}
	invoke, at := c.withRolls(s.Rolls, invoke), c.Place(s)
	return func(m *machine.Machine) machine.Flow {
		m.Shown = rules.Value{}
		if result := invoke(m); shows && result.Type() != rules.NoType && !result.Identical(m.Shown) {
			m.Emit(event.Said{Text: m.Written(result, at)})
		}
		return machine.Onward
	}
}

func (c *Compiler) definedCall(x *lang.Call) Expr {
	invoke, name, at := c.invocation(x, true), x.Name.Name, c.Place(x)
	return Expr{Eval: func(m *machine.Machine) rules.Value {
		v := invoke(m)
		if v.Type() == rules.NoType {
			m.Fail(at, "%s returned no value", name)
		}
		return v
	}}
}

// invocation compiles a call of a defined function, which may return no value.
func (c *Compiler) invocation(x *lang.Call, inExpression bool) func(*machine.Machine) rules.Value {
	sym, at, args := c.Functions.InternKey(x.Name.Key, x.Name.Name), c.Place(x), c.exprs(x.Args)
	c.resolver.NoteCall()
	if !c.Trial && !(c.Lenient && c.Deferred) && !c.hasJustDefined(sym, len(args)) {
		c.later = append(c.later, func() { c.checkCall(sym, x, at) })
	}
	name := x.Name.Name
	return func(m *machine.Machine) rules.Value {
		r := m.Funcs.Get(sym)
		if r == nil {
			m.Fail(at, "the function %s has not been defined", name)
		}
		if !takes(r, len(args)) {
			m.Fail(at, "%s", wrongCount(name, r, len(args)))
		}
		unpausable := m.Unpausable
		m.Unpausable = unpausable || inExpression
		base := m.Push(r.Locals, at)
		for i := range args {
			value := args[i].Eval(m) // first, as a call may move the stack
			m.Stack[base+i] = value
		}
		flow := m.Call(r, base, len(args), at)
		m.Unpausable = unpausable
		if flow == machine.Returned {
			return m.Result
		}
		return rules.Value{}
	}
}

// hasJustDefined reports whether a function's latest definition takes so many arguments.
func (c *Compiler) hasJustDefined(sym machine.Symbol, args int) bool {
	known := c.defined[sym]
	return len(known) > 0 && takes(known[len(known)-1], args)
}

func takes(r *machine.Routine, args int) bool {
	return r.Params-len(r.Defaults) <= args && args <= r.Params
}

func wrongCount(name string, r *machine.Routine, got int) string {
	wanted := spell.Plural(int64(r.Params), "argument")
	if len(r.Defaults) > 0 {
		wanted = fmt.Sprintf("from %d to %s", r.Params-len(r.Defaults), wanted)
	}
	return fmt.Sprintf("%s takes %s, not %d", name, wanted, got)
}

func (c *Compiler) checkCall(sym machine.Symbol, x *lang.Call, at *lang.Place) {
	known := c.defined[sym]
	if r := c.Before.Funcs.Get(sym); r != nil {
		known = append([]*machine.Routine{r}, known...)
	}
	switch {
	case slices.ContainsFunc(known, func(r *machine.Routine) bool { return takes(r, len(x.Args)) }) || c.resolver.Excuses(x.Name.Key):
	case len(known) > 0:
		c.Report(at, "%s", wrongCount(x.Name.Name, known[len(known)-1], len(x.Args)))
	case c.Language.Vocabulary.Keyword(x.Name.Key) != nil:
		c.Report(at, "%s is a statement, not a function: put a space after it", x.Name.Key)
	case x.Name.Key == "d" && len(x.Args) == 1:
		c.Report(at, "unknown function d; for one die, write 1d(%s)", lang.Show(x.Args[0], nil))
	default:
		c.Report(at, "unknown function %s%s", x.Name.Name, spell.DidYouMean(x.Name.Name, slices.Values(c.FunctionNames())))
	}
}

// FunctionNames returns those that are defined, and then the built-in ones.
func (c *Compiler) FunctionNames() (names []string) {
	for sym, name := range c.Functions.Names {
		if c.IsDefined(machine.Symbol(sym)) || c.Before.Funcs.Get(machine.Symbol(sym)) != nil {
			names = append(names, name)
		}
	}
	return append(names, BuiltIns()...)
}

// IsDefined reports whether what has been compiled so far defines a function.
func (c *Compiler) IsDefined(function machine.Symbol) bool { return c.defined[function] != nil }
