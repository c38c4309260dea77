package report

import (
	"fmt"
	"strings"

	"fray/interp"
	"fray/interp/event"
	"fray/interp/transcript"
)

// fightCharts is what a page draws of one setting.
type fightCharts struct {
	Cell
	Gauges    []gauge
	Split     []slice
	Histogram []column
}

// gauge is one figure, with its interval and how it differs from a pinned result.
type gauge struct {
	Tone, Value, Caption, Interval string
	Least, Most                    string // the ends of its track
	At, Low, High                  share
	Change                         *change
}

// change is a comparison in words.
type change struct {
	Was, By, Interval string
	Way               string // up, down, or level if the interval takes in zero
	At                share
}

// slice is a side's part of the bar of who wins.
type slice struct {
	Tone, Name, Value, Interval string
	From, Width                 share
}

// column is one bar of a histogram.
type column struct {
	Label                               string
	P                                   float64
	Left, Middle, Width, Top, Low, High share
	Minor                               bool // its words are left out where there is little room
}

func (c column) Height() share { return 1 - c.Top }

func (c Cell) charts() fightCharts {
	charts := fightCharts{Cell: c, Split: c.split(), Histogram: columns(c.Rounds.Outcomes, 14, c.Runs)}
	for _, f := range (&Study{Cells: []Cell{c}}).charted() {
		charts.Gauges = append(charts.Gauges, f.gauge(c))
	}
	return charts
}

// tone is the class that colours a figure.
func (f figure) tone() string {
	switch f.key() {
	case winsFigure.key():
		return "tone-players"
	case deadFigure.key():
		return "tone-dead"
	case downFigure.key():
		return "tone-others"
	case roundsFigure.key():
		return "tone-plain"
	}
	return "tone-measure"
}

func (f figure) gauge(c Cell) gauge {
	e, _ := f.estimate(c)
	pinned, isPinned := c.pinned[f.key()]
	track := everyChance
	if !f.isChance {
		low, high := 0.0, float64(c.Rounds.P90)
		if f.measured {
			low, high = float64(c.Measures.Get(f.name).Min), float64(c.Measures.Get(f.name).Max)
		}
		track = scaleFor(min(low, pinned.was.value), max(high, e.value, pinned.was.value), false)
	}
	g := gauge{
		Tone: f.tone(), Value: f.text(e.value), Caption: f.caption, Interval: f.interval(e),
		Least: track.label(track.low), Most: track.label(track.high),
		At: track.at(e.value), Low: track.at(e.low), High: track.at(e.high),
	}
	if isPinned {
		g.Change = f.change(pinned)
		g.Change.At = track.at(pinned.was.value)
	}
	return g
}

func (f figure) change(c comparison) *change {
	words := &change{Was: f.text(c.was.value), By: f.signed(c.change.value), Way: "level"}
	words.Interval = f.signed(c.change.low) + " to " + f.signed(c.change.high)
	if f.isChance {
		words.By += " points"
	}
	if c.change.low > 0 {
		words.Way = "up"
	} else if c.change.high < 0 {
		words.Way = "down"
	}
	return words
}

func (c Cell) split() (parts []slice) {
	from := share(0)
	add := func(tone, name string, p float64) {
		interval := transcript.Interval(interp.Interval(p, c.Runs))
		parts = append(parts, slice{tone, name, transcript.Percent(p, 1), interval, from, share(p)})
		from += share(p)
	}
	tones := []string{"tone-others", "tone-measure", "tone-dead"}
	others := 0
	for _, side := range c.Wins {
		if side.Name == playersSide {
			add("tone-players", side.Name, side.Value)
			continue
		}
		add(tones[others%len(tones)], side.Name, side.Value)
		others++
	}
	add("tone-plain", "draws", c.Draws)
	return parts
}

func columns(outcomes []event.Outcome, most, runs int) (bars []column) {
	bands := transcript.Bands(outcomes, most)
	peak, tallest := 0.0, 0
	for i, band := range bands {
		if high := interp.Interval(min(1, band.P), runs)[1]; high > peak {
			peak, tallest = high, i
		}
	}
	room := 1 / share(max(len(bands), 4))
	for i, band := range bands {
		ends := interp.Interval(min(1, band.P), runs)
		bars = append(bars, column{
			Label: strings.Replace(band.String(), "..", "–", 1), P: band.P,
			Left: room * (share(i) + 0.08), Middle: room * (share(i) + 0.5), Width: room * 0.84,
			Top: share(1 - band.P/peak), Low: share(1 - ends[0]/peak), High: share(1 - ends[1]/peak),
			Minor: len(bands) > 8 && i%2 != tallest%2,
		})
	}
	return bars
}

// describe is a histogram's text alternative.
func describe(bars []column) string {
	words := make([]string, len(bars))
	for i, bar := range bars {
		words[i] = fmt.Sprintf("%s in %s", bar.Label, transcript.Percent(bar.P, 1))
	}
	return strings.Join(words, ", ")
}
