package rules_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"fray/rules"
	"fray/rules/dice"
	"fray/rules/roguetrader"
)

// Each change is made alone, so that no other can mark the combatant for it.
func TestRewindUndoesEachKindOfChange(t *testing.T) {
	const vera, gang, hax, mob = 0, 1, 2, 3
	edit := func(who rules.ID, word string, v rules.Value) func(*rules.World) error {
		return func(w *rules.World) error { return set(w.Get(who), word, v) }
	}
	rollingFor := func(w *rules.World, actor, target rules.ID, roll int) error {
		return w.Do(rules.Request{Verb: "attack", Actor: actor, Targets: []rules.ID{target}, Real: &rules.Real{Rolls: []dice.Given{{roll}}}})
	}
	for name, change := range map[string]func(*rules.World) error{
		"a figure":       edit(vera, "dex", rules.Number(3)),
		"a sheet":        edit(mob, "weapon", rules.Text("boltgun")),
		"a pinned stat":  edit(gang, "armour", rules.Number(3)), // which is what level 1 has
		"a longer row":   edit(gang, "size", rules.Number(9)),
		"a shorter row":  edit(gang, "size", rules.Number(1)),
		"a tag":          func(w *rules.World) error { return do(w.Get(vera), "tag", rules.WithText("text", "Prone")) },
		"a hurt grunt":   func(w *rules.World) error { return do(w.Get(gang), "damage", rules.With("amount", 4)) },
		"ammunition":     func(w *rules.World) error { return rollingFor(w, vera, gang, 2) },
		"a value":        func(w *rules.World) error { w.Get(hax).PutValue(jams(), rules.Value{}); return nil },
		"a newcomer":     func(w *rules.World) error { return errorOf(w.Declare("character", "Kit")) },
		"an order":       func(w *rules.World) error { return w.RollInitiative(nil, rules.NoSide) },
		"another's copy": func(w *rules.World) error { w.CopyFrom(inOrder(5)); w.TouchAll(); return nil },
	} {
		t.Run(name, func(t *testing.T) {
			start := everyKind(1)
			start.Get(hax).PutValue(jams(), rules.List([]rules.Value{rules.Number(0)}))
			w := copyOf(start)
			for range 2 {
				check(change(w))
				if w.SameFight(start) {
					t.Fatal("nothing changed")
				}
				w.Rewind(start)
				if !w.SameFight(start) || state(w) != state(start) {
					t.Fatalf("rewound to:\n%s\nfrom:\n%s", state(w), state(start))
				}
			}
		})
	}
}

// drawComingOrGoing returns a change to the armoury, or to who is listed and in the order.
func drawComingOrGoing(t *rapid.T) func(*rules.World) {
	who := rules.ID(upTo(t, 0, 1))
	harm := rules.Arg{Word: "damage", Value: rules.Dice(dice.Of(int(upTo(t, 1, 3)), 6, 0))}
	return oneOf(t,
		func(w *rules.World) { _ = do(w.Get(who), "remove") },
		func(w *rules.World) {
			_ = do(w.Get(who), "tag", rules.WithText("text", "Shaken"), rules.With("rounds", 2))
		},
		func(w *rules.World) { check(w.RollInitiative(nil, rules.NoSide)) },
		func(w *rules.World) { w.Advance() },
		func(w *rules.World) { w.Ceasefire() },
		func(w *rules.World) { squad(w, "More", 1, 1) },
		func(w *rules.World) { must(w.Stock("weapon", "Stick", harm)) },
		func(w *rules.World) { w.CopyFrom(inOrder(5)); w.TouchAll() })
}

// Rewind skips the lists that it takes to be unchanged. What it misses shows in the play that follows.
func TestARewoundWorldListsAsACopyDoes(t *testing.T) {
	listing := func(w *rules.World) string { return fmt.Sprint(state(w), w.Listed(), w.AnyGone()) }
	rapid.Check(t, func(t *rapid.T) {
		start := everyKind(1)
		for range 10 {
			drawComingOrGoing(t)(start)
			w := copyOf(start)
			for range 10 {
				fresh := copyOf(start)
				for range upTo(t, 1, 3) {
					change := drawComingOrGoing(t)
					change(w)
					change(fresh)
					if listing(w) != listing(fresh) {
						t.Fatalf("rewound and played on:\n%s\ncopied and played on:\n%s", listing(w), listing(fresh))
					}
				}
				w.Rewind(start)
			}
		}
	})
}

// jams returns the stat of an explorer's that is kept InValue.
func jams() *rules.Stat {
	for _, s := range roguetrader.Explorer.Stats {
		if s.Kept == rules.InValue {
			return s
		}
	}
	panic("an explorer has no such stat")
}
