package rules

import (
	"slices"

	"fray/lang/spell"
)

// ID names a combatant within a World. IDs count up from 0, in order of declaration.
type ID int32

// Nobody is the ID of no combatant.
const Nobody ID = -1

// Status is a combatant's state in the fight.
type Status uint8

const (
	Standing Status = iota
	Stunned
	Down
	Dead
	Withdrawn // out of the fight, with all its figures
	Gone
)

// StatusNames are the words for each Status.
var StatusNames = []string{"standing", "stunned", "down", "dead", "withdrawn", "gone"}

func (s Status) String() string { return StatusNames[s] }

// MarshalText writes a Status as its word.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// The cells that every combatant starts with.
const (
	statusCell = iota
	sideCell
	teamCell // the side that it counts for
	sizeCell // living members; above 0 exactly when standing or withdrawn
	fullSizeCell
	initiativeCell
	tookTurnCell // the round of its latest turn
	placeCell    // a placing
	stunCell     // turns still to lose
	playedCell
	lotCell // breaks a tie of initiative
	coreCells
)

// Cell is the place of a figure among a combatant's. A system may choose it for a stat, from FirstCell on, and read it with At.
type Cell int

const (
	AnyCell   Cell = 0         // leaves the choice to the Rulebook
	FirstCell Cell = coreCells // is the first that a system may choose
)

// nearCells is how many cells lie in the Combatant itself, where reading one follows no pointer. A system's kind may have no more.
const nearCells = 48

// Combatant is anyone who fights. Every figure that can change is one of its
// cells, so copying, rewinding and comparing states need know nothing of kinds.
//
// A pointer to one is good for the life of its World: it always shows whoever
// has its ID now. The methods that change it are for a system's own rules.
type Combatant struct {
	near [nearCells]int64
	far  []int64 // the cells after those
	rows []int64 // a row's two cells hold its start here, and its length
	makeup

	world   *World
	touched *byte // its place in the World's list, as finding that would cost more than most changes
	id      ID
	armed   armed

	position        uint8 // in the turn order, unless that has changed since
	overflowTouched bool  // its far cells or rows are among what has changed
}

// makeup is the part of a Combatant that is never written through, so that copies share it.
type makeup struct {
	kind   *Kind
	camp   int // its kind's, one step nearer
	sheet  *sheet
	tags   []Tag
	values []Value // each stat's cell holds its place here, from 1
}

// sheet is what play does not change. It is replaced, never changed, so a prepared action can tell that it still holds.
type sheet struct {
	name    Value
	kind    *Kind
	entries Entries
	weapons []*Weapon
}

func (c *Combatant) copyFrom(from *Combatant) {
	c.near = from.near
	c.copyOverflow(from)
	c.overflowTouched = true
}

func (c *Combatant) copyOverflow(from *Combatant) {
	c.makeup = from.makeup
	Refill(&c.far, from.far)
	Refill(&c.rows, from.rows)
}

func (c *Combatant) same(other *Combatant) bool {
	return c.sheet == other.sheet && c.near == other.near && slices.Equal(c.far, other.far) && slices.Equal(c.rows, other.rows) &&
		slices.Equal(c.tags, other.tags) && slices.EqualFunc(c.values, other.values, Value.Identical)
}

// cell returns one of the combatant's cells.
func (c *Combatant) cell(i int) int64 {
	if uint(i) < nearCells {
		return c.near[i]
	}
	return c.far[i-nearCells]
}

// now and full are Get and Max for a stat that may be a script's.
func (c *Combatant) now(s *Stat) int64  { return c.cell(s.cell) }
func (c *Combatant) full(s *Stat) int64 { return c.cell(s.cell + 1) }

// clearCells gives the combatant the cells of its kind, all 0.
func (c *Combatant) clearCells() {
	far := max(0, c.kind.cells-nearCells)
	c.near, c.far, c.rows = [nearCells]int64{}, slices.Grow(c.far[:0], far)[:far], c.rows[:0]
	clear(c.far)
	c.touchOverflow()
}

// overflow returns how many figures it has beyond the near cells.
func (c *Combatant) overflow() int { return len(c.far) + len(c.rows) }

// World returns the game that the combatant is in.
func (c *Combatant) World() *World { return c.world }

// ID returns the combatant's ID.
func (c *Combatant) ID() ID { return c.id }

// Name returns the name as it was declared.
func (c *Combatant) Name() string { return c.sheet.name.ref.text }

