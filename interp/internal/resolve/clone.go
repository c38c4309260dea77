package resolve

import "slices"

// Clone returns an independent copy.
func (mem *Memory) Clone() Memory {
	c := *mem
	c.people, c.weapons = mem.people.clone(), mem.weapons.clone()
	c.settings = slices.Clone(mem.settings)
	return c
}

func (n *namespace) clone() namespace {
	c := namespace{names: make(map[string]*name, len(n.names)), prefixes: slices.Clone(n.prefixes)}
	for key, known := range n.names {
		own := *known
		own.forgetCheck()
		c.names[key] = &own
	}
	return c
}
