package interp

import (
	"slices"

	"fray/lang"
	"fray/rules"
)

// closure is a plan's or trigger's code, and where its copies of local variables are.
type closure struct {
	*routine
	captured int
}

// plan is a combatant's automatic turn. With no routine it is the default attack.
type plan struct {
	closure
	how rules.Targeting
}

func (m *machine) close(r *routine) closure {
	c := closure{r, len(m.captured)}
	for _, capture := range r.captures {
		m.captured = append(m.captured, m.stack[m.base+capture.outer])
	}
	m.fuel -= 4 + 4*len(r.captures)
	return c
}

// open makes a frame that holds the closure's variables.
func (m *machine) open(c closure) (base int) {
	base = m.push(c.frame, &c.at)
	for i, capture := range c.captures {
		m.stack[base+capture.inner] = m.captured[c.captured+i]
	}
	m.fuel -= len(c.captures) / 4
	return base
}

// invoke runs a closure in the frame that open made. Its copies keep their values for next time.
func (m *machine) invoke(c closure, base int) {
	m.call(c.routine, base, &c.at)
	for i, capture := range c.captures {
		m.captured[c.captured+i] = m.stack[:base+c.frame][base+capture.inner]
	}
}

func (c *compiler) trigger(s *lang.Control) func(*machine) flow {
	r := c.routine(s, lang.Context{InTrigger: true}, s.Value, s.Body)
	return func(m *machine) flow {
		if m.mayChange(&r.at); s.Flow == lang.When {
			m.whens = append(m.whens, m.close(r))
		} else {
			m.everys = append(m.everys, m.close(r))
		}
		return onward
	}
}

// fire runs a trigger, which leaves `last` as it found it.
func (m *machine) fire(c closure) {
	last, result, outer := m.world.Last, m.result, m.mode
	m.inTrigger = true
	m.invoke(c, m.open(c))
	m.world.Last, m.result, m.mode = last, result, outer
}

// testWhens fires each `when` that holds, in the order declared, until none does.
func (m *machine) testWhens(at *lang.Place) {
	if m.inTrigger || m.inCondition {
		return
	}
	for i := 0; i < len(m.whens); i++ {
		c := m.whens[i]
		m.spend(c.condCost, at)
		outer, result := m.base, m.result
		m.base, m.inCondition = m.open(c), true
		holds := c.cond(m)
		m.stack, m.base, m.inCondition, m.result = m.stack[:m.base], outer, false, result
		if holds {
			m.fuel -= len(m.whens) / 16
			m.whens = slices.Delete(m.whens, i, i+1)
			m.fire(c)
			i = -1
		}
	}
}

var planVariables = []*lang.Var{{Key: "me"}, {Key: "foe"}}

func (c *compiler) plan(cmd *command) {
	var r *routine
	if cmd.Body != nil {
		r = c.routine(cmd, lang.Context{InTrigger: true}, nil, cmd.Body, planVariables...)
	}
	cmd.handle = func(m *machine, c call) {
		var p plan
		if a := c.arg(lang.Target); a != nil {
			p.how = rules.Targeting(m.choice(a, "target", rules.TargetingNames))
		}
		for i := range c.args {
			if a := &c.args[i]; a.key == lang.Subject {
				id := m.known(a)
				if r != nil && m.rehearsal == nil {
					p.closure = m.close(r)
				}
				m.plans.set(symbol(id), p)
			}
		}
	}
}

// turnSteps is what an automatic turn costs.
const turnSteps = 2

// play plays the open turn automatically, and ends it.
func (m *machine) play(c call) {
	w := &m.world
	id := w.Turn()
	p := m.plans.get(symbol(id))
	m.spend(turnSteps, &c.place)
	switch foe := w.Foe(id, p.how); {
	case foe == rules.Nobody:
		if m.narrating() {
			m.note("%s has nobody to attack", w.Get(id).Name)
		}
	case p.routine != nil:
		base := m.open(p.closure)
		m.stack[base], m.stack[base+1] = valueOf(w.Get(id)), valueOf(w.Get(foe))
		m.inPlan = true
		m.invoke(p.closure, base)
		m.inPlan = false
	default:
		m.must(c, w.AutoAttack(id, foe))
	}
	w.EndTurn()
	if len(m.whens) > 0 {
		m.testWhens(&c.place)
	}
}

// advance moves one step along the order, and runs what that sets off.
func (m *machine) advance(c call) rules.Step {
	step := m.world.Advance()
	if step != rules.NewTurn {
		m.spend(1, &c.place)
	}
	if step == rules.NewRound {
		m.roundBegan()
	}
	if len(m.whens) > 0 {
		m.testWhens(&c.place)
	}
	return step
}

func (m *machine) roundBegan() {
	for i, n := 0, len(m.everys); i < min(n, len(m.everys)); i++ {
		m.fuel--
		m.fire(m.everys[i])
	}
}

func (m *machine) startOrder(c call, given []rules.Result, ambush rules.Side) {
	m.fought, m.ranOut = m.rounds(), false
	m.world.RollInitiative(given, ambush)
	m.fuel -= eventSteps * m.world.Len() * int(truth(m.narrating()).n)
	m.roundBegan()
	m.testWhens(&c.place)
}

