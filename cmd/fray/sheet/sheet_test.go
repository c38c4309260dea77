package sheet_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"fray/cmd/fray/sheet"
	"fray/interp"
	"fray/lang"
)

func fixture(t testing.TB, name string) string {
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func tryImport(text string) (sheet.Result, error) {
	source, err := lang.Read("sheet", strings.NewReader(text))
	if err != nil {
		return sheet.Result{}, err
	}
	return sheet.Import(sheet.Options{}, source)
}

// mustImport imports a sheet, and plays the script.
func mustImport(t *testing.T, text string) sheet.Result {
	t.Helper()
	result, err := tryImport(text)
	if err != nil {
		t.Fatal(err)
	}
	play(t, result.Script)
	return result
}

func play(t *testing.T, script string) *interp.Game {
	t.Helper()
	game := interp.NewGame(interp.Disk, interp.Options{})
	if _, err := game.Enter(t.Context(), &lang.Source{Name: "script", Text: script}, nil); err != nil {
		t.Fatalf("%v\n%s", err, script)
	}
	return game
}

// statements returns a script without its comments, a statement to a line.
func statements(script string) string {
	var kept []string
	for line := range strings.Lines(strings.ReplaceAll(script, "\\\n    ", "")) {
		if line != "\n" && !strings.HasPrefix(line, "#") {
			kept = append(kept, line)
		}
	}
	return strings.TrimSpace(strings.Join(kept, ""))
}

var fixtures = map[string]struct{ want, comments, warnings []string }{
	"crew.txt": {
		want: []string{
			`weapon "Snub Gun" damage 3d6-3 range 10 magazine 6`,
			`character "Mara Quill" side enemies upp 8A7964 psi 3 armour 5 skill "Gun Cbt (slug)" 2 skill "Zero-G" 1 ` +
				`skill "J-o-T" 0 skill "Vacc Suit" 1 skill "Melee: Blade" 1 weapon "Snub Gun"`,
			`weapon Wrench damage 2d6+1 melee`,
			`character "Old Tobb" side enemies str 16 dex 6 end 12 int 5 edu 4 soc 3 skill Brawling 2 skill Recon 1 ` +
				`weapon gaussrifle weapon Wrench`,
			`character "Sister Ilm" side enemies upp 58ABC7 skill Medic 3 skill Admin 1 weapon fists`,
		},
		comments: []string{"Salvage crew", "Age 34", "Cr125,750", "medkit", "41yo Medic", "Cash: 125750"},
		warnings: []string{"sheet:9: Old Tobb: the sheet gives no damage for gauss rifle", "gave fists"},
	},
	"wiki.md": {
		want: []string{
			`use traveller`,
			`weapon "Laser Lance" damage 4d6+3 rof 3 ap 2 range 200 magazine 50 scope laser`,
			`weapon Hook damage 2d6 melee`,
			`character "Pell Varo" side enemies upp 6B9784 armour 4 reflec 10 skill "Gun Combat (Energy Weapons)" 2 ` +
				`skill "Tactics: Military" 1 weapon "Laser Lance" weapon Hook`,
			`weapon Bite damage 2d6+1 melee`,
			`animal "Dune Stalker" side enemies armour 3 hits 22 skill Melee 2 skill Recon 1 weapon Bite`,
		},
		comments: []string{"Species: Human", "Zero-G", "Speed: 9m", "Camouflaged"},
		warnings: []string{"sheet:18: Laser Lance: marked `laser`", "took it as an animal"},
	},
	"wardens.txt": {
		want: []string{
			`use rogue_trader`,
			`wargear "Slug Thrower" damage 1d10+2 type I pen 1 semi 2 full 6 magazine 18 reach 40`,
			`wargear "fire bombs" damage 1d10+3 type E reach 9 explosive`,
			`wargear "chain hook" damage 1d10+2 type R pen 2 melee tearing`,
			`explorer "Hold Reaver" side enemies ws 41 bs 29 strength 44 toughness 38 agility 33 wounds 14 armour 6 ` +
				`intelligence 21 perception 30 willpower 27 fellowship 12 unnatural_toughness 2 dodge_skill 43 ` +
				`weapon "Slug Thrower" weapon "fire bombs" weapon "chain hook"`,
			`wargear shiv damage 1d5+1 type R melee`,
			`explorer "Bilge Rat" side enemies ws 22 bs 25 strength 35 toughness 24 agility 39 wounds 6 weapon shiv`,
		},
		comments: []string{"Movement: 3/6/9/18", "Common Lore (Void, War)", "3 are carried"},
		warnings: []string{"sheet:8: chain hook: took the printed 1d10+6 to have the Strength bonus of 4", "took the body's, 6"},
	},
	"armoury.csv": {
		want: []string{
			`weapon "Rifle (imported)" damage 3d6+1 range 250 magazine 12`,
			`weapon Needler damage 4d6 rof 4 ap 3 range 200 magazine 40`,
			`weapon "Riot Gun" damage 2d6-1 rof 4 range 9`,
		},
		comments: []string{"Long, heavy and loud", "TL 12", "the same as the sword", "Hides a doorway"},
		warnings: []string{"sheet:2: Rifle: a different weapon", "sheet:4: Needler: its range", "took the burst, 4", "sheet:6: left out Smoke Pot"},
	},
	"mgt2e.json": {
		want: []string{
			`weapon Burner damage 3d6 rof 3 ap 2 range 60 magazine 20 skill "Gun Combat (slug)"`,
			`weapon Cosh damage 1d6+1 skill "Melee (bludgeon)" melee`,
			`character "Juno Park" side players upp A967B5 armour 6 skill Recon 0 skill "Gun Combat (slug)" 2 weapon Burner weapon Cosh`,
			`set "Juno Park" ammo 7 with Burner`,
			`set "Juno Park" end 2`,
		},
		comments: []string{"LCK 4", "homeworld Tern", "bulky", "Mortar", "Plate"},
		warnings: []string{"the sheet says armour 3, but what is equipped gives 6"},
	},
	"twodsix.json": {
		want: []string{
			`use traveller`,
			`weapon "Zip Gun" damage 2d6+1 rof 3 ap 1 range 15 magazine 8 skill "Slug Pistol"`,
			`character "Dock Tough" side enemies upp B78543 armour 2 skill "Slug Pistol" 1 weapon "Zip Gun"`,
			`set "Dock Tough" str 8`,
			`weapon Clamp damage 3d6 melee`,
			`robot Loader side enemies armour 5 hits 30 weapon Clamp`,
			`set Loader hits 12`,
		},
		comments: []string{"Lamp"},
		warnings: []string{"took it as an NPC", `sheet:9: Zip Gun: its damage is given as "2d6 + @mod"`},
	},
}

func TestEachLayout(t *testing.T) {
	for name, f := range fixtures {
		t.Run(name, func(t *testing.T) {
			result := mustImport(t, fixture(t, name))
			if got, want := statements(result.Script), strings.Join(f.want, "\n"); got != want {
				t.Errorf("got\n%s\nwant\n%s", result.Script, want)
			}
			for _, comment := range f.comments {
				if !strings.Contains(result.Script, comment) {
					t.Errorf("dropped %q from\n%s", comment, result.Script)
				}
			}
			for _, warning := range f.warnings {
				if !strings.Contains(fmt.Sprint(result.Warnings), warning) {
					t.Errorf("no warning %q among %v", warning, result.Warnings)
				}
			}
			if n := strings.Count(result.Script, "# Check: "); n != len(result.Warnings) {
				t.Errorf("%d comments for %d warnings", n, len(result.Warnings))
			}
			formatted, err := interp.Standard().Vocabulary().Format(&lang.Source{Text: result.Script})
			if err != nil || formatted != result.Script {
				t.Errorf("fmt gives %v\n%s", err, formatted)
			}
		})
	}
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	ways := map[string]func(string) string{
		"Windows":         replace("\n", "\r\n"),
		"old Mac":         replace("\n", "\r"),
		"trailing spaces": replace("\n", "  \n"),
		"mark":            func(text string) string { return "\ufeff" + text },
		"blank lines":     func(text string) string { return "\n\n" + text + "\n\n" },
		"code fence":      func(text string) string { return "```text\n" + text + "```\n" },
		".txt colours":    replace("Mesh (5)", "\x1b[32mMesh (5)\x1b[0m"),
		".json capitals":  replace(`"type": "weapon"`, `"type": "Weapon"`),
		"no last newline": strings.TrimSpace,
		"UTF-16": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		},
		".txt word processor": replace("-1", "–1", "-3", "−3", ": ", ":\u00a0"),
		".csv semicolons":     replace(",", ";"),
		".csv tabs":           replace(",", "\t"),
		".csv title":          func(text string) string { return "sep=,\nShip's locker,,,\n,,,\n" + text + ",,,\n" },
		".csv decimals":       replace(",12,", ",12.0,", ",40,", ",40.00,"),
	}
	for name, f := range fixtures {
		for way, save := range ways {
			if strings.HasPrefix(way, ".") && !strings.HasPrefix(way, filepath.Ext(name)) {
				continue
			}
			t.Run(name+" "+way, func(t *testing.T) {
				result := mustImport(t, save(fixture(t, name)))
				if statements(result.Script) != strings.Join(f.want, "\n") {
					t.Error(result.Script)
				}
			})
		}
	}
}

