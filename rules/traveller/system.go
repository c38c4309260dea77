// Package traveller is Traveller's base rules, as in Mongoose's 2nd edition, and the Grunts house rule for squads.
package traveller

import (
	"slices"

	"fray/rules"
)

// The kinds of combatant. They are filled in at start-up, as their rules refer back to them.
var (
	Character = new(rules.Kind)
	Squad     = new(rules.Kind)
)

var (
	people   = []*rules.Kind{rules.Player, Character}
	everyone = []*rules.Kind{rules.Player, Character, Squad}
)

// System is the game, for a Rulebook.
var System = &rules.System{
	Name:    "Traveller",
	Example: "squad Marines level 3 size 3\nVera burst Marines rof 4",

	Kinds: []*rules.Kind{Character, Squad},
	Verbs: slices.Concat(attackVerbs, checkVerbs, []*rules.Verb{reloadVerb}, commandVerbs, psionicVerbs, []*rules.Verb{damageVerb}),
	Slips: mistyped,
	Gear:  Gear,

	Settings:         []*rules.Setting{gruntKill, level4Armour, skillsRule},
	PlayerStats:      leaderStats,
	PlayerInitiative: initiativeWith(nil),
	Fell:             loseCommand,
}

// The examples in the help start from these.
const (
	gang     = "squad Gang level 1 size 4\n"
	skirmish = "character Vera skill gun 2 armour 8 weapon smg\n" + gang
	officer  = "character Ahmose skill leadership 2 skill tactics 1 side enemies\n" + gang
)
