package rules

import (
	"math/bits"
	"slices"

	"fray/lang/spell"
)

// Side names a side within a World.
type Side int32

// Every World has these two sides.
const (
	Players Side = iota
	Enemies
	NoSide Side = -1
)

type side struct {
	name    Value
	heads   int64 // people standing
	members int   // combatants who are not gone
	used    bool
	allied  bool // it counts as its ally, which then has its heads and its set of members
	ally    Side
}

// neutral is the camp of those who belong to no one system. They may fight anyone.
const neutral = 0

// roster tracks who stands on which side. It keeps bit sets, so that picking a
// foe from thousands costs little more than from a handful.
type roster struct {
	rosterFigures
	sides    []side
	sets     []uint64  // for each camp, the standing that it can attack; then for each side, its members
	rankings []ranking // a cache, which a copy starts without
	attendance
}

// rosterFigures is the part of a roster that plain assignment copies.
type rosterFigures struct {
	camps      int  // one for each system, after neutral
	words      int  // in each bit set
	contenders int  // sides with anyone standing
	players    int  // standing combatants whose turns wait for a person
	present    int  // combatants who are not gone
	leavers    bool // a sweep may find someone
}

var firstSides = []side{Players: {name: Text("players")}, Enemies: {name: Text("enemies")}}

func (r *roster) init(camps int) {
	r.sides = append(r.sides, firstSides...)
	r.camps, r.words = camps, 1
	r.sets = make([]uint64, camps+len(r.sides))
}

// copyFrom leaves out the attendance.
func (r *roster) copyFrom(from *roster) {
	r.rosterFigures = from.rosterFigures
	Refill(&r.sides, from.sides)
	Refill(&r.sets, from.sets)
	r.rankings = r.rankings[:0]
}

func (r *roster) bytes() int {
	return 8*len(r.sets) + 4*(len(r.listed)+len(r.swept)+len(r.dropped)) + 64*len(r.sides)
}

// exposedTo returns the standing whom a camp can attack.
func (r *roster) exposedTo(camp int) []uint64 { return r.sets[camp*r.words:][:r.words] }

// membersOf returns those on a side who are not gone.
func (r *roster) membersOf(s Side) []uint64 { return r.sets[(r.camps+int(s))*r.words:][:r.words] }

// Sides returns the number of sides; they count up from 0.
func (w *World) Sides() int { return len(w.sides) }

// side returns a side's figures, which are empty for one that does not exist.
func (w *World) side(s Side) *side {
	if i := uint(s); i < uint(len(w.sides)) {
		return &w.sides[i]
	}
	return &noSuchSide
}

var noSuchSide = side{name: emptyText}

// SideName returns a side's name as it was first written, or "".
func (w *World) SideName(s Side) string { return w.side(s).name.Text() }

// SideValue is SideName as a Value.
func (w *World) SideValue(s Side) Value { return w.side(s).name }

// SideInUse reports whether anyone who is not gone belongs to the side.
func (w *World) SideInUse(s Side) bool { return w.side(s).members > 0 }

// SideUsed reports whether anyone has ever belonged to the side.
func (w *World) SideUsed(s Side) bool { return w.side(s).used }

// Heads returns how many people stand on a side.
func (w *World) Heads(s Side) int64 { return w.side(s).heads }

// FindSide returns the side of that name, or NoSide.
func (w *World) FindSide(name string) Side {
	w.Dice.Work += int64(len(w.sides) / 2)
	for s := range w.sides {
		if spell.Same(w.sides[s].name.Text(), name) {
			return Side(s)
		}
	}
	return NoSide
}

// sideNamed returns the side of that name, new if need be.
func (w *World) sideNamed(name string) Side {
	if s := w.FindSide(name); s != NoSide {
		return s
	}
	w.sides = append(w.sides, side{name: Text(name)})
	w.sets = append(w.sets, make([]uint64, w.words)...)
	return Side(len(w.sides) - 1)
}

// Contested reports whether two or more sides have anyone standing.
func (w *World) Contested() bool { return w.contenders > 1 }

// Won reports whether just one side has anyone standing.
func (w *World) Won() bool { return w.contenders == 1 }

// Winner returns that side, or NoSide.
func (w *World) Winner() Side {
	if !w.Won() {
		return NoSide
	}
	w.Dice.Work += int64(len(w.sides) / 2)
	return Side(slices.IndexFunc(w.sides, func(s side) bool { return s.heads > 0 }))
}

// PlayerStanding returns the first standing player, or nil.
func (w *World) PlayerStanding() *Combatant {
	if w.players == 0 {
		return nil
	}
	for c := range w.Present {
		if c.Is(Player) && c.Standing() {
			return c
		}
	}
	return nil
}

