package machine

import (
	"slices"

	"fray/interp/event"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// Plan is a combatant's automatic turn. With no routine it is that of its kind.
type Plan struct {
	Closure
	How rules.Targeting
}

// turnSteps is what an automatic turn costs.
const turnSteps = 2

// Play plays the open turn automatically, and ends it.
func (m *Machine) Play(me *rules.Combatant, at *lang.Place) {
	tested := false
	if id := uint(me.ID()); id < uint(len(m.Plans)) {
		tested = m.follow(&m.Plans[id], me, at)
	} else {
		m.Must(at, m.World.AutoAttack(me, rules.Random))
	}
	m.World.EndTurnOf(me)
	m.Spend(turnSteps, at)
	if len(m.Whens) > 0 && !tested {
		m.TestWhens(TheFight, at)
	}
}

// follow carries out a plan, and reports whether the `when`s have been tested since all that the turn can change.
//
//go:noinline
func (m *Machine) follow(plan *Plan, me *rules.Combatant, at *lang.Place) (tested bool) {
	if plan.Routine == nil {
		m.Must(at, m.World.AutoAttack(me, plan.How))
		return false
	}
	if foe := me.Foe(plan.How); foe != nil {
		m.enter(me, foe, &plan.At, &plan.At).InPlan = true
		m.perform(plan.Closure)
	} else {
		me.NoteNoFoe()
	}
	return len(me.Tags()) == 0 && m.Rules == nil
}

// stepTopics is what each step along the order can change.
var stepTopics = [...]Topics{rules.NewTurn: TheTurn, rules.OfferedTurn: TheTurn, rules.NewRound: Everything, rules.PassedOver: TheFight}

// stepped runs what a step along the order sets off.
func (m *Machine) stepped(step rules.Step, at *lang.Place) {
	m.Spend(1, at)
	if step == rules.NewRound && len(m.Everys) > 0 {
		m.roundBegan()
	}
	if len(m.Whens) > 0 {
		m.TestWhens(stepTopics[step], at)
	}
}

func (m *Machine) roundBegan() {
	armed := len(m.Everys) // one that is armed now waits for the next round
	for i := 0; i < min(armed, len(m.Everys)); i++ {
		m.Charge(1)
		m.trigger(m.Everys[i])
	}
}

// StartOrder rolls initiative and begins round 1.
func (m *Machine) StartOrder(given []rules.Result, ambush rules.Side, at *lang.Place) {
	m.fought, m.ranOut = m.Rounds(), false
	m.Must(at, m.World.RollInitiative(given, ambush))
	if m.Narrating() {
		m.Charge(3 * eventSteps * m.World.Listed())
	}
	m.roundBegan()
	if len(m.Whens) > 0 {
		m.TestWhens(Everything, at)
	}
}

// Rounds returns the rounds fought in the whole game.
func (m *Machine) Rounds() int64 { return m.fought + m.World.Round() - rules.OneIf(m.ranOut) }

// MoveOn goes to the next turn that can be played, if there will ever be one.
func (m *Machine) MoveOn(at *lang.Place) {
	w := &m.World
	m.ranOut = false
	w.EndTurn()
	for w.Round() > 0 && !w.TurnOpen() {
		m.TestWhens(Everything, at)
		if w.Round() == 0 {
			return
		}
		step, _ := w.Advance()
		m.stepped(step, at)
		if step == rules.NewRound && w.Round() > 0 && w.Stalled() {
			m.Note("Nobody can act")
			return
		}
	}
	if w.Round() > 0 && m.Narrating() {
		m.announceTurn()
	}
}

func (m *Machine) announceTurn() {
	m.Emit(event.TurnBegan{Name: m.World.Turn().Name(), Round: m.World.Round()})
}

// DefaultRounds is how long a `fight` goes on unless it is told.
const DefaultRounds = 100

// Fight plays turns until at most one side stands, a player's turn comes or some rounds have gone by.
func (m *Machine) Fight(rounds int64, at *lang.Place) {
	w := &m.World
	if w.Round() == 0 {
		m.StartOrder(nil, rules.NoSide, at)
	}
	if m.until == nil {
		m.NeedTwoSides(at)
	}
	if m.Simulation != nil {
		m.NeedFigures(w.PlayerStanding(), at)
	}
	announced := m.saidTurn
	waiting := w.TurnOpen() && m.waitsFor(w.Turn())
	m.ranOut = m.playUntil(w.Round()+rounds, at)
	if w.Round() == 0 {
		return // a plan or trigger called a ceasefire
	}
	if m.goesOn() && !m.ranOut && m.Simulation != nil {
		m.NeedFigures(w.Turn(), at)
		return
	}
	if m.Narrating() {
		m.announceStop(rounds, waiting, announced)
	}
	if m.isOver() {
		w.EndFight()
	}
}

func (m *Machine) isOver() bool { return !m.World.Contested() && !m.goesOn() }

// announceStop says why a fight has stopped. It may have been waiting already, for a turn that has been announced.
func (m *Machine) announceStop(rounds int64, waiting, announced bool) {
	w := &m.World
	switch {
	case m.ranOut:
		m.Emit(event.FightEnded{Round: w.Round(), RanOut: rounds})
	case m.isOver():
		m.Emit(event.FightEnded{Winner: w.SideName(w.Winner()), Round: w.Round()})
	case !m.goesOn():
		m.Note("The fight stops in round %d, as %s", w.Round(), m.until.At.Source.Slice(m.until.At.Span))
	case !waiting:
		m.announceTurn()
	case !announced:
		m.Note("The fight waits for %s; `next` ends their turn", w.Turn().Name())
	}
}

// goesOn reports whether a fight is still to be played.
func (m *Machine) goesOn() bool {
	return m.until == nil && m.World.Contested() || m.until != nil && !m.untilHeld
}

// Stopping makes a routine with a condition into the trigger that ends a `fight until`.
func Stopping(r *Routine) *Routine {
	stop := func(m *Machine) Flow {
		m.untilHeld = true
		return Onward
	}
	r.Body = Body{At: r.At, Code: Code{Step: stop}}
	return r
}

// FightUntil is Fight, but it goes on until a Stopping trigger fires, however many sides stand.
func (m *Machine) FightUntil(until *Routine, rounds int64, at *lang.Place) {
	if m.World.Len() == 0 {
		m.FailNow(at, "nobody has been declared, so there is no fight")
	}
	m.When(until)
	m.until, m.untilHeld = until, false
	defer func() {
		m.until = nil
		m.Whens = slices.DeleteFunc(m.Whens, func(c Closure) bool { return c.Routine == until })
	}()
	if m.World.Round() > 0 {
		m.TestWhens(Everything, at)
	}
	m.Fight(rounds, at)
}

// waitsFor reports whether a fight stops at someone's turn. In a simulation, Fray plays every sheet that it keeps.
func (m *Machine) waitsFor(c *rules.Combatant) bool {
	return c.Played() && (m.Simulation == nil || c.Is(rules.Player))
}

// playUntil plays turns until the fight is over or a player's turn comes, or else until round limit has begun.
//
//go:noinline
func (m *Machine) playUntil(limit int64, at *lang.Place) (ranOut bool) {
	w := &m.World
	betweenTurns := !w.TurnBegun()
	if me := m.openTurn(at); me != nil && m.inFight() {
		if m.waitsFor(me) {
			return false
		}
		m.Play(me, at)
	} else if betweenTurns && w.RoundIsOver() {
		limit++ // the last fight ended with its round
	}
	for m.inFight() {
		step, me := w.Advance()
		if step != rules.NewTurn || m.mindsNewTurns() {
			m.stepped(step, at)
			if step == rules.NewRound && m.outOfRounds(limit) {
				return true
			}
			if me == nil || m.openTurn(at) == nil || !m.inFight() {
				continue
			}
		}
		if w.Round() >= limit {
			return true
		}
		if m.waitsFor(me) {
			return false
		}
		m.Play(me, at)
	}
	return false
}

// inFight reports whether there is a fight, and it is still to be played.
func (m *Machine) inFight() bool { return m.World.Round() > 0 && m.goesOn() }

// mindsNewTurns reports whether the mere start of a turn may set off a `when`.
func (m *Machine) mindsNewTurns() bool { return len(m.Whens) > 0 && (m.watchesTurns || m.Rules != nil) }

// openTurn returns whose turn is still to be played, or nil. It ends one that its holder can no longer play.
func (m *Machine) openTurn(at *lang.Place) *rules.Combatant {
	if m.World.TurnOpen() {
		return m.World.Turn()
	}
	m.World.EndTurn()
	if len(m.Whens) > 0 {
		m.TestWhens(TheFight, at)
	}
	return nil
}

// outOfRounds reports whether a fight stops as a round begins. It usually goes on to that round's first turn.
func (m *Machine) outOfRounds(limit int64) bool {
	w := &m.World
	return w.Round() >= limit && m.goesOn() && (w.Round() > limit || w.Idle())
}

// NeedTwoSides refuses a fight that has never had them.
func (m *Machine) NeedTwoSides(at *lang.Place) {
	if m.World.Contested() {
		return
	}
	switch sides := slices.Collect(m.SideNames); len(sides) {
	case 0:
		m.FailNow(at, "a fight needs two sides, and nobody has been declared")
	case 1:
		m.FailNow(at, "a fight needs two sides, and everyone is on the side %s; declare someone with another `side`", spell.Quote(sides[0]))
	}
}

// NeedFigures refuses to simulate a player, if there is one.
func (m *Machine) NeedFigures(player *rules.Combatant, at *lang.Place) {
	if player == nil {
		return
	}
	var people []string
	for _, kind := range m.Book.KindsThat(func(k *rules.Kind) bool { return !k.Group && !k.Is(rules.Player) }) {
		people = append(people, "`"+kind.Word+"`")
	}
	m.Fail(at, "cannot simulate a fight with the player %s in it: Fray needs their figures, so declare them with %s",
		player.Name(), spell.List(people))
}

// Ceasefire ends the fight, and its triggers.
func (m *Machine) Ceasefire() {
	m.World.EndFight()
	m.fought, m.ranOut = m.Rounds(), false
	m.Whens, m.Everys = m.Whens[:0], m.Everys[:0]
	m.World.Ceasefire()
}
