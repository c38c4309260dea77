package rules

import (
	"cmp"
	"slices"

	"fray/rules/dice"
)

// placing is a combatant's standing in the turn order.
type placing int64

const (
	unplaced placing = iota
	preset           // its initiative was given for the next fight
	placed           // it is in the order
)

func (c *Combatant) placing() placing { return placing(c.near[placeCell]) }

// leaveOrder forgets the combatant's part in the turn order.
func (c *Combatant) leaveOrder() {
	c.near[placeCell], c.near[tookTurnCell] = int64(unplaced), 0
	c.touch()
	c.reset(UntilInitiative)
}

// place is a combatant's position in the order, packed so that places sort as numbers.
type place uint64

// From the top, a place holds a rank, an initiative, a lot and an ID.
const (
	idBits         = 14
	lotBits        = 16
	initiativeBits = 32
)

func (p place) id() ID { return ID(p & (1<<idBits - 1)) }

// ties is how a tie of initiative is broken.
var ties = &Setting{
	Option: Option{
		Word: "ties", Takes: Choice, Choices: []string{"declared", "random"},
		Help: "a tie of initiative goes to whoever was declared first, or is drawn by lot",
	},
	Later: true,
}

// takePlace puts a combatant among those who have a turn.
func (c *Combatant) takePlace() {
	c.put(placeCell, int64(placed))
	c.near[lotCell] = 0
	if w := c.world; w.Setting(ties) != ties.Default {
		c.near[lotCell] = int64(w.Dice.Pick(1 << lotBits))
	}
}

// placeOf puts ambushers first in round 1, and the early next.
func (w *World) placeOf(c *Combatant) place {
	const usual = 3
	rank := int64(usual)
	if w.round == 1 {
		rank -= 2*OneIf(c.Side() == w.ambush || c.Team() == w.ambush) + OneIf(c.early())
		w.ranked = w.ranked || rank < usual
	}
	p := place(rank)<<initiativeBits | place(2*MaxFigure-c.Initiative())
	p = p<<lotBits | place(c.near[lotCell])
	return p<<idBits | place(c.id)
}

func (c *Combatant) early() bool { return c.kind.Early != nil && c.Flag(c.kind.Early) }

// sortPlaces puts a few places in order without branching, as a sort's comparisons of dice would be mispredicted.
func sortPlaces(order []place) {
	const few = 16
	if len(order) > few {
		slices.Sort(order)
		return
	}
	for i, last := range order {
		for j, other := range order[:i] {
			order[j], last = min(other, last), max(other, last)
		}
		order[i] = last
	}
}

// Result is an initiative that was rolled at the table.
type Result struct {
	Who        ID
	Initiative int64
}

// RollInitiative takes the results given, rolls the rest and starts round 1,
// in which the ambushing side, if any, goes first. Call Advance for the first turn.
func (w *World) RollInitiative(given []Result, ambush Side) error {
	if err := w.checkResults(given, ambush); err != nil {
		return err
	}
	if !w.fighting && w.Watches(BeforeFight) {
		w.raise(BeforeFight, nil)
	}
	w.endOrder()
	for _, result := range given {
		w.people[result.Who].put(initiativeCell, result.Initiative)
		w.people[result.Who].put(placeCell, int64(preset))
	}
	w.sweep()
	var rolls []InitiativeRoll
	for i := 0; i < len(w.listed); { // a hook may declare more
		c := w.people[w.listed[i]]
		wasPreset := c.placing() == preset
		c.leaveOrder()
		if c.Status() == Gone {
			i++
			continue
		}
		var report *InitiativeRoll
		if w.Listen != nil {
			report = &InitiativeRoll{Name: c.Name(), Total: c.Initiative(), Speed: c.early(), Note: c.kind.EarlyNote, who: c}
		}
		if !wasPreset {
			if err := c.rollInitiative(report); err != nil {
				return err
			}
		}
		c.takePlace()
		if report != nil {
			rolls = append(rolls, *report)
		}
		i = w.listedAfter(i, c.id)
	}
	w.round, w.ambush, w.fighting = 1, ambush, true
	w.makeOrder()
	if w.Listen != nil {
		w.reportOrder(rolls)
	}
	w.announceRound()
	return nil
}

func (w *World) checkResults(given []Result, ambush Side) error {
	for _, result := range given {
		if _, err := w.find(result.Who); err != nil {
			return err
		}
		if err := initiativeStat.CheckFigure(Number(result.Initiative)); err != nil {
			return err
		}
	}
	if ambush < NoSide || int(ambush) >= len(w.sides) {
		return Refuse("ambush", "there is no side %d", ambush)
	}
	return nil
}

