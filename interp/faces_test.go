package interp_test

import (
	"math"
	"strings"
	"testing"

	"fray/interp"
	"fray/interp/event"
	"fray/rules"
)

func TestTheFacesOfTheDamageStatement(t *testing.T) {
	const cases = `
verb zap $foe { damage $foe 2d6 + 1d4 + 1 }; Vera zap Gang rolls 3 5, 2; expect $seen == [[3, 5, 2]]
verb zap $foe { damage $foe 2d1 }; repeat 3 { Vera zap Gang }; expect $seen == [[1, 1], [1, 1], [1, 1]]
stat harm = dice(3d6kh2); verb zap $foe { damage $foe $me.harm }; Vera zap Gang rolls 1 4 6; expect $seen == [[4, 6]]
given 2, 3 1 { damage Gang 1d6, 1, 2d6 }; damage Gang 1; expect $seen == [[2], [], [3, 1], []]
given 7 { damage Gang 2d6 }; expect $seen == [[]]
given 2, 4 5 { damage Gang (1d3)d6 }; expect $seen == [[4, 5]]
given 19, 3 { damage Gang (1d6 if d20 > 10 else 1) }; expect $seen == [[3]]
define f() { damage Kit 1d4; return 1 }; given 5, 2, 6 { damage Gang 1d6 + f() + 1d6 }; expect $seen == [[2], [5, 6]]
expect error { damage Gang 1d6 + [1][0] }; damage Gang 1; expect $seen == [[]]`
	for _, when := range []string{"before", "after"} {
		passes(t, strings.ReplaceAll(cases, "\n", "\nrule R "+when+" damage { $seen += [this.faces] }; "))
	}
	passes(t, `kind slime { damage { $seen += this.faces; $me.size -= 1 } }; slime S; given 3 4 { damage S 2d6 }; expect $seen == [3, 4]`)
}

func TestOddsSeeTheFacesOfAVerbsDamage(t *testing.T) {
	program := compile(t, `rule Sixes before damage { this.through = 1 if 6 in this.faces else 0 }
		verb zap $foe { damage $foe 2d6 }
		character Vera; squad Gang level 1 size 1; odds Vera zap Gang`)
	var odds *event.Odds
	_, err := program.Run(t.Context(), interp.Options{Listen: func(e rules.Event) {
		if o, ok := e.(*event.Odds); ok {
			odds = o
		}
	}})
	must(t, err)
	if !odds.Exact || math.Abs(odds.Damage-11.0/36) > 1e-9 {
		t.Errorf("the mean damage is %v (exact: %t), want 11/36", odds.Damage, odds.Exact)
	}
}
