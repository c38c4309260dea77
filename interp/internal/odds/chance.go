package odds

import (
	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// chance works out an expression's exact distribution. Separate dice are
// independent, so it combines the distributions of the parts instead of
// visiting every way that they can fall together.
type chance func(*oddsRun) spread

// chanceOf compiles x, which has been compiled as whole and so has had its errors reported.
func chanceOf(c *compile.Compiler, x lang.Expr, whole compile.Expr) chance {
	if compile.CallsFunction(x) {
		return enumerated(whole, true, c.Nodes/4)
	}
	outer, faults := c.Where, len(c.Errors)
	c.Trial, c.Guarded = true, true
	exact := partChance(c, x)
	c.Where, c.Errors = outer, c.Errors[:faults]
	return exact
}

func enumerated(e compile.Expr, changes bool, steps int) chance {
	return func(f *oddsRun) (s spread) {
		f.explore(f.valueTrial(e, changes, steps, &s))
		return s
	}
}

// numeric reports whether x is sure to be a number or a truth, or else to fail.
func numeric(x lang.Expr) bool {
	switch x := x.(type) {
	case *lang.Int, *lang.Bool, *lang.Dice, *lang.Unary:
		return true
	case *lang.Chain:
		return x.Links[0].Op != lang.Plus || numeric(x.First) || numeric(x.Links[0].X)
	case *lang.Call:
		return x.Name.Key != "pick" || len(x.Args) > 0 && numeric(x.Args[0])
	}
	return false
}

func partChance(c *compile.Compiler, x lang.Expr) chance {
	if lang.Find(x, lang.Draws) != nil && numeric(x) {
		if combined := combinedChance(c, x); combined != nil {
			return combined
		}
	}
	nodes := c.Nodes
	e := c.Rolled(c.Expr(x), x)
	return enumerated(e, false, (c.Nodes-nodes)/4)
}

// combinedChance returns a chance that is made from those of x's parts, or nil.
func combinedChance(c *compile.Compiler, x lang.Expr) chance {
	switch x := x.(type) {
	case *lang.Dice:
		if x.Holes == nil {
			return diceChance(c, x)
		}
	case *lang.Unary:
		return unaryChance(c, x)
	case *lang.Chain:
		if x.Links[0].Op == lang.In {
			return nil
		}
		if !x.Links[0].Op.Compares() || numeric(x.First) || numeric(x.Links[0].X) {
			return chainChance(c, x)
		}
	case *lang.Call:
		name := x.Name.Key
		if name == "abs" && len(x.Args) == 1 || len(x.Args) > 1 && (name == "pick" || compile.Extremes[name] != nil) {
			return callChance(c, x)
		}
	}
	return nil
}

func (f *oddsRun) rolled(t dice.Term) spread {
	d, err := t.Dist(&f.budget)
	if err != nil {
		panic(tooCostly)
	}
	return f.sparse(d)
}

func diceChance(c *compile.Compiler, x *lang.Dice) chance {
	t, at := *x.Term, c.Place(x)
	if x.CountFrom == nil {
		return func(f *oddsRun) spread { return f.rolled(t) }
	}
	count := partChance(c, x.CountFrom)
	return func(f *oddsRun) (s spread) {
		for _, o := range count(f).must(rules.NumberType).outcomes() {
			f.mix(&s, f.rolled(f.Counted(t, o.Value, at)), o.P)
		}
		return s
	}
}

func unaryChance(c *compile.Compiler, x *lang.Unary) chance {
	operand, at := partChance(c, x.X), c.Place(x)
	if x.Op == lang.Not {
		return func(f *oddsRun) spread {
			return f.mapped(operand(f).must(rules.TruthType), func(n int64) rules.Value { return rules.Truth(n == 0) })
		}
	}
	return func(f *oddsRun) spread {
		signed := func(n int64) rules.Value { return rules.Number(f.Arithmetic(x.Op, 0, n, at)) }
		return f.mapped(operand(f).must(rules.NumberType), signed)
	}
}

func chainChance(c *compile.Compiler, x *lang.Chain) chance {
	first, rest, at := partChance(c, x.First), make([]chance, len(x.Links)), c.Place(x)
	for i, link := range x.Links {
		rest[i] = partChance(c, link.X)
	}
	return func(f *oddsRun) spread {
		s := first(f)
		for i, link := range x.Links {
			switch op := link.Op; {
			case op == lang.And || op == lang.Or:
				s = f.logical(s.must(rules.TruthType), rules.Truth(op == lang.Or), rest[i])
			case op == lang.Equal || op == lang.NotEqual:
				s = f.compared(s, op, rest[i](f).must(s.of))
			case op.Compares():
				s = f.compared(s.must(rules.NumberType), op, rest[i](f).must(rules.NumberType))
			default:
				s = f.worked(s.must(rules.NumberType), op, rest[i](f).must(rules.NumberType), at)
			}
		}
		return s
	}
}

// logical goes on to the next operand only where the left has not settled the matter.
func (f *oddsRun) logical(left spread, settles rules.Value, next chance) (result spread) {
	result.add(settles, left.chances[settles.Int()])
	if open := left.chances[1-settles.Int()]; open > 0 {
		f.mix(&result, next(f), open)
	}
	return result
}

func (f *oddsRun) compared(left spread, op lang.Op, right spread) spread {
	if difference, ok := f.summed(left, right, -1); ok {
		return f.mapped(difference, func(n int64) rules.Value { return rules.Truth(machine.Holds(op, n, 0)) })
	}
	return f.paired(left, right, func(a, b int64) rules.Value { return rules.Truth(machine.Holds(op, a, b)) })
}

func (f *oddsRun) worked(left spread, op lang.Op, right spread, at *lang.Place) spread {
	if op == lang.Plus || op == lang.Minus {
		if sum, ok := f.summed(left, right, f.Arithmetic(op, 0, 1, at)); ok {
			return sum
		}
	}
	return f.paired(left, right, func(a, b int64) rules.Value { return rules.Number(f.Arithmetic(op, a, b, at)) })
}

func callChance(c *compile.Compiler, x *lang.Call) chance {
	args, at := make([]chance, len(x.Args)), c.Place(x)
	for i, arg := range x.Args {
		args[i] = partChance(c, arg)
	}
	switch x.Name.Key {
	case "pick":
		return func(f *oddsRun) (s spread) {
			for _, arg := range args {
				f.mix(&s, arg(f), 1/float64(len(args)))
			}
			return s
		}
	case "abs":
		return func(f *oddsRun) spread {
			return f.mapped(args[0](f).must(rules.NumberType), func(n int64) rules.Value { return rules.Number(f.Abs(n, at)) })
		}
	}
	extreme := compile.Extremes[x.Name.Key]
	return func(f *oddsRun) spread {
		s := args[0](f).must(rules.NumberType)
		for _, arg := range args[1:] {
			s = f.paired(s, arg(f).must(rules.NumberType), func(a, b int64) rules.Value { return rules.Number(extreme(a, b)) })
		}
		return s
	}
}
