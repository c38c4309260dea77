package folder

import (
	"io/fs"
	"path"
	"strings"
)

// Scripts returns the paths of the scripts, with slashes, those nearest the top first.
// It passes over hidden folders, and in a large tree it stops early.
func (f *Folder) Scripts() (paths []string) {
	const mostScripts, mostFolders = 500, 300
	folders := []string{"."}
	for i := 0; i < min(len(folders), mostFolders); i++ {
		for _, entry := range f.entries(folders[i]) {
			name := path.Join(folders[i], entry.Name())
			if entry.IsDir() {
				folders = append(folders, name)
			} else if len(paths) < mostScripts {
				paths = append(paths, name)
			}
		}
	}
	return paths
}

// Complete returns the scripts and folders beside a partly typed path. It is an assist.Completer's Files.
func (f *Folder) Complete(partial string) (paths []string) {
	dir, _ := path.Split(partial)
	for _, entry := range f.entries(path.Clean(dir)) {
		name := dir + entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		paths = append(paths, name)
	}
	return paths
}

// entries returns the scripts and folders in a folder, but for hidden ones.
func (f *Folder) entries(dir string) (shown []fs.DirEntry) {
	all, _ := fs.ReadDir(f.root.FS(), dir) // a folder that cannot be read offers nothing
	for _, entry := range all {
		if !strings.HasPrefix(entry.Name(), ".") && (entry.IsDir() || f.isScript(path.Join(dir, entry.Name()))) {
			shown = append(shown, entry)
		}
	}
	return shown
}

func (f *Folder) isScript(path string) bool {
	_, info, _ := f.locate(path)
	return info != nil
}
