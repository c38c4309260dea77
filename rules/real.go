package rules

import (
	"math"

	"fray/lang/spell"
	"fray/rules/dice"
	"fray/rules/prose"
)

// Real is the dice that were rolled at the table for one action. The World
// rolls whatever is not given. It must not be changed once it is in a Request.
type Real struct {
	Rolls  []dice.Given // the attack, check or pool
	Totals []int64      // in place of Rolls: results with every modifier in them
	Damage []dice.Given // one for each hit
	Saves  []dice.Given // one for each hit that is saved against
}

var noReal Real

// The options that give real dice. A verb lists those that it takes.
var (
	Rolls = &Option{Word: "rolls", Takes: RealDice, Notation: Notation{Modifier: "dm"}, List: true, Exclusive: true,
		Help: "real dice: their faces, or the sum of plain dice"}
	Totals = &Option{Word: "total", Takes: Figure, Min: Signed, List: true, Exclusive: true,
		Help: "a result called out with every modifier in it"}
	DamageRolls = &Option{Word: "for", Takes: RealDice, Notation: Notation{Modifier: "dm"}, List: true,
		Help: "real dice for the damage of each hit"}
	SaveRolls = &Option{Word: "saves", Takes: RealDice, Notation: Notation{Modifier: "dm"}, List: true,
		Help: "real dice for each save of those hit"}
)

// DM is the modifier that most actions take.
var DM = &Option{Word: "dm", Takes: Figure, Min: Signed, Live: true, Modifier: "DM", Help: "any other modifier"}

// options returns those of the real dice that were given.
func (r *Real) options() (given []*Option) {
	for _, part := range [...]struct {
		option *Option
		count  int
	}{{Rolls, len(r.Rolls)}, {Totals, len(r.Totals)}, {DamageRolls, len(r.Damage)}, {SaveRolls, len(r.Saves)}} {
		if part.count > 0 {
			given = append(given, part.option)
		}
	}
	return given
}

// Nth returns one of some real rolls, or nil if there are not so many.
func Nth(rolls []dice.Given, i int64) dice.Given {
	if i < int64(len(rolls)) {
		return rolls[i]
	}
	return nil
}

// called reports whether the k-th roll came from the table, and nothing was said of the n-th hit's damage.
func (r *Real) called(n, k int64) bool {
	return n >= int64(len(r.Damage)) && (Nth(r.Rolls, k) != nil || k < int64(len(r.Totals)))
}

// CheckCount refuses more rolls than the action makes.
func (r *Real) CheckCount(rolls int64) error {
	switch makes := spell.Plural(rolls, "roll"); {
	case len(r.Rolls) > 0 && len(r.Totals) > 0:
		return Refuse(Totals.Word, "give rolls or total, not both")
	case int64(len(r.Rolls)) > rolls:
		return Refuse(Rolls.Word, "too many rolls: this makes %s, and %d were given (commas go between rolls, spaces between faces)",
			makes, len(r.Rolls))
	case int64(len(r.Totals)) > rolls:
		return Refuse(Totals.Word, "too many totals: this makes %s, and %d were given", makes, len(r.Totals))
	}
	for _, total := range r.Totals {
		if err := Totals.CheckFigure(Number(total)); err != nil {
			return err
		}
	}
	return nil
}

// Check refuses what could not be that many rolls of some dice.
func (r *Real) Check(rolls int64, of *dice.Ready) error {
	if r == &noReal {
		return nil
	}
	if err := r.CheckCount(rolls); err != nil {
		return err
	}
	return checkEach(Rolls, r.Rolls, of)
}

// CheckDamage refuses what could not be rolls of some damage dice.
func (r *Real) CheckDamage(of *dice.Ready) error { return checkEach(DamageRolls, r.Damage, of) }

func checkEach(o *Option, rolls []dice.Given, of *dice.Ready) error {
	for _, given := range rolls {
		if err := given.Check(of.Terms...); err != nil {
			return blame(o.Word, err)
		}
	}
	return nil
}

// Wanted is a roll that is about to be made, as a World's Supply is told of it.
type Wanted struct {
	By      *Combatant // who rolls, if anyone
	Dice    *dice.Sum  // nil for a pool or a save
	Purpose string
	Hit     int64 // which of its action's hits the damage is for, from 0
	Written bool  // the dice are in a script's own expression
	Called  bool  // the hit came with real dice
}

// ForDamage is the Purpose of damage dice.
const ForDamage = "damage"

