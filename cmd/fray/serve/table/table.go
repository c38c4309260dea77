// Package table is the GM's screen of `fray serve`: the turn order, the cards, the actor's choices and the transcript.
//
// Each click and form is written out as a statement, and entered in the live game as if it had been typed.
package table

import (
	"crypto/rand"
	"embed"
	"html/template"
	"net/http"
	"net/url"
	"strconv"

	"fray/cmd/fray/serve/folder"
	"fray/cmd/fray/serve/live"
	"fray/cmd/fray/serve/players"
	"fray/cmd/fray/serve/web"
	"fray/interp/transcript"
	"fray/lang"
	"fray/lang/spell"
)

//go:embed templates assets
var files embed.FS

var templates = web.NewTemplates(files, template.FuncMap{
	"coded":     coded,
	"query":     query,
	"percent":   func(p float64) string { return transcript.Percent(p, 0) },
	"points":    func(p float64) string { return strconv.FormatFloat(100*p, 'f', 1, 64) },
	"title":     title,
	"thousands": spell.Thousands[int],
}, "templates/*.html")

// coded returns help or a message, with what it has between backquotes as code.
func coded(text string) template.HTML {
	return template.HTML(backquoted().ReplaceAllString(template.HTMLEscapeString(lang.Printable(text)), "<code>$1</code>"))
}

var backquoted = spell.PatternOf("`([^`]+)`")

// query returns an address with some names and values after it.
func query(address string, pairs ...string) string {
	values := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		values.Add(pairs[i], pairs[i+1])
	}
	return address + "?" + values.Encode()
}

// Table serves / and /table/.
type Table struct {
	http.Handler
	game   *live.Game
	folder *folder.Folder
	sight  func() players.Sight

	epoch  string // tells this process's entries from those that a page has had from another
	habits habits

	// Each holds a token while that work is done, so that any number of tabs cost no more than one.
	oddsWork, chanceWork chan struct{}
}

// New returns the table of a game. sight says who the players can see now.
func New(game *live.Game, files *folder.Folder, sight func() players.Sight) *Table {
	t := &Table{
		game: game, folder: files, sight: sight, epoch: rand.Text()[:6],
		oddsWork: make(chan struct{}, 1), chanceWork: make(chan struct{}, 1),
	}
	t.Handler = t.routes()
	return t
}

func (t *Table) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", t.servePage)
	mux.HandleFunc("GET /table/view", t.serveView)
	mux.HandleFunc("GET /table/events", t.serveEvents)
	mux.HandleFunc("GET /table/odds", t.serveOdds)
	mux.HandleFunc("GET /table/chances", t.serveChances)
	mux.HandleFunc("GET /table/form/start", func(w http.ResponseWriter, _ *http.Request) { templates.Write(w, "start", t.shelf()) })
	mux.HandleFunc("GET /table/form/{name}", t.serveForm)
	mux.HandleFunc("POST /table/do/{name}", t.serveClick)
	mux.HandleFunc("POST /table/complete", t.serveCompletion)
	mux.HandleFunc("POST /table/stop", func(http.ResponseWriter, *http.Request) { t.game.Stop() })
	mux.Handle("GET /table/{file}", web.Assets(files, "assets"))
	return mux
}

func (t *Table) servePage(w http.ResponseWriter, _ *http.Request) {
	shown := t.screenOf(t.game.View(), nil)
	web.WritePage(w, web.Page{
		Title: "Table", Screen: web.Table,
		Styles: []string{"table/table.css"}, Scripts: []string{"table/table.js"},
		Tools: shown.Parts["tools"], Body: templates.HTML("page", shown),
	})
}

func (t *Table) serveView(w http.ResponseWriter, r *http.Request) {
	web.WriteJSON(w, t.screenOf(t.game.View(), r.URL.Query()))
}

// serveEvents only says that there is something new. What a page needs depends on what it has, so it then asks.
func (t *Table) serveEvents(w http.ResponseWriter, r *http.Request) {
	web.Stream(w, r, func() ([]web.Message, <-chan struct{}) {
		view := t.game.View()
		return []web.Message{
			{Name: "revision", Data: string(view.Revision)},
			{Name: "running", Data: strconv.FormatBool(view.Running)},
		}, view.Outdated()
	})
}

func (t *Table) serveForm(w http.ResponseWriter, r *http.Request) {
	view, name, asked := t.game.View(), r.PathValue("name"), r.URL.Query()
	asked.Set("file", t.habits.fileOf(writing{view.ID, name}))
	var f *form
	err := peek(view, func(s scene) (err error) {
		f, err = s.form(name, asked)
		return err
	})
	if err != nil {
		web.Refuse(w, http.StatusNotFound, err)
		return
	}
	f.Name = name
	templates.Write(w, "form", f)
}