func TestShapes(t *testing.T) {
	const explorer = "Ork\nWS 30 BS 20 S 40 T 40 Ag 30\nWounds: 9\n"
	for _, c := range [][2]string{
		{"Ann\n786A9A", "character Ann side enemies upp 786A9A"},
		{"Name: Ann\nHomeworld: Tern A788899-C\nUPP: 786A9A", "character Ann side enemies upp 786A9A"},
		{"Ann (786A9A) Cr5000", "character Ann side enemies upp 786A9A weapon"},
		{"Ann\nAge 30  UPP 786A9A", "character Ann side enemies upp 786A9A"},
		{"Ann 786A9A\nBob 555555", "character Bob side enemies upp 555555"},
		{"Ann 786A9A\n\nAnn 555555", `character "Ann 2" side enemies upp 555555`},
		{"Ann STR 7, DEX 8, END 6, INT A, EDU 9, SOC 10", "character Ann side enemies upp 786A9A"},
		{"Ann\nStrength 7 (+0)\nDexterity 8\nEndurance 6\nIntellect 10\nEducation 9\nSocial Standing 10", "upp 786A9A"},
		{"Ann\nSTR\nDEX\nEND\nINT\nEDU\nSOC\n7\n8\n6\n10\n9\n10", "character Ann side enemies upp 786A9A"},
		{"Ann\n| STR | 7 | +0 |\n| DEX | 8 | +0 |\n| END | 6 | +0 |", "str 7 dex 8 end 6 weapon"},
		{"Name\tSTR\tDEX\tEND\nAnn\t7\t8\t6\nBob\t5\t4\t3", "character Bob side enemies str 5 dex 4 end 3"},
		{"Ann 786A9A\nStr 9 Dex 8 End 6", "upp 986A9A"},
		{"Ann 786A9A\nSkills: Athletics: Dexterity 1, Gun-1, Gun Combat-2", `skill "Athletics: Dexterity" 1 skill Gun 2 weapon`},
		{"Ann 786A9A\nSkills: Pilot-1,\nRecon-2\nArmour 8", "armour 8 skill Pilot 1 skill Recon 2"},
		{"Ann 786A9A\nWeapons: Cannon (TL 9) (1,200m, 2DD, Blast 6)", `weapon "Cannon (TL 9)" damage 2DD range 1200 blast 6`},
		{"Ann 786A9A\nWeapons: Stubber 3D AP 2 Auto 3", "weapon Stubber damage 3d6 rof 3 ap 2"},
		{"Ann 786A9A\nWeapons: Dagger (1D+2) or 2x Stun Grenade (3D, Stun)", `"Stun Grenade" damage 3d6 uses 2 stun thrown`},
		{"Robot\tHits\tSpeed\nSweeper\t12\t4m", "robot Sweeper side enemies hits 12"},
		{"Weapon\tRange (km)\tDamage\nMortar\t1,5\t5D", "weapon Mortar damage 5d6 range 1500"},
		{"Name,Class,RoF,Dam,Pen\nHand Flamer,Pistol,S/-/-,1d10+4 E,2", `"Hand Flamer" damage 1d10+4 type E pen 2 pistol`},
		{"Ork\nWS BS S T Ag\n30 -- 40 (8) 45 30", "bs 0 strength 40 toughness 45 agility 30 unnatural_toughness 2"},
		{explorer + "Weapons: Choppa (1d10+1 R)", "Choppa damage 1d10+1 type R melee"},
		{explorer + "Traits: Unnatural Strength (x2)\nWeapons: Choppa (1d10+9 R)", "Choppa damage 1d10+1 type R melee"},
		{explorer + "Weapons: Choppa (1d10+6† R;\nPen 2)", "Choppa damage 1d10+2 type R pen 2 melee"},
		{"Ann\nSTR 8 INT 9 SKILLS\nDEX 10 EDU 7 Recon 2, Melee\nEND 9 SOC 5 (blade) 3", `upp 8A9975 skill Recon 2 skill "Melee (blade)" 3`},
		{"Ann 786A9A\nSword, Pistol", `weapon sword weapon "pistol"`},
		{explorer + "Armour: Head 2, Body 5", "armour 5"},
		{explorer + "Armour: Flak (All 3)\nFate Points: 2", "armour 3 fate 2"},
	} {
		t.Run(c[0], func(t *testing.T) {
			if got := mustImport(t, c[0]).Script; !strings.Contains(statements(got), c[1]) {
				t.Errorf("want %s in\n%s", c[1], got)
			}
		})
	}
}

