// Package roguetrader is the 2009 Rogue Trader core rules, and the Goons house rule for units of minions.
package roguetrader

import (
	"slices"

	"fray/rules"
	"fray/rules/dice"
)

// The kinds of combatant. They are filled in at start-up, as their rules refer back to them.
var (
	Explorer = new(rules.Kind)
	Goons    = new(rules.Kind)
)

var (
	explorers = []*rules.Kind{Explorer}
	units     = []*rules.Kind{Goons}
)

// What may be true of an action.
var (
	Lame   = &rules.Mark{Word: "lame", Label: "LAME!"}
	Super  = &rules.Mark{Word: "super", Label: "SUPER!"}
	Jammed = &rules.Mark{Word: "jammed"}
)

var (
	d10  = dice.Of(1, 10, 0).Ready()
	d100 = dice.Of(1, 100, 0).Ready()
)

// averageInitiative has the Agility bonus of an average person.
var averageInitiative = &rules.InitiativeDice{Dice: d10, Offset: 3}

// System is the game, for a Rulebook.
var System = &rules.System{
	Name:  "Rogue Trader",
	Kinds: []*rules.Kind{Explorer, Goons},
	Verbs: slices.Concat(explorerAttacks, goonAttacks,
		[]*rules.Verb{testVerb, reloadVerb, tryVerb, hireVerb, explorerDamage, goonDamage, woundVerb}),
	Slips: mistyped,
	Gear:  Gear,
	Marks: []*rules.Mark{Lame, Super, Jammed},

	Settings:         []*rules.Setting{flakDice, woundCap, eliteCap, peerBonus, flawBonus, couldHarmRule, jamRule},
	PlayerInitiative: averageInitiative,
	PlayerAdvice:     "a player's hits on goons and explorers are worked out at the table: enter them with `damage`",
}
