package rules

// Dial shows one figure of a World as it is now. It is good until the World is copied into, or its Rulebook changes.
type Dial struct{ figure *int64 }

// Read returns the figure.
func (d Dial) Read() int64 { return *d.figure }

// RoundDial returns the dial of the round.
func (w *World) RoundDial() Dial { return Dial{&w.round} }

// Dial returns the dial of the one figure that settles a property. It reports false if there is none.
func (c *Combatant) Dial(p Property) (Dial, bool) {
	cell := c.kind.figure(p).cell
	if cell == 0 {
		switch c.kind.PropertyAt(p) {
		case standingStat, status:
			cell = statusCell
		case SideStat:
			cell = sideCell
		default:
			return Dial{}, false
		}
	}
	if cell >= nearCells {
		return Dial{}, false // the others may move
	}
	return Dial{&c.near[cell]}, true
}
