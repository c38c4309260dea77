package report

import (
	"fmt"
	"strconv"
	"strings"

	"fray/interp"
	"fray/lang/spell"
	"fray/rules"
)

// Axis is a param and the values that it is swept over.
type Axis struct {
	Name   string
	Values []rules.Value
}

var sweptRange = spell.PatternOf(`^(-?\d{1,15})\.\.(-?\d{1,15})(?::(\d{1,15}))?$`)

// SweepValues reads 2..8, 10..50:10 or a,b. Its error follows a word for the sweep.
func SweepValues(name, written string) ([]string, error) {
	const most = 1000
	values := strings.Split(written, ",")
	if strings.Contains(written, "..") {
		parts := sweptRange().FindStringSubmatch(written)
		if parts == nil {
			return nil, fmt.Errorf("takes a range such as %s=2..8 or %[1]s=10..50:10, not %q", name, written)
		}
		from, _ := strconv.Atoi(parts[1])
		to, _ := strconv.Atoi(parts[2])
		step, _ := strconv.Atoi(parts[3])
		if from > to {
			return nil, fmt.Errorf("%s=%s is empty: put the lower end first", name, written)
		}
		values = nil
		for n := from; n <= to && len(values) <= most; n += max(1, step) {
			values = append(values, strconv.Itoa(n))
		}
	}
	if len(values) > most {
		return nil, fmt.Errorf("%s=%s has too many values: the limit is 1,000", name, written)
	}
	return values, nil
}

// NewAxis reads values for one of a program's params.
func NewAxis(program *interp.Program, name string, values []string) (Axis, error) {
	axis := Axis{Name: name}
	for _, text := range values {
		value, err := program.Setting(name, strings.TrimSpace(text))
		if err != nil {
			return axis, err
		}
		axis.Values = append(axis.Values, value)
	}
	return axis, nil
}
