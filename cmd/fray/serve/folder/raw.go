package folder

import (
	"io"
	"io/fs"
)

// ReadRaw returns up to some bytes of a script, with any byte-order mark, which Read would take away.
func (f *Folder) ReadRaw(path string, most int64) (string, error) {
	name, info, err := f.locate(path)
	if err != nil {
		return "", err
	}
	if info == nil {
		return "", fs.ErrNotExist
	}
	file, err := f.root.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, most))
	return string(raw), err
}
