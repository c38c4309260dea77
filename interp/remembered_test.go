package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fray/interp"
	"fray/rules"
)

func someOf(t *rapid.T, least, most int, choices ...string) []string {
	return rapid.SliceOfN(rapid.SampledFrom(choices), least, most).Draw(t, "lines")
}

// Each of these comes to something else from run to run, or changes what a later one comes to. @ makes a name new.
var changeableDeclarations = []string{
	"squad S@ level 1d2 size 1d2+1",
	"squad S@ level 4 size 2",
	"squad S@ level 1 size 2 weapon rifle",
	`squad ("S@ {1d2}") level 1 size 2 side ("players" if 1d2 == 1 else "enemies")`,
	"character C@ str 1d2+5 skill gun 1d2 weapon rifle weapon grenade",
	"character C@",
	"goons G@ size 1d2+2 elite special bomb 1",
	"goons G@ size 3 side enemies",
	"explorer E@ bs 10 * 1d2 weapon boltgun",
	"ogre O@",
	"imp I@ hp 1d2",
	"if 1d2 == 1 { player P@; remove P@ }",
	"if 1d2 == 1 { weapon rifle damage 1d6 magazine 1d2 }",
	"if 1d2 == 1 { weapon fists damage 2d6 }",
	"if 1d2 == 1 { wargear rifle damage 1d10 semi 1d2 }",
	"weapon Copy@ like rifle; character C@ weapon Copy@",
	"if 1d2 == 1 { rule level4_armour 1d2 }",
	"rule elite_cap 1d2",
	"rule elite_cap 1; if 1d8 == 1 { goons H@ size 1 elite }; goons G@ size 1 elite",
}

const kindsWithDice = `
kind ogre like squad level 1 size 1d3
kind imp { stat hp = 1; stat luck = (1d6) }
character Vera skill gun 1 weapon rifle
squad Gang level 1 size 2
roll d6
`

const sumsUp = `
fight rounds 2
let $sum = d1000
for $who in everyone() {
  $sum = $sum * 31 + $who.vigour + $who.full_size + count($who.weapons) + (1 if $who.side == "players" else 0)
  if $who.kind == "imp" { $sum += $who.luck }
  if $who.kind == "squad" { $sum += $who.armour }
  if $who.kind == "character" { $sum += $who.ammo }
  $sum = $sum mod 1000003
}
measure "sum" $sum
say $sum
`

// A simulation casts its declarations from the moulds of earlier runs. A replay has none.
func TestASimulatedRunDeclaresAsItsReplayDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := someOf(t, 1, 6, changeableDeclarations...)
		for i := range lines {
			lines[i] = strings.ReplaceAll(lines[i], "@", strings.Repeat("xy", i+1))
		}
		program := compile(t, kindsWithDice+strings.Join(lines, "\n")+sumsUp)
		s := interp.Simulation{Runs: 12, Workers: 1, SeedFixed: true}
		s.Seed = rapid.Int64().Draw(t, "seed")

		var replayed, simulated []string
		replay := s
		replay.Listen = func(e rules.Event) {
			if e.EventName() == "say" {
				replayed = append(replayed, fmt.Sprint(e))
			}
		}
		var refusal error
		for run := 1; run <= s.Runs && refusal == nil; run++ {
			refusal = program.Replay(t.Context(), replay, run)
		}

		s.Ended = func(e interp.Ending) {
			for _, sum := range e.Measures() {
				simulated = append(simulated, fmt.Sprintf("{%d}", sum))
			}
		}
		_, err := program.Simulate(t.Context(), s)
		if !slices.Equal(simulated, replayed) || (err == nil) != (refusal == nil) {
			t.Fatalf("simulated %v, %v; but replayed %v, %v", simulated, err, replayed, refusal)
		}
	})
}

var waitingConditions = []string{
	"round == 2", "round > $n", "$n >= 3", "$n == $limit", "Gang.size < $limit", "Gang.size == 5", "not Vera.standing",
	"Vera.end < 7 and Gang.size < 4", "Vera.vigour < 20", "Vera.ammo < 8", "Vera.hurt > 2", "Vera.nerve == 1", "Gang.full_size == 5",
	`Gang.side == "players"`, `Gang.status == "gone"`, "$name.size == 1", "$name.size in 2..$limit", "$local.size * 2 <= $limit",
	"$n > 1 and not $name.standing", "Vera.weapon.heft > 2", "last.effect > 2", "turn == Vera", `standing("enemies") < 3`,
}

