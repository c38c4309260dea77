// Package dice rolls dice, reads dice that were rolled at the table, and works
// out exact distributions.
//
// Callers ask a Source for a sum, a count or a pick, not for single faces.
// That lets the same rule run on seeded dice and under a Walk, which visits
// every outcome instead of drawing one.
package dice

import "math/bits"

// Source is a seeded generator. It is a plain value: a copy rolls the same
// dice as the original.
//
// How draws become faces is a promise to users and must never change. The
// generator is wyrand, seeded through SplitMix64's mixer. One draw gives a batch of dice: it is mapped without
// bias onto [0, sides^k), and the faces are that number's digits, most
// significant first.
type Source struct {
	state, origin uint64
	walk          *Walk

	// Work measures large rolls, in dice dealt face by face, for callers that budget their effort. They may add to it and reset it.
	Work int64

	// Keep, unless nil, is overwritten by each Roll and RollReady. A copy of the Source shares it.
	Keep *Kept
}

const gamma = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Seeded returns the Source for a seed.
func Seeded(seed int64) Source {
	state := mix(uint64(seed))
	return Source{state: state, origin: state}
}

// Fork returns the n-th independent stream of s, and leaves s as it is.
func (s *Source) Fork(n int) Source {
	state := mix(mix(s.state^gamma) + uint64(n)*gamma)
	return Source{state: state, origin: state}
}

// Used reports whether anything has been drawn since seeding.
func (s *Source) Used() bool { return s.state != s.origin }

func (s *Source) next() uint64 {
	s.state += stride
	return scramble(s.state)
}

const stride = 0xa0761d6478bd642f

func scramble(state uint64) uint64 {
	high, low := bits.Mul64(state, state^0xe7037ed1a0b428db)
	return high ^ low
}

// draw returns r such that the high word of r*bound is uniform in [0, bound).
func (s *Source) draw(bound uint64) uint64 { return s.unbias(s.next(), bound) }

// unbias draws again in the rare case that r would favour some outcomes (Lemire's method).
func (s *Source) unbias(r, bound uint64) uint64 {
	for r*bound < bound && r*bound < -bound%bound {
		r = s.next()
	}
	return r
}

// batch draws for up to n dice, and returns how many the draw covers.
func (s *Source) batch(n, sides int) (r uint64, k int) {
	if sides == 6 {
		k = min(n, len(powersOfSix)-1)
		return s.draw(powersOfSix[k]), k
	}
	k = min(n, 56/bits.Len(uint(sides)))
	bound := uint64(1)
	for range k {
		bound *= uint64(sides)
	}
	return s.draw(bound), k
}

var powersOfSix = func() (powers [56/3 + 1]uint64) {
	powers[0] = 1
	for i := 1; i < len(powers); i++ {
		powers[i] = 6 * powers[i-1]
	}
	return powers
}()

// digitSums holds the sum of the base-6 digits of each index, so that a small
// handful of d6 is added up by one look-up.
var digitSums = func() (sums [1 << 13]uint8) {
	for i := 1; i < len(sums); i++ {
		sums[i] = sums[i/6] + uint8(i%6)
	}
	return sums
}()

// faces appends n freshly rolled dice to into.
func (s *Source) faces(into []int, n, sides int) []int {
	for n > 0 {
		r, k := s.batch(n, sides)
		for n -= k; k > 0; k-- {
			var face uint64
			face, r = bits.Mul64(r, uint64(sides))
			into = append(into, int(face)+1)
		}
	}
	return into
}

// Pick returns one of 0 to n-1. With one choice it draws nothing.
func (s *Source) Pick(n int) int {
	if s.walk != nil {
		return s.walk.pick(n)
	}
	return s.Draw(n)
}

// Draw is Pick for a Source that is not Walking.
func (s *Source) Draw(n int) int {
	if n == 1 {
		return 0
	}
	ways := uint64(n)
	for {
		choice, remainder := bits.Mul64(s.next(), ways)
		if remainder >= ways || remainder >= -ways%ways {
			return int(choice)
		}
	}
}

// handful is the count of a Term of one to five plain d6, or 0 for any other.
type handful uint8

func (t *Term) handful() handful {
	if t.Sides == 6 && uint(t.Count-1) < 5 && t.Plain() {
		return handful(t.Count)
	}
	return 0
}

// toss adds up a handful by one look-up.
func (s *Source) toss(n handful) int64 {
	bound := powersOfSix[n&7]
	digits, _ := bits.Mul64(s.draw(bound), bound)
	return int64(n) + int64(digitSums[digits%uint64(len(digitSums))])
}

// sum adds up n plain dice.
func (s *Source) sum(n, sides int) int64 {
	s.Work += int64(n / 2)
	total := int64(n)
	for n > 0 {
		r, k := s.batch(n, sides)
		for n -= k; k > 0; k-- {
			var face uint64
			face, r = bits.Mul64(r, uint64(sides))
			total += int64(face)
		}
	}
	return total
}
