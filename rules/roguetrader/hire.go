package roguetrader

import "fray/rules"

// The Acquisition tables.
var (
	availabilities = []rules.Mod{
		{Name: "ubiquitous", Value: 70}, {Name: "abundant", Value: 50}, {Name: "plentiful", Value: 30}, {Name: "common", Value: 20},
		{Name: "average", Value: 10}, {Name: "scarce", Value: 0}, {Name: "rare", Value: -10}, {Name: "very rare", Value: -20},
		{Name: "extremely rare", Value: -30}, {Name: "near unique", Value: -50}, {Name: "unique", Value: -70},
	}
	craftsmanships = []rules.Mod{{Name: "poor", Value: 10}, {Name: "common", Value: 0}, {Name: "good", Value: -10},
		{Name: "best", Value: -30}}
)

// craftLabels name the craftsmanships in a transcript.
var craftLabels = func() (labels []string) {
	for _, craft := range craftsmanships {
		labels = append(labels, craft.Name+" craftsmanship")
	}
	return labels
}()

// Among the craftsmanships.
const (
	commonCraft = 1
	goodCraft   = 2
)

// scale is +30 for one goon, and 10 less for each step of the table above that.
func scale(goons int64) int64 {
	modifier := int64(30)
	for _, largest := range [...]int64{1, 5, 30, 100, 1000, 5000} {
		if goons > largest {
			modifier -= 10
		}
	}
	return modifier
}

func grades(table []rules.Mod) (names []string) {
	for _, grade := range table {
		names = append(names, grade.Name)
	}
	return names
}

var (
	profit       = &rules.Option{Word: "profit", Takes: rules.Figure, Required: true, Help: "the Profit Factor"}
	availability = &rules.Option{Word: "availability", Takes: rules.Choice, Choices: grades(availabilities), Required: true,
		Hint: "GRADE", Help: "how rare they are"}
	craftsmanship = &rules.Option{Word: "craftsmanship", Takes: rules.Choice, Choices: grades(craftsmanships), Default: commonCraft,
		Hint: "GRADE", Help: "common by default, good for the elite"}
	commerce = &rules.Option{Word: "commerce", Takes: rules.Figure, Min: rules.Signed, Help: "degrees won in haggling, +2 each"}
	peer     = &rules.Option{Word: "peer", Help: "a Peer talent applies"}
)

var (
	peerBonus = &rules.Setting{Option: rules.Option{
		Word: "peer_bonus", Takes: rules.Figure, Min: -100, Max: 100, Default: 10, Help: "what a Peer talent adds to Acquisition",
	}}
	flawBonus = &rules.Setting{Option: rules.Option{
		Word: "flaw_bonus", Takes: rules.Figure, Min: -100, Max: 100, Default: 10, Help: "what each flaw adds to Acquisition",
	}}
)

var hireVerb = &rules.Verb{
	Word: "hire", For: units, Manner: rules.Undergoes, Doing: "be hired", MayRemove: true,
	Options: []*rules.Option{profit, availability, craftsmanship, commerce, peer, rules.Rolls},
	Help:    "Tests Acquisition for a unit of goons. A unit that is not hired is gone.",
	Example: "goons Bandits size 20 flaw Addicted\nhire Bandits profit 40 availability scarce peer",
	Prepare: func(call *rules.Call) (rules.Deed, error) {
		return rules.Deed{Rule: rules.Play(hire)}, call.Real.Check(1, d100)
	},
}

func hire(a *rules.Action) {
	unit, w := a.Actor, a.World
	modifiers := hiringModifiers(a)
	score := rules.Mod{Name: "Profit Factor", Value: a.Number(profit)}
	if a.Narrating() {
		w.Note("Hiring %s", unit.Name())
	}
	if target := score.Value + modifiers.Total; target > 0 && target < 100 {
		k := test{purpose: acquisition, noLimit: true}
		k.make(a, score, &modifiers, nil)
	} else {
		a.Target, a.Success = target, target > 0
		if a.Narrating() {
			a.Tell(Tested{Purpose: acquisition, Score: score, Mods: modifiers.Mods(), Target: target, Success: a.Success})
		}
		a.NoteSpare("Acquisition", a.Real.Rolls, 0)
	}
	switch {
	case !a.Narrating():
	case a.Success:
		w.Detail("%s are hired", unit.Name())
	default:
		w.Detail("%s are not hired, and are gone", unit.Name())
	}
	if !a.Success {
		unit.Leave()
	}
}

func hiringModifiers(a *rules.Action) rules.Sum {
	unit, w := a.Actor, a.World
	grade, craft := availabilities[a.Choice(availability)], a.Choice(craftsmanship)
	if !a.Has(craftsmanship) && isElite(unit) {
		craft = goodCraft
	}
	modifiers := a.Sum()
	modifiers.Add(grade.Value, grade.Name)
	modifiers.Add(scale(unit.Size()), "scale")
	modifiers.Add(craftsmanships[craft].Value, craftLabels[craft])
	modifiers.Add(2*a.Number(commerce), "commerce")
	modifiers.AddIf(a.Flag(peer), w.Setting(peerBonus), "peer")
	modifiers.Add(w.Setting(flawBonus)*int64(unit.Sheet().Len(&flaw.Option)), "flaws")
	return modifiers
}
