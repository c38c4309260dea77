package interp_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"fray/interp"
	"fray/interp/assist"
	"fray/interp/event"
	"fray/interp/testdata/d20"
	"fray/interp/transcript"
	"fray/lang"
	"fray/rules"
)

// These tests show what a third system gets for being registered. Their figures follow from the rules atop package d20.

const duel = "hero Brand life 12 ac 15 might 2 weapon axe\nhero Orc life 6 ac 13 side enemies\n"

func withD20(t *testing.T) *interp.Language {
	t.Helper()
	language, err := interp.NewLanguage(append(interp.Systems(), d20.System)...)
	if err != nil {
		t.Fatal(err)
	}
	return language
}

// d20Table is a game at the prompt.
type d20Table struct {
	*interp.Game
	t      *testing.T
	events []rules.Event // of the latest entry
}

func newD20Table(t *testing.T, opening string) *d20Table {
	table := &d20Table{Game: withD20(t).NewGame(interp.Disk, interp.Options{Seed: 1}), t: t}
	table.enter(opening)
	return table
}

// enter plays an entry in which nothing may fail, and returns its transcript.
func (table *d20Table) enter(text string) string {
	table.t.Helper()
	var out strings.Builder
	printer := transcript.NewPrinter(&out)
	table.events = nil
	_, err := table.Enter(table.t.Context(), &lang.Source{Name: interp.PromptName, Text: text}, func(e rules.Event) {
		table.events = append(table.events, e)
		printer.Print(e)
	})
	failed := slices.ContainsFunc(table.events, func(e rules.Event) bool { _, is := e.(event.Failed); return is })
	if err != nil || failed {
		table.t.Fatalf("%s\n%s%v", text, out.String(), err)
	}
	return out.String()
}

func (table *d20Table) shows(text string, wanted ...string) {
	table.t.Helper()
	out := table.enter(text)
	for _, want := range wanted {
		if !strings.Contains(out, want) {
			table.t.Errorf("%s: no %q in\n%s", text, want, out)
		}
	}
}

func TestThirdSystemIsDeclaredAndPlayed(t *testing.T) {
	table := newD20Table(t, duel)
	table.enter(`expect Brand.life == 12 and Orc.might == 0 and Orc.kind == "hero" and not Orc.rested`)
	table.shows("Brand attack Orc rolls 10", "[given 10] + 2 might = 12 vs AC 13: miss")
	table.shows("Brand attacks Orc rolls 11 for 3", "= 13 vs AC 13: hit", "[given 3] + 2 might = 5", "1 HP")
	table.enter("expect last.damage == 5 and Orc.life == 1 and not last.critical")

	table.enter("Orc breathe rolls 3; expect Orc.life == 4 and Orc.rested")
	table.shows("Orc breathe; expect last.skipped", "once in a fight is all")
	table.enter("ceasefire; expect not Orc.rested")

	table.enter("tag Orc Dazed dm -1; Orc attack Brand dm 3 rolls 12; expect last.total == 14 and not last.success")
	table.enter("rule crit_on 12; Orc attack Brand rolls 12 for 4; expect last.critical and Brand.life == 4")
	table.enter("armament Maul damage 2d6; Brand attack Orc with Maul rolls 11 for 6 6")
	table.enter(`expect last.dropped == 1 and last.damage == 4 and Orc.status == "down"`)
	table.enter("heal Orc 2; damage Orc 1; expect Orc.standing and Orc.life == 1")
}

func TestThirdSystemTakesTurns(t *testing.T) {
	table := newD20Table(t, "hero Giant life 500 might 100\nhero Rat life 1 side enemies")
	table.shows("fight", "1d20", "+ 100 might")
	table.enter("expect Giant.initiative > 100 and Rat.initiative <= 20 and Giant.life == 500 and not Rat.standing")
}

