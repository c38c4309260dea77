package sheet

import (
	"strings"

	"fray/lang/spell"
)

var (
	skillShape  = spell.PatternOf(`^\s*(\pL[^\d\t]{0,80}?)[\s:-]*\+?(\d{1,2})(\s*\(\pL[^)\d]*\))?(?:\.?$|\s+|/)`)
	dashedLevel = spell.PatternOf(`[\pL)]-\d\b`)
	knownSkill  = spell.PatternOf(`^(admin|advocate|animals|astrogation|athletics|` +
		`blade|brawling|bribery|broker|carous|comms|computer|` +
		`deception|diplomat|drive|electronics|engineer|explosives|flyer|gambl|gun|heavyweapons|investigate|jackof|jo?a?t$|leader|liaison|` +
		`mechanic|medic|melee|navigation|persuade|pilot|recon|science|stealth|steward|streetwise|survival|tactics|vaccsuit|zerog)`)
)

// splitSkills reads an item such as `Pilot-1 Gun Combat (slug) 2`. It returns nil unless all of it is skills.
func splitSkills(item string) (skills []figure) {
	for item = plain(item); item != ""; {
		found := skillShape().FindStringSubmatch(item)
		if found == nil || openBrackets(found[1]) != 0 {
			return nil
		}
		skills = append(skills, figure{found[1] + found[3], digits(found[2])})
		item = item[len(found[0]):]
	}
	return skills
}

func findSkills(text string) (skills []figure) {
	for _, item := range items(text) {
		skills = append(skills, splitSkills(item)...)
	}
	return skills
}

// isSkillList tells a line of skills that has no label from one such as `Marine, Rank 2`.
func isSkillList(text string) bool {
	skills := findSkills(text)
	if len(skills) == 0 || 2*len(skills) < len(items(text)) {
		return false
	}
	for _, s := range skills {
		if knownSkill().MatchString(key(s.word)) {
			return true
		}
	}
	return dashedLevel().MatchString(plain(text))
}

func (r *blockReader) readSkills(text string) {
	for _, item := range items(text) {
		skills := splitSkills(item)
		for _, s := range skills {
			r.addSkill(s.word, s.value)
		}
		switch {
		case skills != nil || isBlank(item) || key(item) == "level":
		case hasDice().MatchString(item):
			r.readGear("", item)
		default:
			r.warn("left out %q, which is not a skill with a level", item)
		}
	}
}

var reaction = spell.PatternOf(`(?i)^(dodge|parry)\b(?:\s*\(\pL+\))?\s*\(?(?:\+\s*(\d{1,2}))?\)?\.?$`)

// readExplorerSkills reads Dodge and Parry, the only skills that Fray rolls for an explorer.
func (r *blockReader) readExplorerSkills(text string) {
	var others []string
	for _, item := range items(text) {
		if found := reaction().FindStringSubmatch(item); found != nil {
			r.trained[key(found[1])] = digits(found[2])
		} else {
			others = append(others, item)
		}
	}
	if others != nil {
		r.note("Skills: " + strings.Join(others, ", "))
	}
}
