package players

import (
	"slices"
	"strings"

	"fray/interp/event"
	"fray/rules"
)

// attempt is what has been heard of the rolls of a script's verb, which may make several to reach one result.
type attempt struct {
	depth   int      // of the verb, among the actions in progress
	dice    []string // that the party member who uses it has rolled
	line    int      // from 1: the line of the happening that has its result so far
	isFinal bool     // its result has been told, so any later roll is for something else
}

// rolled tells the result of a script's verb. Every other `roll` is the GM's own.
func (w *witness) rolled(e event.Rolled) {
	steps := w.steps()
	if len(steps) == 0 || !w.open || e.Aside || slices.ContainsFunc(steps, w.missesSomeoneOf) {
		return
	}
	verb, actor := steps[0].Verb(), steps[0].Actor
	isActors := e.By == actor.Name()
	if !isActors && e.By != "" {
		return
	}
	if depth := len(w.world.InProgress()) - len(steps); depth != w.attempt.depth {
		w.attempt = attempt{depth: depth}
	}
	var dice []string
	if len(e.Rolls) > 0 && inParty(actor) {
		dice = []string{faces(&e.Rolls[0])}
	}
	switch {
	case e.Success == nil:
		if isActors {
			w.attempt.dice = append(w.attempt.dice, dice...)
		}
	case e.Label == rules.AttackEvent:
		w.tell(attackResult(actor, dice, *e.Success))
		w.attempt.isFinal = true
	case verb.Event == rules.AttackEvent && !w.attempt.isFinal:
		w.retell(attackResult(actor, slices.Concat(w.attempt.dice, dice), *e.Success))
	case isActors && inParty(actor):
		w.tell(rollResult(actor, dice, *e.Success))
	case w.attempt.dice != nil && dice == nil && !w.attempt.isFinal: // it judges dice that they have rolled
		w.retell(rollResult(actor, w.attempt.dice, *e.Success))
	}
}

// steps returns the script's verb that is being played, after those that its actor is using it for, as far back as an attack.
func (w *witness) steps() []*rules.Action {
	actions := w.world.InProgress()
	first := len(actions)
	for first > 0 && actions[first-1].InBody() && actions[first-1].Actor == w.action().Actor {
		first--
		if actions[first].Verb().Event == rules.AttackEvent {
			break
		}
	}
	return actions[first:]
}

func (w *witness) missesSomeoneOf(a *rules.Action) bool { return !w.seesAllOf(a) }

// retell gives the attempt's result, in place of that of any earlier roll.
func (w *witness) retell(l line) {
	last := &w.happenings[len(w.happenings)-1]
	if w.attempt.line == 0 {
		last.Lines = append(last.Lines, line{})
		w.attempt.line = len(last.Lines)
	}
	last.Lines[w.attempt.line-1] = l
}

func attackResult(by *rules.Combatant, dice []string, success bool) line {
	return line{Text: "Attack", Aside: strings.Join(dice, ", "), Outcome: verdict(by, success, "hit", "miss")}
}

func rollResult(by *rules.Combatant, dice []string, success bool) line {
	return line{Text: "Roll", Aside: strings.Join(dice, ", "), Outcome: verdict(by, success, "success", "failure")}
}
