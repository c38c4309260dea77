package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fray/rules"
	"fray/rules/dice"
)

func upTo(t *rapid.T, low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }

func TestHitsOnASquad(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := rules.NewWorld(rapid.Int64().Draw(t, "seed"))
		w.House[rules.GruntKill] = upTo(t, 0, 1)
		id := must(w.AddSquad(&rules.Squad{Name: "Mob", Level: upTo(t, 1, 4), Size: upTo(t, 1, 30)}))
		vera := must(w.AddPlayer("Vera", ""))
		for mob := w.Get(id); mob.Standing() && upTo(t, 0, 9) > 0; {
			mode, rof, size, hp := rules.Mode(upTo(t, 0, 3)), upTo(t, 1, 12), mob.Size, mob.Vigour()
			err := w.Attack(&rules.Attack{Actor: vera, Targets: []rules.ID{id}, Mode: mode, ROF: rules.Some(rof), DM: upTo(t, 0, 6), Damage: new(dice.Of(upTo(t, 1, 20), 6, 0))})
			most := [...]int{rules.Single: 1, rules.Burst: rof, rules.Auto: rof, rules.Blast: size}[mode]
			if err != nil || w.Last.Dropped > most || w.Last.Dropped != size-mob.Size {
				t.Fatalf("%s at ROF %d felled %d of %d, leaving %d (%v)", mode, rof, w.Last.Dropped, size, mob.Size, err)
			}
			left := 0
			for grunt := range strings.FieldsFuncSeq(w.HPBlock(mob), func(r rune) bool { return r == '/' }) {
				left += int(grunt[0] - '0')
			}
			if w.Last.Damage < 0 || left != hp-w.Last.Damage || left != mob.Vigour() || w.Heads(rules.Enemies) != mob.Size {
				t.Fatalf("%d HP less %d left %q", hp, w.Last.Damage, w.HPBlock(mob))
			}
		}
	})
}

func TestDamageNeverHeals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := rules.NewWorld(1)
		must(w.AddCharacter(&rules.Character{Name: "Vera", Scores: rules.AverageCharacter, Armour: upTo(t, 0, 12)}))
		must(w.AddExplorer(&rules.Explorer{Name: "Hax", Scores: rules.AverageExplorer, Armour: upTo(t, 0, 12)}))
		must(w.AddSquad(&rules.Squad{Name: "Mob", Level: 3, Size: 4}))
		for range 12 {
			id := rules.ID(upTo(t, 0, 2))
			before := w.Get(id).Vigour()
			err := w.Damage(&rules.Hits{Target: id, Amounts: []int{upTo(t, 0, 20)}, AP: upTo(t, 0, 15), Stun: upTo(t, 0, 1) == 1})
			if after := w.Get(id).Vigour(); err != nil || after > before || after < 0 || before-after != w.Last.Damage {
				t.Fatalf("%s went from %d to %d, losing %d (%v)", w.Get(id).Name, before, after, w.Last.Damage, err)
			}
		}
	})
}

func TestNoTurnIsSkippedOrDoubled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := rules.NewWorld(rapid.Int64().Draw(t, "seed"))
		arrive := func() {
			must(w.AddSquad(&rules.Squad{Name: fmt.Sprint(w.Len()), Level: upTo(t, 1, 4), Size: 1, Side: []string{"a", "b"}[w.Len()%2]}))
		}
		for range upTo(t, 2, 14) {
			arrive()
		}
		w.RollInitiative(nil, w.FindSide("a"))
		for range 4 {
			// Those who stand all round, and are not moved, are owed one turn.
			owed, turns := map[rules.ID]bool{}, map[rules.ID]int{}
			for _, id := range w.Order() {
				owed[id] = w.Get(id).Standing()
			}
			for w.Advance() != rules.NewRound {
				if turns[w.Turn()]++; turns[w.Turn()] > 1 || !w.Get(w.Turn()).Standing() {
					t.Fatalf("%d should not have this turn", w.Turn())
				}
				switch other := rules.ID(upTo(t, 0, w.Len()-1)); upTo(t, 0, 7) {
				case 0:
					arrive()
				case 1:
					w.Remove(other)
					owed[other] = false
				case 2:
					_ = w.SetSize(other, 0) // refused for the gone
					owed[other] = false
				case 3:
					_ = w.SetInitiative(other, upTo(t, -9, 9))
					owed[other] = false
				}
			}
			for id, owes := range owed {
				if owes && turns[id] != 1 {
					t.Fatalf("%d lost its turn", id)
				}
			}
		}
	})
}

