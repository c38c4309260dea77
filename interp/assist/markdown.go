package assist

import (
	"fmt"
	"strings"

	"fray/lang"
	"fray/lang/spell"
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
