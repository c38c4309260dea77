package report

import (
	"encoding/json"
	"fmt"
)

// mostCharts is how many figures of a sweep are drawn. The table of settings has them all.
const mostCharts = 16

func (s *Study) drawn() []figure {
	figures := s.charted()
	return figures[:min(len(figures), mostCharts)]
}

func (s *Study) isBest(c Cell) bool { return s.Verdict != nil && s.Verdict.Cell.Summary == c.Summary }

// words says all that is known of a figure at one setting.
func (f figure) words(c Cell, e estimate) string {
	words := fmt.Sprintf("%s: %s (%s)", c.Setting(), f.text(e.value), f.interval(e))
	if pinned, ok := c.pinned[f.key()]; ok {
		change := f.change(pinned)
		words += fmt.Sprintf("; %s (%s) from the pinned %s", change.By, change.Interval, change.Was)
	}
	return words
}

// SettingJSON returns the params as text by name, for a page's script.
func (c Cell) SettingJSON() string {
	written := map[string]string{}
	for _, param := range c.Params {
		written[param.Name] = param.Value.String()
	}
	text, _ := json.Marshal(written) // text always can be
	return string(text)
}

// winsChange returns how the win rate differs from a pinned result's, or nil.
func winsChange(c Cell) *change {
	pinned, ok := c.pinned[winsFigure.key()]
	if !ok {
		return nil
	}
	return winsFigure.change(pinned)
}
