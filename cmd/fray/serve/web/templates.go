package web

import (
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"fray/lang"
)

// Templates are parsed at their first use, so that they cost other commands nothing.
type Templates struct{ parsed func() *template.Template }

// NewTemplates returns the templates in some files. Besides funcs, they may call
// text (lang.Printable), spans (Spans) and events (Events).
func NewTemplates(files fs.FS, funcs template.FuncMap, patterns ...string) Templates {
	return Templates{sync.OnceValue(func() *template.Template {
		shared := template.FuncMap{"text": lang.Printable, "spans": Spans, "events": Events}
		return template.Must(template.New("").Funcs(shared).Funcs(funcs).ParseFS(files, patterns...))
	})}
}

// HTML renders a template. It panics if the template does not fit the data, which is a fault in Fray.
func (t Templates) HTML(name string, data any) template.HTML {
	var html strings.Builder
	if err := t.parsed().ExecuteTemplate(&html, name, data); err != nil {
		panic(err)
	}
	return template.HTML(html.String())
}

// Write answers with a template.
func (t Templates) Write(w http.ResponseWriter, name string, data any) {
	html := t.HTML(name, data)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, string(html)) // the browser has gone
}
