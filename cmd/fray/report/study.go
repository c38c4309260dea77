// Package report presents a simulation or a sweep as text, JSON, CSV or a web page.
package report

import (
	"fmt"
	"slices"
	"strings"

	"fray/interp/event"
	"fray/interp/transcript"
	"fray/lang"
	"fray/rules"
)

// Study is one simulation, or one for each setting of up to two params.
type Study struct {
	Title       string
	Settings    []string // name=value, for the params that are fixed
	Axes        []Axis
	Cells       []Cell // in the order of Points; fewer if Interrupted
	Target      *Target
	Verdict     *Verdict // set by Judge
	Interrupted bool
	Pickable    bool // Charts gives each setting a button, for a page with a script
}

// Cell is the simulation of one setting.
type Cell struct {
	Params event.Named[rules.Value] `json:"params,omitempty"`
	*event.Summary
	Replay string `json:"replay_worst"` // the command

	margins map[figureKey]float64 // of the means
	pinned  map[figureKey]comparison
}

// Points returns every setting, with the last axis changing fastest.
func (s *Study) Points() []event.Named[rules.Value] {
	points := []event.Named[rules.Value]{nil}
	for _, axis := range s.Axes {
		var longer []event.Named[rules.Value]
		for _, point := range points {
			for _, value := range axis.Values {
				longer = append(longer, append(slices.Clip(point), event.Pair[rules.Value]{Name: axis.Name, Value: value}))
			}
		}
		points = longer
	}
	return points
}

// HasFight reports whether any setting plays a round.
func (s *Study) HasFight() bool {
	return slices.ContainsFunc(s.Cells, func(c Cell) bool { return c.Rounds.Max > 0 })
}

const playersSide = "players"

// Players returns the players' win rate.
func (c Cell) Players() float64 { return c.Wins.Get(playersSide) }

// HasPlayers reports whether anyone is on the players' side.
func (c Cell) HasPlayers() bool {
	return slices.ContainsFunc(c.Wins, func(side event.Pair[float64]) bool { return side.Name == playersSide })
}

// Setting returns the params as a command line writes them.
func (c Cell) Setting() string {
	var pairs []string
	for _, param := range c.Params {
		pairs = append(pairs, param.Name+"="+param.Value.String())
	}
	return strings.Join(pairs, " ")
}

// Command returns words as a shell reads them, on one line.
func Command(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if strings.ContainsAny(word, " \t\n'\"\\$`!*?[](){}<>|&;#~") {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return lang.Printable(strings.ReplaceAll(strings.Join(quoted, " "), "\n", "; "))
}

// labels returns every measure's label, in the order first seen.
func (s *Study) labels() (labels []string) {
	seen := map[string]bool{}
	for _, cell := range s.Cells {
		for _, measure := range cell.Measures {
			if !seen[measure.Name] {
				seen[measure.Name] = true
				labels = append(labels, measure.Name)
			}
		}
	}
	return labels
}

// Interval returns the 95% interval of the players' win rate.
func (c Cell) Interval() string { return transcript.Interval(c.Intervals.Get(playersSide)) }

// Mean returns a measure's mean, or how often its condition held.
func (c Cell) Mean(label string) string {
	switch measure := c.Measures.Get(label); {
	case measure.Count == 0:
		return ""
	case measure.Condition:
		return transcript.Percent(measure.Mean, 1)
	default:
		return fmt.Sprintf("%.2f", measure.Mean)
	}
}
