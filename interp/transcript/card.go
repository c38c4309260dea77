package transcript

import (
	"fmt"
	"strings"

	"fray/lang/spell"
	"fray/rules"
	"fray/rules/prose"
)

// phrases collects the parts of a list, leaving out empty ones.
type phrases []string

func (list *phrases) add(text string) {
	if text != "" {
		*list = append(*list, text)
	}
}

func (list *phrases) when(holds bool, format string, args ...any) {
	if holds {
		list.add(fmt.Sprintf(format, args...))
	}
}

// addFacts adds one part of a card. Commas join the facts that are listed under one key.
func (list *phrases) addFacts(c *rules.Card, part rules.Part) {
	listing := ""
	for _, fact := range c.Facts {
		switch {
		case fact.Part != part || fact.Text == "":
			continue
		case fact.Listed && fact.Key == listing:
			(*list)[len(*list)-1] += ", " + fact.Text
		default:
			list.add(fact.Text)
		}
		listing = fact.Key
	}
}

func each[T any](items []T, describe func(T) string) string {
	var list phrases
	for _, item := range items {
		list.add(describe(item))
	}
	return strings.Join(list, ", ")
}

func tag(t rules.Tag) string {
	if details := TagDetails(t); details != "" {
		return t.Text + " (" + details + ")"
	}
	return t.Text
}

// TagDetails says what a tag does, and for how long.
func TagDetails(t rules.Tag) string {
	var details phrases
	details.when(t.DM != 0, "DM %+d", t.DM)
	details.when(t.Skip, "skips turns")
	details.when(t.Rounds > 0, "%s", spell.Plural(t.Rounds, "round"))
	return strings.Join(details, ", ")
}

func held(w rules.Held) string {
	if w.Type != "" {
		w.Name += " (" + w.Type + ")"
	}
	switch {
	case w.Special:
		return fmt.Sprintf("%d with %s", w.Carriers, w.Name)
	case w.Max > 0:
		return fmt.Sprintf("%s %d/%d", w.Name, w.Now, w.Max)
	}
	return w.Name
}

// addCircumstances adds what `show` and `status` both list beside the figures.
func (list *phrases) addCircumstances(c *rules.Card) {
	list.addFacts(c, rules.Circumstance)
	list.add(each(c.Tags, tag))
}

// Condition says how someone stands, or is "" if they are simply standing.
func Condition(c *rules.Card) string {
	switch {
	case c.Stun > 0:
		return "stunned for " + spell.Plural(c.Stun, "turn")
	case c.Status != rules.Standing:
		return c.Status.String()
	}
	return ""
}

// StatBlock returns a combatant on one line.
func StatBlock(c *rules.Card) string {
	var list phrases
	list.when(c.Sheetless, "%s", c.Kind)
	list.addFacts(c, rules.Heading)
	list.addFacts(c, rules.Figures)
	list.when(c.Armour != "", "armour %s", c.Armour)
	list.addFacts(c, rules.Offence)
	list.add(each(c.Weapons, held))
	list.addFacts(c, rules.Kit)
	list.addCircumstances(c)
	if c.Initiative != nil {
		list.add(fmt.Sprint("initiative ", *c.Initiative))
	}
	list.add(Condition(c))
	return c.Name + " (" + strings.Join(list, "; ") + "), " + c.Side
}

func (p *Writer) card(c *rules.Card) {
	p.Put(prose.Bold, c.Name)
	p.Put(prose.Plain, StatBlock(c)[len(c.Name):])
	p.End()
}
