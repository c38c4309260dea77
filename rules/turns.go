package rules

import "slices"

// turns is where a World's turn order has got to.
type turns struct {
	round    int64
	next     int // the index in order of the place to come
	turn     ID
	ambush   Side
	open     bool // the turn has begun and not ended
	ranked   bool // round 1 has someone out of initiative order
	fighting bool // hooks have heard that the fight began, and not that it ended
}

var noTurns = turns{turn: Nobody, ambush: NoSide}

func (w *World) endOrder() {
	w.turns = noTurns
	w.clearOrder()
}

func (w *World) clearOrder() {
	w.order = w.order[:0]
	w.holders = w.holders[:0]
	w.forgetFallen()
	w.dropped = w.dropped[:0]
}

// Round returns the round, or 0 with no turn order.
func (w *World) Round() int64 { return w.round }

// Turn returns whose turn it is or last was, or nil.
func (w *World) Turn() *Combatant { return w.Get(w.turn) }

// TurnBegun reports whether Turn's turn has begun and not ended, even if it has been cut short.
func (w *World) TurnBegun() bool { return w.open }

// TurnOpen reports whether Turn's turn is still to be played.
func (w *World) TurnOpen() bool { return w.open && w.people[w.turn].able() }

// able reports whether the combatant could take a turn as things stand.
func (c *Combatant) able() bool { return c.Standing() && (len(c.tags) == 0 || c.held() == nil) }

// Order returns the turn order.
func (w *World) Order() []*Combatant { return slices.Clone(w.holders) }

// EndTurn ends the turn in progress, if there is one.
func (w *World) EndTurn() {
	if w.open {
		w.EndTurnOf(w.people[w.turn])
	}
}

// EndTurnOf is EndTurn for a caller who knows whose turn it is.
func (w *World) EndTurnOf(c *Combatant) {
	if len(c.tags) > 0 || w.watched&(1<<AfterTurn) != 0 {
		c.closeTurn()
	}
	w.open = false
}

// closeTurn is kept out of line so that EndTurnOf stays small enough to be inlined.
//
//go:noinline
func (c *Combatant) closeTurn() {
	w := c.world
	if !w.open {
		return
	}
	w.open = false
	c.ageTags()
	if w.Watches(AfterTurn) {
		w.raise(AfterTurn, c)
	}
}

// Step is what Advance came to.
type Step uint8

const (
	NewTurn     Step = iota // it is now someone's turn
	OfferedTurn             // likewise, and the Host has heard of it
	NewRound                // a round has begun; no turn has yet
	PassedOver              // someone lost a turn, or there is no order
)

// Advance ends any turn in progress and moves one step along the order. For a NewTurn, it returns whose.
func (w *World) Advance() (Step, *Combatant) {
	if w.open {
		w.EndTurn()
	}
	for at := w.skipFallen(w.next); uint(at) < uint(len(w.holders)); at++ {
		c := w.holders[at]
		w.next = at + 1
		if c.hasNoTurnIn(w.round) {
			continue
		}
		c.putNear(tookTurnCell, w.round)
		if !c.able() {
			c.passOver()
			return PassedOver, nil
		}
		w.turn, w.open = c.id, true
		if w.Watches(BeforeTurn) {
			return w.offerTurn(c)
		}
		return NewTurn, c
	}
	w.next = len(w.holders)
	return w.endRound(), nil
}

// hasNoTurnIn reports whether a round passes the combatant by, without even a turn to lose.
func (c *Combatant) hasNoTurnIn(round int64) bool {
	return c.isPassedBy() || c.near[tookTurnCell] == round
}

// isPassedBy reports whether that is so in every round, as things stand.
func (c *Combatant) isPassedBy() bool { return c.Status() > Stunned && len(c.tags) == 0 }

// RoundIsOver reports whether the next step would begin another round.
func (w *World) RoundIsOver() bool {
	for _, c := range w.holders[w.next:] {
		if !c.hasNoTurnIn(w.round) {
			return false
		}
	}
	return true
}

