package traveller

import (
	"cmp"
	"fmt"
	"slices"

	"fray/rules"
	"fray/rules/dice"
)

// grunt is the stat block of a level.
type grunt struct {
	armour int64
	weapon *rules.Weapon
}

const highestTabled = 4

// The levels above highestTabled have no figures of their own.
var gruntLevels = [10]grunt{
	1: {3, gruntWeapon(3)},
	2: {8, gruntWeapon(3)},
	3: {10, gruntWeapon(4)},
	4: {13, gruntWeapon(5)},
}

func gruntWeapon(count int) *rules.Weapon {
	return rules.NewWeapon("", weaponDamage.Is(rules.Dice(dice.Of(count, 6, 0))))
}

var level4Armour = &rules.Setting{Option: rules.Option{
	Word: "level4_armour", Takes: rules.Figure, Default: gruntLevels[4].armour, Help: "the armour of level 4 grunts",
}}

var (
	levelStat = &rules.Stat{
		Option: rules.Option{Word: "level", Takes: rules.Figure, Min: 1, Max: 9, Required: true,
			Help: "from 1 to 4; up to 9 with armour and damage"},
		Cell: level, Access: rules.Declarable | rules.Readable,
	}
	size   = rules.Members("how many grunts", resizeSquad)
	eachHP = &rules.Stat{
		Option: rules.Option{Word: "hp", Takes: rules.Figure, Min: 1, Help: "each grunt's HP, in place of 3 + level",
			Notation: rules.Notation{Slashed: `wounds are set afterwards, as in set NAME hp "6/2"`}},
		Access: rules.Declarable, Show: rules.Unshown,
		Usual: func(c *rules.Combatant) int64 { return 3 + c.At(level) },
	}
	squadArmour = rules.Armour(armour)
	squadDamage = &rules.Stat{
		Option: rules.Option{Word: "damage", Takes: rules.DamageDice, Help: weaponDamage.Help},
		Access: rules.Declarable, Kept: rules.OnSheet, Show: showOffence,
	}
	squadROF = &rules.Stat{
		Option: rules.Option{Word: "rof", Takes: rules.Figure, Max: rules.MaxRate, Help: "lets the squad burst and auto"},
		Access: rules.Declarable, Kept: rules.OnSheet, Written: writtenROF,
		Get: func(c *rules.Combatant) rules.Value { return rules.Number(c.Weapons()[0].Number(weaponROF)) },
	}
	squadWeapon = &rules.Stat{
		Option: rules.Option{Word: "weapon", Takes: rules.Arms, Help: "its damage, AP, ROF, range and traits, with no ammunition"},
		Access: rules.Declarable, Kept: rules.OnSheet,
	}
)

func init() {
	levelStat.Show = showLevel
	squadDamage.Get = func(c *rules.Combatant) rules.Value { return rules.Dice(damageOf(c)) }
	grunts.Refit = refitGrunts
	size.Edits = sizeEdits
	eachHP.Describe = func(c *rules.Combatant, d *rules.Description) { d.Number("full_hp", c.Get(eachHP)) }
	squadArmour.Usual = usualArmour
	squadArmour.Get = func(c *rules.Combatant) rules.Value { return rules.Number(c.StoredArmour()) }
	squadArmour.Written = writtenArmour
	*Squad = rules.Kind{
		Word: "squad", Phrase: "a squad", Plural: "squads",
		Help:    "Declares a squad of Traveller grunts, on the enemies' side by default.",
		Example: `squad "Space Marines" level 3 size 3`,
		Side:    rules.Enemies,
		Group:   true,
		Invites: true,
		Stats: slices.Concat(
			[]*rules.Stat{levelStat, size, eachHP, squadArmour, squadDamage, squadROF, squadWeapon, rules.WorkedOut("attack", attackBonus)},
			gruntStats, followerStats),
		Armour:      armour,
		ExtraArmour: boostArmour,

		ReadBlock:  readStatBlock,
		Complete:   completeSquad,
		Vigour:     func(c *rules.Combatant) int64 { return c.At(totalHP) },
		FullVigour: func(c *rules.Combatant) int64 { return c.FullSize() * c.Get(eachHP) },
		Health:     func(c *rules.Combatant) string { return hpBlock(c, 12) },
		Outlook:    attackBonus,
		Take:       takeGrunts,
		Heal:       healGrunts,
		Skill:      func(c *rules.Combatant, _ string) int64 { return c.At(level) },
		Initiative: initiativeWith(func(c *rules.Combatant) rules.Mod { return rules.Mod{Name: "level", Value: c.At(level)} }),
		Arm:        arm,
	}
}

