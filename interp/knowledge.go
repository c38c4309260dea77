package interp

import (
	"slices"
	"strings"

	"fray/rules"
)

// Knowledge is what a game or a checked script has declared, for completion and help.
type Knowledge struct {
	World     *rules.World
	Weapons   []*rules.Weapon
	Variables []string // with their dollars
	Functions []string
}

func (m *machine) knowledge(c *compiler) Knowledge {
	c.frame = &frame{}
	return Knowledge{&m.world, m.armoury(), slices.Collect(c.variableNames()), c.functionNames()}
}

// Find returns the latest combatant of a name, or nil.
func (k Knowledge) Find(name string) *rules.Combatant {
	for id := rules.ID(k.World.Len()) - 1; id >= 0; id-- {
		if c := k.World.Get(id); strings.EqualFold(c.Name, name) {
			return c
		}
	}
	return nil
}
