package sheet

import (
	"strings"

	"fray/lang/spell"
)

// field is what a labelled line of a stat block holds.
type field uint8

const (
	noField field = iota
	nameField
	scoresField
	uppField
	skillsField
	weaponsField
	armourField
	gearField
	woundsField
	fateField
	traitsField
	otherField
)

var fieldsByLabel = func() map[string]field {
	fields := map[string]field{}
	for f, labels := range map[field]string{
		nameField:    "name animal robot creature npc charactername",
		scoresField:  "characteristics stats attributes profile",
		uppField:     "upp",
		skillsField:  "skills skill",
		weaponsField: "weapons weapon attacks attack",
		armourField:  "armour armor protection",
		gearField:    "equipment gear possessions inventory",
		woundsField:  "wounds totalwounds",
		fateField:    "fate fatepoints",
		traitsField:  "traits talents talentsandtraits",
		otherField: "age terms rank career careers species gender homeworld speed move movement behaviour behavior notes description " +
			"background history cash credits money funds cost price pension salary born date id tl benefits contacts allies",
	} {
		for label := range strings.FieldsSeq(labels) {
			fields[label] = f
		}
	}
	return fields
}()

var (
	colonLabel = spell.PatternOf(`^([\pL ]{1,24}?)(?:\s*\([^)]*\))?\s*(?:[:\t]\s*|$)`)
	bareLabel  = spell.PatternOf(`(?i)^(fate points|\pL+)(?:\s+[-–=])?\s+`)
)

// cutLabel parts a line into a label that Fray knows and the rest.
func cutLabel(text string) (f field, rest string) {
	text = strings.TrimSpace(text)
	if found := colonLabel().FindStringSubmatch(text); found != nil && fieldsByLabel[key(found[1])] != noField {
		return fieldsByLabel[key(found[1])], text[len(found[0]):]
	}
	// With no colon it may be the first word of a name, such as Weapon Smith, unless figures follow.
	found := bareLabel().FindStringSubmatch(text)
	if found == nil || !anyNumber().MatchString(text) {
		return noField, text
	}
	f = fieldsByLabel[key(found[1])]
	if _, hasUPP := findUPP(text); f == noField || f == nameField || hasUPP && f != uppField && f != otherField {
		return noField, text
	}
	return f, text[len(found[0]):]
}

// marks is the figures in a line that show a stat block to be there.
type marks struct {
	upp    upp
	scores []score
}

func findMarks(text string) (m marks) {
	f, rest := cutLabel(text)
	switch f {
	case noField, uppField, nameField, scoresField:
		if f == uppField {
			rest = text
		}
		m.upp, _ = findUPP(rest)
		m.scores = findScores(rest)
	case otherField:
		if found, ok := findUPP(text); ok && (strings.Contains(text, "UPP") || strings.HasPrefix(key(text), "age")) {
			m.upp = found
		}
		m.scores = findScores(text)
	}
	return m
}

func (m marks) words() (words []string) {
	if m.upp.code != "" {
		words = append(words, "upp")
	}
	for _, s := range m.scores {
		words = append(words, s.word)
	}
	return words
}

// block is the lines about one person.
type block struct {
	start, end int
	marked     int // the first line with figures
	name       candidate
	words      map[string]bool
}

// candidate is a line that may hold a name.
type candidate struct {
	line  int
	text  string
	claim claim

	hasRival bool // the line just above could be the name too
}

// claim is how surely a line is a name.
type claim uint8

const (
	noClaim claim = iota
	anyLine
	opensParagraph
	isHeading
	besideFigures
	isLabelled
)

// findBlocks finds each run of characteristics, and the name that best goes with it.
func findBlocks(lines []line) (blocks []*block) {
	var present *block
	var name candidate // the best since the last figures
	for i, l := range lines {
		m := findMarks(l.text)
		opens := i == 0 || lines[i-1].isBlank()
		here := claimOf(l, m, opens)
		here.line = i
		here.hasRival = here.claim == besideFigures && name.claim >= opensParagraph && name.line == i-1
		if here.claim != noClaim && here.claim >= name.claim {
			name = here
		}
		words := m.words()
		if len(words) == 0 {
			continue
		}
		if present == nil || present.isOver(words, name) {
			present = &block{start: i, marked: i, name: name, words: map[string]bool{}}
			if name.claim != noClaim {
				present.start = name.line
			}
			blocks = append(blocks, present)
		}
		for _, word := range words {
			present.words[word] = true
		}
		name = candidate{}
	}
	for i, b := range blocks {
		b.end = len(lines)
		if i+1 < len(blocks) {
			b.end = blocks[i+1].start
		}
	}
	return blocks
}

// isOver reports whether some figures are the next person's.
func (b *block) isOver(words []string, name candidate) bool {
	for _, word := range words {
		if b.words[word] {
			return true
		}
	}
	isWhole := b.words["upp"] || b.words["hits"] || len(b.words) >= len(uppScores)
	return isWhole && name.claim >= opensParagraph && words[0] != "psi"
}

func claimOf(l line, m marks, opens bool) candidate {
	f, rest := cutLabel(l.text)
	name := nameIn(rest, m)
	switch {
	case name == "" || f != noField && f != nameField:
		return candidate{}
	case f == nameField:
		return candidate{text: name, claim: isLabelled}
	case len(m.words()) > 0:
		return candidate{text: name, claim: besideFigures}
	case l.heading:
		return candidate{text: name, claim: isHeading}
	case isSkillList(l.text) || hasDice().MatchString(l.text) || strings.Contains(name, ": ") && !opens:
		return candidate{}
	case opens:
		return candidate{text: name, claim: opensParagraph}
	}
	return candidate{text: name, claim: anyLine}
}

var afterName = spell.PatternOf(`(?i)\t|\s{3,}|[\s,(]+age:? ?\d|[\s,(]+\d+ ?(?:yo|years old)\b`)

// nameIn returns the start of a line, up to its figures or its next cell.
func nameIn(text string, m marks) string {
	switch {
	case m.upp.code != "":
		text = text[:min(len(text), len(m.upp.before))]
	case len(m.scores) > 0:
		text, _, _ = strings.Cut(spaced(text), m.scores[0].whole)
	}
	text = strings.TrimSpace(text)
	if at := afterName().FindStringIndex(text); at != nil {
		text = strings.TrimRight(text[:at[0]], " -–—")
	}
	if len(m.words()) > 0 {
		text = strings.TrimRight(text, " ,;:-–—([")
	}
	if f, _ := cutLabel(text); key(text) == "" || f != noField && f != nameField && len(m.words()) > 0 {
		return ""
	}
	return text
}
