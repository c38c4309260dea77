package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"fray/lang/spell"
)

// column is what a column of a weapon table holds.
type column uint8

const (
	otherColumn column = iota
	nameColumn
	damageColumn
	rangeColumn
	rateColumn
	piercingColumn
	magazineColumn
	blastColumn
	traitsColumn
	classColumn
	skillColumn
	proseColumn
)

var columnsByHeading = map[string]column{
	"name": nameColumn, "weapon": nameColumn, "weapons": nameColumn, "weaponname": nameColumn, "item": nameColumn, "itemname": nameColumn,
	"damage": damageColumn, "dmg": damageColumn, "dam": damageColumn, "damagedice": damageColumn,
	"range": rangeColumn, "rng": rangeColumn, "rangeband": rangeColumn,
	"rof": rateColumn, "rateoffire": rateColumn, "auto": rateColumn,
	"ap": piercingColumn, "pen": piercingColumn, "penetration": piercingColumn,
	"armorpiercing": piercingColumn, "armourpiercing": piercingColumn,
	"magazine": magazineColumn, "mag": magazineColumn, "magazinesize": magazineColumn, "clip": magazineColumn,
	"ammo": magazineColumn, "rounds": magazineColumn, "capacity": magazineColumn,
	"blast":  blastColumn,
	"traits": traitsColumn, "special": traitsColumn, "qualities": traitsColumn, "features": traitsColumn,
	"type": classColumn, "weapontype": classColumn, "class": classColumn, "damagetype": classColumn,
	"skill":       skillColumn,
	"description": proseColumn, "notes": proseColumn,
}

// header is the first row of a weapon table.
type header struct {
	headings []string
	columns  []column
}

var bracketed = spell.PatternOf(`\s*\(([^)]*)\)`)

// readHeader returns nil unless the cells head a table of weapons.
func readHeader(cells []string) *header {
	h := &header{headings: cells}
	for _, cell := range cells {
		c := columnsByHeading[key(bracketed().ReplaceAllString(cell, ""))]
		if (c == nameColumn || c == damageColumn) && slices.Contains(h.columns, c) {
			c = otherColumn
		}
		h.columns = append(h.columns, c)
	}
	if !slices.Contains(h.columns, nameColumn) || !slices.Contains(h.columns, damageColumn) {
		return nil
	}
	return h
}

func (h *header) cell(cells []string, c column) string {
	if i := slices.Index(h.columns, c); i < len(cells) {
		return strings.TrimSpace(cells[i])
	}
	return ""
}

var rogueTraderDice = spell.PatternOf(`(?i)d(10|5)(\D|$)`)

// system tells the game by its dice, or by a column that only Rogue Trader has.
func (h *header) system(cells []string) system {
	hasPen := slices.ContainsFunc(h.headings, func(heading string) bool { return key(heading) == "pen" })
	damage := strings.ToLower(h.cell(cells, damageColumn))
	if rogueTraderDice().MatchString(damage) || hasPen && !strings.Contains(damage, "d6") {
		return rogueTrader
	}
	return traveller
}

// readRow returns the weapon in a row, or nil if the row is a title, a repeated header or empty.
func (f *file) readRow(h *header, cells []string, at int, s system) *weapon {
	filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return strings.TrimSpace(cell) == "" })
	name, damage := h.cell(cells, nameColumn), h.cell(cells, damageColumn)
	switch {
	case len(filled) == 0:
		return nil
	case len(filled) == 1 && damage == "" || name == "" && damage == "":
		f.loose.at = at
		f.loose.warn("left out a row with no damage: %s", strings.Join(filled, ", "))
		return nil
	case name == "":
		f.fail(at, "this row has damage, but no name")
		return nil
	case len(cells) > len(h.columns) && key(strings.Join(cells[len(h.columns):], "")) != "":
		f.fail(at, "this row has %d cells, but the header has %d; put quotes around a cell that holds a separator",
			len(cells), len(h.columns))
		return nil
	}
	w := f.newWeapon(at, name, s)
	for i, cell := range cells[:min(len(cells), len(h.columns))] {
		w.readCell(h.columns[i], h.headings[i], strings.TrimSpace(cell))
	}
	return w
}

func (w *weapon) readCell(c column, heading, cell string) {
	if cell == "" {
		return
	}
	switch c {
	case nameColumn:
	case damageColumn:
		w.readDamage(cell)
	case rangeColumn:
		if unit := bracketed().FindStringSubmatch(heading); unit != nil && distanceUnit().MatchString(cell+unit[1]) {
			cell += unit[1]
		}
		w.readRange(cell)
	case rateColumn:
		w.readRate(cell)
	case piercingColumn:
		w.readFigure("ap", heading, cell)
	case magazineColumn:
		w.readFigure("magazine", heading, cell)
	case blastColumn:
		w.readFigure("blast", heading, cell)
	case traitsColumn:
		w.readTraits(cell)
	case skillColumn:
		w.readSkill(cell)
	case proseColumn:
		w.note(cell)
	default:
		if c != classColumn || !w.readTrait(cell) {
			w.extra(heading + " " + cell)
		}
	}
}

func newCSV(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma = separator
	r.FieldsPerRecord = -1
	r.LazyQuotes = true
	r.TrimLeadingSpace = separator != '\t'
	return r
}

// readTable reads the file as CSV or TSV, if a header comes before any stat block does.
func (f *file) readTable() (isTable bool) {
	const mostTitleLines = 30
	lines := splitLines(f.source.Text)
	for i, l := range lines[:min(len(lines), mostTitleLines)] {
		raw, _, _ := strings.Cut(f.source.Text[l.at:], "\n")
		for _, separator := range ",;\t" {
			cells, _ := newCSV(raw, separator).Read() // a line that is no row is no header
			if readHeader(cells) == nil {
				continue
			}
			if len(findBlocks(tidy(lines[:i]))) > 0 {
				return false
			}
			for _, title := range lines[:i] {
				if !strings.HasPrefix(title.text, "sep=") {
					f.loose.note(strings.Trim(title.text, ",;\t\""))
				}
			}
			f.readRows(l.at, separator)
			return true
		}
	}
	return false
}

func (f *file) readRows(start int, separator rune) {
	text := f.source.Text[start:]
	r := newCSV(text, separator)
	var h *header
	for {
		from := int(r.InputOffset())
		cells, err := r.Read()
		row := strings.TrimLeft(text[from:r.InputOffset()], "\n")
		at := start + int(r.InputOffset()) - len(row)
		switch {
		case errors.Is(err, io.EOF):
			return
		case err != nil || swallowsRows(row, separator):
			f.fail(at, "a quote in this row is not closed")
			return
		case readHeader(cells) != nil:
			h = readHeader(cells)
		case h != nil:
			if w := f.readRow(h, cells, at, h.system(cells)); w != nil {
				f.stock(w)
			}
		}
	}
}

// swallowsRows reports whether a row runs over several lines only because its quotes are wrong.
func swallowsRows(row string, separator rune) bool {
	if !strings.Contains(strings.TrimSpace(row), "\n") {
		return false
	}
	strict := newCSV(row, separator)
	strict.LazyQuotes = false
	_, err := strict.Read()
	return err != nil
}
