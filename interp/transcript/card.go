package transcript

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"fray/interp"
	"fray/lang"
	"fray/rules"
)

// phrases collects the parts of a list, leaving out empty ones.
type phrases []string

func (list *phrases) add(text string) {
	if text != "" {
		*list = append(*list, text)
	}
}

func (list *phrases) when(holds bool, format string, args ...any) {
	if holds {
		list.add(fmt.Sprintf(format, args...))
	}
}

func each[T any](items []T, describe func(T) string) string {
	var list phrases
	for _, item := range items {
		list.add(describe(item))
	}
	return strings.Join(list, ", ")
}

func tag(t rules.Tag) string {
	var details phrases
	details.when(t.DM != 0, "DM %+d", t.DM)
	details.when(t.Skip, "skips turns")
	details.when(t.Rounds > 0, "%s", rules.Plural(t.Rounds, "round"))
	if details == nil {
		return t.Text
	}
	return t.Text + " (" + strings.Join(details, ", ") + ")"
}

func held(w rules.Held) string {
	switch {
	case w.Special:
		return fmt.Sprintf("%d with %s", w.Carriers, w.Name)
	case w.Max > 0:
		return fmt.Sprintf("%s %d/%d", w.Name, w.Now, w.Max)
	}
	return w.Name
}

func gauge(g rules.Gauge) string {
	if g.Now == g.Max {
		return g.Name + " " + strconv.Itoa(g.Now)
	}
	return fmt.Sprintf("%s %d/%d", g.Name, g.Now, g.Max)
}

// circumstances is what `show` and `status` both list beside the figures.
func circumstances(c *rules.Card) (list phrases) {
	list.add(each(c.Fields, func(f rules.Field) string {
		if f.Narrow {
			return "narrow field " + f.Name
		}
		return "broad field " + f.Name
	}))
	list.add(each(c.Flaws, func(flaw string) string { return "flaw " + flaw }))
	list.when(c.Leader != "", "led by %s", c.Leader)
	list.when(c.Tactics > 0, "tactics %+d", c.Tactics)
	list.when(c.Points > 0, "%s", rules.Plural(c.Points, "leadership point"))
	list.add(each(c.Tags, tag))
	return list
}

func condition(c *rules.Card) string {
	switch {
	case c.Stun > 0:
		return "stunned for " + rules.Plural(c.Stun, "turn")
	case c.Status != rules.Standing:
		return c.Status.String()
	}
	return ""
}

// StatBlock returns a combatant on one line, a squad as the Grunts rules write it.
func StatBlock(c *rules.Card) string {
	var list phrases
	switch c.Kind {
	case rules.KindPlayer:
		list.add("player")
	case rules.KindSquad:
		list = phrases{fmt.Sprintf("Level %d; squad size %d", c.Level, c.Size)}
		list.add(c.Health)
	case rules.KindGoons:
		list.add(c.Health)
		list.add(strings.Join(c.Traits, ", "))
	default:
		list.add(each(c.Scores, gauge))
		list.add(each(c.Skills, func(s rules.Skill) string { return s.Name + " " + strconv.Itoa(s.Level) }))
	}
	list.when(c.Armour != "", "armour %s", c.Armour)
	list.when(c.Damage != "", "damage %s", c.Damage)
	list.when(c.ROF > 0, "ROF %d", c.ROF)
	list.when(c.Leader != "", "attack %+d", c.Attack)
	list.add(each(c.Weapons, held))
	list.when(c.Mount != "", "%s mount", c.Mount)
	list = append(list, circumstances(c)...)
	if c.Initiative != nil {
		list.add("initiative " + strconv.Itoa(*c.Initiative))
	}
	list.add(condition(c))
	return c.Name + " (" + strings.Join(list, "; ") + "), " + c.Side
}

func (p *Printer) card(c *rules.Card) {
	p.Put(Bold, c.Name)
	p.Line(Plain, "%s", StatBlock(c)[len(c.Name):])
}

// Bar returns a bar of the given width, full to a share from 0 to 1. Only 0 is empty and only 1 is full.
func Bar(share float64, width int) string {
	full := int(share*float64(width) + 0.5)
	if share > 0 && share < 1 {
		full = max(1, min(full, width-1))
	}
	return strings.Repeat("█", full) + strings.Repeat("░", width-full)
}

func healthBar(c *rules.Card, width int) Cell {
	share := float64(c.Vigour) / float64(max(1, c.FullVigour))
	switch {
	case c.Kind == rules.KindPlayer:
		return Cell{}
	case c.Status != rules.Standing || share <= 1.0/3:
		return Cell{Text: Bar(share, width), Style: Red}
	case share <= 2.0/3:
		return Cell{Text: Bar(share, width), Style: Yellow}
	}
	return Cell{Text: Bar(share, width), Style: Green}
}

// The columns of the status table.
const (
	turnColumn = iota
	nameColumn
	sideColumn
	barColumn
	healthColumn
)

func (p *Printer) status(e interp.Status) {
	if len(e.Combatants) == 0 {
		p.Line(Plain, "Nobody has been declared")
		return
	}
	width := max(40, cmp.Or(p.Width, DefaultWidth))
	rows, notes := [][]Cell{{{}, {Text: "Name"}, {Text: "Side"}, {Text: "Health"}, {}}}, []string{""}
	if e.Round > 0 {
		p.Line(Cyan, "Round %d", e.Round)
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
			p.Put(Plain, strings.Repeat(" ", indent))
		}
		for j, line := range Wrap(lang.Printable(note), width-indent) {
			if j > 0 {
				p.End()
				p.Put(Plain, strings.Repeat(" ", indent))
			}
			p.Put(Plain, line)
		}
		p.End()
	}
}

func statusRow(c *rules.Card, e interp.Status, barWidth int) (row []Cell, note string) {
	row = []Cell{{Right: true}, {Text: c.Name}, {Text: c.Side}, healthBar(c, barWidth), {Text: c.Health}}
	if e.Round > 0 && c.Initiative != nil {
		row[turnColumn].Text = strconv.Itoa(*c.Initiative)
	}
	if c.Name == e.Turn {
		row[turnColumn].Text, row[turnColumn].Style, row[nameColumn].Style = "> "+row[turnColumn].Text, Cyan, Bold
	}
	var notes phrases
	if c.Size == 0 && c.Kind != rules.KindCharacter && c.Kind != rules.KindExplorer {
		row[healthColumn] = Cell{Text: condition(c), Style: Red}
	} else if notes.add(condition(c)); c.Kind == rules.KindPlayer {
		row[healthColumn].Text = "player"
	}
	notes.add(each(c.Weapons, func(w rules.Held) string {
		if w.Max == 0 && !w.Special {
			return ""
		}
		return held(w)
	}))
	return row, strings.Join(append(notes, circumstances(c)...), "; ")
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
