package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"fray/cmd/fray/files"
	"fray/lang"
)

const stdinName = "<stdin>"

// readScript reads a file named on the command line, or standard input for "-".
func readScript(path string) (*lang.Source, error) {
	file, name := os.Stdin, stdinName
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, files.Unreadable(path, err)
		}
		defer file.Close()
		name = path
	}
	source, err := lang.Read(name, file)
	if err != nil {
		return nil, files.Unreadable(name, err)
	}
	return source, nil
}

// inputs is the scripts of a command: files, then any given with -e.
type inputs struct{ texts []string }

func (in *inputs) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&in.texts, "eval", "e", nil, "a script given as `TEXT`, after any files")
	cmd.ValidArgsFunction = completeScripts
}

func (in *inputs) read(paths []string) (sources []*lang.Source, err error) {
	if len(paths)+len(in.texts) == 0 {
		return nil, usage("name a script, `-` for standard input, or -e TEXT")
	}
	for _, path := range paths {
		source, err := readScript(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	if len(in.texts) > 0 {
		sources = append(sources, &lang.Source{Name: "-e", Text: strings.Join(in.texts, "\n")})
	}
	return sources, nil
}

func completeScripts(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return []string{"fray"}, cobra.ShellCompDirectiveFilterFileExt
}
