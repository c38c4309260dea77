package rules_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"fray/rules"
)

func TestNoTurnIsSkippedOrDoubled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := book.NewWorld(rapid.Int64().Draw(t, "seed"))
		arrive := func() { squad(w, fmt.Sprint(w.Len()), upTo(t, 1, 4), 1, onSide([]string{"a", "b"}[w.Len()%2])) }
		for range upTo(t, 2, 14) {
			arrive()
		}
		check(w.RollInitiative(nil, w.FindSide("a")))
		for range 4 {
			// Those who stand all round, and are not moved, are owed one turn.
			owed, turns := map[*rules.Combatant]bool{}, map[*rules.Combatant]int{}
			for _, c := range w.Order() {
				owed[c] = c.Standing()
			}
			for advance(w) != rules.NewRound {
				turns[w.Turn()]++
				if turns[w.Turn()] > 1 || !w.Turn().Standing() {
					t.Fatalf("%s should not have this turn", w.Turn().Name())
				}
				other := w.Get(rules.ID(upTo(t, 0, int64(w.Len()-1))))
				switch upTo(t, 0, 7) {
				case 0:
					arrive()
				case 1:
					check(do(other, "remove"))
					owed[other] = false
				case 2:
					_ = set(other, "size", rules.Number(0)) // refused for the gone
					owed[other] = false
				case 3:
					_ = set(other, "initiative", rules.Number(upTo(t, -9, 9)))
					owed[other] = false
				}
			}
			for c, owes := range owed {
				if owes && turns[c] != 1 {
					t.Fatalf("%s lost its turn", c.Name())
				}
			}
		}
	})
}

// A few are put in order by counting and more by sorting, so this tries both.
func TestOrderIsAmbushersThenInitiativeThenDeclaration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := book.NewWorld(1)
		var results []rules.Result
		for range upTo(t, 2, 20) {
			c := squad(w, "Mob", 1, 1, onSide(oneOf(t, "players", "enemies")))
			results = append(results, rules.Result{Who: c.ID(), Initiative: oneOf[int64](t, -rules.MaxFigure, -1, 0, 7, rules.MaxFigure)})
		}
		check(w.RollInitiative(results, rules.Enemies))
		for round := 1; round <= 2; round++ {
			order := w.Order()
			for i := 1; i < len(order); i++ {
				a, b := order[i-1], order[i]
				inOrder := a.Initiative() > b.Initiative() || a.Initiative() == b.Initiative() && a.ID() < b.ID()
				if round == 1 && a.Side() != b.Side() {
					inOrder = a.Side() == rules.Enemies
				}
				if !inOrder || len(order) != w.Len() {
					t.Fatalf("in round %d, %d comes before %d", round, a.ID(), b.ID())
				}
			}
			playRound(w)
		}
	})
}

func playRound(w *rules.World) {
	for advance(w) != rules.NewRound {
	}
}
