package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"fray/interp"
	"fray/lang"
)

// Code that was entered earlier meets whatever is in force when it runs.
// Each line is an entry, then what it must show or be refused with.
func TestDeclaringAgainAtThePrompt(t *testing.T) {
	for _, session := range []string{`
stat luck = 1
stat luck = "a" => already a number
stat luck = 2
character Al => Al
say Al.luck + Vera.luck => 3`, `
rule R after damage if $me.nerve > 0 { say "nerve {$me.nerve}" }
damage Kit 1 => END 6
stat nerve = 3
damage Kit 1 => nerve 3`, `
verb v { say $me.grit + 1 }
Vera v => has no grit
stat grit = "x"
Vera v => text`, `
verb v { option a = 1 }
rule R before v { this.a += 1; say this.a * 2 }
verb v { option a = "t" }
Vera v => text
verb v { }
Vera v => no such option`, `
verb v { option a = "t" }
rule R before v { say this.a + "u" }
verb v { option a = [1] }
Vera v => list`, `
verb v { option a = [1] }
rule R before v { say count(this.a) }
verb v { option a = 5 }
Vera v => number`, `
verb v { option a = dice(d6) }
rule R before v { say this.a + 1 }
verb v { option a = 5 }
Vera v => 6`, `
verb v { option a = 1 }
define g() { Vera v a 2 }
verb v $foe { }
g() => has no option a`, `
kind j { stat bite = dice(d6) }
define h() { j Jo bite 2d6; say Jo.bite + 1 }
kind j { stat bite = "hard" }
h() => bite`, `
kind j { stat hp = 1 }
j Jo
kind j { stat hp = 2 } => cannot be changed
let $old = Jo; remove Jo
kind j like squad level 1 size 2
j Jo => Level 1
say $old.hp => 1
heal $old
show $old`, `
kind j { verb v { say "j" } }
kind m like j
kind j like character { verb v { say "again" } }
m Mo; Mo v; Mo attack Kit => again`, `
kind j { stat hp = 1; stat health is "{10 / $me.hp}"; damage { $me.hp -= 1 } }
j Jo
damage Jo 1 => division by zero
status => 10`, `
define share() { return 10 }
kind j { stat health is "{share()}"; stat luck is share() }; j Jo
define share() { let $by = 0; return 10 / $by }
status => division by zero`, `
stat hot = 1 for weapon
rule R before attack { say this.weapon.hot + 1 }
stat hot = "very" for wargear => already a number`, `
table T on 1 { 1: 1 }
define T() { return 2 }
T() => 2`,
	} {
		t.Run("", func(t *testing.T) {
			defer reportPanic(t, session)
			game := interp.NewGame(noFiles, interp.Options{})
			enter(t, game, troupe)
			for line := range strings.Lines(strings.TrimSpace(session)) {
				entry, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
				out, err := tryEntry(game, entry)
				if got := fmt.Sprint(out, err); !strings.Contains(got, want) || want == "" && err != nil {
					t.Errorf("%s\n%s gave %s, want %q", session, entry, got, want)
				}
			}
			_, _ = game.Export("") // which may refuse, but not panic
			saved := interp.NewGame(noFiles, interp.Options{})
			must(t, saved.Resume(game.History))
			same(t, session, saved.Digest(), game.Digest())
			_, err := play(game.Save(), interp.Options{})
			must(t, err)
		})
	}
}

func TestDeclarationsInAFileThatIsUsedAnywhere(t *testing.T) {
	const library = `stat luck = 2; verb v { $me.luck += 1 }; table T on 1 { 1: 5 }
		kind k { rule R after damage { $me.luck += 1 } }`
	files := func(path string) (*lang.Source, error) { return &lang.Source{Name: path, Text: library}, nil }
	for _, use := range []string{
		"%s", "if true { %s }", "repeat 2 { %s }", "define g() { %s }; g()", "when true { %s }", "given ? { %s; roll d6 }",
		"rule U before attack { %s }; Vera attack Kit", "verb w { %s }; Vera w", "expect error { %s; say 1 / (round - round) }; %[1]s",
	} {
		t.Run(use, func(t *testing.T) {
			defer reportPanic(t, use)
			game := interp.NewGame(files, interp.Options{})
			enter(t, game, troupe)
			enter(t, game, fmt.Sprintf(use, `use "lib.fray"`))
			same(t, use, enter(t, game, "quietly { k Al; Al v; damage Al 0 }; say Al.luck + Vera.luck + T()"), "11\n")
		})
	}
}
