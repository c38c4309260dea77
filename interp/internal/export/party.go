package export

import (
	"fmt"
	"slices"
	"strings"

	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

type shelf struct {
	gear *rules.Gear
	name string // folded
}

// party writes the combatants, with the house rules, weapons and alliances.
func (d *draft) party() {
	w := &d.m.World
	for _, s := range w.Rulebook().Settings {
		d.setting(s, d.base.World.Setting(s), d.eased(s))
	}
	for _, c := range d.people {
		d.combatant(c)
	}
	d.laterStats()
	for _, weapon := range w.Weapons() {
		d.stock(weapon)
	}
	for _, a := range w.Alliances() {
		d.line("ally", d.side(a.Side), d.side(a.With))
	}
	for _, s := range w.Rulebook().Settings {
		d.setting(s, d.eased(s), w.Setting(s))
	}
}

// name writes one in quotes if it needs them, as it does if a script has made it a verb.
func (d *draft) name(name string) string {
	isVerb := func(v *rules.Verb) bool { return v.Added && v.Word == spell.Fold(name) }
	if slices.ContainsFunc(d.m.World.Rulebook().Verbs, isVerb) {
		return spell.QuoteText(name)
	}
	return d.Vocabulary.Quote(name)
}

// stock declares a weapon, unless its name already means the same.
func (d *draft) stock(weapon *rules.Weapon) {
	if weapon == nil || weapon.Gear() == nil {
		return
	}
	at, wanted := shelf{weapon.Gear(), spell.Fold(weapon.Name)}, d.Weapon(weapon)
	known, declared := d.gear[at]
	if theirs := d.base.World.FindWeapon(at.gear, weapon.Name); !declared && theirs != nil {
		known = d.Weapon(theirs)
	}
	if known != wanted {
		d.gear[at] = wanted
		d.line(wanted)
	}
}

// combatant declares one. With wounds or tags that is done quietly, and it is then shown as it stands.
func (d *draft) combatant(c *rules.Combatant) {
	kind := d.base.World.Rulebook().Kind(c.Kind().Word)
	if kind == nil {
		d.lose("%s, for lack of the kind %s", c.Name(), c.Kind().Word)
		return
	}
	for _, arg := range c.Declaration() {
		d.stock(arg.Value.Weapon())
	}
	name := d.name(c.Name())
	args, changes := d.restate(c)
	words := []string{kind.Word, name}
	for _, arg := range args {
		words = append(words, d.argument(kind, arg)...)
	}
	for _, edit := range c.Edits() {
		changes = append(changes, d.edit(kind, edit)...)
	}
	d.declared[c.ID()] = true
	if len(changes) == 0 && len(c.Tags()) == 0 {
		d.line(words...)
		return
	}
	d.line("quietly {")
	d.line(" ", strings.Join(words, " "))
	for _, change := range changes {
		d.optional("a figure of "+c.Name(), "  set "+name+" "+change)
	}
	for _, tag := range c.Tags() {
		d.tag(name, tag)
	}
	d.line("}")
	d.line("show", name)
}

func isAdded(kind *rules.Kind, word string) bool {
	s := kind.Property(word)
	return s != nil && s.Added
}

// isStored reports whether a stat is a script's, and is not worked out with `is`.
func isStored(s *rules.Stat) bool { return s.Added && s.Access&rules.Settable != 0 }

// argument writes an option of a declaration, unless its stat is not carried or its value cannot be written here.
func (d *draft) argument(kind *rules.Kind, arg rules.Arg) []string {
	o := kind.Option(arg.Word)
	switch {
	case o == nil:
		return nil
	case arg.Word == rules.SideStat.Word:
		return []string{arg.Word, d.side(arg.Value.Text())}
	case !isAdded(kind, arg.Word):
		return []string{option(o, arg.Value, arg.Count)}
	}
	if isPlain(arg.Value) {
		return []string{addedOption(o, arg.Value)}
	}
	if literal, ok := d.literal(arg.Value); ok {
		return []string{arg.Word, "(" + literal + ")"}
	}
	if arg.Value.Type() == rules.ListType {
		return []string{arg.Word, "[]"}
	}
	return nil
}

// edit writes what follows the name in a `set`. A value that is not plain is left to laterStats.
func (d *draft) edit(kind *rules.Kind, args []rules.Arg) []string {
	word, value := args[0].Value.Text(), args[1].Value
	switch {
	case kind.Settable(word) == nil, isAdded(kind, word) && !isPlain(value):
		return nil
	case isAdded(kind, word):
		return []string{word + " " + value.Literal()}
	}
	words := []string{term(args[0].Value), term(value)}
	for _, arg := range args[2:] {
		words = append(words, arg.Word, term(arg.Value))
	}
	return []string{strings.Join(words, " ")}
}

// laterStats assigns the stats that hold combatants, now that all are declared.
func (d *draft) laterStats() {
	for _, c := range d.people {
		for _, s := range c.Kind().Stats {
			if !isStored(s) || isPlain(s.Read(c)) || !d.declared[c.ID()] {
				continue
			}
			if literal, ok := d.literal(s.Read(c)); ok {
				d.optional(c.Name()+"'s "+s.Word, fmt.Sprintf("quietly { set %s %s (%s) }", d.name(c.Name()), s.Word, literal))
			}
		}
	}
}

// side writes a side's name, in parentheses if it would be taken for a slip for an earlier one.
func (d *draft) side(name string) string {
	if slices.Contains(d.sides, name) {
		return lang.QuoteTerm(name)
	}
	alike := slices.ContainsFunc(d.sides, func(other string) bool { return spell.NearMiss(name, other) })
	d.sides = append(d.sides, name)
	if alike {
		return "(" + spell.QuoteText(name) + ")"
	}
	return lang.QuoteTerm(name)
}

func (d *draft) tag(name string, tag rules.Tag) {
	words := []string{"  tag", name, lang.QuoteTerm(tag.Text)}
	if tag.DM != 0 {
		words = append(words, fmt.Sprint("dm ", tag.DM))
	}
	if tag.Skip {
		words = append(words, "skip")
	}
	d.line(words...)
}

// eased returns a house rule's value, eased if it has been tightened since the combatants came to be as they are.
func (d *draft) eased(s *rules.Setting) int64 {
	if s.Eased == nil {
		return d.m.World.Setting(s)
	}
	return s.Eased(d.m.World.Setting(s), d.people)
}

func (d *draft) setting(s *rules.Setting, from, to int64) {
	if from != to {
		d.line("rule", s.Word, s.Written(to))
	}
}
