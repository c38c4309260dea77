package interp

import (
	"iter"
	"slices"
	"strings"

	"fray/lang"
	"fray/rules"
)

// LiteralName returns the name that an expression spells out, if it does.
func LiteralName(x lang.Expr) (name string, ok bool) {
	switch x := x.(type) {
	case *lang.Name:
		return x.Text, true
	case *lang.Text:
		return x.Value, true
	}
	return "", false
}

// combatant compiles an expression that names one. The pointer is good until the next declaration.
func (c *compiler) combatant(x lang.Expr) func(*machine) *rules.Combatant {
	at := c.place(x)
	if name, ok := LiteralName(x); ok {
		sym := c.people.intern(name)
		find := func(m *machine) *rules.Combatant {
			id := m.who.get(sym) - 1
			if id == rules.Nobody {
				m.unknownName(name, at)
			}
			return m.world.Get(id)
		}
		c.addScene(scene{name: sym, read: func(m *machine) Value { return valueOf(find(m)) }})
		return find
	}
	eval, site := c.expr(x).eval, &operand{at: *at, sym: noSymbol}
	return func(m *machine) *rules.Combatant {
		v := eval(m)
		if v.kind == combatant {
			return m.world.Get(rules.ID(v.n))
		}
		return m.world.Get(m.known(&arg{Value: v, operand: site}))
	}
}

// find returns whom an argument's text names, or Nobody.
func (m *machine) find(a *arg) rules.ID {
	sym := a.sym
	if a.kind != text {
		m.fail(&a.at, "a combatant is needed here, not %s", a.describe())
	} else if sym == noSymbol {
		m.spendBytes(16*len(a.s), &a.at)
		sym = m.people.find(a.s)
	}
	if m.rehearsal != nil {
		m.rehearsal.vetName(m, sym)
	}
	return m.who.get(sym) - 1
}

func (m *machine) names(of lang.Users) iter.Seq[string] {
	return func(yield func(string) bool) {
		for id := range rules.ID(m.world.Len()) {
			if c := m.world.Get(id); Users(c.Kind)&of != 0 && !yield(c.Name) {
				return
			}
		}
	}
}

// nearMiss returns the candidate that name is a slip for, or "".
func (m *machine) nearMiss(name string, candidates iter.Seq[string]) string {
	for candidate := range candidates {
		if m.fuel--; lang.NearMiss(name, candidate) {
			return candidate
		}
	}
	return ""
}

func (m *machine) unknownName(name string, at *lang.Place) {
	if m.rehearsal != nil {
		m.rehearsal.excuseName(m, name)
	}
	m.fuel -= 4 * m.world.Len()
	hint := lang.DidYouMean(name, m.names(lang.Anyone))
	switch {
	case name == "":
		m.fail(at, "nobody is named here: the name is empty, as `turn` is with no turn order")
	case m.world.FindSide(name) != rules.NoSide || slices.Contains(rules.StatusNames, lang.Fold(name)):
		hint = "; for text, write " + lang.QuoteText(name) + " in quotes"
	case hint == "" && m.globals.get(m.variables.find(name)).kind != unknown:
		hint = "; did you mean $" + name + "?"
	case hint == "" && m.world.Len() == 0:
		hint = "; nobody has been declared yet"
	}
	m.fail(at, "unknown name %s%s", textOf(name).name(), hint)
}

// name returns text as a message names a combatant.
func (v Value) name() string {
	if len(v.s) > maxName {
		return v.brief()
	}
	return lang.Quote(v.s)
}

// join makes a player of a new name that acts on a squad, or that a squad attacks.
func (m *machine) join(a *arg) rules.ID {
	if m.rehearsal != nil {
		m.rehearsal.excuse(&m.rehearsal.people, m.people.find(a.s), a.s)
	}
	if squad := m.nearMiss(a.s, m.names(lang.Squads)); squad != "" {
		m.fail(&a.at, "unknown name %s; did you mean %s?", a.name(), squad)
	} else if m.world.FindSide(a.s) != rules.NoSide {
		m.fail(&a.at, "%s is a side; name one of its combatants", a.name())
	} else if lang.Reserved(lang.Fold(a.s)) {
		m.fail(&a.at, "unknown name %s: that is one of Fray's own words, so a name is probably missing here", a.name())
	}
	sym, narrator := m.newName(a), m.world.Listen
	m.world.Listen = nil
	id, err := m.world.AddPlayer(a.s, "")
	if m.world.Listen = narrator; err != nil {
		m.fail(&a.at, "%v", err)
	}
	m.bind(sym, id)
	if m.narrating() {
		m.emit(Joined{m.world.Card(id)})
	}
	return id
}

// maxName bounds names, sides, tags and labels, which are repeated in every line about them.
const maxName = 200

// checkWord refuses text that could not serve as a name.
func (m *machine) checkWord(a *arg) {
	if len(a.s) > maxName && len([]rune(a.s)) > maxName {
		m.fail(&a.at, "this is too long for a name: the limit is %d characters", maxName)
	} else if strings.TrimSpace(a.s) == "" {
		m.fail(&a.at, "a name cannot be empty")
	}
}

// newName returns the symbol for a name being declared, which nobody present may bear.
func (m *machine) newName(a *arg) symbol {
	sym := a.sym
	if m.checkWord(a); sym == noSymbol {
		sym = m.people.intern(a.s)
	}
	if id := m.who.get(sym) - 1; id != rules.Nobody && m.world.Get(id).Status != rules.Gone && (m.rehearsal == nil || !m.rehearsal.mayRedeclare(sym)) {
		m.fail(&a.at, "%s is already declared, as %s; `remove` it first to use the name again", m.world.Get(id).Name, m.world.Get(id).Kind.Phrase())
	}
	return sym
}

func (m *machine) bind(sym symbol, id rules.ID) {
	m.who.set(sym, id+1)
	m.nameOf = append(m.nameOf, sym)
}
