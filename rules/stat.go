package rules

import (
	"cmp"

	"fray/rules/dice"
)

// Access is what a script may do with a stat.
type Access uint8

const (
	Declarable Access = 1 << iota // it is an option of the declaration, and so can also be read and set
	Readable                      // it is a property
	Settable                      // `set` changes it in place, without going over the declaration again
)

// Lasts is how long a stat keeps its value.
type Lasts uint8

const (
	Always         Lasts = iota
	UntilCeasefire       // then it goes back to 0
	WhileInOrder         // likewise, or until a new initiative ends a turn order that the combatant is in
)

// Storage is where a stat's value is kept.
type Storage uint8

const (
	InCell  Storage = iota // a flag, figure or choice
	InRow                  // any number of figures
	InValue                // any Value
	OnSheet                // as it was declared
	Nowhere                // it is worked out, or only shapes the declaration
)

// Stat is one thing that is true of a kind of combatant. Declaring, properties,
// `set`, cards, export and the state of a game all follow from a kind's stats.
//
// Prepare may read only the stats that are OnSheet; play may change the others.
type Stat struct {
	Option
	Label     string // on cards and among modifiers; by default Word
	Access    Access
	Lasts     Lasts
	Gauge     bool // it runs down from a maximum, which `set` may raise
	Kept      Storage
	Cell      Cell // if its system chooses one; a gauge, a declared figure or a row takes the next too
	Added     bool // a script declared it
	PerWeapon bool // each weapon has its own: `set` takes `with`, and a row follows the weapons as they come and go

	// Usual works out a default that depends on earlier stats.
	Usual func(c *Combatant) int64
	// Get works out the property, where that is more than the stat's own value.
	Get func(c *Combatant) Value
	// CheckSet refuses an edit that could never work, and Set makes it, where
	// that is more than storing the value.
	CheckSet, Set func(c *Combatant, e Edit) error
	// Covers are the stats that this one stands for, which `set` gives anew along with it.
	Covers []*Stat
	// Same reports whether two words of a stat that Repeats mean one thing; by default letter case is ignored.
	Same func(a, b string) bool
	// Refit brings what play has done to the stat into line, once `set` has amended the declaration.
	Refit func(c, was *Combatant)
	// Lacked words the refusal to set it on a kind that does not have it, from a name and a kind's phrase.
	Lacked string

	// Show adds the stat to a card. With none, a gauge or a flag shows itself.
	Show func(c *Combatant, card *Card)
	// Written and Edits say how an export declares the stat and then sets it, where the usual way will not do.
	Written func(c *Combatant) []Arg
	Edits   func(c *Combatant) []Edit
	// Describe adds the stat to a game's description. With none, a figure in a cell describes itself.
	Describe func(c *Combatant, d *Description)

	cell    int // its value, or where that is; the next cell has a gauge's maximum, a figure as declared or a row's length
	placed  bool
	choices []Value
	added   *AddedStat
}

// Edit is a value that the GM gives a stat.
type Edit struct {
	Value Value
	Extra Value   // its Count, or false to take the Value away
	With  *Weapon // whose figure it is, if the stat is one for each weapon
}

// Name returns the stat as a card or a modifier names it.
func (s *Stat) Name() string { return cmp.Or(s.Label, s.Word) }

// width returns how many cells the stat takes.
func (s *Stat) width() int {
	switch {
	case s.Added:
		return 2
	case s.Kept == OnSheet || s.Kept == Nowhere:
		return 0
	case s.Gauge || s.Kept == InRow || s.Takes == Figure && s.Access&Declarable != 0:
		return 2
	}
	return 1
}

// Type returns the type of its values, or NoType if only one of them can tell.
func (o *Option) Type() Type {
	switch o.Takes {
	case Flag:
		return TruthType
	case Figure:
		return NumberType
	case Word, Choice, Code:
		return TextType
	case DamageDice:
		return DiceType
	}
	return o.Holds
}

// Type returns the type of the stat as a property. One that Repeats is a list.
func (s *Stat) Type() Type {
	if s.Repeats {
		return ListType
	}
	return s.Option.Type()
}

// allows reports whether a script may do any of some things with the stat.
func (s *Stat) allows(access Access) bool {
	has := s.Access
	if has&Declarable != 0 {
		has |= Settable
	}
	if has&Declarable != 0 && (s.Kept != Nowhere || s.Get != nil) {
		has |= Readable
	}
	return has&access != 0
}

func constantDice(n int64) Value { return Dice(dice.Sum{Plus: n}) }

// Read returns the stat as a property of a combatant whose kind has it.
func (s *Stat) Read(c *Combatant) Value {
	if s.Get != nil {
		return s.Get(c)
	}
	return s.stored(c)
}

func (s *Stat) stored(c *Combatant) Value {
	switch {
	case s.Kept == InCell:
		return s.valueOf(c.now(s))
	case s.Kept == InValue:
		return c.valueOr(s)
	case s.Repeats:
		var items []Value
		for e := range c.sheet.entries.All(&s.Option) {
			items = append(items, e.Value)
		}
		return List(items)
	case s.Takes == Choice:
		return s.valueOf(c.sheet.entries.Choice(&s.Option))
	case s.Takes == Figure || s.Takes == Flag:
		return s.valueOf(c.sheet.entries.Number(&s.Option))
	case c.sheet.entries.Has(&s.Option):
		return c.sheet.entries.Value(&s.Option)
	case s.Takes == DamageDice:
		return constantDice(0)
	case s.Takes == Arms || s.Takes == Who:
		return Blank
	}
	return Zero(s.Type())
}

// valueOf returns what a number in the stat's cell stands for.
func (s *Stat) valueOf(n int64) Value {
	switch {
	case s.Takes == Flag:
		return Truth(n != 0)
	case s.Takes != Choice:
		return Number(n)
	case n < 0:
		return emptyText
	}
	return s.choices[n]
}

// NoChoice is the Default of a choice that may be left unmade.
const NoChoice = -1

var emptyText = Text("")

// cellValue returns what a cell holds for an entry.
func (e Entry) cellValue() int64 {
	if e.Option.Takes == Choice {
		return e.Count
	}
	return e.Value.n
}

// usual returns the value of a stat that a declaration leaves out.
func (s *Stat) usual(c *Combatant) int64 {
	if s.Usual != nil {
		return s.Usual(c)
	}
	return s.Default
}

// valueOr is Value, but gives an added stat that has none yet the least value of its type.
func (c *Combatant) valueOr(s *Stat) Value {
	if v := c.Value(s); v.typ != NoType || !s.Added {
		return v
	}
	return Zero(s.Holds)
}
