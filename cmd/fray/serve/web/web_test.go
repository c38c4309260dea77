package web_test

import (
	"net/http"
	"strings"
	"testing"

	"fray/cmd/fray/serve/browsertest"
	"fray/cmd/fray/serve/web"
	"fray/interp/event"
	"fray/rules"
)

func TestAScriptsTextStaysText(t *testing.T) {
	got := web.Events([]rules.Event{event.Said{Text: "<b>\x1b&"}})
	const want = `<div class="line"><span class="magenta">&lt;b&gt;�&amp;</span></div>`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheSharedScriptInABrowser(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		web.WritePage(w, web.Page{Title: "<b>", Screen: web.Table, Body: `<main id="main"></main>`})
	})
	mux.HandleFunc("GET /events", func(w http.ResponseWriter, r *http.Request) {
		web.Stream(w, r, func() ([]web.Message, <-chan struct{}) {
			return []web.Message{{Name: "page", Data: "<p id=a>one\ntwo</p><input id=b><p id=c>gone</p>"}}, nil
		})
	})
	mux.HandleFunc("POST /refuse", func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "no "+r.FormValue("what"), http.StatusConflict)
	})
	tab := browsertest.Open(t, browsertest.Serve(t, mux))
	run := func(script string) string {
		return browsertest.Eval[string](tab, `import("./web/web.js").then(async (web) => { `+script+` })`)
	}
	if title := run(`return document.title`); !strings.HasPrefix(title, "<b>") {
		t.Errorf("the title is %q", title)
	}

	run(`web.listen("events", {page: (html) => web.swap(main, html)}); return ""`)
	tab.WaitText("#a", "one two")
	tab.Click("#b")
	tab.Keys("typed")
	got := run(`web.swap(main, "<input id=b class=new><p id=a>three</p>")
		return [document.activeElement.id, b.value, main.innerHTML].join()`)
	if want := `b,typed,<input id="b" class="new"><p id="a">three</p>`; got != want {
		t.Errorf("after a swap: got %s, want %s", got, want)
	}

	got = run(`return web.post("refuse", {what: "a&b"}).catch((e) => e.status + e.message)`)
	if got != "409No a&b" {
		t.Errorf("a refusal is %q", got)
	}
}
