package rules

// Team returns the side that another counts as: itself, unless it is an ally.
func (w *World) Team(s Side) Side {
	for w.side(s).allied {
		s = w.sides[s].ally
	}
	return s
}

// Teams yields each side that has had members and counts as itself, with its name.
func (w *World) Teams(yield func(Side, Value) bool) {
	for i := range w.sides {
		if s := &w.sides[i]; s.used && !s.allied && !yield(Side(i), s.name) {
			return
		}
	}
}

// Team returns the side that the combatant counts for.
func (c *Combatant) Team() Side { return Side(c.near[teamCell]) }

func (c *Combatant) putSide(s Side) {
	c.put(sideCell, int64(s))
	c.put(teamCell, int64(c.world.Team(s)))
}

// Ally has one side count as another, for foes, the winner and the head count. A side that is allied to itself stands alone again.
func (w *World) Ally(name, with string) error {
	for _, text := range []string{name, with} {
		if err := CheckName("", text); err != nil {
			return err
		}
	}
	first, second := w.sideNamed(name), w.sideNamed(with)
	for s := second; s != first && w.sides[s].allied; s = w.sides[s].ally {
		if w.sides[s].ally == first {
			return RefuseNow("", "%s already counts as %s", w.SideName(second), w.SideName(first))
		}
	}
	w.sides[first].allied, w.sides[first].ally = first != second, second
	for c := range w.Everyone {
		c.Join(c.Side())
	}
	w.rankings = w.rankings[:0]
	if first == second {
		w.Note("The side %s stands alone", w.SideName(first))
	} else {
		w.Note("The side %s counts as %s", w.SideName(first), w.SideName(second))
	}
	return nil
}

// Alliance is a side that counts as another.
type Alliance struct{ Side, With string }

// Alliances returns each side that counts as another.
func (w *World) Alliances() (all []Alliance) {
	for _, s := range w.sides {
		if s.allied {
			all = append(all, Alliance{s.name.Text(), w.SideName(s.ally)})
		}
	}
	return all
}
