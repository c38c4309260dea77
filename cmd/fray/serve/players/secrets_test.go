package players

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fray/cmd/fray/serve/live"
	"fray/interp"
	"fray/interp/event"
	"fray/interp/session"
	"fray/rules"
)

// In these games all secret text has Zz in it, and each enemy is Foe and some letters. Every figure of an enemy's
// has four digits, as do the party's damage and the targets of rolls. The party's own figures are small.
const secretRules = `
use mooks
use extras
# Zzcomment
stat ac = 12
stat zzgrudge = "Zzstat"
weapon Cannon damage 2d6+2100 rof 3
weapon ZzBlade damage 1d6 melee
wargear Lance damage 1d10+2100
rule wound_cap 1
table ZzTable($who) on 1d6 { 1..2: "Zzrow"; 3..4 { say "Zzrow {$who}" }; 5..6 { tag $who ZzShaken rounds 1 } }
rule ZzAim before attack { this.dm += 1; say "Zzsay {$me} {$foe}"; roll 1d6 >= 3 as "attack" by $me }
rule ZzPlate before damage if $me.side != "players" { this.armour += 1001 }
rule ZzNerve after damage if $me.side != "players" and $me.standing { ZzTable($me) }
rule ZzMark after attack if $foe.side == "players" and $foe.standing { tag $foe "marked by {$me}" rounds 1 }
rule ZzLuck before miss if $me.side == "players" { if ask($me, "Zzask?", true) { this.again = true } }
verb hex $foe { roll 1d6 + 3000 >= 3003 as "Zzlabel" by $me; say "Zzhex"; if last.success { damage $foe 2 } }
kind zzbeast like character skill melee 1 side enemies {
  stat hits = 7000
  stat vigour is $me.hits
  damage { $me.hits -= this.through; say "Zzhowl" }
}
character Vera skill gun 2 armour 12 weapon Cannon
explorer Hax wounds 60 weapon Lance
adventurer Ash hp 90 harm 1d8+2100
wildcard Red toughness 90
player Bob
character ZzGhost skill melee 1 armour 9000 weapon ZzBlade side ZzCabal
tag ZzGhost Hidden
every round { say "Zzround"; roll 3d6 }
when round == 2 { say "Zztrigger"; squad FoeLate level 1 size 2 hp 6000 }
`

// Each declaration comes with whom of the party it can fight.
var foeKinds = []struct{ declaration, rival string }{
	{"squad %s level 1 size 3 hp 5000 armour 1002", "Vera"},
	{"character %s armour 1003 side ZzCabal", "Vera"},
	{"zzbeast %s armour 1004", "Vera"},
	{"goons %s size 2600 side enemies", "Hax"},
	{"explorer %s wounds 8000 armour 1005 side enemies", "Hax"},
	{"mooks %s size 2 each 4000 ac 15 harm 1", "Ash"},
	{"extra %s toughness 1006 limit 3000 harm 1d2", "Red"},
	{"player %s side enemies", "Vera"},
}

