package rules

import "slices"

// hooked is what an action needs only when its World watches for something.
type hooked struct {
	ExtraDice   Sum // for each member, in a pool
	hookedDM    Sum
	damageFaces Value

	gathering bool // the rolls and actions that are made now count as its own
	inBody    bool // a Composite verb's Play is running
	decided   struct{ success, hits, effect Value }

	amended   Hit
	amendings amendments
}

func (h *hooked) reset() {
	h.ExtraDice = Sum{}
	h.hookedDM = Sum{}
	h.damageFaces = Value{}
	h.gathering, h.inBody = false, false
	h.decided.success.typ, h.decided.hits.typ, h.decided.effect.typ = NoType, NoType, NoType
}

// runWatched is the rest of run, with the hook points in it.
func (a *Action) runWatched() error {
	w, verb := a.World, a.prepared.verb
	mark := len(w.waiting)
	a.reset()
	a.hookedDM, a.ExtraDice = w.sum(), w.sum()
	if verb.CountsTags {
		a.hookedDM.AddTags(a)
	}
	if a.possible() && a.consult() {
		a.gathering, a.inBody = verb.Composite, verb.Composite
		a.prepared.Rule.Play(a)
		a.gathering, a.inBody = false, false
		if verb.Composite {
			a.conclude()
		}
	}
	if verb.Event != "" && !a.Skipped && w.Watches(AfterAction) {
		occasion(&w.waiting, AfterAction, a.Actor, a.firstTarget(), a)
	}
	a.release(mark)
	if outer := a.outer(); outer != nil && outer.gathering {
		outer.dealt += a.dealt
		if (verb.Manner == Acts || verb.Manner == Undergoes) && !a.Skipped {
			outer.gather(&a.Outcome)
		}
	}
	return a.finish()
}

// takeUsual works out the options that were not given.
func (a *Action) takeUsual() {
	if verb := a.prepared.verb; verb.Added {
		for _, o := range verb.Options {
			if o.Otherwise != nil {
				a.Option(o)
			}
		}
	}
}

// outer returns the action that this one, the innermost, is inside of, or nil.
func (a *Action) outer() *Action {
	if actions := a.World.actions; len(actions) > 1 {
		return actions[len(actions)-2]
	}
	return nil
}

// Behind returns the Composite verb that the innermost action is a step of, or nil.
func (a *Action) Behind() *Action {
	if outer := a.outer(); outer != nil && a.World.watched != 0 && outer.inBody {
		return outer
	}
	return nil
}

func (a *Action) firstTarget() *Combatant {
	if len(a.Targets) == 0 {
		return nil
	}
	return a.Targets[0].Combatant
}

// consult lets the Host see the action before it is played, and reports whether it is still to be.
func (a *Action) consult() bool {
	w := a.World
	a.takeUsual()
	if a.prepared.verb.Event == "" || !w.Watches(BeforeAction) {
		a.Fail(a.prepared.misfit)
		return a.err == nil
	}
	a.gathering = true
	o := w.hear(occasion(&w.heard, BeforeAction, a.Actor, a.firstTarget(), a))
	a.gathering = false
	switch {
	case o.CancelledBy != "":
		return a.skip("the rule " + o.CancelledBy + " cancels it")
	case o.Done:
		a.conclude()
		a.NoteSpare(a.prepared.verb.Word, a.Real.Rolls, 0)
		a.NoteSpare(ForDamage, a.Real.Damage, 0)
		return false
	}
	actor, damage, dropped := a.Outcome.Actor, a.Damage, a.Dropped
	a.Outcome = Outcome{}
	a.Outcome.Actor, a.Damage, a.Dropped = actor, damage, dropped
	a.dealt = 0
	if !a.prepared.holdsFor(a.Actor) {
		a.Fail(a.renew())
	}
	a.Fail(a.prepared.misfit)
	return a.err == nil && a.possible()
}

// Record sets Last to a roll that is no action. Inside a Composite verb, it counts as the verb's.
func (w *World) Record(roll *Outcome) {
	if roll != &w.Last {
		w.Last = *roll
	}
	if depth := len(w.actions); depth > 0 && w.watched != 0 && w.actions[depth-1].gathering {
		w.actions[depth-1].gather(roll)
	}
}

// gather makes a roll or action the final one so far.
func (a *Action) gather(step *Outcome) {
	a.Total, a.Target, a.Natural, a.Faces = step.Total, step.Target, step.Natural, step.Faces
	a.Effect, a.Outcome.Dice, a.Marks = step.Effect, step.Dice, step.Marks
	a.Success = a.Success || step.Success
}

