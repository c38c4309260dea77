package interp_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"fray/interp"
	"fray/lang"
	"fray/rules"
)

func read(t tester, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func TestCasesPassWithAnySeed(t *testing.T) {
	paths, _ := filepath.Glob("../scripts/cases/*.fray")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		for seed := range int64(20) {
			if _, err := play(read(t, path), interp.Options{Seed: seed}); err != nil {
				t.Fatalf("%s, seed %d: %v", path, seed, err)
			}
		}
	}
}

func TestScriptingErrorCases(t *testing.T) {
	for line := range strings.Lines(read(t, "../scripts/cases/scripting-errors.txt")) {
		word, script, _ := strings.Cut(strings.TrimSpace(line), " | ")
		_, err := play(script, interp.Options{})
		if err == nil || !regexp.MustCompile(`^test.fray:1:\d+: [^\n]*`+regexp.QuoteMeta(word)).MatchString(err.Error()) {
			t.Errorf("%s: got %v, want %s", script, err, word)
		}
	}
}

func TestErrorCases(t *testing.T) {
	for line := range strings.Lines(read(t, "../scripts/cases/errors.txt")) {
		word, script, _ := strings.Cut(strings.TrimSpace(line), " | ")
		_, err := play(script, interp.Options{})
		if err == nil || !regexp.MustCompile(`(?i)^test.fray:1:\d+: [^\n]*`+word).MatchString(err.Error()) {
			t.Errorf("%s: got %v, want %s", script, err, word)
		}
	}
}

const cast = "character Vera skill pilot 1 weapon smg; squad Gang level 1 size 2; goons Mob size 2 broad Guarding; explorer Hax side enemies\n"

