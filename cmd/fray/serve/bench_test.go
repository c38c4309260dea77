package serve

import (
	"bufio"
	"fmt"
	"io"
	"net/url"
	"slices"
	"testing"
	"time"

	"fray/cmd/fray/serve/web"
)

// BenchmarkClick times a click at the table, with 30 combatants and 50 viewers, until the GM has
// the whole answer and every viewer has been sent the result. The journal is synced to disk as usual.
func BenchmarkClick(b *testing.B) {
	for _, entries := range []int{0, 10_000} {
		b.Run(fmt.Sprint("after ", entries), func(b *testing.B) { benchmarkClick(b, entries) })
	}
}

func benchmarkClick(b *testing.B, entries int) {
	const viewers = 50
	s := sit(b, b.TempDir(), Network{})
	for i := range 15 {
		s.enter(fmt.Sprintf("character P%d; squad S%[1]d level 3 size 6; tag S%[1]d Shown", i))
	}
	s.enter("initiative")
	attack := func(n int) string { return fmt.Sprintf("set S%d size 6; P%[1]d reload; P%[1]d attack S%[1]d", n%15) }
	for n := range entries {
		s.enter(attack(n))
	}
	heard := make(chan struct{}, viewers)
	for range viewers {
		go countLogs(send(b, "GET", s.link()+"/events", "").Body, heard)
	}
	awaitViewers := func() {
		never := time.After(10 * time.Second)
		for range viewers {
			select {
			case <-heard:
			case <-never:
				b.Fatal("a viewer was sent nothing of ", web.Events(s.game.View().Last.Events))
			}
		}
	}
	awaitViewers()

	var times []time.Duration
	for b.Loop() {
		view, began := s.game.View(), time.Now()
		fields := url.Values{"revision": {string(view.Revision)}, "text": {attack(len(times))}}
		answer := textOf(b, send(b, "POST", s.Address()+"table/do/enter", fields.Encode(), "Origin", s.gm.origin(loopback)))
		if s.game.View().Played != view.Played+1 {
			b.Fatal(answer)
		}
		awaitViewers()
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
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
