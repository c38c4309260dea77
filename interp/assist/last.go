package assist

import (
	"slices"

	"fray/interp"
	"fray/lang/spell"
	"fray/rules"
)

var lastHelp = [][2]string{
	{"actor", "who acted or rolled, or a blank"},
	{"success", "whether it succeeded"},
	{"skipped", "whether the action was not made"},
	{"total", "the total of the final roll"},
	{"target", "the number that it needed"},
	{"effect", "its Effect"},
	{"natural", "its first dice, before modifiers; 0 with a called-out `total`"},
	{"faces", "the list of those dice, as kept and in the order rolled; empty if they were given as one sum"},
	{"dice", "how many dice were in a pool's first throw"},
	{"hits", "the attacks that hit, or a pool's successes"},
	{"damage", "what was really lost"},
	{"dropped", "how many stopped standing"},
}

func lastRows(language *interp.Language) [][2]string {
	rows := slices.Clone(lastHelp)
	for _, system := range language.Rulebook().Systems {
		for _, mark := range system.Marks {
			rows = append(rows, [2]string{mark.Word, "whether the roll was " + mark.Word + " (" + system.Name + ")"})
		}
	}
	return rows
}

func lastPage(language *interp.Language) Page {
	return Page{
		Title:   "last",
		Text:    "Write last.PROPERTY. `last` is the latest " + spell.List(whatSetsLast(language.Rulebook())) + ".",
		Rows:    lastRows(language),
		Example: "roll 2d6 + 1\nsay \"{last.faces} make {last.natural}, and {last.total} in all\"",
	}
}

func whatSetsLast(book *rules.Rulebook) []string {
	words := []string{"action", "roll"}
	for _, verb := range book.Verbs {
		setsLast := verb.Manner == rules.Undergoes || verb.Manner == rules.Suffers
		if setsLast && !slices.Contains(words, verb.Word) {
			words = append(words, verb.Word)
		}
	}
	return words
}
