package report

import (
	"math"
	"sync"

	"fray/interp"
	"fray/interp/event"
	"fray/lang/spell"
	"fray/rules"
)

// Sample keeps what a Summary lacks: how much each figure varies from run to run.
// Runs are dealt into a fixed number of groups, so its memory does not grow with them.
type Sample struct{ groups []group }

// mostGroups is enough to find a margin to within a few parts in a hundred.
const mostGroups = 1000

type group struct {
	mu                       sync.Mutex
	wins, down, dead, rounds total
	measures                 event.Named[total]
}

// total is some values of one figure.
type total struct{ sum, count float64 }

func (t *total) add(value int64) {
	t.sum += float64(value)
	t.count++
}

// NewSample returns room for a simulation. Add is that simulation's Ended.
func NewSample(runs int) *Sample { return &Sample{make([]group, min(runs, mostGroups))} }

// Add takes in a run, from any goroutine.
func (s *Sample) Add(e interp.Ending) {
	down, dead := e.Losses()
	g := &s.groups[(e.Run()-1)%len(s.groups)]
	g.mu.Lock()
	defer g.mu.Unlock()
	g.wins.add(rules.OneIf(e.Winner() == playersSide))
	g.down.add(rules.OneIf(down))
	g.dead.add(rules.OneIf(dead))
	g.rounds.add(e.Rounds())
	for label, value := range e.Measures() {
		g.measure(label).add(value)
	}
}

func (g *group) measure(label string) *total {
	for i := range g.measures {
		if g.measures[i].Name == label {
			return &g.measures[i].Value
		}
	}
	g.measures.Add(label, total{})
	return &g.measures[len(g.measures)-1].Value
}

// series is a figure's total in each group.
type series []total

func (s *Sample) series() map[figureKey]series {
	all := map[figureKey]series{}
	wins, down, dead, rounds := winsFigure.key(), downFigure.key(), deadFigure.key(), roundsFigure.key()
	for i := range s.groups {
		put := func(key figureKey, t total) {
			if t.count == 0 {
				return
			}
			if all[key] == nil {
				all[key] = make(series, len(s.groups))
			}
			all[key][i].sum += t.sum
			all[key][i].count += t.count
		}
		g := &s.groups[i]
		put(wins, g.wins)
		put(down, g.down)
		put(dead, g.dead)
		put(rounds, g.rounds)
		for _, m := range g.measures {
			put(figureKey{spell.Fold(m.Name), true}, m.Value)
		}
	}
	return all
}

// pulls returns how far each group pulls the mean from where it would be without it.
// This is the delta method, as a run may measure a label any number of times.
func (s series) pulls() []float64 {
	var whole total
	for _, t := range s {
		whole.sum += t.sum
		whole.count += t.count
	}
	mean := whole.sum / whole.count
	pulls := make([]float64, len(s))
	for i, t := range s {
		pulls[i] = (t.sum - float64(mean*t.count)) / whole.count
	}
	return pulls
}

const z95 = 1.959964

// margin returns half the width of the 95% interval of a mean that has those pulls.
func margin(pulls []float64) float64 {
	squares := 0.0
	for _, pull := range pulls {
		squares += float64(pull * pull)
	}
	freedom := float64(max(1, len(pulls)-1))
	return student(freedom) * math.Sqrt(squares*(freedom+1)/freedom)
}

// student returns the 97.5% point of Student's t, by the first terms of its expansion about the normal.
func student(freedom float64) float64 {
	const z, z3, z5 = z95, z95 * z95 * z95, z95 * z95 * z95 * z95 * z95
	return z + (z3+z)/(4*freedom) + (5*z5+16*z3+3*z)/(96*freedom*freedom)
}

// Cell returns the cell of the simulation that the sample was taken from.
func (s *Sample) Cell(params event.Named[rules.Value], summary *event.Summary) Cell {
	cell := Cell{Params: params, Summary: summary, margins: map[figureKey]float64{}}
	for key, values := range s.series() {
		cell.margins[key] = margin(values.pulls())
	}
	return cell
}

// comparison is a figure in a pinned result, and how it has changed since.
type comparison struct{ was, change estimate }

// Compare sets a cell beside a pinned one with the same seed and number of runs. Run i of each has the
// same dice, so a change's interval comes from the pairs, and is narrow where few runs go differently.
func (c *Cell) Compare(own *Sample, pinned Cell, pinnedSample *Sample) {
	c.pinned = map[figureKey]comparison{}
	now, before := own.series(), pinnedSample.series()
	for _, f := range (&Study{Cells: []Cell{*c, pinned}}).charted() {
		key := f.key()
		value, known := f.of(*c)
		was, wasKnown := f.estimate(pinned)
		if !known || !wasKnown {
			continue
		}
		pulls := now[key].pulls()
		for i, pull := range before[key].pulls() {
			pulls[i] -= pull
		}
		reach := margin(pulls)
		if f.isChance {
			// That no run differed does not show that none could.
			reach = math.Hypot(reach, interp.Interval(0, c.Runs)[1])
		}
		c.pinned[key] = comparison{was, around(value-was.value, reach)}
	}
}
