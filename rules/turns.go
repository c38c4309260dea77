package rules

import (
	"cmp"
	"slices"

	"fray/rules/dice"
)

// turns is where a World's turn order has got to.
type turns struct {
	round  int
	next   int // the index in order of the place to come
	turn   ID
	open   bool // the turn has begun and not ended
	ambush Side
	ranked bool // round 1 has someone out of initiative order
}

// turnMarks is a combatant's part in the turn order. The marks are round numbers.
type turnMarks struct {
	tookTurnIn, actedIn, plannedIn int32
	placed                         bool // it is in the order
	preset                         bool // its Initiative was given for the next fight
}

// place is a combatant's position in the order, packed so that places sort as numbers.
type place uint64

func (p place) id() ID { return ID(p & 0xffff) }

// sortPlaces puts a few places in order by counting, as comparisons of dice are mispredicted.
func sortPlaces(order []place) {
	var unsorted [12]place
	if len(order) > len(unsorted) {
		slices.Sort(order)
		return
	}
	few := unsorted[:copy(unsorted[:], order)]
	for _, p := range few {
		before := 0
		for _, other := range few {
			before += int((other - p) >> 63)
		}
		order[before] = p
	}
}

func (w *World) placeOf(c *Combatant) place {
	rank := 3
	if w.round == 1 {
		rank -= 2*count(c.Side == w.ambush) + count(c.Unit != nil && c.Unit.Speed)
		w.ranked = w.ranked || rank < 3
	}
	return place(rank)<<56 | place(1<<36-c.Initiative)<<16 | place(c.ID)
}

// Round returns the round, or 0 with no turn order.
func (w *World) Round() int { return w.round }

// Turn returns whose turn it is or last was, or Nobody.
func (w *World) Turn() ID { return w.turn }

// TurnOpen reports whether Turn's turn is still to be played.
func (w *World) TurnOpen() bool {
	if !w.open {
		return false
	}
	c := &w.people[w.turn]
	return c.Standing() && c.held() == nil
}

// Order returns the turn order.
func (w *World) Order() []ID {
	ids := make([]ID, len(w.order))
	for i, p := range w.order {
		ids[i] = p.id()
	}
	return ids
}

// Result is an initiative that was rolled at the table.
type Result struct {
	Who        ID
	Initiative int
}

// RollInitiative takes the results given, rolls the rest and starts round 1,
// in which the ambushing side, if any, goes first. Call Advance for the first turn.
func (w *World) RollInitiative(given []Result, ambush Side) {
	for _, result := range given {
		c := &w.people[result.Who]
		c.Initiative, c.preset = result.Initiative, true
	}
	w.turns, w.order = turns{round: 1, turn: Nobody, ambush: ambush}, w.order[:0]
	var rolls []InitiativeRoll
	for i := range w.people {
		c := &w.people[i]
		preset := c.preset
		if c.turnMarks = (turnMarks{placed: c.Status != Gone}); !c.placed {
			continue
		}
		var roll *InitiativeRoll
		if w.Listen != nil {
			rolls = append(rolls, InitiativeRoll{Name: c.Name, Total: c.Initiative, Speed: c.Unit != nil && c.Unit.Speed, id: c.ID})
			roll = &rolls[len(rolls)-1]
		}
		if !preset {
			w.rollInitiative(c, roll)
		}
		w.order = append(w.order, w.placeOf(c))
	}
	w.Dice.Work += 8 * len(w.people)
	sortPlaces(w.order)
	if w.Listen != nil {
		slices.SortFunc(rolls, func(a, b InitiativeRoll) int {
			return cmp.Compare(w.placeOf(&w.people[a.id]), w.placeOf(&w.people[b.id]))
		})
		e := Initiative{Rolls: rolls}
		if ambush != NoSide {
			e.Ambush = w.SideName(ambush)
		}
		w.Listen(e)
		w.Listen(RoundBegan{1})
	}
}

var d10 = dice.D(1, 10)

// rollInitiative fills in report, unless it is nil.
func (w *World) rollInitiative(c *Combatant, report *InitiativeRoll) {
	term, edge, score := &plainCheck, c.Level, NoScore
	switch {
	case c.Kind == KindCharacter:
		score = [...]Score{DEX, INT}[count(DM(c.Score(INT)) > DM(c.Score(DEX)))]
		edge = DM(c.Score(score))
	case c.Kind == KindSquad:
	case c.Kind == KindExplorer:
		term, edge, score = &d10, c.bonus(Agility), Agility
	case c.Kind == KindGoons || w.facesRogueTraders(c):
		term, edge = &d10, 3
	}
	target := Average * count(term == &plainCheck)
	if report == nil && target != 0 {
		c.Initiative = w.Dice.Toss(2) + edge - target
		return
	}
	record := w.record()
	rolled, _ := w.Dice.Roll(term, nil, record)
	if c.Initiative = rolled + edge - target; report != nil {
		w.name(Mod{[...]string{KindCharacter: score.Label(), KindSquad: "level", KindExplorer: "Agility bonus", KindGoons: ""}[c.Kind], edge}, Mod{"", -target})
		report.Roll, report.Mods, report.Total = record, w.named(), c.Initiative
	}
}

