package transcript

import (
	"cmp"
	"strconv"
	"strings"

	"fray/interp/event"
	"fray/lang"
	"fray/rules"
	"fray/rules/prose"
)

// Bar returns a bar of the given width, full to a share from 0 to 1. Only 0 is empty and only 1 is full.
func Bar(share float64, width int) string {
	share = max(0, min(share, 1)) // a script's own vigour may be below 0, or above what it began with
	full := int(float64(share*float64(width)) + 0.5)
	if share > 0 && share < 1 {
		full = max(1, min(full, width-1))
	}
	return strings.Repeat("█", full) + strings.Repeat("░", width-full)
}

func healthBar(c *rules.Card, width int) Cell {
	share := float64(c.Vigour) / float64(max(1, c.FullVigour))
	switch {
	case c.Sheetless:
		return Cell{}
	case c.Status != rules.Standing || share <= 1.0/3:
		return Cell{Text: Bar(share, width), Style: prose.Red}
	case share <= 2.0/3:
		return Cell{Text: Bar(share, width), Style: prose.Yellow}
	}
	return Cell{Text: Bar(share, width), Style: prose.Green}
}

// The columns of the status table.
const (
	turnColumn = iota
	nameColumn
	sideColumn
	barColumn
	healthColumn
)

func (p *Writer) status(e event.Status) {
	if len(e.Combatants) == 0 {
		p.Line(prose.Plain, "Nobody has been declared")
		return
	}
	width := max(40, cmp.Or(p.Width, DefaultWidth))
	rows, notes := [][]Cell{{{}, {Text: "Name"}, {Text: "Side"}, {Text: "Health"}, {}}}, []string{""}
	if e.Round > 0 {
		p.Line(prose.Cyan, "Round %d", e.Round)
		rows[0][turnColumn] = Cell{Text: "Init", Right: true}
	}
	for i := range e.Combatants {
		row, note := statusRow(&e.Combatants[i], e, min(10, max(6, width/10)))
		rows, notes = append(rows, row), append(notes, note)
	}
	columns, used := fit(rows, notes, width)
	for i, row := range rows {
		p.cells(row, columns)
		note, indent := notes[i], used
		if note != "" && widths.StringWidth(note) > width-used && width-used < 24 {
			p.End() // too narrow beside the row, so it goes beneath
			indent = columns[turnColumn] + 4
			p.Put(prose.Plain, strings.Repeat(" ", indent))
		}
		for j, line := range Wrap(lang.Printable(note), width-indent) {
			if j > 0 {
				p.End()
				p.Put(prose.Plain, strings.Repeat(" ", indent))
			}
			p.Put(prose.Plain, line)
		}
		p.End()
	}
}

func statusRow(c *rules.Card, e event.Status, barWidth int) (row []Cell, note string) {
	row = []Cell{{Right: true}, {Text: c.Name}, {Text: c.Side}, healthBar(c, barWidth), {Text: c.Health}}
	if e.Round > 0 && c.Initiative != nil {
		row[turnColumn].Text = strconv.FormatInt(*c.Initiative, 10)
	}
	if c.Name == e.Turn {
		row[turnColumn].Text = "> " + row[turnColumn].Text
		row[turnColumn].Style, row[nameColumn].Style = prose.Cyan, prose.Bold
	}
	var notes phrases
	if c.Sheetless {
		row[healthColumn].Text = c.Kind
	}
	if c.Size == 0 && (c.Group || c.Sheetless) {
		row[healthColumn] = Cell{Text: Condition(c), Style: prose.Red}
	} else {
		notes.add(Condition(c))
	}
	notes.add(each(c.Weapons, func(w rules.Held) string {
		if w.Max == 0 && !w.Special {
			return ""
		}
		return held(w)
	}))
	notes.addCircumstances(c)
	return row, strings.Join(notes, "; ")
}

// fit narrows the widest columns until the table fits. Health that is cut moves whole into the notes.
func fit(rows [][]Cell, notes []string, width int) (columns []int, used int) {
	columns = columnWidths(rows)
	for _, column := range columns {
		used += column + 2*min(column, 1)
	}
	for ; used-2 > width; used-- {
		widest := nameColumn
		if columns[sideColumn]+8 > columns[widest] {
			widest = sideColumn
		}
		if columns[healthColumn]-4 > max(columns[nameColumn], columns[sideColumn]+8) {
			widest = healthColumn
		}
		columns[widest]--
	}
	for i, row := range rows {
		if health := &row[healthColumn]; health.width() > columns[healthColumn] {
			notes[i], health.Text = strings.TrimSuffix(health.Text+"; "+notes[i], "; "), ""
		}
		for _, column := range []int{nameColumn, sideColumn} {
			row[column].Text = widths.Truncate(lang.Printable(row[column].Text), columns[column], "…")
		}
	}
	return columns, used
}
