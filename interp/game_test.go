package interp_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fray/interp"
	"fray/interp/event"
	"fray/interp/journal"
	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// entries are templates for random games. Many draws of them are errors, which must change nothing.
var entries = []string{
	"player NAME side SIDE", "character NAME dex 1NUM skill gun 2 skill leadership 2 skill tactics 1 armour NUM weapon Gun weapon grenade side SIDE",
	"squad NAME level 2 size NUM side SIDE", "squad NAME level 4 size 1d3 hp 9 damage 2d6+NUM rof 2",
	"explorer NAME armour NUM weapon boltgun side SIDE",
	"goons NAME size NUM0 soldiers armour flak special hmg 1 mount tripod flaw Lazy side SIDE",
	"goons NAME size NUM kroot speed narrow \"Deep Woods\"",
	"weapon Gun damage 3d6ro<2+NUM rof NUM magazine 12", "wargear rifle damage NUMd10 semi 2 explosive",
	"NAME attack NAME", "NAME burst NAME", "NAME auto NAME", "NAME blast NAME", "NAME attack NAME with stunner dodge",
	"NAME auto NAME rof 3 rolls 9, 1NUM, 10", "NAME attack NAME total 1NUM",
	"NAME lead NAME dm 4; NAME boost NAME armour 1", "NAME tactics NAME dm 4", "NAME dominate NAME count NUM", "NAME try Cooking",
	"NAME reload",
	"damage NAME 1NUM", "damage NAME 1NUM stun", "heal NAME NUM", "wound NAME NUM", "remove NAME", "set NAME side SIDE",
	"set NAME size NUM", "set NAME status down", "set NAME initiative NUM",
	"tag NAME Pinned dm -NUM rounds 2", "tag NAME \"Out cold\" skip", "rule grunt_kill exceed", "rule grunt_kill reach",
	"rule elite_cap NUM", "hire NAME profit NUM0 availability scarce",
	"initiative", "next", "go", "fight rounds NUM", "ceasefire", "seed NUM", "NUMd6", "NAME.size", "status", "say $n",
	"odds NAME attack NAME", "expect $n > 0",
	"let $n = d20", "$n = $n + f()", "define f() { return NUM }", "define f() { Ghost attack NAME; return $ghost + ghost() }",
	"plan NAME target weakest { $me attack $foe; $n = $n + 1 }",
	"when $n > 1NUM { heal NAME }", "for $i in 1..2 {\n  every round { $i = $i + 1; $n = $n + $i }\n}",
	"damage NAME NUM; say 1 / ($n - $n)",
	`use "lib.fray"`, `if $n > NUM { use "lib.fray" }`, `define g() { use "sub/outer.fray" }`, "g()",
}

func anyEntry(t *rapid.T) string {
	entry := rapid.SampledFrom(entries).Draw(t, "entry")
	for _, blank := range [][]string{{"NAME", "Vera", "Bob", "Gang", `"Dock Crew"`, "Zoë"},
		{"SIDE", "players", "enemies", `"Red Hand"`}, {"NUM", "1", "2", "3", "5"}} {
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
		text, ok := map[string]string{"lib.fray": fmt.Sprintf("param $p = 1\nlet $n = d6 + $p + %d # no last newline", readings),
			"sub/outer.fray": "use \"../lib.fray\"\n$n = $n * 2\n"}[path]
		if !ok {
			return nil, fs.ErrNotExist
		}
		return &lang.Source{Name: path, Text: text}, nil
	}
}

func noFiles(string) (*lang.Source, error) { return nil, fs.ErrNotExist }

func cards(w *rules.World, gone bool) (all string) {
	for c := range w.Everyone {
		if !gone && c.Status() == rules.Gone {
			continue
		}
		card := c.Card()
		card.Initiative = nil
		shown, _ := json.Marshal([]any{card, c.Initiative(), c.Declaration(), c.Edits()})
		all += string(shown) + "\n"
		for _, weapon := range c.Weapons() {
			if weapon.Gear() != nil {
				all += interp.Standard().Declaration(weapon) + "\n"
			}
		}
	}
	for _, setting := range w.Rulebook().Settings {
		all += fmt.Sprint(" ", w.Setting(setting))
	}
	return all
}

func names(people ...*rules.Combatant) (all []string) {
	for _, c := range people {
		if c != nil {
			all = append(all, c.Name())
		}
	}
	return all
}

