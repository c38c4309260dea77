package rules

import (
	"fmt"
	"slices"
)

// This file is the kinds whose health is a script's own. One stands while its size and its vigour are both above 0.

var ownMembers = func() *Stat {
	s := Members("how many there are; 1 by default", func(c *Combatant, size int64) error {
		c.put(c.kind.ownSize.cell, size)
		c.settle()
		return nil
	})
	s.Required, s.Default = false, 1
	s.Edits = func(c *Combatant) []Edit {
		if c.StoredSize() == c.FullSize() {
			return nil
		}
		return []Edit{{Value: Number(c.StoredSize())}}
	}
	return s
}()

func (k *Kind) takeOwnHealth() {
	if k.ownSize != nil {
		return
	}
	// Its second cell has the vigour as declared.
	k.ownSize = &Stat{Option: Option{Word: "stored_size", Takes: Figure}, Gauge: true, cell: k.cells, placed: true}
	k.Stats = append(slices.Clip(k.Stats), k.ownSize)
	k.Vigour, k.FullVigour, k.Health = ownVigour, fullOwnVigour, ownHealth
	k.Take, k.Heal, k.Settle, k.Kill, k.DiesOfWounds = takeOwn, healOwn, settleOwn, killOwn, false
}

// HasOwnHealth reports whether the kind's health is a script's own.
func (k *Kind) HasOwnHealth() bool { return k.ownSize != nil }

// StoredSize is Size as the combatant's own health sees it: it does not drop to 0 as it goes down.
func (c *Combatant) StoredSize() int64 {
	if c.kind.ownSize == nil {
		return c.Size()
	}
	return c.now(c.kind.ownSize)
}

// Grouped reports whether its losses are counted in members.
func (c *Combatant) Grouped() bool { return c.kind.Group || c.kind.ownSize != nil && c.Several() }

func ownVigour(c *Combatant) int64 {
	if cell := c.kind.vigourCell; cell != 0 {
		return c.cell(cell)
	}
	return c.kind.vigour.Read(c).n
}

func fullOwnVigour(c *Combatant) int64 {
	if c.kind.vigour == nil {
		return c.FullSize()
	}
	return c.full(c.kind.ownSize)
}

func ownHealth(c *Combatant) string {
	if s := c.kind.Property(healthStat.Word); s.Added {
		health := s.Read(c)
		c.world.Charge(health.writingWork())
		return health.String()
	}
	return fmt.Sprintf("%d/%d", max(0, c.Vigour()), c.FullVigour())
}

func guardOwn(h *Hit) { h.Armour = max(0, h.Target.kind.armour.Read(h.Target.Combatant).n) }

func takeOwn(h *Hit, through int64) (lost int64) {
	c := h.Target.Combatant
	before := ownVigour(c)
	if damage := c.kind.damage; damage == nil {
		c.put(c.kind.ownSize.cell, c.StoredSize()-through)
	} else {
		c.world.Last = h.Action.Outcome
		outer := c.world.BeginTaking(c)
		damage.Take(h, through)
		c.world.EndTaking(outer)
	}
	after := ownVigour(c)
	h.Excess = max(0, min(before, 0)-after)
	c.judge(after)
	return max(0, max(0, before)-max(0, after))
}

// BeginTaking and EndTaking go round a kind's Damage, which is in the middle of an action. Nothing judges the combatant meanwhile.
func (w *World) BeginTaking(c *Combatant) (outer ID) {
	outer, w.unjudged = w.unjudged, c.id+1
	w.midAction++
	return outer
}

// EndTaking is given what BeginTaking returned.
func (w *World) EndTaking(outer ID) {
	w.unjudged = outer
	w.midAction--
}

func (c *Combatant) isUnjudged() bool { return c.world.unjudged == c.id+1 }

func healOwn(c *Combatant, points int64) {
	w := c.world
	if points == Fully {
		for _, word := range c.kind.wounds {
			if s := c.kind.Settable(word); s != nil && s.Added {
				s.put(c, s.asDeclared(c))
			}
		}
	} else {
		outer := w.unjudged
		w.unjudged = c.id + 1
		c.kind.healOwn(c, points)
		w.unjudged = outer
	}
	settleOwn(c)
}

func killOwn(c *Combatant) { c.put(c.kind.ownSize.cell, 0) }

func settleOwn(c *Combatant) { c.judge(ownVigour(c)) }

func (c *Combatant) judge(vigour int64) {
	size := c.StoredSize()
	if size < 0 {
		c.put(c.kind.ownSize.cell, 0)
	}
	if size <= 0 || vigour <= 0 {
		size = 0
	}
	if size != c.Size() && c.Status() != Gone {
		c.Resize(size)
	}
}

// assignment is the action of Assign, so that whom it fells is counted and heard of.
var assignment = &Prepared{verb: &Verb{Word: "set", Manner: Is}, terms: Terms{Real: &noReal}}

func init() { assignment.Rule = Play((*Action).assign) } // which refers back to it

// Assign changes a property, as `set` does, but says nothing unless that changes someone's own health.
// While its kind takes a hit or a healing, a combatant is not judged until the whole of that is done.
func (c *Combatant) Assign(s *Stat, v Value) error {
	w := c.world
	if s.cell == sizeCell && c.isUnjudged() {
		return c.assignOwnSize(v)
	}
	if s.Added && (c.kind.ownSize == nil || c.isUnjudged()) {
		return s.assignAdded(c, v)
	}
	a := w.begin(assignment, c)
	a.assigned, a.assignedValue, a.Targets = s, v, a.Targets[:0]
	return a.run(w, assignment, c)
}

func (c *Combatant) assignOwnSize(v Value) error {
	if err := ownMembers.needs(NumberType, v); err != nil {
		return err
	}
	c.put(c.kind.ownSize.cell, max(-MaxFigure, v.n))
	if v.n > c.FullSize() {
		return c.RoomFor(min(v.n, MaxFigure))
	}
	return nil
}

func (s *Stat) assignAdded(c *Combatant, v Value) error {
	isFigure := s.Takes == Figure && v.typ == NumberType && -MaxFigure <= v.n && v.n <= MaxFigure
	if !isFigure {
		if err := c.checkEdit(s, Edit{Value: v}); err != nil {
			return err
		}
	}
	s.put(c, v)
	return nil
}

func (s *Stat) put(c *Combatant, v Value) {
	if s.Kept == InValue {
		c.PutValue(s, v)
	} else {
		c.put(s.cell, v.n)
	}
}

func (a *Action) assign() {
	c, s, edit := a.Actor, a.assigned, Edit{Value: a.assignedValue}
	if s.cell == sizeCell && edit.Value.typ == NumberType {
		edit.Value.n = max(0, edit.Value.n)
	}
	if err := c.checkEdit(s, edit); err != nil {
		a.Fail(err)
		return
	}
	before := c.observe()
	if !a.apply(s, edit) {
		return
	}
	if before.vitals != nil && (*before.vitals == c.Vitals() || c.kind.ownSize == nil && before.vitals.Status == c.Status()) {
		before.vitals = nil
	}
	a.altered(c, before)
}
