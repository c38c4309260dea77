package dice

import "math/bits"

// Ready is a valid Sum that has been looked over once, to be rolled many times. Its Terms must not change.
type Ready struct {
	Sum

	// These are set where one draw and one look-up give the total of the dice.
	totals *totalTable
	least  int64  // the total is this, plus what the table has
	ways   uint64 // that the dice can fall
	biased uint64 // a draw whose remainder is below this is made again
}

// totalTable holds, for each way that some dice can fall, how far their total is above the least.
type totalTable [1 << 13]uint8

// oneDie is the table of a single die.
var oneDie = func() (totals totalTable) {
	for face := range mostSidesTabled {
		totals[face] = uint8(face)
	}
	return totals
}()

const mostSidesTabled = 256

// Ready returns the sum, prepared for RollReady.
func (s Sum) Ready() *Ready {
	r := &Ready{Sum: s}
	if len(s.Terms) != 1 {
		return r
	}
	switch t := &s.Terms[0]; {
	case t.handful() > 0:
		r.totals, r.least, r.ways = &digitSums, int64(t.Count), powersOfSix[t.Count]
	case t.Count == 1 && t.Plain() && t.Sides <= mostSidesTabled:
		r.totals, r.least, r.ways = &oneDie, 1, uint64(t.Sides)
	default:
		return r
	}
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
func (r *Ready) Tossable() bool { return r.totals != nil }

// Plain reports whether the Source needs nothing of a roll but its total.
func (s *Source) Plain() bool { return s.walk == nil && s.Keep == nil }

// Toss is RollReady with nothing given or recorded, for Tossable dice and a Plain Source.
func (s *Source) Toss(r *Ready) int64 {
	for {
		way, remainder := bits.Mul64(s.next(), r.ways)
		if remainder >= r.biased {
			return r.least + int64(r.totals[way%uint64(len(r.totals))])
		}
	}
}
