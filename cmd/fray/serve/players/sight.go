// Package players is what the players may see of a game, and the GM's page for their link.
//
// Nothing here passes on a line of the transcript or a whole card. Each event and field that may be shown
// is named, and told in this package's own words. Whatever is not named is dropped.
package players

import (
	"slices"
	"strings"
	"unicode"

	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// The tags with which the GM decides who is seen.
const (
	shownTag  = "Shown"
	hiddenTag = "Hidden"
)

// Sight is who the players can see at one point in a game. The zero Sight is that of a new game.
type Sight struct {
	met []bool // by ID: it has acted or been attacked in plain view. Sights share it, so it is never written through.
}

// Sees reports whether a combatant is in the players' view.
func (s Sight) Sees(c *rules.Combatant) bool {
	if c.Status() == rules.Gone || tagged(c, hiddenTag) {
		return false
	}
	return inParty(c) || tagged(c, shownTag) || s.hasMet(c)
}

func (s Sight) hasMet(c *rules.Combatant) bool { return int(c.ID()) < len(s.met) && s.met[c.ID()] }

// meeting returns the sight after a combatant has acted or been attacked.
func (s Sight) meeting(c *rules.Combatant) Sight {
	if s.hasMet(c) || tagged(c, hiddenTag) {
		return s
	}
	met := make([]bool, max(len(s.met), int(c.ID())+1))
	copy(met, s.met)
	met[c.ID()] = true
	return Sight{met}
}

// namesUnseen reports whether a text has in it the name of someone out of view, as a tag that a rule wrote may.
func (s Sight) namesUnseen(w *rules.World, text string) bool {
	text = spaced(text)
	for id := range rules.ID(w.Len()) {
		c := w.Get(id)
		known := s.Sees(c) || c.Status() == rules.Gone && s.hasMet(c)
		if !known && strings.Contains(text, spaced(c.Name())) {
			return true
		}
	}
	return false
}

// spaced folds a text, and puts one space on each side of each word.
func spaced(text string) string {
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return " " + strings.Join(strings.FieldsFunc(spell.Fold(text), between), " ") + " "
}

// Switch returns the statements that put a combatant in the players' view, or take it out.
func Switch(words *lang.Vocabulary, c *rules.Combatant, visible bool) string {
	name := words.Quote(c.Name())
	show, unhide := "tag "+name+" "+shownTag, "untag "+name+" "+hiddenTag
	switch {
	case !visible:
		return "tag " + name + " " + hiddenTag
	case !tagged(c, hiddenTag):
		return show
	case inParty(c) || tagged(c, shownTag):
		return unhide
	}
	return unhide + "; " + show
}

// IsSwitch reports whether a tag only says who is seen.
func IsSwitch(tag rules.Tag) bool {
	return spell.Same(tag.Text, shownTag) || spell.Same(tag.Text, hiddenTag)
}

func tagged(c *rules.Combatant, text string) bool {
	return slices.ContainsFunc(c.Tags(), func(tag rules.Tag) bool { return spell.Same(tag.Text, text) })
}

// inParty leaves out allied sides, so that a truce gives nothing away.
func inParty(c *rules.Combatant) bool {
	return c.Side() == rules.Players || c.Played() && c.Side() != rules.Enemies
}
