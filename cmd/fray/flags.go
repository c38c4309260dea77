package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"fray/cmd/fray/report"
	"fray/interp"
	"fray/interp/migrate"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// whole is a flag's number, always decimal: 010 is 10, as in a script.
type whole struct {
	value, low, high int64
	given            bool
}

func (w *whole) int() int     { return int(w.value) }
func (w *whole) Type() string { return "N" }

func (w *whole) String() string { return strconv.FormatInt(w.value, 10) }

func (w *whole) Set(text string) (err error) {
	if w.value, err = strconv.ParseInt(text, 10, 64); err != nil {
		return errors.New("it must be a whole number")
	} else if w.value < w.low || w.value > w.high {
		return fmt.Errorf("it must be from %s to %s", spell.Thousands(w.low), spell.Thousands(w.high))
	}
	w.given = true
	return nil
}

func stepsFlag(cmd *cobra.Command, steps *whole) {
	*steps = whole{value: interp.DefaultMaxSteps, low: 1, high: 1e16}
	cmd.Flags().Var(steps, "max-steps", "the most work that a run may do, in steps")
}

// resumeFlag adds --resume to a command that has the settings. A resumed game keeps its own.
func resumeFlag(cmd *cobra.Command, resume *bool) {
	cmd.Flags().BoolVar(resume, "resume", false, `return to the last game, or with a number to that one of "fray games"`)
	for _, other := range []string{"seed", "set", "max-steps"} {
		cmd.MarkFlagsMutuallyExclusive("resume", other)
	}
}

// gameToResume returns the number that follows --resume, or 0 for the last game played.
func gameToResume(args []string) (id int, err error) {
	if len(args) == 0 {
		return 0, nil
	}
	if id, err = strconv.Atoi(args[0]); err != nil || id < 1 {
		return 0, usage("--resume takes the number of a game, as `fray games` lists them, not %q", args[0])
	}
	return id, nil
}

// settings is the flags that shape a run.
type settings struct {
	seed     whole
	pairs    []string
	maxSteps whole

	oldSave string // from Fray 0.1, which the compiled scripts play on from
}

func (s *settings) register(cmd *cobra.Command, params bool) {
	s.seed = whole{low: math.MinInt64, high: math.MaxInt64}
	cmd.Flags().Var(&s.seed, "seed", "seed the dice; by default a seed is drawn and reported")
	stepsFlag(cmd, &s.maxSteps)
	if params {
		cmd.Flags().StringArrayVar(&s.pairs, "set", nil, "give a param a value, as `name=value`")
	}
}

// splitPair reads name=value; a dollar before the name is allowed.
func splitPair(flag, pair string) (name, value string, err error) {
	name, value, ok := strings.Cut(strings.TrimPrefix(pair, "$"), "=")
	if !ok {
		return "", "", usage("%s takes name=value, not %q", flag, pair)
	}
	return name, value, nil
}

// first returns the params of the first run, as written. A faulty flag is left for its own check to report.
func (s *settings) first(sweeps []string) map[string]string {
	written := map[string]string{}
	for _, pair := range s.pairs {
		if name, text, err := splitPair("--set", pair); err == nil {
			written[spell.Fold(name)] = text
		}
	}
	for _, sweep := range sweeps {
		name, text, _ := splitPair("--sweep", sweep)
		if values, err := report.SweepValues(name, text); err == nil {
			written[spell.Fold(name)] = values[0]
		}
	}
	return written
}

// compile compiles scripts, old saved games among them, checks the --set flags against them,
// and draws a seed if none was given.
func (s *settings) compile(sources []*lang.Source, sweeps ...string) (program *interp.Program, o interp.Options, err error) {
	program, err = migrate.CompileWith(interp.Disk, s.first(sweeps), func(path string) { s.oldSave = path }, sources...)
	if err != nil {
		return nil, o, err
	}
	if !s.seed.given {
		s.seed.value = rand.Int64N(1e9)
	}
	o = interp.Options{Seed: s.seed.value, SeedChosen: s.seed.given, MaxSteps: s.maxSteps.value, Params: map[string]rules.Value{}}
	for _, pair := range s.pairs {
		name, text, err := splitPair("--set", pair)
		if err != nil {
			return nil, o, err
		}
		if o.Params[spell.Fold(name)], err = program.Setting(name, text); err != nil {
			return nil, o, usageError{err}
		}
	}
	return program, o, nil
}
