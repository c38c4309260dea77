package rules

// Player is someone who keeps their own sheet. They belong to any system.
var Player = &Kind{
	Word: "player", Phrase: "a player", Plural: "players",
	Help: "Declares people who keep their own sheets. They take turns and act at DM 0; " +
		"attacks on them are rolled and reported, and change nothing.",
	Example: "player Vera, Bob",
	Seats:   true,
	Stats:   []*Stat{worked(played.Word, Flag, func(*Combatant) Value { return Truth(true) })},
	Take:    func(_ *Hit, through int64) int64 { return through },
}

// commonStats are those of every kind.
var commonStats = []*Stat{
	worked("name", Word, func(c *Combatant) Value { return c.sheet.name }),
	worked("kind", Word, func(c *Combatant) Value { return c.kind.name }),
	standingStat,
	status,
	inCore(sizeCell, Stat{Option: Option{Word: "size", Takes: Figure}, Access: Readable}),
	inCore(fullSizeCell, Stat{Option: Option{Word: "full_size", Takes: Figure}, Access: Readable}),
	initiativeStat,
	SideStat,
	vigourStat,
	healthStat,
	firstWeapon,
	allWeapons,
	listed("foes", func(c, other *Combatant) bool { return other.Team() != c.Team() && c.kind.MayFight(other.kind) }),
	listed("allies", func(c, other *Combatant) bool { return other.Team() == c.Team() && other != c }),
}

var (
	standingStat = worked("standing", Flag, func(c *Combatant) Value { return Truth(c.Standing()) })
	vigourStat   = WorkedOut("vigour", (*Combatant).Vigour)
	healthStat   = worked("health", Word, func(c *Combatant) Value { return Text(c.Vitals().Health) })

	firstWeapon = worked("weapon", Arms, func(c *Combatant) Value {
		if len(c.Weapons()) == 0 {
			return Blank
		}
		return c.Weapons()[0].value
	})
	allWeapons = holding(ListType, worked("weapons", Open, func(c *Combatant) Value {
		var items []Value
		for _, weapon := range c.Weapons() {
			items = append(items, weapon.value)
		}
		return List(items)
	}))
)

// listed returns a property that lists some of those who are standing.
func listed(word string, wanted func(c, other *Combatant) bool) *Stat {
	return holding(ListType, worked(word, Open, func(c *Combatant) Value {
		var items []Value
		for other := range c.world.Present {
			if other.Standing() && wanted(c, other) {
				items = append(items, other.AsValue())
			}
		}
		return List(items)
	}))
}

func holding(t Type, s *Stat) *Stat {
	s.Holds = t
	return s
}

var initiativeStat = inCore(initiativeCell, Stat{
	Option: Option{Word: "initiative", Takes: Figure, Min: Signed},
	Access: Readable | Settable,
	Lasts:  UntilCeasefire,
	Set:    setInitiative,
})

// SideStat is the side that a combatant fights on.
var SideStat = inCore(sideCell, Stat{
	Option: Option{Word: "side", Takes: Word, Hint: "SIDE", Help: "the side to fight on"},
	Access: Declarable | Readable | Settable,
	Get:    func(c *Combatant) Value { return c.world.sides[c.Side()].name },
	Set:    setSide,
	Edits:  func(*Combatant) []Edit { return nil },
	Written: func(c *Combatant) []Arg {
		return []Arg{{Word: "side", Value: c.world.sides[c.Side()].name}}
	},
})

// inCore returns a stat whose value is in a cell that everyone has.
func inCore(cell int, s Stat) *Stat {
	s.settleAt(cell)
	return &s
}

// worked returns a property that has no cell of its own.
func worked(word string, takes Takes, get func(*Combatant) Value) *Stat {
	return &Stat{Option: Option{Word: word, Takes: takes}, Access: Readable, Kept: Nowhere, Get: get}
}

// WorkedOut returns a property that is worked out from other stats whenever it is read.
func WorkedOut(word string, get func(*Combatant) int64) *Stat {
	return worked(word, Figure, func(c *Combatant) Value { return Number(get(c)) })
}

// Members returns the size of a group, which is declared. resize makes the GM's change to it.
func Members(help string, resize func(c *Combatant, size int64) error) *Stat {
	s := inCore(sizeCell, Stat{Access: Declarable | Settable, Gauge: true})
	s.Option = Option{Word: "size", Takes: Figure, Min: 1, Required: true, Help: help}
	s.CheckSet = func(c *Combatant, e Edit) error { return c.world.roomFor(e.Value.n - c.FullSize()) }
	s.Set = func(c *Combatant, e Edit) error { return resize(c, e.Value.n) }
	return s
}

// Armour is armour points, for the kinds that have them, in a cell of their choosing.
func Armour(cell Cell) *Stat {
	return &Stat{
		Cell:   cell,
		Option: Option{Word: "armour", Takes: Figure, Help: "armour points"},
		Access: Declarable | Readable | Settable,
		Lacked: "%s is %s, and has no armour points",
		Show:   func(c *Combatant, card *Card) { card.Armour = c.kind.Property("armour").Read(c).String() },
	}
}

// Carried is the weapons of a combatant, for the kinds that have them.
var Carried = &Stat{
	Option: Option{Word: "weapon", Takes: Arms, Repeats: true, Help: "a weapon carried"},
	Access: Declarable,
	Kept:   OnSheet,
	Show: func(c *Combatant, card *Card) {
		for _, weapon := range c.Weapons() {
			card.Weapons = append(card.Weapons, Held{Gauge: Gauge{Name: weapon.Name}})
		}
	},
}
