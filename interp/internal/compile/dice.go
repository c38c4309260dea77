package compile

import (
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// term compiles dice without rolling them. The function is nil if all their numbers are constant.
func (c *Compiler) term(x *lang.Dice) (dice.Term, func(*machine.Machine) dice.Term) {
	t := *x.Term
	if err := t.Validate(); err != nil && x.Holes == nil {
		c.Report(c.Place(x), "%v", err)
		t = dice.D(1, 6)
	}
	if x.CountFrom == nil && x.Holes == nil {
		return t, nil
	}
	at := c.Place(x)
	count := Constant(rules.Number(int64(t.Count)))
	if x.CountFrom != nil {
		count = c.incidental(x.CountFrom, rules.NumberType, "a count of dice")
	}
	holes := make([]Expr, len(x.Holes))
	for i, hole := range x.Holes {
		holes[i] = c.incidental(hole.Expr, rules.NumberType, "a number in dice")
	}
	return t, func(m *machine.Machine) dice.Term {
		var few [4]int64
		n, values := count.Eval(m).Int(), few[:0]
		for i := range holes {
			values = append(values, holes[i].Eval(m).Int())
		}
		return m.Counted(x.Fill(values), n, at)
	}
}

// incidental is Typed for what only shapes an expression: its dice are not among the faces of any damage.
func (c *Compiler) incidental(x lang.Expr, want rules.Type, what string) Expr {
	amount := c.Amount
	c.Amount = 0
	e := c.Typed(x, want, what)
	c.Amount = amount
	return e
}

// spot returns the place of something that may roll, as the present statement wants it rolled.
func (c *Compiler) spot(x lang.Expr) *machine.Spot {
	spot := &machine.Spot{At: *c.Place(x), InRoll: c.InRoll, Amount: c.Amount}
	if c.Watching == WatchingAll {
		spot.Shown = x
	}
	return spot
}

func (c *Compiler) dice(x *lang.Dice) Expr {
	fixed, varying := c.term(x)
	spot := c.spot(x)
	if varying == nil {
		d := &machine.Dice{Ready: *c.ready(fixed), Spot: *spot}
		roll := func(m *machine.Machine) rules.Value { return rules.Number(d.Roll(m)) }
		e := Expr{Type: rules.NumberType, Eval: roll}
		if c.InRoll && d.Tossable() {
			e.throw = &throw{dice: &d.Ready}
		}
		return e
	}
	return Expr{Type: rules.NumberType, Eval: func(m *machine.Machine) rules.Value {
		t := varying(m)
		return rules.Number(m.RollTerm(&t, spot))
	}}
}

// ready returns dice prepared for rolling. All that are written alike share their Terms.
func (c *Compiler) ready(t dice.Term) *dice.Ready {
	if c.readied[t] == nil {
		c.readied[t] = dice.Sum{Terms: []dice.Term{t}}.Ready()
	}
	return c.readied[t]
}

// Rolled returns an expression that rolls its value if that is kept dice.
func (c *Compiler) Rolled(e Expr, x lang.Expr) Expr {
	if e.Type == rules.DiceType {
		return c.Convert(e, x, rules.NumberType, "")
	}
	if e.Type != rules.NoType {
		return e
	}
	spot := c.spot(x)
	return c.converted(e, rules.NoType, func(eval evaluator) evaluator {
		return func(m *machine.Machine) rules.Value {
			v := eval(m)
			if v.Type() == rules.DiceType {
				return rules.Number(m.RollKept(v.Ready(), spot))
			}
			return v
		}
	})
}

// asNumber returns a number, or rolls kept dice.
func asNumber(m *machine.Machine, v rules.Value, what string, spot *machine.Spot) rules.Value {
	switch v.Type() {
	case rules.NumberType:
	case rules.DiceType:
		return rules.Number(m.RollKept(v.Ready(), spot))
	default:
		m.Fail(&spot.At, "%s needs a number, not %s", what, v.Describe())
	}
	return v
}

// keeper gathers dice plus a constant, to be kept unrolled.
type keeper struct {
	*Compiler
	what   string
	merges bool // like plain dice become one term
	parts  []func(*machine.Machine, *dice.Sum)
	fixed  bool
}

// keptDice compiles dice plus a constant, whose numbers are worked out now and whose dice are not rolled.
func (c *Compiler) keptDice(x lang.Expr, what string, merges bool) Expr {
	if lang.Find(x, isDice) == nil && !isSum(x) {
		return c.wholeDice(x, what)
	}
	k := keeper{Compiler: c, what: what, merges: merges, fixed: true}
	k.add(x, 1)
	parts := k.parts
	e := Expr{Type: rules.DiceType, Eval: func(m *machine.Machine) rules.Value {
		var sum dice.Sum
		for _, add := range parts {
			add(m, &sum)
		}
		return rules.Dice(sum)
	}}
	return c.fold(e, Expr{Fixed: k.fixed})
}

// wholeDice compiles a value that is kept dice already, or else a number.
func (c *Compiler) wholeDice(x lang.Expr, what string) Expr {
	value, at := c.numberOrDice(x, what), c.Place(x)
	return c.fold(Expr{Type: rules.DiceType, Eval: func(m *machine.Machine) rules.Value {
		return asDice(m, value.Eval(m), what, at)
	}}, value)
}

func (c *Compiler) numberOrDice(x lang.Expr, what string) Expr {
	e := c.Expr(x)
	if e.Type == rules.NoType || e.Type == rules.DiceType {
		return e
	}
	return c.Convert(e, x, rules.NumberType, what)
}

func isDice(n lang.Node) bool { _, ok := n.(*lang.Dice); return ok }

func isSum(x lang.Expr) bool {
	chain, ok := x.(*lang.Chain)
	return ok && chain.IsSum()
}

func (k *keeper) add(x lang.Expr, sign int64) {
	switch {
	case isDice(x) && sign > 0:
		k.addTerm(x.(*lang.Dice))
	case isSum(x):
		chain := x.(*lang.Chain)
		k.add(chain.First, sign)
		for _, link := range chain.Links {
			if link.Op == lang.Minus {
				k.add(link.X, -sign)
			} else {
				k.add(link.X, sign)
			}
		}
	case lang.FindRolled(x, isDice) == nil:
		k.addValue(x, sign)
	default:
		k.Report(k.Place(x),
			"%s is dice added together, plus or minus a number, as in 3d6+2; for ten times the dice, write 2DD", k.what)
	}
}

func (k *keeper) addTerm(x *lang.Dice) {
	fixed, varying := k.term(x)
	merges, ready := k.merges, k.ready(fixed)
	k.fixed = k.fixed && varying == nil
	k.parts = append(k.parts, func(m *machine.Machine, sum *dice.Sum) {
		t := ready.Terms[0]
		if varying != nil {
			t = varying(m)
		}
		if merges {
			machine.AddTerm(sum, t)
		} else {
			sum.Terms = append(sum.Terms, t)
		}
	})
}

func (k *keeper) addValue(x lang.Expr, sign int64) {
	value, what, at := k.numberOrDice(x, k.what), k.what, k.Place(x)
	k.fixed = k.fixed && value.Fixed
	k.parts = append(k.parts, func(m *machine.Machine, sum *dice.Sum) { m.Lengthen(sum, value.Eval(m), sign, what, at) })
}

// keep compiles dice(...).
func (c *Compiler) keep(x *lang.Call) Expr {
	kept, at := c.keptDice(x.Args[0], "dice(...)", true), c.Place(x)
	return c.fold(Expr{Type: rules.DiceType, Eval: func(m *machine.Machine) rules.Value {
		v := kept.Eval(m)
		m.Must(at, v.Dice().Validate())
		return v
	}}, kept)
}

// lengthened returns kept dice with more added, or taken off.
func lengthened(m *machine.Machine, kept, more rules.Value, sign int64, at *lang.Place) rules.Value {
	sum := dice.Sum{Terms: slices.Clone(kept.Dice().Terms), Plus: kept.Dice().Plus}
	m.Lengthen(&sum, more, sign, "dice(...)", at)
	return rules.Dice(sum)
}
