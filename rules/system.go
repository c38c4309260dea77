package rules

import (
	"slices"
	"sync"
)

// System is one game, as data.
type System struct {
	Name     string
	Example  string // a short script that shows it at its most typical, for `help`
	Kinds    []*Kind
	Verbs    []*Verb
	Settings []*Setting
	Marks    []*Mark
	Gear     *Gear

	// A player belongs to any system. Each may keep figures for them, and roll
	// their initiative when most of their foes are its own.
	PlayerStats      []*Stat
	PlayerInitiative *InitiativeDice
	// PlayerAdvice says what to do instead, if a player's attacks cannot be rolled against its kinds.
	PlayerAdvice string

	Slips []Slip

	// Fell is told of each of its combatants, and each player, who stops standing.
	Fell func(c *Combatant)
}

// Slip is a known wrong way of writing one of a system's statements, and what was meant. lang.Advice has the notation.
type Slip struct {
	Typed string
	Meant string
	Say   string
	In    []string
}

// Mark is something that may be true of an action's Outcome in one system.
type Mark struct {
	Word  string // the property of `last`
	Label string // in the odds of an action; with none, they leave it out

	bit Marks
}

// Marks is a set of Mark.
type Marks uint64

// Has reports whether the set holds a mark.
func (set Marks) Has(m *Mark) bool { return set&m.bit != 0 }

// Put adds a mark to the set if something holds.
func (set *Marks) Put(m *Mark, holds bool) {
	if holds {
		*set |= m.bit
	}
}

// Rulebook is the systems that a game is played under. It never changes.
type Rulebook struct {
	Systems  []*System
	Kinds    []*Kind // the player first, then each system's
	Verbs    []*Verb
	Settings []*Setting
	Marks    []*Mark

	// WeaponStats are those that have been added for every sort of gear.
	WeaponStats []*Stat

	addedStats []*AddedStat
	addedVerbs []*AddedVerb // the last of Verbs
	house      *house
	words      *lexicon
}

// registry numbers the stats, settings and marks of every system once, as rulebooks may share a system.
var registry struct {
	sync.Mutex
	settings, marks int
	playerCells     []bool
}

// NewRulebook registers some systems.
func NewRulebook(systems ...*System) (*Rulebook, error) {
	registry.Lock()
	defer registry.Unlock()
	if err := checkSystems(systems); err != nil {
		return nil, err
	}
	book := &Rulebook{Systems: systems, words: &lexicon{numbers: map[string]Property{}}}
	player := book.addKind(Player, nil)
	for _, system := range systems {
		player.Stats = append(player.Stats, system.PlayerStats...)
		for _, kind := range system.Kinds {
			book.addKind(kind, system)
		}
		book.Verbs = append(book.Verbs, system.Verbs...)
		book.Settings = append(book.Settings, system.Settings...)
		book.Marks = append(book.Marks, system.Marks...)
	}
	book.Verbs = append(book.Verbs, handVerbs...)
	book.Settings = append(book.Settings, ties)
	slices.SortStableFunc(book.Settings, func(a, b *Setting) int { return int(OneIf(a.Later) - OneIf(b.Later)) })
	book.placeStats()
	book.number()
	book.indexKinds()
	if err := checkCells(book.Kinds); err != nil {
		return nil, err
	}
	book.house = defaultHouse(book)
	return book, nil
}

// addKind keeps a copy of a kind, with the stats that everyone has after its own.
func (b *Rulebook) addKind(registered *Kind, system *System) *Kind {
	kind := *registered
	kind.base, kind.system, kind.words = registered, system, b.words
	kind.isPlayer = registered == Player
	for _, s := range b.Systems {
		if s.Fell != nil && (s == system || kind.isPlayer) {
			kind.fell = append(kind.fell, s.Fell)
		}
	}
	kind.camp = slices.Index(b.Systems, system) + 1
	kind.lineage, kind.plain = []string{kind.Word}, &kind
	kind.Stats = slices.Concat(registered.Stats, commonStats)
	if registered != Player {
		kind.Stats = slices.Concat(registered.Stats, []*Stat{played}, commonStats)
	}
	b.Kinds = append(b.Kinds, &kind)
	return &kind
}

