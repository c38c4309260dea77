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
	"runtime/metrics"
	"strings"

	"github.com/spf13/cobra"

	"fray/interp"
	"fray/lang"
)

// version is set for release builds by the linker.
var version = "0.2.0"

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
	paceCollector()
	cobra.MousetrapHelpText = ""
	out, started := newOutput(), false
	root := takesFiles(playCommand(out))
	for _, cmd := range []*cobra.Command{runCommand(out), testCommand(out), checkCommand(), fmtCommand(out), simCommand(out)} {
		root.AddCommand(takesFiles(cmd))
	}
	root.AddCommand(takesFiles(importCommand(out)))
	root.AddCommand(rollCommand(out), oddsCommand(out), gamesCommand(out), examplesCommand(out), lspCommand())
	root.AddCommand(libraryCommand(out), takesFiles(serveCommand(out)))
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
		fmt.Fprintf(os.Stderr, "fray: %s\nRun `%s --help` for usage.\n",
			lang.Printable(strings.Join(strings.Fields(err.Error()), " ")), cmd.CommandPath())
		return exitUsage
	case err != errReported:
		fmt.Fprintf(os.Stderr, "fray: %s\n", lang.Printable(err.Error()))
	}
	return exitFailure
}

// paceCollector sets how far the heap may grow before each collection. Most commands then never collect.
// A larger job collects seldom until it nears a ceiling: the low one, or the high one once it has outgrown that.
func paceCollector() {
	const leastHeap, headroom, low, high = 4 << 20, 48 << 20, 135 << 20, 740 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var again func(struct{})
	pace := func(bytes uint64) {
		bytes = max(bytes, leastHeap)
		next := max(bytes+headroom, min(6*bytes, low))
		if bytes > low {
			next = 3 * bytes
		}
		debug.SetGCPercent(int(100 * (next - bytes) / bytes))
		debug.SetMemoryLimit(int64(max(high, bytes+bytes/3)))
		runtime.AddCleanup(new(*int), again, struct{}{})
	}
	again = func(struct{}) { metrics.Read(live); pace(live[0].Value.Uint64()) }
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		pace(0)
	}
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
