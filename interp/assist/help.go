package assist

import (
	"fmt"
	"slices"
	"strings"

	"fray/interp"
	"fray/interp/internal/compile"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// Page is the help on one word.
type Page struct {
	Title   string
	Text    string
	Rows    [][2]string // options or the like, and what each does
	Example string      // a whole script

	// These are for what a script declares, which has no Example.
	From    string `json:",omitempty"` // its file and line
	Written string `json:",omitempty"`
}

// addList adds a row of words, if there are any.
func (p *Page) addList(label string, words []string) {
	if len(words) > 0 {
		p.Rows = append(p.Rows, [2]string{label, strings.Join(words, " ")})
	}
}

// Overview is the page for `help` alone.
func Overview(language *interp.Language) Page {
	page := Page{
		Title: "Fray",
		Text: "Declare who fights, then say what they do: NAME VERB TARGET. " +
			"`help WORD` explains any word below, an option, a weapon or a combatant. Tab completes.",
		Example: firstExample(language.Rulebook()),
	}
	for section, name := range lang.SectionNames {
		var words []string
		for _, form := range formsIn(language, lang.Section(section)) {
			words = append(words, form.Word)
		}
		page.Rows = append(page.Rows, [2]string{name, strings.Join(words, " ")})
	}
	page.Rows = append(page.Rows, [2]string{"Topics", strings.Join(topicTitles(language), " ")})
	return page
}

func formsIn(language *interp.Language, section lang.Section) (forms []*lang.Form) {
	for _, form := range language.Vocabulary().Forms() {
		if form.Section == section {
			forms = append(forms, form)
		}
	}
	return forms
}

// pageWords returns the words that have a page of their own.
func pageWords(language *interp.Language) []string {
	keywords := slices.Collect(language.Vocabulary().Words(false))
	verbs := slices.Collect(language.Vocabulary().Words(true))
	return slices.Concat(keywords, verbs, topicTitles(language))
}

// helpWords returns the pageWords, and the names in a game that have help.
func helpWords(known interp.Knowledge) []string {
	words := pageWords(known.Language)
	for _, d := range declarationsOf(known) {
		words = append(words, d.name.Name)
	}
	for c := range known.World.Everyone {
		if c.Status() != rules.Gone {
			words = append(words, c.Name())
		}
	}
	return words
}

// Help returns the pages on a word: a statement, topic, option, house rule, weapon, function or
// combatant, or whatever a script has declared. Those on a statement keep to the kinds that are in the game.
func Help(word string, known interp.Knowledge) ([]Page, error) {
	language := known.Language
	key := language.Vocabulary().Spelling(spell.Fold(word))
	pages := ownPages(known, key)
	if pages == nil {
		pages = mentions(known, key)
	}
	if f := builtInFunction(key); f != nil {
		pages = append(pages, f.page())
	}
	pages = append(pages, declaredPages(known, key)...)
	if who := known.Find(word); who != nil && who.Status() != rules.Gone {
		pages = append(pages, combatantPage(known, who))
	}
	if pages == nil {
		pages = coveringPages(language, key)
	}
	if pages != nil {
		return pages, nil
	}
	words := slices.Concat(helpWords(known), settingNames(language.Rulebook()), compile.BuiltIns())
	for _, weapon := range known.World.Weapons() {
		words = append(words, weapon.Name)
	}
	advice := spell.DidYouMean(word, slices.Values(words))
	return nil, fmt.Errorf("there is no help on %s%s", language.Vocabulary().Quote(word), advice)
}

// ownPages returns the page of a built-in statement or a topic, if there is one.
func ownPages(known interp.Knowledge, key string) []Page {
	book, vocabulary := known.Language.Rulebook(), known.Language.Vocabulary()
	for _, form := range []*lang.Form{vocabulary.Keyword(key), vocabulary.Verb(key)} {
		if form != nil && !form.Scripted {
			return statementPages(book, form, kindsAtHand(known, form))
		}
	}
	for _, topic := range topics(known.Language) {
		if topic.Title == key {
			return []Page{topic}
		}
	}
	return nil
}

// statementPages returns a built-in statement's page for some kinds, unless they all have a script's verb in its place.
func statementPages(book *rules.Rulebook, form *lang.Form, kinds []*rules.Kind) []Page {
	builtIn := slices.DeleteFunc(slices.Clone(kinds), func(kind *rules.Kind) bool {
		verb := kind.Verb(form.Word)
		return verb != nil && verb.Added
	})
	if len(usersOf(book, form, builtIn)) == 0 {
		return nil
	}
	return []Page{formPage(book, form, builtIn)}
}

func declaredPages(known interp.Knowledge, key string) (pages []Page) {
	vocabulary := known.Language.Vocabulary()
	all := declarationsOf(known).inForce()
	named := all.named(vocabulary, key)
	if form := vocabulary.Verb(key); form != nil && named == nil {
		named = all.named(vocabulary, form.Word).of(aVerb)
	}
	for _, d := range named {
		pages = append(pages, d.page(known.Language))
	}
	return pages
}

// mentions returns a page for each option, house rule and weapon of a name.
func mentions(known interp.Knowledge, key string) (pages []Page) {
	if page := optionPage(known.Language, key); page.Rows != nil {
		pages = append(pages, page)
	}
	if setting := known.Language.Rulebook().Setting(key); setting != nil {
		pages = append(pages, settingPage(setting))
	}
	for _, weapon := range known.World.Weapons() {
		if spell.Fold(weapon.Name) == key {
			pages = append(pages, weaponPage(known.Language, weapon))
		}
	}
	return pages
}

// coveringPages returns the page that explains an event, a fact, a property or a word of the grammar, if one does.
func coveringPages(language *interp.Language, key string) []Page {
	book := language.Rulebook()
	if event, exists := eventOf(book, key); exists {
		return []Page{eventPage(language, event)}
	}
	switch {
	case slices.Contains(language.LastProperties(), key):
		return []Page{lastPage(language)}
	case slices.Contains(rules.StatWords(book.Kinds, rules.Readable), key) || slices.Contains(fullWords(book.Kinds), key):
		return []Page{propertiesPage(language)}
	case key == "this" || helpIn(factHelp, key) != "":
		return []Page{factsPage(language)}
	case key == "before" || key == "after":
		return []Page{eventsPage(language)}
	case sort(key) == anOption:
		return []Page{formPage(book, language.Vocabulary().Keyword(string(aVerb)), book.Kinds)}
	case slices.Contains(lang.StateWords, key) || key == "in" || key == "list" || key == "lists":
		return []Page{expressionsPage}
	}
	return nil
}

// settingValue returns a value to try: the last choice, or one more than usual if that is allowed.
func settingValue(setting *rules.Setting) string {
	if setting.Takes == rules.Choice {
		return lang.QuoteTerm(setting.Choices[len(setting.Choices)-1])
	}
	if setting.Max != 0 && setting.Default == setting.Max {
		return setting.Written(setting.Min)
	}
	return setting.Written(setting.Default + 1)
}

func settingPage(setting *rules.Setting) Page {
	title := "rule " + setting.Word
	return Page{
		Title:   title,
		Text:    "A house rule: " + setting.Help + ".",
		Example: title + " " + settingValue(setting) + "\nrules",
	}
}

// firstExample returns the example of the first system that has one.
func firstExample(book *rules.Rulebook) string {
	for _, system := range book.Systems {
		if system.Example != "" {
			return system.Example
		}
	}
	return rules.Player.Example
}
