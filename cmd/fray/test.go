package main

import (
	"fmt"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"fray/cmd/fray/golden"
	"fray/interp"
	"fray/interp/transcript"
	"fray/rules/prose"
)

func testCommand(out *output) *cobra.Command {
	var tester golden.Tester
	var verbose bool
	var steps whole
	cmd := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run scripts and compare their transcripts with golden files",
		Long: "Runs each .fray file under the paths (by default, this folder) with seed 1 unless it sets one.\n" +
			"It passes if every expect holds and the transcript matches the .golden file beside it, if there is one.\n" +
			"With neither, it has only run, and is not counted as passed.",
		ValidArgsFunction: completeScripts,
		RunE: func(cmd *cobra.Command, paths []string) error {
			tester.MaxSteps = steps.value
			if len(paths) == 0 {
				paths = []string{"."}
			}
			scripts, err := golden.Find(paths...)
			if err != nil {
				return err
			} else if len(scripts) == 0 {
				return fmt.Errorf("no .fray script found in %s", strings.Join(paths, ", "))
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
			defer stop()
			count := testCount{printer: out.printer(), verbose: verbose}
			for result := range tester.All(ctx, scripts) {
				count.add(result)
			}
			count.sumUp(tester.Update)
			if ctx.Err() != nil {
				return interp.ErrInterrupted
			} else if count.failed > 0 {
				return errReported
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&tester.Update, "update", false, "write the golden files of the scripts that meet their expectations")
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "list the scripts that pass too")
	stepsFlag(cmd, &steps)
	return cmd
}

// testCount prints each script's result, and counts them.
type testCount struct {
	printer                       *transcript.Printer
	verbose                       bool
	passed, failed, idle, updated int
}

func (c *testCount) add(result golden.Result) {
	if result.Updated {
		c.updated++
		c.printer.Line(prose.Yellow, "updated %s", result.Path)
	}
	switch {
	case result.Problem != "":
		c.failed++
		c.printer.Line(prose.Red, "FAIL %s", result.Path)
		printDiff(c.printer, result.Problem)
	case result.Idle:
		c.idle++
		c.printer.Line(prose.Yellow, "%s ran and tested nothing: it has no expect and no golden file", result.Path)
	default:
		c.passed++
		if c.verbose && !result.Updated {
			c.printer.Line(prose.Green, "ok   %s", result.Path)
		}
	}
}

func (c *testCount) sumUp(updating bool) {
	c.printer.Add(prose.Bold, "%d passed, %d failed", c.passed, c.failed)
	if c.idle > 0 {
		c.printer.Add(prose.Bold, ", %d tested nothing", c.idle)
	}
	if updating {
		c.printer.Add(prose.Bold, ", %d updated", c.updated)
	}
	c.printer.End()
}

func printDiff(p *transcript.Printer, diff string) {
	for line := range strings.Lines(diff) {
		style := map[byte]prose.Style{'+': prose.Green, '-': prose.Red, '@': prose.Cyan}[line[0]]
		p.Put(style, strings.TrimRight(line, "\r\n"))
		p.EndExactly()
	}
}
