package assist

import (
	"fmt"
	"slices"
	"strings"

	"fray/lang"
)

// Markdown returns the page without its title.
func (p Page) Markdown() string {
	var b strings.Builder
	b.WriteString(p.Text + "\n\n")
	if len(p.Rows) > 0 {
		b.WriteString("| | |\n|---|---|\n")
		for _, row := range p.Rows {
			fmt.Fprintf(&b, "| `%s` | %s |\n", strings.ReplaceAll(row[0], "|", `\|`), strings.NewReplacer("|", `\|`, `\`, `\\`).Replace(row[1]))
		}
		b.WriteString("\n")
	}
	return b.String() + "```fray\n" + p.Example + "\n```\n"
}

// Reference returns the manual's reference page.
func Reference() string {
	var b strings.Builder
	b.WriteString("# Reference\n\n<!-- Generated from the table of statement forms: go test ./interp/assist -update -->\n\n" +
		"Every statement, with its options. At the prompt, `help WORD` shows the same. [The language](language.md) explains the syntax that they share.\n")
	for section, name := range lang.SectionNames {
		fmt.Fprintf(&b, "\n## %s\n", name)
		var listed []*lang.Form
		for _, form := range lang.Forms {
			if form.Section != lang.Section(section) {
				continue
			}
			page := FormPage(form, lang.Anyone)
			if i := slices.IndexFunc(listed, func(f *lang.Form) bool {
				return len(f.Parts) > 4 && len(form.Parts) > 4 && &f.Parts[0] == &form.Parts[0]
			}); i >= 0 {
				page.Text, page.Rows = page.Text+fmt.Sprintf(" It takes the options of [%s](#%[1]s).", listed[i].Word), nil
			}
			listed = append(listed, form)
			markdown := page.Markdown()
			if form.Section == lang.AtThePrompt {
				markdown = strings.Replace(markdown, "```fray", "```text", 1)
			}
			fmt.Fprintf(&b, "\n### %s\n\n`%s`\n\n%s", form.Word, page.Title, markdown)
		}
	}
	for _, topic := range topics() {
		fmt.Fprintf(&b, "\n## %s\n\n%s", strings.ToUpper(topic.Title[:1])+topic.Title[1:], topic.Markdown())
	}
	return b.String()
}
