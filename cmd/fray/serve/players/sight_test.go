package players

import (
	"regexp"
	"strings"
	"testing"

	"fray/interp"
	"fray/interp/session"
	"fray/lang"
	"fray/rules"
)

const (
	vera   = "character Vera skill gun 2 armour 2 player"
	gang   = "squad Gang level 1 size 3" // 4/4/4, armour 3, damage 3d6
	sniper = "character Sniper skill gun 1 side enemies; tag Sniper Hidden"
)

func TestWhatBringsAnEnemyIntoView(t *testing.T) {
	const cast = vera + ";" + gang + "; character Boss skill leadership 2 side enemies; verb aid $friend { heal $friend }"
	for entry, want := range map[string]string{
		"Gang attack Vera":                              "Vera Gang",
		"Vera attack Gang rolls 1 1":                    "Vera Gang",
		"damage Gang 1":                                 "Vera Gang",
		"damage Vera 1 by Boss":                         "Vera Boss",
		"tag Gang shown":                                "Vera Gang",
		"quietly { tag Gang Shown }":                    "Vera Gang",
		"Boss attack Gang":                              "Vera Gang Boss",
		"Vera aid Gang":                                 "Vera Gang",
		"Boss aid Gang":                                 "Vera Boss",
		"Vera confuse Gang":                             "Vera Gang",
		"set Boss ammo 1; Boss reload":                  "Vera Boss",
		"set Gang side players":                         "Vera Gang",
		"Gang check stealth":                            "Vera",
		"Boss lead Gang":                                "Vera",
		"heal Gang; set Gang size 2; tag Gang Pinned":   "Vera",
		"initiative Gang 9":                             "Vera",
		"ally enemies players":                          "Vera",
		"withdraw Gang; Gang attack Vera":               "Vera",
		"odds Gang attack Vera":                         "Vera",
		"tag Gang Shown; untag Gang Shown":              "Vera",
		"tag Gang Shown; tag Gang Hidden":               "Vera",
		"tag Gang Hidden; Gang attack Vera rolls 1 1":   "Vera",
		"tag Gang hidden; damage Gang 1":                "Vera",
		"damage Gang 1; remove Gang;" + gang:            "Vera",
		"tag Vera Hidden":                               "",
		"character Mole; set Mole side enemies":         "Vera",
		"player Pilot side Navy; player X side enemies": "Vera Pilot",

		"tag Gang Hidden; damage Gang 1; untag Gang Hidden":                         "Vera",
		"quietly { tag Gang Hidden }; damage Gang 1; quietly { untag Gang Hidden }": "Vera",
		"damage Gang 1; tag Gang Hidden; untag Gang Hidden":                         "Vera Gang",
		"rule Stop before attack { cancel }; Gang attack Vera":                      "Vera",
		"rule Flame before attack { damage $foe 1; done }; Gang attack Vera":        "Vera Gang",
	} {
		t.Run(entry, func(t *testing.T) {
			e := start(t, cast, entry)
			e.wantInView(strings.Fields(want)...)
			e.resumed().wantInView(strings.Fields(want)...)
		})
	}
}

func TestUndoAndRedoMoveWhoIsSeen(t *testing.T) {
	e := start(t, vera, gang)
	before := e.served()
	e.enter("Gang attack Vera")
	after := e.served()
	for _, step := range []struct{ entry, want string }{{"undo", before}, {"redo", after}, {"undo; say 1", before}} {
		if e.enter(step.entry); e.served() != step.want {
			t.Errorf("after `%s` the players have %q, %q", step.entry, e.cards(), e.log())
		}
	}
	e = e.resumed()
	e.wantInView("Vera")
	e.enter("redo")
	e.wantInView("Vera", "Gang")
}

func TestAnEntryThatIsTakenBackShowsNobody(t *testing.T) {
	e := start(t, vera, gang)
	before := e.served()
	if !e.try("let $none = 0; Gang attack Vera; say 1 / $none").Failed {
		t.Fatal("the entry was to fail")
	}
	if e.submit(session.Enter{Text: "Vera attack Gang rolls 6 6"}).Question == nil {
		t.Fatal("the entry was to ask for damage")
	}
	if e.served() != before {
		t.Errorf("the players have %q, %q", e.cards(), e.log())
	}
	e.submit(session.Answer{Text: "3"})
	if log := e.log(); len(log) != 1 {
		t.Errorf("the answered attack is told as %q", log)
	}
}

