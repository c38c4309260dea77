package journal

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"fray/interp"
	"fray/interp/event"
	"fray/lang"
	"fray/rules"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func entry(text string) Record { return Record{Enter, &interp.Entry{Text: text}} }

func texts(c *Contents) (all string) {
	for _, e := range c.Played {
		all += e.Text + ";"
	}
	return all
}

func newGame(t *testing.T, store Store, records ...Record) (id int, path string) {
	j := store.New(Header{Seed: 7})
	must(t, j.Append(records...), j.Close())
	return j.ID(), store.path(j.ID())
}

func TestAJournalCutAnywhereResumesAndGoesOn(t *testing.T) {
	store := Store(t.TempDir())
	id, path := newGame(t, store, entry("say 1"), entry("say 2"))
	whole, err := os.ReadFile(path)
	must(t, err)
	lastLine := bytes.LastIndexByte(whole[:len(whole)-1], '\n') + 1
	for length := lastLine - 1; length <= len(whole); length++ {
		must(t, os.WriteFile(path, whole[:length], 0o600))
		j, _, err := store.Resume(id)
		must(t, err)
		must(t, j.Append(entry("say 3")), j.Close())
		want := "say 1;say 3;"
		if length >= len(whole)-1 {
			want = "say 1;say 2;say 3;"
		}
		if c, err := store.Read(id); err != nil || texts(c) != want || c.Damaged != 0 {
			t.Fatalf("cut to %d: got %+v, %v", length, c, err)
		}
	}
}

func TestAGameInUseOrDamagedIsCopied(t *testing.T) {
	store := Store(t.TempDir())
	id, path := newGame(t, store, entry("say 1"), entry("say 2"), entry("say 3"))
	playOn := func(wantCopy string) {
		t.Helper()
		before, _ := os.ReadFile(path)
		j, _, err := store.Resume(id)
		must(t, err)
		must(t, j.Append(entry("say 4")), j.Close())
		copied, err := store.Read(j.ID())
		must(t, err)
		if after, _ := os.ReadFile(path); j.ID() == id || texts(copied) != wantCopy || !bytes.Equal(before, after) {
			t.Errorf("game %d holds %s, and the original is now\n%s", j.ID(), texts(copied), after)
		}
	}
	first, _, err := store.Resume(id)
	must(t, err)
	playOn("say 1;say 2;say 3;say 4;")
	whole, err := os.ReadFile(path)
	must(t, err, first.Close(), os.WriteFile(path, bytes.Replace(whole, []byte(`"say 2"`), []byte("\x00\x00"), 1), 0o600))
	playOn("say 1;say 4;")
}

func TestRecordsWaitUntilTheDiskTakesThem(t *testing.T) {
	blocked := filepath.Join(t.TempDir(), "state")
	must(t, os.WriteFile(blocked, nil, 0o600))
	store := StoreIn(blocked)
	j := store.New(Header{})
	if j.Append(entry("say 1")) == nil {
		t.Fatal("it wrote under a file")
	}
	must(t, os.Remove(blocked), j.Append(entry("say 2")), j.Close())
	c, err := store.Read(j.ID())
	must(t, err)
	file, _ := os.Stat(store.path(j.ID()))
	folder, _ := os.Stat(blocked)
	if texts(c) != "say 1;say 2;" || runtime.GOOS != "windows" && (file.Mode()|folder.Mode())&0o077 != 0 {
		t.Errorf("%s, with modes %v and %v", texts(c), file.Mode(), folder.Mode())
	}
}

func TestALaterFormatIsRefused(t *testing.T) {
	if _, err := Read(strings.NewReader(`{"fray_journal":99}`)); err == nil || !strings.Contains(err.Error(), "later Fray") {
		t.Error(err)
	}
}

// The files in testdata were written by the first release, and must never be changed.
func TestStoredGamesStillOpen(t *testing.T) {
	const figures = `expect Marines.hp == "6/2" and Vera.str == 5 and Vera.end == 0 and Vera.ammo == 27 and Cult.size == 8 and Cult.wounded == 2 and has(Cult, "Pinned")`
	const progress = `expect round == 1 and turn == Bob and $alarm == 6 and $die == 6`
	expect := func(game *interp.Game, text string) {
		t.Helper()
		_, err := game.Enter(t.Context(), &lang.Source{Name: interp.PromptName, Text: text}, func(e rules.Event) {
			if failed, ok := e.(event.Failed); ok {
				t.Error(failed.Message)
			}
		})
		must(t, err)
	}
	c, err := Store("testdata").Read(1)
	must(t, err)
	resumed := interp.NewGame(interp.Disk, interp.Options{Seed: c.Seed, Params: c.Params})
	must(t, resumed.Resume(c.History))
	expect(resumed, figures+"\n"+progress)
	_, err = resumed.Redo()
	must(t, err)
	expect(resumed, `expect Cult.status == "gone"`)

	for name, holds := range map[string]string{"saved.fray": figures + "\n" + progress, "exported.fray": figures} {
		game := interp.NewGame(interp.Disk, interp.Options{})
		expect(game, "use testdata/"+name)
		expect(game, holds)
	}
}

