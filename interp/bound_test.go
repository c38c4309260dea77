package interp_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fray/interp"
	"fray/interp/event"
	"fray/lang"
	"fray/rules"
)

// A simulation binds routines to their combatants, keeps no outcome that nobody reads, deals a verb's plain damage
// without an action, and passes over rules that are not wanted. A replay does none of that.

// described returns an error with its place and its callers, or "".
func described(err error) string {
	if err == nil {
		return ""
	}
	faults, isFault := errors.AsType[lang.Errors](err)
	if !isFault {
		return err.Error()
	}
	return fmt.Sprint(faults[0].Message, " at ", faults[0].Place.String(), " from ", faults[0].Callers)
}

// simulatedRuns returns what each run measures, and then the first error.
func simulatedRuns(t tester, program *interp.Program, s interp.Simulation) string {
	var all strings.Builder
	s.Ended = func(e interp.Ending) {
		for _, n := range e.Measures() {
			fmt.Fprint(&all, n, " ")
		}
	}
	_, err := program.Simulate(t.Context(), s)
	return all.String() + described(err)
}

// replayedRuns is simulatedRuns for a script that says whatever it measures.
func replayedRuns(t tester, program *interp.Program, s interp.Simulation) string {
	var all strings.Builder
	s.Listen = func(e rules.Event) {
		if said, ok := e.(event.Said); ok {
			fmt.Fprint(&all, said.Text, " ")
		}
	}
	for run := 1; run <= s.Runs; run++ {
		if err := program.Replay(t.Context(), s, run); err != nil {
			return all.String() + described(err)
		}
	}
	return all.String()
}

const reportsN = "\nmeasure \"n\" $n; say $n\n"

// The padding puts pad24 past the cells that lie in a Combatant.
var padding = numbered(24, "stat pad@ = @ for elf, swarm")

