// Package machine runs compiled code against a State: its frames, names, triggers, turns and limits.
package machine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"fray/interp/event"
	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// Settings are what a run starts with.
type Settings struct {
	Book       *rules.Rulebook
	Vocabulary *lang.Vocabulary
	Seed       int64
	Params     map[string]rules.Value
	MaxSteps   int64 // DefaultMaxSteps if 0
	Varied     bool  // the user has chosen the seed or a param
}

// Machine runs compiled code. A script's error unwinds it as a panic with a
// *Fault, which keeps error checks off every hot path.
type Machine struct {
	State
	*Namespaces
	Settings
	allowance
	memory

	*Frame                   // that is running
	Stack      []rules.Value // local variables
	Base       int           // where those of the present frame start
	Result     rules.Value   // of the latest return
	Through    int64         // of the hit that a damage block is taking. None is taken within another.
	Subject    rules.Value   // the one of a list that a command is about to be carried out for
	Shown      rules.Value   // the latest that a table has shown
	values     []rules.Value // of the commands being run
	sites      Table[*Site]
	shortlists shortlists

	Statement *lang.Place // at the top level, that is running
	Doing     *Command    // the innermost that may set off a rule
	lacked    bool        // the panic in flight is `lacking`

	listen   func(rules.Event)
	saidTurn bool // the latest event said whose turn it is
	Failures int  // of expect

	// Simulation is set in a simulated run, and Foreseeing in a copy that plays ahead for `odds`.
	Simulation Observer
	Foreseeing bool

	until     *Routine // of the `fight until` that is being played
	untilHeld bool

	seeded, drewBeforeSeed bool
	firstSeed              int64

	Rolling  *Rolling
	Compared []Comparison
	Judged   rules.Value // the left of the comparison that a `roll` is
	given    *Supply
	table    People
	answered bool // they have given some dice
	kept     *dice.Kept

	amountTerms []amountTerm

	// Staging is set in the copy on which a script is checked. None of the script's code runs there.
	Staging bool
	Guessed bool // a kind's default has had a stand-in there
	// Trace, unless nil, gathers the answer to `why`; Explained is that of the entry before.
	Trace, Explained *event.Why

	// These are for merging paths under exact odds.
	Foreseen   *Command // the action that is the whole of each run
	Passes     []Pass
	inLoop     bool // the run is pausing between two passes of one
	deadLocals int  // how many on top of the Stack are not in use then
	lastIsDead bool
	unmerged   int64
}

// Observer gathers what a simulation wants to know of a run.
type Observer interface {
	Measure(m *Machine, label Arg, v rules.Value)
	// FightBegins comes before each `fight` and `initiative`.
	FightBegins(m *Machine)
}

// New returns a machine with an empty game.
func New(names *Namespaces, s Settings) *Machine {
	m := &Machine{Namespaces: names, Settings: s, Frame: new(Frame)}
	m.MaxSteps = cmp.Or(s.MaxSteps, DefaultMaxSteps)
	m.stop = new(atomic.Bool)
	m.World.CopyFrom(s.Book.NewWorld(s.Seed))
	m.host()
	m.Refill()
	return m
}

// Fork returns a silent machine with a copy of the state and the local variables.
func (m *Machine) Fork(names *Namespaces) *Machine {
	f := &Machine{Namespaces: names, Settings: m.Settings, allowance: m.allowance}
	f.Stack, f.Base = slices.Clone(m.Stack), m.Base
	f.copyFrames(m)
	f.CopyFrom(&m.State)
	f.host()
	return f
}

func (m *Machine) host() {
	m.World.Host, m.World.Dice.Keep = m, nil
	if m.Namespaces != nil && m.ReadsFaces {
		m.KeepFaces()
	}
}

// Watch stops the machine when ctx is cancelled, until its result is called.
func (m *Machine) Watch(ctx context.Context) (release func()) {
	m.stop.Store(ctx.Err() != nil)
	done := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		m.stop.Store(true)
		close(done)
	})
	return func() {
		if !cancel() {
			<-done
		}
		m.stop.Store(false)
	}
}

// eventSteps is what narrating costs, so that an endless transcript ends as soon as an endless loop.
const eventSteps = 4

// Attach sets who hears events. With quiet, the rules build none.
func (m *Machine) Attach(listen func(rules.Event), quiet bool) {
	m.listen, m.World.Listen = listen, nil
	if listen != nil && !quiet {
		m.World.Listen = m.Emit
	}
}

// Listener returns what Attach was last given.
func (m *Machine) Listener() (listen func(rules.Event), quiet bool) { return m.listen, !m.Narrating() }

// Heard reports whether anyone hears what the script itself says.
func (m *Machine) Heard() bool { return m.listen != nil }

// Narrating reports whether the whole transcript is wanted.
func (m *Machine) Narrating() bool { return m.World.Narrating() }

// Emit gives the listener an event.
func (m *Machine) Emit(e rules.Event) {
	if m.listen == nil {
		return
	}
	m.Charge(eventSteps)
	if m.InRule {
		m.announceRule(e)
	}
	_, m.saidTurn = e.(event.TurnBegan)
	m.listen(e)
}

// Note adds a line to the transcript, if that is wanted.
func (m *Machine) Note(format string, args ...any) {
	if m.Narrating() {
		m.Emit(rules.Noted{Text: fmt.Sprintf(format, args...)})
	}
}

// Reseed notes a `seed` statement, and restarts the dice unless the run has dice of its own.
func (m *Machine) Reseed(seed int64) {
	if !m.seeded {
		m.seeded, m.firstSeed, m.drewBeforeSeed = true, seed, m.World.Dice.Used()
	}
	if m.Simulation == nil && !m.Foreseeing {
		m.SetDice(dice.Seeded(seed))
	}
}

// SetDice replaces the game's dice.
func (m *Machine) SetDice(source dice.Source) {
	m.chargeWork()
	source.Keep = m.kept
	m.World.Dice = source
}

// FirstSeed returns the number of the first `seed` statement that has run, if any has.
func (m *Machine) FirstSeed() (seed int64, seeded bool) { return m.firstSeed, m.seeded }

// UsedSeed reports whether dice have been drawn from the seed of the Settings.
func (m *Machine) UsedSeed() bool { return m.drewBeforeSeed || !m.seeded && m.World.Dice.Used() }
