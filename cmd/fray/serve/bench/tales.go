package bench

import (
	"fmt"
	"sync"

	"fray/cmd/fray/report"
	"fray/interp"
	"fray/lang/spell"
)

// tale is a run that is worth a replay.
type tale struct {
	Kind  string // the same whichever run it is, so that a page can follow it
	Label string
	Run   int
}

// teller finds the first run of each telling kind, in whatever order they end.
type teller struct {
	mu                                  sync.Mutex
	defeat, death, draw, costly, unhurt int
	longest                             int
	mostRounds                          int64
}

func (t *teller) hear(e interp.Ending) {
	run, winner, rounds := e.Run(), e.Winner(), e.Rounds()
	down, dead := e.Losses()
	note := func(first *int, isOne bool) {
		if isOne && (*first == 0 || run < *first) {
			*first = run
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	note(&t.defeat, winner != "" && winner != "players")
	note(&t.death, dead)
	note(&t.draw, winner == "")
	note(&t.costly, winner == "players" && down)
	note(&t.unhurt, winner == "players" && !down)
	if rounds > t.mostRounds {
		t.longest, t.mostRounds = 0, rounds
	}
	note(&t.longest, rounds > 0 && rounds == t.mostRounds)
}

func (t *teller) tales(cell report.Cell) (tales []tale) {
	add := func(kind, label string, run int) {
		if run > 0 {
			tales = append(tales, tale{kind, label, run})
		}
	}
	if cell.HasPlayers() {
		add("defeat", "A defeat", t.defeat)
		add("death", "A death", t.death)
		add("worst", "The players’ worst", *cell.Worst)
		add("costly", "A costly win", t.costly)
		add("clean", "A clean win", t.unhurt)
	}
	add("draw", "A draw", t.draw)
	add("longest", fmt.Sprintf("The longest (%s)", spell.Plural(t.mostRounds, "round")), t.longest)
	return tales
}
