package statement

import (
	"slices"
	"strings"

	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// extendSet has `set` read its value as a declaration would: dice stay dice, and a code needs no quotes.
func extendSet(s *compile.Statement, book *rules.Rulebook) {
	for _, part := range s.Parts {
		if part.Slots[0].Key == lang.Value {
			part.Slots[0].HexAfter = codeWords(book)
		}
	}
	compileVerb := s.Compile
	s.Compile = func(c *compile.Compiler, cmd *machine.Command, node *lang.Command) {
		compileVerb(c, cmd, node)
		fitToStat(c, cmd, node)
	}
}

func codeWords(book *rules.Rulebook) (words []string) {
	for _, kind := range book.Kinds {
		for _, o := range kind.Options() {
			if o.Takes == rules.Code {
				words = append(words, o.Word)
			}
		}
	}
	return words
}

// fitToStat compiles what depends on which stat is set.
func fitToStat(c *compile.Compiler, cmd *machine.Command, node *lang.Command) {
	what, value := operandOf(cmd, lang.Key(rules.SetWhat.Word)), operandOf(cmd, lang.Value)
	if what == nil || value == nil {
		return
	}
	refuseTo(c, cmd, value)
	word := spell.Standard(strings.ToLower(what.Const.Text()))
	for _, arg := range node.Args {
		switch {
		case arg.Key != lang.Target:
		case arg.OfSide:
			c.NoteSetting(word, nil)
		default:
			c.NoteSetting(word, arg.Value)
		}
	}
	stats, x := c.SettableStats(word), node.Arg(lang.Value).Value
	cmd.ReadsSheet = slices.ContainsFunc(stats, func(s *rules.Stat) bool { return s.PerWeapon })
	takesDice := slices.ContainsFunc(stats, func(s *rules.Stat) bool { return s.Takes == rules.DamageDice })
	if takesDice && value.Eval != nil && compile.KeepsDice(x) {
		value.Eval = c.Unrolled(x).Eval
	}
}

// refuseTo catches `set Vera str to 5`, which reads as a value and a further one.
func refuseTo(c *compile.Compiler, cmd *machine.Command, value *machine.Operand) {
	extra := operandOf(cmd, lang.Extra)
	if extra == nil || !spell.Same(c.Source.Slice(value.At.Span), "to") {
		return
	}
	text := c.Source.Text
	meant := text[cmd.Place.Start:value.At.Start] + text[extra.At.Start:cmd.Place.End]
	c.Report(&value.At, "set takes no `to`; did you mean `%s`?", meant)
}

func operandOf(cmd *machine.Command, key lang.Key) *machine.Operand {
	for i := range cmd.Operands {
		if cmd.Operands[i].Key == key {
			return &cmd.Operands[i]
		}
	}
	return nil
}

// compileSet adds to `set` what goes by how its value was written.
func compileSet(cmd *machine.Command) {
	if len(cmd.Operands) < 3 {
		return
	}
	if what := &cmd.Operands[1]; what.Eval != nil || strings.EqualFold(what.Const.Text(), "status") {
		cmd.Role = machine.MayRemove
	}
	run, check := cmd.Run, cmd.Check
	cmd.Run = func(m *machine.Machine, c machine.Call) {
		rollForFigure(m, c)
		checkSet(m, c)
		run(m, c)
	}
	cmd.Check = func(m *machine.Machine, c machine.Call) {
		checkSet(m, c)
		check(m, c)
	}
}

func statSet(m *machine.Machine, c machine.Call) *rules.Stat {
	return m.Known(c.Arg(0)).Kind().Settable(spell.Standard(strings.ToLower(c.Arg(1).Text())))
}

// rollForFigure rolls kept dice that are to be set as a number.
func rollForFigure(m *machine.Machine, c machine.Call) {
	value := c.Arg(2)
	if value.Type() != rules.DiceType {
		return
	}
	if stat := statSet(m, c); stat != nil && stat.Takes == rules.Figure && value.Eval != nil {
		c.Values[value.Index] = rules.Number(m.RollKept(value.Ready(), &machine.Spot{At: value.At}))
	}
}

func checkSet(m *machine.Machine, c machine.Call) {
	stat, value := statSet(m, c), c.Arg(2)
	switch isText := value.Type() == rules.TextType; {
	case stat == rules.SideStat && !isText:
		m.Fail(&value.At, "side needs a name, not %s", value.Describe())
	case stat == rules.SideStat:
		checkSide(m, value)
	case stat != nil && stat.Notation.Slashed != "" && value.Worked && !isText:
		m.Fail(&value.At, "%s", stat.Notation.Slashed)
	}
}
