// Package sheet turns the stat blocks, Foundry exports and weapon tables that GMs have into Fray declarations.
//
// A reader for each layout fills in people and weapons, and keeps as a remark whatever it has no place for.
// The writer then names them, writes the script and checks it.
package sheet

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"fray/interp"
	"fray/lang"
	"fray/lang/spell"
)

// MaxSize is the most bytes of text that one sheet may hold.
const MaxSize = 4 << 20

// Options are the settings of an import.
type Options struct {
	Side string           // everyone's; by default enemies, but players for a Foundry player character
	Game interp.Knowledge // if set, the game that the script will join, whose names are taken
}

// Result is a script that passes the check.
type Result struct {
	Script   string
	Warnings []Warning
}

// Warning is a reading that was chosen over another, or something that a fight will miss. The script has it as a comment too.
type Warning struct {
	File    string
	Line    int
	Message string
}

func (w Warning) String() string { return fmt.Sprintf("%s:%d: %s", w.File, w.Line, w.Message) }

// Import writes one script for some sheets. Its error is a lang.Errors, with places in the sheets.
func Import(o Options, sources ...*lang.Source) (Result, error) {
	var files []*file
	var faults lang.Errors
	for _, source := range sources {
		f := read(source)
		files = append(files, f)
		faults = append(faults, f.faults...)
	}
	if len(faults) > 0 {
		return Result{}, faults
	}
	return write(o, files)
}

// file is what has been read of one sheet.
type file struct {
	source  *lang.Source
	people  []*person
	weapons []*weapon // that nobody carries
	loose   entry     // remarks that belong to no declaration
	faults  lang.Errors
}

var (
	lineEnd   = spell.PatternOf(` *(?:\r\n?|\n)`)
	codeFence = spell.PatternOf("(?m)^```\\w*$")
	jsonStart = spell.PatternOf(`^\s*(\[\s*)?(\{\s*["}]|\{\s*$|\]\s*$)`)
)

func read(source *lang.Source) *file {
	text := lineEnd().ReplaceAllString(source.Text, "\n")
	text = codeFence().ReplaceAllString(text, "")
	f := &file{source: &lang.Source{Name: source.Name, Text: text}}
	f.loose = f.entryAt(0, "")
	switch {
	case len(source.Text) > MaxSize:
		f.fail(0, "this is too large to import: the limit is %d MB a file", MaxSize>>20)
	case notText(text) >= 0:
		f.fail(notText(text), "this is not UTF-8 text; save it as UTF-8, or from a spreadsheet as CSV UTF-8")
	case jsonStart().MatchString(text):
		f.readFoundry()
	case !f.readTable():
		f.readText()
	}
	if len(f.faults) == 0 && len(f.people)+len(f.weapons) == 0 {
		why := "found no UPP, characteristics or Hits, no Foundry actor or weapon, and no table with Name and Damage columns"
		f.fail(0, "nothing to import: %s", cmp.Or(f.loose.firstWarning(), why))
	}
	return f
}

// notText returns the offset of the first byte that no text has, or -1.
func notText(text string) int {
	for i, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			return i
		}
	}
	return -1
}

const maxFaults = 50

func (f *file) fail(at int, format string, args ...any) {
	if len(f.faults) == maxFaults {
		return
	}
	rest, _, _ := strings.Cut(f.source.Text[at:], "\n")
	place := lang.Place{Source: f.source, Span: lang.Span{Start: int32(at), End: int32(at + len(rest))}}
	f.faults = append(f.faults, &lang.Error{Place: place, Message: oneLine(fmt.Sprintf(format, args...))})
}

// system is the game that a sheet is for.
type system uint8

const (
	traveller system = iota
	rogueTrader
)

func (s system) library() string {
	if s == rogueTrader {
		return "rogue_trader"
	}
	return "traveller"
}

func (s system) gear() string {
	if s == rogueTrader {
		return "wargear"
	}
	return "weapon"
}
