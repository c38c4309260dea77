package rules

import "math/bits"

// Side names a side within a World.
type Side int32

// Every World has these two sides.
const (
	Players Side = iota
	Enemies
	NoSide Side = -1
)

type side struct {
	name    string
	heads   int
	members int      // who are not gone
	targets [3]int32 // standing members that each System can attack
	used    bool
}

// roster tracks who stands on which side. It keeps bit sets, so that picking a
// foe from thousands costs little more than from a handful.
type roster struct {
	sides      []side
	exposed    [][3]uint64 // for each 64 IDs, the standing that each System can attack
	membership []uint64    // each side's IDs: len(exposed) words a side
	targets    [3]int32
	contenders int       // sides with anyone standing
	rankings   []ranking // a cache, which a copy starts without
}

func (r *roster) copyFrom(from *roster) {
	r.sides = append(r.sides[:0], from.sides...)
	r.exposed = append(r.exposed[:0], from.exposed...)
	r.membership = append(r.membership[:0], from.membership...)
	r.targets, r.contenders, r.rankings = from.targets, from.contenders, r.rankings[:0]
}

// Sides returns the number of sides; they count up from 0.
func (w *World) Sides() int { return len(w.sides) }

// SideName returns a side's name as it was first written.
func (w *World) SideName(s Side) string { return w.sides[s].name }

// SideInUse reports whether anyone who is not gone belongs to the side.
func (w *World) SideInUse(s Side) bool { return w.sides[s].members > 0 }

// SideUsed reports whether anyone has ever belonged to the side.
func (w *World) SideUsed(s Side) bool { return w.sides[s].used }

// Heads returns how many people stand on a side.
func (w *World) Heads(s Side) int { return w.sides[s].heads }

// FindSide returns the side of that name, or NoSide.
func (w *World) FindSide(name string) Side {
	for s := range w.sides {
		if w.Dice.Work++; same(w.sides[s].name, name) {
			return Side(s)
		}
	}
	return NoSide
}

// side returns the side of that name, new if need be, or fallback for no name.
func (w *World) side(name string, fallback Side) Side {
	if name == "" {
		return fallback
	}
	s := w.FindSide(name)
	if s == NoSide {
		s = Side(len(w.sides))
		w.sides = append(w.sides, side{name: name})
		w.membership = append(w.membership, make([]uint64, len(w.exposed))...)
	}
	return s
}

// Contested reports whether two or more sides have anyone standing.
func (w *World) Contested() bool { return w.contenders > 1 }

// Winner returns the only side with anyone standing, or NoSide.
func (w *World) Winner() Side {
	if w.contenders == 1 {
		for s := range w.sides {
			if w.Dice.Work++; w.sides[s].heads > 0 {
				return Side(s)
			}
		}
	}
	return NoSide
}

// makeRoom grows the bit sets to hold id.
func (r *roster) makeRoom(id ID) {
	words := len(r.exposed)
	if int(id) < 64*words {
		return
	}
	r.exposed = append(r.exposed, [3]uint64{})
	r.membership = append(r.membership, make([]uint64, len(r.sides))...)
	for s := len(r.sides) - 1; s >= 0; s-- {
		copy(r.membership[s*(words+1):], r.membership[s*words:][:words])
		r.membership[s*(words+1)+words] = 0
	}
}

// enrol adds a combatant to its side's figures (sign 1) or takes it off them (sign -1).
func (r *roster) enrol(c *Combatant, sign int) {
	if c.Status == Gone {
		return
	}
	r.membership[int(c.Side)*len(r.exposed)+int(c.ID>>6)] ^= 1 << (c.ID & 63)
	r.sides[c.Side].members += sign
	if r.sides[c.Side].used = true; c.Status == Standing {
		r.stand(c, sign)
	}
}

// stand adds a combatant to the standing (sign 1) or takes it off them (sign -1).
func (r *roster) stand(c *Combatant, sign int) {
	s, exposed, bit := &r.sides[c.Side], &r.exposed[c.ID>>6], uint64(1)<<(c.ID&63)
	r.contenders -= count(s.heads > 0)
	s.heads += sign * c.Size
	r.contenders += count(s.heads > 0)
	expose := func(system System) {
		exposed[system] ^= bit
		r.targets[system] += int32(sign)
		s.targets[system] += int32(sign)
	}
	own := c.Kind.System()
	if expose(EitherSystem); own != RogueTrader {
		expose(Traveller)
	}
	if own != Traveller {
		expose(RogueTrader)
	}
}

// become is the one way that a combatant's status or size changes.
func (w *World) become(c *Combatant, status Status, size int) {
	switch {
	case status == c.Status:
		w.thin(c, size)
	case c.Status == Standing && status != Gone:
		w.stand(c, -1)
		c.Status, c.Size = status, size
	default:
		w.enrol(c, -1)
		c.Status, c.Size = status, size
		w.enrol(c, 1)
	}
}

// thin changes the size of a group whose status stays as it is.
func (w *World) thin(c *Combatant, size int) {
	w.sides[c.Side].heads += size - c.Size
	c.Size = size
}

// resize sets a group's size; with nobody left it is down.
func (w *World) resize(c *Combatant, size int) {
	status := Standing
	if size == 0 {
		status = Down
	}
	w.become(c, status, size)
}

// setStatus sets a person's status.
func (w *World) setStatus(c *Combatant, status Status) {
	w.become(c, status, count(status == Standing))
}

func (w *World) changeSide(c *Combatant, to Side) {
	w.enrol(c, -1)
	c.Side = to
	w.enrol(c, 1)
	w.rerank(c)
}

// PlayerStanding returns the first standing player, or Nobody.
func (w *World) PlayerStanding() ID {
	for word, open := range w.exposed {
		// Only players can be attacked from both systems.
		if both := open[Traveller] & open[RogueTrader]; both != 0 {
			return ID(word<<6 + bits.TrailingZeros64(both))
		}
	}
	return Nobody
}
