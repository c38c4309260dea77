package compile

import (
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

const never = rules.Nesting

// Event is something that a rule can wait for.
type Event struct {
	Word          string
	subject       Subjects
	before, after rules.Point // or never
	cancellable   bool
}

var builtInEvents = []Event{
	{rules.AttackEvent, anAttack, rules.BeforeAction, rules.AfterAction, true},
	{rules.CheckEvent, aCheck, rules.BeforeAction, rules.AfterAction, true},
	{"miss", aMiss, rules.BeforeMiss, never, false},
	{"damage", aHit, rules.BeforeDamage, rules.AfterDamage, true},
	{"fall", aFall, never, rules.AfterFall, false},
	{"initiative", anInitiative, rules.BeforeInitiative, never, false},
	{"turn", 0, rules.BeforeTurn, rules.AfterTurn, true},
	{"round", 0, rules.BeforeRound, rules.AfterRound, false},
	{"fight", 0, rules.BeforeFight, rules.AfterFight, false},
}

// eventSlips are the words that GMs try for an event.
var eventSlips = map[string]string{
	"hit": "damage", "hits": "damage", "hurt": "damage", "wound": "damage", "wounded": "damage", "damaged": "damage",
	"death": "fall", "die": "fall", "dies": "fall", "dead": "fall", "kill": "fall", "down": "fall",
	"test": "check", "roll": "check", "combat": "fight", "battle": "fight", "fail": "miss",
}

func verbEvent(word string) Event {
	return Event{word, aVerb, rules.BeforeAction, rules.AfterAction, true}
}

// Events returns the built-in events, and then those of a script's verbs.
func Events(book *rules.Rulebook) []Event {
	events := slices.Clone(builtInEvents)
	for _, verb := range book.Verbs {
		if verb.Added && !slices.ContainsFunc(events, func(e Event) bool { return e.Word == verb.Event }) {
			events = append(events, verbEvent(verb.Event))
		}
	}
	return events
}

// This returns what `this` stands for in a rule of the event.
func (e Event) This(book *rules.Rulebook, after bool) *This {
	t := &This{Subject: e.subject, Event: e.Word, Before: !after, After: after}
	for _, verb := range book.Verbs {
		behindHit := e.subject == aHit && (verb.Event == rules.AttackEvent || verb.Added || verb.Manner == rules.Suffers)
		behindMiss := e.subject == aMiss && !verb.Added && verb.Event != ""
		if verb.Event == e.Word || behindHit || behindMiss {
			t.Verbs = append(t.Verbs, verb)
		}
	}
	return t
}

// event returns the event that a rule names, and whether there is one.
func (c *Compiler) event(name *lang.Var, moment string) (Event, bool) {
	var words []string
	for _, e := range Events(c.Book) {
		if e.Word == name.Key {
			return e, true
		}
		words = append(words, e.Word)
	}
	meant := eventSlips[name.Key]
	if form := c.Language.Vocabulary.Verb(name.Key); form != nil {
		if i := slices.IndexFunc(c.Book.Verbs, func(v *rules.Verb) bool { return v.Word == form.Word && v.Event != "" }); i >= 0 {
			meant = c.Book.Verbs[i].Event
		}
	}
	switch {
	case c.resolver.Excuses(name.Key):
	case meant != "":
		c.Report(c.Place(name), "unknown event %s; did you mean `%s %s`?", name.Name, moment, meant)
	default:
		c.Report(c.Place(name), "unknown event %s%s", name.Name, spell.Choices(name.Key, words))
	}
	return Event{}, false
}

var meAndFoe = []*lang.Var{{Key: "me"}, {Key: "foe"}}

// rule compiles one, which may stand in a kind's block. It returns nil if it is faulty.
func (c *Compiler) rule(s *lang.RuleDecl, owner string) *machine.Rule {
	r := &machine.Rule{Name: s.Name.Name, Key: s.Name.Key, Owner: owner, Help: s.Help, Kinds: c.kindsOf(s.For, false)}
	if owner != "" {
		r.Kinds = []string{owner}
	}
	if c.Book.Setting(spell.Standard(r.Key)) != nil {
		c.Report(c.Place(s.Name), "%s is a setting; give the rule another name", r.Key)
	}
	c.checkLength(s.Name)
	c.ruleNames = append(c.ruleNames, r.Name)
	moment := "before"
	if s.After {
		moment = "after"
	}
	e, known := c.event(s.Event, moment)
	if !known {
		return nil
	}
	r.Event, r.OfVerb, r.Point = e.Word, e.subject&anAction != 0, e.before
	if s.After {
		r.Point = e.after
	}
	if r.Point == never && s.After {
		c.Report(c.Place(s.Event), "a rule comes only before %s; write `before %[1]s`", e.Word)
	} else if r.Point == never {
		c.Report(c.Place(s.Event), "a rule comes only after %s; write `after %[1]s`", e.Word)
	}
	r.IsMidway, r.IsSlight = r.Point == rules.BeforeDamage || r.Point == rules.BeforeMiss, isSlight(s.Body)
	this := e.This(c.Book, s.After)
	this.Rule = r
	c.resolver.NoteRule()
	r.Routine = c.Routine(s, Setting{
		Context: lang.Context{InRule: true}, This: this, Captures: true, Parties: 2, Untested: true, OwnFigures: owner != "",
		Cancellable: e.cancellable && !s.After, Midway: r.IsMidway,
	}, s.Cond, s.Body, meAndFoe...)
	r.Precondition = c.preconditionOf(s.Cond)
	return r
}

// isSlight reports whether a rule's block can change nothing but variables and this.dm.
func isSlight(body *lang.Block) bool {
	assignsMore := func(node lang.Node) bool {
		s, ok := node.(*lang.Assign)
		if !ok || s.Property == nil {
			return false
		}
		owner, isName := s.Property.X.(*lang.Name)
		return !isName || !spell.Same(owner.Text, "this") || s.Property.Name.Key != "dm"
	}
	return body != nil && onlyAssigns(body) && lang.Find(body, assignsMore) == nil
}

func (c *Compiler) ruleDecl(s *lang.RuleDecl) step {
	r, declaration := c.rule(s, ""), c.declaration("rule", s, s.Name, nil, s.Help)
	return func(m *machine.Machine) machine.Flow {
		m.MayChange(&r.At)
		m.Enact(r)
		m.Reach(declaration)
		return machine.Onward
	}
}

// CheckRuleName reports, once the whole script has been read, a name that is no rule's or setting's.
func (c *Compiler) CheckRuleName(name string, at *lang.Place) {
	if c.Trial || c.Trusted || c.mayComeLater() {
		return
	}
	c.later = append(c.later, func() {
		names := slices.Clone(c.ruleNames)
		for _, r := range c.Before.Rules.All() {
			names = append(names, r.Name)
		}
		if spell.Index(names, name) < 0 && !c.resolver.Excuses(spell.Fold(name)) {
			c.Report(at, "%s", UnknownRule(c.Book, name, names))
		}
	})
}

// UnknownRule words the refusal of a name that is no setting's, and not among those of a script's rules.
func UnknownRule(book *rules.Rulebook, name string, names []string) string {
	for _, setting := range book.Settings {
		names = append(names, setting.Word)
	}
	return "unknown rule " + rules.Text(name).Quoted() + spell.Choices(name, spell.QuoteAll(names))
}

func (c *Compiler) kindWords() (words []string) {
	for _, kind := range c.Book.Kinds {
		words = append(words, kind.Word)
	}
	return words
}

// kindsOf returns the words after `for`, and reports those that are no kind's.
func (c *Compiler) kindsOf(words []*lang.Var, orWeapons bool) []string {
	for _, word := range words {
		switch isWeapons := c.Book.Gear(word.Key) != nil; {
		case isWeapons && orWeapons || c.Book.Kind(word.Key) != nil || c.resolver.Excuses(word.Key):
		case isWeapons:
			c.Report(c.Place(word), "only a stat can be for weapons; in a rule, test this.weapon")
		default:
			c.Report(c.Place(word), "there is no kind %s%s", word.Name, spell.Choices(word.Key, c.kindWords()))
		}
	}
	return lang.Keys(words)
}
