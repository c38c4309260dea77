package assist

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// FilesIn returns a Completer's Files for paths that start from dir: scripts and folders.
func FilesIn(dir string) func(partial string) []string {
	return func(partial string) (paths []string) {
		folder, name := filepath.Split(partial)
		listed := folder
		if !filepath.IsAbs(folder) {
			listed = filepath.Join(dir, folder)
		}
		entries, _ := os.ReadDir(listed) // a folder that cannot be read offers nothing
		for _, entry := range entries {
			switch {
			case strings.HasPrefix(entry.Name(), ".") && !strings.HasPrefix(name, "."):
			case entry.Type()&(fs.ModeDir|fs.ModeSymlink) != 0 && filepath.Ext(entry.Name()) != ".fray":
				paths = append(paths, folder+entry.Name()+"/")
			case filepath.Ext(entry.Name()) == ".fray":
				paths = append(paths, folder+entry.Name())
			}
		}
		return paths
	}
}
