package report

import (
	"embed"
	"html/template"
	"slices"
	"strings"
	"sync"

	"fray/interp/transcript"
	"fray/lang"
	"fray/lang/spell"
)

//go:embed page.html charts.html
var pages embed.FS

// Stylesheet is what Charts need. They have no style or script of their own, so they suit a strict content security policy.
//
//go:embed charts.css
var Stylesheet string

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"percent":    func(p float64) string { return transcript.Percent(p, 1) },
		"whole":      func(p float64) string { return transcript.Percent(p, 0) },
		"share":      func(p float64) share { return share(p) },
		"stylesheet": func() template.CSS { return template.CSS(Stylesheet) },
		"text":       lang.Printable,
		"figure":     transcript.Figure,
		"thousands":  spell.Thousands[int],
		"measure":    transcript.MeasureText,
		"fate":       transcript.FateText,
		"columns":    columns,
		"describe":   describe,
		"charts":     Cell.charts,
		"curves":     (*Study).curves,
		"heatMaps":   (*Study).heatMaps,
		"labels":     (*Study).labels,
		"best":       (*Study).isBest,
		"winsChange": winsChange,
		"pinned": func(s *Study) bool {
			return slices.ContainsFunc(s.Cells, func(c Cell) bool { return winsChange(c) != nil })
		},
	}).ParseFS(pages, "*.html"))
})

func (s *Study) render(name string) (string, error) {
	var b strings.Builder
	err := templates().ExecuteTemplate(&b, name, s)
	return b.String(), err
}

// HTML returns one page that needs no other file and runs no script.
func (s *Study) HTML() (string, error) { return s.render("page.html") }

// Charts returns the charts of that page, for another to hold. Their headings start at h2.
func (s *Study) Charts() (template.HTML, error) {
	charts, err := s.render("charts")
	return template.HTML(charts), err
}
