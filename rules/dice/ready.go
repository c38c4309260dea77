package dice

import "math/bits"

// Ready is a valid Sum that has been looked over once, to be rolled many times. Its Terms must not change.
type Ready struct {
	Sum

	// These are set where one draw gives the total of the dice.
	ways    uint64 // that the dice can fall
	biased  uint64 // a draw whose remainder is below this is made again
	least   int64
	several bool // they are d6, whose total is looked up
}

const mostSidesTossed = 256

// Ready returns the sum, prepared for RollReady.
func (s Sum) Ready() *Ready {
	r := &Ready{Sum: s}
	if len(s.Terms) != 1 {
		return r
	}
	switch t := &s.Terms[0]; {
	case t.Count == 1 && t.Plain() && 0 < t.Sides && t.Sides <= mostSidesTossed:
		r.ways = uint64(t.Sides)
	case t.handful() > 0:
		r.ways, r.several = powersOfSix[t.Count], true
	default:
		return r
	}
	r.least = int64(s.Terms[0].Count)
	r.biased = -r.ways % r.ways
	return r
}

// RollReady is Roll for all the terms of a sum. It leaves the constant out of the total.
func (s *Source) RollReady(r *Ready, given Given, record *Roll) (int64, error) {
	if given == nil && record == nil && s.Plain() && r.Tossable() {
		return s.Toss(r), nil
	}
	return s.rollDice(r.Terms, given, record)
}

// Tossable reports whether one draw gives the total of the dice.
func (r *Ready) Tossable() bool { return r.ways != 0 }

// Plain reports whether the Source needs nothing of a roll but its total.
func (s *Source) Plain() bool { return s.walk == nil && s.Keep == nil }

// Toss is RollReady with nothing given or recorded, for Tossable dice and a Plain Source.
func (s *Source) Toss(r *Ready) int64 {
	for {
		way, remainder := bits.Mul64(s.next(), r.ways)
		if remainder < r.biased {
			continue
		}
		if r.several {
			way = uint64(digitSums[way%uint64(len(digitSums))])
		}
		return r.least + int64(way)
	}
}
