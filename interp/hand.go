package interp

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

func damage(m *machine, c call) {
	h := rules.Hits{Target: m.subject(c).ID}
	var real rules.Real
	for i := range c.args {
		switch a := &c.args[i]; a.key {
		case lang.Value:
			h.Amounts = append(h.Amounts, a.int())
		case lang.Burst, lang.Auto, lang.Blast:
			h.Mode = rules.Mode(slices.Index(rules.ModeNames, string(a.key)))
		case lang.Shotgun:
			h.Shotgun = true
		case lang.ROF:
			h.ROF = rules.Some(a.int())
		case lang.AP:
			h.AP = a.int()
		case lang.Catch:
			h.Catch = rules.Some(a.int())
		case lang.Stun:
			h.Stun = true
		case lang.Saves:
			h.Saves = a.real(&real).Saves
		}
	}
	m.must(c, m.world.Damage(&h))
}

func heal(m *machine, c call) {
	var amount rules.Maybe
	if a := c.arg(lang.Value); a != nil {
		amount = rules.Some(a.int())
	}
	m.must(c, m.world.Heal(m.subject(c).ID, amount))
}

func wound(m *machine, c call) { m.must(c, m.world.Wound(m.subject(c).ID, c.args[1].int())) }

func remove(m *machine, c call) {
	if id := m.subject(c).ID; m.rehearsal == nil || !m.rehearsal.maybe {
		m.world.Remove(id)
	}
}

func untag(m *machine, c call) { m.checkWord(&c.args[1]); m.world.Untag(m.subject(c).ID, c.args[1].s) }

func tag(m *machine, c call) {
	id, t := m.subject(c).ID, rules.Tag{Text: c.args[1].s, Skip: c.arg(lang.Skip) != nil}
	m.checkWord(&c.args[1])
	if a := c.arg(lang.Rounds); a != nil {
		t.Rounds = m.positive(a)
	}
	if a := c.arg(lang.DM); a != nil {
		t.DM = a.int()
	}
	m.must(c, m.world.Tag(id, t))
}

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
	if _, single := a.node.Value.(*lang.Int); a.kind != text && !single {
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

func show(m *machine, c call) {
	if id := m.subject(c).ID; m.narrating() {
		m.emit(Shown{m.world.Card(id)})
	}
}

func status(m *machine, _ call) {
	if !m.narrating() {
		return
	}
	e, order := Status{Round: m.world.Round(), Combatants: []rules.Card{}}, m.world.Order()
	if e.Round == 0 {
		for id := range rules.ID(m.world.Len()) {
			order = append(order, id)
		}
	}
	for _, id := range order {
		if m.world.Get(id).Status != rules.Gone {
			e.Combatants = append(e.Combatants, m.world.Card(id))
		}
	}
	if id := m.world.Turn(); id != rules.Nobody {
		e.Turn = m.world.Get(id).Name
	}
	m.fuel -= 32 * len(order)
	m.emit(e)
}

func houseRule(m *machine, c call) {
	name := c.args[0]
	name.s = strings.Replace(lang.Fold(name.s), "armor", "armour", 1)
	rule, a := rules.Rule(m.choice(&name, "rule", ruleNames)), &c.args[1]
	var value int
	if info := &rules.Rules[rule]; info.Words != nil {
		value = m.choice(a, info.Name, info.Words)
	} else {
		value = m.figure(a.Value, info.Name, &a.at)
	}
	m.must(c, m.world.SetRule(rule, value))
	if m.narrating() {
		m.note("House rule: %s %s", rules.Rules[rule].Name, ruleValue(rule, value))
	}
}

func ruleValue(rule rules.Rule, value int) string {
	if words := rules.Rules[rule].Words; words != nil {
		return words[value]
	}
	return strconv.Itoa(value)
}

func listRules(m *machine, _ call) {
	if !m.narrating() {
		return
	}
	var e HouseRules
	for i, info := range rules.Rules {
		rule := rules.Rule(i)
		e.Rules = append(e.Rules, HouseRule{info.Name, ruleValue(rule, m.world.House[rule]), ruleValue(rule, info.Default), info.Meaning})
	}
	m.fuel -= 64
	m.emit(e)
}

func seed(m *machine, c call) {
	a := &c.args[0]
	if a.kind != number {
		m.fail(&a.at, "seed needs a number, not %s", a.describe())
	}
	if !m.seeded {
		m.seeded, m.seed, m.drewBeforeSeed = true, a.n, m.world.Dice.Used()
	}
	if m.simulation == nil && !m.foreseeing {
		m.world.Dice = dice.Seeded(a.n)
	}
}

func say(m *machine, c call) {
	if m.listen != nil {
		said := c.args[0].Value.String()
		m.spendBytes(4*len(said), c.at(0))
		m.emit(Said{said})
	}
}

func measure(m *machine, c call) {
	label, a := &c.args[0], &c.args[1]
	if m.checkWord(label); a.kind != number && a.kind != boolean {
		m.fail(&a.at, "measure needs a number or a condition, not %s", a.describe())
	}
	if m.simulation != nil {
		m.simulation.measure(m, label, a.Value)
	}
	if m.narrating() {
		m.emit(Measured{label.s, a.n, a.kind == boolean})
	}
}
