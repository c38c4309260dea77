package table

import (
	"cmp"
	"encoding/hex"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"fray/lang/spell"
	"fray/rules"
)

// field is one input of a form. Most are made from an option of a kind or a verb.
type field struct {
	Name        string // in the request
	Label, Help string
	Placeholder string
	Required    bool
	Area        bool     // it takes many lines
	Tick        bool     // it is a checkbox
	Choices     []choice // if it is a menu
	Suggestions []string
	Repeats     bool // it grows by a row whenever the last is filled
	Counted     bool // each row has a number too
	Rows        []row
	Was         []row // in a form that changes things: the rows as it opened

	option *rules.Option
	place  string
}

type choice struct{ Value, Label string }

type row struct{ Value, Count string }

// ID returns what tells the field's elements from those of any other, in a dialog or in the action behind it.
func (f *field) ID() string { return f.place + hex.EncodeToString([]byte(f.Name)) }

// fieldError is a fault in what was typed in one field.
type fieldError struct {
	*field
	cause error
}

func (e *fieldError) Error() string { return e.Label + " " + e.cause.Error() + "." }

var errNeeded = errors.New("is needed")

// fieldFor returns the input for an option of someone's verb or sheet. who may be nil.
func fieldFor(o *rules.Option, w *rules.World, kind *rules.Kind, who *rules.Combatant) *field {
	f := &field{
		Name: "o." + o.Word, Label: labelOf(o), Help: o.Help, Required: o.Required,
		Repeats: o.Repeats, Counted: o.Count != nil, Rows: []row{{}}, option: o,
	}
	switch {
	case isRealDice(o):
		f.Placeholder = "faces or sum"
		if o == rules.Totals {
			f.Placeholder = "with modifiers"
		}
	case o.Takes == rules.Flag && o.Switch:
		f.Choices = []choice{{}, {"true", "yes"}, {"false", "no"}}
	case o.Takes == rules.Flag:
		f.Tick = true
	case o.Takes == rules.Choice:
		f.Choices = menu(o.Choices)
	case o.Takes == rules.Arms:
		f.Choices = menu(weaponNames(w, kind, o))
	case o.Takes == rules.Who || o.Holds == rules.CombatantType:
		f.Choices = menu(namesOf(present(w)))
	case o.Word == rules.SideStat.Word:
		f.Suggestions = sideNames(w)
	case o.Suggest != nil:
		f.Suggestions = slices.Compact(slices.Sorted(slices.Values(o.Suggest(w, who))))
	case o.Takes == rules.Figure && o.Default != 0:
		f.Placeholder = strconv.FormatInt(o.Default, 10)
	}
	return f
}

func fieldsFor(options []*rules.Option, w *rules.World, kind *rules.Kind, who *rules.Combatant) (fields []*field) {
	for _, o := range options {
		fields = append(fields, fieldFor(o, w, kind, who))
	}
	return fields
}

func menu(words []string) []choice {
	choices := []choice{{}}
	for _, word := range words {
		choices = append(choices, choice{word, word})
	}
	return choices
}

func weaponNames(w *rules.World, kind *rules.Kind, o *rules.Option) (names []string) {
	for _, weapon := range w.Weapons() {
		if o.AnyGear || kind.System() == nil || weapon.Gear().System() == kind.System() {
			names = append(names, weapon.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func sideNames(w *rules.World) (names []string) {
	for side := range w.Sides() {
		names = append(names, w.SideName(rules.Side(side)))
	}
	return names
}

// realDiceLabels name the options that carry dice from the table, whose own words only make sense in a statement.
var realDiceLabels = map[*rules.Option]string{
	rules.Rolls: "Dice rolled", rules.Totals: "Or the total", rules.DamageRolls: "Damage dice", rules.SaveRolls: "Save dice",
}

var initialisms = []string{"ac", "ap", "bs", "dm", "hp", "rof", "upp", "ws"}

func labelOf(o *rules.Option) string { return cmp.Or(realDiceLabels[o], title(o.Word)) }

// title returns a word of the language as a heading.
func title(word string) string {
	if slices.Contains(initialisms, word) {
		return strings.ToUpper(word)
	}
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(word[size:], "_", " ")
}

// rowsIn returns the rows of a name that have been filled in.
func rowsIn(sent url.Values, name string) (rows []row) {
	counts := sent[name+".count"]
	for i, value := range sent[name] {
		r := row{Value: strings.TrimSpace(value)}
		if i < len(counts) {
			r.Count = strings.TrimSpace(counts[i])
		}
		if r.Value != "" {
			rows = append(rows, r)
		}
	}
	return rows
}

// show puts rows in the field, with an empty one wherever there is room for more.
func (f *field) show(rows []row) {
	f.Rows = slices.Clone(rows)
	if f.Repeats || len(rows) == 0 {
		f.Rows = append(f.Rows, row{})
	}
}

// joinedCount matches a value with its number typed beside it, as in gun-2.
var joinedCount = spell.PatternOf(`^(.*\S)[- ](\d+)$`)

// row returns one row's value, and any number after it, as a statement has them.
func (s scribe) row(f *field, r row) (string, error) {
	if joined := joinedCount().FindStringSubmatch(r.Value); f.Counted && r.Count == "" && joined != nil {
		r = row{joined[1], joined[2]}
	}
	written, err := s.value(f.option, r.Value)
	if err != nil {
		return "", &fieldError{f, err}
	}
	if !f.Counted {
		return written, nil
	}
	count, err := number(r.Count)
	if err != nil {
		return "", &fieldError{f, errors.New("needs a whole number after " + r.Value)}
	}
	return written + " " + count, nil
}

// options returns the end of a statement: each field that was filled in, with a space before it.
func (s scribe) options(fields []*field, sent url.Values) (string, error) {
	var unnamed, named, realDice strings.Builder
	for _, f := range fields {
		rows := rowsIn(sent, f.Name)
		if f.Required && rows == nil {
			return "", &fieldError{f, errNeeded}
		}
		if !f.Repeats && len(rows) > 1 {
			return "", &fieldError{f, errors.New("takes one value")}
		}
		for _, r := range rows {
			written, err := s.row(f, r)
			switch o := f.option; {
			case err != nil:
				return "", err
			case o.Unnamed:
				unnamed.WriteString(" " + written)
			case o.Takes == rules.Flag && written == "true":
				named.WriteString(" " + o.Word)
			case isRealDice(o):
				realDice.WriteString(" " + o.Word + " " + written)
			default:
				named.WriteString(" " + o.Word + " " + written)
			}
		}
	}
	return unnamed.String() + named.String() + realDice.String(), nil
}

func isRealDice(o *rules.Option) bool { return realDiceLabels[o] != "" }
