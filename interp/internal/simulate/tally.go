package simulate

import (
	"math"

	"fray/interp/internal/machine"
	"fray/rules"
)

// tally counts one worker's runs, in whole numbers, in memory that does not grow with their number.
type tally struct {
	run, runs int
	draws     int
	losses    losses
	sides     []sideTally
	rounds    histogram
	people    machine.Table[personTally] // by name
	measures  []measureTally
	taken     []sample            // of this run, which count only if it ends
	absent    machine.Table[bool] // by ID: gone before this run left anything to chance
	worst     score

	anyDown, anyDead bool // of the players and their allies, in the latest run
}

// losses counts the runs in which any of the players or their allies ends down, and dead.
type losses struct{ down, dead int }

// sighting is where something first turned up, which orders the results whoever ran it.
type sighting struct {
	name       string
	run, index int
}

type sideTally struct {
	sighting
	value rules.Value // its name
	wins  int
}

type personTally struct {
	sighting
	kind, side string
	present    int
	ended      [rules.Gone + 1]int // by status
	full       int64
	survivors  histogram
}

type measureTally struct {
	sighting
	condition bool
	count     int
	sum       wide
	low, high int64
}

type sample struct {
	measure int
	value   int64
}

// score is how well a run went for the players: their head count less everyone else's.
type score struct {
	margin int64
	run    int
}

func (t *tally) begin(run int) { t.run, t.taken, t.absent = run, t.taken[:0], t.absent[:0] }

// FightBegins finds those who are gone before a fight and its first die. They have no fate to report.
func (t *tally) FightBegins(m *machine.Machine) {
	if m.World.Dice.Used() || !m.World.AnyGone() {
		return
	}
	for id := range rules.ID(m.World.Len()) {
		if m.World.Get(id).Status() == rules.Gone {
			t.absent.Set(machine.Symbol(id), true)
		}
	}
}

const maxMeasures = 1000

// Measure takes a value under a label.
func (t *tally) Measure(m *machine.Machine, label machine.Arg, v rules.Value) {
	i := 0
	for i < len(t.measures) && t.measures[i].name != label.Text() {
		i++
	}
	m.Charge(i / 8)
	if i == maxMeasures {
		m.Fail(&label.At, "too many measures: the limit is 1,000 labels")
	}
	if i == len(t.measures) {
		t.measures = append(t.measures, measureTally{
			sighting: sighting{label.Text(), t.run, len(t.taken)}, condition: v.Type() == rules.TruthType,
			low: math.MaxInt64, high: math.MinInt64,
		})
	}
	t.taken = append(t.taken, sample{i, v.Int()})
}

// count takes in a run that has ended.
func (t *tally) count(m *machine.Machine) {
	t.runs++
	t.rounds.add(m.Rounds(), 1)
	players := m.World.Team(rules.Players)
	t.countSides(&m.World, players)
	fates := t.countPeople(m, players)
	t.anyDown, t.anyDead = fates&down != 0, fates&(1<<rules.Dead) != 0
	t.losses.down += int(rules.OneIf(t.anyDown))
	t.losses.dead += int(rules.OneIf(t.anyDead))
	for _, s := range t.taken {
		measure := &t.measures[s.measure]
		measure.count++
		measure.sum.add(widen(s.value))
		measure.low, measure.high = min(measure.low, s.value), max(measure.high, s.value)
	}
}

func (t *tally) countSides(w *rules.World, players rules.Side) {
	won, margin := rules.OneIf(w.Won()), 2*w.Heads(players)
	for side, name := range w.Teams {
		heads := w.Heads(side)
		margin -= heads
		t.side(int(side), name).wins += int(won * rules.OneIf(heads > 0))
	}
	if !w.Won() {
		t.draws++
	}
	if margin < t.worst.margin || t.runs == 1 {
		t.worst = score{margin, t.run}
	}
}

// side returns the tally of a side, which is usually where it was in the last run.
func (t *tally) side(index int, name rules.Value) *sideTally {
	if uint(index) < uint(len(t.sides)) && t.sides[index].value == name {
		return &t.sides[index]
	}
	return t.findSide(index, name)
}

func (t *tally) findSide(index int, name rules.Value) *sideTally {
	for i := range t.sides {
		if t.sides[i].name == name.Text() {
			return &t.sides[i]
		}
	}
	t.sides = append(t.sides, sideTally{sighting: sighting{name.Text(), t.run, index}, value: name})
	return &t.sides[len(t.sides)-1]
}

// statuses is a set of them.
type statuses uint8

// down is those that count as being down.
const down statuses = 1<<rules.Stunned | 1<<rules.Down | 1<<rules.Dead | 1<<rules.Gone

func (p *personTally) endedIn(set statuses) (runs int) {
	for status, count := range p.ended {
		runs += count * int(set>>status&1)
	}
	return runs
}

// countPeople counts each one's fate, and returns those of the players and their allies.
//
//go:noinline
func (t *tally) countPeople(m *machine.Machine, players rules.Side) (fates statuses) {
	if len(t.people) < len(m.Who) {
		t.people.Set(machine.Symbol(len(m.Who)-1), personTally{})
	}
	for id, name := range m.NameOf {
		bearsName := m.Who[name] == rules.ID(id)+1
		if !bearsName || t.absent.Get(machine.Symbol(id)) {
			continue
		}
		c, p := m.World.Get(rules.ID(id)), &t.people[name]
		if p.present == 0 {
			t.meet(p, c)
		}
		p.present++
		p.ended[c.Status()]++
		if c.Team() == players {
			fates |= 1 << (c.Status() & 7)
		}
		if c.Grouped() {
			p.full = max(p.full, c.FullSize())
			p.survivors.add(c.Size(), 1)
		}
	}
	return fates
}

func (t *tally) meet(p *personTally, c *rules.Combatant) {
	p.sighting = sighting{c.Name(), t.run, int(c.ID())}
	p.kind, p.side = c.Kind().Word, c.World().SideName(c.Side())
}
