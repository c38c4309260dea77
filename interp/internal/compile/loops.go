package compile

import (
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// loop is the compiled body of any loop.
type loop struct {
	body machine.Body
	sole *judgement // set if that is the whole body

	// Under exact odds, a loop in a verb pauses before each pass.
	pauses    bool
	routine   *machine.Routine
	locals    int // of the routine's, that are in use as a pass begins
	readsLast bool
}

// loop compiles a loop's body. cost is that of going round.
func (c *Compiler) loop(node lang.Node, body *lang.Block, cost int64, vars ...*lang.Var) *loop {
	l := &loop{pauses: c.InVerb, routine: c.frame.Routine, locals: c.frame.Locals, readsLast: !startsWithRoll(body)}
	outer := c.InLoop
	c.InLoop = true
	l.body, l.sole = c.bodyAndSole(node, body, vars...)
	l.body.Cost += cost
	c.InLoop = outer
	return l
}

// bound returns the loop for a Binding, or with nil for anyone.
func (l loop) bound(b *machine.Binding) *loop {
	l.body.Step = l.body.For(b)
	return &l
}

// startsWithRoll reports whether a block replaces `last` before anything can read it.
func startsWithRoll(body *lang.Block) bool {
	if body == nil || len(body.Stmts) == 0 {
		return false
	}
	first, ok := body.Stmts[0].(*lang.Command)
	if !ok || !isRoll(first) || CallsFunction(first) {
		return false
	}
	return nil == lang.Find(first, func(node lang.Node) bool {
		state, isState := node.(*lang.State)
		property, isProperty := node.(*lang.Property)
		return isState && state.Word == lang.LastWord || isProperty && property.Name.Key == "effect"
	})
}

// pass runs the body once.
func (l *loop) pass(m *machine.Machine, left int64, through rules.Value) machine.Flow {
	if m.Foreseeing {
		return l.foreseenPass(m, machine.Pass{Left: left, Through: through})
	}
	m.Spend(l.body.Cost, &l.body.At)
	return l.body.Step(m)
}

func (l *loop) foreseenPass(m *machine.Machine, state machine.Pass) machine.Flow {
	state.Loop = int64(l.body.At.Start)
	m.Passes = append(m.Passes, state)
	if l.pauses && m.World.Dice.Walking() {
		m.Pause(max(0, l.routine.Locals-l.locals), l.readsLast)
	}
	flow := m.Run(&l.body)
	m.Passes = m.Passes[:len(m.Passes)-1]
	return flow
}

func (c *Compiler) while(s *lang.Control) machine.Code {
	cond := c.Typed(s.Value, rules.TruthType, "while").test()
	l := c.loop(s, s.Body, int64(1+c.Nodes/4))
	return c.builtStep(func(b *machine.Binding) step { return l.bound(b).while(cond.pair(b)) })
}

//go:noinline
func (l *loop) while(cond Pair) step {
	return func(m *machine.Machine) machine.Flow {
		for cond.Holds(m) {
			if flow := l.pass(m, 0, rules.Value{}); flow.EndsLoop() {
				return flow.AfterLoop()
			}
		}
		return machine.Onward
	}
}

func (c *Compiler) repeat(s *lang.Control) machine.Code {
	times, at := c.Typed(s.Value, rules.NumberType, "repeat"), c.Place(s.Value)
	l := c.loop(s, s.Body, 1)
	return c.builtStep(func(b *machine.Binding) step {
		count := times.number(b)
		if l.sole == nil || b == nil {
			return l.bound(b).repeat(count, at)
		}
		r, bound := l.sole.builtFor(b), *l // it is built just once, as it may hold more such loops
		bound.body.Step = r.step()
		usual := bound.repeat(count, at)
		if count.Dial == nil || !r.isReach() {
			return usual
		}
		return r.repeated(&l.body, count.Dial, usual)
	})
}

//go:noinline
func (l *loop) repeat(times Number, at *lang.Place) step {
	return func(m *machine.Machine) machine.Flow {
		n := times.Get(m)
		if n < 0 {
			m.Fail(at, "cannot repeat %d times", n)
		}
		for ; n > 0; n-- {
			if flow := l.pass(m, n, rules.Value{}); flow.EndsLoop() {
				return flow.AfterLoop()
			}
		}
		return machine.Onward
	}
}

func (c *Compiler) forLoop(s *lang.For) machine.Code {
	if s.To != nil {
		return c.forRange(s)
	}
	list := c.loopItems(s)
	slot := c.frame.Locals
	l := c.loop(s, s.Body, 1, s.Var)
	return c.builtStep(func(b *machine.Binding) step { return l.bound(b).through(list, slot) })
}

//go:noinline
func (l *loop) through(list evaluator, slot int) step {
	return func(m *machine.Machine) machine.Flow {
		items := list(m)
		for i, item := range items.Items() {
			m.Stack[m.Base+slot] = item
			if flow := l.pass(m, int64(i), items); flow.EndsLoop() {
				return flow.AfterLoop()
			}
		}
		return machine.Onward
	}
}

func (c *Compiler) forRange(s *lang.For) machine.Code {
	from, to := c.Typed(s.Items[0], rules.NumberType, "a range").Eval, c.Typed(s.To, rules.NumberType, "a range").Eval
	slot := c.frame.Locals
	l := c.loop(s, s.Body, 1, s.Var)
	return c.builtStep(func(b *machine.Binding) step { return l.bound(b).counting(from, to, slot) })
}

//go:noinline
func (l *loop) counting(from, to evaluator, slot int) step {
	return func(m *machine.Machine) machine.Flow {
		for i, last := from(m).Int(), to(m).Int(); i <= last; i++ {
			m.Stack[m.Base+slot] = rules.Number(i)
			if flow := l.pass(m, i, rules.Number(last)); flow.EndsLoop() || i == last {
				return flow.AfterLoop()
			}
		}
		return machine.Onward
	}
}

// loopItems compiles what a `for` goes through, as a list.
func (c *Compiler) loopItems(s *lang.For) func(*machine.Machine) rules.Value {
	if s.Side != nil {
		side := c.side(s.Side)
		return func(m *machine.Machine) rules.Value { return m.MembersOf(side(m)) }
	}
	written := evaluators(c.exprs(s.Items))
	return func(m *machine.Machine) rules.Value {
		items := evalAll(m, written)
		if len(items) == 1 && items[0].Type() == rules.ListType {
			return items[0]
		}
		return rules.List(items)
	}
}