// makeRoom lists a newcomer, and grows the bit sets to hold them.
func (r *roster) makeRoom(id ID) {
	r.listed = append(r.listed, id)
	if int(id) < 64*r.words {
		return
	}
	narrow := r.sets
	count := len(narrow) / r.words
	r.sets = make([]uint64, count*(r.words+1))
	for set := range count {
		copy(r.sets[set*(r.words+1):], narrow[set*r.words:][:r.words])
	}
	r.words++
}

// flip adds someone to one of the sets, or takes them off it.
func (r *roster) flip(set int, id ID) { r.sets[set*r.words+int(id>>6)] ^= 1 << (id & 63) }

// enrol adds a combatant to its side's figures.
func (r *roster) enrol(c *Combatant) { r.count(c, 1) }

// unenrol takes it off them.
func (r *roster) unenrol(c *Combatant) { r.count(c, -1) }

func (r *roster) count(c *Combatant, sign int) {
	if c.Status() == Gone {
		return
	}
	r.flip(r.camps+int(c.Team()), c.id)
	r.sides[c.Side()].members += sign
	r.present += sign
	r.sides[c.Side()].used, r.sides[c.Team()].used = true, true
	if c.Standing() {
		r.countStanding(c, sign)
	}
}

func (r *roster) countStanding(c *Combatant, sign int) {
	s := &r.sides[c.Team()]
	r.contenders -= int(OneIf(s.heads > 0))
	s.heads += int64(sign) * c.Size()
	r.contenders += int(OneIf(s.heads > 0))
	if c.kind.isPlayer {
		r.players += sign
	}
	if c.kind.camp != neutral {
		r.flip(neutral, c.id)
		r.flip(c.kind.camp, c.id)
		return
	}
	for camp := range r.camps {
		r.flip(camp, c.id)
	}
}

// countFoes returns how many stand against a side whom a camp can attack.
func (r *roster) countFoes(camp int, s Side) (foes int) {
	if r.sparse() {
		for _, id := range r.listed {
			foes += int(OneIf(r.isFoe(id, camp, s)))
		}
		return foes
	}
	friends := r.membersOf(s)
	for i, exposed := range r.exposedTo(camp) {
		foes += bits.OnesCount64(exposed &^ friends[i])
	}
	return foes
}

// become is the one way that a combatant's status changes.
func (c *Combatant) become(status Status, size int64) {
	if status == Standing && c.Status() == Withdrawn {
		status = Withdrawn // its figures have changed, but it has not come back
	}
	c.enter(status, size)
}

func (c *Combatant) enter(status Status, size int64) {
	w := c.world
	if c.Standing() && status != Standing && status != Gone { // it falls, and is still a member of its side
		w.countStanding(c, -1)
		c.putStatus(status, size)
		w.noteFall(c)
		return
	}
	w.forgetFallen()
	w.unenrol(c)
	c.putStatus(status, size)
	w.enrol(c)
	w.leavers = w.leavers || status == Gone
}

func (c *Combatant) putStatus(status Status, size int64) {
	c.near[statusCell], c.near[sizeCell] = int64(status), size
	c.touch()
}

// SetStatus sets a person's status.
func (c *Combatant) SetStatus(status Status) {
	if status != c.Status() {
		c.become(status, OneIf(status == Standing))
	}
}

// Resize sets how many of a group are alive; with nobody left it is down. More than its full size enlarges it.
func (c *Combatant) Resize(size int64) {
	if grown := size - c.FullSize(); grown > 0 {
		c.world.members += grown
		c.put(fullSizeCell, size)
	}
	switch {
	case size == 0 && c.Status() == Dead:
	case size == 0:
		c.become(Down, 0)
	case c.Standing():
		c.world.sides[c.Team()].heads += size - c.Size()
		c.put(sizeCell, size)
	default:
		c.become(Standing, size)
	}
}

// Lose is Resize for some who have just fallen, of a group that has them.
func (c *Combatant) Lose(fallen int64) {
	size := c.Size() - fallen
	if size == 0 || !c.Standing() {
		c.Resize(size)
		return
	}
	c.world.sides[c.Team()].heads -= fallen
	c.putNear(sizeCell, size)
}

// RoomFor refuses a size that would take the game past its limit.
func (c *Combatant) RoomFor(size int64) error { return c.world.roomFor(size - c.FullSize()) }

// Join moves a combatant to a side.
func (c *Combatant) Join(side Side) {
	w := c.world
	w.unenrol(c)
	c.putSide(side)
	w.enrol(c)
	w.rerank(c)
}
