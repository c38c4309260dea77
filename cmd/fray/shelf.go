package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fray/interp/transcript"
	"fray/lang/spell"
	"fray/rules/prose"
	"fray/scripts"
)

func examplesCommand(out *output) *cobra.Command {
	examples := shelf{noun: "example", scripts: scripts.Examples, hint: "Run one with: fray examples ambush | fray run -"}
	return examples.command(out, &cobra.Command{
		Use:     "examples [NAME]",
		Short:   "List the built-in encounters, or print one",
		Long:    "Lists the built-in encounters. With a name it prints that one, with any party that it uses in place, ready to run or edit.",
		Example: "  fray examples ambush | fray run -\n  fray examples boarding > boarding.fray",
	})
}

func libraryCommand(out *output) *cobra.Command {
	built := shelf{noun: "library", scripts: libraries, hint: "Bring one into a script or a game with: use NAME"}
	return built.command(out, &cobra.Command{
		Use:     "library [NAME]",
		Short:   "List the built-in libraries of rules, or print one",
		Long:    "Lists the libraries of rules that `use NAME` brings in. With a name it prints that one, to read or to copy and change.",
		Example: "  fray library traveller\n  fray library criticals > my-criticals.fray",
	})
}

func libraries() map[string]scripts.Example {
	all := map[string]scripts.Example{}
	for _, name := range scripts.Libraries() {
		text, _ := scripts.Library(name)
		all[name] = scripts.Example{Summary: firstSentence(text), Text: text}
	}
	return all
}

// firstSentence returns the sentence that a script's opening comment starts with.
func firstSentence(script string) string {
	line, _, _ := strings.Cut(strings.TrimPrefix(script, "# "), "\n")
	sentence, _, _ := strings.Cut(line, ". ")
	return strings.TrimSuffix(sentence, ".")
}

// shelf is some scripts that are built into Fray.
type shelf struct {
	noun    string
	scripts func() map[string]scripts.Example // by name
	hint    string                            // ends the list
}

// command completes one that lists the scripts, or prints the one that is named.
func (s shelf) command(out *output, cmd *cobra.Command) *cobra.Command {
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.ValidArgsFunction = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return slices.Sorted(maps.Keys(s.scripts())), cobra.ShellCompDirectiveNoFileComp
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 1 {
			return s.print(out, args[0])
		}
		s.list(out)
		return nil
	}
	return cmd
}

func (s shelf) print(out *output, name string) error {
	name = strings.TrimSuffix(spell.Fold(name), ".fray")
	all := s.scripts()
	script, found := all[name]
	if !found {
		return usage("there is no %s %s%s", s.noun, spell.Quote(name), spell.DidYouMean(name, maps.Keys(all)))
	}
	_, err := out.WriteString(script.Text)
	return err
}

func (s shelf) list(out *output) {
	all := s.scripts()
	var rows [][]transcript.Cell
	for _, name := range slices.Sorted(maps.Keys(all)) {
		rows = append(rows, []transcript.Cell{{Text: name, Style: prose.Bold}, {Text: all[name].Summary}})
	}
	p := out.printer()
	p.Table("", rows)
	p.Line(prose.Plain, "%s", s.hint)
}
