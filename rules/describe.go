package rules

import (
	"bytes"
	"io"
	"slices"
	"strconv"
)

// Describe writes what the game means, as lines of "word value". Stored games
// keep a digest of this text, so it must never change for a game that could
// already be played: a new figure needs a new word, and is left out when it is
// zero, empty or at its default.
//
// Each combatant has a section, in order of declaration, and the game's own
// comes last. The lines within a section are sorted. Errors from out are ignored.
func (w *World) Describe(out io.Writer) {
	var d Description
	for _, c := range w.people {
		d.section = appendName(append(d.section, "combatant"...), c.Name())
		c.describe(&d)
		d.flush(out)
	}
	d.section = append(d.section, "game"...)
	w.describeGame(&d)
	d.flush(out)
}

func (c *Combatant) describe(d *Description) {
	w := c.world
	d.Word("kind", c.kind.Word)
	d.Names("side", w.SideName(c.Side()))
	if !c.Standing() {
		d.Word("status", c.Status().String())
	}
	if c.Status() == Gone {
		return
	}
	d.Number("size", c.Size())
	d.Number("full_size", c.FullSize())
	d.Number("initiative", c.Initiative())
	d.Number("stun", c.Stun())
	d.Flag("had_turn", w.round > 0 && c.near[tookTurnCell] == w.round)
	for _, tag := range c.tags {
		d.tag(tag)
	}
	for _, s := range c.kind.Stats {
		s.describe(c, d)
	}
}

func (s *Stat) describe(c *Combatant, d *Description) {
	switch {
	case s.Describe != nil:
		s.Describe(c, d)
	case s.Kept == OnSheet:
		d.entries(s.Word, c.sheet.entries, &s.Option)
	case s.Kept != InCell || s.cell < coreCells || s.Word == "":
	case s.Takes == Figure:
		d.Number(s.Word, c.now(s))
		if s.Gauge {
			d.Number("full_"+s.Word, c.full(s))
		}
	case s.Access&Declarable == 0:
	case s.Takes == Flag:
		d.Flag(s.Word, c.now(s) != 0)
	case c.now(s) != s.Default:
		d.Word(s.Word, s.stored(c).Text())
	}
	if !s.Gauge && !s.Added && s.Kept == InCell && s.width() == 2 && s.cell >= coreCells && c.full(s) != c.now(s) {
		d.Word("declared_"+s.Word, strconv.FormatInt(c.full(s), 10))
	}
}

// entries adds a line of what an option was given, in order, if it was given at all.
func (d *Description) entries(word string, all Entries, o *Option) {
	var values []string
	for e := range all.All(o) {
		values = append(values, e.described())
	}
	d.Names(word, values...)
}

func (e Entry) described() string {
	if e.Option.Count == nil {
		return e.Value.String()
	}
	return e.Value.String() + " " + strconv.FormatInt(e.Count, 10)
}

// weapon adds a line for one that a script has declared.
func (d *Description) weapon(weapon *Weapon) {
	words := []string{weapon.Name}
	for _, e := range weapon.Entries {
		words = append(words, e.Option.Word+" "+e.described())
	}
	slices.Sort(words[1:])
	d.Names(weapon.gear.Word, words...)
}

func (w *World) describeGame(d *Description) {
	for _, setting := range w.book.Settings {
		if value := w.Setting(setting); value != setting.Default {
			d.Word("rule", setting.Word+" "+setting.Written(value))
		}
	}
	for _, weapon := range w.armoury.weapons {
		d.weapon(weapon)
	}
	for _, alliance := range w.Alliances() {
		d.Names("ally", alliance.Side, alliance.With)
	}
	d.Number("round", w.round)
	if turn := w.Turn(); turn != nil {
		d.Names("turn", turn.Name())
	}
	var order []string
	for _, c := range w.holders {
		if c.Status() != Gone {
			order = append(order, c.Name())
		}
	}
	d.Names("order", order...)

	d.Number("last.total", w.Last.Total)
	d.Number("last.target", w.Last.Target)
	d.Number("last.effect", w.Last.Effect)
	d.Number("last.hits", w.Last.Hits)
	d.Number("last.damage", w.Last.Damage)
	d.Number("last.dropped", w.Last.Dropped)
	d.Number("last.dice", w.Last.Dice)
	d.Flag("last.skipped", w.Last.Skipped)
	d.Flag("last.success", w.Last.Success)
	for _, mark := range w.book.Marks {
		d.Flag("last."+mark.Word, mark.Label != "" && w.Last.Marks.Has(mark))
	}

	spare := w.Dice
	d.Number("dice", 1+int64(spare.Pick(1_000_000_000)))
}

