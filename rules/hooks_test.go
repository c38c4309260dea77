package rules_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"fray/rules"
	"fray/rules/dice"
	"fray/rules/traveller"
)

// Vera attacks at DM 0, and has 21 points to lose. The ogre is one grunt with 30 HP and 3 armour.
func veraAndOgre() (w *rules.World, vera, ogre *rules.Combatant) {
	w = book.NewWorld(1)
	vera = must(w.Declare("character", "Vera", rules.Arg{Word: "skill", Value: rules.Text("gun")}))
	return w, vera, squad(w, "Ogre", 1, 1, rules.With("hp", 30))
}

var pointNames = []string{
	"before action", "after action", "before miss", "before damage", "after damage", "after fall", "before initiative",
	"before turn", "after turn", "before round", "after round", "before fight", "after fight",
}

func describe(o *rules.Occasion) string {
	text := pointNames[o.Point]
	for _, c := range []*rules.Combatant{o.Me, o.Foe} {
		if c != nil {
			text += " " + c.Name()
		}
	}
	return text
}

// record notes every point, and passes it on to then, if that is not nil.
func record(w *rules.World, then hooks) *[]string {
	var heard []string
	w.Host = hooks(func(o *rules.Occasion) {
		heard = append(heard, describe(o))
		if then != nil {
			then(o)
		}
	})
	w.Watch(everyPoint)
	return &heard
}

func wantHeard(t *testing.T, heard *[]string, want ...string) {
	t.Helper()
	if !slices.Equal(*heard, want) {
		t.Errorf("heard:\n%s\nwant:\n%s", strings.Join(*heard, "\n"), strings.Join(want, "\n"))
	}
}

func TestTheOrderOfAFightsPoints(t *testing.T) {
	w, vera, _ := veraAndOgre()
	heard := record(w, nil)
	check(w.RollInitiative([]rules.Result{{Who: vera.ID(), Initiative: 99}}, rules.NoSide))
	playRound(w)
	w.Advance()
	w.EndFight()
	w.Ceasefire()
	wantHeard(t, heard,
		"before fight", "before initiative Ogre", "before round",
		"before turn Vera", "after turn Vera", "before turn Ogre", "after turn Ogre", "after round",
		"before round", "before turn Vera", "after fight")
}

// Three shots at 30 HP and 3 armour: a miss, 18 + 1 - 3, and 18 + 2 - 3 of which 14 are left to lose.
func TestTheOrderOfAnAttacksPoints(t *testing.T) {
	w, vera, ogre := veraAndOgre()
	var after []string
	heard := record(w, func(o *rules.Occasion) {
		if o.Point == rules.AfterDamage {
			after = append(after, fmt.Sprint(o.Effect, o.Hit.Amount.Total, o.Through, o.Lost, o.Excess, o.Dropped, w.Last.Hits))
		}
	})
	check(w.Do(rules.Request{
		Verb: "auto", Actor: vera.ID(), Targets: []rules.ID{ogre.ID()}, Args: []rules.Arg{rules.With("rof", 3)},
		Real: &rules.Real{Rolls: []dice.Given{{7}, {9}, {10}}, Damage: []dice.Given{{18}, {18}}},
	}))
	wantHeard(t, heard,
		"before action Vera Ogre", "before miss Vera Ogre", "before damage Ogre Vera", "before damage Ogre Vera",
		"after damage Ogre Vera", "after damage Ogre Vera", "after fall Ogre Vera", "after action Vera Ogre")
	wantHeard(t, &after, "1 19 16 16 0 0 2", "2 20 17 14 3 1 2")

	*heard = nil
	check(w.Do(shot(vera, ogre, 8, 10))) // which is skipped
	wantHeard(t, heard)
}

