package table

import (
	"bufio"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"fray/cmd/fray/serve/folder"
	"fray/cmd/fray/serve/live"
	"fray/cmd/fray/serve/players"
	"fray/interp"
	"fray/interp/journal"
	"fray/lang"
	"fray/scripts"
)

// However busy the machine is, only the limits on steps and runs end a test's work.
func init() { longestOdds, longestChances = time.Hour, time.Hour }

// fixture is a table in a folder of its own, and a page on it that always has the latest revision.
type fixture struct {
	*Table
	t     testing.TB
	store journal.Store
}

func newFixture(t testing.TB, script string) *fixture {
	t.Helper()
	files, err := folder.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	store := journal.StoreIn(t.TempDir())
	game := live.New(files.Host(store))
	t.Cleanup(func() {
		game.Close()
		files.Close()
	})
	f := &fixture{New(game, files, players.New(game).Sight), t, store}
	if script != "" {
		source := &lang.Source{Name: "opening.fray", Text: script}
		if reply, err := game.Begin(t.Context(), game.View().Revision, interp.Options{Seed: 1}, source); err != nil || reply.Failed {
			t.Fatal(reply.Events, err)
		}
	}
	return f
}

func (f *fixture) revision() string { return string(f.game.View().Revision) }

func (f *fixture) get(address string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	f.ServeHTTP(answer, httptest.NewRequest("GET", address, nil))
	return answer
}

func (f *fixture) post(address string, sent url.Values, into any) {
	f.t.Helper()
	request := httptest.NewRequest("POST", address, strings.NewReader(sent.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	answer := httptest.NewRecorder()
	f.ServeHTTP(answer, request)
	if err := json.Unmarshal(answer.Body.Bytes(), into); err != nil {
		f.t.Fatal(err, answer.Body)
	}
}

// try makes a click, which may be refused.
func (f *fixture) try(name string, pairs ...string) (shown screen) {
	f.t.Helper()
	f.post("/table/do/"+name, values(append(pairs, "revision="+f.revision())...), &shown)
	return shown
}

func (f *fixture) click(name string, pairs ...string) screen {
	f.t.Helper()
	shown := f.try(name, pairs...)
	if shown.Problem != nil {
		f.t.Fatalf("%s %v: %s", name, pairs, shown.Problem.Text)
	}
	return shown
}

func (f *fixture) view(page url.Values) (shown screen) {
	f.t.Helper()
	if err := json.Unmarshal(f.get("/table/view?"+page.Encode()).Body.Bytes(), &shown); err != nil {
		f.t.Fatal(err)
	}
	return shown
}

// ahead returns the last text that some background work gives each element.
func (f *fixture) ahead(name string, pairs ...string) map[string]string {
	f.t.Helper()
	texts := map[string]string{}
	for line := range strings.Lines(f.get("/table/" + name + "?" + values(append(pairs, "revision="+f.revision())...).Encode()).Body.String()) {
		var part struct{ ID, HTML string }
		if err := json.Unmarshal([]byte(line), &part); err != nil {
			f.t.Fatal(err)
		}
		texts[part.ID] = textOf(part.HTML)
	}
	return texts
}

var tags = regexp.MustCompile(`<[^>]*>`)

func textOf[S ~string](markup S) string {
	return strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(string(markup), " "))), " ")
}

