package rules_test

import (
	"strings"
	"testing"

	"fray/rules"
	"fray/rules/dice"
)

// ghosts returns a system of one kind, which has only the given stats.
func ghosts(stats ...*rules.Stat) *rules.System {
	return &rules.System{Name: "Ghosts", Kinds: []*rules.Kind{{
		Word:       "ghost",
		Stats:      stats,
		Take:       func(*rules.Hit, int64) int64 { return 0 },
		Health:     func(*rules.Combatant) string { return "" },
		Initiative: &rules.InitiativeDice{Dice: dice.Of(1, 6, 0).Ready()},
	}}}
}

func figureIn(cell rules.Cell) *rules.Stat {
	return &rules.Stat{Option: rules.Option{Takes: rules.Figure}, Cell: cell}
}

func TestAKindsStatsMustFitItsCells(t *testing.T) {
	const cells, first = 48, rules.FirstCell
	figures := func(count rules.Cell) (stats []*rules.Stat) {
		for range count {
			stats = append(stats, figureIn(rules.AnyCell))
		}
		return stats
	}
	armouredIn := func(armour, extra rules.Cell) *rules.System {
		system := ghosts(figureIn(first), figureIn(first+1))
		system.Kinds[0].Armour, system.Kinds[0].ExtraArmour = armour, extra
		return system
	}
	gauge := figureIn(first)
	gauge.Gauge = true
	for name, c := range map[string]struct {
		system  *rules.System
		refusal string
	}{
		"as many as fit":        {ghosts(figures(cells - first)...), ""},
		"one more":              {ghosts(figures(cells - first + 1)...), "too many stats"},
		"the last cell":         {ghosts(figureIn(cells - 1)), ""},
		"past the last cell":    {ghosts(figureIn(cells)), "too many stats"},
		"side by side":          {ghosts(figureIn(first), figureIn(first+1)), ""},
		"two in one cell":       {ghosts(figureIn(first), figureIn(first)), "two stats of the kind ghost"},
		"in a gauge's maximum":  {ghosts(gauge, figureIn(first+1)), "two stats of the kind ghost"},
		"armour in a stat":      {armouredIn(first, first+1), ""},
		"armour in no stat":     {armouredIn(first+2, rules.AnyCell), "none of its stats"},
		"extra armour in none":  {armouredIn(first, cells), "none of its stats"},
		"a core cell":           {ghosts(figureIn(first - 1)), "before FirstCell"},
		"a negative cell":       {ghosts(figureIn(-1)), "before FirstCell"},
		"a core cell of player": {&rules.System{PlayerStats: []*rules.Stat{figureIn(first - 1)}}, "before FirstCell"},
	} {
		_, err := rules.NewRulebook(c.system)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
	}
}

func TestANewInitiativeClearsAStatThatLastsWhileInOrder(t *testing.T) {
	lurking := figureIn(rules.AnyCell)
	lurking.Lasts = rules.WhileInOrder
	for _, listen := range []func(rules.Event){nil, func(rules.Event) {}} {
		w := must(rules.NewRulebook(ghosts(lurking))).NewWorld(1)
		ghost := must(w.Declare("ghost", "Ghost"))
		check(w.RollInitiative(nil, rules.NoSide))
		ghost.Put(lurking, 1)
		w.Listen = listen
		check(w.RollInitiative(nil, rules.NoSide))
		if ghost.Get(lurking) != 0 {
			t.Errorf("it is still set, with Narrating %v", w.Narrating())
		}
	}
}
