package machine

import "fray/rules"

// Inputs is what a condition reads, if that is no more than these and the properties of combatants.
type Inputs struct {
	Round     bool
	Variables []Symbol
}

// wait is what a `when` read as its condition was last found false. While all that stays the same, it needs no test.
type wait struct {
	when      Closure // none, unless the rest is all that it read
	round     int64
	variables []rules.Value
	readings  []rules.Reading
}

// goesOn reports whether a `when` is sure to be false still.
func (w *wait) goesOn(m *Machine, c Closure) bool {
	if w.when != c || c.Inputs.Round && w.round != m.World.Round() {
		return false
	}
	for i := range w.readings {
		if !w.readings[i].Holds() {
			return false
		}
	}
	for i := range w.variables {
		if m.Globals.Get(c.Inputs.Variables[i]) != w.variables[i] {
			return false
		}
	}
	return true
}

// waitAt returns the wait of the i-th `when`.
func (s *State) waitAt(i int) *wait {
	for i >= len(s.waits) {
		s.waits = append(s.waits, wait{})
	}
	return &s.waits[i]
}

// endWaits has each `when` tested again, as when a name may have come to mean someone else.
func (s *State) endWaits() {
	for i := range s.waits[:s.waiting] {
		s.waits[i].when = Closure{}
	}
	s.waiting = 0
}

// test reports whether the i-th `when` holds, and if it does not, notes what it waits for.
func (m *Machine) test(i int) bool {
	c, w := m.Whens[i], m.waitAt(i)
	w.when, w.readings, m.noting = Closure{}, w.readings[:0], nil
	if c.Inputs != nil {
		m.noting = w
	}
	held := m.holds(c)
	if held || m.noting == nil {
		return held
	}
	w.when, w.round, w.variables = c, m.World.Round(), w.variables[:0]
	for _, sym := range c.Inputs.Variables {
		w.variables = append(w.variables, m.Globals.Get(sym))
	}
	m.waiting = max(m.waiting, i+1)
	return false
}

// NoteRead notes a property that the condition of a `when` reads.
func (m *Machine) NoteRead(who *rules.Combatant, p rules.Property) {
	if m.noting == nil {
		return
	}
	if reading, settled := who.Reading(p); settled {
		m.noting.readings = append(m.noting.readings, reading)
	} else {
		m.noting = nil
	}
}

// NoteUnsettled notes that the condition of a `when` reads something which may change unseen.
func (m *Machine) NoteUnsettled() { m.noting = nil }