func TestFaultsNameTheLineAndTheCause(t *testing.T) {
	for _, c := range [][2]string{
		{"", "sheet:1:1: nothing to import"},
		{"Tern A788899-C\nCr 125750", "sheet:1:1: nothing to import"},
		{"Name,Damage\n", "nothing to import"},
		{`{"name": "Kite", "type": "spacecraft", "system": {}}`, "nothing to import: left out Kite"},
		{"Ann\nUPP: 786A9\nStr 7 Dex 8 End 6", `sheet:2:1: cannot read "786A9" as a UPP`},
		{"Al 786A9A\n\n# Bo\n|STR|DEX|END|INT|\n|-|-|-|-|\n|8|10|7|\nWeapons: Blade (2D)", "sheet:6:1: cannot match this row"},
		{"Ork\nWS BS S T\n30 20 4O 40\nWounds: 9", "sheet:3:1: cannot match this row"},
		{"Ann\nStr 7", "sheet:2:1: this is too few characteristics"},
		{"\nAnn\nStr 0 Dex 8 End 0", "sheet:2:1: Fray cannot declare Ann: Ann would start the fight down"},
		{"Ork\nWS 30 BS 20 S 40\nWounds: many", `sheet:3:1: cannot read "many" as a number of wounds`},
		{"Ann 786A9A\nRen\xe9e 555555", "sheet:2:4: this is not UTF-8"},
		{"Name,Damage\nGun,3x6", `sheet:2:1: cannot read "3x6" as the damage of Gun`},
		{"Name,Damage,RoF\nGun,3d6,04-Jan", "sheet:2:1: the rate of fire of Gun, 04-Jan, looks like a date"},
		{"Name,Damage,Range\nGun,3d6,1.200", "sheet:2:1: the range 1.200 of Gun could be read two ways"},
		{"Name,Damage\n\nGun, big,3d6", "sheet:3:1: this row has 3 cells"},
		{"Name,Damage\n,3d6", "sheet:2:1: this row has damage, but no name"},
		{"Name,Damage,Notes\nGun,3d6,\"big\nAxe,2d6,", "sheet:2:1: a quote in this row is not closed"},
		{"{\"name\": \"Ann\",\n\"type\": ", "sheet:2:7: this JSON stops short"},
		{`{"type": "npc", "system": {}, "_stats": {"systemId": "dnd5e"}}`, "Foundry's dnd5e system"},
		{"{\"name\": \"Ox\", \"type\": \"animal\",\n\"system\": {\"hits\": {\"max\": \"lots\"}}}", "sheet:2:33: hits.max of Ox must be a whole number"},
		{"Ann 786A9A\n" + strings.Repeat("Str 7 ", 2000), "sheet:2:1: this line is too long"},
		{strings.Repeat("x", sheet.MaxSize+1), "the limit is 4 MB"},
	} {
		if _, err := tryImport(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.60q: got %v, want %s", c[0], err, c[1])
		}
	}
}

