package sheet

import (
	"slices"
	"strings"

	"fray/lang/spell"
)

var (
	armourName    = anyWord(`armou?r|protection|cloth|jack|mesh|flak|reflec|ablat|carapace|battle dress|vacc suit`)
	notProtection = spell.PatternOf(`(?i)\bTL[\s:-]*\d+|\b(?:cr|rad|mk)\.?\s*[\d,]+|[\d.,]+\s*(?:kg|cr|rads?)\b`)
	reflecName    = anyWord(`reflec`)
	againstLasers = spell.PatternOf(`(?i)\+?(\d{1,3})\s*(?:vs\.?|against)\s*lasers?`)

	// protections are the ways of giving armour's points, the surest first.
	protections = []spell.Pattern{
		spell.PatternOf(`(?i)\bbody[\s:]*(\d{1,3})\b`),
		spell.PatternOf(`(?i)\b(\d{1,3}) body\b`),
		spell.PatternOf(`(?i)\b(?:all|protection|armou?r|rating|ar|ap)[\s:]*\+?(\d{1,3})\b`),
		spell.PatternOf(`(?i)\b(\d{1,3})\b`),
	}
	limb = anyWord(`arms?|legs?|head`)
	body = anyWord(`body|all`)
)

// protection returns the points of a piece of armour: where it has locations, the body's.
func protection(item string) (points int, ok bool) {
	item = notProtection().ReplaceAllString(item, "")
	if limb().MatchString(item) && !body().MatchString(item) {
		return 0, anyNumber().MatchString(item)
	}
	for _, pattern := range protections {
		if found := pattern().FindStringSubmatch(item); found != nil {
			return digits(found[1]), true
		}
	}
	return 0, false
}

func (r *blockReader) readArmour(text string) {
	list := items(text)
	if r.kind == explorer && !strings.Contains(text, "(") { // its locations are the list
		list = []string{text}
	}
	for _, item := range list {
		if isBlank(item) {
			continue
		}
		if _, isFigure := number(item); !isFigure {
			r.note("Armour: " + item)
		}
		if found := againstLasers().FindStringSubmatch(item); found != nil && r.kind != explorer {
			r.figures["reflec"] = digits(found[1])
			item = strings.Replace(item, found[0], "", 1)
			if _, more := protection(item); !more {
				continue
			}
		}
		points, ok := protection(item)
		switch {
		case !ok:
			r.warn("the sheet gives no points for %s, so it counts for none", item)
		case reflecName().MatchString(item) && r.kind != explorer && !r.has("reflec"):
			r.figures["reflec"] = points
		default:
			r.worn = append(r.worn, figure{item, points})
		}
		if ok && limb().MatchString(item) {
			r.warn("armour is given by location; took the body's, %d", points)
		}
	}
}

func (r *blockReader) settleArmour() {
	if len(r.worn) == 0 {
		return
	}
	best := slices.MaxFunc(r.worn, func(a, b figure) int { return a.value - b.value })
	r.figures["armour"] = best.value
	if slices.ContainsFunc(r.worn, func(other figure) bool { return other.value > 0 && other != best }) {
		r.warn("several armours are listed; took the best, %d, and did not add them up", best.value)
	}
}
