package interp_test

import (
	"strings"
	"testing"

	"fray/interp"
)

// Stored games hold a digest of this text. If it changes, each of them is reported as altered.
func TestTheDescriptionOfAGameNeverChanges(t *testing.T) {
	game := interp.NewGame(interp.Disk, interp.Options{Seed: 1})
	enter(t, game, `
rule grunt_kill exceed; rule flak_dice 2
character Zoë armour 2 skill leadership 2 skill tactics 0 weapon smg weapon grenade
squad Gang level 1 size 4
player Bob side enemies
goons Mob size 5 armour flak side mob
explorer Hax
player Ghost; remove Ghost
Hax attack Mob rolls 96
wound Mob 2; damage Hax 7; damage Zoë 11 stun; heal Zoë; damage Zoë 5
initiative Zoë 5, Gang 4, Bob 3, Mob 0, Hax -1
Zoë lead Gang rolls 12
Zoë boost Gang attack 1 damage 2 armour 1
Zoë tactics Gang rolls 11
Bob attack Zoë dodge rolls 2
tag Gang Pinned dm -1 rounds 2; tag Mob Asleep skip
next
Bob attack Gang rolls 9 for 6`)
	want := `combatant "Zo\u00eb"
ammo "smg" 30
armour 2
dex 7
edu 7
end 4
full_dex 7
full_edu 7
full_end 7
full_int 7
full_size 1
full_soc 7
full_str 7
had_turn true
initiative 5
int 7
kind character
points 1
reactions 1
side "players"
size 1
skill "leadership 2" "tactics 0"
soc 7
str 7
used_tactics true
uses "grenade" 3
weapon "smg" "grenade"
combatant "Gang"
armour 3
boost_armour 1
boost_attack 1
boost_damage 2
full_hp 4
full_size 4
had_turn true
hp 4x3 1x1
initiative 4
kind squad
leader "Zo\u00eb"
level 1
side "enemies"
size 4
tactics 2
tag "Pinned" dm -1 rounds 2
combatant "Bob"
acted true
full_size 1
initiative 3
kind player
side "enemies"
size 1
combatant "Mob"
armour flak
full_size 5
kind goons
side "mob"
size 5
tag "Asleep" skip
weapon "rifle"
wounded 2
combatant "Hax"
agility 30
bs 30
full_agility 30
full_bs 30
full_size 1
full_strength 30
full_toughness 30
full_wounds 10
full_ws 30
initiative -1
jammed "rifle"
kind explorer
side "players"
size 1
strength 30
toughness 30
weapon "rifle"
wounds 6
ws 30
combatant "Ghost"
kind player
side "players"
status gone
game
dice DICE
last.damage 3
last.effect 1
last.hits 1
last.success true
last.target 8
last.total 9
order "Zo\u00eb" "Gang" "Bob" "Mob" "Hax"
round 1
rule flak_dice 2
rule grunt_kill exceed
turn "Gang"
`
	var got strings.Builder
	game.World().Describe(&got)
	// The next number is what this die rolls, so describing must have drawn nothing.
	roll := strings.Fields(enter(t, game, "roll d1000000000"))
	want = strings.Replace(want, "DICE", roll[len(roll)-1], 1)
	if got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &got, want)
	}
}

func TestTheDigestSeesEveryPartOfASheet(t *testing.T) {
	const cast = `weapon Lance damage 3d6; character Vera skill gun 1 weapon rifle; squad Gang level 1 size 2
		goons Mob size 5 narrow climbing; explorer Hax`
	seen := map[string]string{}
	for _, change := range []string{
		"", "set Vera skill gun 2", "set Vera skill medic 0", "set Vera weapon smg", "set Vera full_armour 3; set Vera armour 0",
		"set Gang damage 5d6", "set Gang rof 3", "set Gang weapon Lance", "weapon Lance damage 4d6", "weapon Lance damage 3d6 melee",
		"set Mob soldiers true", "set Mob elite true", "set Mob drugged true", "set Mob flaw greedy", "set Mob narrow climbing false",
		"set Mob mount tripod", "set Mob special boltgun 2", "set Mob special boltgun 3", "set Hax weapon boltgun",
	} {
		game := interp.NewGame(noFiles, interp.Options{})
		enter(t, game, cast+"\n"+change)
		if other, taken := seen[game.Digest()]; taken {
			t.Errorf("%q and %q give one digest", change, other)
		}
		seen[game.Digest()] = change
	}
}
