package report

import (
	"fmt"
	"slices"
	"strings"

	"fray/interp"
	"fray/interp/transcript"
	"fray/lang/spell"
)

// figure is something that each setting has a value of.
type figure struct {
	name     string
	aliases  []string
	heading  string // of its column or grid
	outcome  string // what a value means, with %s for the value
	caption  string // under its value, on a page
	isChance bool
	measured bool // by the script
	of       func(Cell) (value float64, known bool)
}

func always(read func(Cell) float64) func(Cell) (float64, bool) {
	return func(c Cell) (float64, bool) { return read(c), true }
}

var (
	winsFigure = figure{
		name: winsName, aliases: []string{"win", "players"}, heading: "How often the players win", caption: "the players win",
		outcome: "the players win %s", isChance: true, of: always(Cell.Players),
	}
	downFigure = figure{
		name: "players_down", aliases: []string{"down"}, heading: "Any of the players down", caption: "any of the players down",
		outcome: "one or more of the players end down in %s of runs", isChance: true,
		of: always(func(c Cell) float64 { return c.PlayersDown }),
	}
	deadFigure = figure{
		name: "players_dead", aliases: []string{"dead"}, heading: "Any of the players dead", caption: "any of the players dead",
		outcome: "one or more of the players end dead in %s of runs", isChance: true,
		of: always(func(c Cell) float64 { return c.PlayersDead }),
	}
	drawsFigure = figure{
		name: "draws", outcome: "%s of runs are draws", isChance: true,
		of: always(func(c Cell) float64 { return c.Draws }),
	}
	roundsFigure = figure{
		name: "rounds", heading: "Rounds", caption: "rounds, on average", outcome: "a run takes %s rounds",
		of: always(func(c Cell) float64 { return c.Rounds.Mean }),
	}
	ownFigures = []figure{winsFigure, downFigure, deadFigure, drawsFigure, roundsFigure}
)

func (f figure) text(value float64) string {
	if f.isChance {
		return transcript.Percent(value, 1)
	}
	return fmt.Sprintf("%.2f", value)
}

// measures returns a figure for each label, in the order first seen.
func (s *Study) measures() (figures []figure) {
	for _, label := range s.labels() {
		f := figure{name: label, heading: label, caption: label, measured: true}
		f.outcome = strings.ReplaceAll(label, "%", "%%") + " is %s"
		f.isChance = slices.ContainsFunc(s.Cells, func(c Cell) bool { return c.Measures.Get(label).Condition })
		f.of = func(c Cell) (float64, bool) {
			measure := c.Measures.Get(label)
			return measure.Mean, measure.Count > 0
		}
		figures = append(figures, f)
	}
	return figures
}

// figureKey keeps a measure apart from one of the ownFigures of the same name.
type figureKey struct {
	name     string
	measured bool
}

func (f figure) key() figureKey { return figureKey{spell.Fold(f.name), f.measured} }

// charted returns the figures that a page draws.
func (s *Study) charted() (figures []figure) {
	if slices.ContainsFunc(s.Cells, Cell.HasPlayers) {
		figures = append(figures, winsFigure, deadFigure, downFigure)
	}
	if s.HasFight() {
		figures = append(figures, roundsFigure)
	}
	return append(figures, s.measures()...)
}

// estimate is a value with its 95% interval.
type estimate struct{ value, low, high float64 }

func around(value, margin float64) estimate { return estimate{value, value - margin, value + margin} }

func (f figure) estimate(c Cell) (e estimate, known bool) {
	value, known := f.of(c)
	if !known {
		return e, false
	}
	e = around(value, c.margins[f.key()])
	if !f.isChance {
		return e, true
	}
	runs := c.Runs
	if f.measured {
		runs = min(runs, c.Measures.Get(f.name).Count) // what one run measures twice is not two samples
	}
	ends := interp.Interval(value, runs)
	return estimate{value, ends[0], ends[1]}, true
}

// interval is the words for an estimate's ends.
func (f figure) interval(e estimate) string { return f.text(e.low) + " to " + f.text(e.high) }

// signed is the words for a difference. That of two chances is in percentage points.
func (f figure) signed(difference float64) string {
	text := fmt.Sprintf("%+.2f", difference)
	if f.isChance {
		text = fmt.Sprintf("%+.1f", 100*difference)
	}
	if strings.Trim(text, "+-0.") == "" {
		return text[1:]
	}
	return strings.Replace(text, "-", "−", 1)
}
