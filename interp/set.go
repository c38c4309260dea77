package interp

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fray/lang"
	"fray/rules"
)

// setter changes one property to the value of an argument.
type setter func(m *machine, c call, who *rules.Combatant, a *arg) error

func setFigure(set func(*rules.World, rules.ID, int) error) setter {
	return func(m *machine, c call, who *rules.Combatant, a *arg) error {
		return set(&m.world, who.ID, m.figure(a.Value, c.args[1].s, &a.at))
	}
}

func setAmmo(uses bool) setter {
	return func(m *machine, c call, who *rules.Combatant, a *arg) error {
		var weapon *rules.Weapon
		if with := c.arg(lang.With); with != nil {
			weapon = m.weapon(with, rules.Traveller)
		}
		return m.world.SetAmmo(who.ID, weapon, uses, m.figure(a.Value, "ammo", &a.at))
	}
}

var setters = func() map[string]setter {
	all := map[string]setter{
		"initiative": setFigure((*rules.World).SetInitiative),
		"size":       setFigure((*rules.World).SetSize),
		"wounded":    setFigure((*rules.World).SetWounded),
		"ammo":       setAmmo(false),
		"uses":       setAmmo(true),
		"hp":         setHP,
		"side": func(m *machine, _ call, who *rules.Combatant, a *arg) error {
			if a.kind != text {
				m.fail(&a.at, "side needs a name, not %s", a.describe())
			}
			return m.world.SetSide(who.ID, m.sideName(a))
		},
		"status": func(m *machine, _ call, who *rules.Combatant, a *arg) error {
			return m.world.SetStatus(who.ID, rules.Status(m.choice(a, "status", rules.StatusNames)))
		},
		"spill": func(m *machine, _ call, who *rules.Combatant, a *arg) error {
			return m.world.SetSpill(who.ID, m.spill(a))
		},
		"armour": func(m *machine, c call, who *rules.Combatant, a *arg) error {
			if who.Kind == rules.KindGoons {
				return m.world.SetProtection(who.ID, m.protection(a))
			}
			return setFigure((*rules.World).SetArmour)(m, c, who, a)
		},
	}
	for score := rules.STR; score <= rules.Wounds; score++ {
		all[score.String()] = setFigure(func(w *rules.World, id rules.ID, n int) error { return w.SetScore(id, score, n) })
	}
	return all
}()

// settables is filled in by init, as setters refers to code that reads it.
var settables []string

func init() { settables = slices.Sorted(maps.Keys(setters)) }

// Settables returns what `set` takes for some kinds of combatant.
func Settables(of lang.Users) []string {
	return slices.DeleteFunc(slices.Clone(settables), func(name string) bool {
		narrower := map[string]lang.Users{"status": lang.Players, "size": lang.Squads | lang.Goons, "spill": lang.Characters, "uses": lang.Characters}
		return cmp.Or(narrower[name], properties[name].of)&of == 0
	})
}

func setHP(m *machine, _ call, who *rules.Combatant, a *arg) error {
	if a.kind != text && a.worked {
		m.fail(&a.at, `hp is a block in quotes, such as "6/6/2"`)
	}
	var block []int
	m.spendBytes(8*len(a.s), &a.at)
	if written := strings.TrimSpace(a.Value.String()); written != "" {
		for grunt := range strings.SplitSeq(written, "/") {
			hp, err := strconv.Atoi(strings.TrimSpace(grunt))
			if err != nil {
				m.fail(&a.at, `hp is whole numbers split by slashes, such as "6/6/2", not %s`, a.brief())
			}
			block = append(block, hp)
		}
	}
	return m.world.SetHP(who.ID, block)
}

func set(m *machine, c call) {
	who, name := m.subject(c), lang.Spelling(lang.Fold(c.args[1].s))
	change := setters[name]
	if change == nil {
		m.fail(c.at(1), "%s cannot be set%s", c.args[1].name(), choices(name, Settables(Users(who.Kind))))
	} else if with := c.arg(lang.With); with != nil && name != "ammo" && name != "uses" {
		m.fail(&with.at, "`with` goes with ammo and uses")
	}
	m.must(c, change(m, c, who, &c.args[2]))
}
