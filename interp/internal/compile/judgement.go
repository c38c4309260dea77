package compile

import (
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// throw is dice that one draw settles, and what is added to them or taken off.
type throw struct {
	dice      *dice.Ready
	modifiers []link
}

// judgement is a `roll` of one number against another. It has little to do when nobody is at the table.
type judgement struct {
	cmd *machine.Command
	*comparison

	// These are the arms of an `if last.success` that comes next.
	onSuccess, onFailure machine.Code
}

// branchingOn returns a judgement that goes on to an `if last.success` by itself.
func (c *Compiler) branchingOn(j judgement, arms []arm) *judgement {
	j.onSuccess = arms[0].Code
	if len(arms) > 1 {
		j.onFailure = c.choosing(arms[1:])
	}
	return &j
}

// judging is a judgement that has been built.
type judging struct {
	Pair
	dice    *dice.Ready // nil unless the left is a throw
	bonus   rules.Dial  // the first modifier, if it is added and need not be worked out; or else 0
	bonusAt lang.Place
	others  *modifier
	isBound bool

	cmd                  *machine.Command
	onSuccess, onFailure step // either may be nil
}

type modifier struct {
	Number
	op   lang.Op
	at   lang.Place
	next *modifier
}

// builtFor returns it for a Binding, or with nil for anyone.
func (j *judgement) builtFor(b *machine.Binding) *judging {
	r := &judging{Pair: j.pair(b), isBound: b != nil, cmd: j.cmd, onSuccess: j.onSuccess.For(b), onFailure: j.onFailure.For(b)}
	if j.left.throw == nil {
		return r
	}
	r.dice, r.bonus = j.left.throw.dice, new(int64)
	modifiers := j.left.throw.modifiers
	if len(modifiers) > 0 && modifiers[0].op == lang.Plus {
		if first := modifiers[0].right.number(b); first.Dial != nil {
			r.bonus, r.bonusAt, modifiers = first.Dial, modifiers[0].at, modifiers[1:]
		}
	}
	for _, l := range slices.Backward(modifiers) {
		r.others = &modifier{l.right.number(b), l.op, l.at, r.others}
	}
	return r
}

func (j *judgement) build(b *machine.Binding) step { return j.builtFor(b).step() }

//go:noinline
func (r *judging) step() step {
	if r.dice == nil {
		return r.run
	}
	return func(m *machine.Machine) machine.Flow {
		if r.isAttended(m) {
			return r.run(m)
		}
		natural := m.World.Dice.Toss(r.dice)
		total := r.withBonus(m, natural)
		for mod := r.others; mod != nil; mod = mod.next {
			total = m.Arithmetic(mod.op, total, mod.Get(m), &mod.at)
		}
		success := machine.Holds(r.op, total, r.right.Get(m))
		m.World.Record(rules.Rolled{Natural: natural, Total: total, Success: success})
		return r.goOn(m, success)
	}
}

// isReach reports whether it is the commonest judgement: dice and one figure, which must reach another.
func (r *judging) isReach() bool {
	return r.isBound && r.dice != nil && r.others == nil && r.op == lang.GreaterEqual && r.right.Dial != nil
}

// repeated returns the step of a `repeat` whose whole body is such a reach, as when each of a mob attacks.
//
//go:noinline
func (r *judging) repeated(body *machine.Body, times rules.Dial, usual step) step {
	return func(m *machine.Machine) machine.Flow {
		if *times < 0 || m.Foreseeing {
			return usual(m)
		}
		for n := *times; n > 0; n-- {
			m.Spend(body.Cost, &body.At)
			var flow machine.Flow
			if m.World.Supply != nil { // an earlier pass has given dice
				flow = r.run(m)
			} else {
				natural := m.World.Dice.Toss(r.dice)
				total := r.withBonus(m, natural)
				success := total >= *r.right.Dial
				m.World.Record(rules.Rolled{Natural: natural, Total: total, Success: success})
				flow = r.goOn(m, success)
			}
			if flow.EndsLoop() {
				return flow.AfterLoop()
			}
		}
		return machine.Onward
	}
}

func (r *judging) withBonus(m *machine.Machine, natural int64) int64 {
	total := natural + *r.bonus
	if total < *r.bonus { // dice are never below 0
		m.Overflow(&r.bonusAt)
	}
	return total
}

// isAttended reports whether there is more to the roll than its figures. Once it is bound, only a `given` can make it so.
func (r *judging) isAttended(m *machine.Machine) bool {
	return m.World.Supply != nil || !r.isBound && (m.World.Attended() || m.Testing != machine.NoTest)
}

func (r *judging) run(m *machine.Machine) machine.Flow {
	if r.isAttended(m) {
		r.cmd.Whole(m)
		return r.goOn(m, m.World.Last.Success)
	}
	m.First = machine.FirstTerm{}
	total := r.left.Get(m)
	success := machine.Holds(r.op, total, r.right.Get(m))
	m.World.Record(rules.Rolled{Natural: m.First.Natural, Total: total, Success: success})
	return r.goOn(m, success)
}

func (r *judging) goOn(m *machine.Machine, success bool) machine.Flow {
	if success && r.onSuccess != nil {
		return r.onSuccess(m)
	}
	if !success && r.onFailure != nil {
		return r.onFailure(m)
	}
	return machine.Onward
}
