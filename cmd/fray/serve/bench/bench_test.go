package bench

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"fray/cmd/fray/serve/folder"
	"fray/cmd/fray/serve/live"
	"fray/interp/journal"
)

// wager is won if a d10 comes to $odds or less. Otherwise Vera dies.
const wager = `param $odds = 3
character Vera
character Thug side enemies
let $die = d10
if $die <= $odds { damage Thug 21 } else { damage Vera 21 }
measure "die" $die
`

// No test may fail because the machine is busy.
func init() {
	longestProbing, longestErrand, longestStage, longestSimulation = time.Hour, time.Hour, 5*time.Minute, 10*time.Minute
}

// fixture is a bench on a folder and a game store of its own.
type fixture struct {
	*bench
	t          testing.TB
	dir, state string
	handler    http.Handler
}

func newFixture(t testing.TB) *fixture { return startIn(t, t.TempDir(), t.TempDir()) }

func startIn(t testing.TB, dir, state string) *fixture {
	files, err := folder.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	game := live.New(files.Host(journal.StoreIn(state)))
	b := newBench(Config{Game: game, Folder: files, Drafts: filepath.Join(state, "drafts")})
	b.work.stages = []int{1, 20, 2000}
	t.Cleanup(func() {
		game.Close()
		files.Close()
	})
	return &fixture{b, t, dir, state, b.routes()}
}

// restarted is another process, which has only what is on disk.
func (f *fixture) restarted() *fixture { return startIn(f.t, f.dir, f.state) }

func (f *fixture) write(name, text string) {
	f.t.Helper()
	if err := os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o666); err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) read(name string) string {
	f.t.Helper()
	text, err := os.ReadFile(filepath.Join(f.dir, name))
	if err != nil {
		f.t.Fatal(err)
	}
	return string(text)
}

func form(request any) url.Values {
	text, err := json.Marshal(request)
	if err != nil {
		panic(err)
	}
	return url.Values{"request": {string(text)}}
}

func (f *fixture) post(what string, request any) *httptest.ResponseRecorder {
	r := httptest.NewRequest("POST", "/bench/"+what, strings.NewReader(form(request).Encode()))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	w := httptest.NewRecorder()
	f.handler.ServeHTTP(w, r)
	return w
}

func ask[Reply any](f *fixture, what string, request any) (reply Reply) {
	f.t.Helper()
	w := f.post(what, request)
	if err := json.Unmarshal(w.Body.Bytes(), &reply); err != nil || w.Code != http.StatusOK {
		f.t.Fatalf("%s: %d %s", what, w.Code, w.Body)
	}
	return reply
}

func (f *fixture) refuses(what string, request any, words string) {
	f.t.Helper()
	if w := f.post(what, request); w.Code == http.StatusOK || !strings.Contains(w.Body.String(), words) {
		f.t.Errorf("%s gave %d %s, want a refusal with %q", what, w.Code, w.Body, words)
	}
}

func (f *fixture) get(address string) string {
	w := httptest.NewRecorder()
	f.handler.ServeHTTP(w, httptest.NewRequest("GET", "/"+address, nil))
	return w.Body.String()
}

// load returns what a page starts with.
func (f *fixture) load(address string) (o opening) {
	f.t.Helper()
	attribute := regexp.MustCompile(`data-opening="([^"]*)"`).FindStringSubmatch(f.get(address))
	if err := json.Unmarshal([]byte(html.UnescapeString(attribute[1])), &o); err != nil {
		f.t.Fatal(err)
	}
	return o
}

var tags = regexp.MustCompile(`<[^>]*>`)

// words returns the text of some HTML.
func words[S ~string](page S) string {
	return html.UnescapeString(strings.Join(strings.Fields(tags.ReplaceAllString(string(page), " ")), " "))
}

func wantIn[S ~string](t testing.TB, text S, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(string(text), part) {
			t.Errorf("there is no %q in:\n%s", part, text)
		}
	}
}

func script(text string, pairs ...string) setup {
	s := setup{Name: "test.fray", Text: text, Params: map[string]string{}}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		s.Params[name] = value
	}
	return s
}

func TestOnlyWellFormedPostsAreTaken(t *testing.T) {
	f := newFixture(t)
	for _, what := range []string{"keep", "keep-params", "keep-pin", "discard", "save", "check", "pin", "replay", "table", "simulate"} {
		f.refuses(what, "no object", "cannot be read")
		wantIn(t, f.get("bench/"+what), "404")
	}
}

func TestUsersTextStaysText(t *testing.T) {
	f := newFixture(t)
	const text = `param $gun = "<x>gun"
character "<x>Vera" side "<x>side"
character Bob
say "<x>said"
measure "<x>label" d6 # </textarea><x>`
	s := script(text, "gun=<x>set")
	s.Name = "<x>.fray"
	pin := ask[pinned](f, "pin", script(text))
	sweeps := []sweep{{"gun", "<x>a,<x>b"}}
	doc := f.load("bench?new").Document
	doc.Name, doc.Text = s.Name, text
	kept := ask[keepReply](f, "keep", keepRequest{draft: draft{document: doc}})
	sound, faulty := ask[checked](f, "check", s), ask[checked](f, "check", script(`"<x>" attack "<x>y"`))
	f.write("changed.fray", "# <x>theirs")
	conflicting := document{Name: "changed.fray", OnDisk: true, Base: "# <x>base", Text: "# <x>ours"}

	for name, page := range map[string]any{
		"page":     f.get(kept.Address),
		"trouble":  f.get("bench?file=<x>.fray"),
		"shelf":    ask[string](f, "shelf", struct{}{}),
		"lines":    sound.Lines,
		"controls": sound.Controls,
		"problems": faulty.Problems,
		"figures":  f.figures(simulateRequest{setup: s, Pin: &pin}).Results,
		"sweep":    f.figures(simulateRequest{setup: s, Sweeps: sweeps}).Results,
		"failure":  f.figures(simulateRequest{setup: script(text + "\nexpect $gun == \"\""), Sweeps: sweeps}).Results,
		"replay":   ask[string](f, "replay", replayRequest{s, "1", "1"}),
		"conflict": ask[saveReply](f, "save", saveRequest{document: conflicting}).Conflict,
	} {
		if shown := fmt.Sprint(page); strings.Contains(shown, "<x>") || !strings.Contains(shown, "&lt;x&gt;") {
			t.Errorf("the %s should show <x> as text:\n%s", name, shown)
		}
	}
}
