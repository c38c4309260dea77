package traveller

import (
	"cmp"
	"strings"

	"fray/lang/spell"
	"fray/rules"
	"fray/rules/dice"
	"fray/rules/prose"
)

// average is the target of an attack, and of a check that names none.
const average = 8

// difficulties are the named targets, from 2 to 16 in steps of 2.
var difficulties = []string{"simple", "easy", "routine", "average", "difficult", "very difficult", "formidable", "impossible"}

var (
	plainCheck = dice.Of(2, 6, 0).Ready()
	boonCheck  = dice.Sum{Terms: []dice.Term{{Count: 3, Sides: 6, Keep: dice.KeepHighest, KeepN: 2}}}.Ready()
	baneCheck  = dice.Sum{Terms: []dice.Term{{Count: 3, Sides: 6, Keep: dice.KeepLowest, KeepN: 2}}}.Ready()
)

var (
	boon = &rules.Option{Word: "boon", Help: "roll 3d6 and keep the best two"}
	bane = &rules.Option{Word: "bane", Help: "roll 3d6 and keep the worst two"}
)

// checkDice returns the dice of a check. A boon and a bane cancel each other.
func checkDice(call *rules.Call) *dice.Ready {
	switch {
	case call.Flag(boon) == call.Flag(bane):
		return plainCheck
	case call.Flag(boon):
		return boonCheck
	}
	return baneCheck
}

// newCheck returns one roll of 2d6 against a target. Its margin is the Effect.
func newCheck(purpose string, of *dice.Ready, target int64) rules.Check {
	return rules.Check{Purpose: purpose, Dice: of, Target: target, Report: reportCheck}
}

func reportCheck(a *rules.Action, k rules.Check, record *dice.Roll, mods []rules.Mod) {
	if record != nil && k.Dice == boonCheck {
		record.Dice = "boon 3d6"
	} else if record != nil && k.Dice == baneCheck {
		record.Dice = "bane 3d6"
	}
	a.Tell(Checked{Purpose: k.Purpose, Roll: record, Mods: mods, Total: a.Total, Target: k.Target, Effect: a.Effect})
}

// The options of `check`.
var (
	tested = &rules.Option{Word: "subject", Takes: rules.Open, Unnamed: true, Hint: "SKILL", Suggest: suggestSkills}
	using  = &rules.Option{Word: "using", Takes: rules.Choice, Choices: characteristicWords, Default: rules.NoChoice,
		Noun: "characteristic", Hint: "SCORE", Help: "the characteristic whose DM applies"}
	versus = &rules.Option{Word: "vs", Takes: rules.Open, Min: rules.Signed, Choices: difficulties, Noun: "difficulty",
		Hint: "N|DIFFICULTY", Help: "the target; 8 by default", Notation: rules.Notation{Suffixes: []string{"+"}, Modifier: "dm"}}
	together = &rules.Option{Word: "together", Help: "a squad adds its size"}
)

var checkVerbs = []*rules.Verb{
	checkVerb(people, tested, using, versus, rules.DM, boon, bane, rules.Rolls, rules.Totals),
	checkVerb([]*rules.Kind{Squad}, tested, versus, rules.DM, boon, bane, together, rules.Rolls, rules.Totals),
}

func checkVerb(kinds []*rules.Kind, options ...*rules.Option) *rules.Verb {
	return &rules.Verb{
		Word: "check", Brief: true, For: kinds, Options: options, Event: rules.CheckEvent, Prepare: prepareCheck,
		Help:    "A Traveller skill check.",
		Example: "character Vera dex 9 skill athletics 1\nVera check athletics using dex vs difficult",
	}
}

func prepareCheck(call *rules.Call) (rules.Deed, error) {
	k := newCheck("check", checkDice(call), average)
	skill, err := testedSkill(call)
	if err == nil {
		k.Target, err = checkTarget(call)
	}
	if err == nil {
		err = call.Real.Check(1, k.Dice)
	}
	if err != nil {
		return rules.Deed{}, err
	}
	talent := prepareTalent(call.Actor, skill, call.Choice(using))
	play := func(a *rules.Action) {
		bonus := a.Sum()
		talent.add(&bonus, a.Actor)
		bonus.AddIf(a.Flag(together), a.Actor.Size(), "size")
		bonus.AddDM(a)
		talent.pending.spend(&bonus, a)
		if a.Narrating() {
			announceCheck(a, skill)
		}
		k.Make(a, bonus, 0, nil)
	}
	return rules.Deed{Rule: rules.Play(play), Skill: cmp.Or(skill, strings.ToLower(call.Text(using))),
		Usual: rules.Entries{versus.Of(k.Target)}}, nil
}