// AsValue returns the combatant as a Value.
func (c *Combatant) AsValue() Value { return Value{int64(c.id), c.sheet.name.ref, CombatantType} }

// Kind returns what the combatant was declared as.
func (c *Combatant) Kind() *Kind { return c.kind }

// Is reports whether the combatant is of a kind that a system registered.
func (c *Combatant) Is(kind *Kind) bool { return c.kind.base == kind }

// Status returns the combatant's state in the fight.
func (c *Combatant) Status() Status { return Status(c.near[statusCell]) }

// Standing reports whether the combatant can act and be attacked.
func (c *Combatant) Standing() bool { return c.Status() == Standing }

// Side returns the side that it fights on.
func (c *Combatant) Side() Side { return Side(c.near[sideCell]) }

// Size returns its living members: for a person, 1 while standing.
func (c *Combatant) Size() int64 { return c.near[sizeCell] }

// FullSize returns the most members that it has had.
func (c *Combatant) FullSize() int64 { return c.near[fullSizeCell] }

// Several reports whether it is spoken of as more than one.
func (c *Combatant) Several() bool { return c.FullSize() > 1 }

// Initiative returns its latest initiative.
func (c *Combatant) Initiative() int64 { return c.near[initiativeCell] }

// Stun returns the turns that it has still to lose.
func (c *Combatant) Stun() int64 { return c.near[stunCell] }

// SetStun sets the turns that it has still to lose. Its kind's Settle makes it Stunned.
func (c *Combatant) SetStun(turns int64) { c.putNear(stunCell, turns) }

// Get returns the present value of one of its kind's stats: a figure, 1 for a flag that is on, or the index of a choice.
//
// Like Flag, Max, Put, Row, Value and the rest that take a Stat, it is for a system's own rules, and checks nothing:
// a stat of another kind, or a script's, gives a wrong figure or panics. Other code reads with Kind().Property and Stat.Read,
// and changes with Settable and Assign.
func (c *Combatant) Get(s *Stat) int64 { return c.near[s.cell] }

// At is Get for a stat whose Cell its system has chosen. With a constant, that is one step where Get takes five.
func (c *Combatant) At(cell Cell) int64 { return c.near[cell] }

// Edit returns the figure in such a cell, for the caller to change at once.
func (c *Combatant) Edit(cell Cell) *int64 {
	c.touch()
	return &c.near[cell]
}

// Figure is the quick way to read a property that is a stored number. For any other it reports false.
func (c *Combatant) Figure(p Property) (n int64, stored bool) {
	if cell := c.kind.figure(p).cell; cell != 0 {
		return c.cell(int(cell)), true
	}
	return 0, false
}

// Flag reports whether one of its kind's flags is on.
func (c *Combatant) Flag(s *Stat) bool { return c.Get(s) != 0 }

// Max returns the maximum of a gauge.
func (c *Combatant) Max(s *Stat) int64 { return c.near[s.cell+1] }

// Put changes one of its kind's stats, and judges nothing. Like Get it is unchecked; the checked way is Settable and Assign.
func (c *Combatant) Put(s *Stat, n int64) { c.putNear(s.cell, n) }

// Add adds to a stat.
func (c *Combatant) Add(s *Stat, n int64) { c.Put(s, c.Get(s)+n) }

// Drain takes up to n off a stat, and returns what it took.
func (c *Combatant) Drain(s *Stat, n int64) (taken int64) {
	left := c.Get(s)
	taken = min(n, left)
	c.Put(s, left-taken)
	return taken
}

// Restore puts up to n back on a gauge, and returns what it put.
func (c *Combatant) Restore(s *Stat, n int64) (gained int64) {
	gained = min(n, c.Max(s)-c.Get(s))
	c.Add(s, gained)
	return gained
}

// putNear is put for a cell that is known to be near.
func (c *Combatant) putNear(cell int, n int64) {
	c.near[cell] = n
	c.touch()
}

func (c *Combatant) put(cell int, n int64) {
	if uint(cell) < nearCells {
		c.putNear(cell, n)
		return
	}
	c.far[cell-nearCells] = n
	c.touchOverflow()
}

// touch notes a change, for Rewind and for comparing states.
func (c *Combatant) touch() { *c.touched = 1 }

// touchOverflow notes one to the far cells or the rows.
func (c *Combatant) touchOverflow() { *c.touched, c.overflowTouched = 1, true }

