package interp_test

import (
	"testing"

	"fray/interp"
)

// A stored game may call its own function before defining it, under a name that is now also built in.
func TestAFunctionDefinedInALaterEntryWinsOverABuiltIn(t *testing.T) {
	game := interp.NewGame(noFiles, interp.Options{})
	must(t, game.Resume(interp.History{Played: []*interp.Entry{
		{Text: "define both() { return sum(2, 3) + count([7]) }"},
		{Text: "define sum($a, $b) { return $a * $b }"},
	}}))
	same(t, "its own sum, and the built-in count", enter(t, game, "say both()"), "7\n")
}

func TestABareValueBesideASyntaxErrorIsOnlyAnError(t *testing.T) {
	for _, entry := range []string{"if true { Vera", "2d6; say (", "Loot rolls 3; }"} {
		if _, err := tryEntry(interp.NewGame(noFiles, interp.Options{}), entry); err == nil {
			t.Errorf("%q was played", entry)
		}
	}
}
