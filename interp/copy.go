package interp

import "fray/interp/internal/machine"

// Copy returns a game that stands as this one does, with the same dice to come, and has no entries to undo.
// Neither affects the other, and they may be used at the same time.
func (g *Game) Copy() *Game {
	names := g.m.Independent()
	c := &Game{language: g.language, options: g.options, files: g.files, memory: g.memory.Clone()}
	c.m, c.spare = g.language.newMachine(names, g.options), g.language.newMachine(names, g.options)
	c.m.CopyFrom(&g.m.State)
	c.m.KeepFaces() // in memory of its own
	c.m.Explained = g.m.Explained
	c.spellings, c.settings = spelledOut{}, map[string]*machine.Unit{}
	c.snapshots = []snapshot{{State: c.m.Clone(), explained: c.m.Explained}}
	return c
}
