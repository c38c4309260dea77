package sheet_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"fray/cmd/fray/sheet"
	"fray/interp"
	"fray/lang"
)

// checkImport sees that a sheet is refused at a place in it, or else gives a script that is plain text and plays.
func checkImport(t *testing.T, text string) {
	result, err := tryImport(text)
	if err != nil {
		faults, ok := errors.AsType[lang.Errors](err)
		if !ok || faults[0].Source.Name != "sheet" || faults.Report() == "" {
			t.Fatalf("%v, for %q", err, text)
		}
		return
	}
	if strings.ContainsFunc(strings.ReplaceAll(result.Script, "\n", ""), lang.Unprintable) {
		t.Errorf("control characters in %q", result.Script)
	}
	// Pasted again, its names are all taken.
	game := play(t, result.Script)
	again, err := sheet.Pasted(text, game.Knowledge())
	if err == nil {
		_, err = game.Enter(t.Context(), &lang.Source{Name: interp.PromptName, Text: again}, nil)
	}
	if err != nil {
		t.Fatalf("pasting %q after\n%s\ngave %v\n%s", text, result.Script, err, again)
	}
}

var awkwardFigures = []string{
	"", "0", "-1", "1000000001", "99999999999999999999", "1.5", "1e9", "null", "true", "[]", "{}", "0d0", "2000000d6", "3D-99",
	"1d10+3 E", "200/400", "S/3/-", "attack", "d6", "rifle", "players", "{1}", `\"`, "$x", strings.Repeat("long ", 50),
}

// fuzzFixtures changes the bytes of some fixtures, and also puts an awkward figure in place of one of their parts.
func fuzzFixtures(f *testing.F, part string, names ...string) {
	for _, name := range names {
		f.Add(fixture(f, name), uint16(0), uint8(0))
	}
	parts := regexp.MustCompile(part)
	f.Fuzz(func(t *testing.T, text string, place uint16, figure uint8) {
		if found := parts.FindAllStringSubmatchIndex(text, -1); len(found) > 0 && place > 0 {
			at := found[int(place)%len(found)]
			text = text[:at[2]] + awkwardFigures[int(figure)%len(awkwardFigures)] + text[at[3]:]
		}
		checkImport(t, text)
	})
}

func FuzzStatBlocks(f *testing.F) { fuzzFixtures(f, `(\w+)`, "crew.txt", "wardens.txt", "wiki.md") }

func FuzzWeaponTables(f *testing.F) { fuzzFixtures(f, `([^,;\t\n]+)`, "armoury.csv") }

func FuzzFoundry(f *testing.F) { fuzzFixtures(f, `: ?"?([^",{}\[\]]+)`, "mgt2e.json", "twodsix.json") }
