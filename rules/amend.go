package rules

import (
	"errors"
	"slices"

	"fray/rules/dice"
)

// This file is how a hook changes what is about to happen. Each change says whom it is by, for the transcript.

// DM returns the action's own modifier, with what hooks have added.
func (a *Action) DM() int64 {
	if !a.prepared.givesDM {
		return a.hookedDM.Total
	}
	return a.Number(a.prepared.dm) + a.hookedDM.Total
}

// Modifiers returns the parts of DM, by name, if anyone is listening.
func (a *Action) Modifiers() []Mod {
	sum := a.Sum()
	sum.AddDM(a)
	return sum.Mods()
}

// AmendDM sets what DM returns.
func (a *Action) AmendDM(dm int64, by string) { a.hookedDM.Add(dm-a.DM(), by) }

// AmendTargets aims the action at others.
func (a *Action) AmendTargets(targets []*Combatant, by string) error {
	if slices.ContainsFunc(targets, a.World.lacks) {
		return Refuse(AboutTarget, "each target must be in the same game")
	}
	if err := a.prepared.accepts(a.Actor, targets); err != nil {
		return err
	}
	a.nameTargets()
	before := listOf(a.named)
	a.named = append(a.named[:0], targets...)
	a.findTargets()
	a.Tell(Amended{By: by, Fact: "targets", From: before, To: listOf(targets)})
	return nil
}

func listOf(people []*Combatant) Value {
	items := make([]Value, len(people))
	for i, c := range people {
		items[i] = c.AsValue()
	}
	return List(items)
}

// Option returns what the action will use for one of its verb's options: what was given, or else the usual.
func (a *Action) Option(o *Option) Value {
	if e := a.prepared.Usual.Find(o); e != nil {
		return e.Value
	}
	if e := a.Find(o); e != nil {
		return e.Value
	}
	if o.Otherwise != nil {
		usual := o.Otherwise(a)
		a.ownEntries()
		a.Entries = append(a.Entries, o.Is(usual))
		return usual
	}
	if o.Takes == Figure {
		return Number(o.Default)
	}
	return Value{}
}

// Inapplicable is a hook's change that means nothing for this actor or target.
type Inapplicable struct{ Why string }

func (e *Inapplicable) Error() string { return e.Why }

// variant is a prepared action with one option changed, or the reason that it cannot be.
type variant struct {
	Entry
	prepared *Prepared
	err      error
}

// AmendOption gives one of the verb's options a value. If the rules would not take that, the error is an *Inapplicable.
func (a *Action) AmendOption(o *Option, v Value, by string) error {
	if o == nil {
		return Refuse("", "%s has no such option", a.prepared.verb.Word)
	}
	e, err := a.World.accept(o, Arg{Value: v}, a.system())
	before := a.Option(o)
	if err != nil || before == e.Value || o.Takes == Flag && before.Holds() == v.Holds() {
		return err
	}
	if o.Live {
		a.ownEntries()
		a.Entries = append(slices.DeleteFunc(a.Entries, func(old Entry) bool { return old.Option == o }), e)
	} else if err := a.adopt(a.variant(e)); err != nil {
		return inapplicable(err)
	}
	if a.Narrating() {
		a.Tell(Amended{By: by, Fact: o.Word, From: before, To: e.Value})
	}
	return nil
}

func (a *Action) system() *System {
	if system := a.prepared.verb.system; system != nil {
		return system
	}
	return a.Actor.kind.system
}

func isOfRealDice(err error) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && (refusal.About == Rolls.Word || refusal.About == Totals.Word || refusal.About == DamageRolls.Word)
}

// inapplicable softens a refusal.
func inapplicable(err error) error {
	refusal, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	return &Inapplicable{refusal.Message}
}

