package table

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"fray/cmd/fray/serve/browsertest"
	"fray/interp"
)

// window is a tab on a table.
type window struct {
	*browsertest.Tab
	address string
}

func openWindow(t *testing.T, screens http.Handler) window {
	address := browsertest.Serve(t, screens)
	return window{browsertest.Open(t, address), address}.ready()
}

func (w window) ready() window {
	w.Wait(`document.readyState === "complete"`)
	return w
}

// Keys types as a keyboard does. chromedp sends each character apart from its key, where no page can hold it back.
func (w window) Keys(keys string) {
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			w.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
				_, err := chromedp.Call(ctx, input.DispatchKeyEvent, *event)
				return err
			}))
		}
	}
}

// settle waits for the answer to whatever has been sent.
func (w window) settle() { w.Wait(`!document.querySelector("#main[aria-busy]")`) }

func (w window) click(selectors ...string) {
	for _, selector := range selectors {
		w.Click(selector)
		w.settle()
	}
}

func (w window) press(keys ...string) {
	for _, each := range keys {
		w.Keys(each)
		w.settle()
	}
}

func (w window) fill(name, text string) {
	w.click(fmt.Sprintf(`[name=%q]`, name))
	w.Keys(text)
}

func (w window) waitFocus(selector string) {
	w.Wait(fmt.Sprintf(`document.activeElement.matches(%q)`, selector))
}

// inDialog opens a dialog by a key, types in it, and waits for it to close.
func (w window) inDialog(key, typed string) {
	w.Keys(key)
	w.waitFocus("#dialog *")
	w.Keys(typed + kb.Enter)
	w.Wait(`!document.querySelector("dialog[open]")`)
}

func (w window) has(selector string) bool {
	return browsertest.Eval[bool](w.Tab, fmt.Sprintf(`!!document.querySelector(%q)`, selector))
}

// expectStatements checks the game's entries, from some number on.
func (f *fixture) expectStatements(from int, want ...string) {
	f.t.Helper()
	var got []string
	for _, entry := range f.game.View().Last.Latest(1000) {
		if entry.Kept {
			got = append(got, entry.Text)
		}
	}
	if got, want := strings.Join(got[min(from, len(got)):], "\n"), strings.Join(want, "\n"); got != want {
		f.t.Errorf("the game's entries are:\n%s\nwant:\n%s", got, want)
	}
}

func TestAFightByClicks(t *testing.T) {
	f := newFixture(t, "")
	w := openWindow(t, f)
	w.click(`#welcome [data-open=paste]`)
	w.fill("block", "Marines (Level 3; squad size 3)")
	w.click("#dialog .primary", "#open-add")
	w.fill("name", "<b>")
	w.click(`[name=kind]`)
	w.Keys("Ch" + kb.Enter)
	w.fill("o.skill", "gun-2")
	w.Wait(`document.querySelectorAll('[name="o.skill"]').length === 2`)
	w.fill("o.weapon", "gauss"+kb.Enter)
	w.fill("o.armour", "lots")
	w.click(`[name="o.player"]`, "#dialog .primary")
	w.WaitText("#dialog .problem", "Armour needs a whole number")
	w.Keys(strings.Repeat(kb.Backspace, 4) + "40")
	w.click("#dialog .primary", "#initiative")
	w.fill("result.<b>", "20")
	w.click("#dialog .primary")
	w.WaitText("#order [aria-current]", "20 <b>")
	w.WaitText("#chances", "players")

	w.WaitText("#likely", "72%") // 2d6 + 2 reaches 8 in 26 of 36
	w.click(`[value="burst gaussrifle"]`)
	w.fill("o.rolls", "6 5")
	w.click("#do")
	w.WaitText(".question", "Damage dice, 4d6")
	w.Keys("14")
	w.click(".question .primary")
	w.WaitText("#card-0", "1 of 3") // 14 + 5 Effect + 4 ROF - 6 armour is 17, of 18

	w.click("#onward")
	w.WaitText("#turns", "Round 2")
	w.click(`#card-0 [data-key=v]`)
	w.WaitText("#card-0", "Unseen")
	w.fill("o.total", "12")
	w.click("#do", ".question [data-do=answer]")
	w.WaitText("#verdict", "Only players are left standing")
	w.click("#ceasefire", "#card-0 [data-key=c]", `#dialog [data-do*=remove]`)
	w.Wait(`!document.querySelector("#card-0")`)
	f.expectStatements(0,
		"Marines (Level 3; squad size 3)",
		`character "<b>" skill gun 2 armour 40 weapon gaussrifle player`,
		`initiative "<b>" 20`,
		`"<b>" burst Marines rolls 6 5 for 14`,
		"next; fight",
		"tag Marines Hidden",
		`"<b>" burst Marines total 12`,
		"ceasefire",
		"remove Marines")
}

