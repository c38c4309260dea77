package rules

import (
	"cmp"

	"fray/rules/dice"
)

// Hits is damage that was worked out at the table.
type Hits struct {
	Target ID
	// Amounts holds each hit before armour, with Effect and ROF in it. On goons each is a number of hits.
	Amounts       []int
	Mode          Mode
	ROF, Catch    Maybe
	AP            int
	Shotgun, Stun bool
	Saves         []dice.Given
}

func (w *World) checkHits(h *Hits, c *Combatant) error {
	total := 0
	for _, amount := range h.Amounts {
		if err := atLeast("damage", amount, 0); err != nil {
			return err
		}
		total += amount
	}
	area := h.Shotgun || h.Mode == Blast
	switch {
	case c.Kind == KindGoons && total > dice.MaxDice:
		return refuse("damage", "too many hits: the limit is 1,000,000 dice in a roll")
	case c.Kind == KindSquad && !area && h.Mode != Single && !h.ROF.Set:
		return refuse(h.Mode.String(), "%s on a squad needs rof, to know how many grunts it reaches", h.Mode)
	case h.ROF.Set && h.Mode != Burst && h.Mode != Auto:
		return refuse("rof", "rof goes with burst or auto")
	case h.Catch.Set && !area:
		return refuse("catch", "catch goes with blast or shotgun")
	}
	return cmp.Or(h.ROF.atLeast("rof", 1), h.Catch.atLeast("catch", 1), atLeast("ap", h.AP, 0), w.checkSaves(c, h.Saves))
}

// Damage deals hits to anyone who is not gone, even if they are down.
func (w *World) Damage(h *Hits) error {
	c := &w.people[h.Target]
	if err := w.checkHits(h, c); err != nil || w.Dry {
		return err
	}
	if w.Last = (Outcome{}); c.Status == Gone {
		w.skipFor(c, "be damaged", c)
		return nil
	}
	b := blow{ap: h.AP, shotgun: h.Shotgun, stun: h.Stun}
	b.shape(h.Mode, h.ROF.N, h.Mode == Blast, h.Catch)
	m, hits := mark{c, b.floor(c)}, len(h.Amounts)
	if c.Kind == KindGoons {
		hits = 0
		for _, amount := range h.Amounts {
			hits += amount
		}
	}
	w.Last.Hits, w.Last.Success = hits, hits > 0
	if w.Listen != nil {
		w.note("%s on %s", Plural(hits, "hit"), c.Name)
	}
	if c.Kind == KindGoons {
		w.hitGoons(c, hits, h.Saves)
		return nil
	}
	for _, amount := range h.Amounts {
		if c.Kind == KindExplorer {
			w.hitExplorer(c, amount, h.AP)
			continue
		}
		if h.Mode != Auto {
			m.floor = b.floor(c)
		}
		w.land(&b, m, amount, 0)
	}
	return nil
}

// Remove takes a combatant out of the game, even in a Dry world.
func (w *World) Remove(id ID) {
	w.note("Removed %s", w.people[id].Name)
	w.leave(&w.people[id])
}

func (w *World) leave(c *Combatant) {
	w.become(c, Gone, 0)
	c.Wounded, c.totalHP, c.stun = 0, 0, 0
	w.changed(c, nil)
}
