// Package folder is all that the browser can reach of the user's files: the .fray files under one folder.
//
// A path starts from that folder, or is absolute and inside it. No link leads out of it.
package folder

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"fray/interp"
	"fray/interp/journal"
	"fray/interp/session"
	"fray/lang"
)

var errNotScript = errors.New("it is not a regular .fray file")

// Folder is safe for many goroutines.
type Folder struct {
	root    *os.Root
	writing sync.Mutex
}

// Open opens a folder.
func Open(dir string) (*Folder, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{root: root}, nil
}

// Close closes the folder.
func (f *Folder) Close() error { return f.root.Close() }

// Dir returns the folder's absolute path.
func (f *Folder) Dir() string { return f.root.Name() }

// Host returns the world of a session whose `use`, `save` and `export` keep to the folder.
func (f *Folder) Host(store journal.Store) session.Host {
	backup := func(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + ".bak.fray" }
	return session.Host{Store: store, Read: f.Read, Exists: f.Exists, Write: f.Write, Backup: backup}
}

// Read reads a script. It is an interp.Files. The error for a missing file is fs.ErrNotExist.
func (f *Folder) Read(path string) (*lang.Source, error) {
	file, err := f.open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return lang.Read(path, file)
}

// ReadRaw returns up to some bytes of a script, with any byte-order mark, which Read would take away.
func (f *Folder) ReadRaw(path string, most int64) (string, error) {
	file, err := f.open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, most))
	return string(raw), err
}

func (f *Folder) open(path string) (*os.File, error) {
	name, info, err := f.locate(path)
	if err != nil {
		return nil, err
	}
	if info == nil {
		return nil, fs.ErrNotExist
	}
	return f.root.Open(name)
}

// Exists reports whether a path in the folder is taken.
func (f *Folder) Exists(path string) bool {
	name, err := f.local(path)
	if err == nil {
		_, err = f.root.Lstat(name)
	}
	return err == nil
}

// local returns a path as it is from the folder.
func (f *Folder) local(path string) (string, error) {
	if filepath.IsAbs(path) {
		path, _ = filepath.Rel(f.Dir(), path) // "" is not local
	}
	if !filepath.IsLocal(path) {
		return "", fmt.Errorf("the browser reaches only the files under %s", f.Dir())
	}
	return filepath.Clean(path), nil
}

// locate follows links to a script, so that none can pass another file off as one. If it is missing, info is nil.
func (f *Folder) locate(path string) (name string, info fs.FileInfo, err error) {
	const mostLinks = 8
	for range mostLinks {
		if name, err = f.local(path); err != nil {
			return "", nil, err
		}
		if !interp.IsScript(name) {
			break
		}
		info, err = f.root.Lstat(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return name, nil, nil
		case err != nil || info.Mode().IsRegular():
			return name, info, err
		}
		if path, err = f.root.Readlink(name); err != nil {
			break
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(name), path)
		}
	}
	return "", nil, errNotScript
}
