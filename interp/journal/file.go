package journal

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"fray/lang"
)

// Journal is a game's file, claimed for writing. It makes the file at its first record.
//
// It holds the whole game, and looks at the file before each write, as a sync tool
// may have deleted, replaced or rewritten it.
type Journal struct {
	store Store
	id    int
	lock  *flock.Flock
	text  []byte // all that the file should hold

	left fs.FileInfo // the file as the last write left it, or nil
}

// ID returns the game's number, or 0 if it has no file yet.
func (j *Journal) ID() int { return j.id }

func (j *Journal) path() string { return j.store.path(j.id) }

// Append returns once the whole game is on disk. After an error the records are
// kept, and go out with the next call. If the file has come to hold another
// game, that is left alone, and this one takes a new ID.
func (j *Journal) Append(records ...Record) error {
	for _, r := range records {
		j.text = encode(j.text, r)
	}
	if j.id == 0 {
		return j.create(0)
	}
	if j.isAsLeft() {
		return j.writeFrom(int(j.left.Size()))
	}
	onDisk, err := os.ReadFile(j.path())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return j.create(j.id)
	case err != nil:
		return err
	case bytes.HasPrefix(j.text, onDisk):
		return j.writeFrom(len(onDisk))
	case bytes.HasPrefix(j.text, plain(onDisk)):
		return j.replace(j.path(), j.text)
	}
	return j.create(0)
}

// isAsLeft reports whether a long file is untouched since the last write, so that no entry need read it all.
// A short one is cheap to read, which also finds a change that has kept its size and time.
func (j *Journal) isAsLeft() bool {
	const long = 64 << 10
	if j.left == nil || j.left.Size() < long {
		return false
	}
	now, err := os.Stat(j.path())
	return err == nil && os.SameFile(now, j.left) && now.Size() == j.left.Size() && now.ModTime().Equal(j.left.ModTime())
}

// plain undoes what an editor or a sync tool may do to a text file.
func plain(text []byte) []byte {
	decoded, _ := io.ReadAll(lang.Decode(bytes.NewReader(text))) // memory is always readable
	return bytes.ReplaceAll(decoded, []byte("\r"), nil)
}

func (j *Journal) writeFrom(offset int) error {
	j.left = nil
	file, err := os.OpenFile(j.path(), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(j.text[offset:], int64(offset))
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if info, err := os.Stat(j.path()); err == nil && info.Size() == int64(len(j.text)) {
		j.left = info
	}
	return nil
}

// replace writes a file in the store whole or not at all.
func (j *Journal) replace(path string, text []byte) error {
	if err := atomic.WriteFile(path, bytes.NewReader(text)); err != nil {
		return err
	}
	j.syncFolder()
	return nil
}

// syncFolder puts a new name on disk. Windows cannot sync a folder, and has no need to.
func (j *Journal) syncFolder() {
	if dir, err := os.Open(string(j.store)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

// create writes the game to a new file, with the first free number from id on, or with 0 from the highest.
func (j *Journal) create(id int) error {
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
	j.release()
	for id = cmp.Or(id, 1+cmp.Or(ids...)); ; id++ {
		claimed, err := j.claim(id, os.O_CREATE|os.O_EXCL)
		if claimed {
			break
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	j.syncFolder()
	return j.writeFrom(0)
}

// claim locks a game's file and sees that it can be written, unless another process has it.
func (j *Journal) claim(id, flags int) (claimed bool, err error) {
	// The lock is a file of its own: on Windows it would keep others from reading the journal.
	lock := flock.New(j.store.lockPath(id), flock.SetPermissions(0o600))
	// An error is a filesystem with no locks. Append still keeps two games out of one file.
	if locked, err := lock.TryLock(); !locked && err == nil {
		return false, nil
	}
	file, err := os.OpenFile(j.store.path(id), os.O_WRONLY|flags, 0o600)
	if err != nil {
		_ = lock.Unlock() // the first error is the one to report
		return false, err
	}
	j.id, j.lock = id, lock
	return true, file.Close()
}

// release lets go of the file, so that the next Append makes another.
func (j *Journal) release() {
	if j.lock != nil {
		_ = j.lock.Unlock() // at worst it is held until the process ends
	}
	j.id, j.lock, j.left = 0, nil, nil
}

// mend takes out of the file a torn record, and whatever else is not in the text.
func (j *Journal) mend(onDisk []byte) error {
	switch {
	case bytes.HasPrefix(j.text, onDisk):
		return nil
	case bytes.HasPrefix(onDisk, j.text):
		return os.Truncate(j.path(), int64(len(j.text)))
	}
	return j.replace(j.path(), j.text)
}

// Fork leaves the file as it is, and goes on in a copy that holds these records.
func (j *Journal) Fork(h Header, records []Record) {
	j.release()
	j.text = encodeAll(h, records)
}

// Upgrade puts records in the present format in place of those of an earlier one,
// whose file it keeps at OriginalPath. If it cannot, it is Fork.
func (j *Journal) Upgrade(h Header, records []Record) error {
	j.text = encodeAll(h, records)
	if j.id == 0 {
		return nil
	}
	original, err := os.ReadFile(j.path())
	if err == nil {
		err = j.replace(j.store.OriginalPath(j.id), original)
	}
	if err == nil {
		err = j.replace(j.path(), j.text)
	}
	if err != nil {
		j.release()
	}
	return err
}

// touch makes this the last game played. It is only an ordering, so it may fail.
func (j *Journal) touch() {
	if j.id != 0 {
		_ = os.Chtimes(j.path(), time.Time{}, time.Now())
	}
}

// Close lets another process resume the game.
func (j *Journal) Close() error {
	if j.lock == nil {
		return nil
	}
	j.touch()
	return j.lock.Unlock()
}
