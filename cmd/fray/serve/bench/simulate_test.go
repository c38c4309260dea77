package bench

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"fray/cmd/fray/serve/live"
	"fray/interp"
	"fray/interp/session"
	"fray/interp/transcript"
	"fray/lang"
	"fray/rules"
	"fray/scripts"
)

// figures returns the last update of a simulation.
func (f *fixture) figures(request simulateRequest) (last update) {
	f.t.Helper()
	request.Seed = cmp.Or(request.Seed, "1")
	for updates := json.NewDecoder(f.post("simulate", request).Body); !last.Done; {
		last = update{}
		if err := updates.Decode(&last); err != nil {
			f.t.Fatal(err)
		}
	}
	return last
}

// wantNear finds a number by a pattern.
func wantNear(t testing.TB, text, pattern string, want, leeway float64) {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("there is no %s in: %s", pattern, text)
	}
	if got, _ := strconv.ParseFloat(strings.Replace(match[1], "−", "-", 1), 64); math.Abs(got-want) > leeway {
		t.Errorf("%s is %v, want %v ± %v", pattern, got, want, leeway)
	}
}

func TestFiguresAreThoseOfFraySim(t *testing.T) {
	f := newFixture(t)
	text := "seed 99\n" + scripts.Examples()["ambush"].Text
	last := f.figures(simulateRequest{setup: script(text, "raiders=5"), Seed: "7"})

	program, err := interp.Compile(interp.Disk, &lang.Source{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	options := interp.Options{Seed: 7, SeedChosen: true, Params: map[string]rules.Value{"raiders": rules.Number(5)}}
	summary, err := program.Simulate(t.Context(), interp.Simulation{Options: options, Runs: 2000, SeedFixed: true})
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, words(last.Results),
		transcript.Percent(summary.Wins.Get("players"), 1)+" the players win",
		transcript.Interval(summary.Intervals.Get("players")),
		transcript.Percent(summary.PlayersDead, 1)+" any of the players dead",
		fmt.Sprintf("%.2f rounds", summary.Rounds.Mean),
		fmt.Sprintf("%.2f Travellers standing", summary.Measures.Get("Travellers standing").Mean),
		"fray sim test.fray --seed 7 --set raiders=5 -n 2000")
	wantIn(t, last.Tales, fmt.Sprintf(`data-run="%d" data-tale="worst"`, *summary.Worst))
	if last.Status != "2,000 runs" || last.Values["raiders"] != "5" || last.Values["level"] != "2" {
		t.Errorf("the status is %q, and the values %v", last.Status, last.Values)
	}
}

func TestPinKeepsTheFilesThatItUsed(t *testing.T) {
	f := newFixture(t)
	f.write("house.fray", "let $bonus = 0")
	text := "use \"house.fray\"\n" + strings.Replace(wager, "<= $odds", "<= $odds + $bonus", 1)
	pin := ask[pinned](f, "pin", script(text))
	wantIn(t, words(f.figures(simulateRequest{setup: script(text), Pin: &pin}).Results), "Pinned.", "0.0 points", "no clear change")

	f.write("house.fray", "let $bonus = 1")
	shown := words(f.figures(simulateRequest{setup: script(text, "odds=4"), Pin: &pin}).Results)
	wantIn(t, shown, "Since the pin: odds 3 → 4; house.fray is edited")
	wantNear(t, shown, `the players win .*? (\S+) points`, 20, 3)
	wantNear(t, shown, `players dead .*? (\S+) points`, -20, 3)

	swept := f.figures(simulateRequest{setup: script(text), Pin: &pin, Sweeps: []sweep{{"odds", "9,10"}}})
	wantNear(t, words(swept.Results), `odds=9 100.0% \S+ to \S+ (\S+) points`, 10, 2)

	other := f.figures(simulateRequest{setup: script(text + "param $new = 1"), Pin: &pin, Sweeps: []sweep{{"new", "1,2"}}})
	wantIn(t, words(other.Results), "cannot be swept over new", "new=2")
}

func TestAChangeThatComesTooLateIsNotTakenForAHarmlessOne(t *testing.T) {
	const rule, remark = "rule Harsh before damage { this.amount += 3 }\n", "changed nothing at all"
	f := newFixture(t)
	pin := ask[pinned](f, "pin", script(starter))
	for text, isIdle := range map[string]bool{starter + rule: true, rule + starter: false, starter: false} {
		for _, sweeps := range [][]sweep{nil, {{"size", "2,3"}}} {
			shown := words(f.figures(simulateRequest{setup: script(text), Pin: &pin, Sweeps: sweeps}).Results)
			if strings.Contains(shown, remark) != isIdle {
				t.Errorf("%s\nswept over %v shows: %s", text, sweeps, shown)
			}
		}
	}
}

func TestSweeps(t *testing.T) {
	f := newFixture(t)
	s := script(wager + "param $spare = 1")
	curve := f.figures(simulateRequest{setup: s, Sweeps: []sweep{{"odds", "0..10:5"}}}).Results
	wantIn(t, curve, "<polyline")
	wantIn(t, words(curve), "odds=0 0.0%", "odds=10 100.0%", "--sweep odds=0..10:5")
	heat := f.figures(simulateRequest{setup: s, Sweeps: []sweep{{"odds", "0,10"}, {"spare", "1..2"}}}).Results
	wantIn(t, words(heat), "odds 1 2 0 0% ±0.2 0% ±0.2 10 100% ±0.2 100% ±0.2")
}

func TestFaultyRequestsSayWhy(t *testing.T) {
	f := newFixture(t)
	s := script(wager + "param $spare = 1")
	for want, request := range map[string]simulateRequest{
		"the seed must be a whole number": {setup: s, Seed: "x"},
		"it needs a number":               {setup: script(wager, "odds=many")},
		"no such param":                   {setup: s, Sweeps: []sweep{{"size", "1"}}},
		"put the lower end first":         {setup: s, Sweeps: []sweep{{"odds", "3..1"}}},
		"odds is swept twice":             {setup: s, Sweeps: []sweep{{"odds", "1"}, {"Odds", "2"}}},
		"the limit here is 400":           {setup: s, Sweeps: []sweep{{"odds", "1..21"}, {"spare", "1..20"}}},
		"Line 1:1":                        {setup: script("}")},
		"too much work":                   {setup: script("while true { let $x = 1 }")},
		"Run 1 failed, at odds=0 Line 7:": {setup: script(wager + "let $x = 1 / $odds"), Sweeps: []sweep{{"odds", "1,0"}}},
	} {
		last := f.figures(request)
		wantIn(t, words(last.Results), want)
		if last.Runs != 0 {
			t.Errorf("there are figures beside %q", want)
		}
	}
}

func TestReplay(t *testing.T) {
	f := newFixture(t)
	tales := string(f.figures(simulateRequest{setup: script(wager)}).Tales)
	for kind, want := range map[string]string{"defeat": `die: ([4-9]|10)$`, "death": `die: ([4-9]|10)$`, "clean": `die: [1-3]$`} {
		run := regexp.MustCompile(`data-run="(\d+)" data-tale="` + kind).FindStringSubmatch(tales)[1]
		if shown := words(ask[string](f, "replay", replayRequest{script(wager), "1", run})); !regexp.MustCompile(want).MatchString(shown) {
			t.Errorf("run %s is no %s: %s", run, kind, shown)
		}
	}
	if strings.Contains(tales, "draw") || strings.Contains(tales, "costly") {
		t.Errorf("a run is offered that cannot happen: %s", tales)
	}

	replay := func(text, run string) string {
		return words(ask[string](f, "replay", replayRequest{script(text), "1", run}))
	}
	wantIn(t, replay(wager, "0"), "the run must be a whole number")
	wantIn(t, replay(wager+"expect d6 == 7", "3"), "Run 3", "die:", "Line 7:")
	wantIn(t, replay(`while true { measure "a long story" 1 }`, "1"), "too long to show")
}

// stream starts a simulation over a real connection, and waits for its first figures.
func stream(t testing.TB, ctx context.Context, server *httptest.Server, s setup) (first update, rest *json.Decoder) {
	t.Helper()
	body := strings.NewReader(form(simulateRequest{setup: s, Seed: "1"}).Encode())
	request, _ := http.NewRequestWithContext(ctx, "POST", server.URL+"/bench/simulate", body)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := server.Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	context.AfterFunc(ctx, func() { response.Body.Close() })
	rest = json.NewDecoder(response.Body)
	if err := rest.Decode(&first); err != nil {
		t.Fatal(err)
	}
	return first, rest
}

func (f *fixture) serve() *httptest.Server {
	server := httptest.NewServer(f.handler)
	f.t.Cleanup(server.Close)
	return server
}

func (w *work) count() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.running)
}

