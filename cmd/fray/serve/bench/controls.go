package bench

import (
	"context"
	"fmt"
	"sort"
	"strconv"
	"time"

	"fray/cmd/fray/report"
	"fray/interp"
	"fray/lang/spell"
	"fray/rules"
)

// controlKind is the sort of field that a param gets.
type controlKind string

const (
	slider    controlKind = "slider"
	checkbox  controlKind = "checkbox"
	textField controlKind = "text"
)

// control is the field of one param.
type control struct {
	Name, Default string
	Kind          controlKind
	Low, High     int64  // of a slider
	Sweep         string // the values to offer for a sweep
	Suggested     bool   // a comment gives them
}

// longestProbing is the time allowed for finding which values a script takes. After it, all are offered.
var longestProbing = 100 * time.Millisecond

func (e *encounter) controls(ctx context.Context) (controls []control) {
	params := e.program.Params(ctx, e.simulation(0, nil).Options)
	probing, stop := context.WithTimeout(ctx, longestProbing)
	defer stop()
	for _, param := range params {
		controls = append(controls, e.control(probing, param))
	}
	return controls
}

func (e *encounter) control(ctx context.Context, param interp.Param) control {
	c := control{Name: param.Name, Default: written(param.Value), Kind: textField}
	c.Sweep = c.Default
	suggested := suggestedSweep(e.Text, param.Name)
	switch param.Type {
	case rules.NumberType:
		c.Kind = slider
		c.Low, c.High = e.sliderRange(ctx, param, suggested)
		c.Sweep = sweepOver(c.Low, c.High)
	case rules.TruthType:
		c.Kind, c.Sweep = checkbox, "false,true"
	}
	if suggested != "" {
		c.Sweep, c.Suggested = suggested, true
	}
	return c
}

func written(v rules.Value) string {
	if v.Type() == rules.NoType {
		return ""
	}
	return v.String()
}

var sweepFlag = spell.PatternOf(`--sweep \$?([^\s=]+)=(\S+)`)

// suggestedSweep returns the values that a comment gives a param, as in "fray sim docks.fray --sweep size=2..8".
func suggestedSweep(text, name string) string {
	for _, match := range sweepFlag().FindAllStringSubmatch(text, -1) {
		if spell.Same(match[1], name) {
			return match[2]
		}
	}
	return ""
}

// sliderRange runs from nothing to about twice the default, takes in any suggested values,
// and leaves out those that the script refuses.
func (e *encounter) sliderRange(ctx context.Context, param interp.Param, suggested string) (low, high int64) {
	const largest = 1e14 // a browser's numbers are exact some way beyond this
	usual := min(max(param.Value.Int(), -largest), largest)
	low, high = 0, roundUp(max(2*usual, -2*usual, 6))
	if usual == 0 {
		high = 10
	} else if usual < 0 {
		low = -high
	}
	values, _ := report.SweepValues(param.Name, suggested) // a comment may say anything
	for _, text := range values {
		if n, err := strconv.ParseInt(text, 10, 32); err == nil {
			low, high = min(low, n), max(high, n)
		}
	}
	plays := func(n int64) bool {
		simulation := e.simulation(0, setting{{Name: param.Name, Value: rules.Number(n)}})
		return ctx.Err() != nil || e.program.Replay(ctx, simulation, 1) == nil || ctx.Err() != nil
	}
	if !plays(usual) {
		return low, high
	}
	return furthest(usual, low, plays), furthest(usual, high, plays)
}

// roundUp keeps a small number, and takes a larger one up to the next ten, hundred and so on.
func roundUp(n int64) int64 {
	unit := int64(1)
	for n > 20*unit {
		unit *= 10
	}
	return (n + unit - 1) / unit * unit
}

// furthest returns the last value that plays, on the way from one that does to an end.
func furthest(from, end int64, plays func(int64) bool) int64 {
	if plays(end) {
		return end
	}
	way := int64(1)
	if end < from {
		way = -1
	}
	steps := sort.Search(int(way*(end-from)), func(i int) bool { return !plays(from + way*int64(i+1)) })
	return from + way*int64(steps)
}

// sweepOver returns about ten values of a range.
func sweepOver(low, high int64) string {
	if high-low <= 12 {
		return fmt.Sprintf("%d..%d", low, high)
	}
	step := roundUp((high - low + 9) / 10)
	return fmt.Sprintf("%d..%d:%d", high-(high-low)/step*step, high, step)
}
