package rules

import (
	"math"
	"math/bits"
	"slices"
)

// search is a side's look for its weakest or strongest foe.
type search struct {
	side Side
	camp int
	how  Targeting
}

// rank is a foe's place in a search: the lowest key wins, and then the lowest ID.
type rank struct {
	key int64
	id  ID
}

var unranked = rank{math.MaxInt64, Nobody}

func (s search) rank(c *Combatant) rank {
	if s.how == Strongest {
		return rank{-c.Vigour(), c.id}
	}
	return rank{c.Vigour(), c.id}
}

// better returns the winner of two ranks, of which a has the lower ID.
func better(a, b rank) rank {
	if b.key < a.key {
		return b
	}
	return a
}

func (w *World) extremeFoe(s search) ID {
	if w.sparse() {
		return w.scanListed(s)
	}
	if w.words > 1 {
		if r := w.ranking(s); r != nil {
			return r.tree[1].id
		}
	}
	return w.scanFoes(s)
}

func (w *World) scanListed(s search) ID {
	best := unranked
	for _, id := range w.listed {
		if w.isFoe(id, s.camp, s.side) {
			best = better(best, s.rank(w.people[id]))
		}
	}
	return best.id
}

func (w *World) scanFoes(s search) ID {
	best, friends := unranked, w.membersOf(s.side)
	for word, exposed := range w.exposedTo(s.camp) {
		set := exposed &^ friends[word]
		w.Dice.Work += int64(bits.OnesCount64(set) / 4)
		for ; set != 0; set &= set - 1 {
			best = better(best, s.rank(w.people[word<<6+bits.TrailingZeros64(set)]))
		}
	}
	return best.id
}

// ranking keeps a search's answer up to date in a large fight, where a scan at
// each turn would cost more than the turn. It is a tournament tree with a leaf for each ID.
type ranking struct {
	search
	tree []rank
}

// ranking returns a search's ranking, or nil if there are too many to keep up.
func (w *World) ranking(s search) *ranking {
	const most = 8
	for i := range w.rankings {
		if w.rankings[i].search == s {
			return &w.rankings[i]
		}
	}
	if len(w.rankings) == most {
		return nil
	}
	w.rankings = slices.Grow(w.rankings, 1)[:len(w.rankings)+1] // which finds the last run's tree there
	r := &w.rankings[len(w.rankings)-1]
	leaves := 1 << bits.Len(uint(len(w.people)))
	r.search = s
	r.tree = slices.Grow(r.tree[:0], 2*leaves)[:2*leaves]
	for id := range leaves {
		r.tree[leaves+id] = w.leaf(s, w.Get(ID(id)))
	}
	for i := leaves - 1; i > 0; i-- {
		r.tree[i] = better(r.tree[2*i], r.tree[2*i+1])
	}
	w.Dice.Work += int64(leaves)
	return r
}

func (w *World) leaf(s search, c *Combatant) rank {
	if c == nil || !w.isFoe(c.id, s.camp, s.side) {
		return unranked
	}
	return s.rank(c)
}

// rerank follows any change to a combatant's side, status or vigour.
func (w *World) rerank(c *Combatant) {
	for _, r := range w.rankings {
		i := len(r.tree)/2 + int(c.id)
		if i >= len(r.tree) {
			w.rankings = w.rankings[:0]
			return
		}
		for winner := w.leaf(r.search, c); i > 0 && r.tree[i] != winner; i /= 2 {
			r.tree[i] = winner
			winner = better(r.tree[i&^1], r.tree[i|1])
		}
	}
}
