package rules_test

import (
	"fmt"
	"log"

	"fray/rules"
	"fray/rules/dice"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A burst with real dice: 14 + Effect 2 + ROF 4 - armour 10 spills through two marines.
func Example() {
	w := rules.NewWorld(1)
	marines := must(w.AddSquad(&rules.Squad{Name: "Marines", Level: 3, Size: 3}))
	vera := must(w.AddPlayer("Vera", ""))

	err := w.Attack(&rules.Attack{Actor: vera, Targets: []rules.ID{marines}, Mode: rules.Burst, ROF: rules.Some(4),
		Real: &rules.Real{Rolls: []dice.Given{{6, 4}}, Damage: []dice.Given{{14}}}})
	fmt.Println(w.HPBlock(w.Get(marines)), w.Last.Dropped, err)
	// Output: 6/2 1 <nil>
}

// A whole automatic fight, in which an unarmoured civilian has little hope.
func ExampleWorld_Advance() {
	w := rules.NewWorld(1)
	must(w.AddCharacter(&rules.Character{Name: "Clerk", Scores: rules.AverageCharacter}))
	must(w.AddSquad(&rules.Squad{Name: "Marines", Level: 4, Size: 6}))

	for w.RollInitiative(nil, rules.NoSide); w.Contested(); {
		if w.Advance() == rules.NewTurn {
			if err := w.AutoAttack(w.Turn(), w.Foe(w.Turn(), rules.Random)); err != nil {
				log.Fatal(err)
			}
		}
	}
	fmt.Println(w.SideName(w.Winner()))
	// Output: enemies
}

// Events say how a result came about.
func ExampleWorld_Try() {
	w := rules.NewWorld(1)
	kids := must(w.AddGoons(&rules.Goons{Name: "Kids", Size: 2, Unit: rules.Unit{Fields: []rules.Field{{Name: "Pickpocket", Narrow: true}}}}))
	w.Listen = func(e rules.Event) {
		if pool, ok := e.(rules.Pooled); ok {
			fmt.Printf("%d dice each at %d+: %d successes\n", pool.Each, pool.Groups[0].Need, pool.Hits)
		}
	}
	err := w.Try(&rules.Task{Actor: kids, Effort: rules.Effort{Field: "Pickpocket"}, Real: &rules.Real{Rolls: []dice.Given{{5, 6, 1, 2, 3, 4}}}})
	fmt.Println(w.Last.Success, err)
	// Output:
	// 3 dice each at 5+: 2 successes
	// true <nil>
}

// Exact odds run the same rule once for each way that the dice can fall: 8 or more on 2d6 is 15 in 36.
func ExampleWorld_CopyFrom() {
	start := rules.NewWorld(1)
	vera := must(start.AddPlayer("Vera", ""))

	var w rules.World
	chance := 0.0
	err := dice.Explore(new(dice.Budget(1e6)), true, func(source dice.Source) error {
		w.CopyFrom(start)
		w.Dice = source
		return w.Check(&rules.Check{Actor: vera})
	}, func(p float64) {
		if w.Last.Success {
			chance += p
		}
	})
	fmt.Printf("%.0f/36 %v\n", 36*chance, err)
	// Output: 15/36 <nil>
}
