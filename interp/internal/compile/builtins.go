package compile

import (
	"maps"
	"math"
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// builtIn is a function that needs no `define`.
type builtIn struct {
	least, most int // arguments
	usage       string
	compile     func(c *Compiler, x *lang.Call) Expr
}

const many = math.MaxInt

// A script may define its own function with the name of one of the yielding, which then wins.
var builtIns, yielding map[string]builtIn

func init() { // as they compile their arguments, which may call them
	builtIns = map[string]builtIn{
		"min":      {1, many, "min(A, B, ...)", (*Compiler).extreme},
		"max":      {1, many, "max(A, B, ...)", (*Compiler).extreme},
		"abs":      {1, 1, "abs(N)", (*Compiler).abs},
		"pick":     {1, many, "pick(A, B, ...)", (*Compiler).pick},
		"has":      {2, 2, `has(NAME, "flaw, field or tag")`, (*Compiler).has},
		"standing": {1, 1, `standing("side")`, (*Compiler).standing},
	}
	yielding = map[string]builtIn{
		"count":    {1, 1, "count(LIST)", (*Compiler).count},
		"sum":      {1, 1, "sum(LIST)", (*Compiler).sum},
		"sorted":   {1, 1, "sorted(LIST)", (*Compiler).sorted},
		"dice":     {1, 1, "dice(2d6 + N)", (*Compiler).keep},
		"everyone": {0, 0, "everyone()", (*Compiler).everyone},
		"exists":   {1, 1, `exists("NAME")`, (*Compiler).exists},
		"like":     {2, 2, `like(NAME, "kind")`, (*Compiler).like},
		"skill":    {2, 2, `skill(NAME, "skill")`, (*Compiler).skill},
		"ask":      {3, 3, `ask(NAME, "question", true|false)`, (*Compiler).ask},
	}
}

// IsBuiltIn reports whether a name is sure to be that of a built-in function, which cannot be defined again.
func IsBuiltIn(name *lang.Var) bool { _, ok := builtIns[name.Key]; return ok }

// Yields reports whether a name is that of a built-in function that gives way to a script's own.
func Yields(name *lang.Var) bool { _, ok := yielding[name.Key]; return ok }

// BuiltIns returns the names of the functions that need no `define`.
func BuiltIns() []string {
	return slices.Concat(slices.Sorted(maps.Keys(builtIns)), slices.Sorted(maps.Keys(yielding)))
}

// CallsFunction reports whether anything in a node may call a defined function.
func CallsFunction(node lang.Node) bool {
	return nil != lang.Find(node, func(n lang.Node) bool {
		call, ok := n.(*lang.Call)
		return ok && !IsBuiltIn(call.Name)
	})
}

// builtIn returns the built-in function that a name means here, if it means one.
func (c *Compiler) builtIn(name *lang.Var) (builtIn, bool) {
	if b, ok := builtIns[name.Key]; ok {
		return b, true
	}
	sym := c.Functions.Find(name.Key)
	isOwn := c.ownFunctions[name.Key] || c.IsDefined(sym) || c.Before.Funcs.Get(sym) != nil
	if isOwn && !c.InLibrary {
		return builtIn{}, false
	}
	b, ok := yielding[name.Key]
	return b, ok
}

func (c *Compiler) call(x *lang.Call) Expr {
	b, ok := c.builtIn(x.Name)
	if !ok {
		return c.definedCall(x)
	}
	if !IsBuiltIn(x.Name) && c.mayComeLater() && !c.InLibrary && !c.Trial {
		return c.unlessDefined(x, b)
	}
	return c.builtInCall(x, b)
}

// unlessDefined compiles a call of a built-in function that a later entry may yet define for itself.
func (c *Compiler) unlessDefined(x *lang.Call, b builtIn) Expr {
	sym, own := c.Functions.InternKey(x.Name.Key, x.Name.Name), c.Again(func() Expr { return c.definedCall(x) })
	var usual Expr
	if c.Trusted {
		usual = c.Again(func() Expr { return c.builtInCall(x, b) })
	} else {
		usual = c.builtInCall(x, b)
	}
	return Expr{Eval: func(m *machine.Machine) rules.Value {
		if m.Funcs.Get(sym) != nil {
			return own.Eval(m)
		}
		return usual.Eval(m)
	}}
}

func (c *Compiler) builtInCall(x *lang.Call, b builtIn) Expr {
	if len(x.Args) < b.least || len(x.Args) > b.most {
		c.Report(c.Place(x), "%s cannot take %s; write %s", x.Name.Key, spell.Plural(len(x.Args), "argument"), b.usage)
		return broken
	}
	return b.compile(c, x)
}

// Extremes are how min and max combine two numbers.
var Extremes = map[string]func(a, b int64) int64{
	"min": func(a, b int64) int64 { return min(a, b) },
	"max": func(a, b int64) int64 { return max(a, b) },
}

func (c *Compiler) extreme(x *lang.Call) Expr {
	args, combine := make([]Expr, len(x.Args)), Extremes[x.Name.Key]
	isMin := x.Name.Key == "min"
	for i, arg := range x.Args {
		e := c.Expr(arg)
		if len(args) == 1 && (e.Type == rules.NoType || e.Type == rules.ListType) {
			return c.extremeOfOne(x, e)
		}
		args[i] = c.Convert(e, arg, rules.NumberType, x.Name.Key)
	}
	return c.fold(c.built(rules.NumberType, func(b *machine.Binding) evaluator {
		if len(args) == 2 {
			return extremeOfTwo(&Pair{left: args[0].number(b), right: args[1].number(b)}, isMin)
		}
		numbers := make([]Number, len(args))
		for i, arg := range args {
			numbers[i] = arg.number(b)
		}
		return func(m *machine.Machine) rules.Value {
			n := numbers[0].Get(m)
			for i := 1; i < len(numbers); i++ {
				n = combine(n, numbers[i].Get(m))
			}
			return rules.Number(n)
		}
	}), args...)
}

//go:noinline
func extremeOfTwo(p *Pair, isMin bool) evaluator {
	if isMin {
		return func(m *machine.Machine) rules.Value { return rules.Number(min(p.left.Get(m), p.right.Get(m))) }
	}
	return func(m *machine.Machine) rules.Value { return rules.Number(max(p.left.Get(m), p.right.Get(m))) }
}

func (c *Compiler) abs(x *lang.Call) Expr {
	arg, at := c.Typed(x.Args[0], rules.NumberType, "abs"), c.Place(x)
	return c.fold(Expr{Type: rules.NumberType, Eval: func(m *machine.Machine) rules.Value {
		return rules.Number(m.Abs(arg.Eval(m).Int(), at))
	}}, arg)
}

// pick evaluates only the argument that it chooses. Of one list, it chooses an item.
func (c *Compiler) pick(x *lang.Call) Expr {
	outer, at := c.Guarded, c.Place(x)
	c.Guarded = true
	choices := c.exprs(x.Args)
	c.Guarded = outer
	return Expr{Eval: func(m *machine.Machine) rules.Value {
		m.MayChange(at)
		v := choices[m.World.Dice.Pick(len(choices))].Eval(m)
		if len(choices) > 1 || v.Type() != rules.ListType {
			return v
		}
		if len(v.Items()) == 0 {
			m.Fail(at, "pick needs a list with something in it")
		}
		return v.Items()[m.World.Dice.Pick(len(v.Items()))]
	}}
}

func (c *Compiler) has(x *lang.Call) Expr {
	find, what, at := c.anyone(x.Args[0]), c.word(x.Args[1], "has"), c.Place(x)
	return Expr{Type: rules.TruthType, Eval: func(m *machine.Machine) rules.Value {
		who := find(m)
		word := what.Eval(m).Text()
		if who == nil {
			return rules.Truth(false)
		}
		m.MayRead(who, at)
		m.SpendBytes(len(word)*(1+len(who.Tags())+len(who.Sheet())), at)
		return rules.Truth(who.Has(word))
	}}
}

func (c *Compiler) standing(x *lang.Call) Expr {
	side := c.side(x.Args[0])
	return Expr{Type: rules.NumberType, Eval: func(m *machine.Machine) rules.Value {
		return rules.Number(m.World.Heads(m.World.Team(side(m))))
	}}
}

func (c *Compiler) exists(x *lang.Call) Expr {
	site := &machine.Operand{At: *c.Place(x.Args[0]), Sym: machine.NoSymbol}
	var who Expr
	if name, literal := LiteralName(x.Args[0]); literal {
		who, site.Sym = Constant(rules.Text(name)), c.People.Intern(name)
	} else {
		who = c.Expr(x.Args[0])
	}
	return Expr{Type: rules.TruthType, Eval: func(m *machine.Machine) rules.Value {
		v := who.Eval(m)
		if v.Type() == rules.BlankType || v.Type() == rules.WeaponType {
			return rules.Truth(v.Type() == rules.WeaponType)
		}
		found := m.Lookup(machine.Arg{Value: v, Operand: site})
		return rules.Truth(found != nil && found.Status() != rules.Gone)
	}}
}

func (c *Compiler) like(x *lang.Call) Expr {
	find, kind := c.anyone(x.Args[0]), c.word(x.Args[1], "like").Eval
	return Expr{Type: rules.TruthType, Eval: func(m *machine.Machine) rules.Value {
		who := find(m)
		word := spell.Fold(kind(m).Text())
		return rules.Truth(who != nil && who.Kind().Like(word))
	}}
}

func (c *Compiler) skill(x *lang.Call) Expr {
	find, name, at := c.anyone(x.Args[0]), c.word(x.Args[1], "skill").Eval, c.Place(x)
	return Expr{Type: rules.NumberType, Eval: func(m *machine.Machine) rules.Value {
		who := find(m)
		skill := name(m).Text()
		switch {
		case who == nil || who.Is(rules.Player):
			return rules.Number(0)
		case who.Kind().Skill == nil:
			m.Lacking()
			m.Fail(at, "%s is %s, and has no skills", who.Name(), who.Kind().Phrase)
		}
		m.MayRead(who, at)
		m.SpendBytes(16*len(skill)*(1+len(who.Sheet())), at)
		return rules.Number(who.Kind().Skill(who, skill))
	}}
}
