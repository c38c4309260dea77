package rules

import (
	"slices"

	"fray/rules/dice"
)

// Kind is a sort of combatant: its stats, and the few rules that make a sheet of them fight.
type Kind struct {
	Word    string // declares one
	Phrase  string // as it reads after "X is"
	Plural  string
	Help    string
	Example string // a whole script

	Side  Side // where it fights unless it is told otherwise
	Stats []*Stat

	Group    bool // it has members
	Counts   bool // it takes hits, not points of damage
	Namesake bool // its word is also a common name for one
	Seats    bool // once one is declared, new names no longer join as players
	Invites  bool // a new name that acts on it, or that it attacks, joins as a player

	// Complete fills in what a declaration implies, and refuses one that breaks a rule.
	// It also judges each `set` that amends the declaration, on a draft of its own.
	// It may read only the draft and the settings, as a Mould keeps what it makes.
	Complete func(d *Draft) error
	// ReadBlock reads a stat block as the kind's rule book writes one. A refusal is About a field's Key.
	ReadBlock func(fields []Field) (Block, error)
	// Admit refuses to let one stand on a side.
	Admit func(c *Combatant, side Side) error

	// Vigour is what `weakest` compares, as it is now and when unhurt; by default its size.
	Vigour, FullVigour func(c *Combatant) int64
	// Health is its wounds in a few words. A kind with none keeps no figures.
	Health func(c *Combatant) string
	// Outlook is the attack bonus to report as it loses members.
	Outlook func(c *Combatant) int64

	// Armour and ExtraArmour, if they are set, are the chosen cells of stats that together are a hit's Armour.
	Armour, ExtraArmour Cell
	// Guard fills in whatever else stands between a hit and its target.
	Guard func(h *Hit)
	// Take applies what got through, and returns what was really lost.
	Take func(h *Hit, through int64) (lost int64)
	// Heal restores some points, or with Fully all of them.
	Heal func(c *Combatant, points int64)
	// Settle works out its status from its figures.
	Settle func(c *Combatant)

	// Kill takes its figures to those of the dead; by default a group loses its members.
	// With DiesOfWounds, Settle then finds it dead by them.
	Kill         func(c *Combatant)
	DiesOfWounds bool

	// Skill is its level in a skill, as a check would use it.
	Skill func(c *Combatant, name string) int64

	Initiative *InitiativeDice
	// Early is a flag that puts it first in round 1, and EarlyNote says so in the transcript.
	Early     *Stat
	EarlyNote string

	// Arm prepares its automatic turn, which is kept until its sheet or the settings change; by default its one `attack`.
	Arm func(c *Combatant) (AutoTurn, error)

	// The rest is filled in on the copy that a Rulebook keeps.
	base     *Kind
	fell     []func(*Combatant) // the Fell of its system, or for a player of each
	isPlayer bool               // that is Player
	system   *System
	camp     int // the index of its system in the roster, or neutral
	name     Value
	declared []*Stat
	options  []*Option // of each of those
	cells    int
	verbs    map[string]*Verb
	readable []*Stat  // by Property
	figures  []figure // likewise
	words    *lexicon
	settable []*Stat  // by Property
	lineage  []string // its word, then those of the kinds that it is made from
	plain    *Kind    // as it is without added stats and verbs
	added    *AddedKind

	ownInitiative func(c *Combatant) (result int64, working string) // a script's, in place of Initiative

	// These are for a kind with its own health.
	ownSize, vigour, armour *Stat
	damage                  Damage
	healOwn                 func(c *Combatant, points int64)
	takesPlainHits          bool
	wounds                  []string
	changes                 Mentions
	vigourCell              int // that has its vigour, or 0 if that must be worked out

	fleeting [WhileInOrder + 1]fleeting // by how long they last
}

// fleeting is the stats that are cleared at some moment.
type fleeting struct {
	cells  []int
	values []*Stat // those that are kept InValue
}

// figure is where a property is, if it is just the number in a cell.
type figure struct {
	cell   uint16 // or 0
	isSize bool   // it is the StoredSize
	isOwn  bool   // it is a script's own, and may be assigned
}

// StoredSizeWord is the property that is StoredSize. No script can write it.
const StoredSizeWord = "stored size"

// Fully is the points that heal everything.
const Fully = MaxFigure * MaxMembers

// InitiativeDice is how someone's initiative is rolled.
type InitiativeDice struct {
	Dice   *dice.Ready
	Edge   func(c *Combatant) Mod // may be nil
	Offset int64
}

// EdgeOf returns someone's Edge, which may be 0.
func (how *InitiativeDice) EdgeOf(c *Combatant) (edge Mod) {
	if how.Edge != nil {
		edge = how.Edge(c)
	}
	return edge
}

// Is reports whether the kind is the one that a system registered, or is made from it.
func (k *Kind) Is(registered *Kind) bool { return k.base == registered }

// System returns the game that the kind belongs to, or nil if it belongs to any.
func (k *Kind) System() *System { return k.system }

