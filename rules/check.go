package rules

import "fray/rules/dice"

// Check is a roll, with a bonus, that must reach a target.
type Check struct {
	Purpose string
	Dice    *dice.Ready
	Target  int64
	// Report tells the listener how it went. There is no record if its total was called out.
	Report func(a *Action, k Check, record *dice.Roll, mods []Mod)
}

// Make makes it as an action's n-th roll, from 0, and returns the margin. foe is whom it is against, or nil.
func (k *Check) Make(a *Action, bonus Sum, n int64, foe *Combatant) (margin int64) {
	if a.heeded || !k.Dice.Tossable() {
		return k.makeHeeded(a, bonus, n, foe)
	}
	return k.Toss(a, bonus.Total)
}

// Toss is Make for Tossable dice, in an action that IsSimple.
func (k *Check) Toss(a *Action, bonus int64) (margin int64) {
	a.Natural = a.World.Dice.Toss(k.Dice)
	return a.Judge(a.Natural+bonus, k.Target)
}

// makeHeeded takes real dice, tells the listener, and lets a hook have a failure rolled again.
func (k *Check) makeHeeded(a *Action, bonus Sum, n int64, foe *Combatant) (margin int64) {
	if total, given := a.CalledOut(n); given {
		a.Natural, a.Faces = 0, Faces{}
		return k.judge(a, total, nil, bonus)
	}
	rolled, record := a.Roll(k.Dice, n, k.Purpose)
	margin = k.judge(a, rolled+bonus.Total, record, bonus)
	if a.RollAgain(margin < 0, foe) {
		rolled, record = a.Roll(k.Dice, Again, k.Purpose)
		margin = k.judge(a, rolled+bonus.Total, record, bonus)
	}
	return margin
}

func (k *Check) judge(a *Action, total int64, record *dice.Roll, bonus Sum) (margin int64) {
	margin = a.Judge(total, k.Target)
	if a.Narrating() {
		k.Report(a, *k, record, bonus.Mods())
	}
	return margin
}
