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
			all = append(all, closed(item, depth))
			item, depth, armed = nil, 0, false
		}
		item = append(item, piece)
		depth += openBrackets(piece)
		armed = armed || hasDice().MatchString(piece)
	}
	if item != nil {
		all = append(all, closed(item, depth))
	}
	return all
}

// closed joins the pieces of an item, and closes the brackets that they leave open.
func closed(pieces []string, open int) string {
	return strings.Join(pieces, ", ") + strings.Repeat(")", max(0, open))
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
