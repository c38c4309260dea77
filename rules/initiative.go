package rules

import (
	"cmp"
	"slices"

	"fray/rules/dice"
)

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
