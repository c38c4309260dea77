package traveller

import (
	"fray/rules"
	"fray/rules/dice"
)

// volley is an attack made ready: all of it that does not depend on how the fight stands.
type volley struct {
	mode   rules.Mode
	check  rules.Check
	shots  int64
	supply *supply // nil if no ammunition is counted

	squad, character bool // who attacks; a player is neither
	training         rules.Sum
	pending          pending
	situation        rules.Sum
	dodged, parried  bool
	outOfReach       string

	damage *dice.Ready
	extra  int64 // damage, for a burst
	blow   rules.Blow

	melee, thrown bool
	standIn       bool // the rifle stands in for whatever a player holds
	isSimple      bool // it is one shot, with no ammunition, situation or reaction
}

// Obstacle says why the attack cannot be made now, or "".
func (v *volley) Obstacle(a *rules.Action) string {
	switch {
	case v.outOfReach != "":
		return v.outOfReach
	case gaveUpAction(a.Actor):
		return wentOnTactics
	case v.supply != nil:
		return v.supply.lack(a.Actor)
	}
	return ""
}

// Play makes the attack. Most are one shot, with nothing to count but the attacker.
func (v *volley) Play(a *rules.Action) {
	c, bonus := a.Actor, a.Sum()
	noteActed(c)
	v.addAttacker(&bonus, c)
	if !v.isSimple || !a.IsSimple() || c.At(waiting) != 0 {
		v.playInFull(a, bonus)
		return
	}
	target := &a.Targets[0]
	if effect := v.check.Make(a, &bonus, 0, target.Combatant); effect >= 0 {
		v.strike(a, 0, effect, target)
	}
}

// playInFull spends the ammunition, adds the other modifiers, and makes each shot.
func (v *volley) playInFull(a *rules.Action, bonus rules.Sum) {
	if v.supply != nil {
		v.supply.spend(a.Actor)
	}
	if a.Narrating() {
		v.announce(a)
	}
	v.pending.spend(&bonus, a)
	bonus.AddSum(&v.situation)
	bonus.AddDM(a)

	for shot := int64(0); shot < v.shots && (shot == 0 || v.goOn(a, shot)); shot++ {
		target, modified := targetOf(a, shot), bonus
		if (v.dodged || v.parried) && target.Is(Character) {
			v.react(&modified, target.Combatant, shot < int64(len(a.Targets)))
		}
		if effect := v.check.Make(a, &modified, shot, target.Combatant); effect >= 0 {
			v.strike(a, shot, effect, target)
		}
	}
	if a.Narrating() && !a.Failed() {
		a.NoteSpare(rules.ForDamage, a.Real.Damage, a.Hits)
	}
}

func (v *volley) goOn(a *rules.Action, shot int64) bool {
	return a.GoOnToRoll(func(target *rules.Combatant) bool { return v.finishedWith(a, target, shot) })
}

// addAttacker adds a squad's level, size and leadership, or a character's skill and characteristic.
func (v *volley) addAttacker(bonus *rules.Sum, c *rules.Combatant) {
	switch {
	case v.squad:
		bonus.Add(c.At(level), "level")
		bonus.Add(c.Size(), "size")
		bonus.Add(c.At(boostAttack), "leadership")
	case !v.character:
	case v.melee:
		score := better(modifier("STR", c.At(strength)), modifier("DEX", c.At(dexterity)))
		bonus.AddSum(&v.training)
		bonus.Add(score.Value, score.Name)
	default:
		bonus.AddSum(&v.training)
		bonus.Add(DM(c.At(dexterity)), "DEX")
	}
}

// targetOf returns whom a shot is aimed at: on auto the targets take the shots in turn.
func targetOf(a *rules.Action, shot int64) *rules.Target {
	if shot == 0 {
		return &a.Targets[0]
	}
	return &a.Targets[shot%int64(len(a.Targets))]
}

// finishedWith reports whether someone is a target whom no shot from this one on is aimed at.
func (v *volley) finishedWith(a *rules.Action, c *rules.Combatant, from int64) bool {
	aimedAt := func(first, last int64) bool {
		for shot := first; shot < min(last, first+int64(len(a.Targets))); shot++ {
			if targetOf(a, shot).Combatant == c {
				return true
			}
		}
		return false
	}
	return aimedAt(0, from) && !aimedAt(from, v.shots)
}

// react adds the target's dodge or parry, which is never a bonus. The target pays for it once an action.
func (v *volley) react(bonus *rules.Sum, target *rules.Combatant, first bool) {
	*target.Edit(reactions) += rules.OneIf(first)
	if v.dodged {
		bonus.Add(-max(0, DM(target.At(dexterity)), training(target, "athletics").Total), "dodge")
	}
	if v.parried {
		bonus.Add(-max(0, training(target, "melee").Total), "parry")
	}
}

// strike rolls one hit's damage and deals it.
//
//go:noinline
func (v *volley) strike(a *rules.Action, shot, effect int64, target *rules.Target) {
	h := a.NewHit(&v.blow)
	h.RollDamage(v.damage, a.Hits, shot)
	a.Hits++
	h.Amount.Add(effect, "Effect")
	if v.melee && v.character {
		h.Amount.Add(DM(a.Actor.At(strength)), "STR")
	}
	h.Amount.Add(v.extra, "ROF")
	if v.squad {
		h.Amount.Add(a.Actor.At(boostDamage), "leadership")
	}
	h.Least = rules.OneIf(effect >= 6)
	h.Deal(*target)
	if len(a.Targets) > 1 && v.mode != rules.Auto { // a blast strikes them all
		for _, other := range a.Targets[1:] {
			h.Deal(other)
		}
	}
}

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
