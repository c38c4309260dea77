package rules

import (
	"errors"
	"fmt"
	"slices"
)

// checkSystems refuses systems that lack something, or that could not share a Rulebook. The registry must be locked.
func checkSystems(systems []*System) error {
	declarations, settings, verbs := []string{Player.Word}, []string{}, slices.Clone(handVerbs)
	marks := registry.marks
	for _, system := range systems {
		if err := system.check(); err != nil {
			return err
		}
		for _, kind := range system.Kinds {
			declarations = append(declarations, kind.Word)
		}
		if system.Gear != nil {
			declarations = append(declarations, system.Gear.Word)
		}
		for _, setting := range system.Settings {
			settings = append(settings, setting.Word)
		}
		for _, mark := range system.Marks {
			marks += int(OneIf(mark.bit == 0))
		}
		verbs = append(verbs, system.Verbs...)
	}
	if marks > maxMarks {
		return fmt.Errorf("too many marks: the limit is %d among all systems", maxMarks)
	}
	return errors.Join(checkDistinct("declaration", declarations), checkDistinct("setting", settings), checkManners(verbs))
}

// checkCells refuses a kind whose stats are not all near, or two of which are in one cell, or whose armour is in none.
func checkCells(kinds []*Kind) error {
	for _, kind := range kinds {
		if kind.cells > nearCells {
			return fmt.Errorf("the kind %s has too many stats: they take %d cells, and the limit is %d",
				kind.Word, kind.cells-coreCells, nearCells-coreCells)
		}
		var holders [nearCells]*Stat
		for _, s := range kind.Stats {
			for cell := s.cell; cell >= coreCells && cell < s.cell+s.width(); cell++ {
				if holders[cell] != nil && holders[cell] != s {
					return fmt.Errorf("two stats of the kind %s are in cell %d", kind.Word, cell)
				}
				holders[cell] = s
			}
		}
		for _, cell := range []Cell{kind.Armour, kind.ExtraArmour} {
			if cell != AnyCell && !slices.ContainsFunc(kind.Stats, func(s *Stat) bool { return s.Cell == cell }) {
				return fmt.Errorf("the kind %s has its armour in cell %d, which none of its stats has chosen", kind.Word, cell)
			}
		}
	}
	return nil
}

const maxMarks = 64 // the bits of Marks

func checkDistinct(what string, words []string) error {
	for i, word := range words {
		if slices.Contains(words[:i], word) {
			return fmt.Errorf("two systems have the %s %s", what, word)
		}
	}
	return nil
}

// checkManners refuses verbs that share a word, and so a statement, but are not written the same way round.
func checkManners(verbs []*Verb) error {
	for i, verb := range verbs {
		for _, earlier := range verbs[:i] {
			if earlier.Word == verb.Word && (earlier.Manner == Acts) != (verb.Manner == Acts) {
				return fmt.Errorf("one verb %s comes after a name, and another before", verb.Word)
			}
		}
	}
	return nil
}

func (s *System) check() error {
	if s == nil || hasNil(s.Kinds) || hasNil(s.Verbs) || hasNil(s.Settings) || hasNil(s.Marks) || hasNil(s.PlayerStats) {
		return errors.New("a system, and each of its kinds, verbs, settings, marks and stats, must not be nil")
	}
	if slices.ContainsFunc(s.PlayerStats, hasCoreCell) {
		return fmt.Errorf("%s gives players a stat whose Cell comes before FirstCell", s.Name)
	}
	if s.Gear != nil && (hasNil(s.Gear.Options) || hasNil(s.Gear.BuiltIn)) {
		return fmt.Errorf("the gear of %s has a nil option or weapon", s.Name)
	}
	for _, kind := range s.Kinds {
		switch {
		case kind.Word == "" || kind.Take == nil || kind.Health == nil || kind.Initiative == nil || kind.Initiative.Dice == nil:
			return fmt.Errorf("each kind of %s needs a Word, Take, Health and Initiative", s.Name)
		case hasNil(kind.Stats):
			return fmt.Errorf("the kind %s has a nil stat", kind.Word)
		case slices.ContainsFunc(kind.Stats, hasCoreCell):
			return fmt.Errorf("the kind %s has a stat whose Cell comes before FirstCell", kind.Word)
		case slices.Contains(kind.Stats, Carried) && !s.hasStandardWeapon():
			return fmt.Errorf("the kind %s carries weapons, so %s needs Gear whose Standard is built in", kind.Word, s.Name)
		}
	}
	for _, verb := range s.Verbs {
		if verb.Word == "" || verb.Prepare == nil || hasNil(verb.Options) {
			return fmt.Errorf("each verb of %s needs a Word, a Prepare and options that are not nil", s.Name)
		}
	}
	return nil
}

func (s *System) hasStandardWeapon() bool {
	return s.Gear != nil && slices.ContainsFunc(s.Gear.BuiltIn, func(weapon *Weapon) bool { return weapon.key == s.Gear.Standard })
}

func hasCoreCell(s *Stat) bool { return s.Cell != AnyCell && s.Cell < FirstCell }

func hasNil[T any](list []*T) bool { return slices.Contains(list, nil) }