// Options returns the options of the kind's declaration.
func (k *Kind) Options() []*Option { return k.options }

// Option returns the one of its Options that a word names, or nil.
func (k *Kind) Option(word string) *Option { return findOption(k.options, word) }

// Verb returns what a word makes the kind do, or nil.
func (k *Kind) Verb(word string) *Verb { return k.verbs[word] }

// Property returns the stat that a word reads, or nil.
func (k *Kind) Property(word string) *Stat { return k.PropertyAt(k.words.find(word)) }

// PropertyAt is Property for a word that has been numbered.
func (k *Kind) PropertyAt(p Property) *Stat {
	if i := uint(p); i < uint(len(k.readable)) {
		return k.readable[i]
	}
	return nil
}

// Settable returns the stat that a word sets, or nil.
func (k *Kind) Settable(word string) *Stat {
	if p := k.words.find(word); uint(p) < uint(len(k.settable)) {
		return k.settable[p]
	}
	return nil
}

// Words returns, in order of the alphabet, the words of the stats that allow some access.
func (k *Kind) Words(access Access) (words []string) {
	for _, s := range k.Stats {
		if s.allows(access) {
			words = append(words, s.Word)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// MayFight reports whether the two kinds can attack each other.
func (k *Kind) MayFight(other *Kind) bool {
	return k.system == other.system || k.system == nil || other.system == nil
}

// index works out what follows from the kind's stats, which have their cells.
func (k *Kind) index() {
	k.name = Text(k.Word)
	k.readable, k.figures, k.settable = nil, nil, nil
	k.declared, k.options, k.fleeting = nil, nil, [len(k.fleeting)]fleeting{}
	k.cells = coreCells
	k.listStoredSize()
	for _, s := range k.Stats {
		k.list(s)
	}
	for _, s := range k.declared {
		k.listFull(s)
	}
}

func (k *Kind) listStoredSize() {
	size := figure{cell: sizeCell}
	if k.ownSize != nil {
		size = figure{cell: uint16(k.ownSize.cell), isSize: true, isOwn: k.base == unaffiliated} // a person has no size to set
	}
	k.vigourCell = int(size.cell)
	putAt(&k.figures, k.words.number(StoredSizeWord), size)
}

// figure returns where a property is, if it is just the number in a cell.
func (k *Kind) figure(p Property) figure {
	if i := uint(p); i < uint(len(k.figures)) {
		return k.figures[i]
	}
	return figure{}
}

func (k *Kind) list(s *Stat) {
	k.cells = max(k.cells, s.cell+s.width())
	if s.Access&Declarable != 0 {
		k.declared = append(k.declared, s)
		k.options = append(k.options, &s.Option)
	}
	if s.Access&Readable != 0 || s.allows(Readable) && k.Property(s.Word) == nil {
		k.makeReadable(s)
	}
	if s.Access&Settable != 0 || s.allows(Settable) && k.Settable(s.Word) == nil {
		putAt(&k.settable, k.words.number(s.Word), s)
	}
	if s.Added && s.Word == "vigour" {
		k.vigour, k.vigourCell = s, int(k.figure(k.words.number(s.Word)).cell)
	}
	if s.Added && s.Word == "armour" && s.Takes == Figure && k.base == unaffiliated {
		k.armour, k.Guard = s, guardOwn
	}
	switch f := &k.fleeting[s.Lasts]; {
	case s.Lasts == Always:
	case s.Kept == InValue:
		f.values = append(f.values, s)
	default:
		f.cells = append(f.cells, s.cell)
	}
}

func (k *Kind) makeReadable(s *Stat) {
	var stored figure
	switch {
	case s.Get == nil && s.Kept == InCell && s.Takes == Figure:
		stored = figure{cell: uint16(s.cell), isOwn: s.Added}
	case s.Added && s.added.SameAs != "":
		stored.cell = k.figure(k.words.number(s.added.SameAs)).cell
	}
	p := k.words.number(s.Word)
	putAt(&k.readable, p, s)
	putAt(&k.figures, p, stored)
}

func putAt[T any](table *[]T, p Property, value T) {
	*table = append(*table, make([]T, max(0, int(p)+1-len(*table)))...)
	(*table)[p] = value
}

// listFull lets a declared figure be read and set as it was declared, with full_ before its word.
func (k *Kind) listFull(s *Stat) {
	if s.Takes != Figure || !s.HasFull() || k.Settable(fullPrefix+s.Word) != nil {
		return
	}
	full := s.fullStat()
	putAt(&k.settable, k.words.number(full.Word), full)
	if k.Property(full.Word) == nil {
		k.makeReadable(full)
	}
}

// StatWords returns, in order of the alphabet, the stats that allow some access in any of some kinds.
func StatWords(kinds []*Kind, access Access) (words []string) {
	for _, kind := range kinds {
		words = append(words, kind.Words(access)...)
	}
	slices.Sort(words)
	return slices.Compact(words)
}
