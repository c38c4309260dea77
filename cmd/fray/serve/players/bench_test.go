package players

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// BenchmarkClick times an attack among 30 combatants, until every viewer has it.
func BenchmarkClick(b *testing.B) {
	for _, c := range []struct{ entries, viewers int }{{100, 0}, {100, 50}, {10_000, 0}, {10_000, 50}} {
		b.Run(fmt.Sprintf("entries=%d/viewers=%d", c.entries, c.viewers), func(b *testing.B) {
			const click = `"Gang 1" attack "Hero 1"`
			e := start(b, `for $n in 1..15 { character "Hero {$n}" armour 99 dex 15 str 15 end 15; squad "Gang {$n}" level 1 size 5 }`,
				`tag side enemies Shown; initiative; rule Tough before damage { this.through = 0 }`)
			for range c.entries {
				e.enter(click)
			}
			server := httptest.NewServer(e.screen.View())
			defer server.Close()
			defer server.CloseClientConnections()
			logs := make(chan struct{}, c.viewers)
			for range c.viewers {
				go watch(server.URL+"/players/events", logs)
				<-logs
			}
			for b.Loop() {
				e.enter(click)
				for range c.viewers {
					<-logs
				}
			}
		})
	}
}

// watch tells of each log that a stream brings.
func watch(address string, logs chan<- struct{}) {
	response, err := http.Get(address)
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		if strings.HasPrefix(lines.Text(), `data: <ol class="bare log">`) {
			logs <- struct{}{}
		}
	}
}
