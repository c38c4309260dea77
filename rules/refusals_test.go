package rules_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fray/rules"
	"fray/rules/dice"
	"fray/rules/roguetrader"
	"fray/rules/traveller"
)

func errorOf[T any](_ T, err error) error { return err }

// everyKind returns a world with one of each kind. The character and the squad are at war, as are the explorer and the goons.
func everyKind(seed int64) *rules.World {
	w := book.NewWorld(seed)
	must(w.Declare("character", "Vera", rules.WithText("weapon", "smg"), rules.With("armour", 8)))
	squad(w, "Gang", 1, 4)
	must(w.Declare("explorer", "Hax", rules.WithText("weapon", "boltgun")))
	must(w.Declare("goons", "Mob", rules.With("size", 6), onSide("enemies")))
	must(w.Declare("player", "Bob"))
	return w
}

func TestABadRequestIsAnErrorAndChangesNothing(t *testing.T) {
	w, other := everyKind(1), everyKind(1)
	vera, gang, hax := w.Get(0), w.Get(1), w.Get(2)
	stranger := squad(other, "Stranger", 1, 1)
	attack := func(actor rules.ID, targets ...rules.ID) rules.Request {
		return rules.Request{Verb: "attack", Actor: actor, Targets: targets}
	}
	with := func(args ...rules.Arg) rules.Request { return shot(vera, gang, 8, 7, args...) }
	prepared := must(w.Prepare(attack(0)))
	before := state(w)

	for name, try := range map[string]func() error{
		"nobody acts":          func() error { return w.Do(attack(rules.Nobody, 1)) },
		"actor past the end":   func() error { return w.Do(attack(5, 1)) },
		"target past the end":  func() error { return w.Do(attack(0, 5)) },
		"nobody is the target": func() error { return errorOf(w.Prepare(attack(0, rules.Nobody))) },
		"least ID, with memo":  func() error { return w.Perform(new(attack(math.MinInt32, 1)), new(rules.Memo)) },
		"no target":            func() error { return w.Do(attack(0)) },
		"prepared for none":    func() error { return w.Run(prepared) },
		"two targets":          func() error { return w.Do(attack(0, 1, 4)) },
		"oneself":              func() error { return w.Do(attack(0, 0)) },
		"across systems":       func() error { return w.Do(attack(0, 2)) },
		"no verb":              func() error { return w.Do(rules.Request{}) },
		"another kind's verb":  func() error { return do(gang, "hire") },
		"wrong kind of target": func() error { return w.Do(rules.Request{Verb: "lead", Targets: []rules.ID{4}}) },
		"another kind's stat":  func() error { return set(hax, "str", rules.Number(3)) },
		"no value to set":      func() error { return set(vera, "str", rules.Value{}) },
		"a stranger's damage": func() error {
			return do(gang, "damage", rules.With("amount", 9), given("by", stranger.AsValue()))
		},

		"empty option":         func() error { return w.Do(with(rules.Arg{})) },
		"option with no value": func() error { return w.Do(with(rules.Arg{Word: "dm"})) },
		"text for a figure":    func() error { return w.Do(with(rules.WithText("dm", "two"))) },
		"figure too large":     func() error { return w.Do(with(rules.With("dm", math.MaxInt64))) },
		"option twice":         func() error { return w.Do(with(rules.With("dm", 1), rules.With("dm", 1))) },
		"other system's gun": func() error {
			return w.Do(with(given("with", roguetrader.Gear.Find("hmg").AsValue())))
		},
		"weapon of no gear": func() error { return w.Do(with(given("with", rules.NewWeapon("Stick").AsValue()))) },
		"no such face":      func() error { return w.Do(shot(vera, gang, 13, 7)) },

		"run nil":          func() error { return w.Run(nil) },
		"run unprepared":   func() error { return w.Run(new(rules.Prepared)) },
		"nil request":      func() error { return w.Perform(nil, new(rules.Memo)) },
		"nil memo":         func() error { return w.Perform(new(attack(0, 1)), nil) },
		"nil attacker":     func() error { return w.AutoAttack(nil, rules.Random) },
		"outside attacker": func() error { return w.AutoAttack(stranger, rules.Random) },
		"nil foe":          func() error { return vera.AutoAttackOn(nil) },
		"foe from outside": func() error { return vera.AutoAttackOn(stranger) },
		"launch nil":       func() error { return vera.Launch(nil, gang) },
		"launch at nil":    func() error { return vera.Launch(prepared, nil) },
		"launch another's": func() error { return hax.Launch(prepared, gang) },

		"no such slot":   func() error { return errorOf(vera.Prepare(attack(0), 1)) },
		"unarmed player": func() error { return errorOf(w.Get(4).Prepare(attack(4), rules.Unarmed)) },

		"unknown kind": func() error { return errorOf(w.Declare("dragon", "Smaug")) },
		"no name":      func() error { return errorOf(w.Declare("player", " ")) },
		"no size":      func() error { return errorOf(w.Declare("squad", "B", rules.With("level", 1))) },
		"declared down": func() error {
			return errorOf(w.Declare("character", "B", rules.WithText("upp", "000777"), onSide("new")))
		},
		"unknown gear":       func() error { return errorOf(w.Stock("wand", "Elder")) },
		"no damage":          func() error { return errorOf(w.Stock("weapon", "Stick")) },
		"unknown rule":       func() error { return w.SetRule("gravity", rules.Number(1)) },
		"rule with no value": func() error { return w.SetRule("grunt_kill", rules.Value{}) },
		"nobody's result":    func() error { return w.RollInitiative([]rules.Result{{Who: 0, Initiative: 3}, {Who: 5}}, rules.NoSide) },
		"no such ambusher":   func() error { return w.RollInitiative(nil, 2) },
	} {
		t.Run(name, func(t *testing.T) {
			if try() == nil {
				t.Error("it was accepted")
			}
			if state(w) != before || w.Depth() != (rules.Depth{}) {
				t.Fatal("it changed the game")
			}
		})
	}
}

