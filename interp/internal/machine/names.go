package machine

import (
	"iter"
	"slices"

	"fray/interp/event"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// Named returns whom a symbol names, or nil.
func (m *Machine) Named(sym Symbol) *rules.Combatant { return m.World.Get(m.Who.Get(sym) - 1) }

// Lookup returns whom an argument is or names, or nil.
func (m *Machine) Lookup(a Arg) *rules.Combatant {
	if a.Type() == rules.CombatantType {
		return m.World.Get(a.ID())
	}
	return m.lookupText(a)
}

func (m *Machine) lookupText(a Arg) *rules.Combatant {
	if a.Type() != rules.TextType {
		m.Fail(&a.At, "a combatant is needed here, not %s", a.Describe())
	}
	if a.Sym != NoSymbol {
		return m.Named(a.Sym)
	}
	m.SpendBytes(16*len(a.Text()), &a.At)
	return m.Named(m.findPerson(a.Value))
}

// Whom returns the combatant that a name or a variable stands for, or nil if it stands for nobody or for something else.
func (m *Machine) Whom(o *Operand) *rules.Combatant {
	if o.IsParty {
		return m.Parties[o.Party&1]
	}
	return m.whomElse(o)
}

func (m *Machine) whomElse(o *Operand) *rules.Combatant {
	if o.Eval == nil {
		return m.Named(o.Sym)
	}
	switch v := o.Eval(m); v.Type() {
	case rules.CombatantType:
		return m.World.Get(v.ID())
	case rules.TextType:
		return m.lookupText(Arg{v, o})
	}
	return nil
}

// Known returns whom an argument is or names.
func (m *Machine) Known(a Arg) *rules.Combatant {
	c := m.Lookup(a)
	if c == nil {
		m.UnknownName(a.Text(), a.Slip, &a.At)
	}
	return c
}

// KnownOrBlank is Known, but gives nil for a blank.
func (m *Machine) KnownOrBlank(a Arg) *rules.Combatant {
	if a.Type() == rules.BlankType {
		return nil
	}
	return m.Known(a)
}

// Names yields the names of everyone ever declared, or with a test only of some.
func (m *Machine) Names(wanted func(*rules.Combatant) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for c := range m.World.Everyone {
			if (wanted == nil || wanted(c)) && !yield(c.Name()) {
				return
			}
		}
	}
}

// NearMiss returns the candidate that name is a slip for, or "".
func (m *Machine) NearMiss(name string, candidates iter.Seq[string]) string {
	for candidate := range candidates {
		m.Charge(1)
		if spell.NearMiss(name, candidate) {
			return candidate
		}
	}
	return ""
}

// Slip is the variable, fact or stat that a bare word may have been meant for.
type Slip struct {
	Meant string
	Sure  bool // so the word is not taken for the name of someone who is still to come
}

// IsSure reports whether there is a slip, and a sure one.
func (s *Slip) IsSure() bool { return s != nil && s.Sure }

// UnknownName fails with the likeliest reason that nobody has a name. slip may be nil.
func (m *Machine) UnknownName(name string, slip *Slip, at *lang.Place) {
	if name == "" {
		m.Fail(at, "nobody is named here: the name is empty, as `turn` is with no turn order")
	}
	m.Charge(4 * m.World.Len())
	hint := spell.DidYouMean(name, m.Names(nil))
	switch {
	case m.World.FindSide(name) != rules.NoSide || spell.Index(rules.StatusNames, name) >= 0:
		hint = "; for text, write " + spell.QuoteText(name) + " in quotes"
	case slip != nil && (slip.Sure || hint == ""):
		hint = "; did you mean " + slip.Meant + "?"
	case hint == "" && m.Globals.Get(m.Variables.Find(name)).Type() != rules.NoType:
		hint = "; did you mean $" + name + "?"
	case hint == "" && m.World.Len() == 0:
		hint = "; nobody has been declared yet"
	}
	panic(&Fault{Error: m.ErrorAt(at, "unknown name %s%s", m.Quote(name), hint), UnknownName: name, Sure: slip.IsSure()})
}

// Quote returns a combatant's name as a message writes it.
func (m *Machine) Quote(name string) string {
	if len(name) > rules.MaxName {
		return rules.Text(name).Brief()
	}
	return m.Vocabulary.Quote(name)
}