var disturbances = []string{
	"$n += 1", `$name = "Mob"`, "damage Vera 9", "heal Vera", "set Vera nerve 1", "set Gang side players", "set Gang size 1",
	"fight until $n > 2 rounds 2", "ceasefire; watch(3, Gang)", "stat nerve is 1 for squad",
	"remove Gang; squad Gang level 1 size 5", "fight rounds 1", "fight rounds 1", "expect error { $n += 2; roll 1 / ($n - $n) }",
}

const beforeWhens = `
let $n = 0; let $name = "Gang"
stat nerve = 0 for character
stat hurt is $me.full_end - $me.end for character
stat heft is $n for weapon
character Vera skill gun 1 weapon shotgun
squad Gang level 1 size 4; squad Mob level 1 size 2
define same($x) { return $x }
`

// A `when` is not tested again until what it read has changed. One that calls a function is tested every time.
func TestAWhenThatWaitsFiresAsOneThatIsAlwaysTested(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		conditions, later := someOf(t, 1, 5, waitingConditions...), someOf(t, 1, 10, disturbances...)
		copies := rapid.SampledFrom([]string{"1", "1", "1", "8"}).Draw(t, "copies") // only so many can wait
		options := interp.Options{Seed: rapid.Int64().Draw(t, "seed")}
		transcript := func(call string) string {
			text := beforeWhens + "define watch($limit, $local) {\n"
			for i, condition := range conditions {
				text += fmt.Sprintf("when %s(%s) { say \"when %d\"; $n += 1 }\n", call, condition, i)
			}
			text += "}\nrepeat " + copies + " { watch(2, \"Gang\"); watch(3, Mob) }\n" + strings.Join(later, "\nsay $n\n")
			compile(t, text)
			got, err := play(text, options)
			return fmt.Sprint(got, err != nil)
		}
		if waiting, tested := transcript(""), transcript("same"); waiting != tested {
			t.Fatalf("waiting:\n%s\nbut always tested:\n%s", waiting, tested)
		}
	})
}

// With nobody to hear it, text is not put together, but its calls are made and its faults are found.
func TestWhatIsSaidToNobodyIsStillWorkedOut(t *testing.T) {
	const script = `let $n = 0
		define next() { $n += 1; return $n }
		say "{next()}, then {next()}"
		player Vera
		say "{%s}"
		say "{1 / ($n - 2)}"`
	for item, fault := range map[string]string{"Vera": "division by zero", "Vera.weapon": "a blank", "[1, Vera.weapon]": "this list holds"} {
		program := compile(t, fmt.Sprintf(script, item))
		_, unheard := program.Run(t.Context(), interp.Options{})
		_, heard := program.Run(t.Context(), interp.Options{Listen: func(rules.Event) {}})
		if got := fmt.Sprint(unheard); !strings.Contains(got, fault) || got != fmt.Sprint(heard) {
			t.Errorf("with %s: unheard %v, but heard %v", item, unheard, heard)
		}
	}
}

// Once it has been prepared, an action that names its people plainly needs no request. One that calls a function makes one.
func TestActingOnNamesAndVariablesIsAsMakingARequest(t *testing.T) {
	const cast = `character Vera skill gun 1 weapon shotgun; squad Gang level 1 size 9; squad Mob level 1 size 2
		define same($x) { return $x }
		let $who = Vera; let $whom = "Gang"
		repeat 5 {
		`
	lines := []string{
		"$who attack @$whom)", "Vera attack @$whom) dm 1d2", "Gang attack @$who)", "heal @$who) 1d3", "damage @$whom) 1d6",
		"Vera dominate @$whom) count 1d2", "set @$who) end 1d6", "$whom = Mob", `$whom = "mob"`, "$who = [Vera]", "$who = Gang",
		"if 1d4 == 1 { $whom = 3 }", "remove Mob; squad Mob level 2 size 3", "Vera reload",
	}
	rapid.Check(t, func(t *rapid.T) {
		text := cast + strings.Join(someOf(t, 1, 6, lines...), "\n") + "\n}\nstatus"
		options := interp.Options{Seed: rapid.Int64().Draw(t, "seed")}
		plain := strings.NewReplacer("@$whom)", "$whom", "@$who)", "$who").Replace(text)
		quick, quickFault := play(plain, options)
		whole, wholeFault := play(strings.ReplaceAll(text, "@", "same("), options)
		if quick != whole || (quickFault == nil) != (wholeFault == nil) {
			t.Fatalf("by the shortcut:\n%s%v\nbut by requests:\n%s%v", quick, quickFault, whole, wholeFault)
		}
	})
}
