package traveller_test

import (
	"testing"

	"pgregory.net/rapid"

	"fray/rules"
	"fray/rules/traveller"
)

func TestTheNamedModifiersAddUpToTheTotal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := book.NewWorld(rapid.Int64().Draw(t, "seed"))
		weapon := rapid.SampledFrom([]string{"sword", "rifle", "gaussrifle"}).Draw(t, "weapon")
		vera := must(w.Declare("character", "Vera", rules.WithText("weapon", weapon), rules.With("end", 99),
			rules.With("str", upTo(t, 1, 17)), rules.With("dex", upTo(t, 1, 17))))
		crew := must(w.Declare("squad", "Crew", rules.With("level", upTo(t, 1, 4)), rules.With("size", upTo(t, 1, 5)),
			rules.WithText("side", "players")))
		mob := squad(w, 1, 30)
		check(w.Do(aim(vera, "lead", crew, rules.With("dm", 30))))
		check(w.Do(aim(vera, "boost", crew, rules.With("attack", upTo(t, 1, 2)), rules.With("damage", upTo(t, 1, 2)))))

		checked := 0
		addsUp := func(rolled int64, mods []rules.Mod, total int64) {
			checked++
			for _, mod := range mods {
				rolled += mod.Value
			}
			if rolled != total {
				t.Fatalf("the dice and %v come to %d, and the total is %d", mods, rolled, total)
			}
		}
		w.Listen = func(e rules.Event) {
			switch e := e.(type) {
			case traveller.Checked:
				addsUp(e.Roll.Total, e.Mods, e.Total)
			case rules.Damaged:
				addsUp(e.Roll.Total, e.Mods, e.Harm)
			}
		}
		sure := rules.With("dm", 20)
		check(w.Do(aim(vera, "attack", mob, sure)))
		check(w.Do(aim(crew, "attack", mob, sure)))
		check(w.Do(aim(crew, "burst", mob, sure, rules.With("rof", 3))))
		if checked != 6 {
			t.Fatalf("three hits told of %d rolls", checked)
		}
	})
}