// Description gathers one section's lines, to write them in order.
type Description struct {
	section []byte   // its heading, until flush adds the lines
	text    []byte   // the lines, end to end
	lines   [][]byte // within text
	start   int      // of the line being written
}

func (d *Description) begin(word string) {
	d.start = len(d.text)
	d.text = append(d.text, word...)
}

func (d *Description) end() { d.lines = append(d.lines, d.text[d.start:]) }

func (d *Description) flush(out io.Writer) {
	slices.SortFunc(d.lines, bytes.Compare)
	d.section = append(d.section, '\n')
	for _, line := range d.lines {
		d.section = append(d.section, line...)
		d.section = append(d.section, '\n')
	}
	_, _ = out.Write(d.section)
	d.section, d.text, d.lines = d.section[:0], d.text[:0], d.lines[:0]
}

// appendName quotes in ASCII, which does not depend on Go's version of Unicode.
func appendName(text []byte, name string) []byte {
	return strconv.AppendQuoteToASCII(append(text, ' '), name)
}

func (d *Description) appendNumber(before string, n int64) {
	d.text = strconv.AppendInt(append(d.text, before...), n, 10)
}

// Word adds a line whose value is one of Fray's own words.
func (d *Description) Word(word, value string) {
	d.begin(word)
	d.text = append(d.text, ' ')
	d.text = append(d.text, value...)
	d.end()
}

// Flag adds a line if something holds.
func (d *Description) Flag(word string, holds bool) {
	if holds {
		d.Word(word, "true")
	}
}

// Number adds a line for a figure that is not 0.
func (d *Description) Number(word string, n int64) {
	if n == 0 {
		return
	}
	d.begin(word)
	d.appendNumber(" ", n)
	d.end()
}

// Names adds a line of the user's own words, if there are any.
func (d *Description) Names(word string, names ...string) {
	if len(names) == 0 {
		return
	}
	d.begin(word)
	for _, name := range names {
		d.text = appendName(d.text, name)
	}
	d.end()
}

// Supply adds a line for what a weapon has left, if it has any.
func (d *Description) Supply(word, weapon string, left int64) {
	if left == 0 {
		return
	}
	d.begin(word)
	d.text = appendName(d.text, weapon)
	d.appendNumber(" ", left)
	d.end()
}

// Row adds a line of figures. A run of like ones is "6x40", so that a horde's line is short.
func (d *Description) Row(word string, row []int64) {
	if len(row) == 0 {
		return
	}
	d.begin(word)
	for figure, length := range Runs(row) {
		d.appendNumber(" ", figure)
		d.appendNumber("x", int64(length))
	}
	d.end()
}

// Runs yields each run of like figures in a row, with its length.
func Runs(row []int64) func(yield func(figure int64, length int) bool) {
	return func(yield func(int64, int) bool) {
		for len(row) > 0 {
			length := 1
			for length < len(row) && row[length] == row[0] {
				length++
			}
			if !yield(row[0], length) {
				return
			}
			row = row[length:]
		}
	}
}

func (d *Description) tag(tag Tag) {
	d.begin("tag")
	d.text = appendName(d.text, tag.Text)
	if tag.DM != 0 {
		d.appendNumber(" dm ", tag.DM)
	}
	if tag.Rounds != 0 {
		d.appendNumber(" rounds ", tag.Rounds)
	}
	if tag.Skip {
		d.text = append(d.text, " skip"...)
	}
	d.end()
}
