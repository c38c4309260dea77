package rules

import (
	"cmp"
	"slices"

	"fray/lang/spell"
	"fray/rules/dice"
)

// Action is one verb being played. Each action in progress has its own, so one may begin inside another.
// It is good until the action ends.
type Action struct {
	progress
	*Terms

	World   *World
	Actor   *Combatant
	Targets []Target // those that it goes ahead on

	prepared     *Prepared
	outer, inner *Action      // that it is inside of, or nil; and the room for one inside it
	depth        int          // how many it is inside of
	named        []*Combatant // the targets as they were asked for; empty while they are just its Targets
	work         int64        // the dice's Work when it first went on

	// These are room, so that an action allocates nothing.
	own Terms // where its options are not the prepared ones
	hit Hit

	assigned      *Stat // by Assign
	assignedValue Value

	hooked // good only while the World watches for something
}

// Terms is what an action has been given.
type Terms struct {
	Entries       // its options
	Real    *Real // never nil
}

// progress is the part of an Action that starts at zero.
type progress struct {
	Outcome // so far

	mods  *modList // what its sums start from
	err   error
	dealt int64 // hits that no hook cancelled
	saves int64
	steps int32 // how often it has gone on

	gathering bool // the rolls and actions that are made now count as its own
	inBody    bool // a Composite verb's Play is running

	// In nearly all of a simulation's actions none of these holds, and one test then stands for several.
	atTable  bool // a roll may be given, asked for, recorded or walked
	heeded   bool // that, or a hook may step in, or it has failed
	modified bool // it may have a modifier of its own or from a hook, or it is narrated
}

// Target is someone whom an action is aimed at.
type Target struct {
	*Combatant
	SizeBefore int64 // when the action began
}

// doing is the actions in progress.
type doing struct {
	actions   []*Action       // one for each depth that has been reached, outermost first
	vacant    *Action         // the one of those that the next action will take
	heard     stack[Occasion] // those that the Host is hearing of
	waiting   stack[Occasion] // for the action that raised them to end
	released  int             // how many of those have been heard, during a Pause
	rollsNext bool            // during a Pause, the next step replaces the latest roll
	midAction int             // how many hooks are running in the middle of one
	unjudged  ID              // plus one, of whoever has their own health take a hit or a healing
}

// Depth is how much a World is in the middle of.
type Depth struct {
	actions, heard, waiting, midAction int
	unjudged                           ID
}

// Depth returns a mark to Unwind to.
func (w *World) Depth() Depth {
	return Depth{w.vacant.depth, w.heard.depth, w.waiting.depth, w.midAction, w.unjudged}
}

// Unwind forgets what has begun since a mark. A Host that leaves a hook by a panic must call it.
func (w *World) Unwind(to Depth) {
	w.vacant, w.heard.depth, w.waiting.depth = w.actions[to.actions], to.heard, to.waiting
	w.midAction, w.unjudged = to.midAction, to.unjudged
}

// begin starts an action, with no targets yet. It goes on with run or runAtNamed.
func (w *World) begin(p *Prepared, actor *Combatant) *Action {
	a := w.vacant
	if a.inner == nil {
		a.inner = w.newAction(a)
	}
	inner, terms := a.inner, &p.terms
	a.progress = progress{}
	w.vacant, a.prepared, a.Terms, a.Actor = inner, p, terms, actor
	a.actor, a.named = actor.id+1, a.named[:0]
	return a
}

// attend notes what sets an action apart from the usual one of a simulation.
//
//go:noinline
func (a *Action) attend() {
	a.atTable = a.World.Attended() || a.Real != &noReal
	a.heeded, a.modified = a.atTable, a.prepared.givesDM
	if a.World.Narrating() {
		a.mods, a.modified = noMods, true
	}
}

// IsSimple reports whether nobody listens, supplies dice or steps in, and AddDM and AddTags would add nothing.
func (a *Action) IsSimple() bool { return !a.heeded && !a.modified && len(a.Actor.tags) == 0 }

// newAction makes the Action of a new depth, with all that is the same for every action there.
func (w *World) newAction(outer *Action) *Action {
	a := &Action{World: w, outer: outer, depth: len(w.actions), Targets: make([]Target, 0, 1)}
	a.hit.Action = a
	w.actions = append(w.actions, a)
	return a
}

// innermost returns the action that began last and has not ended, or nil.
func (w *World) innermost() *Action { return w.vacant.outer }

// aimAt gives the action one target, who is known to be fit for it.
func (a *Action) aimAt(target *Combatant) {
	a.Targets = a.Targets[:1]
	a.Targets[0] = Target{target, target.Size()}
}

// run is the one path of every action: in play, in an automatic turn, under odds and in a simulation.
// Its actor and its Targets have been found fit for it.
func (a *Action) run(w *World, p *Prepared, actor *Combatant) error {
	if p.isUnusual || w.Attended() {
		a.attend()
	}
	if p.mayBeHindered(actor) && a.isHindered() {
		return a.end(w)
	}
	return a.play(w, p)
}

// play is the rest of run, once the action is known to go ahead.
func (a *Action) play(w *World, p *Prepared) error {
	if w.watched != 0 {
		a.playWatched()
	} else {
		p.Rule.Play(a)
	}
	return a.end(w)
}

func (a *Action) end(w *World) error {
	w.vacant = a
	if !w.OutcomesUnread && a.prepared.setsLast {
		w.Last = a.Outcome
	}
	return a.err
}

