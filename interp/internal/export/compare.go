package export

import (
	"fmt"
	"maps"
	"slices"

	"fray/interp/internal/machine"
	"fray/lang/spell"
	"fray/rules"
)

// compare names whatever is different in the game that the draft loads as.
func (d *draft) compare(loaded *machine.Machine) {
	for _, c := range d.people {
		theirs := loaded.Named(loaded.People.Find(c.Name()))
		if theirs == nil {
			continue // it has been named already
		}
		want, got := d.figures(c), d.figures(theirs)
		words := slices.Concat(slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(got)))
		words = slices.DeleteFunc(words, func(word string) bool { return want[word] == got[word] })
		slices.Sort(words)
		if len(words) > 0 {
			d.lose("%s's %s, which would load differently", c.Name(), spell.All(slices.Compact(words)))
		}
	}
	kept := slices.DeleteFunc(slices.Clone(d.m.Rules.All()), func(r machine.Enacted) bool { return !hasRule(loaded, r) })
	theirs := slices.DeleteFunc(slices.Clone(loaded.Rules.All()), func(r machine.Enacted) bool { return !hasRule(d.m, r) })
	for i, r := range kept {
		if !sameRule(r, theirs[i]) {
			d.lose("the order of the rules: %s would come before %s", theirs[i].Name, r.Name)
			return
		}
		if r.Off != theirs[i].Off {
			d.lose("the switch of the rule %s, as one name switches all that have it", r.Name)
		}
	}
}

func hasRule(m *machine.Machine, r machine.Enacted) bool {
	return slices.ContainsFunc(m.Rules.All(), func(other machine.Enacted) bool { return sameRule(r, other) })
}

// figures returns what an export says of a combatant, by word.
func (d *draft) figures(c *rules.Combatant) map[string]string {
	figures := map[string]string{}
	for _, arg := range c.Declaration() {
		switch weapon := arg.Value.Weapon(); {
		case isAdded(c.Kind(), arg.Word):
		case weapon != nil && weapon.Gear() != nil:
			figures[arg.Word] += fmt.Sprintln(d.Weapon(weapon), arg.Count)
		default:
			figures[arg.Word] += fmt.Sprintln(arg.Value.Literal(), arg.Count)
		}
	}
	for _, edit := range c.Edits() {
		if word := edit[0].Value.Text(); !isAdded(c.Kind(), word) {
			figures[word] += fmt.Sprintln("set", edit[1:])
		}
	}
	for _, s := range c.Kind().Stats {
		if isStored(s) {
			figures[s.Word] = s.Read(c).Literal()
		}
	}
	return figures
}
