package rules

import (
	"cmp"

	"fray/rules/dice"
)

// Blow is how an action's hits land. It is the same for each, so it is prepared.
type Blow struct {
	AP       int64
	Piercing string // what its system calls AP; by default "AP"
	Doubles  bool   // armour counts twice
	Stuns    bool

	Reach  int64 // how many of a group's members it can touch
	Spills bool  // they share its damage, where otherwise each takes it all

	// Counted marks a blow that deals hits, not points, and Report then tells of them.
	Counted bool
	Report  func(h *Hit)
	// Minimum says why a hit was raised to its Least.
	Minimum string
}

// Hit is damage on its way to one target. All damage, from any source, takes this path.
type Hit struct {
	Blow   *Blow
	Action *Action
	Target Target

	Amount Sum   // before armour
	Least  int64 // what gets through, whatever the armour
	Hits   int64 // 1, unless it is Counted
	AP     int64

	// These come from the target's StoredArmour and its Guard.
	Armour, Toughness int64
	Save              dice.Save

	// Excess is what got through and was not lost. A kind's Take sets it if that is not just the difference.
	Excess int64

	Roll *dice.Roll // the dice in Amount, if anyone is listening

	amended *amendments // nil unless a hook may see it
	vitals  *Vitals     // the target's just before it, if anyone is listening
}

// NewHit begins the action's next hit. Fill it in, then Deal it to each target.
func (a *Action) NewHit(b *Blow) *Hit {
	h := &a.hit
	h.Blow, h.Roll, h.Amount = b, nil, a.Sum()
	h.Least, h.Hits, h.AP = 0, 1, b.AP
	return h
}

// RollDamage adds the dice of an action's n-th hit, which its k-th roll made. Both count from 0.
func (h *Hit) RollDamage(damage *dice.Ready, n, k int64) {
	if a := h.Action; !a.atTable && damage.Tossable() {
		h.Amount.Total += a.World.Dice.Toss(damage) + damage.Plus
		return
	}
	h.Amount.Total += h.rollAtTable(damage, n, k)
	h.Amount.Add(damage.Plus, "weapon")
}

func (h *Hit) rollAtTable(damage *dice.Ready, n, k int64) int64 {
	a, w := h.Action, h.Action.World
	given := Nth(a.Real.Damage, n)
	if w.Supply != nil && given == nil {
		given = w.Supply(Wanted{By: a.Actor, Dice: &damage.Sum, Purpose: ForDamage, Hit: n, Called: a.Real.called(n, k)})
	}
	total, record, err := w.roll(damage, given)
	if err != nil {
		a.Fail(blame(ForDamage, err))
	}
	if w.Dice.Keep != nil {
		a.damageFaces = FacesOf(w.Dice.Keep.Faces, w.Dice.Keep.Summed)
	}
	h.Roll = record
	return total
}

// Counted reports whether the hit is a number of hits, not of points.
func (h *Hit) Counted() bool { return h.Blow.Counted || h.Target.kind.Counts }

// Soaked returns what armour stops.
func (h *Hit) Soaked() int64 { return max(0, h.Armour<<OneIf(h.Blow.Doubles)-h.AP) }

// Through returns what gets past, as things stand.
func (h *Hit) Through() int64 {
	switch {
	case h.Counted():
		return h.Hits
	case h.amended != nil && h.amended.fixed:
		return h.amended.through
	}
	return h.points()
}

// points is Through for a hit of points that no hook has fixed.
func (h *Hit) points() int64 { return max(h.Least, h.Amount.Total-h.Soaked()-h.Toughness) }

// StoredArmour returns what is in its kind's Armour and ExtraArmour cells.
func (c *Combatant) StoredArmour() (armour int64) {
	if c.kind.Armour != AnyCell {
		armour = c.At(c.kind.Armour)
	}
	if c.kind.ExtraArmour != AnyCell {
		armour += c.At(c.kind.ExtraArmour)
	}
	return armour
}