func TestNamesStayText(t *testing.T) {
	for written, want := range map[string]string{
		`Al \"Ace\" {1d6} \\`:  `Al "Ace" {1d6} \`,
		`Al\nremove Bob # x`:   "Al remove Bob # x",
		`Al\u001b[2J\u202e ”;`: "Al\ufffd[2J\ufffd ”;",
		"attack":               "attack",
		"side":                 "side",
		"2d6":                  "2d6",
	} {
		text := fmt.Sprintf(`{"name": "%s", "type": "npc", "system": {"notes": "%[1]s", "characteristics": {"STR": {"value": 7}},
			"damage": {"STR": {"value": 1}}}, "items": [{"name": "%[1]s", "type": "weapon", "system": {"damage": "1d6"}}]}`, written)
		game := play(t, mustImport(t, text).Script)
		c := game.Knowledge().Find(want)
		if c == nil || c.Name() != want || c.Weapons()[0].Name != want || game.World().Len() != 1 {
			t.Errorf("%s did not become %s", written, want)
		}
	}
}

func TestAWeaponChangesNobodyElses(t *testing.T) {
	text := "Ann 777777\nWeapons: Blade (2D), Rifle (5D)\n\nBob 777777\nWeapons: Blade (3D)\n\nCy 777777\nWeapons: blade (2D)"
	game := play(t, mustImport(t, text).Script+"character Dee")
	for name, want := range map[string]string{
		"Ann": "weapon Blade damage 2d6 melee",
		"Bob": `weapon "Blade (Bob)" damage 3d6 melee`,
		"Cy":  "weapon Blade damage 2d6 melee",
		"Dee": "weapon rifle damage 3d6 range 200 magazine 10",
	} {
		if got := game.Language().Declaration(game.Knowledge().Find(name).Weapons()[0]); got != want {
			t.Errorf("%s has %s, want %s", name, got, want)
		}
	}
}

