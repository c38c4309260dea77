package compile

import (
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// subjects returns how many of a command's first arguments it is carried out for, one after another.
func (c *Compiler) subjects(node *lang.Command) (n int) {
	if !node.Form.Action && !c.Language.statements[node.Form].ForEach {
		return 0
	}
	for n < len(node.Args) && node.Args[n].Key == node.Args[0].Key {
		n++
	}
	return n
}

const severalWithDice = "real dice are for one actor; give each of these its own statement"

// commandStep compiles a command as a statement.
func (c *Compiler) commandStep(node *lang.Command, faulty bool) code {
	if node.IfNamedSide != nil {
		return code{Code: plain(c.eitherSide(node, faulty))}
	}
	n := c.subjects(node)
	if n <= 1 {
		return c.forOne(node, faulty)
	}
	if real := slices.IndexFunc(node.Args, func(a lang.Arg) bool { return machine.IsReal(a.Key) }); real >= 0 {
		c.Report(c.Place(&node.Args[real]), severalWithDice)
	}
	steps := make([]step, n)
	for i := range steps {
		one, faults := *node, len(c.Errors)
		one.Args = slices.Concat(node.Args[i:i+1], node.Args[n:])
		steps[i] = c.forOne(&one, faulty).Step
		faulty = faulty || len(c.Errors) > faults
	}
	return code{Code: plain(func(m *machine.Machine) machine.Flow {
		for _, run := range steps {
			run(m)
		}
		return machine.Onward
	})}
}

// eitherSide compiles a command that means something else if a combatant is named Side.
func (c *Compiler) eitherSide(node *lang.Command, faulty bool) step {
	wholeSide, likely := *node, c.resolver.Declares(c.Before, "side")
	wholeSide.IfNamedSide = nil
	reading := func(node *lang.Command, checked bool) step {
		if checked {
			return c.commandStep(node, faulty).Step
		}
		return c.stepAgain(func() step { return c.commandStep(node, faulty).Step })
	}
	ofSide, ofOne := reading(&wholeSide, !likely), reading(node.IfNamedSide, false)
	sym := c.People.Intern("Side")
	return func(m *machine.Machine) machine.Flow {
		if m.Named(sym) != nil {
			return ofOne(m)
		}
		return ofSide(m)
	}
}

// forOne compiles a command with one subject, which may turn out to be a list.
func (c *Compiler) forOne(node *lang.Command, faulty bool) code {
	nodes := c.Nodes
	cmd := c.Command(node, faulty)
	one, cost := c.codeOf(cmd, node), int64(2+(c.Nodes-nodes)/4)
	if c.subjects(node) == 0 {
		return one
	}
	subject := &cmd.Operands[0]
	if subject.Eval == nil || subject.Me || subject.Foe || subject.IsParty || !subject.Is(lang.Who) {
		return one
	}
	return code{Code: plain(forEach(cmd, one.Step, cost))}
}

// forEach returns the step that runs a command for its subject, or for each if that is a list.
func forEach(cmd *machine.Command, run step, cost int64) step {
	subject := &cmd.Operands[0]
	list, hasDice := subject.Eval, slices.ContainsFunc(cmd.Operands, func(o machine.Operand) bool { return machine.IsReal(o.Key) })
	subject.Eval = func(m *machine.Machine) rules.Value { return m.Subject }
	return func(m *machine.Machine) machine.Flow {
		m.Subject = list(m)
		if m.Subject.Type() != rules.ListType {
			return run(m)
		}
		items, unpausable := m.Subject.Items(), m.Unpausable
		if hasDice && len(items) > 1 {
			m.Fail(&subject.At, severalWithDice)
		}
		m.Unpausable = true
		for _, item := range items {
			m.Spend(cost, &subject.At)
			m.Subject = item
			run(m)
		}
		m.Unpausable = unpausable
		return machine.Onward
	}
}

// whoList compiles a value for a slot that takes names. A list in it is never constant, as whom it names can change.
func (c *Compiler) whoList(arg *lang.Arg) Expr {
	if !arg.OfSide {
		e := c.Expr(arg.Value)
		e.Fixed = e.Fixed && e.Type != rules.ListType
		return e
	}
	side, name, at := c.side(arg.Value), c.Again(func() Expr { return c.word(arg.Value, "a side") }), c.Place(arg.Value)
	return Expr{Type: rules.ListType, Eval: func(m *machine.Machine) rules.Value {
		found := side(m)
		if found == rules.NoSide {
			written := name.Eval(m)
			m.FailNow(at, "nobody is on the side %s%s", written.Quoted(), spell.DidYouMean(written.Text(), m.SideNames))
		}
		return m.MembersOf(found)
	}}
}
