package table

import (
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fray/interp"
	"fray/lang"
	"fray/rules"
	"fray/scripts"
)

const party = `character Vera upp 798776 skill gun 2 armour 8 weapon gaussrifle weapon grenade player
squad Marines level 3 size 3
`

func gameOf(t testing.TB, script string) *interp.Game {
	t.Helper()
	game := interp.NewGame(interp.Disk, interp.Options{Seed: 1})
	enter(t, game, script)
	return game
}

func enter(t testing.TB, game *interp.Game, text string) {
	t.Helper()
	if _, err := game.Enter(t.Context(), &lang.Source{Name: interp.PromptName, Text: text}, func(rules.Event) {}); err != nil {
		t.Fatalf("%s\n%v", text, err)
	}
}

func warband(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("../../../../scripts/bench/warband.fray")
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(string(text), "fight\n")
}

// values reads "name=value" pairs.
func values(pairs ...string) url.Values {
	sent := url.Values{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		sent.Add(name, value)
	}
	return sent
}

func written(game *interp.Game, name string, sent url.Values) (string, error) {
	return sceneOf(game.Knowledge()).statementFor(name, sent)
}

func TestFormsWriteStatementsThatPlay(t *testing.T) {
	const own = "kind cat { stat lives = 9; stat bite = dice(1d4); stat shy = true; stat coat = \"tabby\"; stat toys = [1] }\ncat Tom\n"
	for _, c := range []struct {
		form string
		sent []string
		want string
	}{
		{"add", []string{"kind=squad", "name=Red Team", "o.level=2", "o.size=1d3 + 1", "o.damage=3d6 - 1"},
			`squad "Red Team" level 2 size 1d3+1 damage 3d6-1`},
		{"add", []string{"kind=character", "name=side", "o.upp=9A8776", "o.skill=gun", "o.skill.count=2", "o.skill=", "o.skill.count=",
			"o.weapon=shotgun", "o.weapon=smg", "o.player=true"},
			`character "side" upp 9A8776 skill gun 2 weapon "shotgun" weapon smg player`},
		{"add", []string{"kind=goons", "name=Mob", "copies=2", "o.size=10", "o.soldiers=true", "o.armour=flak"},
			`goons "Mob 1", "Mob 2" size 10 soldiers armour flak`},
		{"add", []string{"kind=cat", "name=<b>", "o.bite=2d4", "o.shy=false", "o.coat=7", "o.toys=2, ball"},
			`cat "<b>" bite 2d4 shy false coat "7" toys [2, "ball"]`},
		{"hand", []string{"who=Marines", "verb=damage", "o.amount=17,2d6", "o.ap=4", "o.by=Vera"}, "damage Marines 17, 2d6 ap 4 by Vera"},
		{"hand", []string{"who=Vera", "verb=heal"}, "heal Vera"},
		{"hand", []string{"who=Vera", "verb=tag", "o.text=skip", "o.dm=-2", "o.skip=true"}, `tag Vera "skip" dm -2 skip`},
		{"hand", []string{"who=Vera", "verb=tag", `o.text=a"; remove Vera; say "{1}`}, `tag Vera "a\"; remove Vera; say \"\{1}"`},
		{"hand", []string{"who=Vera", "verb=remove"}, "remove Vera"},
		{"change", []string{"who=Vera", "was.o.str=7", "o.str=5", "was.o.dex=9", "o.dex=9", "was.o.player=true", "was.o.initiative=0", "o.initiative=-2"},
			"set Vera str 5; set Vera player false; set Vera initiative -2"},
		{"change", []string{"who=Vera", "was.o.skill=gun", "was.o.skill.count=2", "o.skill=gun", "o.skill.count=3",
			"was.o.weapon=grenade", "o.weapon=smg", "was.o.ammo.gaussrifle=100", "o.ammo.gaussrifle=8"},
			"set Vera skill gun 3; set Vera weapon grenade false; set Vera weapon smg; set Vera ammo 8 with gaussrifle"},
		{"change", []string{"who=Marines", "o.hp=6/2", "o.damage=5d6", "o.side=Navy"},
			`set Marines damage 5d6; set Marines hp "6/2"; set Marines side Navy`},
		{"change", []string{"who=Tom", "o.bite=1d8+1", "was.o.shy=true", "was.o.toys=1"},
			"set Tom bite 1d8+1; set Tom shy false; set Tom toys []"},
		{"initiative", []string{"result.Vera=-2", "result.Marines=4", "ambush=players"}, "initiative Vera -2, Marines 4 ambush players"},
		{"act", []string{"actor=Vera", "move=burst gaussrifle", "target=Marines", "o.rolls=6 4", "o.cover=true", "o.for=14"},
			"Vera burst Marines with gaussrifle cover rolls 6 4 for 14"},
		{"act", []string{"actor=Vera", "move=check", "o.subject=medic", "o.vs=10"}, "Vera check medic vs 10"},
		{"act", []string{"actor=Marines", "move=attack", "target=Vera"}, "Marines attack Vera"},
	} {
		t.Run(c.want, func(t *testing.T) {
			game := gameOf(t, party+own)
			got, err := written(game, c.form, values(c.sent...))
			if got != c.want || err != nil {
				t.Fatalf("got %s, %v", got, err)
			}
			enter(t, game, got)
		})
	}
}

