package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fray/rules"
)

// curve is one figure along one param.
type curve struct {
	Tone, Heading, Param string
	Rows, Columns        []tick
	Points               []point
	Line, Band, Pinned   string // SVG points, in hundredths of the chart; empty where the values have no order
	Zero                 share
	HasPin               bool
}

type point struct {
	X, Y, Low, High share
	Words           string
	Best            bool
	Pinned          *share
}

// places returns where each value lies along a chart, and whether they are rising numbers, which a line may join.
func (a Axis) places() (places []share, rising bool) {
	const inset = 0.04
	rising = len(a.Values) > 1
	for i, value := range a.Values {
		rising = rising && value.Type() == rules.NumberType && (i == 0 || value.Int() > a.Values[i-1].Int())
	}
	first, last := float64(a.Values[0].Int()), float64(a.Values[len(a.Values)-1].Int())
	rising = rising && last > first // huge numbers can round to one
	for i, value := range a.Values {
		place := (float64(i) + 0.5) / float64(len(a.Values))
		if rising {
			place = inset + (1-2*inset)*(float64(value.Int())-first)/(last-first)
		}
		places = append(places, share(place))
	}
	return places, rising
}

// ticks labels as many values as have room on a phone.
func (a Axis) ticks(places []share) (ticks []tick) {
	const letters = 44
	free := share(math.Inf(-1))
	for i, value := range a.Values {
		label := value.String()
		half := share(share(len(label)+1) / letters / 2) // the conversion keeps processors from fusing it with a sum
		if places[i]-half >= free {
			ticks = append(ticks, tick{places[i], label})
			free = places[i] + half
		}
	}
	return ticks
}

func (s *Study) curves() (curves []curve) {
	for _, f := range s.drawn() {
		curves = append(curves, s.curve(f))
	}
	return curves
}

func (s *Study) curve(f figure) curve {
	low, high := 0.0, 0.0
	for _, cell := range s.Cells {
		e, _ := f.estimate(cell)
		was := cell.pinned[f.key()].was.value
		low, high = min(low, e.value, was), max(high, e.high, was)
	}
	y := f.scale(low, high)
	axis := s.Axes[0]
	places, rising := axis.places()
	c := curve{Tone: f.tone(), Heading: f.heading, Param: axis.Name, Rows: y.ticks(), Columns: axis.ticks(places), Zero: y.down(0)}
	for i, cell := range s.Cells {
		e, known := f.estimate(cell)
		if !known {
			continue
		}
		p := point{X: places[i], Y: y.down(e.value), Low: y.down(e.low), High: y.down(e.high)}
		p.Words, p.Best = f.words(cell, e), s.isBest(cell)
		if pinned, ok := cell.pinned[f.key()]; ok {
			p.Pinned, c.HasPin = new(y.down(pinned.was.value)), true
		}
		c.Points = append(c.Points, p)
	}
	if rising {
		c.join()
	}
	return c
}

func (c *curve) join() {
	pair := func(x, y share) string { return fmt.Sprintf("%.2f,%.2f", 100*float64(x), 100*float64(y)) }
	var line, upper, lower, pinned []string
	for _, p := range c.Points {
		line = append(line, pair(p.X, p.Y))
		upper = append(upper, pair(p.X, p.High))
		lower = append(lower, pair(p.X, p.Low))
		if p.Pinned != nil {
			pinned = append(pinned, pair(p.X, *p.Pinned))
		}
	}
	slices.Reverse(lower)
	c.Line, c.Pinned = strings.Join(line, " "), strings.Join(pinned, " ")
	c.Band = strings.Join(append(upper, lower...), " ")
}

// Words is the curve's text alternative.
func (c curve) Words() string {
	first, last := c.Points[0], c.Points[len(c.Points)-1]
	return fmt.Sprintf("%s, by %s. From %s to %s. The table has each setting.", c.Heading, c.Param, first.Words, last.Words)
}
