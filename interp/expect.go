package interp

import (
	"fmt"
	"slices"
	"strings"

	"fray/lang"
	"fray/rules"
)

func (c *compiler) expect(cmd *command, node *lang.Command) {
	x := node.Args[0].Value
	cond := c.convert(c.watch(x, watchingComparisons), x, boolean, "expect")
	cmd.handle = func(m *machine, c call) {
		if m.rehearsal != nil {
			return
		}
		compared := len(m.compared)
		if cond.eval(m).n == 0 {
			m.expectFailed(c.at(0), explain(x, m.compared[compared:]))
		}
		m.compared = m.compared[:compared]
	}
}

// explain says why a condition is false, with both sides of the comparisons that made it so.
func explain(x lang.Expr, made []comparison) string {
	chain, _ := x.(*lang.Chain)
	if chain != nil && chain.Links[0].Op == lang.And {
		// Those before the first false part held; all that ran of that part lies within it.
		made = slices.DeleteFunc(slices.Clone(made), func(c comparison) bool { return c.held })
	}
	var reasons []string
	for _, c := range made[max(0, len(made)-4):] {
		reasons = append(reasons, fmt.Sprintf("%s: the left is %s, the right is %s", lang.Show(c.node, nil), c.left.brief(), c.right.brief()))
	}
	if len(reasons) == 0 {
		return lang.Show(x, nil) + " is false"
	}
	return strings.Join(reasons, "; ")
}

// expectFailed counts a failure and goes on. In a simulation it ends the run.
func (m *machine) expectFailed(at *lang.Place, why string) {
	e := m.errorAt(at, "expect failed: %s", why)
	if m.simulation != nil {
		panic(&fault{Error: e, fatal: true})
	}
	m.failures++
	m.spendBytes(2048+8*len(why), at)
	m.emit(Failed{At: e.Place.String(), Message: e.Message, Error: e})
}

func (c *compiler) expectError(s *lang.Control) func(*machine) flow {
	at, outer := c.place(s), c.where
	c.trial, c.raises = true, true
	body := c.block(s.Body)
	c.where = outer
	return func(m *machine) flow {
		m.mayChange(at)
		m.spendBytes(m.bytes()+32*len(m.stack), at)
		before, locals, listen, quiet := m.clone(), slices.Clone(m.stack), m.listen, !m.narrating()
		var failed []Failed
		m.attach(func(e rules.Event) {
			if f, ok := e.(Failed); ok {
				failed = append(failed, f)
			}
		}, true)
		caught := m.attempt(func() { m.block(body) })
		m.attach(listen, quiet)
		if caught != nil && caught.fatal {
			panic(caught)
		}
		m.spend(0, at) // before the copy forgets the block's dice
		m.copyFrom(before)
		copy(m.stack, locals)
		for _, f := range failed {
			m.emit(f)
		}
		if caught == nil {
			m.expectFailed(at, "the block ran without an error")
		} else {
			m.note("Refused, as expected: %s", caught.Message)
		}
		return onward
	}
}
