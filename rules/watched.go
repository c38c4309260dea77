package rules

// hooked is what an action needs only when its World watches for something.
type hooked struct {
	accounts

	amended   Hit
	amendings amendments
}

// accounts is the part of hooked that starts at zero.
type accounts struct {
	ExtraDice   Sum // for each member, in a pool
	hookedDM    Sum
	damageFaces Faces

	decided decisions
}

// decisions is what a Composite verb has settled for itself.
type decisions struct {
	onSuccess, onHits, onEffect bool
	success                     bool
	hits, effect                int64
}

// playWatched plays the action with the hook points in it.
//
//go:noinline
func (a *Action) playWatched() {
	w, p := a.World, a.prepared
	mark := w.waiting.depth
	a.accounts = accounts{}
	if a.Narrating() {
		a.hookedDM, a.ExtraDice = NamedSum(), NamedSum()
	}
	a.modified = true
	if !w.OutcomesUnread || w.watched&withinAction != 0 {
		a.heeded = true
	}
	if p.verb.CountsTags {
		a.hookedDM.AddTags(a)
	}
	switch {
	case p.consults && p.unwantedIn != w.watch && !a.consult():
	case p.verb.Composite:
		a.gathering, a.inBody = !w.OutcomesUnread, true
		a.prepared.Rule.Play(a)
		a.gathering, a.inBody = false, false
		if !w.OutcomesUnread {
			a.conclude()
		}
	default:
		a.prepared.Rule.Play(a)
	}
	if w.Watches(AfterAction) && p.verb.Event != "" && !a.Skipped {
		occasion(&w.waiting, AfterAction, a.Actor, a.FirstTarget(), a)
	}
	if w.waiting.depth > mark {
		a.release(mark)
	}
	if outer := a.outer; outer != nil && outer.gathering {
		outer.dealt += a.dealt
		if (p.verb.Manner == Acts || p.verb.Manner == Undergoes) && !a.Skipped {
			outer.gather(&a.Outcome)
		}
	}
}

// withinAction is the points that an action's rolls and hits raise.
const withinAction Points = 1<<BeforeMiss | 1<<BeforeDamage | 1<<AfterDamage | 1<<AfterFall

// Behind returns the Composite verb that the innermost action is a step of, or nil.
func (a *Action) Behind() *Action {
	if outer := a.outer; outer != nil && outer.inBody {
		return outer
	}
	return nil
}

// FirstTarget returns the first whom the action goes ahead on, or nil.
func (a *Action) FirstTarget() *Combatant {
	if len(a.Targets) == 0 {
		return nil
	}
	return a.Targets[0].Combatant
}

// consult lets the Host see the action before it is played, and reports whether it is still to be.
//
//go:noinline
func (a *Action) consult() bool {
	w, p := a.World, a.prepared
	if p.omitted != nil {
		a.takeUsual()
	}
	if p.verb.Event != "" && w.Watches(BeforeAction) {
		a.gathering = !w.OutcomesUnread
		o := w.hear(occasion(&w.heard, BeforeAction, a.Actor, a.FirstTarget(), a))
		a.gathering = false
		if !o.Slight || p.omitted != nil {
			return a.takeUpAgain(o)
		}
		if o.Unwanted && p.misfit == nil {
			p.unwantedIn = w.watch
		}
	}
	if a.prepared.misfit != nil {
		a.Fail(a.prepared.misfit)
	}
	return a.err == nil
}

// takeUsual works out the options that were not given.
func (a *Action) takeUsual() {
	for _, o := range a.prepared.omitted {
		a.Option(o)
	}
}

// takeUpAgain follows a hook that may have changed anything, and reports whether the action is still to be played.
func (a *Action) takeUpAgain(o *Occasion) bool {
	switch {
	case o.CancelledBy != "":
		return a.skip("the rule " + o.CancelledBy + " cancels it")
	case o.Done:
		a.conclude()
		a.NoteSpare(a.prepared.verb.Word, a.Real.Rolls, 0)
		a.NoteSpare(ForDamage, a.Real.Damage, 0)
		return false
	}
	a.Faces = Faces{}
	a.RollFigures = RollFigures{}
	a.Hits, a.Success, a.dealt = 0, false, 0
	if !a.prepared.holdsFor(a.Actor) {
		a.Fail(a.renew())
	}
	a.Fail(a.prepared.misfit)
	return a.err == nil && a.aimAgain() && !a.isHindered()
}

// Record sets Last to a roll. Inside a Composite verb, it counts as the verb's.
func (w *World) Record(r Rolled) {
	if w.OutcomesUnread {
		w.Last.Natural, w.Last.Total, w.Last.Success = r.Natural, r.Total, r.Success
		return
	}
	w.Last.tally = tally{}
	w.Last.take(r)
	if a := w.innermost(); a != nil && a.gathering {
		a.take(r)
	}
}

// gather makes a roll or action the final one so far.
func (a *Action) gather(step *Outcome) {
	a.Faces = step.Faces
	a.RollFigures = step.RollFigures
	a.succeedIf(step.Success)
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
func (a *Action) DecideSuccess(success bool) { a.decided.onSuccess, a.decided.success = true, success }
func (a *Action) DecideHits(hits int64)      { a.decided.onHits, a.decided.hits = true, hits }
func (a *Action) DecideEffect(effect int64)  { a.decided.onEffect, a.decided.effect = true, effect }

func (a *Action) conclude() {
	a.sumUp(&a.Outcome)
	a.dealt = a.Hits
}

func (a *Action) sumUp(o *Outcome) {
	o.Hits = a.dealt
	o.succeedIf(a.dealt > 0)
	if a.decided.onSuccess {
		o.Success = a.decided.success
	}
	if a.decided.onHits {
		o.Hits = a.decided.hits
	}
	if a.decided.onEffect {
		o.Effect = a.decided.effect
	}
}

// tagsCounted reports whether a verb that the action is a step of has its actor's tags in its own modifier.
func (a *Action) tagsCounted() bool {
	for verb := a.Behind(); verb != nil; verb = verb.Behind() {
		if verb.Actor == a.Actor && verb.prepared.verb.CountsTags {
			return true
		}
	}
	return false
}

// offer lets the Host see a hit before it lands. It returns the hit as amended, or nil if it is cancelled.
func (h *Hit) offer() *Hit {
	a, w := h.Action, h.Action.World
	a.amended, a.amendings = *h, amendments{armour: a.Sum(), ap: a.Sum()} // the next target gets the hit as it was
	h = &a.amended
	h.amended = &a.amendings
	o := h.occasion(&w.heard, BeforeDamage)
	a.Midway(func() { w.hear(o) })
	if o.CancelledBy != "" {
		w.Detail("%s: no damage to %s", o.CancelledBy, h.Target.Name())
		return nil
	}
	return h
}

// Within runs a kind's own way of taking the hit, where that wants its Occasion.
func (h *Hit) Within(take func(*Occasion)) {
	w := h.Action.World
	take(h.occasion(&w.heard, BeforeDamage))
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
	if rolled.decided.onEffect {
		o.Effect = rolled.decided.effect
	}
	return o
}

// lost counts a loss for each outer action that is aimed at the loser, and queues what comes after it. h may be nil.
func (a *Action) lost(c *Combatant, damage, dropped int64, h *Hit) {
	w := a.World
	if c.Status() == Gone {
		return
	}
	for outer := a.outer; outer != nil; outer = outer.outer {
		if outer.isAimedAt(c) || outer.Actor == c && outer.prepared.verb.Manner == Suffers {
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
