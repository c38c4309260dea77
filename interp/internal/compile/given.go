package compile

import (
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// realRolls compiles the rolls of a `given` or a call.
func (c *Compiler) realRolls(args []lang.Arg) func(*machine.Machine) []machine.Supplied {
	c.RealDice = c.RealDice || len(args) > 0
	values, places := make([]Expr, len(args)), make([]lang.Place, len(args))
	for i, arg := range args {
		places[i] = lang.Place{Source: c.Source, Span: arg.Span}
		switch arg.Value.(type) {
		case nil:
			values[i] = Constant(rules.Value{})
		case *lang.Bool:
			values[i] = c.Expr(arg.Value)
		default:
			values[i] = c.figure(arg.Value, "a roll")
		}
	}
	return func(m *machine.Machine) (items []machine.Supplied) {
		m.Charge(len(args) / 2)
		for i := range args {
			if args[i].NewRoll {
				items = append(items, machine.Supplied{At: &places[i]})
			}
			switch v, item := values[i].Eval(m), &items[len(items)-1]; v.Type() {
			case rules.NumberType:
				item.Faces = append(item.Faces, int(v.Int()))
			case rules.TruthType:
				item.Answer = v
			}
		}
		return items
	}
}

func (c *Compiler) given(s *lang.Given) step {
	items := c.realRolls(s.Rolls)
	var body []machine.Stmt
	if s.Unbraced {
		body = c.stmts(nil, s.Body.Stmts)
	} else {
		body = c.Block(s.Body)
	}
	return func(m *machine.Machine) machine.Flow { return m.Give(items(m), body) }
}

// withRolls returns a call that takes its own real dice.
func (c *Compiler) withRolls(args []lang.Arg, call func(*machine.Machine) rules.Value) func(*machine.Machine) rules.Value {
	if len(args) == 0 {
		return call
	}
	items := c.realRolls(args)
	return func(m *machine.Machine) rules.Value {
		var rolls []dice.Given
		for _, item := range items(m) {
			rolls = append(rolls, item.Faces)
		}
		mode := m.Mode
		own := m.OwnRolls(rolls)
		result := call(m)
		m.EndOwnRolls(own)
		m.Mode = mode
		return result
	}
}

func (c *Compiler) ask(x *lang.Call) Expr {
	who, question := c.anyone(x.Args[0]), c.Typed(x.Args[1], rules.TextType, "a question").Eval
	usual, at := c.Typed(x.Args[2], rules.TruthType, "ask's default").Eval, c.Place(x)
	return Expr{Type: rules.TruthType, Eval: func(m *machine.Machine) rules.Value {
		m.MayChange(at)
		asked := who(m)
		text := question(m).Text()
		m.SpendBytes(len(text), at)
		return rules.Truth(m.Ask(asked, text, usual(m).Holds()))
	}}
}