// A ^ is a place where `last` may be that of an action. A script reads it at one of them, or at none.
var boundRules = grammar{
	"<k>":     {"1", "2", "3"},
	"<name>":  {"Ash", "Bel", "Cor", "Dun", "Eve"},
	"<kind>":  {"imp", "imp", "elf", "swarm", "knight", "blob", "ghost", "bot"},
	"<for>":   {"", "", " for imp", " for elf, swarm", " for knight"},
	"<rule>":  {"rule A", "rule B", "rule C"},
	"<party>": {"$me", "$foe", "$foe"},
	"<op>":    {">=", ">", "<", "<=", "==", "!="},
	"<sign>":  {"+=", "-=", "="},
	"<figure>": {
		"<k>", "<party>.luck", "<party>.size", "<party>.nerve", "round", "$n mod 3", "(<party>.luck - 4) / 3",
		"min(<party>.life, <k>)", "(<party>.luck if <test> else <k>)",
	},
	"<value>": {"<figure>", "<figure>", "d4 - 2", "<party>.harm", "<party>.harm * 2 - <figure>"},
	"<test>": {
		"<party>.luck <op> <k>", "not <party>.life <op> 6", "<party>.standing and $n mod 2 == 0", "round <op> 2 or not $me.standing",
	},
	"<roll>": {
		"roll d6 <op> <k>", "roll d6 + <party>.luck <op> 5", "roll 2d4 - <party>.luck + <value> <op> <value>",
		"roll <value> + d6 <op> 4", "roll d6 + <value> + <k> <op> 5",
	},
	"<assign>": {"<party>.luck <sign> <value>", "$n += <value>", "$me.luck = ($me.luck + $foe.luck) mod 5"},
	"<act>": {
		"<assign>", "damage <party> <value>; ^", "damage $foe <value>", "damage $foe <value>, 1; ^", "heal <party>; ^",
		"<roll>; if last.success { damage $foe <value> + last.natural; ^ }; ^",
		"<roll>; if last.success { $n += last.total } else if <test> { <act> } else { $n += last.natural }",
		"repeat 3 { roll d6 + $me.luck >= 4; if last.success { <act> } else if <test> { break } }; ^",
		"<roll>; <assign>; $n += last.total * 3 + last.natural; ^",
		"<roll>; if <test> { <act> }; ^", "<roll>; repeat 2 { ^; <act> }", "<roll>; $n += hurt(<party>); ^",
		"for $i in 1..2 { <act>; if <test> { break } }", "given 1 { roll d6 + $me.luck >= 3; $n += last.total }",
		"if $depth < 2 { $depth += 1; $foe zap <party> dm <value>; ^; $depth -= 1 }",
		"expect error { <act>; say 1 / ($n - $n) }", "<rule> <switch>; damage $foe 4",
		"<party>.life <sign> <k>", "<party>.size = <k>",
		"if d6 == 1 { withdraw $foe }; damage $foe 2", "if d2 == 1 { $foe = $me }; damage $foe $foe.luck", "tag $foe Hurt dm -1",
	},
	"<switch>": {"on", "on", "off"},
	"<body>":   {"<act>", "<act>; <act>"},
	"<taking>": {
		"$me.life -= this.through", "$me.life -= this.through; $me.luck += 1; ^", "let $half = this.through / 2; $me.life -= $half",
		"$me.life -= this.through + d2; if $me.life < 4 { $me.size -= 1; $me.life += 5 }", "$me.life -= this.amount + $foe.luck",
		"roll d4 > 1; if last.success { $me.life -= this.through }",
	},
	"<moment>": {"before", "after"},
	"<hook>": {
		"<rule> before attack<for> { this.dm <sign> <value> }", "<rule> before zap<for> if <test> { this.dm += <value>; $n += 1 }",
		"<rule> before attack<for> { <body> }", "<rule> before attack<for> { $foe.life -= 4 }", "<rule> <moment> zap<for> { <body> }",
		"<rule> before zap<for> if <test> { cancel }", "<rule> after attack<for> { ^; <body> }",
		"<rule> before damage<for> { this.armour += 1; ^ }", "<rule> after fall<for> { $n += 7 }",
		"<rule> <moment> turn<for> { $me.luck += 1 }", "<rule> after damage<for> { $n += this.excess + 1 }",
	},
	"<entry>": {
		"<hook>", "<hook>; <rule> off", "<rule> <switch>", "<name> zap <name>; ^", "repeat 3 { <name> attack Hal dm d3; ^ }",
		"fight rounds 2; ^", "plan <name> { $me zap $foe dm <value>; ^; <body> }", "plan <name> target weakest", "drill(<name>, d3)",
		"remove Ash; <kind> Ash", "stat late<k> = <k>", "stat nerve is $me.life mod 3<for>", "when <name>.life < 5 { $n += 100; ^ }",
		"roll d6 > 3; <name> zap <name> dm last.total; ^", "roll d6 > 3; Ash, Bel zap Cor; ^",
	},
	"<cast>": {"<kind> %", "<kind> % side players", "if d2 == 1 { <kind> % } else { <kind> % side players }"},
	// The extras push some of the cast past those who are bound.
	"<extras>": {"", "", "", "for $i in 1..11 { blob (\"Extra {$i}\"); withdraw (\"Extra {$i}\") }"},
}

const boundKinds = `let $n = 1; let $depth = 0
stat luck = 1; stat life = 9; stat harm = dice(d4); stat nerve is $me.luck mod 3 + $me.life mod 2
define hurt($who) { damage $who 1; return 1 }
define drill($who, $dm) { plan $who { $dm += 1; $me attack $foe dm $dm + $me.luck } }
kind blob { stat harm = 2; verb attack $foe { damage $foe <value> } }
kind imp {
  stat vigour is $me.life
  initiative d6 + $me.luck
  damage { <taking> }
  verb attack $foe { roll d6 + $me.luck + this.dm >= 3; if last.success { damage $foe $me.harm }; <act> }
}
kind elf like imp { stat vigour is $me.life + $me.size; verb attack $foe { <body>; $n += this.dm } }
kind knight like imp { stat armour = 1; turn { $me zap $foe; ^; <act> } }
kind swarm like blob size 5 { damage { $me.size -= this.through - 1; $me.pad24 += $me.size } }
kind ghost like imp { damage { $me.life -= this.through } }
kind bot like character { stat vigour is $me.life; damage { $me.life -= this.through } }
verb zap $foe { <body>; $n += this.dm }
rule A after fall { $n += 5 }; rule B before attack for imp { this.dm += 1 }; rule C before zap for elf { $n += 3 }
rule A off
`

