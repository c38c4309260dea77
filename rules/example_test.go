package rules_test

import (
	"fmt"

	"fray/rules"
	"fray/rules/dice"
	"fray/rules/traveller"
)

// A burst with real dice: 14 + Effect 2 + ROF 4 - armour 10 spills through two marines.
func Example() {
	book := must(rules.NewRulebook(traveller.System))
	w := book.NewWorld(1)
	marines := must(w.Declare("squad", "Marines", rules.With("level", 3), rules.With("size", 3)))
	vera := must(w.Declare("player", "Vera"))

	err := w.Do(rules.Request{
		Verb: "burst", Actor: vera.ID(), Targets: []rules.ID{marines.ID()},
		Args: []rules.Arg{rules.With("rof", 4)},
		Real: &rules.Real{Rolls: []dice.Given{{6, 4}}, Damage: []dice.Given{{14}}},
	})
	fmt.Println(marines.Vitals().Health, w.Last.Dropped, err)
	// Output: 6/2 1 <nil>
}

// A whole automatic fight, in which an unarmoured civilian has little hope.
func ExampleWorld_Advance() {
	w := book.NewWorld(1)
	must(w.Declare("character", "Clerk"))
	must(w.Declare("squad", "Marines", rules.With("level", 4), rules.With("size", 6)))

	check(w.RollInitiative(nil, rules.NoSide))
	for w.Contested() {
		if _, me := w.Advance(); me != nil {
			check(w.AutoAttack(me, rules.Random))
		}
	}
	fmt.Println(w.SideName(w.Winner()))
	// Output: enemies
}

// Exact odds run the same rule once for each way that the dice can fall: 8 or more on 2d6 is 15 in 36.
func ExampleWorld_CopyFrom() {
	start := book.NewWorld(1)
	vera := must(start.Declare("player", "Vera"))

	var w rules.World
	chance := 0.0
	err := dice.Explore(new(dice.Budget(1e6)), true, func(source dice.Source) error {
		w.CopyFrom(start)
		w.Dice = source
		return w.Do(rules.Request{Verb: "check", Actor: vera.ID()})
	}, func(p float64) {
		if w.Last.Success {
			chance += p
		}
	})
	fmt.Printf("%.0f/36 %v\n", 36*chance, err)
	// Output: 15/36 <nil>
}

// A verb is data and one function. This one heals a squad by its size.
func ExampleVerb() {
	rally := &rules.Verb{
		Word: "rally", For: []*rules.Kind{traveller.Character},
		Targets: rules.OneTarget, TargetKind: traveller.Squad, Friendly: true,
		Help: "Heals a squad by its size.",
		Prepare: rules.Plainly(func(a *rules.Action) {
			squad := a.Targets[0].Combatant
			a.Alter(squad, func() { squad.Kind().Heal(squad, squad.Size()) })
		}),
	}
	house := &rules.System{Name: "House rules", Verbs: []*rules.Verb{rally}}

	w := must(rules.NewRulebook(traveller.System, house)).NewWorld(1)
	vera := must(w.Declare("character", "Vera"))
	gang := must(w.Declare("squad", "Gang", rules.With("level", 1), rules.With("size", 2)))
	check(w.Do(rules.Request{Verb: "damage", Actor: gang.ID(), Args: []rules.Arg{rules.With("amount", 6)}}))
	fmt.Println(gang.Vitals().Health)
	check(w.Do(rules.Request{Verb: "rally", Actor: vera.ID(), Targets: []rules.ID{gang.ID()}}))
	fmt.Println(gang.Vitals().Health)
	// Output:
	// 4/1
	// 4/3
}

// A stat is data. With one in its list, a kind can declare it, set it, show it and export it.
func ExampleStat() {
	luck := &rules.Stat{
		Option: rules.Option{Word: "luck", Takes: rules.Figure, Default: 3, Help: "points to spend on rerolls"},
		Access: rules.Declarable | rules.Readable | rules.Settable,
		Gauge:  true,
	}
	house := &rules.System{Name: "House rules", PlayerStats: []*rules.Stat{luck}}

	w := must(rules.NewRulebook(house)).NewWorld(1)
	vera := must(w.Declare("player", "Vera", rules.With("luck", 5)))
	vera.Drain(luck, 1)
	fmt.Println(vera.Kind().Property("luck").Read(vera), vera.Max(luck))
	// Output: 4 5
}
