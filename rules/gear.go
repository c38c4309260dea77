package rules

import (
	"cmp"
	"slices"

	"fray/lang/spell"
)

// Gear is a system's sort of weapon.
type Gear struct {
	Word    string // declares one
	Help    string
	Example string
	Options []*Option
	BuiltIn []*Weapon

	// Standard names the weapon of those who declare none, and Unarmed what is left when all else fails.
	Standard, Unarmed string

	// Shape gives a blow what one of these weapons brings to it, beside its dice.
	Shape func(weapon *Weapon, b *Blow)

	system   *System
	withLike []*Option
	byKey    map[string]*Weapon
}

// Weapon is a piece of gear. It never changes; its holders count their own ammunition.
type Weapon struct {
	Name string
	Entries

	gear  *Gear
	key   string
	value Value
}

// NewWeapon returns a weapon for a Gear's BuiltIn, or one that has no name in the game.
func NewWeapon(name string, entries ...Entry) *Weapon {
	weapon := &Weapon{Name: name, Entries: entries, key: spell.Fold(name)}
	weapon.value = Value{ref: &referent{text: name, weapon: weapon}, typ: WeaponType}
	return weapon
}

// Is returns the entry that gives the option a value.
func (o *Option) Is(v Value) Entry { return Entry{Option: o, Value: v} }

// Of returns the entry that gives the option a figure.
func (o *Option) Of(n int64) Entry { return o.Is(Number(n)) }

// On returns the entry that turns the flag on.
func (o *Option) On() Entry { return o.Is(Truth(true)) }

// AsValue returns the weapon as a Value.
func (weapon *Weapon) AsValue() Value { return weapon.value }

// Gear returns the weapon's sort, or nil if it has no name in the game.
func (weapon *Weapon) Gear() *Gear { return weapon.gear }

// System returns the game that the gear belongs to.
func (g *Gear) System() *System { return g.system }

func (g *Gear) register(system *System) {
	g.withLike = append(slices.Clip(g.Options), Like)
	g.system, g.byKey = system, map[string]*Weapon{}
	for _, weapon := range g.BuiltIn {
		weapon.gear = g
		g.byKey[weapon.key] = weapon
	}
}

// Find returns the built-in weapon of that name, or nil.
func (g *Gear) Find(name string) *Weapon { return g.byKey[spell.Fold(name)] }

// armoury is the weapons that a game has declared.
type armoury struct {
	weapons []*Weapon
	index   map[shelf]int // a cache for a large armoury, which a copy starts without
}

type shelf struct {
	gear *Gear
	key  string
}

// find returns the place of a weapon, or -1.
func (a *armoury) find(wanted shelf) int {
	const few = 16
	if len(a.weapons) <= few {
		return slices.IndexFunc(a.weapons, func(w *Weapon) bool { return w.gear == wanted.gear && w.key == wanted.key })
	}
	if a.index == nil {
		a.index = map[shelf]int{}
	}
	for i := len(a.index); i < len(a.weapons); i++ {
		a.index[shelf{a.weapons[i].gear, a.weapons[i].key}] = i
	}
	if i, found := a.index[wanted]; found {
		return i
	}
	return -1
}

// Stock declares a weapon, in place of any of that name. One with the name of
// its gear's Standard or Unarmed becomes the fallback of its system.
func (w *World) Stock(gearWord, name string, args ...Arg) (*Weapon, error) {
	gear := w.book.Gear(gearWord)
	if gear == nil {
		return nil, Refuse("", "no system declares its gear with %s", Text(gearWord).Quoted())
	}
	if err := CheckName(AboutName, name); err != nil {
		return nil, err
	}
	args, err := w.inherit(gear, args)
	if err != nil {
		return nil, err
	}
	entries, err := w.bind(w.scratch[:0], w.book.GearOptions(gear), args, gear.system, func(word string) error {
		return Refuse(word, "%s has no option %s", gear.Word, word)
	})
	if err != nil {
		return nil, err
	}
	w.scratch = entries
	weapon := w.forge(gear, name, entries)
	w.shelve(weapon)
	return weapon, nil
}

func (w *World) shelve(weapon *Weapon) {
	w.listsTouched = true
	if i := w.armoury.find(shelf{weapon.gear, weapon.key}); i >= 0 {
		w.armoury.weapons[i] = weapon
	} else {
		w.armoury.weapons = append(w.armoury.weapons, weapon)
	}
	w.issue(weapon)
}

// forge makes a weapon. A simulation declares the same one in run after run, and
// the last run's is then still just past the armoury's end; reusing it keeps its holders' attacks prepared.
func (w *World) forge(gear *Gear, name string, entries Entries) *Weapon {
	if stock := w.armoury.weapons; len(stock) < cap(stock) {
		old := stock[:len(stock)+1][len(stock)]
		if old != nil && old.gear == gear && old.Name == name && slices.Equal(old.Entries, entries) {
			return old
		}
	}
	weapon := NewWeapon(name, slices.Clone(entries)...)
	weapon.gear = gear
	return weapon
}

func (w *World) issue(weapon *Weapon) {
	gear := weapon.gear
	if weapon.key != gear.Unarmed && weapon.key != gear.Standard {
		return
	}
	w.changeHouse(houseChange{issued: weapon}, func(h *house) {
		kit := &h.issued[w.campOf(gear.system)]
		if weapon.key == gear.Unarmed {
			kit.unarmed = weapon
		} else {
			kit.standard = []*Weapon{weapon}
		}
	})
}

func (w *World) campOf(system *System) int { return slices.Index(w.book.Systems, system) + 1 }