const boundEnding = `fight rounds 2
for $who in everyone() {
  $n = ($n * 31 + $who.vigour + 3 * $who.size + 5 * $who.luck + 7 * $who.life + (11 if $who.standing else 0)) mod 1000003
  if like($who, "swarm") { $n += $who.pad24 }
}
$n = $n * 1000 + d1000`

// anyBoundScript returns a script that reads what came of an action in one place at most.
func anyBoundScript(t *rapid.T) string {
	text := boundKinds + padding + "<kind> Hal; <kind> Ida side players\n<extras>\n"
	for _, name := range boundRules["<name>"] {
		text += strings.ReplaceAll(boundRules.expand(t, "<cast>\n"), "%", name)
	}
	text = boundRules.expand(t, text+strings.Repeat("<entry>\n", 5)+boundEnding)
	parts := strings.Split(text, "^")
	if rapid.IntRange(0, 2).Draw(t, "reads") == 2 {
		reading := rapid.SampledFrom([]string{"last.total", "last.natural", "last.hits", "(1 if last.success else 0)"})
		parts[rapid.IntRange(0, len(parts)-2).Draw(t, "place")] += "$n += " + reading.Draw(t, "reading")
	}
	return strings.Join(parts, "") + reportsN
}

func TestASimulatedRunOfAScriptsOwnRulesEndsAsItsReplayDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := anyBoundScript(t)
		program := compile(t, text)
		s := interp.Simulation{Runs: 4, Workers: 1, SeedFixed: true}
		s.Seed = rapid.Int64().Draw(t, "seed")
		same(t, text, simulatedRuns(t, program, s), replayedRuns(t, program, s))
	})
}

// Only what follows the first die is played in each run, so Gang is put back between runs, and not declared again.
const imps = `let $n = 0
stat luck = 1
kind imp { stat hp = 50; stat vigour is $me.hp; damage { $me.hp -= this.through } }
verb poke $foe { damage $foe 1 }
squad Gang level 1 size 2
roll d6
imp A; imp B
`

// everyRunGives checks that each run of a script ends with the same $n, or else that the first ends with an error that starts so.
func everyRunGives(t *testing.T, script, want string) {
	t.Helper()
	program := compile(t, imps+script+reportsN)
	s := interp.Simulation{Runs: 3, Workers: 1}
	got := simulatedRuns(t, program, s)
	same(t, "the simulation", got, replayedRuns(t, program, s))
	if _, err := strconv.Atoi(want); err == nil {
		same(t, "each run", got, strings.Repeat(want+" ", s.Runs))
	} else if !strings.HasPrefix(got, want) {
		t.Errorf("got %s, want the error %s", got, want)
	}
}

type simulatedCase struct{ name, script, want string }

func checkEveryRun(t *testing.T, cases []simulatedCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { everyRunGives(t, c.script, c.want) })
	}
}

