package compile

import (
	"fray/interp/internal/machine"
	"fray/rules"
)

// judgement is a `roll` of one number against another. It has little to do when nobody is at the table.
type judgement struct {
	cmd *machine.Command
	*comparison
}

// judging is a judgement that has been built.
type judging struct {
	Pair
	isBound bool

	cmd *machine.Command
}

//go:noinline
func (j *judgement) build(b *machine.Binding) step {
	r := &judging{Pair: j.pair(b), isBound: b != nil, cmd: j.cmd}
	return r.run
}

// isAttended reports whether there is more to the roll than its figures. Once it is bound, only a `given` can make it so.
func (r *judging) isAttended(m *machine.Machine) bool {
	return m.World.Supply != nil || !r.isBound && (m.World.Attended() || m.Testing != machine.NoTest)
}

func (r *judging) run(m *machine.Machine) machine.Flow {
	if r.isAttended(m) {
		return r.cmd.Whole(m)
	}
	m.First = machine.FirstTerm{}
	total := r.left.Get(m)
	success := machine.Holds(r.op, total, r.right.Get(m))
	m.World.Record(rules.Rolled{Natural: m.First.Natural, Total: total, Success: success})
	return machine.Onward
}
