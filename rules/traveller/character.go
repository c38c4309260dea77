package traveller

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fray/rules"
)

func characteristic(cell rules.Cell, word, label string, usual int64, help string) *rules.Stat {
	return &rules.Stat{
		Option: rules.Option{Word: word, Takes: rules.Figure, Default: usual, Help: help},
		Cell:   cell, Label: label, Gauge: true, Access: rules.Declarable | rules.Readable | rules.Settable,
	}
}

// A character's characteristics.
var (
	STR = characteristic(strength, "str", "STR", 7, "Strength; each characteristic is 7 by default")
	DEX = characteristic(dexterity, "dex", "DEX", 7, "Dexterity")
	END = characteristic(endurance, "end", "END", 7, "Endurance")
	INT = characteristic(intellect, "int", "INT", 7, "Intellect")
	EDU = characteristic(rules.AnyCell, "edu", "EDU", 7, "Education")
	SOC = characteristic(rules.AnyCell, "soc", "SOC", 7, "Social Standing")
	PSI = characteristic(rules.AnyCell, "psi", "PSI", 0, "Psionic Strength; 0 by default")

	characteristics     = []*rules.Stat{STR, DEX, END, INT, EDU, SOC, PSI}
	characteristicWords = []string{"str", "dex", "end", "int", "edu", "soc", "psi"}
)

var (
	upp = &rules.Stat{
		Option: rules.Option{Word: "upp", Takes: rules.Code, Hint: "HEX", Help: "STR, DEX, END, INT, EDU and SOC as six hex digits",
			Notation: rules.Notation{Needs: "six hex digits, such as 798A76"}},
		Access: rules.Declarable, Kept: rules.Nowhere, Covers: characteristics[:6], Get: profile,
	}
	spillStat = &rules.Stat{
		Option: rules.Option{Word: "spill", Takes: rules.Choice, Choices: characteristicWords[:2], Hint: "str|dex",
			Help: "where damage goes after END; the higher by default"},
		Cell: spill, Access: rules.Declarable | rules.Settable, Usual: higherOfStrAndDex, Show: rules.Unshown,
	}
)

func init() {
	*Character = rules.Kind{
		Word: "character", Phrase: "a character", Plural: "characters",
		Help:    "Declares a full Traveller character, on the players' side by default.",
		Example: "character Vera upp 798776 skill gun 2 armour 8 weapon gaussrifle",
		Side:    rules.Players,
		Seats:   true,
		Stats: slices.Concat(
			[]*rules.Stat{upp}, characteristics, []*rules.Stat{skills, rules.Armour(armour), rules.Carried, spillStat}, ammunitionStats, leaderStats),
		Armour: armour,

		Complete:   completeCharacter,
		Vigour:     vigour,
		FullVigour: func(c *rules.Combatant) int64 { return c.Max(STR) + c.Max(DEX) + c.Max(END) },
		Health: func(c *rules.Combatant) string {
			return fmt.Sprintf("STR %d DEX %d END %d", c.At(strength), c.At(dexterity), c.At(endurance))
		},
		Take:   takeWounds,
		Heal:   healWounds,
		Settle: settle,
		Kill: func(c *rules.Combatant) {
			for _, score := range []*rules.Stat{STR, DEX, END} {
				c.Put(score, 0)
			}
		},
		DiesOfWounds: true,
		Skill:        func(c *rules.Combatant, name string) int64 { return training(c, name).Total },
		Initiative:   initiativeWith(quickness),
		Arm:          arm,
	}
}

func completeCharacter(d *rules.Draft) error {
	if d.Gave(upp) {
		if err := readUPP(d); err != nil {
			return err
		}
	}
	if felled(d.Combatant) {
		return rules.Refuse(END.Word, "%s would start the fight down: END and one of STR and DEX are 0", d.Name())
	}
	loadWeapons(d.Combatant)
	return checkOwnSkills(d.Combatant)
}

// readUPP sets the characteristics that were not given one by one.
func readUPP(d *rules.Draft) error {
	code := d.Given.Value(&upp.Option)
	digits, err := strconv.ParseUint(code.Text(), 16, 32)
	if err != nil || len(code.Text()) != 6 {
		return rules.Refuse(upp.Word, "upp takes six hex digits, such as 798A76, not %s", code.Quoted())
	}
	for _, score := range slices.Backward(characteristics[:6]) {
		if !d.Gave(score) {
			d.Declare(score, int64(digits%16))
		}
		digits /= 16
	}
	if !d.Gave(spillStat) {
		d.Declare(spillStat, higherOfStrAndDex(d.Combatant))
	}
	return nil
}

// profile writes the full characteristics as a UPP. Past F it goes on through the alphabet.
func profile(c *rules.Combatant) rules.Value {
	const digits = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
	var code strings.Builder
	for _, score := range characteristics[:6] {
		code.WriteByte(digits[min(c.Max(score), int64(len(digits)-1))])
	}
	return rules.Text(code.String())
}

// higherOfStrAndDex returns the usual choice of spill: STR on a tie.
func higherOfStrAndDex(c *rules.Combatant) int64 { return rules.OneIf(c.Max(DEX) > c.Max(STR)) }

var scoreDMs = [...]int64{-3, -2, -2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3}

// DM returns the modifier for a characteristic's current score.
func DM(score int64) int64 {
	if uint64(score) > 15 {
		return 6*rules.OneIf(score > 0) - 3 // beyond either end of the table
	}
	return scoreDMs[score]
}

// modifier returns the DM of a characteristic's score, under its name.
func modifier(label string, score int64) rules.Mod { return rules.Mod{Name: label, Value: DM(score)} }

// better returns the higher of two modifiers: the first on a tie.
func better(first, second rules.Mod) rules.Mod {
	if second.Value > first.Value {
		return second
	}
	return first
}

func quickness(c *rules.Combatant) rules.Mod {
	return better(modifier("DEX", c.At(dexterity)), modifier("INT", c.At(intellect)))
}

// initiativeWith returns a roll for initiative, which is the Effect of an average check.
func initiativeWith(edge func(*rules.Combatant) rules.Mod) *rules.InitiativeDice {
	return &rules.InitiativeDice{Dice: plainCheck, Edge: edge, Offset: -average}
}
