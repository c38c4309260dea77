package roguetrader

import (
	"slices"

	"fray/lang/spell"
	"fray/rules"
	"fray/rules/dice"
	"fray/rules/prose"
)

// test is one d100 at or under a score.
type test struct {
	purpose string
	jamsOn  int64 // a roll of this or more fails, whatever the score; 0 for never
	noLimit bool  // its modifiers may pass 60
}

const acquisition = "acquisition"

// make rolls the test, and returns its degrees: each full 10 of margin.
func (t *test) make(a *rules.Action, score rules.Mod, modifiers *rules.Sum, foe *rules.Combatant) (degrees int64) {
	t.roll(a, score, modifiers, 0)
	if t.purpose != acquisition && a.RollAgain(!a.Success, foe) {
		t.roll(a, score, modifiers, rules.Again)
	}
	return a.Effect
}

func (t *test) roll(a *rules.Action, score rules.Mod, modifiers *rules.Sum, n int64) {
	modifier := modifiers.Total
	if !t.noLimit {
		modifier = max(-60, min(modifier, 60))
	}
	rolled, record := a.Roll(d100, n, t.purpose)
	jammed := t.jamsOn != 0 && rolled >= t.jamsOn
	a.Total, a.Target = rolled, score.Value+modifier
	a.Success = rolled <= a.Target && !jammed
	a.Effect = (a.Target - rolled) / 10
	if jammed {
		a.Effect = min(0, a.Effect)
	}
	a.Marks = 0
	a.Marks.Put(Jammed, jammed)
	if a.Narrating() {
		a.Tell(Tested{t.purpose, record, score, modifiers.Mods(), a.Target, a.Effect, a.Success, jammed})
	}
}

var tested = &rules.Option{Word: "subject", Takes: rules.Open, Unnamed: true, Min: rules.Signed, Noun: "check", Hint: "SCORE",
	Suggest: func(_ *rules.World, c *rules.Combatant) []string { return testable(c) }}

var testVerb = &rules.Verb{
	Word: "check", Brief: true, For: explorers, Options: []*rules.Option{tested, rules.DM, rules.Rolls}, Event: rules.CheckEvent,
	Prepare: prepareTest,
	Help:    "For an explorer, a d100 test of a characteristic or a number.",
}

// testable returns the words of the characteristics, and of the numbers that a script has given an explorer, who may be nil.
func testable(c *rules.Combatant) (words []string) {
	for _, s := range characteristics {
		words = append(words, s.Word)
	}
	if c == nil {
		return words
	}
	for _, s := range c.Kind().Stats {
		if s.Added && s.Type() == rules.NumberType && !slices.Contains(words, s.Word) {
			words = append(words, s.Word)
		}
	}
	return words
}

func prepareTest(call *rules.Call) (rules.Deed, error) {
	stat, err := testedStat(call)
	if err != nil {
		return rules.Deed{}, err
	}
	k, number := test{purpose: "check"}, call.Number(tested)
	deed := rules.Deed{Rule: rules.Play(func(a *rules.Action) {
		score := rules.Mod{Name: "score", Value: number}
		if stat != nil {
			score = rules.Mod{Name: stat.Name(), Value: stat.Read(a.Actor).Int()}
		}
		if a.Narrating() {
			a.World.Note("%s makes a test", a.Actor.Name())
		}
		modifiers := a.Sum()
		modifiers.AddDM(a)
		modifiers.AddTags(a)
		k.make(a, score, &modifiers, nil)
	})}
	if stat != nil {
		deed.Skill = stat.Word
	}
	return deed, call.Real.Check(1, d100)
}

// testedStat returns what a check names, or nil if it gives a number.
func testedStat(call *rules.Call) (*rules.Stat, error) {
	v := call.Value(tested)
	switch v.Type() {
	case rules.NoType:
		return nil, rules.Refuse("", "an explorer's check needs a characteristic or a number, as in `check agility`")
	case rules.TextType:
		named := rules.Option{Word: tested.Word, Noun: "characteristic", Choices: testable(call.Actor)}
		i, err := named.Choose(v)
		if err != nil {
			return nil, err
		}
		return call.Actor.Kind().Property(named.Choices[i]), nil
	}
	return nil, tested.CheckFigure(v)
}

// Tested is a d100 test. It has no Roll if the target settled it.
type Tested struct {
	Purpose string      `json:"purpose"`
	Roll    *dice.Roll  `json:"roll,omitempty"`
	Score   rules.Mod   `json:"score"`
	Mods    []rules.Mod `json:"mods,omitempty"`
	Target  int64       `json:"target"`
	Degrees int64       `json:"degrees"`
	Success bool        `json:"success"`
	Jammed  bool        `json:"jammed,omitempty"`
}

// EventName is the event's name in JSON output.
func (Tested) EventName() string { return "test" }

// Narrate writes "attack  1d100 [32] vs 45 BS + 10 semi-auto = 55: hit, 2 degrees".
func (e Tested) Narrate(p *prose.Writer) {
	if e.Purpose == acquisition {
		p.Label("hire")
	} else {
		p.Label(e.Purpose)
	}
	if e.Roll == nil {
		p.Put(prose.Plain, "no roll")
	} else {
		rules.WriteRoll(p, e.Roll)
	}
	e.narrateTarget(p)
	if e.Purpose == rules.AttackEvent {
		p.Verdict(e.Success, "hit", "miss")
	} else {
		p.Verdict(e.Success, "success", "failure")
	}
	if e.Jammed {
		p.Put(prose.Red, ", jammed")
	} else if e.Roll != nil {
		p.Put(prose.Plain, ", "+spell.Plural(max(e.Degrees, -e.Degrees), "degree"))
	}
	p.End()
}

func (e Tested) narrateTarget(p *prose.Writer) {
	p.Add(prose.Plain, " vs %d %s", e.Score.Value, e.Score.Name)
	rules.WriteMods(p, e.Mods)
	if len(e.Mods) > 0 {
		p.Number(" = ", e.Target)
	}
	unlimited := e.Score.Value
	for _, mod := range e.Mods {
		unlimited += mod.Value
	}
	if unlimited != e.Target {
		p.Put(prose.Plain, " (modifiers stop at 60)")
	}
}
