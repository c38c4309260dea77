package compile

import (
	"cmp"
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

func (c *Compiler) list(x *lang.List) Expr {
	compiled := c.exprs(x.Items)
	items, at := evaluators(compiled), c.Place(x)
	return c.fold(Expr{Type: rules.ListType, Eval: func(m *machine.Machine) rules.Value {
		return m.NewList(evalAll(m, items), at)
	}}, compiled...)
}

func evalAll(m *machine.Machine, list []evaluator) []rules.Value {
	values := make([]rules.Value, len(list))
	for i := range list {
		values[i] = list[i](m)
	}
	return values
}

func (c *Compiler) item(x *lang.Item) Expr {
	list, index := c.Typed(x.X, rules.ListType, "`[...]`").Eval, c.Typed(x.Index, rules.NumberType, "a place in a list").Eval
	at := c.Place(x.Index)
	return Expr{Eval: func(m *machine.Machine) rules.Value {
		items := list(m).Items()
		place := index(m).Int()
		if place < 1 || place > int64(len(items)) {
			m.Fail(at, "there is no item %d: the list has %s, and the first is item 1", place, spell.Plural(int64(len(items)), "item"))
		}
		return items[place-1]
	}}
}

func (c *Compiler) membership(x *lang.Chain) Expr {
	left, at := c.Expr(x.First), c.Place(x.Links[0].At)
	if left.Type == rules.DiceType && !c.Guarded {
		c.Report(at, machine.UnrolledDice)
	}
	if span, ok := x.Links[0].X.(*lang.Range); ok {
		return c.inRange(left, span, at)
	}
	list := c.Typed(x.Links[0].X, rules.ListType, "in").Eval
	return Expr{Type: rules.TruthType, Eval: func(m *machine.Machine) rules.Value {
		v := left.Eval(m)
		return rules.Truth(m.In(v, list(m), at))
	}}
}

func (c *Compiler) inRange(left Expr, span *lang.Range, at *lang.Place) Expr {
	from, to := c.Typed(span.From, rules.NumberType, "a range").Eval, c.Typed(span.To, rules.NumberType, "a range").Eval
	return Expr{Type: rules.TruthType, Eval: func(m *machine.Machine) rules.Value {
		v := left.Eval(m)
		switch v.Type() {
		case rules.NumberType, rules.BlankType:
		case rules.DiceType:
			m.Fail(at, machine.UnrolledDice)
		default:
			m.Fail(at, "a range holds numbers, not %s", v.Describe())
		}
		low, high := from(m).Int(), to(m).Int()
		return rules.Truth(v.Type() == rules.NumberType && low <= v.Int() && v.Int() <= high)
	}}
}

// numbersIn returns a list's items as numbers. Kept dice among them are rolled.
func numbersIn(m *machine.Machine, list rules.Value, what string, spot *machine.Spot) []rules.Value {
	numbers := slices.Clone(list.Items())
	m.Spend(int64(len(numbers)/4), &spot.At)
	for i, item := range numbers {
		numbers[i] = asNumber(m, item, what, spot)
	}
	return numbers
}

func (c *Compiler) count(x *lang.Call) Expr {
	list := c.Typed(x.Args[0], rules.ListType, "count").Eval
	return Expr{Type: rules.NumberType, Eval: func(m *machine.Machine) rules.Value {
		return rules.Number(int64(len(list(m).Items())))
	}}
}

func (c *Compiler) sum(x *lang.Call) Expr {
	list, spot := c.Typed(x.Args[0], rules.ListType, "sum").Eval, &machine.Spot{At: *c.Place(x)}
	return Expr{Type: rules.NumberType, Eval: func(m *machine.Machine) rules.Value {
		var total int64
		for _, item := range numbersIn(m, list(m), "sum", spot) {
			total = m.Arithmetic(lang.Plus, total, item.Int(), &spot.At)
		}
		return rules.Number(total)
	}}
}

func (c *Compiler) sorted(x *lang.Call) Expr {
	list, spot := c.Typed(x.Args[0], rules.ListType, "sorted").Eval, &machine.Spot{At: *c.Place(x)}
	return Expr{Type: rules.ListType, Eval: func(m *machine.Machine) rules.Value {
		numbers := numbersIn(m, list(m), "sorted", spot)
		m.Spend(2*int64(len(numbers)), &spot.At)
		slices.SortFunc(numbers, func(a, b rules.Value) int { return cmp.Compare(a.Int(), b.Int()) })
		return m.NewList(numbers, &spot.At)
	}}
}

// extremeOfOne compiles min or max of one value, which may be a list.
func (c *Compiler) extremeOfOne(x *lang.Call, arg Expr) Expr {
	name, spot := x.Name.Key, c.spot(x.Args[0])
	combine := Extremes[name]
	return Expr{Type: rules.NumberType, Eval: func(m *machine.Machine) rules.Value {
		v := arg.Eval(m)
		if v.Type() != rules.ListType {
			return asNumber(m, v, name, spot)
		}
		numbers := numbersIn(m, v, name, spot)
		if len(numbers) == 0 {
			m.Fail(&spot.At, "%s needs a list with something in it", name)
		}
		n := numbers[0].Int()
		for _, item := range numbers {
			n = combine(n, item.Int())
		}
		return rules.Number(n)
	}}
}

func (c *Compiler) everyone(x *lang.Call) Expr {
	at := c.Place(x)
	return Expr{Type: rules.ListType, Eval: func(m *machine.Machine) rules.Value {
		var items []rules.Value
		for who := range m.World.Present {
			items = append(items, who.AsValue())
		}
		return m.NewList(items, at)
	}}
}
