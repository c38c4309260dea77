package rules_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fray/rules"
)

// After many waves, the short list must agree with a plain scan of everyone ever declared.
func TestWavesLeaveOnlyThosePresent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := book.NewWorld(rapid.Int64().Draw(t, "seed"))
		me := squad(w, "Guard", 1, 1, onSide("players"))
		isGone := func(c *rules.Combatant) bool { return c.Status() == rules.Gone }
		for range 50 {
			var wave []*rules.Combatant
			for range 1 + w.Dice.Pick(4) {
				wave = append(wave, squad(w, "Wave", 1, int64(1+w.Dice.Pick(5))))
			}
			if w.Round() == 0 || w.Dice.Pick(3) == 0 {
				check(w.RollInitiative(nil, rules.NoSide))
			}
			for advance(w) != rules.NewRound {
			}
			present := slices.DeleteFunc(slices.Collect(w.Everyone), isGone)
			if !slices.Equal(slices.Collect(w.Present), present) || w.Listed() != len(present) || len(w.Order()) != len(present) {
				t.Fatalf("%d are listed and %d in the order, with %d present", w.Listed(), len(w.Order()), len(present))
			}
			if w.AnyGone() != (len(present) < w.Len()) {
				t.Fatalf("AnyGone is %v, with %d of %d present", w.AnyGone(), len(present), w.Len())
			}
			foes, sameDice := foesOf(me), w.Dice
			if me.Foe(rules.Random) != foes[sameDice.Pick(len(foes))] || me.Foe(rules.Weakest) != extremeFoe(me, rules.Weakest) {
				t.Fatal("the wrong foe was chosen")
			}
			for _, c := range wave {
				check(do(c, "remove"))
			}
			if w.Dice.Pick(3) == 0 {
				w.Ceasefire()
			}
		}
	})
}

func TestCeasefireClearsThoseWhoWentEarlier(t *testing.T) {
	w := book.NewWorld(1)
	gone := squad(w, "Gone", 1, 1)
	check(w.RollInitiative([]rules.Result{{Who: gone.ID(), Initiative: 9}}, rules.NoSide))
	check(do(gone, "remove"))
	check(w.RollInitiative(nil, rules.NoSide))
	if gone.Initiative() != 9 {
		t.Errorf("initiative is %d before the ceasefire", gone.Initiative())
	}
	w.Ceasefire()
	if gone.Initiative() != 0 {
		t.Errorf("initiative is %d after the ceasefire", gone.Initiative())
	}
}

func TestAPlayerWhoIsGoneCanComeBack(t *testing.T) {
	w := book.NewWorld(1)
	vera := must(w.Declare("player", "Vera"))
	check(do(vera, "remove"))
	w.Ceasefire()
	check(set(vera, "status", rules.Text("standing")))
	check(w.RollInitiative(nil, rules.NoSide))
	if !slices.Equal(w.Order(), []*rules.Combatant{vera}) {
		t.Errorf("the order is %v", w.Order())
	}
}

func TestATimedTagCountsDownOnSomeoneWhoWentInAnEarlierRound(t *testing.T) {
	w := book.NewWorld(1)
	squad(w, "Guard", 1, 1, onSide("players"))
	gone := squad(w, "Gone", 1, 1)
	playRound := func() {
		for advance(w) != rules.NewRound {
		}
	}
	check(w.RollInitiative(nil, rules.NoSide))
	check(do(gone, "remove"))
	playRound()
	check(do(gone, "tag", rules.WithText("text", "Shaken"), rules.With("rounds", 2)))
	for _, left := range []int{1, 0} {
		playRound()
		if len(gone.Tags()) != left {
			t.Errorf("in round %d the tags are %v", w.Round(), gone.Tags())
		}
	}
}
