package interp

import (
	"fray/interp/internal/machine"
	"fray/rules"
)

// Peek runs code that reads a game's World, between entries or from a listener. Reading a combatant may work out
// a script's stats, which may fail: Peek then reports false. The game is never charged for it, nor stopped by it.
func Peek(w *rules.World, read func()) bool { return w.Host.(*machine.Machine).Peek(read) }

// Variable returns a top-level variable of a game's World, by its name without the dollar. It has no type if there is none.
func Variable(w *rules.World, name string) rules.Value {
	m := w.Host.(*machine.Machine)
	return m.Globals.Get(m.Variables.Find(name))
}
