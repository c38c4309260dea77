package interp_test

import (
	"testing"

	"fray/interp"
	"fray/lang"
)

func TestExpectErrorHandsBackRealDice(t *testing.T) {
	passes(t, `
given 17, 4 { expect error { roll d20; say [1][0] }; expect d20 == 17 and d20 == 4 }
given 17 { given 4 { expect error { roll d20; roll d20; say [1][0] }; expect d20 == 4 and d20 == 17 } }
given false { expect error { say [ask(Vera, "?", true)][0] }; expect not ask(Vera, "?", true) }
given 17 { expect error { roll d6 }; expect d20 == 17 }
verb probe { expect error { roll d100; say [1][0] }; roll d100 }; Vera probe rolls 17; expect last.total == 17`)
	refused(t, `left over | given 17 { expect error { roll d20; say [1][0] } }`)
}

func TestExpectErrorAsksNobody(t *testing.T) {
	game := interp.NewGame(noFiles, interp.Options{})
	enter(t, game, "player Vera")
	const text = `expect error { roll d20 by Vera; say [ask(Vera, "?", true)][0] }; let $n = 1`
	entry, err := game.Play(t.Context(), interp.Input{Source: &lang.Source{Name: interp.PromptName, Text: text}, Asks: true}, nil)
	must(t, err)
	same(t, "the entry", entry.Text, text)
}