func TestFoundBeforeRunning(t *testing.T) {
	for script, want := range map[string]string{
		"plan Vera { $me attack Gnag }":              "unknown name Gnag; did you mean Gang?",
		"if false { say Gnag.size }":                 "did you mean Gang?",
		"define f() { Vera attack Gang with lazer }": "unknown weapon lazer",
		"let $n = 2; Vera attack Gnag dm $n":         "did you mean Gang?",
		"say Late.size; squad Late level 1 size 1":   "unknown name Late",
		"say Gang.str":                     "Gang is a squad, and has no str",
		"say Gang.szie":                    "did you mean size?",
		"say last.totl":                    "did you mean total?",
		"say Gang.side == enemies":         `write "enemies" in quotes`,
		`say standing("enemys")`:           "did you mean enemies?",
		"let $count = 1; say $cuont":       "did you mean $count?",
		"$x = 1":                           "declare it with `let",
		"if true { let $x = 1 }; say $x":   "unknown variable $x",
		"say $foe":                         "only inside a plan",
		"define double($n) { }; doubel(1)": "did you mean double?",
		"define f($n) { }; f()":            "f takes 1 argument, not 0",
		"if 1 { }":                         "if needs true or false, not the number 1",
		`say 1 + "a"`:                      "needs a number",
		"character Bob skill leadrship 2":  "did you mean leadership?",
		"weapon Yoke damage d6 skill pilto; Vera attack Gang with Yoke": "did you mean pilot?",
		"plan Vera { $me attack $foe aim 9 }":                           "aim must be from 0 to 6",
		"plan Vera, Gang { $me attack $foe with nosuch }":               "unknown weapon nosuch",
		"plan Gang { $me burst $foe }":                                  "rate of fire",
		"define f($x) { $x attack Gang with nosuch }":                   "unknown weapon nosuch",
		"remove Gang; goons Gang size 1; say Gang.level":                "has no level",
		`say Vera.status == "stading"`:                                  `did you mean "standing"?`,
		`say winner == "player"`:                                        "did you mean players?",
		`if false { roll "2d6" }`:                                       "without quotes",
		"player Bob; if false { Gang attack Bob dodge }":                "`dm -1`",
		"player Al side pirates; remove Al; player Bo side pirate":      `in parentheses: ("pirate")`,
		"damage Gang 1,000":                                             "a comma starts another number",
		"roll 5 <= 10d6":                                                "10d6cs>=5",
		"break":                                                         "break belongs in a loop",
		"while true { when true { break } }":                            "break belongs in a loop",
		"every round { next }":                                          "next cannot be used inside a plan or a trigger",
		"when d6 == 6 { }":                                              "may not roll",
		"undo":                                                          "in the REPL",
		"Vera attack Gang commanded":                                    "commanded is for goons, and Vera is a character",
		"Mob attack Hax aim 1":                                          "aim is for players, characters and squads",
		"Gang lead Gang":                                                "lead is for players and characters",
		"Vera attack Gang, Gang":                                        "only auto and blast take several targets",
		"Vera attack Gang rolls 7, 8":                                   "too many rolls",
		"Vera attack Gang boon rolls 7 total 9":                         "rolls or total, not both",
		"Vera attack Gang boon rolls 3 4":                               "needs 3 faces",
		"Vera attack Gang with boltgun":                                 "belongs to Rogue Trader",
		"Vera attack Gang damage 2d6 * 2":                               "damage is dice added together",
		"Vera check pilto":                                              "did you mean pilot?",
		"Vera check vs dificult":                                        "did you mean difficult?",
		"Mob try Gaurding":                                              "did you mean Guarding?",
		"damage Gang 9 burst":                                           "needs rof",
		"set Gang hp 6/2":                                               "in quotes",
		"set Vera status down":                                          "needs a player",
		"rule grunt_kil exceed":                                         "did you mean grunt_kill?",
		"roll 2d6 rolls 13":                                             "cannot total 13",
		"roll 999999999d6":                                              "1,000,000 dice",
		"roll d6rr<7":                                                   "would never end",
		"character Bob upp 12345":                                       "six hex digits",
		"character Bob skill gun -2":                                    "at least 0",
		"squad Horde level 1 size 1000000":                              "1,000,000 among all",
		"player Bob; Bob attack Mob":                                    "enter them with `damage`",
		`use "missing.fray"`:                                            "cannot use missing.fray",
		`use "/etc/passwd"`:                                             "only .fray files",
		"hire Mob profit 40 availability rar":                           "did you mean rare?",
		"goons Twins size 2 special hmg 2 special sniper 1":             "more special weapons than goons",
	} {
		_, err := interp.Compile(interp.Disk, &lang.Source{Text: cast + script})
		if faults, _ := errors.AsType[lang.Errors](err); len(faults) != 1 || !strings.Contains(faults[0].Error(),
			want) || !strings.HasPrefix(faults[0].Error(), ":2:") {
			t.Errorf("%s: got %v, want one error with %s", script, err, want)
		}
	}
}

func TestAllErrorsComeTogetherWithoutEchoes(t *testing.T) {
	_, err := play("say 1\nsqaud Gang level 1 size 2\nVera attack Gang\nsquad Crew level 9 size 2\nsay Crew.size + $n\nsquad Rest level 1\nVera attack Rest", interp.Options{})
	if got := regexp.MustCompile(`test.fray:(\d+)`).FindAllString(err.Error(), -1); strings.Join(got,
		" ") != "test.fray:2 test.fray:4 test.fray:5 test.fray:6" {
		t.Error(err)
	}
}

