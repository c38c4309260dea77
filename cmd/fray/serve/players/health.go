package players

import (
	"fray/interp"
	"fray/rules"
)

// condition is a combatant's status in a word, or nothing if it is standing.
func condition(c *rules.Combatant) word {
	switch status := c.Status(); {
	case status == rules.Standing:
		return word{}
	case status == rules.Stunned:
		return word{status.String(), poor}
	case status != rules.Withdrawn && c.Grouped():
		return word{"wiped out", out}
	default:
		return word{status.String(), out}
	}
}

// healthInWords is all that is told of the health of someone outside the party.
func healthInWords(c *rules.Combatant) word {
	if !c.Standing() || c.Kind().Health == nil {
		return condition(c)
	}
	var now, full int64
	if !interp.Peek(c.World(), func() { now, full = c.Vigour(), c.FullVigour() }) {
		return word{}
	}
	return wordFor(now, full)
}

var unhurt = word{"unhurt", good}

// wordFor parts health into thirds, as the bars of `status` do.
func wordFor(now, full int64) word {
	switch share := float64(now) / float64(max(1, full)); {
	case now >= full:
		return unhurt
	case share > 2.0/3:
		return word{"lightly hurt", fair}
	case share > 1.0/3:
		return word{"hurt", poor}
	}
	return word{"badly hurt", bad}
}