func TestLookingUpWhatIsNotThereGivesNothing(t *testing.T) {
	w := everyKind(1)
	kind := w.Get(0).Kind()
	for name, isEmpty := range map[string]bool{
		"Get":      w.Get(rules.Nobody) == nil && w.Get(5) == nil,
		"Turn":     w.Turn() == nil && !w.TurnOpen(),
		"sides":    w.SideName(rules.NoSide) == "" && w.Heads(9) == 0 && !w.SideInUse(9) && w.FindSide("elves") == rules.NoSide,
		"Property": kind.Property("wounds") == nil && kind.Property("?") == nil && kind.PropertyAt(-1) == nil,
		"Kind":     book.Kind("dragon") == nil && kind.Verb("hire") == nil && kind.Settable("name") == nil,
		"weapons":  w.FindWeapon(nil, "rifle") == nil && w.FindWeapon(traveller.Gear, "hmg") == nil,
	} {
		if !isEmpty {
			t.Errorf("%s found something", name)
		}
	}
}

// oddValue draws a value of any type, which may or may not suit an option.
func oddValue(t *rapid.T, w *rules.World) rules.Value {
	return oneOf(t,
		rules.Value{}, rules.Truth(true), rules.Truth(false), rules.List(nil), w.Get(1).AsValue(),
		rules.Number(-1), rules.Number(0), rules.Number(1), rules.Number(3), rules.Number(10), rules.Number(1<<32+1),
		rules.Number(math.MinInt64),
		rules.Text(""), rules.Text("rifle"), rules.Text("dex"), rules.Text("size"), rules.Text("hp"), rules.Text("ammo"),
		rules.Text("common"),
		rules.Dice(dice.Sum{}), rules.Dice(dice.Of(2, 6, 0)), rules.Dice(dice.Of(-1, 0, 0)),
		traveller.Gear.Find("grenade").AsValue(), roguetrader.Gear.Find("hmg").AsValue(), w.Get(1).Weapons()[0].AsValue(),
		rules.NewWeapon("Stick").AsValue())
}