func TestThirdSystemIsShownSetAndUndone(t *testing.T) {
	table := newD20Table(t, duel)
	before := table.Digest()
	table.shows("show Brand", "life 12", "AC 15", "might 2", "axe")
	table.shows("set Brand life 5", "life 5/12")
	table.shows("status", "5 HP", "6 HP")
	table.enter("set Brand ac 17; set Orc life 0; expect Brand.ac == 17 and not Orc.standing")
	after := table.Digest()
	for range 2 {
		if _, err := table.Undo(); err != nil {
			t.Fatal(err)
		}
	}
	if before == after || table.Digest() != before {
		t.Errorf("digests: %s at first, %s after set, %s after undo", before, after, table.Digest())
	}
	table.enter("expect Brand.life == 12 and Brand.ac == 15 and Orc.standing")
}

func TestThirdSystemIsExported(t *testing.T) {
	table := newD20Table(t, "armament Maul damage 2d6+1\nhero Brand life 12 might -1 weapon Maul weapon axe\nhero Orc side enemies")
	table.enter("damage Brand 5; set Brand ac 16; damage Orc 10")
	script, err := table.Export("")
	if err != nil {
		t.Fatal(err)
	}
	next := newD20Table(t, script)
	next.enter("expect Brand.life == 7 and Brand.ac == 16 and Brand.might == -1 and not Orc.standing")
	next.enter("heal Orc; Brand attack Orc rolls 11 for 3 3; expect last.damage == 3 + 3 + 1 - 1")
	next.enter("heal Brand; expect Brand.life == 12")
}

// Brand hits on 11 to 20, for 1d8 + 2 of the orc's 6 HP: 4 or more on the die fells it, and so does any critical.
func TestThirdSystemHasExactOdds(t *testing.T) {
	table := newD20Table(t, duel)
	table.enter("odds Brand attack Orc")
	odds := table.events[0].(*event.Odds)
	for _, c := range []struct {
		name      string
		got, want float64
	}{
		{"hit", odds.Success, 10.0 / 20},
		{"critical", chanceOfMark(odds, "critical"), 1.0 / 20},
		{"fall", odds.Mean, 9.0/20*5/8 + 1.0/20},
		{"damage", odds.Damage, 9.0/20*(3+4+5+5*6)/8 + 1.0/20*6},
	} {
		if !odds.Exact || math.Abs(c.got-c.want) > 1e-9 {
			t.Errorf("%s: got %v (exact: %v), want %v", c.name, c.got, odds.Exact, c.want)
		}
	}
}

// Each fells the other with any hit, half of the time. So whoever goes first wins 2 fights in 3.
func TestThirdSystemIsSimulated(t *testing.T) {
	const script = "hero A life 1 ac 11\nhero B life 1 ac 11 side enemies\ninitiative A 2, B 1\nfight"
	program, err := withD20(t).Compile(interp.Disk, &lang.Source{Name: "duel.fray", Text: script})
	if err != nil {
		t.Fatal(err)
	}
	summary, err := program.Simulate(t.Context(), interp.Simulation{Options: interp.Options{Seed: 1}, Runs: 20_000})
	if err != nil {
		t.Fatal(err)
	}
	if wins := summary.Wins.Get("players"); math.Abs(wins-2.0/3) > 0.015 {
		t.Errorf("the first wins %v of the time", wins)
	}
}

func TestThirdSystemIsChecked(t *testing.T) {
	language := withD20(t)
	for line, want := range map[string]string{
		"hero Kai mihgt 2":                             "might",
		"hero Kai life 0":                              "life must be at least 1",
		"hero Kai weapon axxe":                         "did you mean axe",
		"hero Kai weapon gaussrifle":                   "belongs to Traveller",
		"rule crit_on 21":                              "from 2 to 20",
		"say Brand.str":                                "str",
		"set Brand str 3":                              "Brand is a hero",
		"Brand attack Orc cover":                       "Brand is a hero",
		"Brand attack Orc rolls 21":                    "21",
		"Brand burst Orc":                              "Brand is a hero",
		"character Vera; Vera breathe":                 "breathe is for heroes",
		"squad Gang level 1 size 2; Brand attack Gang": "Traveller and D20 combatants never attack each other",
	} {
		_, err := language.Compile(interp.Disk, &lang.Source{Name: "bad.fray", Text: duel + line})
		if faults, _ := errors.AsType[lang.Errors](err); len(faults) != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want one error with %q", line, err, want)
		}
	}
}

