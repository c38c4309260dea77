package compile

import (
	"errors"
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
	"fray/rules/dice"
)

// This is what `this` stands for in a rule, a verb or a block of a kind.
type This struct {
	Subject Subjects
	Event   string        // as messages name it
	Before  bool          // its open facts may be assigned
	After   bool          // the event is over
	Rule    *machine.Rule // nil unless it is one
	Verbs   []*rules.Verb // whose options are facts

	listed   []fact
	listedIn *Language
}

func (c *Compiler) isThis(x lang.Expr) bool {
	name, ok := x.(*lang.Name)
	return ok && c.This != nil && spell.Same(name.Text, "this")
}

func (t *This) isOfDamageBlock() bool { return t.Subject == aHit && t.Rule == nil }

// Facts returns the words of the facts, each once.
func (t *This) Facts(l *Language) (words []string) {
	for _, f := range t.facts(l) {
		if !slices.Contains(words, f.word) {
			words = append(words, f.word)
		}
	}
	return words
}

// facts returns what it holds. Of several with one word, the first serves.
func (t *This) facts(l *Language) []fact {
	if t.listedIn != l {
		t.listed, t.listedIn = t.list(l), l
	}
	return t.listed
}

func (t *This) list(l *Language) (all []fact) {
	if t.After && t.Subject&anAction != 0 {
		for _, word := range l.LastProperties() {
			r, _ := l.outcomeReading(word)
			read := func(m *machine.Machine) rules.Value { return r.read(m, &m.Occasion.Action.Outcome) }
			all = append(all, fact{word: word, is: r.of, read: read})
		}
	}
	for _, f := range slices.Concat(hitFacts, actionFacts) {
		if f.of&t.Subject != 0 && (t.After || !f.afterwards) {
			all = append(all, f)
		}
	}
	return append(all, t.options()...)
}

func (t *This) options() (all []fact) {
	var words []string
	types := map[string]*typeOf{}
	for _, verb := range t.Verbs {
		for _, o := range verb.Options {
			if o.Unnamed || machine.IsReal(lang.Key(o.Word)) {
				continue
			}
			if types[o.Word] == nil {
				types[o.Word], words = new(typeOf), append(words, o.Word)
			}
			types[o.Word].add(o.Type())
		}
	}
	for _, word := range words {
		all = append(all, optionFact(word, types[word].Type))
	}
	return all
}

// fact returns the fact of a name, or nil with its error reported.
func (c *Compiler) fact(name *lang.Var) *fact {
	word, all := c.Language.Vocabulary.Spelling(name.Key), c.This.facts(c.Language)
	c.noteRead(word, name)
	if _, ofOutcome := c.Language.outcomeReading(word); ofOutcome {
		c.ReadsOutcomes = true
	}
	if i := slices.IndexFunc(all, func(f fact) bool { return f.word == word }); i >= 0 {
		return &all[i]
	}
	over := This{Subject: c.This.Subject, After: true, Verbs: c.This.Verbs}
	switch words := c.This.Facts(c.Language); {
	case c.This.Before && c.This.Rule != nil && slices.Contains(over.Facts(c.Language), word):
		c.Report(c.Place(name), "this.%s is not known until afterwards: read it in an `after` rule", word)
	case len(words) == 0:
		c.Report(c.Place(name), "%s has no facts for `this` to hold", c.This.Event)
	default:
		c.Report(c.Place(name), "%s has no fact %s%s", c.This.Event, name.Name, spell.Choices(word, words))
	}
	return nil
}

func (c *Compiler) readFact(name *lang.Var) Expr {
	f := c.fact(name)
	if f == nil {
		return broken
	}
	if rule := c.This.Rule; rule != nil {
		rule.Facts = append(rule.Facts, asSeen(f, c.tests[name]))
	}
	if f.word == "through" && c.This.isOfDamageBlock() { // which may be run with no Hit
		e := Expr{Type: f.is, Eval: func(m *machine.Machine) rules.Value { return rules.Number(m.Through) }}
		return c.shownBy(e, func(b *machine.Binding) rules.Dial { return &b.Through })
	}
	if !f.isOption || f.is == rules.NoType {
		return Expr{Type: f.is, Eval: f.read}
	}
	at := c.Place(name)
	return Expr{Type: f.is, Eval: func(m *machine.Machine) rules.Value { return f.readOption(m, at) }}
}

// readOption is read for an option, whose verb may have been declared again since.
func (f *fact) readOption(m *machine.Machine, at *lang.Place) rules.Value {
	v := f.read(m)
	switch {
	case v.Type() == rules.NumberType && f.is == rules.DiceType:
		return asDice(m, v, f.word, at)
	case v.Type() != f.is && v.Type() != rules.BlankType:
		m.Fail(at, "this.%s is %s, and this was written when it could only be %s; declare this again", f.word, v.Describe(), f.is)
	}
	return v
}