func TestASimulatedRunPassesOverOnlyTheRulesWhoseConditionsFail(t *testing.T) {
	const stats = `stat brave = false for imp; stat mood = "calm"; stat twice is $me.luck * 2; set B luck 3` + "\n"
	counting := func(condition string) string { return stats + "rule R before poke if " + condition + " { $n += 1 }\n" }
	const pokes = "A poke B; B poke A; B poke A\n"
	checkEveryRun(t, []simulatedCase{
		{"above", counting("$me.luck > 1") + pokes, "2"},
		{"below", counting("$me.luck < 3") + pokes, "1"},
		{"a second test", counting("$me.luck >= 1 and $foe.luck == 3") + pokes, "1"},
		{"either test", counting("$me.luck > 5 or $foe.luck == 1") + pokes, "2"},
		{"the foe's stat", counting("$foe.luck > 1") + pokes, "1"},
		{"a sum", counting("$me.luck + 1 > 3") + pokes, "2"},
		{"a flag", counting("$me.brave") + "set B brave true; " + pokes, "2"},
		{"text in other letters", counting(`$me.mood == "ANGRY"`) + `set A mood "angry"; ` + pokes, "1"},
		{"other text", counting(`$me.mood != "calm"`) + `set B mood "angry"; ` + pokes, "2"},
		{"a stat that is worked out", counting("$me.twice > 2") + pokes, "2"},
		{"a kind without the stat", counting("$me.brave") + "Gang poke A", "0"},
		{"each of a kind", stats + "rule R before round for imp if $me.luck > 1 { $n += 1 }\nset A side players; initiative", "1"},
		{"a stat worked out from one that is lacked", "stat wit = 1 for imp; stat odd is $me.wit\n" + counting("$me.odd > 0") + "Gang poke A", "0"},
		{
			"a later kind's stat of another type",
			"stat rank = 1 for imp\n" + counting("$me.rank > 2") + "kind lord { stat rank = \"high\" }\nlord L; L poke A",
			"`>` needs a number",
		},
		{"after an earlier rule", "rule Q before poke { $me.luck += 1 }\n" + counting("$me.luck == 2") + pokes, "1"},
		{
			"the size that a fallen kind's own rule sees",
			"kind frail like imp { rule R after damage if $me.size > 0 { $n += 1 } }\nfrail F; damage F 50",
			"1",
		},
	})
}

func TestASimulatedRunSkipsAnAttackWhoseOptionsDefaultFellsItsTarget(t *testing.T) {
	const script = `define fell() { damage A 50; return 1 }
kind brute like imp { verb attack $foe { option power = fell(); $n += 1 } }
rule R before attack { this.dm += 1 }
brute C; C attack A; C attack B`
	everyRunGives(t, script, "1")
}

func TestASimulatedRunKeepsToEachCombatantsFigures(t *testing.T) {
	checkEveryRun(t, []simulatedCase{
		{
			"in a large game",
			`verb tally $foe { $me.hp += $foe.luck }
			for $i in 1..20 { imp ("I{$i}") luck $i }
			for $who in everyone() { A tally $who }; $n = A.hp - 50`, "213",
		},
		{"from run to run", "verb boast { $me.luck += 1 }; Gang boast; $n = Gang.luck", "2"},
		{"an assignment fells", "verb slay $foe { $foe.hp -= 50 }; A slay B; $n = B.size", "0"},
		{"a size has a limit", "kind ooze { damage { $me.size = 2000000 } }; ooze C; A poke C", "too many members"},
		{"a given die", "verb aim { roll d100 + $me.luck >= 7; $n = last.total }; given 60 { A aim }", "61"},
		{"a roll overflows", "verb aim { roll d6 + 9223372036854775807 >= 1 }; A aim", "overflow"},
		{"an option called through", "verb zap $foe { option through = 3; damage $foe this.through }; A zap B; $n = B.hp", "47"},
		{
			"a rule fells the target",
			"kind elf { verb attack $foe { $n += 1 } }; rule First before attack { $foe.hp = 0 }; elf C; C attack B", "0",
		},
	})
}

func TestASimulatedRunRepeatsARoll(t *testing.T) {
	volley := func(times, roll, onSuccess string) string {
		return "verb volley { repeat " + times + " { roll " + roll + "; if last.success { " + onSuccess + " } else { $n += 100 } } }; "
	}
	checkEveryRun(t, []simulatedCase{
		{"each succeeds", volley("5", "d6 + $me.luck >= 2", "$n += 1") + "A volley", "5"},
		{"each fails", volley("4", "d6 >= 7", "$n += 1") + "A volley", "400"},
		{"it breaks", volley("5", "d6 >= 1", "$n += 1; if $n == 3 { break }") + "A volley", "3"},
		{"it is counted once", volley("$me.luck", "d6 >= 1", "$me.luck += 1; $n += 1") + "A volley", "1"},
		{"its target moves", volley("3", "d6 >= $me.luck", "$me.luck = 7; $n += 1") + "A volley", "201"},
		{"its dice are given", volley("2", "d100 >= 1", "$n += last.total") + "given 60, 30 { A volley }", "90"},
		{
			"within forty others",
			volley("1", "d6 > 0", strings.Repeat("repeat 1 { roll d6 > 0; if last.success { ", 40)+"$n += 1"+strings.Repeat(" } }", 40)) + "A volley", "1",
		},
		{"fewer than no times", volley("$me.luck", "d6 >= 1", "$n += 1") + "A.luck = -1; A volley", "cannot repeat -1 times"},
	})
}

