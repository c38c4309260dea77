package interp_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"fray/interp"
	"fray/lang"
	"fray/rules"
)

// numbered repeats a line for each number from 1 to n, which stands for each @.
func numbered(n int, line string) string {
	var all strings.Builder
	for i := 1; i <= n; i++ {
		all.WriteString(strings.ReplaceAll(line, "@", fmt.Sprint(i)) + "\n")
	}
	return all.String()
}

func ruleThat(does string) string { return "rule R after damage { " + does + " }; damage Gang 1" }

// Each of these is small to write or to hold, and costly to work out or to show.
var (
	longSum  = "$n" + strings.Repeat(" + $n", 2000)
	longText = `let $t = "x"; repeat 19 { $t = "{$t}{$t}" }; `
	longWord = strings.Repeat("n", 201)
)

var runaways = []struct{ name, script, limit string }{
	{"loop", ruleThat("while true { }"), "10,000,000 steps"},
	{"recursion", "define f() { f() }; " + ruleThat("f()"), "calls go too deep: the limit is 200"},
	{"rules without end", ruleThat(`let $n = "N{count(everyone())}"; character $n; damage $n 1`), "the limit is 200"},
	{"rules that fan out", numbered(40, "rule R@ after damage { damage $me 0 }") + "damage Gang 1", "10,000,000 steps"},
	{"waiting rules", "rule A after check { }; rule B before damage { while true { $me check } }; damage Gang 1", "too many events"},
	{"declared again", ruleThat("let $x = 1; while true { rule S after fall { say $x } }"), "10,000,000 steps"},
	{"long list", ruleThat("let $l = [1]; while true { $l += $l }"), "100,000 items"},
	{"deep list", ruleThat("let $l = []; while true { $l = [$l] }"), "100,000 items"},
	{"many lists", ruleThat("let $l = []; while true { $l += [1] }"), "10,000,000 items"},
	{"many dice", ruleThat("let $d = dice(d6); while true { $d += $d }"), "1,000,000 dice"},
	{"many terms", ruleThat("let $d = dice(2d6kh1); while true { $d += $d }"), "the limit is"},
	{"huge roll", ruleThat("while true { roll (1000 * 1000)d6 }"), "10,000,000 steps"},
	{"stats", numbered(1001, "stat s@ = @"), "too many stats: the limit is 1,000"},
	{"rules", numbered(1001, "rule R@ after damage { }"), "too many rules: the limit is 1,000"},
	{"verbs", numbered(1001, "verb v@ { }"), "too many verbs: the limit is 1,000"},
	{"kinds", numbered(1001, "kind k@ { }"), "too many kinds: the limit is 1,000"},
	{"stats of many kinds", numbered(1000, "kind k@ { }") + numbered(1000, "stat s@ = @"), "the limit is 100,000"},
	{"rows", "table T on d6 {\n" + numbered(10_001, "@: 1") + "}", "too many rows: the limit is 10,000"},
	{"a stat declared again", numbered(100, "kind k@ { }") + numbered(300, "stat s = @"), "the limit is 20,000"},
	{"options", "verb v {\n" + numbered(101, "option o@ = 1") + "}", "too many options: the limit is 100"},
	{"text in a list", longText + "let $l = [$t]; repeat 5 { $l += $l }", "8 MB of text in a list"},
	{"text in stats", longText + `stat s = ""; for $i in 1..1000 { character "C{$i}" s $t }`, "10,000,000 steps"},
	{"long questions", longText + "repeat 1000 { let $yes = ask(Vera, $t, true) }", "10,000,000 steps"},
	{"long defaults", "let $n = 1; define f($a = " + longSum + ") { }; repeat 100000 { f() }", "10,000,000 steps"},
	{"long rows", "let $n = 1; table T on d2 { 1..2: " + longSum + " }; repeat 100000 { T() }", "10,000,000 steps"},
	{"long options for many", "let $n = 1; repeat 5000 { heal everyone() " + longSum + " }", "10,000,000 steps"},
	{"unlike dice", "let $d = dice(d2); for $i in 3..1500 { $d = dice($d + 1d($i)) }", "10,000,000 steps"},
	{"a stat's word", "stat " + longWord + " = 1", "200 characters"},
	{"a kind's word", "kind " + longWord + " { }", "200 characters"},
	{"a verb's word", "verb " + longWord + " { }", "200 characters"},
	{"an option's word", "verb v { option " + longWord + " = 1 }", "200 characters"},
	{"a table's name", "table " + longWord + " on d2 { 1..2: 1 }", "200 characters"},
	{"a roll's label", longText + "roll d6 >= 3 as $t", "200 characters"},
}

