package rules

import (
	"encoding/binary"
	"fmt"
	"slices"

	"fray/rules/dice"
)

// Real is the dice that were rolled at the table for one action. The World
// rolls whatever is not given; a nil *Real gives nothing.
type Real struct {
	Rolls  []dice.Given // the attack, check or pool
	Totals []int        // in place of Rolls: Traveller results with every modifier in them
	Damage []dice.Given // one for each hit
	Saves  []dice.Given // one for each hit on goons

	// Ask, if set, is called for the damage of a player's hit that came with real
	// dice and has none in Damage. It returns a roll that passes Check, or nil.
	Ask func(hit int, damage *dice.Sum) dice.Given
}

var noReal Real

func (r *Real) orNone() *Real {
	if r == nil {
		return &noReal
	}
	return r
}

func nth(rolls []dice.Given, i int) dice.Given {
	if i < len(rolls) {
		return rolls[i]
	}
	return nil
}

// checkCount refuses more rolls than the action makes.
func (r *Real) checkCount(rolls int) error {
	switch {
	case len(r.Rolls) > 0 && len(r.Totals) > 0:
		return refuse("total", "give rolls or total, not both")
	case len(r.Rolls) > rolls:
		return refuse("rolls", "too many rolls: this makes %s, and %d were given (commas go between rolls, spaces between faces)", Plural(rolls, "roll"), len(r.Rolls))
	case len(r.Totals) > rolls:
		return refuse("total", "too many totals: this makes %s, and %d were given", Plural(rolls, "roll"), len(r.Totals))
	}
	return nil
}

// check refuses what could not be that many rolls of term.
func (r *Real) check(rolls int, term *dice.Term) error {
	if r == &noReal {
		return nil
	}
	if err := r.checkCount(rolls); err != nil {
		return err
	}
	return checkEach("rolls", r.Rolls, *term)
}

func checkEach(about string, rolls []dice.Given, terms ...dice.Term) error {
	for _, given := range rolls {
		if err := given.Check(terms...); err != nil {
			return blame(about, err)
		}
	}
	return nil
}

func (w *World) noteSpare(what string, rolls []dice.Given, used int) {
	if len(rolls) > used {
		w.reportSpare(what, len(rolls)-used)
	}
}

func (w *World) reportSpare(what string, spare int) {
	w.detail("%s not needed", Plural(spare, "given "+what+" roll"))
}

// mostWork stops an action of many hits, each of which is within the limits, from running for minutes.
const mostWork = 8 * dice.MaxDice

var errTooMuch = refuseNow("", "this is too much for one action: the limit is about 1,000,000 dice, or 8,000,000 grunts hit")

// begin starts an action that is known to be legal, and reports whether it goes ahead.
func (w *World) begin(c *Combatant, verb string) bool {
	if w.Dry {
		return false
	}
	w.Last = Outcome{}
	return c.Standing() || w.skipFor(c, verb, c)
}

// skip records that the actor cannot do something now. It returns false, for "does not go ahead".
func (w *World) skip(actor *Combatant, verb string, why func() string) bool {
	w.Last.Skipped = true
	if w.Listen != nil {
		w.Listen(Skipped{actor.Name, verb, why()})
	}
	return false
}

// skipFor skips because of someone who is not standing.
func (w *World) skipFor(actor *Combatant, verb string, fallen *Combatant) bool {
	return w.skip(actor, verb, func() string {
		return fallen.Name + [...]string{" is ", " are "}[count(fallen.Full > 1)] + fallen.Status.String()
	})
}

// record returns a Roll to fill, if anyone is listening.
func (w *World) record() *dice.Roll {
	if w.Listen == nil {
		return nil
	}
	return new(dice.Roll)
}

// Mod is a named modifier.
type Mod struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
}

// mod returns a modifier's value, and keeps its name for the next event if anyone is listening.
func (w *World) mod(value int, name string) int {
	if w.Listen != nil {
		w.name(Mod{name, value})
	}
	return value
}

//go:noinline
func (w *World) name(mods ...Mod) {
	for _, mod := range mods {
		if mod.Value != 0 {
			w.mods = append(w.mods, mod)
		}
	}
}

// named returns the modifiers kept since it was last called.
func (w *World) named() []Mod {
	mods := w.mods
	if mods != nil {
		w.mods = nil
	}
	return slices.Clip(mods)
}

// pause ends one step of an action under a dice.Walk, and reports whether to
// stop there. pending is the targets that later steps may hit.
func (w *World) pause(pending ...*Combatant) bool {
	return w.Dice.Pause(func(state []byte) []byte {
		put := func(figures ...int) {
			for _, n := range figures {
				state = binary.AppendVarint(state, int64(n))
			}
		}
		put(w.Last.Hits, w.Last.Damage, w.Last.Dropped)
		for _, c := range pending {
			put(int(c.ID), int(c.Status), c.Size, c.stun, c.Boost.Armour, c.Score(STR), c.Score(DEX), c.Score(END), c.Score(Wounds))
			for _, hp := range w.grunts(c) {
				put(int(hp))
			}
			w.Dice.Work += 4 * c.Size
		}
		return state
	})
}

// Plural returns a count with its noun: "1 round", "3 rounds".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
