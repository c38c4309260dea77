package sheet

import (
	"fmt"
	"strings"

	"fray/lang/spell"
)

const dicePattern = `(\d{0,4})d(d|\d{1,3})?\b|(\d{0,4})d(\d{1,3})`

var (
	hasDice     = spell.PatternOf(`(?i)\b\d{1,4}d(?:d|\d{1,3})?[eirx]?\b|\bd(?:3|5|6|10)\b`)
	leadingDice = spell.PatternOf(`(?i)^(?:` + dicePattern + `)`)
	addend      = spell.PatternOf(`(?i)^\s*([+-])\s*(\d{1,6}|sb\b)(d?)`)
	damageType  = spell.PatternOf(`(?i)^\(?(e|i|r|x|energy|impact|rending|explosive)\)?$`)
	footnotes   = strings.NewReplacer("†", "", "‡", "", "¹", "")
	spacedDice  = spell.PatternOf(`(?i)^(\d+) d ?(\d)`)
)

// readDamage reads `3D-3`, `2DD`, `1d5 + 3R` or a flat figure. Prose leaves the weapon without damage.
func (w *weapon) readDamage(text string) {
	w.written = text
	text = spacedDice().ReplaceAllString(plain(footnotes.Replace(text)), "${1}d$2")
	if flat, ok := number(text); ok {
		w.plus, w.hasDamage = flat, flat > 0
		return
	}
	start := hasDice().FindStringIndex(text)
	if leadingDice().MatchString(text) && strings.ContainsAny(leadingDice().FindString(text), "0123456789") {
		start = []int{0}
	}
	if start == nil {
		if text != "" && '0' <= text[0] && text[0] <= '9' {
			w.fail("cannot read %q as the damage of %s; write dice such as 3d6 or 1d10+2", w.written, w.name)
		}
		return
	}
	rest := w.readDice(text[start[0]:])
	if w.system == rogueTrader && w.readDamageType(rest) {
		rest = ""
	}
	if start[0] > 0 || key(rest) != "" {
		w.warn("its damage is given as %q; took %s", w.written, w.damage())
	}
}

// readDice reads the dice and constants that begin text, and returns the rest.
func (w *weapon) readDice(text string) (rest string) {
	found := leadingDice().FindStringSubmatch(text)
	if found == nil {
		return text
	}
	count, sides := found[1]+found[3], strings.ToLower(found[2]+found[4])
	if count == "" {
		count = "1"
	}
	switch sides {
	case "":
		w.dice = fmt.Sprintf("%dd6", digits(count))
	case "d":
		w.dice = fmt.Sprintf("%dDD", digits(count))
	default:
		w.dice = fmt.Sprintf("%dd%d", digits(count), digits(sides))
	}
	w.hasDamage = digits(count) > 0
	rest = text[len(found[0]):]
	for {
		term := addend().FindStringSubmatch(rest)
		if term == nil || term[3] != "" {
			return strings.TrimSpace(rest)
		}
		w.addsBonus = w.addsBonus || strings.EqualFold(term[2], "sb")
		w.plus += digits(term[1] + term[2])
		rest = rest[len(term[0]):]
	}
}

func (w *weapon) readDamageType(text string) bool {
	found := damageType().FindStringSubmatch(text)
	if found == nil {
		return false
	}
	w.damageType = strings.ToUpper(found[1][:1])
	if strings.EqualFold(found[1], "explosive") {
		w.damageType = "X"
	}
	return true
}

func (w *weapon) damage() string {
	switch {
	case w.dice == "":
		return fmt.Sprint(w.plus)
	case w.plus == 0:
		return w.dice
	}
	return fmt.Sprintf("%s%+d", w.dice, w.plus)
}
