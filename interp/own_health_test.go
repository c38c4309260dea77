package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"fray/interp"
)

func TestVigourReadsOnlyItsOwnFiguresByAnyPath(t *testing.T) {
	paths := []string{
		"define f() { return %s }; kind k { stat vigour is 1 + f() }",
		"table T on 1 { 1: %s }; kind k { stat vigour is 1 + T() }",
		"define g($n = %s) { return $n }; define f() { return g() }; kind k { stat vigour is 1 + f() }",
		"kind k { stat bonus is %s; stat vigour is 1 + $me.bonus }",
		`define f() { let $n = %s; return "{$n}" }; kind k { stat health is f() }`,
	}
	others := []string{
		"count($seen)", "round", "last.total", "Vera.end", "count(everyone())", `standing("players")`,
		`(1 if exists("Vera") else 2)`, `(1 if has(Vera, "Prone") else 2)`,
	}
	for _, path := range paths {
		for _, other := range others {
			refused(t, "may read only the combatant's own figures | "+fmt.Sprintf(path, other)+"; k K; say K.health")
		}
	}
	refused(t, `
may read only | define f($who) { return 1 + count($who.foes) }; kind k { stat vigour is f($me) }; k K
may read only | kind k { stat pack = [Vera]; stat vigour is $me.pack[1].end }; k K
may read only | kind k { stat vigour is 1 + standing("players") }`)
	passes(t, `
define f($who) { let $n = $who.hp; return 2 * $n }; kind k { stat hp = 3; stat vigour is f($me) }; k K; expect K.vigour == 6
define f() { return count($seen) + Vera.end }; kind k { stat hp = f(); stat vigour is $me.hp }; k K; expect K.vigour == f()
kind k { stat hp = 3; stat vigour is $me.hp + 1; stat lead is $me.vigour - Vera.end }; k K; expect K.lead == -3`)
}

func TestAKindThatDamageCannotFellIsNoted(t *testing.T) {
	const hurts = "stat hp = 9; damage { $me.hp -= this.through }"
	for kind, notes := range map[string]int{
		"kind k { " + hurts + " }":                                                               1,
		"kind k like character { " + hurts + " }":                                                1,
		"kind j { " + hurts + " }; kind k like j":                                                1,
		"kind k { stat life = 9; stat vigour is max(0, $me.life) + $me.full_hp; " + hurts + " }": 1,
		`kind k { damage { say "ouch" } }`:                                                       1,

		"kind k { }":                          0,
		"kind k { damage { $me.size -= 1 } }": 0,
		"kind k { stat vigour = 9; damage { $me.vigour -= 1 } }":                             0,
		"kind k { stat vigour is $me.hp; " + hurts + " }":                                    0,
		"kind k { stat left is $me.hp + 1; stat vigour is $me.left; " + hurts + " }":         0,
		"kind k { " + hurts + " }; stat vigour is $me.hp for k":                              0,
		"kind j { " + hurts + " }; kind k like j { stat vigour is $me.hp }":                  0,
		"define f($who) { $who.size -= 1 }; kind k { damage { f($me) } }":                    0,
		"define f($who) { return $who.hp }; kind k { stat vigour is f($me); " + hurts + " }": 0,
	} {
		out, err := play(kind+"\nk First; k Second", interp.Options{})
		must(t, err)
		if got := strings.Count(out, "will never fell"); got != notes {
			t.Errorf("%s\nhas %d notes, want %d:\n%s", kind, got, notes, out)
		}
	}
	if out, _ := play("kind k { "+hurts+" }; k K", interp.Options{}); !strings.Contains(out, "`stat vigour is $me.hp`") {
		t.Errorf("the note does not say what to add:\n%s", out)
	}
}