func TestADigestTellsLongValuesApart(t *testing.T) {
	digestOf := func(value string) string {
		game := interp.NewGame(noFiles, interp.Options{})
		enter(t, game, longText+"let $l = [$t, $t, $t]; let $v = "+value+"\n"+numbered(1000, "let $copy@ = [$l]"))
		return game.Digest()
	}
	same(t, "a text built again", digestOf(`["{$t}" + ""]`), digestOf("[$t]"))
	seen := map[string]string{}
	for _, value := range []string{"$t", `"{$t}y"`, "[$t]", "[[$t]]", "[$t, 1]", "[1, $t]"} {
		digest := digestOf(value)
		if seen[digest] != "" {
			t.Errorf("%s has the digest of %s", value, seen[digest])
		}
		seen[digest] = value
	}
}

func TestWhatIsOnlyShownTakesSteps(t *testing.T) {
	page := strings.Repeat("x", 100_000)
	for _, script := range []string{
		`table T on d2 { 1..2: "` + page + `" }; repeat 100 { T() }`,
		`kind k { stat health is "` + page + `" }; k Al; repeat 100 { damage Al 0 }`,
		`stat s = "` + page + `"; character Al; repeat 100 { show Al }`,
		numbered(100, "stat s@ = @") + "character Al; repeat 500 { show Al }",
		"# " + page + "\nrule R after damage { }; repeat 100 { rules }",
		"let $n = 1; kind k { initiative " + longSum + " }; k Al; repeat 500 { initiative; ceasefire }",
	} {
		if _, err := play(script, interp.Options{MaxSteps: 100_000}); !strings.Contains(fmt.Sprint(err), "100,000 steps") {
			t.Errorf("%.30s: got %.200v", script, err)
		}
	}
}

func runAway(t tester, script, limit string) {
	t.Helper()
	program, err := interp.Compile(noFiles, &lang.Source{Name: "test.fray", Text: troupe + script})
	if err == nil {
		_, err = program.Run(t.Context(), interp.Options{})
	}
	if first, _, _ := strings.Cut(fmt.Sprint(err), "\n"); !strings.Contains(first, limit) {
		t.Fatalf("got %s, want %s", first, limit)
	}
}

func TestRunawayRulesMeetANamedLimit(t *testing.T) {
	for _, c := range runaways {
		t.Run(c.name, func(t *testing.T) { runAway(t, c.script, c.limit) })
	}
}

func BenchmarkRunawayRules(b *testing.B) {
	for _, c := range runaways {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				runAway(b, c.script, c.limit)
			}
		})
	}
}

func TestAnErrorInARulePointsToItAndToItsCause(t *testing.T) {
	const broken = "{ $seen += [1]; say 1 / (round - round) }"
	for _, c := range [][2]string{
		{"rule R before damage " + broken, "damage Kit 1"},
		{"rule R after damage if 1 / (round - round) > 0 { }", "damage Kit 1"},
		{"rule R after fall " + broken, "Gang.size = 0"},
		{"rule R before attack " + broken, "fight"},
		{"rule R after attack " + broken + "; initiative", "go"},
		{"rule R after turn " + broken + "; initiative", "next"},
		{"rule R before fight " + broken, "initiative"},
		{"rule R after fight " + broken + "; initiative", "ceasefire"},
		{"rule R before initiative " + broken, "fight"},
		{"verb v " + broken, "Vera v"},
		{"kind k { damage " + broken + " }; k Al", "damage Al 1"},
		{"kind k { turn " + broken + " }; k Al; initiative Al 99", "fight"},
		{"kind k { initiative 1 / (round - round) }; k Al", "fight"},
		{"kind k { stat hp = 1 / (round - round) }", "k Al"},
		{"stat might is 1 / (round - round)", "say Vera.might"},
		{"verb v { option n = 1 / (round - round) }", "Vera v"},
	} {
		rule, cause := c[0], c[1]
		_, err := play(troupe+rule+"\n"+cause, interp.Options{})
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "test.fray:4:") || !strings.Contains(got, "from test.fray:5:") {
			t.Errorf("%s, then %s: %v", rule, cause, err)
		}
		game := interp.NewGame(noFiles, interp.Options{})
		enter(t, game, troupe+rule)
		before := game.Digest()
		if _, err := tryEntry(game, cause); err == nil {
			t.Errorf("%s, then %s: no error at the prompt", rule, cause)
		}
		same(t, cause, game.Digest(), before)
	}
}