func TestSimulationsGiveWay(t *testing.T) {
	f := newFixture(t)
	s := &study{work: f.work, started: time.Now().Add(time.Hour)} // so a slow computer cannot use up the head start
	s.subject, _ = f.compile(script(wager), f.Folder.Read)

	f.work.turn <- struct{}{} // as a slow script's stage would
	if first, err := s.play(t.Context(), 20, 0); err != nil || first.Cells[0].Runs != 20 {
		t.Errorf("the first figures waited their turn: %v", err)
	}
	oldest, done := f.work.admit(t.Context())
	defer done()
	for range mostSimulations {
		ctx, done := f.work.admit(t.Context())
		defer done()
		if ctx.Err() != nil {
			t.Error("a new simulation was stopped")
		}
	}
	if _, err := s.play(oldest, 20, 2*time.Hour); !errors.Is(err, errGaveWay) {
		t.Errorf("the oldest simulation ended with %v", err)
	}
}

func TestAStaleSimulationStops(t *testing.T) {
	f := newFixture(t)
	f.work.stages = []int{1, 20}
	for range 10_000 { // far more than a test has time for
		f.work.stages = append(f.work.stages, 20_000)
	}
	ctx, drop := context.WithCancel(t.Context())
	if first, _ := stream(t, ctx, f.serve(), script(wager)); first.Done || first.Runs == 0 {
		t.Fatalf("the first figures are %+v", first)
	}
	if _, err := f.Game.Submit(ctx, f.Game.View().Revision, session.Enter{Text: "character Vera"}); err != nil {
		t.Error(err)
	}
	drop()
	for deadline := time.Now().Add(longestSimulation / 2); f.work.count() > 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the simulation goes on")
		}
	}
	if len(f.work.turn) != 0 {
		t.Error("it has kept its turn")
	}
}

