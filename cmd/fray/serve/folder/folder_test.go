//go:build unix

package folder_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"fray/cmd/fray/serve/folder"
	"fray/interp"
	"fray/interp/journal"
	"fray/interp/session"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const original = "say 1\n"

// tree makes a folder, top/in, with some things in it that must not be reached, and opens it.
func tree(t *testing.T) (f *folder.Folder, top string) {
	top = t.TempDir()
	check(t, os.MkdirAll(top+"/in/sub", 0o777))
	for _, name := range []string{"out.fray", "in/a.fray", "in/sub/b.fray", "in/notes.txt", "in/.hidden.fray"} {
		check(t, os.WriteFile(filepath.Join(top, name), []byte(original), 0o640))
	}
	links := map[string]string{
		"up": "..", "leaves.fray": "../out.fray", "absolute.fray": top + "/out.fray", "dangles.fray": "../new.fray",
		"disguised.fray": "notes.txt", "loop.fray": "loop.fray", "alias.fray": "sub/b.fray",
	}
	for name, target := range links {
		check(t, os.Symlink(target, filepath.Join(top, "in", name)))
	}
	check(t, syscall.Mkfifo(top+"/in/pipe.fray", 0o666))
	f, err := folder.Open(top + "/in")
	check(t, err)
	t.Cleanup(func() { check(t, f.Close()) })
	return f, top
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestNothingElseIsReached(t *testing.T) {
	f, top := tree(t)
	t.Setenv("HOME", top)
	game := session.Start(f.Host(journal.StoreIn(t.TempDir())), interp.Options{})
	defer game.Close()
	game.Submit(context.Background(), session.Enter{Text: "character Vera"})
	refusesTyped := func(path string) {
		for _, word := range []string{"use", "save", "export"} {
			reply := game.Submit(context.Background(), session.Enter{Text: word + ` "` + path + `"`})
			if reply.Question != nil {
				reply = game.Submit(context.Background(), session.Answer{Text: "yes"})
			}
			if !reply.Failed {
				t.Errorf("%s %s: %+v", word, path, reply)
			}
		}
	}
	for _, path := range []string{
		"../out.fray", "../new.fray", top + "/out.fray", top + "/in/../new.fray", "sub/../../out.fray", "up/out.fray", "up/new.fray",
		"leaves.fray", "absolute.fray", "dangles.fray", "disguised.fray", "loop.fray", "pipe.fray", "notes.txt", "new.txt", "sub", "",
	} {
		if _, err := f.Read(path); err == nil {
			t.Errorf("%q was read", path)
		}
		if f.Write(path, "changed") == nil {
			t.Errorf("%q was written", path)
		}
		if interp.IsScript(path) {
			refusesTyped(path)
		}
	}
	refusesTyped("~/new.fray")
	wantText(t, top+"/out.fray", original)
	wantText(t, top+"/in/notes.txt", original)
	if _, err := os.Lstat(top + "/new.fray"); err == nil || f.Exists("../out.fray") || f.Exists("up/out.fray") {
		t.Error("a file outside was made, or seen")
	}
	if got := slices.Concat(f.Complete("../"), f.Complete("up/"), f.Complete(top+"/")); got != nil {
		t.Errorf("completion offers %q", got)
	}
}

func TestScriptsAreReadAndWritten(t *testing.T) {
	f, top := tree(t)
	for _, path := range []string{"sub/b.fray", "./sub/../sub/b.fray", top + "/in/sub/b.fray", "alias.fray"} {
		check(t, f.Write(path, path))
		wantText(t, top+"/in/sub/b.fray", path)
		if source, err := f.Read(path); err != nil || source.Text != path {
			t.Errorf("reading %s: %v", path, err)
		}
	}
	if info, _ := os.Stat(top + "/in/sub/b.fray"); info.Mode().Perm() != 0o640 {
		t.Errorf("the mode is now %v", info.Mode())
	}
	if _, err := f.Read("missing.fray"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	check(t, os.Chmod(top+"/in/a.fray", 0o444))
	if f.Write("a.fray", "changed") == nil {
		t.Error("a read-only file was replaced")
	}
}

func TestWriteIfKeepsAnotherEditorsChange(t *testing.T) {
	f, top := tree(t)
	check(t, f.WriteIf("a.fray", "mine", folder.VersionOf(original)))
	check(t, f.WriteIf("new.fray", "mine", folder.Missing))
	check(t, os.WriteFile(top+"/in/a.fray", []byte("theirs"), 0o666))
	for _, was := range []folder.Version{folder.VersionOf("mine"), folder.Missing} {
		if err := f.WriteIf("a.fray", "mine again", was); !errors.Is(err, folder.ErrChanged) {
			t.Errorf("got %v", err)
		}
	}
	wantText(t, top+"/in/a.fray", "theirs")
	if drafts, _ := filepath.Glob(top + "/in/.fray-*"); drafts != nil {
		t.Errorf("%q is left behind", drafts)
	}
}

func TestAnExportsBackupIsAScript(t *testing.T) {
	f, top := tree(t)
	game := session.Start(f.Host(journal.StoreIn(t.TempDir())), interp.Options{})
	defer game.Close()
	game.Submit(context.Background(), session.Enter{Text: "character Vera; export a"})
	if reply := game.Submit(context.Background(), session.Answer{Text: "yes"}); reply.Failed {
		t.Fatalf("%+v", reply)
	}
	wantText(t, top+"/in/a.bak.fray", original)
}

func TestListing(t *testing.T) {
	f, _ := tree(t)
	if got, want := f.Scripts(), []string{"a.fray", "alias.fray", "sub/b.fray"}; !slices.Equal(got, want) {
		t.Errorf("the scripts are %q, want %q", got, want)
	}
	if got, want := f.Complete(""), []string{"a.fray", "alias.fray", "sub/"}; !slices.Equal(got, want) {
		t.Errorf("completion offers %q, want %q", got, want)
	}
}