// rounds returns the rounds fought in the whole game.
func (m *machine) rounds() int { return m.fought + m.world.Round() - int(truth(m.ranOut).n) }

// moveOn goes to the next turn that can be played, if there will ever be one.
func (m *machine) moveOn(c call) {
	w := &m.world
	m.ranOut = false
	for w.EndTurn(); w.Round() > 0 && !w.TurnOpen(); {
		if m.testWhens(&c.place); w.Round() == 0 {
			return
		}
		if m.advance(c) == rules.NewRound && w.Stalled() {
			m.note("Nobody can act")
			return
		}
	}
	if w.Round() > 0 && m.narrating() {
		m.emit(TurnBegan{w.Get(w.Turn()).Name, w.Round()})
	}
}

func initiative(m *machine, c call) {
	var given []rules.Result
	ambush, seen := rules.NoSide, map[rules.ID]bool{}
	for i := range c.args {
		switch a := &c.args[i]; a.key {
		case lang.Target:
			id := m.known(a)
			if seen[id] {
				m.fail(&a.at, "%s is given twice", m.world.Get(id).Name)
			}
			given, seen[id] = append(given, rules.Result{Who: id, Initiative: c.args[i+1].int()}), true
		case lang.Ambush:
			if ambush = m.findSide(a.s, &a.at); ambush == rules.NoSide {
				m.failNow(&a.at, "nobody is on the side %s%s", a.name(), lang.DidYouMean(a.s, m.sides()))
			}
		}
	}
	if m.world.Len() == 0 {
		m.failNow(&c.place, "nobody has been declared, so there is no initiative to roll")
	}
	if m.rehearsal == nil {
		m.startOrder(c, given, ambush)
		m.moveOn(c)
	}
}

// failNow is fail for what could be legal at another point in the fight.
func (m *machine) failNow(at *lang.Place, format string, args ...any) {
	panic(&fault{Error: m.errorAt(at, format, args...), passing: true})
}

func (m *machine) needOrder(c call) bool {
	if m.world.Round() == 0 {
		m.failNow(&c.place, "there is no turn order yet: start one with `initiative` or `fight`")
	}
	return m.rehearsal == nil
}

func next(m *machine, c call) {
	if m.needOrder(c) {
		m.moveOn(c)
	}
}

func playAndMoveOn(m *machine, c call) {
	if !m.needOrder(c) {
		return
	}
	if m.world.TurnOpen() {
		m.play(c)
	}
	m.moveOn(c)
}

const defaultRounds = 100

func fight(m *machine, c call) {
	rounds := defaultRounds
	if a := c.arg(lang.Rounds); a != nil {
		rounds = m.positive(a)
	}
	m.fight(c, rounds)
}

func (m *machine) fight(c call, rounds int) {
	w := &m.world
	if m.rehearsal == nil && w.Round() == 0 {
		m.startOrder(c, nil, rules.NoSide)
	}
	if !w.Contested() {
		m.needTwoSides(c)
	}
	if m.simulation != nil && w.PlayerStanding() != rules.Nobody {
		m.needFigures(c, w.PlayerStanding())
	}
	if m.rehearsal != nil {
		return
	}
	limit := w.Round() + rounds
	m.ranOut = false
	for first := true; w.Round() > 0; first = false {
		switch {
		case !w.Contested():
			if m.narrating() {
				m.emit(FightEnded{Winner: m.winner(), Round: w.Round()})
			}
			return
		case !w.TurnOpen():
			if m.advance(c) != rules.NewRound {
				continue
			}
			if first { // the last fight ended with its round
				limit++
			}
			if w.Round() < limit || w.Round() == limit && !w.Stalled() || !w.Contested() {
				continue
			}
			fallthrough
		case w.Round() >= limit:
			if m.ranOut = true; m.narrating() {
				m.emit(FightEnded{Round: w.Round(), RanOut: rounds})
			}
			return
		case w.Get(w.Turn()).Kind == rules.KindPlayer:
			if m.simulation != nil {
				m.needFigures(c, w.Turn())
			} else if m.narrating() {
				m.emit(TurnBegan{w.Get(w.Turn()).Name, w.Round()})
			}
			return
		default:
			m.play(c)
		}
	}
}

func (m *machine) needTwoSides(c call) {
	switch sides := slices.Collect(m.sides()); len(sides) {
	case 0:
		m.failNow(&c.place, "a fight needs two sides, and nobody has been declared")
	case 1:
		m.failNow(&c.place, "a fight needs two sides, and everyone is on the side %s; declare someone with another `side`", lang.Quote(sides[0]))
	}
}

func (m *machine) needFigures(c call, player rules.ID) {
	m.fail(&c.place, "cannot simulate a fight with the player %s in it: Fray needs their figures, so declare them with `character` or `explorer`", m.world.Get(player).Name)
}

func ceasefire(m *machine, _ call) {
	m.fought, m.ranOut = m.rounds(), false
	m.whens, m.everys = m.whens[:0], m.everys[:0]
	m.world.Ceasefire()
}
