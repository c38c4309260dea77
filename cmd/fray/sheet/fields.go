package sheet

import (
	"strings"

	"fray/lang/spell"
)

// readFields reads the lines that are left, each by its label or else by its shape.
func (r *blockReader) readFields(lines []line) {
	section, filled := noField, false // of a label that stands alone, and whether anything has come under it
	for len(lines) > 0 {
		l := lines[0]
		r.at = l.at
		if used := r.file.readWeaponRows(lines, r.person); used > 0 {
			lines, section = lines[used:], noField
			continue
		}
		f, text := cutLabel(l.text)
		if l.heading || f != noField || l.isBlank() && filled {
			section = noField
		}
		if f != noField && key(text) == "" && f != otherField {
			section, filled = f, false
		}
		if f == noField && !l.isBlank() {
			f, filled = section, true
		}
		if f == noField && r.kind != explorer && isSkillList(text) {
			f = skillsField
		}
		whole, used := joinWrapped(f, text, lines[1:])
		r.readField(f, whole, strings.TrimSuffix(strings.TrimSpace(l.text), text))
		lines = lines[1+used:]
	}
}

var (
	endsInLevel = spell.PatternOf(`\d\.?$`)
	otherLabel  = spell.PatternOf(`^[\pL ]{1,24}:`)
)

// joinWrapped adds to a field's text the lines that it wraps onto, and says how many they are.
func joinWrapped(f field, text string, next []line) (whole string, used int) {
	const longest = 4000
	if f == noField || text == "" {
		return text, 0
	}
	for _, l := range next {
		label, more := cutLabel(l.text)
		if l.isBlank() || l.heading || label != noField || len(text) > longest {
			break
		}
		isOpen := openBrackets(text) > 0 && !strings.HasSuffix(text, ")") || strings.HasSuffix(text, ",") || strings.HasPrefix(more, "(")
		breaksOff := !endsInLevel().MatchString(text) && strings.Contains(text, ",")
		switch {
		case f == skillsField && breaksOff && len(findSkills(lastItem(text)+" "+more)) > 0:
			text += " " + more
		case otherLabel().MatchString(more) && !(f == skillsField && isSkillList(more)):
			return text, used
		case isOpen:
			text += " " + more
		case f == skillsField && len(findSkills(more)) > 0:
			text += ", " + more
		case f == weaponsField && hasDice().MatchString(more) && strings.HasSuffix(text, ")"):
			text += ", " + more
		case f == weaponsField && hasDice().MatchString(more) && hasDice().MatchString(text) && !hasDice().MatchString(lastItem(text)):
			text += " " + more
		default:
			return text, used
		}
		used++
	}
	return text, used
}

func lastItem(text string) string { return text[strings.LastIndex(text, ",")+1:] }

func (r *blockReader) readField(f field, text, label string) {
	switch {
	case key(text) == "":
	case f == uppField:
		r.fail("cannot read %q as a UPP, which is six digits or letters such as 786A9A", text)
	case f == skillsField && r.kind == explorer:
		r.readExplorerSkills(text)
	case f == skillsField:
		r.readSkills(text)
	case f == weaponsField:
		r.readWeapons(text)
	case f == armourField:
		r.readArmour(text)
	case f == woundsField && r.kind == explorer:
		r.readCount("wounds", text)
	case f == fateField && r.kind == explorer:
		r.readCount("fate", text)
	case f == traitsField:
		r.readTraits(text)
		r.note(label + text)
	case f == noField && bonusRow().MatchString(text):
		r.warn("left out the bonus %s, since it is not clear which characteristic it is over", text)
	case f == gearField || f == noField:
		r.readGear(label, text)
	default:
		r.readOther(label + text)
	}
}

var innerLabel = spell.PatternOf(`(?i)[\s,;]+(wounds|fate points|fate|armou?r|skills|weapons|attacks)(:|\s+\d)`)

// readOther keeps a line as a comment, but reads a field that shares it, as in `Move: 3/6 Wounds: 9`.
func (r *blockReader) readOther(text string) {
	at := innerLabel().FindStringSubmatchIndex(text)
	if at == nil {
		r.note(text)
		return
	}
	r.note(text[:at[0]])
	r.readFields([]line{{text: text[at[2]:], at: r.at}})
}

var leadingCount = spell.PatternOf(`^(\d{1,9})(?:\s*/\s*(\d{1,9}))?\b\.?`)

// readCount reads `11`, or `7/11` for what is left of 11.
func (r *blockReader) readCount(word, text string) {
	found := leadingCount().FindStringSubmatch(text)
	if found == nil {
		r.fail("cannot read %q as a number of %s", text, word)
		return
	}
	left, most := digits(found[1]), digits(found[2])
	r.figures[word] = max(left, most)
	if left < most {
		r.wounded = append(r.wounded, figure{word, left})
		r.warn("took %s %s as %d left of %d", word, found[0], left, most)
	}
	r.readOther(text[len(found[0]):])
}
