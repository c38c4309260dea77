package rules

// Reading is what one of a combatant's cells held when a property was read from it.
type Reading struct {
	of   *Combatant
	kind *Kind
	cell int
	was  int64
}

// Reading returns the one cell that settles a property. It reports false if the property has more to it.
func (c *Combatant) Reading(p Property) (Reading, bool) {
	cell := int(c.kind.figure(p).cell)
	if cell == 0 {
		switch c.kind.PropertyAt(p) {
		case standingStat, status:
			cell = statusCell
		case SideStat:
			cell = sideCell
		default:
			return Reading{}, false
		}
	}
	return Reading{c, c.kind, cell, c.cell(cell)}, true
}

// Holds reports whether the property is still as it was read.
func (r *Reading) Holds() bool { return r.of.kind == r.kind && r.of.cell(r.cell) == r.was }