// In these, FOE is an enemy, OTHER is another, and RIVAL is one of the party.
var (
	plays = []string{
		"FOE attack RIVAL", "FOE attack Bob", "RIVAL attack FOE", "RIVAL attack FOE", "Vera auto FOE, OTHER",
		"FOE attack RIVAL dm -1200", "Vera attack FOE vs 1300", "FOE attack OTHER", "FOE hex RIVAL", "RIVAL hex FOE",
		"damage FOE 1100", "damage FOE 3300 by RIVAL", "damage RIVAL 1 by FOE", "heal FOE 1400", "heal RIVAL", "FOE reload",
		"ZzGhost attack Vera", "ZzGhost hex Bob", "Vera attack ZzGhost", "ZzGhost attack FOE", "damage FOE 2500 by ZzGhost",
		"tag FOE Hidden", "tag FOE Hidden", "tag FOE Hidden rounds 1", "untag FOE Hidden", "tag FOE Shown", "untag FOE Shown",
		"quietly { tag FOE Hidden }; FOE attack RIVAL; quietly { untag FOE Hidden }",
		"set FOE size 2", "set FOE status dead", "withdraw FOE", "set FOE status standing", "remove FOE",
		"FOE lead OTHER", "Vera confuse FOE", "tag FOE ZzAsleep skip rounds 1", "plan FOE { $me hex Bob }",
		"initiative", "next", "go", "go", "fight rounds 1", "ceasefire", "undo", "undo 2", "redo",
	}
	asides = []string{
		`say "Zzsay {FOE}"`, "roll 1d6 + 4000", `roll 2d6 >= 7 as "Zzroll" by RIVAL`, "FOE check zzstealth", "odds RIVAL attack FOE",
		"status", "show FOE", "rules", "why", "ZzTable(FOE)", "FOE zzslip", "expect FOE.size == 4321", "tag FOE ZzNote",
		"set FOE armour 1500", `set Vera zzgrudge "Zz{FOE}"`, "set FOE side ZzCabal", "heal ZzGhost", "damage ZzGhost 9001",
	}
)

type randomGame struct {
	*evening
	random *rand.Rand
	rivals map[string]string // of each enemy
	made   int
}

func (g *randomGame) pick(from []string) string { return from[g.random.IntN(len(from))] }

// declaration returns an enemy with a new name or, having removed them, another's.
func (g *randomGame) declaration(reuse bool) string {
	g.made++
	name, removal := fmt.Sprintf("Foe%[1]c%[1]c%[2]c%[2]c", 'a'+g.made/26, 'a'+g.made%26), ""
	if reuse {
		name = g.anyFoe()
		removal = "remove " + name + "; "
	}
	kind := foeKinds[g.random.IntN(len(foeKinds))]
	g.rivals[name] = kind.rival
	return removal + fmt.Sprintf(kind.declaration, name)
}

func (g *randomGame) anyFoe() string { return g.pick(slices.Sorted(maps.Keys(g.rivals))) }

func (g *randomGame) fill(pattern string) string {
	foe := g.anyFoe()
	return strings.NewReplacer("FOE", foe, "OTHER", g.anyFoe(), "RIVAL", g.rivals[foe]).Replace(pattern)
}

// step plays one entry, which may well be refused, and returns it.
func (g *randomGame) step() (text string) {
	switch n := g.random.IntN(12); {
	case n < 2:
		text = g.fill(g.pick(asides))
		before := g.served()
		if g.try(text); g.served() != before {
			g.Errorf("the players can tell of `%s`", text)
		}
		return text
	case n == 2:
		text = g.declaration(g.random.IntN(3) == 0)
	case n == 3:
		text = g.fill(g.pick(plays)) + "; " + g.fill(g.pick(plays))
	default:
		text = g.fill(g.pick(plays))
	}
	g.try(text)
	return text
}

// auditor works out from the GM's own events, with none of the screen's code, whose names the players may have been told.
type auditor struct {
	running []string
	entries [][]string
}

func (a *auditor) Began(int) { a.running = nil }

var noteOfAction = regexp.MustCompile(`^(\w+) reloads|^\w+ confuses \d+ of (\w+)|^\d+ hits? on (\w+)`)

func (a *auditor) Happened(happened rules.Event, game *interp.Game) {
	var involved []string
	switch e := happened.(type) {
	case rules.Attacked:
		involved = append(involved, e.Actor)
		involved = append(involved, e.Targets...)
	case event.Acted:
		involved = append(involved, e.Actor)
		involved = append(involved, e.Targets...)
	case rules.Noted:
		involved = noteOfAction.FindStringSubmatch(e.Text)
		if strings.Contains(e.Text, " on ") && involved != nil {
			involved = append(involved, sourceOf(game.World()))
		}
	}
	a.allow(game.World(), involved)
}

func sourceOf(w *rules.World) string {
	if source := w.InProgress()[0].Source(); source != nil {
		return source.Name()
	}
	return ""
}

