package traveller

import (
	"cmp"
	"fmt"

	"fray/rules"
)

// This file settles what an attack will be. volley.go plays it.

// The options of an attack.
var (
	catch = &rules.Option{Word: "catch", Takes: rules.Figure, Min: 1, Notation: thenDM,
		Help: "how many a blast, shotgun or explosive hit catches"}
	aim      = &rules.Option{Word: "aim", Takes: rules.Figure, Max: 6, Help: "+N, from 0 to 6, on a single shot"}
	distance = &rules.Option{Word: "at", Takes: rules.Figure, Hint: "METRES", Help: "the range, for its modifier",
		Notation: rules.Notation{Suffixes: inMetres.Suffixes, Modifier: rules.DM.Word}}
	cover     = &rules.Option{Word: "cover", Help: "the target has cover: -2"}
	prone     = &rules.Option{Word: "prone", Help: "the target is prone: -1"}
	dodge     = &rules.Option{Word: "dodge", Help: "the target dodges"}
	parry     = &rules.Option{Word: "parry", Help: "the target parries a melee attack"}
	ownDamage = &rules.Option{Word: "damage", Takes: rules.DamageDice, Help: "override the weapon's damage"}
	ownROF    = &rules.Option{Word: "rof", Takes: rules.Figure, Min: 1, Max: rules.MaxRate, Notation: thenDM,
		Help: "override the weapon's rate of fire"}
	ownAP = &rules.Option{Word: "ap", Takes: rules.Figure, Notation: thenDM,
		Help: "override the weapon's armour piercing"}
	ownShotgun = &rules.Option{Word: "shotgun", Help: "treat the weapon as a shotgun"}
)

var attackOptions = []*rules.Option{
	rules.Using, rules.DM, catch, aim, distance, cover, prone, dodge, parry, boon, bane, ownDamage, ownROF, ownAP, ownShotgun,
	rules.Rolls, rules.Totals, rules.DamageRolls,
}

var attackVerbs = []*rules.Verb{
	attackVerb(rules.Single, "One shot or blow. It fells at most one grunt, unless the weapon is a blast or a shotgun.",
		skirmish+"Vera attack Gang aim 1 cover\nVera attack Gang total 11"),
	attackVerb(rules.Burst, "A burst. In Traveller it adds ROF to the damage, which spills through up to ROF grunts.",
		"squad Marines level 3 size 3; Vera burst Marines rof 4 rolls 6 4 for 14"),
	attackVerb(rules.Auto, "Full auto. In Traveller it is ROF attacks, dealt in turn to the targets; each hit lands on the same ROF grunts.",
		skirmish+"Vera auto Gang"),
	attackVerb(rules.Blast, "A blast weapon or, given damage, a thrown charge. One attack roll and one damage roll strike every target.",
		gang+"Vera blast Gang with grenade catch 3"),
}

func attackVerb(mode rules.Mode, help, example string) *rules.Verb {
	return rules.AttackVerb(mode, rules.Verb{
		For: everyone, Targets: rules.SomeTargets, Options: attackOptions, Help: help, Example: example,
		Prepare: func(call *rules.Call) (rules.Deed, error) { return prepareAttack(call, mode) },
		Serves:  func(weapon *rules.Weapon) bool { return serves(weapon, mode, false) },
	})
}

var thrownCharge = rules.NewWeapon("", isThrown.On(), blastRadius.Of(1))

// serves reports whether a weapon can attack in a mode.
func serves(weapon *rules.Weapon, mode rules.Mode, rateGiven bool) bool {
	switch {
	case automatic(mode):
		return rateGiven || weapon.Number(weaponROF) > 0
	case mode == rules.Blast:
		return weapon.Number(blastRadius) > 0
	}
	return true
}