func TestASlowScriptStopsEarly(t *testing.T) {
	f := newFixture(t)
	f.work.stages = []int{20, math.MaxInt32}
	if last := f.figures(simulateRequest{setup: script(wager)}); last.Runs != 20 || !strings.Contains(last.Status, "too long") {
		t.Errorf("it ended with %d runs: %s", last.Runs, last.Status)
	}
}

func TestEveryExampleHasSlidersAndFigures(t *testing.T) {
	f := newFixture(t)
	f.work.stages = []int{4}
	addresses := []string{"bench?new"}
	for name := range scripts.Examples() {
		addresses = append(addresses, "bench?example="+name)
	}
	for _, address := range addresses {
		doc := f.load(address).Document
		s := setup{Name: doc.Name, Text: doc.Text}
		if strings.Contains(doc.Text, "param $") {
			wantIn(t, ask[checked](f, "check", s).Controls, `type="range"`)
		}
		if last := f.figures(simulateRequest{setup: s}); last.Runs != 4 {
			t.Errorf("%s: %s", address, words(last.Results))
		}
	}
}

// BenchmarkFirstFigures is the time from a slider's request to its first figures, over loopback.
func BenchmarkFirstFigures(b *testing.B) {
	for _, c := range []struct {
		name, example, param string
		entries              int
		busy                 bool
	}{
		{name: "ambush", example: "ambush", param: "raiders"},
		{name: "cult", example: "cult", param: "cultists"},
		{name: "ambush after 10,000 entries", example: "ambush", param: "raiders", entries: 10_000},
		{name: "ambush beside a slow script", example: "ambush", param: "raiders", busy: true},
	} {
		b.Run(c.name, func(b *testing.B) {
			f := newFixture(b)
			f.work = newWork()
			server := f.serve()
			enter(b, f.Game, "let $n = 0")
			for range c.entries {
				enter(b, f.Game, "$n += 1")
			}
			if c.busy {
				stream(b, b.Context(), server, script("let $n = d6; repeat 300000 { $n += 1 }"))
			}
			runs, slowest := 0, time.Duration(0)
			for i := 0; b.Loop(); i++ {
				ctx, drop := context.WithCancel(b.Context())
				began := time.Now()
				first, _ := stream(b, ctx, server, script(scripts.Examples()[c.example].Text, fmt.Sprint(c.param, "=", 3+i%5)))
				slowest = max(slowest, time.Since(began))
				runs += first.Runs
				drop()
			}
			b.ReportMetric(float64(runs)/float64(b.N), "runs")
			b.ReportMetric(float64(slowest.Milliseconds()), "slowest-ms")
		})
	}
}

func enter(t testing.TB, game *live.Game, text string) {
	t.Helper()
	if reply, err := game.Submit(t.Context(), game.View().Revision, session.Enter{Text: text}); err != nil || reply.Failed {
		t.Fatal(text, err, reply.Events)
	}
}