// Invites reports whether a new name joins as a player by acting on the combatant, or being attacked by it.
func Invites(c *rules.Combatant) bool { return c != nil && c.Kind().Invites }

// Join makes a player of a new name.
func (m *Machine) Join(a Arg) *rules.Combatant {
	name := a.Text()
	if a.Slip.IsSure() {
		m.UnknownName(name, a.Slip, &a.At)
	}
	if meant := m.NearMiss(name, m.Names(Invites)); meant != "" {
		m.Fail(&a.At, "unknown name %s; did you mean %s?", m.Quote(name), meant)
	}
	if m.World.FindSide(name) != rules.NoSide {
		m.Fail(&a.At, "%s is a side; name one of its combatants", m.Quote(name))
	}
	if m.Vocabulary.Reserved(spell.Fold(name)) {
		m.Fail(&a.At, "unknown name %s: that is one of Fray's own words, so a name is probably missing here", m.Quote(name))
	}
	sym := m.NewName(a)
	listen, quiet := m.Listener()
	m.Attach(listen, true)
	c, err := m.World.Declare(rules.Player.Word, name)
	m.Attach(listen, quiet)
	m.Must(&a.At, err)
	m.Bind(sym, c)
	if m.Narrating() {
		m.Emit(event.Joined{Card: c.Card()})
	}
	return c
}

// NewName returns the symbol for a name being declared, which nobody present may bear.
func (m *Machine) NewName(a Arg) Symbol {
	m.Must(&a.At, rules.CheckName("", a.Text()))
	sym := a.Sym
	if sym == NoSymbol {
		sym = m.findPerson(a.Value)
	}
	if sym == NoSymbol {
		sym = m.People.Intern(a.Text())
	}
	if c := m.Named(sym); c != nil && c.Status() != rules.Gone {
		const taken = "%s is already declared, as %s; `remove` it first to use the name again"
		panic(&Fault{Error: m.ErrorAt(&a.At, taken, c.Name(), c.Kind().Phrase), Sure: true})
	}
	return sym
}

// Bind gives a name to a newcomer.
func (m *Machine) Bind(sym Symbol, c *rules.Combatant) {
	if m.Named(sym) != nil {
		m.vigil.end()
	}
	m.Who.Set(sym, c.ID()+1)
	m.NameOf.Set(Symbol(c.ID()), sym)
}

// SideNames yields the sides that anyone has ever belonged to.
func (m *Machine) SideNames(yield func(string) bool) {
	for side := range rules.Side(m.World.Sides()) {
		if m.World.SideUsed(side) && !yield(m.World.SideName(side)) {
			return
		}
	}
}

var sideSlips = map[string]string{"player": "players", "enemy": "enemies", "enemys": "enemies"}

// FindSide returns the side of that name, or NoSide. It refuses a slip for one that has had
// members. A name in parentheses is taken as written, unless it is a slip for players or enemies.
func (m *Machine) FindSide(name string, bracketed bool, at *lang.Place) rules.Side {
	w := &m.World
	if side := w.FindSide(name); side != rules.NoSide {
		return side
	}
	m.SpendBytes(len(name), at)
	const slip = "unknown side %s; did you mean %s?"
	if meant := sideSlips[spell.Fold(name)]; meant != "" {
		m.Fail(at, slip, spell.Quote(name), meant)
	}
	for other := range rules.Side(w.Sides()) {
		m.Charge(1)
		switch meant := w.SideName(other); {
		case !spell.NearMiss(name, meant):
		case other <= rules.Enemies:
			m.Fail(at, slip, spell.Quote(name), meant)
		case bracketed:
		case w.SideInUse(other):
			panic(&Fault{LikeSide: meant, Error: m.ErrorAt(at, slip, spell.Quote(name), meant)})
		default:
			advice := slip + " For a new side, put it in parentheses: (%s)"
			panic(&Fault{LikeSide: meant, Error: m.ErrorAt(at, advice, spell.Quote(name), meant, spell.QuoteText(name))})
		}
	}
	return rules.NoSide
}

// MembersOf returns the list of those of a side who are not gone.
func (m *Machine) MembersOf(side rules.Side) rules.Value {
	var few [16]rules.Value
	members := few[:0]
	for c := range m.World.Present {
		if c.Side() == side {
			members = append(members, c.AsValue())
		}
	}
	if len(members) == 0 || !slices.Equal(members, m.members.Items()) {
		m.members = rules.List(slices.Clone(members))
	}
	return m.members
}
