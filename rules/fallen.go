package rules

import "math/bits"

// fallen is some of the places in a short turn order whose holders have no turn. A round steps over them all at once,
// where asking each would be a branch on the dice. It is a cache: a place that it lacks may be of the fallen too.
type fallen uint64

const mostPlacesKept = 63

// runAt returns how many places in a row, from one on, are among them.
func (f fallen) runAt(place int) int { return bits.TrailingZeros64(^uint64(f>>(place&63)) | 1<<63) }

// noteFall adds the place of someone who has just stopped standing.
func (w *World) noteFall(c *Combatant) {
	at := int(c.position)
	if len(w.order) <= mostPlacesKept && at < len(w.order) && w.order[at].id() == c.id && c.isPassedBy() {
		w.fallen |= 1 << (at & 63)
	}
}

// reordered follows any change to the turn order.
func (w *World) reordered() {
	w.fallen = 0
	for at, p := range w.order[:min(len(w.order), mostPlacesKept)] {
		w.people[p.index()].position = uint8(at)
	}
}
