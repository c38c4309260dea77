package rules

import (
	"cmp"
	"slices"
)

// Protection is the armour of goons.
type Protection uint8

const (
	Unarmoured Protection = iota
	Poor
	Flak
	Carapace
	PowerArmour // named only to be refused
)

// ProtectionNames are the words for each Protection.
var ProtectionNames = []string{"none", "poor", "flak", "carapace", "power"}

func (p Protection) String() string { return ProtectionNames[p] }

func (p Protection) check() error {
	if p == PowerArmour {
		return refuse("armour", "goons cannot have power armour: theirs is none, poor, flak or carapace")
	}
	return nil
}

// Mount is what a unit fires heavy weapons from.
type Mount uint8

const (
	NoMount Mount = iota
	Tripod
	Harness
	Vehicle
)

// MountNames are the words for each Mount.
var MountNames = []string{"", "tripod", "harness", "vehicle"}

func (m Mount) String() string { return MountNames[m] }

// Field is something that goons are good at.
type Field struct {
	Name   string `json:"name"`
	Narrow bool   `json:"narrow,omitempty"`
}

// Special is a weapon that some of a unit carry in place of the common ones.
type Special struct {
	Weapon *Weapon
	Count  int
}

// Unit is the lasting traits of some goons.
type Unit struct {
	Soldiers, Elite, Xenos, Kroot, Speed, Drugged bool

	Armour   Protection
	Mount    Mount
	Fields   []Field
	Flaws    []string
	Specials []Special // these weapons end the combatant's Weapons, in this order
}

// Goons declares a unit of goons.
type Goons struct {
	Name, Side string // the side defaults to players
	Size       int
	Weapons    []*Weapon // the common ones
	Unit
}

// AddGoons declares a unit of goons.
func (w *World) AddGoons(d *Goons) (ID, error) {
	unit := d.Unit
	unit.Xenos = unit.Xenos || unit.Kroot
	unit.Elite = unit.Elite || unit.Xenos
	if err := cmp.Or(atLeast("size", d.Size, 1), unit.check(d.Size)); err != nil {
		return Nobody, err
	}
	if unit.Elite && (d.Side == "" || w.FindSide(d.Side) == Players) {
		if err := w.roomForElite(); err != nil {
			return Nobody, err
		}
	}
	weapons := d.Weapons
	if len(weapons) == 0 {
		weapons = w.issued[RogueTrader].rifle
	}
	for _, special := range unit.Specials {
		if slices.ContainsFunc(weapons, func(other *Weapon) bool { return same(other.Name, special.Weapon.Name) }) {
			return Nobody, refuse("special", "the unit already carries the %s: a special weapon is listed once, and is not the common one", special.Weapon.Name)
		}
		weapons = append(slices.Clip(weapons), special.Weapon)
	}
	c, err := w.enlist(d.Name, KindGoons, d.Size, weapons)
	if err != nil {
		return Nobody, err
	}
	c.Unit = &unit
	return w.admit(c, w.side(d.Side, Players)), nil
}

func (u *Unit) check(size int) error {
	about := func(f Field) string { return [...]string{"broad", "narrow"}[count(f.Narrow)] }
	switch {
	case len(u.Fields) > 1 && !u.Elite:
		return refuse(about(u.Fields[1]), "normal goons have one field; only elite goons have more, up to three")
	case len(u.Fields) > 3:
		return refuse(about(u.Fields[3]), "elite goons have at most three fields")
	case len(u.Flaws) > 3:
		return refuse("flaw", "a unit of goons has at most three flaws")
	case u.Speed && !u.Xenos:
		return refuse("speed", "only xenos have speed: add `xenos` or `kroot`")
	case len(u.Specials) > maxListed:
		return refuse("special", "too many special weapons: the limit is 1,000 for one unit")
	}
	for i, field := range u.Fields {
		if u.field(field.Name) != &u.Fields[i] {
			return refuse(about(field), "the field %s is given twice", field.Name)
		}
	}
	for i, flaw := range u.Flaws {
		if slices.ContainsFunc(u.Flaws[:i], func(other string) bool { return same(other, flaw) }) {
			return refuse("flaw", "the flaw %s is given twice: a unit's flaws must differ", flaw)
		}
	}
	for _, special := range u.Specials {
		if err := atLeast("special", special.Count, 1); err != nil {
			return err
		}
		if size -= special.Count; size < 0 {
			return refuse("special", "there are more special weapons than goons to carry them")
		}
	}
	return u.Armour.check()
}

// Elite reports whether the combatant is an elite unit of goons.
func (c *Combatant) Elite() bool { return c.Unit != nil && c.Unit.Elite }

// roomForElite refuses one more standing elite unit on the players' side, if that is over the cap.
func (w *World) roomForElite() error {
	units := 0
	for i := range w.people {
		c := &w.people[i]
		units += count(c.Side == Players && c.Standing() && c.Elite())
	}
	w.Dice.Work += len(w.people) / 8
	if limit := w.House[EliteCap]; units >= limit {
		return refuseNow("", "the players may hold at most %s; `rule elite_cap %d` allows another", Plural(limit, "standing elite unit"), units+1)
	}
	return nil
}

func (u *Unit) field(name string) *Field {
	for i := range u.Fields {
		if same(u.Fields[i].Name, name) {
			return &u.Fields[i]
		}
	}
	return nil
}

// carriers returns how many living members attack with the weapon in a slot.
// Those with special weapons fall last, the first declared last of all.
func (c *Combatant) carriers(slot int) int {
	left := c.Size
	if slot == notCarried || c.Unit == nil {
		return left
	}
	for i, special := range c.Unit.Specials {
		if slot == len(c.Weapons)-len(c.Unit.Specials)+i {
			return min(left, special.Count)
		}
		left = max(0, left-special.Count)
	}
	return left
}

// Wound marks n more goons of a unit as wounded.
func (w *World) Wound(id ID, n int) error {
	c := &w.people[id]
	if err := cmp.Or(c.mustBe("target", KindGoons, "wound"), atLeast("wound", n, 0)); err != nil || w.Dry {
		return err
	}
	was := w.vitals(c)
	c.Wounded = min(c.Size, c.Wounded+n)
	w.note("Wounding %s", c.Name)
	w.changed(c, was)
	return nil
}
