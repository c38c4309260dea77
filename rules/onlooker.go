package rules

import "fray/rules/dice"

// This file is for a listener that tells of events in its own words.

// InProgress returns the actions that have begun and not ended, outermost first. The list must not be changed or kept.
func (w *World) InProgress() []*Action { return w.actions[:w.vacant.depth] }

// InBody reports whether a Composite verb's own steps are being played, and not a hook before or after it.
func (a *Action) InBody() bool { return a.inBody }

// Judged is a system's event that tells how an attack's or a check's roll went.
type Judged interface {
	Event
	Judgement() Judgement
}

// Judgement is how a roll went, without its working.
type Judgement struct {
	Success       bool
	Roll          *dice.Roll // nil for a pool, or if no dice were given
	Total, Target int64      // unless it is a Pool
	Pool          bool
	Hits          int64 // a pool's successes
}
