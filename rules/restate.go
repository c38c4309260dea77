package rules

import (
	"slices"

	"fray/lang/spell"
)

// This file lets `set` change whatever a declaration can say. The combatant is drafted
// again from an amended declaration, so its kind's rules judge the change, and then takes on what differs.

const fullPrefix = "full_"

// Restated reports whether `set` changes the stat by amending the declaration, and so may change what its owner can do.
func (s *Stat) Restated() bool { return s.Access&(Declarable|Settable) == Declarable }

// amendment is one change to a declaration.
type amendment struct {
	Entry
	stat    *Stat
	removes bool // the entry or, if that has no value, every one of the stat
}

// amendmentOf reads an edit as its stat's option would in a declaration.
func (c *Combatant) amendmentOf(s *Stat, e Edit) (amendment, error) {
	change := amendment{stat: s}
	arg := Arg{Value: e.Value, Count: e.Extra.n}
	removable := s.Kept == OnSheet && s.Takes != Flag && !s.Required
	switch {
	case removable && e.Value == Truth(false) && e.Extra.typ == NoType:
		change.removes = true
		return change, nil
	case removable && e.Extra == Truth(false):
		change.removes = true
		arg.Count = 1 // which any Count accepts
	case s.Count != nil && e.Extra.typ != NumberType:
		return change, Refuse(SetTo.Word, "%s needs a number after %s, or false to take it away", s.Word, e.Value.Quoted())
	case s.Count == nil && e.Extra.typ != NoType && !(removable && e.Extra == Truth(true)):
		return change, refuseExtra(s.Word, removable)
	}
	if s.Takes == DamageDice && e.Value.typ == NumberType {
		arg.Value = constantDice(e.Value.n)
	}
	var err error
	change.Entry, err = c.world.accept(&s.Option, arg, c.kind.system)
	if refusal, ok := err.(*Error); ok && s.Takes == Arms {
		refusal.Passing = true // the weapon may yet be declared
	}
	return change, About(SetTo.Word, err)
}

func refuseExtra(word string, removable bool) error {
	if removable {
		return Refuse(SetExtra.Word, "%s takes one value, and then only false, to take it away", word)
	}
	return Refuse(SetExtra.Word, "%s takes one value", word)
}

// replaces reports whether an entry of the declaration gives way to the amendment.
func (change amendment) replaces(e Entry) bool {
	s := change.stat
	switch {
	case e.Option != &s.Option:
		return false
	case change.Value.typ == NoType || !s.Repeats && !change.removes:
		return true
	case s.Same != nil:
		return s.Same(e.Value.Text(), change.Value.Text())
	}
	return spell.Same(e.Value.String(), change.Value.String())
}

// amended returns the combatant's declaration with a change.
func (c *Combatant) amended(change amendment) (Entries, error) {
	given := c.stated()
	for _, covered := range change.stat.Covers {
		given = slices.DeleteFunc(given, func(e Entry) bool { return e.Option == &covered.Option })
	}
	at := slices.IndexFunc(given, change.replaces)
	switch {
	case at < 0 && change.removes && change.Value.typ != NoType:
		return nil, RefuseNow(SetTo.Word, "%s has no %s %s to take away", c.Name(), change.stat.Word, Text(change.Value.String()).Quoted())
	case change.removes:
		given = slices.DeleteFunc(given, change.replaces)
	case at < 0:
		given = append(given, change.Entry)
	default:
		given[at] = change.Entry
	}
	if change.stat == Carried && !given.Has(&Carried.Option) {
		return nil, RefuseNow(SetTo.Word, "%s would have no weapon left: give them another first", c.Name())
	}
	return given, nil
}

// stated returns what a declaration would say of the combatant as it is, leaving out what follows from the rest.
func (c *Combatant) stated() (given Entries) {
	for _, e := range c.sheet.entries {
		if e.Value.typ != NoType {
			given = append(given, e)
		}
	}
	for _, s := range c.kind.declared {
		if !s.isDrafted() || !s.Gauge && !c.states(s) {
			continue
		}
		e := Entry{Option: &s.Option, Value: s.valueOf(c.declaredFigure(s))}
		if s.Takes == Choice {
			e.Count = c.now(s)
		}
		given = append(given, e)
	}
	return given
}

// isDrafted reports whether a declared stat is one whose cell a draft fills in.
func (s *Stat) isDrafted() bool { return s.Kept == InCell && s != SideStat && !s.Added }

// states reports whether a declaration of the combatant must give a stat that is kept in a cell.
func (c *Combatant) states(s *Stat) bool {
	return s.Required || c.now(s) != s.usual(c) || c.sheet.entries.Has(&s.Option)
}

func (c *Combatant) declaredFigure(s *Stat) int64 {
	if s.Gauge {
		return c.full(s)
	}
	return c.now(s)
}

// pin notes that a stat has been given outright, so that it no longer follows the others.
func (c *Combatant) pin(s *Stat) {
	if s.Usual == nil || c.now(s) != s.Usual(c) || c.sheet.entries.Has(&s.Option) {
		return
	}
	pinned := *c.sheet
	pinned.entries = append(slices.Clip(pinned.entries), Entry{Option: &s.Option})
	c.sheet = &pinned
	c.touchOverflow()
}