func oddArgs(t *rapid.T, w *rules.World, options []*rules.Option) (args []rules.Arg) {
	for _, o := range options {
		if o.Required || upTo(t, 0, int64(len(options))) == 1 {
			args = append(args, rules.Arg{Word: o.Word, Value: oddValue(t, w), Count: upTo(t, -1, 2)})
		}
	}
	return args
}

// Whatever Prepare refuses, Do refuses too, and neither of them then changes anything.
func TestNoRequestPanics(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := everyKind(1)
		for range 100 {
			w := copyOf(start)
			verb := oneOf(t, book.Verbs...)
			r := rules.Request{Verb: verb.Word, Actor: rules.ID(upTo(t, -1, 5)), Args: oddArgs(t, w, verb.Options)}
			for range upTo(t, 0, int64(verb.Targets)) {
				r.Targets = append(r.Targets, rules.ID(upTo(t, -1, 5)))
			}
			_, refusal := w.Prepare(r)
			if !w.SameFight(start) {
				t.Fatalf("preparing %v changed the game", r)
			}
			err := w.Do(r)
			if refusal != nil && (err == nil || !w.SameFight(start)) {
				t.Fatalf("%v was refused (%v), and then played", r, refusal)
			}

			w.CopyFrom(start)
			kind := oneOf(t, book.Kinds...)
			c, err := w.Declare(kind.Word, "New", oddArgs(t, w, kind.Options())...)
			if err != nil && !w.SameFight(start) {
				t.Fatalf("a refused %s changed the game (%v)", kind.Word, err)
			}
			if err == nil {
				_ = c.Card()
				_ = w.AutoAttack(c, rules.First)
			}
		}
	})
}

func TestAFaultySystemIsRefused(t *testing.T) {
	kindWith := func(stats ...*rules.Stat) []*rules.Kind {
		kind := *roguetrader.Explorer
		kind.Stats = stats
		return []*rules.Kind{&kind}
	}
	idle := rules.Plainly(func(*rules.Action) {})
	var marks []*rules.Mark
	for range 65 {
		marks = append(marks, new(rules.Mark))
	}
	for name, system := range map[string]*rules.System{
		"nil":                  nil,
		"nil kind":             {Kinds: []*rules.Kind{nil}},
		"nil verb":             {Verbs: []*rules.Verb{nil}},
		"nil setting":          {Settings: []*rules.Setting{nil}},
		"nil mark":             {Marks: []*rules.Mark{nil}},
		"nil stat":             {Kinds: kindWith(nil)},
		"nil player's stat":    {PlayerStats: []*rules.Stat{nil}},
		"nil option":           {Verbs: []*rules.Verb{{Word: "wait", Prepare: idle, Options: []*rules.Option{nil}}}},
		"nil gear option":      {Gear: &rules.Gear{Word: "kit", Options: []*rules.Option{nil}}},
		"nil weapon":           {Gear: &rules.Gear{Word: "kit", BuiltIn: []*rules.Weapon{nil}}},
		"kind with no rules":   {Kinds: []*rules.Kind{{Word: "ghost"}}},
		"verb with no Prepare": {Verbs: []*rules.Verb{{Word: "wait"}}},
		"weapons with no gear": {Kinds: kindWith(rules.Carried)},
		"no standard weapon":   {Kinds: kindWith(rules.Carried), Gear: &rules.Gear{Word: "kit", Standard: "stick"}},
		"too many marks":       {Marks: marks},
		"the same one again":   traveller.System,
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := rules.NewRulebook(traveller.System, system); err == nil {
				t.Error("it was accepted")
			}
		})
	}
}

func TestAWorldHasItsLimits(t *testing.T) {
	w := book.NewWorld(1)
	must(w.Declare("goons", "Horde", rules.With("size", rules.MaxMembers-1)))
	must(w.Declare("player", strings.Repeat("é", rules.MaxName)))
	if _, err := w.Declare("player", "One too many"); err == nil {
		t.Error("there are more members than the limit")
	}

	w = book.NewWorld(1)
	for range rules.MaxCombatants {
		must(w.Declare("player", "Vera"))
	}
	if _, err := w.Declare("player", "One too many"); err == nil {
		t.Error("there are more combatants than the limit")
	}
}
