package rules

import (
	"cmp"

	"fray/rules/dice"
)

var d100 = dice.D(1, 100)

// bonus returns a characteristic's tens digit.
func (c *Combatant) bonus(s Score) int { return c.Score(s) / 10 }

// soak returns what an explorer's armour stops of a hit with that penetration.
func (c *Combatant) soak(pen int) int { return max(0, c.Armour-pen) }

// objection returns why wargear cannot make an attack in that mode, or "".
func (weapon *Weapon) objection(mode Mode, melee bool) string {
	melee = melee || weapon.Melee
	switch {
	case melee && !weapon.Melee && !weapon.Pistol:
		return "cannot be used in melee: only melee weapons and pistols can"
	case weapon.Heavy && mode != Auto:
		return "is heavy, and fires only on auto"
	case mode == Burst && weapon.Semi == 0:
		return "cannot burst: it has no semi rate"
	case mode == Auto && weapon.Full == 0:
		return "cannot fire on auto: it has no full rate"
	case mode == Auto && melee:
		return "cannot fire on auto in melee"
	}
	return ""
}

// fastest returns the fastest mode that wargear can attack in or, if there is none, Blast.
func (weapon *Weapon) fastest() Mode {
	mode := Auto
	for ; weapon.objection(mode, false) != ""; mode-- {
		if mode == Single {
			return Blast
		}
	}
	return mode
}

// wargear chooses the weapon for a Rogue Trader attack, and its slot if it is carried.
func (w *World) wargear(c *Combatant, a *Attack) (*Weapon, int, error) {
	weapon, slot := a.With, notCarried
	if weapon != nil {
		if slot = c.Slot(weapon.Name); slot != notCarried {
			weapon = c.Weapons[slot]
		}
	} else {
		for slot, weapon := range c.Weapons {
			if weapon.objection(a.Mode, a.Melee) == "" {
				return weapon, slot, nil
			}
		}
		if weapon = c.Weapons[0]; a.Melee && a.Mode == Single {
			weapon = w.issued[RogueTrader].fists
		}
	}
	if why := weapon.objection(a.Mode, a.Melee); why != "" {
		return nil, 0, refuse("with", "the %s %s", weapon.Name, why)
	}
	return weapon, slot, nil
}

func (w *World) rogueAttack(c *Combatant, a *Attack) error {
	switch {
	case a.Mode == Blast:
		return refuse("", "blast is a Traveller attack; %s can attack with an explosive weapon", c.Name)
	case len(a.Targets) > 1:
		return refuse("target", "a Rogue Trader attack takes one target")
	}
	weapon, slot, err := w.wargear(c, a)
	if err != nil {
		return err
	}
	target := &w.people[a.Targets[0]]
	if a.Real != nil {
		if err := cmp.Or(a.Real.checkRogue(), w.checkSaves(target, a.Real.Saves)); err != nil {
			return err
		}
	}
	return w.wield(c, a, weapon, slot, target)
}

func (r *Real) checkRogue() error {
	if len(r.Totals) > 0 {
		return refuse("total", "total is for Traveller actions: give the dice with `rolls`")
	}
	return r.checkCount(1)
}

func (w *World) wield(c *Combatant, a *Attack, weapon *Weapon, slot int, target *Combatant) error {
	if c.Kind == KindGoons {
		return w.goonAttack(c, a, weapon, slot, target)
	}
	return w.explorerAttack(c, a, weapon, target)
}

// rogueAutoAttack attacks in the fastest mode with the first usable weapon.
// Goons attack again with each special weapon.
func (w *World) rogueAutoAttack(c, target *Combatant) error {
	a, common := &Attack{}, len(c.Weapons)
	if c.Unit != nil {
		common -= len(c.Unit.Specials)
	}
	armed := false
	for slot, weapon := range c.Weapons {
		if slot < common && armed || !target.Standing() || c.carriers(slot) == 0 || weapon.Heavy && c.Unit != nil && c.Unit.Mount == NoMount {
			continue
		}
		if a.Mode = weapon.fastest(); a.Mode != Blast {
			armed = true
			if err := w.wield(c, a, weapon, slot, target); err != nil {
				return err
			}
		}
	}
	if armed {
		return nil
	}
	a.Mode = Single
	return w.wield(c, a, w.issued[RogueTrader].fists, notCarried, target)
}

func (w *World) announceWargear(c *Combatant, mode Mode, weapon *Weapon, melee bool, target *Combatant) {
	w.Listen(Attacked{Actor: c.Name, Group: c.Full > 1, Mode: mode, Targets: []string{target.Name}, Weapon: weapon.Name, Melee: melee})
}
