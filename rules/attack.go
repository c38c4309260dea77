package rules

import "fray/rules/dice"

// Mode is how an attack is made.
type Mode uint8

const (
	Single Mode = iota
	Burst
	Auto
	Blast
)

// ModeNames are the verbs for each Mode.
var ModeNames = []string{"attack", "burst", "auto", "blast"}

func (m Mode) String() string { return ModeNames[m] }

// MarshalText writes a Mode as its verb.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// Attack is one attack action of either system. The actor's kind decides which
// fields are read.
type Attack struct {
	Actor   ID
	Targets []ID
	Mode    Mode
	With    *Weapon // the actor's own copy serves, if it carries one of that name
	Real    *Real

	// Travellers and explorers.
	DM    int
	Catch Maybe

	// Travellers. Damage, ROF, AP and Shotgun override the weapon.
	Aim                                    int
	At, ROF, AP                            Maybe
	Damage                                 *dice.Sum
	Cover, Prone, Dodge, Parry, Boon, Bane bool
	Shotgun                                bool

	// Explorers and goons.
	Melee bool

	// Goons.
	Aimed, Lying, Moved    bool
	Harms, Harmless, Lucky bool
	Effort
}

// Attack plays an attack, or skips it where the fight has made it impossible.
func (w *World) Attack(a *Attack) error {
	c := &w.people[a.Actor]
	if len(a.Targets) == 0 {
		return refuse("", "an attack needs a target")
	}
	for _, id := range a.Targets {
		if err := mayAttack(c, &w.people[id]); err != nil {
			return err
		}
	}
	if a.With != nil {
		if err := a.With.suits(c.Name, c.Kind); err != nil {
			return err
		}
	}
	if c.Kind.System() == RogueTrader {
		return w.rogueAttack(c, a)
	}
	v, err := w.aim(c, a)
	if err != nil {
		return err
	}
	return w.fire(v, c, a)
}

func mayAttack(c, target *Combatant) error {
	theirs := target.Kind.System()
	switch {
	case c == target:
		return refuseNow("target", "%s cannot be both attacker and target", c.Name)
	case theirs == EitherSystem || theirs == c.Kind.System():
		return nil
	case c.Kind != KindPlayer:
		return refuse("target", "%s is %s and %s is %s: Traveller and Rogue Trader combatants never attack each other",
			c.Name, c.Kind.Phrase(), target.Name, target.Kind.Phrase())
	case theirs == RogueTrader:
		return refuse("target", "a player's hits on goons and explorers are worked out at the table: enter them with `damage`")
	}
	return nil
}

// AutoAttack is the automatic turn of a standing combatant against a foe that
// Foe chose: its first weapon that can still be used, in the mode that the
// rules prefer, or else its fists.
func (w *World) AutoAttack(id, foe ID) error {
	c, target := &w.people[id], &w.people[foe]
	switch c.Kind {
	case KindCharacter, KindSquad:
		return w.fireUsual(c, target)
	case KindPlayer:
		return w.Attack(&Attack{Actor: id, Targets: []ID{foe}})
	}
	return w.rogueAutoAttack(c, target)
}
