package compile

import (
	"cmp"
	"fmt"
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// checkVerbWord refuses a word that a script's verb could not be used by.
func (c *Compiler) checkVerbWord(word string) error {
	base := c.Language.Base
	if form := base.Vocabulary.Verb(word); form != nil && form.Word != word {
		return fmt.Errorf("%s is another word for the built-in verb %s; give the verb another name", word, form.Word)
	}
	isEvent := func(e Event) bool { return e.Word == word && e.subject&anAction == 0 }
	if slices.ContainsFunc(builtInEvents, isEvent) {
		return fmt.Errorf("%s is an event, and cannot be a verb; to act on it, write a rule", word)
	}
	if slices.ContainsFunc(base.Book.Verbs, func(v *rules.Verb) bool { return v.Word == word && v.Manner != rules.Acts }) {
		return fmt.Errorf("%s is one of Fray's own statements; give the verb another name", word)
	}
	return nil
}

func (c *Compiler) outlineVerb(s *lang.VerbDecl) (*rules.AddedVerb, func()) {
	v := &rules.AddedVerb{Kinds: lang.Keys(s.For)}
	v.Verb = rules.Verb{Word: s.Name.Key, Help: s.Help, Event: s.Name.Key, Composite: true, Added: true, Targets: reachOf(s)}
	builtIn := c.Language.Base.Book.Verbs
	if i := slices.IndexFunc(builtIn, func(b *rules.Verb) bool { return b.Word == v.Word }); i >= 0 {
		v.CountsTags, v.Event = true, cmp.Or(builtIn[i].Event, v.Word)
	}
	var defaults []func()
	for _, option := range s.Options {
		o, compile := c.outlineOption(option)
		v.Options, defaults = append(v.Options, o), append(defaults, compile)
	}
	v.Options = append(v.Options, rules.DM, rules.Rolls)

	block := &machine.VerbBlock{Several: s.Several}
	deed := rules.Deed{Rule: block, Fallen: v.Event != rules.AttackEvent}
	v.Prepare = func(*rules.Call) (rules.Deed, error) { return deed, nil }

	return v, func() {
		c.kindsOf(s.For, false)
		if len(s.Options) > maxOptions {
			c.Report(c.Place(s.Options[maxOptions].Name), "too many options: the limit is %d for one verb", maxOptions)
		}
		for _, compile := range defaults {
			compile()
		}
		setting := Setting{Context: lang.Context{InRule: true}, This: ThisOfVerb(&v.Verb), InVerb: true, OwnFigures: c.InKind}
		setting.Parties, setting.Untested = 2, true
		if s.Several {
			setting.Parties = 1
		}
		block.Routine = *c.Routine(s, setting, nil, s.Body, meAndFoe[0], cmp.Or(s.Target, &lang.Var{}))
	}
}

func reachOf(s *lang.VerbDecl) rules.Reach {
	switch {
	case s.Several:
		return rules.SomeTargets
	case s.Target != nil:
		return rules.OneTarget
	}
	return rules.NoTarget
}

const maxOptions = 100

// takenOptions are the words that every verb has a meaning for.
var takenOptions = []string{"dm", "rolls", "total", "for", "saves", "mode", "targets", "success", "hits", "effect"}

func (c *Compiler) outlineOption(s *lang.Option) (*rules.Option, func()) {
	holds, constant := c.foresee(s.Value)
	o, formula := rules.OptionOf(c.Language.Vocabulary.Spelling(s.Name.Key), holds, ""), new(machine.Formula)
	o.Live = true
	if constant.Type() != rules.NoType {
		o.Help = constant.Literal() + " by default"
	}
	o.Otherwise = func(a *rules.Action) rules.Value { return machine.HostOf(a.World).Work(formula, a.Actor.AsValue()) }
	return &o, func() {
		c.checkLength(s.Name)
		if slices.Contains(takenOptions, o.Word) {
			c.Report(c.Place(s.Name), "every verb already has %s; give the option another name", o.Word)
		}
		*formula, _ = c.formula(s.Value, ofCombatant, func(x lang.Expr) Expr {
			return c.statValue(x, &rules.AddedStat{Word: o.Word, Holds: holds})
		})
	}
}

func (c *Compiler) verbDecl(s *lang.VerbDecl) step {
	o := c.reach(s, s.Name)
	if o == nil {
		return nil
	}
	if o.first {
		c.unit.Verbs = append(c.unit.Verbs, o.Addition.(*rules.AddedVerb))
	}
	return adding(o, c.declaration("verb", s, s.Name, s.For, s.Help))
}
