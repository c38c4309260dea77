package rules

import "slices"

// Tag is a condition that the GM has put on a combatant.
type Tag struct {
	Text   string `json:"text"`
	Rounds int    `json:"rounds,omitempty"` // of the holder's own turns still to come; 0 for no end
	DM     int    `json:"dm,omitempty"`     // on its attacks and checks
	Skip   bool   `json:"skip,omitempty"`   // its turns are passed over
}

func (c *Combatant) tagIndex(text string) int {
	return slices.IndexFunc(c.Tags, func(t Tag) bool { return same(t.Text, text) })
}

// tagged returns the DMs of a combatant's tags.
func (w *World) tagged(c *Combatant) (bonus int) {
	for i := range c.Tags {
		bonus += w.mod(c.Tags[i].DM, c.Tags[i].Text)
	}
	return bonus
}

// held returns the tag that passes over the combatant's turns, or nil.
func (c *Combatant) held() *Tag {
	for i := range c.Tags {
		if c.Tags[i].Skip {
			return &c.Tags[i]
		}
	}
	return nil
}

const maxTags = 100

// Tag puts a tag on a combatant, in place of any with the same text.
func (w *World) Tag(id ID, tag Tag) error {
	c := &w.people[id]
	if err := atLeast("rounds", tag.Rounds, 0); err != nil || w.Dry {
		return err
	}
	if i := c.tagIndex(tag.Text); i >= 0 {
		c.Tags = slices.Clone(c.Tags)
		c.Tags[i] = tag
	} else if len(c.Tags) < maxTags {
		c.Tags = append(slices.Clip(c.Tags), tag)
	} else {
		return refuseNow("", "too many tags: the limit is %d on one combatant", maxTags)
	}
	w.Dice.Work += 4 * len(c.Tags)
	if w.Listen != nil {
		w.Listen(Tagged{c.Name, tag})
	}
	return nil
}

// Untag takes a tag off, if it is there.
func (w *World) Untag(id ID, text string) {
	c := &w.people[id]
	if i := c.tagIndex(text); w.Dry {
		return
	} else if i < 0 {
		w.note("No tag on %s: %s", c.Name, text)
	} else {
		w.note("Tag off %s: %s", c.Name, c.Tags[i].Text)
		c.Tags = slices.Concat(c.Tags[:i], c.Tags[i+1:])
	}
}

// ageTags counts one of the combatant's turns against its timed tags.
func (w *World) ageTags(c *Combatant) {
	w.Dice.Work += 4 * len(c.Tags)
	if !slices.ContainsFunc(c.Tags, Tag.timed) {
		return
	}
	var kept []Tag
	for _, tag := range c.Tags {
		if tag.Rounds != 1 {
			tag.Rounds = max(0, tag.Rounds-1)
			kept = append(kept, tag)
		} else if w.Listen != nil {
			w.note("Tag off %s: %s", c.Name, tag.Text)
		}
	}
	c.Tags = kept
}

func (t Tag) timed() bool { return t.Rounds > 0 }
