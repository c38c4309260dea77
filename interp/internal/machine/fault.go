package machine

import (
	"errors"
	"fmt"
	"slices"

	"fray/lang"
	"fray/rules"
)

// ErrInterrupted is returned by a run whose context was cancelled.
var ErrInterrupted = errors.New("interrupted")

// Fault is a script's error in flight.
type Fault struct {
	*lang.Error
	Fatal   bool // `expect error` does not catch it
	Stopped bool // it is an interruption

	// These let the checks that come before a run judge whether it is sure to happen.
	Sure        bool           // no figure could mend it
	Passing     bool           // it depends on how the fight has gone
	UnknownName string         // nobody has this name
	LikeSide    string         // a side was taken for a slip for this one
	RestsOn     *rules.Setting // it depends on this house rule
}

// Paused unwinds a run under exact odds that has reached the end of its step.
var Paused = &Fault{Fatal: true}

// Err returns the fault as callers outside the interpreter see it.
func (f *Fault) Err() error {
	switch {
	case f == nil:
		return nil
	case f.Stopped:
		return ErrInterrupted
	}
	return lang.Errors{f.Error}
}

// ErrorAt returns an error with the calls that led to it.
func (m *Machine) ErrorAt(at *lang.Place, format string, args ...any) *lang.Error {
	e := &lang.Error{Place: *at, Message: fmt.Sprintf(format, args...)}
	for f := m.Frame; f != nil; f = f.outer {
		if f.from != nil {
			e.Callers = append(e.Callers, *f.from)
		}
	}
	if m.isLostInFormula(e) {
		e.Callers = append(e.Callers, *m.Statement)
	}
	return e
}

// isLostInFormula reports whether an error is in a formula, which has no caller, and does not yet name the statement that needed it.
func (m *Machine) isLostInFormula(e *lang.Error) bool {
	if !m.InFormula || m.Statement == nil {
		return false
	}
	isInStatement := func(at lang.Place) bool {
		return at.Source == m.Statement.Source && m.Statement.Start <= at.Start && at.Start < m.Statement.End
	}
	return !isInStatement(e.Place) && !slices.ContainsFunc(e.Callers, isInStatement)
}

// Fail ends the run with an error.
func (m *Machine) Fail(at *lang.Place, format string, args ...any) {
	panic(&Fault{Error: m.ErrorAt(at, format, args...)})
}

// FailNow is Fail for what could be legal at another point in the fight.
func (m *Machine) FailNow(at *lang.Place, format string, args ...any) {
	panic(&Fault{Error: m.ErrorAt(at, format, args...), Passing: true})
}

// FailFatally is Fail for a limit that `expect error` must not get round.
func (m *Machine) FailFatally(at *lang.Place, format string, args ...any) {
	panic(&Fault{Error: m.ErrorAt(at, format, args...), Fatal: true})
}

// Must ends the run with the rules' refusal, if there is one.
func (m *Machine) Must(at *lang.Place, err error) {
	if err != nil {
		m.refused(at, err)
	}
}

func (m *Machine) refused(at *lang.Place, err error) {
	if err == rules.ErrPaused {
		panic(Paused)
	}
	f := &Fault{Error: m.ErrorAt(at, "%v", err)}
	if refusal, ok := errors.AsType[*rules.Error](err); ok {
		f.Passing, f.RestsOn = refusal.Passing, refusal.RestsOn
	}
	panic(f)
}

// Attempt runs code and returns its fault, if any, with the machine back in the caller's frame.
func (m *Machine) Attempt(code func()) (caught *Fault) {
	before := m.mark()
	defer func() {
		thrown := recover()
		if thrown == nil {
			return
		}
		fault, ours := thrown.(*Fault)
		if !ours {
			panic(thrown)
		}
		caught = fault
		m.unwind(&before)
	}()
	code()
	return nil
}

// mark is how much a machine is in the middle of.
type mark struct {
	stack, base, values, passes, amountTerms int

	frame   *Frame
	mode    Mode
	by      *rules.Combatant
	own     *Supply
	doing   *Command
	given   *Supply
	rolling *Rolling
	world   rules.Depth
}

func (m *Machine) mark() mark {
	return mark{
		stack: len(m.Stack), base: m.Base, values: len(m.values), passes: len(m.Passes), amountTerms: len(m.amountTerms),
		frame: m.Frame, mode: m.Mode, by: m.By, own: m.Own,
		doing: m.Doing, given: m.given, rolling: m.Rolling, world: m.World.Depth(),
	}
}

func (m *Machine) unwind(to *mark) {
	m.Stack, m.Base, m.values, m.Passes = m.Stack[:to.stack], to.base, m.values[:to.values], m.Passes[:to.passes]
	m.Frame, m.amountTerms = to.frame, m.amountTerms[:to.amountTerms]
	m.Mode, m.By, m.Own = to.mode, to.by, to.own
	m.Doing, m.given, m.Rolling = to.doing, to.given, to.rolling
	m.World.Unwind(to.world)
	m.resupply()
}

// MayChange refuses a change made while a condition is being tested.
func (m *Machine) MayChange(at *lang.Place) {
	if m.Testing != NoTest {
		m.refuseChange(at)
	}
}

func (m *Machine) refuseChange(at *lang.Place) {
	m.Fail(at, "%s may not roll or change anything", testNames[m.Testing])
}

// NotMidway is the refusal of a statement in the middle of an action.
const NotMidway = "%s cannot be used in the middle of an action, as in a `before damage` or `before miss` rule, " +
	"or a kind's damage or heal; do it in an `after` rule"
