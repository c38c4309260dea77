// Package spell compares words as people type them, and writes them back in messages.
package spell

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which names and text are compared: without case, with accents composed, and with any dash a hyphen.
func Fold(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	return norm.NFC.String(cases.Fold().String(strings.Map(plainDash, s)))
}

// FoldAlike reports whether two texts have the same Fold. It spares plain ones the folding.
func FoldAlike(a, b string) bool {
	if isASCII(a) && isASCII(b) {
		return len(a) == len(b) && strings.EqualFold(a, b)
	}
	return Fold(a) == Fold(b)
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func plainDash(r rune) rune {
	if '‐' <= r && r <= '—' || r == '−' {
		return '-'
	}
	return r
}

// longestSpelt bounds the cost of comparing two words; nobody types longer ones.
const longestSpelt = 64

// distance counts the edits and swaps between two folded words, or returns more than most.
func distance(a, b string, most int) int {
	if gap := utf8.RuneCountInString(a) - utf8.RuneCountInString(b); max(gap, -gap) > most || max(len(a), len(b)) > longestSpelt {
		return most + 1
	}
	x, y := []rune(a), []rune(b)
	var rows [3][longestSpelt + 1]uint8
	for i := 0; i <= len(x); i++ {
		row, above, twoAbove := &rows[i%3], &rows[(i+2)%3], &rows[(i+1)%3]
		row[0] = uint8(i)
		best := row[0]
		for j := 1; j <= len(y); j++ {
			switch {
			case i == 0:
				row[j] = uint8(j)
			case x[i-1] == y[j-1]:
				row[j] = above[j-1]
			case i > 1 && j > 1 && x[i-1] == y[j-2] && x[i-2] == y[j-1]:
				row[j] = 1 + min(twoAbove[j-2], above[j], row[j-1])
			default:
				row[j] = 1 + min(above[j-1], above[j], row[j-1])
			}
			best = min(best, row[j])
		}
		if int(best) > most+1 {
			return most + 1
		}
	}
	return int(rows[len(x)%3][len(y)])
}

// NearMiss reports whether a is so like b that it is surely a slip: one edit or
// swap away where the longer has 4 to 7 letters, two for more. Names that
// differ in digits or in a one-letter word are meant to differ.
func NearMiss(a, b string) bool {
	longer := max(utf8.RuneCountInString(a), utf8.RuneCountInString(b))
	if longer < 4 || longer > longestSpelt || !sameDigits(a, b) {
		return false
	}
	a, b = Fold(a), Fold(b)
	most := min(2, longer/4)
	return a != b && distance(a, b, most) <= most && slices.Equal(initials(a), initials(b))
}

func sameDigits(a, b string) bool {
	for {
		i, j := strings.IndexFunc(a, unicode.IsDigit), strings.IndexFunc(b, unicode.IsDigit)
		if i < 0 || j < 0 || a[i] != b[j] {
			return i < 0 && j < 0
		}
		a, b = a[i+1:], b[j+1:]
	}
}

// initials returns the one-letter words.
func initials(s string) []string {
	return slices.DeleteFunc(strings.Fields(s), func(word string) bool { return utf8.RuneCountInString(word) != 1 })
}

// Closest returns the candidate that word was most likely meant to be, or "".
func Closest(word string, candidates iter.Seq[string]) string {
	best, _ := closest(word, candidates)
	return best
}

func closest(word string, candidates iter.Seq[string]) (best string, edits int) {
	if len(word) > longestSpelt {
		return "", longestSpelt
	}
	word = Fold(word)
	length := utf8.RuneCountInString(word)
	edits = min(3, (length+3)/4) + 1
	for candidate := range candidates {
		folded := Fold(candidate)
		d := distance(word, folded, edits)
		if length >= 3 && (strings.HasPrefix(folded, word) || strings.HasSuffix(folded, " "+word) || word == contracted(folded)) {
			d = min(d, 1)
		}
		if d < length && (d < edits || d == edits && best != "" && candidate < best) {
			best, edits = candidate, d
		}
	}
	return best, edits
}

// Respelt is Closest for the language's own words, with the edits that it takes. A short word that is far
// from one of those is more often another word than a slip: range is not bane.
func Respelt(word string, candidates iter.Seq[string]) (best string, edits int) {
	best, edits = closest(word, candidates)
	switch length := utf8.RuneCountInString(word); {
	case best == "" || best == word:
	case length <= 2 && !strings.HasPrefix(best, word):
	case length <= 4 && best[0] != word[0] && best[0] != word[1]:
	case edits > 1 && (length < 6 || best[0] != word[0]):
	default:
		return best, edits
	}
	return "", longestSpelt
}

// contracted returns a word without its later vowels: lvl for level.
func contracted(word string) string {
	first := min(1, len(word))
	return word[:first] + strings.Map(func(r rune) rune {
		if strings.ContainsRune("aeiou", r) {
			return -1
		}
		return r
	}, word[first:])
}

// DidYouMean returns "; did you mean X?" for the Closest candidate, or "".
func DidYouMean(word string, candidates iter.Seq[string]) string {
	if best := Closest(word, candidates); best != "" {
		if strings.Contains(best, " ") {
			best = QuoteText(best)
		}
		return "; did you mean " + best + "?"
	}
	return ""
}
