package sheet

import (
	"strings"

	"fray/interp"
	"fray/lang"
	"fray/lang/spell"
)

// Pasted returns the declarations for text that was pasted into a game, or "" if it is no sheet.
func Pasted(text string, game interp.Knowledge) (script string, err error) {
	if meantAsFray(text, game) {
		return "", nil
	}
	f := read(&lang.Source{Name: "the paste", Text: text})
	if len(f.people)+len(f.weapons) == 0 {
		return "", nil
	}
	if len(f.faults) > 0 {
		return "", f.faults
	}
	result, err := write(Options{Game: game}, []*file{f})
	return result.Script, err
}

// meantAsFray tells a mistyped statement, which may well hold a UPP, from a stat block.
func meantAsFray(text string, game interp.Knowledge) bool {
	vocabulary := game.Language.Vocabulary()
	isAlone := !strings.Contains(strings.TrimSpace(text), "\n")
	for l := range strings.Lines(text) {
		word, rest, _ := strings.Cut(strings.TrimSpace(l), " ")
		isKeyword := vocabulary.Keyword(spell.Fold(word)) != nil
		switch {
		case isKeyword && rest != "" && word == strings.ToLower(word), strings.Contains(rest, " upp "):
			return true
		case isAlone && (isKeyword || game.Find(word) != nil):
			return true
		}
	}
	return false
}
