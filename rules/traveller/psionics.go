package traveller

import (
	"strings"

	"fray/rules"
)

var (
	howMany = &rules.Option{Word: "count", Takes: rules.Figure, Min: 1, Default: 1, Exclusive: true, Live: true,
		Help: "how many grunts; 1 by default"}
	wholeSquad = &rules.Option{Word: "all", Exclusive: true, Help: "the whole squad"}
)

var psionicVerbs = []*rules.Verb{
	powerVerb(power{word: "paralyse"}, []string{"paralyze"}, "count 2",
		"A psionic effect that removes grunts. Whether the power works is a check of its own beforehand."),
	powerVerb(power{word: "confuse"}, nil, "", "A psionic effect that removes grunts, as paralyse does."),
	powerVerb(power{word: "dominate", controls: true}, nil, "all",
		"A psionic effect that removes twice as many grunts as it takes. If it takes them all, the squad changes sides."),
}

func powerVerb(p power, aliases []string, example, help string) *rules.Verb {
	return &rules.Verb{
		Word: p.word, Aliases: aliases, For: people, Targets: rules.OneTarget, TargetKind: Squad,
		Options: []*rules.Option{howMany, wholeSquad},
		Prepare: func(*rules.Call) (rules.Deed, error) { return rules.Deed{Rule: p}, nil },
		Help:    help, Example: strings.TrimSpace(gang + "Vera " + p.word + " Gang " + example),
	}
}

// power is a psionic effect that has worked on some grunts.
type power struct {
	word     string
	controls bool // each grunt that it takes ties up another
}

func (power) Obstacle(a *rules.Action) string {
	if gaveUpAction(a.Actor) {
		return wentOnTactics
	}
	return ""
}

func (p power) Play(a *rules.Action) {
	psion, squad, w := a.Actor, a.Targets[0].Combatant, a.World
	noteActed(psion)
	a.Success = true
	taken := min(a.Number(howMany), squad.Size())
	if a.Flag(wholeSquad) {
		taken = squad.Size()
	}
	if p.controls && taken == squad.Size() {
		dismiss(squad)
		*squad.Edit(tacticsBonus) = 0
		squad.Join(psion.Side())
		if a.Narrating() {
			w.Note("%s dominates all of %s, who now fight for %s", psion.Name(), squad.Name(), w.SideName(psion.Side()))
		}
		return
	}
	if a.Narrating() {
		w.Note("%s %ss %d of %s", psion.Name(), p.word, taken, squad.Name())
	}
	removed := taken
	if p.controls {
		removed = min(2*taken, squad.Size())
	}
	a.Alter(squad, func() { a.Fail(resizeSquad(squad, squad.Size()-removed)) })
}
