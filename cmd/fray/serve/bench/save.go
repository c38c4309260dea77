package bench

import (
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"fray/cmd/fray/serve/folder"
	"fray/interp"
)

type saveRequest struct {
	document
	As string `json:"as"` // a new file's name, or "" for the document's own file
}

// saveReply has one of Saved, Refused and Conflict.
type saveReply struct {
	Saved    string        `json:"saved,omitempty"`   // the file's name
	Refused  string        `json:"refused,omitempty"` // why it needs another name
	Conflict template.HTML `json:"conflict,omitempty"`
	Theirs   string        `json:"theirs"`   // with a Conflict, the file as it now is
	Combined *string       `json:"combined"` // both sets of changes, if they are to different lines
}

func (b *bench) save(_ *http.Request, request saveRequest) (saveReply, error) {
	if len(request.Text) > mostScriptBytes {
		return saveReply{}, errTooLong
	}
	name := strings.TrimSpace(request.As)
	if name != "" && !interp.IsScript(name) {
		name += ".fray"
	}
	if request.OnDisk && (name == "" || filepath.Clean(name) == filepath.Clean(request.Name)) {
		return b.saveOver(request.document, name != ""), nil
	}
	return b.saveAs(request.document, name), nil
}

// saveAs makes a new file, with the line endings of any that it is a copy of.
func (b *bench) saveAs(doc document, name string) saveReply {
	if name == "" {
		return saveReply{Refused: "The file needs a name."}
	}
	content := doc.Text
	if original, err := readScript(b.Folder, doc.Name); doc.OnDisk && err == nil {
		if content, err = original.holding(doc.Text); err != nil {
			return refused(err)
		}
	}
	err := b.Folder.WriteIf(name, content, folder.Missing)
	if errors.Is(err, folder.ErrChanged) {
		return saveReply{Refused: fmt.Sprintf("There is already a file %s. Choose another name.", name)}
	} else if err != nil {
		return refused(err)
	}
	return saveReply{Saved: filepath.ToSlash(filepath.Clean(name))}
}

// saveOver replaces the document's file, if that is as it was opened. If it has gone, it is made again only when named.
func (b *bench) saveOver(doc document, named bool) saveReply {
	file, err := readScript(b.Folder, doc.Name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && named:
		return b.saveAs(doc, doc.Name)
	case errors.Is(err, fs.ErrNotExist):
		return saveReply{Refused: doc.Name + " has been moved or deleted. You can save it again here."}
	case err != nil:
		return refused(fmt.Errorf("cannot read %s: %w", doc.Name, interp.Cause(err)))
	case file.text() == doc.Text:
		return saveReply{Saved: doc.Name}
	case file.text() != doc.Base:
		return conflict(doc, file.text())
	}
	content, err := file.holding(doc.Text)
	if err == nil {
		err = b.Folder.WriteIf(doc.Name, content, folder.VersionOf(file.content))
	}
	if err != nil {
		return refused(err)
	}
	return saveReply{Saved: doc.Name}
}

func refused(err error) saveReply { return saveReply{Refused: "Fray " + err.Error() + "."} }

type conflictView struct {
	Name         string
	Theirs, Ours []changedLine
	Combines     bool
}

type changedLine struct {
	Added bool
	Text  string
}

func conflict(doc document, theirs string) saveReply {
	theirEdits, ourEdits := udiff.Lines(doc.Base, theirs), udiff.Lines(doc.Base, doc.Text)
	reply := saveReply{Theirs: theirs, Combined: combine(doc.Base, theirEdits, ourEdits)}
	view := conflictView{doc.Name, changedLines(doc.Base, theirEdits), changedLines(doc.Base, ourEdits), reply.Combined != nil}
	reply.Conflict = templates.HTML("conflict", view)
	return reply
}

// combine applies both sets of edits, or returns nil if any line is changed in two ways.
func combine(base string, theirs, ours []udiff.Edit) *string {
	for _, a := range theirs {
		for _, b := range ours {
			overlap := a.Start < b.End && b.Start < a.End
			// Text added after a last line with no ending would join it.
			joined := a.End == len(base) && b.End == len(base) && !(strings.HasSuffix(a.New, "\n") && strings.HasSuffix(b.New, "\n"))
			if a != b && (overlap || joined) {
				return nil
			}
		}
	}
	edits, ok := udiff.Merge(theirs, ours)
	text, err := udiff.Apply(base, edits)
	if !ok || err != nil {
		return nil
	}
	return &text
}

func changedLines(base string, edits []udiff.Edit) (lines []changedLine) {
	add := func(text string, added bool) {
		for line := range strings.Lines(text) {
			lines = append(lines, changedLine{added, strings.TrimSuffix(line, "\n")})
		}
	}
	for _, edit := range edits {
		add(base[edit.Start:edit.End], false)
		add(edit.New, true)
	}
	return lines
}
