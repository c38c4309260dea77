package compile

import (
	"slices"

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
	if !c.InVerb || c.mayBeUsedMidway(c.This.Verbs[0]) || !isPlainDamage(cmd) {
		return
	}
	x := node.Args[1].Value
	amount := c.Again(func() Expr { return c.Typed(x, rules.NumberType, slotName(&cmd.Operands[1])) })
	unbound := machine.Strike{Command: cmd, Party: cmd.Operands[0].Party, AmountAt: c.Place(x), Usual: c.shortcut.Step}
	c.shortcut.Code = c.builtStep(func(b *machine.Binding) step {
		s := unbound
		s.Amount = amount.number(b)
		return s.StepFor(b)
	})
}

// mayBeUsedMidway reports whether a script's verb has a word such as `check`. Its `damage` may then have to be refused.
func (c *Compiler) mayBeUsedMidway(verb *rules.Verb) bool {
	return slices.ContainsFunc(c.Language.Base.Book.Verbs, func(v *rules.Verb) bool { return v.Brief && v.Word == verb.Word })
}

// isPlainDamage reports whether a `damage` is just one amount, to $me or $foe. A written negative one is left to be refused.
func isPlainDamage(cmd *machine.Command) bool {
	if len(cmd.Operands) != 2 {
		return false
	}
	victim, amount := &cmd.Operands[0], &cmd.Operands[1]
	return victim.IsParty && amount.Key == amountKey && (amount.Worked || amount.Const.Int() >= 0)
}

// onlyAssigns reports whether a block begins no action, makes no roll that sets `last`, and declares nothing.
func onlyAssigns(block *lang.Block) bool {
	doesMore := func(node lang.Node) bool {
		switch node.(type) {
		case *lang.Assign, *lang.If, *lang.For, *lang.Control:
			return false
		}
		_, isStatement := node.(lang.Stmt)
		return isStatement
	}
	return !CallsFunction(block) && lang.Find(block, doesMore) == nil
}
