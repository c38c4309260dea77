package sheet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fray/interp"
	"fray/interp/transcript"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

const width = 110

// writer builds the script.
type writer struct {
	Options
	lines    []string
	origins  []*entry // of each line
	warnings []Warning

	vocabulary *lang.Vocabulary
	people     names
	weapons    names
	declared   map[string]string // the name given to each weapon, by its name on the sheet and its figures
	armoury    map[string]string // the names that a weapon with no figures may mean, by gear and key
}

func write(o Options, files []*file) (Result, error) {
	w := &writer{Options: o, declared: map[string]string{}, armoury: map[string]string{}}
	for _, library := range librariesFor(files) {
		w.add(&files[0].loose, "use "+library)
	}
	// A library may have weapons and words of its own.
	game := interp.NewGame(interp.Disk, interp.Options{})
	if _, err := game.Enter(context.Background(), w.source(), nil); err != nil {
		return Result{}, err
	}
	w.learn(game.Knowledge())
	var before []*lang.Source
	if o.Game.World != nil {
		w.learn(o.Game)
		before = append(before, w.standIns(o.Game))
	}
	for _, f := range files {
		w.gap()
		w.comment(&f.loose, "From "+oneLine(filepath.Base(f.source.Name)))
		w.remarks(&f.loose)
		for _, weapon := range f.weapons {
			w.gap()
			name := w.weapon(weapon, "imported")
			w.armoury[weapon.system.gear()+key(weapon.name)] = name
		}
		for _, p := range f.people {
			w.gap()
			w.person(p)
		}
	}
	script := w.source()
	if _, err := interp.Compile(interp.Disk, append(before, script)...); err != nil {
		return Result{}, w.blame(err)
	}
	return Result{Script: script.Text, Warnings: w.warnings}, nil
}

func librariesFor(files []*file) (libraries []string) {
	for _, f := range files {
		weapons := slices.Clone(f.weapons)
		for _, p := range f.people {
			weapons = append(weapons, p.weapons...)
			if p.needsLibrary() {
				libraries = append(libraries, p.system().library())
			}
		}
		for _, weapon := range weapons {
			if weapon.needsLibrary() {
				libraries = append(libraries, weapon.system.library())
			}
		}
	}
	slices.Sort(libraries)
	return slices.Compact(libraries)
}

// learn takes note of the names that a game has given out.
func (w *writer) learn(game interp.Knowledge) {
	w.vocabulary = game.Language.Vocabulary()
	for c := range game.World.Everyone {
		w.people.take(c.Name())
	}
	clear(w.declared)
	for _, weapon := range game.World.Weapons() {
		gear := weapon.Gear().Word
		w.weapons.take(weapon.Name)
		w.armoury[gear+key(weapon.Name)] = weapon.Name
		figures := strings.TrimPrefix(game.Language.Declaration(weapon), gear+" "+w.vocabulary.Quote(weapon.Name)+" ")
		w.declared[identity(gear, weapon.Name, figures)] = weapon.Name
	}
}

// standIns declares a namesake of each of a game's weapons, after the libraries, so that a script can be checked apart from the game.
func (w *writer) standIns(game interp.Knowledge) *lang.Source {
	lines := slices.Clone(w.lines)
	for _, weapon := range game.World.Weapons() {
		lines = append(lines, fmt.Sprint(weapon.Gear().Word, " ", spell.QuoteText(weapon.Name), " damage d10 magazine ", rules.MaxFigure))
	}
	return &lang.Source{Name: "the game", Text: strings.Join(lines, "\n")}
}

func identity(gear, name, figures string) string {
	return gear + "\n" + spell.Fold(name) + "\n" + figures
}

func (w *writer) source() *lang.Source {
	return &lang.Source{Name: "the script", Text: strings.Join(w.lines, "\n") + "\n"}
}

// blame moves the faults of the script to the places in the sheets that they come from.
func (w *writer) blame(err error) error {
	faults, ok := errors.AsType[lang.Errors](err)
	if !ok {
		return err
	}
	var moved lang.Errors
	for _, fault := range faults {
		origin := w.origins[min(fault.Source.LineOf(int(fault.Start)), len(w.origins)-1)]
		f := &file{source: origin.file.source}
		f.fail(origin.start, "Fray cannot declare %s: %s", cmp.Or(origin.name, "this"), fault.Message)
		moved = append(moved, f.faults...)
	}
	return moved
}

func (w *writer) add(origin *entry, text string) {
	w.lines = append(w.lines, text)
	w.origins = append(w.origins, origin)
}

func (w *writer) gap() {
	if n := len(w.lines); n > 0 && w.lines[n-1] != "" && !strings.HasPrefix(w.lines[n-1], "# From ") {
		w.add(w.origins[n-1], "")
	}
}

