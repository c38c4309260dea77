package rules

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// ErrPaused ends a run under exact odds that has reached the end of its step.
var ErrPaused = errors.New("paused between two steps of exact odds")

// Pause ends one step of a run under a dice.Walk, and returns ErrPaused if the run must stop there.
// Paths that pause in the same state are merged. That state is all that has changed since the
// World was copied or rewound, but for the finished, whom nothing later can touch; finished may be nil.
func (w *World) Pause(finished func(*Combatant) bool) error {
	if w.watched != 0 {
		finished = nil // a hook can touch anyone
	}
	if w.Dice.Pause(func(key []byte) []byte { return w.appendState(key, finished) }) {
		return ErrPaused
	}
	return nil
}

func (w *World) appendState(key []byte, finished func(*Combatant) bool) []byte {
	key = AppendFigures(key, w.round, int64(w.next), int64(len(w.people)), int64(len(w.sides)), int64(w.watched))
	key = AppendFigures(key, w.house.settings...)
	for _, a := range w.InProgress() {
		key = AppendFigures(key, int64(a.Actor.id), int64(a.steps), a.Hits, a.Damage, a.Dropped, a.dealt, int64(a.Marks), OneIf(a.Success))
		if w.watched != 0 {
			key = a.appendHooked(key)
		}
	}
	for id := w.nextChanged(0); id < len(w.people); id = w.nextChanged(id + 1) {
		if c := w.people[id]; finished == nil || !finished(c) {
			key = c.appendState(key)
		}
	}
	if w.Host != nil {
		key = w.Host.AppendState(key)
	}
	return key
}

func (a *Action) appendHooked(key []byte) []byte {
	key = AppendFigures(key, a.hookedDM.Total, a.ExtraDice.Total, int64(len(a.Entries)), int64(len(a.Targets)))
	d := &a.decided
	key = AppendFigures(key, OneIf(d.onSuccess), OneIf(d.success), OneIf(d.onHits), d.hits, OneIf(d.onEffect), d.effect)
	for _, e := range a.Entries {
		key = e.Value.AppendKey(appendText(key, e.Option.Word))
	}
	for _, target := range a.Targets {
		key = AppendFigures(key, int64(target.id), target.SizeBefore)
	}
	return key
}

// nextChanged returns the first ID, from one on, of those who have been touched since the last copy; or one past them all.
func (w *World) nextChanged(from int) int {
	if uint(from) < uint(len(w.touched)) && w.touched[from] == 0 {
		return w.skipUnchanged(from)
	}
	return from
}

func (w *World) skipUnchanged(from int) int {
	if skipped := bytes.IndexByte(w.touched[from:], 1); skipped >= 0 {
		return from + skipped
	}
	return len(w.touched)
}

func (c *Combatant) appendState(key []byte) []byte {
	key = AppendFigures(key, int64(c.id), int64(c.kind.cells), int64(len(c.rows)))
	key = AppendFigures(key, int64(len(c.values)), int64(len(c.tags)), int64(len(c.sheet.entries)))
	for _, figures := range [...][]int64{c.near[:min(c.kind.cells, nearCells)], c.far, c.rows} {
		key = AppendFigures(key, figures...)
	}
	for _, v := range c.values {
		key = v.AppendKey(key)
	}
	for _, tag := range c.tags {
		key = AppendFigures(appendText(key, tag.Text), tag.Rounds, tag.DM, OneIf(tag.Skip))
	}
	key = appendText(appendText(key, c.Name()), c.kind.Word)
	for _, e := range c.sheet.entries {
		key = e.Value.AppendKey(AppendFigures(key, e.Count))
	}
	c.world.Dice.Work += int64(c.overflow() / 32)
	return key
}

// AppendFigures adds numbers to a key that tells states apart.
func AppendFigures(key []byte, figures ...int64) []byte {
	for _, n := range figures {
		key = binary.AppendVarint(key, n)
	}
	return key
}

func appendText(key []byte, text string) []byte {
	return append(AppendFigures(key, int64(len(text))), text...)
}

// AppendKey adds the value to a key that tells states apart.
func (v Value) AppendKey(key []byte) []byte {
	key = append(key, byte(v.typ))
	switch v.typ {
	case NoType:
		return key
	case TextType, WeaponType, DiceType:
		return appendText(key, v.String())
	}
	key = AppendFigures(key, v.n)
	for _, item := range v.Items() {
		key = item.AppendKey(key)
	}
	return key
}

// Details is a set of the figures of a roll.
type Details uint8

const (
	ItsTotal Details = 1 << iota
	ItsTarget
	ItsEffect
	ItsNatural
	ItsFaces
)

// AppendRolls adds to a key the latest roll of each action in progress, as far as a Host may yet read it.
func (w *World) AppendRolls(key []byte, read Details) []byte {
	if w.rollsNext {
		return key
	}
	for _, a := range w.InProgress() {
		key = a.appendRoll(key, read)
	}
	return key
}

// AppendLast adds Last to a key, likewise.
func (w *World) AppendLast(key []byte, read Details) []byte {
	o := &w.Last
	key = AppendFigures(key, o.Hits, o.Damage, o.Dropped, int64(o.Marks), OneIf(o.Skipped), OneIf(o.Success))
	return o.appendRoll(AppendFigures(key, int64(o.actor)), read)
}

func (o *Outcome) appendRoll(key []byte, read Details) []byte {
	ifRead := func(detail Details, n int64) int64 { return n * OneIf(read&detail != 0) }
	key = AppendFigures(key, o.Dice, ifRead(ItsTotal, o.Total), ifRead(ItsTarget, o.Target))
	key = AppendFigures(key, ifRead(ItsEffect, o.Effect), ifRead(ItsNatural, o.Natural))
	if read&ItsFaces != 0 {
		key = o.Faces.Value().AppendKey(key)
	}
	return key
}
