package machine

import (
	"slices"

	"fray/interp/event"
	"fray/lang"
	"fray/rules"
)

// ExpectFailed counts a failure and goes on. In a simulation it ends the run.
func (m *Machine) ExpectFailed(at *lang.Place, why string) {
	e := m.ErrorAt(at, "expect failed: %s", why)
	if m.Simulation != nil {
		panic(&Fault{Error: e, Fatal: true})
	}
	m.Failures++
	m.SpendBytes(2048+8*len(why), at)
	m.Emit(event.Failed{At: e.Place.String(), Message: e.Message, Error: e})
}

// ExpectError runs a block that should fail, in silence, and undoes it.
func (m *Machine) ExpectError(body []Stmt, at *lang.Place) {
	m.MayChange(at)
	m.SpendBytes(m.Bytes()+32*len(m.Stack), at)
	before, locals := m.Clone(), slices.Clone(m.Stack)
	restoreActions := m.World.Remember()
	listen, quiet := m.Listener()
	var failed []event.Failed
	m.Attach(func(e rules.Event) {
		if f, ok := e.(event.Failed); ok {
			failed = append(failed, f)
		}
	}, true)
	handBack := m.lendRealDice()
	caught := m.Attempt(func() { m.Block(body) })
	handBack()
	m.Attach(listen, quiet)
	if caught != nil && caught.Fatal {
		panic(caught)
	}
	m.CopyFrom(before)
	m.World.TouchAll()
	restoreActions()
	copy(m.Stack, locals)
	for _, f := range failed {
		m.Emit(f)
	}
	if caught == nil {
		m.ExpectFailed(at, "the block ran without an error")
		return
	}
	m.Note("Refused, as expected: %s", caught.Message)
}
