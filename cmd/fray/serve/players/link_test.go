package players

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"rsc.io/qr"

	"fray/interp/session"
)

// sharing is a link that counts its renewals.
type sharing struct {
	shared   bool
	renewals atomic.Int64
}

func (s *sharing) Shared() bool { return s.shared }
func (s *sharing) Renew() error { s.renewals.Add(1); return nil }
func (s *sharing) Links() []string {
	path := fmt.Sprintf(":7373/K3XQ7ZB2MFD4TRW%d/players", s.renewals.Load())
	return []string{"http://192.0.2.7" + path, "http://198.51.100.7" + path}
}

func ask(page http.Handler, method, path string, fields url.Values) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, path, strings.NewReader(fields.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	answer := httptest.NewRecorder()
	page.ServeHTTP(answer, request)
	return answer
}

func TestTheQRCodeIsDrawnModuleForModule(t *testing.T) {
	link := new(sharing).Links()[0]
	drawn, err := newQRCode(link)
	code, _ := qr.Encode(link, qr.M)
	if err != nil || drawn.Size != code.Size+8 {
		t.Fatalf("%+v, %v", drawn, err)
	}
	dark := map[[2]int]bool{}
	for run := range strings.SplitSeq(strings.TrimSuffix(drawn.Path, "z"), "z") {
		var x, y, width, back int
		if _, err := fmt.Sscanf(run, "M%d %dh%dv1h%d", &x, &y, &width, &back); err != nil || back != -width {
			t.Fatalf("%q is no rectangle: %v", run, err)
		}
		for i := range width {
			dark[[2]int{x + i, y}] = true
		}
	}
	for y := range drawn.Size {
		for x := range drawn.Size {
			if dark[[2]int{x, y}] != code.Black(x-4, y-4) {
				t.Fatalf("the module at %d, %d is wrong", x, y)
			}
		}
	}
}

func TestTheLinkPageSaysHowToShare(t *testing.T) {
	for _, shared := range []bool{false, true} {
		link := &sharing{shared: shared}
		page := ask(start(t).screen.LinkPage(link), "GET", "/link", nil).Body.String()
		hasCode, hasAdvice := strings.Contains(page, "<svg"), strings.Contains(page, "--resume --share")
		if !strings.Contains(page, link.Links()[0]) || hasCode != shared || hasAdvice == shared {
			t.Errorf("with sharing %t, the page is %s", shared, page)
		}
	}
}

func TestAGameWithNoEntriesIsNotToBeResumed(t *testing.T) {
	page := ask(newEvening(t).screen.LinkPage(new(sharing)), "GET", "/link", nil).Body.String()
	if !strings.Contains(page, "fray serve --share") {
		t.Errorf("--resume would open another game, and the page is %s", page)
	}
}

func TestADoubleClickRenewsOnce(t *testing.T) {
	link := new(sharing)
	page, click := start(t).screen.LinkPage(link), url.Values{"link": link.Links()[:1]}
	first, second := ask(page, "POST", "/link/renew", click), ask(page, "POST", "/link/renew", click)
	if first.Code != http.StatusOK || second.Code != http.StatusConflict || link.renewals.Load() != 1 {
		t.Errorf("status %d, then %d, and %d renewals", first.Code, second.Code, link.renewals.Load())
	}
}

func TestTheFiguresSwitchIsAnEntry(t *testing.T) {
	e := start(t, vera, gang, "tag Gang Shown")
	page := e.screen.LinkPage(new(sharing))
	click := func(allowed, revision string, want int, card string) {
		t.Helper()
		answer := ask(page, "POST", "/link/figures", url.Values{"allowed": {allowed}, "revision": {revision}})
		if answer.Code != want || e.cards()[1] != card {
			t.Errorf("%s: status %d, and the card %q", allowed, answer.Code, e.cards()[1])
		}
	}
	now := func() string { return string(e.game.View().Revision) }
	first := now()
	click("true", first, http.StatusOK, "Gang 4/4/4")
	click("false", first, http.StatusConflict, "Gang 4/4/4")
	click("remove Gang", now(), http.StatusBadRequest, "Gang 4/4/4")
	click("false", now(), http.StatusOK, "Gang unhurt")

	e.submit(session.Enter{Text: "Vera attack Gang rolls 6 6"})
	click("true", now(), http.StatusConflict, "Gang unhurt")
	e.submit(session.Cancel{})
	e.enter("undo")
	if card := e.resumed().cards()[1]; card != "Gang 4/4/4" {
		t.Errorf("undone and resumed, the card is %q", card)
	}
}