func TestOnlyWatchedPointsAreHeard(t *testing.T) {
	for _, point := range []rules.Point{rules.BeforeAction, rules.BeforeDamage, rules.AfterDamage, rules.AfterFall, rules.AfterAction} {
		w, vera, ogre := veraAndOgre()
		var heard []rules.Point
		on(w, point, func(o *rules.Occasion) { heard = append(heard, o.Point) })
		check(w.Do(shot(vera, ogre, 12, 18, rules.With("dm", 20))))
		if !slices.Equal(heard, []rules.Point{point}) {
			t.Errorf("watching %s, heard %v", pointNames[point], heard)
		}
	}
}

// Left alone, the shot is 10 against 8, and does 10 + Effect 2 - armour 3 = 9.
func TestAmendments(t *testing.T) {
	option := func(word string, v rules.Value) hooks {
		return func(o *rules.Occasion) { check(o.Action.AmendOption(o.Action.Verb().Option(word), v, "Rule")) }
	}
	for name, c := range map[string]struct {
		point       rules.Point
		hook        hooks
		total, lost int64
	}{
		"dm":           {rules.BeforeAction, func(o *rules.Occasion) { o.Action.AmendDM(o.Action.DM()+3, "Rule") }, 13, 12},
		"live option":  {rules.BeforeAction, option("dm", rules.Number(-3)), 7, 0},
		"flag":         {rules.BeforeAction, option("cover", rules.Truth(true)), 8, 7},
		"figure":       {rules.BeforeAction, option("ap", rules.Number(2)), 10, 11},
		"weapon":       {rules.BeforeAction, option("with", rules.Text("shotgun")), 10, 6},
		"amount":       {rules.BeforeDamage, func(o *rules.Occasion) { o.Hit.AmendAmount(o.Hit.Amount.Total*2, "Rule") }, 10, 21},
		"armour":       {rules.BeforeDamage, func(o *rules.Occasion) { o.Hit.AmendArmour(o.Hit.Armour+5, "Rule") }, 10, 4},
		"armour below": {rules.BeforeDamage, func(o *rules.Occasion) { o.Hit.AmendArmour(-5, "Rule") }, 10, 12},
		"ap":           {rules.BeforeDamage, func(o *rules.Occasion) { o.Hit.AmendAP(1, "Rule") }, 10, 10},
		"no damage":    {rules.BeforeDamage, func(o *rules.Occasion) { o.CancelledBy = "Rule" }, 10, 0},
		"no action":    {rules.BeforeAction, func(o *rules.Occasion) { o.CancelledBy = "Rule" }, 0, 0},
		"through stays": {rules.BeforeDamage, func(o *rules.Occasion) {
			o.Hit.AmendThrough(2, "Rule")
			o.Hit.AmendAmount(25, "Rule")
		}, 10, 2},
	} {
		for _, narrated := range []bool{false, true} {
			w, vera, ogre := veraAndOgre()
			told := ""
			if narrated {
				w.Listen = func(e rules.Event) { told += string(must(json.Marshal(e))) }
			}
			p := must(w.Prepare(shot(vera, ogre, 10, 10)))
			on(w, c.point, c.hook)
			check(w.Run(p))
			if w.Last.Total != c.total || w.Last.Damage != c.lost || ogre.Vigour() != 30-c.lost {
				t.Errorf("%s: rolled %d and did %d, want %d and %d", name, w.Last.Total, w.Last.Damage, c.total, c.lost)
			}
			if narrated && !strings.Contains(told, "Rule") {
				t.Errorf("%s: the events do not name the rule: %s", name, told)
			}

			w.Host = nil
			check(w.Run(p))
			if w.Last.Total != 10 || w.Last.Damage != 9 {
				t.Errorf("%s lasted into the next attack, which rolled %d and did %d", name, w.Last.Total, w.Last.Damage)
			}
		}
	}
}

