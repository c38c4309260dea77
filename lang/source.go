// Package lang reads Fray: the lexer, the grammar, the checks that need no game,
// the formatter and the context for completion. It knows nothing of evaluation,
// and is handed the words of the games as a Vocabulary.
//
// Text is split into statements (split.go), whose tokens are classed (classify.go)
// and read by the grammar (grammar.go). Its rules become the tree (statement.go,
// expr.go), and a command's words and values are bound to its Form (bind.go),
// at once or when the script's own words are known (unbound.go).
package lang

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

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

// UTF16Len returns the length of a text as editors and browsers count it.
func UTF16Len(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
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