func TestFormsRefuseWhatIsNoValue(t *testing.T) {
	game := gameOf(t, party)
	for _, c := range []struct {
		form string
		sent []string
		want string
	}{
		{"hand", []string{"who=Vera", "verb=damage", "o.amount=1; remove Vera"}, "Amount needs a whole number"},
		{"hand", []string{"who=Vera", "verb=damage", "o.amount=1 ap 9"}, "Amount needs a whole number"},
		{"hand", []string{"who=Vera", "verb=damage"}, "Amount is needed"},
		{"hand", []string{"who=Vera", "verb=tag", "o.text=a\nremove Vera"}, "Text needs plain text on one line"},
		{"hand", []string{"who=Vera", "verb=say 1; heal"}, "cannot be done to Vera"},
		{"hand", []string{"who=Bob", "verb=heal"}, "Bob is not in the game"},
		{"add", []string{"kind=squad", "name=A", "copies=51"}, "Copies needs a number from 1 to 50"},
		{"add", []string{"kind=character", "name=A", "o.upp=777777 player"}, "UPP needs letters and digits"},
		{"add", []string{"kind=character", "name=A", "o.skill=gun"}, "Skill needs a whole number after gun"},
		{"change", []string{"who=Vera", "was.o.str=7", "o.str=7"}, "nothing has been changed"},
		{"act", []string{"actor=Vera", "move=burst gaussrifle", "target=Marines", "o.rolls=6 4; undo"}, "Dice rolled needs the faces"},
		{"act", []string{"actor=Vera", "move=burst gaussrifle", "target=Bob"}, "choose a target"},
		{"act", []string{"actor=Vera", "move=burst grenade", "target=Marines"}, "Vera cannot do that"},
	} {
		if got, err := written(game, c.form, values(c.sent...)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v gave %q, %v; want %s", c.sent, got, err, c.want)
		}
	}
}

