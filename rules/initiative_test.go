package rules_test

import (
	"testing"

	"fray/rules"
	"fray/rules/dice"
)

// A player stays listed when removed, and so does anyone with a timed tag.
func TestTheRemovedRollNoInitiative(t *testing.T) {
	w := book.NewWorld(1)
	vera, pinned, gang := must(w.Declare("player", "Vera")), squad(w, "Pinned", 1, 1), squad(w, "Gang", 1, 1)
	check(do(pinned, "tag", rules.WithText("text", "Pinned"), rules.With("rounds", 2)))
	check(do(vera, "remove"))
	check(do(pinned, "remove"))
	check(w.RollInitiative(nil, rules.NoSide))
	if order := w.Order(); len(order) != 1 || order[0] != gang {
		t.Errorf("%d are in the order", len(order))
	}
	if vera.Initiative() != 0 || pinned.Initiative() != 0 {
		t.Errorf("they rolled %d and %d", vera.Initiative(), pinned.Initiative())
	}
}

func TestInitiativeOfManyDiceIsTheSameUnheard(t *testing.T) {
	system := ghosts()
	system.Kinds[0].Initiative.Dice = dice.Of(100, 6, 0).Ready()
	haunted := must(rules.NewRulebook(system))
	roll := func(listen func(rules.Event)) int64 {
		w := haunted.NewWorld(1)
		w.Listen = listen
		ghost := must(w.Declare("ghost", "Banquo"))
		check(w.RollInitiative(nil, rules.NoSide))
		return ghost.Initiative()
	}
	if unheard, heard := roll(nil), roll(func(rules.Event) {}); unheard != heard || heard < 100 || heard > 600 {
		t.Errorf("100d6 came to %d unheard, and %d heard", unheard, heard)
	}
}
