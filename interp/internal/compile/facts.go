package compile

import (
	"cmp"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// Subjects is a set of the things that `this` can stand for.
type Subjects uint16

const (
	anAttack Subjects = 1 << iota
	aCheck
	aVerb // a script's, as a rule hears of it
	aMiss
	aHit
	aFall
	anInitiative
	aVerbsBlock
	aHealing

	anAction     = anAttack | aCheck | aVerb
	withinAction = anAction | aMiss | aHit | aVerbsBlock
)

// fact is one thing that `this` holds.
type fact struct {
	word string
	of   Subjects
	is   rules.Type
	read func(m *machine.Machine) rules.Value

	isOption   bool
	isDM       bool     // of an action
	afterwards bool     // it is known only after the event
	open       Subjects // where it may be assigned, before the event
	assign     func(m *machine.Machine, v rules.Value, at *lang.Place) error
}

// action returns the action that `this` tells of: for damage within a verb, that verb.
func action(m *machine.Machine) *rules.Action {
	if m.Verb != nil {
		return m.Verb
	}
	if verb := m.Occasion.Behind; verb != nil {
		return verb
	}
	return m.Occasion.Action
}

// ruleName returns whom a change is by.
func ruleName(m *machine.Machine) string {
	if m.Rule == nil {
		return m.Verb.Verb().Word
	}
	return m.Rule.Name
}

func numberFact(word string, of Subjects, read func(o *rules.Occasion) int64) fact {
	return fact{word: word, of: of, is: rules.NumberType, read: func(m *machine.Machine) rules.Value {
		return rules.Number(read(m.Occasion))
	}}
}

func later(f fact) fact {
	f.afterwards = true
	return f
}

// hitFact is a figure of a hit, which applies only to some.
func hitFact(word string, applies func(*rules.Hit) bool, read func(*rules.Hit) int64, amend func(*rules.Hit, int64, string)) fact {
	f := fact{word: word, of: aHit, is: rules.NumberType, open: aHit}
	f.read = func(m *machine.Machine) rules.Value { return rules.Number(read(m.Hit) * rules.OneIf(applies(m.Hit))) }
	f.assign = func(m *machine.Machine, v rules.Value, _ *lang.Place) error {
		h := m.Hit
		if !applies(h) {
			return &rules.Inapplicable{Why: "it does not apply to this hit on " + h.Target.Name()}
		}
		amend(h, v.Int(), ruleName(m))
		return nil
	}
	return f
}

func anyHit(*rules.Hit) bool     { return true }
func inPoints(h *rules.Hit) bool { return !h.Counted() }
func saved(h *rules.Hit) bool    { return h.Target.Kind().Counts }

var hitFacts = []fact{
	later(numberFact("through", aHit, func(o *rules.Occasion) int64 { return o.Through })),
	later(numberFact("damage", aHit, func(o *rules.Occasion) int64 { return o.Lost })),
	later(numberFact("dropped", aHit, func(o *rules.Occasion) int64 { return o.Dropped })),
	later(numberFact("excess", aHit|aFall, func(o *rules.Occasion) int64 { return o.Excess })),
	hitFact("through", anyHit, (*rules.Hit).Through, (*rules.Hit).AmendThrough),
	hitFact("amount", inPoints, func(h *rules.Hit) int64 { return h.Amount.Total }, (*rules.Hit).AmendAmount),
	hitFact("armour", inPoints, func(h *rules.Hit) int64 { return h.Armour }, (*rules.Hit).AmendArmour),
	hitFact("ap", anyHit, func(h *rules.Hit) int64 { return h.AP }, (*rules.Hit).AmendAP),
	hitFact("save", saved, func(h *rules.Hit) int64 { return int64(h.Save.Need) }, (*rules.Hit).AmendSave),
	hitFact("save_dice", saved, func(h *rules.Hit) int64 { return int64(h.Save.Dice) }, (*rules.Hit).AmendSaveDice),
	hitsFact(),
	numberFact("effect", aHit|aMiss, func(o *rules.Occasion) int64 { return o.Effect }),
	numberFact("natural", aHit|aMiss, func(o *rules.Occasion) int64 { return o.Natural }),
	numberFact("target", aHit|aMiss, func(o *rules.Occasion) int64 { return o.Target }),
	{word: facesWord, of: aHit, is: rules.ListType, read: func(m *machine.Machine) rules.Value { return m.Faces(m.Occasion.Faces) }},
	{word: "amount", of: aHealing, is: rules.NumberType, read: func(m *machine.Machine) rules.Value {
		return rules.Number(m.Healing)
	}},
}

// hitsFact reads 1 where it cannot be changed.
func hitsFact() fact {
	f := hitFact("hits", (*rules.Hit).Counted, nil, (*rules.Hit).AmendHits)
	f.read = func(m *machine.Machine) rules.Value { return rules.Number(m.Hit.Hits) }
	return f
}

var actionFacts = []fact{
	{word: "mode", of: withinAction, is: rules.TextType, read: readMode},
	{word: "melee", of: anAttack | aMiss | aHit, is: rules.TruthType, read: readMelee},
	{word: "skill", of: aCheck | aMiss, is: rules.TextType, read: readSkill},
	{word: "weapon", of: anAttack | aMiss | aHit | aFall, read: readWeapon, open: anAttack, assign: assignWeapon},
	{word: "targets", of: withinAction, is: rules.ListType, read: readTargets, open: anAttack | aVerb, assign: assignTargets},
	{word: "dm", of: withinAction, is: rules.NumberType, read: readDM, isDM: true, open: anAction | aVerbsBlock, assign: assignDM},
	{
		word: "dice", of: anAttack | aCheck | aMiss | aHit, is: rules.NumberType, read: readDice,
		open: anAttack | aCheck, assign: assignDice,
	},
	{
		word: "dm", of: anInitiative, is: rules.NumberType, open: anInitiative,
		read: func(m *machine.Machine) rules.Value { return rules.Number(m.Occasion.DM.Total) },
		assign: func(m *machine.Machine, v rules.Value, _ *lang.Place) error {
			m.Occasion.DM.Add(v.Int()-m.Occasion.DM.Total, ruleName(m))
			return nil
		},
	},
	{
		word: "again", of: aMiss, is: rules.TruthType, open: aMiss,
		read: func(m *machine.Machine) rules.Value { return rules.Truth(m.Occasion.AgainBy != "") },
		assign: func(m *machine.Machine, v rules.Value, _ *lang.Place) error {
			m.Occasion.AgainBy = ""
			if v.Holds() {
				m.Occasion.AgainBy = ruleName(m)
			}
			return nil
		},
	},
	decided("success", func(a *rules.Action, v rules.Value) { a.DecideSuccess(v.Holds()) }),
	decided("hits", func(a *rules.Action, v rules.Value) { a.DecideHits(v.Int()) }),
	decided("effect", func(a *rules.Action, v rules.Value) { a.DecideEffect(v.Int()) }),
}

// decided is a part of its Outcome that a verb may settle for itself.
func decided(word string, decide func(*rules.Action, rules.Value)) fact {
	r := outcomeReadings[word]
	return fact{
		word: word, of: aVerbsBlock, is: r.of, open: aVerbsBlock,
		read: func(m *machine.Machine) rules.Value { return r.read(m, new(m.Verb.SoFar())) },
		assign: func(m *machine.Machine, v rules.Value, _ *lang.Place) error {
			decide(m.Verb, v)
			return nil
		},
	}
}

func readMode(m *machine.Machine) rules.Value {
	a := action(m)
	if a.Verb().Manner != rules.Acts {
		return rules.Text(a.Deed().Mode)
	}
	return rules.Text(cmp.Or(a.Deed().Mode, a.Verb().Word))
}

// ownOption returns what a script's verb has for a word that is otherwise a fact of its own, or else usual.
func ownOption(a *rules.Action, word string, usual rules.Value) rules.Value {
	if o := a.Verb().Option(word); o != nil && a.Verb().Added && o.Type() == usual.Type() {
		return a.Option(o)
	}
	return usual
}

func readMelee(m *machine.Machine) rules.Value {
	return ownOption(action(m), "melee", rules.Truth(action(m).Deed().Melee))
}

func readSkill(m *machine.Machine) rules.Value {
	return ownOption(action(m), "skill", rules.Text(action(m).Deed().Skill))
}

func readWeapon(m *machine.Machine) rules.Value {
	if weapon := m.Occasion.Action.Deed().Weapon; weapon != nil {
		return weapon.AsValue()
	}
	return rules.Blank
}

func assignWeapon(m *machine.Machine, v rules.Value, _ *lang.Place) error {
	return amendOption(m, rules.Using.Word, v)
}

func readTargets(m *machine.Machine) rules.Value { return m.TargetsOf(action(m), &lang.Place{}) }

func assignTargets(m *machine.Machine, v rules.Value, at *lang.Place) error {
	var targets []*rules.Combatant
	site := &machine.Operand{At: *at, Sym: machine.NoSymbol}
	for _, item := range v.Items() {
		targets = append(targets, m.Known(machine.Arg{Value: item, Operand: site}))
	}
	return action(m).AmendTargets(targets, ruleName(m))
}

func readDM(m *machine.Machine) rules.Value { return rules.Number(action(m).DM()) }

func assignDM(m *machine.Machine, v rules.Value, _ *lang.Place) error {
	action(m).AmendDM(v.Int(), ruleName(m))
	return nil
}

func readDice(m *machine.Machine) rules.Value { return rules.Number(action(m).ExtraDice.Total) }

func assignDice(m *machine.Machine, v rules.Value, _ *lang.Place) error {
	a := action(m)
	if !a.Actor.Kind().Counts {
		return &rules.Inapplicable{Why: a.Actor.Name() + " rolls no pool"}
	}
	a.ExtraDice.Add(v.Int()-a.ExtraDice.Total, ruleName(m))
	return nil
}

// optionFact is an option of the action, under its own word.
func optionFact(word string, is rules.Type) fact {
	zero := rules.Zero(is)
	read := func(m *machine.Machine) rules.Value {
		a := action(m)
		o := a.Verb().Option(word)
		if o == nil && m.Verb == nil {
			a = m.Occasion.Action
			o = a.Verb().Option(word)
		}
		if o == nil {
			return zero
		}
		if v := a.Option(o); v.Type() != rules.NoType {
			return v
		}
		return rules.Zero(o.Type())
	}
	assign := func(m *machine.Machine, v rules.Value, _ *lang.Place) error { return amendOption(m, word, v) }
	return fact{word: word, of: withinAction, is: is, read: read, isOption: true, open: anAction | aVerbsBlock, assign: assign}
}

func amendOption(m *machine.Machine, word string, v rules.Value) error {
	a := action(m)
	o := a.Verb().Option(word)
	if o == nil {
		return &rules.Inapplicable{Why: a.Actor.Name() + "'s " + a.Verb().Word + " has no such option"}
	}
	return a.AmendOption(o, v, ruleName(m))
}
