package compile

import (
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// step is what a statement compiles to.
type step = machine.Step

// code is a compiled statement, with what the one beside it may make use of.
type code struct {
	machine.Code
	judgement *judgement // set if it is one
	onSuccess []arm      // set if it is an `if last.success`
}

// statement compiles one statement. A faulty one is compiled only for the errors within it.
func (c *Compiler) statement(s lang.Stmt, faulty bool) code {
	switch s := s.(type) {
	case *lang.Command:
		return c.commandStep(s, faulty)
	case *lang.Assign:
		return code{Code: c.assign(s)}
	case *lang.If:
		return c.branch(s)
	case *lang.For:
		return code{Code: c.forLoop(s)}
	case *lang.Control:
		return code{Code: c.control(s)}
	}
	return code{Code: plain(c.unbindable(s, faulty))}
}

func (c *Compiler) unbindable(s lang.Stmt, faulty bool) step {
	switch s := s.(type) {
	case *lang.Define:
		return c.define(s)
	case *lang.Bare:
		return c.bare(s)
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

// arm is one `if` or `else if`, or an `else`.
type arm struct {
	cond *comparison
	machine.Code
}

func (c *Compiler) branch(s *lang.If) code {
	arms, outer := make([]arm, len(s.Arms)), c.Where
	atStart, atEnd := c.justRolled, true
	for i, a := range s.Arms {
		atStart = atStart && (a.Cond == nil || !CallsFunction(a.Cond))
		c.justRolled = atStart
		cond := Constant(rules.Truth(true))
		if a.Cond != nil {
			cond = c.Typed(a.Cond, rules.TruthType, "if")
		}
		body := c.body(s, a.Body)
		arms[i] = arm{cond.test(), body.Code}
		c.Nodes += 4 * int(body.Cost) // the `if` pays for it
		c.Maybe = true                // the later conditions may not be reached
		atEnd = atEnd && c.justRolled
	}
	c.Where, c.justRolled = outer, atStart && atEnd
	compiled := code{Code: c.choosing(arms)}
	if isLastSuccess(s.Arms[0].Cond) {
		compiled.onSuccess = arms
	}
	return compiled
}

// choosing returns the code that runs the first of some arms whose condition holds.
func (c *Compiler) choosing(arms []arm) machine.Code {
	return c.builtStep(func(b *machine.Binding) step {
		var first *builtArm
		for _, a := range slices.Backward(arms) {
			first = &builtArm{a.cond.pair(b), a.For(b), first}
		}
		return first.choose()
	})
}

type builtArm struct {
	Pair
	step step
	next *builtArm
}

//go:noinline
func (first *builtArm) choose() step {
	return func(m *machine.Machine) machine.Flow {
		for a := first; a != nil; a = a.next {
			if a.Holds(m) {
				return a.step(m)
			}
		}
		return machine.Onward
	}
}

func (c *Compiler) control(s *lang.Control) machine.Code {
	switch s.Flow {
	case lang.While:
		return c.while(s)
	case lang.Repeat:
		return c.repeat(s)
	case lang.When, lang.EveryRound:
		return plain(c.trigger(s))
	case lang.ExpectError:
		c.Expects = true
		return plain(c.expectError(s))
	case lang.Continue:
		return plain(func(*machine.Machine) machine.Flow { return machine.Continued })
	case lang.Break:
		return plain(func(*machine.Machine) machine.Flow { return machine.Broke })
	}
	value := Constant(rules.Value{})
	if s.Value != nil {
		value = c.Expr(s.Value)
	}
	return plain(func(m *machine.Machine) machine.Flow {
		m.Result = value.Eval(m)
		return machine.Returned
	})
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