// fingerprint shows a game's whole state: its figures, and how it would go on.
func fingerprint(t tester, game *interp.Game) string {
	w := game.World()
	print := fmt.Sprint(cards(w, true), w.Round(), names(w.Turn()), names(w.Order()...), w.Last)
	for _, probe := range []string{"roll 9d20 + $n", "say f()", `fight rounds 2; roll d1000 + $n`} {
		var out strings.Builder
		// The division fails the entry, so the probe is taken back.
		_, err := game.Enter(t.Context(), &lang.Source{Name: interp.PromptName, Text: probe + "; say 1 / (round - round)"}, func(e rules.Event) {
			if rolled, ok := e.(event.Rolled); ok {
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

// playAnswering plays an entry again for each question that it asks.
func playAnswering(t *rapid.T, game *interp.Game, text string) (*interp.Entry, error) {
	in := interp.Input{Source: &lang.Source{Name: interp.PromptName, Text: text}, Asks: true}
	for {
		entry, err := game.Play(t.Context(), in, func(rules.Event) {})
		question, ok := errors.AsType[*interp.Question](err)
		if !ok {
			return entry, err
		}
		if question.YesOrNo != "" {
			in.Answers = append(in.Answers, interp.Answer{Yes: rapid.Bool().Draw(t, "yes")})
			continue
		}
		given := dice.Given{rapid.IntRange(0, 18).Draw(t, "damage")}
		if given.Check(question.Dice.Terms...) != nil {
			given = nil
		}
		in.Answers = append(in.Answers, interp.Answer{Dice: given})
	}
}

const opening = "let $n = 1; weapon Gun damage 3d6; character Vera skill leadership 2 weapon smg; squad Gang level 1 size 5"

func TestRandomGames(t *testing.T) { checkRandomGames(t, opening, anyEntry) }

// checkRandomGames plays entries, and checks that a failure changes nothing, and that undo, save, export and resume lose nothing.
func checkRandomGames(t *testing.T, opening string, anyEntry func(*rapid.T) string) {
	store := journal.Store(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		options := interp.Options{Seed: rapid.Int64Range(0, 1e9).Draw(t, "seed"), Params: map[string]rules.Value{"p": rules.Number(3)}}
		files := changingFiles()
		game, file := interp.NewGame(files, options), store.New(journal.Header{Seed: options.Seed, Params: options.Params})
		var records []journal.Record
		prints := []string{fingerprint(t, game)}
		for step := range rapid.IntRange(1, 60).Draw(t, "steps") {
			text, before := opening, prints[len(prints)-1]
			if step > 0 {
				text = anyEntry(t)
			}
			entry, err := playAnswering(t, game, text)
			if entry != nil {
				records = append(records, journal.Record{Op: journal.Enter, Entry: entry})
			}
			if after := fingerprint(t, game); entry != nil && !entry.Quiet {
				prints = append(prints, after)
			} else if entry != nil && entry.SetsLast {
				prints[len(prints)-1] = after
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
		same(t, "the save's digest", saved.Digest(), game.Digest())

		// An export brings back the withdrawn.
		if text, err := game.Export(""); err == nil && !strings.Contains(live, `"withdrawn"`) {
			var atPeace rules.World
			atPeace.CopyFrom(game.World())
			atPeace.Host = game.World().Host // which works out the `is` stats
			atPeace.Ceasefire()
			program, err := interp.Compile(files, &lang.Source{Name: "party.fray", Text: text})
			must(t, err)
			result, err := program.Run(t.Context(), interp.Options{})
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
	checkSilence(t, opening, anyEntry)
}

func checkSilence(t *testing.T, opening string, anyEntry func(*rapid.T) string) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Int64Range(0, 1e9).Draw(t, "seed")
		game := interp.NewGame(changingFiles(), interp.Options{Seed: seed})
		enter(t, game, opening)
		for range 40 {
			_, _ = tryEntry(game, anyEntry(t)) // those that fail are not saved
		}
		silent, err := compile(t, game.Save()).Run(t.Context(), interp.Options{})
		must(t, err)
		state := func(w *rules.World) string {
			w.Last.Faces = rules.Faces{} // a script keeps them only if it reads them
			return fmt.Sprint(cards(w, true), w.Last, w.Dice.Pick(1e9))
		}
		same(t, "a silent run of\n"+game.Save(), state(silent.World), state(game.World()))
	})
}

func TestAskedDamageIsWrittenIntoTheEntry(t *testing.T) {
	game := interp.NewGame(noFiles, interp.Options{})
	enter(t, game, "squad Gang level 4 size 9")
	const text = "Vera auto Gang rof 3 rolls 9, 2, 9 # two hits\nVera auto Gang rof 2 for 3 total 9, 9; 2d6"
	in := interp.Input{Source: &lang.Source{Name: interp.PromptName, Text: text}, Asks: true}
	before := fingerprint(t, game)
	for _, answer := range []dice.Given{nil, {4, 5, 6}, {9}} {
		_, err := game.Play(t.Context(), in, nil)
		if question, ok := errors.AsType[*interp.Question](err); !ok || question.Dice.Dice() != "3d6" {
			t.Fatalf("with the answers %v: %v", in.Answers, err)
		}
		same(t, "an open question", fingerprint(t, game), before)
		in.Answers = append(in.Answers, interp.Answer{Dice: answer})
	}
	entry, err := game.Play(t.Context(), in, nil)
	must(t, err)
	same(t, "the entry", entry.Text, "Vera auto Gang rof 3 rolls 9, 2, 9 for ?, 4 5 6 # two hits\nVera auto Gang rof 2 for 3, 9 total 9, 9; roll 2d6")
}

func TestOnlyAChangeCostsAnUndoStep(t *testing.T) {
	const setup = "character Vera; squad Gang level 1 size 1; damage Gang 30; let $n = 1; define f() { }; tag Vera Pinned; plan Vera { }"
	for text, changes := range map[string]bool{
		"heal Vera": false, "Vera attack Gang": false, "$n = 1": false, "if false { remove Vera }": false, "untag Vera Other": false,
		"tag Vera Pinned": false, "rule grunt_kill reach": false, "f()": false, "Vera attack Gang rolls 9": false,
		"roll 2d6 rolls 7": true, "Vera check gun rolls 3 4": true, "Vera check gun total 9": true, "damage Vera 0": true,
		"$n = 2": true, "let $m = 1": true, "define f() { }": true, "plan Vera { }": true, "plan Vera target weakest": true, "roll d6": true,
		"when false { }": true, "every round { }": true, "weapon Gun damage 1d6": true, "rule flak_dice 2": true, `use "x" { }`: true,
	} {
		game := interp.NewGame(noFiles, interp.Options{})
		enter(t, game, setup)
		enter(t, game, "player Undone")
		_, err := game.Undo()
		must(t, err)
		enter(t, game, text)
		redone, err := game.Redo()
		must(t, err)
		if game.Played[1].Quiet && changes || (redone == nil) != changes {
			t.Errorf("%s: it should count as a change: %t", text, changes)
		}
	}
}

func TestUndoTakesBackEachCheckWithRealDice(t *testing.T) {
	game := interp.NewGame(noFiles, interp.Options{})
	entries := []string{"character Vera", "damage Vera 3", "Vera check gun rolls 9", "Vera check gun rolls 9"}
	for _, text := range entries {
		enter(t, game, text)
	}
	for _, text := range slices.Backward(entries) {
		undone, err := game.Undo()
		must(t, err)
		same(t, "the undone entry", undone.Text, text)
	}
}

func TestLastIsKeptByReplayAndByRedo(t *testing.T) {
	game := interp.NewGame(noFiles, interp.Options{})
	enter(t, game, "character Vera; squad Gang level 1 size 1; damage Gang 30; roll 2d6 rolls 7")
	enter(t, game, "let $n = last.total")
	_, err := game.Undo()
	must(t, err)
	same(t, "undo", enter(t, game, "last.total"), "7\n")
	enter(t, game, "Vera attack Gang") // which is skipped
	_, err = game.Redo()
	must(t, err)
	same(t, "redo", enter(t, game, "$n"), "7\n")
	saved, err := play(game.Save()+"say $n * 111", interp.Options{})
	if err != nil || !strings.HasSuffix(saved, "777\n") {
		t.Errorf("the save gave %s%v", saved, err)
	}
}

func TestErrorsAtThePromptQuoteWhatWasTyped(t *testing.T) {
	game := interp.NewGame(noFiles, interp.Options{})
	enter(t, game, "character Vera; let $zero = 0; define half() { 1 / $zero }")
	enter(t, game, "define arm() { when true { arm() } }")
	for text, want := range map[string]string{
		"plan Vera { flee }":           "1:13: unknown statement `flee`",
		"when false { 1; flee }":       "1:17: unknown statement `flee`",
		"define f() { if true { x } }": "1:24: unknown statement `x`",
		"2d6; Nobody":                  "1:6: unknown name Nobody\n  2d6; Nobody\n       ^~~~~~",
		"half()":                       "define half() { 1 / $zero }",
		"arm()":                        "this `when` keeps being armed again",
	} {
		if _, err := tryEntry(game, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, not %s", text, err, want)
		}
	}
}
