package lang

import (
	"slices"
	"strings"
)

var actorPart = argument(Actor, Who, "NAME")

// command reads a statement as its Form describes it. The clause is at its keyword or its actor.
func (c *clause) command(form *Form) *Command {
	first := c.peek().Span
	cmd := &Command{Form: form}
	if c.form = form; form.Word != "odds" {
		cmd.Args = *c.spare
	}
	if c.wants != nil {
		c.wants.Command = cmd
	}
	if form.IsAction() {
		c.part(cmd, &actorPart, first)
		cmd.Word = c.take(VerbRole).Span
	} else {
		cmd.Word = c.take(KeywordRole).Span
	}
	if verb := c.verbAt(c.at + 1); verb != nil && form.Word == "odds" {
		cmd.Action = c.command(verb)
	} else if form.Word == "odds" && c.peek().is("hire") && c.at+1 < len(c.tokens) && !c.goesOn(c.at+1) {
		cmd.Action = c.command(keywords["hire"])
	} else {
		c.arguments(cmd)
		c.options(cmd)
		cmd.Args, *c.spare = slices.Clone(cmd.Args), cmd.Args[:0]
	}
	cmd.Span = first.To(c.tokens[c.at-1].Span)
	return cmd
}

func (c *clause) verbAt(i int) *Form {
	if t := c.peekAt(i); t.Kind == Word {
		return verbs[t.Key]
	}
	return nil
}

func (c *clause) optionHere() *Part {
	if t := c.peek(); t.Kind == Word {
		return c.form.Option(t.Key)
	}
	return nil
}

func (c *clause) arguments(cmd *Command) {
	for i := range cmd.Form.Parts {
		switch part := &cmd.Form.Parts[i]; {
		case part.Word != "":
			return
		case part.Required || !c.done() && c.optionHere() == nil:
			c.part(cmd, part, c.here())
		default:
			c.wantSlot(&part.Slots[0])
		}
	}
}

func (c *clause) options(cmd *Command) {
	for !c.done() {
		part := c.optionHere()
		if first := cmd.Form.Parts; part == nil && len(first) > 0 && first[0].List && !first[0].Required && cmd.Arg(Target) == nil && !c.peek().digitLed() && c.at+1 < len(c.tokens) {
			c.part(cmd, &first[0], c.here()) // the results in `initiative ambush foes Vera 3`
			continue
		} else if part == nil {
			c.unknownOption(cmd)
		}
		c.part(cmd, part, c.take(OptionRole).Span)
	}
	c.wantOptions()
}

func (c *clause) unknownOption(cmd *Command) {
	t, before := c.peek(), &c.tokens[c.at-1]
	suggestion := Closest(t.Key, cmd.Form.optionWords)
	switch {
	case before.Role == NameRole && cmd.Form.Option(before.Key) != nil && len(cmd.Args) <= 2:
		c.fail(before.Span, "a name is missing before %s; write %s", c.shown(before), cmd.Form.Usage())
	case t.is(",") && before.Role != NameRole && cmd.Form.Option(c.peekAt(c.at+1).Key) != nil:
		c.fail(t.Span, "options are split by spaces, not commas")
	case t.Kind == Number && before.Role == NameRole && cmd.Form.Option(string(Total)) != nil:
		c.fail(t.Span, "a number needs a word before it: `rolls %s` for the dice alone, or `total %[1]s` with the modifiers", t.Text)
	case t.Kind != Word || t.digitLed():
		c.unexpected()
	case suggestion != "":
		c.fail(t.Span, "%s has no option %s; did you mean %s?", cmd.Form.Word, c.shown(t), suggestion)
	case (before.Role == NameRole || before.Role == TermRole) && before.Kind == Word && !Reserved(t.Key):
		c.fail(t.Span, "%s has no option %s; a name of several words needs double quotes", cmd.Form.Word, c.shown(t))
	}
	words := slices.Collect(cmd.Form.optionWords)
	if len(words) == 0 {
		c.unexpected()
	} else if len(words) > 12 {
		c.fail(t.Span, "%s has no option %s; `help %[1]s` at the prompt lists them", cmd.Form.Word, c.shown(t))
	}
	c.fail(t.Span, "%s has no option %s; it takes %s", cmd.Form.Word, c.shown(t), List(words))
}

// part reads the values of an argument or option, which begins at word.
func (c *clause) part(cmd *Command, part *Part, word Span) {
	if len(part.Slots) == 0 {
		cmd.Args = append(cmd.Args, Arg{Span: word, Key: part.Word, Part: part, Opens: true})
		return
	}
	first := len(cmd.Args)
	for more := true; more; more = part.List && c.accept(",") {
		for i := range part.Slots {
			slot := &part.Slots[i]
			if slot.Type != Path {
				c.checkToken()
			}
			if c.wantSlot(slot); c.done() {
				c.missing(part, slot)
			}
			if slot.Type == RealDice {
				c.roll(cmd, part)
				continue
			}
			// Traveller writes a skill's level as gun-2.
			if t := c.peek(); part.Word == Skill && i == 1 && t.is("-") && t.Tight {
				c.take(RawRole)
			}
			if t, comma := c.peek(), &c.tokens[max(0, c.at-1)]; slot.Type == Amount && comma.is(",") && comma.Tight && t.Tight && t.Kind == Number && len(t.Text) == 3 {
				c.fail(comma.Span, "a comma starts another number: write one number without it, or put a space after it")
			}
			value := c.value(part, slot)
			cmd.Args = append(cmd.Args, Arg{Span: value.Pos(), Key: slot.Key, Part: part, Slot: slot, Value: value})
		}
	}
	cmd.Args[first].Start, cmd.Args[first].Opens = word.Start, true
}

