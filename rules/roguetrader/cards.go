package roguetrader

import "fray/rules"

// This file is how a unit's own stats read on its card.

func showFields(c *rules.Combatant, card *rules.Card) {
	for _, e := range fields(c) {
		record := []rules.Field{{Key: "name", Value: e.Value}}
		if e.Option == &narrow.Option {
			record = append(record, rules.Field{Key: "narrow", Value: rules.Truth(true)})
		}
		card.Add(rules.Fact{Part: rules.Circumstance, Text: e.Option.Word + " field " + e.Value.Text(), Key: "fields", Listed: true,
			Record: record})
	}
}

// writtenFields keeps broad and narrow ones in their order.
func writtenFields(c *rules.Combatant) (args []rules.Arg) {
	for _, e := range fields(c) {
		args = append(args, rules.Arg{Word: e.Option.Word, Value: e.Value})
	}
	return args
}

func showFlaws(c *rules.Combatant, card *rules.Card) {
	for e := range c.Sheet().All(&flaw.Option) {
		card.Add(rules.Fact{Part: rules.Circumstance, Text: "flaw " + e.Value.Text(), Key: "flaws", Listed: true, Value: e.Value})
	}
}

func showSpecials(c *rules.Combatant, card *rules.Card) {
	for slot := commonWeapons(c); slot < len(card.Weapons); slot++ {
		card.Weapons[slot].Special = true
		card.Weapons[slot].Carriers = crewOf(c, slot).left(c)
	}
}

func showMount(c *rules.Combatant, card *rules.Card) {
	if c.Sheet().Has(&mount.Option) {
		word := mount.Read(c)
		card.Add(rules.Fact{Part: rules.Kit, Text: word.Text() + " mount", Key: "mount", Value: word})
	}
}

func showWounded(c *rules.Combatant, card *rules.Card) {
	if n := c.Get(wounded); n > 0 {
		card.Add(rules.Fact{Key: "wounded", Value: rules.Number(n)})
	}
}
