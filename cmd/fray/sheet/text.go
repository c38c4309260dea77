package sheet

import (
	"slices"
	"strings"

	"fray/lang/spell"
)

// readText reads stat blocks, and any table of weapons among them.
func (f *file) readText() {
	lines := splitLines(f.source.Text)
	if i := slices.IndexFunc(lines, line.isTooLong); i >= 0 {
		f.fail(lines[i].at, "this line is too long for a stat block: the limit is %s characters", spell.Thousands(maxLine))
		return
	}
	lines = tidy(lines)
	if row, found := unmatchedRow(lines); found {
		f.fail(row.at, "cannot match this row to the characteristics above it; give one figure under each label")
		return
	}
	blocks := findBlocks(lines)
	preamble := lines
	if len(blocks) > 0 {
		preamble = lines[:blocks[0].start]
	}
	for len(preamble) > 0 {
		used := f.readWeaponRows(preamble, nil)
		if used == 0 {
			f.loose.note(preamble[0].text)
		}
		preamble = preamble[max(1, used):]
	}
	for _, b := range blocks {
		f.readBlock(lines, b)
	}
}

// readWeaponRows reads the table that begins some lines, if one does, and says how many it took.
func (f *file) readWeaponRows(lines []line, owner *person) (used int) {
	cells := line.cells
	if !strings.Contains(lines[0].text, "\t") {
		cells = func(l line) []string { return wideGap().Split(l.text, -1) }
	}
	h := readHeader(cells(lines[0]))
	if h == nil {
		return 0
	}
	for used = 1; used < len(lines) && len(cells(lines[used])) > 1; used++ {
		row, at := cells(lines[used]), lines[used].at
		if label, _ := cutLabel(row[0]); label != noField {
			break
		}
		if owner == nil {
			if w := f.readRow(h, row, at, h.system(row)); w != nil {
				f.stock(w)
			}
		} else if w := f.readRow(h, row, at, owner.system()); w != nil {
			owner.carry(w)
		}
	}
	return used
}

var (
	wideGap   = spell.PatternOf(` {2,}`)
	robotWord = anyWord(`robot|droid|drone|android|\w*bot`)
)

func (b *block) kind(lines []line) kind {
	switch {
	case b.words["ws"] || b.words["bs"] || b.words["toughness"] || b.words["willpower"]:
		return explorer
	case !b.words["hits"] || b.words["upp"] || b.words["str"] && b.words["dex"] && b.words["end"]:
		return character
	case robotWord().MatchString(lines[b.start].text):
		return robot
	}
	return animal
}

// blockReader fills in a person from the lines of a block.
type blockReader struct {
	*person
	bonuses map[string]int // printed beside characteristics
	trained map[string]int // Dodge and Parry, with what training adds
	worn    []figure
}

func (f *file) readBlock(lines []line, b *block) {
	if len(b.words) < 3 && !b.words["upp"] && !b.words["hits"] {
		f.fail(lines[b.marked].at, "this is too few characteristics for a stat block; is one given twice, or are the others mislabelled?")
		return
	}
	p := f.newPerson(lines[b.start].at, b.name.text, b.kind(lines))
	r := blockReader{person: p, bonuses: map[string]int{}, trained: map[string]int{}}
	if r.kind == animal && !strings.HasPrefix(key(lines[b.start].text), "animal") {
		r.warn("it has Hits and no UPP; took it as an animal")
	}
	if b.name.claim == anyLine || b.name.hasRival {
		r.warn("took the name from this line, and not from one above it")
	}
	var rest []line
	for i := b.start; i < b.end; i++ {
		l := lines[i]
		r.at = l.at
		left := r.takeFigures(l.text)
		if i == b.name.line && b.name.claim != noClaim {
			left = withoutName(left, b.name.text)
		}
		if left != l.text {
			rest = append(rest, splitCells(line{text: left, at: l.at})...)
		} else {
			rest = append(rest, l)
		}
	}
	r.readFields(rest)
	r.at = r.start
	r.settleArmour()
	if r.kind == explorer {
		r.finishExplorer()
	}
	r.reportMissing()
}

func withoutName(text, name string) string {
	before, after, found := strings.Cut(text, name)
	if f, _ := cutLabel(before); !found || f != nameField && key(before) != "" {
		return text
	}
	return after
}

// splitCells makes a line of each thing that shared a line with the name or the figures.
func splitCells(l line) (cells []line) {
	for _, cell := range l.cells() {
		cell = strings.Trim(cell, " ,;:-–—|/")
		if key(cell) != "" {
			cells = append(cells, line{text: cell, at: l.at})
		}
	}
	return cells
}

// takeFigures reads the UPP and the characteristics in a line, and returns what is left of it.
func (r *blockReader) takeFigures(text string) string {
	m := findMarks(text)
	if m.upp.code != "" {
		for i, word := range uppScores {
			r.setScore(word, strings.IndexByte(extendedHex, m.upp.code[i]), false)
		}
		if m.upp.psi != "" {
			r.setScore("psi", max(0, strings.Index(extendedHex, m.upp.psi)), false)
		}
		text = strings.TrimRight(m.upp.before, "([") + "\t" + strings.TrimLeft(m.upp.after, ")]")
	}
	if m.scores != nil {
		text = spaced(text)
	}
	for _, s := range m.scores {
		if !r.takeScore(s) {
			r.extra(s.whole)
		}
		text = strings.Replace(text, s.whole, "\t", 1)
	}
	return text
}

var explorerWords = map[string]string{
	"ws": "ws", "bs": "bs", "str": "strength", "toughness": "toughness", "agility": "agility",
	"int": "intelligence", "perception": "perception", "willpower": "willpower", "fellowship": "fellowship",
}

func (r *blockReader) takeScore(s score) (taken bool) {
	word := s.word
	switch {
	case r.kind == explorer:
		word = explorerWords[word]
	case word == "hits" && r.kind == character, word != "str" && word != "int" && explorerWords[word] != "":
		word = ""
	}
	if word == "" {
		return false
	}
	if strings.HasPrefix(s.written, "-") {
		r.warn("%s is a dash; took it as 0", word)
	}
	r.bonuses[word] = s.bonus
	r.setScore(word, s.value(), true)
	return true
}

// setScore prefers a figure that is written out to a digit of the UPP.
func (r *blockReader) setScore(word string, value int, writtenOut bool) {
	if old := r.figures[word]; r.has(word) && old != value {
		if !writtenOut {
			old, value = value, old
		}
		r.warn("%s is given as both %d and %d; took the one written out, %[3]d", strings.ToUpper(word), old, value)
	}
	r.figures[word] = value
}
