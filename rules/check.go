package rules

import "fray/rules/dice"

// Average is the target of an attack, and of a check that names none.
const Average = 8

// Difficulties are the named targets: the i-th is 2 + 2i.
var Difficulties = []string{"simple", "easy", "routine", "average", "difficult", "very difficult", "formidable", "impossible"}

// Difficulty returns the target of the i-th of Difficulties.
func Difficulty(i int) int { return 2 + 2*i }

// DM returns the modifier for a characteristic's current score.
func DM(score int) int { return int(scoreDMs[min(score, 15)]) }

var scoreDMs = [16]int8{-3, -2, -2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3}

const unskilled = -3

// SameSkill reports whether two names are one skill: "Gun Combat" is gun.
func SameSkill(a, b string) bool { return same(skillName(a), skillName(b)) }

func skillName(name string) string {
	if len(name) == len("gun combat") && same(name, "gun combat") {
		return "gun"
	}
	return name
}

func (c *Combatant) skill(name string) (level int, held bool) {
	for i := range c.Skills {
		if skill := &c.Skills[i]; skill.Name == name || SameSkill(skill.Name, name) {
			return skill.Level, true
		}
	}
	return unskilled, false
}

// addAptitude adds a character's skill and characteristic DM; either may be left out.
func (c *Combatant) addAptitude(t *tally, skill string, score Score) {
	if skill != "" {
		level, held := c.skill(skill)
		if !held {
			skill = "unskilled"
		}
		t.add(level, skill)
	}
	if score != NoScore {
		t.add(DM(c.Score(score)), score.Label())
	}
}

// addCarried adds what the combatant brings to any roll, and spends what lasts for one action.
func (c *Combatant) addCarried(t *tally) {
	if c.reacted|c.Tactics|len(c.Tags) == 0 {
		return
	}
	t.add(-c.reacted, "reacting")
	t.add(c.Tactics, "tactics")
	c.reacted, c.Tactics = 0, 0
	c.addTags(t)
}

var (
	plainCheck = dice.D(2, 6)
	boonCheck  = dice.Term{Count: 3, Sides: 6, Keep: dice.KeepHighest, KeepN: 2}
	baneCheck  = dice.Term{Count: 3, Sides: 6, Keep: dice.KeepLowest, KeepN: 2}
)

func checkDice(boon, bane bool) *dice.Term {
	switch {
	case boon == bane:
		return &plainCheck
	case boon:
		return &boonCheck
	}
	return &baneCheck
}

// rollCheck makes an action's i-th roll, whose real dice have been checked, and returns the Effect.
func (w *World) rollCheck(what Purpose, term *dice.Term, mods *tally, target int, real *Real, i int) int {
	record := w.record()
	total := 0
	if i < len(real.Totals) {
		total, record = real.Totals[i], nil
	} else {
		total, _ = w.Dice.Roll(term, nth(real.Rolls, i), record)
		total += mods.total
	}
	w.Last.Total, w.Last.Target, w.Last.Effect = total, target, total-target
	w.Last.Success = w.Last.Success || total >= target
	if w.Listen != nil {
		e := Checked{Purpose: what, Roll: record, Total: total, Target: target, Effect: total - target}
		if record != nil {
			e.Mods = mods.mods
		}
		w.Listen(e)
	}
	return total - target
}

// Check is a Traveller check.
type Check struct {
	Actor      ID
	Skill      string // none: no penalty for lacking it
	Using      Score  // none: no characteristic DM
	Target     Maybe  // Average by default
	DM         int
	Boon, Bane bool
	Together   bool // a squad adds its size
	Real       *Real
}

// Check makes a check for a character, player or squad.
func (w *World) Check(k *Check) error {
	c, real, term := &w.people[k.Actor], k.Real.orNone(), checkDice(k.Boon, k.Bane)
	if c.Kind.System() == RogueTrader {
		return refuse("", "%s is %s and makes no Traveller checks", c.Name, c.Kind.Phrase())
	}
	if err := real.check(1, term); err != nil || !w.begin(c, "check") {
		return err
	}
	mods := w.tally()
	switch c.Kind {
	case KindCharacter:
		c.addAptitude(&mods, k.Skill, k.Using)
	case KindSquad:
		mods.add(c.Level, "level")
		mods.add(c.Size*count(k.Together), "size")
	}
	mods.add(k.DM, "DM")
	c.addCarried(&mods)
	if w.Listen != nil && k.Skill == "" {
		w.note("%s makes a check", c.Name)
	} else if w.Listen != nil {
		w.note("%s checks %s", c.Name, k.Skill)
	}
	w.rollCheck(ForCheck, term, &mods, k.Target.Or(Average), real, 0)
	return nil
}