func expectIn(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func TestClicksAreStatementsInTheTranscriptAndTheJournal(t *testing.T) {
	f := newFixture(t, "")
	f.click("add", "kind=squad", "name=Gang", "o.level=1", "o.size=3")
	f.click("hand", "who=Gang", "verb=damage", "o.amount=5")
	shown := f.click("visible", "who=Gang", "visible=true")
	statements := []string{"squad Gang level 1 size 3", "damage Gang 5", "tag Gang Shown"}
	expectIn(t, textOf(shown.Parts["log"]), statements...)
	expectIn(t, textOf(shown.Parts["cards"]), "Gang Visible", "4 4 2 3 of 3") // 5 less 3 armour

	f.game.Close()
	resumed := live.New(f.folder.Host(f.store))
	if _, err := resumed.Resume(0); err != nil {
		t.Fatal(err)
	}
	defer resumed.Close()
	var kept []string
	for _, entry := range resumed.View().Last.Latest(9) {
		kept = append(kept, entry.Text)
	}
	if !slices.Equal(kept, statements) {
		t.Errorf("the journal has %q", kept)
	}
}

func TestAStaleClickIsRefusedAndAnsweredWithThePresent(t *testing.T) {
	f := newFixture(t, party)
	click := values("who=Marines", "verb=damage", "o.amount=12", "revision="+f.revision())
	var first, second screen
	f.post("/table/do/hand", click, &first)
	f.post("/table/do/hand", click, &second)
	if first.Problem != nil || second.Problem == nil || !second.Problem.Stale || second.Revision != first.Revision {
		t.Fatalf("problems: %+v and %+v", first.Problem, second.Problem)
	}
	expectIn(t, textOf(second.Parts["cards"]), "6 6 4 3 of 3")
}

func TestNamesStayText(t *testing.T) {
	const name = `<b>"&`
	f := newFixture(t, party)
	f.click("add", "kind=squad", "name="+name, "o.level=1", "o.size=2", "o.side=<b>side")
	f.click("hand", "who="+name, "verb=tag", "o.text=<b>`<b>`")
	f.click("enter", `text=weapon "<b>gun" damage 1d6; set Vera weapon "<b>gun"; initiative Vera 20`)
	f.try("enter", `text=show "<b>nobody"`)
	f.click("enter", `text=help "<b>gun"`)
	who := url.QueryEscape(name)
	for _, address := range []string{
		"/", "/table/form/change?who=" + who, "/table/form/hand?verb=tag&who=" + who, "/table/form/initiative", "/table/form/export",
		"/table/form/add?kind=character",
	} {
		body := f.get(address).Body.String()
		if !strings.Contains(body, "&lt;b&gt;") || regexp.MustCompile(`<b>("|&#34;|side|gun|nobody|`+"`)").MatchString(body) {
			t.Errorf("%s does not keep the names as text:\n%s", address, body)
		}
	}
	expectIn(t, f.ahead("odds", "actor=Vera", "move=attack <b>gun", "target="+name)["preview"], `Vera attack "<b>\"&" with "<b>gun"`)
	expectIn(t, f.ahead("chances")["chances"], "<b>side")
}

func TestOddsOfEachChoice(t *testing.T) {
	f := newFixture(t, party+warband(t))
	digest := f.game.View().Copy().Digest()
	burst := "odds-" + (&move{Key: "burst gaussrifle"}).ID()

	// 2d6 + 2 gun + 1 DEX reaches 8 in 30 of 36; with DM -2, in 21.
	odds := f.ahead("odds", "actor=Vera", "move=attack gaussrifle", "target=Marines")
	expectIn(t, odds["forecast"], "to hit 83%")
	expectIn(t, odds[burst], "83%")
	odds = f.ahead("odds", "actor=Vera", "move=attack gaussrifle", "target=Marines", "o.dm=-2", "o.rolls=6 6")
	expectIn(t, odds["odds-target-1"], "58%")
	expectIn(t, odds[burst], "58%")
	expectIn(t, odds["preview"], "Vera attack Marines with gaussrifle dm -2 rolls 6 6")

	// d20 + 5 reaches AC 16 in 10 of 20 and AC 17 in 9, for 2d6 + 3 each time.
	f.click("enter", "text=initiative")
	odds = f.ahead("odds", "actor=Ash", "move=attack", "target=Archers")
	expectIn(t, odds["odds-target-6"], "50% 5.0")
	expectIn(t, odds["odds-target-7"], "45% 4.5")

	f.click("step", "step=undo")
	if f.game.View().Copy().Digest() != digest {
		t.Error("working out the odds changed the game")
	}
}

func TestOddsAgainstGoonsCountTheFallen(t *testing.T) {
	f := newFixture(t, "explorer Hax bs 50\ngoons Mob size 9 side enemies")
	who := f.game.View().Copy().Knowledge().Find("Hax")
	attack := "attack " + who.Weapons()[0].Name
	// He hits half the time, and with no armour to save them each hit fells one.
	expectIn(t, f.ahead("odds", "actor=Hax", "move="+attack, "target=Mob")["odds-target-1"], "50% 0.5 fall")
}

func TestOddsSayWhenTheyAreSampledOrCannotBeHad(t *testing.T) {
	f := newFixture(t, party+`
		verb swarm $foe { let $sum = 0; repeat 12 { $sum += d1000 }; roll $sum >= 6000 }
		verb spin $foe { while true { } }
		set Vera ammo 0`)
	odds := f.ahead("odds", "actor=Vera", "move=swarm", "target=Marines")
	expectIn(t, odds["odds-target-1"], "≈5", "sampled")
	expectIn(t, odds["forecast"], "Not exact")
	expectIn(t, odds["odds-"+(&move{Key: "attack gaussrifle"}).ID()], "not now")
	if spin, sent := odds["odds-"+(&move{Key: "spin"}).ID()]; !sent || spin != "" {
		t.Errorf("a runaway verb's odds are %q", spin)
	}
}

func TestBackgroundWorkEndsWhenTheGameMovesOn(t *testing.T) {
	f := newFixture(t, party+"verb spin $foe { while true { } }\nsquad A, B, C, D, E, F, G, H, I, J level 1 size 1")
	server := httptest.NewServer(f)
	defer server.Close()
	chosen := values("actor=Vera", "move=spin", "target=Marines", "revision="+f.revision()).Encode()
	response, err := http.Get(server.URL + "/table/odds?" + chosen)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	lines.Scan() // the work has begun
	f.click("hand", "who=Vera", "verb=tag", "o.text=Prone")
	for lines.Scan() {
		if strings.Contains(lines.Text(), `"odds-target-11"`) {
			t.Error("the odds went on to the last target")
		}
	}
	for _, work := range []string{"odds", "chances"} {
		if answer := f.get("/table/" + work + "?" + chosen); answer.Code != http.StatusNoContent {
			t.Errorf("stale %s were worked out: %s", work, answer.Body)
		}
	}
}

// In this duel each blow fells with a chance of one half, so whoever strikes next wins two fights in three.
const duel = `kind duellist {
  verb attack $foe { roll d2 == 1; if last.success { damage $foe 1 } }
}
duellist Ann side players; duellist Bob side enemies
initiative Ann 2, Bob 1
`

func TestChancesOfWinningFromHere(t *testing.T) {
	f := newFixture(t, duel)
	expect := func(want int) {
		t.Helper()
		text := f.ahead("chances")["chances"]
		var margin, ann, bob int
		if _, err := fmt.Sscanf(text, "Chance to win, ±%d players %d%% enemies %d%%", &margin, &ann, &bob); err != nil {
			t.Fatal(err, text)
		}
		if max(ann-want, want-ann) > 2*margin || ann+bob < 99 {
			t.Errorf("%s; want the players at about %d%%", text, want)
		}
	}
	expect(67)
	shown := f.click("act", "actor=Ann", "move=attack", "target=Bob", "o.rolls=2")
	expectIn(t, textOf(shown.Parts["action"]), "has acted")
	expect(33) // her turn is still open, but she does not get it again

	f.click("enter", "text=player Zed")
	expectIn(t, f.ahead("chances")["chances"], "Fray needs their figures")
}

func TestQuestions(t *testing.T) {
	f := newFixture(t, party+`verb pray { if ask($me, "Spend a Fate Point?", false) { tag $me Blessed } }`)
	shown := f.click("act", "actor=Vera", "move=burst gaussrifle", "target=Marines", "o.rolls=6 4")
	expectIn(t, textOf(shown.Parts["action"]), "Damage dice, 4d6")
	expectIn(t, textOf(shown.Parts["log"]), "= 13 vs 8")
	shown = f.try("answer", "answer=99")
	if shown.Problem == nil || f.game.View().Question == nil {
		t.Fatalf("99 was taken for 4d6: %+v", shown.Problem)
	}
	// 14 + 5 Effect + 4 ROF - 6 armour is 17, of 18.
	expectIn(t, textOf(f.click("answer", "answer=14").Parts["cards"]), "1 1 of 3")

	expectIn(t, textOf(f.click("act", "actor=Vera", "move=pray").Parts["action"]), "Spend a Fate Point?")
	if shown = f.click("cancel"); f.game.View().Question != nil {
		t.Error("the question is still open")
	}
	f.click("act", "actor=Vera", "move=pray")
	expectIn(t, textOf(f.click("answer", "answer=yes").Parts["cards"]), "Blessed")
}

func TestTheCommandLineHasPositionedErrorsAndCompletion(t *testing.T) {
	f := newFixture(t, party)
	shown := f.try("enter", `text=say "😀"; heal Verra`)
	if shown.Problem == nil || !slices.Equal(shown.Problem.Span, []int{15, 20}) {
		t.Fatalf("%+v; want Verra marked, as JavaScript counts", shown.Problem)
	}
	expectIn(t, string(shown.Parts["log"]), "heal <mark>Verra</mark>")

	var found completion
	f.post("/table/complete", values(`text=say "😀"; heal Ma`), &found)
	if found.Start != 15 || len(found.Candidates) != 1 || found.Candidates[0].Text != "Marines" {
		t.Errorf("%+v", found)
	}
}

func TestWhy(t *testing.T) {
	f := newFixture(t, party+"rule Hide before damage for squad { this.amount -= 1 }")
	f.click("hand", "who=Marines", "verb=damage", "o.amount=12")
	expectIn(t, textOf(f.click("step", "step=why").Parts["log"]), "why before damage ($me is Marines)", "fired")
}

func TestEveryExampleAndLibraryOpens(t *testing.T) {
	f := newFixture(t, "")
	shelf := textOf(f.get("/table/form/start").Body.String())
	for name, example := range scripts.Examples() {
		expectIn(t, shelf, example.Summary)
		shown := f.click("begin", "example="+name)
		for f.game.View().Question != nil {
			shown = f.click("answer")
		}
		if !strings.Contains(string(shown.Parts["cards"]), "card-0") {
			t.Errorf("%s has no cards", name)
		}
	}
	for _, name := range scripts.Libraries() {
		expectIn(t, textOf(f.click("begin").Parts["cards"]), "The table is empty")
		expectIn(t, textOf(f.click("use", "library="+name).Parts["log"]), "use "+name)
	}
}

func TestFiles(t *testing.T) {
	f := newFixture(t, party)
	f.click("hand", "who=Marines", "verb=damage", "o.amount=12")
	f.click("save", "file=my evening")
	f.click("export", "file=party", "side=players")
	expectIn(t, textOf(f.click("save", "file=my evening").Parts["action"]), "exists. Replace it?")
	f.click("answer", "answer=no")
	expectIn(t, textOf(f.get("/table/form/start").Body.String()), "my evening.fray", "party.fray")

	f.click("begin")
	if cards := textOf(f.click("use", "file=party.fray").Parts["cards"]); !strings.Contains(cards, "Vera") || strings.Contains(cards, "Marines") {
		t.Errorf("the export has: %s", cards)
	}
	expectIn(t, textOf(f.click("begin", "file=my evening.fray").Parts["cards"]), "6 6 4")

	if err := os.WriteFile(filepath.Join(f.folder.Dir(), "bad.fray"), []byte("\nsquad"), 0o666); err != nil {
		t.Fatal(err)
	}
	shown := f.try("begin", "file=bad.fray")
	expectIn(t, shown.Problem.Text, "bad.fray:2:")
	expectIn(t, textOf(shown.Parts["cards"]), "Marines")
	if f.try("begin", "file=../other.fray").Problem == nil || f.try("save", "file=../other").Problem == nil {
		t.Error("a path outside the folder was taken")
	}
}

func TestPastedStatBlocks(t *testing.T) {
	f := newFixture(t, "")
	shown := f.click("paste", "block=Space Marines (Level 3; squad size 3; 6/6/2; armour 10; damage 4d6).", "side=Navy")
	expectIn(t, textOf(shown.Parts["cards"]), "Space Marines Unseen Navy", "6 6 2")
	shown = f.click("paste", "block=Bruce Ayala 786A9A Age 38\r\nGun Combat-2, Medic-1", "side=players")
	expectIn(t, textOf(shown.Parts["cards"]), "Bruce Ayala Visible players", "STR 7 DEX 8 END 6")

	for _, text := range []string{"remove side players", "Gang (Level 1; squad size 2); remove side players", "a shopping list"} {
		expectIn(t, textOf(f.try("paste", "block="+text).Parts["cards"]), "Bruce Ayala")
	}
	if f.try("paste", "block=a shopping list").Problem == nil {
		t.Error("what is no stat block was taken for one")
	}
}

func TestChoicesLastForTheTurnAndAreOfferedOnTheNext(t *testing.T) {
	f := newFixture(t, party+"squad Gang level 1 size 9; initiative Vera 20, Marines 5, Gang 1")
	chosen := func(shown screen) (picked []string) {
		for _, match := range regexp.MustCompile(`value="([^"]*)" checked`).FindAllStringSubmatch(string(shown.Parts["action"]), -1) {
			picked = append(picked, match[1])
		}
		return picked
	}
	page := values("turn=1-0", "actor=Vera", "move=auto gaussrifle", "several=on", "target=Marines", "target=Gang")
	if got := chosen(f.view(page)); !slices.Equal(got, []string{"auto gaussrifle", "Marines", "Gang"}) {
		t.Errorf("chosen: %q", got)
	}
	f.click("act", "actor=Vera", "move=burst gaussrifle", "target=Gang", "o.total=2")
	f.click("enter", "text=next; next; next")
	if got := chosen(f.view(page)); !slices.Equal(got, []string{"burst gaussrifle", "Gang"}) {
		t.Errorf("in round 2: %q", got)
	}
}

func TestAStatThatFailsSpoilsOnlyItsCard(t *testing.T) {
	f := newFixture(t, party+"kind odd { stat parts = 1; stat health is 6 / $me.parts; verb attack $foe { } }\nodd Thing\ninitiative Vera 20")
	f.click("enter", "text=quietly { Thing.parts = 0 }")
	shown := f.view(nil)
	expectIn(t, textOf(shown.Parts["cards"]), "cannot be worked out", "6 6 6")
	expectIn(t, textOf(shown.Parts["action"]), "Marines")
}

var entryIDs = regexp.MustCompile(`id="(\w+)" class="logged"`)

// heldBy returns what a page that shows a screen says of its transcript.
func heldBy(shown screen) url.Values {
	ids := entryIDs.FindAllStringSubmatch(string(shown.Parts["log"]), -1)
	return values("first="+ids[0][1], "last="+ids[len(ids)-1][1])
}

func TestTheTranscriptIsATailOfWhatThePageLacks(t *testing.T) {
	f := newFixture(t, party)
	for n := range 100 {
		f.click("enter", "text=set Marines armour "+strconv.Itoa(100+n))
	}
	shown := f.view(nil)
	if log := textOf(shown.Parts["log"]); strings.Contains(log, "armour 159") || !strings.Contains(log, "armour 160") {
		t.Errorf("want the last 40 entries: %s", log)
	}
	page := heldBy(shown)
	f.click("enter", "text=undo 3")
	// Three have gone, and one that says so has come, which leaves room for two earlier ones.
	log := textOf(f.view(page).Parts["log"])
	expectIn(t, log, "Show earlier", "armour 158", "armour 159", "Undone")
	if strings.Contains(log, "armour 170") {
		t.Errorf("an entry that the page has was sent again: %s", log)
	}
	page.Set("pages", "3")
	if log := textOf(f.view(page).Parts["log"]); !strings.Contains(log, "opening.fray") || strings.Contains(log, "Show earlier") {
		t.Errorf("want the start: %s", log)
	}
	expectIn(t, textOf(f.view(values("first=eOTHER1", "last=eOTHER999")).Parts["log"]), "armour 170")
}

func crowd() string {
	var script strings.Builder
	for n := range 15 {
		fmt.Fprintf(&script, "character \"Hero %d\" skill gun 2 armour 8 weapon gaussrifle weapon grenade player\n", n)
		fmt.Fprintf(&script, "squad \"Squad %d\" level 2 size 4\n", n)
	}
	return script.String() + `initiative "Hero 0" 20`
}

// BenchmarkClick is a click among 30 combatants, from its request to the whole answer, with the journal on disk.
func BenchmarkClick(b *testing.B) {
	for _, entries := range []int{0, 10_000} {
		b.Run(fmt.Sprint("entries=", entries), func(b *testing.B) {
			f := newFixture(b, crowd())
			for n := range entries {
				if _, err := f.carryOut(b.Context(), "enter", values("revision="+f.revision(), fmt.Sprint(`text=set "Squad 0" armour `, n))); err != nil {
					b.Fatal(err)
				}
			}
			shown := f.view(nil)
			for b.Loop() {
				attack := values("actor=Squad 1", "move=attack", "target=Hero 1", "o.total=2", "revision="+f.revision())
				f.post("/table/do/act?"+heldBy(shown).Encode(), attack, &shown)
			}
		})
	}
}

func TestNoClickDropsAnEntryThatWaitsForAnAnswer(t *testing.T) {
	f := newFixture(t, party+"initiative Vera 9")
	asking := f.click("act", "actor=Vera", "move=attack gaussrifle", "target=Marines", "o.rolls=6 4")
	if turns := textOf(asking.Parts["turns"]); turns != "Round 1 Fray has a question" {
		t.Errorf("the strip offers: %s", turns)
	}
	for _, click := range [][]string{
		{"step", "step=next"}, {"step", "step=undo"}, {"visible", "who=Marines", "visible=true"}, {"enter", "text=status"},
	} {
		if f.try(click[0], click[1:]...).Problem == nil || f.game.View().Question == nil {
			t.Fatalf("%v has dropped the attack", click)
		}
	}
	f.click("answer", "answer=14")
	f.expectStatements(1, "Vera attack Marines with gaussrifle rolls 6 4 for 14")
}

func TestSaveOffersTheNameThatThisGameLastHad(t *testing.T) {
	f := newFixture(t, party)
	f.click("save", "file=friday")
	expectIn(t, f.get("/table/form/save").Body.String(), `value="friday"`)
	expectIn(t, f.get("/table/form/export").Body.String(), `value="party.fray"`)
	f.click("begin", "example=docks")
	expectIn(t, f.get("/table/form/save").Body.String(), `value="evening.fray"`)
}

func TestOpenLeadsBackToAGameThatWasLeft(t *testing.T) {
	f := newFixture(t, party)
	before := f.click("hand", "who=Marines", "verb=damage", "o.amount=12")
	f.click("begin")
	f.click("add", "kind=player", "name=Bob")
	expectIn(t, textOf(f.get("/table/form/start").Body.String()), "opening.fray game 1, 2 entries Return")
	for _, game := range []string{"game=2", "game=9", "game=", "game=x"} {
		if f.try("return", game).Problem == nil {
			t.Errorf("%s was taken", game)
		}
	}

	after := f.click("return", "game=1")
	for _, part := range []string{"cards", "log"} { // the cards say whom the players see, too
		if got, want := textOf(after.Parts[part]), textOf(before.Parts[part]); got != want {
			t.Errorf("the %s is\n%s\nand was\n%s", part, got, want)
		}
	}
	if left := f.game.View().Left; !slices.Equal(left, []live.Left{{ID: 2, Opening: "player Bob", Played: 1}}) {
		t.Errorf("the games that were left are %v", left)
	}
	expectIn(t, textOf(f.click("step", "step=undo").Parts["cards"]), "6 6 6")
}

func TestAnOpeningScriptAsksThePlayers(t *testing.T) {
	f := newFixture(t, party+`stat fate = 1
		rule Fate before attack if $foe.name == "Vera" { if ask($foe, "Spend Fate?", true) { $foe.fate -= 1; cancel } }
		initiative Marines 9, Vera 1
		fight`)
	shown := f.view(nil)
	expectIn(t, textOf(shown.Parts["action"]), "Vera: Spend Fate?")
	if cards := textOf(shown.Parts["cards"]); cards != "" {
		t.Errorf("the table offers, meanwhile: %s", cards)
	}
	expectIn(t, textOf(f.click("answer", "answer=no").Parts["log"]), "Marines fire at Vera")

	f.click("save", "file=saved")
	f.click("begin", "file=saved.fray")
	f.click("enter", "text=expect Vera.fate == 1")
	f.click("return", "game=1")
	f.click("enter", "text=expect Vera.fate == 1")
}

func TestAFoeInViewIsOfferedBeforeOneWhoIsNot(t *testing.T) {
	f := newFixture(t, party+"squad Gang level 1 size 1; initiative Vera 9, Marines 5, Gang 1")
	expectIn(t, textOf(f.view(nil).Parts["action"]), "Marines unseen 6/6/6", "Gang unseen 4", "→ Marines")
	shown := f.click("visible", "who=Gang", "visible=true")
	expectIn(t, textOf(shown.Parts["action"]), "Marines unseen 6/6/6", "Gang 4", "→ Gang")
	picked := f.view(values("turn=1-0", "actor=Vera", "move=attack gaussrifle", "target=Marines"))
	expectIn(t, textOf(picked.Parts["action"]), "→ Marines")
}

func TestBackgroundWorkThatRunsOutOfTimeSaysSo(t *testing.T) {
	longestOdds, longestChances = 0, 0
	defer func() { longestOdds, longestChances = time.Hour, time.Hour }()
	f := newFixture(t, party+"verb spin $foe { while true { } }; plan Marines { $me spin $foe }; initiative Vera 9")
	expectIn(t, f.ahead("odds", "actor=Vera", "move=spin", "target=Marines")["forecast"], "take too long")
	expectIn(t, f.ahead("chances")["chances"], "takes too long")
}