func TestEachChangeIsUnderItsRulesName(t *testing.T) {
	for _, c := range []struct{ rule, action, shown, inJSON string }{
		{"before damage { this.armour += 2 }", "damage Kit 5", "2 House", `{"name":"House","value":2}`},
		{"before damage { this.amount += 2 }", "damage Kit 5", "2 House", `{"name":"House","value":2}`},
		{"before damage { this.ap += 2 }", "damage Kit 5", "House", `{"name":"House","value":2}`},
		{"before damage { this.through = 2 }", "damage Kit 5", "House", `{"name":"House","value":2}`},
		{"before damage { this.hits += 1 }", "damage Mob 1", "House", `"House"`},
		{"before damage { this.ap += 1 }", "damage Mob 1", "House", `"House"`},
		{"before damage { this.save = 3 }", "damage Mob 1", "House", `"House"`},
		{"before damage { cancel }", "damage Kit 5", "House", `House`},
		{"before attack { this.dm += 2 }", "Vera attack Kit", "2 House", `{"name":"House","value":2}`},
		{"before attack { this.dm += 2 }", "Ione attack Mob", "2 House", `{"name":"House","value":2}`},
		{"before attack { this.dm += 2 }", "Mob attack Ione harms", "House", `{"name":"House","value":2}`},
		{"before attack { this.dice += 2 }", "Mob attack Ione harms", "2 House", `{"name":"House","value":2}`},
		{"before attack { this.cover = true }", "Vera attack Kit", "House", `"House"`},
		{"before attack { this.targets = [Gang] }", "Vera attack Kit", "House", `"House"`},
		{"before attack { done }", "Vera attack Kit", "House", `House`},
		{"before turn { cancel }", "fight rounds 1", "House", `House`},
		{"before miss { this.again = true }", "Vera check gun rolls 2", "House", `"House"`},
		{"before initiative { this.dm += 2 }", "initiative", "2 House", `{"name":"House","value":2}`},
		{"after damage { tag $me Hurt }", "damage Kit 1", "House", `"House"`},
	} {
		script := troupe + "rule House " + c.rule + "\n" + c.action
		out, err := play(script, interp.Options{})
		must(t, err)
		var written strings.Builder
		_, err = compile(t, script).Run(t.Context(), interp.Options{Listen: func(e rules.Event) {
			must(t, json.NewEncoder(&written).Encode(e))
		}})
		must(t, err)
		if !strings.Contains(out, c.shown) || !strings.Contains(written.String(), c.inJSON) {
			t.Errorf("%s, then %s, gave\n%s", c.rule, c.action, out[strings.Index(out, "Mob ("):])
		}
	}
}

func TestScriptedKindsHaveTheirRowsInASimulation(t *testing.T) {
	summary := simulated(t, `kind giant { side players; initiative 9; verb attack $foe { damage $foe 2 } }
		kind rats { initiative 1; verb attack $foe { } }
		giant Og; rats Swarm size 5; fight rounds 2`, 10)
	og, swarm := summary.Combatants.Get("Og"), summary.Combatants.Get("Swarm")
	if og.Kind != "giant" || og.Down != 0 || swarm.Kind != "rats" || swarm.FullSize != 5 || swarm.Survivors.Mean != 1 {
		t.Errorf("got %+v and %+v", og, swarm)
	}
}
