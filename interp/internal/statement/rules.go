package statement

import (
	"slices"

	"fray/interp/event"
	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// The examples need no game's own kinds.
const (
	wolves  = "kind wolves { stat bite = dice(1d4) }\nwolves Pack size 5\n"
	oneRule = wolves + "rule Hide before damage for wolves { this.amount -= 1 }\n"
)

func freely(s *compile.Statement) *compile.Statement {
	s.Free = true
	return s
}

// ruleStatements are those with which a script writes its own rules.
var ruleStatements = []*compile.Statement{
	freely(grammatical("stat", lang.Scripts,
		"Gives combatants, or with `for weapon` weapons, a figure of your own. With `is`, it is worked out whenever it is read.",
		"stat luck = 3\nplayer Vera luck 5\nVera.luck -= 1\nsay Vera.luck")),
	freely(grammatical("table", lang.Scripts,
		"Declares a table, to call like a function. Each row is `RANGE: EXPRESSION` or `RANGE { ... }`.",
		"table Loot on d6 { 1..4: \"scrap\"; 5+: 2d6 * 10 }\nLoot()")),
	freely(grammatical("verb", lang.Scripts,
		"Declares an action. In its block $me is the actor, and `option WORD = DEFAULT` lines come first.",
		"verb taunt $foe { roll 2d6 + this.dm >= 8; if last.success { tag $foe Angry } }\nplayer Vera, Bob\nVera taunt Bob dm 1")),
	freely(grammatical("kind", lang.Scripts,
		"Declares a sort of combatant. Its block holds stats, verbs, rules, and its turn, initiative, side, damage and heal.",
		wolves+"damage Pack 2")),
	freely(grammatical("given", lang.Scripts,
		"Supplies real dice, and answers to `ask`, to a block or to the next statement. Each roll that Fray would make takes the next.",
		"given 4, 6 5 { roll d6; roll 2d6 }")),
	freely(grammatical("continue", lang.Scripts, "Goes on to the next pass of the innermost loop.",
		"for $i in 1..4 { if $i == 2 { continue }; say $i }")),
	{
		Form: lang.Form{
			Word: "cancel", Section: lang.Scripts, Free: true,
			Help:    "Ends a `before` rule and its event: the action is skipped, the damage not dealt, or the turn passed over.",
			Example: wolves + "rule Graze before damage if this.amount < 2 { cancel }\ndamage Pack 1",
		},
		Midway: true, Leaves: true, Compile: compileCancel,
	},
	{
		Form: lang.Form{
			Word: "done", Section: lang.Scripts, Free: true,
			Help:    "Ends a `before` rule that has played the action its own way. The action counts as made.",
			Example: wolves + "verb howl { say \"Awoo\" }\nrule Hoarse before howl { say \"Wheeze\"; done }\nPack howl",
		},
		Midway: true, Leaves: true, Compile: compileDone,
	},
	{
		Form: lang.Form{
			Word: "why", Section: lang.Hand, Effect: lang.Looks, Free: true,
			Help:    "At the prompt, lists the last entry's events, and which of their rules fired and which did not.",
			Example: oneRule + "damage Pack 2\nwhy",
		},
		Run: why,
	},
}

func compileCancel(c *compile.Compiler, cmd *machine.Command, _ *lang.Command) {
	if !c.Cancellable {
		c.Report(&cmd.Place, "cancel belongs in a `before` rule of an action, damage or a turn; to leave any other block, write return")
	}
	cmd.Run = func(m *machine.Machine, _ machine.Call) { m.Occasion.CancelledBy = m.Rule.Name }
}

func compileDone(c *compile.Compiler, cmd *machine.Command, _ *lang.Command) {
	if !c.Cancellable || c.This.Rule.Point != rules.BeforeAction {
		c.Report(&cmd.Place, "done belongs in a `before` rule of an action; to leave any other block, write return")
	}
	cmd.Run = func(m *machine.Machine, _ machine.Call) { m.PlayedByRule() }
}

func why(m *machine.Machine, _ machine.Call) {
	switch {
	case !m.Narrating():
	case m.Trace == nil:
		m.Note("`why` explains the last entry at the prompt")
	case len(m.Trace.Events) > 0 || m.Explained == nil:
		m.Emit(*m.Trace)
	default:
		m.Emit(*m.Explained)
	}
}

var ruleStatement = &compile.Statement{
	Form: lang.Form{
		Word: "rule", Section: lang.Hand, Syntax: "rule NAME VALUE | " + lang.Syntax("rule"),
		Parts: []lang.Part{argument(lang.Subject, lang.Term, "NAME"), argument(lang.Value, lang.TermOrAmount, "VALUE")},
		Help: "Changes a house rule from here on, or declares a rule of your own, which `rule NAME off` and `on` switch. " +
			"In its block $me is whom the event is about, $foe the other party, and `this` holds the facts.",
		Example: oneRule + "damage Pack 3\nrule Hide off",
	},
	Role: machine.ChangesSetting, Run: changeRule, Compile: compileRule,
}

var switches = []string{"off", "on"}

func settingNamed(book *rules.Rulebook, name string) *rules.Setting {
	return book.Setting(spell.Standard(spell.Fold(name)))
}

func compileRule(c *compile.Compiler, cmd *machine.Command, _ *lang.Command) {
	if len(cmd.Operands) < 2 || cmd.Operands[0].Eval != nil {
		return
	}
	if name := &cmd.Operands[0]; settingNamed(c.Book, name.Const.Text()) == nil {
		c.CheckRuleName(name.Const.Text(), &name.At)
	}
}

func changeRule(m *machine.Machine, c machine.Call) {
	name, value := c.Arg(0), c.Arg(1)
	if setting := settingNamed(m.Book, name.Text()); setting != nil {
		m.Must(&value.At, m.World.SetRule(setting.Word, value.Value))
		return
	}
	if m.Staging {
		return
	}
	var names []string
	for _, r := range m.Rules.All() {
		names = append(names, r.Name)
	}
	at := spell.Index(names, name.Text())
	if at < 0 {
		m.Fail(&name.At, "%s", compile.UnknownRule(m.Book, name.Text(), names))
	}
	on := choose(m, value, "a rule of your own", switches)
	m.Switch(m.Rules.All()[at].Key, on == 1)
	m.Note("Rule %s is %s", names[at], switches[on])
}

func listRules(m *machine.Machine, _ machine.Call) {
	if !m.Narrating() {
		return
	}
	var e event.HouseRules
	for _, s := range m.Book.Settings {
		e.Rules = append(e.Rules, event.HouseRule{
			Name: s.Word, Value: s.Written(m.World.Setting(s)), Default: s.Written(s.Default), Meaning: s.Help,
		})
	}
	for _, r := range m.Rules.All() {
		e.Scripted = append(e.Scripted, event.ScriptRule{Name: r.Name, On: !r.Off, When: r.When(), Kinds: slices.Clone(r.Kinds),
			Help: r.Help})
		m.Charge(len(r.Help) / 32)
	}
	m.Charge(64 + 8*len(e.Scripted))
	m.Emit(e)
}
