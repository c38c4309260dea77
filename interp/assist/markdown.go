package assist

import (
	"fmt"
	"slices"
	"strings"

	"fray/interp"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

var (
	inCodeCell = strings.NewReplacer("|", `\|`)
	inTextCell = strings.NewReplacer("|", `\|`, `\`, `\\`)
)

// Markdown returns the page without its title.
func (p Page) Markdown() string {
	var b strings.Builder
	b.WriteString(p.Text + "\n\n")
	if len(p.Rows) > 0 {
		b.WriteString("| | |\n|---|---|\n")
		for _, row := range p.Rows {
			fmt.Fprintf(&b, "| `%s` | %s |\n", inCodeCell.Replace(row[0]), inTextCell.Replace(row[1]))
		}
		b.WriteString("\n")
	}
	if p.Example != "" {
		b.WriteString("```fray\n" + p.Example + "\n```\n")
	}
	if p.Written != "" {
		b.WriteString(code(p.Written))
	}
	return b.String()
}

// code fences text so that nothing in it is read as Markdown.
func code(text string) string {
	fence := "````"
	for strings.Contains(text, fence) {
		fence += fence
	}
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = lang.Printable(lines[i])
	}
	return fence + "fray\n" + strings.Join(lines, "\n") + "\n" + fence + "\n"
}

// inert keeps help, which may be a script's comment, from being read as a link, an image, HTML or a fence.
// It adds only spaces, since not every editor renders Markdown, and those that do not would show escapes.
func inert(help string) string {
	return markup().ReplaceAllStringFunc(lang.Printable(help), func(found string) string {
		return strings.Join(strings.Split(found, ""), " ")
	})
}

var markup = spell.PatternOf("\\][(:]|<[a-zA-Z/!?]|```+|~~+")

const referenceOpening = "# Reference\n\n" +
	"<!-- Generated from the table of statement forms: go test ./interp/assist -update -->\n\n" +
	"Every statement, with its options. At the prompt, `help WORD` shows the same. " +
	"[The language](language.md) explains the syntax that they share.\n"

// Reference returns the manual's reference page.
func Reference(language *interp.Language) string {
	var b strings.Builder
	b.WriteString(referenceOpening)
	for section, name := range lang.SectionNames {
		fmt.Fprintf(&b, "\n## %s\n", name)
		forms := formsIn(language, lang.Section(section))
		for i, form := range forms {
			b.WriteString(referenceEntry(language.Rulebook(), form, forms[:i]))
		}
	}
	for _, topic := range topics(language) {
		heading := strings.ToUpper(topic.Title[:1]) + topic.Title[1:]
		fmt.Fprintf(&b, "\n## %s\n\n%s", heading, topic.Markdown())
	}
	return b.String()
}

// mostRepeatedRows is the longest table that the reference gives twice.
const mostRepeatedRows = 4

// referenceEntry describes a statement. For a long table of options it may point to an earlier one.
func referenceEntry(book *rules.Rulebook, form *lang.Form, earlier []*lang.Form) string {
	page := formPage(book, form, book.Kinds)
	users := usersOf(book, form, book.Kinds)
	for _, other := range earlier {
		if len(page.Rows) > mostRepeatedRows && sameRows(formPage(book, other, users).Rows, page.Rows) {
			page.Text += fmt.Sprintf(" It takes the options of [%s](#%[1]s).", other.Word)
			page.Rows = nil
		}
	}
	markdown := page.Markdown()
	if form.Section == lang.AtThePrompt {
		markdown = strings.Replace(markdown, "```fray", "```text", 1)
	}
	return fmt.Sprintf("\n### %s\n\n`%s`\n\n%s", form.Word, page.Title, markdown)
}

// sameRows reports whether two tables have the same rows, in any order.
func sameRows(a, b [][2]string) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(row [2]string) bool { return !slices.Contains(b, row) })
}
