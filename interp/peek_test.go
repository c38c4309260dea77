package interp_test

import (
	"testing"

	"fray/interp"
	"fray/lang"
	"fray/rules"
)

func TestAPeekAtAFaultyStatDoesNotStopTheEntry(t *testing.T) {
	game := interp.NewGame(nil, interp.Options{Seed: 1})
	w := game.World()
	var peeks []bool
	peek := func(rules.Event) {
		c := w.Get(0)
		peeks = append(peeks, interp.Peek(w, func() { c.Kind().Property("share").Read(c) }))
	}
	script := `let $N = 1; stat share is 6 / $n; quietly { player Bob }; say "one"; $n = 0; say "none"; $n = 3`
	if _, err := game.Enter(t.Context(), &lang.Source{Name: interp.PromptName, Text: script}, peek); err != nil {
		t.Fatal(err)
	}
	if len(peeks) != 2 || !peeks[0] || peeks[1] {
		t.Errorf("the peeks gave %v, and only the second divides by zero", peeks)
	}
	if n := interp.Variable(w, "n"); n.Int() != 3 {
		t.Errorf("$n is %v, not 3", n)
	}
	if missing := interp.Variable(w, "missing"); missing.Type() != rules.NoType {
		t.Errorf("$missing is %v", missing)
	}
}
