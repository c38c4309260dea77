package rules

import "errors"

// Run plays a prepared request, or skips it where the fight has made it
// impossible. It may be called from a listener or a hook, in the middle of another.
func (w *World) Run(p *Prepared) error {
	if p == nil {
		return errors.New("there is nothing to run: the request was not prepared")
	}
	return w.perform(&p.request, &p)
}

// Do prepares a request and runs it.
func (w *World) Do(r Request) error {
	var p *Prepared
	return w.perform(&r, &p)
}

// Memo keeps what one place in a script has prepared, for each actor. It belongs to one World.
type Memo struct{ byActor []*Prepared }

// memoPlaces is few enough that a place which everyone passes once costs little, and enough for any party.
const memoPlaces = 64

// Perform is Do for a request that is made again and again: it prepares only when the last one no longer serves.
func (w *World) Perform(r *Request, memo *Memo) error {
	if r == nil || memo == nil {
		return errors.New("a request and its memo must not be nil")
	}
	place := int(uint(r.Actor) % memoPlaces)
	for place >= len(memo.byActor) {
		memo.byActor = append(memo.byActor, nil)
	}
	return w.perform(r, &memo.byActor[place])
}

// Kept returns what Perform last prepared for an actor, or nil if there is nothing that still holds.
func (memo *Memo) Kept(actor *Combatant) *Prepared {
	if place := uint(actor.id) % memoPlaces; place < uint(len(memo.byActor)) {
		if p := memo.byActor[place]; p != nil && p.serves(actor) {
			return p
		}
	}
	return nil
}

// perform runs a request with what is kept, which it first renews if need be.
func (w *World) perform(r *Request, kept **Prepared) error {
	actor, err := w.find(r.Actor)
	if err != nil {
		return err
	}
	p := *kept
	if p == nil || !p.serves(actor) || !p.answers(w, r) {
		if p, err = actor.Prepare(*r, NotCarried); err != nil {
			return err
		}
		*kept = p
	}
	a := w.begin(p, actor)
	named, err := w.findAll(a.named, r.Targets)
	if err != nil {
		w.vacant = a
		return err
	}
	a.named = named
	return a.runAtNamed()
}

// serves reports whether an action that has been kept would be prepared the same way now.
func (p *Prepared) serves(actor *Combatant) bool {
	return p.holdsFor(actor) && (!p.namesArms || p.armsHold(actor.world))
}

// holdsFor reports whether what the action rests on is as it was.
func (p *Prepared) holdsFor(actor *Combatant) bool {
	return p.sheet == actor.sheet && p.house == actor.world.house
}

// armsHold reports whether each weapon's name still means the weapon that it did.
func (p *Prepared) armsHold(w *World) bool {
	for i := range p.terms.Entries {
		e := &p.terms.Entries[i]
		isNamed := e.Option.Takes == Arms && p.request.Args[i].Value.typ == TextType
		if isNamed && w.hasReplaced(e.Value.Weapon()) {
			return false
		}
	}
	return true
}

// hasReplaced reports whether a weapon's name no longer means that weapon.
func (w *World) hasReplaced(weapon *Weapon) bool {
	return w.weaponAt(shelf{weapon.gear, weapon.key}) != weapon
}

// answers reports whether a request differs from the prepared one only in its targets and its Live values, which it takes on.
func (p *Prepared) answers(w *World, r *Request) bool {
	if r.Verb != p.request.Verb || r.Real != p.request.Real || len(r.Args) != len(p.terms.Entries) {
		return false
	}
	for i := range r.Args {
		now, then := &r.Args[i], &p.request.Args[i]
		if now.Word != then.Word || now.Count != then.Count {
			return false
		}
		if now.Value != then.Value && !p.take(w, i, now.Value) {
			return false
		}
	}
	return true
}

// take gives the i-th option another value, and reports whether it could without being prepared again.
func (p *Prepared) take(w *World, i int, v Value) bool {
	e, arg := &p.terms.Entries[i], &p.request.Args[i]
	if !e.Option.Live {
		return false
	}
	accepted, err := w.accept(e.Option, Arg{Value: v, Count: arg.Count}, nil)
	if err != nil {
		return false
	}
	w.detach(p)
	*e, arg.Value = accepted, v
	return true
}

// Retake gives another figure to the i-th option of what a Memo has kept. It must be one that TakesAnyFigure.
func (w *World) Retake(p *Prepared, i int, n int64) {
	w.detach(p)
	p.terms.Entries[i].Value.n, p.request.Args[i].Value.n = n, n
}

// detach gives their own copy of its options to the actions in progress that were prepared as one that is about to change.
func (w *World) detach(p *Prepared) {
	for a := w.innermost(); a != nil; a = a.outer {
		if a.prepared == p {
			a.ownEntries()
		}
	}
}

func (a *Action) ownEntries() {
	a.own = Terms{append(a.own.Entries[:0], a.Entries...), a.Real}
	a.Terms = &a.own
}

// Launch runs what has been prepared for the combatant, at one target or with nil at none.
func (c *Combatant) Launch(p *Prepared, target *Combatant) error {
	if p == nil || target != nil && target.world != c.world {
		return Refuse(AboutTarget, "an action must be prepared, and its target must be in the same game")
	}
	if !p.holdsFor(c) { // as when a hook on the turn's last attack has changed a setting
		var err error
		if p, err = c.Prepare(p.request, p.slot); err != nil {
			return err
		}
	}
	// The usual action is spared its checks: its actor stands, and it has no target or one who plainly will do.
	a := c.world.begin(p, c)
	switch {
	case target == nil && p.takesNobody && c.Standing():
		a.Targets = a.Targets[:0]
	case target == nil:
		return a.runAtNamed()
	case p.takesAnyone && target != c && target.kind.system == p.verb.system && target.Standing() && c.Standing():
		a.aimAt(target)
	default:
		a.named = append(a.named, target)
		return a.runAtNamed()
	}
	return a.run(c.world, p, c)
}
