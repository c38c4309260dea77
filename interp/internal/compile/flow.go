package compile

import (
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// step is what a statement compiles to.
type step = machine.Step

// statement compiles one statement. A faulty one is compiled only for the errors within it.
func (c *Compiler) statement(s lang.Stmt, faulty bool) step {
	switch s := s.(type) {
	case *lang.Command:
		return c.commandStep(s, faulty)
	case *lang.Assign:
		return c.assign(s)
	case *lang.If:
		return c.branch(s)
	case *lang.For:
		return c.forLoop(s)
	case *lang.Define:
		return c.define(s)
	case *lang.Bare:
		return c.bare(s)
	case *lang.Control:
		return c.control(s)
	case *lang.Given:
		return c.given(s)
	case *lang.StatDecl:
		return c.statDecl(s)
	case *lang.RuleDecl:
		return c.ruleDecl(s)
	case *lang.TableDecl:
		return c.tableDecl(s)
	case *lang.VerbDecl:
		return c.verbDecl(s)
	case *lang.KindDecl:
		return c.kindDecl(s)
	case *lang.Sheet:
		return c.statBlock(s, faulty)
	case *lang.Broken:
		c.excuseWords(s)
	}
	return nil
}

// excuseWords keeps what a broken statement and its block may have declared from being reported again as unknown.
func (c *Compiler) excuseWords(s lang.Stmt) {
	lang.Inspect(s, func(node lang.Node) bool {
		switch n := node.(type) {
		case *lang.Broken:
			for _, word := range n.Mentions {
				c.resolver.Excuse(word)
			}
		case *lang.Text:
			c.resolver.Excuse(spell.Fold(n.Value))
		}
		return true
	})
}

func (c *Compiler) branch(s *lang.If) step {
	type arm struct {
		cond  Number
		steps []step
		next  *arm
	}
	arms, outer := make([]arm, len(s.Arms)), c.Where
	for i, a := range s.Arms {
		arms[i].cond = Constant(rules.Truth(true)).number()
		if a.Cond != nil {
			arms[i].cond = c.Typed(a.Cond, rules.TruthType, "if").number()
		}
		if i > 0 {
			arms[i-1].next = &arms[i]
		}
		body := c.body(s, a.Body)
		arms[i].steps = body.Steps
		c.Nodes += 4 * int(body.Cost) // the `if` pays for it
		c.Maybe = true                // the later conditions may not be reached
	}
	c.Where = outer
	first := &arms[0]
	return func(m *machine.Machine) machine.Flow {
		for a := first; a != nil; a = a.next {
			if a.cond.Get(m) != 0 {
				return m.RunPaid(a.steps)
			}
		}
		return machine.Onward
	}
}

func (c *Compiler) control(s *lang.Control) step {
	switch s.Flow {
	case lang.While:
		return c.while(s)
	case lang.Repeat:
		return c.repeat(s)
	case lang.When, lang.EveryRound:
		return c.trigger(s)
	case lang.ExpectError:
		c.Expects = true
		return c.expectError(s)
	case lang.Continue:
		return func(*machine.Machine) machine.Flow { return machine.Continued }
	case lang.Break:
		return func(*machine.Machine) machine.Flow { return machine.Broke }
	}
	value := Constant(rules.Value{})
	if s.Value != nil {
		value = c.Expr(s.Value)
	}
	return func(m *machine.Machine) machine.Flow {
		m.Result = value.Eval(m)
		return machine.Returned
	}
}

func (c *Compiler) trigger(s *lang.Control) step {
	r, arm := c.Routine(s, TriggerSetting, s.Value, s.Body), (*machine.Machine).When
	if s.Flow == lang.EveryRound {
		arm = (*machine.Machine).EveryRound
	}
	return func(m *machine.Machine) machine.Flow {
		m.MayChange(&r.At)
		arm(m, r)
		return machine.Onward
	}
}

var stateTopics = [...]machine.Topics{
	lang.LastWord: machine.TheFight, lang.WinnerWord: machine.TheFight, lang.TurnWord: machine.TheTurn,
}

// topicsOf returns what a condition can depend on.
func topicsOf(cond lang.Expr) machine.Topics {
	if CallsFunction(cond) {
		return machine.Everything
	}
	reads := machine.TheRest
	lang.Inspect(cond, func(node lang.Node) bool {
		switch n := node.(type) {
		case *lang.State:
			reads |= stateTopics[n.Word]
		case *lang.Property, *lang.Call:
			reads |= machine.TheFight
		}
		return true
	})
	return reads
}

func (c *Compiler) expectError(s *lang.Control) step {
	at, outer := c.Place(s), c.Where
	c.Trial, c.Raises = true, true
	body := c.Block(s.Body)
	c.Where = outer
	return func(m *machine.Machine) machine.Flow {
		m.ExpectError(body, at)
		return machine.Onward
	}
}
