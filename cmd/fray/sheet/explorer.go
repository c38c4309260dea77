package sheet

import (
	"strings"

	"fray/lang/spell"
)

var (
	unnatural   = spell.PatternOf(`(?i)unnatural (strength|toughness)\s*(?:[(\[]?\s*(x?)\s*(\d{1,2}))?`)
	armourTrait = spell.PatternOf(`(?i)^(?:natural )?armou?r\s*\(?\+?\d+\)?\.?$`)
)

// readTraits reads the traits that change a fight's figures.
func (r *blockReader) readTraits(text string) {
	for _, item := range items(plain(text)) {
		if armourTrait().MatchString(item) && len(r.worn) == 0 {
			r.worn = append(r.worn, figure{item, digits(anyNumber().FindString(item))})
		}
		found := unnatural().FindStringSubmatch(item)
		if found == nil || r.kind != explorer {
			continue
		}
		times := max(2, digits(found[3]))
		r.figures["unnatural_"+strings.ToLower(found[1])] = times
		if found[2] == "" {
			r.warn("took %s as x%d", item, times)
		}
	}
}

// finishExplorer works out the figures that rest on characteristics.
func (r *blockReader) finishExplorer() {
	for _, word := range []string{"strength", "toughness"} {
		printed, natural := r.bonuses[word], r.figures[word]/10
		switch {
		case printed == 0 || printed == natural || printed == natural*r.figures["unnatural_"+word]:
		case natural > 0 && printed%natural == 0 && !r.has("unnatural_"+word):
			r.figures["unnatural_"+word] = printed / natural
			r.warn("took the (%d) beside %s as an unnatural bonus, x%d", printed, word, printed/natural)
		default:
			r.warn("left out the (%d) beside %s, which does not follow from its figure", printed, word)
		}
	}
	if training, ok := r.trained["dodge"]; ok {
		r.figures["dodge_skill"] = r.figures["agility"] + training
	}
	if training, ok := r.trained["parry"]; ok {
		r.figures["parry_skill"] = r.figures["ws"] + training
	}
	bonus := r.figures["strength"] / 10 * max(1, r.figures["unnatural_strength"])
	for _, w := range r.weapons {
		w.takeOffStrength(bonus)
	}
}

// takeOffStrength undoes a printed NPC's sum, since Fray adds the Strength bonus to each blow.
func (w *weapon) takeOffStrength(bonus int) {
	switch {
	case !w.flags["melee"] || w.addsBonus || bonus == 0:
	case w.plus < bonus:
		w.warn("%s is too little to have the Strength bonus of %d in it, so Fray will add that", w.damage(), bonus)
	default:
		printed := w.damage()
		w.plus -= bonus
		w.warn("took the printed %s to have the Strength bonus of %d in it, which Fray adds itself", printed, bonus)
	}
}
