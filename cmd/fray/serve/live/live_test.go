package live_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"fray/cmd/fray/serve/live"
	"fray/cmd/fray/serve/web"
	"fray/interp"
	"fray/interp/journal"
	"fray/interp/session"
	"fray/lang"
	"fray/rules"
)

var ctx = context.Background()

type fataler interface{ Fatal(...any) }

func check(t fataler, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, store string) *live.Game {
	game := live.New(session.Host{Store: journal.Store(store), Read: interp.Disk})
	t.Cleanup(func() { check(t, game.Close()) })
	return game
}

func submit(t fataler, game *live.Game, request session.Request) session.Reply {
	reply, err := game.Submit(ctx, game.View().Revision, request)
	check(t, err)
	return reply
}

func enter(t fataler, game *live.Game, texts ...string) {
	for _, text := range texts {
		submit(t, game, session.Enter{Text: text})
	}
}

func wantTranscript(t *testing.T, game *live.Game, want ...string) {
	t.Helper()
	var got []string
	for _, entry := range game.View().Last.Latest(100) {
		got = append(got, entry.Text)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the transcript is %q, want %q", got, want)
	}
}

func digest(view *live.View) string { return view.Copy().Digest() }

func TestManyClicksOnOneRevisionPlayOnce(t *testing.T) {
	game := open(t, t.TempDir())
	enter(t, game, "let $n = 0")
	seen := game.View().Revision
	var stale atomic.Int32
	var clicks sync.WaitGroup
	for range 8 {
		clicks.Go(func() {
			if _, err := game.Submit(ctx, seen, session.Enter{Text: "$n = $n + 1"}); errors.Is(err, live.ErrStale) {
				stale.Add(1)
			}
		})
	}
	clicks.Wait()
	if played := game.View().Played; stale.Load() != 7 || played != 2 {
		t.Errorf("%d were stale, and the game has %d entries", stale.Load(), played)
	}
}

