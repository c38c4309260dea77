package interp

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"fray/interp/internal/compile"
	"fray/lang"
)

// Entry is one step of a Game. It holds all that is needed to play it again.
type Entry struct {
	Text  string            `json:"text"`            // a script, with any damage that was asked for written in
	Name  string            `json:"name,omitempty"`  // of the file that Text came from
	Dir   string            `json:"dir,omitempty"`   // where relative paths started
	Files map[string]string `json:"files,omitempty"` // the text of each file or library used
	Again []string          `json:"again,omitempty"` // those of Files that had run, and ran again as they had changed
	Named map[string]string `json:"named,omitempty"` // the text of each variable that a `use` took its name from

	Quiet    bool `json:"quiet,omitempty"`     // it changes nothing, so undo passes over it
	SetsLast bool `json:"sets_last,omitempty"` // it is Quiet, but for `last`, as a skipped action is

	// Before puts in force settings for this entry alone, and After puts them back. Neither is narrated.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`

	Digest string `json:"digest,omitempty"` // of the game after it, if whoever stores the entry has taken one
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

func (e *Entry) reader() compile.Reader {
	read := func(path string) (*lang.Source, error) {
		text, ok := e.Files[path]
		if !ok {
			return nil, fs.ErrNotExist
		}
		return &lang.Source{Name: path, Text: text}, nil
	}
	changed := func(path string) bool { return slices.Contains(e.Again, path) }
	return compile.Reader{Dir: e.Dir, Read: read, Changed: changed, Named: maps.Clone(e.Named)}
}

// PromptName is the file name of what is typed at the prompt.
const PromptName = "<prompt>"

// History is a game's entries, and those that have been undone.
type History struct {
	Played []*Entry
	undone []undone
}

// undone is what one undo took off.
type undone struct {
	entries     []*Entry // one that changed the game, and the quiet ones after it
	quietBefore int      // how many quiet entries came just before it
}

// Add appends an entry. One that changes the game ends any chance to redo.
func (h *History) Add(e *Entry) {
	h.Played = append(h.Played, e)
	if !e.Quiet {
		h.undone = nil
	}
}

// Amend puts an entry in the place of the last.
func (h *History) Amend(e *Entry) {
	h.Played = h.Played[:max(0, len(h.Played)-1)]
	h.Add(e)
}

// quietFrom returns where the quiet entries at the end of Played start.
func (h *History) quietFrom() int {
	from := len(h.Played)
	for from > 0 && h.Played[from-1].Quiet {
		from--
	}
	return from
}

// Undo takes off the last entry that changed the game, and returns it or nil.
func (h *History) Undo() *Entry {
	last := h.quietFrom() - 1
	if last < 0 {
		return nil
	}
	entries := slices.Clone(h.Played[last:])
	h.Played = h.Played[:last]
	h.undone = append(h.undone, undone{entries, last - h.quietFrom()})
	return entries[0]
}

// Redo puts back what the last Undo took off, and returns the entry or nil.
func (h *History) Redo() *Entry {
	kept, entries := h.takeUndone()
	if entries == nil {
		return nil
	}
	h.Played = append(h.Played[:kept], entries...)
	return entries[0]
}

// CanUndo reports whether Undo would take anything off.
func (h *History) CanUndo() bool { return h.quietFrom() > 0 }

// CanRedo reports whether Redo would put anything back.
func (h *History) CanRedo() bool { return len(h.undone) > 0 }

// takeUndone returns the entries to redo, and how many of Played they follow. They
// must find `last` as they first did, so any entry that has set it since the undo goes.
func (h *History) takeUndone() (kept int, entries []*Entry) {
	if len(h.undone) == 0 {
		return 0, nil
	}
	u := h.undone[len(h.undone)-1]
	h.undone = h.undone[:len(h.undone)-1]
	kept = min(h.quietFrom()+u.quietBefore, len(h.Played))
	for kept < len(h.Played) && !h.Played[kept].SetsLast {
		kept++
	}
	return kept, u.entries
}
