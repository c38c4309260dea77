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
	c.reset(WhileInOrder)
}

// place is a combatant's position in the order, packed so that places sort as numbers.
type place uint64

// From the top, a place holds a rank, an initiative, a lot and an ID.
const (
	idBits         = 14
	lotBits        = 16
	initiativeBits = 32
)

func (p place) index() int { return int(p & (1<<idBits - 1)) }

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
	c.putNear(placeCell, int64(placed))
	c.near[lotCell] = 0
	if w := c.world; w.house.drawsLots {
		c.near[lotCell] = int64(w.Dice.Pick(1 << lotBits))
	}
}

// placeOf puts ambushers first in round 1, and the early next.
func (w *World) placeOf(c *Combatant) place {
	const usual = 3
	rank := int64(usual)
	if w.round == 1 && (w.ambush != NoSide || c.kind.Early != nil) {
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
//
//go:noinline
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
	var reports *[]InitiativeRoll
	if w.Listen != nil {
		reports = new([]InitiativeRoll)
	}
	for i := w.tossInitiatives(0); i < len(w.listed); { // a hook may declare more
		c := w.people[w.listed[i]]
		if err := c.lineUp(reports); err != nil {
			return err
		}
		i = w.tossInitiatives(w.listedAfter(i, c.id))
	}
	w.round, w.ambush, w.fighting = 1, ambush, true
	w.makeOrder()
	if reports != nil {
		w.reportOrder(*reports)
	}
	w.announceRound()
	return nil
}

// tossInitiatives is lineUp for those listed, from the i-th on, while nothing is wanted of a roll but its total.
// It returns where it stopped.
//
//go:noinline
func (w *World) tossInitiatives(i int) int {
	if w.Attended() || w.Watches(BeforeInitiative) {
		return i
	}
	for ; i < len(w.listed); i++ {
		c := w.people[w.listed[i]]
		how := c.kind.Initiative
		if c.placing() != unplaced || c.Status() == Gone || how == nil || !how.Dice.Tossable() {
			break
		}
		c.putRolled(how, w.Dice.Toss(how.Dice), 0)
		c.takePlace()
	}
	return i
}

// lineUp gives someone who is not gone a place, by the initiative that was given or else by a roll.
func (c *Combatant) lineUp(reports *[]InitiativeRoll) error {
	wasPreset := c.placing() == preset
	if c.placing() != unplaced {
		c.leaveOrder()
	}
	switch {
	case c.Status() == Gone:
		return nil
	case !wasPreset:
		if err := c.rollInitiative(reports); err != nil {
			return err
		}
	case reports != nil:
		c.reportInitiative(reports, InitiativeRoll{})
	}
	c.takePlace()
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

//go:noinline
func (w *World) makeOrder() {
	order := w.order
	for _, id := range w.listed {
		if c := w.people[id]; c.placing() == placed {
			order = append(order, w.placeOf(c))
		}
	}
	w.order = order
	sortPlaces(order)
	w.reordered()
	w.Dice.Work += int64(8 * len(w.listed))
}

func (w *World) reportOrder(rolls []InitiativeRoll) {
	for i, roll := range rolls {
		rolls[i].Speed, rolls[i].Note = roll.who.early(), roll.who.kind.EarlyNote
	}
	slices.SortFunc(rolls, func(a, b InitiativeRoll) int { return cmp.Compare(w.placeOf(a.who), w.placeOf(b.who)) })
	w.Listen(Initiative{Rolls: rolls, Ambush: w.SideName(w.ambush)})
}

// ForInitiative is the Purpose of an initiative roll.
const ForInitiative = "initiative"

// rollInitiative adds to the reports, unless they are nil.
func (c *Combatant) rollInitiative(reports *[]InitiativeRoll) error {
	w := c.world
	var hooked Sum
	if w.Watches(BeforeInitiative) {
		hooked = w.raise(BeforeInitiative, c).DM
	}
	how := c.UsualInitiative()
	if how == nil {
		c.workOutInitiative(hooked, reports)
		return nil
	}
	given := w.Supplied(nil, Wanted{By: c, Dice: &how.Dice.Sum, Purpose: ForInitiative})
	rolled, record, err := w.roll(how.Dice, given)
	if err != nil {
		return RefuseNow("", "%v", err)
	}
	c.putRolled(how, rolled, hooked.Total)
	if reports != nil {
		c.reportInitiative(reports, InitiativeRoll{Roll: record, Mods: hooked.modsAfter(how.EdgeOf(c), Mod{Value: how.Offset})})
	}
	return nil
}

func (c *Combatant) putRolled(how *InitiativeDice, rolled, hooked int64) {
	c.putInitiative(rolled + how.EdgeOf(c).Value + how.Offset + hooked)
}

// workOutInitiative is for a script's kind that rolls for itself.
func (c *Combatant) workOutInitiative(hooked Sum, reports *[]InitiativeRoll) {
	result, working := c.kind.ownInitiative(c)
	c.putInitiative(result + hooked.Total)
	if reports != nil {
		c.reportInitiative(reports, InitiativeRoll{Working: working, Mods: hooked.Mods()})
	}
}

func (c *Combatant) putInitiative(n int64) {
	c.putNear(initiativeCell, max(-MaxFigure, min(n, 2*MaxFigure)))
}

func (c *Combatant) reportInitiative(reports *[]InitiativeRoll, r InitiativeRoll) {
	r.Name, r.Total, r.who = c.Name(), c.Initiative(), c
	*reports = append(*reports, r)
}

// UsualInitiative returns what Fray would roll for someone, but for rules; or nil if a script's kind rolls for itself.
func (c *Combatant) UsualInitiative() *InitiativeDice {
	if c.kind.Initiative == nil && c.kind.ownInitiative == nil {
		return c.borrowedInitiative()
	}
	return c.kind.Initiative
}

var anyDie = &InitiativeDice{Dice: dice.Of(1, 20, 0).Ready()}

// borrowedInitiative gives someone of no system the roll of the one that most of their standing foes play by.
func (c *Combatant) borrowedInitiative() *InitiativeDice {
	w, how, most := c.world, anyDie, -1
	for i, system := range w.book.Systems {
		if foes := w.countFoes(i+1, c.Team()); foes > most && system.PlayerInitiative != nil {
			how, most = system.PlayerInitiative, foes
		}
	}
	return how
}

// arrive rolls a latecomer's initiative; it acts when its place next comes.
func (w *World) arrive(c *Combatant) error {
	var reports *[]InitiativeRoll
	if w.Listen != nil {
		reports = new([]InitiativeRoll)
	}
	if err := c.rollInitiative(reports); err != nil {
		return err
	}
	if reports != nil {
		w.Listen(Initiative{Rolls: *reports, Late: true})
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
	w.insertPlace(at, p)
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
	at := slices.Index(w.holders, c)
	if at < 0 {
		return nil
	}
	w.deletePlace(at)
	w.insert(c)
	w.Dice.Work += int64(len(w.order) / 4)
	return nil
}
