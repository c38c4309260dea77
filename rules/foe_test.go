package rules_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"fray/rules"
)

// foesOf finds by a plain scan whom someone could attack.
func foesOf(me *rules.Combatant) (foes []*rules.Combatant) {
	for c := range me.World().Everyone {
		mine, theirs := me.Kind().System(), c.Kind().System()
		if c.Standing() && c.Side() != me.Side() && (mine == theirs || mine == nil || theirs == nil) {
			foes = append(foes, c)
		}
	}
	return foes
}

func anyone(w *rules.World) *rules.Combatant { return w.Get(rules.ID(w.Dice.Pick(w.Len()))) }

// The roster's bit sets must agree with a plain scan, however many combatants there are.
func TestRandomFoeIsTheKthStandingEnemy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := book.NewWorld(rapid.Int64().Draw(t, "seed"))
		for range oneOf(t, 3, 8, 9, 40, 64, 65, 200) {
			side := fmt.Sprint("side", w.Dice.Pick(3))
			switch w.Dice.Pick(4) {
			case 0:
				must(w.Declare("player", "Vera", onSide(side)))
			case 1:
				must(w.Declare("goons", "Guards", rules.With("size", 1), onSide(side)))
			default:
				squad(w, "Mob", 1, 1, onSide(side))
			}
			other := anyone(w)
			if w.Dice.Pick(5) == 0 {
				check(do(other, "remove"))
			} else if w.Dice.Pick(5) == 0 {
				_ = set(other, "side", rules.Text(side)) // refused for the gone
			}
		}
		me := anyone(w)
		var want, first *rules.Combatant
		foes, sameDice := foesOf(me), w.Dice
		if len(foes) > 0 {
			want, first = foes[sameDice.Pick(len(foes))], foes[0]
		}
		if me.Foe(rules.Random) != want || me.Foe(rules.First) != first {
			t.Fatalf("%d chose wrongly among %d foes", me.ID(), len(foes))
		}
	})
}

func extremeFoe(me *rules.Combatant, how rules.Targeting) (best *rules.Combatant) {
	for _, c := range foesOf(me) {
		if best == nil || how == rules.Weakest && c.Vigour() < best.Vigour() || how == rules.Strongest && c.Vigour() > best.Vigour() {
			best = c
		}
	}
	return best
}

// The rankings that a large fight keeps must follow every kind of change.
func TestWeakestAndStrongestInALargeFight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := book.NewWorld(rapid.Int64().Draw(t, "seed"))
		sides := []string{"players", "enemies", "others"}
		arrive := func() {
			side := onSide(sides[w.Dice.Pick(3)])
			switch w.Dice.Pick(5) {
			case 0, 1:
				squad(w, "Mob", int64(1+w.Dice.Pick(4)), int64(1+w.Dice.Pick(6)), side)
			case 2, 3:
				must(w.Declare("character", "Vera", side))
			default:
				must(w.Declare("explorer", "Hax", side))
			}
		}
		for range 120 {
			arrive()
		}
		check(w.RollInitiative(nil, rules.NoSide))
		start := copyOf(w)
		w.CopyFrom(start)
		for range 300 {
			me, how := anyone(w), rules.Weakest+rules.Targeting(w.Dice.Pick(2))
			foe := extremeFoe(me, how)
			if got := me.Foe(how); got != foe {
				t.Fatalf("the %s foe of %d is wrong", rules.TargetingNames[how], me.ID())
			}
			if foe == nil {
				continue
			}
			// Some of these are refused for the kind chosen, which does no harm.
			changes := []func(){
				arrive,
				w.Ceasefire,
				func() { _ = do(foe, "remove") },
				func() { _ = do(foe, "heal") },
				func() { _ = set(foe, "size", rules.Number(3)) },
				func() { _ = set(foe, "end", rules.Number(20)) },
				func() { _ = set(foe, "side", rules.Text(sides[0])) },
				func() { _ = me.AutoAttackOn(foe) },
				func() { _ = do(foe, "damage", rules.With("amount", 8), rules.WithFlag("stun")) },
				func() {
					r := request(me, "dominate", rules.With("count", 2))
					r.Targets = []rules.ID{foe.ID()}
					_ = w.Do(r)
				},
				func() {
					check(w.RollInitiative(nil, rules.NoSide))
					playRound(w)
				},
			}
			changes[w.Dice.Pick(len(changes))]()
			if w.Dice.Pick(100) == 0 {
				later := w.Dice
				w.Rewind(start)
				w.Dice = later
			}
		}
	})
}
