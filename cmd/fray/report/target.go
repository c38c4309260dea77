package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"fray/interp/transcript"
	"fray/lang/spell"
)

// Target is the figure that a sweep is searched for.
type Target struct {
	Name    string // a measure's label, or the name of one of the ownFigures
	Number  float64
	Percent bool // a percent sign follows the Number
}

const winsName = "wins"

// ParseTarget reads NAME=VALUE, or by itself a win rate for the players.
func ParseTarget(text string) (*Target, error) {
	t, value := &Target{Name: winsName}, text
	if at := strings.LastIndex(text, "="); at >= 0 {
		t.Name, value = strings.TrimSpace(text[:at]), text[at+1:]
	}
	value, t.Percent = strings.CutSuffix(strings.TrimSpace(value), "%")
	number, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	t.Number = number
	isChance := t.Percent || t.Name == winsName
	if err != nil || t.Name == "" || math.IsNaN(number) || math.IsInf(number, 0) || isChance && !t.isChance() {
		return nil, fmt.Errorf("--target takes a win rate, such as 75%%, or NAME=VALUE, such as dead=5%%, not %q", text)
	}
	return t, nil
}

func (t *Target) isChance() bool { return 0 <= t.Number && t.Number <= 100 }

// aimedAt returns the figure that the target names. A script's own measure comes before a short name such as dead.
func (s *Study) aimedAt() (figure, error) {
	name := s.Target.Name
	if name == winsName {
		return winsFigure, nil
	}
	for _, f := range append(s.measures(), ownFigures...) {
		if spell.Same(f.name, name) || spell.Index(f.aliases, name) >= 0 {
			return f, nil
		}
	}
	names := append([]string{winsName, "down", "dead", "draws", "rounds"}, spell.QuoteAll(s.labels())...)
	return figure{}, fmt.Errorf("--target cannot aim at %s: this script gives %s", spell.Quote(name), spell.All(names))
}

// Verdict is how near a sweep came to its Target.
type Verdict struct {
	Cell     *Cell  // the first of the nearest
	Goal     string // as in "Closest to 75%"
	Outcome  string // as in "the players win 78.1%"
	Warnings []string

	name           string
	wanted, value  float64
	close, noFight bool
}

// Judge sets the Verdict of a study that has a Target and its Cells. It refuses a target that the script has no figure for.
func (s *Study) Judge() error {
	if s.Target == nil {
		return nil
	}
	f, err := s.aimedAt()
	if err != nil {
		return err
	}
	wanted, goal, err := s.Target.valueFor(f)
	if err != nil {
		return err
	}
	v := &Verdict{Goal: goal, name: f.name, wanted: wanted}
	low, high := math.Inf(1), math.Inf(-1)
	for i, cell := range s.Cells {
		value, known := f.of(cell)
		if !known {
			continue
		}
		low, high = min(low, value), max(high, value)
		if v.Cell == nil || math.Abs(value-wanted) < math.Abs(v.value-wanted) {
			v.Cell, v.value = &s.Cells[i], value
		}
	}
	v.Outcome = fmt.Sprintf(f.outcome, f.text(v.value))
	v.close = math.Abs(v.value-wanted) <= f.leeway(wanted)
	v.noFight = !s.HasFight()
	if v.noFight {
		v.Warnings = append(v.Warnings, "The script has no fight: no setting plays a round. `fight` plays one.")
	}
	if !v.close {
		v.Warnings = append(v.Warnings, fmt.Sprintf("No setting comes close to %s: they give from %s to %s.", goal, f.text(low),
			f.text(high)))
	}
	s.Verdict = v
	return nil
}

// valueFor returns the target in a figure's own units, and in words.
func (t *Target) valueFor(f figure) (value float64, text string, err error) {
	if f.name != winsName {
		text = t.Name + "="
	}
	switch {
	case !f.isChance && t.Percent:
		return 0, "", fmt.Errorf("--target %s takes a number, not a percentage", spell.Quote(t.Name))
	case !f.isChance:
		return t.Number, text + transcript.Figure(t.Number), nil
	case !t.isChance():
		return 0, "", fmt.Errorf("--target %s takes a chance, from 0%% to 100%%", spell.Quote(t.Name))
	}
	value = t.Number
	if t.Percent || value > 1 {
		value /= 100
	}
	return value, text + transcript.Figure(100*value) + "%", nil
}

// leeway returns how far from a wanted value is still close. Ten points is near to 50%, but not to 5%.
func (f figure) leeway(wanted float64) float64 {
	if !f.isChance {
		return max(0.1, math.Abs(wanted)/5)
	}
	rarer := min(wanted, 1-wanted)
	return min(0.1, max(0.02, rarer/2))
}
