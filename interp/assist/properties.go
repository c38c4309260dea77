package assist

import (
	"slices"
	"strings"

	"fray/interp"
	"fray/rules"
)

// propertyHelp explains the properties of every kind that are no option of a declaration.
var propertyHelp = [][2]string{
	{"foes", "the list of the standing whom it can fight"},
	{"allies", "the list of the others standing on its side, or allied to it"},
	{"weapon", "its first weapon, or a blank"},
	{"weapons", "the list of its weapons"},
	{"vigour", "what `weakest` compares"},
	{"health", "its wounds, as `status` shows them"},
}

const propertiesExample = "player Vera\nroll 2d6\nsay \"{Vera.name} is {Vera.status}, and rolled {last.total}\""

func propertiesPage(language *interp.Language) Page {
	book := language.Rulebook()
	isShared := func(word string) bool {
		return !slices.ContainsFunc(book.Kinds, func(kind *rules.Kind) bool { return kind.Property(word) == nil })
	}
	page := Page{
		Title: "properties",
		Text: "Write NAME.PROPERTY. `full_` before a number gives its maximum, or its value as declared. " +
			"Where there is no combatant or weapon the value is a blank, each of whose properties is 0, false or empty.",
		Example: propertiesExample,
	}
	readable := rules.StatWords(book.Kinds, rules.Readable)
	page.addList("anyone", slices.DeleteFunc(readable, func(word string) bool { return !isShared(word) }))
	for _, kind := range book.Kinds {
		page.addList(kind.Word, slices.DeleteFunc(kind.Words(rules.Readable), isShared))
	}
	page.addList("a weapon", weaponProperties(book))
	for _, row := range propertyHelp {
		page.Rows = append(page.Rows, [2]string{"NAME." + row[0], row[1]})
	}
	return page
}

// weaponProperties returns what can be read of any sort of weapon, in order of the alphabet.
func weaponProperties(book *rules.Rulebook) []string {
	words := []string{"name"}
	for _, system := range book.Systems {
		if system.Gear == nil {
			continue
		}
		for _, option := range system.Gear.Options {
			words = append(words, option.Word)
		}
	}
	for _, stat := range book.WeaponStats {
		words = append(words, stat.Word)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// fullWords returns the properties that start with full_ and follow from a number of some kinds.
func fullWords(kinds []*rules.Kind) (words []string) {
	for _, word := range rules.StatWords(kinds, rules.Readable) {
		hasFull := func(kind *rules.Kind) bool { return kind.Property(word) != nil && kind.Property(word).HasFull() }
		if slices.ContainsFunc(kinds, hasFull) && !strings.HasPrefix(word, fullPrefix) {
			words = append(words, fullPrefix+word)
		}
	}
	return words
}

// settableFulls returns those of the fullWords that `set` takes.
func settableFulls(kinds []*rules.Kind) []string {
	settable := rules.StatWords(kinds, rules.Settable)
	return slices.DeleteFunc(fullWords(kinds), func(word string) bool {
		return !slices.Contains(settable, strings.TrimPrefix(word, fullPrefix))
	})
}

const fullPrefix = "full_"

// describeProperty says what a property of some owner is, or returns "".
func (s scope) describeProperty(of owner, word string) string {
	book := s.Language.Rulebook()
	switch {
	case of.this && slices.Contains(s.facts(), word):
		return describeFact(s.Language, s.this, word)
	case of.last:
		return helpIn(lastRows(s.Language), word)
	}
	for _, kind := range of.kinds {
		stat := kind.Property(word)
		switch {
		case stat == nil:
		case !stat.Added && helpIn(propertyHelp, word) != "":
			return helpIn(propertyHelp, word)
		case stat.Help != "":
			return stat.Help
		}
	}
	if !of.weapon {
		return ""
	}
	for _, stat := range book.WeaponStats {
		if stat.Word == word {
			return stat.Help
		}
	}
	if option := book.GearOption(word); option != nil {
		return option.Help
	}
	return ""
}
