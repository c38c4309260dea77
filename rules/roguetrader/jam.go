package roguetrader

import (
	"slices"

	"fray/lang/spell"
	"fray/rules"
)

// The values of jamRule.
const (
	jamStays = iota
	jamIsAMiss
)

var jamRule = &rules.Setting{Option: rules.Option{
	Word: "jam", Takes: rules.Choice, Choices: []string{"stays", "miss"},
	Help: "a jam stays until an action clears it, or is only a miss",
}}

// jams lists the names of an explorer's jammed weapons, the oldest first. They may use one that they do not carry.
var jams = &rules.Stat{Kept: rules.InValue, Lasts: rules.UntilCeasefire}

func init() {
	jams.Show, jams.Describe = showJams, describeJams
	jamRule.Changed = func(w *rules.World) {
		for c := range w.Everyone {
			if c.Is(Explorer) && w.Setting(jamRule) == jamIsAMiss {
				c.PutValue(jams, rules.Value{})
			}
		}
	}
}

func showJams(c *rules.Combatant, card *rules.Card) {
	for _, name := range c.Value(jams).Items() {
		card.Add(rules.Fact{Part: rules.Circumstance, Text: name.Text() + " jammed", Key: "jammed", Listed: true, Value: name})
	}
}

func describeJams(c *rules.Combatant, d *rules.Description) {
	for _, name := range c.Value(jams).Items() {
		d.Names("jammed", name.Text())
	}
}

// jam puts a list of weapons out of use, unless the house says that a jam is only a miss.
func jam(c *rules.Combatant, weapons rules.Value) {
	if c.World().Setting(jamRule) != jamStays {
		return
	}
	if earlier := c.Value(jams).Items(); len(earlier) > 0 {
		weapons = rules.List(slices.Concat(earlier, weapons.Items()))
	}
	c.PutValue(jams, weapons)
}

// clearJam reports whether the weapon was jammed.
func clearJam(c *rules.Combatant, weapon string) bool {
	jammed := c.Value(jams).Items()
	if len(jammed) == 0 {
		return false
	}
	i := slices.IndexFunc(jammed, func(name rules.Value) bool { return spell.Same(name.Text(), weapon) })
	if i < 0 {
		return false
	}
	var rest rules.Value
	if len(jammed) > 1 {
		rest = rules.List(slices.Concat(jammed[:i], jammed[i+1:]))
	}
	c.PutValue(jams, rest)
	c.World().Charge(int64(len(jammed)))
	return true
}

var cleared = &rules.Option{Word: "with", Takes: rules.Arms, Unnamed: true}

var reloadVerb = &rules.Verb{
	Word: "reload", For: explorers, Options: []*rules.Option{cleared}, Prepare: rules.Plainly(reload),
	Help: "An explorer clears a jam, and fills any magazine.",
}

// reload clears the named weapon's jam or, with none named, the oldest.
// It fills that weapon's magazine, or else the first that is not full.
func reload(a *rules.Action) {
	c, name := a.Actor, a.Text(cleared)
	if jammed := c.Value(jams).Items(); name == "" && len(jammed) > 0 {
		name = jammed[0].Text()
	}
	a.Success = true
	switch slot := slotToFill(c, name); {
	case slot != rules.NotCarried:
		refill(c, slot)
	case name == "":
		a.World.Note("%s reloads: nothing was jammed", c.Name())
	case clearJam(c, name):
		a.World.Note("%s reloads the %s: the jam is cleared", c.Name(), name)
	default:
		a.World.Note("%s reloads the %s: it was not jammed", c.Name(), name)
	}
}
