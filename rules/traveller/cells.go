package traveller

import "fray/rules"

// The figures that a fight reads again and again have cells of their own choosing, as a constant is the quickest to read.

// These are in two cells each: as they are now, and as they were declared.
const (
	strength rules.Cell = rules.FirstCell + 2*iota
	dexterity
	endurance
	intellect
	armour
	level
	eachGrunt // where a squad's row of HP starts, and its length
	lastOfTwo = eachGrunt + 1
)

const (
	spill rules.Cell = lastOfTwo + 1 + iota // where damage goes after END: 0 for STR, or 1 for DEX
	totalHP

	// These hold the latest round in which someone acted, and in which they gave that up for tactics.
	actedIn
	directedIn

	// What anyone who can lead has.
	points
	leading

	// What a squad has from its leader.
	leader // the leader's ID, plus one
	boostAttack
	boostDamage
	boostArmour

	// A modifier that waits for the next action: a squad's from tactics, and anyone else's for their reactions.
	waiting
	tacticsBonus = waiting
	reactions    = waiting
)