// SoFar returns the Outcome as it would be if the action ended now.
func (a *Action) SoFar() Outcome {
	outcome := a.Outcome
	if a.gathering {
		a.sumUp(&outcome)
	}
	return outcome
}

// DecideSuccess, DecideHits and DecideEffect overrule what a Composite verb's steps come to.
func (a *Action) DecideSuccess(success bool) { a.decided.success = Truth(success) }
func (a *Action) DecideHits(hits int64)      { a.decided.hits = Number(hits) }
func (a *Action) DecideEffect(effect int64)  { a.decided.effect = Number(effect) }

func (a *Action) conclude() {
	a.sumUp(&a.Outcome)
	a.dealt = a.Hits
}

func (a *Action) sumUp(o *Outcome) {
	o.Hits = a.dealt
	o.Success = o.Success || a.dealt > 0
	if a.decided.success.typ != NoType {
		o.Success = a.decided.success.Holds()
	}
	if a.decided.hits.typ != NoType {
		o.Hits = a.decided.hits.n
	}
	if a.decided.effect.typ != NoType {
		o.Effect = a.decided.effect.n
	}
}

// tagsCounted reports whether a verb that the innermost action is a step of has its actor's tags in its own modifier.
func (a *Action) tagsCounted() bool {
	actions := a.World.actions
	for i := len(actions) - 2; i >= 0 && a.World.watched != 0 && actions[i].inBody; i-- {
		if actions[i].Actor == a.Actor && actions[i].prepared.verb.CountsTags {
			return true
		}
	}
	return false
}

// dealWatched is the rest of Deal, with the hook points in it.
func (h *Hit) dealWatched() {
	a, w := h.Action, h.Action.World
	if w.Watches(BeforeDamage) {
		a.amended, a.amendings = *h, amendments{armour: w.sum(), ap: w.sum()} // the next target gets the hit as it was
		h = &a.amended
		h.amended = &a.amendings
		o := h.occasion(&w.heard, BeforeDamage)
		a.Midway(func() { w.hear(o) })
		if o.CancelledBy != "" {
			w.Detail("%s: no damage to %s", o.CancelledBy, h.Target.Name())
			return
		}
	}
	const unset = -1
	h.Excess = unset
	lost, dropped := h.land()
	if h.Excess == unset {
		h.Excess = max(0, h.Through()-lost)
	}
	a.lost(h.Target.Combatant, lost, dropped, h)
}

// Within runs a kind's own way of taking the hit, in the middle of the action.
func (h *Hit) Within(take func(*Occasion)) {
	w := h.Action.World
	o := h.occasion(&w.heard, BeforeDamage)
	h.Action.Midway(func() { take(o) })
	w.heard.pop()
}

func (h *Hit) occasion(on *stack[Occasion], p Point) *Occasion {
	a := h.Action
	o := occasion(on, p, h.Target.Combatant, a.Source(), a)
	o.Hit, o.Faces = h, a.damageFaces
	rolled := a
	if a.prepared.verb.Manner == Suffers {
		if o.Behind = a.Behind(); o.Behind != nil {
			rolled = o.Behind
		}
	}
	o.Effect, o.Natural, o.Target = rolled.Effect, rolled.Natural, rolled.Target
	if rolled.decided.effect.typ != NoType {
		o.Effect = rolled.decided.effect.n
	}
	return o
}

// lost counts a loss for each outer action that is aimed at the loser, and queues what comes after it. h may be nil.
func (a *Action) lost(c *Combatant, damage, dropped int64, h *Hit) {
	w := a.World
	if c.Status() == Gone {
		return
	}
	for _, outer := range w.actions[:len(w.actions)-1] {
		if slices.Contains(outer.named, c) || outer.Actor == c && outer.prepared.verb.Manner == Suffers {
			outer.Damage += damage
			outer.Dropped += dropped
		}
	}
	if h != nil && w.Watches(AfterDamage) {
		h.queue(AfterDamage, damage, dropped)
	}
	switch fell := dropped > 0 && !c.Standing(); {
	case !fell || !w.Watches(AfterFall):
	case h != nil:
		h.queue(AfterFall, damage, dropped)
	default:
		occasion(&w.waiting, AfterFall, c, a.Source(), a)
	}
}

func (h *Hit) queue(p Point, lost, dropped int64) {
	o := h.occasion(&h.Action.World.waiting, p)
	o.Through, o.Lost, o.Excess, o.Dropped = h.Through(), lost, h.Excess, dropped
	o.hit, o.Hit = *h, &o.hit
	o.hit.amended = nil
}
