package rules

import "slices"

// Mould is a declaration that has been checked and worked out. A simulation makes the
// same ones in run after run, and casts them from their moulds. The zero Mould never holds.
type Mould struct {
	// What it rests on.
	book  *Rulebook
	house *house
	named []*Weapon

	// Of a combatant.
	given   Entries
	drafted Combatant
	work    int64

	weapon *Weapon
}

// Holds reports whether the declaration would come to the same in a world as it did.
func (mould *Mould) Holds(w *World) bool {
	return mould.book == w.book && mould.house == w.house && !slices.ContainsFunc(mould.named, w.hasReplaced)
}

// restOn notes what a declaration with these entries rests on.
func (mould *Mould) restOn(w *World, given Entries) {
	mould.book, mould.house, mould.named = w.book, w.house, mould.named[:0]
	for _, e := range given {
		if weapon := e.Value.Weapon(); weapon != nil {
			mould.named = append(mould.named, weapon)
		}
		if e.Option.AnyGear || e.Option.Takes == Who {
			mould.book = nil // more is at stake than one weapon's name
		}
	}
}

// keepDraft takes the shape of a newcomer who has been drafted, with some work, unless it is very large.
func (mould *Mould) keepDraft(c *Combatant, given Entries, work int64) {
	const mostFigures, mostEntries = 256, 64 // so that thousands of moulds take little memory
	if c.overflow() > mostFigures || len(given) > mostEntries {
		return
	}
	mould.restOn(c.world, given)
	mould.given, mould.work = append(mould.given[:0], given...), work
	mould.drafted.copyFrom(c)
}

// DeclareInto is Declare that also shapes a mould, unless that is nil.
func (w *World) DeclareInto(mould *Mould, kindWord, name string, args ...Arg) (*Combatant, error) {
	return w.declare(mould, kindWord, name, Block{Args: args})
}

// Cast declares a combatant again, from a mould that Holds.
func (w *World) Cast(mould *Mould) (*Combatant, error) {
	drafted := &mould.drafted
	if err := w.roomForOne(); err != nil {
		return nil, err
	}
	if err := w.roomFor(drafted.Size()); err != nil {
		return nil, err
	}
	c := w.addPerson()
	if c.sheet != drafted.sheet && drafted.sheet.equals(c.sheet) {
		drafted.sheet = c.sheet // for which its attacks are prepared
	}
	c.copyFrom(drafted)
	w.Dice.Work += mould.work
	if err := c.mayJoin(mould.given); err != nil {
		w.dropPerson()
		return nil, err
	}
	return c, w.admit(c, mould.given, nil)
}

// StockInto is Stock that also shapes a mould, unless that is nil.
func (w *World) StockInto(mould *Mould, gearWord, name string, args ...Arg) (*Weapon, error) {
	before := w.house
	weapon, err := w.Stock(gearWord, name, args...)
	if err == nil && mould != nil && !hasArg(args, Like.Word) && !slices.ContainsFunc(weapon.Entries, namesWeapon) {
		mould.restOn(w, weapon.Entries)
		mould.house, mould.weapon = before, weapon
	}
	return weapon, err
}

func namesWeapon(e Entry) bool { return e.Option.Takes == Arms }

// Restock declares a weapon again, from a mould that Holds.
func (w *World) Restock(mould *Mould) { w.shelve(mould.weapon) }
