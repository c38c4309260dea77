package sheet

import (
	"slices"
	"strings"
	"unicode/utf8"

	"fray/lang/spell"
)

// line is a line of text without its markup. Tabs part the cells of a table's row.
type line struct {
	text    string
	at      int
	heading bool
}

var (
	ruleLine    = spell.PatternOf("^[-=_*|:+~` \t]{3,}$")
	headingMark = spell.PatternOf(`^#+\s+|^=+\s*|\s*=+$`)
	bullet      = spell.PatternOf(`^(?:>\s*)*(?:[-*+•]\s+)?`)
	emphasis    = spell.PatternOf(`\*+|__|'''|(?i)\[/?[biu]\]|</?(?:b|i|p|em|strong|br ?/?)>|[\x{200b}\x{feff}]|\x1b\[[\d;]*m`)
)

func splitLines(text string) (lines []line) {
	at := 0
	for raw := range strings.Lines(text) {
		l := line{text: strings.Trim(strings.ReplaceAll(raw, "\u00a0", " "), " \n"), at: at}
		at += len(raw)
		if ruleLine().MatchString(l.text) && strings.Contains(l.text, "|") {
			continue
		}
		if ruleLine().MatchString(l.text) || strings.TrimSpace(l.text) == "" {
			l.text = ""
		}
		l.heading = headingMark().MatchString(l.text)
		l.text = headingMark().ReplaceAllString(l.text, "")
		l.text = emphasis().ReplaceAllString(bullet().ReplaceAllString(l.text, ""), "")
		if strings.HasPrefix(l.text, "|") || strings.Count(l.text, "|") > 1 {
			l.text = strings.TrimSuffix(strings.TrimPrefix(l.text, "|"), "|")
			l.text = strings.ReplaceAll(l.text, "|", "\t")
		}
		lines = append(lines, l)
	}
	return lines
}

const maxLine = 10_000

func (l line) isTooLong() bool { return utf8.RuneCountInString(l.text) > maxLine }

func (l line) isBlank() bool { return strings.TrimSpace(l.text) == "" }

func (l line) cells() []string {
	cells := strings.Split(l.text, "\t")
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

var (
	scoreCell   = spell.PatternOf(`^(?:\(\d+\)\s*)?(?:\d{1,3}|[A-F]|-+)(?:\s*\(.*\))?$`)
	spacedScore = spell.PatternOf(`\S+(?:\s+\([+-]\d+\)|\s+\(0\))?`)
	bonusFirst  = spell.PatternOf(`(\(\d+\))\s+`)
	bonusRow    = spell.PatternOf(`^(?:\s*\(\d+\))+\s*$`)
)

// tidy rewrites labels that stand over their figures, so that each label is beside its own.
func tidy(lines []line) (tidied []line) {
	lines = joinColumns(lines)
	for i := 0; i < len(lines); {
		rows, used := readGrid(lines[i:])
		if used == 0 {
			rows, used = lines[i:i+1], 1
		}
		tidied = append(tidied, rows...)
		i += used
	}
	return tidied
}

// joinColumns mends a table that was copied with each cell on a line of its own.
func joinColumns(lines []line) (joined []line) {
	const mostLabels = 16
	for i := 0; i < len(lines); i++ {
		n := 0
		for i+n < len(lines) && n < mostLabels && scoreWord(lines[i+n].text) != "" {
			n++
		}
		notScore := func(l line) bool { return !scoreCell().MatchString(plain(l.text)) }
		if n == 0 || i+2*n > len(lines) || slices.ContainsFunc(lines[i+n:i+2*n], notScore) {
			joined = append(joined, lines[i])
			continue
		}
		for j := i; j < i+n; j++ {
			joined = append(joined, line{text: lines[j].text + " " + lines[j+n].text, at: lines[j].at})
		}
		i += 2*n - 1
	}
	return joined
}

func countScoreWords(labels []string) (n int) {
	for _, label := range labels {
		if scoreWord(label) != "" {
			n++
		}
	}
	return n
}

// unmatchedRow returns the first row of figures that tidy has had to leave under its labels.
// As a remark it would lose someone, and give their weapons to the one before.
func unmatchedRow(tidied []line) (row line, found bool) {
	underLabels := false
	for _, l := range tidied {
		if l.isBlank() {
			continue
		}
		if underLabels && len(anyNumber().FindAllString(l.text, 3)) == 3 && len(findScores(l.text)) == 0 {
			return l, true
		}
		words := strings.Fields(l.text)
		labels := countScoreWords(words)
		underLabels = labels >= 3 && labels > len(words)/2 && len(findScores(l.text)) == 0
	}
	return line{}, false
}

// readGrid rewrites a row of labels and the rows of figures below it, and says how many lines that took.
func readGrid(lines []line) (rows []line, used int) {
	labels := lines[0].cells()
	if len(labels) == 1 {
		labels = strings.Fields(lines[0].text)
	}
	isAnimal := slices.ContainsFunc(labels, func(label string) bool { return key(label) == "hits" }) && len(lines[0].cells()) > 1
	if countScoreWords(labels) < 3 && !isAnimal || len(findScores(lines[0].text)) > 0 {
		return nil, 0
	}
	var bonuses []line
	for i := 1; i < len(lines); i++ {
		if used == 0 && i < 3 && (lines[i].isBlank() || bonusRow().MatchString(lines[i].text)) {
			bonuses = append(bonuses, lines[i])
			continue
		}
		row := labelRow(labels, lines[i])
		if row == nil {
			break
		}
		rows, used = append(rows, row...), i+1
		if !slices.ContainsFunc(labels, func(label string) bool { return fieldsByLabel[key(label)] == nameField }) {
			break
		}
	}
	return append(rows, slices.DeleteFunc(bonuses, line.isBlank)...), used
}

// labelRow returns a row's cells with their labels, or nil if they are not the figures that the labels call for.
func labelRow(labels []string, row line) []line {
	cells := row.cells()
	if len(cells) != len(labels) {
		cells = spacedScore().FindAllString(plain(row.text), -1)
	}
	if len(cells) != len(labels) {
		cells = strings.Fields(bonusFirst().ReplaceAllString(plain(row.text), "$1"))
	}
	if len(cells) != len(labels) {
		return nil
	}
	var names, others []line
	var scores []string
	for i, label := range labels {
		labelled := line{text: label + ": " + cells[i], at: row.at}
		switch {
		case scoreWord(label) != "" && !scoreCell().MatchString(plain(cells[i])):
			return nil
		case scoreWord(label) != "":
			scores = append(scores, labelled.text)
		case fieldsByLabel[key(label)] == nameField:
			names = append(names, labelled)
		case label != "" && cells[i] != "":
			others = append(others, labelled)
		}
	}
	return slices.Concat(names, []line{{text: strings.Join(scores, " "), at: row.at}}, others)
}
