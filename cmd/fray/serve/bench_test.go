package serve

import (
	"bufio"
	"fmt"
	"io"
	"net/url"
	"slices"
	"testing"
	"time"

	"fray/cmd/fray/serve/browsertest"
	"fray/cmd/fray/serve/web"
)

const viewers = 50

// BenchmarkClick times a click at the table until the GM has the whole table anew, and every viewer has the result.
func BenchmarkClick(b *testing.B) {
	inShortAndLongGames(b, func(b *testing.B, s *sitting, awaitViewers func()) (times []time.Duration) {
		for b.Loop() {
			fields := url.Values{"revision": {string(s.game.View().Revision)}, "text": {attack(len(times))}}
			began := time.Now()
			textOf(b, send(b, "POST", s.Address()+"table/do/enter", fields.Encode(), "Origin", s.gm.origin(loopback)))
			awaitViewers()
			times = append(times, time.Since(began))
		}
		return times
	})
}

// BenchmarkPage times an entry in Chromium, until its result is laid out on the GM's page. Odds are worked out meanwhile.
func BenchmarkPage(b *testing.B) {
	const timeEntry = `new Promise((done) => {
		const form = document.querySelector("#command"), began = performance.now();
		const observer = new MutationObserver(() => {
			observer.disconnect();
			document.body.getBoundingClientRect();
			done(performance.now() - began);
		});
		observer.observe(document.querySelector("#log"), { childList: true, subtree: true });
		form.querySelector("input, textarea").value = %q;
		form.requestSubmit();
	})`
	inShortAndLongGames(b, func(b *testing.B, s *sitting, awaitViewers func()) (times []time.Duration) {
		tab := browsertest.Open(b, s.Address())
		for b.Loop() {
			time.Sleep(200 * time.Millisecond) // a quick GM
			ms := browsertest.Eval[float64](tab, fmt.Sprintf(timeEntry, attack(len(times))))
			times = append(times, time.Duration(ms*float64(time.Millisecond)))
			awaitViewers()
		}
		return times
	})
}

// BenchmarkResume times the return to a game of 10,000 entries, with its transcript and the players' log.
func BenchmarkResume(b *testing.B) {
	state := b.TempDir()
	check(b, crowdedGame(b, state, 10_000).Close())
	for b.Loop() {
		check(b, sit(b, state, Network{Resumed: 1}).Close())
	}
}

// crowdedGame has 30 combatants in sight. Its journal is synced to disk as usual.
func crowdedGame(b *testing.B, stateDir string, entries int) *sitting {
	s := sit(b, stateDir, Network{})
	for i := range 15 {
		s.enter(fmt.Sprintf("character P%d; squad S%[1]d level 3 size 6; tag S%[1]d Shown", i))
	}
	s.enter("initiative")
	for n := range entries {
		s.enter(attack(n))
	}
	return s
}

// attack returns an entry that can be made at any time.
func attack(n int) string {
	return fmt.Sprintf("set S%d size 6; P%[1]d reload; P%[1]d attack S%[1]d", n%15)
}

func inShortAndLongGames(b *testing.B, measure func(b *testing.B, s *sitting, awaitViewers func()) []time.Duration) {
	for _, entries := range []int{0, 10_000} {
		b.Run(fmt.Sprint("after ", entries), func(b *testing.B) {
			s := crowdedGame(b, b.TempDir(), entries)
			times := measure(b, s, watch(b, s))
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}

// watch connects the viewers, and returns a function that waits until each has been sent one more change.
func watch(b *testing.B, s *sitting) (await func()) {
	heard := make(chan struct{}, viewers)
	for range viewers {
		go countLogs(send(b, "GET", s.link()+"/events", "").Body, heard)
	}
	await = func() {
		never := time.After(10 * time.Second)
		for range viewers {
			select {
			case <-heard:
			case <-never:
				b.Fatal("a viewer was sent nothing of ", web.Events(s.game.View().Last.Events))
			}
		}
	}
	await()
	return await
}

// countLogs reads a viewer's stream, and reports the end of each log in it. That is the last part to be sent.
func countLogs(stream io.Reader, heard chan<- struct{}) {
	inLog := false
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		if inLog && len(lines.Bytes()) == 0 {
			heard <- struct{}{}
			inLog = false
		}
		inLog = inLog || string(lines.Bytes()) == "event: log"
	}
}
