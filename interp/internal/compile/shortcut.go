package compile

import (
	"fray/interp/internal/machine"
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
