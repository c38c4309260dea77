package report

import (
	"fmt"
	"math"

	"fray/interp/transcript"
)

// share is a place on a chart, from 0 to 1.
// It prints as a length for SVG, so that a chart takes any width and its text keeps its size.
type share float64

func (s share) String() string { return fmt.Sprintf("%.2f%%", 100*float64(s)) }

// scale maps a figure's values to a chart, between round numbers.
type scale struct {
	low, high, step float64
	isChance        bool
}

var everyChance = scale{0, 1, 0.25, true}

// scaleFor returns a scale that takes in zero and a range.
func scaleFor(low, high float64, isChance bool) scale {
	if isChance && high > 0.5 {
		return everyChance
	}
	low, high = min(low, 0), max(high, 0)
	if isChance {
		low, high = 0, max(high, 0.04)
	} else if high == low {
		high = 1
	}
	step := roundUp((high - low) / 5)
	return scale{step * math.Floor(low/step), step * math.Ceil(high/step), step, isChance}
}

// roundUp returns the next of 1, 2, 5, 10 and so on.
func roundUp(x float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, digit := range []float64{1, 2, 5} {
		if digit*power >= x {
			return digit * power
		}
	}
	return 10 * power
}

func (s scale) at(value float64) share { return share(min(1, max(0, (value-s.low)/(s.high-s.low)))) }

// down is at, measured from the top.
func (s scale) down(value float64) share { return 1 - s.at(value) }

func (s scale) label(value float64) string {
	if s.isChance {
		return transcript.Figure(100*value) + "%"
	}
	if math.Abs(value) >= 1e5 {
		return fmt.Sprintf("%.3g", value)
	}
	return transcript.Figure(value)
}

// tick is a label on an axis.
type tick struct {
	At    share
	Label string
}

// ticks returns those of an upright axis.
func (s scale) ticks() (ticks []tick) {
	for i := range 1 + int(math.Round((s.high-s.low)/s.step)) {
		value := s.low + float64(float64(i)*s.step)
		ticks = append(ticks, tick{s.down(value), s.label(value)})
	}
	return ticks
}

// scale returns that of a sweep's chart of the figure. The wins always have the whole range.
func (f figure) scale(low, high float64) scale {
	if f.key() == winsFigure.key() {
		return everyChance
	}
	return scaleFor(low, high, f.isChance)
}
