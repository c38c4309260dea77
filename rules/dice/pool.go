package dice

import (
	"fmt"
	"math/bits"
	"slices"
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

// sixes counts some d6: how many show each face from 2 to 6 or more, twelve bits to a face.
type sixes uint64

// mostSixes is a multiple of the d6 in one draw that fits twelve bits.
const mostSixes = 227 * 18

func (counts sixes) atLeast(face int) int { return int(counts >> (12 * (face - 2) & 63) & 0xfff) }

// sixesIn counts each four d6, read as a base-6 number.
var sixesIn = func() (counts [1 << 11]sixes) {
	for i := 1; i < len(counts); i++ {
		counts[i] = counts[i/6]
		for face := 2; face <= i%6+1; face++ {
			counts[i] += 1 << (12 * (face - 2))
		}
	}
	return counts
}()

// rollSixes rolls up to mostSixes d6, four at a look-up.
func (s *Source) rollSixes(n int) (counts sixes) {
	for n > 0 {
		left := min(n, len(powersOfSix)-1)
		n -= left
		r := s.draw(powersOfSix[left])
		var digits uint64
		for ; left > 4; left -= 4 {
			digits, r = bits.Mul64(r, 6*6*6*6)
			counts += sixesIn[digits%uint64(len(sixesIn))]
		}
		digits, _ = bits.Mul64(r, powersOfSix[left])
		counts += sixesIn[digits%uint64(len(sixesIn))]
	}
	return counts
}

// countSixes rolls n d6. need and low+1 are from 2 to 6.
func (s *Source) countSixes(n, need, low int) (t tally) {
	s.Work += int64(n >> 3)
	t.lows = n
	for ; n > 0; n -= mostSixes {
		counts := s.rollSixes(min(n, mostSixes))
		t.hits += counts.atLeast(need)
		t.lows -= counts.atLeast(low + 1)
		t.tops += counts.atLeast(6)
	}
	return t
}

// areSixes reports whether countSixes can roll the group.
func (g *Group) areSixes(low int) bool {
	return g.Sides == 6 && 2 <= g.Need && g.Need <= 6 && 1 <= low && low <= 5
}

// count deals a group's dice. It appends them to record if that is not nil.
func (h *hand) count(g *Group, low int, record *[]Wave, extra bool) (t tally) {
	if h.given == nil {
		if record == nil && g.areSixes(low) {
			return h.source.countSixes(g.Count, g.Need, low)
		}
		h.dealt = 0 // explosions do not count against the limit
	}
	var few [128]int
	faces := h.deal(few[:0], g.Count, g.Sides)
	for _, face := range faces {
		t.hits, t.lows, t.tops = t.hits+bit(face >= g.Need), t.lows+bit(face <= low), t.tops+bit(face == g.Sides)
	}
	if record != nil {
		*record = append(*record, Wave{*g, slices.Clone(faces), extra})
	}
	return t
}

func bit(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// Throw throws a pool, or reads it from given: the first group, the second,
// then each wave of extra dice in the same order. It appends to record if that is not nil.
func (s *Source) Throw(p *Pool, given Given, record *[]Wave) (Throw, error) {
	size := p.Size()
	if max(size, p.Groups[0].Count, p.Groups[1].Count) > MaxDice { // size alone may have overflowed
		return Throw{}, ErrTooMany
	}
	if given == nil && s.walk != nil {
		return s.walk.pool(*p), nil
	}
	if g := &p.Groups[0]; given == nil && record == nil && g.Count == size && !p.Explode && g.areSixes(p.Low) {
		return s.countSixes(size, g.Need, p.Low).first(size), nil
	}
	return s.throwWaves(p, given, record)
}

// first returns what the first throw of a pool comes to.
func (t tally) first(size int) Throw {
	return Throw{Hits: t.hits, MostlyLow: 2*t.lows > size, MostlyTop: 2*t.tops > size}
}

// wave throws both groups, and leaves in them the dice that explosions add.
func (h *hand) wave(p *Pool, record *[]Wave, extra bool) (all tally) {
	for i := range p.Groups {
		g := &p.Groups[i]
		if g.Count <= 0 {
			continue
		}
		t := h.count(g, p.Low, record, extra)
		all = tally{all.hits + t.hits, all.lows + t.lows, all.tops + t.tops}
		g.Count = t.tops * bit(p.Explode)
	}
	return all
}

func (s *Source) throwWaves(p *Pool, given Given, record *[]Wave) (Throw, error) {
	h, size := hand{source: s, given: given}, p.Size()
	if given != nil && len(given) < size {
		h.err = fmt.Errorf("needs %s, but %s given", faceCount(size), wereGiven(len(given)))
	}
	left := *p
	throw := h.wave(&left, record, false).first(size)
	for left.Size() > 0 {
		throw.Hits += h.wave(&left, record, true).hits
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

// Save is a roll of some d6 that passes if any shows Need, from 2 to 6, or more.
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
	switch unseen := len(given) == 0 && record == nil && s.walk == nil; {
	case unseen && save.Dice == 1:
		return s.countSixes(n, save.Need, 1).hits
	case unseen && save.Dice == 2:
		return s.countPairs(n, save.Need)
	}
	return s.dealSaves(save, n, given, record)
}

// countPairs rolls n pairs of d6, and returns how many have a die that shows need or more.
func (s *Source) countPairs(n, need int) (passed int) {
	s.Work += int64(n / 2)
	for n > 0 {
		pairs := min(n, (len(powersOfSix)-1)/2)
		n -= pairs
		r := s.draw(powersOfSix[2*pairs])
		for range pairs {
			var digits uint64
			digits, r = bits.Mul64(r, 6*6)
			passed += min(1, sixesIn[digits%uint64(len(sixesIn))].atLeast(need))
		}
	}
	return passed
}

func (s *Source) dealSaves(save Save, n int, given []Given, record *[]int) (passed int) {
	if record != nil {
		*record = slices.Grow(*record, n*save.Dice)
	}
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
			s.Work += int64(len(faces) / 4)
		}
		for i := 0; i < len(faces); i += save.Dice {
			best := 0
			for _, face := range faces[i : i+save.Dice] {
				best = max(best, face)
			}
			passed += bit(best >= save.Need)
		}
		if record != nil {
			*record, s.Work = append(*record, faces...), s.Work+int64(len(faces))
		}
		n, given = n-count, given[min(1, len(given)):]
	}
	return passed
}

// savesPerHandful is a multiple of the d6 in one draw, so handfuls give the same faces as one big throw.
const savesPerHandful = 18
