package players

import (
	"embed"
	"errors"
	"html/template"
	"net/http"
	"strconv"

	"fray/cmd/fray/serve/web"
)

//go:embed *.html assets
var files embed.FS

var templates = web.NewTemplates(files, nil, "*.html")

// pastHappenings is how much of the log is on one page of what happened earlier.
const pastHappenings = 200

// parts are the pieces of the view that change.
type parts struct{ Now, Latest, Order, Log template.HTML }

func draw(b board, l log) parts {
	return parts{
		Now:    templates.HTML("now", b),
		Latest: templates.HTML("latest", l.Items[:min(1, len(l.Items))]),
		Order:  templates.HTML("order", b),
		Log:    templates.HTML("log", l),
	}
}

// View returns the handler of the players' view, at /players and below. It changes nothing.
func (s *Screen) View() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /players", s.servePage)
	mux.HandleFunc("GET /players/events", s.serveEvents)
	mux.Handle("GET /players/{file}", web.Assets(files, "assets"))
	return mux
}

func (s *Screen) servePage(w http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Has("before") {
		s.servePast(w, r)
		return
	}
	web.WritePage(w, web.Page{
		Title:   "Players’ view",
		Screen:  web.Players,
		Styles:  []string{"players/players.css"},
		Scripts: []string{"players/players.js"},
		Body:    templates.HTML("view", s.scene.Load().drawn()),
	})
}

func (s *Screen) servePast(w http.ResponseWriter, r *http.Request) {
	end, err := strconv.Atoi(r.URL.Query().Get("before"))
	if err != nil || end < 0 {
		web.Refuse(w, http.StatusNotFound, errors.New("there is no such part of the log"))
		return
	}
	past := s.chronicle.before(end, pastHappenings)
	web.WritePage(w, web.Page{
		Title:  "Earlier",
		Screen: web.Players,
		Styles: []string{"players/players.css"},
		Body:   templates.HTML("past", past.listed(s.scene.Load().figures)),
	})
}

// serveEvents sends whole parts, with no id or revision. So a phone that wakes needs nothing that it
// missed, and a change that the players cannot see sends them nothing.
func (s *Screen) serveEvents(w http.ResponseWriter, r *http.Request) {
	web.Stream(w, r, func() ([]web.Message, <-chan struct{}) {
		scene := s.scene.Load()
		drawn := scene.drawn()
		return []web.Message{
			{Name: "now", Data: string(drawn.Now)},
			{Name: "latest", Data: string(drawn.Latest)},
			{Name: "order", Data: string(drawn.Order)},
			{Name: "log", Data: string(drawn.Log)},
		}, scene.outdated
	})
}
