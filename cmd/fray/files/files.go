// Package files writes the user's files safely, and words what goes wrong with them.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fray/interp"

	"github.com/natefinch/atomic"
)

// Write replaces a file whole or not at all. It writes through a link, and keeps an existing file's permissions.
func Write(path, text string) error {
	target := path
	if real, err := filepath.EvalSymlinks(path); err == nil {
		target = real
	}
	info, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		// Making it first gives it the permissions that the user's umask asks for.
		var file *os.File
		if file, err = os.OpenFile(target, os.O_CREATE|os.O_EXCL, 0o666); err == nil {
			if err = errors.Join(file.Close(), atomic.WriteFile(target, strings.NewReader(text))); err != nil {
				_ = os.Remove(target) // the write's own error is the one to report
			}
		}
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is not a regular file")
	default:
		err = atomic.WriteFile(target, strings.NewReader(text))
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, interp.Cause(err))
	}
	return nil
}

// Unreadable is the error for a file that could not be read.
func Unreadable(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w", path, interp.Cause(err))
}
