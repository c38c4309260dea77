// Package lang reads Fray: the lexer, the grammar, the table of statement
// forms, the checks that need no game, the formatter and the context for
// completion. It knows nothing of evaluation.
package lang

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on source text.
const (
	MaxSource = 8 << 20
	MaxDepth  = 200     // of nesting, calls and use
	maxTokens = 100_000 // in one statement
	MaxErrors = 200     // reported together
)

// Decode strips a byte-order mark from r, and converts UTF-16 to UTF-8.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, xunicode.BOMOverride(transform.Nop))
}

// Source is the text of a script.
type Source struct {
	Name, Text string

	index sync.Once
	lines []int
}

// Read reads a script. It stops just past MaxSource, which Parse then refuses.
func Read(name string, r io.Reader) (*Source, error) {
	var text strings.Builder
	_, err := io.Copy(&text, io.LimitReader(Decode(r), MaxSource+1))
	return &Source{Name: name, Text: text.String()}, err
}

// Span is a range of bytes in a Source.
type Span struct{ Start, End int32 }

// Pos returns s, so that every node that embeds a Span has a position.
func (s Span) Pos() Span { return s }

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, last.End} }

// Holds reports whether offset is in s, or at its end.
func (s Span) Holds(offset int) bool { return int(s.Start) <= offset && offset <= int(s.End) }

// Slice returns the text of a span.
func (s *Source) Slice(span Span) string { return s.Text[span.Start:span.End] }

func (s *Source) lineStarts() []int {
	s.index.Do(func() {
		s.lines = []int{0}
		for i, text := 0, s.Text; i < len(text); i++ {
			if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
				s.lines = append(s.lines, i+1)
			}
		}
	})
	return s.lines
}

// LineOf returns the line that holds an offset, counting from 0.
func (s *Source) LineOf(offset int) int {
	line, _ := slices.BinarySearch(s.lineStarts(), offset+1)
	return line - 1
}

// Line returns a line's text without its ending, and the offset of its start.
func (s *Source) Line(line int) (text string, start int) {
	starts := s.lineStarts()
	if line >= len(starts) {
		return "", len(s.Text)
	}
	end := len(s.Text)
	if line+1 < len(starts) {
		end = starts[line+1]
	}
	return strings.TrimRight(s.Text[starts[line]:end], "\r\n"), starts[line]
}

// Place is a span in a Source.
type Place struct {
	Source *Source
	Span
}

// String returns FILE:LINE:COL, counting characters from 1.
func (p Place) String() string {
	line := p.Source.LineOf(int(p.Start))
	_, start := p.Source.Line(line)
	return fmt.Sprintf("%s:%d:%d", Printable(p.Source.Name), line+1, utf8.RuneCountInString(p.Source.Text[start:p.Start])+1)
}

// Error is a fault in a script, found before or while it runs.
type Error struct {
	Place
	Message    string
	Callers    []Place // innermost first
	Incomplete bool    // more text could mend it
}

func (e *Error) Error() string { return e.Place.String() + ": " + Printable(e.Message) }

// Report returns the error with its source line, a caret and any callers.
func (e *Error) Report() string { return e.report(0) }

// report cuts the source line to a width, or with 0 to a generous one.
func (e *Error) report(width int) string {
	line, start := e.Source.Line(e.Source.LineOf(int(e.Start)))
	at := min(int(e.Start)-start, len(line))
	before, after := line[:at], line[at:]
	room := max(24, cmp.Or(width, 200)) - len("  ......")
	if most := room - min(len(after), room/2); len(before) > most {
		before = "..." + strings.ToValidUTF8(before[len(before)-most:], "")
	}
	if most := room + len("...") - len(before); len(after) > most {
		after = strings.ToValidUTF8(after[:most], "") + "..."
	}
	shown := func(s string) string { return Printable(strings.ReplaceAll(s, "\t", " ")) }
	marked := shown(after[:min(len(after), int(e.End-e.Start))])
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n  %s%s\n  %s%s\n", e.Error(), shown(before), shown(after),
		strings.Repeat(" ", runewidth.StringWidth(shown(before))), "^"+strings.Repeat("~", max(0, runewidth.StringWidth(marked)-1)))
	for i, caller := range e.Callers {
		if i == 5 {
			fmt.Fprintf(&b, "  and %d more\n", len(e.Callers)-i)
			break
		}
		fmt.Fprintf(&b, "  from %s\n", caller)
	}
	return b.String()
}

// Errors is every fault found in one go.
type Errors []*Error

func (list Errors) Error() string { return strings.TrimSuffix(list.Report(), "\n") }

// Report returns each error's Report.
func (list Errors) Report() string { return list.ReportWithin(0) }

// ReportWithin is Report with source lines cut to a screen's width.
func (list Errors) ReportWithin(width int) string {
	var b strings.Builder
	for _, e := range list {
		b.WriteString(e.report(width))
	}
	if len(list) >= MaxErrors {
		fmt.Fprintf(&b, "stopped after %d errors\n", len(list))
	}
	return b.String()
}

// Err returns the errors in source order, file by file, or nil if there are none.
func (list Errors) Err() error {
	if len(list) == 0 {
		return nil
	}
	slices.SortStableFunc(list, func(a, b *Error) int {
		return cmp.Or(cmp.Compare(a.Source.Name, b.Source.Name), cmp.Compare(a.Start, b.Start))
	})
	return list[:min(len(list), MaxErrors)]
}

// Unprintable reports whether a character could drive a terminal, or reorder the text around it.
func Unprintable(r rune) bool {
	return r != '\t' && unicode.IsControl(r) || r >= '\u2028' && unicode.In(r, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// Printable replaces Unprintable characters, so that a script's text stays text.
func Printable(s string) string {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return strings.Map(func(r rune) rune {
				if Unprintable(r) {
					return utf8.RuneError
				}
				return r
			}, s)
		}
	}
	return s
}
