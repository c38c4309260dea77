package main

import (
	"fray/cmd/fray/report"
	"fray/lang/spell"
)

// plan reads the sweeps and the target.
func (s *simulator) plan(title string) (*report.Study, error) {
	study := &report.Study{Title: title, Settings: s.pairs}
	if len(s.sweeps) > 2 {
		return nil, usage("--sweep can be given once, or twice for a grid")
	}
	for _, sweep := range s.sweeps {
		axis, err := s.axis(sweep)
		if err != nil {
			return nil, err
		}
		study.Axes = append(study.Axes, axis)
	}
	if axes := study.Axes; len(axes) == 2 && spell.Fold(axes[0].Name) == spell.Fold(axes[1].Name) {
		return nil, usage("%s is swept twice", axes[0].Name)
	}
	if s.target == "" {
		return study, nil
	}
	target, err := report.ParseTarget(s.target)
	if err != nil {
		return nil, usageError{err}
	}
	if study.Axes == nil {
		return nil, usage("--target chooses among the settings of a --sweep, so it needs one")
	}
	study.Target = target
	return study, nil
}

func (s *simulator) axis(sweep string) (axis report.Axis, err error) {
	name, written, err := splitPair("--sweep", sweep)
	if err != nil {
		return axis, err
	}
	values, err := report.SweepValues(name, written)
	if err != nil {
		return axis, usage("--sweep %v", err)
	}
	axis, err = report.NewAxis(s.program, name, values)
	if err != nil {
		return axis, usageError{err}
	}
	return axis, nil
}
