package compile

import (
	"slices"
	"strings"

	"fray/interp/internal/machine"
	"fray/interp/internal/resolve"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// finder finds a combatant as the script runs.
type finder func(*machine.Machine) *rules.Combatant

// owner compiles an expression that names a combatant, with a further check of whom a literal name means, which may be nil.
func (c *Compiler) owner(x lang.Expr, check func(*machine.Machine, *rules.Combatant)) finder {
	at := c.Place(x)
	name, literal := LiteralName(x)
	if !literal {
		e, site := c.Expr(x), &machine.Operand{At: *at, Sym: machine.NoSymbol}
		return func(m *machine.Machine) *rules.Combatant {
			if e.isParty && m.Party(e.party) != nil {
				return m.Party(e.party)
			}
			return m.Known(machine.Arg{Value: e.Eval(m), Operand: site})
		}
	}
	sym, slip := c.People.Intern(name), c.slipOf(x)
	find := func(m *machine.Machine) *rules.Combatant {
		who := m.Named(sym)
		if who == nil {
			m.UnknownName(name, slip, at)
		}
		return who
	}
	if check == nil && !c.Maybe && c.resolver.HasDeclared(name) {
		return find
	}
	c.note(resolve.Use{Name: name, Read: func(m *machine.Machine) {
		if who := find(m); check != nil {
			check(m, who)
		}
	}})
	return find
}

// anyone is owner for where a blank will do, which gives nil.
func (c *Compiler) anyone(x lang.Expr) finder {
	if _, literal := LiteralName(x); literal {
		return c.owner(x, nil)
	}
	eval, site := c.Expr(x).Eval, &machine.Operand{At: *c.Place(x), Sym: machine.NoSymbol}
	return func(m *machine.Machine) *rules.Combatant {
		return m.KnownOrBlank(machine.Arg{Value: eval(m), Operand: site})
	}
}

// side compiles a side's name. It gives NoSide for a side that nobody has joined.
func (c *Compiler) side(x lang.Expr) func(*machine.Machine) rules.Side {
	name, at := c.word(x, "a side"), c.Place(x)
	bracketed := strings.HasPrefix(c.Source.Slice(at.Span), "(")
	find := func(m *machine.Machine) rules.Side { return m.FindSide(name.Eval(m).Text(), bracketed, at) }
	if name.Fixed {
		c.note(resolve.Use{Read: func(m *machine.Machine) { find(m) }})
	}
	return find
}

const (
	fullPrefix = "full_"
	sizeWord   = "size"
	weaponWord = "weapon"
)

// typeOf gathers the type that something has in several places.
type typeOf struct {
	rules.Type
	exists bool
}

func (t *typeOf) add(another rules.Type) {
	if t.exists && t.Type != another {
		another = rules.NoType
	}
	t.Type, t.exists = another, true
}

// propertyType returns the type that a property has for every kind and weapon that has it, and whether any does.
func (c *Compiler) propertyType(word string) (rules.Type, bool) {
	t := c.surveyOf(word).typeOf
	plain, isFull := strings.CutPrefix(word, fullPrefix)
	for _, stat := range c.Book.WeaponStats {
		if stat.Word == word {
			t.add(stat.Type())
		}
	}
	if o := c.Book.GearOption(word); o != nil {
		t.add(o.Type())
	}
	for _, stat := range c.pending {
		if stat.Word == word || isFull && stat.Word == plain {
			t.add(stat.Holds)
		}
	}
	return t.Type, t.exists
}

// mayComeLater reports whether the code runs only after later entries have had their chance to declare what it names.
func (c *Compiler) mayComeLater() bool { return c.Lenient && c.Deferred }

func (c *Compiler) unknownProperty(name *lang.Var) {
	if c.resolver.Excuses(name.Key) {
		return
	}
	known := rules.StatWords(c.Book.Kinds, rules.Readable)
	for _, stat := range c.Book.WeaponStats {
		known = append(known, stat.Word)
	}
	c.Report(c.Place(name), "unknown property %s%s", name.Name, spell.DidYouMean(name.Key, slices.Values(known)))
}

// unknownPropertyOf blames the owner instead, where that is `$this` or `$last`.
func (c *Compiler) unknownPropertyOf(x *lang.Property) {
	v, isVariable := x.X.(*lang.Var)
	if isVariable && takesNoDollar(v.Key, c.Setting) && !c.frame.sees(v.Key) && !c.isGlobal(c.Variables.Find(v.Key)) {
		c.Report(c.Place(v), noDollar, v.Name, v.Key)
		return
	}
	c.anyone(x.X)
	c.unknownProperty(x.Name)
}

// reader reads one property.
type reader struct {
	word         string
	number, full rules.Property // full is that of the word after full_, or -1
	of           rules.Type     // as far as it is known
	blank        rules.Value
	owner, at    *lang.Place
}

func (c *Compiler) property(x *lang.Property) Expr {
	if c.isThis(x.X) {
		return c.readFact(x.Name)
	}
	if state, ok := x.X.(*lang.State); ok && state.Word == lang.LastWord {
		return c.lastProperty(x.Name)
	}
	word := c.Language.Vocabulary.Spelling(x.Name.Key)
	t, exists := c.propertyType(word)
	if !exists && (!c.mayComeLater() || !c.Trusted && c.isSlip(word)) {
		c.unknownPropertyOf(x)
		return broken
	}
	r := &reader{
		word: word, number: c.Book.Property(word), full: -1, of: t, blank: rules.Zero(t),
		owner: c.Place(x.X), at: c.Place(x.Name),
	}
	if o := c.Book.GearOption(word); o != nil && t == rules.NoType {
		r.blank = rules.Zero(o.Type()) // a combatant has the word too, in another type
	}
	if word == weaponWord && t == rules.NoType {
		r.blank = rules.Blank
	}
	if c.mayComeLater() {
		r.of = rules.NoType // a later kind may have it in another type
	}
	if plain, isFull := strings.CutPrefix(word, fullPrefix); isFull {
		r.full = c.Book.Property(plain)
	}
	if word == sizeWord && c.OwnFigures && isMe(x.X) {
		r.number = c.Book.Property(rules.StoredSizeWord)
	}
	return c.reading(x.X, r)
}

func (c *Compiler) isSlip(word string) bool {
	return spell.Closest(word, slices.Values(rules.StatWords(c.Book.Kinds, rules.Readable))) != ""
}

func (c *Compiler) reading(x lang.Expr, r *reader) Expr {
	e := Expr{Type: r.of}
	if _, literal := LiteralName(x); literal {
		var check func(*machine.Machine, *rules.Combatant)
		if !c.Guarded && !c.Maybe {
			check = func(m *machine.Machine, who *rules.Combatant) { r.ofCombatant(m, who) }
		}
		owner := c.owner(x, check)
		e.Eval = func(m *machine.Machine) rules.Value { return r.ofCombatant(m, owner(m)) }
		return e
	}
	owner := c.Expr(x)
	if !owner.isParty {
		eval, site := owner.Eval, &machine.Operand{At: *r.owner, Sym: machine.NoSymbol}
		e.Eval = func(m *machine.Machine) rules.Value { return r.ofValue(m, eval(m), site) }
		return e
	}
	party := owner.party
	e.Eval = r.ofParty(party)
	if anyone := e.Eval; c.mayBind() {
		e.bind = func(b *machine.Binding) Number { return r.boundTo(b.Parties[party], anyone) }
	}
	return e
}

// boundTo returns the reading of one party, who may be nil.
func (r *reader) boundTo(who *rules.Combatant, anyone evaluator) Number {
	n := Number{Eval: anyone}
	if who == nil {
		return n
	}
	if r.mayBeNumber() {
		n.Dial = who.FigureDial(r.number)
	}
	if s := who.Kind().PropertyAt(r.number); s != nil && s.Added && s.Kept == rules.InValue && s.Holds == rules.DiceType {
		n.Eval = func(m *machine.Machine) rules.Value {
			if v := who.Value(s); v.Type() == rules.DiceType && (r.of == rules.DiceType || r.of == rules.NoType) {
				return v
			}
			return anyone(m)
		}
	}
	return n
}

// ofParty returns the reading of $me or $foe. No `when` has either, and a vigour or health has only its own.
//
//go:noinline
func (r *reader) ofParty(party machine.Party) evaluator {
	return func(m *machine.Machine) rules.Value {
		who := m.Party(party)
		if who == nil {
			return r.blank
		}
		if n, stored := who.Figure(r.number); stored && r.mayBeNumber() {
			return rules.Number(n)
		}
		return r.ofCombatant(m, who)
	}
}

func (r *reader) mayBeNumber() bool { return r.of == rules.NumberType || r.of == rules.NoType }

func (r *reader) ofValue(m *machine.Machine, owner rules.Value, site *machine.Operand) rules.Value {
	switch owner.Type() {
	case rules.CombatantType:
		return r.ofCombatant(m, m.World.Get(owner.ID()))
	case rules.BlankType:
		return r.blank
	case rules.WeaponType:
		return r.ofWeapon(m, owner.Weapon())
	}
	return r.ofCombatant(m, m.Known(machine.Arg{Value: owner, Operand: site}))
}

func (r *reader) ofCombatant(m *machine.Machine, who *rules.Combatant) rules.Value {
	if m.Testing == machine.WhenCondition {
		m.NoteRead(who, r.number)
	}
	m.MayRead(who, r.owner)
	if n, stored := who.Figure(r.number); stored && r.mayBeNumber() {
		return rules.Number(n)
	}
	stat := who.Kind().PropertyAt(r.number)
	if stat == nil {
		return r.asDeclared(m, who)
	}
	v := stat.Read(who)
	if v.Type() != r.of && r.of != rules.NoType {
		m.Fail(r.at, "%s's %s is %s, and this was written when it could only be %s; declare this again",
			who.Name(), r.word, v.Describe(), r.of)
	}
	return v
}

func (r *reader) asDeclared(m *machine.Machine, who *rules.Combatant) rules.Value {
	stat := who.Kind().PropertyAt(r.full)
	if stat == nil || !stat.HasFull() {
		lacks(m, who, r.word, r.at)
	}
	return stat.Full(who)
}

func (r *reader) ofWeapon(m *machine.Machine, weapon *rules.Weapon) rules.Value {
	m.NoteUnsettled() // a script's own stat of it may read anything
	v := m.World.WeaponProperty(weapon, r.word)
	if v.Type() == rules.NoType {
		m.Lacking()
		m.Fail(r.at, "a weapon has no %s; `stat %[1]s = ... for weapon` would give it one", r.word)
	}
	return v
}

func lacks(m *machine.Machine, who *rules.Combatant, word string, at *lang.Place) {
	m.Lacking()
	if who.Is(rules.Player) {
		m.Fail(at, "%s is a player and keeps their own sheet, so Fray holds no %s for them", who.Name(), word)
	}
	m.Fail(at, "%s is %s, and has no %s; it has %s",
		who.Name(), who.Kind().Phrase, word, strings.Join(who.Kind().Words(rules.Readable), ", "))
}