func TestAnAmendmentThatCannotApplyLeavesTheActionAlone(t *testing.T) {
	w, vera, ogre := veraAndOgre()
	on(w, rules.BeforeAction, func(o *rules.Occasion) {
		a := o.Action
		err := a.AmendOption(a.Verb().Option("dodge"), rules.Truth(true), "Rule") // squads do not dodge
		if _, is := errors.AsType[*rules.Inapplicable](err); !is {
			t.Errorf("dodge: got %v", err)
		}
		for name, err := range map[string]error{
			"aim 7":      a.AmendOption(a.Verb().Option("aim"), rules.Number(7), "Rule"),
			"nil option": a.AmendOption(nil, rules.Number(1), "Rule"),
			"herself":    a.AmendTargets([]*rules.Combatant{vera}, "Rule"),
			"nil target": a.AmendTargets([]*rules.Combatant{nil}, "Rule"),
		} {
			if err == nil {
				t.Errorf("%s was accepted", name)
			}
		}
	})
	check(w.Do(shot(vera, ogre, 10, 10)))
	if ogre.Vigour() != 21 {
		t.Errorf("the ogre has %d HP", ogre.Vigour())
	}
}

func TestAHookMayChangeTheTarget(t *testing.T) {
	w, vera, ogre := veraAndOgre()
	guard := squad(w, "Guard", 2, 1, rules.With("hp", 30))
	on(w, rules.BeforeAction, func(o *rules.Occasion) { check(o.Action.AmendTargets([]*rules.Combatant{guard}, "Rule")) })
	check(w.Do(shot(vera, ogre, 10, 10)))
	if ogre.Vigour() != 30 || guard.Vigour() != 30-(12-8) {
		t.Errorf("the ogre has %d HP and its guard %d", ogre.Vigour(), guard.Vigour())
	}
}

func TestABlastIsAmendedForOneTargetAtATime(t *testing.T) {
	w, vera, ogre := veraAndOgre()
	troll := squad(w, "Troll", 1, 1, rules.With("hp", 30))
	on(w, rules.BeforeDamage, func(o *rules.Occasion) {
		if o.Me == ogre {
			o.Hit.AmendAmount(5, "Rule")
		}
	})
	r := shot(vera, ogre, 11, 10, rules.WithText("with", "grenade")) // at -3, without athletics
	r.Verb, r.Targets = "blast", []rules.ID{ogre.ID(), troll.ID()}
	check(w.Do(r))
	if ogre.Vigour() != 28 || troll.Vigour() != 23 {
		t.Errorf("the ogre has %d HP and the troll %d", ogre.Vigour(), troll.Vigour())
	}
}

func TestCountedHitsAreAmended(t *testing.T) {
	w := book.NewWorld(1)
	mob := must(w.Declare("goons", "Mob", rules.With("size", 9), rules.WithText("armour", "carapace")))
	on(w, rules.BeforeDamage, func(o *rules.Occasion) {
		o.Hit.AmendHits(o.Hit.Hits+2, "Rule")
		o.Hit.AmendSave(rules.NoSave, "Rule")
	})
	check(do(mob, "damage", rules.With("amount", 3)))
	if mob.Size() != 4 {
		t.Errorf("five hits with no save left %d of 9", mob.Size())
	}
}

func TestAMissIsRolledAgainOnlyOnce(t *testing.T) {
	for second, hits := range map[int]int64{3: 0, 9: 1} {
		w, vera, ogre := veraAndOgre()
		misses := 0
		w.Supply = func(rules.Wanted) dice.Given { return dice.Given{second} }
		on(w, rules.BeforeMiss, func(o *rules.Occasion) {
			misses++
			o.AgainBy = "Luck"
			if o.Natural != 5 || o.Effect != -3 || o.Target != 8 {
				t.Errorf("the miss was %d against %d, Effect %d", o.Natural, o.Target, o.Effect)
			}
		})
		check(w.Do(shot(vera, ogre, 5, 10)))
		if misses != 1 || w.Last.Total != int64(second) || w.Last.Hits != hits {
			t.Errorf("%d misses, and then %+v", misses, w.Last)
		}
	}
}