func TestARevisionFromBeforeARestartIsStale(t *testing.T) {
	store := t.TempDir()
	first := open(t, store)
	enter(t, first, "let $n = 0")
	check(t, first.Close())
	if _, err := first.Submit(ctx, first.View().Revision, session.Enter{Text: "say 1"}); !errors.Is(err, live.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
	second := open(t, store)
	_, err := second.Resume(0)
	check(t, err)
	if _, err := second.Submit(ctx, first.View().Revision, session.Enter{Text: "$n = 1"}); !errors.Is(err, live.ErrStale) {
		t.Errorf("got %v", err)
	}
}

func TestTheTranscriptFollowsUndoAndRedo(t *testing.T) {
	game := open(t, t.TempDir())
	const gang, hurt = "squad Gang level 1 size 2", "damage Gang 5"
	enter(t, game, gang, hurt, "status", "nonsense nonsense")
	wantTranscript(t, game, gang, hurt, "status", "nonsense nonsense")
	before := game.View()
	enter(t, game, "undo")
	wantTranscript(t, game, gang, "undo")
	if view := game.View(); !view.CanUndo || !view.CanRedo || len(before.Last.Latest(100)) != 4 {
		t.Errorf("after undo: %+v", view)
	}
	enter(t, game, "redo")
	wantTranscript(t, game, gang, "undo", hurt, "")
}

func TestAQuestionWaitsInTheView(t *testing.T) {
	game := open(t, t.TempDir())
	const gang, attack = "squad Gang level 1 size 2", "Vera attack Gang rolls 12"
	enter(t, game, gang, attack)
	if view := game.View(); view.Question == nil || view.Asking.Text != attack || view.Played != 1 {
		t.Fatalf("the damage dice should be asked for: %+v", view)
	}
	submit(t, game, session.Answer{Text: "9"})
	if view := game.View(); view.Question != nil || view.Asking != nil || view.Played != 2 || !view.Last.Kept {
		t.Errorf("after the answer: %+v", view)
	}
}

func TestARunawayScriptHoldsUpNoReaderAndCanBeStopped(t *testing.T) {
	game := open(t, t.TempDir())
	_, err := game.Begin(ctx, game.View().Revision, interp.Options{MaxSteps: 1e15}, nil)
	check(t, err)
	enter(t, game, "let $n = 0")
	before := game.View()
	done := make(chan session.Reply)
	go func() {
		reply, _ := game.Submit(ctx, before.Revision, session.Enter{Text: "while true { $n = $n + 1 }"})
		done <- reply
	}()
	<-before.Outdated()
	if view := game.View(); !view.Running || view.Revision != before.Revision || digest(view) != digest(before) {
		t.Errorf("while it runs: %+v", view)
	}
	if _, err := game.Submit(ctx, before.Revision, session.Enter{Text: "say 1"}); !errors.Is(err, live.ErrBusy) {
		t.Errorf("another request: %v", err)
	}
	game.Stop()
	if reply := <-done; !reply.Failed || game.View().Running || digest(game.View()) != digest(before) {
		t.Errorf("once stopped: %+v", reply)
	}
}

func TestARefusedScriptBeginsNoGame(t *testing.T) {
	game := open(t, t.TempDir())
	enter(t, game, "let $n = 0")
	begin := func(text string) session.Reply {
		reply, err := game.Begin(ctx, game.View().Revision, live.FreshOptions(), &lang.Source{Name: "a.fray", Text: text})
		check(t, err)
		return reply
	}
	if !begin("let $z = 0; say 1 / $z").Failed || game.View().ID != 1 {
		t.Error("the first game should go on")
	}
	wantTranscript(t, game, "let $n = 0")
	if begin("let $m = 1").Failed || game.View().ID != 2 {
		t.Error("a second game should begin")
	}
	wantTranscript(t, game, "let $m = 1")
}

func TestAGameThatIsNotOnDiskIsNotLeftUnawares(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(notAFolder, nil, 0o666))
	game := open(t, notAFolder)
	enter(t, game, "let $n = 0")
	for _, want := range []error{live.ErrUnsaved, nil} {
		if _, err := game.Begin(ctx, game.View().Revision, live.FreshOptions(), nil); err != want {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestCopiesAreApartFromTheGame(t *testing.T) {
	game := open(t, t.TempDir())
	enter(t, game, "squad Gang level 1 size 9; character Vera")
	var readers sync.WaitGroup
	for i := range 12 {
		view := game.View()
		readers.Go(func() {
			was := digest(view)
			text := "stat Luck = 1; let $mine = 1; character Extra; odds Vera attack Gang; fight"
			if _, err := view.Copy().Enter(ctx, &lang.Source{Name: interp.PromptName, Text: text}, nil); err != nil {
				t.Error(err)
			}
			if digest(view) != was {
				t.Error("a view has changed")
			}
		})
		enter(t, game, fmt.Sprintf("let $v%d = 1; stat S%[1]d = 2; character P%[1]d; damage Gang 4", i))
	}
	readers.Wait()
	if game.View().Played != 13 || game.View().Copy().Knowledge().Find("Extra") != nil {
		t.Error("the game should have its own entries, and no others")
	}
}

// diary is a Follower that keeps each entry's events, and the state that it left.
type diary struct {
	running []rules.Event
	pages   []string
}

func (d *diary) Began(int)                              { d.running = nil }
func (d *diary) Happened(e rules.Event, _ *interp.Game) { d.running = append(d.running, e) }
func (d *diary) Settled(view *live.View)                { d.pages = d.pages[:view.Played] }

func (d *diary) Played(index int, entry session.Heard) {
	d.pages = append(d.pages[:index], string(web.Events(d.running))+entry.Game.Digest())
}

func keptEntries(view *live.View) string {
	var all strings.Builder
	for _, entry := range view.Last.Latest(1000) {
		if entry.Kept {
			all.WriteString(entry.Text + "\n" + string(web.Events(entry.Events)) + "\n")
		}
	}
	return all.String()
}

func TestResumingRebuildsTheTranscriptAndEachFollower(t *testing.T) {
	entries := []string{
		"undo", "redo", "undo 2; redo", "status", "say 1", "roll 2d6", "damage Gang 1d6", "Vera attack Gang",
		"Vera attack Gang rolls 12", "if false { say 1 }", "else { damage Gang 4 }", "damage Nobody 1", "tag Gang Prone; undo; say 2",
	}
	rapid.Check(t, func(rt *rapid.T) {
		store := t.TempDir()
		first, heard := open(t, store), new(diary)
		first.Follow(heard)
		_, err := first.Begin(ctx, first.View().Revision, interp.Options{Seed: 1}, nil)
		check(rt, err)
		enter(rt, first, "squad Gang level 1 size 30; character Vera")
		for _, text := range rapid.SliceOfN(rapid.SampledFrom(entries), 0, 12).Draw(rt, "entries") {
			enter(rt, first, text)
			if first.View().Question != nil {
				submit(rt, first, session.Answer{Text: "9"})
			}
		}
		check(rt, first.Close())

		second, again := open(t, store), new(diary)
		second.Follow(again)
		_, err = second.Resume(0)
		check(rt, err)
		if was, now := keptEntries(first.View()), keptEntries(second.View()); was != now {
			rt.Fatalf("the transcript was\n%s\nand is\n%s", was, now)
		}
		if !slices.Equal(heard.pages, again.pages) {
			rt.Fatalf("a follower had\n%q\nand has\n%q", heard.pages, again.pages)
		}
	})
}
