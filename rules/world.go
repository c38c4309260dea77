// Package rules plays Grunts (Traveller) and Goons (Rogue Trader). It knows no
// syntax and prints nothing.
//
// A World holds one game. Declare combatants with its Add methods, act with
// Attack, Check and the rest, and read the result from Last. A method that
// returns an error has changed no combatant, unless a limit stopped it part-way. Set Listen to be told each roll
// and its consequences; without a listener no event is built.
package rules

import (
	"fmt"
	"unsafe"

	"fray/rules/dice"
)

// Limits on one World.
const (
	MaxCombatants = 10_000
	MaxMembers    = 1_000_000
	MaxFigure     = 1_000_000_000 // no stat, modifier or hit is larger, so no sum overflows
)

// World is the whole state of a game, its dice included. Use CopyFrom to copy one.
type World struct {
	figures
	people []Combatant
	cells  []int32 // every grunt's HP and every weapon's ammunition
	roster
	order []place

	// Listen, if set, receives every event. It is not copied.
	Listen func(Event)
	// Dry makes actions stop once they are known to be legal. It is not copied.
	Dry bool

	mods       []Mod      // of the roll being put together, if anyone is listening
	damageRoll *dice.Roll // of the hit being dealt, likewise
	unusual    volley     // the attack in progress, unless it is its attacker's usual one
}

// figures is the part of a World that plain assignment copies.
type figures struct {
	Dice  dice.Source
	House House
	Last  Outcome // of the latest action
	turns
	members int
	issued  [2]kit // by System
}

// Outcome sums up an action. What does not apply is zero.
type Outcome struct {
	Total, Target, Effect int
	Hits                  int // attacks that hit, or a pool's successes
	Damage                int // HP, characteristic points or Wounds really lost
	Dropped               int // people who stopped standing
	Dice                  int // in a pool's first throw
	Skipped, Success      bool
	Lame, Super           bool
}

// NewWorld returns an empty game under the default house rules.
func NewWorld(seed int64) *World {
	w := &World{}
	w.Dice, w.House, w.turn, w.ambush = dice.Seeded(seed), defaultHouse, Nobody, NoSide
	w.sides = []side{Players: {name: "players"}, Enemies: {name: "enemies"}}
	for _, weapon := range Gear {
		w.issue(weapon)
	}
	return w
}

// CopyFrom makes w an independent copy of from, reusing w's memory.
func (w *World) CopyFrom(from *World) {
	w.people = append(w.people[:0], from.people...)
	w.cells = append(w.cells[:0], from.cells...)
	w.order = append(w.order[:0], from.order...)
	w.copyShared(from)
}

// Rewind is CopyFrom for a copy that has since played one action among the given combatants.
func (w *World) Rewind(from *World, involved []ID) {
	for _, id := range involved {
		c := &from.people[id]
		w.people[id] = *c
		copy(w.grunts(c), from.grunts(c))
		copy(w.cells[c.ammoAt:], from.cells[c.ammoAt:][:2*len(c.Weapons)])
	}
	w.copyShared(from)
}

func (w *World) copyShared(from *World) {
	w.figures = from.figures
	w.roster.copyFrom(&from.roster)
}

// Bytes estimates the memory that a copy takes.
func (w *World) Bytes() int {
	return len(w.people)*int(unsafe.Sizeof(Combatant{})+8) + 4*len(w.cells) + 8*len(w.membership) + 64*len(w.sides) + 512
}

// TakeWork returns the effort of the large rolls and scans since the last call, in dice or the like.
func (w *World) TakeWork() int {
	work := w.Dice.Work
	w.Dice.Work = 0
	return work
}

// Len returns the number of combatants ever declared; their IDs count up from 0.
func (w *World) Len() int { return len(w.people) }

// Get returns a combatant for reading. The pointer is good until the next declaration or copy.
func (w *World) Get(id ID) *Combatant { return &w.people[id] }

// Error is a request that the rules refuse.
type Error struct {
	// About names the part of the request at fault, in the rules' own word for
	// it ("level", "rof", "rolls"), or is empty.
	About   string
	Message string
	// Passing is set where the same request could be legal at another point in the fight.
	Passing bool
}

func (e *Error) Error() string { return e.Message }

func refuse(about, format string, args ...any) error {
	return &Error{About: about, Message: fmt.Sprintf(format, args...)}
}

func refuseNow(about, format string, args ...any) error {
	return &Error{About: about, Message: fmt.Sprintf(format, args...), Passing: true}
}

// blame turns an error from the dice into a refusal.
func blame(about string, err error) error {
	if err == nil {
		return nil
	}
	return &Error{About: about, Message: err.Error()}
}

// within checks that a figure is from low to high.
func within(about string, n, low, high int) error {
	if low <= n && n <= high {
		return nil
	}
	return outOfRange(about, n, low, high)
}

func outOfRange(about string, n, low, high int) error {
	if high == MaxFigure && n < low {
		return refuse(about, "%s must be at least %d, not %d", about, low, n)
	}
	return refuse(about, "%s must be from %d to %d, not %d", about, low, high, n)
}

func atLeast(about string, n, low int) error { return within(about, n, low, MaxFigure) }

// Maybe is a number that may be left out.
type Maybe struct {
	N   int
	Set bool
}

// Some returns a Maybe that holds n.
func Some(n int) Maybe { return Maybe{n, true} }

// Or returns the number, or fallback if there is none.
func (m Maybe) Or(fallback int) int {
	if m.Set {
		return m.N
	}
	return fallback
}

func (m Maybe) atLeast(about string, low int) error {
	if !m.Set {
		return nil
	}
	return atLeast(about, m.N, low)
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
