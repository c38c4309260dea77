package bench

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"fray/cmd/fray/serve/web"
	"fray/interp"
	"fray/lang/spell"
	"fray/scripts"
)

// document is what the editor holds. Its lines end in \n, whatever the file's do.
type document struct {
	Draft   string `json:"draft"`   // the id under which its changes are kept
	Name    string `json:"name"`    // a path from the folder
	OnDisk  bool   `json:"onDisk"`  // else the Name is only a suggestion
	Example string `json:"example"` // that it began as
	Base    string `json:"base"`    // the text as it was opened or last saved
	Text    string `json:"text"`
}

const starter = `# A new encounter. Each number param is a slider.
param $size = 3
param $level = 2

character Vera upp 798776 skill gun 2 armour 8 weapon autorifle player
character Bob upp 988665 skill gun 1 armour 8 weapon shotgun player
squad Patrol level $level size $size

fight
measure "both standing" Vera.standing and Bob.standing
`

// Address returns that of a page that opens the draft, or once there is none, what it was a draft of.
func (d document) Address() string {
	query := url.Values{"draft": {d.Draft}}
	if d.OnDisk {
		query.Set("file", d.Name)
	} else if d.Example != "" {
		query.Set("example", d.Example)
	}
	return "bench?" + query.Encode()
}

// opening is what a page starts with.
type opening struct {
	Document document `json:"document"`
	Seen     string   `json:"seen"`   // see keepRequest
	Folder   string   `json:"folder"` // keeps one folder's things in the browser apart from another's
	Settings settings `json:"settings"`
}

type pageView struct {
	Opening string // as JSON
	Name    string
	Trouble error  // with what was asked for
	Other   *draft // of the same file
}

func (b *bench) page(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	if len(query) == 0 {
		query = b.usualQuery()
	}
	doc, err := b.open(query)
	if err != nil {
		doc, _ = b.open(nil) // a new script needs no file
	}
	set := b.drafts.settingsOf(doc.Name)
	if query.Has("new") {
		set.Set = nil // they were of an earlier script with no name
	}
	start, _ := json.Marshal(opening{doc, fingerprint(doc.Text), b.drafts.key, set}) // it has only text and truths
	view := pageView{Opening: string(start), Name: doc.Name, Trouble: err}
	if doc.OnDisk {
		view.Other = b.drafts.newest(func(d draft) bool { return d.isOf(doc.Name) && d.Draft != doc.Draft })
	}
	web.WritePage(w, web.Page{
		Title: doc.Name + " · Bench", Screen: web.Bench,
		Styles: []string{"bench/charts.css", "bench/bench.css"}, Scripts: []string{"bench/bench.js"},
		Body: templates.HTML("page", view),
	})
}

// usualQuery returns to what was last open. In a new process that is the latest draft, unless it is not of the File.
func (b *bench) usualQuery() url.Values {
	if last := b.last.Load(); last != nil {
		address, _ := url.Parse(*last) // Address made it
		return address.Query()
	}
	if d := b.drafts.newest(func(d draft) bool { return b.File == "" || d.isOf(b.File) }); d != nil {
		return url.Values{"draft": {d.Draft}}
	}
	return url.Values{"file": {b.File}}
}

func (b *bench) open(query url.Values) (document, error) {
	id := query.Get("draft")
	if kept, err := b.drafts.read(id); err == nil {
		return kept.document, nil
	}
	if !draftID().MatchString(id) {
		id = rand.Text()
	}
	doc := document{Draft: id, Name: "untitled.fray", Base: starter}
	if name := query.Get("file"); name != "" {
		file, err := readScript(b.Folder, name)
		if err != nil {
			return doc, fmt.Errorf("cannot open %s: %w", name, interp.Cause(err))
		}
		doc.Name, doc.OnDisk, doc.Base = name, true, file.text()
	} else if name := query.Get("example"); name != "" {
		example, ok := scripts.Examples()[name]
		if !ok {
			return doc, fmt.Errorf("there is no example %s", spell.Quote(name))
		}
		doc.Name, doc.Example, doc.Base = name+".fray", name, example.Text
	}
	doc.Text = doc.Base
	return doc, nil
}

type fileRequest struct {
	Name string `json:"name"`
}

// reread returns a file's text as it now is, or nil if it can no longer be read, which a save will find too.
func (b *bench) reread(_ *http.Request, request fileRequest) (*string, error) {
	if file, err := readScript(b.Folder, request.Name); err == nil {
		return new(file.text()), nil
	}
	return nil, nil
}

type shelfView struct {
	Dir      string
	Drafts   []draft
	Files    []string
	Examples []shelvedExample
}

type shelvedExample struct{ Name, Summary string }

// shelf lists all that can be opened.
func (b *bench) shelf(*http.Request, struct{}) (template.HTML, error) {
	view := shelfView{Dir: b.Folder.Dir(), Drafts: b.drafts.all(), Files: b.Folder.Scripts()}
	examples := scripts.Examples()
	for _, name := range slices.Sorted(maps.Keys(examples)) {
		view.Examples = append(view.Examples, shelvedExample{name, examples[name].Summary})
	}
	return templates.HTML("shelf", view), nil
}
