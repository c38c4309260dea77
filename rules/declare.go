package rules

import (
	"slices"

	"fray/lang/spell"
)

// AboutName is what an Error is about if the name being declared is at fault.
const AboutName = "subject"

// Draft is a combatant who is being declared, and is not yet in the game.
type Draft struct {
	*Combatant
	Given Entries
}

// Declare sets a stat and, for a gauge, its maximum.
func (d *Draft) Declare(s *Stat, n int64) {
	d.put(s.cell, n)
	if s.width() == 2 {
		d.put(s.cell+1, n)
	}
}

// Gave reports whether the declaration gave a stat.
func (d *Draft) Gave(s *Stat) bool { return d.Given.Has(&s.Option) }

// Carry adds a weapon to those that it carries.
func (d *Draft) Carry(weapon *Weapon) { d.sheet.weapons = append(d.sheet.weapons, weapon) }

// Declare adds a combatant of the kind that a word names. If it is refused, nothing has changed.
func (w *World) Declare(kindWord, name string, args ...Arg) (*Combatant, error) {
	return w.DeclareBlock(kindWord, name, Block{Args: args})
}

// Block is what a stat block says: a declaration, and any wounds that the newcomer starts with.
type Block struct {
	Args []Arg
	Hurt func(c *Combatant) error // nil if there are none
}

// DeclareBlock is Declare for what a kind's ReadBlock has read.
func (w *World) DeclareBlock(kindWord, name string, block Block) (*Combatant, error) {
	return w.declare(nil, kindWord, name, block)
}

func (w *World) declare(mould *Mould, kindWord, name string, block Block) (*Combatant, error) {
	kind := w.book.Kind(kindWord)
	if kind == nil {
		return nil, Refuse("", "there is no kind of combatant called %s", spell.Quote(kindWord))
	}
	if err := CheckName(AboutName, name); err != nil {
		return nil, err
	}
	args := w.withDefaults(kind, block.Args)
	if err := w.roomForOne(); err != nil {
		return nil, err
	}
	given, err := w.bind(w.scratch[:0], kind.options, args, kind.system, func(word string) error {
		return Refuse(word, "%s has no option %s", kind.Word, word)
	})
	if err != nil {
		return nil, err
	}
	w.scratch = given
	c, work := w.addPerson(), w.Dice.Work
	err = w.draft(c, kind, name, given)
	if err == nil && mould != nil && !w.hasDefaults(kind) {
		mould.keepDraft(c, given, w.Dice.Work-work)
	}
	if err == nil {
		err = c.mayJoin(given)
	}
	if err != nil {
		w.dropPerson()
		return nil, err
	}
	return c, w.admit(c, given, block.Hurt)
}

// hasDefaults reports whether a script adds arguments to the kind's declarations, which may differ each time.
func (w *World) hasDefaults(kind *Kind) bool {
	for k := kind; k != nil && k.added != nil; k = w.book.Kind(k.added.Like) {
		if k.added.Defaults != nil {
			return true
		}
	}
	return false
}

// addPerson returns the combatant with the next ID, who is still whoever last had it.
func (w *World) addPerson() *Combatant {
	id := len(w.people)
	w.resizePeople(id + 1)
	return w.people[id]
}

func (w *World) dropPerson() { w.resizePeople(len(w.people) - 1) }

// draft fills in a newcomer's cells and sheet.
func (w *World) draft(c *Combatant, kind *Kind, name string, given Entries) error {
	old, blank := c.sheet, &w.drafting
	*blank = sheet{kind: kind, entries: blank.entries[:0], weapons: blank.weapons[:0]}
	if old != nil && old.name.Text() == name {
		blank.name = old.name
	} else {
		blank.name = Text(name)
	}
	c.makeup = makeup{kind: kind, camp: kind.camp, sheet: blank}
	defer func() { c.sheet = keep(blank, old) }()

	c.clearCells()
	c.near[playedCell] = OneIf(c.Is(Player))
	c.near[sideCell], c.near[sizeCell], c.near[fullSizeCell] = int64(kind.Side), 1, 1
	d := &w.newcomer
	*d = Draft{c, given}
	return d.complete()
}

// mayJoin refuses a newcomer who may not stand on the side that it is declared on.
func (c *Combatant) mayJoin(given Entries) error {
	if c.kind.Admit == nil {
		return nil
	}
	if side := given.Text(&SideStat.Option); side != "" {
		return c.mayStandOn(c.world.FindSide(side))
	}
	return c.mayStandOn(c.kind.Side)
}

