package session_test

import (
	"slices"
	"strings"
	"testing"

	"fray/interp/session"
	"fray/lang"
)

const houseRules = `kind beasts { verb attack $foe { roll 2d6 >= 2 by $me; damage $foe 1d4 } }
table Wound on d6 { 1..3: 1; 4+: 2 }
verb kick $foe { $me check melee; if last.success { damage $foe 1d6 + 1d4 } }
verb pray { roll Wound() + 1 by $me }
rule Dodge before damage for character {
  if ask($me, "Dodge?", true) { roll d6 as "dodge" by $me; this.amount -= last.total }
}
rule Hide before damage for squad { this.amount -= d2 }
character Vera skill melee 0 skill gun 1 weapon rifle player
character Bob
squad Gang level 1 size 3 hp 40
beasts Rex side players player
beasts Wolf`

// converse makes an entry and answers each of its questions. It returns their prompts, and all else that was shown.
func (g gm) converse(entry string, answers ...string) (prompts []string, shown string) {
	g.Helper()
	reply := g.Submit(g.Context(), session.Enter{Text: entry})
	for {
		question := reply.Question
		reply.Question = nil
		shown += read(reply)
		if reply.Failed || (question == nil) != (len(answers) == 0) {
			g.Fatalf("%s asked %q and then %v, with %q left:\n%s", entry, prompts, question, answers, shown)
		}
		if question == nil {
			return prompts, shown
		}
		prompts = append(prompts, strings.TrimSpace(strings.Replace(question.Prompt(), " (Enter to roll)?", "", 1)))
		reply = g.Submit(g.Context(), session.Answer{Text: answers[0]})
		answers = answers[1:]
	}
}

func TestAScriptsQuestionsAreWrittenDown(t *testing.T) {
	const dodge, dodgeDie = "Vera: Dodge? [Y/n]", "Vera's dodge, 1d6"
	for _, c := range []struct {
		entry            string
		prompts, answers []string
		written          string
	}{
		{"roll 2d6 by Vera", []string{"Vera's roll, 2d6"}, []string{"6 4"}, "given 6 4; roll 2d6 by Vera"},
		{"roll 2d6 by Vera", []string{"Vera's roll, 2d6"}, []string{""}, "roll 2d6 by Vera"},
		{"roll 2d6 by Vera rolls 7", nil, nil, "roll 2d6 by Vera rolls 7"},
		{"roll 2d6 by Bob", nil, nil, "roll 2d6 by Bob"},
		{"Vera check melee", nil, nil, "Vera check melee"},
		{"Vera pray", []string{"Vera's roll, 1d6"}, []string{"5"}, "given 5; Vera pray"},
		{"damage Bob 5", nil, nil, "damage Bob 5"},
		{"damage Vera 5", []string{dodge}, []string{"n"}, "given false; damage Vera 5"},
		{"damage Vera 5", []string{dodge, dodgeDie}, []string{"", "3"}, "given true, 3; damage Vera 5"},
		{"given true; damage Vera 5", []string{dodgeDie}, []string{"3"}, "given 3; given true; damage Vera 5"},
		{"Wolf attack Vera", []string{dodge, dodgeDie}, []string{"Yes", "1"}, "given ?, ?, true, 1; Wolf attack Vera"},
		{"Rex attack Gang", []string{"Rex's roll, 2d6", "Rex's damage, 1d4"}, []string{"", "4"}, "given ?, 4; Rex attack Gang"},
		{
			"Vera kick Gang", []string{"Vera's check, 2d6", "Vera's damage, 1d6", "Vera's damage, 1d4"},
			[]string{"6 5", "6", "2"}, "given 6 5, 6, 2; Vera kick Gang",
		},
		{"Vera kick Gang rolls 2", nil, nil, "Vera kick Gang rolls 2"},
		{
			"Bob attack Vera total 9; say 1", []string{dodge, dodgeDie}, []string{"y", "2"},
			"given ?, true, 2; Bob attack Vera total 9; say 1",
		},
		{"Vera attack Gang total 9", []string{"damage dice, 3d6"}, []string{"12"}, "Vera attack Gang total 9 for 12"},
	} {
		t.Run(c.entry, func(t *testing.T) {
			files := folder{}
			host := files.host(t.TempDir())
			g := start(t, host)
			g.enter(houseRules)
			prompts, shown := g.converse(c.entry, c.answers...)
			if !slices.Equal(prompts, c.prompts) {
				t.Errorf("it asked %q, not %q", prompts, c.prompts)
			}
			whole, _ := newGame(t)
			whole.enter(houseRules)
			same(t, "the replies", shown, whole.submit(session.Enter{Text: c.written, Pasted: true}))

			status := g.enter("status")
			g.enter("save evening")
			holds(t, files["evening.fray"], "\n"+c.written+"\n")
			must(t, g.Close())
			resumed, greeting := resume(t, host, 1)
			same(t, "the journal", greeting+resumed.enter("status"), status)
			must(t, resumed.Close())
			saved := start(t, host)
			_, shown = saved.converse("use evening.fray")
			if strings.Contains(shown, "not as it was") {
				t.Error(shown)
			}
			same(t, "the save", saved.enter("status"), status)
			must(t, saved.Close())
		})
	}
}

