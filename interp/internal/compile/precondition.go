package compile

import (
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// preconditionOf returns the Precondition of a rule's condition, or nil if it has none.
func (c *Compiler) preconditionOf(cond lang.Expr) *machine.Precondition {
	chain, isChain := cond.(*lang.Chain)
	if !isChain {
		return c.precondition(cond, lang.Equal, rules.Truth(true))
	}
	link := chain.Links[0]
	if link.Op == lang.And {
		return c.preconditionOf(chain.First)
	}
	switch constant := link.X.(type) {
	case *lang.Int:
		if link.Op.Compares() {
			return c.precondition(chain.First, link.Op, rules.Number(constant.Value))
		}
	case *lang.Text:
		if link.Op == lang.Equal || link.Op == lang.NotEqual {
			return c.precondition(chain.First, link.Op, rules.Text(constant.Value))
		}
	}
	return nil
}

func (c *Compiler) precondition(x lang.Expr, op lang.Op, constant rules.Value) *machine.Precondition {
	property, isProperty := x.(*lang.Property)
	if !isProperty || !isMe(property.X) {
		return nil
	}
	word := c.Language.Vocabulary.Spelling(property.Name.Key)
	t, _ := c.propertyType(word)
	if t != constant.Type() || word == sizeWord { // which in a kind's own rule is another figure
		return nil
	}
	return &machine.Precondition{Property: c.Book.Property(word), Op: op, Constant: constant}
}
