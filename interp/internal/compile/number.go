package compile

import (
	"fray/interp/internal/machine"
	"fray/rules"
)

// A script's own rules are mostly made of constants and the likes of $me.hp. Calling a
// closure costs more than reading one of those, so an operator reads them for itself.

// form is which of the simplest expressions one is, if any.
type form uint8

const (
	anyOther form = iota
	aConstant
	aParty    // $me or $foe, where the frame holds it
	aFigure   // a property of a party, which for most kinds is a stored number
	someDice  // that are always the same
	ofTheLast // a number or a truth of `last`
)

// simple is what there is to know of such an expression.
type simple struct {
	form     form
	party    machine.Party
	property rules.Property
	dice     *machine.Dice
	ofLast   func(*rules.Outcome) int64
}

// Number is an expression whose value is a number, or else a truth, which is 1 or 0.
type Number struct {
	simple
	constant int64
	eval     func(*machine.Machine) rules.Value
}

// number returns an expression whose type has been made sure of as a Number.
func (e Expr) number() Number {
	if e.Fixed {
		return Number{simple: simple{form: aConstant}, constant: e.Eval(nil).Int()}
	}
	return Number{simple: e.simple, eval: e.Eval}
}

// Get works it out.
func (n *Number) Get(m *machine.Machine) int64 {
	switch n.form {
	case aFigure:
		if who := m.Party(n.party); who != nil {
			if figure, stored := who.Figure(n.property); stored {
				return figure
			}
		}
	case aConstant:
		return n.constant
	case someDice:
		return n.dice.Roll(m)
	case ofTheLast:
		return n.ofLast(&m.World.Last)
	}
	return n.eval(m).Int()
}

// ifNumeric returns the form that an expression keeps when it is made into a number.
func (s simple) ifNumeric() simple {
	if s.form != aFigure {
		return simple{}
	}
	return s
}
