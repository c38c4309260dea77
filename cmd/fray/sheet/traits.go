package sheet

import (
	"slices"
	"strings"

	"fray/lang/spell"
)

var (
	figureTrait = spell.PatternOf(`(?i)^(ap|pen|penetration|auto|blast|magazine|mag|clip|ammo)\.?[\s:]*\(?(\d{1,6})\s*m?\)?$`)
	labelTrait  = spell.PatternOf(`(?i)^(range|rng|rof|rate of fire|damage|dmg|dam|traits|special)\b[\s:.]*(.+)$`)
	roundsTrait = spell.PatternOf(`(?i)^(\d{1,6}) (?:rounds|rds|shots)$`)

	traitFigures = map[string]string{
		"ap": "ap", "pen": "ap", "penetration": "ap", "auto": "rof", "blast": "blast",
		"magazine": "magazine", "mag": "magazine", "clip": "magazine", "ammo": "magazine",
	}
	traitFlags = map[system][]string{
		traveller:   {"shotgun", "stun", "melee", "thrown", "scope", "laser"},
		rogueTrader: {"melee", "pistol", "heavy", "tearing"},
	}
)

// readTraits reads a list such as `10m, 3D-3, AP 3, Scope`, each by its shape.
func (w *weapon) readTraits(text string) {
	for _, trait := range items(text) {
		if !w.readTrait(trait) && !isBlank(trait) {
			w.extra(trait)
		}
	}
}

func (w *weapon) readTrait(trait string) (known bool) {
	trait = plain(trait)
	if found := figureTrait().FindStringSubmatch(trait); found != nil {
		w.set(traitFigures[key(found[1])], digits(found[2]))
		return true
	}
	if found := roundsTrait().FindStringSubmatch(trait); found != nil {
		w.set("magazine", digits(found[1]))
		return true
	}
	if found := labelTrait().FindStringSubmatch(trait); found != nil {
		w.readLabelled(key(found[1]), found[2])
		return true
	}
	switch {
	case slices.Contains(traitFlags[w.system], key(trait)):
		w.flags[key(trait)] = true
	case key(trait) == "ranged":
		w.ranged = true
	case fireModes().MatchString(trait):
		w.readRate(trait)
	case distanceUnit().MatchString(trait) && distance().MatchString(groupedDigits().ReplaceAllString(trait, "$1$2")):
		w.readRange(trait)
	case w.written == "" && hasDice().MatchString(trait):
		w.readDamageAndTraits(trait)
	default:
		return w.system == rogueTrader && w.damageType == "" && w.readDamageType(trait)
	}
	return true
}

var spacedTrait = spell.PatternOf(`(?i)\s(?:(?:ap|pen|auto|blast|clip|mag|magazine|rof|range):? ?\d+m?|\d+m|scope|stun|melee|tearing)\b`)

// readDamageAndTraits reads `3D AP 2 Auto 3`, where nothing parts the traits but spaces.
func (w *weapon) readDamageAndTraits(text string) {
	w.readDamage(spacedTrait().ReplaceAllString(text, ""))
	for _, trait := range spacedTrait().FindAllString(text, -1) {
		w.readTrait(trait)
	}
}

func (w *weapon) readLabelled(label, text string) {
	switch label {
	case "range", "rng":
		w.readRange(text)
	case "rof", "rateoffire":
		w.readRate(text)
	case "traits", "special":
		w.readTraits(text)
	default:
		w.readDamageAndTraits(text)
	}
}

// readSkill sets the skill that the weapon takes, if that says more than its flags do.
func (w *weapon) readSkill(name string) {
	switch skill := key(name); {
	case isBlank(name):
		return
	case w.system == rogueTrader:
		w.extra("skill " + name)
		return
	case strings.HasPrefix(skill, "melee"):
		w.flags["melee"] = true
	case strings.HasPrefix(skill, "athletics"):
		w.flags["thrown"] = true
	default:
		w.ranged = w.ranged || strings.HasPrefix(skill, "gun") || strings.HasPrefix(skill, "heavy")
	}
	if !slices.Contains([]string{"melee", "meleecombat", "gun", "guncombat", "athletics"}, key(name)) {
		w.skill = oneLine(name)
	}
}
