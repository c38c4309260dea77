package statement

import (
	"slices"

	"fray/interp/event"
	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

var handStatements = []*compile.Statement{
	{
		Form: lang.Form{
			Word: "show", Section: lang.Hand, Effect: lang.Looks, Parts: []lang.Part{many(argument(lang.Target, lang.Who, "TARGET"))},
			Help: "Shows a combatant's figures.", Example: skirmish + "show Vera",
		},
		ForEach: true, Run: show,
	},
	{
		Form: lang.Form{
			Word: "status", Section: lang.Hand, Effect: lang.Looks,
			Parts: []lang.Part{optional(many(argument(lang.Target, lang.Who, "NAME")))},
			Help:  "Shows everyone, or those named, in one table, in turn order.", Example: skirmish + "initiative\nstatus",
		},
		Run: status,
	},
	ruleStatement,
	{
		Form: lang.Form{Word: "rules", Section: lang.Hand, Effect: lang.Looks,
			Help: "Lists the house rules and their values, and the rules of your own.", Example: "rules"},
		Run: listRules,
	},
	{
		Form: lang.Form{
			Word: "seed", Section: lang.Hand, Parts: []lang.Part{argument(lang.Value, lang.Anything, "N")},
			Help: "Restarts the dice. The same seed gives the same dice everywhere.", Example: "seed 7\nroll 2d6",
		},
		Check: func(m *machine.Machine, c machine.Call) { seedOf(m, c) },
		Run:   func(m *machine.Machine, c machine.Call) { m.Reseed(seedOf(m, c)) },
	},
}

func show(m *machine.Machine, c machine.Call) {
	if who := m.Known(c.Arg(0)); m.Narrating() {
		m.Emit(event.Shown{Card: who.Card()})
	}
}

func status(m *machine.Machine, c machine.Call) {
	named := map[rules.ID]bool{}
	for a := range c.Args {
		for _, id := range appendEach(m, nil, a) {
			named[id] = true
		}
	}
	if !m.Narrating() {
		return
	}
	w := &m.World
	e, order := event.Status{Round: w.Round(), Combatants: []rules.Card{}}, w.Order()
	if e.Round == 0 {
		order = slices.Collect(w.Present)
	}
	for _, who := range order {
		if who.Status() != rules.Gone && (len(c.Operands) == 0 || named[who.ID()]) {
			e.Combatants = append(e.Combatants, who.Card())
		}
	}
	if whose := w.Turn(); whose != nil {
		e.Turn = whose.Name()
	}
	m.Charge(32 * len(order))
	m.Emit(e)
}

func seedOf(m *machine.Machine, c machine.Call) int64 {
	a := c.Arg(0)
	if a.Type() != rules.NumberType {
		m.Fail(&a.At, "seed needs a number, not %s", a.Describe())
	}
	return a.Int()
}
