package bench

import (
	"testing"

	"fray/interp"
)

func (f *fixture) wantGang(size int64) {
	f.t.Helper()
	f.Game.View().Read(func(g *interp.Game) {
		if gang := g.Knowledge().Find("Gang"); gang == nil || gang.Size() != size {
			f.t.Errorf("the table has no gang of %d", size)
		}
	})
}

func TestTakeToTheTable(t *testing.T) {
	f := newFixture(t)
	const gang = "param $size = 2\nsquad Gang level 1 size $size"
	if reply := ask[tableReply](f, "table", tableRequest{setup: script(gang, "size=5")}); reply.Question != "" {
		t.Fatalf("an empty table asks %s", reply.Question)
	}
	f.wantGang(5)

	// A game in progress is left only as the GM saw it.
	next := tableRequest{setup: script(gang, "size=7")}
	asked := ask[tableReply](f, "table", next)
	wantIn(t, asked.Question, "fray serve --resume 1")
	enter(t, f.Game, "character Vera")
	next.Leaving = asked.Leaving
	asked = ask[tableReply](f, "table", next)
	f.wantGang(5)

	f.refuses("table", tableRequest{script("}"), asked.Leaving}, "test.fray:1:1")
	f.refuses("table", tableRequest{script("let $x = 1 / (d6 / 7)"), asked.Leaving}, "test.fray:1:")
	f.wantGang(5)

	next.Leaving = asked.Leaving
	ask[tableReply](f, "table", next)
	f.wantGang(7)
	if again := ask[tableReply](f, "table", next); again.Question == "" || f.Game.View().ID != 2 {
		t.Errorf("a second click has begun game %d", f.Game.View().ID)
	}

	for id, size := range map[int]int64{1: 5, 2: 7} {
		later := f.restarted()
		if _, err := later.Game.Resume(id); err != nil {
			t.Fatal(err)
		}
		later.wantGang(size)
	}
}
