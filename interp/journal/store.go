package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// StateDir returns the folder for the user's games and history.
func StateDir() (string, error) {
	if dir := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "fray"), nil
	}
	if runtime.GOOS == "windows" {
		dir, err := os.UserCacheDir() // %LocalAppData%
		return filepath.Join(dir, "fray"), err
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state", "fray"), err
}

// Store is a folder of journals, each named by its game's number.
type Store string

// StoreIn returns the Store within a StateDir.
func StoreIn(stateDir string) Store { return Store(filepath.Join(stateDir, "games")) }

const extension = ".jsonl"

func (s Store) path(id int) string { return filepath.Join(string(s), strconv.Itoa(id)+extension) }

// ids returns the games' numbers, highest first.
func (s Store) ids() (ids []int, err error) {
	files, err := os.ReadDir(string(s))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, file := range files {
		if name, ok := strings.CutSuffix(file.Name(), extension); ok {
			if id, err := strconv.Atoi(name); err == nil && id > 0 {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	slices.Reverse(ids)
	return ids, err
}

// Game is a journal in a Store.
type Game struct {
	ID     int
	Played time.Time // when it was last written
}

// Games returns the games, the latest played first.
func (s Store) Games() (games []Game, err error) {
	ids, err := s.ids()
	for _, id := range ids {
		// An empty file is a game that a full disk never let begin.
		if info, err := os.Stat(s.path(id)); err == nil && info.Size() > 0 {
			games = append(games, Game{id, info.ModTime()})
		}
	}
	slices.SortStableFunc(games, func(a, b Game) int { return b.Played.Compare(a.Played) })
	return games, err
}

// Read reads a game without claiming it.
func (s Store) Read(id int) (*Contents, error) {
	file, err := os.Open(s.path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no game %d; `fray games` lists them", id)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	contents, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", file.Name(), err)
	}
	return contents, nil
}

// Resume opens a game to play on. If its file is in use, damaged or read-only,
// that file is left alone and the Journal, whose ID is then 0, is a copy.
func (s Store) Resume(id int) (*Journal, *Contents, error) {
	j := &Journal{store: s}
	claimed := false
	if _, err := os.Stat(s.path(id)); err == nil {
		claimed, _ = j.claim(id, 0) // any trouble with the disk shows again at the first Append
	}
	contents, err := s.Read(id)
	if err != nil {
		return nil, nil, errors.Join(err, j.Close())
	}
	if claimed && contents.Damaged == 0 && j.mend(contents.sound) {
		j.touch()
		return j, contents, nil
	}
	return &Journal{store: s, pending: contents.sound}, contents, j.Close()
}

// mend cuts a torn record off the file, so that it ends as sound does.
func (j *Journal) mend(sound []byte) bool {
	whole, err := os.ReadFile(j.file.Name())
	if unended := len(sound) - 1; err != nil || len(whole) < unended || string(whole[:unended]) != string(sound[:unended]) {
		return false
	}
	j.size, j.pending = int64(len(sound)-1), []byte("\n")
	return len(whole) == len(sound) || j.file.Truncate(j.size) == nil
}
