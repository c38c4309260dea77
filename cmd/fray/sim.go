package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"fray/cmd/fray/files"
	"fray/cmd/fray/report"
	"fray/interp"
	"fray/interp/event"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

type simulator struct {
	runner
	inputs
	runs, workers, replay whole
	sweeps                []string
	target, html          string
	csv                   bool

	paths   []string
	program *interp.Program
}

func simCommand(out *output) *cobra.Command {
	s := simulator{runner: runner{output: out}, runs: whole{value: 100_000, low: 1, high: 1e12},
		workers: whole{low: 1, high: 1024}, replay: whole{low: 1, high: 1e12}}
	cmd := &cobra.Command{
		Use:     "sim FILE...",
		Short:   "Play a script many times, and report who wins",
		Example: "  fray sim docks.fray -n 1000000\n  fray sim docks.fray --sweep size=2..8 --target 75% --html docks.html",
		RunE:    func(cmd *cobra.Command, paths []string) error { return s.run(cmd.Context(), paths) },
	}
	s.inputs.register(cmd)
	s.settings.register(cmd, true)
	flags := cmd.Flags()
	flags.VarP(&s.runs, "runs", "n", "play `N` runs, for each setting of a sweep")
	flags.Var(&s.workers, "workers", "use `N` cores; all by default. The figures are the same for any number")
	flags.StringArrayVar(&s.sweeps, "sweep", nil,
		"try a param at each value, as `name=2..8`, name=10..50:10 or name=a,b; twice for a grid")
	flags.StringVar(&s.target, "target", "",
		"name the setting of a sweep closest to a `GOAL`: a win rate such as 75%, down=50%, dead=5% or MEASURE=VALUE")
	flags.Var(&s.replay, "replay", "print the transcript of run `N` alone")
	flags.BoolVar(&s.json, "json", false, "write the results as JSON")
	flags.BoolVar(&s.csv, "csv", false, "write the results as CSV")
	flags.StringVar(&s.html, "html", "", "also write a page with charts to `FILE`")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	for _, other := range []string{"sweep", "csv", "html"} {
		cmd.MarkFlagsMutuallyExclusive("replay", other)
	}
	return cmd
}

func (s *simulator) run(ctx context.Context, paths []string) error {
	sources, err := s.read(paths)
	if err != nil {
		return err
	}
	program, options, err := s.compile(sources, s.sweeps...)
	if err != nil {
		return err
	}
	s.program, s.paths = program, paths
	study, err := s.plan(title(paths))
	if err != nil {
		return err
	}
	if err := s.checkPage(); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	simulation := interp.Simulation{Options: options, Runs: s.runs.int(), Workers: s.workers.int(), SeedFixed: s.seed.given}
	if s.replay.given {
		simulation.Listen = s.listener(stop)
		return s.program.Replay(ctx, simulation, s.replay.int())
	}
	if s.program.RealDice() {
		s.postscript = "note: the script gives real dice, so those rolls are the same in every run\n"
	}
	interrupted := s.simulate(ctx, simulation, study)
	if interrupted != nil && !errors.Is(interrupted, interp.ErrInterrupted) || len(study.Cells) == 0 {
		return interrupted
	}
	if seed := *study.Cells[0].Seed; !s.seed.given && seed == s.seed.value {
		s.postscript += fmt.Sprintf("seed %d (--seed %[1]d repeats these figures)\n", seed)
	}
	refusal := s.judge(study)
	return errors.Join(s.report(study), refusal, interrupted)
}

// judge finds the setting nearest to the target. Which measures a script has is known only once it has run.
func (s *simulator) judge(study *report.Study) error {
	if err := study.Judge(); err != nil {
		return usageError{err}
	}
	if study.Verdict != nil && (s.json || s.csv) {
		for _, warning := range study.Verdict.Warnings {
			s.postscript += lang.Printable(warning) + "\n"
		}
	}
	return nil
}

// checkPage refuses an --html file that is a script, or that cannot be written.
func (s *simulator) checkPage() error {
	if s.html == "" {
		return nil
	}
	// Whatever a script uses is a .fray file, once links are followed.
	real, _ := filepath.EvalSymlinks(s.html) // a new file has only its own name
	if interp.IsScript(s.html) || interp.IsScript(real) || s.wasRead(s.html) {
		return usage("--html names the page to write, and %s is a script: name a file such as page.html", s.html)
	}
	return files.Writable(s.html)
}

// wasRead reports whether a file is one of the scripts on the command line, whatever it is called.
func (s *simulator) wasRead(path string) bool {
	file, err := os.Stat(path)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(s.paths, func(name string) bool {
		script, err := os.Stat(name)
		if name == "-" {
			script, err = os.Stdin.Stat()
		}
		return err == nil && os.SameFile(file, script)
	})
}

func title(paths []string) string {
	if len(paths) == 0 || paths[len(paths)-1] == "-" {
		return "Encounter"
	}
	return filepath.Base(paths[len(paths)-1])
}

// simulate fills in the study's cells. Every setting has the same seed, so that differences are the setting's.
func (s *simulator) simulate(ctx context.Context, simulation interp.Simulation, study *report.Study) error {
	points := study.Points()
	var done atomic.Int64
	simulation.Progress = func(runs int) { done.Add(int64(runs)) }
	defer showProgress(&done, len(points)*s.runs.int())()
	fixed := simulation.Params
	for _, point := range points {
		simulation.Params = maps.Clone(fixed)
		for _, setting := range point {
			simulation.Params[spell.Fold(setting.Name)] = setting.Value
		}
		sample := new(report.Sample)
		if s.html != "" { // only the page has intervals for every figure
			sample = report.NewSample(simulation.Runs)
			simulation.Ended = sample.Add
		}
		summary, err := s.program.Simulate(ctx, simulation)
		if failure, ok := errors.AsType[*interp.RunError](err); ok {
			s.postscript += fmt.Sprintf("That was run %d. To replay it: %s\n", failure.Run, s.replayCommand(point, failure.Seed, failure.Run))
			return failure.Err
		}
		if summary == nil { // a file that a param names does not compile
			return err
		}
		if summary.Runs > 0 {
			cell := sample.Cell(point, summary)
			cell.Replay = s.replayCommand(point, *summary.Seed, *summary.Worst)
			study.Cells = append(study.Cells, cell)
		}
		if err != nil {
			study.Interrupted = true
			return err
		}
	}
	return nil
}

func (s *simulator) replayCommand(point event.Named[rules.Value], seed int64, run int) string {
	words := append([]string{"fray", "sim"}, s.paths...)
	for _, text := range s.texts {
		words = append(words, "-e", text)
	}
	for _, pair := range s.pairs {
		words = append(words, "--set", pair)
	}
	for _, setting := range point {
		words = append(words, "--set", setting.Name+"="+setting.Value.String())
	}
	if s.maxSteps.given {
		words = append(words, "--max-steps", s.maxSteps.String())
	}
	return fmt.Sprintf("%s --seed %d --replay %d", report.Command(words), seed, run)
}

func (s *simulator) report(study *report.Study) (err error) {
	switch {
	case s.json:
		err = study.JSON(s.output)
	case s.csv:
		err = study.CSV(s.output)
	default:
		study.Text(s.printer())
	}
	if s.html == "" || err != nil {
		return err
	}
	page, err := study.HTML()
	if err != nil {
		return err
	}
	return files.Write(s.html, page)
}
