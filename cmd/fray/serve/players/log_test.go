package players

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"fray/interp/event"
	"fray/rules"
)

func TestEnemiesAreInWordsUntilFiguresAreAllowed(t *testing.T) {
	e := start(t, vera, gang,
		"Vera attack Gang rolls 3 3 for 7", // 8 vs 8; 7 - 3 armour fells one
		"Gang attack Vera total 8 for 5",
		"damage Gang 2",
		"damage Gang 4 by Vera")
	inWords := e.served()
	e.wantLog(
		"Vera fires at Gang (rifle) | Attack 2d6 [3 3] hit | Gang take losses hurt",
		"Gang fire at Vera | Attack hit | Vera takes 3 damage now STR 7 DEX 7 END 4",
		"Gang take no harm",
		"Vera hits Gang | Gang are hit hurt")
	e.wantCards("Vera STR 7 DEX 7 END 4 armour 2 rifle 9/10", "Gang hurt")

	e.enter("let $players_see_figures = true")
	e.wantLog(
		"Vera fires at Gang (rifle) | Attack 2d6 [3 3], 8 vs 8 hit | Gang take losses 4 damage, now 4/4 hurt",
		"Gang fire at Vera | Attack 8 vs 8 hit | Vera takes 3 damage now STR 7 DEX 7 END 4",
		"Gang take no harm",
		"Vera hits Gang | Gang are hit 1 damage, now 4/3 hurt")
	e.wantCards("Vera STR 7 DEX 7 END 4 armour 2 rifle 9/10", "Gang 4/3")

	if e.enter("undo"); e.served() != inWords {
		t.Errorf("undo leaves %q", e.log())
	}
}

func TestHealthInWordsGoesByThirds(t *testing.T) {
	for now, want := range map[int64]string{
		10: "unhurt", 9: "unhurt", 8: "lightly hurt", 7: "lightly hurt", 6: "hurt", 4: "hurt", 3: "badly hurt", 1: "badly hurt",
	} {
		if got := wordFor(now, 9).Text; got != want {
			t.Errorf("%d of 9 is %s, not %s", now, got, want)
		}
	}
}

func TestTheGMsOwnBusinessSendsNothing(t *testing.T) {
	e := start(t, vera, gang, "tag Gang Shown")
	e.unnoticed(
		`say "They are lying"`, "roll 2d6", `roll 2d6 >= 8 as "attack" by Vera`, "Gang check deception",
		`table Loot on 1d6 { 1..6: "a key" }`, "Loot()", "rule Luck before attack { this.dm += 1 }", "rule Luck off",
		"odds Vera attack Gang", "status", "show Gang", "rules", "why", "rule ties random", "measure \"left\" Gang.size",
		"squad Reserves level 2 size 4", "tag Gang Traitors", "set Gang armour 9", "remove Reserves", "let $plot = 3",
		"quietly { Vera check recon }", sniper, `tag Vera "Marked by Sniper"`)
}

func TestAnUnknownEventIsDropped(t *testing.T) {
	e := start(t, vera)
	w, world := newWitness(moment{}), e.game.View().Copy().World()
	for _, happened := range []rules.Event{novelty{}, event.Said{Text: "Vera"}, rules.Noted{Text: "Vera takes 3 Wounds", Detail: true}} {
		w.hear(happened, world)
	}
	if told := w.finish(world).happenings; told != nil {
		t.Errorf("the players are told %+v", told)
	}
}

type novelty struct{}

func (novelty) EventName() string { return "attack" }

func TestWhatTheLogTells(t *testing.T) {
	const (
		duel = `use mooks; adventurer Ash hp 30 ac 17; mooks Rats size 2 each 6 harm 3`
		hive = `explorer Hax bs 50 wounds 10; player Bob; goons Cult size 4 side enemies`
	)
	for _, c := range []struct {
		script string
		want   []string
	}{
		{vera + "; Vera check recon rolls 6 6; tag Vera Pinned; damage Vera 5; heal Vera", []string{
			"Vera rolls recon 2d6 [6 6] success", "Vera Pinned",
			"Vera takes 3 damage now STR 7 DEX 7 END 4", "Vera is healed now STR 7 DEX 7 END 7",
		}},
		{"player Bob;" + gang + "; Gang attack Bob total 8 for 9 ap 2; set Bob status down; set Bob status standing", []string{
			"Gang fire at Bob | Attack hit | Bob takes 9 damage before armour, AP 2",
		}},
		{vera + ";" + gang + "; Gang attack Vera total 1; Gang attack Vera total 1; withdraw Gang; Vera reload", []string{
			"Gang fire at Vera | Attack miss", "Gang fire at Vera | Attack miss", "Gang withdraw", "Vera reloads",
		}},
		{vera + ";" + gang + "; initiative; damage Gang 99 burst rof 3; fight; ceasefire; remove Gang", []string{
			"Round 1", "Gang take losses wiped out", "The party wins", "Ceasefire",
		}},
		{duel + "; given 15, 3 { Ash attack Rats }; given 2 { Rats attack Ash }", []string{
			"Ash attacks Rats | Attack 1d20 [15] hit | Rats take losses hurt", "Rats attack Ash | Attack miss",
		}},
		{hive + "; Cult attack Bob total 2; Cult attack Hax total 1; Hax attack Cult rolls 20", []string{
			"Cult fire at Bob (rifle) | Attack hit | Bob takes 2 Wounds",
			"Cult fire at Hax (rifle) | Attack hit | Hax takes 1 Wound now 9 Wounds",
			"Hax fires at Cult (rifle) | Attack 1d100 [20] hit | Cult take losses lightly hurt",
		}},
	} {
		start(t, c.script).wantLog(c.want...)
	}
	start(t, "squad Red, Blue level 1 size 2; tag side enemies Shown").wantLog("Red and Blue appear")
	start(t, "player Bob", "set Bob status down", "set Bob status standing", "remove Bob").
		wantLog("Bob is down", "Bob is back in the fight", "Bob leaves")
}

