package players

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"fray/interp/event"
	"fray/rules"
)

// hear is the list of what may be shown. An event that is not named here is dropped, and so is any field that is not read.
func (w *witness) hear(happened rules.Event, world *rules.World) {
	w.world = world
	w.followTurn()
	w.followDeed()
	switch e := happened.(type) {
	case rules.Attacked:
		w.attacked(e)
	case event.Acted:
		w.acted()
	case rules.Judged:
		w.judged(e.Judgement())
	case event.Rolled:
		w.rolled(e)
	case rules.Damaged:
		w.damaged(e)
	case rules.Changed:
		w.changed(e)
	case rules.Tagged:
		w.tagged(e)
	case rules.Noted:
		w.noted(e)
	case rules.Edited:
		w.unsaid = true
	case rules.RoundBegan:
		w.turn = nil
		w.milestone(fmt.Sprint("Round ", e.Round))
	case event.FightEnded:
		w.fightEnded(e)
	}
}

// action returns the innermost action in progress, or nil.
func (w *witness) action() *rules.Action {
	actions := w.world.InProgress()
	if len(actions) == 0 {
		return nil
	}
	return actions[len(actions)-1]
}

func (w *witness) outermost() bool { return len(w.world.InProgress()) == 1 }

// followDeed ends a happening when its action is over.
func (w *witness) followDeed() {
	var now deed
	if actions := w.world.InProgress(); len(actions) > 0 {
		now = deed{actions[0].Actor, actions[0].Verb()}
	}
	if now != w.deed {
		w.deed, w.open, w.hit, w.wounds = now, false, nil, ""
	}
}

// engage brings an action's actor into view, and those whom it is against. It reports whether the actor is seen.
func (w *witness) engage(a *rules.Action) bool {
	w.meet(a.Actor)
	for _, target := range a.Targets {
		hostile := w.world.Team(target.Side()) != w.world.Team(a.Actor.Side())
		if hostile || a.Verb().Event == rules.AttackEvent {
			w.meet(target.Combatant)
		}
	}
	return w.sees(a.Actor)
}

func (w *witness) seenTargets(a *rules.Action) (names []string) {
	for _, target := range a.Targets {
		if w.sees(target.Combatant) && !slices.Contains(names, target.Name()) {
			names = append(names, target.Name())
		}
	}
	return names
}

// seesAllOf reports whether an action's actor and every target are in view.
func (w *witness) seesAllOf(a *rules.Action) bool {
	unseen := func(target rules.Target) bool { return !w.sees(target.Combatant) }
	return w.sees(a.Actor) && !slices.ContainsFunc(a.Targets, unseen)
}

func (w *witness) attacked(e rules.Attacked) {
	a := w.action()
	if w.engage(a) {
		w.begin(a.Actor, attackSentence(e, w.seenTargets(a)))
	}
}

// acted tells of a script's verb. One that the actor uses inside another is only a step of that.
func (w *witness) acted() {
	a := w.action()
	actions := w.world.InProgress()
	isStep := len(actions) > 1 && actions[len(actions)-2].Actor == a.Actor && w.open
	if w.engage(a) && !isStep {
		w.begin(a.Actor, verbSentence(a, w.seenTargets(a)))
	}
	if a.Verb().Event == rules.AttackEvent {
		w.attempt = attempt{}
	}
}

// judged tells how a built-in attack went, or a check by the party. Anyone else's check is the GM's own roll.
func (w *witness) judged(j rules.Judgement) {
	a := w.action()
	if a == nil || !w.seesAllOf(a) {
		return
	}
	switch a.Verb().Event {
	case rules.AttackEvent:
		w.tell(rollLine("Attack", a.Actor, j, verdict(a.Actor, j.Success, "hit", "miss")))
		w.attempt = attempt{depth: len(w.world.InProgress()) - 2, isFinal: true} // of any verb that this is a step of
	case rules.CheckEvent:
		if inParty(a.Actor) {
			w.tell(checkLine(a, j))
		}
	}
}

