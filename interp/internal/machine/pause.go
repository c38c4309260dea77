package machine

import "fray/rules"

// Under exact odds, paths that pause in the same state are merged. That is sound only where all
// that the rest of the run depends on can be seen: never in the middle of an expression or a rule.

// Pass is how far a loop has got, under exact odds.
type Pass struct {
	Loop    int64       // where it is written
	Left    int64       // passes to come, or which one this is
	Through rules.Value // its list, or the end of its range
}

// Pause may end a run under exact odds, between two passes of a loop. The last few
// locals are not in use, and unless readsLast the pass starts by replacing `last`.
func (m *Machine) Pause(deadLocals int, readsLast bool) {
	if m.Unpausable {
		return
	}
	m.inLoop, m.deadLocals, m.lastIsDead = true, deadLocals, !readsLast
	err := m.World.Pause(nil)
	m.inLoop, m.deadLocals, m.lastIsDead = false, 0, false
	if err != nil {
		panic(Paused)
	}
}

// AppendState adds to a key what the rest of the script's run depends on.
func (m *Machine) AppendState(key []byte) []byte {
	if !m.World.Watches(rules.Nesting) {
		return key // no script runs until the action is over
	}
	if m.Unpausable {
		m.unmerged++
		return rules.AppendFigures(append(key, 1), m.unmerged)
	}
	key = m.appendPosition(append(key, 0))
	stack := m.Stack[:len(m.Stack)-m.deadLocals]
	for _, values := range [...][]rules.Value{stack, m.values, m.Globals, m.captured} {
		key = rules.AppendFigures(key, int64(len(values)))
		for _, v := range values {
			key = v.AppendKey(key)
		}
	}
	for _, r := range m.Rules.All() {
		key = rules.AppendFigures(key, int64(r.At.Start), rules.OneIf(r.Off))
	}
	if !m.lastIsDead {
		key = m.World.AppendRolls(key, m.ReadsDetails)
	}
	if !m.lastIsDead && m.inLoop { // where an action pauses, it goes on to replace `last`
		key = m.World.AppendLast(key, m.ReadsDetails)
	}
	key = m.appendWaiting(key)
	m.Charge(len(key) / 64)
	return key
}

func (m *Machine) appendPosition(key []byte) []byte {
	key = rules.AppendFigures(key, int64(m.depth), int64(len(m.Passes)), rules.OneIf(m.inLoop))
	for f := m.Frame; f != nil; f = f.outer {
		key = ValueOf(f.Parties[Foe]).AppendKey(ValueOf(f.Parties[Me]).AppendKey(key))
		if at := f.from; at != nil {
			key = append(rules.AppendFigures(key, int64(at.Start)), at.Source.Name...)
		}
	}
	if m.Doing != nil {
		key = rules.AppendFigures(key, int64(m.Doing.Site))
	}
	for _, pass := range m.Passes {
		key = pass.Through.AppendKey(rules.AppendFigures(key, pass.Loop, pass.Left))
	}
	return key
}

// appendWaiting adds the events that wait for the action to end, as far as their rules can tell them apart.
func (m *Machine) appendWaiting(key []byte) []byte {
	if len(m.World.Waiting()) == 0 {
		return key
	}
	outer, reader := m.Frame, *m.Frame
	m.Frame = &reader
	for _, o := range m.World.Waiting() {
		key = ValueOf(o.Foe).AppendKey(ValueOf(o.Me).AppendKey(append(key, byte(o.Point))))
		m.Occasion, m.Hit, m.Verb = o, o.Hit, nil
		for _, r := range m.Rules.All() {
			if r.Point != o.Point || r.OfVerb && r.Event != o.Action.Verb().Event || !r.isFor(o.Me) {
				continue
			}
			for _, fact := range r.Facts {
				key = fact(m).AppendKey(key)
			}
		}
	}
	m.Frame = outer
	return key
}
