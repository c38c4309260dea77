package assist

import (
	"flag"
	"os"
	"strings"
	"testing"

	"fray/interp"
	"fray/lang"
	"fray/rules"
)

var update = flag.Bool("update", false, "rewrite the reference page")

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/reference.md"
	if *update {
		if err := os.WriteFile(path, []byte(Reference()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(page), "\r\n", "\n") != Reference() {
		t.Errorf("%s is out of date (%v): run go test ./interp/assist -update", path, err)
	}
}

// The REPL's own statements are tried in its tests.
func TestEveryWordHasHelpWithAnExampleThatRuns(t *testing.T) {
	words := append(Topics(), "last", "ammo", "pick", "round", "armor", "shoots")
	for _, form := range lang.Forms {
		for _, part := range form.Parts {
			if part.Word != "" {
				words = append(words, string(part.Word))
			}
		}
	}
	for _, rule := range rules.Rules {
		words = append(words, rule.Name)
	}
	for _, weapon := range rules.Gear {
		words = append(words, weapon.Name)
	}
	examples := map[string]string{Overview().Example: "help"}
	for _, word := range words {
		pages, err := Help(word, rules.Gear)
		if err != nil {
			t.Error(err)
		}
		if form := lang.Keyword(word); form == nil || form.Section != lang.AtThePrompt {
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
	if _, err := Help("brust", nil); err == nil || !strings.Contains(err.Error(), "did you mean burst?") {
		t.Errorf("got %v", err)
	}
}
