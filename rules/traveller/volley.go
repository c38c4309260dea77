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
	isSimple      bool // it is one shot, with no ammunition, situation or reaction, and its dice are Tossable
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

// Play makes the attack. Most are one shot at one target, with nothing to count but the attacker.
func (v *volley) Play(a *rules.Action) {
	c := a.Actor
	noteActed(c)
	if !v.isSimple || !a.IsSimple() || c.At(waiting) != 0 || len(a.Targets) != 1 {
		v.playInFull(a)
		return
	}
	if effect := v.check.Toss(a, v.attackerBonus(c)); effect >= 0 {
		h := a.NewHit(&v.blow)
		h.Least = leastDamage(effect)
		h.Amount.Total = a.World.Dice.Toss(v.damage) + v.damage.Plus + v.addedDamage(c, effect)
		a.Hits++
		h.Deal(a.Targets[0])
	}
}

// playInFull spends the ammunition, adds the other modifiers, and makes each shot. It is kept out of the way of Play.
//
//go:noinline
func (v *volley) playInFull(a *rules.Action) {
	if v.supply != nil {
		v.supply.spend(a.Actor)
	}
	bonus := a.Sum()
	bonus.Total = v.attackerBonus(a.Actor)
	if a.Narrating() {
		v.nameAttackerBonus(&bonus, a.Actor)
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
		if effect := v.check.Make(a, modified, shot, target.Combatant); effect >= 0 {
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

// attackerBonus returns a squad's level, size and leadership, or a character's skill and characteristic.
func (v *volley) attackerBonus(c *rules.Combatant) int64 {
	switch {
	case v.squad:
		return attackBonus(c)
	case !v.character:
		return 0
	case v.melee:
		return v.training.Total + DM(max(c.At(strength), c.At(dexterity)))
	}
	return v.training.Total + DM(c.At(dexterity))
}

// addedDamage returns what a hit adds to its dice.
func (v *volley) addedDamage(c *rules.Combatant, effect int64) int64 {
	return effect + v.extra + v.attackerDamage(c)
}

// attackerDamage returns a squad's leadership, or a character's STR in melee.
func (v *volley) attackerDamage(c *rules.Combatant) int64 {
	if v.squad {
		return c.At(boostDamage)
	}
	if v.melee && v.character {
		return DM(c.At(strength))
	}
	return 0
}

// leastDamage returns what a hit does, whatever the armour.
func leastDamage(effect int64) int64 { return rules.OneIf(effect >= 6) }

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
	h.Amount.Total += v.addedDamage(a.Actor, effect)
	if a.Narrating() {
		v.nameAddedDamage(&h.Amount, a.Actor, effect)
	}
	h.Least = leastDamage(effect)
	h.Deal(*target)
	if len(a.Targets) > 1 && v.mode != rules.Auto { // a blast strikes them all
		for _, other := range a.Targets[1:] {
			h.Deal(other)
		}
	}
}