// Unarmed returns what a gear's users fight with when all else fails.
func (w *World) Unarmed(g *Gear) *Weapon { return w.house.issued[w.campOf(g.system)].unarmed }

// Standard returns the weapon of a gear's users who declare none.
func (w *World) Standard(g *Gear) *Weapon { return w.house.issued[w.campOf(g.system)].standard[0] }

// FindWeapon returns the declared or else built-in weapon of that name, or nil.
func (w *World) FindWeapon(g *Gear, name string) *Weapon {
	// Folding a name allocates, and it is usually written as one of the first few was declared.
	for _, weapon := range w.armoury.weapons[:min(16, len(w.armoury.weapons))] {
		if weapon.gear == g && weapon.Name == name {
			return weapon
		}
	}
	return w.weaponAt(shelf{g, spell.Fold(name)})
}

func (w *World) weaponAt(at shelf) *Weapon {
	if at.gear == nil {
		return nil
	}
	if i := w.armoury.find(at); i >= 0 {
		return w.armoury.weapons[i]
	}
	return at.gear.byKey[at.key]
}

// Stocked returns the weapons that the game has declared. The list must not be changed.
func (w *World) Stocked() []*Weapon { return w.armoury.weapons }

// Weapons returns every weapon that has a name now, the built-in names first, and namesakes together.
func (w *World) Weapons() (all []*Weapon) {
	for _, system := range w.book.Systems {
		if system.Gear != nil {
			for _, weapon := range system.Gear.BuiltIn {
				all = append(all, w.weaponAt(shelf{system.Gear, weapon.key}))
			}
		}
	}
	for _, weapon := range w.armoury.weapons {
		if weapon.gear.byKey[weapon.key] == nil {
			all = append(all, weapon)
		}
	}
	first := map[string]int{}
	for i, weapon := range slices.Backward(all) {
		first[weapon.key] = i
	}
	slices.SortStableFunc(all, func(a, b *Weapon) int {
		return cmp.Or(first[a.key]-first[b.key], w.campOf(a.gear.system)-w.campOf(b.gear.system))
	})
	w.Dice.Work += int64(8 * len(all))
	return all
}

// suits reports whether a system's rules can use the weapon. One of no gear must have what that system's gear requires.
func (weapon *Weapon) suits(system *System) bool {
	if weapon.gear != nil {
		return weapon.gear.system == system
	}
	isMissing := func(o *Option) bool { return o.Required && !weapon.Has(o) }
	return system != nil && system.Gear != nil && !slices.ContainsFunc(system.Gear.Options, isMissing)
}

// findArms returns the weapon of a system that a value is, or names.
func (w *World) findArms(o *Option, v Value, system *System) (Value, error) {
	if weapon := v.Weapon(); weapon != nil && (o.AnyGear || weapon.suits(system)) {
		return v, nil
	}
	v = v.AsText()
	if err := o.needs(TextType, v); err != nil {
		return v, err
	}
	var gears []*Gear
	if system != nil && system.Gear != nil {
		gears = []*Gear{system.Gear}
		if weapon := w.FindWeapon(system.Gear, v.Text()); weapon != nil {
			return weapon.value, nil
		}
	}
	for _, other := range w.book.Systems {
		if o.AnyGear && other.Gear != nil {
			gears = append(gears, other.Gear)
			if weapon := w.FindWeapon(other.Gear, v.Text()); weapon != nil {
				return weapon.value, nil
			}
		}
	}
	if gears == nil {
		return v, Refuse(o.Word, "there are no weapons here for %s to name", o.Word)
	}
	return v, w.unknownWeapon(o, v, gears[0])
}

func (w *World) unknownWeapon(o *Option, name Value, gear *Gear) error {
	var names []string
	for _, weapon := range w.Weapons() {
		if weapon.gear == gear {
			names = append(names, weapon.Name)
		} else if weapon.key == spell.Fold(name.Text()) {
			return RefuseWord(o.Word, name.Text(), "the %s belongs to %s; declare one for %s with `%s`",
				weapon.Name, weapon.gear.system.Name, gear.system.Name, gear.Word)
		}
	}
	word := spell.Standard(spell.Fold(name.Text()))
	takesBoth := func(v *Verb) bool {
		takesWeapon := slices.Contains(v.Options, o) || v.Manner == Acts && v.Option(o.Word) != nil
		return takesWeapon && v.Option(word) != nil
	}
	if slices.ContainsFunc(w.book.Verbs, takesBoth) {
		return RefuseWord(o.Word, name.Text(), "%s is an option, not a weapon: write it without `%s`", word, o.Word)
	}
	hint := spell.DidYouMean(name.Text(), slices.Values(names))
	if hint == "" {
		hint = "; declare it with `" + gear.Word + " " + w.book.quote(name) + " damage DICE`"
	}
	return RefuseWord(o.Word, name.Text(), "unknown weapon %s%s", name.Quoted(), hint)
}

// quote writes a name for a declaration, where a bare verb would make an action of it.
func (b *Rulebook) quote(name Value) string {
	word := spell.Fold(name.Text())
	if slices.ContainsFunc(b.Verbs, func(v *Verb) bool { return v.Manner == Acts && (v.Word == word || slices.Contains(v.Aliases, word)) }) {
		return name.Literal()
	}
	return name.Quoted()
}

// UnknownWeapon returns the refusal of a name that no system has a weapon of, or nil if one has. It follows the word of some option.
func (w *World) UnknownWeapon(option, name string) error {
	_, err := w.findArms(&Option{Word: option, AnyGear: true}, Text(name), nil)
	return err
}
