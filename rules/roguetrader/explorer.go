package roguetrader

import (
	"slices"

	"fray/lang/spell"
	"fray/rules"
)

func characteristic(word, label, help string) *rules.Stat {
	return &rules.Stat{
		Option: rules.Option{Word: word, Takes: rules.Figure, Default: 30, Help: help},
		Label:  label, Gauge: true, Access: rules.Declarable | rules.Readable | rules.Settable,
	}
}

// An explorer's figures.
var (
	WS        = characteristic("ws", "WS", "Weapon Skill; each characteristic is 30 by default")
	BS        = characteristic("bs", "BS", "Ballistic Skill")
	Strength  = characteristic("strength", "Strength", "Strength")
	Toughness = characteristic("toughness", "Toughness", "Toughness")
	Agility   = characteristic("agility", "Agility", "Agility")
	Wounds    = &rules.Stat{
		Option: rules.Option{Word: "wounds", Takes: rules.Figure, Min: 1, Default: 10, Help: "Wounds; 10 by default"},
		Label:  "Wounds", Gauge: true, Access: rules.Declarable | rules.Readable | rules.Settable,
	}
	armour = rules.Armour(rules.AnyCell)

	characteristics = []*rules.Stat{WS, BS, Strength, Toughness, Agility}
)

func init() {
	*Explorer = rules.Kind{
		Word: "explorer", Phrase: "an explorer", Plural: "explorers",
		Help:    "Declares a full Rogue Trader character, on the players' side by default.",
		Example: "explorer Jocasta bs 45 toughness 35 wounds 12 armour 4 weapon boltgun",
		Side:    rules.Players,
		Stats:   slices.Concat(characteristics, []*rules.Stat{Wounds, armour, rules.Carried, weaponTypes, jams, rounds, ammo}),

		Complete:   loadWargear,
		Vigour:     func(c *rules.Combatant) int64 { return c.Get(Wounds) },
		FullVigour: func(c *rules.Combatant) int64 { return c.Max(Wounds) },
		Health:     func(c *rules.Combatant) string { return spell.Plural(c.Get(Wounds), "Wound") },
		Guard:      guardExplorer,
		Take:       loseWounds,
		Heal:       healExplorer,
		Settle:     settle,
		Kill:       func(c *rules.Combatant) { c.Put(Wounds, 0) },
		Initiative: &rules.InitiativeDice{Dice: d10, Edge: func(c *rules.Combatant) rules.Mod {
			return rules.Mod{Name: "Agility bonus", Value: bonus(c, Agility)}
		}},
		Arm: arm,
	}
}

// bonus returns a characteristic's tens digit.
func bonus(c *rules.Combatant, s *rules.Stat) int64 { return c.Get(s) / 10 }

func guardExplorer(h *rules.Hit) {
	h.Armour = h.Target.Get(armour)
	h.Toughness = bonus(h.Target.Combatant, Toughness)
}

func loseWounds(h *rules.Hit, wounds int64) (lost int64) {
	lost = h.Target.Drain(Wounds, wounds)
	settle(h.Target.Combatant)
	return lost
}

func healExplorer(c *rules.Combatant, wounds int64) {
	c.Restore(Wounds, wounds)
	settle(c)
}

// settle puts an explorer down at 0 Wounds.
func settle(c *rules.Combatant) {
	if c.Get(Wounds) > 0 {
		c.SetStatus(rules.Standing)
	} else if c.Status() != rules.Dead {
		c.SetStatus(rules.Down)
	}
}

var explorerDamage = rules.DamageVerb(explorers, []*rules.Option{rules.Piercing}, func(_ *rules.Call, d *rules.Dealing) error {
	d.Blow = rules.Blow{AP: d.AP, Piercing: "Pen"}
	return nil
})
