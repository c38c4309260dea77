package interp_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"fray/interp"
	"fray/lang"
	"fray/rules/dice"
)

// A statement in a rule or a verb keeps what it has prepared, and frames and actions are used again.
// So each of these runs a statement more than once, as only the second time has anything to get wrong.

func TestAStatementThatRunsAgainTakesEverythingAfresh(t *testing.T) {
	passes(t, `
verb v $foe { $me attack $foe with Dart total 8 }; weapon Dart damage 1; Vera v Gang; Vera v Gang;
	weapon Dart damage 2; Vera v Gang; expect last.damage == 2
let $n = 2; verb v $foe { damage $foe $n }; repeat 3 { Vera v Kit; $n -= 2 }; expect Kit.end == 5
verb wave { $seen += [1] }; verb v { damage $me this.dm; $me wave }; Vera v; Vera v dm 99; expect $seen == [1]
let $n = 0; rule R before attack { damage $me $n }; verb v $foe { $me attack $foe total 2; $seen += [last.skipped] };
	Kit v Vera; $n = 99; Kit v Vera; expect $seen == [false, true]
verb v $foe { damage $foe this.dm }; Vera v Kit dm 1; Vera v Kit dm 2; given 1 { Vera v Kit dm 1; roll d6 }; expect Kit.end == 3
let $first = true; verb v { if $first { this.hits = 5 }; $first = false }; Vera v; Vera v; expect last.hits == 0
damage Kit 3; roll d6 >= 7; expect last.damage == 0 and last.hits == 0 and not last.success
rule R before attack { damage Gang 1; roll d6 >= 1 }; Vera attack Kit total 2; expect not last.success and last.hits == 0
roll d1 >= 1; roll 2d6 >= 7; expect last.natural == last.total
roll d6 >= 1 by Kit; expect last.actor == Kit
roll d6 rolls 4; Vera check rolls 1 2; damage Kit 1; expect last.faces == [] and last.total == 0
verb v { option n = 1 }; rule R before check { this.dm += 3 }; Vera v dm 5; Vera check rolls 4; expect last.total == 7
weapon Dart damage 1 range 5; Vera attack Kit with Dart at 500; expect last.skipped`)
	refused(t, `
both attacker and target | verb v $foe { $me attack $foe total 2 }; for $x in Kit, Kit, Vera { Vera v $x }
never attack each other | verb v $foe { $me attack $foe total 2 }; for $x in Kit, Kit, Mob { Vera v $x }
middle of an action | rule A before check { damage $me 1 }; rule B before damage for squad { Vera check }; Vera check; damage Gang 1`)
}

func TestAStatementThatRunsAgainIsBlamedForTheRuleThatItSetsOff(t *testing.T) {
	_, err := play(troupe+`rule R after damage { say 1 / (Kit.end - 5) }
		verb v $foe { damage $foe 1 }
		repeat 2 { Vera v Kit }`, interp.Options{})
	if !strings.Contains(fmt.Sprint(err), "from test.fray:5:") {
		t.Error(err)
	}
}

func TestAPlayerIsAskedForAVerbsDamageEachTime(t *testing.T) {
	game := interp.NewGame(noFiles, interp.Options{})
	enter(t, game, "character Al player; character Bo; verb kick $foe { damage $foe d4 }")
	in := interp.Input{Source: &lang.Source{Name: interp.PromptName, Text: "repeat 2 { Al kick Bo }"}, Asks: true}
	for range 2 {
		_, err := game.Play(t.Context(), in, nil)
		if _, asked := errors.AsType[*interp.Question](err); !asked {
			t.Fatalf("after %d answers: %v", len(in.Answers), err)
		}
		in.Answers = append(in.Answers, interp.Answer{Dice: dice.Given{2}})
	}
}

func TestAStatementInsideItselfKeepsItsOwnOptions(t *testing.T) {
	passes(t, `
verb v { if this.dm > 0 { $me v dm this.dm - 1 }; $seen += [this.dm] }; Vera v dm 3; expect $seen == [0, 1, 2, 3]
define less($n) { return $n - 1 }; verb v { if this.dm > 0 { $me v dm less(this.dm) }; $seen += [this.dm] };
	Vera v dm 3; expect $seen == [0, 1, 2, 3]
let $n = 0; verb v { $me check dm $n rolls 4; $seen += [last.total] };
	for $i in 1, 2, 3 { $n = $i; Vera v }; expect $seen == [5, 6, 7]
rule A after check { $seen += [this.dm] }; rule B before damage { for $i in 1..3 { $me check dm $i } };
	damage Kit 1; expect $seen == [1, 2, 3]`)
}

