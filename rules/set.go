package rules

import (
	"cmp"
	"slices"
)

// edit makes one of the GM's direct changes, once err shows it to be legal.
func (w *World) edit(c *Combatant, err error, change func() error) error {
	if err != nil || w.Dry {
		return err
	}
	if c.Status == Gone && c.Kind != KindPlayer {
		return refuseNow("target", "%s is gone; declare it again to bring it back", c.Name)
	}
	if err := change(); err != nil {
		return err
	}
	if w.Listen != nil {
		w.Listen(Edited{w.Card(c.ID)})
	}
	w.changed(c, nil)
	return nil
}

// SetSide moves a combatant to a side, which may be new.
func (w *World) SetSide(id ID, side string) error {
	c := &w.people[id]
	return w.edit(c, nil, func() error {
		if c.Elite() && c.Standing() && c.Side != Players && w.FindSide(side) == Players {
			if err := w.roomForElite(); err != nil {
				return err
			}
		}
		w.changeSide(c, w.side(side, c.Side))
		return nil
	})
}

// SetStatus sets a player's status; everyone else's follows from their figures.
func (w *World) SetStatus(id ID, status Status) error {
	c := &w.people[id]
	return w.edit(c, c.mustBe("", KindPlayer, "setting a status"), func() error {
		w.setStatus(c, status)
		if w.round > 0 && !c.placed {
			w.arrive(c)
		}
		return nil
	})
}

// SetArmour sets the armour of a character, squad or explorer.
func (w *World) SetArmour(id ID, armour int) error {
	c := &w.people[id]
	err := atLeast("armour", armour, 0)
	if c.Kind == KindPlayer || c.Kind == KindGoons {
		err = refuse("", "%s is %s, and has no armour points", c.Name, c.Kind.Phrase())
	}
	return w.edit(c, err, func() error { c.Armour = armour; return nil })
}

// SetProtection sets the armour of goons.
func (w *World) SetProtection(id ID, armour Protection) error {
	c := &w.people[id]
	return w.edit(c, cmp.Or(c.mustBe("", KindGoons, "that armour"), armour.check()), func() error {
		unit := *c.Unit
		unit.Armour, c.Unit = armour, &unit
		return nil
	})
}

// SetScore sets a characteristic's current value; a higher one raises its maximum.
func (w *World) SetScore(id ID, score Score, n int) error {
	c := &w.people[id]
	return w.edit(c, cmp.Or(c.mustBe("", score.Of(), score.String()), atLeast(score.String(), n, 0)), func() error {
		c.Now[score], c.Max[score] = int32(n), max(int32(n), c.Max[score])
		w.settle(c)
		return nil
	})
}

// SetSpill chooses a character's second wound track.
func (w *World) SetSpill(id ID, spill Score) error {
	c := &w.people[id]
	return w.edit(c, cmp.Or(c.mustBe("", KindCharacter, "spill"), checkSpill(spill)), func() error {
		c.Spill = cmp.Or(spill, DefaultSpill(&c.Max))
		return nil
	})
}

// SetHP replaces a squad's living grunts.
func (w *World) SetHP(id ID, block []int) error {
	c := &w.people[id]
	return w.edit(c, c.mustBe("", KindSquad, "hp"), func() error {
		grunts := make([]int32, len(block))
		for i, hp := range block {
			if lowest := 1 - w.House[GruntKill]; hp < lowest || hp > c.HP {
				return refuseNow("hp", "a living grunt of %s has from %d to %d HP, not %d", c.Name, lowest, c.HP, hp)
			}
			grunts[i] = int32(hp)
		}
		return w.setGrunts(c, grunts)
	})
}

// SetSize sets how many of a squad or unit are alive. Newcomers are unhurt.
func (w *World) SetSize(id ID, size int) error {
	c := &w.people[id]
	err := cmp.Or(atLeast("size", size, 0), w.roomFor(size-c.Full))
	if !c.Kind.Group() {
		err = refuse("", "%s is %s, and only squads and goons have a size to set", c.Name, c.Kind.Phrase())
	}
	return w.edit(c, err, func() error {
		if c.Kind == KindSquad {
			kept := w.grunts(c)[:min(size, c.Size)]
			return w.setGrunts(c, slices.Concat(kept, slices.Repeat([]int32{int32(c.HP)}, size-len(kept))))
		}
		if c.Elite() && c.Side == Players && c.Size == 0 && size > 0 {
			if err := w.roomForElite(); err != nil {
				return err
			}
		}
		w.members += max(0, size-c.Full)
		c.Full, c.Wounded = max(c.Full, size), max(0, c.Wounded-max(0, c.Size-size))
		w.resize(c, size)
		return nil
	})
}

// SetWounded sets how many goons of a unit are wounded.
func (w *World) SetWounded(id ID, n int) error {
	c := &w.people[id]
	return w.edit(c, cmp.Or(c.mustBe("", KindGoons, "wounded"), atLeast("wounded", n, 0)), func() error {
		if n > c.Size {
			return refuseNow("wounded", "%s has only %s, so %d cannot be wounded", c.Name, Plural(c.Size, "goon"), n)
		}
		c.Wounded = n
		return nil
	})
}

// SetAmmo sets the rounds in a character's weapon, or its uses if it has no
// magazine or uses is set. With no weapon named it is the first.
func (w *World) SetAmmo(id ID, named *Weapon, uses bool, n int) error {
	c := &w.people[id]
	if err := cmp.Or(c.mustBe("", KindCharacter, "ammo"), atLeast("ammo", n, 0)); err != nil {
		return err
	}
	slot := 0
	if named != nil {
		if slot = c.Slot(named.Name); slot == notCarried {
			return refuse("with", "%s does not carry the %s", c.Name, named.Name)
		}
	}
	var err error
	weapon := c.Weapons[slot]
	switch uses = uses || weapon.Magazine == 0; {
	case uses && weapon.Uses == 0:
		err = refuse("", "the %s has no such ammunition to count", weapon.Name)
	case !uses && n > weapon.Magazine:
		err = refuse("ammo", "the magazine of the %s holds %d, not %d", weapon.Name, weapon.Magazine, n)
	}
	return w.edit(c, err, func() error {
		if uses {
			w.setUses(c, slot, n)
		} else {
			w.setRounds(c, slot, n)
		}
		return nil
	})
}
