// Package report presents a simulation or a sweep as text, JSON, CSV or a web page.
package report

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"fray/interp"
	"fray/interp/transcript"
	"fray/lang"
)

// Study is one simulation, or one for each setting of up to two params.
type Study struct {
	Title       string
	Settings    []string // name=value, for the params that are fixed
	Axes        []Axis
	Cells       []Cell   // in the order of Points; fewer if Interrupted
	Target      *float64 // the win rate wanted for the players
	Interrupted bool
}

// Axis is a param and the values that it is swept over.
type Axis struct {
	Name   string
	Values []interp.Value
}

// Cell is the simulation of one setting.
type Cell struct {
	Params interp.Named[interp.Value] `json:"params,omitempty"`
	*interp.Summary
	Replay string `json:"replay_worst"` // the command
}

// Points returns every setting, with the last axis changing fastest.
func (s *Study) Points() []interp.Named[interp.Value] {
	points := []interp.Named[interp.Value]{nil}
	for _, axis := range s.Axes {
		var longer []interp.Named[interp.Value]
		for _, point := range points {
			for _, value := range axis.Values {
				longer = append(longer, append(slices.Clip(point), interp.Pair[interp.Value]{Name: axis.Name, Value: value}))
			}
		}
		points = longer
	}
	return points
}

// Players returns the players' win rate.
func (c Cell) Players() float64 { return c.Wins.Get("players") }

// Setting returns the params as a command line writes them.
func (c Cell) Setting() string {
	var pairs []string
	for _, param := range c.Params {
		pairs = append(pairs, param.Name+"="+param.Value.String())
	}
	return strings.Join(pairs, " ")
}

// Closest returns the first cell nearest to the target, or nil if there is no target.
func (s *Study) Closest() (best *Cell) {
	for i := range s.Cells {
		if cell := &s.Cells[i]; s.Target != nil && (best == nil || math.Abs(cell.Players()-*s.Target) < math.Abs(best.Players()-*s.Target)) {
			best = cell
		}
	}
	return best
}

// JSON writes a simulation as one object, or a sweep as a list of them under "sweep".
func (s *Study) JSON(w io.Writer) error {
	type target struct {
		Rate    float64                    `json:"rate"`
		Params  interp.Named[interp.Value] `json:"params"`
		Players float64                    `json:"players"`
	}
	var whole struct {
		*Cell
		Sweep       []Cell  `json:"sweep,omitempty"`
		Target      *target `json:"target,omitempty"`
		Interrupted bool    `json:"interrupted,omitempty"`
	}
	if whole.Interrupted = s.Interrupted; s.Axes == nil {
		whole.Cell = &s.Cells[0]
	} else {
		whole.Sweep = s.Cells
	}
	if best := s.Closest(); best != nil {
		whole.Target = &target{*s.Target, best.Params, best.Players()}
	}
	line, err := json.Marshal(whole)
	if err == nil {
		_, err = w.Write(transcript.EscapeControls(append(line, '\n')))
	}
	return err
}

// CSV writes one row for each setting. A figure that a setting lacks is left empty.
func (s *Study) CSV(w io.Writer) error {
	var header []string
	columns, rows := map[string]int{}, make([][]string, len(s.Cells))
	for i, cell := range s.Cells {
		put := func(column, value string) {
			at, known := columns[column]
			if !known {
				at, columns[column], header = len(header), len(header), append(header, asText(column))
			}
			rows[i] = append(rows[i], make([]string, max(0, at+1-len(rows[i])))...)
			rows[i][at] = value
		}
		figure := func(column string, x float64) { put(column, strconv.FormatFloat(x, 'f', -1, 64)) }
		for _, param := range cell.Params {
			put(param.Name, asText(param.Value.String()))
		}
		figure("runs", float64(cell.Runs))
		for j, side := range cell.Wins {
			figure("wins: "+side.Name, side.Value)
			figure("wins low: "+side.Name, cell.Intervals[j].Value[0])
			figure("wins high: "+side.Name, cell.Intervals[j].Value[1])
		}
		figure("draws", cell.Draws)
		figure("rounds mean", cell.Rounds.Mean)
		for _, fate := range cell.Combatants {
			if figure("down: "+fate.Name, fate.Value.Down); fate.Value.Survivors != nil {
				figure("survivors: "+fate.Name, fate.Value.Survivors.Mean)
			} else {
				figure("dead: "+fate.Name, fate.Value.Dead)
			}
		}
		for _, measure := range cell.Measures {
			figure("mean: "+measure.Name, measure.Value.Mean)
		}
	}
	for i, row := range rows {
		rows[i] = append(row, make([]string, len(header)-len(row))...)
	}
	return csv.NewWriter(w).WriteAll(append([][]string{header}, rows...))
}

// asText keeps a spreadsheet from reading text as a formula. That includes
// text after a semicolon or a tab, where some spreadsheets start a new cell.
func asText(text string) string {
	if _, err := strconv.ParseInt(text, 10, 64); err == nil {
		return text
	}
	var b strings.Builder
	starts := true
	for _, r := range lang.Printable(text) {
		if starts && strings.ContainsRune("=+-@", r) {
			b.WriteByte('\'')
		}
		b.WriteRune(r)
		starts = r == ';' || r == '\t' || starts && (r == ' ' || r == '"')
	}
	return b.String()
}
