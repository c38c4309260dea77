package bench

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"fray/interp"
	"fray/interp/event"
	"fray/interp/migrate"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

var errTooLong = errors.New("the script is too long for the bench: the limit is 128 KB. " +
	"Move part of it to another file and `use` that, or balance it with `fray sim`")

// setup is a script, and the params that the GM has set.
type setup struct {
	Name   string            `json:"name"`
	Text   string            `json:"text"`
	Params map[string]string `json:"params"`
}

// pinned is a setup with the files that it used, so that it stays as it was when they change.
type pinned struct {
	setup
	Files map[string]string `json:"files"`
}

// encounter is a setup, compiled.
type encounter struct {
	pinned
	source   *lang.Source
	program  *interp.Program
	settings map[string]rules.Value
	maxSteps int64
}

// compile reads any used files once, so that every stage of a simulation plays the same script.
// A run may do as much work as an entry at the table.
func (b *bench) compile(s setup, read interp.Files) (*encounter, error) {
	e := &encounter{pinned: pinned{s, map[string]string{}}, source: &lang.Source{Name: s.Name, Text: s.Text}}
	b.Game.View().Read(func(g *interp.Game) { e.maxSteps = g.MaxSteps() })
	if len(s.Text) > mostScriptBytes {
		return e, errTooLong
	}
	remember := func(path string) (*lang.Source, error) {
		if text, ok := e.Files[path]; ok {
			return &lang.Source{Name: path, Text: text}, nil
		}
		source, err := read(path)
		if err == nil {
			e.Files[path] = source.Text
		}
		return source, err
	}
	var err error
	if e.program, err = migrate.CompileWith(remember, s.Params, nil, e.source); err != nil {
		return e, err
	}
	e.settings = map[string]rules.Value{}
	for name, written := range s.Params {
		if e.settings[spell.Fold(name)], err = e.program.Setting(name, written); err != nil {
			return e, err
		}
	}
	return e, nil
}

func (p pinned) read(path string) (*lang.Source, error) {
	text, ok := p.Files[path]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return &lang.Source{Name: path, Text: text}, nil
}

// setting is the values of the swept params.
type setting = event.Named[rules.Value]

// simulation is what `fray sim --seed` plays.
func (e *encounter) simulation(seed int64, swept setting) interp.Simulation {
	params := maps.Clone(e.settings)
	for _, param := range swept {
		params[spell.Fold(param.Name)] = param.Value
	}
	options := interp.Options{Seed: seed, SeedChosen: true, Params: params, MaxSteps: e.maxSteps}
	return interp.Simulation{Options: options, SeedFixed: true}
}

// pairs returns the params that are set, as name=value.
func (s setup) pairs() (pairs []string) {
	for _, name := range slices.Sorted(maps.Keys(s.Params)) {
		pairs = append(pairs, name+"="+s.Params[name])
	}
	return pairs
}

// wholeNumber reads a field. Numbers travel as text, as JavaScript's cannot hold all of Fray's.
func wholeNumber(what, written string) (int64, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(written), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%s must be a whole number, not %q", what, written)
	}
	return n, nil
}

// pin returns what the page is to send back for a comparison.
func (b *bench) pin(r *http.Request, s setup) (pinned, error) {
	ctx, done, err := b.work.errand(r.Context())
	if err != nil {
		return pinned{}, err
	}
	defer done()
	e, err := b.compile(s, b.Folder.Read)
	if err != nil {
		return pinned{}, refusal(err)
	}
	e.program.Params(ctx, e.simulation(0, nil).Options) // reads any file that a param names
	size := 0
	for _, text := range e.Files {
		size += len(text)
	}
	if size > mostScriptBytes {
		return pinned{}, errors.New("the files that the script uses are too long to pin: the limit is 128 KB")
	}
	return e.pinned, nil
}

// refusal words an error in one line.
func refusal(err error) error {
	if faults, ok := errors.AsType[lang.Errors](err); ok {
		return fmt.Errorf("the script has an error: %w", faults[0])
	}
	return err
}
