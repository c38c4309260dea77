package rules

import (
	"slices"
	"strconv"
)

// Setting is a house rule that a game can change. Its Option is a figure or a choice, and its Help says what it means.
type Setting struct {
	Option
	// Eased returns the value under which these combatants could be declared as they are, for an export.
	Eased func(value int64, people []*Combatant) int64

	// Changed follows a change to it.
	Changed func(w *World)

	// Later lists it after the others, so that a listing from before it came is the start of today's.
	Later bool

	number int
}

// Written returns a value of the setting as a script writes it.
func (s *Setting) Written(value int64) string {
	if s.Takes == Choice {
		return s.Choices[value]
	}
	return strconv.FormatInt(value, 10)
}

// house is the settings, and the weapons that everyone falls back on. It is
// replaced, never changed, so a prepared action can tell that it still holds.
type house struct {
	settings  []int64 // by number
	issued    []kit   // by camp
	drawsLots bool    // for ties
}

// kit is what a system's combatants use if they have nothing else.
type kit struct {
	unarmed  *Weapon
	standard []*Weapon // one weapon, as the list of those who declare none
}

func defaultHouse(book *Rulebook) *house {
	h := &house{settings: make([]int64, registry.settings+1), issued: make([]kit, len(book.Systems)+1)}
	for _, setting := range book.Settings {
		h.settings[setting.number] = setting.Default
	}
	for i, system := range book.Systems {
		if gear := system.Gear; gear != nil {
			h.issued[i+1] = kit{gear.Find(gear.Unarmed), []*Weapon{gear.Find(gear.Standard)}}
		}
	}
	return h
}

func (h *house) clone() *house {
	return &house{slices.Clone(h.settings), slices.Clone(h.issued), h.drawsLots}
}

// houseChange names a change to a house: a setting's value, or a weapon that is issued.
type houseChange struct {
	from    *house
	setting *Setting
	value   int64
	issued  *Weapon
}

// changeHouse replaces the house with an altered copy. A simulation makes the same
// change in run after run; giving it the last run's house keeps everyone's attacks prepared.
func (w *World) changeHouse(change houseChange, alter func(*house)) {
	const few = 64
	change.from = w.house
	changed := w.houses[change]
	if changed == nil {
		changed = w.house.clone()
		alter(changed)
		changed.drawsLots = changed.settings[ties.number] != ties.Default
		if w.houses == nil || len(w.houses) == few {
			w.houses = map[houseChange]*house{}
		}
		w.houses[change] = changed
	}
	w.house = changed
}

// Setting returns the value of one of the rulebook's settings: a figure, or the index of a choice.
func (w *World) Setting(s *Setting) int64 { return w.house.settings[s.number] }

// SetRule changes a house rule from now on. Stat blocks already declared stay as they are.
func (w *World) SetRule(name string, value Value) error {
	setting := w.book.Setting(name)
	if setting == nil {
		return Refuse("", "unknown rule %s", Text(name).Quoted())
	}
	e, err := w.accept(&setting.Option, Arg{Value: value}, nil)
	if err != nil {
		return err
	}
	change := houseChange{setting: setting, value: e.cellValue()}
	w.changeHouse(change, func(h *house) { h.settings[setting.number] = change.value })
	if setting.Changed != nil {
		setting.Changed(w)
	}
	if w.Narrating() {
		w.Note("House rule: %s %s", name, setting.Written(change.value))
	}
	return nil
}
