package traveller

import "fray/rules"

// This file is what the transcript says of a volley. No figure depends on it.

func (v *volley) announce(a *rules.Action) {
	e := a.Announcement(v.mode)
	e.Thrown = v.thrown
	if v.standIn {
		e.Weapon = ""
	}
	if v.supply != nil {
		e.Left = v.supply.left(a.Actor)
	}
	a.Tell(e)
}

func (v *volley) nameAttackerBonus(bonus *rules.Sum, c *rules.Combatant) {
	switch {
	case v.squad:
		bonus.Name(c.At(level), "level")
		bonus.Name(c.Size(), "size")
		bonus.Name(c.At(boostAttack), "leadership")
	case v.character:
		for _, mod := range v.training.Mods() {
			bonus.Name(mod.Value, mod.Name)
		}
		score := modifier("DEX", c.At(dexterity))
		if v.melee {
			score = better(modifier("STR", c.At(strength)), score)
		}
		bonus.Name(score.Value, score.Name)
	}
}

func (v *volley) nameAddedDamage(amount *rules.Sum, c *rules.Combatant, effect int64) {
	amount.Name(effect, "Effect")
	if v.character {
		amount.Name(v.attackerDamage(c), "STR")
	}
	amount.Name(v.extra, "ROF")
	if v.squad {
		amount.Name(v.attackerDamage(c), "leadership")
	}
}