// The roster's bit sets must agree with a plain scan, however many combatants there are.
func TestRandomFoeIsTheKthStandingEnemy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := rules.NewWorld(rapid.Int64().Draw(t, "seed"))
		for range rapid.SampledFrom([]int{3, 8, 40, 200}).Draw(t, "combatants") {
			side := fmt.Sprint(w.Dice.Pick(3))
			switch w.Dice.Pick(4) {
			case 0:
				must(w.AddPlayer("", side))
			case 1:
				must(w.AddGoons(&rules.Goons{Size: 1, Side: side}))
			default:
				must(w.AddSquad(&rules.Squad{Level: 1, Size: 1, Side: side}))
			}
			if other := rules.ID(w.Dice.Pick(w.Len())); w.Dice.Pick(5) == 0 {
				w.Remove(other)
			} else if w.Dice.Pick(5) == 0 {
				_ = w.SetSide(other, side) // refused for the gone
			}
		}
		me := w.Get(rules.ID(upTo(t, 0, w.Len()-1)))
		var foes []rules.ID
		for id := range rules.ID(w.Len()) {
			c := w.Get(id)
			if systems := []rules.System{c.Kind.System(), me.Kind.System()}; c.Standing() && c.Side != me.Side && (systems[0] == systems[1] || slices.Contains(systems, rules.EitherSystem)) {
				foes = append(foes, id)
			}
		}
		want, first, same := rules.Nobody, rules.Nobody, w.Dice
		if len(foes) > 0 {
			want, first = foes[same.Pick(len(foes))], foes[0]
		}
		if got := w.Foe(me.ID, rules.Random); got != want || w.Foe(me.ID, rules.First) != first {
			t.Fatalf("got %d of %v, want %d", got, foes, want)
		}
	})
}

// The rankings that a large fight keeps must follow every kind of change.
func TestWeakestAndStrongestInALargeFight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := rules.NewWorld(rapid.Int64().Draw(t, "seed"))
		sides := []string{"players", "enemies", "others"}
		arrive := func() {
			if side := sides[w.Dice.Pick(3)]; w.Dice.Pick(2) == 0 {
				must(w.AddSquad(&rules.Squad{Level: 1 + w.Dice.Pick(4), Size: 1 + w.Dice.Pick(6), Side: side}))
			} else {
				must(w.AddCharacter(&rules.Character{Scores: rules.AverageCharacter, Side: side}))
			}
		}
		for range 120 {
			arrive()
		}
		w.RollInitiative(nil, rules.NoSide)
		for range 300 {
			me, how, want := w.Get(rules.ID(w.Dice.Pick(w.Len()))), rules.Weakest+rules.Targeting(w.Dice.Pick(2)), rules.Nobody
			for id := range rules.ID(w.Len()) {
				if c := w.Get(id); c.Standing() && c.Side != me.Side && (want == rules.Nobody ||
					how == rules.Weakest && c.Vigour() < w.Get(want).Vigour() || how == rules.Strongest && c.Vigour() > w.Get(want).Vigour()) {
					want = id
				}
			}
			if got := w.Foe(me.ID, how); got != want {
				t.Fatalf("got %d, want %d", got, want)
			}
			// Some of these are refused for the kind chosen, which does no harm.
			[]func(){arrive, w.Ceasefire, func() { w.Remove(want) }, func() { _ = w.Heal(want, rules.Maybe{}) }, func() { _ = w.SetSize(want, 3) },
				func() { _ = w.SetSide(want, sides[0]) }, func() { _ = w.Psionics(me.ID, rules.Dominate, want, 2) },
				func() { _ = w.Damage(&rules.Hits{Target: want, Amounts: []int{8}, Stun: true}) },
				func() {
					w.RollInitiative(nil, rules.NoSide)
					for w.Advance() != rules.NewRound {
					}
				},
			}[w.Dice.Pick(9)]()
		}
	})
}

func BenchmarkTenThousandGoons(b *testing.B) {
	start := rules.NewWorld(1)
	smg := rules.BuiltIn(rules.RogueTrader, "smg")
	guard := must(start.AddGoons(&rules.Goons{Name: "Guard", Size: 10_000, Weapons: []*rules.Weapon{smg}, Unit: rules.Unit{Soldiers: true}}))
	horde := must(start.AddGoons(&rules.Goons{Name: "Horde", Size: 10_000, Side: "enemies", Unit: rules.Unit{Armour: rules.Carapace}}))
	for name, listen := range map[string]func(rules.Event){"silent": nil, "with events": func(rules.Event) {}} {
		b.Run(name, func(b *testing.B) {
			w := rules.World{Listen: listen}
			for b.Loop() {
				w.CopyFrom(start)
				if err := w.Attack(&rules.Attack{Actor: guard, Targets: []rules.ID{horde}, Mode: rules.Auto}); err != nil || w.Last.Dice != 30_000 {
					b.Fatal(err, w.Last)
				}
			}
		})
	}
}