func (a *auditor) allow(w *rules.World, involved []string) {
	for id := range rules.ID(w.Len()) {
		c := w.Get(id)
		inView := c.Has("Shown") || slices.Contains(involved, c.Name())
		if inView && !c.Has("Hidden") && c.Status() != rules.Gone {
			a.running = append(a.running, c.Name())
		}
	}
}

func (a *auditor) Played(index int, entry session.Heard) {
	a.allow(entry.Game.World(), nil)
	a.entries = append(a.entries[:index], a.running)
}

func (a *auditor) Settled(view *live.View) { a.entries = a.entries[:view.Played] }

var (
	secretText  = regexp.MustCompile(`(?i).{0,60}(zz|hidden\b[^>]|shown).{0,30}`)
	foeName     = regexp.MustCompile(`Foe\w+`)
	foesFigure  = regexp.MustCompile(`.{0,60}(\d{4}|\d,\d{3}).{0,30}`)
	foeCardHTML = regexp.MustCompile(`<li class="who camp-foe.*?</li>`)
)

// audit returns what the players have been served and should not have been.
func (g *randomGame) audit(a *auditor, figures bool) (leak string) {
	served := strings.ReplaceAll(g.served(), " hidden>", ">") // the attribute
	if strings.Contains(strings.ToLower(served), "zz") || strings.Contains(served, "Hidden") || strings.Contains(served, "Shown") {
		return secretText.FindString(served)
	}
	allowed := slices.Concat(a.entries...)
	for _, name := range foeName.FindAllString(served, -1) {
		if !slices.Contains(allowed, name) {
			return name
		}
	}
	cards := g.cards()
	if len(cards) != len(g.inView()) {
		return fmt.Sprintf("the cards %q for %q", cards, g.inView())
	}
	for c := range g.game.View().Copy().World().Everyone {
		isItsCard := func(card string) bool { return strings.HasPrefix(card, c.Name()) }
		if c.Has("Hidden") && c.Status() != rules.Gone && slices.ContainsFunc(cards, isItsCard) {
			return "a card for " + c.Name()
		}
	}
	if figures {
		return ""
	}
	for _, card := range texts(foeCardHTML, served) {
		if strings.ContainsAny(card, "0123456789") {
			return card
		}
	}
	if fourDigits.MatchString(served) {
		return foesFigure.FindString(served)
	}
	return ""
}

var fourDigits = regexp.MustCompile(`\d{4}|\d,\d{3}`)

func TestNothingHiddenReachesThePlayers(t *testing.T) {
	const games, steps = 24, 60
	var told strings.Builder
	for seed := range uint64(games) {
		g := &randomGame{evening: newEvening(t), random: rand.New(rand.NewPCG(seed, 1)), rivals: map[string]string{}}
		audit, figures := new(auditor), seed%4 == 0
		g.game.Follow(audit)
		setting := fmt.Sprintf("seed %d; let $players_see_figures = %t", seed, figures)
		g.enter(setting + secretRules + g.declaration(false) + ";" + g.declaration(false) + ";" + g.declaration(false))
		var script []string
		for range steps {
			script = append(script, g.step())
			if g.game.View().Played == 0 {
				g.enter("redo")
			}
			if leak := g.audit(audit, figures); leak != "" {
				t.Fatalf("game %d sends %s\nafter:\n%s", seed, leak, strings.Join(script, "\n"))
			}
		}
		asPlayed := g.served()
		told.WriteString(asPlayed)
		if g.enter("let $end = 1", "undo 20", "redo 20"); g.served() != asPlayed {
			t.Errorf("game %d is not the same after undo and redo", seed)
		}
		if g.resumed().served() != asPlayed {
			t.Errorf("game %d is not the same when resumed", seed)
		}
	}
	for _, sample := range []string{"Foe", "take losses", "badly hurt", "appear", ": hex", "marked by Foe", "Round 2", " vs ", "Wound"} {
		if !strings.Contains(told.String(), sample) {
			t.Errorf("no game tells of %q, so they try too little", sample)
		}
	}
}