// keep returns a lasting copy of a drafted sheet. A simulation declares the same
// people in run after run; giving them the last run's sheet keeps their attacks prepared.
func keep(drafted, old *sheet) *sheet {
	if drafted.equals(old) {
		return old
	}
	return &sheet{drafted.name, drafted.kind, slices.Clone(drafted.entries), slices.Clone(drafted.weapons)}
}

// equals reports whether another sheet, which may be nil, says the same.
func (s *sheet) equals(other *sheet) bool {
	return other != nil && s.name.Text() == other.name.Text() && s.kind == other.kind &&
		slices.Equal(s.entries, other.entries) && slices.Equal(s.weapons, other.weapons)
}

// complete fills in the draft, and has its kind judge it.
func (d *Draft) complete() error {
	if err := d.fill(); err != nil || d.kind.Complete == nil {
		return err
	}
	return d.kind.Complete(d)
}

// fill gives each declared stat its value, or else its default.
func (d *Draft) fill() error {
	if err := d.fillSheet(); err != nil {
		return err
	}
	for _, s := range d.kind.declared {
		if !s.isDrafted() {
			continue
		}
		if e := d.Given.Find(&s.Option); e != nil {
			d.Declare(s, e.cellValue())
		} else {
			d.Declare(s, s.usual(d.Combatant))
		}
	}
	return d.world.roomFor(d.Size())
}

func (d *Draft) fillSheet() error {
	for _, e := range d.Given {
		s := d.kind.declared[slices.Index(d.kind.options, e.Option)]
		if s.Kept == OnSheet {
			d.sheet.entries = append(d.sheet.entries, e)
		} else if s.Usual != nil {
			// With no value, it only notes that the stat was given, and is not to follow the others.
			d.sheet.entries = append(d.sheet.entries, Entry{Option: e.Option})
		}
		if s == Carried {
			d.Carry(e.Value.Weapon())
		}
	}
	if len(d.sheet.weapons) == 0 && slices.Contains(d.kind.declared, Carried) {
		standard := d.world.Standard(d.kind.system.Gear)
		d.sheet.entries = append(d.sheet.entries, Carried.Is(standard.value))
		d.Carry(standard)
	}
	d.world.Dice.Work += int64(len(d.Given) * len(d.Given) / 4)
	if len(d.Given) <= maxListed {
		return nil
	}
	for _, o := range d.kind.options {
		if d.Given.Len(o) > maxListed {
			return Refuse(o.Word, "too many %ss: the limit is 1,000 for one combatant", o.Word)
		}
	}
	return nil
}

func (c *Combatant) mayStandOn(side Side) error {
	if c.kind.Admit == nil {
		return nil
	}
	return c.kind.Admit(c, side)
}

func (w *World) roomForOne() error {
	if len(w.people) >= MaxCombatants {
		return RefuseNow("", "too many combatants: the limit is 10,000")
	}
	return nil
}

func (w *World) roomFor(members int64) error {
	if w.members+members > MaxMembers {
		return RefuseNow("size", "too many members: the limit is 1,000,000 among all combatants")
	}
	return nil
}

// admit puts a newcomer on a side, and in the turn order if one is running.
func (w *World) admit(c *Combatant, given Entries, hurt func(*Combatant) error) error {
	if side := given.Text(&SideStat.Option); side != "" {
		c.near[sideCell] = int64(w.sideNamed(side))
	}
	c.putSide(c.Side())
	w.members += c.Size()
	w.makeRoom(c.id)
	w.enrol(c)
	if c.kind != c.kind.plain {
		if err := c.fillAdded(given); err != nil {
			return err
		}
	}
	if hurt != nil {
		if err := hurt(c); err != nil {
			return err
		}
	}
	w.rerank(c)
	if w.Listen != nil {
		w.Listen(Declared{c.Card()})
		c.noteIfUnharmable()
	}
	if w.round > 0 {
		return w.arrive(c)
	}
	return nil
}

// fillAdded gives a newcomer its added stats. Their defaults may read the whole of it.
func (c *Combatant) fillAdded(given Entries) error {
	if c.kind.ownSize != nil {
		c.put(c.kind.ownSize.cell, c.Size())
	}
	var few [16]*Stat
	missing := few[:0]
	for _, s := range c.kind.Stats[len(c.kind.plain.Stats):] {
		if e := given.Find(&s.Option); e != nil {
			s.declareAdded(c, e.Value)
		} else {
			missing = append(missing, s)
		}
	}
	if err := c.takeDefaults(missing); err != nil || c.kind.ownSize == nil {
		return err
	}
	c.put(c.kind.ownSize.cell+1, c.Vigour())
	c.settle()
	return nil
}
