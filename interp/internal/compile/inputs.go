package compile

import (
	"fray/interp/internal/machine"
	"fray/lang"
)

// inputsOf returns what a compiled condition reads besides properties, or nil if that is more than variables and the round.
func (c *Compiler) inputsOf(cond lang.Expr) *machine.Inputs {
	inputs, known := new(machine.Inputs), true
	lang.Inspect(cond, func(node lang.Node) bool {
		switch n := node.(type) {
		case *lang.Int, *lang.Bool, *lang.Text, *lang.Name, *lang.Property, *lang.Unary, *lang.Chain, *lang.Range, *lang.IfElse:
		case *lang.Var:
			// The trigger's own copy of a local variable never changes while it waits.
			if global := c.Variables.Find(n.Key); global != machine.NoSymbol {
				inputs.Variables = append(inputs.Variables, global)
			}
		case *lang.State:
			inputs.Round = true
			known = known && n.Word == lang.RoundWord
		default:
			known = false
		}
		return known
	})
	if !known {
		return nil
	}
	return inputs
}