func (w *World) makeOrder() {
	for _, id := range w.listed {
		if c := w.people[id]; c.placing() == placed {
			w.order = append(w.order, w.placeOf(c))
		}
	}
	sortPlaces(w.order)
	w.Dice.Work += int64(8 * len(w.listed))
}

func (w *World) reportOrder(rolls []InitiativeRoll) {
	slices.SortFunc(rolls, func(a, b InitiativeRoll) int { return cmp.Compare(w.placeOf(a.who), w.placeOf(b.who)) })
	w.Listen(Initiative{Rolls: rolls, Ambush: w.SideName(w.ambush)})
}

// ForInitiative is the Purpose of an initiative roll.
const ForInitiative = "initiative"

// rollInitiative fills in report, unless it is nil.
func (c *Combatant) rollInitiative(report *InitiativeRoll) error {
	w := c.world
	var hooked Sum
	if w.Watches(BeforeInitiative) {
		hooked = w.raise(BeforeInitiative, c).DM
	}
	diceOf := c.kind.Initiative
	if diceOf == nil {
		diceOf = borrowedInitiative
	}
	how := diceOf(c)
	sum := w.sum()
	var record *dice.Roll
	switch {
	case how.Dice == nil:
	case w.CanToss(how.Dice):
		sum.Total = w.Dice.Toss(how.Dice)
	default:
		given := w.Supplied(nil, Wanted{By: c, Dice: &how.Dice.Sum, Purpose: ForInitiative})
		var err error
		if sum.Total, record, err = w.roll(how.Dice, given); err != nil {
			return RefuseNow("", "%v", err)
		}
	}
	sum.Add(how.Edge.Value, how.Edge.Name)
	if how.Dice == nil {
		sum.Total += how.Offset // which the Working shows
	} else {
		sum.Add(how.Offset, "")
	}
	sum.AddSum(&hooked)
	c.put(initiativeCell, max(-MaxFigure, min(sum.Total, 2*MaxFigure)))
	if report != nil {
		report.Roll, report.Mods, report.Total, report.Working = record, sum.Mods(), c.Initiative(), how.Working
	}
	return nil
}

var anyDie = dice.Of(1, 20, 0).Ready()

// borrowedInitiative gives someone of no system the roll of the one that most of their standing foes play by.
func borrowedInitiative(c *Combatant) InitiativeDice {
	w, most := c.world, -1
	how := InitiativeDice{Dice: anyDie}
	for i, system := range w.book.Systems {
		if foes := w.countFoes(i+1, c.Team()); foes > most && system.PlayerInitiative.Dice != nil {
			how, most = system.PlayerInitiative, foes
		}
	}
	return how
}

// arrive rolls a latecomer's initiative; it acts when its place next comes.
func (w *World) arrive(c *Combatant) error {
	var report *InitiativeRoll
	if w.Listen != nil {
		report = &InitiativeRoll{Name: c.Name()}
	}
	if err := c.rollInitiative(report); err != nil {
		return err
	}
	if report != nil {
		w.Listen(Initiative{Rolls: []InitiativeRoll{*report}, Late: true})
	}
	if w.round > 0 { // a hook may have called a ceasefire
		w.insert(c)
	}
	return nil
}

func (w *World) insert(c *Combatant) {
	c.takePlace()
	w.fitIn(c)
}

// fitIn puts someone who has a place into the order that is running.
func (w *World) fitIn(c *Combatant) {
	p := w.placeOf(c)
	at, _ := slices.BinarySearch(w.order, p)
	w.order = slices.Insert(w.order, at, p)
	if at < w.next {
		w.next++
	}
	w.Dice.Work += int64(len(w.order) / 16)
}

// setInitiative moves a combatant in the order, never to a second turn in one
// round. With no order running, the result is kept for the next.
func setInitiative(c *Combatant, e Edit) error {
	w := c.world
	c.put(initiativeCell, e.Value.n)
	if w.round == 0 {
		c.put(placeCell, int64(preset))
	}
	at := slices.IndexFunc(w.order, func(p place) bool { return p.id() == c.id })
	if at < 0 {
		return nil
	}
	w.order = slices.Delete(w.order, at, at+1)
	if at < w.next {
		w.next--
	}
	w.insert(c)
	w.Dice.Work += int64(len(w.order) / 4)
	return nil
}
