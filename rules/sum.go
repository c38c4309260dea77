package rules

import (
	"slices"

	"fray/rules/prose"
)

// Mod is a named modifier.
type Mod struct {
	Name  string `json:"name"`
	Value int64  `json:"value"`
}

// Sum adds up modifiers. It keeps their names only if someone will read them.
type Sum struct {
	Total  int64
	latest *modList // nil if no names are kept
}

// modList is a modifier and those before it. It never changes, so copies of a Sum share it.
type modList struct {
	Mod
	earlier *modList
}

var noMods = new(modList)

// NamedSum returns an empty sum that keeps its names, for what is prepared.
func NamedSum() Sum { return Sum{latest: noMods} }

// Sum returns an empty sum for this action's working.
func (a *Action) Sum() Sum { return Sum{latest: a.mods} }

func (w *World) sum() Sum {
	if w.Listen != nil {
		return NamedSum()
	}
	return Sum{}
}

// Mods returns the modifiers that are not 0, in order, if their names were kept.
func (s *Sum) Mods() (mods []Mod) {
	for list := s.latest; list != nil && list != noMods; list = list.earlier {
		mods = append(mods, list.Mod)
	}
	slices.Reverse(mods)
	return mods
}

// modsAfter is Mods, after those of some others that are not 0.
func (s Sum) modsAfter(first ...Mod) []Mod {
	all := NamedSum()
	for _, mod := range first {
		all.name(mod)
	}
	all.nameAll(&s)
	return all.Mods()
}

// Add adds a modifier.
func (s *Sum) Add(value int64, name string) {
	s.Total += value
	if s.latest != nil {
		s.name(Mod{name, value})
	}
}

// Name names a modifier that has been put in the Total by hand. A hot rule adds up first, and names only while Narrating.
func (s *Sum) Name(value int64, name string) {
	if s.latest != nil {
		s.name(Mod{name, value})
	}
}

// AddIf adds a modifier if something holds.
func (s *Sum) AddIf(holds bool, value int64, name string) { s.Add(value*OneIf(holds), name) }

// AddSum adds all of another sum.
func (s *Sum) AddSum(other *Sum) {
	s.Total += other.Total
	if s.latest != nil {
		s.nameAll(other)
	}
}

// name is kept out of line so that Add stays small enough to be inlined.
//
//go:noinline
func (s *Sum) name(mod Mod) {
	if mod.Value != 0 {
		s.latest = &modList{mod, s.latest}
	}
}

// nameAll is kept out of line likewise.
//
//go:noinline
func (s *Sum) nameAll(other *Sum) {
	for _, mod := range other.Mods() {
		s.name(mod)
	}
}

// AddTags adds the DMs of the actor's tags, unless the verb that it is part of has counted them.
func (s *Sum) AddTags(a *Action) {
	if len(a.Actor.tags) > 0 {
		s.addTags(a)
	}
}

//go:noinline
func (s *Sum) addTags(a *Action) {
	if a.tagsCounted() {
		return
	}
	for _, tag := range a.Actor.tags {
		s.Add(tag.DM, tag.Text)
	}
}

// AddDM adds the action's own modifier, and what hooks have added to it.
func (s *Sum) AddDM(a *Action) {
	if a.modified {
		s.addDM(a)
	}
}

func (s *Sum) addDM(a *Action) {
	if dm := a.prepared.dm; dm != nil {
		s.Add(a.Number(dm), dm.Modifier)
	}
	if a.World.watched != 0 {
		s.AddSum(&a.hookedDM)
	}
}

// AddExtraDice adds the dice that hooks have given each member, in a pool.
func (s *Sum) AddExtraDice(a *Action) {
	if a.World.watched != 0 {
		s.AddSum(&a.ExtraDice)
	}
}

// WriteMods adds " + 2 aim - 1 prone" to a line.
func WriteMods(p *prose.Writer, mods []Mod) {
	for _, mod := range mods {
		if mod.Value < 0 {
			p.Number(" - ", -mod.Value)
		} else {
			p.Number(" + ", mod.Value)
		}
		if mod.Name != "" {
			p.Put(prose.Plain, " ")
			p.Put(prose.Plain, mod.Name)
		}
	}
}
