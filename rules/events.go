package rules

import (
	"fmt"

	"fray/rules/dice"
)

// Event is something that happened, with all that is needed to check it by eye.
type Event interface {
	// EventName is the event's name in JSON output.
	EventName() string
}

// Purpose is what a roll was for.
type Purpose uint8

const (
	ForAttack Purpose = iota
	ForCheck
	ForLeadership
	ForTactics
	ForAcquisition
)

// String returns the purpose's word. Those for leadership and tactics are also the skills' names.
func (p Purpose) String() string {
	return [...]string{"attack", "check", "leadership", "tactics", "acquisition"}[p]
}

// MarshalText writes a Purpose as its word.
func (p Purpose) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// Declared is a new combatant.
type Declared struct{ Card }

// Edited is a combatant whose figures the GM has set.
type Edited struct{ Card }

// Noted is a happening that has no dice or figures of its own.
type Noted struct {
	Text   string `json:"text"`
	Detail bool   `json:"detail,omitempty"` // it belongs to the action before it
}

// Skipped is an action that the fight has made impossible.
type Skipped struct {
	Actor  string `json:"actor"`
	Action string `json:"action"`
	Reason string `json:"reason"`
}

// Attacked opens an attack action.
type Attacked struct {
	Actor   string   `json:"actor"`
	Group   bool     `json:"-"`
	Mode    Mode     `json:"mode"`
	Targets []string `json:"targets"`
	Weapon  string   `json:"weapon,omitempty"`
	Melee   bool     `json:"melee,omitempty"`
	Thrown  bool     `json:"thrown,omitempty"`
	Left    string   `json:"left,omitempty"` // the ammunition after it
}

// Checked is a Traveller check. It has no Roll if its total was given, which is taken to include the Mods.
type Checked struct {
	Purpose Purpose    `json:"purpose"`
	Roll    *dice.Roll `json:"roll,omitempty"`
	Mods    []Mod      `json:"mods,omitempty"`
	Total   int        `json:"total"`
	Target  int        `json:"target"`
	Effect  int        `json:"effect"`
}

// Tested is a d100 test. It has no Roll if the target settled it.
type Tested struct {
	Purpose Purpose    `json:"purpose"`
	Roll    *dice.Roll `json:"roll,omitempty"`
	Score   Mod        `json:"score"`
	Mods    []Mod      `json:"mods,omitempty"`
	Target  int        `json:"target"`
	Degrees int        `json:"degrees"`
	Success bool       `json:"success"`
	Jammed  bool       `json:"jammed,omitempty"`
}

// Damaged is one hit meeting armour.
type Damaged struct {
	Target    string     `json:"target"`
	Roll      *dice.Roll `json:"roll,omitempty"`
	Mods      []Mod      `json:"mods,omitempty"`
	Harm      int        `json:"before_armour"`
	Armour    int        `json:"armour"`
	Doubled   bool       `json:"doubled,omitempty"` // by a shotgun
	AP        int        `json:"ap,omitempty"`
	Stun      bool       `json:"stun,omitempty"`
	Pen       bool       `json:"-"` // AP goes by its Rogue Trader name
	Soaked    int        `json:"soaked"`
	Toughness int        `json:"toughness,omitempty"`
	Total     int        `json:"total"`
	Minimum   bool       `json:"minimum,omitempty"`  // raised to 1 by an Effect of 6 or more
	Reported  bool       `json:"reported,omitempty"` // to a player, who applies their own armour
}

// Changed is a combatant's health before and after.
type Changed struct {
	Name   string `json:"name"`
	Group  bool   `json:"-"`
	Before Vitals `json:"before"`
	After  Vitals `json:"after"`
	Attack *int   `json:"attack,omitempty"` // a squad's bonus now
}

// Pooled is a throw of goons' dice.
type Pooled struct {
	Goons      int           `json:"goons"`
	Wounded    int           `json:"wounded,omitempty"`
	Each       int           `json:"each"`
	Extra      []Mod         `json:"extra,omitempty"` // dice beyond each goon's own
	Base       Mod           `json:"base"`
	Easier     []Mod         `json:"easier,omitempty"` // what lowers the target from Base
	Impossible bool          `json:"impossible,omitempty"`
	Groups     [2]dice.Group `json:"groups"` // the healthy and the wounded
	Waves      []dice.Wave   `json:"waves"`
	Given      bool          `json:"given,omitempty"`
	Hits       int           `json:"hits"`
	Lame       bool          `json:"lame"`
	Super      bool          `json:"super"`
}

// Saved is the armour saves of goons.
type Saved struct {
	Target string `json:"target"`
	Armour string `json:"armour"`
	Dice   int    `json:"dice"` // in each save
	Need   int    `json:"need"`
	Faces  []int  `json:"faces"`
	Given  []bool `json:"given,omitempty"` // for each of the first saves
	Hits   int    `json:"hits"`
	Saved  int    `json:"saved"`
}

// Tagged is a new tag.
type Tagged struct {
	Name string `json:"name"`
	Tag  Tag    `json:"tag"`
}

// Initiative is a new turn order, or a late arrival in one.
type Initiative struct {
	Rolls  []InitiativeRoll `json:"rolls"`
	Ambush string           `json:"ambush,omitempty"`
	Late   bool             `json:"late,omitempty"`
}

// InitiativeRoll is one combatant's initiative. It has no Roll if it was given.
type InitiativeRoll struct {
	Name  string     `json:"name"`
	Roll  *dice.Roll `json:"roll,omitempty"`
	Mods  []Mod      `json:"mods,omitempty"`
	Total int        `json:"total"`
	Speed bool       `json:"speed,omitempty"`
	id    ID
}

// RoundBegan opens a round.
type RoundBegan struct {
	Round int `json:"round"`
}

func (Declared) EventName() string   { return "declared" }
func (Edited) EventName() string     { return "set" }
func (Noted) EventName() string      { return "note" }
func (Skipped) EventName() string    { return "skipped" }
func (Attacked) EventName() string   { return "attack" }
func (Checked) EventName() string    { return "check" }
func (Tested) EventName() string     { return "test" }
func (Damaged) EventName() string    { return "damage" }
func (Changed) EventName() string    { return "health" }
func (Pooled) EventName() string     { return "pool" }
func (Saved) EventName() string      { return "saves" }
func (Tagged) EventName() string     { return "tag" }
func (Initiative) EventName() string { return "initiative" }
func (RoundBegan) EventName() string { return "round" }

func (w *World) note(format string, args ...any) {
	if w.Listen != nil {
		w.Listen(Noted{Text: fmt.Sprintf(format, args...)})
	}
}

func (w *World) detail(format string, args ...any) {
	if w.Listen != nil {
		w.Listen(Noted{Text: fmt.Sprintf(format, args...), Detail: true})
	}
}

func (w *World) reportChange(c *Combatant, was *Vitals) {
	e := Changed{Name: c.Name, Group: c.Kind.Group(), Before: *was, After: w.describe(c)}
	if c.Kind == KindSquad && c.Standing() {
		e.Attack = new(c.AttackBonus())
	}
	w.Listen(e)
}
