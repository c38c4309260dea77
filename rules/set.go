package rules

import (
	"fmt"
	"slices"
	"strings"

	"fray/lang/spell"
)

// The options of `set`.
var (
	SetWhat  = &Option{Word: "property", Takes: Word, Unnamed: true, Required: true, Hint: "PROPERTY", Suggest: settables}
	SetTo    = &Option{Word: "value", Takes: Open, Unnamed: true, Required: true, Live: true, Hint: "VALUE"}
	SetExtra = &Option{Word: "extra", Takes: Open, Unnamed: true, Hint: "N|false"}
	SetWith  = &Option{Word: "with", Takes: Arms, AnyGear: true,
		Help: "for a figure that each weapon has: which one; the first by default"}
)

var setVerb = &Verb{
	Word: "set", Manner: Is, Options: []*Option{SetWhat, SetTo, SetExtra, SetWith},
	Help: "Sets a figure, or anything that a declaration can say; false after a weapon or the like takes it away. " +
		"A characteristic set above its maximum raises the maximum, and full_ before a figure sets it as declared.",
	Example: sample + "set Vera status down",
	Prepare: prepareSet,
}

func settables(w *World, c *Combatant) (words []string) {
	if c != nil {
		return c.kind.Words(Settable)
	}
	for _, kind := range w.book.Kinds {
		words = append(words, kind.Words(Settable)...)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func prepareSet(call *Call) (Deed, error) {
	word := call.Text(SetWhat)
	stat, err := call.Actor.Settable(word)
	if err != nil {
		return Deed{}, err
	}
	edit := Edit{Value: call.Value(SetTo), Extra: call.Value(SetExtra), With: call.Weapon(SetWith)}
	if edit.With != nil && !stat.PerWeapon {
		return Deed{}, Refuse(SetWith.Word, "`with` goes with %s", spell.All(perWeapon(call.World.book)))
	}
	play := func(a *Action) { a.edit(stat, Edit{Value: a.Value(SetTo), Extra: edit.Extra, With: edit.With}) }
	return Deed{Rule: Play(play)}, call.Actor.checkEdit(stat, edit)
}

func perWeapon(book *Rulebook) (words []string) {
	for _, kind := range book.Kinds {
		for _, s := range kind.Stats {
			if s.PerWeapon && s.allows(Settable) && !slices.Contains(words, s.Word) {
				words = append(words, s.Word)
			}
		}
	}
	return words
}

// Settable returns the stat that a word sets, or says whose it is.
func (c *Combatant) Settable(word string) (*Stat, error) {
	key := spell.Standard(strings.ToLower(word))
	if s := c.kind.Settable(key); s != nil {
		return s, nil
	}
	if s := c.kind.Property(key); s != nil && s.Added {
		return nil, Refuse(SetWhat.Word, "%s is worked out whenever it is read, and cannot be changed", key)
	}
	able := c.world.book.KindsThat(func(k *Kind) bool { return k.Settable(key) != nil })
	if len(able) == 0 {
		return nil, Refuse(SetWhat.Word, "%s cannot be set%s", Text(word).Quoted(), spell.Choices(key, c.kind.Words(Settable)))
	}
	switch lacked := able[0].Settable(key).Lacked; {
	case lacked != "":
		return nil, &Error{Message: fmt.Sprintf(lacked, c.Name(), c.kind.Phrase)}
	case able[0].Settable(key).cell == sizeCell:
		return nil, Refuse("", "%s is %s, and only %s have a size to set", c.Name(), c.kind.Phrase, Plurals(able))
	}
	return nil, Refuse("", "%s needs %s, and %s is %s", key, phrases(able), c.Name(), c.kind.Phrase)
}

// checkEdit refuses a value that a stat could never take.
func (c *Combatant) checkEdit(s *Stat, e Edit) error {
	if s.Restated() {
		_, err := c.amendmentOf(s, e)
		return err
	}
	if e.Extra.typ != NoType {
		return refuseExtra(s.Word, false)
	}
	option := s.Option
	if s.Gauge {
		option.Min = 0 // it may run down to nothing, though it cannot start there
	}
	if _, err := c.world.accept(&option, Arg{Value: e.Value}, c.kind.system); err != nil {
		return About(SetTo.Word, err)
	}
	if s.CheckSet == nil {
		return nil
	}
	return s.CheckSet(c, e)
}

// edit makes the GM's change to a stat of the action's subject.
func (a *Action) edit(s *Stat, e Edit) {
	c := a.Actor
	if err := c.checkEdit(s, e); err != nil {
		a.Fail(err)
		return
	}
	before := observed{size: c.Size()}
	if !a.apply(s, e) {
		return
	}
	if a.Narrating() {
		a.Tell(Edited{c.Card()})
	}
	a.altered(c, before)
}

// apply makes a change that has been checked, and reports whether it could be made.
func (a *Action) apply(s *Stat, e Edit) bool {
	switch c := a.Actor; {
	case c.Status() == Gone && !c.Is(Player):
		a.Fail(RefuseNow(AboutTarget, "%s is gone; declare it again to bring it back", c.Name()))
	case s.Added:
		s.put(c, e.Value)
		if c.kind.ownSize != nil {
			c.settle()
		}
	case s.Restated() || s.Kept == OnSheet && s.Set == nil:
		a.Fail(c.restate(s, e))
	case s.Set != nil:
		a.Fail(s.Set(c, e))
	default:
		a.Fail(s.store(c, e))
	}
	return a.err == nil
}

// store is Set for a stat that has none of its own.
func (s *Stat) store(c *Combatant, e Edit) error {
	if s.Kept == InValue {
		c.PutValue(s, e.Value)
		return nil
	}
	n := e.Value.n
	if s.Takes == Choice {
		n, _ = s.Choose(e.Value) // checkEdit has passed it
	}
	c.put(s.cell, n)
	c.pin(s)
	if s.Gauge {
		c.put(s.cell+1, max(n, c.full(s)))
		c.settle()
	}
	return nil
}

func (c *Combatant) settle() {
	if c.kind.Settle != nil {
		c.kind.Settle(c)
	}
}

func setSide(c *Combatant, e Edit) error {
	w, name := c.world, e.Value.Text()
	if side := w.FindSide(name); c.Standing() && side != c.Side() {
		if err := c.mayStandOn(side); err != nil {
			return err
		}
	}
	c.Join(w.sideNamed(name))
	return nil
}

// Declaration returns the options with which an export declares the combatant. The weapons come last but for the side.
func (c *Combatant) Declaration() (args []Arg) {
	var weapons []Arg
	for _, s := range c.kind.declared {
		switch {
		case s == Carried:
			weapons = s.written(c)
		case s == SideStat:
			args = slices.Concat(args, weapons, s.written(c))
		default:
			args = append(args, s.written(c)...)
		}
	}
	return args
}

func (s *Stat) written(c *Combatant) (args []Arg) {
	switch {
	case s.Written != nil:
		return s.Written(c)
	case s.Kept == OnSheet:
		for e := range c.sheet.entries.All(&s.Option) {
			if s.Takes != Flag || e.Value.Holds() {
				args = append(args, Arg{s.Word, e.Value, e.Count})
			}
		}
		return args
	case s.Kept != InCell:
		return nil
	case s.Gauge && (c.full(s) != 0 || s.Default != 0):
		return []Arg{With(s.Word, c.full(s))}
	case !s.Gauge && c.states(s):
		return []Arg{{Word: s.Word, Value: s.stored(c)}}
	}
	return nil
}

// Edits returns the `set` requests that an export needs after the Declaration.
func (c *Combatant) Edits() (edits [][]Arg) {
	for _, s := range c.kind.Stats {
		for _, e := range s.edits(c) {
			args := []Arg{WithText(SetWhat.Word, s.Word), {Word: SetTo.Word, Value: e.Value}}
			if e.With != nil {
				args = append(args, Arg{Word: SetWith.Word, Value: e.With.value})
			}
			edits = append(edits, args)
		}
	}
	return edits
}

func (s *Stat) edits(c *Combatant) []Edit {
	if s.Edits != nil {
		return s.Edits(c)
	}
	if s.Access&Settable == 0 || s.Kept != InCell || s.Access&Declarable != 0 && !s.Gauge {
		return nil
	}
	fresh := s.Default
	if s.Gauge {
		fresh = c.full(s)
	}
	if c.now(s) == fresh {
		return nil
	}
	return []Edit{{Value: s.stored(c)}}
}
