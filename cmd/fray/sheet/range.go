package sheet

import (
	"fmt"
	"math"
	"strings"

	"fray/lang/spell"
)

const unitPattern = `(km|m|met(?:er|re)s?|ft|feet|yds?|yards)`

var (
	distance      = spell.PatternOf(`(?i)^(\d{1,7}(?:\.\d{1,3})?)\s*` + unitPattern + `?\.?(\s*[/-]\s*\d.*)?$`)
	distanceUnit  = spell.PatternOf(`(?i)\d\s*` + unitPattern + `\b`)
	groupedDigits = spell.PatternOf(`(\d)[, ](\d{3})`)
	decimalComma  = spell.PatternOf(`(\d),(\d)`)
	dottedGroup   = spell.PatternOf(`^[1-9]\d*\.\d{3}$`)
	notABand      = spell.PatternOf(`\pN|^#`) // a figure, or a spreadsheet's error
	closeRange    = spell.PatternOf(`(?i)^(melee|close|reach|personal)\b`)
)

// readRange reads `200m`, `0.5 km`, `200/400` or a band such as `melee`.
func (w *weapon) readRange(text string) {
	bare := groupedDigits().ReplaceAllString(plain(text), "$1$2")
	found := distance().FindStringSubmatch(decimalComma().ReplaceAllString(bare, "$1.$2"))
	if found == nil {
		w.readBand(text)
		return
	}
	var metres float64
	_, _ = fmt.Sscan(found[1], &metres) // the pattern allows only a number
	unit := ""
	if written := distanceUnit().FindStringSubmatch(bare); written != nil {
		unit = strings.ToLower(written[1])
	}
	switch {
	case unit == "km":
		metres *= 1000
	case dottedGroup().MatchString(found[1]):
		w.fail("the range %s of %s could be read two ways; write it without the point", text, w.name)
	case strings.HasPrefix(unit, "f"):
		metres *= 0.3048
	case strings.HasPrefix(unit, "y"):
		metres *= 0.9144
	}
	w.set("range", int(math.Round(metres)))
	if found[3] != "" {
		w.warn("its range is given as %s; took the first, %d m", text, w.figures["range"])
	}
}

func (w *weapon) readBand(text string) {
	switch {
	case isBlank(text):
		return
	case closeRange().MatchString(text):
		w.flags["melee"] = true
	case strings.HasPrefix(key(text), "thrown"):
		w.flags["thrown"] = true
	case notABand().MatchString(text):
		w.ranged = true
		w.warn("cannot read the range %q, so it has none", text)
		return
	default:
		w.ranged = true
	}
	if key(text) != "melee" && key(text) != "thrown" {
		w.extra("range " + text)
	}
}
