package simulate

import (
	"cmp"
	"math"
	"slices"

	"fray/interp/event"
	"fray/lang/spell"
	"fray/rules"
)

// summarise merges the workers' tallies.
func summarise(tallies []*tally) *event.Summary {
	var (
		s        event.Summary
		draws    int
		lost     losses
		rounds   histogram
		sides    []*sideTally
		people   []*personTally
		measures []*measureTally
	)
	for _, t := range tallies {
		s.Runs += t.runs
		draws += t.draws
		lost.down += t.losses.down
		lost.dead += t.losses.dead
		rounds.merge(&t.rounds)
		sides = appendCounted(sides, t.sides)
		people = appendCounted(people, t.people)
		measures = appendCounted(measures, t.measures)
	}
	share := func(count int) float64 { return float64(count) / float64(max(1, s.Runs)) }
	s.Draws, s.Rounds, s.Worst = share(draws), rounds.spread(), worstRun(tallies)
	s.PlayersDown, s.PlayersDead = share(lost.down), share(lost.dead)
	for _, side := range merged(sides) {
		s.Wins.Add(side.name, share(side.wins))
		s.Intervals.Add(side.name, Interval(share(side.wins), s.Runs))
	}
	for _, p := range merged(people) {
		fate := event.Fate{Kind: p.kind, Side: p.side, Present: share(p.present), FullSize: p.full}
		fate.Down, fate.Dead = share(p.endedIn(down)), share(p.ended[rules.Dead])
		if p.full > 0 {
			fate.Survivors = new(p.survivors.spread())
		}
		s.Combatants.Add(p.name, fate)
	}
	for _, m := range merged(measures) {
		mean := m.sum.float() / float64(m.count)
		s.Measures.Add(m.name, event.Measure{Mean: mean, Min: m.low, Max: m.high, Count: m.count, Condition: m.condition})
	}
	return &s
}

// worstRun returns the first of the runs that went worst for the players, counting from 1, or nil if there were none.
func worstRun(tallies []*tally) (run *int) {
	worst := score{margin: math.MaxInt64}
	for _, t := range tallies {
		if t.runs > 0 && cmp.Or(cmp.Compare(t.worst.margin, worst.margin), cmp.Compare(t.worst.run, worst.run)) < 0 {
			worst, run = t.worst, new(t.worst.run+1)
		}
	}
	return run
}

// Interval returns the 95% Wilson score interval of a share p of some runs.
func Interval(p float64, runs int) [2]float64 {
	const z = 1.959964
	n := float64(runs)
	centre := p + z*z/(2*n)
	reach := float64(z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)))
	scale := 1 + z*z/n
	return [2]float64{max(0, min(p, (centre-reach)/scale)), min(1, max(p, (centre+reach)/scale))}
}

// named is one worker's tally of something with a name.
type named[T any] interface {
	*T
	first() sighting
	counted() bool
	merge(from *T)
}

func (s sighting) first() sighting { return s }

func (*sideTally) counted() bool      { return true }
func (p *personTally) counted() bool  { return p.present > 0 }
func (m *measureTally) counted() bool { return m.count > 0 }

func (s *sideTally) merge(from *sideTally) { s.wins += from.wins }

func (p *personTally) merge(from *personTally) {
	p.present += from.present
	for status, count := range from.ended {
		p.ended[status] += count
	}
	p.full = max(p.full, from.full)
	p.survivors.merge(&from.survivors)
}

func (m *measureTally) merge(from *measureTally) {
	m.count += from.count
	m.low, m.high = min(m.low, from.low), max(m.high, from.high)
	m.sum.add(from.sum)
}

func appendCounted[T any, P named[T]](all []P, items []T) []P {
	for i := range items {
		if item := P(&items[i]); item.counted() {
			all = append(all, item)
		}
	}
	return all
}

// merged joins the tallies of one name, and returns them in the order first seen.
func merged[T any, P named[T]](all []P) (joined []P) {
	slices.SortFunc(all, func(a, b P) int {
		return cmp.Or(cmp.Compare(a.first().run, b.first().run), cmp.Compare(a.first().index, b.first().index))
	})
	byName := map[string]P{}
	for _, item := range all {
		key := spell.Fold(item.first().name)
		if into := byName[key]; into != nil {
			into.merge(item)
			continue
		}
		byName[key] = item
		joined = append(joined, item)
	}
	return joined
}
