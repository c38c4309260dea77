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

// side compiles a side's name. It gives NoSide for a side that nobody has joined.
func (c *compiler) side(x lang.Expr) func(*machine) rules.Side {
	name, at := c.word(x, "a side"), c.place(x)
	find := func(m *machine) rules.Side { return m.findSide(name.eval(m).s, at) }
	if name.fixed {
		c.addScene(scene{name: noSymbol, read: func(m *machine) Value { return numberOf(int(find(m))) }})
	}
	return find
}

// findSide returns the side of that name, or NoSide. It refuses a slip for one in use.
func (m *machine) findSide(name string, at *lang.Place) rules.Side {
	side := m.world.FindSide(name)
	if side != rules.NoSide {
		return side
	}
	m.spendBytes(len(name), at)
	meant := map[string]string{"player": "players", "enemy": "enemies", "enemys": "enemies"}[lang.Fold(name)]
	for other := rules.Players; meant == "" && int(other) < m.world.Sides(); other++ {
		inUse := m.world.SideInUse(other) && (m.rehearsal == nil || m.rehearsal.surelyInUse(other))
		if m.fuel--; (inUse || other <= rules.Enemies) && lang.NearMiss(name, m.world.SideName(other)) {
			meant = m.world.SideName(other)
		}
	}
	if meant != "" {
		m.fail(at, "unknown side %s; did you mean %s?", lang.Quote(name), meant)
	}
	return side
}

func (m *machine) sides() iter.Seq[string] {
	return func(yield func(string) bool) {
		for side := range rules.Side(m.world.Sides()) {
			if m.world.SideUsed(side) && !yield(m.world.SideName(side)) {
				return
			}
		}
	}
}

// sideName returns the side that an argument names, which may be new.
func (m *machine) sideName(a *arg) string {
	m.checkWord(a)
	m.findSide(a.s, &a.at)
	return a.s
}

// weapon returns the weapon of a system that an argument names.
func (m *machine) weapon(a *arg, system rules.System) *rules.Weapon {
	sym := a.sym
	if sym == noSymbol {
		sym = m.weapons.find(a.s)
	}
	if m.rehearsal != nil {
		m.rehearsal.vet(&m.rehearsal.weapons, sym)
	}
	system %= rules.EitherSystem // players' own attacks are Traveller ones
	if weapon := m.weaponOf(sym, system); weapon != nil {
		return weapon
	}
	if m.rehearsal != nil {
		m.rehearsal.excuse(&m.rehearsal.weapons, sym, a.s)
	}
	keyword := [...]string{rules.Traveller: "weapon", rules.RogueTrader: "wargear"}[system]
	if other := m.weaponOf(sym, 1-system); other != nil {
		m.fail(&a.at, "the %s belongs to %s; declare one for %s with `%s`", other.Name, other.System, system, keyword)
	}
	var names []string
	for _, weapon := range m.armoury() {
		if m.fuel -= 4; weapon.System == system {
			names = append(names, weapon.Name)
		}
	}
	hint := lang.DidYouMean(a.s, slices.Values(names))
	if hint == "" {
		hint = "; declare it with `" + keyword + " " + a.name() + " damage DICE`"
	}
	m.fail(&a.at, "unknown weapon %s%s", a.name(), hint)
	return nil
}

// armoury returns every weapon that has a name now.
func (m *machine) armoury() (weapons []*rules.Weapon) {
	for sym := range symbol(len(m.weapons.names)) {
		for system := range rules.EitherSystem {
			if weapon := m.weaponOf(sym, system); weapon != nil {
				weapons = append(weapons, weapon)
			}
		}
	}
	return weapons
}

// checkSkill refuses a skill that the actor lacks, but has something very like.
func (m *machine) checkSkill(name string, at *lang.Place, actor string, held []rules.Skill) {
	m.fuel -= len(held)
	if slices.ContainsFunc(held, func(s rules.Skill) bool { return rules.SameSkill(s.Name, name) }) {
		return
	}
	for _, skill := range held {
		gunnery := rules.SameSkill(skill.Name, "gun") && (lang.NearMiss(name, "gun") || lang.NearMiss(name, "gun combat"))
		if gunnery || lang.NearMiss(name, skill.Name) {
			m.fail(at, "%s has no skill %s; did you mean %s?", actor, lang.QuoteTerm(name), lang.QuoteTerm(skill.Name))
		}
	}
}

// checkOwnSkills refuses a character's slip for a skill that the rules or its weapons will call for.
func (m *machine) checkOwnSkills(c call, d *rules.Character) {
	for i := range c.args {
		a := &c.args[i]
		if a.key != lang.Skill || slices.Contains(rules.UsedSkills, a.s) || rules.SameSkill(a.s, "gun") {
			continue
		}
		meant := m.nearMiss(a.s, slices.Values(append(slices.Clip(rules.UsedSkills), "Gun Combat")))
		if meant != "" && !slices.ContainsFunc(d.Skills, func(s rules.Skill) bool { return rules.SameSkill(s.Name, meant) }) {
			m.fail(&a.at, "the skill %s would leave %s unskilled in %s; did you mean %[3]s?", a.name(), d.Name, lang.QuoteTerm(meant))
		}
	}
	for _, weapon := range d.Weapons {
		if weapon.Skill != "" {
			m.checkSkill(weapon.Skill, &c.place, d.Name, d.Skills)
		}
	}
}

// field returns the field or task that an argument names. It refuses a slip for a field that the goons have.
func (m *machine) field(a *arg, actor *rules.Combatant) string {
	m.checkWord(a)
	if slices.ContainsFunc(actor.Unit.Fields, func(f rules.Field) bool { return strings.EqualFold(f.Name, a.s) }) {
		return a.s
	}
	for _, field := range actor.Unit.Fields {
		if lang.NearMiss(a.s, field.Name) {
			m.fail(&a.at, "%s have no field %s; did you mean %s?", actor.Name, a.name(), lang.Quote(field.Name))
		}
	}
	return a.s
}
