package assist

import (
	"strings"

	"fray/interp"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// combatantPage lists what someone can do. It reads no stat, as that may run a script's code.
func combatantPage(known interp.Knowledge, who *rules.Combatant) Page {
	book, vocabulary := known.Language.Rulebook(), known.Language.Vocabulary()
	kinds, name := kindsOf(book, who), vocabulary.Quote(who.Name())
	page := Page{
		Title: name + " (" + who.Kind().Word + ", " + known.World.SideName(who.Side()) + ")",
		Text:  "Write `" + name + " VERB`. `help VERB` gives its options, and `show " + name + "` the figures.",
	}
	inPlay := kindsInPlay(known)
	for _, form := range formsIn(known.Language, lang.Actions) {
		verb := kinds[0].Verb(form.Word)
		if verb != nil && form.IsAction() && !isForeign(book, verb, inPlay) {
			usage := strings.TrimPrefix(form.Usage(), "NAME ")
			page.Rows = append(page.Rows, [2]string{repeated().ReplaceAllString(usage, "..."), firstSentence(verbHelp(form, kinds))})
		}
	}
	if page.Rows == nil {
		page.Text = who.Name() + " has no verb to act with here. `show " + name + "` gives the figures."
	}
	var weapons []string
	for _, weapon := range who.Weapons() {
		if weapon.Name != "" {
			weapons = append(weapons, vocabulary.Quote(weapon.Name))
		}
	}
	page.addList("weapons", weapons)
	theirs := declarationsOf(known).inForce().that(func(d *declared) bool { return d.distance(kinds[0]) >= 0 })
	page.addList("stats", theirs.of(aStat).names())
	page.addList("rules", theirs.of(aRule).names())
	return page
}

// repeated is the end of TARGET[, TARGET]..., which a list of verbs has no room for.
var repeated = spell.PatternOf(`\[, \w+\]\.\.\.`)
