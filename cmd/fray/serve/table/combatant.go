package table

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"fray/lang/spell"
	"fray/rules"
)

// This file is the forms that add a combatant, change one, and do the GM's verbs to one.

const mostCopies = 50

func addForm(s scene, sent url.Values) (*form, error) {
	book := s.World.Rulebook()
	kind := book.Kind(cmp.Or(sent.Get("kind"), likeliestKind(s.World)))
	if kind == nil {
		return nil, fmt.Errorf("there is no kind %s", spell.Quote(sent.Get("kind")))
	}
	kinds := plainField(rules.Option{Word: "kind", Help: kind.Help}, "Kind")
	kinds.Rows = []row{{Value: kind.Word}}
	for _, k := range book.Kinds {
		kinds.Choices = append(kinds.Choices, choice{k.Word, title(k.Word)})
	}
	name := plainField(rules.Option{Word: "name", Required: true}, "Name")
	copies := plainField(rules.Option{Word: "copies", Help: "more than one are numbered"}, "Copies")
	copies.Placeholder = "1"
	options := fieldsFor(kind.Options(), s.World, kind, nil)
	showUsual(options, s.World, kind)
	f := &form{Title: "Add a combatant", Intro: "What is left empty takes its usual value.", Button: "Add", Switch: kinds, Wide: true}
	f.Fields = append([]*field{name, copies}, options...)
	f.statement = func(sent url.Values) (string, error) {
		names, err := s.newNames(name, copies, sent)
		if err != nil {
			return "", err
		}
		rest, err := s.options(options, sent)
		return kind.Word + " " + names + rest, err
	}
	return f, nil
}

// likeliestKind returns the kind of the latest arrival or, with nobody yet, the latest kind of a script or the first group.
func likeliestKind(w *rules.World) string {
	kinds := w.Rulebook().Kinds
	if everyone := slices.Collect(w.Everyone); len(everyone) > 0 {
		return everyone[len(everyone)-1].Kind().Word
	}
	if last := kinds[len(kinds)-1]; last.Added() {
		return last.Word
	}
	return kinds[max(0, slices.IndexFunc(kinds, func(k *rules.Kind) bool { return k.Group }))].Word
}

func (s scene) newNames(name, copies *field, sent url.Values) (string, error) {
	typed := name.typed(sent)
	if typed == "" {
		return "", &fieldError{name, errNeeded}
	}
	if err := checkLine(typed); err != nil {
		return "", &fieldError{name, err}
	}
	count, err := strconv.Atoi(cmp.Or(copies.typed(sent), "1"))
	if err != nil || count < 1 || count > mostCopies {
		return "", &fieldError{copies, fmt.Errorf("needs a number from 1 to %d", mostCopies)}
	}
	if count == 1 {
		return s.name(typed), nil
	}
	var names []string
	for n := 1; len(names) < count; n++ {
		numbered := typed + " " + strconv.Itoa(n)
		if _, err := s.find(numbered); err != nil {
			names = append(names, s.name(numbered))
		}
	}
	return strings.Join(names, ", "), nil
}

// handForm is for a verb that is done to someone, such as damage.
func handForm(s scene, sent url.Values) (*form, error) {
	who, err := s.find(sent.Get("who"))
	if err != nil {
		return nil, err
	}
	verb := who.Kind().Verb(sent.Get("verb"))
	if verb == nil || verb.Manner == rules.Acts {
		return nil, fmt.Errorf("%s cannot be done to %s", spell.Quote(sent.Get("verb")), who.Name())
	}
	f := &form{
		Title: title(verb.Word) + " " + who.Name(), Intro: verb.Help, Button: title(verb.Word),
		Fixed: url.Values{"who": {who.Name()}, "verb": {verb.Word}},
	}
	const fewFields = 4
	fields := fieldsFor(verb.Options, s.World, who.Kind(), who)
	for _, each := range fields {
		if len(fields) <= fewFields || each.Required || each.option.Unnamed {
			f.Fields = append(f.Fields, each)
		} else {
			f.More = append(f.More, each)
		}
	}
	f.statement = func(sent url.Values) (string, error) {
		rest, err := s.options(fields, sent)
		return verb.Word + " " + s.name(who.Name()) + rest, err
	}
	return f, nil
}

// setting is a field of the form that changes someone, and how its `set` begins and ends.
type setting struct {
	*field
	word, with string
}

func changeForm(s scene, sent url.Values) (*form, error) {
	who, err := s.find(sent.Get("who"))
	if err != nil {
		return nil, err
	}
	f := &form{
		Title: "Change " + who.Name(), Button: "Change", Wide: true,
		Fixed: url.Values{"who": {who.Name()}}, Also: otherVerbs(who),
	}
	settings := s.settingsOf(who)
	for _, each := range settings {
		if strings.HasPrefix(each.word, "full_") {
			f.More = append(f.More, each.field)
		} else {
			f.Fields = append(f.Fields, each.field)
		}
	}
	f.statement = func(sent url.Values) (string, error) {
		var statements []string
		for _, each := range settings {
			values, err := s.changes(each.field, sent)
			if err != nil {
				return "", err
			}
			for _, value := range values {
				statements = append(statements, "set "+s.name(who.Name())+" "+each.word+" "+value+each.with)
			}
		}
		if statements == nil {
			return "", errors.New("nothing has been changed")
		}
		return strings.Join(statements, "; "), nil
	}
	return f, nil
}