func TestHooksOnTurnsAndInitiative(t *testing.T) {
	w, vera, ogre := veraAndOgre()
	w.Supply = func(rules.Wanted) dice.Given { return dice.Given{8} }
	record(w, func(o *rules.Occasion) {
		if o.Me == vera && o.Point == rules.BeforeInitiative {
			o.DM.Add(5, "Rule")
		}
		if o.Me == vera && o.Point == rules.BeforeTurn {
			o.CancelledBy = "Rule"
		}
	})
	check(w.RollInitiative(nil, rules.NoSide))
	if vera.Initiative() != 5 || ogre.Initiative() != 1 {
		t.Errorf("initiatives are %d and %d", vera.Initiative(), ogre.Initiative())
	}
	if advance(w) != rules.PassedOver || advance(w) != rules.OfferedTurn || w.Turn() != ogre {
		t.Error("Vera's turn was not passed over")
	}
}

// The ogre's shot is 8 + level 1 + size 1, and does 4 + Effect 2: that leaves Vera's DEX, and so her DM, alone.
func TestOneActionMayBeginInsideAnother(t *testing.T) {
	for _, point := range []rules.Point{rules.BeforeAction, rules.BeforeDamage, rules.AfterDamage, rules.AfterAction} {
		w, vera, ogre := veraAndOgre()
		var memo rules.Memo // which both use
		on(w, point, func(o *rules.Occasion) {
			if o.Action.Actor == vera {
				check(w.Perform(new(shot(ogre, vera, 8, 4)), &memo))
			}
		})
		check(w.Perform(new(shot(vera, ogre, 9, 10, rules.With("dm", 1))), &memo))
		want := rules.Outcome{}
		want.Hits, want.Damage, want.Success = 1, 9, true
		want.Total, want.Target, want.Effect, want.Natural = 10, 8, 2, 9
		want.SetBy(vera)
		if !w.Last.Same(&want) || ogre.Vigour() != 21 || vera.Get(traveller.END) != 1 || w.Depth() != (rules.Depth{}) {
			t.Errorf("%s: the ogre has %d HP, Vera END %d, and last is %+v", pointNames[point], ogre.Vigour(), vera.Get(traveller.END), w.Last)
		}
	}
}

func TestAListenerMayDeclareAndActInMidAttack(t *testing.T) {
	w, vera, ogre := veraAndOgre()
	w.Listen = func(e rules.Event) {
		if damaged, is := e.(rules.Damaged); is && damaged.Target == "Ogre" {
			for range 100 {
				check(do(squad(w, "More", 1, 2), "damage", rules.With("amount", 5)))
			}
		}
	}
	check(w.Do(shot(vera, ogre, 10, 10)))
	if w.Len() != 102 || w.Get(1) != ogre || ogre.Vigour() != 21 || w.Last.Damage != 9 || w.Get(101).Vigour() != 6 {
		t.Errorf("among %d, the ogre has %d HP, and last is %+v", w.Len(), ogre.Vigour(), w.Last)
	}
}

func TestWhatIsRaisedInMidActionWaitsForTheOuterOne(t *testing.T) {
	w, vera, ogre := veraAndOgre()
	heard := record(w, func(o *rules.Occasion) {
		switch {
		case o.Point == rules.BeforeDamage:
			r := request(ogre, "check")
			r.Real = &rules.Real{Rolls: []dice.Given{{11}}}
			check(w.Do(r))
		case o.Point == rules.AfterAction && o.Me == ogre:
			check(do(vera, "check", rules.With("dm", 50))) // which takes the place that the ogre's had
			if o.Action.Actor != ogre || o.Action.Total != 12 {
				t.Errorf("the ogre's check now reads %+v", o.Action.Outcome)
			}
		}
	})
	check(w.Do(shot(vera, ogre, 10, 10)))
	wantHeard(t, heard,
		"before action Vera Ogre", "before damage Ogre Vera", "before action Ogre",
		"after action Ogre", "before action Vera", "after action Vera",
		"after damage Ogre Vera", "after action Vera Ogre")
}

