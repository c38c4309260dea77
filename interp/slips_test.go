package interp_test

import (
	"strings"
	"testing"

	"fray/interp"
)

func TestSlipsInRulesAreExplained(t *testing.T) {
	for script, want := range map[string]string{
		"rule A before damage { this.armour += me.armour }":          "did you mean $me?",
		"rule A before damage { me.armour += 1 }":                    "did you mean $me?",
		"rule A before damage if foe.level > 1 { }":                  "did you mean $foe?",
		"rule A after damage { tag me Hit }":                         "did you mean $me?",
		"verb zap { me check gun }":                                  "did you mean $me?",
		"verb zap $who { damage who 3 }":                             "did you mean $who?",
		"let $n = 1; rule A before damage { say n + 1 }":             "did you mean $n?",
		"rule A before damage if natural == 12 { }":                  "did you mean this.natural?",
		"stat luck = 1; rule A before miss if luck > 0 { }":          "did you mean $me.luck?",
		"kind k { stat hp = 3; stat vigour is hp }":                  "did you mean $me.hp?",
		"kind k { stat hp = 3; stat vigour is me.hp }":               "did you mean $me?",
		"rule A before damage { say $this.amount }":                  "write `this`, with no $",
		"say $last.total":                                            "write `last`, with no $",
		"say $round":                                                 "write `round`, with no $",
		"let $n = 1; say n + 1":                                      "did you mean $n?",
		"rule A before damage { amount += 2 }":                       "this.amount",
		"rule A before damage { this.amount *= 2 }":                  "write `this.amount = this.amount * 2`",
		"let $n = 9; $n /= 2 + 1":                                    "write `$n = $n / (2 + 1)`",
		"let $n = 9; $n++":                                           "write `$n += 1`",
		"Vera.end--":                                                 "write `Vera.end -= 1`",
		"Vera attack Kit with dodge":                                 "dodge is an option, not a weapon",
		"Mob attack Ione with cover":                                 "cover is an option, not a weapon",
		"verb zap $foe { $me attack $foe with cover }; Vera zap Kit": "cover is an option, not a weapon",
		"damage Kit 3 with stun":                                     "stun is an option, not a weapon",
		"Vera attack Kit with lance":                                 "unknown weapon lance",
	} {
		_, inFile := play(troupe+script, interp.Options{})
		game := interp.NewGame(noFiles, interp.Options{})
		enter(t, game, troupe)
		_, atPrompt := tryEntry(game, script)
		for _, err := range []error{inFile, atPrompt} {
			if err == nil || !strings.Contains(err.Error(), want) || strings.Count(err.Error(), "^") > 1 {
				t.Errorf("%s\ngot %v\nwant only %s", script, err, want)
			}
		}
	}
	for script, want := range map[string]string{
		"define f($n) { return n + 1 }":              "did you mean $n?",
		"rule A before damage if $natural == 12 { }": "did you mean this.natural?",
	} {
		if _, err := play(script, interp.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v\nwant %s", script, err, want)
		}
	}
}

func TestANameLikeASlipIsStillAName(t *testing.T) {
	passes(t, `
character me; rule A before damage { this.armour += me.end }; damage Kit 8; expect Kit.end == 6
rule A before damage if $me == target { cancel }; character target; damage target 8; expect target.end == 7
weapon cover damage 1d1; character Ann weapon cover; Ann attack Kit with cover rolls 12; expect last.success`)
}
