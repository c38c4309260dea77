package dice

// Walk visits every way that a piece of code's dice can fall. The code is run
// again and again on Source(), and each run takes the next path.
//
// Long actions would have too many paths, so they call Pause between steps.
// Paths that pause in the same state are merged, and only one goes on.
type Walk struct {
	budget   *Budget
	stepwise bool
	terms    map[Term]Dist
	pools    map[Pool]Dist
	counts   map[[3]int]Dist

	path   []branch
	depth  int // how much of path this run has used
	fixed  int // the branches settled by earlier steps
	pauses int // the pauses that this run may still pass
	paused bool
	state  []byte
}

// branch is one roll on a path, and the outcome taken.
type branch struct {
	dist Dist
	at   int
}

// runCost is what one run takes from the budget, beside what the caller spends.
const runCost = 200

// Explore calls run once for each path, and done with the chance of each path
// that ran to its end. It stops at run's first error, or with ErrCostly. Paths
// are merged only if stepwise, which needs run to be a single action.
func Explore(budget *Budget, stepwise bool, run func(Source) error, done func(p float64)) error {
	w := &Walk{
		budget: budget, stepwise: stepwise,
		terms: map[Term]Dist{}, pools: map[Pool]Dist{}, counts: map[[3]int]Dist{},
	}
	type start struct {
		path []branch
		p    float64
	}
	for step, starts := 0, []start{{nil, 1}}; len(starts) > 0; step++ {
		var later []start
		merged := map[string]int{}
		for _, from := range starts {
			w.path, w.fixed = append(w.path[:0], from.path...), len(from.path)
			for more := true; more; more = w.next() {
				w.depth, w.pauses, w.paused = 0, step, false
				err := run(Source{walk: w})
				if !budget.Spend(runCost * (1 + step)) {
					return ErrCostly
				} else if err != nil {
					return err
				}
				p := from.p
				for _, b := range w.path[w.fixed:] {
					p = float64(p * b.dist.P[b.at])
				}
				if !w.paused {
					done(p)
				} else if i, seen := merged[string(w.state)]; seen {
					later[i].p += p
				} else {
					merged[string(w.state)] = len(later)
					later = append(later, start{append([]branch(nil), w.path...), p})
				}
			}
		}
		starts = later
	}
	return nil
}

// next moves to the following path, like an odometer.
func (w *Walk) next() bool {
	for len(w.path) > w.fixed {
		last := &w.path[len(w.path)-1]
		for last.at++; last.at < len(last.dist.P); last.at++ {
			if last.dist.P[last.at] > 0 {
				return true
			}
		}
		w.path = w.path[:len(w.path)-1]
	}
	return false
}

// Walking reports whether s belongs to a Walk.
func (s *Source) Walking() bool { return s.walk != nil }

// Pause marks the end of a step under a Walk, and reports whether the action
// must stop there. describe appends everything that the rest of the action,
// and its result, depend on.
func (s *Source) Pause(describe func([]byte) []byte) bool {
	w := s.walk
	if w.pauses > 0 || !w.stepwise {
		w.pauses--
		return false
	}
	w.paused, w.state = true, describe(w.state[:0])
	return true
}

// Branching reports whether s belongs to a Walk, and its next roll is one that this path has not made before.
func (s *Source) Branching() bool { return s.walk != nil && s.walk.depth == len(s.walk.path) }

// Group has the next roll take one path for each class of outcome. It must be Branching. classify makes that roll, as the
// caller is about to, and changes nothing. Unless that is always one roll, nothing is grouped.
func (s *Source) Group(classify func() int64) {
	w := s.walk
	at := w.depth
	classify()
	if len(w.path) != at+1 {
		w.depth, w.path = at, w.path[:at]
		return
	}
	whole := w.path[at].dist
	grouped := whole
	grouped.P = make([]float64, len(whole.P))
	firsts := map[int64]int{}
	for i, p := range whole.P {
		if p == 0 {
			continue
		}
		w.depth, w.path[at].at = at, i
		class := classify()
		if len(w.path) != at+1 || !w.budget.Spend(runCost) {
			w.depth, w.path = at, w.path[:at]
			return
		}
		if _, seen := firsts[class]; !seen {
			firsts[class] = i
		}
		grouped.P[firsts[class]] += p
	}
	w.depth, w.path[at].dist, w.path[at].at = at, grouped, 0
}

// choose returns the current path's outcome of the next roll.
func choose[K comparable](w *Walk, known map[K]Dist, key K, work func() Dist) int64 {
	if w.depth == len(w.path) {
		d, ok := known[key]
		if !ok {
			d = work().trim()
			known[key] = d
		}
		if len(d.P) == 0 {
			w.budget.Spend(-1)
			d = certain(1) // any outcome will do: Explore is about to give up
		}
		w.path = append(w.path, branch{dist: d})
	}
	b := &w.path[w.depth]
	w.depth++
	return b.dist.value(b.at)
}

func (w *Walk) term(t Term) int64 {
	return choose(w, w.terms, t, func() Dist {
		d, _ := t.Dist(w.budget) // a refusal leaves d empty
		return d
	})
}

//go:noinline
func (w *Walk) pick(n int) int { return int(w.term(D(1, n))) - 1 }

func (w *Walk) pool(p Pool) Throw {
	outcome := choose(w, w.pools, p, func() Dist { return p.dist(w.budget) })
	return Throw{int(outcome / 3), outcome%3 == mostlyLow, outcome%3 == mostlyTop}
}

func (w *Walk) saves(save Save, n int) int {
	passed := choose(w, w.counts, [3]int{save.Dice, save.Need, n}, func() Dist {
		return binomial(n, 1-power(float64(save.Need-1)/6, save.Dice), w.budget)
	})
	return int(passed)
}
