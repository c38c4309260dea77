//go:build unix

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var kills = flag.Int("kills", 10, "how many times TestKillsAtRandomMoments kills fray")

// In this game $trail depends on every entry and answer so far, and on their order.
const trailGame = `let $trail = 0
stat scars = []
define mark($n) { $trail = ($trail * 31 + $n) mod 1000003 }
table Scar on d6 { 1..3: "arm"; 4+: "leg" }
rule Dodge before damage for character {
  if ask($me, "Dodge?", true) { roll d20 as "dodge" by $me; mark(last.total) } else { mark(21) }
}
rule Scarred after damage { $me.scars = [Scar(), d1000] }
character Vera player
`

func marked(trail, n int) int { return (trail*31 + n) % 1000003 }

// exchange is something that the GM sends, and the text that shows that Fray has taken it.
type exchange struct {
	isAnswer   bool
	text, want string
}

// seat is the prompt or the browser.
type seat interface {
	send(exchange) (acknowledged bool)
	trail() string
	process() *exec.Cmd
}

// The text that is asked for never holds the text that is looked for.
const askTrail = `say "trail {0}{$trail}."`

func (t *terminal) process() *exec.Cmd { return t.cmd }

func (t *terminal) send(e exchange) bool {
	if _, err := t.keys.WriteString(e.text + "\r"); err != nil {
		return false
	}
	_, shown := t.waitFor(e.want)
	return shown
}

func (t *terminal) trail() string {
	figure, _ := t.press(askTrail + "\r").see("trail 0").waitFor(".")
	return figure
}

func (s *served) process() *exec.Cmd { return s.cmd }

// browser is a page, which knows the revision that it shows.
type browser struct {
	*served
	shown string
}

func (b *browser) send(e exchange) bool {
	name, field := "enter", "text"
	if e.isAnswer {
		name, field = "answer", "answer"
	}
	answer, err := b.click(name, url.Values{"revision": {b.shown}, field: {e.text}})
	if err != nil {
		return false
	}
	if strings.Contains(answer, `"problem":`) {
		b.Fatalf("%+v was refused: %s", e, answer)
	}
	b.shown = revisionInPage.FindStringSubmatch(answer)[1]
	return true
}

var trailInPage = regexp.MustCompile(`trail 0(\d+)\.`)

func (b *browser) trail() string {
	said := trailInPage.FindAllStringSubmatch(b.mustEnter(askTrail), -1)
	b.shown = b.revision()
	return said[len(said)-1][1]
}

// anyMove returns an entry with its answers, or an undo, and the trail after each entry that then stands.
func anyMove(random *rand.Rand, trails []int) (move []exchange, after []int) {
	if len(trails) > 1 && random.IntN(5) == 0 {
		return []exchange{{text: "undo", want: "Undone"}}, trails[:len(trails)-1]
	}
	number, face := 100+random.IntN(900), 1+random.IntN(21)
	const done = "kept 42"
	move = []exchange{{text: fmt.Sprintf(`mark(%d); damage Vera 0; say "kept {6 * 7}"`, number), want: "[Y/n]"}}
	if face > 20 {
		move = append(move, exchange{true, "n", done})
	} else {
		move = append(move, exchange{true, "y", "to roll)?"}, exchange{true, strconv.Itoa(face), done})
	}
	trail := marked(marked(trails[len(trails)-1], number), face)
	return move, append(slices.Clone(trails), trail)
}

// playUntilKilled returns the games that may be on disk: that of the moves that were acknowledged,
// and that with one more if all of it had been sent.
func playUntilKilled(random *rand.Rand, at seat, trails []int) (possible [][]int) {
	countdown, delay := random.IntN(12), time.Duration(random.IntN(3000))*time.Microsecond
	later := rand.New(rand.NewPCG(random.Uint64(), 0)) // so that when the kill lands changes no later draw
	for {
		move, after := anyMove(later, trails)
		for i, e := range move {
			if countdown == 0 {
				time.AfterFunc(delay, func() { _ = at.process().Process.Kill() })
			}
			countdown--
			if at.send(e) {
				continue
			}
			if i == len(move)-1 {
				return [][]int{trails, after}
			}
			return [][]int{trails}
		}
		trails = after
	}
}

func TestKillsAtRandomMoments(t *testing.T) {
	t.Parallel()
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	check(t, os.WriteFile(filepath.Join(dir, "trail.fray"), []byte(trailGame), 0o666))
	args, possible := []string{"trail.fray"}, [][]int{{0}}
	for kill := range *kills + 1 {
		var at seat
		if random.IntN(2) == 0 {
			at = start(t, dir, 200, args...).see("fray> ")
		} else {
			at = &browser{served: serveIn(t, dir, args...)}
		}
		got := at.trail()
		which := slices.IndexFunc(possible, func(trails []int) bool { return strconv.Itoa(trails[len(trails)-1]) == got })
		if which < 0 {
			t.Fatalf("after %d kills the trail is %s, which ends none of %v", kill, got, possible)
		}
		possible = playUntilKilled(random, at, possible[which])
		_ = at.process().Wait() // it was killed
		args = []string{"--resume"}
	}
	// A journal that was damaged, or that replayed differently, would have been copied.
	if games, _ := filepath.Glob(filepath.Join(dir, "fray", "games", "*.jsonl")); len(games) != 1 {
		t.Errorf("there should be one game, not %v", games)
	}
}