// redraft returns a combatant who is not in the game, as a declaration would make this one.
func (c *Combatant) redraft(given Entries) (*Combatant, error) {
	w := c.world
	fresh := &Combatant{makeup: makeup{kind: c.kind, camp: c.camp}, world: w, id: c.id, touched: new(byte)}
	fresh.clearCells()
	fresh.sheet = &sheet{name: c.sheet.name, kind: c.sheet.kind}
	fresh.near[sideCell], fresh.near[sizeCell], fresh.near[fullSizeCell] = int64(c.Side()), 1, 1

	members := c.FullSize()
	w.members -= members // it takes the place of the same people
	defer func() { w.members += members }()
	w.Dice.Work += 64 + members
	return fresh, (&Draft{fresh, given}).complete()
}

// restate is Set for a stat that only a declaration gives.
func (c *Combatant) restate(s *Stat, e Edit) error {
	change, err := c.amendmentOf(s, e)
	if err != nil {
		return err
	}
	given, err := c.amended(change)
	if err != nil {
		return err
	}
	fresh, err := c.redraft(given)
	if err != nil {
		return About(SetTo.Word, err)
	}
	if s.Takes == Flag && s.Read(fresh) != e.Value {
		return RefuseNow(SetTo.Word, "%s follows from the rest of the sheet of %s, so change that first", s.Word, c.Name())
	}
	return c.adopt(fresh)
}

// adopt takes on a fresh draft's sheet and declared figures, and keeps what play has done.
func (c *Combatant) adopt(fresh *Combatant) error {
	was := &Combatant{world: c.world, id: c.id, touched: new(byte)}
	was.copyFrom(c)
	admitted := c.Standing() && c.mayStandOn(c.Side()) == nil

	c.sheet = fresh.sheet
	c.touchOverflow()
	for _, s := range c.kind.declared {
		if s.isDrafted() && !s.Gauge && c.now(s) != fresh.now(s) {
			(&Draft{Combatant: c}).Declare(s, fresh.now(s))
		}
	}
	if err := c.mayStandOn(c.Side()); admitted && err != nil {
		c.copyFrom(was)
		return err
	}
	for _, s := range c.kind.Stats {
		if s.Kept == InRow && s.PerWeapon {
			c.refill(s, was, fresh)
		}
		if s.Refit != nil {
			s.Refit(c, was)
		}
	}
	for _, s := range c.kind.declared {
		if s.isDrafted() && s.Gauge && c.full(s) != fresh.full(s) {
			if err := c.setFull(s, fresh.full(s)); err != nil {
				return err
			}
		}
	}
	return nil
}

// refill gives a row a figure for each weapon: what was left of one that it carried before, or else a fresh one's.
func (c *Combatant) refill(s *Stat, was, fresh *Combatant) {
	row := c.SetRow(s, int64(len(fresh.Row(s))))
	copy(row, fresh.Row(s))
	earlier := slices.Clone(was.Weapons()[:len(was.Row(s))])
	for slot := range row {
		if old := slices.Index(earlier, c.Weapons()[slot]); old >= 0 {
			row[slot] = was.Row(s)[old]
			earlier[old] = nil
		}
	}
}

// fullStat returns the stat that is a figure as it was declared.
func (s *Stat) fullStat() *Stat {
	full := &Stat{Option: s.Option, Access: Readable | Settable, Kept: Nowhere, Get: s.Full}
	full.Word = fullPrefix + s.Word
	full.Set = func(c *Combatant, e Edit) error {
		if s.Restated() || s.Gauge {
			return c.restate(s, e)
		}
		return c.setFull(s, e.Value.n)
	}
	return full
}

// setFull changes a figure as declared, and the present one by as much. It raises no dead.
func (c *Combatant) setFull(s *Stat, full int64) error {
	if s.cell == sizeCell {
		return c.setFullSize(s, full)
	}
	least := s.Min
	if s.Gauge {
		least = 0
	}
	now := min(max(least, c.now(s)+full-c.full(s)), MaxFigure)
	if c.Status() == Dead && s.Gauge {
		now = min(now, c.now(s))
	}
	vigour := c.Vigour()
	c.put(s.cell, now)
	c.put(s.cell+1, full)
	c.pin(s)
	if own := c.kind.ownSize; own != nil {
		c.put(own.cell+1, c.full(own)+c.Vigour()-vigour)
	}
	if s.Gauge || c.kind.ownSize != nil {
		c.settle()
	}
	return nil
}

func (c *Combatant) setFullSize(s *Stat, full int64) error {
	grown := full - c.FullSize()
	size := max(0, c.StoredSize()+grown)
	if c.Status() == Dead {
		size = 0
	}
	if err := s.Set(c, Edit{Value: Number(size)}); err != nil {
		return err
	}
	c.world.members += full - c.FullSize()
	c.put(fullSizeCell, full)
	return nil
}
