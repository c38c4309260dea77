package report

import (
	"slices"
	"strings"

	"fray/interp/transcript"
)

// heatMap is one figure over two params.
type heatMap struct {
	Tone, Heading string
	Down, Across  Axis
	Rows          [][]patch
	Least, Most   string
}

type patch struct {
	Cell
	Level                int // from 0 to 9
	Value, Margin, Words string
	Change               *change
	Best                 bool
}

func (s *Study) heatMaps() (maps []heatMap) {
	for _, f := range s.drawn() {
		maps = append(maps, s.heatMap(f))
	}
	return maps
}

func (s *Study) heatMap(f figure) heatMap {
	low, high := 0.0, 0.0
	for _, cell := range s.Cells {
		value, _ := f.of(cell)
		low, high = min(low, value), max(high, value)
	}
	shade := f.scale(low, high)
	m := heatMap{Tone: f.tone(), Heading: f.heading, Down: s.Axes[0], Across: s.Axes[1]}
	if f.key() == winsFigure.key() {
		m.Tone = "tone-both"
	}
	m.Least, m.Most = shade.label(shade.low), shade.label(shade.high)
	patches := make([]patch, len(s.Cells))
	for i, cell := range s.Cells {
		patches[i] = f.patch(cell, shade)
		patches[i].Best = s.isBest(cell)
	}
	m.Rows = slices.Collect(slices.Chunk(patches, len(m.Across.Values)))
	return m
}

func (f figure) patch(c Cell, shade scale) patch {
	p := patch{Cell: c}
	e, known := f.estimate(c)
	if !known {
		return p
	}
	p.Level = min(9, int(10*shade.at(e.value)))
	p.Value, p.Words = f.text(e.value), f.words(c, e)
	p.Margin = strings.TrimPrefix(f.signed(max(e.high-e.value, e.value-e.low)), "+")
	if f.isChance {
		p.Value = transcript.Percent(e.value, 0)
	}
	if pinned, ok := c.pinned[f.key()]; ok {
		p.Change = f.change(pinned)
		p.Change.By = f.signed(pinned.change.value)
	}
	return p
}
