// Package d20 is a small game for the tests, and a model of how to write a system.
//
// An attack is d20 + might against armour class, and does its weapon's dice + might.
// A natural 20 always hits, for double. A hero is down at 0 HP.
package d20

import (
	"fmt"

	"fray/rules"
	"fray/rules/dice"
	"fray/rules/prose"
)

// System is the game, for a Rulebook.
var System = &rules.System{
	Name:     "D20",
	Kinds:    []*rules.Kind{hero},
	Verbs:    []*rules.Verb{attack, rest},
	Settings: []*rules.Setting{critOn},
	Marks:    []*rules.Mark{critical},
	Gear:     gear,

	PlayerInitiative: &rules.InitiativeDice{Dice: d20},
}

var (
	d4  = dice.Of(1, 4, 0).Ready()
	d20 = dice.Of(1, 20, 0).Ready()

	critical = &rules.Mark{Word: "critical", Label: "CRITICAL"}
	critOn   = &rules.Setting{Option: rules.Option{
		Word: "crit_on", Takes: rules.Figure, Min: 2, Max: 20, Default: 20, Help: "the lowest natural roll that is critical",
	}}
)

const everyAccess = rules.Declarable | rules.Readable | rules.Settable

var (
	life = &rules.Stat{
		Option: rules.Option{Word: "life", Takes: rules.Figure, Min: 1, Default: 10, Help: "hit points; 10 by default"},
		Access: everyAccess, Gauge: true,
	}
	class = &rules.Stat{
		Option: rules.Option{Word: "ac", Takes: rules.Figure, Default: 10, Help: "armour class; 10 by default"},
		Access: everyAccess, Label: "AC",
	}
	might = &rules.Stat{
		Option: rules.Option{Word: "might", Takes: rules.Figure, Min: rules.Signed, Help: "added to attacks, damage and initiative"},
		Access: everyAccess,
	}
	rested = &rules.Stat{Option: rules.Option{Word: "rested"}, Access: rules.Readable, Lasts: rules.UntilCeasefire}
)

var hero = &rules.Kind{
	Word: "hero", Phrase: "a hero", Plural: "heroes",
	Help:    "Declares a D20 adventurer or monster.",
	Example: "hero Brand life 12 ac 15 might 2 weapon axe",
	Stats:   []*rules.Stat{life, class, might, rested, rules.Carried},

	Vigour:     func(c *rules.Combatant) int64 { return c.Get(life) },
	FullVigour: func(c *rules.Combatant) int64 { return c.Max(life) },
	Health:     func(c *rules.Combatant) string { return fmt.Sprintf("%d HP", c.Get(life)) },
	Take:       take,
	Heal:       heal,
	Settle:     settle,
	Initiative: &rules.InitiativeDice{Dice: d20, Edge: func(c *rules.Combatant) rules.Mod {
		return rules.Mod{Name: might.Word, Value: c.Get(might)}
	}},
}

func take(h *rules.Hit, points int64) (lost int64) {
	lost = h.Target.Drain(life, points)
	settle(h.Target.Combatant)
	return lost
}

func heal(c *rules.Combatant, points int64) {
	c.Restore(life, points)
	settle(c)
}

func settle(c *rules.Combatant) {
	if c.Get(life) == 0 {
		c.SetStatus(rules.Down)
	} else {
		c.SetStatus(rules.Standing)
	}
}

var weaponDice = &rules.Option{Word: "damage", Takes: rules.DamageDice, Required: true, Help: "the dice of a hit"}

var gear = &rules.Gear{
	Word: "armament", Help: "Declares a D20 weapon.", Example: "armament Maul damage 2d6",
	Options:  []*rules.Option{weaponDice},
	Standard: "club",
	BuiltIn: []*rules.Weapon{
		rules.NewWeapon("club", weaponDice.Is(rules.Dice(dice.Of(1, 4, 0)))),
		rules.NewWeapon("axe", weaponDice.Is(rules.Dice(dice.Of(1, 8, 0)))),
	},
}

var attack = rules.AttackVerb(rules.Single, rules.Verb{
	For:     []*rules.Kind{hero},
	Options: []*rules.Option{rules.Using, rules.DM, rules.Rolls, rules.DamageRolls},
	Help:    "In D20 it is d20 + might against armour class.",
	Prepare: prepareAttack,
})

func prepareAttack(call *rules.Call) (rules.Deed, error) {
	weapon, _ := call.Chosen(rules.Using)
	if weapon == nil {
		weapon = call.Actor.Weapons()[0]
	}
	s := &swing{damage: weapon.Dice(weaponDice).Ready(), critOn: call.World.Setting(critOn)}
	if err := call.Real.Check(1, d20); err != nil {
		return rules.Deed{}, err
	}
	return rules.Deed{Rule: rules.Play(s.play), Weapon: weapon, Melee: true}, call.Real.CheckDamage(s.damage)
}

// swing is all of an attack that does not depend on how the fight stands.
type swing struct {
	damage *dice.Ready
	critOn int64
	blow   rules.Blow
}

func (s *swing) play(a *rules.Action) {
	foe := a.Targets[0]
	need := class.Default // a player keeps their own sheet
	if foe.Is(hero) {
		need = foe.Get(class)
	}
	bonus := a.Sum()
	bonus.Add(a.Actor.Get(might), might.Word)
	bonus.AddTags(a)
	bonus.AddDM(a)

	natural, roll := a.Roll(d20, 0, rules.AttackEvent)
	a.Judge(natural+bonus.Total, need)
	isCritical := natural >= s.critOn
	a.Success = a.Success || isCritical
	a.Marks.Put(critical, isCritical)
	if a.Narrating() {
		a.Tell(a.Announcement(rules.Single))
		a.Tell(swung{roll, bonus.Mods(), a.Total, need, a.Success})
	}
	if !a.Success {
		return
	}

	h := a.NewHit(&s.blow)
	h.RollDamage(s.damage, 0, 0)
	h.Amount.Add(a.Actor.Get(might), might.Word)
	h.Amount.AddIf(isCritical, h.Amount.Total, critical.Word)
	a.Hits++
	h.Deal(foe)
}

// swung is an attack roll.
type swung struct {
	Roll  *dice.Roll  `json:"roll"`
	Mods  []rules.Mod `json:"mods,omitempty"`
	Total int64       `json:"total"`
	Class int64       `json:"ac"`
	Hit   bool        `json:"hit"`
}

func (swung) EventName() string { return "swing" }

func (e swung) Narrate(p *prose.Writer) {
	p.Label("attack")
	rules.WriteRoll(p, e.Roll)
	rules.WriteMods(p, e.Mods)
	p.Number(" = ", e.Total)
	p.Number(" vs AC ", e.Class)
	p.Verdict(e.Hit, "hit", "miss")
	p.End()
}

var rest = &rules.Verb{
	Word: "breathe", For: []*rules.Kind{hero}, Options: []*rules.Option{rules.Rolls},
	Help:    "Regains 1d4 HP, once in a fight.",
	Example: "hero Brand\nBrand breathe",
	Prepare: func(call *rules.Call) (rules.Deed, error) {
		return rules.Deed{Rule: breather{}}, call.Real.Check(1, d4)
	},
}

type breather struct{}

func (breather) Obstacle(a *rules.Action) string {
	if a.Actor.Flag(rested) {
		return "once in a fight is all"
	}
	return ""
}

func (breather) Play(a *rules.Action) {
	points, _ := a.Roll(d4, 0, "breathe")
	a.Success = true
	a.Actor.Put(rested, 1)
	a.Alter(a.Actor, func() { heal(a.Actor, points) })
}
