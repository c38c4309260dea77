// Package transcript writes events for people to read, or as JSON.
package transcript

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"fray/interp"
	"fray/lang"
	"fray/rules"
)

// Style is a terminal colour. Only these are used, as others are unsafe on Windows consoles.
type Style string

const (
	Plain   Style = ""
	Bold    Style = "\x1b[1m"
	Red     Style = "\x1b[31m"
	Green   Style = "\x1b[32m"
	Yellow  Style = "\x1b[33m"
	Blue    Style = "\x1b[34m"
	Magenta Style = "\x1b[35m"
	Cyan    Style = "\x1b[36m"
	Reset   Style = "\x1b[0m"
)

// DefaultWidth is the width that tables keep to away from a terminal.
const DefaultWidth = 100

// Printer writes the transcript. A script's text is made Printable on the way.
type Printer struct {
	Out    io.Writer
	Colour bool
	Width  int   // of the terminal; with 0, tables keep to DefaultWidth and lines are not folded
	Err    error // the first failed write

	line []byte
}

// Add adds to the present line.
func (p *Printer) Add(style Style, format string, args ...any) {
	p.Put(style, fmt.Sprintf(format, args...))
}

// Put adds text as it is to the present line.
func (p *Printer) Put(style Style, text string) {
	if text = lang.Printable(text); p.Colour && style != Plain && text != "" {
		text = string(style) + text + string(Reset)
	}
	p.line = append(p.line, text...)
}

// End writes the present line, without any spaces at its end.
func (p *Printer) End() {
	for len(p.line) > 0 && p.line[len(p.line)-1] == ' ' {
		p.line = p.line[:len(p.line)-1]
	}
	if p.Width > 20 && len(p.line) > p.Width {
		p.fold()
	}
	p.EndExactly()
}

// fold breaks the present line at spaces, where the terminal would break it within words.
func (p *Printer) fold() {
	text := string(p.line)
	indent := min(len(text)-len(strings.TrimLeft(text, " "))+4, p.Width/3)
	p.line = p.line[:0]
	used := 0
	for word := range strings.SplitAfterSeq(text, " ") {
		plain := word
		for start := strings.IndexByte(plain, '\x1b'); start >= 0; start = strings.IndexByte(plain, '\x1b') {
			plain = plain[:start] + plain[start+strings.IndexByte(plain[start:], 'm')+1:]
		}
		if width := widths.StringWidth(strings.TrimSuffix(plain, " ")); width > 0 && used > indent && used+width > p.Width {
			p.line, used = append(bytes.TrimRight(p.line, " "), "\n"+strings.Repeat(" ", indent)...), indent
		}
		p.line, used = append(p.line, word...), used+widths.StringWidth(plain)
	}
}

// EndExactly writes the present line as it is.
func (p *Printer) EndExactly() {
	if p.line = append(p.line, '\n'); p.Err == nil {
		_, p.Err = p.Out.Write(p.line)
	}
	p.line = p.line[:0]
}

// Line writes a whole line.
func (p *Printer) Line(style Style, format string, args ...any) {
	p.Add(style, format, args...)
	p.End()
}

// Print writes one event. A failed expectation is not part of the transcript.
func (p *Printer) Print(event rules.Event) {
	switch e := event.(type) {
	case rules.Attacked:
		p.attacked(e)
	case rules.Checked:
		p.checked(e)
	case rules.Tested:
		p.tested(e)
	case rules.Damaged:
		p.damaged(e)
	case rules.Changed:
		p.changed(e)
	case rules.Pooled:
		p.pooled(e)
	case rules.Saved:
		p.saved(e)
	case rules.Initiative:
		p.initiative(e)
	case rules.Declared:
		p.card(&e.Card)
	case rules.Edited:
		p.card(&e.Card)
	case interp.Shown:
		p.card(&e.Card)
	case rules.Noted:
		if e.Detail {
			p.Put(Plain, "  ")
		}
		p.Line(Plain, "%s", e.Text)
	case rules.Skipped:
		p.Line(Yellow, "Skipped: %s cannot %s, as %s", e.Actor, e.Action, e.Reason)
	case rules.Tagged:
		p.Line(Plain, "Tag on %s: %s", e.Name, tag(e.Tag))
	case rules.RoundBegan:
		p.Line(Cyan, "-- Round %d --", e.Round)
	case interp.Joined:
		p.Line(Plain, "%s joins as a player", e.Name)
	case interp.Said:
		p.Line(Magenta, "%s", e.Text)
	case interp.Rolled:
		p.rolled(e)
	case interp.Measured:
		p.measured(e)
	case interp.TurnBegan:
		p.Line(Cyan, "Turn: %s", e.Name)
	case interp.FightEnded:
		p.fightEnded(e)
	case interp.Status:
		p.status(e)
	case interp.HouseRules:
		p.houseRules(e)
	case *interp.Odds:
		p.odds(e)
	case *interp.Summary:
		p.summary(e)
	}
}

func (p *Printer) measured(e interp.Measured) {
	if e.Condition {
		p.Line(Plain, "%s: %t", e.Label, e.Value != 0)
	} else {
		p.Line(Plain, "%s: %d", e.Label, e.Value)
	}
}

func (p *Printer) fightEnded(e interp.FightEnded) {
	switch {
	case e.RanOut > 0:
		p.Line(Bold, "No winner after %s", rules.Plural(e.RanOut, "round"))
	case e.Winner == "":
		p.Line(Bold, "Nobody is left standing, in round %d", e.Round)
	default:
		p.Line(Bold, "Winner: %s, in round %d", e.Winner, e.Round)
	}
}

func (p *Printer) houseRules(e interp.HouseRules) {
	var rows [][]Cell
	for _, rule := range e.Rules {
		row := []Cell{{Text: rule.Name}, {Text: rule.Value}, {Text: rule.Meaning}}
		if rule.Value != rule.Default {
			row[1].Style, row[2].Text = Yellow, rule.Meaning+" (default "+rule.Default+")"
		}
		rows = append(rows, row)
	}
	p.Table("", rows)
}
