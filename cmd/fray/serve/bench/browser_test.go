package bench

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"fray/cmd/fray/serve/browsertest"
)

// site serves a bench, beside a page in place of the table. While down is set, its requests get no answer.
func (f *fixture) site(down *atomic.Bool) string {
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!DOCTYPE html><link rel="icon" href="web/icon.svg">The table`)
	})
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if down.Load() && r.Method == "POST" {
			panic(http.ErrAbortHandler)
		}
		f.handler.ServeHTTP(w, r)
	})
	return browsertest.Serve(f.t, mux)
}

func figuresShown(tab *browsertest.Tab) string {
	tab.Wait(`document.querySelector("#panel")?.dataset.state === "done"`)
	return strings.Join(strings.Fields(tab.Text("#results")), " ")
}

func focus(tab *browsertest.Tab, selector string) {
	tab.Do(chromedp.Focus(chromedp.CSS(selector)))
}

func typeAtEnd(tab *browsertest.Tab, text string) {
	tab.Wait(`!document.querySelector("#state").hidden`)
	browsertest.Eval[bool](tab, `{ const s = document.querySelector("#script"); s.focus(); s.setSelectionRange(1e6, 1e6); true }`)
	tab.Keys(text)
}

func waitKept(tab *browsertest.Tab) {
	tab.Wait(`document.querySelector("#state").dataset.kept === "true"`)
}

func waitScript(tab *browsertest.Tab, text string) {
	tab.Wait(fmt.Sprintf(`document.querySelector("#script").value === %q && !document.querySelector("#state").hidden`, text))
}

func TestBalancingInABrowser(t *testing.T) {
	f := newFixture(t)
	f.write("wager.fray", wager+"param $size = 2\nsquad Gang level 1 size $size; remove Gang\n")
	tab := browsertest.Open(t, f.site(new(atomic.Bool))+"bench?new")
	tab.WaitText("#results", "both standing")
	tab.Click("#open")
	tab.Click(`#files a`)
	tab.WaitText("#name", "wager.fray")
	wantNear(t, figuresShown(tab), `(\S+)% the players win`, 30, 3)

	// An error is marked and can be jumped to. The figures follow once it is mended.
	typeAtEnd(tab, `measure "<b>" $dye`)
	tab.WaitText("#problems", "Line 9:15 unknown variable $dye")
	tab.WaitText("#drawn mark", "$dye")
	tab.WaitText("#held", "Mend")
	tab.Click("#problems button")
	tab.Keys("$odds")
	tab.WaitText("#results", "3.00\n<b>")
	if shown := tab.Text("#problems") + tab.Text("#drawn mark"); shown != "" {
		t.Errorf("the error is still shown: %s", shown)
	}

	// Pin, and slide by keys.
	tab.Click("#pin")
	tab.WaitText("#comparison", "Pinned")
	focus(tab, "#param-odds")
	tab.Keys(kb.ArrowRight + kb.ArrowRight)
	tab.WaitText("#comparison", "odds 3 → 5")
	wantNear(t, figuresShown(tab), `the players win .*? (\S+) points`, 20, 3)
	tab.Wait(`document.activeElement.id === "param-odds" && document.querySelector("#number-odds").value === "5"`)
	tab.Do(chromedp.Reload())
	tab.WaitText("#comparison", "odds 3 → 5")

	// Another process on another port, where the browser remembers nothing.
	here := browsertest.Eval[string](tab, "location.href")
	tab.Do(chromedp.Navigate(f.restarted().site(new(atomic.Bool)) + "bench?file=wager.fray"))
	tab.WaitText("#comparison", "odds 3 → 5")
	tab.Do(chromedp.Navigate(here))
	tab.WaitText("#comparison", "odds 3 → 5")

	// The number field goes beyond the slider.
	focus(tab, "#number-odds")
	tab.Keys(kb.End + "0")
	tab.WaitText("#results", "100.0%\nthe players win")
	tab.Wait(`document.querySelector("#param-odds").value === "50"`)

	// A curve, a heat map, and a cell of that.
	tab.Click("#unpin")
	tab.Click("#tab-sweep")
	tab.WaitText("#results", "How often the players win, by odds")
	tab.Wait(`document.querySelector(".curve .line").points.length === 7`)
	focus(tab, "#swept-1")
	tab.Keys(kb.ArrowDown)
	tab.Wait(`document.querySelector(".heat")`)
	figuresShown(tab)
	tab.Click(`.heat td[data-setting='{"odds":"2","size":"4"}']`)
	tab.WaitText("#command", "--set odds=2 --set size=4 -n 2000")

	tab.Click("#tab-replay")
	figuresShown(tab)
	tab.Click("#tale-clean")
	tab.Wait(`/die: [12]\n/.test(document.querySelector("#replay").innerText)`)
	tab.Click("#tale-defeat")
	tab.Wait(`/die: ([3-9]|10)\n/.test(document.querySelector("#replay").innerText)`)

	enter(t, f.Game, "character Earlier")
	tab.Click("#to-table")
	tab.WaitText("#question", "Game 1 is at the table")
	tab.Click(`#question [value=begin]`)
	tab.WaitText("body", "The table")
	enter(t, f.Game, "expect $odds == 2 and $size == 4")
}

