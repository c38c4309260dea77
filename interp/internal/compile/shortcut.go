package compile

import (
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// shortcut is a command's quicker way with its usual case.
type shortcut struct {
	of *machine.Command
	code
}

// Shortcut gives the command that is being compiled its step, which calls Whole for any but the usual case.
func (c *Compiler) Shortcut(cmd *machine.Command, s step) {
	c.shortcut = shortcut{cmd, code{Code: plain(s)}}
}

// Judge gives a `roll` its Shortcut, if it is a comparison of two numbers.
func (c *Compiler) Judge(cmd *machine.Command, rolled Expr) {
	if rolled.compares != nil {
		j := &judgement{cmd: cmd, comparison: rolled.compares}
		c.shortcut = shortcut{cmd, code{Code: c.builtStep(j.build), judgement: j}}
	}
}

// Strike gives a `damage` that has a Shortcut a quicker one, if it is a machine.Strike.
func (c *Compiler) Strike(cmd *machine.Command, node *lang.Command) {
	if !c.InVerb || len(cmd.Operands) != 2 || !cmd.Operands[0].IsParty || cmd.Operands[1].Key != amountKey {
		return
	}
	x := node.Args[1].Value
	amount := c.Again(func() Expr { return c.Typed(x, rules.NumberType, damageWord) })
	unbound := machine.Strike{Command: cmd, Party: cmd.Operands[0].Party, AmountAt: c.Place(x), Usual: c.shortcut.Step}
	c.shortcut.Code = c.builtStep(func(b *machine.Binding) step {
		s := unbound
		s.Amount = amount.number(b)
		return s.StepFor(b)
	})
}
