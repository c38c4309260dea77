package players

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"fray/cmd/fray/serve/browsertest"
)

func (e *evening) serve(link *sharing) string {
	mux := http.NewServeMux()
	view, page := e.screen.View(), e.screen.LinkPage(link)
	mux.Handle("/players", view)
	mux.Handle("/players/", view)
	mux.Handle("/", page)
	return browsertest.Serve(e, mux)
}

const (
	setHidden = `Object.defineProperty(document, "hidden", {value: %t, configurable: true});
		document.dispatchEvent(new Event("visibilitychange"))`
	loggedTexts = `[...document.querySelectorAll(".log li")].map((li) => li.innerText).reverse()`
	fitsAcross  = `document.documentElement.scrollWidth <= innerWidth`
)

func TestThePlayersFollowAGameInABrowser(t *testing.T) {
	e := start(t, `player "<b>Bob"`, gang, sniper)
	link := &sharing{shared: true}
	address := e.serve(link)
	phone := browsertest.Open(t, address+"players")
	phone.Resize(390, 844)
	phone.WaitText("#order", "<b>Bob")

	e.enter(`initiative "<b>Bob" 9, Sniper 8, Gang 7`, `"<b>Bob" attack Gang total 8 for 4`)
	phone.WaitText("#now", "<b>Bob")
	phone.WaitText("#order", "lightly hurt") // 11 of 12
	phone.WaitText("#latest", "<b>Bob fires at Gang")
	phone.Wait(fitsAcross + ` && !document.querySelector("b") && !document.body.innerHTML.includes("Sniper")`)

	// The phone sleeps through an undo and three entries.
	browsertest.Eval[bool](phone, fmt.Sprintf(setHidden, true))
	e.enter("undo", `damage "<b>Bob" 1`, `damage "<b>Bob" 2`, "tag Gang Shown")
	browsertest.Eval[bool](phone, fmt.Sprintf(setHidden, false))
	phone.WaitText("#log", "Gang appear")
	want := []string{"Round 1", "<b>Bob takes 1 damage before armour", "<b>Bob takes 2 damage before armour", "Gang appear"}
	if got := browsertest.Eval[[]string](phone, loggedTexts); !slices.Equal(got, want) {
		t.Errorf("on waking, the log is %q", got)
	}

	gm := phone.Another(address + "link")
	gm.Click("#figures")
	phone.WaitText("#order", "4/4/4")
	gm.Wait(`document.querySelector("#figures").ariaChecked === "true"`)
	e.enter("undo")
	gm.Wait(`document.querySelector("#figures").ariaChecked === "false"`)
	gm.Click("#renew")
	gm.Click("#renew-now")
	gm.WaitText("#address", "TRW1/players")

	// A television cannot be scrolled, so the turn must come into sight by itself.
	phone.Resize(1920, 1080)
	e.enter(`for $n in 1..60 { player "Hand {$n}" }`, `initiative "Hand 60" -99`, "repeat 62 { next }")
	phone.WaitText("#now", "Hand 60")
	phone.Wait(fitsAcross + ` && document.querySelector("[aria-current]").getBoundingClientRect().bottom <= innerHeight`)
}
