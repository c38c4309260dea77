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
	wins int
}

type personTally struct {
	sighting
	kind, side          string
	present, down, dead int
	full                int64
	survivors           histogram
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
	if m.World.Dice.Used() {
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
	t.countSides(&m.World)
	t.anyDown, t.anyDead = false, false
	players := m.World.Team(rules.Players)
	for id, sym := range m.NameOf {
		bearsName := m.Who[sym] == rules.ID(id)+1
		if !bearsName || t.absent.Get(machine.Symbol(id)) {
			continue
		}
		c := m.World.Get(rules.ID(id))
		t.countPerson(sym, c)
		if c.Team() == players && isDown(c) {
			t.anyDown = true
			t.anyDead = t.anyDead || c.Status() == rules.Dead
		}
	}
	t.losses.down += int(rules.OneIf(t.anyDown))
	t.losses.dead += int(rules.OneIf(t.anyDead))
	for _, s := range t.taken {
		measure := &t.measures[s.measure]
		measure.count++
		measure.sum.add(widen(s.value))
		measure.low, measure.high = min(measure.low, s.value), max(measure.high, s.value)
	}
}

func (t *tally) countSides(w *rules.World) {
	winner, margin := w.Winner(), 2*w.Heads(w.Team(rules.Players))
	for side := range rules.Side(w.Sides()) {
		margin -= w.Heads(side)
		if w.SideUsed(side) && w.Team(side) == side {
			t.side(int(side), w.SideName(side)).wins += int(rules.OneIf(side == winner))
		}
	}
	if winner == rules.NoSide {
		t.draws++
	}
	if t.runs == 1 || margin < t.worst.margin {
		t.worst = score{margin, t.run}
	}
}

// side returns the tally of a side, which is usually where it was in the last run.
func (t *tally) side(index int, name string) *sideTally {
	if index < len(t.sides) && t.sides[index].name == name {
		return &t.sides[index]
	}
	for i := range t.sides {
		if t.sides[i].name == name {
			return &t.sides[i]
		}
	}
	t.sides = append(t.sides, sideTally{sighting: sighting{name, t.run, index}})
	return &t.sides[len(t.sides)-1]
}

func isDown(c *rules.Combatant) bool { return !c.Standing() && c.Status() != rules.Withdrawn }

func (t *tally) countPerson(name machine.Symbol, c *rules.Combatant) {
	if int(name) >= len(t.people) || t.people[name].present == 0 {
		first := sighting{c.Name(), t.run, int(c.ID())}
		t.people.Set(name, personTally{sighting: first, kind: c.Kind().Word, side: c.World().SideName(c.Side())})
	}
	p := &t.people[name]
	p.present++
	p.down += int(rules.OneIf(isDown(c)))
	p.dead += int(rules.OneIf(c.Status() == rules.Dead))
	if c.Grouped() {
		p.full = max(p.full, c.FullSize())
		p.survivors.add(c.Size(), 1)
	}
}