func TestAReloadBeforeTheFirstChangeArrivesShowsIt(t *testing.T) {
	f := newFixture(t)
	f.write("a.fray", "# one\n")
	tab := browsertest.Open(t, f.site(new(atomic.Bool))+"bench?file=a.fray")
	waitKept(tab)
	// As if Fray had answered nothing since it made the page.
	browsertest.Eval[bool](tab, `window.fetch = () => new Promise(() => {}), history.replaceState(null, "", "bench?file=a.fray"), true`)
	typeAtEnd(tab, "# mine")
	tab.Do(chromedp.Reload())
	waitScript(tab, "# one\n# mine")
}

func TestSavingAndDraftsInABrowser(t *testing.T) {
	f, down := newFixture(t), new(atomic.Bool)
	f.write("a.fray", "# one\r\n# two\r\n")
	tab := browsertest.Open(t, f.site(down)+"bench?file=a.fray")
	typeAtEnd(tab, "# mine")
	tab.Do(chromedp.Reload())
	waitScript(tab, "# one\n# two\n# mine")

	// Another editor has changed the file.
	f.write("a.fray", "# ONE\r\n# two\r\n")
	tab.Click("#save")
	tab.WaitText("#question", "changed elsewhere")
	if f.read("a.fray") != "# ONE\r\n# two\r\n" {
		t.Fatalf("the file is now %q", f.read("a.fray"))
	}
	tab.Click(`#question [value=combine]`)
	tab.WaitText("#toast", "Saved a.fray")
	if f.read("a.fray") != "# ONE\r\n# two\r\n# mine" {
		t.Errorf("the file is now %q", f.read("a.fray"))
	}
	f.wantDrafts()

	// What is typed while Fray is out of reach is sent by the next page.
	down.Store(true)
	typeAtEnd(tab, "!")
	tab.WaitText("#unkept", "only in this browser")
	// As in a crash, this page neither asks before it goes nor tries again.
	browsertest.Eval[bool](tab, `Event.prototype.preventDefault = window.fetch = () => new Promise(() => {}), true`)
	down.Store(false)
	tab.Do(chromedp.Reload())
	const text = "# ONE\n# two\n# mine!"
	waitScript(tab, text)

	// Two tabs change one draft.
	other := tab.Another(browsertest.Eval[string](tab, "location.href"))
	waitScript(other, text)
	typeAtEnd(other, "2")
	waitKept(other)
	typeAtEnd(tab, "1")
	tab.WaitText("#toast", "goes on as a copy")
	waitKept(tab)
	f.wantDrafts(text+"1", text+"2")

	// Another process on another port, where the browser remembers nothing.
	later := f.restarted()
	tab.Do(chromedp.Navigate(later.site(down) + "bench"))
	waitScript(tab, text+"1")
	tab.Click("#save-as")
	tab.Keys("b" + kb.Enter)
	tab.WaitText("#toast", "Saved b.fray")
	if f.read("b.fray") != "# ONE\r\n# two\r\n# mine!1" {
		t.Errorf("the copy is %q", f.read("b.fray"))
	}
	tab.Click("#open")
	tab.Click("#drafts button")
	later.wantDrafts(text + "2")
	tab.Click("#drafts button")
	tab.Wait(`!document.querySelector("#drafts")`)
	later.wantDrafts()
}
