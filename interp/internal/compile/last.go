package compile

import (
	"maps"
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// reading is one property of an Outcome.
type reading struct {
	of   rules.Type
	read func(*machine.Machine, *rules.Outcome) rules.Value
}

func figure(read func(*rules.Outcome) int64) reading {
	return reading{rules.NumberType, func(_ *machine.Machine, o *rules.Outcome) rules.Value { return rules.Number(read(o)) }}
}

func truth(read func(*rules.Outcome) int64) reading {
	return reading{rules.TruthType, func(_ *machine.Machine, o *rules.Outcome) rules.Value { return rules.Truth(read(o) != 0) }}
}

const facesWord = "faces"

var outcomeReadings = map[string]reading{
	"skipped": truth(func(o *rules.Outcome) int64 { return rules.OneIf(o.Skipped) }),
	"success": truth(func(o *rules.Outcome) int64 { return rules.OneIf(o.Success) }),
	"total":   figure(func(o *rules.Outcome) int64 { return o.Total }),
	"target":  figure(func(o *rules.Outcome) int64 { return o.Target }),
	"effect":  figure(func(o *rules.Outcome) int64 { return o.Effect }),
	"hits":    figure(func(o *rules.Outcome) int64 { return o.Hits }),
	"damage":  figure(func(o *rules.Outcome) int64 { return o.Damage }),
	"dropped": figure(func(o *rules.Outcome) int64 { return o.Dropped }),
	"dice":    figure(func(o *rules.Outcome) int64 { return o.Dice }),
	"natural": figure(func(o *rules.Outcome) int64 { return o.Natural }),
	facesWord: {of: rules.ListType, read: func(m *machine.Machine, o *rules.Outcome) rules.Value { return m.Faces(o.Faces) }},
	"actor": {read: func(m *machine.Machine, o *rules.Outcome) rules.Value {
		return machine.ValueOf(m.World.Get(o.By()))
	}},
}

// outcomeReading returns how to read a property of `last`, if it has one of that word.
func (l *Language) outcomeReading(word string) (reading, bool) {
	for _, mark := range l.Book.Marks {
		if mark.Word == word {
			return truth(func(o *rules.Outcome) int64 { return rules.OneIf(o.Marks.Has(mark)) }), true
		}
	}
	r, exists := outcomeReadings[word]
	return r, exists
}

// LastProperties returns the properties of `last`.
func (l *Language) LastProperties() []string {
	words := slices.Collect(maps.Keys(outcomeReadings))
	for _, mark := range l.Book.Marks {
		words = append(words, mark.Word)
	}
	slices.Sort(words)
	return words
}

func (c *Compiler) lastProperty(name *lang.Var) Expr {
	r, exists := c.Language.outcomeReading(name.Key)
	if !exists {
		c.Report(c.Place(name), "last has no property %s%s", name.Name, spell.Choices(name.Key, c.Language.LastProperties()))
		return broken
	}
	c.noteRead(name.Key, name)
	c.noteLastRead(name.Key)
	e := Expr{Type: r.of, Eval: func(m *machine.Machine) rules.Value { return r.read(m, &m.World.Last) }}
	switch name.Key {
	case "natural":
		return c.shownBy(e, func(b *machine.Binding) rules.Dial { return &b.World.Last.Natural })
	case "total":
		return c.shownBy(e, func(b *machine.Binding) rules.Dial { return &b.World.Last.Total })
	}
	return e
}

var details = map[string]rules.Details{
	"total": rules.ItsTotal, "target": rules.ItsTarget, "effect": rules.ItsEffect,
	"natural": rules.ItsNatural, facesWord: rules.ItsFaces,
}

// noteRead has rolls keep a property, and exact odds tell paths apart by it.
func (c *Compiler) noteRead(word string, name *lang.Var) {
	c.ReadsFaces = c.ReadsFaces || word == facesWord
	c.ReadsDetails |= details[word]
	if details[word] == rules.ItsNatural {
		c.Naturals.Note(c.tests[name])
	}
}

// noteTest notes a property that is only compared with a written number, as in `this.damage >= 10`.
func (c *Compiler) noteTest(x *lang.Chain) {
	property, isProperty := x.First.(*lang.Property)
	link := &x.Links[0]
	_, isNumber := link.X.(*lang.Int)
	isOfRoll := isProperty && (c.isThis(property.X) || details[property.Name.Key] == rules.ItsNatural)
	if isOfRoll && isNumber && len(x.Links) == 1 && link.Op.Compares() && link.Op != lang.In {
		c.tests[property.Name] = link
	}
}

func isLastSuccess(x lang.Expr) bool {
	property, ok := x.(*lang.Property)
	if !ok {
		return false
	}
	state, ok := property.X.(*lang.State)
	return ok && state.Word == lang.LastWord && property.Name.Key == "success"
}