func TestASimulatedRunKeepsToAStatThatAVerbDeclaresAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lucky.fray")
	must(t, os.WriteFile(path, []byte("stat luck is 3 + $me.size"), 0o600))
	script := fmt.Sprintf("define learn() { use %q }; verb study { learn(); $n = $me.luck + 10 }; A study", filepath.ToSlash(path))
	everyRunGives(t, script, "14")
}

// A verb that makes no roll has a total of 0, and succeeds if it deals a hit.
func TestASimulatedRunKeepsTheOutcomesThatAreRead(t *testing.T) {
	const counts = "if last.success { $n += 1 }"
	checkEveryRun(t, []simulatedCase{
		{"after a call", "define f() { A poke B; return 0 }; roll d6 > 6; $n = f() + (1 if last.success else 0)", "1"},
		{"for a second actor", "verb note { $n += this.dm }; roll 5; A, B note dm last.total", "5"},
		{"after an if", "roll d6 > 6; if $n == 0 { A poke B }; " + counts, "1"},
		{"after a loop", "verb zap $foe { $me poke $foe; repeat $n { roll d6 > 6 }; " + counts + " }; A zap B", "1"},
		{"after a verb called roll", "verb roll $foe { damage $foe 1 }; roll d6 > 6; A roll B; " + counts, "1"},
		{"as a fact", "rule Tally after poke { $n += this.hits }; A poke B", "1"},
	})
}

func TestASimulatedRunKeepsToTheRulesOfDamage(t *testing.T) {
	checkEveryRun(t, []simulatedCase{
		{"a written negative amount", "verb zap $foe { damage $foe -3 }; A zap B", "damage must be at least 0, not -3"},
		{"a worked negative amount", "verb zap $foe { damage $foe 0 - $me.hp }; A zap B; $n = B.hp", "50"},
		{"an amount that is no number", "let $l = [1]; verb zap $foe { damage $foe $l }; A zap B", "N needs a number"},
		{"an error in the block", "kind elf { damage { $me.size -= 1 / $n } }; elf C; A poke C", "division by zero"},
		{"the block is midway", "kind elf { damage { Gang.size = 1 } }; elf C; A poke C", "an assignment to size cannot be used"},
		{
			"a script's check is midway",
			"kind elf like imp { verb check { damage $me 1 } }; kind host { damage { C check } }; elf C; host D; damage D 1",
			"damage cannot be used in the middle",
		},
		{
			"the block declares a rule",
			"kind elf { damage { rule Mourn after fall { $n += 1 }; $me.size = 0 } }; elf C; A poke C", "1",
		},
		{
			"the strongest of many changes with each hit",
			`kind elf { side players; verb attack $foe { damage $foe 5 } }
			remove Gang; elf C; plan C target strongest
			for $i in 1..70 { imp ("I{$i}") }
			fight rounds 3; $n = A.hp + B.hp`, "90",
		},
	})
}

// The block has 30 statements, so 1,000 hits take at least 30,000 steps.
func TestASimulatedRunSpendsStepsOnADamageBlock(t *testing.T) {
	block := strings.Repeat("$n += 1; ", 30)
	program := compile(t, imps+"kind elf { damage { "+block+"} }; verb hail $foe { repeat 1000 { damage $foe 1 } }; elf C; A hail C")
	s := interp.Simulation{Runs: 1, Options: interp.Options{MaxSteps: 29_000}}
	if got := simulatedRuns(t, program, s); !strings.HasPrefix(got, "too much work") {
		t.Errorf("got %q, want the limit of steps", got)
	}
}