// The checks that come before a run must never refuse what would work.
func TestValidScriptsAreNotRefused(t *testing.T) {
	for _, script := range []string{
		`for $i in 1..2 { squad "W{$i}" level 1 size 1 }; expect W2.size == 1`,
		`let $n = "Gang"; squad $n level 1 size 1; expect Gang.standing`,
		`muster(); expect Gang.standing; define muster() { squad Gang level 1 size 1 }`,
		`character V; plan V { $me attack Late }; squad Late level 1 size 1; fight`,
		`character V; when true { squad Late level 1 size 1 }; V attack Late`,
		`if d2 == 1 { squad X level 1 size 1 } else { goons X size 1 }; expect X.size == 1`,
		`if false { goons X size 1 }; squad X level 1 size 1; expect X.level == 1`,
		`squad X level 1 size 1; remove X; goons X size 2; X try Cooking`,
		`repeat 2 { squad X level 1 size 1; remove X }`,
		`squad X level 1 size 1; for $w in X { remove $w }; goons X size 1; expect X.wounded == 0`,
		`let $n = 5; goons X size $n special hmg 3 mount tripod; goons Y size 1 side enemies; X auto Y`,
		`if true { weapon rifle damage 3d6 rof 2 }; character V; squad G level 1 size 1; V burst G`,
		`if false { weapon Gun damage 1d6 } else { weapon Gun damage 1d6 rof 2 }; character V weapon Gun; squad G level 1 size 1; V burst G`,
		`define go_on() { V burst G with Gun }; weapon Gun damage 1d6 rof 2; character V; squad G level 1 size 1; go_on()`,
		`squad G level 1 size 9; for $n in "Ann", "Bo" { $n attack G }; player Cy; expect Ann.kind == "player"`,
		`squad G level 1 size 9; define f($s) { Ann attack $s }; f(G); expect Ann.standing`,
		`squad G level 1 size 9; if false { player Cy }; Ann attack G`,
		`goons A size 1 elite; goons B size 1 elite; goons C size 1 elite; damage A 1; goons E size 1 elite`,
		`character V; when round == 1 { squad G level 1 size 1 }; fight`,
		`squad M level 1 size 3; define f() { damage Bob 3 }; Bob attack M; f()`,
		`define rearm($n) { remove $n; character $n weapon smg }; character Vera; squad M level 1 size 3; rearm("Vera"); Vera burst M`,
		`character Vera; remove Vera; let $n = "Vera"; squad $n level 1 size 1; expect Vera.level == 1`,
		`if false { goons Bob size 1 }; squad M level 1 size 3; Bob attack M; set Bob status down`,
		`if true { character A side north } else { character A side forth }`,
		`character A side north; remove A; character B side ("forth"); character C side forth`,
		`character A side north; character B; set A side south; set B side ("forth"); expect standing("forth") == 1`,
		`character A side north; if true { remove A }; expect standing(("forth")) == 0`,
		`character A skill "Gun Combot (slug)" 1 skill Blade 1 skill "Melee (blade)" 2 skill Leader 1 skill leadership 0`,
		`weapon Yoke damage d6 skill "pilto (small craft)"; character A skill pilot 1 weapon Yoke`,
		`if false { rule skills literal }; character A skill guncombat 1`,
		`character V; player Bob; squad G level 1 size 1; plan G { $me attack $foe dodge }`,
		`character V weapon smg; squad M level 1 size 1; plan V, M { if $me.kind == "character" { $me burst $foe } }; fight rounds 1`,
		`f(); remove X; goons X size 1; define f() { squad X level 1 size 1; say X.level }`,
		`squad X level 1 size 1; f(); remove X; goons X size 1; define f() { say X.level }`,
		`character Side; character "Jean–Luc"; for $x in Side, "Jean-Luc" { expect $x.standing }`,
		`player A; player B side foes; initiative ambush foes A 9, B 3; expect turn == B; expect error { plan A { next } }`,
		`define f() { return $late }; let $late = 1; expect f() == 1`,
		`expect error { squad G level 1 }; expect error { say $x }; expect error { f() }; expect error { use "no.fray" }; expect error { roll 10d6>=5 }`,
		`character Max; character "Fire"; squad Size level 1 size 1; goons Goons size 1; "Fire" attack Size; expect Max.standing`,
		`character O'Neil upp 777D66 skill gun-2; expect O’Neil.int == 13`,
		`character A side "Team A"; character B side "Team B"; character C side Squad1; character E side Squad2`,
		`let $sign = 0; for $i in 9223372036854775806..9223372036854775807 { $sign = $sign + 1 }; expect $sign == 2`,
	} {
		if _, err := play(script, interp.Options{}); err != nil {
			t.Errorf("%s:\n%v", script, err)
		}
	}
}

func TestRunTimeErrorNamesItsCallers(t *testing.T) {
	_, err := play("define half($n) { return 10 / $n }\nsay half(0)", interp.Options{})
	if want := "test.fray:1:29: division by zero\n  define half($n) { return 10 / $n }\n                              ^\n  from test.fray:2:5"; err == nil || err.Error() != want {
		t.Errorf("got\n%v", err)
	}
}

