package dice

import (
	"fmt"
	"math/bits"
)

// Group is Count like dice in a pool, each a success at Need or more.
type Group struct {
	Count int `json:"count"`
	Sides int `json:"sides"`
	Need  int `json:"need"`
}

// Pool is up to two groups of dice that are thrown together.
type Pool struct {
	Groups  [2]Group
	Low     int  // faces up to this one count as low
	Explode bool // a top face adds a like die, again and again
}

// Size returns the number of dice in the first throw.
func (p *Pool) Size() int { return p.Groups[0].Count + p.Groups[1].Count }

// Throw is what a Pool came to.
type Throw struct {
	Hits      int
	MostlyLow bool // more than half of the first throw was low
	MostlyTop bool // more than half of it showed the top face
}

// Wave records one group's share of one throw.
type Wave struct {
	Group
	Faces []int `json:"faces"`
	Extra bool  `json:"extra,omitempty"` // these dice came from explosions
}

// tally counts a group's faces.
type tally struct{ hits, lows, tops int }

func (t *tally) add(face int, g Group, low int) {
	// The sign bit does the comparing: branches on dice are mispredicted half the time.
	t.hits += int(uint(g.Need-1-face) >> 63)
	t.lows += int(uint(face-low-1) >> 63)
	t.tops += int(uint(g.Sides-1-face) >> 63)
}

func (h *hand) count(g Group, low int, record *[]Wave, extra bool) (t tally) {
	if g.Count == 0 {
		return t
	}
	if h.given != nil || record != nil {
		if h.given == nil {
			h.dealt = 0 // explosions do not count against the limit, recorded or not
		}
		faces := h.deal(make([]int, 0, g.Count), g.Count, g.Sides)
		for _, face := range faces {
			t.add(face, g, low)
		}
		if record != nil {
			*record = append(*record, Wave{g, faces, extra})
		}
		return t
	}
	h.source.Work += g.Count
	for n := g.Count; n > 0; {
		r, k := h.source.batch(n, g.Sides)
		for n -= k; k > 0; k-- {
			var face uint64
			face, r = bits.Mul64(r, uint64(g.Sides))
			t.add(int(face)+1, g, low)
		}
	}
	return t
}

// Throw throws a pool, or reads it from given: the first group, the second,
// then each wave of extra dice in the same order. It appends to record if that is not nil.
func (s *Source) Throw(p *Pool, given Given, record *[]Wave) (Throw, error) {
	size := p.Size()
	if size > MaxDice {
		return Throw{}, ErrTooMany
	}
	if given == nil && s.walk != nil {
		return s.walk.pool(*p), nil
	}
	h := hand{source: s, given: given}
	if given != nil && len(given) < size {
		h.err = fmt.Errorf("needs %s, but %s given", faceCount(size), wereGiven(len(given)))
	}
	var throw Throw
	groups := p.Groups
	for extra := false; groups[0].Count+groups[1].Count > 0; extra = true {
		a, b := h.count(groups[0], p.Low, record, extra), h.count(groups[1], p.Low, record, extra)
		throw.Hits += a.hits + b.hits
		if !extra {
			throw.MostlyLow, throw.MostlyTop = 2*(a.lows+b.lows) > size, 2*(a.tops+b.tops) > size
		}
		if !p.Explode {
			break
		}
		groups[0].Count, groups[1].Count = a.tops, b.tops
	}
	if given == nil {
		return throw, nil
	}
	return throw, h.finish(func() string {
		if p.Explode {
			return "this pool, with its explosions,"
		}
		return "this pool"
	})
}

// Save is a roll of some d6 that passes if any shows Need or more.
type Save struct{ Dice, Need int }

// Check reports whether given could be this save.
func (save Save) Check(given Given) error {
	h := hand{given: given}
	if given != nil {
		h.deal(nil, save.Dice, 6)
	}
	return h.finish(func() string { return "this save" })
}

// Saves makes n saves and returns how many passed. The first come from given,
// which must have passed Check. It appends every face to record if that is not nil.
func (s *Source) Saves(save Save, n int, given []Given, record *[]int) (passed int) {
	var buffer [2 * savesPerHandful]int
	for n > 0 {
		count := 1
		var faces []int
		switch {
		case len(given) > 0 && given[0] != nil:
			faces = given[0]
		case s.walk != nil && len(given) == 0:
			return passed + s.walk.saves(save, n)
		case s.walk != nil:
			passed += s.walk.saves(save, 1)
		default:
			if len(given) == 0 {
				count = min(n, savesPerHandful)
			}
			faces = s.faces(buffer[:0], count*save.Dice, 6)
		}
		for i := 0; i < len(faces); i += save.Dice {
			best := 0
			for _, face := range faces[i : i+save.Dice] {
				best = max(best, face)
			}
			passed += int(uint(save.Need-1-best) >> 63)
		}
		if record != nil {
			*record = append(*record, faces...)
		}
		n, given = n-count, given[min(1, len(given)):]
	}
	return passed
}

// savesPerHandful is a multiple of the d6 in one draw, so handfuls give the same faces as one big throw.
const savesPerHandful = 18