// offerTurn lets the Host cancel a turn that has just begun.
func (w *World) offerTurn(c *Combatant) (Step, *Combatant) {
	by := w.raise(BeforeTurn, c).CancelledBy
	if by == "" {
		return OfferedTurn, c
	}
	w.open = false
	w.Note("Turn lost: %s (%s)", c.Name(), by)
	c.ageTags()
	return PassedOver, nil
}

// endRound is kept out of line so that Advance stays small enough to be inlined.
//
//go:noinline
func (w *World) endRound() Step {
	if w.round > 0 && w.Watches(AfterRound) {
		w.raise(AfterRound, nil)
	}
	if w.round == 0 {
		return PassedOver
	}
	w.beginRound()
	return NewRound
}

func (w *World) beginRound() {
	w.round++
	w.next, w.turn = 0, Nobody
	w.sweep()
	w.Dice.Work += int64(len(w.order) / 4)
	if w.ranked {
		for i, c := range w.holders {
			w.order[i] = w.placeOf(c)
		}
		slices.Sort(w.order)
		w.ranked = false
		w.reordered()
	}
	if w.Listen != nil || w.Watches(BeforeRound) {
		w.announceRound()
	}
}

func (w *World) announceRound() {
	if w.Listen != nil {
		w.Listen(RoundBegan{w.round})
	}
	if w.Watches(BeforeRound) {
		w.raise(BeforeRound, nil)
	}
}

// passOver spends the turn of someone who cannot take it.
func (c *Combatant) passOver() {
	w := c.world
	if w.Narrating() && c.Status() == Stunned {
		w.Note("Turn lost: %s (stunned)", c.Name())
	} else if w.Narrating() && c.Standing() {
		w.Note("Turn lost: %s (%s)", c.Name(), c.held().Text)
	}
	if c.Stun() > 0 {
		c.SetStun(c.Stun() - 1)
		c.settle()
		if c.Standing() {
			w.Note("%s comes round", c.Name())
			w.rerank(c)
		}
	}
	c.ageTags()
}

// Idle reports whether nobody could take a turn as things stand.
func (w *World) Idle() bool {
	for c := range w.Present {
		if c.able() {
			return false
		}
	}
	return true
}

// Stalled reports whether nobody will ever get another turn, left to themselves.
func (w *World) Stalled() bool {
	heldForGood := func(t Tag) bool { return t.Skip && !t.timed() }
	for c := range w.Present {
		if (c.Standing() || c.Stun() > 0) && !slices.ContainsFunc(c.tags, heldForGood) {
			return false
		}
	}
	return true
}

// EndFight tells the hooks that the fight is over, unless they have been told.
func (w *World) EndFight() {
	was := w.fighting
	w.fighting = false
	if was && w.Watches(AfterFight) {
		w.raise(AfterFight, nil)
	}
}

// Ceasefire ends the fight. The order, stun, timed tags and the stats that last only so long all go; wounds stay.
func (w *World) Ceasefire() {
	w.EndFight()
	w.endOrder()
	w.Dice.Work += int64(4 * len(w.listed))
	for _, id := range w.listed {
		w.people[id].standDown()
	}
	w.sweep()
	for _, id := range w.swept {
		w.people[id].standDown()
	}
	w.swept, w.listsTouched = w.swept[:0], true
	w.Note("Ceasefire")
}

// standDown clears what lasts only for a fight.
func (c *Combatant) standDown() {
	w := c.world
	c.reset(UntilCeasefire)
	c.leaveOrder()
	c.SetStun(0)
	if slices.ContainsFunc(c.tags, Tag.timed) {
		c.setTags(slices.DeleteFunc(slices.Clone(c.tags), Tag.timed))
		w.leavers = w.leavers || c.Status() == Gone
	}
	if c.Status() == Stunned {
		c.SetStatus(Standing)
		w.rerank(c)
	}
}
