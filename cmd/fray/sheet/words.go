package sheet

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"fray/lang"
	"fray/lang/spell"
)

// oneLine returns text that is safe in a comment, a name or a terminal.
func oneLine(text string) string { return lang.Printable(strings.Join(strings.Fields(text), " ")) }

// key returns a label without the case, spaces and punctuation in which sheets differ.
func key(label string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, label)
}

// plainSigns undoes what word processors do to the signs in a figure.
var plainSigns = strings.NewReplacer("‐", "-", "‑", "-", "–", "-", "—", "-", "−", "-", "×", "x", "\u00a0", " ", "\u202f", " ")

func plain(text string) string { return strings.TrimSpace(plainSigns.Replace(text)) }

// isBlank reports whether a cell or a value says that there is nothing.
func isBlank(text string) bool {
	return slices.Contains([]string{"", "na", "none", "nil", "null"}, key(text))
}

var wholeNumber = spell.PatternOf(`^([+-]?\d{1,9})(?:[.,]0{1,2})?$`)

// number reads a whole number, as a person or a spreadsheet writes it.
func number(text string) (n int, ok bool) {
	found := wholeNumber().FindStringSubmatch(plain(text))
	if found == nil {
		return 0, false
	}
	return digits(found[1]), true
}

var anyNumber = spell.PatternOf(`\d{1,9}`)

// digits reads what a pattern has matched as a short number. No text is 0.
func digits(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// anyWord returns a pattern for any of some words, in any letter case.
func anyWord(words string) spell.Pattern { return spell.PatternOf(`(?i)\b(?:` + words + `)\b`) }

func openBrackets(text string) int { return strings.Count(text, "(") - strings.Count(text, ")") }

var (
	separator = spell.PatternOf(`[,;•]| / `)
	thousands = spell.PatternOf(`\d,\d{3}(?:\D|$)`)
)

// pieces splits text at every separator but the comma of 1,000.
func pieces(text string) (all []string) {
	from := 0
	for _, at := range separator().FindAllStringIndex(text, -1) {
		if at[0] > 0 && text[at[0]] == ',' && thousands().MatchString(text[at[0]-1:min(len(text), at[0]+5)]) {
			continue
		}
		all = append(all, strings.TrimSpace(text[from:at[0]]))
		from = at[1]
	}
	all = append(all, strings.TrimSpace(text[from:]))
	return slices.DeleteFunc(all, func(piece string) bool { return piece == "" })
}

// items splits a list at the separators that are outside brackets.
func items(text string) (all []string) {
	var item []string
	depth := 0
	for _, piece := range pieces(text) {
		item = append(item, piece)
		depth += openBrackets(piece)
		if depth <= 0 {
			all = append(all, strings.Join(item, ", "))
			item, depth = nil, 0
		}
	}
	if item != nil {
		all = append(all, strings.Join(item, ", "))
	}
	return all
}
