package traveller_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fray/rules"
	"fray/rules/dice"
	"fray/rules/traveller"
)

var book = must(rules.NewRulebook(traveller.System))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(err error) { must(0, err) }

func upTo(t *rapid.T, low, high int64) int64 { return rapid.Int64Range(low, high).Draw(t, "n") }

func squad(w *rules.World, level, size int64) *rules.Combatant {
	return must(w.Declare("squad", "Mob", rules.With("level", level), rules.With("size", size)))
}

func read(c *rules.Combatant, property string) string {
	return c.Kind().Property(property).Read(c).String()
}

func aim(actor *rules.Combatant, verb string, target *rules.Combatant, args ...rules.Arg) rules.Request {
	return rules.Request{Verb: verb, Actor: actor.ID(), Targets: []rules.ID{target.ID()}, Args: args}
}

func damage(c *rules.Combatant, points int64, args ...rules.Arg) {
	check(c.World().Do(rules.Request{Verb: "damage", Actor: c.ID(), Args: append(args, rules.With("amount", points))}))
}

func TestHitsOnASquad(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := book.NewWorld(rapid.Int64().Draw(t, "seed"))
		check(w.SetRule("grunt_kill", rules.Text([]string{"reach", "exceed"}[upTo(t, 0, 1)])))
		mob := squad(w, upTo(t, 1, 4), upTo(t, 1, 30))
		vera := must(w.Declare("player", "Vera"))
		for mob.Standing() && upTo(t, 0, 9) > 0 {
			mode, rof := rules.Mode(upTo(t, 0, 3)), upTo(t, 1, 12)
			size, hp := mob.Size(), mob.Vigour()
			harm := rules.Arg{Word: "damage", Value: rules.Dice(dice.Of(int(upTo(t, 1, 20)), 6, 0))}
			err := w.Do(aim(vera, mode.String(), mob, rules.With("rof", rof), rules.With("dm", upTo(t, 0, 6)), harm))
			most := map[rules.Mode]int64{rules.Single: 1, rules.Burst: rof, rules.Auto: rof, rules.Blast: size}[mode]
			if err != nil || w.Last.Dropped > most || w.Last.Dropped != size-mob.Size() {
				t.Fatalf("%s at ROF %d felled %d of %d, leaving %d (%v)", mode, rof, w.Last.Dropped, size, mob.Size(), err)
			}
			left := int64(0)
			for grunt := range strings.FieldsFuncSeq(read(mob, "hp"), func(r rune) bool { return r == '/' }) {
				left += int64(grunt[0] - '0')
			}
			if w.Last.Damage < 0 || left != hp-w.Last.Damage || left != mob.Vigour() || w.Heads(rules.Enemies) != mob.Size() {
				t.Fatalf("%d HP less %d left %q", hp, w.Last.Damage, read(mob, "hp"))
			}
		}
	})
}

// Level 1 grunts have 4 HP and 3 armour.
func TestHowDamageLandsOnGrunts(t *testing.T) {
	flag, rof := rules.WithFlag, rules.With("rof", 2)
	for _, c := range []struct {
		kill   string
		points int64
		args   []rules.Arg
		want   string
	}{
		{"reach", 7, nil, "4/4/4"},
		{"exceed", 7, nil, "4/4/4/0"},
		{"reach", 30, nil, "4/4/4"},
		{"reach", 5, []rules.Arg{rules.With("ap", 1)}, "4/4/4/1"},
		{"reach", 8, []rules.Arg{flag("burst"), rof}, "4/4/3"},
		{"exceed", 8, []rules.Arg{flag("burst"), rof}, "4/4/4"},
		{"reach", 30, []rules.Arg{flag("burst"), rof}, "4/4"},
		{"reach", 5, []rules.Arg{flag("auto"), rof}, "4/4/2/2"},
		{"reach", 5, []rules.Arg{flag("blast")}, "2/2/2/2"},
		{"reach", 5, []rules.Arg{flag("blast"), rules.With("catch", 3)}, "4/2/2/2"},
		{"reach", 7, []rules.Arg{flag("shotgun")}, "3/3/3/3"},
	} {
		w := book.NewWorld(1)
		check(w.SetRule("grunt_kill", rules.Text(c.kill)))
		mob := squad(w, 1, 4)
		damage(mob, c.points, c.args...)
		if got := read(mob, "hp"); got != c.want {
			t.Errorf("%d %v under %s left %s, want %s", c.points, c.args, c.kill, got, c.want)
		}
	}
}

func TestWoundsComeOffENDAndThenTheHigherOfSTRAndDEX(t *testing.T) {
	for points, want := range map[int64]rules.Vitals{
		6:  {Health: "STR 5 DEX 9 END 0", Size: 1},
		14: {Health: "STR 5 DEX 1 END 0", Size: 1},
		15: {Health: "STR 5 DEX 0 END 0", Status: rules.Down},
		19: {Health: "STR 1 DEX 0 END 0", Status: rules.Down},
		20: {Health: "STR 0 DEX 0 END 0", Status: rules.Dead},
	} {
		vera := must(book.NewWorld(1).Declare("character", "Vera", rules.WithText("upp", "596777")))
		damage(vera, points)
		if got := vera.Vitals(); got != want {
			t.Errorf("%d points left %+v, want %+v", points, got, want)
		}
	}
}

func TestCharacteristicDMs(t *testing.T) {
	for score, want := range map[int64]int64{-1: -3, 0: -3, 1: -2, 2: -2, 3: -1, 5: -1, 6: 0, 8: 0, 9: 1, 11: 1, 12: 2, 14: 2, 15: 3, 99: 3} {
		if got := traveller.DM(score); got != want {
			t.Errorf("DM(%d) = %d, want %d", score, got, want)
		}
	}
}

// An automatic turn is a burst if the weapon allows, and reloads first if it must.
func TestAnAutomaticAttackIsThePlainOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SampledFrom([]struct {
			weapon, verb string
			perMagazine  int
		}{{"rifle", "attack", 10}, {"smg", "burst", 10}, {"shotgun", "attack", 6}, {"sword", "attack", 99}}).Draw(t, "weapon")
		auto, plain := book.NewWorld(rapid.Int64().Draw(t, "seed")), new(rules.World)
		vera := must(auto.Declare("character", "Vera", rules.WithText("weapon", c.weapon), rules.With("dex", upTo(t, 1, 15))))
		mob := squad(auto, upTo(t, 1, 2), 400)
		plain.CopyFrom(auto)
		for turn := 0; turn < 14 && mob.Standing(); turn++ {
			check(auto.AutoAttack(vera, rules.First))
			if turn > 0 && turn%c.perMagazine == 0 {
				check(plain.Do(rules.Request{Verb: "reload", Actor: vera.ID()}))
			}
			check(plain.Do(aim(vera, c.verb, mob)))
			if !auto.SameFight(plain) || !auto.Last.Same(&plain.Last) {
				t.Fatalf("turn %d gave %+v, want %+v", turn, auto.Last, plain.Last)
			}
		}
	})
}
