package dice

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func scanned(t testing.TB, word string) Term {
	t.Helper()
	term, length := Scan(word, false)
	if length != len(word) {
		t.Fatalf("Scan(%q) read %d bytes", word, length)
	}
	return term
}

func TestScanSpellings(t *testing.T) {
	for word, want := range map[string]string{
		"d20": "1d20", "3D": "3d6", "2dd": "2DD", "d%": "1d100", "D66": "1d66", "4Ddl": "4d6dl1", "2DDdh1": "2DDdh1",
		"d6kh": "1d6kh1", "2d6ro<3": "2d6ro<=2", "2d6rr1": "2d6rr=1", "d6ro<1": "1d6ro<=0", "10d6!cs≥5": "10d6!cs>=5",
		"4d6k3": "4d6kh3", "4DK3": "4d6kh3", "2d20d1": "2d20dl1", "d6!k1": "1d6!kh1",
		"2D!!k1": "2d6!!kh1", "d10!!e>8cs>11": "1d10!!e>=9cs>=12",
		"1d10e>=9": "1d10e>=9", "d10e>8": "1d10e>=9", "1d10e9": "1d10e=9", "3d6E<3k2cs6": "3d6e<=2kh2cs=6",
	} {
		if got := scanned(t, word).String(); got != want {
			t.Errorf("%s is %s, want %s", word, got, want)
		}
	}
}

func TestScanStopsAtTheEndOfTheDice(t *testing.T) {
	for text, want := range map[string]int{
		"2d6+1": 3, "d6!=6": 2, "2d6>=5": 3, "d6! ": 3, "1d10e9+1": 6,
		"d6!!": 4, "d6!!=6": 3, "d6!!!=6": 4, "d6!!>=5": 4, "d6!!!": 4, "d6!!e": 0,
		"": 0, "d": 0, "12": 0, "dd": 0, "d6x": 0, "d6é": 0, "d6_": 0, "d6ro": 0, "d6cs>": 0,
		"4d6k": 0, "4d6d": 0, "3d6e": 0, "3d6e!=1": 0, "3d6!e5": 0, "2DD1": 0, "4d6k3d1": 0,
		"D2D1": 0, "d4k9": 0, "D1E5": 0,
	} {
		if _, got := Scan(text, false); got != want {
			t.Errorf("Scan(%q) read %d bytes, want %d", text, got, want)
		}
	}
	if term, length := Scan("d2d1", true); length != 4 || term.Keep != DropLowest {
		t.Errorf("after a count, d2d1 is %v, of %d bytes", term, length)
	}
}

func TestScanSaturates(t *testing.T) {
	const most = math.MaxInt32
	want := Term{Count: most, Sides: most, Keep: KeepHighest, KeepN: most, Success: atLeast(most)}
	if got := scanned(t, "99999999999999999999d4294967297k2147483648cs>2147483647"); got != want {
		t.Errorf("got %#v", got)
	}
}

func TestPlain(t *testing.T) {
	for word, want := range map[string]bool{
		"3D": true, "d%": true, "2DD": false, "d66": false, "d6!": false, "1d6e1": false, "d6ro<1": false, "2d6k2": false, "d6cs0": false,
	} {
		if term := scanned(t, word); term.Plain() != want {
			t.Errorf("%s: Plain is not %v", word, want)
		}
	}
}

func TestStringScansBack(t *testing.T) {
	const number = `(0|1|2|6|66|1000000000|1000000001|2147483647|99999999999)`
	const faces = `(|=|==|<|<=|>|>=|≤|≥)` + number
	words := rapid.StringMatching(number + `d(|d|%|` + number + `)(r[or]` + faces + `)?(!|!!|(!!)?e` + faces + `)?` +
		`((k|[kd][hl])` + number + `)?(cs` + faces + `)?`)
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			word := words.Draw(t, "word")
			term, length := Scan(word, false)
			if length != len(word) {
				t.Fatalf("%s is not dice", word)
			}
			again, length := Scan(term.String(), false)
			if again != term || length != len(term.String()) {
				t.Fatalf("%s is %#v, but %s is %#v", word, term, term, again)
			}
		}
	})
}