func TestLimits(t *testing.T) {
	for script, want := range map[string]string{
		`while true { }`:                            "steps",
		`expect error { while true { } }`:           "steps",
		`define f() { f() }; f()`:                   "too deep",
		`let $s = "x"; while true { $s = $s + $s }`: "1 MB in a text",
		`let $s = "x"; repeat 19 { $s = "{$s}{$s}" }; while true { let $t = "{$s}." }`: "64 MB in all",
		`let $n = 2000000; roll ($n)d6`:                                               "1,000,000 dice",
		`roll d1000000000rr<1000000000`:                                               "1,000,000 dice",
		`while true { let $x = 1000000d6 }`:                                           "steps",
		`for $i in 1..20000 { player "P{$i}" }`:                                       "10,000",
		`while true { when false { } }`:                                               "steps",
		`odds 1000000d1000000`:                                                        "too costly",
		`character V; squad G level 1 size 1; simulate 1000000000`:                    "steps",
		`character V; squad G level 1 size 1; plan V, G { }; fight rounds 1000000000`: "steps",
		`character V; tag V Out skip rounds 1000000000; initiative`:                   "steps",
	} {
		if _, err := play(script, interp.Options{MaxSteps: 300_000}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", script, err, want)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := compile(t, "say 1; expect error { while true { } }").Run(ctx, interp.Options{MaxSteps: 1 << 50, Listen: func(rules.Event) { cancel() }})
	if !errors.Is(err, interp.ErrInterrupted) {
		t.Error(err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "# Zoë's fight\ncharacter Zoë skill gun-2 armour 8 weapon smg\nsquad \"O'Neil's Café\" level 1 size 2 * 2\n" +
		"if 2d6 - 1 >= 2 {\n  Zoë burst \"O'Neil's Café\" dm -1\n}\nroll 3d6cs>=5\nsay \"{Zoë.end}\"\nfight\n"
	want, err := play(clean, interp.Options{})
	must(t, err)
	encoded := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		return text
	}
	word := strings.NewReplacer(` "`, "\u00a0“", `"`, "”", "'", "’", "-", "–", "*", "×", ">=", "≥", " ", "\u00a0")
	for name, text := range map[string]string{
		"BOM": "\ufeff" + clean, "UTF-16LE": encoded(unicode.LittleEndian), "UTF-16BE": encoded(unicode.BigEndian),
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"no last newline": strings.TrimSpace(clean),
		"tabs":            strings.ReplaceAll(strings.ReplaceAll(clean, " ", "\t"), "s\tCafé", "s Café"), "Word": word.Replace(clean),
		"decomposed": norm.NFD.String(clean), "half decomposed": strings.Replace(clean, "Zoë burst", "Zoe\u0308 burst", 1),
		"capitals": strings.NewReplacer("character", "Character", "Zoë burst", "ZOË BURST", "2d6", "2D6", "cs", "CS", "fight\n",
			"FIGHT\n", ".end", ".END").Replace(clean),
	} {
		source, err := lang.Read("test.fray", strings.NewReader(text))
		must(t, err)
		if got, err := play(source.Text, interp.Options{}); got != want || err != nil {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}

func TestTextCannotDriveATerminal(t *testing.T) {
	got, err := play("squad \"A\x1b[2J\u009b\u202e\" level 1 size 1 side \"\x07\"; say \"\x1b]0;x\x07\"; tag \"A\x1b[2J\u009b\u202e\" \"\b\"; status", interp.Options{})
	if must(t, err); strings.ContainsAny(got, "\x1b\x07\b\u009b\u202e") || !strings.Contains(got, "A\uFFFD[2J") {
		t.Errorf("%q", got)
	}
}

func TestTheTableOfFormsIsConsistent(t *testing.T) {
	for _, form := range interp.Standard().Vocabulary().Forms() {
		if form.Section != lang.AtThePrompt && !strings.Contains(form.Example, form.Word) {
			t.Errorf("the example of %s, which the help's tests run, does not use it", form.Word)
		}
	}
}
