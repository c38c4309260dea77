package rules

import (
	"math/bits"
	"slices"
)

// lineup is the turn order as a round walks it. It is a cache, which each World keeps in step with its own order.
type lineup struct {
	holders []*Combatant // of each place

	// fallen is some of the places in a short order whose holders have no turn.
	// A round steps over them at once, where asking each would be a branch on the dice.
	fallen uint64
}

// shortOrder is the most places that fallen can speak for.
const shortOrder = 63

// skipFallen returns the first place, from one on, that is not known to be of the fallen.
func (l *lineup) skipFallen(place int) int {
	return place + bits.TrailingZeros64(^(l.fallen>>(place&63))|1<<shortOrder)
}

// noteFall follows the fall of someone who was standing.
func (l *lineup) noteFall(c *Combatant) {
	at := int(c.position)
	if len(l.holders) <= shortOrder && at < len(l.holders) && l.holders[at] == c && c.isPassedBy() {
		l.fallen |= 1 << (at & 63)
	}
}

// forgetFallen follows anything that may give one of them a turn again.
func (l *lineup) forgetFallen() { l.fallen = 0 }

// reordered follows any change to the order but those of insertPlace and deletePlace.
func (w *World) reordered() {
	holders := w.holders[:0]
	for at, p := range w.order {
		c := w.people[p.index()]
		c.position = uint8(at)
		holders = append(holders, c)
	}
	w.lineup = lineup{holders: holders}
}

func (w *World) insertPlace(at int, p place) {
	w.order = slices.Insert(w.order, at, p)
	w.lineup = lineup{holders: slices.Insert(w.holders, at, w.people[p.index()])}
	if at < w.next {
		w.next++
	}
}

func (w *World) deletePlace(at int) {
	w.order = slices.Delete(w.order, at, at+1)
	w.lineup = lineup{holders: slices.Delete(w.holders, at, at+1)}
	if at < w.next {
		w.next--
	}
}
