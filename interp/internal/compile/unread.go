package compile

import (
	"slices"

	"fray/lang"
)

// Most scripts read `last` only just after a `roll`, if at all. A simulation of one need not sum up or keep the outcome of
// any action. This file finds the scripts that read more: they set ReadsOutcomes.

// ofARoll is the properties of `last` that a `roll` keeps even where no outcome is read.
var ofARoll = []string{"natural", "total", "success"}

func (c *Compiler) noteLastRead(word string) {
	if !c.justRolled || !slices.Contains(ofARoll, word) {
		c.ReadsOutcomes = true
	}
}

// keepsLastAtFirst reports whether a statement works out its own expressions with `last` as it found it.
func (c *Compiler) keepsLastAtFirst(s lang.Stmt) bool {
	switch s := s.(type) {
	case *lang.Assign:
		return !CallsFunction(s)
	case *lang.If:
		return true // it looks at each of its conditions
	case *lang.Command:
		holdsCode := s.Body != nil || s.Action != nil || s.Form.Word == "use"
		return !holdsCode && c.isDoneOnce(s) && !CallsFunction(s)
	}
	return false
}

// isDoneOnce reports whether a command is sure to have at most one subject.
func (c *Compiler) isDoneOnce(cmd *lang.Command) bool {
	subjects := c.subjects(cmd)
	if subjects != 1 || cmd.IfNamedSide != nil {
		return subjects == 0
	}
	_, isParty := c.partyOf(cmd.Args[0].Value)
	_, isName := LiteralName(cmd.Args[0].Value)
	return isParty || isName && !cmd.Args[0].OfSide
}

// noteLast notes whether `last` is sure to be that of a `roll` after a statement. An `if` has seen to that itself.
func (c *Compiler) noteLast(s lang.Stmt) {
	switch s := s.(type) {
	case *lang.Assign, *lang.If:
	case *lang.Command:
		c.justRolled = isRoll(s)
	default:
		c.justRolled = false
	}
}

// isRoll reports whether a command is the built-in `roll`, and not a script's verb of that word.
func isRoll(cmd *lang.Command) bool { return cmd.Form.Word == "roll" && !cmd.Form.Action }