var awkwardText = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{`"`, `\`, "{", "}", ";", "#", "\n", " ", "“", "”", "'", ",", "$x", "(", "d6", "1", "-", "<b>", "é",
		"remove Vera", "undo", "side", "skip", "rounds", "true", "if", "attack", "last", "round", "player", "Vera", "n", "all"}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 4).Draw(t, "pieces"), "")
})

func TestAnyFieldOfAnyFormStaysOneStatement(t *testing.T) {
	game := gameOf(t, party+"goons Mob size 9\nstat toys = [1]\nstat coat = \"\"")
	s := sceneOf(game.Knowledge())
	starts := []struct {
		form string
		sent []string
	}{
		{"add", []string{"kind=character", "name=A"}},
		{"add", []string{"kind=goons", "name=A", "o.size=1"}},
		{"hand", []string{"who=Vera", "verb=damage", "o.amount=1"}},
		{"hand", []string{"who=Mob", "verb=tag", "o.text=a"}},
		{"change", []string{"who=Marines"}},
		{"change", []string{"who=Vera"}},
		{"initiative", nil},
		{"export", []string{"file=a"}},
	}
	rapid.Check(t, func(t *rapid.T) {
		start := rapid.SampledFrom(starts).Draw(t, "form")
		sent := values(start.sent...)
		f, _ := forms[start.form](s, sent)
		filled := rapid.SampledFrom(slices.Concat(f.Fields, f.More)).Draw(t, "field")
		sent.Set(filled.Name, awkwardText.Draw(t, "text"))
		sent.Set(filled.Name+".count", "1")
		statement, err := f.statement(sent)
		if err != nil {
			return
		}
		if script := s.words.Parse(&lang.Source{Text: statement}, lang.Prompt); len(script.Stmts)+len(script.Errors) != 1 {
			t.Fatalf("%s is %d statements: %v", statement, len(script.Stmts), script.Errors)
		}
	})
}

func TestNamesAndTagsArriveAsTyped(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		text := strings.TrimSpace(awkwardText.Draw(t, "text"))
		if text == "" || text == "Vera" || strings.Contains(text, "\n") {
			return
		}
		game := gameOf(outer, party)
		for _, step := range []struct {
			form string
			sent url.Values
		}{
			{"add", values("kind=squad", "name="+text, "o.level=1", "o.size=2")},
			{"hand", values("who="+text, "verb=tag", "o.text="+text)},
			{"act", values("actor="+text, "move=attack", "target=Vera")},
			{"act", values("actor=Marines", "move=attack", "target="+text)},
		} {
			statement, err := written(game, step.form, step.sent)
			if err == nil {
				_, err = game.Enter(outer.Context(), &lang.Source{Name: interp.PromptName, Text: statement}, nil)
			}
			if err != nil {
				t.Fatalf("%s: %v", statement, err)
			}
		}
		if added := game.World().Get(2); game.World().Len() != 3 || added.Name() != text || added.Tags()[0].Text != text {
			t.Fatalf("%q arrived as %q", text, added.Name())
		}
	})
}

// asOpened returns what a browser sends for a form that has not been touched.
func asOpened(f *form) url.Values {
	sent := url.Values{"who": f.Fixed["who"]}
	for _, each := range slices.Concat(f.Fields, f.More) {
		for name, rows := range map[string][]row{each.Name: each.Rows, "was." + each.Name: each.Was} {
			for _, r := range rows {
				sent.Add(name, r.Value)
				sent.Add(name+".count", r.Count)
			}
		}
	}
	return sent
}

func TestEveryKindOfEveryLibraryHasACardAndForms(t *testing.T) {
	for _, library := range scripts.Libraries() {
		game := gameOf(t, "use "+library)
		for _, kind := range game.World().Rulebook().Kinds {
			t.Run(library+"/"+kind.Word, func(t *testing.T) {
				name := "A " + kind.Word
				add, err := written(game, "add", values("kind="+kind.Word, "name="+name, "o.level=1", "o.size=2"))
				if err != nil {
					t.Fatal(err)
				}
				enter(t, game, add)
				s, who := sceneOf(game.Knowledge()), game.Knowledge().Find(name)
				if c := cardOf(who); c.Summary() == "" {
					t.Errorf("the card has no health: %+v", c)
				}
				if a := s.actionOf(who, nil); len(a.Attacks) == 0 {
					t.Error("it has no attack")
				}
				checkSettingsAsTheyAre(t, game, name)
			})
		}
	}
}

// checkSettingsAsTheyAre sees that an untouched form changes nothing, and that each figure on it can be set to what it shows.
func checkSettingsAsTheyAre(t *testing.T, game *interp.Game, name string) {
	f, _ := changeForm(sceneOf(game.Knowledge()), values("who="+name))
	sent := asOpened(f)
	if statement, err := f.statement(sent); err == nil {
		t.Errorf("an untouched form gives %s", statement)
	}
	for key := range sent {
		if strings.HasPrefix(key, "was.") {
			delete(sent, key)
		}
	}
	statement, err := f.statement(sent)
	if err != nil {
		t.Fatal(err)
	}
	enter(t, game, statement)
}

func TestMovesAreThoseThatTheRulesTake(t *testing.T) {
	game := gameOf(t, party+"character Bob\nsquad Dead level 1 size 1; damage Dead 99\ngoons Mob size 5 side enemies")
	a := sceneOf(game.Knowledge()).actionOf(game.Knowledge().Find("Vera"), nil)
	var keys []string
	for _, m := range a.Attacks {
		keys = append(keys, m.Key)
	}
	for key, want := range map[string]bool{"attack gaussrifle": true, "auto gaussrifle": true, "blast grenade": true, "burst grenade": false} {
		if slices.Contains(keys, key) != want {
			t.Errorf("%s offered: want %t in %v", key, want, keys)
		}
	}
	likely, unlikely := a.TargetsThat(false), a.TargetsThat(true)
	if len(likely) != 1 || likely[0].Name != "Marines" || !likely[0].Chosen || len(unlikely) != 1 || unlikely[0].Name != "Bob" {
		t.Errorf("targets: %v and %v; want Marines, then Bob, and neither the fallen nor goons", likely, unlikely)
	}
}

func TestCards(t *testing.T) {
	game := gameOf(t, party+warband(t)+`set Marines hp "6/2"; tag Vera Pinned dm -2 rounds 2; set Vera ammo 7
		Marines attack Vera dodge total 2; damage Archers 13`)
	find := func(name string) card { return cardOf(game.Knowledge().Find(name)) }
	if got, want := find("Marines").Blocks, []block{{"6", well}, {"2", low}, {}}; !slices.Equal(got, want) {
		t.Errorf("blocks %v, want %v", got, want)
	}
	vera := find("Vera")
	if vera.Blocks != nil || vera.Weapons[0].Now != 7 || vera.Chips[0] != (chip{"Pinned", "DM -2, 2 rounds"}) {
		t.Errorf("%+v", vera)
	}
	if !slices.Contains(find("Ash").Figures, "ac 17") {
		t.Errorf("a script's stat is not among %v", find("Ash").Figures)
	}
	// 13 damage fells two mooks of 6.
	if blocks := find("Archers").Blocks; len(blocks) != 10 || blocks[7].Level != well || blocks[8].Level != "" {
		t.Errorf("blocks %v, want 8 of 10", blocks)
	}
}

func TestAScriptsStatIsInPlainWordsOnItsCard(t *testing.T) {
	game := gameOf(t, `stat dodge_skill = 0; stat code_name = ""; character Vera dodge_skill 35 code_name "red_fox"`)
	expectIn(t, strings.Join(cardOf(game.Knowledge().Find("Vera")).Figures, "; "), "dodge skill 35", "code name red_fox")
}

// hints returns what each field of a form shows while it is empty, by its label.
func hints(t *testing.T, script, name string, pairs ...string) map[string]string {
	f, err := sceneOf(gameOf(t, script).Knowledge()).form(name, values(pairs...))
	if err != nil {
		t.Fatal(err)
	}
	shown := map[string]string{}
	for _, each := range slices.Concat(f.Fields, f.More) {
		switch {
		case name == "initiative":
			shown[each.Label] = each.Help
		case each.Required:
			shown[each.Label] = "needed"
		case each.Choices != nil:
			shown[each.Label] = each.Choices[0].Label
		default:
			shown[each.Label] = each.Placeholder
		}
	}
	return shown
}

func expectHints(t *testing.T, shown, want map[string]string) {
	t.Helper()
	for label, hint := range want {
		if got, ok := shown[label]; !ok || got != hint {
			t.Errorf("%s shows %q, want %q", label, got, hint)
		}
	}
}

func TestTheAddFormShowsAScriptedKindsDefaults(t *testing.T) {
	const kinds = `use extras
		kind mob like squad level 2 hp 1d6 + 3 weapon rifle
		kind scout like character dex 9 skill recon 2 skill gun 1`
	for kind, want := range map[string]map[string]string{
		"extra":    {"Fighting": "6", "Parry": "worked out", "Shooter": "(no)", "Limit": "1", "Side": "enemies"},
		"wildcard": {"Fighting": "8", "Spirit": "6", "Limit": "4", "Side": "players"},
		"mob":      {"Level": "2", "Size": "needed", "HP": "worked out", "Weapon": "(rifle)"},
		"scout":    {"Str": "7", "Dex": "9", "Skill": "recon 2, gun 1", "Side": "players"},
	} {
		expectHints(t, hints(t, kinds, "add", "kind="+kind), want)
	}
}

func TestTheInitiativeFormSaysWhatEachRolls(t *testing.T) {
	expectHints(t, hints(t, party+"player Bob; use extras; extra Gun", "initiative"),
		map[string]string{"Vera": "2d6 + 1 DEX − 8", "Bob": "2d6 − 8", "Marines": "2d6 + 3 level − 8", "Gun": ""})
	expectHints(t, hints(t, "player Bob; goons Cult size 3 side enemies", "initiative"), map[string]string{"Bob": "1d10 + 3"})
}
