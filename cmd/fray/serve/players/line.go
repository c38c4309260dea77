package players

import "fray/rules"

// tone is how a word stands out. It is also a class in the style sheet.
type tone string

const (
	plain tone = "plain"
	good  tone = "good"
	fair  tone = "fair"
	poor  tone = "poor"
	bad   tone = "bad"
	out   tone = "out"
)

// camp is whose side someone is on, without its name. It is also a class in the style sheet.
type camp string

const (
	nobody camp = "nobody"
	party  camp = "party"
	ally   camp = "ally"
	foe    camp = "foe"
)

func campOf(c *rules.Combatant) camp {
	w := c.World()
	switch {
	case inParty(c):
		return party
	case w.Team(c.Side()) == w.Team(rules.Players):
		return ally
	}
	return foe
}

// happening is one item of the log: an action and what came of it, or the like.
type happening struct {
	Heading   string
	Camp      camp // of whoever acts
	Milestone bool // a round begins, or the fight ends
	Lines     []line
}

// line is one thing that came of a happening.
type line struct {
	Text    string
	Aside   string // the party's own figures
	Outcome word

	figures string // these take the place of Aside, if the GM allows them
}

// word is a verdict, or a state of health.
type word struct {
	Text string
	Tone tone
}

// withFigures returns the happening as it reads when the GM allows figures.
func (h happening) withFigures() happening {
	lines := make([]line, len(h.Lines))
	for i, l := range h.Lines {
		if l.figures != "" {
			l.Aside = l.figures
		}
		lines[i] = l
	}
	h.Lines = lines
	return h
}
