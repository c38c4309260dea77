package rules

import (
	"fmt"
	"slices"
	"unsafe"

	"fray/rules/dice"
)

// World is the whole state of a fight, its dice included. Use CopyFrom to copy one.
type World struct {
	shared
	people  []*Combatant // those past its end are kept for reuse
	touched []byte       // by ID: 1 if it has changed since the last copy
	order   []place
	armoury armoury
	roster
	lineup

	listsTouched bool // the armoury or the attendance has changed since the last copy

	// Listen, if set, receives every event. It is not copied.
	Listen func(Event)
	// Host is called at the points that Watch has asked for. It is not copied.
	Host Host
	// Supply, if set, is asked for each roll that a request does not give. It is not copied.
	Supply func(Wanted) dice.Given
	// OutcomesUnread spares actions the summing up and keeping of their Outcome, where nobody will read it. It is not copied.
	OutcomesUnread bool
	// AmountFaces are the dice that made each amount of the next `damage`, for hooks to read. They are not copied.
	AmountFaces []Faces

	doing

	// A declaration works in these, so that it need not allocate.
	scratch  Entries
	drafting sheet
	newcomer Draft

	tagLists   recent[Tag]
	valueLists recent[Value]
	houses     map[houseChange]*house
}

// shared is the part of a World that plain assignment copies.
type shared struct {
	Dice dice.Source
	Last Outcome // of the latest action

	book    *Rulebook
	house   *house
	watched Points
	watch   uint64 // the number of the latest Watch
	members int64
	turns
}

// NewWorld returns an empty game under the default house rules.
func (b *Rulebook) NewWorld(seed int64) *World {
	w := &World{}
	w.book, w.house, w.Dice = b, b.house, dice.Seeded(seed)
	w.turns, w.vacant = noTurns, w.newAction(nil)
	w.roster.init(len(b.Systems) + 1)
	return w
}

// Rulebook returns the systems that the game is played under.
func (w *World) Rulebook() *Rulebook { return w.book }

// CopyFrom makes w an independent copy of from, reusing w's memory.
func (w *World) CopyFrom(from *World) {
	if w.vacant == nil {
		w.vacant = w.newAction(nil)
	}
	w.resizePeople(len(from.people))
	for id, c := range from.people {
		w.people[id].copyFrom(c)
		w.people[id].overflowTouched = false
	}
	w.copyShared(from)
	w.copyLists(from)
}

// Rewind is CopyFrom for a World that was copied from the other, which has not changed since.
func (w *World) Rewind(from *World) {
	if len(w.people) != len(from.people) {
		w.resizePeople(len(from.people))
	}
	for id := w.nextChanged(0); id < len(w.touched); id = w.nextChanged(id + 1) {
		c, was := w.people[id], from.people[id]
		c.near = was.near
		if c.overflowTouched {
			c.copyOverflow(was)
			c.overflowTouched = false
			w.Dice.Work += int64(c.overflow() / 32)
		}
	}
	w.copyShared(from)
	if w.listsTouched || from.round > 0 {
		w.copyLists(from)
	} else {
		w.clearOrder()
	}
	w.Dice.Work += int64(len(w.people) / 256)
}

// TouchAll has the next Rewind restore everything. It is for a World that has been copied from a third one meanwhile.
func (w *World) TouchAll() {
	w.listsTouched = true
	for _, c := range w.people {
		c.touchOverflow()
	}
}

func (w *World) copyShared(from *World) {
	work := w.Dice.Work // which is no part of the game
	w.shared = from.shared
	w.Dice.Work = work
	clear(w.touched)
	w.roster.copyFrom(&from.roster)
}

// copyLists copies what a run that starts outside a fight seldom needs put back.
//
//go:noinline
func (w *World) copyLists(from *World) {
	Refill(&w.order, from.order)
	w.reordered()
	Refill(&w.armoury.weapons, from.armoury.weapons)
	w.armoury.index = nil
	w.attendance.copyFrom(&from.attendance)
	w.listsTouched = false
}

// resizePeople lengthens or shortens the list of combatants. Newcomers hold whatever they last did.
func (w *World) resizePeople(n int) {
	w.listsTouched = true
	if n > cap(w.touched) {
		w.touched = slices.Grow(w.touched, n-len(w.touched))
		for id, c := range w.people {
			c.touched = &w.touched[id]
		}
	}
	for len(w.people) < n {
		id := len(w.people)
		if id == cap(w.people) || w.people[:id+1][id] == nil {
			w.people = append(w.people, &Combatant{world: w, id: ID(id)})
		}
		w.people = w.people[:id+1]
		w.touched = append(w.touched, 1)
		w.people[id].touched, w.people[id].overflowTouched = &w.touched[id], true
	}
	w.people, w.touched = w.people[:n], w.touched[:n]
}

// SameFight reports whether two worlds differ in nothing, or only in Last.
func (w *World) SameFight(other *World) bool {
	sameSide := func(a, b side) bool {
		return a.name.Text() == b.name.Text() && a.used == b.used && a.allied == b.allied && a.ally == b.ally
	}
	return w.Dice.Fork(0) == other.Dice.Fork(0) &&
		w.book == other.book && w.watched == other.watched && w.turns == other.turns &&
		slices.Equal(w.house.settings, other.house.settings) &&
		slices.Equal(w.armoury.weapons, other.armoury.weapons) &&
		slices.Equal(w.order, other.order) &&
		slices.EqualFunc(w.sides, other.sides, sameSide) &&
		slices.EqualFunc(w.people, other.people, (*Combatant).same)
}

// Bytes estimates the memory that a copy takes.
func (w *World) Bytes() int {
	each := int(unsafe.Sizeof(Combatant{})) + 32
	return len(w.people)*each + 8*int(w.members) + 8*len(w.armoury.weapons) + w.roster.bytes() + 512
}

// Charge counts the effort of a rule's scan, in dice or the like.
func (w *World) Charge(work int64) { w.Dice.Work += work }

// TakeWork returns the effort of the large rolls and scans since the last call, in dice or the like.
func (w *World) TakeWork() int64 {
	work := w.Dice.Work
	w.Dice.Work = 0
	return work
}

// Len returns the number of combatants ever declared.
func (w *World) Len() int { return len(w.people) }

// Get returns a combatant, or nil if nobody has that ID.
func (w *World) Get(id ID) *Combatant {
	if i := uint(id); i < uint(len(w.people)) {
		return w.people[i]
	}
	return nil
}

// find is Get for a request.
func (w *World) find(id ID) (*Combatant, error) {
	if c := w.Get(id); c != nil {
		return c, nil
	}
	return nil, Refuse("", "nobody in this game has the ID %d", id)
}

// lacks reports whether a combatant is nil, or in another World.
func (w *World) lacks(c *Combatant) bool { return c == nil || c.world != w }

// Everyone yields all who were ever declared, in that order.
func (w *World) Everyone(yield func(*Combatant) bool) {
	w.Dice.Work += int64(len(w.people) / 2)
	for _, c := range w.people {
		if !yield(c) {
			return
		}
	}
}

// Narrating reports whether anyone is listening for events.
func (w *World) Narrating() bool { return w.Listen != nil }

// Note tells the listener, if there is one, of a happening that has no dice or figures of its own.
func (w *World) Note(format string, args ...any) {
	if w.Listen != nil {
		w.Listen(Noted{Text: fmt.Sprintf(format, args...)})
	}
}

// Detail is Note for what belongs to the action before it.
func (w *World) Detail(format string, args ...any) {
	if w.Listen != nil {
		w.Listen(Noted{Text: fmt.Sprintf(format, args...), Detail: true})
	}
}
