package rules

import (
	"slices"
	"sync/atomic"
)

// Point is a moment at which a World's Host may step in.
type Point uint8

const (
	BeforeAction Point = iota // of a verb that has an Event
	AfterAction
	BeforeMiss // a roll has failed, and may be made again
	BeforeDamage
	AfterDamage
	AfterFall
	BeforeInitiative
	BeforeTurn
	AfterTurn
	BeforeRound
	AfterRound
	BeforeFight
	AfterFight
	// Nesting is never raised. Watching for it has actions keep the accounts that a Composite verb needs.
	Nesting
)

// Points is a set of Point.
type Points uint16

// With returns the set with one more.
func (set Points) With(p Point) Points { return set | 1<<p }

// watches numbers the calls of Watch in all worlds, as copies of one may meet again.
var watches atomic.Uint64

// Watch sets the points at which the Host is called. With none, a point costs one test of a bit.
func (w *World) Watch(points Points) {
	if w.watched == 0 {
		for _, a := range w.InProgress() {
			a.accounts = accounts{}
		}
	}
	for _, a := range w.InProgress() {
		a.heeded = true
	}
	w.watched, w.watch = points, watches.Add(1)
}

// Watches reports whether the Host is called at a point.
func (w *World) Watches(p Point) bool { return w.watched&(1<<p) != 0 }

// Host hears of the points that a World watches for.
//
// A "before" comes at once, and may change what is about to happen. An "after"
// of an action waits until that action ends, and they come in the order raised.
type Host interface {
	// Hear may use the World in any way. The Occasion is good until it returns.
	Hear(o *Occasion)
	// AppendState adds to a key whatever the Host's own later doings depend on.
	AppendState(key []byte) []byte
}

// Occasion is one passing of a Point.
type Occasion struct {
	Point   Point
	Me, Foe *Combatant // whom it is about, and the other party; either may be nil
	Action  *Action    // that it is part of, if any
	particulars

	DM Sum // on initiative, for the Host to set

	hit Hit // room for Hit, where the action's own will be reused
}

// particulars is the part of an Occasion that starts at zero.
type particulars struct {
	Behind *Action // the Composite verb that a `damage` is part of, if any
	Hit    *Hit    // of damage, or of the fall that it caused

	Effect, Natural, Target int64 // of the roll that missed or hit
	Faces                   Faces // of the damage dice, if the Source keeps them

	// These are known afterwards.
	Through, Lost, Excess, Dropped int64

	// The Host sets these. Each name says who did it, for the transcript.
	AgainBy     string // the miss is rolled again
	CancelledBy string // the action, hit or turn does not happen
	Done        bool   // the Host has played the action itself
	// Slight promises that the Host has changed nothing in the World but the action's DM, which spares looking it over again.
	Slight bool
	// Unwanted promises that until the next Watch, the Host wants no such occasion of the same verb and kind.
	Unwanted bool
}

// occasion returns a fresh Occasion on a stack.
func occasion(on *stack[Occasion], p Point, me, foe *Combatant, a *Action) *Occasion {
	o := on.push()
	o.particulars = particulars{}
	o.Point, o.Me, o.Foe, o.Action = p, me, foe, a
	return o
}

// hear tells the Host of the latest occasion on the stack, and takes it off. It is good until the next.
func (w *World) hear(o *Occasion) *Occasion {
	if w.Host != nil {
		w.Host.Hear(o)
	}
	w.heard.pop()
	return o
}

// raise tells the Host of a point that is no part of an action.
func (w *World) raise(p Point, me *Combatant) *Occasion {
	o := occasion(&w.heard, p, me, nil, nil)
	o.DM = w.sum()
	last := w.Last
	w.hear(o)
	w.Last = last
	return o
}

// Midway runs code in the middle of an action, with Last as the action so far.
// What that code raises for afterwards waits until this action ends.
func (a *Action) Midway(code func()) {
	w := a.World
	w.Last = a.Outcome
	w.midAction++
	code()
	w.midAction--
}

// RollAgain tells the Host if a roll has failed, and reports whether to forget it and roll once more.
func (a *Action) RollAgain(failed bool, foe *Combatant) bool {
	return a.World.Watches(BeforeMiss) && failed && a.offerAgain(foe)
}

func (a *Action) offerAgain(foe *Combatant) bool {
	w := a.World
	if a.err != nil {
		return false
	}
	o := occasion(&w.heard, BeforeMiss, a.Actor, foe, a)
	o.Effect, o.Natural, o.Target = a.Effect, a.Natural, a.Target
	a.Midway(func() { w.hear(o) })
	if o.AgainBy != "" && w.Narrating() {
		w.Listen(Amended{By: o.AgainBy, Fact: "again", From: Truth(false), To: Truth(true), Detail: true})
	}
	return o.AgainBy != ""
}

// Waiting returns the occasions that wait for an action to end. The list must not be changed.
func (w *World) Waiting() []*Occasion { return w.waiting.all()[w.released:] }

// mostWaiting stops a loop in the middle of an action from filling the memory.
const mostWaiting = 10_000

// release tells the Host of what has waited since a mark, now that the action has ended.
func (a *Action) release(mark int) {
	w := a.World
	if w.midAction > 0 {
		if w.waiting.depth > mostWaiting {
			a.Fail(RefuseNow("", "too many events wait for one action to end: the limit is 10,000"))
		}
		a.outlive(mark)
		return
	}
	last := w.Last
	for i := mark; i < w.waiting.depth && a.err == nil && w.Host != nil; i++ {
		if a.prepared.setsLast {
			w.Last = a.Outcome
			if w.Dice.Walking() && a.outer == nil && !a.goOnToHear(i) {
				break
			}
		}
		w.Host.Hear(w.waiting.items[i])
	}
	w.Last = last
	w.waiting.depth = mark
}

// goOnToHear lets paths merge before the i-th waiting occasion, whose rules may roll dice of their own.
func (a *Action) goOnToHear(i int) bool {
	const over = -1
	w := a.World
	a.steps, w.released = over, i
	a.Fail(w.Pause(nil))
	w.released = 0
	return a.err == nil
}

// outlive gives the waiting occasions a copy of the action, as they must wait for an outer one.
func (a *Action) outlive(mark int) {
	kept := &Action{World: a.World, Actor: a.Actor, prepared: a.prepared}
	kept.Outcome = a.Outcome
	kept.Terms = &Terms{slices.Clone(a.Entries), a.Real}
	kept.Targets = append(kept.Targets, a.Targets...)
	kept.hookedDM.Total, kept.ExtraDice.Total = a.hookedDM.Total, a.ExtraDice.Total
	for _, o := range a.World.waiting.all()[mark:] {
		if o.Action == a {
			o.Action = kept
		}
		if o.Behind == a {
			o.Behind = kept
		}
	}
}

// Remember returns what puts back the actions and occasions that are in progress, which a copy of the World leaves out.
// It must be called at the same depth.
func (w *World) Remember() (restore func()) {
	heard, waiting := w.heard.values(), w.waiting.values()
	actions := make([]Action, w.vacant.depth)
	for i, a := range w.InProgress() {
		actions[i] = *a
		kept := &actions[i]
		kept.own, kept.Terms = Terms{slices.Clone(a.Entries), a.Real}, &a.own
		kept.Targets, kept.named = slices.Grow(slices.Clone(a.Targets), 1), slices.Clone(a.named)
	}
	return func() {
		for i := range actions {
			*w.actions[i] = actions[i]
		}
		w.heard.overwrite(heard)
		w.waiting.overwrite(waiting)
	}
}
