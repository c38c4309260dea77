package assist

import (
	"strings"
	"testing"

	"fray/interp"
	"fray/interp/internal/compile"
	"fray/lang"
	"fray/rules"
)

// The REPL's own statements are tried in its tests.
func TestEveryWordHasHelpWithAnExampleThatRuns(t *testing.T) {
	known := interp.NewGame(interp.Disk, interp.Options{}).Knowledge()
	words := append(pageWords(known.Language), "ammo", "round", "armor", "shoots", "miss", "fall", "through", "this", "option")
	words = append(words, compile.BuiltIns()...)
	for _, form := range known.Language.Vocabulary().Forms() {
		for _, part := range form.Parts {
			if part.Word != "" {
				words = append(words, string(part.Word))
			}
		}
	}
	for _, rule := range known.Language.Rulebook().Settings {
		words = append(words, rule.Word)
	}
	for _, weapon := range known.World.Weapons() {
		words = append(words, weapon.Name)
	}
	examples := map[string]string{Overview(known.Language).Example: "help"}
	for _, word := range words {
		pages, err := Help(word, known)
		if err != nil {
			t.Error(err)
		}
		if form := known.Language.Vocabulary().Keyword(word); form == nil || form.Section != lang.AtThePrompt {
			for _, page := range pages {
				examples[page.Example] = word
			}
		}
	}
	for example, word := range examples {
		program, err := interp.Compile(interp.Disk, &lang.Source{Text: example})
		var result interp.Result
		if err == nil {
			result, err = program.Run(t.Context(), interp.Options{Listen: func(rules.Event) {}})
		}
		if err != nil || result.Failures > 0 || example == "" {
			t.Errorf("the example of %s fails: %v\n%s", word, err, example)
		}
	}
}

func TestHelpSuggests(t *testing.T) {
	known := interp.NewGame(interp.Disk, interp.Options{}).Knowledge()
	if _, err := Help("brust", known); err == nil || !strings.Contains(err.Error(), "did you mean burst?") {
		t.Errorf("got %v", err)
	}
}