// asSeen returns as much of a fact as one reading of it can tell. test may be nil.
func asSeen(f *fact, test *lang.Link) func(*machine.Machine) rules.Value {
	if test == nil || f.is != rules.NumberType {
		return f.read
	}
	op, n := test.Op, test.X.(*lang.Int).Value
	return func(m *machine.Machine) rules.Value { return rules.Truth(machine.Holds(op, f.read(m).Int(), n)) }
}

func (c *Compiler) assignFact(s *lang.Assign) machine.Code {
	name := s.Property.Name
	f, at := c.fact(name), c.Place(s)
	if f == nil {
		return machine.Code{}
	}
	switch {
	case c.This.After:
		c.Report(c.Place(name), "it is too late to change this.%s: only a `before` rule can", f.word)
	case c.This.Before && c.This.Subject == aHit && f.word == "damage":
		c.Report(c.Place(name), "the damage has already been rolled; to change it, assign this.amount")
	case !c.This.mayAssign(f):
		c.Report(c.Place(name), "this.%s can be read here, but not changed", f.word)
	}
	if f.is == rules.NumberType {
		return c.assignNumberFact(s, f)
	}
	value := c.factValue(s, f)
	return plain(func(m *machine.Machine) machine.Flow {
		m.MayChange(at)
		f.store(m, value(m), at)
		return machine.Onward
	})
}

func (f *fact) store(m *machine.Machine, v rules.Value, at *lang.Place) {
	if err := f.assign(m, v, at); err != nil {
		refuseFact(m, f.word, err, at)
	}
}

func (c *Compiler) assignNumberFact(s *lang.Assign, f *fact) machine.Code {
	at, valueAt, operand := c.Place(s), c.Place(s.Value), c.Expr(s.Value)
	if f.isDM && s.Change != lang.Becomes && operand.Type == rules.NumberType && !CallsFunction(s.Value) {
		op := operatorOf(s.Change)
		return c.builtStep(func(b *machine.Binding) step { return changeDM(operand.number(b), op, valueAt) })
	}
	value := c.changed(s, operand, func() Expr { return Expr{Type: f.is, Eval: f.read} })
	value = c.Convert(value, s.Value, f.is, "this."+f.word)
	return c.builtStep(func(b *machine.Binding) step {
		n := value.number(b)
		return func(m *machine.Machine) machine.Flow {
			m.MayChange(at)
			f.store(m, rules.Number(m.Bounded(n.Get(m), valueAt)), at)
			return machine.Onward
		}
	})
}

// changeDM returns the step of `this.dm +=` or `-=`, which is the commonest statement in a rule.
//
//go:noinline
func changeDM(operand Number, op lang.Op, at *lang.Place) step {
	c := &struct {
		Number
		op lang.Op
		at *lang.Place
	}{operand, op, at}
	return func(m *machine.Machine) machine.Flow {
		n, a := c.Get(m), action(m)
		a.AmendDM(m.Bounded(m.Arithmetic(c.op, a.DM(), n, c.at), c.at), ruleName(m))
		return machine.Onward
	}
}

func (c *Compiler) factValue(s *lang.Assign, f *fact) evaluator {
	what, at := "this."+f.word, c.Place(s.Value)
	if f.is == rules.DiceType && s.Change == lang.Becomes {
		return c.keptDice(s.Value, what, true).Eval
	}
	value := c.changed(s, c.Expr(s.Value), func() Expr { return Expr{Type: f.is, Eval: f.read} })
	switch f.is {
	case rules.NoType:
		return c.Rolled(value, s.Value).Eval
	case rules.DiceType:
		return func(m *machine.Machine) rules.Value { return asDice(m, value.Eval(m), what, at) }
	}
	return c.Convert(value, s.Value, f.is, what).Eval
}

// asDice returns kept dice, or a number as dice that always come to it.
func asDice(m *machine.Machine, v rules.Value, what string, at *lang.Place) rules.Value {
	if v.Type() == rules.DiceType {
		return v
	}
	return rules.Dice(dice.Sum{Plus: m.Figure(v, what, at)})
}

func refuseFact(m *machine.Machine, word string, err error, at *lang.Place) {
	inapplicable, ok := errors.AsType[*rules.Inapplicable](err)
	if !ok {
		m.Must(at, err)
	}
	if m.Narrating() {
		m.Emit(rules.Noted{Text: "this." + word + " is left as it is: " + inapplicable.Why, Detail: true})
	}
}
