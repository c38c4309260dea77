package export

import (
	"fmt"
	"slices"
	"strings"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

const heading = "# Exported from a Fray game. Edit it freely, and bring it in with `use`."

// draft is one try at the script.
type draft struct {
	*exporter
	out    strings.Builder
	pieces []piece
	lost   []string

	base     *machine.Machine // the game that the rules alone give
	gear     map[shelf]string // each weapon's declaration, where the draft has one
	sides    []string         // that it has named
	declared map[rules.ID]bool
}

// piece is a part of the script that the rest can do without.
type piece struct {
	start, end int
	text       string
}

func (d *draft) write() (err error) {
	d.line(heading)
	variables := d.rules()
	// As a saved game, the rules may name those who are still to be declared.
	if d.base, err = d.Load(&lang.Source{Name: d.Path, Text: d.out.String() + `checkpoint ""`}); err != nil {
		return err
	}
	d.switches()
	d.assign(variables, isPlain)
	if fault := d.m.Attempt(d.party); fault != nil {
		return fault.Err()
	}
	d.assign(variables, func(v rules.Value) bool { return !isPlain(v) })
	loaded, err := d.Load(&lang.Source{Name: d.Path, Text: d.out.String()})
	if err != nil {
		return err
	}
	return d.m.Attempt(func() { d.compare(loaded) }).Err()
}

func (d *draft) line(words ...string) { d.out.WriteString(strings.Join(words, " ") + "\n") }

func (d *draft) lose(format string, args ...any) {
	d.lost = append(d.lost, fmt.Sprintf(format, args...))
}

// optional writes a piece, or a comment of it if an earlier draft has shown that it does not load.
func (d *draft) optional(what, text string) {
	if why, refused := d.refused[text]; refused {
		d.lose("%s, which is left as a comment: %s", what, why)
		d.line("# " + commented.Replace(text) + "\n")
		return
	}
	start := d.out.Len()
	d.line(text)
	d.pieces = append(d.pieces, piece{start, d.out.Len(), text})
}

var commented = strings.NewReplacer("\r\n", "\n# ", "\r", "\n# ", "\n", "\n# ")

// leaveOut has the next draft do without the pieces and files that have faults, and reports whether there are any.
func (d *draft) leaveOut(faults lang.Errors) (found bool) {
	for _, fault := range faults {
		key := d.Reader.Key(fault.Source.Name)
		before := len(d.files)
		d.files = slices.DeleteFunc(d.files, func(f *ruleFile) bool { return f.reads[key] })
		if len(d.files) < before {
			return true // its declarations are now copied, which may mend the other faults
		}
		for _, p := range d.pieces {
			if fault.Source.Name == d.Path && p.start <= int(fault.Start) && int(fault.Start) < p.end {
				d.refused[p.text], found = fault.Message, true
			}
		}
	}
	return found
}
