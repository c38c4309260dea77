package roguetrader_test

import (
	"testing"

	"pgregory.net/rapid"

	"fray/rules"
	"fray/rules/dice"
	"fray/rules/roguetrader"
)

var book = must(rules.NewRulebook(roguetrader.System))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(err error) { must(0, err) }

func goons(w *rules.World, size int64, args ...rules.Arg) *rules.Combatant {
	return must(w.Declare("goons", "Goons", append(args, rules.With("size", size))...))
}

func aim(actor *rules.Combatant, verb string, target *rules.Combatant, args ...rules.Arg) rules.Request {
	return rules.Request{Verb: verb, Actor: actor.ID(), Targets: []rules.ID{target.ID()}, Args: args}
}

func flags(words ...string) (args []rules.Arg) {
	for _, word := range words {
		args = append(args, rules.WithFlag(word))
	}
	return args
}

func carrying(weapon string, traits ...string) []rules.Arg {
	return append(flags(traits...), rules.WithText("weapon", weapon))
}

func TestThePoolOfFiveGoons(t *testing.T) {
	for _, c := range []struct {
		unit       []rules.Arg
		verb       string
		options    []rules.Arg
		dice, need int64
	}{
		{carrying("smg"), "attack", nil, 5, 6},
		{carrying("smg", "soldiers"), "burst", nil, 10, 5},
		{carrying("smg", "elite"), "auto", nil, 15, 5},
		{carrying("smg", "soldiers", "elite"), "attack", flags("calm", "equipped"), 5, 4},
		{append(carrying("hmg"), rules.WithText("mount", "tripod")), "auto", nil, 20, 6},
		{carrying("sniper"), "attack", flags("aimed"), 5, 6},
		{carrying("sniper"), "attack", flags("aimed", "lying"), 5, 4},
		{carrying("knife", "drugged"), "attack", nil, 10, 6},
		{carrying("knife", "kroot"), "attack", nil, 10, 5},
		{carrying("rifle"), "attack", []rules.Arg{rules.With("count", 2), rules.With("bonus", -1)}, 2, 10},
	} {
		w := book.NewWorld(1)
		check(w.Do(aim(goons(w, 5, c.unit...), c.verb, goons(w, 50), c.options...)))
		if w.Last.Dice != c.dice || w.Last.Target != c.need {
			t.Errorf("%v %s %v: %d dice at %d+, want %d at %d+", c.unit, c.verb, c.options, w.Last.Dice, w.Last.Target, c.dice, c.need)
		}
	}
}

// The smg has semi 3 and full 6.
func TestAnExplorersHitsAtBS50(t *testing.T) {
	for _, c := range []struct {
		verb   string
		roll   int
		hits   int64
		jammed bool
	}{
		{"attack", 1, 1, false}, {"attack", 50, 1, false}, {"attack", 51, 0, false}, {"attack", 95, 0, false}, {"attack", 96, 0, true},
		{"burst", 60, 1, false}, {"burst", 41, 1, false}, {"burst", 40, 2, false}, {"burst", 1, 3, false},
		{"burst", 93, 0, false}, {"burst", 94, 0, true},
		{"auto", 71, 0, false}, {"auto", 60, 2, false}, {"auto", 1, 6, false},
	} {
		w := book.NewWorld(1)
		r := aim(must(w.Declare("explorer", "Hax", rules.With("bs", 50), rules.WithText("weapon", "smg"))), c.verb, goons(w, 50))
		r.Real = &rules.Real{Rolls: []dice.Given{{c.roll}}}
		check(w.Do(r))
		if w.Last.Hits != c.hits || w.Last.Marks.Has(roguetrader.Jammed) != c.jammed {
			t.Errorf("%s on %d gave %+v", c.verb, c.roll, w.Last)
		}
	}
}

func TestEachUnsavedHitRemovesAGoon(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := book.NewWorld(rapid.Int64().Draw(t, "seed"))
		armour := rapid.SampledFrom([]string{"none", "poor", "flak", "carapace"}).Draw(t, "armour")
		guard := goons(w, rapid.Int64Range(1, 40).Draw(t, "size"), carrying("boltgun", "soldiers")...)
		mob := goons(w, 30, rules.WithText("armour", armour), rules.WithText("side", "enemies"))
		for mob.Standing() {
			before := mob.Size()
			check(w.Do(aim(guard, "burst", mob)))
			most := min(w.Last.Hits, before)
			if w.Last.Dropped > most || armour == "none" && w.Last.Dropped != most {
				t.Fatalf("%d hits felled %d of %d", w.Last.Hits, w.Last.Dropped, before)
			}
			if mob.Size() != before-w.Last.Dropped || w.Heads(rules.Enemies) != mob.Size() {
				t.Fatalf("%d less %d left %d", before, w.Last.Dropped, mob.Size())
			}
		}
	})
}

func TestAnAutomaticAttackIsThePlainOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		verbs := map[string]string{"smg": "auto", "rifle": "burst", "sniper": "attack", "knife": "attack"}
		weapon := rapid.SampledFrom([]string{"smg", "rifle", "sniper", "knife"}).Draw(t, "weapon")
		auto, plain := book.NewWorld(rapid.Int64().Draw(t, "seed")), new(rules.World)
		check(auto.SetRule("jam", rules.Text("miss")))
		attackers := []*rules.Combatant{goons(auto, 5, carrying(weapon)...), must(auto.Declare("explorer", "Hax", carrying(weapon)...))}
		mob := goons(auto, 500, rules.WithText("armour", "flak"))
		plain.CopyFrom(auto)
		for turn := range 12 {
			attacker := attackers[turn%2]
			check(attacker.AutoAttackOn(mob))
			check(plain.Do(aim(attacker, verbs[weapon], mob)))
			if !auto.SameFight(plain) || !auto.Last.Same(&plain.Last) {
				t.Fatalf("turn %d gave %+v, want %+v", turn, auto.Last, plain.Last)
			}
		}
	})
}

func BenchmarkTenThousandGoons(b *testing.B) {
	start := book.NewWorld(1)
	guard := goons(start, 10_000, carrying("smg", "soldiers")...)
	horde := goons(start, 10_000, rules.WithText("side", "enemies"), rules.WithText("armour", "carapace"))
	for name, listen := range map[string]func(rules.Event){"silent": nil, "with events": func(rules.Event) {}} {
		b.Run(name, func(b *testing.B) {
			w := rules.World{Listen: listen}
			for b.Loop() {
				w.CopyFrom(start)
				if err := w.Do(aim(guard, "auto", horde)); err != nil || w.Last.Dice != 30_000 {
					b.Fatal(err, w.Last)
				}
			}
		})
	}
}