func completeSquad(d *rules.Draft) error {
	armed := d.Gave(squadDamage) || d.Gave(squadWeapon)
	if d.At(level) > highestTabled && !(armed && d.Gave(squadArmour)) {
		return rules.Refuse(levelStat.Word, "the Grunts table stops at level 4, so level %d needs armour and damage of its own", d.At(level))
	}
	d.Carry(squadArms(d))
	block := d.SetRow(grunts, d.Size())
	for i := range block {
		block[i] = d.Get(eachHP)
	}
	*d.Edit(totalHP) = d.Size() * d.Get(eachHP)
	return nil
}

// squadArms returns the level's weapon or the squad's own, with any damage and ROF given, and no ammunition to count.
func squadArms(d *rules.Draft) *rules.Weapon {
	model := cmp.Or(d.Given.Weapon(&squadWeapon.Option), gruntLevels[d.At(level)].weapon, gruntLevels[highestTabled].weapon)
	if !d.Gave(squadWeapon) && !d.Gave(squadDamage) && !d.Gave(squadROF) {
		return model
	}
	entries := rules.Entries{weaponDamage.Is(cmp.Or(d.Given.Value(&squadDamage.Option), model.Value(weaponDamage)))}
	entries = append(entries, weaponROF.Of(d.Given.NumberOr(&squadROF.Option, model.Number(weaponROF))))
	for _, e := range model.Entries {
		if !entries.Has(e.Option) && e.Option != magazine && e.Option != weaponUses {
			entries = append(entries, e)
		}
	}
	return rules.NewWeapon(model.Name, entries...)
}

// damageOf returns a squad's damage with any leadership.
func damageOf(squad *rules.Combatant) dice.Sum {
	damage := *squad.Weapons()[0].Dice(weaponDamage)
	damage.Plus += squad.At(boostDamage)
	return damage
}

func usualArmour(c *rules.Combatant) int64 {
	if c.At(level) == 4 {
		return c.World().Setting(level4Armour)
	}
	return gruntLevels[c.At(level)].armour
}

// attackBonus returns a squad's level, size and leadership together.
func attackBonus(squad *rules.Combatant) int64 {
	return squad.At(level) + squad.Size() + squad.At(boostAttack)
}

func showLevel(c *rules.Combatant, card *rules.Card) {
	text := fmt.Sprintf("Level %d; squad size %d", c.At(level), c.Size())
	card.Add(rules.Fact{Part: rules.Heading, Text: text, Key: "level", Value: rules.Number(c.At(level))})
	card.Add(rules.Fact{Part: rules.Heading, Key: "attack", Value: rules.Number(attackBonus(c))})
}

func showOffence(c *rules.Combatant, card *rules.Card) {
	weapon := c.Weapons()[0]
	if weapon.Name != "" {
		card.Weapons = []rules.Held{{Gauge: rules.Gauge{Name: weapon.Name}}}
	}
	damage := damageOf(c)
	card.Add(rules.Fact{Part: rules.Offence, Text: "damage " + damage.String(), Key: "damage", Value: rules.Dice(damage)})
	if rof := weapon.Number(weaponROF); rof > 0 {
		card.Add(rules.Fact{Part: rules.Offence, Text: fmt.Sprintf("ROF %d", rof), Key: "rof", Value: rules.Number(rof)})
	}
	if leaderOf(c) != nil {
		card.Add(rules.Fact{Part: rules.Offence, Text: fmt.Sprintf("attack %+d", attackBonus(c))})
	}
}

// writtenArmour always writes that of level 4, which a house rule of the next game could change.
func writtenArmour(c *rules.Combatant) []rules.Arg {
	if c.At(armour) == usualArmour(c) && c.At(level) != 4 && !c.Sheet().Has(&squadArmour.Option) {
		return nil
	}
	return []rules.Arg{rules.With(squadArmour.Word, c.At(armour))}
}

func writtenROF(c *rules.Combatant) []rules.Arg {
	rof, usual := c.Weapons()[0].Number(weaponROF), int64(0)
	if weapon := c.Sheet().Weapon(&squadWeapon.Option); weapon != nil {
		usual = weapon.Number(weaponROF)
	}
	if rof == usual {
		return nil
	}
	return []rules.Arg{rules.With(weaponROF.Word, rof)}
}
