package rules

// Dial shows one figure of a World as it is now, and is only for reading.
// That of a combatant is good for as long as whoever has its ID is of the same Kind.
type Dial *int64

// RoundDial returns the dial of the round.
func (w *World) RoundDial() Dial { return &w.round }

// FigureDial returns the dial of a property that is a stored number, or else nil.
func (c *Combatant) FigureDial(p Property) Dial {
	if cell := c.kind.figure(p).cell; cell != 0 && cell < nearCells { // the others may move
		return &c.near[cell]
	}
	return nil
}

// Knob changes one of a script's own stored numbers, where that needs no judging. Unless it Lasts, it must be used at once.
type Knob struct {
	Dial   Dial
	Lasts  bool // for as long as its owner's Kind is the same
	Judged bool // its owner has its own health, so it turns only while they take a hit or a healing

	owner *Combatant
	most  *int64
}

// maxFigure is a variable so that a Knob can point to it, as that of a size points to the full size.
var maxFigure = int64(MaxFigure)

// Knob returns the knob of a property, whose Dial is nil if it has none.
func (c *Combatant) Knob(p Property) Knob {
	stored := c.kind.figure(p)
	if !stored.isOwn {
		return Knob{}
	}
	k := Knob{Lasts: stored.cell < nearCells, owner: c, most: &maxFigure, Judged: c.kind.ownSize != nil}
	if k.Lasts {
		k.Dial = &c.near[stored.cell]
	} else {
		k.Dial, c.overflowTouched = &c.far[stored.cell-nearCells], true
	}
	if stored.isSize {
		k.most = &c.near[fullSizeCell]
	}
	return k
}

// Turn is the quick way to Assign. It reports whether it could.
func (k *Knob) Turn(n int64) bool {
	c := k.owner
	if n < -MaxFigure || n > *k.most || k.Judged && !c.isUnjudged() {
		return false
	}
	*k.Dial = n
	c.touch()
	return true
}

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
			return nil, false
		}
	}
	if cell >= nearCells {
		return nil, false // the others may move
	}
	return &c.near[cell], true
}
