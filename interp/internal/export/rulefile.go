package export

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/lang"
)

// ruleFile is a library, or a file that declares rules and does nothing else, so that an export can `use` it.
// It takes in the files that it uses.
type ruleFile struct {
	name      string // as the export calls it
	declares  map[string]written
	variables map[string]bool
	reads     map[string]bool // the keys of its files
}

// written is a declaration's text, and the key of its file.
type written struct{ text, file string }

func newRuleFile(name string) *ruleFile {
	return &ruleFile{name: name, declares: map[string]written{}, variables: map[string]bool{}, reads: map[string]bool{}}
}

// ruleFiles returns those that the game has used, as they are now.
func (x *exporter) ruleFiles() (files []*ruleFile) {
	folder := filepath.Dir(x.Reader.Key(x.Path))
	replaced, _ := x.Reader.Read(x.Path) // nil if the file is new
	for sym, key := range x.m.Files.Names {
		if !x.m.Used.Get(machine.Symbol(sym)) {
			continue
		}
		f := newRuleFile(x.Reader.NameFrom(folder, key))
		path := key
		if relative, err := filepath.Rel(x.Reader.Dir, key); err == nil {
			path = relative
		}
		if x.readInto(f, path, replaced) {
			files = append(files, f)
		}
	}
	return files
}

// readInto adds a file to f, and reports whether an export may use it. Under another name, the replaced file has the same text.
func (x *exporter) readInto(f *ruleFile, path string, replaced *lang.Source) bool {
	key := x.Reader.Key(path)
	if f.reads[key] {
		return true
	}
	f.reads[key] = true
	source, err := x.Reader.Read(path)
	if err != nil || replaced != nil && source.Text == replaced.Text {
		return false
	}
	script := x.Base.Parse(source, 0)
	for _, stmt := range script.Stmts {
		if name, declares := nameOf(stmt); declares {
			f.declares[name] = written{source.Slice(stmt.Pos()), key}
		} else if !x.takeIn(f, source, stmt, replaced) {
			return false
		}
	}
	return len(script.Errors) == 0
}

// takeIn reports whether a statement that is no declaration may run again next week.
func (x *exporter) takeIn(f *ruleFile, source *lang.Source, stmt lang.Stmt, replaced *lang.Source) bool {
	switch s := stmt.(type) {
	case *lang.Assign:
		if s.Declares != lang.Nothing {
			f.variables[s.Var.Key] = true
			return true
		}
	case *lang.Unbound: // a weapon with a script's stats
		word, _, _ := strings.Cut(source.Slice(s.Span), " ")
		return x.m.World.Rulebook().Gear(strings.ToLower(word)) != nil
	case *lang.Command:
		if s.Form.Word != "use" {
			return s.Form.Word == "rule" || s.Form.Word == "say" || x.m.World.Rulebook().Gear(s.Form.Word) != nil
		}
		_, literal := compile.LiteralName(s.Args[0].Value)
		return literal && s.Body == nil && x.readInto(f, x.Reader.UsedPath(source, s), replaced)
	}
	return false
}

// nameOf returns what a statement declares, in the words of a message.
func nameOf(stmt lang.Stmt) (name string, declares bool) {
	switch s := stmt.(type) {
	case *lang.StatDecl:
		return title("stat", s.Name.Key, lang.Keys(s.For)), true
	case *lang.VerbDecl:
		return title("verb", s.Name.Key, lang.Keys(s.For)), true
	case *lang.KindDecl:
		return title("kind", s.Name.Key, nil), true
	case *lang.RuleDecl:
		return title("rule", s.Name.Key, nil), true
	case *lang.TableDecl:
		return title("table", s.Name.Key, nil), true
	case *lang.Define:
		return title("function", s.Name.Key, nil), true
	}
	return "", false
}

func title(keyword, name string, kinds []string) string {
	if len(kinds) > 0 {
		name += " for " + strings.Join(kinds, ", ")
	}
	return "the " + keyword + " " + name
}

// bringIn adds what another file declares, as a `use` of it does: a file that has run does not run again.
func (f *ruleFile) bringIn(other *ruleFile) {
	for name, w := range other.declares {
		if !f.reads[w.file] {
			f.declares[name] = w
		}
	}
	maps.Copy(f.variables, other.variables)
	maps.Copy(f.reads, other.reads)
}

// within reports whether all of a file's own files have run as part of another.
func (f *ruleFile) within(other *ruleFile) bool {
	for key := range f.reads {
		if !other.reads[key] {
			return false
		}
	}
	return true
}

func (f *ruleFile) serves(items []item) bool {
	return slices.ContainsFunc(items, func(it item) bool { return f.declares[it.title].file != "" })
}
