package bench

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"fray/cmd/fray/serve/folder"
	"fray/interp"
	"fray/lang/spell"
)

const mostDrafts = 200

var (
	draftID    = spell.PatternOf(`^[A-Z2-7]{26}$`) // as rand.Text makes them
	errNoDraft = errors.New("that is not the id of a draft")
)

// drafts is the unsaved changes to one folder's scripts, a file to a draft.
// They are kept by the server, as what a browser keeps is tied to a port.
type drafts struct{ key, dir string }

func draftsOf(root, folder string) *drafts {
	key := fingerprint(folder)
	return &drafts{key, filepath.Join(root, key)}
}

func fingerprint(text string) string { return string(folder.VersionOf(text)[:32]) }

// draft is a document, and who last changed it.
type draft struct {
	document
	Writer  string    `json:"writer"` // one loading of a page
	Serial  int       `json:"serial"` // rises with each of that writer's changes
	Changed time.Time `json:"changed"`
}

// Fingerprint stands for the text.
func (d draft) Fingerprint() string { return fingerprint(d.Text) }

// FirstChange returns the first line that the draft adds, to tell it from others of the same file.
func (d draft) FirstChange() string {
	for _, line := range changedLines(d.Base, udiff.Lines(d.Base, d.Text)) {
		if line.Added && !strings.Contains(d.Base, line.Text) {
			return line.Text
		}
	}
	return ""
}

func (d draft) isOf(name string) bool {
	return d.OnDisk && filepath.Clean(d.Name) == filepath.Clean(name)
}

func (s *drafts) path(id string) string { return filepath.Join(s.dir, id+".json") }

func (s *drafts) read(id string) (d draft, err error) {
	if !draftID().MatchString(id) {
		return d, errNoDraft
	}
	data, err := os.ReadFile(s.path(id))
	if err != nil {
		return d, err
	}
	return d, json.Unmarshal(data, &d)
}

// all returns the drafts that can be read, the newest first.
func (s *drafts) all() (all []draft) {
	entries, _ := os.ReadDir(s.dir) // there is no folder until there is a draft
	for _, entry := range entries {
		if d, err := s.read(strings.TrimSuffix(entry.Name(), ".json")); err == nil {
			all = append(all, d)
		}
	}
	slices.SortFunc(all, func(a, b draft) int { return b.Changed.Compare(a.Changed) })
	return all
}

func (s *drafts) newest(wanted func(draft) bool) *draft {
	all := s.all()
	if i := slices.IndexFunc(all, wanted); i >= 0 {
		return &all[i]
	}
	return nil
}

// locked shuts out other requests, and any other Fray that serves the folder.
func (s *drafts) locked(change func() error) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(s.dir, "lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	return change()
}

// put stores a draft, or removes one with no changes in it. It replaces only text that its writer
// has seen, and otherwise becomes a draft of its own. It returns the draft's id.
func (s *drafts) put(d draft, seen string) (id string, err error) {
	err = s.locked(func() error {
		old, err := s.read(d.Draft)
		if errors.Is(err, errNoDraft) {
			return err
		}
		exists := !errors.Is(err, fs.ErrNotExist)
		switch {
		case !exists:
		case err == nil && old.document == d.document && d.Text != d.Base:
			return nil
		case err == nil && old.Writer == d.Writer:
			if d.Serial < old.Serial { // it was overtaken on the way
				return nil
			}
		case err != nil || old.Text != d.Text && old.Fingerprint() != seen:
			d.Draft, exists = rand.Text(), false
		}
		return s.store(d, exists)
	})
	return d.Draft, err
}

func (s *drafts) store(d draft, exists bool) error {
	switch {
	case d.Text == d.Base && exists:
		return os.Remove(s.path(d.Draft))
	case d.Text == d.Base:
		return nil
	case !exists && len(s.all()) >= mostDrafts:
		return fmt.Errorf("the limit is %d drafts: save or discard some, under Open", mostDrafts)
	}
	d.Changed = time.Now()
	data, err := json.Marshal(d)
	if err != nil {
		return err
	}
	return atomic.WriteFile(s.path(d.Draft), bytes.NewReader(data))
}

type keepRequest struct {
	draft
	Seen string `json:"seen"` // the Fingerprint of the text that the page last read or kept
}

type keepReply struct {
	Draft   string `json:"draft"` // another id if another tab has changed the draft
	Seen    string `json:"seen"`
	Address string `json:"address"`
}

// keep puts the editor's text on disk before it answers.
func (b *bench) keep(_ *http.Request, request keepRequest) (keepReply, error) {
	id, err := b.drafts.put(request.draft, request.Seen)
	if err != nil {
		return keepReply{}, fmt.Errorf("the draft cannot be kept: %w", interp.Cause(err))
	}
	request.Draft = id
	address := request.Address()
	b.last.Store(&address)
	return keepReply{id, request.Fingerprint(), address}, nil
}

type discardRequest struct {
	Draft string `json:"draft"`
	Seen  string `json:"seen"`
}

func (b *bench) discard(_ *http.Request, request discardRequest) (struct{}, error) {
	return struct{}{}, b.drafts.locked(func() error {
		d, err := b.drafts.read(request.Draft)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case d.Fingerprint() != request.Seen:
			return errors.New("that draft has just been changed, so it is kept")
		}
		return os.Remove(b.drafts.path(request.Draft))
	})
}
