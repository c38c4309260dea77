package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"fray/interp"
)

// These are about what code leaves behind for the code around it, and for the next time that it runs.

func TestARuleThatTurnsItselfOffStillSpoilsTheTurn(t *testing.T) {
	const order = "initiative Vera 99, Kit 98; plan Kit { $seen += [1] }; "
	passes(t, order+`rule Once before turn { damage $me 99; rule Once off }; fight rounds 1; expect $seen == []
`+order+`rule Once before turn { ceasefire; rule Once off }; fight rounds 1; expect $seen == []`)
}

func TestARuleThatIsChangedInTheMiddleOfAnEvent(t *testing.T) {
	passes(t, `
rule A after damage { rule B after damage for character { $seen += [2] } }; rule B after damage for squad { $seen += [1] };
	damage Kit 1; expect $seen == [2]
rule A after damage { rule B after damage for squad { $seen += [2] } }; rule B after damage { $seen += [1] };
	rule C after damage { $seen += [3] }; damage Kit 1; expect $seen == [3]
verb zap { }; rule A before attack { rule B before attack { $seen += [2] } }; rule B before zap { $seen += [1] };
	Vera attack Kit; expect $seen == [2]
verb zap { }; rule A before attack { rule B before zap { $seen += [2] } }; rule B before attack { $seen += [1] };
	Vera attack Kit; expect $seen == []
rule D after fall { }; rule A before attack { rule D off };
	rule B before attack { cancel }; rule C before attack { $seen += [1] }; Vera attack Kit; expect $seen == []`)
}

func TestAWhenLeavesAFunctionItsResult(t *testing.T) {
	passes(t, `
define three() { return 3 }; stat luck is three(); when Vera.luck == 9 { }; define seven() { return 7 }; expect seven() == 7`)
}

// Kit has no level, so each of these conditions is given up half way.
func TestAConditionThatLacksAStatLeavesNothingBehind(t *testing.T) {
	passes(t, `
define f($x) { given 7 { return $x.level > 0 } }; rule R after damage if f($me) { }; damage Kit 1; expect d6 < 7
define f($x) { let $a = 5; return $x.level > 0 }; rule R after damage if f($me) { };
	verb v $foe { let $b = 2; damage $foe 1; expect $b == 2 and $foe == Kit }; Vera v Kit`)

	out, err := play(troupe+`table T($x) on $x.level { 1: true; 2+: false }; rule R after damage if T($me) { }
		define hurt() { damage Kit 1; return 2 }
		roll d6 + hurt() + d4 rolls 5, 3`, interp.Options{})
	if must(t, err); !strings.Contains(out, "d6 [given 5] + hurt() (2) + d4 [given 3] = 10") {
		t.Error(out)
	}

	o := odds(t, `kind k { }; k Al; k Bo size 99
		define f($x) { repeat 2 { if $x.level > 0 { return true } }; return false }
		rule R after damage if f($me) { }
		verb v $foe { repeat 12 { roll d6 >= 3; if last.success { damage $foe d3 } } }
		odds Al v Bo`)
	near(t, fmt.Sprint("exact: ", o.Exact), o.Damage, 12*4.0/6*2, 1e-9)
}

// The rule fells two of nine, and the shot must then reach the last of the seven.
func TestExpectErrorInARuleLeavesTheAttackItsAim(t *testing.T) {
	passes(t, `
weapon Gun damage 9; character Al weapon Gun skill gun 20; remove Kit; remove Gang; squad Big level 1 size 9 armour 0;
	rule R before attack { damage $foe 9, 9; expect error { say 1 / (round - round) } };
	initiative Al 99; go; expect Big.size == 6`)
}

func TestARulesDiceLeaveAVerbItsOwn(t *testing.T) {
	passes(t, `
verb v $foe { damage $foe d6; $me check }; rule R after damage { roll d8; given 1 { roll d4 } };
	Vera v Kit rolls 5, 6 6; expect last.natural == 12 and Kit.end == 2`)
}

func TestAssignmentsToMeThatAreRefused(t *testing.T) {
	refused(t, `
a size to set | kind pet like character { stat hp = 5; stat vigour is $me.hp; damage { $me.size -= 1 } }; pet Rex; damage Rex 1
middle of an action | rule R before damage { $me.dex -= 1 / (round - round) }; damage Kit 1
not changed | stat gold = 2; stat life is $me.gold; verb v { $me.life += 1 }; Vera v
too large | stat gold = 1000000000; verb v { $me.gold += 1 }; Vera v
too large | stat gold = -1000000000; verb v { $me.gold -= 1 }; Vera v
1,000,000 among all | kind k { damage { $me.size = 2000000 } }; k Al; damage Al 1
overflow | stat gold = 5; verb v { $me.gold += 9223372036854775807 }; Vera v`)
}
