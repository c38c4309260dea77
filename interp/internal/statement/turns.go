package statement

import (
	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

const (
	ambushKey lang.Key = "ambush"
	roundsKey lang.Key = "rounds"
	untilKey  lang.Key = "until"
)

var turnStatements = []*compile.Statement{
	{
		Form: lang.Form{
			Word: "initiative", Section: lang.Turns, Effect: lang.Advances,
			Parts: []lang.Part{
				optional(list(counted(argument(lang.Target, lang.Who, "NAME")))),
				option(ambushKey, lang.Term, "SIDE", "this side goes first in round 1"),
			},
			Help: "Takes the results given, rolls the rest and starts round 1 afresh. " +
				"To move one combatant in a running order, use `set NAME initiative N`.",
			Example: skirmish + "initiative Vera 3",
		},
		Check: func(m *machine.Machine, c machine.Call) { readInitiative(m, c) },
		Run:   initiative,
	},
	{
		Form: lang.Form{
			Word: "next", Section: lang.Turns, Effect: lang.Advances,
			Help: "Moves on to the next standing combatant's turn.", Example: skirmish + "initiative\nnext",
		},
		Check: needOrder, Run: next,
	},
	{
		Form: lang.Form{
			Word: "go", Section: lang.Turns, Effect: lang.Advances,
			Help: "Plays this turn automatically, then moves on.", Example: skirmish + "initiative\ngo",
		},
		Check: needOrder, Run: playAndMoveOn,
	},
	{
		Form: lang.Form{
			Word: "fight", Section: lang.Turns, Effect: lang.Advances,
			Parts: []lang.Part{
				free(option(untilKey, lang.Anything, "CONDITION", "go on, even with one side left, until this holds")),
				option(roundsKey, lang.Amount, "N", "stop after N rounds; 100 by default"),
			},
			Help:    "Plays turns until at most one side stands or a player's turn comes. It rolls initiative if need be.",
			Example: skirmish + "fight",
		},
		Compile: compileFight,
	},
	{
		Form: lang.Form{
			Word: "ally", Section: lang.Turns, Free: true,
			Parts:   []lang.Part{argument(lang.Subject, lang.Term, "SIDE"), argument(lang.Value, lang.Term, "SIDE")},
			Help:    "Has the first side count as the second, for foes, `winner` and `standing()`. A side allied to itself stands alone again.",
			Example: "player Pilot side Navy\nally Navy players\nsay winner",
		},
		Role: machine.ChangesSetting, Run: ally,
	},
	{
		Form: lang.Form{
			Word: "plan", Section: lang.Turns, Block: true,
			Parts: []lang.Part{
				many(argument(lang.Subject, lang.Who, "NAME")),
				option(lang.Target, lang.Term, "CHOICE", "how $foe is chosen; random by default"),
			},
			Help:    "Sets a combatant's automatic turn. In the block, $me is the combatant and $foe a standing enemy.",
			Example: skirmish + "plan Vera target weakest { $me auto $foe }\nfight",
		},
		Compile: compilePlan,
	},
	grammatical("when", lang.Turns, "Runs the block once, as soon as the condition holds. The condition may not roll or change anything.",
		gang+"when Gang.size < 3 { say \"They run!\"; remove Gang }\ndamage Gang 12 burst rof 3"),
	grammatical("every", lang.Turns, "Runs the block as each round starts, the first included.",
		skirmish+"every round { say \"The fire spreads\" }\nfight rounds 2"),
	{
		Form: lang.Form{
			Word: "ceasefire", Section: lang.Turns,
			Help:    "Ends the fight. The order, triggers, leadership, tactics, stun, jams and timed tags go; wounds and plans stay.",
			Example: skirmish + "fight rounds 1\nceasefire",
		},
		Run: func(m *machine.Machine, _ machine.Call) { m.Ceasefire() },
	},
}

func readInitiative(m *machine.Machine, c machine.Call) (given []rules.Result, ambush rules.Side) {
	ambush = rules.NoSide
	seen := map[rules.ID]bool{}
	for a := range c.Args {
		switch a.Key {
		case lang.Target:
			who := m.Known(a)
			if seen[who.ID()] {
				m.Fail(&a.At, "%s is given twice", who.Name())
			}
			seen[who.ID()] = true
			given = append(given, rules.Result{Who: who.ID()})
		case countKey:
			given[len(given)-1].Initiative = a.Int()
		case ambushKey:
			ambush = m.FindSide(a.Text(), a.Bracketed, &a.At)
			if ambush == rules.NoSide {
				m.FailNow(&a.At, "nobody is on the side %s%s", a.Quoted(), spell.DidYouMean(a.Text(), m.SideNames))
			}
		}
	}
	if m.World.Len() == 0 {
		m.FailNow(&c.Place, "nobody has been declared, so there is no initiative to roll")
	}
	return given, ambush
}

func initiative(m *machine.Machine, c machine.Call) {
	given, ambush := readInitiative(m, c)
	if m.Simulation != nil {
		m.Simulation.FightBegins(m)
	}
	m.StartOrder(given, ambush, &c.Place)
	m.MoveOn(&c.Place)
}

func needOrder(m *machine.Machine, c machine.Call) {
	if m.World.Round() == 0 {
		m.FailNow(&c.Place, "there is no turn order yet: start one with `initiative` or `fight`")
	}
}

func next(m *machine.Machine, c machine.Call) {
	needOrder(m, c)
	m.MoveOn(&c.Place)
}

func playAndMoveOn(m *machine.Machine, c machine.Call) {
	needOrder(m, c)
	if m.World.TurnOpen() {
		m.Play(m.World.Turn(), &c.Place)
	}
	m.MoveOn(&c.Place)
}

func compileFight(c *compile.Compiler, cmd *machine.Command, node *lang.Command) {
	var until *machine.Routine
	if arg := node.Arg(untilKey); arg != nil {
		if roll := lang.FindRolled(arg.Value, lang.Draws); roll != nil {
			c.Report(c.Place(roll), "the condition of `fight until` may not roll dice: roll into a variable first")
		}
		until = machine.Stopping(c.Routine(arg.Value, compile.TriggerSetting, arg.Value, nil))
	}
	cmd.Check = func(m *machine.Machine, c machine.Call) {
		positive(m, c, roundsKey, machine.DefaultRounds)
		if until == nil {
			m.NeedTwoSides(&c.Place)
		}
	}
	cmd.Run = func(m *machine.Machine, c machine.Call) {
		rounds := positive(m, c, roundsKey, machine.DefaultRounds)
		if m.Simulation != nil {
			m.Simulation.FightBegins(m)
		}
		if until == nil {
			m.Fight(rounds, &c.Place)
		} else {
			m.FightUntil(until, rounds, &c.Place)
		}
	}
}

func ally(m *machine.Machine, c machine.Call) {
	for a := range c.Args {
		checkSide(m, a)
	}
	m.Must(&c.Place, m.World.Ally(c.Arg(0).Text(), c.Arg(1).Text()))
}

var planVariables = []*lang.Var{{Key: "me"}, {Key: "foe"}}

func changesMe(node lang.Node) bool {
	switch n := node.(type) {
	case *lang.Assign:
		return n.Var != nil && n.Var.Key == "me"
	case *lang.For:
		return n.Var.Key == "me"
	}
	return false
}

func compilePlan(c *compile.Compiler, cmd *machine.Command, node *lang.Command) {
	var r *machine.Routine
	if node.Body != nil {
		outer := c.InPlan
		c.InPlan = cmd
		if len(cmd.Varying) > 0 || lang.Find(node.Body, changesMe) != nil {
			c.InPlan = nil
		}
		r = c.Routine(node, compile.PlanSetting, nil, node.Body, planVariables...)
		c.InPlan = outer
	}
	cmd.Check = func(m *machine.Machine, c machine.Call) { setPlans(m, c, nil) }
	cmd.Run = func(m *machine.Machine, c machine.Call) { setPlans(m, c, r) }
}

// setPlans gives each combatant named a plan, with its own copy of the local variables. r may be nil.
func setPlans(m *machine.Machine, c machine.Call, r *machine.Routine) {
	var plan machine.Plan
	if how, given := c.Find(lang.Target); given {
		plan.How = rules.Targeting(choose(m, how, "target", rules.TargetingNames))
	}
	for a := range c.Args {
		if a.Key != lang.Subject {
			continue
		}
		var few [1]rules.ID
		for _, id := range appendEach(m, few[:0], a) {
			if r != nil {
				plan.Closure = m.Close(r)
			}
			m.Plans.Set(machine.Symbol(id), plan)
		}
	}
}