func FuzzRead(f *testing.F) {
	stored, err := os.ReadFile("testdata/1.jsonl")
	must(f, err)
	f.Add(stored)
	f.Add(encodeAll(Header{Seed: 7}, []Record{
		entry(`stat loot = []; kind rat { verb bite $foe { if ask($me, "Bite?", true) { roll d4 by $me } } }; rat Rex player`),
		entry("table Find on d2 { 1: [1]; 2: [2, 3] }; rule Greed after bite { $me.loot += Find() }"),
		entry("given true, 3; Rex bite Rex"), {Op: Undo}, {Op: Redo},
		{Amend, &interp.Entry{Text: "use a.fray", Files: map[string]string{"a.fray": "use morale"}}},
	}))
	noFiles := func(string) (*lang.Source, error) { return nil, os.ErrNotExist }
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := Read(bytes.NewReader(data))
		if err != nil {
			return
		}
		if again, err := Read(bytes.NewReader(c.sound)); err != nil || again.Damaged != 0 || texts(again) != texts(c) {
			t.Fatalf("what was sound reads differently: %v", err)
		}
		game := interp.NewGame(noFiles, interp.Options{Seed: c.Seed, Params: c.Params, MaxSteps: 20_000})
		if game.Resume(c.History) == nil {
			_, _ = game.Redo() // a made-up entry may fail
			game.Save()
		}
	})
}

func TestAJournalOutlivesWhatIsDoneToItsFile(t *testing.T) {
	rewrite := func(change func(text string) string) func(string) error {
		return func(path string) error {
			text, _ := os.ReadFile(path)
			return os.WriteFile(path, []byte(change(string(text))), 0o600)
		}
	}
	for name, meddle := range map[string]func(path string) error{
		"deleted":        os.Remove,
		"folder deleted": func(path string) error { return os.RemoveAll(filepath.Dir(path)) },
		"replaced": func(path string) error {
			text, _ := os.ReadFile(path)
			return errors.Join(os.WriteFile(path+".new", text, 0o600), os.Rename(path+".new", path))
		},
		"emptied":       rewrite(func(string) string { return "" }),
		"older version": rewrite(func(text string) string { return text[:strings.LastIndex(text, "{")] }),
		"CRLF":          rewrite(func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }),
		"marked":        rewrite(func(text string) string { return "\ufeff" + text }),
	} {
		if name == "folder deleted" && runtime.GOOS == "windows" {
			continue // where an open lock cannot be deleted
		}
		store := Store(t.TempDir())
		j := store.New(Header{})
		must(t, j.Append(entry("say 1"), entry("say 2")), meddle(store.path(1)), j.Append(entry("say 3")), j.Close())
		c, err := store.Read(1)
		if err != nil || j.ID() != 1 || texts(c) != "say 1;say 2;say 3;" {
			t.Errorf("%s: game %d holds %+v, %v", name, j.ID(), c, err)
		}
	}
}

func TestAnotherGameInTheFileIsLeftAlone(t *testing.T) {
	store := Store(t.TempDir())
	j := store.New(Header{})
	must(t, j.Append(entry("say 1")))
	theirs := encodeAll(Header{}, []Record{entry("say 9")})
	must(t, os.WriteFile(store.path(1), theirs, 0o600), j.Append(entry("say 2")), j.Close())
	ours, err := store.Read(2)
	must(t, err)
	if left, _ := os.ReadFile(store.path(1)); j.ID() != 2 || texts(ours) != "say 1;say 2;" || !bytes.Equal(left, theirs) {
		t.Errorf("game %d holds %s, and game 1 is\n%s", j.ID(), texts(ours), left)
	}
}

func TestAJournalWithAMarkAndCRLFResumesInPlace(t *testing.T) {
	store := Store(t.TempDir())
	id, path := newGame(t, store, entry("say 1"))
	text, err := os.ReadFile(path)
	must(t, err, os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(string(text), "\n", "\r\n")+`{"op":"en`), 0o600))
	j, _, err := store.Resume(id)
	must(t, err)
	must(t, j.Append(entry("say 2")), j.Close())
	if c, err := store.Read(id); err != nil || texts(c) != "say 1;say 2;" {
		t.Errorf("%+v, %v", c, err)
	}
}

func TestGamesAreKeptWhereLockingFails(t *testing.T) {
	store := Store(t.TempDir())
	if err := os.Symlink(filepath.Join("no", "such", "folder"), store.lockPath(1)); err != nil {
		t.Skip(err)
	}
	id, _ := newGame(t, store, entry("say 1"))
	first, _, err := store.Resume(id)
	must(t, err)
	second, _, err := store.Resume(id)
	must(t, err)
	must(t, first.Append(entry("say 2")), second.Append(entry("say 3")), first.Close(), second.Close())
	for id, want := range map[int]string{1: "say 1;say 2;", 2: "say 1;say 3;"} {
		if c, err := store.Read(id); err != nil || texts(c) != want {
			t.Errorf("game %d: %+v, %v", id, c, err)
		}
	}
}

func TestALongJournalIsMendedToo(t *testing.T) {
	store := Store(t.TempDir())
	j := store.New(Header{Seed: 7})
	want := strings.Repeat("#", 100_000)
	must(t, j.Append(entry(want)))
	want += ";"
	path := store.path(j.ID())
	for name, meddle := range map[string]func() error{
		"nothing":  func() error { return nil },
		"deleting": func() error { return os.Remove(path) },
		"cutting":  func() error { return os.Truncate(path, 90_000) },
	} {
		must(t, meddle(), j.Append(entry(name)))
		want += name + ";"
		if c, err := store.Read(1); err != nil || texts(c) != want {
			t.Fatalf("after %s, the game is not whole: %v", name, err)
		}
	}
	must(t, j.Close())
}
