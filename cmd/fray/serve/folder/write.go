package folder

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"fray/interp"
)

// ErrChanged refuses a write over a file that is no longer as it was read.
var ErrChanged = errors.New("it has been changed elsewhere")

// Version stands for a file's text.
type Version string

// Missing is the Version of a file that is not there.
const Missing Version = ""

// VersionOf returns the Version of a text, as Read gave it or as it was written.
func VersionOf(text string) Version { return Version(fmt.Sprintf("%x", sha256.Sum256([]byte(text)))) }

// Write makes or replaces a script, whole or not at all. It keeps a file's permissions, and refuses a read-only one.
func (f *Folder) Write(path, text string) error {
	return f.write(path, text, func() error { return nil })
}

// WriteIf is Write for a file that must still be at some Version. If it is not, the error is ErrChanged.
func (f *Folder) WriteIf(path, text string, was Version) error {
	return f.write(path, text, func() error {
		now := Missing
		source, err := f.Read(path)
		if err == nil {
			now = VersionOf(source.Text)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if now != was {
			return ErrChanged
		}
		return nil
	})
}

func (f *Folder) write(path, text string, check func() error) error {
	f.writing.Lock()
	defer f.writing.Unlock()
	if err := f.replace(path, text, check); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, interp.Cause(err))
	}
	return nil
}

// replace writes a draft beside the file, and checks at the last moment before it takes the file's place.
func (f *Folder) replace(path, text string, check func() error) error {
	name, old, err := f.locate(path)
	if err != nil {
		return err
	}
	if old != nil && old.Mode()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	draft := filepath.Join(filepath.Dir(name), ".fray-"+rand.Text()+".tmp")
	defer f.root.Remove(draft)
	if err := f.fill(draft, text, old); err != nil {
		return err
	}
	if err := check(); err != nil {
		return err
	}
	return f.root.Rename(draft, name)
}

func (f *Folder) fill(draft, text string, old fs.FileInfo) error {
	mode := fs.FileMode(0o666) // less the user's umask
	if old != nil {
		mode = old.Mode().Perm()
	}
	file, err := f.root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(mode) // some filesystems have no modes to keep
	}
	_, err = file.WriteString(text)
	return cmp.Or(err, file.Sync(), file.Close())
}
