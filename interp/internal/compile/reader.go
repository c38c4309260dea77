package compile

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fray/lang"
	"fray/lang/spell"
	"fray/scripts"
)

// Reader reads the files that `use` names. A resumed game has the folder that each entry was typed in.
type Reader struct {
	Read func(path string) (*lang.Source, error)
	Dir  string // where relative paths start

	// Named is the text of each variable that a `use` takes its name from, by key.
	Named map[string]string

	// Exists reports whether there is a file. Changed reports whether one that has run is to run again. Either may be nil.
	Exists, Changed func(path string) bool
}

// ReaderHere returns a Reader of files in the working folder, and of the built-in libraries.
func ReaderHere(read func(path string) (*lang.Source, error)) Reader {
	dir, _ := os.Getwd() // without it, paths are compared as written
	r := Reader{Dir: dir}
	r.Read = func(path string) (*lang.Source, error) {
		if name, ok := LibraryName(path); ok {
			return readLibrary(name)
		}
		return read(path)
	}
	r.Exists = func(path string) bool {
		_, err := read(path)
		return err == nil
	}
	return r
}

var libraryWord = spell.PatternOf(`^[\w-]+$`)

const libraryPrefix = "<library "

// libraryPath returns what stands for a library's path, in errors and in journals.
func libraryPath(name string) string { return libraryPrefix + spell.Fold(name) + ">" }

// LibraryName returns the name of the built-in library that a path stands for, if it stands for one.
func LibraryName(path string) (name string, ok bool) {
	name, ok = strings.CutPrefix(path, libraryPrefix)
	name, closed := strings.CutSuffix(name, ">")
	return name, ok && closed
}

func isLibrary(path string) bool {
	_, ok := LibraryName(path)
	return ok
}

func readLibrary(name string) (*lang.Source, error) {
	text, found := scripts.Library(name)
	if !found {
		return nil, fs.ErrNotExist
	}
	return &lang.Source{Name: libraryPath(name), Text: text}, nil
}

// Key returns one path for a file, however it is written.
func (r Reader) Key(path string) string {
	switch {
	case isLibrary(path):
		return path
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	}
	return filepath.Join(r.Dir, path)
}

// NameFrom returns what a `use` in some folder calls a file or a library.
func (r Reader) NameFrom(folder, path string) string {
	if name, ok := LibraryName(path); ok {
		return name
	}
	key := r.Key(path)
	relative, err := filepath.Rel(folder, key)
	if err != nil {
		return key
	}
	return filepath.ToSlash(relative)
}

// PathOf returns the key of what a `use` in the Reader's folder names.
func (r Reader) PathOf(name string) string {
	if libraryWord().MatchString(name) {
		return libraryPath(name)
	}
	return r.Key(name)
}

// UsedPath returns the path of the file or library that a `use` in source names.
func (r Reader) UsedPath(source *lang.Source, cmd *lang.Command) string {
	name, _ := LiteralName(cmd.Args[0].Value)
	if v, ok := cmd.Args[0].Value.(*lang.Var); ok {
		name = r.Named[v.Key]
	}
	if libraryWord().MatchString(name) {
		return libraryPath(name)
	}
	path := besideScript(source, filepath.Clean(name))
	// A save may take the name of a file that it holds. The block is then another file than the one being run.
	if cmd.Body != nil && r.Key(path) == r.Key(source.Name) {
		return fmt.Sprintf("%s (earlier, %08x)", path, crc32.ChecksumIEEE([]byte(source.Text)))
	}
	return path
}

func besideScript(source *lang.Source, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(source.Name), path)
}

// IsScript reports whether a path is that of a .fray file.
func IsScript(path string) bool { return strings.EqualFold(filepath.Ext(path), ".fray") }

// Cause returns what went wrong with a file, without the operation and path that Go puts first.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
