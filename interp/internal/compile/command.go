package compile

import (
	"cmp"
	"slices"

	"fray/interp/internal/machine"
	"fray/interp/internal/resolve"
	"fray/lang"
	"fray/rules"
)

// LiteralName returns the name that an expression spells out, if it does.
func LiteralName(x lang.Expr) (name string, ok bool) {
	switch x := x.(type) {
	case *lang.Name:
		return x.Text, true
	case *lang.Text:
		return x.Value, true
	}
	return "", false
}

const (
	damageWord          = "damage"
	amountKey  lang.Key = "amount"
)

// Command compiles a statement that the table of forms describes. A faulty one has had an error reported already.
func (c *Compiler) Command(node *lang.Command, faulty bool) *machine.Command {
	faults, statement := len(c.Errors), c.Language.statements[node.Form]
	cmd := &machine.Command{
		Form: node.Form, Word: node.Word, Place: *c.Place(node), Operands: make([]machine.Operand, len(node.Args)),
		Run: statement.Run, Check: statement.Check, Role: statement.Role, Top: c.AtPrompt(), Repeats: c.Maybe,
		Midway: statement.Midway || node.Form.Effect >= lang.Speaks,
	}
	if len(node.Args) > 1 && node.Args[1].Key == lang.Actor {
		c.Report(c.Place(&node.Args[1]), "odds are of one actor's action")
	}
	if c.Midway && !cmd.Midway && !faulty {
		c.Report(&lang.Place{Source: c.Source, Span: node.Word}, machine.NotMidway, node.Form.Word)
	}
	amounts := 0
	for i := range node.Args {
		if node.Form.Word == damageWord && node.Args[i].Key == amountKey {
			amounts++
			c.Amount = amounts
		}
		c.operand(&cmd.Operands[i], &node.Args[i], statement)
		c.Amount = 0
	}
	orderVarying(cmd)
	if statement.Compile != nil {
		statement.Compile(c, cmd, node)
	}
	c.note(resolve.Use{Command: cmd, Node: node, Faulty: faulty || len(c.Errors) > faults})
	return cmd
}

// codeOf returns the code of the command that has just been compiled.
func (c *Compiler) codeOf(cmd *machine.Command, node *lang.Command) code {
	cmd.Whole = c.wholeStep(cmd, node)
	if c.shortcut.of == cmd {
		return c.shortcut.code
	}
	return code{Code: plain(cmd.Whole)}
}

func (c *Compiler) wholeStep(cmd *machine.Command, node *lang.Command) step {
	switch {
	case c.Language.statements[node.Form].Leaves:
		return func(m *machine.Machine) machine.Flow {
			cmd.Execute(m)
			return machine.Returned
		}
	case c.InVerb && node.Form.Word == damageWord:
		return func(m *machine.Machine) machine.Flow {
			m.By, m.ForDamage = m.Verb.Actor, true
			cmd.Execute(m)
			m.By, m.ForDamage = nil, false
			return machine.Onward
		}
	}
	return cmd.Execute
}

// orderVarying has the arguments worked out in the order written, and dice that are kept unrolled last.
func orderVarying(cmd *machine.Command) {
	for _, dice := range []bool{false, true} {
		for i := range cmd.Operands {
			if o := &cmd.Operands[i]; o.Eval != nil && o.Is(lang.DamageDice) == dice {
				o.Index = int32(len(cmd.Varying))
				cmd.Varying = append(cmd.Varying, i)
			}
		}
	}
}

func (c *Compiler) operand(o *machine.Operand, arg *lang.Arg, statement *Statement) {
	c.Nodes++
	c.RealDice = c.RealDice || machine.IsReal(arg.Key)
	*o = machine.Operand{
		Key: arg.Key, Part: arg.Part, Slot: arg.Slot, At: lang.Place{Source: c.Source, Span: arg.Span}, Sym: machine.NoSymbol,
		Opens: arg.Opens, NewRoll: arg.NewRoll, Bracketed: arg.Bracketed, NamesWeapon: slices.Contains(statement.Arms, arg.Key),
	}
	switch x := arg.Value.(type) {
	case nil:
		if arg.Slot == nil {
			o.Const = rules.Truth(true)
		}
		return
	case *lang.Var:
		o.Me, o.Foe, o.Worked = x.Key == "me", x.Key == "foe", true
	case *lang.Int:
	default:
		o.Worked = true
	}
	if statement.Compile != nil && o.Is(lang.Anything) {
		return
	}
	if e := c.slotValue(o, arg, statement); e.Fixed {
		o.Const = e.Eval(nil)
	} else {
		o.Eval, o.IsParty, o.Party = e.Eval, e.isParty, e.party
	}
}

func (c *Compiler) slotValue(o *machine.Operand, arg *lang.Arg, statement *Statement) Expr {
	x := arg.Value
	if text, isTemplate := x.(*lang.Template); isTemplate && statement.Says {
		return c.spoken(text)
	}
	if o.Slot == nil {
		return c.Typed(x, rules.TruthType, string(o.Key))
	}
	what := slotName(o)
	switch o.Slot.Type {
	case lang.Who, lang.NewName:
		if name, literal := LiteralName(x); literal && !arg.OfSide {
			o.Sym, o.Slip = c.People.Intern(name), c.slipOf(x)
			return Constant(c.nameValue(name))
		}
		if o.Is(lang.NewName) {
			return c.name(x, what)
		}
		return c.whoList(arg)
	case lang.Term, lang.Hex:
		return c.name(x, what)
	case lang.DamageDice:
		return c.keptDice(x, what, false)
	case lang.Amount, lang.RealDice, lang.Die:
		return c.figure(x, what)
	}
	return c.Expr(x)
}

// slotName returns what errors call an operand.
func slotName(o *machine.Operand) string { return cmp.Or(string(o.Part.Word), o.Slot.Hint) }

// nameValue returns a name as text, which all its mentions share.
func (c *Compiler) nameValue(name string) rules.Value {
	if _, known := c.names[name]; !known {
		c.names[name] = rules.Text(name)
	}
	return c.names[name]
}

// figure compiles a number for the rules, which take none that could overflow.
func (c *Compiler) figure(x lang.Expr, what string) Expr {
	e := c.Typed(x, rules.NumberType, what)
	if n, ok := x.(*lang.Int); ok && max(n.Value, -n.Value) <= rules.MaxFigure {
		return e
	}
	at := c.Place(x)
	return c.fold(c.built(rules.NumberType, func(b *machine.Binding) evaluator {
		n := e.number(b)
		return func(m *machine.Machine) rules.Value { return rules.Number(m.Bounded(n.Get(m), at)) }
	}), e)
}

// name compiles text for a name. A combatant gives its own.
func (c *Compiler) name(x lang.Expr, what string) Expr {
	e := c.Expr(x)
	if e.Type == rules.TextType {
		return e
	}
	asText := Expr{Eval: func(m *machine.Machine) rules.Value { return e.Eval(m).AsText() }}
	return c.Convert(asText, x, rules.TextType, what)
}