func TestAPasteMindsTheGame(t *testing.T) {
	known := play(t, "weapon Blade damage 1d6 melee; player Ann").Knowledge()
	script, err := sheet.Pasted("Ann 786A9A\nWeapons: Blade (2D)", known)
	want := `weapon "Blade (Ann 2)" damage 2d6 melee` + "\n" + `character "Ann 2" side enemies upp 786A9A weapon "Blade (Ann 2)"`
	if err != nil || statements(script) != want {
		t.Errorf("got %v\n%s", err, script)
	}
	for _, slip := range []string{"character Bo upp 786A9A skil gun 2", "charcter Bo upp 786A9A", "Ann str 5 dex 4 end 3", "Bo atack Ann"} {
		if script, err := sheet.Pasted(slip, known); script != "" || err != nil {
			t.Errorf("%s was taken for a stat block", slip)
		}
	}
}

func TestABlockPastedTwiceSharesItsWeapons(t *testing.T) {
	game := play(t, "weapon Blade damage 2d6 melee; weapon Spiker damage 3d6 range 9")
	script, err := sheet.Pasted("Ann 786A9A\nWeapons: Blade (2D), Spiker", game.Knowledge())
	if want := "character Ann side enemies upp 786A9A weapon Blade weapon Spiker"; err != nil || statements(script) != want {
		t.Errorf("got %v\n%s", err, script)
	}
}

func TestFiguresAsSpreadsheetsWriteThem(t *testing.T) {
	const header = "Name;Damage;Range;RoF;Magazine\n"
	result := mustImport(t, header+"Gun;3D;1\u00a0200;3.0;1\u00a0500")
	if got := statements(result.Script); got != "weapon Gun damage 3d6 rof 3 range 1200 magazine 1500" || result.Warnings != nil {
		t.Errorf("got %s", result.Script)
	}
	for _, cell := range []string{"#REF!", "1.2E+03", "about 50", "５０"} {
		if result := mustImport(t, header+"Gun;3D;"+cell+";;"); !strings.Contains(fmt.Sprint(result.Warnings), "cannot read the range") {
			t.Errorf("a range of %s gave %s", cell, result.Script)
		}
	}
	hostile := strings.Replace(fixture(t, "twodsix.json"), `"disposition": -1`, `"disposition": -1.0`, 1)
	if script := mustImport(t, hostile).Script; !strings.Contains(script, `"Dock Tough" side enemies`) {
		t.Errorf("got %s", script)
	}
}
