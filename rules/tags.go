package rules

import (
	"slices"

	"fray/lang/spell"
)

// Tag is a condition that the GM has put on a combatant.
type Tag struct {
	Text   string `json:"text"`
	Rounds int64  `json:"rounds,omitempty"` // of the holder's own turns still to come; 0 for no end
	DM     int64  `json:"dm,omitempty"`     // on its attacks and checks
	Skip   bool   `json:"skip,omitempty"`   // its turns are passed over
}

func (t Tag) timed() bool { return t.Rounds > 0 }

// Tags returns the combatant's tags. The list must not be changed.
func (c *Combatant) Tags() []Tag { return c.tags }

func (c *Combatant) setTags(tags []Tag) {
	c.tags = tags
	c.world.forgetFallen()
	c.touchOverflow()
	c.world.Dice.Work += int64(4 * len(tags))
}

func (c *Combatant) tagIndex(text string) int {
	return slices.IndexFunc(c.tags, func(t Tag) bool { return spell.Same(t.Text, text) })
}

// held returns the tag that passes over the combatant's turns, or nil.
func (c *Combatant) held() *Tag {
	for i := range c.tags {
		if c.tags[i].Skip {
			return &c.tags[i]
		}
	}
	return nil
}

// tag puts a tag on, in place of any with the same text.
func (c *Combatant) tag(tag Tag) error {
	tags := c.world.tagLists.begin(c.tags)
	if i := c.tagIndex(tag.Text); i >= 0 {
		tags[i] = tag
	} else if len(tags) < maxTags {
		tags = append(tags, tag)
	} else {
		return RefuseNow("", "too many tags: the limit is %d on one combatant", maxTags)
	}
	c.setTags(c.world.tagLists.keep(tags))
	if c.Status() == Gone && tag.timed() {
		c.world.relist(c)
	}
	if c.world.Listen != nil {
		c.world.Listen(Tagged{c.Name(), tag})
	}
	return nil
}

// untag takes a tag off, if it is there.
func (c *Combatant) untag(text string) {
	i := c.tagIndex(text)
	if i < 0 {
		c.world.Note("No tag on %s: %s", c.Name(), text)
		return
	}
	off := c.tags[i].Text
	c.setTags(slices.Concat(c.tags[:i], c.tags[i+1:]))
	c.world.Note("Tag off %s: %s", c.Name(), off)
}

// ageTags counts one of the combatant's turns against its timed tags.
func (c *Combatant) ageTags() {
	if !slices.ContainsFunc(c.tags, Tag.timed) {
		c.world.Dice.Work += int64(len(c.tags))
		return
	}
	kept := c.world.tagLists.begin(nil)
	for _, tag := range c.tags {
		if tag.Rounds != 1 {
			tag.Rounds = max(0, tag.Rounds-1)
			kept = append(kept, tag)
		}
	}
	kept = c.world.tagLists.keep(kept)
	for _, tag := range c.tags {
		if tag.Rounds == 1 && c.world.Narrating() {
			c.world.Note("Tag off %s: %s", c.Name(), tag.Text)
		}
	}
	c.setTags(kept)
}