func (c *clause) missing(part *Part, slot *Slot) {
	what := map[SlotType]string{Who: "a name", NewName: "a name", Term: "a word", Amount: "a number", Anything: "a value", TermOrAmount: "a value",
		DamageDice: "dice, such as 3d6", RealDice: "the faces rolled, or their sum", Die: "a die", Hex: "six hex digits, such as 798A76", Path: "a file name"}[slot.Type]
	if part.Word == "" {
		c.fail(c.here(), "%s needs %s here; write %s", c.form.Word, what, c.form.Usage())
	}
	c.fail(c.here(), "%s needs %s; write %s", part.Word, what, part.Usage())
}

func (c *clause) value(part *Part, slot *Slot) Expr {
	t := c.peek()
	bare := t.Kind == Word && typeOf(c.tokens, c.at) == atomType
	switch slot.Type {
	case Who, NewName, Term:
		return c.name(part, slot)
	case TermOrAmount:
		if bare && !c.goesOn(c.at+1) && expressionWords[t.Key] == notReserved && !t.digitLed() {
			return &Text{c.take(TermRole).Span, t.Text}
		}
	case Amount, DamageDice:
		if bare && c.optionHere() != nil && !c.peekAt(c.at+1).is(".") {
			c.missing(part, slot)
		}
	case Die:
		if notation, _ := scanDice(t.Text, false); t.Kind == DiceWord && notation.Plain() && notation.Count == 1 {
			return &Int{c.take(NoRole).Span, int64(notation.Sides)}
		} else if t.Kind != Variable {
			c.missing(part, slot)
		}
	case Hex:
		if t.Kind == Word || t.Kind == Number || t.Kind == DiceWord {
			return &Text{c.take(RawRole).Span, t.Text}
		}
	case Path:
		return c.path()
	}
	return c.expr()
}

// name reads one token that names something.
func (c *clause) name(part *Part, slot *Slot) Expr {
	t, role := c.peek(), NameRole
	if slot.Type == Term {
		role = TermRole
	}
	switch {
	case t.Kind == Quoted || t.Kind == Variable:
		return c.atom(c.take(role))
	case slot.Type == Who && t.is("turn"):
		return c.atom(c.take(KeywordRole))
	case t.is("("):
		return c.group()
	case typeOf(c.tokens, c.at) == calleeType && part != &actorPart:
		return c.call()
	case t.Kind == DiceWord:
		c.fail(t.Span, "%s is dice, so it needs double quotes to be a name", c.shown(t))
	case t.Kind != Word:
		c.missing(part, slot)
	case slot.Type != Term && expressionWords[t.Key] != notReserved:
		c.fail(t.Span, "%s is a word of expressions, so it needs double quotes to be a name", c.shown(t))
	case slot.Type == Who:
		return &Name{c.take(role).Span, t.Text}
	}
	return &Text{c.take(role).Span, t.Text}
}

// group reads an expression in parentheses, and nothing after it.
func (c *clause) group() Expr {
	open := c.take(NoRole)
	x := c.expr()
	if !c.accept(")") {
		c.unexpected()
	}
	x.(interface{ widen(Span) }).widen(open.To(c.tokens[c.at-1].Span))
	return x
}

// call reads a call, and nothing after it.
func (c *clause) call() Expr {
	end := c.at + 1
	for depth := 0; end < len(c.tokens); {
		if c.tokens[end].is("(") {
			depth++
		} else if c.tokens[end].is(")") {
			depth--
		}
		if end++; depth == 0 {
			break
		}
	}
	inner := clause{source: c.source, tokens: c.tokens[c.at:end], end: c.end, wants: c.wants}
	c.at = end
	return inner.expr()
}

// path reads a file name: quoted, or everything up to the next space.
func (c *clause) path() Expr {
	if t := c.peek(); t.Kind == Quoted {
		if t.Pieces != nil {
			c.fail(t.Span, "a file name cannot hold an {expression}")
		}
		return c.atom(c.take(NoRole))
	}
	if t := c.peek(); t.Kind == Bad && t.End-t.Start > 1 {
		c.checkToken()
	}
	span := c.take(RawRole).Span
	for !c.done() && c.peek().Tight {
		span = span.To(c.take(RawRole).Span)
	}
	name := c.source.Slice(span)
	// At the end of a line, either sign would carry the statement on.
	if last := name[len(name)-1]; last == '\\' || last == ',' {
		c.fail(span, "a file name that ends in `%c` needs double quotes", last)
	}
	return &Text{span, name}
}

// roll reads the faces of one real roll.
func (c *clause) roll(cmd *Command, part *Part) {
	slot := &part.Slots[0]
	if t := c.peek(); c.accept("?") {
		cmd.Args = append(cmd.Args, Arg{Span: t.Span, Key: slot.Key, Part: part, Slot: slot, NewRoll: true})
		return
	}
	for first := true; ; first = false {
		var face Expr
		switch t := c.peek(); {
		case t.Kind == Number && t.Text == "00":
			face = &Int{c.take(NoRole).Span, 100}
		case t.Kind == Number || t.Kind == Variable:
			face = c.atom(c.take(NoRole))
		case t.is("("):
			face = c.group()
		case t.Kind == Symbol && strings.Contains("+-*/", t.Key):
			c.fail(t.Span, "%s takes the dice as they fell, with no sign or sum: put modifiers in `dm`, or arithmetic in parentheses", part.Word)
		case first:
			c.missing(part, slot)
		default:
			return
		}
		cmd.Args = append(cmd.Args, Arg{Span: face.Pos(), Key: slot.Key, Part: part, Slot: slot, Value: face, NewRoll: first})
	}
}