// Supplied returns the real dice of a roll: those given, or else any from the Supply.
func (w *World) Supplied(given dice.Given, roll Wanted) dice.Given {
	if given == nil && w.Supply != nil {
		return w.Supply(roll)
	}
	return given
}

// SuppliedSaves returns the real dice of someone's next saves, as far as there are any, and counts those saves as made.
func (a *Action) SuppliedSaves(by *Combatant, save dice.Save, saves int64) []dice.Given {
	if len(a.Real.Saves) == 0 && a.World.Supply == nil {
		a.saves += saves
		return nil
	}
	return a.givenSaves(by, save, saves)
}

func (a *Action) givenSaves(by *Combatant, save dice.Save, saves int64) []dice.Given {
	own := a.Real.Saves[min(a.saves, int64(len(a.Real.Saves))):]
	given := own[:min(saves, int64(len(own)))]
	a.saves += saves
	if a.World.Supply != nil {
		given = a.World.supplySaves(given, by, saves)
	}
	for _, roll := range given {
		if err := save.Check(roll); err != nil {
			a.Fail(RefuseNow(SaveRolls.Word, "%v", err))
		}
	}
	return given
}

func (w *World) supplySaves(own []dice.Given, by *Combatant, saves int64) (given []dice.Given) {
	last := len(own)
	for i := range saves {
		given = append(given, w.Supplied(Nth(own, i), Wanted{By: by, Purpose: "save"}))
		if given[i] != nil {
			last = max(last, int(i)+1)
		}
	}
	w.Dice.Work += saves
	return given[:last]
}

// SavesMade returns how many saves have been rolled against the action.
func (a *Action) SavesMade() int64 { return a.saves }

// roll returns the total of some dice, without their constant, and their record if anyone is listening.
func (w *World) roll(r *dice.Ready, given dice.Given) (total int64, record *dice.Roll, err error) {
	if w.Listen != nil {
		record = new(dice.Roll)
	}
	total, err = w.Dice.RollReady(r, given, record)
	return total, record, err
}

// Attended reports whether anyone is to be asked for a roll or told of it. Nobody is, in a simulation.
func (w *World) Attended() bool { return w.Listen != nil || w.Supply != nil || !w.Dice.Plain() }

// CanToss reports whether nothing is wanted of some dice but their total, and one draw gives that.
func (w *World) CanToss(r *dice.Ready) bool { return !w.Attended() && r.Tossable() }

// Again stands for the number of a roll that is made again, and so is never one of those given.
const Again = math.MaxInt64

// Roll makes the n-th of the action's own rolls, such as to hit, from real dice if they are given. n counts from 0.
func (a *Action) Roll(r *dice.Ready, n int64, purpose string) (total int64, record *dice.Roll) {
	if a.atTable || !r.Tossable() {
		return a.rollAtTable(r, Nth(a.Real.Rolls, n), purpose)
	}
	a.Natural = a.World.Dice.Toss(r)
	return a.Natural, nil
}

// CalledOut returns the total that was given for the action's n-th roll, if one was.
func (a *Action) CalledOut(n int64) (total int64, given bool) {
	if a.atTable && n < int64(len(a.Real.Totals)) {
		return a.Real.Totals[n], true
	}
	return 0, false
}

func (a *Action) rollAtTable(r *dice.Ready, given dice.Given, purpose string) (total int64, record *dice.Roll) {
	w := a.World
	if w.Supply != nil {
		given = w.Supplied(given, Wanted{By: a.Actor, Dice: &r.Sum, Purpose: purpose})
	}
	total, record, err := w.roll(r, given)
	if err != nil {
		a.Fail(RefuseNow(Rolls.Word, "%v", err))
	}
	a.Natural = total
	if w.Dice.Keep != nil {
		a.Faces = FacesOf(w.Dice.Keep.Faces[:w.Dice.Keep.First], w.Dice.Keep.Summed)
	}
	return total, record
}

// NoteSpare says if more real rolls were given than were used.
func (a *Action) NoteSpare(what string, rolls []dice.Given, used int64) {
	if spare := int64(len(rolls)) - used; spare > 0 && a.Narrating() {
		a.World.Detail("%s not needed", spell.Plural(spare, "given "+what+" roll"))
	}
}

// WriteRoll adds "2d6 [6 4]" to a line.
func WriteRoll(p *prose.Writer, r *dice.Roll) {
	if r.Dice == "" {
		p.Put(prose.Plain, "0")
		return
	}
	p.Put(prose.Plain, r.Dice)
	p.Put(prose.Plain, " ")
	p.Put(prose.Plain, r.Shown())
}
