package interp

import (
	"maps"
	"slices"
	"strings"

	"fray/lang"
	"fray/rules"
)

// property is something that can be read from a combatant.
type property struct {
	of   lang.Users
	kind kind
	get  func(*rules.World, *rules.Combatant) Value
}

// Users returns a kind of combatant as the table of forms names it.
func Users(k rules.Kind) lang.Users { return 1 << k }

func figure(of lang.Users, get func(*rules.Combatant) int) property {
	return property{of, number, func(_ *rules.World, c *rules.Combatant) Value { return numberOf(get(c)) }}
}

var properties = func() map[string]property {
	type world = rules.World
	type who = rules.Combatant
	all := map[string]property{
		"name":       {lang.Anyone, text, func(_ *world, c *who) Value { return textOf(c.Name) }},
		"kind":       {lang.Anyone, text, func(_ *world, c *who) Value { return textOf(c.Kind.String()) }},
		"side":       {lang.Anyone, text, func(w *world, c *who) Value { return textOf(w.SideName(c.Side)) }},
		"status":     {lang.Anyone, text, func(_ *world, c *who) Value { return textOf(c.Status.String()) }},
		"standing":   {lang.Anyone, boolean, func(_ *world, c *who) Value { return truth(c.Standing()) }},
		"size":       {lang.Anyone, number, func(_ *world, c *who) Value { return numberOf(c.Size) }},
		"full_size":  figure(lang.Anyone, func(c *who) int { return c.Full }),
		"initiative": figure(lang.Anyone, func(c *who) int { return c.Initiative }),
		"points":     figure(lang.Players|lang.Characters, func(c *who) int { return c.Points }),
		"ammo":       {lang.Characters, number, func(w *world, c *who) Value { return numberOf(w.Ammo(c, 0)) }},
		"level":      figure(lang.Squads, func(c *who) int { return c.Level }),
		"hp":         {lang.Squads, text, func(w *world, c *who) Value { return textOf(w.HPBlock(c)) }},
		"attack":     figure(lang.Squads, (*who).AttackBonus),
		"wounded":    figure(lang.Goons, func(c *who) int { return c.Wounded }),
		"elite":      {lang.Goons, boolean, func(_ *world, c *who) Value { return truth(c.Elite()) }},
		"armour": {lang.Anyone &^ lang.Players, unknown, func(_ *world, c *who) Value {
			if c.Kind == rules.KindGoons {
				return textOf(c.Unit.Armour.String())
			}
			return numberOf(c.ArmourNow())
		}},
	}
	for score := rules.STR; score <= rules.Wounds; score++ {
		all[score.String()] = figure(Users(score.Of()), func(c *who) int { return c.Score(score) })
	}
	return all
}()

var lastProperties = map[string]func(*rules.Outcome) Value{
	"skipped": func(o *rules.Outcome) Value { return truth(o.Skipped) },
	"success": func(o *rules.Outcome) Value { return truth(o.Success) },
	"lame":    func(o *rules.Outcome) Value { return truth(o.Lame) },
	"super":   func(o *rules.Outcome) Value { return truth(o.Super) },
	"total":   func(o *rules.Outcome) Value { return numberOf(o.Total) },
	"target":  func(o *rules.Outcome) Value { return numberOf(o.Target) },
	"effect":  func(o *rules.Outcome) Value { return numberOf(o.Effect) },
	"hits":    func(o *rules.Outcome) Value { return numberOf(o.Hits) },
	"damage":  func(o *rules.Outcome) Value { return numberOf(o.Damage) },
	"dropped": func(o *rules.Outcome) Value { return numberOf(o.Dropped) },
	"dice":    func(o *rules.Outcome) Value { return numberOf(o.Dice) },
}

// Properties returns the properties that any of some kinds of combatant have.
func Properties(of lang.Users) (names []string) {
	for name, p := range properties {
		if p.of&of != 0 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// LastProperties returns the properties of `last`.
func LastProperties() []string { return slices.Sorted(maps.Keys(lastProperties)) }

func (c *compiler) property(x *lang.Property) expr {
	name, at := lang.Spelling(x.Name.Key), c.place(x.Name)
	if word, ok := x.X.(*lang.State); ok && word.Word == lang.LastWord {
		get := lastProperties[name]
		if get == nil {
			c.report(at, "last has no property %s%s", x.Name.Name, choices(name, LastProperties()))
			return broken
		}
		return expr{kind: get(&rules.Outcome{}).kind, eval: func(m *machine) Value { return get(&m.world.Last) }}
	}
	scenes := len(c.scenes)
	owner := c.combatant(x.X)
	p, ok := properties[name]
	if !ok {
		c.report(at, "unknown property %s%s", x.Name.Name, lang.DidYouMean(name, maps.Keys(properties)))
		return broken
	}
	of, get := p.of, p.get
	eval := func(m *machine) Value {
		who := owner(m)
		if of&Users(who.Kind) == 0 {
			m.lacks(who, name, at)
		}
		return get(&m.world, who)
	}
	if _, literal := LiteralName(x.X); literal && len(c.scenes) > scenes && !c.guarded && !c.maybe {
		c.scenes[scenes].read = eval
	}
	if name == "hp" {
		return expr{kind: text, eval: func(m *machine) Value {
			v := eval(m)
			m.spendBytes(4*len(v.s), at)
			return v
		}}
	}
	return expr{kind: p.kind, eval: eval}
}

func (m *machine) lacks(who *rules.Combatant, name string, at *lang.Place) {
	if who.Kind == rules.KindPlayer {
		m.fail(at, "%s is a player and keeps their own sheet, so Fray holds no %s for them", who.Name, name)
	}
	m.fail(at, "%s is %s, and has no %s; it has %s", who.Name, who.Kind.Phrase(), name, strings.Join(Properties(Users(who.Kind)), ", "))
}

// choices ends a message with a suggestion or, failing that, the words that would do.
func choices(word string, words []string) string {
	if suggestion := lang.DidYouMean(word, slices.Values(words)); suggestion != "" {
		return suggestion
	}
	return "; choose " + lang.List(words)
}
