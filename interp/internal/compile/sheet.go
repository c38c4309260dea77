package compile

import (
	"errors"
	"slices"
	"strings"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// statBlock compiles a stat block as the declaration of the first kind that can read it.
func (c *Compiler) statBlock(sheet *lang.Sheet, faulty bool) step {
	fields := make([]rules.Field, len(sheet.Fields))
	for i, field := range sheet.Fields {
		value := c.Unrolled(field.Value)
		if !value.Fixed {
			return nil // its fault has been reported
		}
		fields[i] = rules.Field{Key: field.Label, Value: value.Eval(nil)}
	}
	var refusal error
	for _, kind := range c.Book.Kinds {
		if kind.ReadBlock == nil || kind.Added() {
			continue
		}
		block, err := kind.ReadBlock(fields)
		if err == nil {
			return c.blockDeclaration(sheet, kind, block, faulty)
		}
		if refusal == nil {
			refusal = err
		}
	}
	if refusal == nil {
		refusal = errors.New("this is a stat block, which no system here can read; declare it with a statement")
	}
	c.Report(c.placeInBlock(sheet, refusal), "%v", refusal)
	c.resolver.Excuse(spell.Fold(sheet.Name.Value))
	return nil
}

func (c *Compiler) blockDeclaration(sheet *lang.Sheet, kind *rules.Kind, block rules.Block, faulty bool) step {
	form := c.Language.Vocabulary.Keyword(kind.Word)
	node := &lang.Command{Span: sheet.Span, Form: form, Word: sheet.Name.Span}
	for i := range form.Parts {
		part := &form.Parts[i]
		var value *lang.Text
		switch {
		case i == 0:
			value = sheet.Name
		case part.Word == lang.Key(rules.SideStat.Word):
			value = sheet.Side
		}
		if value != nil {
			slot := &part.Slots[0]
			node.Args = append(node.Args, lang.Arg{Span: value.Span, Key: slot.Key, Part: part, Slot: slot, Value: value, Opens: true})
		}
	}
	cmd, run := c.Command(node, faulty), c.Language.statements[form].RunBlock
	cmd.Run = func(m *machine.Machine, call machine.Call) { run(m, call, block) }
	// These only give a refusal its place.
	for _, field := range sheet.Fields {
		word := spell.Standard(field.Label[strings.LastIndex(field.Label, " ")+1:])
		at := lang.Place{Source: c.Source, Span: field.Span}
		cmd.Operands = append(cmd.Operands, machine.Operand{Key: lang.Key(word), At: at, Sym: machine.NoSymbol, Opens: true})
	}
	return cmd.Execute
}

// placeInBlock returns the place of the field that a refusal is about, or else of the whole block.
func (c *Compiler) placeInBlock(sheet *lang.Sheet, err error) *lang.Place {
	refusal, ok := errors.AsType[*rules.Error](err)
	for _, field := range slices.Backward(sheet.Fields) {
		if ok && field.Label == refusal.About {
			return &lang.Place{Source: c.Source, Span: field.Span}
		}
	}
	return c.Place(sheet)
}

// Unrolled compiles an expression that stays unrolled if it KeepsDice.
func (c *Compiler) Unrolled(x lang.Expr) Expr {
	if !KeepsDice(x) {
		return c.Expr(x)
	}
	return c.keptDice(x, "a value", false)
}

// KeepsDice reports whether an expression is dice as a declaration takes them: alone, or in a sum.
func KeepsDice(x lang.Expr) bool { return isDice(x) || isSum(x) && lang.Find(x, isDice) != nil }

// SettableStats returns the stat that a word sets, for each kind that has one. The list must not be changed.
func (c *Compiler) SettableStats(word string) []*rules.Stat { return c.surveyOf(word).settable }

// NoteSetting notes that a property of someone is changed, as that may change what they can do. The word is "" if it is worked out.
func (c *Compiler) NoteSetting(word string, whose lang.Expr) {
	if word == "" || c.surveyOf(word).restated {
		name, _ := LiteralName(whose)
		c.resolver.NoteAmended(name)
	}
}
