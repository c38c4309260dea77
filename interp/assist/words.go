package assist

import (
	"slices"

	"fray/interp"
	"fray/interp/internal/compile"
	"fray/lang"
	"fray/rules"
)

// kindsOf returns a combatant's kind or, for nobody, every kind.
func kindsOf(book *rules.Rulebook, c *rules.Combatant) []*rules.Kind {
	if c == nil {
		return book.Kinds
	}
	return []*rules.Kind{c.Kind()}
}

// kindsInPlay returns the kinds of those who are not gone.
func kindsInPlay(known interp.Knowledge) []*rules.Kind {
	present := map[string]bool{}
	for c := range known.World.Everyone {
		if c.Status() != rules.Gone {
			present[c.Kind().Word] = true
		}
	}
	return known.Language.Rulebook().KindsThat(func(kind *rules.Kind) bool { return present[kind.Word] })
}

// kindsAtHand returns the kinds in a game that have a use for a statement or, if none has, every kind.
func kindsAtHand(known interp.Knowledge, form *lang.Form) []*rules.Kind {
	book, inPlay := known.Language.Rulebook(), kindsInPlay(known)
	kinds := slices.DeleteFunc(slices.Clone(inPlay), func(kind *rules.Kind) bool {
		return isForeign(book, kind.Verb(form.Word), inPlay)
	})
	if len(usersOf(book, form, kinds)) == 0 {
		return book.Kinds
	}
	return kinds
}

// isForeign reports whether a verb, which may be nil, is of another system than those in play.
// A player has such verbs, as a player belongs to any system.
func isForeign(book *rules.Rulebook, verb *rules.Verb, inPlay []*rules.Kind) bool {
	system := systemOf(book, verb)
	if system == nil || slices.ContainsFunc(inPlay, func(kind *rules.Kind) bool { return kind.System() == system }) {
		return false
	}
	return slices.ContainsFunc(inPlay, func(kind *rules.Kind) bool { return kind.System() != nil })
}

func ruleNames(known interp.Knowledge) (names []string) {
	for _, d := range declarationsOf(known).of(aRule) {
		names = append(names, d.name.Name)
	}
	return names
}

// verbsOf returns what a form's word makes each of some kinds do.
func verbsOf(form *lang.Form, kinds []*rules.Kind) (verbs []*rules.Verb) {
	for _, kind := range kinds {
		if verb := kind.Verb(form.Word); verb != nil && !slices.Contains(verbs, verb) {
			verbs = append(verbs, verb)
		}
	}
	return verbs
}

func isVerb(book *rules.Rulebook, form *lang.Form) bool { return verbsOf(form, book.Kinds) != nil }

// usersOf returns those among some kinds that a statement can be about.
func usersOf(book *rules.Rulebook, form *lang.Form, kinds []*rules.Kind) []*rules.Kind {
	if !isVerb(book, form) {
		return kinds
	}
	return slices.DeleteFunc(slices.Clone(kinds), func(kind *rules.Kind) bool { return kind.Verb(form.Word) == nil })
}

// optionsOf returns the options that the rules have registered for a statement about some kinds.
func optionsOf(book *rules.Rulebook, form *lang.Form, kinds []*rules.Kind) (options []*rules.Option) {
	if kind := book.Kind(form.Word); kind != nil {
		return kind.Options()
	}
	if gear := book.Gear(form.Word); gear != nil {
		return book.GearOptions(gear)
	}
	for _, verb := range verbsOf(form, kinds) {
		options = append(options, verb.Options...)
	}
	return options
}

// optionsAt returns the registered options that a key of a statement stands for. Each kind may have its own.
func optionsAt(book *rules.Rulebook, form *lang.Form, key lang.Key, kinds []*rules.Kind) (options []*rules.Option) {
	for _, option := range optionsOf(book, form, kinds) {
		if option.Word == string(key) && !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	return options
}

func keyOf(part *lang.Part) lang.Key {
	if part.Word != "" {
		return part.Word
	}
	return part.Slots[0].Key
}

// takersOf returns those among some kinds for whom a statement has a part.
func takersOf(book *rules.Rulebook, form *lang.Form, part *lang.Part, kinds []*rules.Kind) []*rules.Kind {
	users := usersOf(book, form, kinds)
	if optionsAt(book, form, keyOf(part), book.Kinds) == nil {
		return users
	}
	return slices.DeleteFunc(slices.Clone(users), func(kind *rules.Kind) bool {
		options := optionsAt(book, form, keyOf(part), []*rules.Kind{kind})
		if slices.Contains(options, rules.SetWith) {
			return !slices.ContainsFunc(kind.Stats, func(stat *rules.Stat) bool { return stat.PerWeapon })
		}
		return options == nil
	})
}

// place is a slot of one of Fray's own statements, which no system registers.
type place struct {
	statement string
	key       lang.Key
}

var (
	planTarget  = place{"plan", lang.Target}
	ruleName    = place{"rule", lang.Subject}
	ruleValue   = place{"rule", lang.Value}
	helpTopic   = place{"help", lang.Subject}
	ambushSide  = place{"initiative", "ambush"}
	exportsSide = place{"export", "side"}
)

// choicesAt returns the words that a slot takes, where those are the same in every game.
func choicesAt(book *rules.Rulebook, form *lang.Form, key lang.Key, kinds []*rules.Kind) (words []string) {
	switch (place{form.Word, key}) {
	case planTarget:
		return rules.TargetingNames
	case ruleName:
		return settingNames(book)
	}
	for _, option := range optionsAt(book, form, key, kinds) {
		if option == rules.SetWhat {
			return rules.StatWords(kinds, rules.Settable)
		}
		for _, choice := range option.Choices {
			if !slices.Contains(words, choice) {
				words = append(words, choice)
			}
		}
	}
	return words
}

func settingNames(book *rules.Rulebook) (names []string) {
	for _, setting := range book.Settings {
		names = append(names, setting.Word)
	}
	return names
}

// systemOf returns the first system that has a verb, or nil.
func systemOf(book *rules.Rulebook, verb *rules.Verb) *rules.System {
	for _, system := range book.Systems {
		if slices.Contains(system.Verbs, verb) {
			return system
		}
	}
	return nil
}

// subjectOf returns a command's actor or else whom it names first, if that is known.
func subjectOf(known interp.Knowledge, cmd *lang.Command) *rules.Combatant {
	if cmd == nil || len(cmd.Args) == 0 {
		return nil
	}
	first := &cmd.Args[0]
	if first.Slot == nil || first.Slot.Type != lang.Who {
		return nil
	}
	return known.Find(nameIn(first))
}

// nameIn returns the name or word that an argument spells out, or "".
func nameIn(arg *lang.Arg) string {
	if arg == nil {
		return ""
	}
	name, _ := compile.LiteralName(arg.Value)
	return name
}
