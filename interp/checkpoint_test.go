package interp_test

import (
	"fmt"
	"hash/fnv"
	"io/fs"
	"strings"
	"testing"

	"fray/interp"
	"fray/interp/event"
	"fray/lang"
	"fray/rules"
)

// Stored games hold digests, so neither the text nor the digest here may ever change.
func TestTheDigestIsPinned(t *testing.T) {
	game := interp.NewGame(noFiles, interp.Options{Seed: 1})
	enter(t, game, `character Vera weapon smg; squad Gang level 1 size 2; initiative Vera 5, Gang 1; Vera burst Gang rolls 9 for 3
		let $N = 3; let $who = Gang; let $cry = "é"; let $seen = true; define Hit($a, $b) { }
		plan Gang target weakest { }; plan Vera { }; when false { }; every round { }; every round { }`)
	hash := fnv.New64a()
	game.World().Describe(hash)
	fmt.Fprint(hash, `every round 2
function "hit" 2
plan 0
plan 1
target 1 weakest
variable "cry" "\u00e9"
variable "n" 3
variable "seen" true
variable "who" combatant 1
when 1`)
	same(t, "the digest", game.Digest(), fmt.Sprintf("%016x", hash.Sum64()))
	same(t, "the digest", game.Digest(), "04fb148265c0538b")
}

func TestACheckpointIsComparedOnlyWhereTheSaveStartsTheGame(t *testing.T) {
	game := interp.NewGame(noFiles, interp.Options{Seed: 5})
	enter(t, game, "param $p = 1; squad Gang level 1 size 3; damage Gang 5; define f() { }; plan Gang { Ghost attack $ghost }")
	good := game.Save()
	edited := strings.Replace(good, "Gang 5", "Gang 6", 1)
	files := func(path string) (*lang.Source, error) {
		text, ok := map[string]string{"good.fray": good, "edited.fray": edited}[path]
		if !ok {
			return nil, fs.ErrNotExist
		}
		return &lang.Source{Name: path, Text: text}, nil
	}
	for _, test := range []struct {
		text    string
		options interp.Options
		want    int
	}{
		{text: good},
		{text: good + "define g() { }; damage Gang 9"},
		{text: good[strings.Index(good, "seed"):]},
		{text: "use good.fray; define g() { }"},
		{text: edited, want: 1},
		{text: `say "Welcome"; use edited.fray`, want: 1},
		{text: "player Bob; use good.fray"},
		{text: edited, options: interp.Options{SeedChosen: true}},
		{text: good, options: interp.Options{Params: map[string]rules.Value{"p": rules.Number(2)}}},
	} {
		program, err := interp.Compile(files, &lang.Source{Name: "main.fray", Text: test.text})
		must(t, err)
		mismatches := 0
		test.options.Listen = func(e rules.Event) {
			if _, ok := e.(event.Mismatch); ok {
				mismatches++
			}
		}
		_, err = program.Run(t.Context(), test.options)
		must(t, err)
		must(t, program.Replay(t.Context(), interp.Simulation{Options: test.options}, 1))
		if mismatches != test.want {
			t.Errorf("%d mismatches, not %d, in\n%s", mismatches, test.want, test.text)
		}
	}
	if _, err := interp.Compile(files, &lang.Source{Name: "main.fray", Text: "use good.fray; damage Gnag 1"}); err == nil {
		t.Error("a script that uses a save is not checked")
	}
}

func TestASaveHasTheStepsOfItsEntries(t *testing.T) {
	options := interp.Options{MaxSteps: 10_000}
	game := interp.NewGame(noFiles, options)
	enter(t, game, "let $n = 0")
	for range 4 {
		enter(t, game, "repeat 4000 { $n = $n + 1 }")
	}
	out, err := play(game.Save()+"say $n", options)
	must(t, err)
	same(t, "the save", out, "16000\n")
	if _, err := play(game.Save()+"while true { }", options); err == nil {
		t.Error("an endless loop ended")
	}
}

func TestQuietlyKeepsOnlyWhatIsSaid(t *testing.T) {
	out, err := play(`quietly { squad Gang level 1 size 2; say Gang.size }; expect error { quietly { say 1 / 0 } }; untag Gang X`,
		interp.Options{})
	must(t, err)
	if !strings.HasPrefix(out, "2\n") || !strings.HasSuffix(out, "No tag on Gang: X\n") {
		t.Error(out)
	}
}
