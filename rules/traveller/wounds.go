package traveller

import "fray/rules"

// drain takes up to n off a figure, and returns what it took.
func drain(figure *int64, n int64) (taken int64) {
	taken = min(n, *figure)
	*figure -= taken
	return taken
}

// takeWounds takes damage off END, then one of STR and DEX, then the other. Stun comes off END alone, and the rest is turns lost.
func takeWounds(h *rules.Hit, damage int64) (lost int64) {
	c := h.Target.Combatant
	lost = drain(c.Edit(endurance), damage)
	if h.Blow.Stuns {
		c.SetStun(max(c.Stun(), damage-lost))
		settle(c)
		return lost
	}
	// Whichever comes last is spared as much as the other has. A branch on which that is would be mispredicted.
	rest, dexFirst := damage-lost, c.At(spill)
	sparesSTR := c.At(dexterity) * dexFirst
	sparesDEX := c.At(strength) * (1 - dexFirst)
	lost += drain(c.Edit(strength), max(0, rest-sparesSTR))
	lost += drain(c.Edit(dexterity), max(0, rest-sparesDEX))
	if felled(c) {
		settle(c)
	}
	return lost
}

// vigour is the three physical characteristics together.
func vigour(c *rules.Combatant) int64 { return c.At(strength) + c.At(dexterity) + c.At(endurance) }

// felled reports whether END and one other physical characteristic are at 0.
func felled(c *rules.Combatant) bool {
	return c.At(endurance)+min(c.At(strength), c.At(dexterity)) == 0
}

// settle works out a character's status: down with two physical characteristics at 0, and dead with three.
func settle(c *rules.Combatant) {
	switch {
	case felled(c):
		c.SetStun(0)
		c.SetStatus(rules.Down + rules.Status(rules.OneIf(vigour(c) == 0))) // or Dead, with no branch on the dice
	case c.Stun() > 0:
		c.SetStatus(rules.Stunned)
	default:
		c.SetStatus(rules.Standing)
	}
}

// healWounds restores points in the reverse order of damage. Healing fully also wakes the stunned.
func healWounds(c *rules.Combatant, points int64) {
	if points == rules.Fully {
		c.SetStun(0)
	}
	chosen := c.At(spill)
	points -= c.Restore(characteristics[1-chosen], points)
	points -= c.Restore(characteristics[chosen], points)
	c.Restore(END, points)
	settle(c)
}

// The options of the GM's `damage`.
var (
	asBurst   = &rules.Option{Word: "burst", Exclusive: true, Help: "it spills through up to rof grunts"}
	asAuto    = &rules.Option{Word: "auto", Exclusive: true, Help: "each hit lands on the same rof grunts"}
	asBlast   = &rules.Option{Word: "blast", Exclusive: true, Help: "it lands on every grunt caught"}
	asShotgun = &rules.Option{Word: "shotgun", Help: "a blast against doubled armour"}
	atRate    = &rules.Option{Word: "rof", Takes: rules.Figure, Min: 1, Help: "the rate of fire of a burst or auto"}
	caught    = &rules.Option{Word: "catch", Takes: rules.Figure, Min: 1, Help: "how many grunts a blast catches"}
	asStun    = &rules.Option{Word: "stun", Help: "it comes off END alone"}
)

var damageVerb = func() *rules.Verb {
	options := []*rules.Option{asBurst, asAuto, asBlast, asShotgun, atRate, rules.Piercing, caught, asStun}
	verb := rules.DamageVerb(everyone, options, shapeDamage)
	verb.Example = "squad Gang level 1 size 4\ndamage Gang 12 burst rof 3"
	return verb
}()

func shapeDamage(call *rules.Call, d *rules.Dealing) error {
	mode := rules.Single
	for named, option := range []*rules.Option{rules.Burst: asBurst, rules.Auto: asAuto, rules.Blast: asBlast} {
		if call.Flag(option) {
			mode, d.Mode = rules.Mode(named), option.Word
		}
	}
	d.Doubles = d.Doubles || call.Flag(asShotgun)
	d.Stuns = d.Stuns || call.Flag(asStun)
	d.Volley = mode == rules.Auto
	area := d.Doubles || mode == rules.Blast
	switch {
	case call.Actor.Is(Squad) && !area && mode != rules.Single && !call.Has(atRate):
		return rules.Refuse(d.Mode, "%s on a squad needs rof, to know how many grunts it reaches", mode)
	case call.Has(atRate) && !automatic(mode):
		return rules.Refuse(atRate.Word, "rof goes with burst or auto")
	case call.Has(caught) && !area:
		return rules.Refuse(caught.Word, "catch goes with blast or shotgun")
	}
	spread(&d.Blow, mode, call.Number(atRate), area, call.NumberOr(caught, rules.MaxMembers))
	return nil
}
