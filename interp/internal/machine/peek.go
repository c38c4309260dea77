package machine

import "sync/atomic"

// peekSteps is ample for a combatant's worked-out stats, and soon ends one that never would.
const peekSteps = 100_000

// Peek runs code that only reads, on an allowance of its own, and reports whether it met no fault.
func (m *Machine) Peek(read func()) bool {
	allowed, work, result := m.allowance, m.World.Dice.Work, m.Result
	m.allowance = allowance{reserve: peekSteps, stop: new(atomic.Bool)}
	m.World.Dice.Work = 0
	fault := m.Attempt(read)
	m.allowance, m.World.Dice.Work, m.Result = allowed, work, result
	return fault == nil
}
