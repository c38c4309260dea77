package players

import (
	"context"
	"html"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fray/cmd/fray/serve/live"
	"fray/interp"
	"fray/interp/journal"
	"fray/interp/session"
	"fray/rules"
)

// evening is a game with its players' screen.
type evening struct {
	testing.TB
	host   session.Host
	game   *live.Game
	screen *Screen
}

func open(t testing.TB, host session.Host) *evening {
	game := live.New(host)
	t.Cleanup(func() { _ = game.Close() })
	return &evening{t, host, game, New(game)}
}

func newEvening(t testing.TB) *evening {
	return open(t, session.Host{Store: journal.StoreIn(t.TempDir()), Read: interp.Disk})
}

// start begins a game with some entries.
func start(t testing.TB, entries ...string) *evening {
	t.Helper()
	e := newEvening(t)
	e.enter("seed 1")
	e.enter(entries...)
	return e
}

// resumed closes the game, and opens it again from its journal.
func (e *evening) resumed() *evening {
	e.Helper()
	_ = e.game.Close()
	again := open(e.TB, e.host)
	if _, err := again.game.Resume(0); err != nil {
		e.Fatal(err)
	}
	return again
}

func (e *evening) submit(request session.Request) session.Reply {
	e.Helper()
	reply, err := e.game.Submit(e.Context(), e.game.View().Revision, request)
	if err != nil {
		e.Fatal(err)
	}
	return reply
}

// try enters a text that may be refused.
func (e *evening) try(text string) session.Reply {
	return e.submit(session.Enter{Text: text, Pasted: true})
}

func (e *evening) enter(entries ...string) {
	e.Helper()
	for _, text := range entries {
		if reply := e.try(text); reply.Failed {
			e.Fatalf("%s: %+v", text, reply.Events)
		}
	}
}

// get returns all that the players' handler sends for a path, up to where a stream would wait.
func (e *evening) get(path string) string {
	e.Helper()
	ctx, cancel := context.WithCancel(e.Context())
	cancel()
	answer := httptest.NewRecorder()
	e.screen.View().ServeHTTP(answer, httptest.NewRequestWithContext(ctx, http.MethodGet, path, nil))
	if answer.Code != http.StatusOK {
		e.Fatalf("%s: status %d", path, answer.Code)
	}
	return answer.Body.String()
}

var earlierLink = regexp.MustCompile(`href="(players\?before=\d+)"`)

// pages returns the view, and each page of what happened earlier.
func (e *evening) pages() string {
	page := e.get("/players")
	all := page
	for link := earlierLink.FindStringSubmatch(page); link != nil; link = earlierLink.FindStringSubmatch(page) {
		page = e.get("/" + link[1])
		all += page
	}
	return all
}

// served returns every byte that the players can get.
func (e *evening) served() string { return e.pages() + e.get("/players/events") }

var (
	anyTag      = regexp.MustCompile(`<[^>]*>`)
	cardHTML    = regexp.MustCompile(`<li class="who .*?</li>`)
	loggedHTML  = regexp.MustCompile(`<li id="happening-.*?</li>`)
	readerWords = regexp.MustCompile(`<span class="unseen">.*?</span>`)
)

// texts returns what each match in a page says, with a bar between its paragraphs.
func texts(pattern *regexp.Regexp, page string) (all []string) {
	for _, match := range pattern.FindAllString(page, -1) {
		match = strings.ReplaceAll(readerWords.ReplaceAllString(match, ""), "</p><p", "</p>|<p")
		all = append(all, html.UnescapeString(strings.Join(strings.Fields(anyTag.ReplaceAllString(match, " ")), " ")))
	}
	return all
}

func (e *evening) cards() []string { return texts(cardHTML, e.get("/players")) }

// log returns the whole log, the oldest first.
func (e *evening) log() []string {
	log := texts(loggedHTML, e.pages())
	slices.Reverse(log)
	return log
}

func (e *evening) wantCards(want ...string) {
	e.Helper()
	e.same("cards", e.cards(), want)
}

func (e *evening) wantLog(want ...string) {
	e.Helper()
	e.same("log", e.log(), want)
}

func (e *evening) same(what string, got, want []string) {
	e.Helper()
	if !slices.Equal(got, want) {
		e.Errorf("the %s:\n  %s\nshould be:\n  %s", what, strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
}

// unnoticed checks that some entries change no byte that the players can get.
func (e *evening) unnoticed(entries ...string) {
	e.Helper()
	for _, text := range entries {
		before := e.served()
		e.enter(text)
		if e.served() != before {
			e.Errorf("the players can tell of `%s`: %q, %q", text, e.cards(), e.log())
		}
	}
}

// inView returns the names of those whom the screen's Sight sees.
func (e *evening) inView() (names []string) {
	e.eachCombatant(func(_ *interp.Game, c *rules.Combatant) {
		if e.screen.Sight().Sees(c) {
			names = append(names, c.Name())
		}
	})
	return names
}

func (e *evening) eachCombatant(do func(*interp.Game, *rules.Combatant)) {
	game := e.game.View().Copy()
	for c := range game.World().Everyone {
		do(game, c)
	}
}

func (e *evening) wantInView(names ...string) {
	e.Helper()
	e.same("combatants in view", e.inView(), names)
}
