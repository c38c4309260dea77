// Package web is what the screens of `fray serve` share: the page around them, its look, and the ways to answer it.
//
// # Addresses
//
// Every address starts with a token, as in /TOKEN/bench. Handlers see the path without it, and no page holds it.
// So each page is one step deep (/, /bench, /link, /players), and every address in a page must be relative:
// "table/enter", "web/base.css", "./" for the table. A module at table/table.js imports "../web/web.js".
// A screen's handler works in the same way with no token, as under httptest.
package web

import (
	"embed"
	"encoding/json"
	"html/template"
	"net/http"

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
