package rules

import "math/bits"

// Targeting is how a combatant chooses its foe.
type Targeting uint8

const (
	Random Targeting = iota
	First
	Weakest
	Strongest
)

// TargetingNames are the words for each Targeting.
var TargetingNames = []string{"random", "first", "weakest", "strongest"}

// Foe chooses a standing enemy that the combatant can attack, or returns nil.
// A random one is the k-th in order of declaration, and ties go to the first declared.
func (c *Combatant) Foe(how Targeting) *Combatant { return c.world.foeOf(c, how) }

func (w *World) foeOf(c *Combatant, how Targeting) *Combatant {
	if how == Random && len(w.people) <= 8 && !w.Dice.Walking() {
		// Most fights are this small, and one look-up then both counts the foes and finds the k-th.
		foes := uint8(w.sets[c.camp] &^ w.sets[w.camps+int(c.Team())])
		if foes == 0 {
			return nil
		}
		return w.people[bitsOfByte[foes][w.Dice.Draw(bits.OnesCount64(uint64(foes)))&7]]
	}
	return c.foeAmongMany(c.kind.camp, how)
}

func (c *Combatant) foeAmongMany(camp int, how Targeting) *Combatant {
	w, side := c.world, c.Team()
	if how == Weakest || how == Strongest {
		return w.Get(w.extremeFoe(search{side, camp, how}))
	}
	foes, k := w.countFoes(camp, side), 0
	if foes == 0 {
		return nil
	}
	if how == Random {
		k = w.Dice.Pick(foes)
	}
	if w.sparse() {
		return w.listedFoe(k, camp, side)
	}
	friends := w.membersOf(side)
	for word, exposed := range w.exposedTo(camp) {
		set := exposed &^ friends[word]
		if k < bits.OnesCount64(set) {
			return w.people[word<<6+nthBit(set, k)]
		}
		k -= bits.OnesCount64(set)
	}
	return nil
}

// listedFoe returns the k-th foe, counting from 0.
func (w *World) listedFoe(k, camp int, side Side) *Combatant {
	for _, id := range w.listed {
		k -= int(OneIf(w.isFoe(id, camp, side)))
		if k < 0 {
			return w.people[id]
		}
	}
	return nil
}

// nthBit returns the position of the n-th set bit, counting from 0.
func nthBit(set uint64, n int) (position int) {
	for width := 32; width >= 8; width /= 2 {
		below := bits.OnesCount64(set & (1<<width - 1))
		beyond := int(OneIf(n >= below)) // arithmetic, as a branch on the dice would be mispredicted
		n -= beyond * below
		set >>= beyond * width
		position += beyond * width
	}
	return position + int(bitsOfByte[uint8(set)][n&7])
}

// bitsOfByte holds where each byte's set bits are.
var bitsOfByte = func() (table [256][8]uint8) {
	for b := range table {
		for i, set := 0, uint8(b); set != 0; i, set = i+1, set&(set-1) {
			table[b][i] = uint8(bits.TrailingZeros8(set))
		}
	}
	return table
}()
