package traveller

import "fray/rules"

// arm has a combatant attack with its first weapon, unless there is ammunition to count.
func arm(c *rules.Combatant) (rules.AutoTurn, error) {
	attacks, err := usualAttacks(c)
	if err != nil {
		return rules.AutoTurn{}, err
	}
	if supplyOf(attacks[0]) == nil {
		return rules.AutoTurn{Attack: attacks[0]}, nil
	}
	return rules.AutoTurn{Play: func(c, foe *rules.Combatant) error { return attackIfLoaded(c, foe, attacks) }}, nil
}

func supplyOf(attack *rules.Prepared) *supply { return attack.Rule.(*volley).supply }

// usualAttacks prepares one with each weapon up to one that never wears out, or else with fists. It is a burst if it can be.
func usualAttacks(c *rules.Combatant) (attacks []*rules.Prepared, err error) {
	for slot, weapon := range c.Weapons() {
		attack, err := c.Prepare(rules.Request{Verb: usualMode(weapon).String()}, slot)
		if err != nil {
			return nil, err
		}
		attacks = append(attacks, attack)
		if !weapon.Has(weaponUses) {
			return attacks, nil
		}
	}
	fists := c.World().Unarmed(Gear)
	attack, err := c.Prepare(rules.Request{Verb: usualMode(fists).String()}, rules.Unarmed)
	return append(attacks, attack), err
}

func usualMode(weapon *rules.Weapon) rules.Mode {
	rof := weapon.Number(weaponROF)
	if rof > 0 && weapon.NumberOr(magazine, rof) >= rof {
		return rules.Burst
	}
	return rules.Single
}

// attackIfLoaded uses the first weapon that is not used up, and reloads it in the same turn if it is short.
func attackIfLoaded(c, foe *rules.Combatant, attacks []*rules.Prepared) error {
	for _, attack := range attacks {
		supply := supplyOf(attack)
		if supply != nil && supply.usedUp(c) {
			continue
		}
		if supply != nil && supply.short(c) {
			reload(c, supply.slot)
		}
		return c.Launch(attack, foe)
	}
	return nil
}