func TestThirdSystemIsCompleted(t *testing.T) {
	completer := assist.Completer{Knowledge: newD20Table(t, duel+"character Vera").Knowledge()}
	offers := func(text, word string) bool {
		return slices.ContainsFunc(completer.Complete(text).Candidates, func(c assist.Candidate) bool { return c.Text == word })
	}
	for _, c := range []struct{ text, want, unwanted string }{
		{"he", "hero", ""},
		{"arm", "armament", ""},
		{"hero Kai ", "might", "str"},
		{"hero Kai weapon ", "axe", "gaussrifle"},
		{"Brand ", "breathe", "burst"},
		{"Vera ", "burst", "breathe"},
		{"Brand attack ", "Orc", "Vera"},
		{"Brand attack Orc ", "dm", "cover"},
		{"set Brand ", "ac", "rested"},
		{"say Brand.", "rested", "str"},
		{"say last.", "critical", ""},
		{"rule ", "crit_on", ""},
	} {
		if !offers(c.text, c.want) || offers(c.text, c.unwanted) {
			t.Errorf("after %q, want %s and not %q among %v", c.text, c.want, c.unwanted, completer.Complete(c.text).Candidates)
		}
	}
}

func TestThirdSystemIsExplained(t *testing.T) {
	known := newD20Table(t, duel).Knowledge()
	for word, want := range map[string]string{
		"hero":     "with none, a club",
		"might":    "added to attacks",
		"attack":   "d20 + might against armour class",
		"breathe":  "Regains 1d4 HP",
		"armament": "the dice of a hit",
		"axe":      "1d8",
		"crit_on":  "the lowest natural roll",
	} {
		pages, err := assist.Help(word, known)
		text := ""
		for _, page := range pages {
			text += page.Title + page.Markdown()
			if _, err := known.Language.Compile(interp.Disk, &lang.Source{Name: word, Text: page.Example}); err != nil {
				t.Errorf("the example for %s: %v", word, err)
			}
		}
		if err != nil || !strings.Contains(text, want) {
			t.Errorf("help %s: no %q in %s (%v)", word, want, text, err)
		}
	}
}

func TestASystemsWordsStayInItsLanguage(t *testing.T) {
	withD20(t)
	if _, err := interp.Compile(interp.Disk, &lang.Source{Name: "a.fray", Text: "hero Brand"}); err == nil {
		t.Error("the standard language has learnt `hero`")
	}
}

func TestThirdSystemNeedsNoOther(t *testing.T) {
	language, err := interp.NewLanguage(d20.System)
	if err != nil {
		t.Fatal(err)
	}
	table := &d20Table{Game: language.NewGame(interp.Disk, interp.Options{Seed: 1}), t: t}
	table.enter(duel + "fight\nexpect Brand.standing != Orc.standing")
}

func TestASystemCannotTakeAWordThatIsInUse(t *testing.T) {
	kind := func(word string) []*rules.Kind {
		like := *d20.System.Kinds[0]
		like.Word, like.Stats = word, nil
		return []*rules.Kind{&like}
	}
	verb := func(word string, manner rules.Manner) []*rules.Verb {
		return []*rules.Verb{{Word: word, Manner: manner, Prepare: rules.Plainly(func(*rules.Action) {})}}
	}
	for word, system := range map[string]*rules.System{
		"squad":   {Kinds: kind("squad")},
		"roll":    {Kinds: kind("roll")},
		"weapon":  {Kinds: kind("weapon")},
		"wargear": {Gear: &rules.Gear{Word: "wargear"}},
		"fight":   {Verbs: verb("fight", rules.Is)},
		"shoot":   {Verbs: verb("shoot", rules.Acts)},
		"heal":    {Verbs: verb("heal", rules.Acts)},
		"jam":     {Settings: []*rules.Setting{{Option: rules.Option{Word: "jam", Takes: rules.Figure}}}},
	} {
		if _, err := interp.NewLanguage(append(interp.Systems(), system)...); err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%s: got %v", word, err)
		}
	}
}