func TestAFightByKeys(t *testing.T) {
	f := newFixture(t, party+"set Vera armour 40")
	w := openWindow(t, f)
	w.inDialog("+", "Gang\t\t1\t1")
	w.inDialog("i", "20")
	w.press("a", kb.ArrowDown, kb.ArrowDown)
	w.WaitText("#do", "Burst → Marines")
	for !w.has(`[name="o.rolls"]:focus`) {
		w.Keys(kb.Tab)
	}
	w.Keys("6 4" + kb.Enter)
	w.waitFocus("[name=answer]")
	w.press("14"+kb.Enter, "u")
	w.WaitText("#card-1", "3 of 3")
	w.press("r")
	w.WaitText("#card-1", "1 of 3")

	w.press("f", "j", "j")
	w.waitFocus("#card-1")
	w.inDialog("t", "Pinned")
	w.inDialog("d", "11")
	w.press("w", "/", "remove Ga"+kb.Tab)
	w.Wait(`document.querySelector("#text").value === "remove Gang "`)
	w.press("; heal Verra" + kb.Enter)
	w.WaitText("#command-problem", "Vera")
	w.press("Vera" + kb.Enter) // in place of the word at fault, which is selected
	w.WaitText("#verdict", "Only players")
	w.press(kb.Escape, "x")
	w.inDialog("s", "")
	w.WaitText("#log", "Saved the game to evening.fray")
	w.press("?")
	w.WaitText("#keys", "Next turn")
	f.expectStatements(1,
		"squad Gang level 1 size 1",
		"initiative Vera 20",
		"Vera burst Marines with gaussrifle rolls 6 4 for 14",
		"next; fight",
		"tag Marines Pinned",
		"damage Marines 11",
		"remove Gang ; heal Vera",
		"ceasefire")
}

func TestAScriptedKindInTheBrowser(t *testing.T) {
	f := newFixture(t, warband(t)+`verb rally { option loud = false
		if this.loud and ask($me, "Sound the horn?", false) { tag $me Heard } }
		set Birch player true; initiative Ash 30`)
	w := openWindow(t, f)
	w.WaitText("#target-4", "50%") // d20 + 5 against AC 16
	w.WaitText("#target-5", "45%")
	w.click("#target-5 input", "#more-options summary")
	w.fill("o.dm", "2")
	w.WaitText("#target-5", "55%")
	w.click("#do")
	w.WaitText("#target-5", "45%") // the option was for that attack alone

	w.click("#card-1 [data-act]", "[value=rally]", "#more-options summary")
	w.fill("o.loud", "y"+kb.Enter)
	w.click("#do")
	w.WaitText(".question", "Sound the horn?")
	w.click(".question [value=yes]")
	w.WaitText("#card-1", "Heard")
	w.click("#card-1 .tag button")
	w.click("#card-4 [data-key=c]")
	w.fill("o.ac", kb.End+kb.Backspace+"9"+kb.Enter)
	w.WaitText("#card-4", "ac 19")
	f.expectStatements(1, "Ash attack Spears dm 2", "given true; Birch rally loud", "untag Birch Heard", "set Archers ac 19")
}

func TestTabsDoubleClicksAndStalePages(t *testing.T) {
	f := newFixture(t, party+"squad Gang level 1 size 2; initiative Vera 9, Marines 5, Gang 1")
	first := openWindow(t, f)
	second := window{first.Another(first.address), first.address}.ready()
	deaf := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/table/events" {
			<-r.Context().Done()
			return
		}
		f.ServeHTTP(w, r)
	}))
	asleep := window{first.Another(deaf), deaf}.ready()

	// The two halves of a double click, with Fray's answer between them.
	middle := browsertest.Eval[[2]float64](first.Tab,
		`(({x, y, width, height}) => [x + width / 2, y + height / 2])(document.querySelector("#next").getBoundingClientRect())`)
	for count := range 2 {
		first.Do(chromedp.MouseClickXY(middle[0], middle[1], chromedp.ClickCount(count+1)))
		first.settle()
	}
	second.WaitText("#order [aria-current]", "Marines")
	f.expectStatements(1, "next")

	asleep.click("#next")
	asleep.WaitText("#toast", "had moved on")
	asleep.WaitText("#order [aria-current]", "Marines")
	f.expectStatements(1, "next")

	// What is being typed in one tab outlasts a change made in another.
	second.click("#card-0 [data-key=c]")
	second.fill("o.armour", kb.End+"0")
	first.click("#card-0 [data-key=d]")
	first.fill("o.amount", "10"+kb.Enter)
	second.WaitText("#card-0", "END 6")
	second.click("#dialog .primary")
	first.WaitText("#card-0", "armour 80")
	f.expectStatements(1, "next", "damage Vera 10", "set Vera armour 80")
}

func TestTypingReplacesASuggestedName(t *testing.T) {
	f := newFixture(t, party)
	w := openWindow(t, f)
	w.inDialog("s", "friday")
	w.WaitText("#log", "Saved the game to friday.fray")
}

func TestARunawayEntryCanBeStopped(t *testing.T) {
	f := newFixture(t, "")
	if _, err := f.game.Begin(t.Context(), f.game.View().Revision, interp.Options{MaxSteps: 1 << 60}, nil); err != nil {
		t.Fatal(err)
	}
	w := openWindow(t, f)
	w.Keys("/while true { }" + kb.Enter)
	w.click("#stop")
	w.WaitText("#log", "Stopped. Nothing has changed.")
}