func TestAScriptedAttackTellsItsResultHoweverItIsRolled(t *testing.T) {
	const saloon = "use extras; wildcard Red fighting 8 parry 6; extra Gun"
	e := start(t, saloon,
		"given 2, 5, 1 1 { Red attack Gun }", // the wild die reaches Parry 5, and 2 damage is short of Toughness 5
		"given 5 { Gun attack Red }",         // Parry 6
		"given 3, 1 { Red trait die 8 }",
		"given 5 { Gun trait }")
	e.wantLog(
		"Red attacks Gun | Attack 1d8! [2], 1d6! [5] hit | Gun takes no harm",
		"Gun attacks Red | Attack miss",
		"Red: trait | Roll 1d8! [3], 1d6! [1] failure",
		"Gun: trait")

	start(t, saloon, "tag Gun Hidden", "given 2, 5, 1 1 { Red attack Gun }").wantLog("Red attacks")

	start(t, "use minion_groups; protagonist Mara; minion_group Guards size 1",
		"given 1, 1, 1, 1 { Guards attack Mara }"). // four blank faces
		wantLog("Guards attacks Mara | Attack miss")
}

func TestOnlyTheRollThatSettlesAScriptedAttackIsTold(t *testing.T) {
	const sniper = `kind archer { stat hp = 9; stat vigour is $me.hp; damage { $me.hp -= this.through }
		verb attack $foe {
			roll d6 >= 6 as "bluff"
			roll d6 >= 4 as "nerve" by $foe
			roll d20 >= 10
			if last.success { damage $foe 1; roll d6 >= 6 as "poison" }
		}
	}
	archer Ash side players; archer Orc`
	start(t, sniper, "given 6, 6, 9 { Ash attack Orc }", "given 1, 1, 10, 1 { Ash attack Orc }").wantLog(
		"Ash attacks Orc | Attack 1d20 [9] miss",
		"Ash attacks Orc | Attack 1d20 [10] hit | Orc is hit lightly hurt")
}

func TestARulesRollInsideAVerbIsTheGMsOwn(t *testing.T) {
	e := start(t, vera, gang, `verb hex $foe { roll 1d6 >= 4 as "will" by $me; $me check recon rolls 1 1 }`,
		`rule Omen after check { roll 1d6 >= 4 as "attack" by $me }`, "given 5, 6 { Vera hex Gang }")
	e.wantLog("Vera: hex Gang | Roll 1d6 [5] success | Vera rolls recon 2d6 [1 1] failure")
}

func TestThePartysCardsHaveOnlyTheListedFacts(t *testing.T) {
	e := start(t, `stat curse = "werewolf"`, vera, "squad Crew level 1 size 2 side players", sniper,
		"tag Vera Pinned dm -2 rounds 2; tag Vera Shown", "Vera lead Crew total 11", // against 8 + level 1
		"squad Navy level 1 size 2 side fleet; ally fleet players; tag Navy Shown")
	e.wantCards(
		"Vera STR 7 DEX 7 END 7 Pinned -2, 2 rounds armour 2 rifle 10/10 2 leadership points",
		"Crew 4/4 armour 3",
		"Navy unhurt")
}

func TestAStatThatCannotBeWorkedOutLeavesTheRestOfTheView(t *testing.T) {
	e := start(t, "kind ghost { stat parts = 1; stat health is 6 / $me.parts; damage { } }",
		"ghost Pale; ghost Wan side players; tag Pale Shown", "quietly { set Wan parts 0 }")
	e.wantCards("Wan", "Pale unhurt")
}

func TestNamesStayText(t *testing.T) {
	e := start(t, `weapon "<i>" damage 1d6; character "<b>" weapon "<i>"; squad "<script>&" level 1 size 1`,
		`tag "<b>" "\"><img>"; initiative "<b>" 99; "<b>" attack "<script>&" rolls 1 1`)
	for _, markup := range []string{"<b>", "<i>", "<img", "<script>"} {
		if strings.Contains(e.served(), markup) {
			t.Errorf("%s is sent as markup", markup)
		}
	}
	e.wantCards(`<b> STR 7 DEX 7 END 7 "><img> <i>`, "<script>& unhurt")
}

func TestALongLogIsAllThereOnce(t *testing.T) {
	const count = liveHappenings + 2*pastHappenings + 1
	e := start(t, "player Bob", fmt.Sprintf("for $n in 1..%d { damage Bob $n }", count))
	var want []string
	for n := range count {
		want = append(want, fmt.Sprintf("Bob takes %d damage before armour", n+1))
	}
	e.wantLog(want...)
	if live := texts(loggedHTML, e.get("/players")); len(live) != liveHappenings {
		t.Errorf("the live page has %d happenings", len(live))
	}
}

func TestTheViewRefusesAllButReading(t *testing.T) {
	view := start(t).screen.View()
	for request, want := range map[string]int{
		"POST /players": 405, "POST /players/events": 405, "POST /link/figures": 404, "GET /link": 404, "GET /players/view.html": 404,
		"GET /players?before=-1": 404, "GET /players?before=x": 404, "GET /players?before=999999": http.StatusOK,
	} {
		method, path, _ := strings.Cut(request, " ")
		answer := httptest.NewRecorder()
		view.ServeHTTP(answer, httptest.NewRequest(method, path, nil))
		if answer.Code != want {
			t.Errorf("%s: status %d, not %d", request, answer.Code, want)
		}
	}
}