func TestAFightAsksAPlayerInAnotherTurn(t *testing.T) {
	g, host := newGame(t)
	g.enter(houseRules)
	g.enter("remove Bob; remove Rex; remove Gang; initiative Vera 9, Wolf 5")
	prompts, shown := g.converse("n", "y", "6")
	same(t, "the questions", strings.Join(prompts, " "), "Vera: Dodge? [Y/n] Vera's dodge, 1d6")
	if strings.Count(shown, "Turn: Wolf") != 1 || strings.Count(shown, "in full") != 1 {
		t.Error(shown)
	}
	must(t, g.Close())
	g, _ = resume(t, host, 1)
	g.enter("expect Vera.end == 7; undo", "moved: next; given ?, ?, true, 6; fight")
	must(t, g.Close())
}

func TestAWrongAnswerIsAskedAgainAndCancelChangesNothing(t *testing.T) {
	g, _ := newGame(t)
	g.enter(houseRules)
	g.enter("damage Bob 1; damage Vera 9", "question: Vera: Dodge?")
	g.submit(session.Answer{Text: "4"}, "Type yes or no", "question: Vera: Dodge?")
	g.submit(session.Answer{Text: "y"}, "question: Vera's dodge")
	g.submit(session.Answer{Text: "y"}, "take the entry back", "question: Vera's dodge")
	if reply := g.submit(session.Answer{Text: "7"}, "question: Vera's dodge"); strings.Contains(reply, "attack") {
		t.Error(reply)
	}
	holds(t, g.try(session.Cancel{}), "Nothing has changed")
	g.enter("expect Vera.end == 7 and Bob.end == 7; undo", "moved: kind beasts")
}

func TestWhyExplainsTheLastEntry(t *testing.T) {
	// A long entry is followed by a copy of the game, from which an undo starts.
	for _, padding := range []string{"", " # " + strings.Repeat("x", 4000)} {
		g, host := newGame(t)
		g.enter(houseRules + "\nrule Proof before damage for beasts { cancel }")
		g.enter("damage Gang 9" + padding)
		hide := g.enter("why", "Hide")
		same(t, "why again", g.enter("status; why")[len(g.enter("status")):], hide)
		g.converse("damage Vera 1", "n")
		g.enter("why", "Dodge")
		g.enter("undo")
		same(t, "why after an undo", g.enter("why"), hide)
		g.enter("damage Wolf 1")
		proof := g.enter("why", "Proof")
		must(t, g.Close())
		g, _ = resume(t, host, 1)
		same(t, "why after a resume", g.enter("why"), proof)
		must(t, g.Close())
	}
}

func TestATablesBareNameRollsOnIt(t *testing.T) {
	g, _ := newGame(t)
	g.enter(`table Loot on d6 { 1..3: "scrap"; 4+: "gold" }`)
	g.enter("Loot rolls 5", "gold")
	g.enter("given 2; loot", "scrap")
	g.enter("Loot", "Loot")
	g.enter("undo", "moved: Loot()")
}

func TestARunAsksOnlyIfItIsToldTo(t *testing.T) {
	script := &lang.Source{Name: "a.fray", Text: `character Vera player; let $brave = ask(Vera, "Charge?", true)`}
	store := t.TempDir()
	g := start(t, folder{}.host(store))
	g.submit(session.Run{Source: script, Asks: true}, "Vera: Charge?")
	g.submit(session.Answer{Text: "no"})
	must(t, g.Close())
	g, _ = resume(t, folder{}.host(store), 0)
	g.enter("expect not $brave")

	g = start(t, folder{}.host(store))
	g.submit(session.Run{Source: script})
	g.enter("expect $brave")
}