// struck brings into view someone who takes a hit, and reports whether they are seen.
// A hit from someone hidden is told with no cause, just as the GM's own `damage` is.
func (w *witness) struck(victim *rules.Combatant) bool {
	if victim == nil {
		return false
	}
	w.meet(victim)
	if w.open {
		return w.sees(victim)
	}
	first := w.world.InProgress()[0]
	source := first.Source()
	switch {
	case first.Verb().Event == rules.AttackEvent: // a rule has played it, with no announcement
		if w.engage(first) {
			w.begin(source, verbSentence(first, w.seenTargets(first)))
		}
	case first.Verb().Manner == rules.Suffers && source != nil:
		w.meet(source)
		if w.sees(source) && w.sees(first.Actor) {
			w.begin(source, does(source, "hits ", "hit ")+first.Actor.Name())
		}
	}
	return w.sees(victim)
}

func (w *witness) damaged(e rules.Damaged) {
	victim := w.named(e.Target)
	w.attempt.isFinal = true
	switch {
	case !w.struck(victim):
	case e.Reported:
		w.tell(reportedLine(victim, e))
	default:
		w.hit = &e
	}
}

func (w *witness) changed(e rules.Changed) {
	c, a, hit := w.named(e.Name), w.action(), w.hit
	wounds := w.wounds
	w.hit, w.wounds = nil, ""
	if a == nil {
		return
	}
	isHit := a.Verb().Event == rules.AttackEvent && !a.Verb().Added || a.Verb().Manner == rules.Suffers
	switch {
	case isHit && w.struck(c):
		l := hitLine(c, e, hit)
		if inParty(c) && strings.HasPrefix(wounds, c.Name()+" takes ") {
			l.Text = wounds
		}
		w.tell(l)
	case !isHit && w.sees(c) && e.Before != e.After:
		w.tell(changeLine(c, e, a.Verb()))
	default:
		return
	}
	w.remember(c)
}

// tagged tells of the party's tags. Anyone else's are the GM's notes.
func (w *witness) tagged(e rules.Tagged) {
	c := w.named(e.Name)
	if IsSwitch(e.Tag) {
		w.unsaid = true
	} else if w.sees(c) && inParty(c) && !w.sight.namesUnseen(w.world, e.Tag.Text) {
		w.tell(line{Text: c.Name(), Outcome: word{e.Tag.Text, plain}})
	}
}

var woundsTaken = regexp.MustCompile(`^ takes \d+ Wounds?`)

// noted never passes on a note's text, which may name anyone, or a rule. A note only shows that a built-in action has begun.
func (w *witness) noted(e rules.Noted) {
	a := w.action()
	if !e.Detail && w.outermost() && !a.InBody() {
		w.open = w.open && a.Verb().Event == rules.AttackEvent
	}
	switch {
	case e.Text == "Ceasefire" && w.world.Round() == 0:
		w.milestone("Ceasefire")
	case a == nil || a.Verb().Added:
	case e.Detail:
		w.reportWounds(a, e.Text)
	case a.Verb().Manner == rules.Acts && a.Verb().Event == "" && strings.HasPrefix(e.Text, a.Actor.Name()+" "):
		if w.engage(a) {
			w.begin(a.Actor, verbSentence(a, w.seenTargets(a)))
		}
	}
	w.unsaid = w.unsaid || !e.Detail
}

// reportWounds tells one of the party what goons have done to them. Only a note has that.
func (w *witness) reportWounds(a *rules.Action, note string) {
	for _, target := range append([]rules.Target{{Combatant: a.Actor}}, a.Targets...) {
		c := target.Combatant
		rest, isAbout := strings.CutPrefix(note, c.Name())
		taken := woundsTaken.FindString(rest)
		switch {
		case !isAbout || taken == "":
		case c.Kind().Health != nil:
			w.wounds = c.Name() + taken
		case w.struck(c) && inParty(c):
			w.tell(line{Text: c.Name() + taken})
			return
		}
	}
}

func (w *witness) fightEnded(e event.FightEnded) {
	switch {
	case e.RanOut > 0:
	case w.world.Winner() == w.world.Team(rules.Players):
		w.milestone("The party wins")
	default:
		w.milestone("The fight is over")
	}
}

func (w *witness) milestone(text string) {
	w.catchUp()
	w.add(happening{Heading: text, Camp: nobody, Milestone: true})
}
