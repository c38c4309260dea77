package machine

import "fray/rules"

// Inputs is what a condition reads, if that is no more than these and the properties of combatants.
type Inputs struct {
	Round     bool
	Variables []Symbol
}

// whenSet is some of the first maxWaiting `when`s, by their places.
type whenSet uint64

const maxWaiting = 64

// only returns the set of the `when` at a place, which is empty for one after those.
func only(place int) whenSet { return 1 << uint(place) }

// before returns the set of all before a place.
func before(place int) whenSet { return only(place) - 1 }

// without returns the set as it is when the `when` at a place has gone, and those after it have moved up.
func (s whenSet) without(place int) whenSet { return s&before(place) | s>>1&^before(place) }

// vigil spares a `when` its test until something that it read has changed.
type vigil struct {
	waiting   whenSet // those that are sure to be false still
	book      *rules.Rulebook
	dials     []watchedDial
	variables []watchedVariable

	noting whenSet // the one that is being tested, for as long as all that it reads can be watched
}

type watchedDial struct {
	dial    rules.Dial
	was     int64
	readers whenSet
}

type watchedVariable struct {
	Symbol
	was     rules.Value
	readers whenSet
}

// maxWatched is how many dials may be watched, and how many variables, so that looking them over costs little.
const maxWatched = 16

// end has each `when` tested again, as when a name has come to mean someone else.
func (v *vigil) end() { v.waiting, v.dials, v.variables = 0, v.dials[:0], v.variables[:0] }

// drop forgets the `when` at a place, and what only it read.
func (v *vigil) drop(place int) {
	v.waiting = v.waiting.without(place)
	dials := v.dials[:0]
	for _, d := range v.dials {
		d.readers = d.readers.without(place)
		if d.readers != 0 {
			dials = append(dials, d)
		}
	}
	v.dials = dials
	for i := range v.variables {
		v.variables[i].readers = v.variables[i].readers.without(place)
	}
}

// wake ends the wait of each `when` that read something which has changed.
func (s *State) wake() {
	v := &s.vigil
	if book := s.World.Rulebook(); book != v.book {
		v.book = book
		v.end()
	}
	var woken whenSet
	for i := range v.dials {
		d := &v.dials[i]
		now := *d.dial
		woken |= d.readers * whenSet(rules.OneIf(now != d.was))
		d.was = now
	}
	for i := range v.variables {
		w := &v.variables[i]
		if now := s.Globals.Get(w.Symbol); now != w.was {
			woken |= w.readers
			w.was = now
		}
	}
	v.waiting &^= woken
}

// test reports whether the `when` at a place holds. If it does not, it waits if it can.
func (m *Machine) test(place int) bool {
	c, v := m.Whens[place], &m.vigil
	v.noting = 0
	if c.Inputs != nil {
		v.noting = only(place)
	}
	if m.holds(c) {
		return true
	}
	if v.noting != 0 {
		m.watchInputs(c.Inputs)
	}
	v.waiting |= v.noting
	return false
}

func (s *State) watchInputs(inputs *Inputs) {
	if inputs.Round {
		s.vigil.watchDial(s.World.RoundDial())
	}
	for _, sym := range inputs.Variables {
		s.vigil.watchVariable(sym, s.Globals.Get(sym))
	}
}

func (v *vigil) watchDial(dial rules.Dial) {
	for i := range v.dials {
		if v.dials[i].dial == dial {
			v.dials[i].readers |= v.noting
			return
		}
	}
	if len(v.dials) == maxWatched {
		v.noting = 0
		return
	}
	v.dials = append(v.dials, watchedDial{dial, *dial, v.noting})
}

func (v *vigil) watchVariable(sym Symbol, now rules.Value) {
	for i := range v.variables {
		if v.variables[i].Symbol == sym {
			v.variables[i].readers |= v.noting
			return
		}
	}
	if len(v.variables) == maxWatched {
		v.noting = 0
		return
	}
	v.variables = append(v.variables, watchedVariable{sym, now, v.noting})
}

// NoteRead notes a property that the condition of a `when` reads.
func (m *Machine) NoteRead(who *rules.Combatant, p rules.Property) {
	if m.vigil.noting == 0 {
		return
	}
	if dial, settled := who.Dial(p); settled {
		m.vigil.watchDial(dial)
	} else {
		m.NoteUnsettled()
	}
}

// NoteUnsettled notes that the condition of a `when` reads something which may change unseen.
func (m *Machine) NoteUnsettled() { m.vigil.noting = 0 }
