package rules

import (
	"strconv"

	"fray/rules/dice"
)

// Grunt is the stat block of a grunt level.
type Grunt struct {
	HP, Armour int
	Weapons    []*Weapon // one nameless weapon
}

var gruntLevels = [...]Grunt{
	{4, 3, []*Weapon{{Damage: dice.Of(3, 6, 0)}}},
	{5, 8, []*Weapon{{Damage: dice.Of(3, 6, 0)}}},
	{6, 10, []*Weapon{{Damage: dice.Of(4, 6, 0)}}},
	{HP: 7, Weapons: []*Weapon{{Damage: dice.Of(5, 6, 0)}}},
}

// StandardGrunt returns the stat block of a level from 1 to 4 under the house rules.
func (w *World) StandardGrunt(level int) Grunt {
	grunt := gruntLevels[level-1]
	if level == 4 {
		grunt.Armour = w.House[Level4Armour]
	}
	return grunt
}

// grunts returns the HP of a squad's living grunts; other kinds have none.
func (w *World) grunts(c *Combatant) []int32 {
	if c.Kind != KindSquad {
		return nil
	}
	return w.cells[c.hpAt:][:c.Size]
}

// HPBlock returns a squad's HP as "6/6/2".
func (w *World) HPBlock(c *Combatant) string { return w.hpBlock(c, MaxMembers) }

// hpBlock writes a run of more than longest like grunts as "6×40".
func (w *World) hpBlock(c *Combatant, longest int) string {
	var block []byte
	w.Dice.Work += c.Size
	for grunts := w.grunts(c); len(grunts) > 0; {
		run := 1
		for run < len(grunts) && grunts[run] == grunts[0] {
			run++
		}
		for range max(1, run*count(run <= longest)) {
			block = strconv.AppendInt(append(block, '/'), int64(grunts[0]), 10)
		}
		if run > longest {
			block = strconv.AppendInt(append(block, "×"...), int64(run), 10)
		}
		grunts = grunts[run:]
	}
	return string(block[min(1, len(block)):])
}

// shape sets how the blow, which knows whether it is a shotgun's, spreads over a squad.
func (b *blow) shape(mode Mode, rof int, blast bool, catch Maybe) {
	b.mode, b.area, b.reach = mode, blast || b.shotgun, 1
	if b.area {
		b.reach = catch.Or(MaxMembers)
	} else if mode == Burst || mode == Auto {
		b.reach, b.spills = rof, mode == Burst
	}
}

// floor returns the leftmost grunt of a squad that the blow can reach.
func (b *blow) floor(squad *Combatant) int { return max(0, squad.Size-b.reach) }

// hitGrunts deals damage to the grunts from floor rightwards, and returns the
// HP lost. With spill they share it, from the right; otherwise each takes it all.
func (w *World) hitGrunts(c *Combatant, damage, floor int, spill bool) (lost int) {
	grunts, size := w.grunts(c), c.Size
	extra := w.House[GruntKill]
	if spill {
		// The body has no branch on the damage, which would be mispredicted.
		for i := size - 1; i >= floor && (i > c.Size-8 || damage > 0); i-- {
			hp := int(grunts[i])
			taken := min(hp, damage)
			grunts[i], lost = int32(hp-taken), lost+taken
			size -= count(damage >= max(1, hp+extra))
			damage = max(0, damage-hp-extra)
		}
		w.Dice.Work += c.Size - size
	} else if floor < size && damage > 0 {
		w.Dice.Work += size - floor
		size = floor
		for _, hp := range grunts[floor:] {
			lost += min(int(hp), damage)
			if damage < int(hp)+extra {
				grunts[size] = hp - int32(damage)
				size++
			}
		}
	}
	c.totalHP -= lost
	if size > 0 {
		w.thin(c, size)
	} else {
		w.resize(c, size)
	}
	return lost
}

// setGrunts replaces a squad's living grunts. More than its full size enlarges it.
func (w *World) setGrunts(c *Combatant, grunts []int32) error {
	if grow := len(grunts) - c.Full; grow > 0 {
		if err := w.roomFor(grow); err != nil {
			return err
		}
		c.Full, c.hpAt = len(grunts), len(w.cells)
		w.members += grow
		w.cells = append(w.cells, grunts...)
	}
	copy(w.cells[c.hpAt:], grunts)
	c.totalHP = 0
	for _, hp := range grunts {
		c.totalHP += int(hp)
	}
	w.Dice.Work += len(grunts)
	w.resize(c, len(grunts))
	return nil
}
