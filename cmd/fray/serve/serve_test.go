package serve

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"fray/cmd/fray/serve/live"
	"fray/cmd/fray/serve/web"
)

func TestNoScreenChangesAnythingOnAGet(t *testing.T) {
	s := sit(t, t.TempDir(), Network{})
	s.enter("character Vera")
	before, link := s.game.View(), s.link()
	query := url.Values{"revision": {string(before.Revision)}, "text": {"character Anton"}}.Encode()
	for _, path := range []string{
		"table/do/enter", "table/do/begin", "table/stop", "link/renew", "link/figures",
		"bench/save", "bench/keep", "bench/discard", "bench/table",
	} {
		if got := send(t, "GET", s.Address()+path+"?"+query, "").StatusCode; got != 404 && got != 405 {
			t.Errorf("%s: status %d", path, got)
		}
	}
	if s.game.View() != before || s.link() != link {
		t.Error("something has changed")
	}
}

func TestNoPageHoldsTheGMsToken(t *testing.T) {
	s := sit(t, t.TempDir(), Network{})
	for _, address := range []string{s.Address(), s.Address() + "bench", s.Address() + "link", s.link()} {
		response := send(t, "GET", address, "")
		if strings.Contains(textOf(t, response), s.gm.token()) || response.StatusCode != 200 {
			t.Errorf("%s holds it, or has the status %d", address, response.StatusCode)
		}
	}
}

func TestAViewerWhoReadsNothingHoldsUpNobody(t *testing.T) {
	s := sit(t, t.TempDir(), Network{})
	padding := strings.Repeat("x", 1<<20) // a few of these fill any socket
	message := func(view *live.View) string { return padding + string(view.Revision) }
	d := newDoor(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		web.Stream(w, r, func() ([]web.Message, <-chan struct{}) {
			view := s.game.View()
			return []web.Message{{Name: "all", Data: message(view)}}, view.Outdated()
		})
	}), playersRules)
	check(t, d.listen(loopback, 0))
	go d.server.Serve(d.listener)
	defer d.close()

	send(t, "GET", d.address(loopback), "")
	awake := send(t, "GET", d.address(loopback), "").Body
	for range 30 {
		want := "event: all\ndata: " + message(s.game.View()) + "\n\n"
		got := make([]byte, len(want))
		if _, err := io.ReadFull(awake, got); string(got) != want {
			t.Fatalf("the other viewer has missed a change: %v", err)
		}
		s.enter("say 1")
	}
}
