package sheet

import (
	"slices"
	"strings"

	"fray/lang/spell"
)

var (
	conjunction = spell.PatternOf(`\)\s+(?:and|or)\s+`)
	opensItem   = spell.PatternOf(`^[\pL\d][\pL\d '’-]*\pL\s*\(`)
	diceQuality = spell.PatternOf(`(?i)^(blast|toxic|smoke)\s*\(`)
	counted     = spell.PatternOf(`(?i)^(\d{1,3})\s*x?\s+(\pL.*)$|^(.*\S)\s+\(?x\s?(\d{1,3})\)?$`)
)

// gearItems splits a list of gear. It closes a bracket that the sheet forgot to, and keeps loose traits with their weapon.
func (r *blockReader) gearItems(text string) (all []string) {
	const mostPieces = 40
	var item []string
	depth, armed := 0, false
	parts := pieces(conjunction().ReplaceAllString(text, "), "))
	for i, piece := range parts {
		starts := depth <= 0 && !(armed && r.isLooseTrait(piece))
		if depth > 0 && armed && opensItem().MatchString(piece) && !diceQuality().MatchString(piece) {
			inside, _, _ := strings.Cut(strings.Join(parts[i:min(len(parts), i+mostPieces)], ","), ")")
			starts = hasDice().MatchString(inside)
		}
		if starts && item != nil {
			all = append(all, strings.Join(item, ", ")+strings.Repeat(")", max(0, depth)))
			item, depth, armed = nil, 0, false
		}
		item = append(item, piece)
		depth += openBrackets(piece)
		armed = armed || hasDice().MatchString(piece)
	}
	if item != nil {
		all = append(all, strings.Join(item, ", ")+strings.Repeat(")", max(0, depth)))
	}
	return all
}

// isLooseTrait reports whether a piece of a list is a trait such as `AP 3`, and not the next weapon.
func (r *blockReader) isLooseTrait(piece string) bool {
	if hasDice().MatchString(piece) || slices.Contains([]string{"shotgun", "pistol", "laser"}, key(piece)) {
		return false
	}
	return new(file{source: r.file.source}).newWeapon(r.at, "", r.system()).readTrait(piece)
}

// splitWeapon parts `Name (traits)` or `Name: 3D, traits`. The traits are empty if it has no dice.
func splitWeapon(item string) (name, traits string) {
	dice := hasDice().FindStringIndex(item)
	if dice == nil {
		return item, ""
	}
	before := item[:dice[0]]
	if openBrackets(before) <= 0 {
		at := dice[0]
		if sign := strings.IndexAny(before, ":\t"); sign >= 0 {
			at = sign
		}
		traits = bracketed().ReplaceAllStringFunc(item[at:], unbracketTraits)
		return strings.TrimRight(item[:at], " -–—"), strings.ReplaceAll(strings.TrimLeft(traits, ": "), "\t", ",")
	}
	open := len(before)
	for depth := 0; depth <= 0; {
		open = strings.LastIndexAny(item[:open], "()")
		depth += openBrackets(item[open : open+1])
	}
	end := open + 1
	for depth := 1; depth > 0 && end < len(item); end++ {
		depth += openBrackets(item[end : end+1])
	}
	return strings.TrimSpace(item[:open]), strings.TrimSuffix(item[open+1:end], ")") + "," + strings.Trim(item[end:], " .")
}

// unbracketTraits makes `(AP 3)` one more trait, but leaves the figure of `Blast (4)`.
func unbracketTraits(group string) string {
	inside := strings.Trim(group, " ()")
	if _, isFigure := number(inside); isFigure {
		return group
	}
	return "," + inside
}

func (r *blockReader) readWeapons(text string) {
	for _, item := range r.gearItems(text) {
		if !r.readWeapon(item) && !isBlank(item) {
			r.nameWeapon(item)
		}
	}
}

func (r *blockReader) readWeapon(item string) (isWeapon bool) {
	name, traits := splitWeapon(item)
	if key(name) == "" || traits == "" {
		return false
	}
	w := r.file.newWeapon(r.at, name, r.system())
	if found := counted().FindStringSubmatch(name); found != nil {
		w.name, w.quantity = found[2]+found[3], digits(found[1]+found[4])
	}
	w.readTraits(traits)
	isBeast := r.kind == animal && !w.ranged && w.figures["range"] == 0
	w.flags["melee"] = w.flags["melee"] || isBeast
	r.carry(w)
	return true
}

var armourName = anyWord(`armou?r|protection|cloth|jack|mesh|flak|reflec|ablat|carapace|battle dress|vacc suit`)

// namesWeapon reports whether an item is a weapon's name and no more.
func namesWeapon(item string) bool {
	words := strings.Fields(item)
	if len(words) == 0 || len(words) > 3 || strings.Contains(item, ":") {
		return false
	}
	last := words[len(words)-1]
	return gunName().MatchString(last) || meleeName().MatchString(last)
}

// readGear picks the weapons and armour out of a list, and keeps the rest as a comment.
func (r *blockReader) readGear(label, text string) {
	const mostWordsInName = 5
	var others []string
	list := r.gearItems(text)
	for _, item := range list {
		name, traits := splitWeapon(item)
		_, protects := protection(item)
		isShort := len(strings.Fields(name)) <= mostWordsInName
		switch {
		case traits != "" && isShort && r.readWeapon(item):
		case traits != "":
			r.warn("left out %q, which has dice but is not laid out as a weapon", item)
		case protects && armourName().MatchString(item) && strings.Contains(item, "("):
			r.readArmour(item)
		case namesWeapon(item):
			r.nameWeapon(item)
		default:
			others = append(others, item)
		}
	}
	if len(others) == len(list) {
		r.readOther(label + text)
	} else if others != nil {
		r.note(label + strings.Join(others, ", "))
	}
}

var (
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
		if _, isFigure := number(item); isBlank(item) {
			continue
		} else if !isFigure {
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
