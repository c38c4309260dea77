package rules

import (
	"slices"
)

// blow is how a Traveller hit lands.
type blow struct {
	ap, reach                   int // reach is in grunts
	mode                        Mode
	area, spills, shotgun, stun bool
}

// land takes armour off one hit and deals the rest, which is no less than least.
func (w *World) land(b *blow, m mark, harm, least int) {
	target, size := m.Combatant, m.Size
	soaked := max(0, target.ArmourNow()<<count(b.shotgun)-b.ap)
	damage := max(least, harm-soaked)
	var was *Vitals
	if w.Listen != nil {
		was = w.reportBlow(b, target, harm, soaked, damage)
	}
	switch {
	case target.Kind == KindSquad:
		w.Last.Damage += w.hitGrunts(target, damage, m.floor, b.spills)
	case target.Kind == KindPlayer:
		w.Last.Damage += damage
		return
	case b.stun:
		w.Last.Damage += w.stunCharacter(target, damage)
	default:
		w.Last.Damage += w.woundCharacter(target, damage)
	}
	w.Last.Dropped += size - target.Size
	w.changed(target, was)
}

func (w *World) reportBlow(b *blow, target *Combatant, harm, soaked, damage int) *Vitals {
	w.Listen(Damaged{Target: target.Name, Roll: w.damageRoll, Mods: w.mods, Harm: harm, Armour: target.ArmourNow(), Doubled: b.shotgun, AP: b.ap, Stun: b.stun,
		Soaked: soaked, Total: damage, Minimum: damage > max(0, harm-soaked), Reported: target.Kind == KindPlayer})
	return w.vitals(target)
}

// tracks returns a character's characteristics in the order that damage takes them.
func (c *Combatant) tracks() [3]Score { return [3]Score{END, c.Spill, STR + DEX - c.Spill} }

func (c *Combatant) lose(s Score, damage int) (lost int) {
	lost = min(damage, c.Score(s))
	c.Now[s&15] -= int32(lost)
	return lost
}

func (w *World) woundCharacter(c *Combatant, damage int) (lost int) {
	lost = c.lose(END, damage)
	lost += c.lose(c.Spill, damage-lost)
	lost += c.lose(STR+DEX-c.Spill, damage-lost)
	if c.felled() {
		w.settle(c)
	}
	return lost
}

// felled reports whether END and one other physical characteristic are at 0.
func (c *Combatant) felled() bool { return c.Now[END]|min(c.Now[STR], c.Now[DEX]) == 0 }

func (w *World) stunCharacter(c *Combatant, damage int) (lost int) {
	lost = c.lose(END, damage)
	c.stun = max(c.stun, damage-lost)
	w.settle(c)
	return lost
}

// settle works out a character's or explorer's status from its figures.
func (w *World) settle(c *Combatant) {
	status := Standing
	switch {
	case c.Kind == KindExplorer:
		status = Down * Status(count(c.Now[Wounds] == 0))
	case c.felled():
		status, c.stun = Down+Status(count(c.Now[STR]|c.Now[DEX] == 0)), 0
	case c.stun > 0:
		status = Stunned
	}
	if status != c.Status {
		w.setStatus(c, status)
	}
}

// changed follows any change to a combatant's health: it tells the listener
// and the rankings, and ends the command of a leader who has stopped standing.
func (w *World) changed(c *Combatant, was *Vitals) {
	if was != nil || c.leading || len(w.rankings) > 0 {
		w.followChange(c, was)
	}
}

func (w *World) followChange(c *Combatant, was *Vitals) {
	if w.rerank(c); was != nil {
		w.reportChange(c, was)
	}
	if c.leading && !c.Standing() {
		w.loseCommand(c)
	}
}

// Heal restores points: a character's in the reverse order of damage, a
// squad's living grunts from the left, an explorer's Wounds, or wounded goons.
// With no amount it heals fully, which also wakes the stunned.
func (w *World) Heal(id ID, amount Maybe) error {
	c := &w.people[id]
	if err := amount.atLeast("heal", 0); err != nil || w.Dry {
		return err
	}
	left := amount.Or(MaxFigure * MaxMembers)
	restore := func(now *int32, full int) {
		gain := min(left, full-int(*now))
		*now, left = *now+int32(gain), left-gain
	}
	was := w.vitals(c)
	switch {
	case c.Kind == KindPlayer:
		w.note("%s keeps their own sheet: nothing changes", c.Name)
		return nil
	case c.Status >= Dead || c.Kind.Group() && c.Size == 0:
		w.note("No healing for %s: %s", c.Name, c.Status)
		return nil
	case c.Kind == KindCharacter:
		tracks := c.tracks()
		for _, s := range slices.Backward(tracks[:]) {
			restore(&c.Now[s], int(c.Max[s]))
		}
		c.stun *= count(amount.Set)
		w.settle(c)
	case c.Kind == KindExplorer:
		restore(&c.Now[Wounds], int(c.Max[Wounds]))
		w.settle(c)
	case c.Kind == KindSquad:
		c.totalHP += left
		for i := range w.grunts(c) {
			restore(&w.cells[c.hpAt+i], c.HP)
		}
		c.totalHP -= left
		w.Dice.Work += c.Size
	default:
		c.Wounded = max(0, c.Wounded-left)
	}
	w.note("Healing %s", c.Name)
	w.changed(c, was)
	return nil
}
