package table

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"fray/cmd/fray/serve/players"
	"fray/interp"
	"fray/lang/spell"
	"fray/rules"
)

// form is a dialog, and the way from what is filled in there to a statement.
type form struct {
	Name         string
	Title, Intro string
	Button       string
	Fixed        url.Values // sent back as they are
	Switch       *field     // a menu that chooses among forms
	Fields       []*field
	More         []*field // folded away
	Also         []button // other things to do to the same combatant
	Wide         bool

	statement func(sent url.Values) (string, error)
}

// button opens the form at an address or, if it is Direct, submits it as it is.
type button struct {
	Label, Address string
	Direct         bool
}

// scene is the game as a form sees it.
type scene struct {
	interp.Knowledge
	scribe
}

func sceneOf(known interp.Knowledge) scene {
	return scene{known, scribe{known.Language.Vocabulary()}}
}

// forms are made afresh for each request, from the game as it stands.
var forms = map[string]func(s scene, sent url.Values) (*form, error){
	"add":        addForm,
	"change":     changeForm,
	"hand":       handForm,
	"initiative": initiativeForm,
	"save":       saveForm,
	"export":     exportForm,
	"paste":      pasteForm,
}

// find returns the combatant whom a request names.
func (s scene) find(name string) (*rules.Combatant, error) {
	who := s.Find(name)
	if who == nil || who.Status() == rules.Gone {
		return nil, fmt.Errorf("%s is not in the game", spell.Quote(name))
	}
	return who, nil
}

// plainField returns a field that is no option of the rules, but is read as one.
func plainField(o rules.Option, label string) *field {
	return &field{Name: o.Word, Label: label, Help: o.Help, Required: o.Required, Rows: []row{{}}, option: &o}
}

// typed returns what was typed in a field of one row.
func (f *field) typed(sent url.Values) string { return strings.TrimSpace(sent.Get(f.Name)) }

func initiativeForm(s scene, _ url.Values) (*form, error) {
	ambush := plainField(rules.Option{Word: "ambush", Takes: rules.Word, Help: "this side goes first in round 1"}, "Ambush")
	ambush.Choices = menu(sideNames(s.World))
	f := &form{
		Title: "Initiative", Button: "Start round 1",
		Intro: "Give any results that are called out, with all their modifiers. Fray rolls the rest.",
	}
	var results []*field
	for _, c := range present(s.World) {
		result := plainField(rules.Option{Word: "result." + c.Name(), Takes: rules.Figure, Help: initiativeRoll(c)}, c.Name())
		results = append(results, result)
		if c.Played() {
			f.Fields = append(f.Fields, result)
		} else {
			f.More = append(f.More, result)
		}
	}
	f.Fields = append(f.Fields, ambush)
	f.statement = func(sent url.Values) (string, error) {
		var given []string
		for _, result := range results {
			if result.typed(sent) == "" {
				continue
			}
			n, err := number(result.typed(sent))
			if err != nil {
				return "", &fieldError{result, err}
			}
			given = append(given, " "+s.name(result.Label)+" "+n)
		}
		side, err := s.options([]*field{ambush}, sent)
		return "initiative" + strings.Join(given, ",") + side, err
	}
	return f, nil
}

// initiativeRoll says what someone rolls, as a result on another scale would always go first or last.
func initiativeRoll(c *rules.Combatant) string {
	how := c.UsualInitiative()
	if how == nil {
		return ""
	}
	edge := how.EdgeOf(c)
	return how.Dice.Sum.String() + signed(edge.Value, " "+edge.Name) + signed(how.Offset, "")
}

func signed(n int64, name string) string {
	switch {
	case n < 0:
		return fmt.Sprintf(" − %d%s", -n, name)
	case n > 0:
		return fmt.Sprintf(" + %d%s", n, name)
	}
	return ""
}

func saveForm(s scene, sent url.Values) (*form, error) {
	f := &form{
		Title: "Save the game", Button: "Save",
		Intro: "Writes every entry as a script that plays on from here. The game is also saved by itself, after each click.",
	}
	return s.writing(f, "save", cmp.Or(sent.Get("file"), "evening.fray")), nil
}

func exportForm(s scene, sent url.Values) (*form, error) {
	side := plainField(rules.Option{Word: "side", Takes: rules.Word, Help: "only this side; by default everyone"}, "Side")
	side.Choices = menu(sideNames(s.World))
	f := &form{
		Title: "Export the combatants", Button: "Export",
		Intro: "Writes them with their wounds, ammunition and gear, to bring into next week's game.",
	}
	return s.writing(f, "export", cmp.Or(sent.Get("file"), "party.fray"), side), nil
}

// writing completes the form of a statement that writes a file.
func (s scene) writing(f *form, word, usualName string, options ...*field) *form {
	file := plainField(rules.Option{Word: "file", Takes: rules.Word, Required: true}, "File")
	file.Rows = []row{{Value: usualName}}
	f.Fields = append([]*field{file}, options...)
	f.statement = func(sent url.Values) (string, error) {
		path := file.typed(sent)
		if path == "" {
			return "", &fieldError{file, errNeeded}
		}
		if err := checkLine(path); err != nil {
			return "", &fieldError{file, err}
		}
		rest, err := s.options(options, sent)
		return word + " " + spell.QuoteText(path) + rest, err
	}
	return f
}

// steps are the buttons that each stand for one statement.
var steps = []string{"next", "go", "fight", "next; fight", "ceasefire", "undo", "redo", "why"}

// statementFor returns the statement that a click or a form stands for.
func (s scene) statementFor(name string, sent url.Values) (string, error) {
	switch {
	case name == "step" && slices.Contains(steps, sent.Get("step")):
		return sent.Get("step"), nil
	case name == "use":
		return s.use(sent)
	case name == "visible":
		who, err := s.find(sent.Get("who"))
		if err != nil {
			return "", err
		}
		return players.Switch(s.words, who, sent.Get("visible") == "true"), nil
	case name == "act":
		a, err := s.actionSent(sent)
		if err != nil {
			return "", err
		}
		return a.statement(sent)
	}
	f, err := s.form(name, sent)
	if err != nil {
		return "", err
	}
	return f.statement(sent)
}

func (s scene) form(name string, sent url.Values) (*form, error) {
	if forms[name] == nil {
		return nil, fmt.Errorf("there is no form %s", spell.Quote(name))
	}
	return forms[name](s, sent)
}
