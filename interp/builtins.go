package interp

import (
	"maps"
	"slices"

	"fray/lang"
	"fray/rules"
)

// builtIn is a function that needs no `define`.
type builtIn struct {
	least, most int // arguments; most is 0 for any number
	usage       string
}

var builtIns = map[string]builtIn{
	"min": {1, 0, "min(A, B, ...)"}, "max": {1, 0, "max(A, B, ...)"}, "abs": {1, 1, "abs(N)"}, "pick": {1, 0, "pick(A, B, ...)"},
	"has": {2, 2, `has(NAME, "flaw, field or tag")`}, "standing": {1, 1, `standing("side")`},
}

func isBuiltIn(name *lang.Var) bool { _, ok := builtIns[name.Key]; return ok }

// BuiltIns returns the names of the functions that need no `define`.
func BuiltIns() []string { return slices.Sorted(maps.Keys(builtIns)) }

func (c *compiler) callExpr(x *lang.Call) expr {
	name, at := x.Name.Key, c.place(x)
	b, ok := builtIns[name]
	if !ok {
		invoke := c.invocation(x)
		return expr{eval: func(m *machine) Value {
			v := invoke(m)
			if v.kind == unknown {
				m.fail(at, "%s returned no value", x.Name.Name)
			}
			return v
		}}
	}
	if len(x.Args) < b.least || b.most > 0 && len(x.Args) > b.most {
		c.report(at, "%s cannot take %s; write %s", name, rules.Plural(len(x.Args), "argument"), b.usage)
		return broken
	}
	switch name {
	case "pick":
		return c.pick(x, at)
	case "has":
		who, what := c.combatant(x.Args[0]), c.word(x.Args[1], "has")
		return expr{kind: boolean, eval: func(m *machine) Value {
			id, word := who(m).ID, what.eval(m).s
			m.spendBytes(len(word)*(1+len(m.world.Get(id).Tags)), at)
			return truth(m.world.Get(id).Has(word))
		}}
	case "standing":
		side := c.side(x.Args[0])
		return expr{kind: number, eval: func(m *machine) Value {
			if s := side(m); s != rules.NoSide {
				return numberOf(m.world.Heads(s))
			}
			return Number(0)
		}}
	}
	args, combine := make([]expr, len(x.Args)), extremes[name]
	for i, arg := range x.Args {
		args[i] = c.typed(arg, number, name)
	}
	return c.fold(expr{kind: number, eval: func(m *machine) Value {
		n := args[0].eval(m).n
		if combine == nil {
			return Number(m.abs(n, at))
		}
		for _, arg := range args[1:] {
			n = combine(n, arg.eval(m).n)
		}
		return Number(n)
	}}, args...)
}

var extremes = map[string]func(a, b int64) int64{
	"min": func(a, b int64) int64 { return min(a, b) },
	"max": func(a, b int64) int64 { return max(a, b) },
}

// pick evaluates only the argument that it chooses.
func (c *compiler) pick(x *lang.Call, at *lang.Place) expr {
	outer := c.guarded
	c.guarded = true
	choices := c.exprs(x.Args)
	c.guarded = outer
	return expr{eval: func(m *machine) Value {
		m.mayChange(at)
		return choices[m.world.Dice.Pick(len(choices))].eval(m)
	}}
}
