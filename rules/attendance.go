package rules

import "slices"

// attendance lists those whom a scan must visit, so that the waves of earlier fights cost nothing.
type attendance struct {
	listed  []ID // in order: all who are not gone, and some who are
	swept   []ID // those off the list whom the next ceasefire must still clear
	dropped []ID // those taken out of the turn order that is running
}

func (a *attendance) copyFrom(from *attendance) {
	Refill(&a.listed, from.listed)
	Refill(&a.swept, from.swept)
	Refill(&a.dropped, from.dropped)
}

// Listed returns how many a scan of those present visits.
func (w *World) Listed() int { return len(w.listed) }

// AnyGone reports whether anyone who was ever declared is gone.
func (w *World) AnyGone() bool { return w.present < len(w.people) }

// Present yields those who are not gone, in order of declaration. It leaves out any who are declared meanwhile.
func (w *World) Present(yield func(*Combatant) bool) {
	w.Dice.Work += int64(len(w.listed) / 2)
	end := ID(len(w.people))
	for i := 0; i < len(w.listed) && w.listed[i] < end; {
		c := w.people[w.listed[i]]
		if c.Status() != Gone && !yield(c) {
			return
		}
		i = w.listedAfter(i, c.id)
	}
}

// listedAfter returns the place after someone who was at i, though a hook may have changed the list since.
func (a *attendance) listedAfter(i int, id ID) int {
	if i < len(a.listed) && a.listed[i] == id {
		return i + 1
	}
	next, _ := slices.BinarySearch(a.listed, id+1)
	return next
}

// sweep takes those who are gone for good off the list, and out of the turn order.
func (w *World) sweep() {
	if w.leavers {
		w.sweepLeavers()
	}
}

func (w *World) sweepLeavers() {
	w.leavers, w.listsTouched = false, true
	w.order = slices.DeleteFunc(w.order, func(p place) bool { return w.people[p.index()].goneForGood() })
	w.reordered()
	kept := w.listed[:0]
	for _, id := range w.listed {
		if c := w.people[id]; c.goneForGood() {
			if w.round > 0 && c.placing() == placed {
				w.dropped = append(w.dropped, id)
			}
			c.leaveOrder()
			w.swept = append(w.swept, id)
		} else {
			kept = append(kept, id)
		}
	}
	w.listed = kept
}

// relist undoes a sweep for someone who is gone, and has been given a tag that their turns must count down.
func (w *World) relist(c *Combatant) {
	at, isListed := slices.BinarySearch(w.listed, c.id)
	if isListed {
		return
	}
	w.listed, w.listsTouched = slices.Insert(w.listed, at, c.id), true
	w.Dice.Work += int64(len(w.listed)+len(w.dropped)) / 16
	if slices.Contains(w.dropped, c.id) {
		c.put(placeCell, int64(placed))
		w.fitIn(c)
	}
}

// goneForGood reports whether no turn could change the combatant. Only a player can come back.
func (c *Combatant) goneForGood() bool {
	return c.Status() == Gone && !c.Is(Player) && !slices.ContainsFunc(c.tags, Tag.timed)
}

// sparse reports whether a look at each of those listed is quicker than one at the bit sets.
func (r *roster) sparse() bool { return r.words > 1 && len(r.listed) < min(4*r.words, 32) }

// isFoe reports whether someone stands against a side, and a camp can attack them.
func (r *roster) isFoe(id ID, camp int, s Side) bool {
	return (r.exposedTo(camp)[id>>6]&^r.membersOf(s)[id>>6])>>(id&63)&1 != 0
}
