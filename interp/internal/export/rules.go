package export

import (
	"fmt"
	"slices"
	"strings"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
)

// item is a stat, rule, table, verb, kind or function that is in force.
type item struct {
	title    string
	help     string
	place    lang.Place
	captured []machine.Captured // of a rule
}

func (it item) text() string { return it.place.Source.Slice(it.place.Span) }

// inForce returns the items in the order reached, but with each kind after its parent, and the functions last.
func (x *exporter) inForce() (items []item) {
	tables, listed := map[lang.Place]bool{}, map[*machine.Declaration]bool{}
	var list func(d *machine.Declaration)
	list = func(d *machine.Declaration) {
		if listed[d] || d.Keyword == "table" && x.m.Funcs.Get(x.m.Functions.Find(d.Name)).At != d.Place {
			return
		}
		listed[d] = true
		tables[d.Place] = true
		if parent := x.parent(d); parent != nil {
			list(parent)
		}
		items = append(items, item{title(d.Keyword, d.Name, d.Kinds), d.Help, d.Place, x.capturedBy(d)})
	}
	for _, d := range x.m.Declared {
		list(d)
	}
	for sym, r := range x.m.Funcs {
		if r != nil && !tables[r.At] {
			items = append(items, item{title: title("function", spell.Fold(x.m.Functions.Names[sym]), nil), place: r.At})
		}
	}
	return items
}

// parent returns the declaration of the kind that a kind is like, or nil.
func (x *exporter) parent(d *machine.Declaration) *machine.Declaration {
	if d.Keyword != "kind" {
		return nil
	}
	lineage := x.m.World.Rulebook().Kind(d.Name).Lineage()
	for _, other := range x.m.Declared {
		if other.Keyword == "kind" && len(lineage) > 1 && other.Name == lineage[1] {
			return other
		}
	}
	return nil
}

func (x *exporter) capturedBy(d *machine.Declaration) []machine.Captured {
	for _, r := range x.m.Rules.All() {
		if r.At == d.Place {
			return x.m.CapturedBy(r)
		}
	}
	return nil
}

// rules writes the items, each by a `use` or as a copy, and returns the variables that they need.
func (d *draft) rules() []variable {
	items := d.inForce()
	variables := d.needed(items)
	for _, v := range variables {
		if !slices.ContainsFunc(d.files, func(f *ruleFile) bool { return f.variables[v.key] && f.serves(items) }) {
			d.declareVariable(v)
		}
	}
	used := newRuleFile("")
	for _, it := range items {
		for _, f := range d.files {
			if _, declares := f.declares[it.title]; declares && !f.within(used) {
				used.bringIn(f)
				d.line("use", pathText(f.name))
			}
		}
		if theirs := used.declares[it.title]; theirs.text != it.text() && theirs.file != d.Reader.Key(it.place.Source.Name) {
			d.copy(it)
		}
	}
	return variables
}

// pathText writes a library's name bare, and a file's in quotes.
func pathText(name string) string {
	if strings.Contains(name, ".") {
		return spell.QuoteText(name)
	}
	return name
}

// copy writes an item as it was written. A rule that has copies of local variables gets a block that declares them.
func (d *draft) copy(it item) {
	text := helpLines(it.help) + it.text()
	if len(it.captured) == 0 {
		d.optional(it.title, text)
		return
	}
	var locals strings.Builder
	for _, local := range it.captured {
		literal, ok := d.literal(local.Value)
		if !ok {
			d.refused[text] = fmt.Sprintf("its own $%s holds %s", local.Name, local.Value.Describe())
			d.optional(it.title, text)
			return
		}
		fmt.Fprintf(&locals, "  let $%s = %s\n", local.Name, literal)
	}
	d.optional(it.title, "if true {\n"+locals.String()+text+"\n}")
}

func helpLines(help string) string {
	const width = 110
	var lines strings.Builder
	line := ""
	for word := range strings.FieldsSeq(help) {
		if line != "" && len(line)+len(word) > width {
			lines.WriteString("#" + line + "\n")
			line = ""
		}
		line += " " + word
	}
	if line != "" {
		lines.WriteString("#" + line + "\n")
	}
	return lines.String()
}

// switches turns off, or on, each rule that is not as its declaration leaves it.
func (d *draft) switches() {
	done := map[string]bool{}
	for _, r := range d.m.Rules.All() {
		differs := func(loaded machine.Enacted) bool { return sameRule(loaded, r) && loaded.Off != r.Off }
		if done[r.Key] || !slices.ContainsFunc(d.base.Rules.All(), differs) {
			continue
		}
		done[r.Key] = true
		state := "on"
		if r.Off {
			state = "off"
		}
		d.line("rule", d.name(r.Name), state)
	}
}

func sameRule(a, b machine.Enacted) bool { return a.Key == b.Key && a.Owner == b.Owner }
