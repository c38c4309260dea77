package roguetrader

import (
	"fray/rules"
	"fray/rules/dice"
)

// The options of wargear.
var (
	weaponDamage = &rules.Option{Word: "damage", Takes: rules.DamageDice, Required: true, Help: "dice plus a constant, rolled at each hit"}
	damageType   = &rules.Option{Word: "type", Takes: rules.Choice, Choices: []string{"E", "I", "R", "X"}, Default: rules.NoChoice,
		Noun: "damage type", Hint: "E|I|R|X", Free: true, Notation: rules.Notation{Bare: true},
		Help: "its damage type, which has no effect of its own; the letter alone will do"}
	pen         = &rules.Option{Word: "pen", Takes: rules.Figure, Help: "penetration"}
	semi        = &rules.Option{Word: "semi", Takes: rules.Figure, Max: rules.MaxRate, Help: "semi-auto rate, for burst"}
	full        = &rules.Option{Word: "full", Takes: rules.Figure, Max: rules.MaxRate, Help: "full-auto rate, for auto"}
	magazine    = &rules.Option{Word: "magazine", Takes: rules.Figure, Min: 1, Help: "rounds, which explorers count"}
	isMelee     = &rules.Option{Word: "melee", Help: "always attacks in melee"}
	isPistol    = &rules.Option{Word: "pistol", Help: "serves in melee too"}
	isHeavy     = &rules.Option{Word: "heavy", Help: "fires only on auto; goons need a mount"}
	isSniper    = &rules.Option{Word: "sniper", Help: "4+ for goons who are aimed and lying"}
	isExplosive = &rules.Option{Word: "explosive", Help: "a goon's top face scores and rolls again"}
)

func damage(count, sides int, plus int64) rules.Entry {
	return weaponDamage.Is(rules.Dice(dice.Of(count, sides, plus)))
}

// Gear is Rogue Trader's wargear.
var Gear = &rules.Gear{
	Word:     "wargear",
	Help:     "Declares a Rogue Trader weapon, or replaces a built-in one.",
	Example:  "wargear Lasgun damage 1d10+3 E semi 3\ngoons Guards size 5 weapon Lasgun",
	Options:  []*rules.Option{weaponDamage, damageType, pen, semi, full, magazine, isMelee, isPistol, isHeavy, isSniper, isExplosive},
	Standard: "rifle", Unarmed: "fists",
	BuiltIn: []*rules.Weapon{
		rules.NewWeapon("fists", damage(1, 3, 0), isMelee.On()),
		rules.NewWeapon("knife", damage(1, 5, 0), isMelee.On()),
		rules.NewWeapon("pistol", damage(1, 10, 2), isPistol.On()),
		rules.NewWeapon("autopistol", damage(1, 10, 2), semi.Of(3), isPistol.On()),
		rules.NewWeapon("rifle", damage(1, 10, 3), semi.Of(3)),
		rules.NewWeapon("smg", damage(1, 10, 2), semi.Of(3), full.Of(6)),
		rules.NewWeapon("hmg", damage(1, 10, 4), pen.Of(3), full.Of(10), isHeavy.On()),
		rules.NewWeapon("sniper", damage(1, 10, 3), pen.Of(3), isSniper.On()),
		rules.NewWeapon("boltpistol", damage(1, 10, 5), pen.Of(4), semi.Of(2), isPistol.On(), isExplosive.On()),
		rules.NewWeapon("boltgun", damage(1, 10, 5), pen.Of(4), semi.Of(2), full.Of(4), isExplosive.On()),
		rules.NewWeapon("bomb", damage(2, 10, 0), isExplosive.On()),
		rules.NewWeapon("rocket", damage(3, 10, 0), pen.Of(6), isExplosive.On()),
	},
	Shape: shape,
}

func shape(weapon *rules.Weapon, b *rules.Blow) { b.AP, b.Piercing = weapon.Number(pen), "Pen" }

// weaponTypes puts each weapon's letter on a card.
var weaponTypes = &rules.Stat{Kept: rules.Nowhere, Show: func(c *rules.Combatant, card *rules.Card) {
	for slot, weapon := range c.Weapons() {
		card.Weapons[slot].Type = weapon.Text(damageType)
	}
}}

var inMelee = &rules.Option{Word: "melee", Help: "in close combat"}

