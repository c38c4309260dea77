package rules

// MayStrike reports whether Strike can stand for a plain `damage` that is a step of the action, which must be the innermost.
func (a *Action) MayStrike(victim *Combatant) bool {
	return victim.kind.takesPlainHits && a.mayStrike(victim)
}

func (a *Action) mayStrike(victim *Combatant) bool { return !a.heeded && victim.Status() < Withdrawn }

var plainBlow = Blow{Reach: 1}

// Strike deals one hit as the action's own. Nobody could tell that from a `damage`, which is spared an Action.
func (a *Action) Strike(victim *Combatant, amount int64) {
	h := a.NewHit(&plainBlow)
	h.Amount.Total = amount
	h.Deal(Target{victim, victim.Size()})
}

// Victim is someone with no armour, whose kind's Damage is therefore the whole of a Strike. It is good for as long as a Dial of theirs.
type Victim struct {
	*Combatant
	Damage Damage

	storedSize Dial
	vigour     Dial // nil if that must be worked out
}

// AsVictim returns the combatant as a Victim, whose Damage is nil if it is not one.
func (c *Combatant) AsVictim() Victim {
	k := c.kind
	if !k.takesPlainHits || k.Guard != nil {
		return Victim{}
	}
	v := Victim{Combatant: c, Damage: k.damage, storedSize: &c.near[k.ownSize.cell]}
	if k.vigourCell != 0 && k.vigourCell < nearCells {
		v.vigour = &c.near[k.vigourCell]
	}
	return v
}

// IsOpenTo is MayStrike.
func (v *Victim) IsOpenTo(a *Action) bool { return a.mayStrike(v.Combatant) }

// Struck follows a Strike that the caller has made with the Damage.
func (v *Victim) Struck() {
	var vigour int64
	if v.vigour != nil {
		vigour = *v.vigour
	} else {
		vigour = ownVigour(v.Combatant)
	}
	if size := *v.storedSize; size < 0 || size*OneIf(vigour > 0) != v.Size() || len(v.world.rankings) > 0 {
		v.judgeStruck(vigour)
	}
}

func (c *Combatant) judgeStruck(vigour int64) {
	before := observed{size: c.Size()}
	c.judge(vigour)
	c.changed(before)
}