// runAtNamed is run for targets that may be refused, or may have fallen.
func (a *Action) runAtNamed() error {
	if err := a.prepared.accepts(a.Actor, a.named); err != nil {
		a.World.vacant = a
		return err
	}
	if a.World.Narrating() {
		a.attend() // as a skip is told of
	}
	if !a.aim() {
		return a.end(a.World)
	}
	return a.run(a.World, a.prepared, a.Actor)
}

// aim finds the targets that the action goes ahead on, and reports whether it does. Otherwise it is skipped.
func (a *Action) aim() bool {
	a.findTargets()
	switch {
	case !a.Actor.Standing() && a.prepared.verb.needsStanding(a.Actor):
		return a.skipFor(a.Actor)
	case len(a.Targets) == 0 && len(a.named) > 0:
		return a.skipFor(a.named[0])
	}
	return true
}

// aimAgain is aim for an action that hooks have had their way with.
func (a *Action) aimAgain() bool {
	if len(a.named) == 0 && len(a.Targets) == 1 && a.Targets[0].Standing() && a.Actor.Standing() {
		a.Targets[0].SizeBefore = a.Targets[0].Size()
		return true
	}
	a.nameTargets()
	return a.aim()
}

// nameTargets fills in named, if the action has done without it so far.
func (a *Action) nameTargets() {
	if len(a.named) == 0 && len(a.Targets) == 1 {
		a.named = append(a.named, a.Targets[0].Combatant)
	}
}

// isAimedAt reports whether someone was asked for as a target.
func (a *Action) isAimedAt(c *Combatant) bool {
	if len(a.named) == 0 {
		return len(a.Targets) == 1 && a.Targets[0].Combatant == c
	}
	return slices.Contains(a.named, c)
}

func (p *Prepared) mayBeHindered(actor *Combatant) bool { return actor.At(p.Hindrance) != 0 }

// isHindered reports whether the action has an Obstacle, and if so skips it.
func (a *Action) isHindered() bool {
	if a.prepared.hindered == nil || !a.prepared.mayBeHindered(a.Actor) {
		return false
	}
	why := a.prepared.hindered.Obstacle(a)
	if why != "" {
		a.skip(why)
	}
	return why != ""
}

func (a *Action) findTargets() {
	p := a.prepared
	a.Targets = a.Targets[:0]
	for i, c := range a.named {
		if i > 0 && p.Distinct {
			a.World.Dice.Work += int64(i / 2)
			if slices.Contains(a.named[:i], c) {
				continue
			}
		}
		if c.Standing() || p.Fallen {
			a.Targets = append(a.Targets, Target{c, c.Size()})
		}
	}
}

func (v *Verb) needsStanding(actor *Combatant) bool {
	return v.Manner == Acts || v.Manner == Undergoes || v.Manner == Suffers && actor.Status() >= Withdrawn
}

// skip records that the action cannot be done now. It returns false, for "does not go ahead".
func (a *Action) skip(why string) bool {
	a.Outcome = Outcome{tally: tally{actor: a.actor, Skipped: true}}
	if a.Narrating() {
		verb := a.prepared.verb
		a.Tell(Skipped{a.Actor.Name(), cmp.Or(verb.Doing, verb.Word), why})
	}
	return false
}

// skipFor skips because of someone who is not standing.
func (a *Action) skipFor(fallen *Combatant) bool {
	if !a.Narrating() {
		return a.skip("")
	}
	return a.skip(fallen.Name() + spell.Agreeing(fallen.FullSize(), " is ", " are ") + fallen.Status().String())
}

// Verb returns what is being done.
func (a *Action) Verb() *Verb { return a.prepared.verb }

// Deed returns what was prepared for it.
func (a *Action) Deed() *Deed { return &a.prepared.Deed }

// Fail ends the action with an error, once its rule returns. The first error stands.
func (a *Action) Fail(err error) {
	if a.err == nil && err != nil {
		a.err, a.heeded = err, true
	}
}

// Failed reports whether the action has met an error.
func (a *Action) Failed() bool { return a.err != nil }

// Narrating reports whether anyone is listening for events.
func (a *Action) Narrating() bool { return a.mods != nil }

// Tell gives the listener an event. Build one only while Narrating.
func (a *Action) Tell(e Event) {
	if a.World.Listen != nil && a.err == nil {
		a.World.Listen(e)
	}
}

// mostWork stops an action of many hits, each of which is within the limits, from running for minutes.
const mostWork = 8 * dice.MaxDice

// GoOn comes between two steps of a long action, and reports whether to take the next.
// Under exact odds it lets paths merge, leaving out those whom no later step can touch: the finished.
func (a *Action) GoOn(finished func(*Combatant) bool) bool {
	w := a.World
	if a.steps == 0 {
		a.work = w.Dice.Work
	}
	w.Dice.Work += 4
	a.steps++
	if w.Dice.Work-a.work > mostWork {
		a.Fail(RefuseNow("", "this is too much for one action: the limit is about 1,000,000 dice, or 8,000,000 members hit"))
	}
	if w.Dice.Walking() && a.err == nil {
		a.Fail(w.Pause(finished))
	}
	return a.err == nil
}

// GoOnToRoll is GoOn where the next step begins with a roll of its own, so that the last one no longer matters.
func (a *Action) GoOnToRoll(finished func(*Combatant) bool) bool {
	a.World.rollsNext = true
	goesOn := a.GoOn(finished)
	a.World.rollsNext = false
	return goesOn
}
