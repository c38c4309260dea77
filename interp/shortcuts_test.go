package interp_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fray/interp"
	"fray/lang"
	"fray/rules"
)

// A script is written here in two ways at once: «quick¦general». The two mean the same, but only the first has a shortcut.
var twoWays = regexp.MustCompile(`«([^¦]*)¦([^»]*)»`)

// A party who may be assigned is an ordinary variable, so no figure or assignment that names them has a shortcut.
const assignParties = "«¦$me = $me; $foe = $foe; »"

var inBothWays = strings.NewReplacer("{@", "{ "+assignParties)

// The padding puts a squad's own stats past the cells that lie in a Combatant.
var zoo = numbered(14, "stat pad@ = @") + `let $n = 1; let $depth = 0
stat luck = 1; stat nerve is $me.luck«¦ + 0»; stat heads is $me.size«¦ + 0»
kind beast {
  stat hp = 9; stat armour = 1; stat vigour is $me.hp«¦ + 0»
  damage {@ «¦let $e = this.effect; »$me.hp -= this.through; if $me.hp < 3 { $me.luck += 1 } }
  heal {@ $me.hp += this.amount }
  verb attack $foe {@ roll d6 + this.dm >= $foe.nerve + 2; if last.success { damage $foe d4 } }
}
kind swarm {
  side players
  damage {@ $me.size -= this.through - 2 + this.effect mod 2 }
  turn {@ $me zap $foe dm d3 }
}
verb zap $foe { }
weapon Gun damage d6 rof 2; weapon Bow damage d4 magazine 2
character Vera weapon Gun; character Kit weapon Bow side enemies; squad Gang level 1 size 5 armour 0
explorer Ione; goons Mob size 6 side enemies; beast Rex; swarm Bees size 6
`

var usualRules = grammar{
	"<k>":     houseRules["<k>"],
	"<rule>":  houseRules["<rule>"],
	"<name>":  {"Vera", "Kit", "Gang", "Rex", "Bees"},
	"<for>":   {"", "", " for character", " for squad, swarm", " for beast"},
	"<party>": {"$me", "$foe"},
	"<op>":    {">=", ">", "<", "<=", "==", "!="},
	"<value>": {
		"<k>", "<party>.luck mod 4", "<party>.nerve mod 3", "<party>.heads", "<party>.pad14 mod 5", "d4 - 2", "2d3", "last.total mod 3",
		"max(d3, $me.size)", "last.natural mod 4", "(<k> if last.success else 0)",
	},
	"<brief>": {
		"<party>.luck += <value>", "<party>.luck -= <value>", "<party>.pad14 = <value>", "$n += <value>", "tag $me Hurt dm -1",
		`roll d6 + <value> <op> <value> + d4`, "$n += last.total + last.effect + last.hits + last.damage",
		"if <value> <op> <value> { $n += 1 } else if last.success { $n += 2 } else { $me.luck += 1 }",
	},
	"<act>": {
		"<brief>", "<brief>", "damage <party> <value>", "damage $foe <value>, 2", "heal <party> <value>", "$me check dm <value>",
		"$me attack $foe", "$foe attack $me dm <value>", "$me attack $foe with rifle", "<party>.size = <k>",
		"if $depth < 2 { $depth += 1; $foe zap $me dm <value>; $depth -= 1 }; $n += this.dm",
		"expect error { <act>; say 1 / (round - round) }", "repeat 2 { <act> }",
	},
	"<body>": {"<act>", "<act>; <act>"},
	"<entry>": {
		"<name> zap <name>", "repeat 3 { <name> zap <name> dm d3 }", "<name> attack <name>", "fight rounds 2",
		"verb zap $foe {@ <body>; <act> }",
		"<rule> before attack<for> {@ this.dm += <value>; <body> }",
		"<rule> <moment> zap<for> {@ <body> }",
		"<rule> after attack<for> if <value> <op> <k> {@ <body> }",
		"<rule> before damage<for> {@ if exists($foe) { this.amount += <value>; <brief> } }",
		"<rule> after damage<for> {@ if exists($foe) { damage $foe <value>, 1; <brief> } }",
		"plan <name> {@ $me zap $foe dm <value>; <brief> }",
		"<rule> off", "<rule> on", "heal <name>", "weapon rifle damage <k>d4", "set Vera skill gun <k>",
		"stat nerve is $me.pad<k>«¦ + 0»<for>", "stat late<k> = <k>", "Ione attack Mob",
	},
	"<moment>": {"before", "after"},
}

// anyUsualGame returns a script in the quick way, and a game in which it has been entered in the general way.
func anyUsualGame(t *rapid.T) (quick string, game *interp.Game) {
	game = interp.NewGame(noFiles, interp.Options{MaxSteps: 200_000})
	script := inBothWays.Replace(zoo)
	enter(t, game, twoWays.ReplaceAllString(script, "$2"))
	for range 30 {
		entry := inBothWays.Replace(usualRules.expand(t, "<entry>\n"))
		general := &lang.Source{Name: interp.PromptName, Text: twoWays.ReplaceAllString(entry, "$2")}
		if _, err := game.Play(t.Context(), interp.Input{Source: general, Asks: true}, func(rules.Event) {}); err == nil {
			script += entry
		}
	}
	return twoWays.ReplaceAllString(script, "$1"), game
}

// At the prompt dice may be asked for, and so may `why`. So no verb or roll takes its shortcut, and no shortlist is kept.
func TestShortcutsInRulesGiveTheSameDiceAndState(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		quick, game := anyUsualGame(t)
		const ending = "Vera.pad1 = $n mod 1000"
		enter(t, game, ending)
		program, err := interp.Compile(noFiles, &lang.Source{Text: quick + ending})
		if err != nil {
			t.Skip() // a file's checks see further than the prompt's
		}
		silent, err := program.Run(t.Context(), interp.Options{})
		must(t, err)
		state := func(w *rules.World) string {
			w.Last.Faces = rules.Faces{} // a script keeps them only if it reads them
			return fmt.Sprint(cards(w, true), w.Last, w.Dice.Pick(1e9))
		}
		same(t, quick, state(silent.World), state(game.World()))
	})
}
