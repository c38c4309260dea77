package assist

import (
	"slices"
	"strings"

	"fray/interp"
	"fray/lang"
	"fray/rules"
)

// sort is the keyword of a declaration.
type sort string

const (
	aStat    sort = "stat"
	aRule    sort = "rule"
	aTable   sort = "table"
	aVerb    sort = "verb"
	aKind    sort = "kind"
	anOption sort = "option"
)

// declared is something that a script has declared, in a kind's or a verb's block or outside any.
type declared struct {
	sort   sort
	name   *lang.Var
	help   string
	kinds  []string // whom it is for; none is everyone
	node   lang.Node
	within *declared // its kind or, for an option, its verb

	// Its outermost declaration is parsed by itself, so the spans of node count from that one's start.
	outermost lang.Place
}

// declarations are in the order reached, so a later one replaces an earlier.
type declarations []*declared

func declarationsOf(known interp.Knowledge) (all declarations) {
	for _, d := range known.Declared {
		script := known.Language.Vocabulary().Parse(&lang.Source{Text: d.Text()}, 0)
		if len(script.Stmts) == 0 {
			continue
		}
		found := declarations{}.with(script.Stmts[0], d.Place, nil)
		if len(found) > 0 {
			found[0].help = d.Help // its comment lines are above its text
		}
		all = append(all, found...)
	}
	return all
}

// with adds a statement, if it declares anything, and the declarations within it.
func (all declarations) with(node lang.Stmt, outermost lang.Place, within *declared) declarations {
	d := &declared{node: node, outermost: outermost, within: within}
	var inner []lang.Stmt
	switch n := node.(type) {
	case *lang.StatDecl:
		d.sort, d.name, d.help, d.kinds = aStat, n.Name, n.Help, lang.Keys(n.For)
	case *lang.RuleDecl:
		d.sort, d.name, d.help, d.kinds = aRule, n.Name, n.Help, lang.Keys(n.For)
	case *lang.TableDecl:
		d.sort, d.name, d.help = aTable, n.Name, n.Help
	case *lang.Option:
		d.sort, d.name = anOption, n.Name
	case *lang.VerbDecl:
		d.sort, d.name, d.help, d.kinds = aVerb, n.Name, n.Help, lang.Keys(n.For)
		for _, option := range n.Options {
			inner = append(inner, option)
		}
	case *lang.KindDecl:
		d.sort, d.name, d.help, d.kinds = aKind, n.Name, n.Help, []string{n.Name.Key}
		if n.Body != nil {
			inner = n.Body.Stmts
		}
	default:
		return all
	}
	if within != nil {
		d.kinds = within.kinds
	}
	all = append(all, d)
	for _, stmt := range inner {
		all = all.with(stmt, outermost, d)
	}
	return all
}

func (all declarations) that(holds func(*declared) bool) (found declarations) {
	for _, d := range all {
		if holds(d) {
			found = append(found, d)
		}
	}
	return found
}

func (all declarations) of(sort sort) declarations {
	return all.that(func(d *declared) bool { return d.sort == sort })
}

// named returns those of a word in its standard spelling.
func (all declarations) named(vocabulary *lang.Vocabulary, word string) declarations {
	return all.that(func(d *declared) bool { return vocabulary.Spelling(d.name.Key) == word })
}

// inForce leaves out those that a later one has replaced.
func (all declarations) inForce() (left declarations) {
	latest := map[string]*declared{}
	for _, d := range all {
		latest[d.identity()] = d
	}
	return all.that(func(d *declared) bool {
		for ; d != nil; d = d.within {
			if latest[d.identity()] != d {
				return false
			}
		}
		return true
	})
}

// identity is the same for two declarations if one would replace the other.
func (d *declared) identity() string {
	words := []string{string(d.sort), d.name.Key}
	if d.sort != aRule || d.within != nil {
		words = append(words, d.kinds...)
	}
	if d.sort == anOption {
		words = append(words, d.within.name.Key)
	}
	return strings.Join(words, "\n")
}

// serving returns the one that serves the first of some kinds to have any: the nearest kind's, and of those the latest.
func (all declarations) serving(kinds []*rules.Kind) (nearest *declared) {
	for _, kind := range kinds {
		for _, d := range all {
			distance := d.distance(kind)
			if distance >= 0 && (nearest == nil || distance <= nearest.distance(kind)) {
				nearest = d
			}
		}
		if nearest != nil {
			break
		}
	}
	return nearest
}

// latest returns the last of them, or nil.
func (all declarations) latest() *declared {
	if len(all) == 0 {
		return nil
	}
	return all[len(all)-1]
}

// distance returns how many steps back in a kind's descent it was declared, or -1 if it is not for that kind.
func (d *declared) distance(kind *rules.Kind) int {
	if d.kinds == nil {
		return len(kind.Lineage())
	}
	return slices.IndexFunc(kind.Lineage(), func(word string) bool { return slices.Contains(d.kinds, word) })
}

func (d *declared) isForWeapons(book *rules.Rulebook) bool {
	return slices.ContainsFunc(d.kinds, func(word string) bool { return book.Gear(word) != nil })
}

// placeOf returns where a span of its node is in its file.
func (d *declared) placeOf(span lang.Span) lang.Place {
	start := d.outermost.Start
	return lang.Place{Source: d.outermost.Source, Span: lang.Span{Start: start + span.Start, End: start + span.End}}
}

func (d *declared) textOf(span lang.Span) string {
	return d.outermost.Source.Slice(d.placeOf(span).Span)
}
