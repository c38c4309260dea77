package assist

import (
	"strings"
	"testing"

	"fray/interp"
	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// duelling returns a language with a system that this package has never heard of.
func duelling(t *testing.T) *interp.Language {
	stance := &rules.Stat{
		Option: rules.Option{Word: "stance", Takes: rules.Choice, Choices: []string{"high", "low"}, Help: "how they stand"},
		Access: rules.Declarable | rules.Readable | rules.Settable,
	}
	duellist := &rules.Kind{
		Word: "duellist", Phrase: "a duellist", Plural: "duellists", Help: "Declares a duellist.", Example: "duellist Ines",
		Stats:      []*rules.Stat{stance},
		Take:       func(_ *rules.Hit, through int64) int64 { return through },
		Health:     func(*rules.Combatant) string { return "unhurt" },
		Initiative: &rules.InitiativeDice{Dice: dice.Of(1, 6, 0).Ready()},
	}
	insults := func(*rules.World, *rules.Combatant) []string { return []string{"hat", "hair"} }
	taunt := &rules.Verb{
		Word: "taunt", For: []*rules.Kind{duellist}, Targets: rules.OneTarget, TargetKind: duellist,
		Options: []*rules.Option{{Word: "about", Takes: rules.Word, Suggest: insults, Help: "the sore point"}},
		Help:    "Mocks a rival.", Example: "duellist Ines; duellist Hugo; Ines taunt Hugo",
		Prepare: rules.Plainly(func(*rules.Action) {}),
	}
	honour := &rules.Setting{Option: rules.Option{
		Word: "honour", Takes: rules.Choice, Choices: []string{"strict", "loose"}, Help: "what is fair",
	}}
	system := &rules.System{
		Name: "Duels", Kinds: []*rules.Kind{duellist}, Verbs: []*rules.Verb{taunt}, Settings: []*rules.Setting{honour},
	}
	language, err := interp.NewLanguage(append(interp.Systems(), system)...)
	if err != nil {
		t.Fatal(err)
	}
	return language
}

const duel = "duellist Ines; duellist Hugo side rivals; squad Gang level 1 size 2\nInes taunt Hugo about hat"

func TestANewSystemIsCompleted(t *testing.T) {
	completer := Completer{Knowledge: duelling(t).Analyse(interp.Disk, 0, &lang.Source{Text: duel}).Knowledge}
	for typed, want := range map[string]string{
		"due":                    "duellist",
		"duellist Remy ":         "stance player side",
		"duellist Remy stance ":  "high low",
		"Ines ":                  "taunt",
		"Gang tau":               "",
		"Ines taunt ":            "Hugo",
		"Ines taunt Hugo ":       "about",
		"Ines taunt Hugo about ": "hat hair",
		"set Ines st":            "stance status",
		"set Ines stance l":      "low",
		"say Ines.stanc":         "stance",
		"rule hon":               "honour",
		"rule honour ":           "strict loose",
		"help tau":               "taunt",
	} {
		var got []string
		for _, candidate := range completer.Complete(typed).Candidates {
			got = append(got, candidate.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, want %s", typed, got, want)
		}
	}
}

func TestANewSystemIsExplained(t *testing.T) {
	analysis := duelling(t).Analyse(interp.Disk, lang.KeepTokens, &lang.Source{Text: duel})
	reference := referencePage(analysis.Language)
	for word, want := range map[string]string{
		"duellist": "how they stand; one of high, low",
		"taunt":    "Mocks a rival.",
		"about":    "the sore point",
		"honour":   "rule honour loose",
	} {
		pages, err := Help(word, analysis.Knowledge)
		if err != nil || !strings.Contains(pages[0].Markdown(), want) {
			t.Errorf("help %s: got %v, %v; want %q in it", word, pages, err, want)
		}
	}
	for _, want := range []string{"### duellist", "`NAME taunt DUELLIST`", "| `duellist` | stance |"} {
		if !strings.Contains(reference, want) {
			t.Errorf("the reference lacks %q", want)
		}
	}
	if got, _ := Hover(analysis, strings.Index(duel, "about")); !strings.Contains(got, "the sore point") {
		t.Errorf("hover: got %q", got)
	}
}