// chooseWeapon finds the weapon for an attack. It may be one that does not serve.
func chooseWeapon(call *rules.Call, mode rules.Mode) (*rules.Weapon, int) {
	switch weapon, slot := call.Chosen(rules.Using); {
	case weapon != nil:
		return weapon, slot
	case mode == rules.Blast && call.Has(ownDamage):
		return thrownCharge, rules.NotCarried
	case call.Actor.Is(rules.Player):
		return call.World.Standard(Gear), rules.NotCarried
	}
	for slot, weapon := range call.Actor.Weapons() {
		if serves(weapon, mode, call.Has(ownROF)) {
			return weapon, slot
		}
	}
	return call.Actor.Weapons()[0], 0
}

func prepareAttack(call *rules.Call, mode rules.Mode) (rules.Deed, error) {
	weapon, slot := chooseWeapon(call, mode)
	if err := checkAttack(call, mode, weapon, slot); err != nil {
		return rules.Deed{}, err
	}
	damage := cmp.Or(call.Value(ownDamage), weapon.Value(weaponDamage))
	rof := call.NumberOr(ownROF, weapon.Number(weaponROF))
	v := &volley{
		mode:   mode,
		check:  newCheck(rules.AttackEvent, checkDice(call), average),
		damage: damage.Ready(),
		melee:  weapon.Flag(isMelee),
		thrown: weapon.Flag(isThrown),
		shots:  1,
	}
	needed := int64(1)
	switch mode {
	case rules.Burst:
		v.extra, needed = rof, rof
	case rules.Auto:
		v.shots, needed = rof, 3*rof
	}
	v.supply = supplyFor(weapon, slot, needed)
	v.prepareAttacker(call, weapon)
	v.prepareSituation(call, weapon)
	v.prepareBlow(call, weapon, rof)
	v.isSimple = v.isOnePlainShot() && v.check.Dice.Tossable() && v.damage.Tossable()
	if err := cmp.Or(call.Real.Check(v.shots, v.check.Dice), call.Real.CheckDamage(v.damage)); err != nil {
		return rules.Deed{}, err
	}
	deed := rules.Deed{
		Rule: v, Distinct: mode != rules.Auto, Weapon: weapon, Melee: v.melee,
		Usual: rules.Entries{ownDamage.Is(damage), ownROF.Of(rof), ownAP.Of(v.blow.AP), ownShotgun.Is(rules.Truth(v.blow.Doubles))},
	}
	if v.supply == nil && v.outOfReach == "" {
		deed.Hindrance = directedIn
	}
	if mode != rules.Auto && weapon.Number(blastRadius) == 0 {
		deed.OneTarget = "only auto and blast take several targets"
	}
	if call.Flag(dodge) {
		deed.Accepts = reactors(dodge)
	} else if call.Flag(parry) {
		deed.Accepts = reactors(parry)
	}
	return deed, nil
}

func (v *volley) isOnePlainShot() bool {
	return v.shots == 1 && v.supply == nil && v.situation.Total == 0 && !v.dodged && !v.parried
}

func isArea(call *rules.Call, weapon *rules.Weapon) bool {
	return weapon.Number(blastRadius) > 0 || call.NumberOr(ownShotgun, rules.OneIf(weapon.Flag(isShotgun))) != 0
}

// checkAttack refuses an attack that could never work.
func checkAttack(call *rules.Call, mode rules.Mode, weapon *rules.Weapon, slot int) error {
	switch {
	case !serves(weapon, mode, call.Has(ownROF)):
		return noSuchMode(call, mode, weapon)
	case call.Number(aim) != 0 && automatic(mode):
		return rules.Refuse(aim.Word, "aim cannot be used with %s", mode)
	case call.Has(distance) && weapon.Number(weaponRange) == 0:
		return rules.Refuse(distance.Word, "`at` needs a weapon with a range, and %s has none", phrase(call, weapon))
	case call.Flag(parry) && !weapon.Flag(isMelee):
		return rules.Refuse(parry.Word, "only a melee attack can be parried, and %s is not a melee weapon", phrase(call, weapon))
	case call.Has(catch) && !isArea(call, weapon):
		return rules.Refuse(catch.Word, "catch needs a blast weapon or a shotgun")
	case slot == rules.NotCarried && call.Has(rules.Using) && weapon.Has(weaponSkill):
		return checkSkill(call.Actor, rules.Using.Word, weapon.Text(weaponSkill))
	}
	return nil
}

