package machine

import (
	"fray/interp/event"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
	"fray/rules/dice"
)

// Supplied is one item of a `given`: some faces, an answer, or with neither a roll that is left to Fray.
type Supplied struct {
	Faces  dice.Given
	Answer rules.Value
	At     *lang.Place
}

// Supply is real dice that wait for the rolls that Fray would make. When it runs out, the one around it serves.
type Supply struct {
	left  []Supplied
	outer *Supply
}

// next returns the innermost supply that has anything left, or nil.
func (s *Supply) next() *Supply {
	for s != nil && len(s.left) == 0 {
		s = s.outer
	}
	return s
}

func (s *Supply) take() Supplied {
	first := s.left[0]
	s.left = s.left[1:]
	return first
}

// People is those at the table, who are there to be asked. It hears of each roll and question that nothing in the script supplies.
type People interface {
	// Roll returns the dice, or nil to have them rolled.
	Roll(m *Machine, roll rules.Wanted) dice.Given
	Ask(m *Machine, who *rules.Combatant, question string, usual bool) bool
}

// SetTable sets who may be asked, or with nil that nobody may.
func (m *Machine) SetTable(t People) {
	m.table, m.answered = t, false
	m.resupply()
}

// HasRealDice reports whether a roll may take dice that were not drawn.
func (m *Machine) HasRealDice() bool { return m.Own != nil || m.given != nil || m.answered }

// resupply has the World ask for its rolls only while something could answer.
func (m *Machine) resupply() {
	m.World.Supply = nil
	if m.anyOwnRolls() || m.given != nil || m.table != nil {
		m.World.Supply = m.supply
	}
}

// anyOwnRolls looks past a rule too, as the verb that has set it off will want the rest of its own.
func (m *Machine) anyOwnRolls() bool {
	for f := m.Frame; f != nil; f = f.outer {
		if f.Own != nil {
			return true
		}
	}
	return false
}

func (m *Machine) supply(roll rules.Wanted) dice.Given {
	if own := m.Own.next(); own != nil {
		if faces := own.take().Faces; faces != nil {
			return faces
		}
	}
	if given := m.given.next(); given != nil {
		item := given.take()
		if item.Answer.Type() != rules.NoType {
			m.Fail(item.At, "a roll comes next, and %s is the answer to an `ask`", item.Answer)
		}
		return item.Faces
	}
	if m.table == nil {
		return nil
	}
	given := m.table.Roll(m, roll)
	m.answered = m.answered || given != nil
	return given
}

// Give runs statements with real dice, all of which must be used.
func (m *Machine) Give(items []Supplied, body []Stmt) Flow {
	given, unpausable := &Supply{items, m.given}, m.Unpausable
	m.given, m.Unpausable = given, true
	m.resupply()
	flow := m.Block(body)
	m.given, m.Unpausable = given.outer, unpausable
	m.resupply()
	if spare := int64(len(given.left)); spare > 0 {
		m.Fail(given.left[0].At, "%s of this `given` %s left over (commas go between rolls, spaces between faces)",
			spell.Plural(spare, "roll"), spell.Agreeing(spare, "is", "are"))
	}
	return flow
}

// lendRealDice comes before code that will be undone, which asks nobody. Its result puts back what that has taken.
func (m *Machine) lendRealDice() (handBack func()) {
	table, before := m.table, map[*Supply][]Supplied{}
	for _, innermost := range []*Supply{m.given, m.Own} {
		for s := innermost; s != nil; s = s.outer {
			before[s] = s.left
		}
	}
	m.table = nil
	m.resupply()
	return func() {
		for s, left := range before {
			s.left = left
		}
		m.table = table
		m.resupply()
	}
}

// OwnRolls starts the `rolls` of a verb or a call, if there are any. Its result is for EndOwnRolls.
func (m *Machine) OwnRolls(rolls []dice.Given) *Supply {
	if len(rolls) == 0 {
		return nil
	}
	return m.beginOwnRolls(rolls)
}

func (m *Machine) beginOwnRolls(rolls []dice.Given) *Supply {
	m.Own, m.Unpausable = &Supply{outer: m.Own}, true
	for _, faces := range rolls {
		m.Own.left = append(m.Own.left, Supplied{Faces: faces})
	}
	m.resupply()
	return m.Own
}

// EndOwnRolls ends them, and notes any that are spare.
func (m *Machine) EndOwnRolls(own *Supply) {
	if own != nil {
		m.endOwnRolls(own)
	}
}

func (m *Machine) endOwnRolls(own *Supply) {
	m.Own = own.outer
	m.resupply()
	m.NoteSpare(len(own.left))
}

// NoteSpare says that some real rolls were not needed, if any were not.
func (m *Machine) NoteSpare(rolls int) {
	if rolls > 0 {
		m.World.Detail("%s not needed", spell.Plural(int64(rolls), "given roll"))
	}
}

// Ask returns the answer to a question for someone, who may be nil.
func (m *Machine) Ask(who *rules.Combatant, question string, usual bool) (yes bool) {
	switch given := m.given.next(); {
	case given != nil && given.left[0].Answer.Type() != rules.NoType:
		yes = given.take().Answer.Holds()
	case given == nil && m.table != nil:
		yes = m.table.Ask(m, who, question, usual)
	default:
		yes = usual
	}
	if m.Narrating() {
		m.Emit(event.Asked{Who: ValueOf(who).Text(), Question: question, Answer: yes})
	}
	return yes
}
