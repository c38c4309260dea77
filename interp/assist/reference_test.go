package assist

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"fray/interp"
	"fray/lang"
	"fray/rules"
)

var update = flag.Bool("update", false, "rewrite the reference page")

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/reference.md"
	if *update {
		if err := os.WriteFile(path, []byte(referencePage(interp.Standard())), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(page), "\r\n", "\n") != referencePage(interp.Standard()) {
		t.Errorf("%s is out of date (%v): run go test ./interp/assist -update", path, err)
	}
}

const referenceOpening = "# Reference\n\n" +
	"<!-- Generated from the table of statement forms: go test ./interp/assist -update -->\n\n" +
	"Every statement, with its options. At the prompt, `help WORD` shows the same. " +
	"[The language](language.md) explains the syntax that they share.\n"

// referencePage returns the manual's reference page.
func referencePage(language *interp.Language) string {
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