// placeStats gives each new stat the first cells that are free in every kind that has it.
func (b *Rulebook) placeStats() {
	taken := make([][]bool, len(b.Kinds))
	taken[0] = registry.playerCells
	for i, kind := range b.Kinds {
		for _, s := range kind.Stats {
			if s.Cell != AnyCell && !s.placed {
				s.settleAt(int(s.Cell))
			}
			if s.placed {
				taken[i] = occupy(taken[i], s)
			}
		}
	}
	for _, kind := range b.Kinds {
		for _, s := range kind.Stats {
			if !s.placed {
				b.place(s, taken)
			}
		}
	}
	registry.playerCells = taken[0]
}

func (b *Rulebook) place(s *Stat, taken [][]bool) {
	var holders []int
	for i, kind := range b.Kinds {
		if slices.Contains(kind.Stats, s) {
			holders = append(holders, i)
		}
	}
	clashes := func(holder int) bool {
		cells := taken[holder]
		return slices.Contains(cells[min(s.cell, len(cells)):min(s.cell+s.width(), len(cells))], true)
	}
	s.cell = coreCells
	for slices.ContainsFunc(holders, clashes) {
		s.cell++
	}
	for _, holder := range holders {
		taken[holder] = occupy(taken[holder], s)
	}
	s.settleAt(s.cell)
}

func (s *Stat) settleAt(cell int) { s.cell, s.placed, s.choices = cell, true, texts(s.Choices) }

func occupy(cells []bool, s *Stat) []bool {
	for cell := s.cell; cell < s.cell+s.width(); cell++ {
		for cell >= len(cells) {
			cells = append(cells, false)
		}
		cells[cell] = true
	}
	return cells
}

func texts(words []string) []Value {
	values := make([]Value, len(words))
	for i, word := range words {
		values[i] = Text(word)
	}
	return values
}

// number gives each new setting and mark its place, and tells gear and verbs whose they are.
func (b *Rulebook) number() {
	for _, setting := range b.Settings {
		if setting.number == 0 {
			registry.settings++
			setting.number = registry.settings
		}
	}
	for _, mark := range b.Marks {
		if mark.bit == 0 {
			mark.bit = 1 << registry.marks
			registry.marks++
		}
	}
	for _, system := range b.Systems {
		if system.Gear != nil && system.Gear.system == nil {
			system.Gear.register(system)
		}
		for _, verb := range system.Verbs {
			if verb.system == nil {
				verb.system = system
			}
		}
	}
}

// indexKinds gives each kind the first verb of each word that is for it.
func (b *Rulebook) indexKinds() {
	for _, kind := range b.Kinds {
		kind.index()
		kind.verbs = map[string]*Verb{}
		for _, verb := range b.Verbs {
			if kind.verbs[verb.Word] == nil && (verb.For == nil || slices.Contains(verb.For, kind.base)) {
				kind.verbs[verb.Word] = verb
			}
		}
	}
}

// Kind returns the kind that a word declares, or nil.
func (b *Rulebook) Kind(word string) *Kind {
	for _, kind := range b.Kinds {
		if kind.Word == word {
			return kind
		}
	}
	return nil
}

// KindsThat returns the kinds of which something is true.
func (b *Rulebook) KindsThat(holds func(*Kind) bool) []*Kind {
	return slices.DeleteFunc(slices.Clone(b.Kinds), func(k *Kind) bool { return !holds(k) })
}

// Gear returns the sort of weapon that a word declares, or nil.
func (b *Rulebook) Gear(word string) *Gear {
	for _, system := range b.Systems {
		if system.Gear != nil && system.Gear.Word == word {
			return system.Gear
		}
	}
	return nil
}

// Setting returns the house rule of that name, or nil.
func (b *Rulebook) Setting(name string) *Setting {
	for _, setting := range b.Settings {
		if setting.Word == name {
			return setting
		}
	}
	return nil
}