// Deal lands the hit on one target.
func (h *Hit) Deal(target Target) {
	a, c := h.Action, target.Combatant
	h.Target, h.Armour, h.Toughness = target, c.StoredArmour(), 0
	through := h.points()
	if a.heeded || c.kind.Guard != nil || h.Blow.Counted || c.kind.Counts {
		if h = h.approach(); h == nil {
			return
		}
		through = h.Through()
	}
	size := c.Size()
	lost := c.kind.Take(h, through)
	dropped := max(0, size-c.Size())
	a.Damage += lost
	a.Dropped += dropped
	a.dealt += h.Hits
	if a.heeded || len(c.world.rankings) > 0 {
		h.landed(size, lost, dropped)
	} else if c.Size() == 0 && size > 0 { // only the systems are to be told
		c.fell()
	}
}

// approach shows a hit to its target's Guard, the hooks and then the listener. It returns the hit as it is to land, or nil if it is not to.
// Like landed, it is kept out of line so that Deal stays small enough to be inlined.
//
//go:noinline
func (h *Hit) approach() *Hit {
	a := h.Action
	if guard := h.Target.kind.Guard; guard != nil {
		guard(h)
	}
	if a.err != nil {
		return nil
	}
	if a.World.Watches(BeforeDamage) {
		if h = h.offer(); h == nil {
			return nil
		}
	}
	h.Excess, h.vitals = unsetExcess, nil
	if a.Narrating() {
		h.report(h.Through())
		h.vitals = h.Target.observe().vitals
	}
	return h
}

const unsetExcess = -1

// landed tells of a hit on a target who had some size before it.
//
//go:noinline
func (h *Hit) landed(size, lost, dropped int64) {
	a, c := h.Action, h.Target.Combatant
	before := observed{size: size}
	if a.Narrating() {
		before.vitals = h.vitals
	}
	c.changed(before)
	if !a.heeded || a.World.watched == 0 {
		return
	}
	if h.Excess == unsetExcess {
		h.Excess = max(0, h.Through()-lost)
	}
	a.lost(c, lost, dropped, h)
}

func (h *Hit) report(through int64) {
	h.reportAmended()
	if h.Counted() {
		if h.Blow.Report != nil {
			h.Blow.Report(h)
		}
		return
	}
	e := Damaged{
		Target: h.Target.Name(), Roll: h.Roll, Mods: h.Amount.Mods(), Harm: h.Amount.Total,
		Armour: h.Armour, Doubled: h.Blow.Doubles, AP: h.AP, Piercing: cmp.Or(h.Blow.Piercing, "AP"), Stun: h.Blow.Stuns,
		Soaked: h.Soaked(), Toughness: h.Toughness, Total: through, Reported: h.Target.kind.Health == nil,
	}
	if h.amended != nil {
		h.amended.describe(&e)
	}
	if e.Through == nil && through > max(0, h.Amount.Total-e.Soaked-h.Toughness) {
		e.Minimum, e.Why = true, h.Blow.Minimum
	}
	h.Action.Tell(e)
}

// observed is a combatant just before a change.
type observed struct {
	size   int64
	vitals *Vitals // if anyone is listening
}

func (c *Combatant) observe() observed {
	if c.world.Listen == nil {
		return observed{size: c.Size()}
	}
	return observed{c.Size(), new(c.Vitals())}
}

// changed follows any change to a combatant's health: it tells the rankings, the listener and, of a fall, the systems.
func (c *Combatant) changed(before observed) {
	w := c.world
	if len(w.rankings) > 0 {
		w.rerank(c)
	}
	if before.vitals != nil && c.kind.Health != nil {
		c.reportChange(before.vitals)
	}
	if c.Size() == 0 && before.size > 0 {
		c.fell()
	}
}

func (c *Combatant) reportChange(before *Vitals) {
	e := Changed{Name: c.Name(), Group: c.Grouped(), Before: *before, After: c.Vitals()}
	if c.kind.Outlook != nil && c.Standing() {
		e.Attack = new(c.kind.Outlook(c))
	}
	c.world.Listen(e)
}

func (c *Combatant) fell() {
	for _, tell := range c.kind.fell {
		tell(c)
	}
}

// Alter makes a change to someone's health that is not a hit, reports it, and counts whom it fells.
func (a *Action) Alter(c *Combatant, change func()) {
	before := c.observe()
	change()
	a.altered(c, before)
}

func (a *Action) altered(c *Combatant, before observed) {
	dropped := max(0, before.size-c.Size())
	a.Dropped += dropped
	c.changed(before)
	if a.World.watched != 0 {
		a.lost(c, 0, dropped, nil)
	}
}