func announceCheck(a *rules.Action, skill string) {
	text := a.Actor.Name() + spell.Agreeing(a.Actor.FullSize(), " makes", " make") + " a check"
	if skill != "" {
		text += ": " + skill
	}
	a.Tell(rules.Noted{Text: text})
}

// testedSkill returns the skill that a check names, or "".
func testedSkill(call *rules.Call) (string, error) {
	v := call.Value(tested)
	name := v.Text()
	switch {
	case !call.Has(tested):
		return "", nil
	case v.Type() != rules.TextType:
		return "", rules.Refuse(tested.Word, "a Traveller check names a skill, not %s; for a target, write `vs %s`", v.Describe(), v.Brief())
	case spell.Index(characteristicWords, name) >= 0:
		return "", rules.Refuse(tested.Word, "%s is a characteristic, not a skill: write `check using %s`", name, spell.Fold(name))
	case call.Actor.Is(Character) && spell.Index(difficulties, name) >= 0:
		return "", rules.Refuse(tested.Word, "%s is a difficulty, not a skill: write `check vs %s`", name, v.Quoted())
	}
	if err := rules.CheckName(tested.Word, name); err != nil {
		return "", err
	}
	return name, checkSkill(call.Actor, tested.Word, name)
}

func checkTarget(call *rules.Call) (int64, error) {
	v := call.Value(versus)
	switch v.Type() {
	case rules.NoType:
		return average, nil
	case rules.TextType:
		step, err := versus.Choose(v)
		return 2 + 2*step, err
	}
	return v.Int(), (&rules.Option{Word: versus.Word, Min: rules.Signed}).CheckFigure(v)
}

// talent is what a combatant's own sheet adds to a check: a character's skill and characteristic, or a squad's level.
type talent struct {
	training rules.Sum
	score    *rules.Stat
	pending  pending
}

// prepareTalent takes a skill and the index of a characteristic; either may be left out.
func prepareTalent(c *rules.Combatant, skill string, score int64) (t talent) {
	t.pending = pendingOf(c)
	if !c.Is(Character) {
		return t
	}
	if skill != "" {
		t.training = training(c, skill)
	}
	if score != rules.NoChoice {
		t.score = characteristics[score]
	}
	return t
}

func (t *talent) add(bonus *rules.Sum, c *rules.Combatant) {
	bonus.AddSum(&t.training)
	if t.score != nil {
		bonus.Add(DM(c.Get(t.score)), t.score.Label)
	}
	if c.Is(Squad) {
		bonus.Add(c.At(level), "level")
	}
}

// pending is a modifier that waits for a combatant's next action: the cost of its reactions, or a leader's tactics.
type pending struct {
	sign int64
	name string
}

func pendingOf(c *rules.Combatant) pending {
	if c.Is(Squad) {
		return pending{1, "tactics"}
	}
	return pending{-1, "reacting"}
}

// spend adds the modifier and uses it up, and then adds the actor's tags.
func (p *pending) spend(bonus *rules.Sum, a *rules.Action) {
	if n := a.Actor.At(waiting); n != 0 {
		bonus.Add(p.sign*n, p.name)
		*a.Actor.Edit(waiting) = 0
	}
	bonus.AddTags(a)
}

// Checked is a check. It has no Roll if its total was given, which is taken to include the Mods.
type Checked struct {
	Purpose string      `json:"purpose"`
	Roll    *dice.Roll  `json:"roll,omitempty"`
	Mods    []rules.Mod `json:"mods,omitempty"`
	Total   int64       `json:"total"`
	Target  int64       `json:"target"`
	Effect  int64       `json:"effect"`
}

// EventName is the event's name in JSON output.
func (Checked) EventName() string { return "check" }

// Narrate writes "attack  2d6 [6 4] + 2 gun = 12 vs 8: hit, Effect 4".
func (e Checked) Narrate(p *prose.Writer) {
	if e.Purpose == leadership {
		p.Label("lead")
	} else {
		p.Label(e.Purpose)
	}
	e.narrateTotal(p)
	p.Number(" vs ", e.Target)
	success := e.Effect >= 0
	if e.Purpose == rules.AttackEvent {
		p.Verdict(success, "hit", "miss")
	} else {
		p.Verdict(success, "success", "failure")
	}
	if success || e.Purpose != rules.AttackEvent {
		p.Number(", Effect ", e.Effect)
	}
	p.End()
}

func (e Checked) narrateTotal(p *prose.Writer) {
	if e.Roll != nil {
		rules.WriteRoll(p, e.Roll)
		rules.WriteMods(p, e.Mods)
		p.Number(" = ", e.Total)
		return
	}
	p.Number("given total ", e.Total)
	if len(e.Mods) > 0 {
		p.Put(prose.Plain, " (taken to include")
		rules.WriteMods(p, e.Mods)
		p.Put(prose.Plain, ")")
	}
}
