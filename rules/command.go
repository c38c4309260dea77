package rules

import (
	"cmp"
	"fmt"
	"strings"
)

// Order is a leadership or tactics check.
type Order struct {
	Leader ID
	Squads []ID
	Using  Score // by default SOC to lead and INT for tactics
	DM     int
	Real   *Real
}

// checkCommand refuses a verb that only a person can use, and only on squads.
func (w *World) checkCommand(c *Combatant, verb string, squads ...ID) error {
	if c.Kind != KindPlayer {
		if err := c.mustBe("", KindCharacter, verb); err != nil {
			return err
		}
	}
	if len(squads) == 0 {
		return refuse("", "%s needs a squad", verb)
	}
	for _, id := range squads {
		if err := w.people[id].mustBe("target", KindSquad, verb); err != nil {
			return err
		}
	}
	return nil
}

// beginOn is begin for an action with one target, who must be standing.
func (w *World) beginOn(c *Combatant, verb string, target *Combatant) bool {
	return w.begin(c, verb) && (target.Standing() || w.skipFor(c, verb, target))
}

// mayAct skips the action of a leader who gave it up for tactics.
func (w *World) mayAct(c *Combatant, verb string) bool {
	return w.round == 0 || int(c.plannedIn) != w.round ||
		w.skip(c, verb, func() string { return "this round's action went on tactics" })
}

func (w *World) rollOrder(c *Combatant, o *Order, what Purpose, score Score, level int) (effect int) {
	bonus := 0
	if c.Kind == KindCharacter {
		bonus = w.aptitude(c, what.String(), cmp.Or(o.Using, score))
	}
	bonus += w.mod(o.DM, "DM") + w.carried(c)
	return w.rollCheck(what, &plainCheck, bonus, Average+level, o.Real.orNone(), 0)
}

// Lead makes someone the leader of squads that have none, pass or fail. A
// positive Effect adds to the leader's points.
func (w *World) Lead(o *Order) error {
	c := &w.people[o.Leader]
	if err := cmp.Or(w.checkCommand(c, "lead", o.Squads...), o.Real.orNone().check(1, &plainCheck)); err != nil || !w.begin(c, "lead") {
		return err
	}
	level := 0
	var names []string
	for _, id := range o.Squads {
		switch squad := &w.people[id]; {
		case !squad.Standing():
		case squad.Leader != Nobody:
			w.skip(c, "lead", func() string { return w.people[squad.Leader].Name + " already leads " + squad.Name })
			return nil
		default:
			level = max(level, squad.Level)
		}
	}
	if level == 0 {
		w.skipFor(c, "lead", &w.people[o.Squads[0]])
		return nil
	}
	for _, id := range o.Squads {
		if squad := &w.people[id]; squad.Standing() {
			squad.Leader, c.leading = c.ID, true
			if w.Listen != nil {
				names = append(names, squad.Name)
			}
		}
	}
	if w.Listen != nil {
		w.note("%s leads %s", c.Name, strings.Join(names, ", "))
	}
	c.Points += max(0, w.rollOrder(c, o, ForLeadership, SOC, level))
	if w.Listen != nil {
		w.detail("%s has %s to spend", c.Name, Plural(c.Points, "point"))
	}
	return nil
}

// Perk is something that leadership buys.
type Perk uint8

const (
	PerkAttack Perk = iota
	PerkDamage
	PerkArmour
)

func (p Perk) String() string { return [...]string{"attack", "damage", "armour"}[p] }

// Spend is points for one Perk.
type Spend struct {
	Perk   Perk
	Points int
}

// Boost spends a leader's points on a squad that they lead, in order, as far as they go.
func (w *World) Boost(leader, squad ID, spends ...Spend) error {
	c, target := &w.people[leader], &w.people[squad]
	err := w.checkCommand(c, "boost", squad)
	if len(spends) == 0 {
		err = cmp.Or(err, refuse("", "boost needs something to spend on: attack N, damage N or armour N"))
	}
	for _, spend := range spends {
		err = cmp.Or(err, atLeast(spend.Perk.String(), spend.Points, 0))
	}
	switch {
	case err != nil || !w.beginOn(c, "boost", target):
		return err
	case target.Leader != leader:
		w.skip(c, "boost", func() string { return c.Name + " does not lead " + target.Name })
		return nil
	case c.Points == 0:
		w.skip(c, "boost", func() string { return "no leadership points are left" })
		return nil
	}
	var bought []string
	for _, spend := range spends {
		points := min(spend.Points, c.Points)
		c.Points -= points
		*[...]*int{&target.Boost.Attack, &target.Boost.Damage, &target.Boost.Armour}[spend.Perk] += points
		if w.Listen != nil {
			bought = append(bought, fmt.Sprintf("+%d %s", points, spend.Perk))
		}
	}
	w.Last.Success = true
	if w.Listen != nil {
		w.note("%s boosts %s: %s (%s left)", c.Name, target.Name, strings.Join(bought, ", "), Plural(c.Points, "point"))
		w.detail("%s now attack %+d, armour %d", target.Name, target.AttackBonus(), target.ArmourNow())
	}
	return nil
}

// Tactics gives up the leader's action to help the next action of the first of the squads.
func (w *World) Tactics(o *Order) error {
	c := &w.people[o.Leader]
	if err := cmp.Or(w.checkCommand(c, "tactics", o.Squads...), o.Real.orNone().check(1, &plainCheck)); err != nil {
		return err
	}
	squad := &w.people[o.Squads[0]]
	if !w.beginOn(c, "use tactics", squad) || !w.mayAct(c, "use tactics") {
		return nil
	}
	if w.round > 0 && int(c.actedIn) == w.round {
		w.skip(c, "use tactics", func() string { return c.Name + " has already acted this round" })
		return nil
	}
	c.plannedIn = int32(w.round)
	if w.Listen != nil {
		w.note("%s directs %s", c.Name, squad.Name)
	}
	if effect := w.rollOrder(c, o, ForTactics, INT, squad.Level); effect > 0 {
		squad.Tactics = effect
		if w.Listen != nil {
			w.detail("%s %+d on their next action", squad.Name, effect)
		}
	}
	return nil
}

// dismiss takes away a squad's leader and bonuses.
func (c *Combatant) dismiss() { c.Leader, c.Boost, c.Tactics = Nobody, Boost{}, 0 }

func (w *World) loseCommand(leader *Combatant) {
	leader.leading, leader.Points = false, 0
	w.Dice.Work += len(w.people)
	for i := range w.people {
		if squad := &w.people[i]; squad.Leader == leader.ID {
			squad.Leader, squad.Boost = Nobody, Boost{}
			if w.Listen != nil && squad.Standing() {
				w.detail("%s lose their leader: now attack %+d, armour %d", squad.Name, squad.AttackBonus(), squad.ArmourNow())
			}
		}
	}
}