func TestLastCountsWhatAHookDoesToTheTarget(t *testing.T) {
	w, vera, ogre := veraAndOgre()
	on(w, rules.AfterAction, func(*rules.Occasion) { check(do(ogre, "damage", rules.With("amount", 100))) })
	check(w.Do(shot(vera, ogre, 10, 10)))
	if w.Last.Damage != 30 || w.Last.Dropped != 1 || w.Last.Total != 10 {
		t.Errorf("last is %+v", w.Last)
	}
}

func TestAnActionThatAHookRulesOutIsSkippedAndSpendsNothing(t *testing.T) {
	for name, hook := range map[string]hooks{
		"cancelled":      func(o *rules.Occasion) { o.CancelledBy = "Rule" },
		"target removed": func(o *rules.Occasion) { check(do(o.Foe, "remove")) },
		"actor stunned":  func(o *rules.Occasion) { check(do(o.Me, "damage", rules.With("amount", 9), rules.WithFlag("stun"))) },
	} {
		w, vera, ogre := veraAndOgre()
		on(w, rules.BeforeAction, hook)
		check(w.Do(shot(vera, ogre, 10, 10)))
		if rounds := vera.Card().Weapons[0].Now; !w.Last.Skipped || rounds != 10 {
			t.Errorf("%s: %d rounds are left, and last is %+v", name, rounds, w.Last)
		}
	}
}

func TestAHookMayPlayTheActionItself(t *testing.T) {
	w, vera, ogre := veraAndOgre()
	on(w, rules.BeforeAction, func(o *rules.Occasion) {
		check(do(o.Foe, "damage", rules.With("amount", 5)))
		o.Done = true
	})
	check(w.Do(shot(vera, ogre, 10, 10)))
	if ogre.Vigour() != 28 || w.Last.Damage != 2 || w.Last.Hits != 1 || !w.Last.Success {
		t.Errorf("the ogre has %d HP, and last is %+v", ogre.Vigour(), w.Last)
	}
}

// A unit attacks with its common weapon and then its special one. Twenty dice at 4+ do far more than 1 Wound.
func TestASettingChangedInMidTurnHoldsForTheNextAttack(t *testing.T) {
	w := book.NewWorld(1)
	special := rules.Arg{Word: "special", Value: rules.Text("sniper"), Count: 20}
	mob := must(w.Declare("goons", "Mob", rules.With("size", 21), rules.WithFlag("soldiers"), rules.WithFlag("elite"), special))
	hax := must(w.Declare("explorer", "Hax", rules.With("wounds", 100), onSide("enemies")))
	var wounds []int64
	on(w, rules.AfterAction, func(o *rules.Occasion) {
		wounds = append(wounds, o.Action.Damage)
		check(w.SetRule("wound_cap", rules.Number(1)))
	})
	check(mob.AutoAttackOn(hax))
	if len(wounds) != 2 || wounds[1] != 1 {
		t.Errorf("the attacks did %v", wounds)
	}
}

func TestUnwindAfterAHookPanics(t *testing.T) {
	w, vera, ogre := veraAndOgre()
	on(w, rules.BeforeDamage, func(*rules.Occasion) { panic("stop") })
	mark := w.Depth()
	func() {
		defer func() { _ = recover() }()
		check(w.Do(shot(vera, ogre, 10, 10)))
	}()
	w.Unwind(mark)

	heard := record(w, nil)
	check(w.Do(shot(vera, ogre, 10, 10)))
	wantHeard(t, heard, "before action Vera Ogre", "before damage Ogre Vera", "after damage Ogre Vera", "after action Vera Ogre")
}