// objection returns why wargear cannot make an attack in that mode, or "".
func objection(weapon *rules.Weapon, mode rules.Mode, melee bool) string {
	melee = melee || weapon.Flag(isMelee)
	switch {
	case melee && !weapon.Flag(isMelee) && !weapon.Flag(isPistol):
		return "cannot be used in melee: only melee weapons and pistols can"
	case weapon.Flag(isHeavy) && mode != rules.Auto:
		return "is heavy, and fires only on auto"
	case mode == rules.Burst && weapon.Number(semi) == 0:
		return "cannot burst: it has no semi rate"
	case mode == rules.Auto && weapon.Number(full) == 0:
		return "cannot fire on auto: it has no full rate"
	case mode == rules.Auto && melee:
		return "cannot fire on auto in melee"
	}
	return ""
}

// chooseWargear finds the weapon for an attack, and its slot if it is carried.
func chooseWargear(call *rules.Call, mode rules.Mode) (*rules.Weapon, int, error) {
	melee := call.Flag(inMelee)
	weapon, slot := call.Chosen(rules.Using)
	if weapon == nil {
		for slot, weapon := range call.Actor.Weapons() {
			if objection(weapon, mode, melee) == "" {
				return weapon, slot, nil
			}
		}
		weapon = call.Actor.Weapons()[0]
		if melee && mode == rules.Single {
			weapon = call.World.Unarmed(Gear)
		}
	}
	if why := objection(weapon, mode, melee); why != "" && call.Slot != rules.Unarmed {
		return nil, 0, rules.Refuse(rules.Using.Word, "the %s %s", weapon.Name, why)
	}
	return weapon, slot, nil
}

var attackHelp = []string{rules.Burst: "In Rogue Trader it is semi-auto.", rules.Auto: "In Rogue Trader it needs a full rate."}

// attackVerbs returns a kind's attack in each mode.
func attackVerbs(kinds []*rules.Kind, options []*rules.Option, prepare func(*rules.Call, rules.Mode) (rules.Deed, error)) (verbs []*rules.Verb) {
	for _, mode := range []rules.Mode{rules.Single, rules.Burst, rules.Auto} {
		verbs = append(verbs, rules.AttackVerb(mode, rules.Verb{
			For: kinds, Targets: rules.SomeTargets, Options: options, Help: attackHelp[mode],
			Serves: func(weapon *rules.Weapon) bool { return objection(weapon, mode, false) == "" },
			Prepare: func(call *rules.Call) (rules.Deed, error) {
				deed, err := prepare(call, mode)
				deed.OneTarget = "a Rogue Trader attack takes one target"
				return deed, err
			},
		}))
	}
	return verbs
}

// arsenal is the attacks of an automatic turn.
type arsenal struct {
	weapons []readied
	fists   *rules.Prepared
}

// readied is an attack with a weapon that is carried.
type readied struct {
	attack  *rules.Prepared
	crew    crew
	special bool
	counted *shot // the attack, if it spends rounds
}

// arm prepares an attack with each weapon that can be used, and with fists.
func arm(c *rules.Combatant) (turn rules.AutoTurn, err error) {
	all, common := new(arsenal), commonWeapons(c)
	for slot, weapon := range c.Weapons() {
		mode, usable := fastestMode(c, weapon)
		if !usable {
			continue
		}
		r := readied{crew: crewOf(c, slot), special: slot >= common}
		if r.attack, err = c.Prepare(rules.Request{Verb: mode.String()}, slot); err != nil {
			return turn, err
		}
		if s, isShot := r.attack.Rule.(*shot); isShot && s.rounds > 0 {
			r.counted = s
		}
		all.weapons = append(all.weapons, r)
	}
	all.fists, err = c.Prepare(rules.Request{Verb: rules.Single.String()}, rules.Unarmed)
	return rules.AutoTurn{Play: all.attack}, err
}

func fastestMode(c *rules.Combatant, weapon *rules.Weapon) (mode rules.Mode, usable bool) {
	if c.Is(Goons) && lacksMount(c, weapon) {
		return 0, false
	}
	for _, mode := range []rules.Mode{rules.Auto, rules.Burst, rules.Single} {
		needed := roundsFor(weapon, mode)
		overdraws := c.Is(Explorer) && needed > weapon.NumberOr(magazine, needed)
		if objection(weapon, mode, false) == "" && !overdraws {
			return mode, true
		}
	}
	return 0, false
}

// attack attacks with the first common weapon that can be used, and again with each special one; or else with fists.
func (all *arsenal) attack(c, foe *rules.Combatant) error {
	armed := false
	for i := range all.weapons {
		r := &all.weapons[i]
		if armed && !r.special || !foe.Standing() || r.crew.left(c) == 0 {
			continue
		}
		armed = true
		if r.counted != nil && r.counted.short(c) {
			refill(c, r.counted.slot)
			return nil
		}
		if err := c.Launch(r.attack, foe); err != nil {
			return err
		}
	}
	if armed {
		return nil
	}
	return c.Launch(all.fists, foe)
}
