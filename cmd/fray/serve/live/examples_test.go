package live_test

import (
	"path/filepath"
	"sync"
	"testing"

	"fray/cmd/fray/serve/live"
	"fray/interp"
	"fray/interp/session"
	"fray/lang"
	"fray/rules"
)

// TestCopiesOfEachExamplePlayAsItDoes is at its best under the race detector.
func TestCopiesOfEachExamplePlayAsItDoes(t *testing.T) {
	paths, _ := filepath.Glob("../../../../scripts/encounters/*.fray")
	if paths == nil {
		t.Fatal("there are no examples")
	}
	for _, path := range paths {
		script, err := interp.Disk(path)
		check(t, err)
		game := open(t, t.TempDir())
		_, err = game.Begin(ctx, game.View().Revision, interp.Options{Seed: 1}, script)
		check(t, err)
		for _, text := range []string{"status", "simulate 20", "stat Grit = 1; tag everyone() Wary", "next; fight", "next; fight"} {
			playBeside(t, game, text)
		}
	}
}

// playBeside plays an entry in the game and in two copies at once. All must fail alike, or come to the same state.
func playBeside(t *testing.T, game *live.Game, text string) {
	view := game.View()
	var digests [2]string
	var copies sync.WaitGroup
	for i := range digests {
		copies.Go(func() {
			own := view.Copy()
			_, _ = own.Enter(ctx, &lang.Source{Name: interp.PromptName, Text: text}, func(rules.Event) {})
			digests[i] = own.Digest()
		})
	}
	submit(t, game, session.Enter{Text: text, Pasted: true})
	copies.Wait()
	if want := digest(game.View()); digests != [2]string{want, want} {
		t.Errorf("%s: the copies came to %s, and the game to %s", text, digests, want)
	}
}
