package interp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"fray/lang"
)

// savedHeader opens a saved game. Such a script has run before, so it is not
// rehearsed, and its plans may name those who never arrived.
const savedHeader = "# A saved Fray game."

// savedFile starts the comment above a used file's statements.
const savedFile = "# Used file: "

// savedFiles returns the files that a saved game holds, which count as used.
func savedFiles(text string) (paths []string) {
	if strings.HasPrefix(text, savedHeader) {
		for line := range strings.Lines(text) {
			if path, ok := strings.CutPrefix(line, savedFile); ok {
				paths = append(paths, strings.TrimSpace(path))
			}
		}
	}
	return paths
}

// Save returns a script that needs no other file, and replays to the game's present state.
func (g *Game) Save() string {
	for flat := true; ; flat = false {
		s := saver{params: g.options.Params, known: map[string]bool{}, flat: flat}
		fmt.Fprintf(&s.out, "%s Run it, test it, or play on with: fray FILE\nseed %d\n", savedHeader, g.options.Seed)
		for _, e := range g.Played {
			s.files, s.home, s.written = e.reader(), cmp.Or(s.home, e.Dir), map[string]bool{}
			if IsScript(e.Name) {
				s.known[s.name(e.Name)] = true
				s.label(s.name(e.Name))
			}
			s.script(e.source(), false)
		}
		if s.flat == flat {
			return s.out.String()
		}
	}
}

// saver writes entries with their used files in place, and their params as they were set.
type saver struct {
	out     strings.Builder
	params  map[string]Value
	files   reader
	home    string          // the folder that files are named from
	written map[string]bool // in this entry
	known   map[string]bool // in any
	// flat puts a used file's statements straight in. That is exact only while no
	// `use` is in a block, where it may run later or never.
	flat bool
}

func (s *saver) script(source *lang.Source, nested bool) {
	from := int32(0)
	replace := func(span lang.Span) {
		s.out.WriteString(source.Text[from:span.Start])
		from = span.End
	}
	for _, stmt := range lang.Parse(source, 0).Stmts {
		lang.Inspect(stmt, func(node lang.Node) bool {
			switch n := node.(type) {
			case *lang.Assign:
				if value, ok := s.params[n.Var.Key]; ok && n.Declares == lang.Param {
					replace(n.Value.Pos())
					s.out.WriteString(value.Literal())
				}
			case *lang.Command:
				if n.Form.Word == "use" && n.Body == nil {
					replace(n.Span)
					s.use(usedPath(source, n), nested || node != stmt)
				}
			}
			return true
		})
	}
	s.out.WriteString(strings.TrimRight(source.Text[from:], " \t\r\n") + "\n")
}

func (s *saver) name(path string) string {
	name := s.files.key(path)
	if relative, err := filepath.Rel(s.home, name); err == nil {
		return filepath.ToSlash(relative)
	}
	return name
}

// label starts a line of its own, even after a semicolon.
func (s *saver) label(name string) {
	if !strings.HasSuffix(s.out.String(), "\n") {
		s.out.WriteByte('\n')
	}
	s.out.WriteString(savedFile + lang.Printable(name) + "\n")
}

func (s *saver) use(path string, nested bool) {
	s.flat = s.flat && !nested
	name := s.name(path)
	// An entry holds the text of each file that had not yet run.
	source, err := s.files.read(path)
	fresh := err == nil && !s.written[name]
	s.written[name], s.known[name] = true, s.known[name] || fresh
	switch {
	case s.flat && fresh:
		s.label(name)
		s.script(source, nested)
	case s.flat:
	case fresh:
		fmt.Fprintf(&s.out, "use %s {\n", lang.QuoteText(name))
		s.script(source, nested)
		s.out.WriteString("}")
	case s.known[name]:
		fmt.Fprintf(&s.out, "use %s { }", lang.QuoteText(name))
	default:
		fmt.Fprintf(&s.out, "use %s", lang.QuoteText(name+" (missing)")) // it was in `expect error`, and must fail again
	}
}
