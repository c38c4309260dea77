package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"fray/cmd/fray/repl"
	"fray/cmd/fray/sheet"
	"fray/lang"
)

func playCommand(out *output) *cobra.Command {
	r, resume := runner{output: out}, false
	cmd := &cobra.Command{
		Use: "fray [FILE]",
		Long: "Fray plays, tests and simulates fights with many minions: by the Grunts (Traveller) and Goons (Rogue Trader) rules, " +
			"or by your own.\n\n" +
			"By itself it starts a game at a prompt, after running FILE. If standard input is not a terminal, it runs that as a script.",
		Example:           "  fray\n  fray party.fray\n  fray --resume\n  fray run -e 'squad Marines level 3 size 3; Vera burst Marines rof 4'",
		ValidArgsFunction: completeScripts,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || resume {
				return cobra.MaximumNArgs(1)(cmd, args)
			}
			if _, err := os.Stat(args[0]); err != nil && args[0] != "-" && !strings.ContainsAny(args[0], `./\`) {
				if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
					return fmt.Errorf("unknown command %q; did you mean %s?", args[0], near[0])
				}
				return fmt.Errorf("%q is neither a command nor a file", args[0])
			}
			return cobra.MaximumNArgs(1)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if resume {
				return resumeGame(out, args)
			}
			if !isTerminal(os.Stdin) && (len(args) == 0 || args[0] != "-") {
				args = append(args, "-")
			}
			var sources []*lang.Source
			if len(args) > 0 {
				var err error
				if sources, err = new(inputs).read(args); err != nil {
					return err
				} else if args[len(args)-1] == "-" {
					return r.run(cmd.Context(), sources...)
				}
			}
			_, options, err := r.compile(sources)
			if err != nil {
				return err
			}
			return repl.Start(table(out), options, sources)
		},
	}
	r.settings.register(cmd, true)
	resumeFlag(cmd, &resume)
	return cmd
}

func table(out *output) repl.Table {
	return repl.Table{Typed: isTerminal(os.Stdin), Screen: out.terminal, Colour: out.colour, Import: sheet.Pasted}
}

func resumeGame(out *output, args []string) error {
	id, err := gameToResume(args)
	if err != nil {
		return err
	}
	var script *lang.Source
	if !isTerminal(os.Stdin) {
		if script, err = readScript("-"); err != nil {
			return err
		}
	}
	err = repl.Resume(table(out), id, script)
	if errors.Is(err, repl.ErrFailed) {
		return errReported
	}
	return err
}
