package bench

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"fray/cmd/fray/report"
	"fray/interp"
	"fray/interp/event"
	"fray/lang/spell"
)

// study is a simulation or a sweep, which is played again and again with more runs.
// Each stage is whole in itself, and so has the figures that `fray sim` gives for that many.
type study struct {
	work    *work
	subject *encounter
	pin     *encounter // nil if there is none, or it cannot be played
	pinNote string     // why it cannot
	seed    int64
	axes    []report.Axis
	started time.Time
}

// stage is a study's figures for some number of runs.
type stage struct {
	*report.Study
	runs     int
	tales    []tale // if it is no sweep
	asPinned int    // how many cells have the very figures of the pin
	took     time.Duration
}

// failedRun is an error in a run, with the setting that it had.
type failedRun struct {
	*interp.RunError
	setting setting
}

// sweep is a param and its values, as they were typed.
type sweep struct {
	Name   string `json:"name"`
	Values string `json:"values"`
}

func axesOf(program *interp.Program, sweeps []sweep) (axes []report.Axis, err error) {
	if len(sweeps) > 2 {
		return nil, errors.New("a sweep takes one param, or two for a heat map")
	}
	if len(sweeps) == 2 && spell.Same(sweeps[0].Name, sweeps[1].Name) {
		return nil, fmt.Errorf("%s is swept twice", sweeps[0].Name)
	}
	settings := 1
	for _, s := range sweeps {
		values, err := report.SweepValues(s.Name, strings.TrimSpace(s.Values))
		if err != nil {
			return nil, fmt.Errorf("the sweep %w", err)
		}
		axis, err := report.NewAxis(program, s.Name, values)
		if err != nil {
			return nil, err
		}
		axes = append(axes, axis)
		settings *= len(values)
	}
	if settings > mostSettings {
		return nil, fmt.Errorf("the sweep has %s settings, and the limit here is %d: try a step, as in 10..50:10",
			spell.Thousands(settings), mostSettings)
	}
	return axes, nil
}

// longestQuiet is how long the page may be left without new figures, for the sake of better ones.
const longestQuiet = 80 * time.Millisecond

// sharpen plays the stages, and shows some of them on the way. It returns the last that it finished, and why it went no further.
func (s *study) sharpen(ctx context.Context, show func(stage)) (last stage, err error) {
	shown := s.started
	for _, runs := range s.work.stages {
		var expected time.Duration
		if last.runs > 0 {
			expected = last.took * time.Duration(runs) / time.Duration(last.runs)
			if expected > longestStage {
				return last, errTooSlow
			}
			if time.Since(shown)+expected > longestQuiet {
				show(last)
				shown = time.Now()
			}
		}
		next, err := s.play(ctx, runs, expected)
		if err != nil {
			return last, err
		}
		last = next
	}
	return last, nil
}

func (s *study) play(ctx context.Context, runs int, expected time.Duration) (stage, error) {
	st := stage{Study: &report.Study{Title: s.subject.Name, Axes: s.axes, Pickable: true}, runs: runs}
	settings := st.Points()
	for _, swept := range settings {
		waits := time.Since(s.started)+expected/time.Duration(len(settings)) > headStart
		if waits {
			if err := s.work.turn.acquire(ctx); err != nil {
				return st, err
			}
		}
		began := time.Now()
		err := s.playSetting(ctx, &st, swept, waits)
		st.took += time.Since(began)
		if err != nil {
			return st, err
		}
	}
	return st, nil
}

// playSetting adds a cell to a stage. If it has the turn, it uses the bench's share of the cores, and then gives that up.
func (s *study) playSetting(ctx context.Context, st *stage, swept setting, hasTurn bool) error {
	workers := 1
	if hasTurn {
		defer s.work.turn.release()
		workers = s.work.workers
	}
	simulate := func(e *encounter, ended func(interp.Ending)) (*event.Summary, error) {
		simulation := e.simulation(s.seed, swept)
		simulation.Runs, simulation.Workers, simulation.Ended = st.runs, workers, ended
		return e.program.Simulate(ctx, simulation)
	}

	sample, teller := report.NewSample(st.runs), new(teller)
	summary, err := simulate(s.subject, func(e interp.Ending) {
		sample.Add(e)
		teller.hear(e)
	})
	if ctx.Err() != nil {
		return context.Cause(ctx)
	} else if failure, ok := errors.AsType[*interp.RunError](err); ok {
		return failedRun{failure, swept}
	} else if err != nil {
		return err
	}
	cell := sample.Cell(swept, summary)
	st.tales = teller.tales(cell)

	if s.pin != nil {
		pinSample := report.NewSample(st.runs)
		pinSummary, err := simulate(s.pin, pinSample.Add)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		} else if err != nil {
			s.pinNote = "Where the pinned script fails, there is nothing to compare with."
		} else {
			cell.Compare(sample, pinSample.Cell(swept, pinSummary), pinSample)
			if reflect.DeepEqual(summary, pinSummary) {
				st.asPinned++
			}
		}
	}
	st.Cells = append(st.Cells, cell)
	return nil
}

// compareWith sets the pin, unless it cannot be played in the same way.
func (s *study) compareWith(pin *encounter, err error) {
	if err != nil {
		s.pinNote = "The pinned script no longer compiles: pin again."
		return
	}
	for _, axis := range s.axes {
		if _, err := pin.program.Setting(axis.Name, axis.Values[0].String()); err != nil {
			s.pinNote = fmt.Sprintf("The pinned script cannot be swept over %s, so there is nothing to compare with.", axis.Name)
			return
		}
	}
	s.pin = pin
}

func (s *study) sweeps(name string) bool {
	return slices.ContainsFunc(s.axes, func(a report.Axis) bool { return spell.Same(a.Name, name) })
}
