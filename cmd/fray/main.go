// Fray plays, tests and simulates fights with many minions.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"fray/interp"
	"fray/lang"
)

// version is set for release builds by the linker.
var version = "0.1.0"

// Exit statuses.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// errReported ends a command that has already said what failed.
var errReported = errors.New("failed")

// usageError is a wrong command line.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	deferCollection()
	cobra.MousetrapHelpText = ""
	out, started := newOutput(), false
	root := playCommand(out)
	root.AddCommand(runCommand(out), testCommand(out), checkCommand(), fmtCommand(out), rollCommand(out), oddsCommand(out), simCommand(out),
		gamesCommand(out), examplesCommand(out), lspCommand())
	root.Version, root.SilenceErrors, root.SilenceUsage, root.SuggestionsMinimumDistance = version, true, true, 2
	root.SetVersionTemplate("fray {{.Version}}\n")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateFlagGroups()
		started = err == nil
		return err
	}
	root.SetOut(out)
	root.SetArgs(protectNegatives(args))
	cmd, err := root.ExecuteContextC(context.Background())
	if failed := out.Flush(); failed != nil {
		err, started = fmt.Errorf("cannot write the output: %w", interp.Cause(failed)), true
	}
	defer fmt.Fprint(os.Stderr, out.postscript)
	var faults lang.Errors
	switch {
	case err == nil:
		return 0
	case errors.Is(err, interp.ErrInterrupted):
		fmt.Fprintln(os.Stderr, "fray: interrupted")
		return exitInterrupted
	case errors.As(err, &faults):
		fmt.Fprint(os.Stderr, faults.Report())
	case errors.As(err, new(usageError)) || !started:
		fmt.Fprintf(os.Stderr, "fray: %s\nRun `%s --help` for usage.\n", lang.Printable(strings.Join(strings.Fields(err.Error()), " ")), cmd.CommandPath())
		return exitUsage
	case err != errReported:
		fmt.Fprintf(os.Stderr, "fray: %s\n", lang.Printable(err.Error()))
	}
	return exitFailure
}

// deferCollection lets the heap reach 32 MB before its first collection, which
// most commands never need. After that the collector keeps its usual pace.
func deferCollection() {
	usual := debug.SetGCPercent(800)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// protectNegatives keeps the -1 of `fray roll 2d6 -1` from being read as a flag.
func protectNegatives(args []string) []string {
	if len(args) < 2 || args[0] != "roll" && args[0] != "odds" {
		return args
	}
	negative := regexp.MustCompile(`^-[\d(d]`)
	for i := 1; i < len(args); i++ {
		if negative.MatchString(args[i]) && args[i-1] != "--seed" {
			args[i] = " " + args[i]
		}
	}
	return args
}
