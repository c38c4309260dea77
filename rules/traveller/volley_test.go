package traveller_test

import (
	"testing"

	"fray/rules"
	"fray/rules/dice"
)

// A silent attack may take the simple path, and a narrated one never does. Each case has one reason to be played in full, or none.
func TestASilentAttackIsTheNarratedOne(t *testing.T) {
	const vera, gang, kit, crew = 0, 1, 2, 3
	by := func(actor rules.ID, verb string, targets []rules.ID, args ...rules.Arg) rules.Request {
		return rules.Request{Verb: verb, Actor: actor, Targets: targets, Args: args}
	}
	at := func(targets ...rules.ID) []rules.ID { return targets }
	rof := rules.With("rof", 3)
	doing := func(count int, plus int64) rules.Arg {
		return rules.Arg{Word: "damage", Value: rules.Dice(dice.Of(count, 6, plus))}
	}
	for name, requests := range map[string][]rules.Request{
		"a squad":    {by(gang, "attack", at(vera))},
		"a sword":    {by(vera, "attack", at(gang))},
		"a burst":    {by(gang, "burst", at(crew), rof)},
		"auto":       {by(gang, "auto", at(crew, vera), rof)},
		"a blast":    {by(gang, "blast", at(crew, vera), doing(3, 0))},
		"ammunition": {by(kit, "attack", at(gang))},
		"a DM":       {by(gang, "attack", at(vera), rules.With("dm", 2))},
		"aim":        {by(gang, "attack", at(vera), rules.With("aim", 2))},
		"a tag":      {by(gang, "tag", nil, rules.WithText("text", "Pinned"), rules.With("dm", -2)), by(gang, "attack", at(vera))},
		"a dodge":    {by(gang, "attack", at(vera), rules.WithFlag("dodge")), by(vera, "attack", at(gang))},
		"a parry":    {by(vera, "attack", at(kit), rules.WithFlag("parry"))},
		"tactics":    {by(vera, "tactics", at(crew), rules.With("dm", 9)), by(crew, "attack", at(gang)), by(vera, "attack", at(gang))},
		"a boon":     {by(gang, "attack", at(vera), rules.WithFlag("boon"))},
		"many dice":  {by(gang, "attack", at(crew), doing(7, -20))},
		"a plus":     {by(gang, "attack", at(vera), doing(1, 2))},
		"the least":  {by(gang, "attack", at(vera), doing(1, -30))},
		"a boost": {
			by(vera, "lead", at(crew), rules.With("dm", 9)),
			by(vera, "boost", at(crew), rules.With("damage", 1)),
			by(crew, "attack", at(kit)),
		},
		"a lost leader": {
			by(vera, "lead", at(crew), rules.With("dm", 9)),
			by(gang, "attack", at(vera), rules.With("dm", 40)),
		},
	} {
		for seed := range int64(12) {
			silent, narrated := book.NewWorld(seed), new(rules.World)
			must(silent.Declare("character", "Vera", rules.WithText("weapon", "sword"), rules.With("dex", 12)))
			squad(silent, 1, 3)
			must(silent.Declare("character", "Kit", rules.WithText("weapon", "rifle")))
			must(silent.Declare("squad", "Crew", rules.With("level", 1), rules.With("size", 4), rules.WithText("side", "players")))
			check(silent.RollInitiative(nil, rules.NoSide))
			narrated.CopyFrom(silent)
			narrated.Listen = func(rules.Event) {}
			for _, r := range requests {
				check(silent.Do(r))
				check(narrated.Do(r))
				if !silent.SameFight(narrated) || !silent.Last.Same(&narrated.Last) {
					t.Fatalf("%s, seed %d: %s gave %+v, want %+v", name, seed, r.Verb, silent.Last, narrated.Last)
				}
			}
		}
	}
}

func TestAnActionGivenUpForTacticsIsNoAutomaticAttack(t *testing.T) {
	w := book.NewWorld(1)
	vera := must(w.Declare("character", "Vera", rules.WithText("weapon", "sword")))
	crew := must(w.Declare("squad", "Crew", rules.With("level", 1), rules.With("size", 1), rules.WithText("side", "players")))
	squad(w, 1, 9)
	check(w.AutoAttack(vera, rules.First)) // so that the attack is ready
	check(w.RollInitiative(nil, rules.NoSide))
	check(w.Do(aim(vera, "tactics", crew)))
	check(w.AutoAttack(vera, rules.First))
	if !w.Last.Skipped {
		t.Error("Vera attacked")
	}
}