// onCards are the GM's verbs that a card has its own buttons for.
var onCards = []string{"damage", "heal", "tag", "untag", "set"}

func otherVerbs(who *rules.Combatant) (buttons []button) {
	for _, verb := range verbsOf(who) {
		if verb.Manner != rules.Acts && !slices.Contains(onCards, verb.Word) {
			query := url.Values{"who": {who.Name()}, "verb": {verb.Word}}
			buttons = append(buttons, button{title(verb.Word), "hand?" + query.Encode(), len(verb.Options) == 0})
		}
	}
	return buttons
}

// verbsOf returns someone's verbs in the order of the rulebook.
func verbsOf(who *rules.Combatant) (verbs []*rules.Verb) {
	for _, listed := range who.World().Rulebook().Verbs {
		if verb := who.Kind().Verb(listed.Word); verb != nil && !slices.Contains(verbs, verb) {
			verbs = append(verbs, verb)
		}
	}
	return verbs
}

// settingsOf returns a field for all that can be both read and set. Declared figures come first, as setting one moves the present one.
func (s scene) settingsOf(who *rules.Combatant) []setting {
	var declared, now []setting
	kind := who.Kind()
	for _, stat := range kind.Stats {
		switch {
		case stat.Word == "" || kind.Settable(stat.Word) != stat:
		case kind.Property(stat.Word) == nil && !stat.Repeats:
		case stat.PerWeapon:
			now = append(now, s.perWeapon(who, stat)...)
		default:
			now = append(now, s.settingOf(who, stat))
			if full := kind.Settable("full_" + stat.Word); full != nil && (stat.Gauge || stat.Added) {
				declared = append(declared, s.settingOf(who, full))
			}
		}
	}
	return append(declared, now...)
}

func (s scene) settingOf(who *rules.Combatant, stat *rules.Stat) setting {
	f := fieldFor(&stat.Option, s.World, who.Kind(), who)
	f.Label, f.Required, f.Placeholder = cmp.Or(stat.Label, f.Label), false, ""
	if stat.Takes == rules.Flag {
		f.Tick, f.Choices = true, nil
	}
	f.Was = rowsOf(who, stat)
	f.show(f.Was)
	return setting{field: f, word: stat.Word}
}

func rowsOf(who *rules.Combatant, stat *rules.Stat) (rows []row) {
	if stat.Repeats {
		for entry := range who.Sheet().All(&stat.Option) {
			r := row{Value: entry.Value.Text()}
			if stat.Count != nil {
				r.Count = strconv.FormatInt(entry.Count, 10)
			}
			rows = append(rows, r)
		}
		return rows
	}
	value := who.Kind().Property(stat.Word).Read(who)
	if value == rules.Blank || value.String() == "" || stat.Takes == rules.Flag && !value.Holds() {
		return nil
	}
	return []row{{Value: strings.TrimSpace(value.String())}}
}

// perWeapon returns a field for each weapon whose ammunition is counted.
func (s scene) perWeapon(who *rules.Combatant, stat *rules.Stat) (settings []setting) {
	for _, held := range who.Card().Weapons {
		set := rules.Request{Verb: "set", Args: []rules.Arg{
			rules.WithText(rules.SetWhat.Word, stat.Word),
			rules.With(rules.SetTo.Word, held.Now),
			rules.WithText(rules.SetWith.Word, held.Name),
		}}
		if _, err := who.Prepare(set, rules.NotCarried); held.Max == 0 || err != nil {
			continue
		}
		f := fieldFor(&stat.Option, s.World, who.Kind(), who)
		f.Name, f.Label, f.Help = f.Name+"."+held.Name, f.Label+": "+held.Name, fmt.Sprintf("of %d", held.Max)
		f.Was = []row{{Value: strconv.FormatInt(held.Now, 10)}}
		f.show(f.Was)
		settings = append(settings, setting{f, stat.Word, " with " + s.name(held.Name)})
	}
	return settings
}

// changes returns the value of each `set` that a field calls for. It compares with the form as it opened,
// so that what has changed in the game since then is left alone.
func (s scene) changes(f *field, sent url.Values) (values []string, err error) {
	was, now := rowsIn(sent, "was."+f.Name), rowsIn(sent, f.Name)
	for _, old := range was {
		kept := slices.ContainsFunc(now, func(r row) bool { return r.Value == old.Value })
		switch {
		case kept || now != nil && !f.Repeats:
		case f.Tick:
			values = append(values, "false")
		case f.option.Holds == rules.ListType:
			values = append(values, "[]")
		case f.Repeats || f.option.Takes == rules.Arms:
			written, err := s.text(old.Value)
			if err != nil {
				return nil, &fieldError{f, err}
			}
			values = append(values, written+" false")
		default:
			return nil, &fieldError{f, errNeeded}
		}
	}
	for _, r := range now {
		if slices.Contains(was, r) {
			continue
		}
		written, err := s.row(f, r)
		if err != nil {
			return nil, err
		}
		values = append(values, written)
	}
	return values, nil
}