// variant prepares the action with one option changed. A hook makes the same change again and again, so a few are kept.
func (a *Action) variant(e Entry) (*Prepared, error) {
	const most = 8
	p := a.prepared
	for _, known := range p.variants {
		if known.Entry == e {
			return known.prepared, known.err
		}
	}
	r := p.request
	r.Args = slices.DeleteFunc(slices.Clone(r.Args), func(arg Arg) bool { return arg.Word == e.Option.Word })
	r.Args = append(r.Args, Arg{Word: e.Option.Word, Value: e.Value})
	changed, err := a.Actor.Prepare(r, p.slot)
	if len(p.variants) < most {
		p.variants = append(p.variants, variant{e, changed, err})
	}
	return changed, err
}

// renew prepares the action again, as what it rested on has changed.
func (a *Action) renew() error { return a.adopt(a.Actor.Prepare(a.prepared.request, a.prepared.slot)) }

// adopt carries on with another prepared action, keeping the Live values.
func (a *Action) adopt(p *Prepared, err error) error {
	if err != nil {
		return err
	}
	a.nameTargets()
	if err := p.accepts(a.Actor, a.named); err != nil {
		return err
	}
	a.ownEntries()
	a.Entries = slices.DeleteFunc(a.Entries, func(e Entry) bool { return !e.Option.Live })
	for _, e := range p.terms.Entries {
		if !e.Option.Live {
			a.Entries = append(a.Entries, e)
		}
	}
	a.prepared = p
	return nil
}

// amendments is what hooks have changed of one hit.
type amendments struct {
	fixed      bool // through has been assigned
	through    int64
	throughBy  string
	armour, ap Sum
	others     []Amended
}

// AmendAmount sets the damage before armour.
func (h *Hit) AmendAmount(n int64, by string) { h.Amount.Add(max(0, n)-h.Amount.Total, by) }

// AmendArmour sets the armour, before any doubling and piercing.
func (h *Hit) AmendArmour(n int64, by string) {
	h.amended.armour.Add(max(0, n)-h.Armour, by)
	h.Armour = max(0, n)
}

// AmendAP sets the armour piercing.
func (h *Hit) AmendAP(n int64, by string) {
	h.amended.ap.Add(max(0, n)-h.AP, by)
	h.AP = max(0, n)
}

// AmendThrough fixes what gets past, whatever then happens to the rest.
func (h *Hit) AmendThrough(n int64, by string) {
	if h.Counted() {
		h.AmendHits(n, by)
		return
	}
	h.amended.fixed, h.amended.through, h.amended.throughBy = true, max(0, n), by
}

// AmendHits sets how many hits a Counted one is.
func (h *Hit) AmendHits(n int64, by string) {
	n = max(0, min(n, dice.MaxDice))
	h.noteAmended("hits", h.Hits, n, by)
	h.Hits = n
}

// NoSave is what a save needs when none is rolled.
const NoSave = 7

// AmendSave sets what each save needs.
func (h *Hit) AmendSave(need int64, by string) {
	need = max(1, min(need, NoSave))
	h.noteAmended("save", int64(h.Save.Need), need, by)
	h.Save.Need = int(need)
}

// AmendSaveDice sets how many dice each save has.
func (h *Hit) AmendSaveDice(n int64, by string) {
	const most = 20
	n = max(0, min(n, most))
	h.noteAmended("save_dice", int64(h.Save.Dice), n, by)
	h.Save.Dice = int(n)
}

func (h *Hit) noteAmended(fact string, from, to int64, by string) {
	if from != to && h.Action.Narrating() {
		h.amended.others = append(h.amended.others, Amended{by, fact, Number(from), Number(to), true})
	}
}

// reportAmended tells of the changes that the working of the damage does not show.
func (h *Hit) reportAmended() {
	if h.amended == nil {
		return
	}
	if h.Counted() || h.Armour == 0 {
		ap := h.AP - h.amended.ap.Total
		for _, mod := range h.amended.ap.Mods() {
			h.Action.Tell(Amended{mod.Name, "ap", Number(ap), Number(ap + mod.Value), true})
			ap += mod.Value
		}
	}
	for _, e := range h.amended.others {
		h.Action.Tell(e)
	}
}

func (m *amendments) describe(e *Damaged) {
	e.ArmourMods, e.APMods = m.armour.Mods(), m.ap.Mods()
	if m.fixed {
		e.Through = &Mod{m.throughBy, m.through}
	}
}