func TestAnElseTypedLaterIsToldOnce(t *testing.T) {
	e := start(t, vera, "if false { damage Vera 9 }", "else { damage Vera 3 }")
	e.wantLog("Vera takes 1 damage now STR 7 DEX 7 END 6")
}

func TestANewGameStartsAfresh(t *testing.T) {
	e := start(t, vera, gang, "Gang attack Vera")
	script := &lang.Source{Name: "next.fray", Text: "player Bob;" + gang}
	if _, err := e.game.Begin(t.Context(), e.game.View().Revision, interp.Options{}, script); err != nil {
		t.Fatal(err)
	}
	e.wantCards("Bob")
	e.wantLog()
}

func TestTheSwitchShowsAndHidesAnyone(t *testing.T) {
	e := start(t, vera, gang, sniper, `squad "attack", "<b>\{x\} \"y\"", Side level 1 size 1`, "tag Gang Shown")
	for _, visible := range []bool{true, false, true, false} {
		e.eachCombatant(func(game *interp.Game, c *rules.Combatant) {
			e.enter(Switch(game.Language().Vocabulary(), c, visible))
		})
		if seen := e.inView(); visible && len(seen) != 6 || !visible && len(seen) != 0 {
			t.Errorf("with everyone switched to %t, the players see %q", visible, seen)
		}
	}
}

func TestShowingSomeoneSendsNoPast(t *testing.T) {
	e := start(t, vera, sniper)
	e.unnoticed("Sniper attack Vera rolls 1 1", "damage Sniper 9", "heal Sniper 1", "tag Sniper Scarred", "Sniper reload")
	e.enter("untag Sniper Hidden; tag Sniper Shown")
	e.wantLog("Sniper appears")
	e.wantCards("Vera STR 7 DEX 7 END 7 armour 2 rifle 10/10", "Sniper hurt") // 13 of 21
}

func TestAHiddenAttackersHitReadsAsTheGMsOwnDamage(t *testing.T) {
	shot := start(t, vera, sniper, "Sniper attack Vera rolls 4 3 for 7") // Effect 0
	typed := start(t, vera, "damage Vera 7")
	shot.wantLog("Vera takes 5 damage now STR 7 DEX 7 END 2")
	if shot.served() != typed.served() {
		t.Errorf("the players can tell it from %q", typed.log())
	}
}

func TestAnAttackOnSomeoneHiddenHasNoTargetOrResult(t *testing.T) {
	start(t, vera, sniper, "Vera attack Sniper rolls 6 6").wantLog("Vera fires (rifle)")
}

var turnHTML = regexp.MustCompile(`<header id="now".*?</header>`)

func TestAHiddenTurnLeavesNoGap(t *testing.T) {
	e := start(t, vera, "player Bob", "squad Van, Middle, Rear level 1 size 1", "initiative Van 9, Vera 8, Middle 7, Bob 6, Rear 5")
	for _, want := range []string{"1 Turn Vera", "1 Turn Vera", "1 Turn Vera", "1 Turn Bob", "1 Turn Bob", "2 Turn Vera"} {
		e.same("heading", texts(turnHTML, e.get("/players")), []string{"Round " + want})
		e.enter("next")
	}
	alone := start(t, vera, "player Bob", "initiative Vera 8, Bob 6", "next", "next")
	if e.served() != alone.served() {
		t.Errorf("the players can tell that they are not alone: %q, %q", e.cards(), e.log())
	}
}

func TestReturningToAGameBringsBackOnlyItsOwnView(t *testing.T) {
	e := start(t, vera, gang, sniper, "Gang attack Vera total 1")
	before := e.served()
	if _, err := e.game.Begin(t.Context(), e.game.View().Revision, interp.Options{}, nil); err != nil {
		t.Fatal(err)
	}
	e.enter("player Ann, Bob, Cy; squad Mob level 1 size 2", "damage Cy 1", "damage Mob 1")
	if err := e.game.Return(t.Context(), e.game.View().Revision, 1); err != nil {
		t.Fatal(err)
	}
	if e.served() != before {
		t.Errorf("the players have %q and %q", e.cards(), e.log())
	}
}
