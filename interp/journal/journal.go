// Package journal keeps games on disk as they are played.
//
// A journal is a file of JSON lines: a Header, then one Record for each entry,
// undo and redo. Playing the records from the header's seed gives the game back.
package journal

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"fray/interp"
)

// Version is the format that this release writes. Every later release must read it.
const Version = 1

// Header is a journal's first line.
type Header struct {
	Journal  int                     `json:"fray_journal"` // the Version
	Started  time.Time               `json:"started"`
	Seed     int64                   `json:"seed"`
	Params   map[string]interp.Value `json:"params,omitempty"`
	MaxSteps int                     `json:"max_steps,omitempty"`
}

// Op is what a Record does.
type Op string

const (
	Enter Op = "entry"
	Undo  Op = "undo"
	Redo  Op = "redo"
)

// Record is one change to a game's history.
type Record struct {
	Op Op `json:"op"`
	*interp.Entry
}

// Contents is what a journal holds.
type Contents struct {
	Header
	interp.History
	// Damaged is the number of the first line that could not be read, if there
	// is one before the last. A last line that is cut short is only dropped.
	Damaged int
	Torn    bool // such a line was dropped

	sound []byte // the lines that were read
}

// Read reads a journal as far as it is sound.
func Read(r io.Reader) (*Contents, error) {
	c, lines := &Contents{}, bufio.NewReader(r)
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		if err != nil && err != io.EOF {
			return nil, err
		}
		sound := c.take(number, line)
		switch {
		case number == 1 && !sound:
			return nil, errors.New("it is not a Fray journal")
		case c.Journal > Version:
			return nil, fmt.Errorf("it was written by a later Fray, in format %d; this one reads up to %d", c.Journal, Version)
		case !sound:
			if _, err := lines.Peek(1); err == nil {
				c.Damaged = number
			} else {
				c.Torn = len(bytes.TrimSpace(line)) > 0
			}
			return c, nil
		}
		c.sound = append(append(c.sound, bytes.TrimRight(line, "\r\n")...), '\n')
	}
}

func (c *Contents) take(number int, line []byte) (sound bool) {
	if number == 1 {
		return json.Unmarshal(line, &c.Header) == nil && c.Journal >= 1
	}
	var r Record
	switch err := json.Unmarshal(line, &r); {
	case err != nil:
		return false
	case r.Op == Enter && r.Entry != nil:
		c.Add(r.Entry)
	case r.Op == Undo:
		c.Undo()
	case r.Op == Redo:
		c.Redo()
	default:
		return false
	}
	return true
}

// Journal is a game's file, open for writing. It makes the file at its first record.
type Journal struct {
	store   Store
	id      int
	file    *os.File
	lock    *flock.Flock
	size    int64  // of what is safely on disk
	pending []byte // what is not
}

// New returns the journal of a new game.
func (s Store) New(h Header) *Journal {
	h.Journal = Version
	j := &Journal{store: s}
	j.pending = encode(j.pending, h)
	return j
}

func encode[T Header | Record](lines []byte, value T) []byte {
	line, _ := json.Marshal(value) // both types always marshal
	return append(append(lines, line...), '\n')
}

// ID returns the game's number, or 0 if it has no file yet.
func (j *Journal) ID() int { return j.id }

// Append returns once the records are on disk. After an error they are kept,
// and go out with the next call.
func (j *Journal) Append(records ...Record) error {
	for _, r := range records {
		j.pending = encode(j.pending, r)
	}
	if j.file == nil {
		if err := j.create(); err != nil {
			return err
		}
	}
	if _, err := j.file.WriteAt(j.pending, j.size); err != nil {
		return err
	}
	if err := j.file.Sync(); err != nil {
		return err
	}
	j.size, j.pending = j.size+int64(len(j.pending)), j.pending[:0]
	return nil
}

func (j *Journal) create() error {
	if j.store == "" {
		return errors.New("there is no home folder to keep games in; set XDG_STATE_HOME")
	}
	if err := os.MkdirAll(string(j.store), 0o700); err != nil {
		return err
	}
	ids, err := j.store.ids()
	if err != nil {
		return err
	}
	for id := 1 + cmp.Or(ids...); ; id++ {
		if claimed, err := j.claim(id, os.O_CREATE|os.O_EXCL); claimed {
			break
		} else if err != nil && !errors.Is(err, os.ErrExist) {
			return err
		}
	}
	// The new name must reach the disk too. Windows cannot sync a folder, and has no need to.
	if dir, err := os.Open(string(j.store)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}

// claim locks and opens a game's file, unless another process has it.
func (j *Journal) claim(id, flags int) (claimed bool, err error) {
	path := j.store.path(id)
	// The lock is a file of its own: on Windows it would keep others from reading the journal.
	lock := flock.New(path[:len(path)-len(filepath.Ext(path))]+".lock", flock.SetPermissions(0o600))
	if claimed, err = lock.TryLock(); !claimed {
		return false, err
	}
	if j.file, err = os.OpenFile(path, os.O_WRONLY|flags, 0o600); err != nil {
		return false, errors.Join(err, lock.Unlock())
	}
	j.id, j.lock = id, lock
	return true, nil
}

// touch makes this the last game played. It is only an ordering, so it may fail.
func (j *Journal) touch() { _ = os.Chtimes(j.file.Name(), time.Time{}, time.Now()) }

// Close lets another process resume the game.
func (j *Journal) Close() error {
	if j.file == nil {
		return nil
	}
	j.touch()
	return errors.Join(j.file.Close(), j.lock.Unlock())
}
