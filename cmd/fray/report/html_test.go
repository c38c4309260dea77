package report

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"fray/interp"
	"fray/lang"
	"fray/rules"
)

// wager is won if a d10 comes to $odds or less.
const wager = `param $odds = 3
param $name = "a"
character Vera
character Thug side enemies
let $die = d10
if $die <= $odds { damage Thug 21 } else { damage Vera 21 }
measure "die" $die
repeat 4 { measure "same die" $die }
if $die > 5 { measure "high die" $die }
measure "rounds" 0 - $die
measure "<b>" true`

func sampled(t *testing.T, text string, runs, workers int, params ...rules.Value) (Cell, *Sample) {
	t.Helper()
	program, err := interp.Compile(interp.Disk, &lang.Source{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	sample := NewSample(runs)
	simulation := interp.Simulation{Runs: runs, Workers: workers, Ended: sample.Add}
	simulation.Params = map[string]rules.Value{}
	var point Cell
	for i, value := range params {
		name := []string{"odds", "name"}[i]
		simulation.Params[name] = value
		point.Params.Add(name, value)
	}
	summary, err := program.Simulate(t.Context(), simulation)
	if err != nil {
		t.Fatal(err)
	}
	return sample.Cell(point.Params, summary), sample
}

func wantMargin(t *testing.T, what string, got, variance float64, runs int) {
	t.Helper()
	if want := 1.96 * math.Sqrt(variance/float64(runs)); math.Abs(got-want) > want/10 {
		t.Errorf("the margin of %s is %.4f, want about %.4f", what, got, want)
	}
}

func TestMargins(t *testing.T) {
	const runs = 10_000
	cell, _ := sampled(t, wager, runs, 1)
	// A die of n sides has a variance of (n² - 1) / 12.
	wantMargin(t, "a d10", cell.margins[figureKey{"die", true}], 99.0/12, runs)
	wantMargin(t, "one d10 measured four times", cell.margins[figureKey{"same die", true}], 99.0/12, runs)
	wantMargin(t, "6 to 10, in half the runs", cell.margins[figureKey{"high die", true}], 24.0/12, runs/2)
	if got := cell.margins[roundsFigure.key()]; got != 0 {
		t.Errorf("a measure called rounds gives the rounds a margin of %v", got)
	}
	shared, _ := sampled(t, wager, runs, 3)
	for key, margin := range cell.margins {
		if shared.margins[key] != margin {
			t.Errorf("the margin of %s depends on the workers", key.name)
		}
	}
}

func TestASampleAgreesWithItsSummary(t *testing.T) {
	cell, sample := sampled(t, `character Gone; remove Gone
character Vera armour 8 weapon rifle; character Bob weapon rifle; squad Gang level 2 size 2
fight`, 1500, 2)
	for _, f := range []figure{winsFigure, downFigure, deadFigure, roundsFigure} {
		sum := 0.0
		for _, group := range sample.series()[f.key()] {
			sum += group.sum
		}
		if want, _ := f.of(cell); sum/1500 != want || want == 0 {
			t.Errorf("%s is %v in the sample, and %v in the summary", f.name, sum/1500, want)
		}
	}
}

func TestAChangeIsJudgedOnPairsOfRuns(t *testing.T) {
	const runs = 10_000
	before, beforeSample := sampled(t, wager, runs, 2, rules.Number(4))
	cell, sample := sampled(t, wager, runs, 2, rules.Number(5))
	cell.Compare(sample, before, beforeSample)

	// Only a 5 makes a difference. Taken apart, the two would have a variance of 0.49.
	wins := cell.pinned[winsFigure.key()].change
	if math.Abs(wins.value-0.1) > 0.01 {
		t.Errorf("the win rate changes by %v", wins.value)
	}
	wantMargin(t, "the change", wins.high-wins.value, 0.1*0.9, runs)
	for _, g := range cell.charts().Gauges {
		want := map[string]string{winsFigure.caption: "up", deadFigure.caption: "down", "die": "level"}[g.Caption]
		if want != "" && g.Change.Way != want {
			t.Errorf("%s has gone %s", g.Caption, g.Change.Way)
		}
	}
}

func TestScales(t *testing.T) {
	for _, c := range []struct {
		low, high float64
		isChance  bool
		want      string
	}{
		{0, 0.9, true, "0% 25% 50% 75% 100%"},
		{0, 0.13, true, "0% 5% 10% 15%"},
		{0, 0, true, "0% 1% 2% 3% 4%"},
		{2, 7.3, false, "0 2 4 6 8"},
		{-12, 3, false, "-15 -10 -5 0 5"},
		{0, 0, false, "0 0.2 0.4 0.6 0.8 1"},
	} {
		var labels []string
		for _, tick := range scaleFor(c.low, c.high, c.isChance).ticks() {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%+v: the ticks are %s", c, got)
		}
	}
}

func TestChartsAreSafeAndDescribed(t *testing.T) {
	odds := Axis{"odds", []rules.Value{rules.Number(0), rules.Number(1), rules.Number(10)}}
	names := Axis{"name", []rules.Value{rules.Text("<b>"), rules.Text(`"><b>`)}}
	unsafe := regexp.MustCompile(`style=|<style|<script|NaN|Inf|ZgotmplZ|<b>[^-0-9+−&]`)
	svgs := regexp.MustCompile(`<svg[^>]*>`)
	for want, axes := range map[string][]Axis{
		`<b>100.0%</b>&lt;b&gt;`:                                      nil,
		`class="line" points="4.00,100.00 13.20,`:                     {odds},
		`<td class="level-9" title="odds=10 name=&lt;b&gt;: 100.0% (`: {odds, names},
	} {
		study := &Study{Axes: axes}
		for _, point := range study.Points() {
			var values []rules.Value
			for _, param := range point {
				values = append(values, param.Value)
			}
			cell, _ := sampled(t, wager, 50, 1, values...)
			study.Cells = append(study.Cells, cell)
		}
		charts, err := study.Charts()
		if err != nil || !strings.Contains(string(charts), want) || unsafe.MatchString(string(charts)) {
			t.Errorf("want %s and no %q (%v) in:\n%s", want, unsafe.FindString(string(charts)), err, charts)
		}
		for _, svg := range svgs.FindAllString(string(charts), -1) {
			if !strings.Contains(svg, "aria-") && !strings.Contains(svg, "viewBox") {
				t.Errorf("%s has no text alternative", svg)
			}
		}
		if page, _ := study.HTML(); !strings.Contains(page, string(charts)) || !strings.Contains(page, Stylesheet) {
			t.Error("the page does not hold the same charts")
		}
	}
}
