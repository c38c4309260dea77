package interp_test

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fray/interp"
	"fray/interp/journal"
	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// entries are templates for random games. Many draws of them are errors, which must change nothing.
var entries = []string{
	"player NAME side SIDE", "character NAME dex 1NUM skill gun 2 skill leadership 2 skill tactics 1 armour NUM weapon Gun weapon grenade side SIDE",
	"squad NAME level 2 size NUM side SIDE", "squad NAME level 4 size 1d3 hp 9 damage 2d6+NUM rof 2", "explorer NAME armour NUM weapon boltgun side SIDE",
	"goons NAME size NUM0 soldiers armour flak special hmg 1 mount tripod flaw Lazy side SIDE", "goons NAME size NUM kroot speed narrow \"Deep Woods\"",
	"weapon Gun damage 3d6ro<2+NUM rof NUM magazine 12", "wargear rifle damage NUMd10 semi 2 explosive",
	"NAME attack NAME", "NAME burst NAME", "NAME auto NAME", "NAME blast NAME", "NAME attack NAME with stunner dodge", "NAME auto NAME rof 3 rolls 9, 1NUM, 10", "NAME attack NAME total 1NUM",
	"NAME lead NAME dm 4; NAME boost NAME armour 1", "NAME tactics NAME dm 4", "NAME dominate NAME count NUM", "NAME try Cooking", "NAME reload",
	"damage NAME 1NUM", "damage NAME 1NUM stun", "heal NAME NUM", "wound NAME NUM", "remove NAME", "set NAME side SIDE", "set NAME size NUM", "set NAME status down", "set NAME initiative NUM",
	"tag NAME Pinned dm -NUM rounds 2", "tag NAME \"Out cold\" skip", "rule grunt_kill exceed", "rule grunt_kill reach", "rule elite_cap NUM", "hire NAME profit NUM0 availability scarce",
	"initiative", "next", "go", "fight rounds NUM", "ceasefire", "seed NUM", "NUMd6", "NAME.size", "status", "say $n", "odds NAME attack NAME", "expect $n > 0",
	"let $n = d20", "$n = $n + f()", "define f() { return NUM }", "define f() { Ghost attack NAME; return $ghost + ghost() }", "plan NAME target weakest { $me attack $foe; $n = $n + 1 }",
	"when $n > 1NUM { heal NAME }", "for $i in 1..2 {\n  every round { $i = $i + 1; $n = $n + $i }\n}", "damage NAME NUM; say 1 / ($n - $n)",
	`use "lib.fray"`, `if $n > NUM { use "lib.fray" }`, `define g() { use "sub/outer.fray" }`, "g()",
}

func anyEntry(t *rapid.T) string {
	entry := rapid.SampledFrom(entries).Draw(t, "entry")
	for _, blank := range [][]string{{"NAME", "Vera", "Bob", "Gang", `"Dock Crew"`, "Zoë"}, {"SIDE", "players", "enemies", `"Red Hand"`}, {"NUM", "1", "2", "3", "5"}} {
		for strings.Contains(entry, blank[0]) {
			entry = strings.Replace(entry, blank[0], rapid.SampledFrom(blank[1:]).Draw(t, blank[0]), 1)
		}
	}
	return entry
}

// changingFiles is a folder whose files are different at each reading.
func changingFiles() interp.Files {
	readings := 0
	return func(path string) (*lang.Source, error) {
		readings++
		text, ok := map[string]string{"lib.fray": fmt.Sprintf("param $p = 1\nlet $n = d6 + $p + %d # no last newline", readings), "sub/outer.fray": "use \"../lib.fray\"\n$n = $n * 2\n"}[path]
		if !ok {
			return nil, fs.ErrNotExist
		}
		return &lang.Source{Name: path, Text: text}, nil
	}
}

func noFiles(string) (*lang.Source, error) { return nil, fs.ErrNotExist }

func cards(w *rules.World, gone bool) (all string) {
	for id := range rules.ID(w.Len()) {
		if card := w.Card(id); gone || card.Status != rules.Gone {
			initiative := w.Get(id).Initiative
			card.Initiative = nil
			all += fmt.Sprintf("%+v %d %v %s\n", card, initiative, w.Get(id).Spill, w.HPBlock(w.Get(id)))
			for _, weapon := range w.Get(id).Weapons {
				all += interp.Declaration(weapon) + "\n"
			}
		}
	}
	return all + fmt.Sprint(w.House)
}

// fingerprint shows a game's whole state: its figures, and how it would go on.
func fingerprint(t tester, game *interp.Game) string {
	w := game.World()
	print := fmt.Sprint(cards(w, true), w.Round(), w.Turn(), w.Order(), w.Last)
	for _, probe := range []string{"roll 9d20 + $n", "say f()", `fight rounds 2; roll d1000 + $n`} {
		var out strings.Builder
		// The division fails the entry, so the probe is taken back.
		_, err := game.Enter(t.Context(), &lang.Source{Name: interp.PromptName, Text: probe + "; say 1 / (round - round)"}, func(e rules.Event) {
			if rolled, ok := e.(interp.Rolled); ok {
				fmt.Fprint(&out, rolled.Total)
			}
			fmt.Fprint(&out, e.EventName())
		})
		if err == nil {
			t.Fatalf("the probe did not fail")
		}
		print += out.String()
	}
	return print
}