// EditRow returns a row of figures, which the caller may change in place until the next SetRow.
func (c *Combatant) EditRow(s *Stat) []int64 {
	c.touchOverflow()
	return c.Row(s)
}

// EditPart is EditRow for a part of a row, whose Cell its system has chosen.
func (c *Combatant) EditPart(row Cell, from, to int64) []int64 {
	c.touchOverflow()
	return c.rows[c.At(row)+from : c.At(row)+to]
}

// Row returns one of its kind's rows of figures, for reading. Like Get it is unchecked; the checked way is Card.
func (c *Combatant) Row(s *Stat) []int64 {
	return c.rows[c.Get(s):][:c.Max(s)]
}

// SetRow gives a row a new length, and returns it. Figures that it gains are 0.
func (c *Combatant) SetRow(s *Stat, length int64) []int64 {
	start, old := c.Get(s), c.Max(s)
	if old == 0 {
		start = int64(len(c.rows))
	}
	if length > old {
		c.rows = append(c.rows, make([]int64, length-old)...)
		copy(c.rows[start+length:], c.rows[start+old:])
		clear(c.rows[start+old : start+length])
	} else {
		c.rows = slices.Delete(c.rows, int(start+length), int(start+old))
	}
	if isLast := start+length == int64(len(c.rows)); !isLast {
		for _, other := range c.kind.Stats {
			if other.Kept == InRow && other != s && c.Get(other) > start {
				c.Add(other, length-old)
			}
		}
	}
	c.put(s.cell, start*OneIf(length > 0))
	c.put(s.cell+1, length)
	c.world.Dice.Work += length
	return c.EditRow(s)
}

// Value returns a stat that is kept InValue.
func (c *Combatant) Value(s *Stat) Value { return c.valueAt(s.cell) }

func (c *Combatant) valueAt(cell int) Value {
	if place := c.cell(cell); place > 0 {
		return c.values[place-1]
	}
	return Value{}
}

// PutValue changes a stat that is kept InValue.
func (c *Combatant) PutValue(s *Stat, v Value) { c.putValueAt(s.cell, v) }

func (c *Combatant) putValueAt(cell int, v Value) {
	if c.valueAt(cell) == v {
		return
	}
	values := c.world.valueLists.begin(c.values)
	if c.cell(cell) == 0 {
		values = append(values, v)
		c.put(cell, int64(len(values)))
	}
	values[c.cell(cell)-1] = v
	c.values = c.world.valueLists.keep(values)
	c.touchOverflow()
	c.world.Dice.Work += int64(len(c.values)) + v.writingWork() // each digest of the game will write it
}

// reset clears the stats that last only so long.
func (c *Combatant) reset(lasts Lasts) {
	for _, cell := range c.kind.fleeting[lasts].cells {
		c.near[cell] = 0
	}
	for _, s := range c.kind.fleeting[lasts].values {
		c.PutValue(s, Value{})
	}
	c.touch()
}

// Sheet returns the stats that are kept OnSheet, in the order declared.
func (c *Combatant) Sheet() Entries { return c.sheet.entries }

// Weapons returns what it carries. The list must not be changed.
func (c *Combatant) Weapons() []*Weapon { return c.sheet.weapons }

// NotCarried is the slot of a weapon that is not among Weapons.
const NotCarried = -1

// Unarmed asks Prepare for its system's weapon of last resort.
const Unarmed = -2

// Slot returns the index in Weapons of the first of that name, or NotCarried.
func (c *Combatant) Slot(name string) int {
	return slices.IndexFunc(c.sheet.weapons, func(w *Weapon) bool { return spell.Same(w.Name, name) })
}

// Vigour is what `weakest` and `strongest` compare.
func (c *Combatant) Vigour() int64 {
	if c.kind.Vigour == nil {
		return c.Size()
	}
	return c.kind.Vigour(c)
}

// Has reports whether it has a tag of that name, or was declared with the word as one of its Traits.
func (c *Combatant) Has(word string) bool {
	isTrait := func(e Entry) bool { return e.Option.Trait && spell.Same(e.Value.Text(), word) }
	return c.tagIndex(word) >= 0 || slices.ContainsFunc(c.sheet.entries, isTrait)
}

// Need refuses a combatant who is not of the kind that something needs.
func (c *Combatant) Need(about string, kind *Kind, what string) error {
	if c.Is(kind) {
		return nil
	}
	return Refuse(about, "%s needs %s, and %s is %s", what, kind.Phrase, c.Name(), c.kind.Phrase)
}
