package interp

import (
	"io/fs"
	"slices"
	"strings"

	"fray/lang"
)

// Entry is one step of a Game. It holds all that is needed to play it again.
type Entry struct {
	Text  string            `json:"text"`            // a script, with any damage that was asked for written in
	Name  string            `json:"name,omitempty"`  // of the file that Text came from
	Dir   string            `json:"dir,omitempty"`   // where relative paths started
	Files map[string]string `json:"files,omitempty"` // the text of each file used
	Quiet bool              `json:"quiet,omitempty"` // it changes nothing, so undo passes over it
}

// Label returns the entry's first line, or its file's name.
func (e *Entry) Label() string {
	if e.Name != "" {
		return e.Name
	}
	const longest = 70
	for line := range strings.Lines(e.Text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if len(line) > longest || !strings.HasSuffix(strings.TrimSpace(e.Text), line) {
			return strings.ToValidUTF8(line[:min(len(line), longest)], "") + " ..."
		}
		return line
	}
	return ""
}

func (e *Entry) source() *lang.Source {
	if e.Name == "" {
		return &lang.Source{Name: PromptName, Text: e.Text}
	}
	return &lang.Source{Name: e.Name, Text: e.Text}
}

func (e *Entry) reader() reader {
	return reader{dir: e.Dir, read: func(path string) (*lang.Source, error) {
		text, ok := e.Files[path]
		if !ok {
			return nil, fs.ErrNotExist
		}
		return &lang.Source{Name: path, Text: text}, nil
	}}
}

// PromptName is the file name of what is typed in the REPL.
const PromptName = "<prompt>"

// History is a game's entries, and those that have been undone.
type History struct {
	Played []*Entry
	undone [][]*Entry // each is one entry that changed the game, and the quiet ones after it
}

// Add appends an entry. One that changes the game ends any chance to redo.
func (h *History) Add(e *Entry) {
	if h.Played = append(h.Played, e); !e.Quiet {
		h.undone = nil
	}
}

// Undo takes off the last entry that changed the game, and returns it or nil.
func (h *History) Undo() *Entry {
	for i, e := range slices.Backward(h.Played) {
		if !e.Quiet {
			h.undone, h.Played = append(h.undone, slices.Clone(h.Played[i:])), h.Played[:i]
			return e
		}
	}
	return nil
}

// Redo puts back what the last Undo took off, and returns the entry or nil.
func (h *History) Redo() *Entry {
	if len(h.undone) == 0 {
		return nil
	}
	entries := h.undone[len(h.undone)-1]
	h.undone, h.Played = h.undone[:len(h.undone)-1], append(h.Played, entries...)
	return entries[0]
}