const opening = "let $n = 1; weapon Gun damage 3d6; character Vera skill leadership 2 weapon smg; squad Gang level 1 size 5"

func TestRandomGames(t *testing.T) {
	store := journal.Store(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		options := interp.Options{Seed: rapid.Int64Range(0, 1e9).Draw(t, "seed"), Params: map[string]interp.Value{"p": interp.Number(3)}}
		game, file := interp.NewGame(changingFiles(), options), store.New(journal.Header{Seed: options.Seed, Params: options.Params})
		game.Ask = func(damage *dice.Sum) (dice.Given, error) {
			if given := (dice.Given{rapid.IntRange(0, 18).Draw(t, "damage")}); given.Check(damage.Terms...) == nil {
				return given, nil
			}
			return nil, nil
		}
		var records []journal.Record
		prints := []string{fingerprint(t, game)}
		for step := range rapid.IntRange(1, 60).Draw(t, "steps") {
			text, before := opening, prints[len(prints)-1]
			if step > 0 {
				text = anyEntry(t)
			}
			entry, err := game.Enter(t.Context(), &lang.Source{Name: interp.PromptName, Text: text}, func(rules.Event) {})
			if entry != nil {
				records = append(records, journal.Record{Op: journal.Enter, Entry: entry})
			}
			if after := fingerprint(t, game); entry != nil && !entry.Quiet {
				prints = append(prints, after)
			} else if after != before {
				t.Fatalf("%q (%v) changed the game", text, err)
			}
			if rapid.IntRange(0, 9).Draw(t, "undo") == 0 && len(prints) > 2 {
				_, err := game.Undo()
				must(t, err)
				prints, records = prints[:len(prints)-1], append(records, journal.Record{Op: journal.Undo})
				same(t, "undo", fingerprint(t, game), prints[len(prints)-1])
			}
		}
		live := prints[len(prints)-1]

		saved := interp.NewGame(noFiles, interp.Options{Seed: -1})
		_, err := saved.Enter(t.Context(), &lang.Source{Name: "saved.fray", Text: game.Save()}, func(rules.Event) {})
		must(t, err)
		same(t, "save\n"+game.Save(), fingerprint(t, saved), live)

		if text, err := game.Export(""); err == nil {
			var atPeace rules.World
			atPeace.CopyFrom(game.World())
			atPeace.Ceasefire()
			result, err := compile(t, text).Run(t.Context(), interp.Options{})
			must(t, err)
			same(t, "export\n"+text, cards(result.World, false), cards(&atPeace, false))
		}

		must(t, errors.Join(file.Append(records...), file.Close()))
		contents, err := store.Read(file.ID())
		must(t, err)
		resumed := interp.NewGame(noFiles, interp.Options{Seed: contents.Seed, Params: contents.Params})
		must(t, resumed.Resume(contents.History))
		same(t, "resume", fingerprint(t, resumed), live)
		for range prints[1:] {
			_, err := resumed.Undo()
			must(t, err)
		}
		same(t, "undoing everything", fingerprint(t, resumed), prints[0])
		for range prints[1:] {
			_, err := resumed.Redo()
			must(t, err)
		}
		same(t, "redoing everything", fingerprint(t, resumed), live)
	})
}

func same(t tester, what, got, want string) {
	t.Helper()
	if got != want {
		t.Fatalf("%s gave\n%s\nnot\n%s", what, got, want)
	}
}

func TestASeedGivesTheSameStateWithAndWithoutATranscript(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Int64Range(0, 1e9).Draw(t, "seed")
		game := interp.NewGame(changingFiles(), interp.Options{Seed: seed})
		enter(t, game, opening)
		for range 40 {
			_, _ = tryEntry(game, anyEntry(t)) // those that fail are not saved
		}
		silent, err := compile(t, game.Save()).Run(t.Context(), interp.Options{})
		must(t, err)
		state := func(w *rules.World) string { return fmt.Sprint(cards(w, true), w.Last, w.Dice.Pick(1e9)) }
		same(t, "a silent run", state(silent.World), state(game.World()))
	})
}

func TestAskedDamageIsWrittenIntoTheEntry(t *testing.T) {
	game, answers := interp.NewGame(noFiles, interp.Options{}), []dice.Given{nil, {4, 5, 6}, {9}}
	game.Ask = func(*dice.Sum) (given dice.Given, err error) {
		if len(answers) == 0 {
			return nil, interp.ErrInterrupted
		}
		given, answers = answers[0], answers[1:]
		return given, nil
	}
	enter(t, game, "squad Gang level 4 size 9")
	enter(t, game, "Vera auto Gang rof 3 rolls 9, 2, 9 # two hits\nVera auto Gang rof 2 for 3 total 9, 9; 2d6")
	same(t, "the entry", game.Played[1].Text, "Vera auto Gang rof 3 rolls 9, 2, 9 for ?, 4 5 6 # two hits\nVera auto Gang rof 2 for 3, 9 total 9, 9; roll 2d6")
	before := fingerprint(t, game)
	if _, err := tryEntry(game, "damage Gang 99; Vera attack Gang total 20"); !errors.Is(err, interp.ErrInterrupted) || fingerprint(t, game) != before {
		t.Errorf("Ctrl-C at the question gave %v", err)
	}
}