func TestEachKindAndVerbHasItsOwnRules(t *testing.T) {
	passes(t, `
rule A after damage for squad { $seen += [1] }; damage Kit 1; damage Gang 1; damage Kit 1; expect $seen == [1]
verb v { }; verb w { }; rule A after v { $seen += [1] }; Vera w; Vera v; Vera w; expect $seen == [1]
rule A after damage { $seen += [1] }; damage Kit 1; rule B after damage { $seen += [2] }; damage Kit 1; expect $seen == [1, 1, 2]`)
}

func TestWhatABlockCanSeeOfItsParties(t *testing.T) {
	passes(t, `
verb v $foe { when true { $seen = [$me, $foe] } }; Vera v Kit; expect $seen == [Vera, Kit]
kind k { damage { $seen = [$foe] } }; k Al; damage Al 1 by Kit; expect $seen == [Kit]
kind k { stat heads is $me.size; stat vigour = 1 }; k Al size 4; Al.vigour = 0; expect Al.size == 0 and Al.heads == 4
kind k { damage { $me.size += 2 } }; k Al size 3; damage Al 1; expect Al.size == 5 and Al.full_size == 5
kind k { stat life = 2; stat vigour is $me.life; verb faint { $me.life -= 2 } }; k Al; Al faint; expect Al.status == "down"
verb v $foe { damage $foe 1; roll d6 }; rule R after damage { roll 2d6 }; Vera v Kit rolls 1; expect last.total == 1`)
}

// A combatant keeps only its first figures in itself, and these stats take it well past them.
var manyStats = strings.ReplaceAll(numbered(30, "stat s@ = 0;"), "\n", " ")

func TestStatsBeyondTheFirstFew(t *testing.T) {
	passes(t, manyStats+`Kit.s30 = 1; expect error { Kit.s30 = 2; say 1 / (round - round) }; expect Kit.s30 == 1
`+manyStats+`stat loot = []; expect error { character Al loot [1]; say 1 / (round - round) }; character Bo; expect Bo.loot == []`)

	game := interp.NewGame(noFiles, interp.Options{})
	enter(t, game, manyStats+"character Kit")
	before := game.Digest()
	enter(t, game, "Kit.s30 = 1")
	_, err := game.Undo()
	must(t, err)
	same(t, "after undo", game.Digest(), before)
}

// In each of these, two paths come to a pause that differ in only one thing.
func TestOddsKeepApartPathsThatBarelyDiffer(t *testing.T) {
	const cast = "kind k { }; k Al; k Bo size 99; k Cy\n"
	for verbs, want := range map[string]float64{
		"verb v $foe { repeat 3 { $me.s30 += d2 }; damage $foe $me.s30 }":                                         4.5,
		"verb v $foe { this.hits = d2; repeat 2 { roll d1 }; damage $foe this.hits }":                             1.5,
		"verb v $foe { roll d1 by pick(Al, Cy); repeat 2 { let $x = 1 }; if last.actor == Al { damage $foe 2 } }": 1,
	} {
		o := odds(t, manyStats+cast+verbs+"; odds Al v Bo")
		near(t, fmt.Sprint(verbs, ", exact: ", o.Exact), o.Damage, want, 1e-9)
	}
}

func TestShortBlocksAndHeavyStatementsStillCostSteps(t *testing.T) {
	for _, loop := range []string{
		"repeat 1000 { if true { " + strings.Repeat("$seen = 1; ", 50) + "} }",
		"repeat 50 { let $x = 100000d6 }",
		"repeat 1000 { let $x = 1000d6; seed 1 }",
	} {
		_, err := play(troupe+ruleThat(loop), interp.Options{MaxSteps: 20_000})
		if !strings.Contains(fmt.Sprint(err), "20,000 steps") {
			t.Errorf("%s: got %v", loop, err)
		}
	}
}

func TestARuleIsNamedEachTimeThatItActs(t *testing.T) {
	out, err := play(troupe+`rule Ouch after damage { say "Ouch!" }; damage Kit 1; damage Kit 1`, interp.Options{})
	if must(t, err); strings.Count(out, "Rule Ouch, for Kit:") != 2 {
		t.Error(out)
	}
}
