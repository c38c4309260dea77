// Package web is what the screens of `fray serve` share: the page around them, its look, and the ways to answer it.
//
// # Addresses
//
// Every address starts with a token, as in /TOKEN/bench. Handlers see the path without it, and no page holds it.
// So each page is one step deep (/, /bench, /link, /players), and EVERY ADDRESS IN A PAGE IS RELATIVE:
// "table/enter", "web/base.css", "./" for the table. A module at table/table.js imports "../web/web.js".
// A screen's handler works in the same way with no token, as under httptest.
package web

import (
	"bytes"
	"embed"
	"encoding/json"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"fray/lang"
)

//go:embed page.html assets
var files embed.FS

// Policy is the content security policy of every response.
const Policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Screen says which link of the GM's navigation is the present one.
type Screen string

const (
	Table   Screen = "table"
	Bench   Screen = "bench"
	Link    Screen = "link" // the GM's page that shows the players' link
	Players Screen = ""     // their view has no navigation
)

// Page is a whole page. Its body element has the class "screen-table" or the like.
type Page struct {
	Title   string
	Screen  Screen
	Styles  []string      // after web/base.css
	Scripts []string      // modules
	Tools   template.HTML // for the right of the GM's top bar
	Body    template.HTML // it brings its own <main id="main"> and <h1>
}

var shell = NewTemplates(files, nil, "page.html")

// WritePage answers with a page.
func WritePage(w http.ResponseWriter, page Page) { shell.Write(w, "page.html", page) }

// Sharing is the players' link, as the GM's screens see it.
type Sharing interface {
	// Links returns the addresses of the players' view, the likeliest first. There is at least one.
	Links() []string
	// Shared reports whether other devices can open them, as with --share.
	Shared() bool
	// Renew replaces the link, and cuts off everyone who has the old one.
	Renew() error
}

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

// WriteJSON answers with a value.
func WriteJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // the browser has gone
}

// Refuse answers with an error, in words for the GM. In web.js, post then throws a Refusal.
// The status for live.ErrStale and live.ErrBusy is http.StatusConflict.
func Refuse(w http.ResponseWriter, status int, err error) {
	http.Error(w, lang.Printable(err.Error()), status)
}

// Windows may have other types for these in its registry, which package mime would believe.
var assetTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// Assets serves the .css, .js and .svg files of one embedded folder, by the last part of the path:
//
//	mux.Handle("GET /table/{file}", web.Assets(files, "assets"))
func Assets(files fs.FS, dir string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := path.Base(r.URL.Path)
		contentType := assetTypes[path.Ext(name)]
		content, err := fs.ReadFile(files, path.Join(dir, name))
		if err != nil || contentType == "" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", contentType)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	})
}

// WithShared adds the shared assets, under /web/, to some screens.
func WithShared(screens http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /web/{file}", Assets(files, "assets"))
	mux.Handle("/", screens)
	return mux
}