func phrase(call *rules.Call, weapon *rules.Weapon) string {
	if weapon.Name == "" {
		return "the weapon of " + call.Actor.Name()
	}
	return "the " + weapon.Name
}

func noSuchMode(call *rules.Call, mode rules.Mode, weapon *rules.Weapon) error {
	lack := phrase(call, weapon) + " has none"
	if !call.Has(rules.Using) && (len(call.Actor.Weapons()) > 1 || weapon.Name == "") {
		lack = call.Actor.Name() + " has no such weapon"
	}
	if mode == rules.Blast {
		return rules.Refuse(rules.Using.Word, "blast needs a weapon with a blast radius, and %s: add `with grenade` or `damage 5d6`", lack)
	}
	return rules.Refuse(rules.Using.Word, "%s needs a weapon with a rate of fire, and %s: add `rof 3`, or `with` another weapon",
		mode, lack)
}

// reactors refuses a dodge or parry that could do nothing.
func reactors(reaction *rules.Option) func(*rules.Combatant, []*rules.Combatant) error {
	return func(_ *rules.Combatant, targets []*rules.Combatant) error {
		allPlayers := true
		for _, target := range targets {
			if target.Is(Squad) {
				return rules.Refuse(reaction.Word, "%s is a squad, and squads do not dodge or parry", target.Name())
			}
			// An attack on someone who is gone is only skipped.
			allPlayers = allPlayers && target.Is(rules.Player) && target.Status() != rules.Gone
		}
		if allPlayers {
			return rules.Refuse(reaction.Word, "%s is a player and keeps their own sheet: give their %s as a modifier, such as `dm -1`",
				targets[0].Name(), reaction.Word)
		}
		return nil
	}
}

func (v *volley) prepareAttacker(call *rules.Call, weapon *rules.Weapon) {
	c := call.Actor
	v.pending = pendingOf(c)
	v.squad, v.character = c.Is(Squad), c.Is(Character)
	if v.character {
		v.training = training(c, skillFor(weapon))
	}
	v.standIn = c.Is(rules.Player) && weapon == call.World.Standard(Gear)
}

func (v *volley) prepareSituation(call *rules.Call, weapon *rules.Weapon) {
	v.situation = rules.NamedSum()
	v.situation.Add(call.Number(aim), "aim")
	if call.Has(distance) {
		dm, inReach := rangeDM(call.Number(distance), weapon, call.Number(aim) > 0)
		v.situation.Add(dm, "range")
		if !inReach {
			v.outOfReach = fmt.Sprintf("%d m is beyond the reach of the %s", call.Number(distance), weapon.Name)
		}
	}
	v.situation.AddIf(call.Flag(cover), -2, "cover")
	v.situation.AddIf(call.Flag(prone), -1, "prone")
	v.dodged = call.Flag(dodge) && !isArea(call, weapon)
	v.parried = call.Flag(parry)
}

// rangeDM returns the modifier for distance, and whether the target is in reach.
func rangeDM(metres int64, weapon *rules.Weapon, aimed bool) (dm int64, inReach bool) {
	reach := weapon.Number(weaponRange)
	scoped := aimed && weapon.Flag(hasScope)
	switch {
	case metres > 4*reach:
		return 0, false
	case metres > 2*reach, metres > 100 && !scoped:
		return -4, true
	case metres > reach:
		return -2, true
	case 4*metres > reach:
		return 0, true
	}
	return 1, true
}

func (v *volley) prepareBlow(call *rules.Call, weapon *rules.Weapon, rof int64) {
	shape(weapon, &v.blow)
	v.blow.AP = call.NumberOr(ownAP, v.blow.AP)
	if call.Has(ownShotgun) {
		v.blow.Doubles = call.Flag(ownShotgun)
	}
	v.blow.Minimum = "Effect 6 or more always does 1"
	spread(&v.blow, v.mode, rof, isArea(call, weapon), call.NumberOr(catch, rules.MaxMembers))
}
