package simulate

import (
	"cmp"
	"math/bits"
	"slices"

	"fray/interp/event"
)

// wide is a 128-bit sum.
type wide struct {
	high int64
	low  uint64
}

func widen(n int64) wide { return wide{n >> 63, uint64(n)} }

func (w *wide) add(other wide) {
	var carry uint64
	w.low, carry = bits.Add64(w.low, other.low, 0)
	w.high += other.high + int64(carry)
}

func (w wide) float() float64 {
	if widen(int64(w.low)) == w {
		return float64(int64(w.low))
	}
	return float64(float64(w.high)*(1<<64)) + float64(w.low)
}

// histogram counts small numbers in a slice, and the rare large one in a map.
type histogram struct {
	small []int
	large map[int64]int
}

func (h *histogram) add(value int64, count int) {
	if uint64(value) < uint64(len(h.small)) {
		h.small[value] += count
	} else {
		h.addBeyond(value, count)
	}
}

func (h *histogram) addBeyond(value int64, count int) {
	const most = 1 << 12
	switch {
	case value < most:
		h.small = append(h.small, make([]int, int(value)+1-len(h.small))...)
		h.small[value] = count
	case h.large == nil:
		h.large = map[int64]int{value: count}
	default:
		h.large[value] += count
	}
}

func (h *histogram) each(yield func(value int64, count int) bool) {
	for value, count := range h.small {
		if count > 0 && !yield(int64(value), count) {
			return
		}
	}
	for value, count := range h.large {
		if !yield(value, count) {
			return
		}
	}
}

func (h *histogram) merge(from *histogram) {
	for value, count := range from.each {
		h.add(value, count)
	}
}

func (h *histogram) spread() event.Spread {
	s := event.Spread{Outcomes: []event.Outcome{}}
	var total, sum int64
	for value, count := range h.each {
		s.Outcomes = append(s.Outcomes, event.Outcome{Value: value, P: float64(count)})
		total += int64(count)
		sum += value * int64(count)
	}
	if total == 0 {
		return s
	}
	slices.SortFunc(s.Outcomes, func(a, b event.Outcome) int { return cmp.Compare(a.Value, b.Value) })
	s.Mean = float64(sum) / float64(total)
	s.Min, s.Max = s.Outcomes[0].Value, s.Outcomes[len(s.Outcomes)-1].Value
	s.P10 = reaching(s.Outcomes, 0.1*float64(total))
	s.Median = reaching(s.Outcomes, 0.5*float64(total))
	s.P90 = reaching(s.Outcomes, 0.9*float64(total))
	for i := range s.Outcomes {
		s.Outcomes[i].P /= float64(total)
	}
	return s
}

// reaching returns the value at which some counts, taken in order, add up to a total.
func reaching(counts []event.Outcome, total float64) (value int64) {
	for i, below := 0, 0.0; i < len(counts) && below < total; i++ {
		value = counts[i].Value
		below += counts[i].P
	}
	return value
}
