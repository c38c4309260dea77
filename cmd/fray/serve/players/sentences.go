package players

import (
	"cmp"
	"fmt"
	"strings"

	"fray/lang/spell"
	"fray/rules"
	"fray/rules/dice"
)

// does returns a combatant's name, and the form of a verb that agrees with it.
func does(c *rules.Combatant, one, many string) string {
	return c.Name() + " " + spell.Agreeing(c.FullSize(), one, many)
}

var firing = map[rules.Mode]string{rules.Burst: " a burst", rules.Auto: " full auto", rules.Blast: " a blast"}

func attackSentence(e rules.Attacked, targets []string) string {
	verb, manner := "fire", firing[e.Mode]
	switch {
	case e.Melee && e.Mode != rules.Burst:
		verb, manner = "strike", ""
	case e.Thrown:
		verb = "throw"
	}
	if !e.Group {
		verb += "s"
	}
	text := e.Actor + " " + verb + manner
	if len(targets) > 0 {
		text += " at " + spell.All(targets)
	}
	if e.Weapon != "" {
		text += " (" + e.Weapon + ")"
	}
	return text
}

// verbSentence writes a script's own verb as the transcript does, since it may be any word.
func verbSentence(a *rules.Action, targets []string) string {
	verb := a.Verb()
	text := a.Actor.Name() + ": " + verb.Word
	if verb.Event == rules.AttackEvent {
		text = does(a.Actor, "attacks", "attack")
	} else if !verb.Added {
		text = does(a.Actor, verb.Word+"s", verb.Word)
	}
	if len(targets) > 0 {
		text += " " + spell.All(targets)
	}
	return text
}

func arrivalSentence(arrivals []*rules.Combatant) string {
	if len(arrivals) == 1 {
		return does(arrivals[0], "appears", "appear")
	}
	var names []string
	for _, c := range arrivals {
		names = append(names, c.Name())
	}
	return spell.All(names) + " appear"
}

func statusSentence(c *rules.Combatant) string {
	switch c.Status() {
	case rules.Standing:
		return does(c, "is", "are") + " back in the fight"
	case rules.Withdrawn:
		return does(c, "withdraws", "withdraw")
	}
	return does(c, "is ", "are ") + condition(c).Text
}

// verdict is coloured as the players would feel it.
func verdict(by *rules.Combatant, success bool, yes, no string) word {
	switch {
	case !success:
		return word{no, out}
	case campOf(by) == foe:
		return word{yes, bad}
	}
	return word{yes, good}
}

func successes(n int64) string { return fmt.Sprint(n, spell.Agreeing(n, " success", " successes")) }

// ownDice returns the faces of a roll, if it is the party's.
func ownDice(by *rules.Combatant, roll *dice.Roll) string {
	if roll == nil || !inParty(by) {
		return ""
	}
	return faces(roll)
}

func faces(roll *dice.Roll) string {
	return roll.Dice + " " + strings.Replace(roll.Shown(), "given ", "", 1)
}

// rollLine keeps the total and the target with the figures: modifiers come of an enemy's level, size and defences.
func rollLine(text string, by *rules.Combatant, j rules.Judgement, outcome word) line {
	l := line{Text: text, Aside: ownDice(by, j.Roll), Outcome: outcome}
	if j.Pool {
		l.figures = successes(j.Hits)
	} else {
		l.figures = strings.TrimPrefix(fmt.Sprintf("%s, %d vs %d", l.Aside, j.Total, j.Target), ", ")
	}
	return l
}

func checkLine(a *rules.Action, j rules.Judgement) line {
	skill := strings.ReplaceAll(a.Deed().Skill, "_", " ")
	text := does(a.Actor, "rolls ", "roll ") + cmp.Or(skill, "a check")
	if j.Pool {
		return line{Text: text, Outcome: word{successes(j.Hits), plain}}
	}
	return rollLine(text, a.Actor, j, verdict(a.Actor, j.Success, "success", "failure"))
}

// reportedLine tells someone who keeps their own sheet what to take off it.
func reportedLine(c *rules.Combatant, e rules.Damaged) line {
	if !inParty(c) {
		return line{Text: does(c, "is hit", "are hit"), figures: fmt.Sprint(e.Total, " damage")}
	}
	notes := []string{"before armour"}
	if e.AP > 0 {
		notes = append(notes, fmt.Sprint(e.Piercing, " ", e.AP))
	}
	if e.Doubled {
		notes = append(notes, "armour doubled")
	}
	if e.Stun {
		notes = append(notes, "stun")
	}
	return line{Text: fmt.Sprint(c.Name(), " takes ", e.Total, " damage"), Aside: strings.Join(notes, ", ")}
}

// hitLine tells what a hit has done. Those that are counted in hits, and not points, have no Damaged.
func hitLine(c *rules.Combatant, e rules.Changed, hit *rules.Damaged) line {
	if e.Before == e.After {
		return line{Text: does(c, "takes", "take") + " no harm"}
	}
	l := healthLine(c, e)
	switch {
	case hit != nil && inParty(c):
		l.Text = fmt.Sprint(does(c, "takes ", "take "), hit.Total, " damage")
	case e.Group && e.After.Size < e.Before.Size:
		l.Text = does(c, "takes", "take") + " losses"
	default:
		l.Text = does(c, "is", "are") + " hit"
	}
	if l.Outcome == unhurt { // it has lost something other than vigour, as when goons are only wounded
		l.Outcome = word{}
	}
	if hit != nil && !inParty(c) {
		l.figures = fmt.Sprint(hit.Total, " damage, ", l.figures)
	}
	return l
}

// changeLine tells of a change of health that is not a hit.
func changeLine(c *rules.Combatant, e rules.Changed, verb *rules.Verb) line {
	l := healthLine(c, e)
	l.Text = c.Name()
	if verb.Word == "heal" {
		l.Text = does(c, "is", "are") + " healed"
	}
	return l
}

// healthLine gives only the health that is left: what went before may be from a time out of view.
func healthLine(c *rules.Combatant, e rules.Changed) line {
	left := "now " + cmp.Or(e.After.Health, "none")
	if inParty(c) {
		return line{Aside: left, Outcome: word{condition(c).Text, bad}}
	}
	return line{figures: left, Outcome: healthInWords(c)}
}