// facesRogueTraders reports whether more of a player's standing foes play by those rules than by Traveller's.
func (w *World) facesRogueTraders(c *Combatant) bool {
	own := &w.sides[c.Side].targets
	return w.targets[RogueTrader]-own[RogueTrader] > w.targets[Traveller]-own[Traveller]
}

// arrive rolls a latecomer's initiative; it acts when its place next comes.
func (w *World) arrive(c *Combatant) {
	if w.Listen == nil {
		w.rollInitiative(c, nil)
	} else {
		roll := InitiativeRoll{Name: c.Name}
		w.rollInitiative(c, &roll)
		w.Listen(Initiative{Rolls: []InitiativeRoll{roll}, Late: true})
	}
	w.insert(c)
}

func (w *World) insert(c *Combatant) {
	p := w.placeOf(c)
	at, _ := slices.BinarySearch(w.order, p)
	w.order, c.placed = slices.Insert(w.order, at, p), true
	w.next += count(at < w.next)
	w.Dice.Work += len(w.order) / 16
}

// SetInitiative moves a combatant in the order, never to a second turn in one
// round. With no order running, the result is kept for the next.
func (w *World) SetInitiative(id ID, initiative int) error {
	c := &w.people[id]
	return w.edit(c, nil, func() error {
		c.Initiative, c.preset = initiative, w.round == 0
		if at := slices.IndexFunc(w.order, func(p place) bool { return p.id() == id }); at >= 0 {
			w.order = slices.Delete(w.order, at, at+1)
			w.next -= count(at < w.next)
			w.insert(c)
			w.Dice.Work += len(w.order) / 4
		}
		return nil
	})
}

// EndTurn ends the turn in progress, if there is one.
func (w *World) EndTurn() {
	if w.open && len(w.people[w.turn].Tags) > 0 {
		w.ageTags(&w.people[w.turn])
	}
	w.open = false
}

// Step is what Advance came to.
type Step uint8

const (
	NewTurn    Step = iota // it is now Turn's turn
	NewRound               // a round has begun; no turn has yet
	PassedOver             // someone lost a turn
)

// Advance ends any turn in progress and moves one step along a running order.
func (w *World) Advance() Step {
	if w.open {
		w.EndTurn()
	}
	for at := w.next; at < len(w.order); at++ {
		switch c := &w.people[w.order[at].id()]; {
		case c.Status > Stunned && len(c.Tags) == 0 || int(c.tookTurnIn) == w.round:
		case c.Status == Standing && (len(c.Tags) == 0 || c.held() == nil):
			c.tookTurnIn, w.next, w.turn, w.open = int32(w.round), at+1, c.ID, true
			return NewTurn
		default:
			w.next = at + 1
			w.passOver(c)
			return PassedOver
		}
	}
	w.beginRound()
	return NewRound
}

func (w *World) beginRound() {
	w.round, w.next, w.turn = w.round+1, 0, Nobody
	w.Dice.Work += len(w.order) / 4
	if w.ranked {
		for i, p := range w.order {
			w.order[i] = w.placeOf(&w.people[p.id()])
		}
		slices.Sort(w.order)
		w.ranked = false
	}
	if w.Listen != nil {
		w.Listen(RoundBegan{w.round})
	}
}

func (w *World) passOver(c *Combatant) {
	c.tookTurnIn = int32(w.round)
	if w.Listen != nil && c.Status == Stunned {
		w.note("Turn lost: %s (stunned)", c.Name)
	} else if w.Listen != nil && c.Standing() {
		w.note("Turn lost: %s (%s)", c.Name, c.held().Text)
	}
	if c.stun > 0 {
		c.stun--
		if w.settle(c); c.Standing() {
			w.note("%s comes round", c.Name)
			w.rerank(c)
		}
	}
	w.ageTags(c)
}

// Stalled reports whether nobody will ever get another turn, left to themselves.
func (w *World) Stalled() bool {
	w.Dice.Work += len(w.people)
	for i := range w.people {
		c := &w.people[i]
		if (c.Standing() || c.stun > 0) && !slices.ContainsFunc(c.Tags, func(t Tag) bool { return t.Skip && !t.timed() }) {
			return false
		}
	}
	return true
}

// Ceasefire ends the fight. The order, leadership, tactics, stun and timed tags go; wounds stay.
func (w *World) Ceasefire() {
	w.turns, w.order = turns{turn: Nobody, ambush: NoSide}, w.order[:0]
	w.Dice.Work += 4 * len(w.people)
	for i := range w.people {
		c := &w.people[i]
		c.dismiss()
		c.turnMarks, c.Initiative, c.Points, c.leading, c.reacted, c.stun = turnMarks{}, 0, 0, false, 0, 0
		if slices.ContainsFunc(c.Tags, Tag.timed) {
			c.Tags = slices.DeleteFunc(slices.Clone(c.Tags), Tag.timed)
		}
		if c.Status == Stunned {
			w.setStatus(c, Standing)
			w.rerank(c)
		}
	}
	w.note("Ceasefire")
}
