package sheet

import (
	"fmt"

	"fray/lang/spell"
)

var (
	rates     = spell.PatternOf(`^\d{1,3}(?:\s*[/-]\s*\d{1,3}){0,3}$`)
	fireModes = spell.PatternOf(`(?i)^(s|-+|1)\s*/\s*(\d{1,3}|-+)\s*/\s*(\d{1,3}|-+)$`)
	date      = spell.PatternOf(`(?i)\d{4}|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`)
)

// readRate reads Traveller's `3` or `1/4/10`, or Rogue Trader's `S/3/-`.
func (w *weapon) readRate(text string) {
	text = plain(text)
	if rate, ok := number(text); ok {
		text = fmt.Sprint(rate) // a spreadsheet may write 3.0
	}
	modes := fireModes().FindStringSubmatch(text)
	switch {
	case isBlank(text):
	case w.system == rogueTrader && modes != nil:
		w.ranged = true
		w.set("semi", digits(modes[2]))
		w.set("full", digits(modes[3]))
	case w.system == traveller && rates().MatchString(text):
		w.readTravellerRate(text)
	case date().MatchString(text):
		w.fail("the rate of fire of %s, %s, looks like a date; in the spreadsheet make that column text, and type it again", w.name, text)
	case anyNumber().MatchString(text):
		w.warn("cannot read the rate of fire %q, so it fires single shots", text)
	default:
		w.extra("rate of fire " + text)
	}
}

func (w *weapon) readTravellerRate(text string) {
	var bursts []int
	for _, rate := range anyNumber().FindAllString(text, -1) {
		if digits(rate) > 1 {
			bursts = append(bursts, digits(rate))
		}
	}
	if len(bursts) == 0 {
		return
	}
	w.set("rof", bursts[0])
	if len(bursts) > 1 {
		w.warn("its rate of fire is given as %s; took the burst, %d", text, bursts[0])
	}
}
