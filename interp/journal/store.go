package journal

import (
	"bytes"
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

func (s Store) lockPath(id int) string { return filepath.Join(string(s), strconv.Itoa(id)+".lock") }

// OriginalPath returns where Upgrade keeps a game as an earlier release wrote it.
func (s Store) OriginalPath(id int) string {
	return filepath.Join(string(s), strconv.Itoa(id)+".original"+extension)
}

// LinkPath returns where `fray serve` keeps a game's link for the players.
func (s Store) LinkPath(id int) string { return filepath.Join(string(s), strconv.Itoa(id)+".link") }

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
	contents, _, err := s.read(id)
	return contents, err
}

func (s Store) read(id int) (contents *Contents, onDisk []byte, err error) {
	onDisk, err = os.ReadFile(s.path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("there is no game %d; `fray games` lists them", id)
	} else if err != nil {
		return nil, nil, err
	}
	contents, err = Read(bytes.NewReader(onDisk))
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read %s: %w", s.path(id), err)
	}
	return contents, onDisk, nil
}

// New returns the journal of a new game.
func (s Store) New(h Header) *Journal { return &Journal{store: s, text: encodeAll(h, nil)} }

// Resume opens a game to play on. If its file is in use, damaged or read-only,
// that file is left alone and the Journal, whose ID is then 0, is a copy.
// One in an earlier format needs Upgrade or Fork before any Append.
func (s Store) Resume(id int) (*Journal, *Contents, error) {
	j := &Journal{store: s}
	if _, err := os.Stat(s.path(id)); err == nil {
		_, _ = j.claim(id, 0) // any trouble with the disk shows again at the first Append
	}
	contents, onDisk, err := s.read(id)
	if err != nil {
		j.release()
		return nil, nil, err
	}
	j.text = contents.sound
	if contents.Damaged > 0 {
		j.release()
	}
	if j.id != 0 && contents.Journal == Version && j.mend(onDisk) != nil {
		j.release()
	}
	j.touch()
	return j, contents, nil
}
