package bench

import (
	"os"
	"slices"
	"testing"
)

// page is a tab's side of keeping a draft.
type page struct {
	f       *fixture
	request keepRequest
}

func (f *fixture) tab(writer, address string) *page {
	o := f.load(address)
	return &page{f, keepRequest{draft{document: o.Document, Writer: writer}, o.Seen}}
}

func (p *page) types(text string) (address string) {
	p.request.Text = text
	p.request.Serial++
	reply := ask[keepReply](p.f, "keep", p.request)
	p.request.Draft, p.request.Seen = reply.Draft, reply.Seen
	return reply.Address
}

func (f *fixture) wantDrafts(want ...string) {
	f.t.Helper()
	var texts []string
	for _, d := range f.drafts.all() {
		texts = append(texts, d.Text)
	}
	if slices.Sort(texts); !slices.Equal(texts, want) {
		f.t.Errorf("the drafts are %q, want %q", texts, want)
	}
}

func TestADraftOutlastsTheProcess(t *testing.T) {
	f := newFixture(t)
	f.write("a.fray", "# a\n")
	f.write("b.fray", "# b\n")
	address := f.tab("one", "bench?file=a.fray").types("\n# changed \x00\n")

	later := f.restarted()
	for _, address := range []string{address, "bench"} {
		doc := later.load(address).Document
		if doc.Text != "\n# changed \x00\n" || doc.Base != "# a\n" || doc.Name != "a.fray" {
			t.Errorf("%s opens %+v", address, doc)
		}
	}
	wantIn(t, later.get("bench?file=a.fray"), "another unsaved draft")
	wantIn(t, words(ask[string](later, "shelf", struct{}{})), "Unsaved drafts a.fray", "# changed", "Files a.fray b.fray", "Examples ambush")
	later.File = "b.fray"
	if doc := later.load("bench").Document; doc.Text != "# b\n" {
		t.Errorf("fray serve b.fray opens %+v", doc)
	}
	startIn(t, t.TempDir(), f.state).wantDrafts() // another folder's bench
	if f.read("a.fray") != "# a\n" {
		t.Error("the draft has changed the file")
	}
}

func TestTwoTabsLoseNothing(t *testing.T) {
	f := newFixture(t)
	one := f.tab("one", "bench?new")
	address := one.types("1")
	two := f.tab("two", address)
	two.types("1")
	f.wantDrafts("1")

	one.types("1 from one")
	two.types("1") // a tab that has only been looked at must not undo the other's work
	two.types("1 from two")
	one.types("1 from one, again")
	f.wantDrafts("1 from one, again", "1 from two")

	two.types(starter)
	f.wantDrafts("1 from one, again")
}

func TestLostAnswersAndLateRequests(t *testing.T) {
	f := newFixture(t)
	p := f.tab("one", "bench?new")
	seen := p.request.Seen
	p.types("a")
	late := p.request
	p.request.Seen = seen
	p.types("ab")
	ask[keepReply](f, "keep", late)
	f.wantDrafts("ab")
}

func TestDiscard(t *testing.T) {
	f := newFixture(t)
	p := f.tab("one", "bench?example=docks")
	p.types("a")
	stale := discardRequest{p.request.Draft, p.request.Seen}
	address := p.types("ab")
	f.refuses("discard", stale, "has just been changed")
	ask[struct{}](f, "discard", discardRequest{p.request.Draft, p.request.Seen})
	f.wantDrafts()
	wantIn(t, f.load(address).Document.Text, "Dock Gang")

	p.request.Draft = "../../elsewhere"
	f.refuses("keep", p.request, "not the id of a draft")
	f.refuses("discard", discardRequest{Draft: p.request.Draft}, "not the id of a draft")
}

func TestADamagedDraftIsLeftAlone(t *testing.T) {
	f := newFixture(t)
	p := f.tab("one", "bench?new")
	p.types("a")
	path := f.drafts.path(p.request.Draft)
	if err := os.WriteFile(path, []byte(`{"text": "precious`), 0o600); err != nil {
		t.Fatal(err)
	}
	p.types("ab")
	f.wantDrafts("ab")
	left, _ := os.ReadFile(path)
	wantIn(t, string(left), "precious")
}

func TestParamsAndThePinOutlastTheProcess(t *testing.T) {
	f := newFixture(t)
	f.write("a.fray", wager)
	set := map[string]setParam{"odds": {Value: "5", Usual: "3"}}
	ask[struct{}](f, "keep-params", paramsRequest{"a.fray", set})
	ask[struct{}](f, "keep-params", paramsRequest{"untitled.fray", set})
	ask[struct{}](f, "keep-pin", pinRequest{new(ask[pinned](f, "pin", script(wager, "odds=4")))})

	later := f.restarted()
	later.wantDrafts()
	for address, want := range map[string]string{"bench?file=a.fray": "5", "bench": "5", "bench?new": "", "bench?example=docks": ""} {
		kept := later.load(address).Settings
		if kept.Set["odds"].Value != want || kept.Pin == nil || kept.Pin.Params["odds"] != "4" {
			t.Errorf("%s opens with %+v", address, kept)
		}
	}

	ask[struct{}](later, "keep-params", paramsRequest{Name: "a.fray"})
	ask[struct{}](later, "keep-pin", pinRequest{})
	if kept := later.load("bench?file=a.fray").Settings; kept.Set != nil || kept.Pin != nil {
		t.Errorf("Reset and Unpin leave %+v", kept)
	}
}