func (w *writer) comment(origin *entry, text string) {
	for _, part := range transcript.Wrap(text, width-len("# ")) {
		w.add(origin, "# "+part)
	}
}

func (w *writer) remarks(e *entry) {
	for _, r := range e.remarks {
		if !r.warned {
			w.comment(e, r.text)
		}
	}
	if e.extras != nil {
		w.comment(e, "Also: "+strings.Join(e.extras, "; "))
	}
	for _, r := range e.remarks {
		if !r.warned {
			continue
		}
		w.comment(e, "Check: "+r.text)
		message := r.text
		if e.name != "" {
			message = e.name + ": " + message
		}
		w.warnings = append(w.warnings, Warning{e.file.source.Name, e.file.source.LineOf(r.at) + 1, message})
	}
}

// statement writes a declaration, over several lines if it is long.
func (w *writer) statement(origin *entry, text string, options []string) {
	for _, option := range options {
		if len(text)+len(option)+len("  \\") > width {
			w.add(origin, text+" \\")
			text = "   "
		}
		text += " " + option
	}
	w.add(origin, text)
}

// weapon declares a weapon, unless the very same one has been, and returns its name.
func (w *writer) weapon(weapon *weapon, owner string) string {
	weapon.at = weapon.start
	weapon.cleanName()
	gear, options := weapon.system.gear(), weapon.options()
	id := identity(gear, weapon.name, strings.Join(options, " "))
	if name, found := w.declared[id]; found {
		w.comment(&weapon.entry, weapon.name+" is the same as the "+name+" that is already declared.")
		w.remarks(&weapon.entry)
		return name
	}
	name := weapon.name
	if w.weapons.has(name) {
		name = w.weapons.free(name + " (" + owner + ")")
		weapon.warn("a different weapon has this name, so this one is %s", spell.QuoteText(name))
	}
	w.weapons.take(name)
	w.declared[id] = name
	w.remarks(&weapon.entry)
	w.statement(&weapon.entry, gear+" "+w.quote(name), options)
	return name
}

func (w *writer) person(p *person) {
	p.at = p.start
	p.cleanName()
	name := w.people.free(p.name)
	if name != p.name {
		p.warn("someone else has this name, so this one is %s", spell.QuoteText(name))
	}
	w.people.take(name)

	var arms, changes []string
	for _, weapon := range p.weapons {
		carried := w.quote(w.weapon(weapon, name))
		arms = append(arms, "weapon "+carried)
		if 0 < weapon.loaded && weapon.loaded < weapon.figures["magazine"] {
			changes = append(changes, fmt.Sprintf("ammo %d with %s", weapon.loaded, carried))
		}
	}
	arms = w.withNamedWeapons(p, arms)
	if arms == nil {
		arms = []string{"weapon fists"}
		p.warn("the sheet has no weapon to fight with, so gave fists")
	}
	for _, present := range p.wounded {
		changes = append(changes, fmt.Sprint(present.word, " ", present.value))
	}

	w.remarks(&p.entry)
	options := slices.Concat([]string{"side " + quoteTerm(w.sideOf(p))}, p.options(), arms)
	w.statement(&p.entry, string(p.kind)+" "+w.quote(name), options)
	for _, change := range changes {
		w.add(&p.entry, "set "+w.quote(name)+" "+change)
	}
}

// withNamedWeapons adds the weapons that a sheet only names, each in its place among the others.
func (w *writer) withNamedWeapons(p *person, arms []string) []string {
	added := 0
	for _, written := range p.named {
		name, found := w.armoury[p.system().gear()+key(written.name)]
		if !found {
			p.warn("left out %s: the sheet gives no damage for it, and Fray has no weapon of that name", written.name)
			continue
		}
		p.warn("the sheet gives no damage for %s; took the %s that Fray knows", written.name, name)
		arms = slices.Insert(arms, written.slot+added, "weapon "+w.quote(name))
		added++
	}
	return arms
}

func (w *writer) sideOf(p *person) string {
	if p.player {
		return cmp.Or(w.Side, "players")
	}
	return cmp.Or(w.Side, "enemies")
}

// quote writes a name, in quotes if a statement could take it for anything else.
func (w *writer) quote(name string) string {
	folded := spell.Fold(name)
	if w.vocabulary.Reserved(folded) || folded == "side" || strings.Contains(name, "-") {
		return spell.QuoteText(name)
	}
	return w.vocabulary.Quote(name)
}

// CheckSide says why a script could not put anyone on a side, or returns nil.
func CheckSide(side string) error {
	if side != oneLine(side) {
		return errors.New("a side must be plain text on one line")
	}
	_, err := interp.Compile(interp.Disk, &lang.Source{Text: "player Someone side " + quoteTerm(side)})
	if faults, ok := errors.AsType[lang.Errors](err); ok {
		return errors.New(faults[0].Message)
	}
	return err
}
