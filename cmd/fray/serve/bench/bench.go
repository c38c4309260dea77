// Package bench is the screen of `fray serve` on which an encounter is written and balanced.
//
// Each request brings the script and its settings, so tabs share nothing but the files, the drafts and the cores.
package bench

import (
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"sync/atomic"

	"fray/cmd/fray/report"
	"fray/cmd/fray/serve/folder"
	"fray/cmd/fray/serve/live"
	"fray/cmd/fray/serve/web"
	"fray/lang/spell"
)

//go:embed *.html assets
var files embed.FS

var templates = web.NewTemplates(files, template.FuncMap{"thousands": spell.Thousands[int]}, "*.html")

// Config is what a bench works with.
type Config struct {
	Game   *live.Game
	Folder *folder.Folder
	Drafts string // a folder of the user's own, for the unsaved drafts of every Folder
	File   string // the script to open first, as a path from the Folder; may be ""
}

type bench struct {
	Config
	drafts *drafts
	work   *work
	last   atomic.Pointer[string] // the query of the page that was last in use
}

// New returns the handler of /bench and all that is under it.
func New(config Config) http.Handler { return newBench(config).routes() }

func newBench(config Config) *bench {
	return &bench{Config: config, drafts: draftsOf(config.Drafts, config.Folder.Dir()), work: newWork()}
}

func (b *bench) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /bench", b.page)
	mux.HandleFunc("GET /bench/charts.css", stylesheet)
	mux.Handle("GET /bench/{file}", web.Assets(files, "assets"))
	mux.Handle("POST /bench/shelf", answer(b.shelf))
	mux.Handle("POST /bench/reread", answer(b.reread))
	mux.Handle("POST /bench/keep", answer(b.keep))
	mux.Handle("POST /bench/keep-params", answer(b.keepParams))
	mux.Handle("POST /bench/keep-pin", answer(b.keepPin))
	mux.Handle("POST /bench/discard", answer(b.discard))
	mux.Handle("POST /bench/save", answer(b.save))
	mux.Handle("POST /bench/check", answer(b.check))
	mux.Handle("POST /bench/pin", answer(b.pin))
	mux.Handle("POST /bench/replay", answer(b.replay))
	mux.Handle("POST /bench/table", answer(b.takeToTable))
	mux.HandleFunc("POST /bench/simulate", b.simulate)
	return mux
}

func stylesheet(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/css; charset=utf-8")
	_, _ = io.WriteString(w, report.Stylesheet) // the browser has gone
}

// decode reads a request, which is JSON in the form's one field. If it cannot, it has refused the request.
func decode[Request any](w http.ResponseWriter, r *http.Request) (request Request, ok bool) {
	err := r.ParseForm()
	if err == nil {
		err = json.Unmarshal([]byte(r.PostForm.Get("request")), &request)
	}
	if err != nil {
		web.Refuse(w, http.StatusBadRequest, fmt.Errorf("the request cannot be read: %w", err))
	}
	return request, err == nil
}

// answer makes a handler of a function whose errors are in words for the GM.
func answer[Request, Reply any](handle func(*http.Request, Request) (Reply, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		request, ok := decode[Request](w, r)
		if !ok {
			return
		}
		reply, err := handle(r, request)
		if err != nil {
			web.Refuse(w, http.StatusUnprocessableEntity, err)
			return
		}
		web.WriteJSON(w, reply)
	}
}
