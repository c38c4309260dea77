package roguetrader

import (
	"slices"

	"fray/rules"
	"fray/rules/dice"
	"fray/rules/prose"
)

// The armour of goons.
const (
	unarmoured = iota
	poor
	flak
	carapace
)

var protection = &rules.Stat{
	Option: rules.Option{Word: "armour", Takes: rules.Choice, Choices: []string{"none", "poor", "flak", "carapace"},
		Hint: "ARMOUR", Help: "their save",
		Refused: map[string]string{"power": "goons cannot have power armour: theirs is none, poor, flak or carapace"}},
	Access: rules.Declarable | rules.Readable | rules.Settable,
}

func init() {
	protection.Show = func(c *rules.Combatant, card *rules.Card) { card.Armour = protection.Read(c).Text() }
	protection.Describe = func(c *rules.Combatant, d *rules.Description) {
		if c.Get(protection) != unarmoured {
			d.Word("armour", protection.Read(c).Text())
		}
	}
}

var flakDice = &rules.Setting{Option: rules.Option{
	Word: "flak_dice", Takes: rules.Figure, Min: 1, Max: 4, Default: 1, Help: "the dice in a flak save",
}}

// saveOf returns the save that a unit's armour gives.
func saveOf(unit *rules.Combatant) dice.Save {
	switch unit.Get(protection) {
	case poor:
		return dice.Save{Dice: 1, Need: 6}
	case flak:
		return dice.Save{Dice: int(unit.World().Setting(flakDice)), Need: 5}
	case carapace:
		return dice.Save{Dice: 2, Need: 4}
	}
	return dice.Save{Dice: 1, Need: rules.NoSave}
}

func guardUnit(h *rules.Hit) { h.Save = saveOf(h.Target.Combatant) }

// takeHits rolls a save for each hit, and removes a goon for each that fails, the wounded first.
func takeHits(h *rules.Hit, hits int64) (lost int64) {
	unit := h.Target.Combatant
	unsaved := hits - rollSaves(h, hits)
	fell := min(unit.Size(), unsaved)
	h.Excess = unsaved - fell
	unit.Drain(wounded, fell)
	unit.Resize(unit.Size() - fell)
	return 0
}

// rollSaves returns how many hits are saved.
func rollSaves(h *rules.Hit, hits int64) (saved int64) {
	a, save := h.Action, h.Save
	switch {
	case save.Need >= rules.NoSave || save.Dice == 0 || hits == 0:
		return 0
	case save.Need <= 1:
		return hits
	}
	given := a.SuppliedSaves(h.Target.Combatant, save, hits)
	if a.Failed() {
		return 0
	}
	if !a.Narrating() {
		return int64(a.World.Dice.Saves(save, int(hits), given, nil))
	}
	e := Saved{Target: h.Target.Name(), Armour: protection.Read(h.Target.Combatant).Text(), Dice: save.Dice, Need: save.Need, Hits: hits}
	e.Saved = int64(a.World.Dice.Saves(save, int(hits), given, &e.Faces))
	for _, roll := range given {
		e.Given = append(e.Given, roll != nil)
	}
	a.Tell(e)
	return e.Saved
}

// dealHits deals some hits as one, to a unit or anyone else, and notes the real saves that were not needed.
func dealHits(a *rules.Action, b *rules.Blow, target rules.Target, hits int64) {
	if hits > 0 {
		h := a.NewHit(b)
		h.Hits = hits
		h.Deal(target)
	}
	noteSpareSaves(a)
}

func noteSpareSaves(a *rules.Action) {
	if len(a.Real.Saves) > 0 {
		a.NoteSpare("save", a.Real.Saves, a.SavesMade())
	}
}

// savesFit returns the check that real saves could be those of a target's armour, or nil if there are none.
// A hook may change the save, so with one they are judged only as they are rolled.
func savesFit(real *rules.Real) func(*rules.Combatant, []*rules.Combatant) error {
	if len(real.Saves) == 0 {
		return nil
	}
	return func(subject *rules.Combatant, targets []*rules.Combatant) error {
		unit := append(slices.Clip(targets), subject)[0]
		if !unit.Is(Goons) || unit.Get(protection) == unarmoured || unit.World().Watches(rules.BeforeDamage) {
			return nil
		}
		for _, given := range real.Saves {
			if err := saveOf(unit).Check(given); err != nil {
				return rules.RefuseNow(rules.SaveRolls.Word, "%s armour: %v", protection.Read(unit), err)
			}
		}
		return nil
	}
}

var goonDamage = func() *rules.Verb {
	verb := rules.DamageVerb(units, []*rules.Option{rules.SaveRolls}, func(call *rules.Call, d *rules.Dealing) error {
		d.Accepts, d.After = savesFit(call.Real), noteSpareSaves
		return nil
	})
	verb.Help = "On goons it is a number of hits, unless it has a source."
	return verb
}()

// Saved is the armour saves of goons.
type Saved struct {
	Target string `json:"target"`
	Armour string `json:"armour"`
	Dice   int    `json:"dice"` // in each save
	Need   int    `json:"need"`
	Faces  []int  `json:"faces"`
	Given  []bool `json:"given,omitempty"` // for each of the first saves
	Hits   int64  `json:"hits"`
	Saved  int64  `json:"saved"`
}

// EventName is the event's name in JSON output.
func (Saved) EventName() string { return "saves" }

// Narrate writes "saves   flak, 5+: [6 2 5]: 2 of 3 saved".
func (e Saved) Narrate(p *prose.Writer) {
	p.Label("saves")
	p.Add(prose.Plain, "%s, %d+", e.Armour, e.Need)
	if e.Dice > 1 {
		p.Add(prose.Plain, " on any of %d dice", e.Dice)
	}
	p.Put(prose.Plain, ":")
	if len(e.Faces) > readable || e.Dice == 1 && len(e.Given) == 0 {
		p.Put(prose.Plain, " ")
		writeFaces(p, e.Faces, false)
	} else {
		for i := range int(e.Hits) {
			p.Put(prose.Plain, " ")
			writeFaces(p, e.Faces[i*e.Dice:][:e.Dice], i < len(e.Given) && e.Given[i])
		}
	}
	p.Line(prose.Plain, ": %d of %d saved", e.Saved, e.Hits)
}
