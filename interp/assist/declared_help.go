package assist

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"fray/interp"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// mostLinesShown is how much of a declaration its help quotes.
const mostLinesShown = 20

// page is the help on a declaration: its comment lines, how to use it, and what was written.
func (d *declared) page(language *interp.Language) Page {
	book, vocabulary := language.Rulebook(), language.Vocabulary()
	page := Page{Title: string(d.sort) + " " + d.textOf(d.name.Span)}
	if form := vocabulary.Verb(d.name.Key); d.sort == aVerb && form != nil {
		page = formPage(book, form, d.served(book))
	}
	if form := vocabulary.Keyword(d.name.Key); d.sort == aKind && form != nil {
		page = formPage(book, form, book.Kinds)
	}
	page.Text, page.Example = cmp.Or(d.help, d.summary()), ""

	at := d.placeOf(d.node.Pos())
	line := at.Source.LineOf(int(at.Start))
	page.From = fmt.Sprintf("%s:%d", filepath.Base(at.Source.Name), line+1)
	if filepath.Ext(at.Source.Name) == "" {
		page.From = at.Source.Name // it is no file, and has no lines to look up
	}
	page.Written = excerpt(at, line)
	return page
}

// served returns the kinds whose verb it is.
func (d *declared) served(book *rules.Rulebook) []*rules.Kind {
	own := book.KindsThat(func(kind *rules.Kind) bool { return d.distance(kind) == 0 })
	if own != nil {
		return own
	}
	return book.KindsThat(func(kind *rules.Kind) bool { return d.distance(kind) >= 0 })
}

// summary stands in for comment lines where there are none.
func (d *declared) summary() string {
	whom := "everyone"
	if d.kinds != nil {
		whom = strings.Join(d.kinds, ", ")
	}
	switch n := d.node.(type) {
	case *lang.StatDecl:
		return "A stat for " + whom + "."
	case *lang.VerbDecl:
		return "A verb for " + whom + "."
	case *lang.RuleDecl:
		return "A rule that runs " + moment(n.After) + " " + n.Event.Key + ", for " + whom + "."
	case *lang.Option:
		return "An option of the verb " + d.within.name.Key + "."
	case *lang.KindDecl:
		return "Declares one of the kind " + d.name.Key + "."
	}
	return "A table. Call it like a function."
}

// excerpt returns the first lines of a stretch of a script, without the indentation of the line that it starts on.
func excerpt(at lang.Place, line int) string {
	first, _ := at.Source.Line(line)
	indent := first[:len(first)-len(strings.TrimLeft(first, " \t"))]
	var lines []string
	for text := range strings.Lines(at.Source.Slice(at.Span)) {
		if len(lines) == mostLinesShown {
			lines = append(lines, "  ...")
			break
		}
		text = strings.TrimPrefix(strings.TrimRight(text, "\r\n"), indent)
		lines = append(lines, strings.ReplaceAll(text, "\t", "  "))
	}
	return strings.Join(lines, "\n")
}

func firstSentence(text string) string {
	if sentence, _, more := strings.Cut(text, ". "); more {
		return sentence + "."
	}
	return text
}

// names returns each name once, as it is written.
func (all declarations) names() (names []string) {
	for _, d := range all {
		if name := d.textOf(d.name.Span); spell.Index(names, name) < 0 {
			names = append(names, name)
		}
	}
	return names
}
