package rules

import (
	"maps"
	"slices"

	"fray/lang/spell"
)

// AddedKind is a new kind, which may be made from another. It inherits whatever it leaves nil.
type AddedKind struct {
	Word, Help string
	Like       string // the word of its parent, if it has one
	Text       string // as it was written: the same again changes nothing

	Stats []*AddedStat
	Verbs []*AddedVerb

	// Defaults returns a declaration's arguments with the kind's own.
	Defaults   func(w *World, given []Arg) []Arg
	Initiative func(c *Combatant) (result int64, working string)
	Turn       func(c, foe *Combatant)

	// Damage takes one hit, and gives the kind its own health. Wounds are the stats that a full healing puts back.
	Damage Damage
	Wounds []string
	// Plain is set if Damage needs no Hit, and begins no action.
	Plain bool
	// Changes is every property that Damage may assign.
	Changes Mentions
	Heal    func(c *Combatant, points int64)

	remembered
}

// Damage is a script's way of taking a hit.
type Damage interface {
	Take(h *Hit, through int64)
}

func (a *AddedKind) sameAs(other *AddedKind) bool {
	return a == other || a.Text != "" && a.Text == other.Text
}

// Has reports whether the kind is in force as it is written.
func (b *Rulebook) Has(a *AddedKind) bool {
	old := b.Kind(a.Word)
	return old != nil && old.added != nil && old.added.sameAs(a)
}

// Added reports whether a script declared the kind.
func (k *Kind) Added() bool { return k.added != nil }

// Lineage returns the kind's word, and those of the kinds that it is made from, nearest first. The list must not be changed.
func (k *Kind) Lineage() []string { return k.lineage }

func (a *AddedKind) addTo(b *Rulebook) error {
	if b.Has(a) {
		return nil
	}
	if err := a.place(b); err != nil {
		return err
	}
	b.addedStats = slices.DeleteFunc(slices.Clone(b.addedStats), func(s *AddedStat) bool { return s.of != nil && s.of.Word == a.Word })
	b.setVerbs(slices.DeleteFunc(slices.Clone(b.addedVerbs), func(v *AddedVerb) bool { return v.of != nil && v.of.Word == a.Word }))
	for _, s := range b.statsFor(b.Kind(a.Word)) {
		if err := s.suits(b.Kind(a.Word).plain); err != nil {
			return err
		}
	}
	for _, s := range a.Stats {
		if err := s.enter(b); err != nil {
			return err
		}
	}
	for _, v := range a.Verbs {
		if err := v.enter(b); err != nil {
			return err
		}
	}
	b.remake([]string{a.Word}, b.complete)
	return nil
}

// Own makes a stat one of the kind's.
func (a *AddedKind) Own(s *AddedStat) {
	s.of, s.Kinds = a, []string{a.Word}
	a.Stats = append(a.Stats, s)
}

// Teach makes a verb one of the kind's.
func (a *AddedKind) Teach(v *AddedVerb) {
	v.of, v.Kinds = a, []string{a.Word}
	a.Verbs = append(a.Verbs, v)
}

// place puts the kind among the others, and makes again those that were made from the one that it replaces.
func (a *AddedKind) place(b *Rulebook) error {
	plain, err := a.derive(b)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(b.Kinds, func(k *Kind) bool { return k.Word == a.Word })
	switch {
	case at >= 0 && b.Kinds[at].added == nil:
		return Refuse("", "%s is a built-in kind; make a new one from it with `kind WORD like %[1]s`", a.Word)
	case at >= 0:
		b.Kinds[at] = plain
	case len(b.KindsThat((*Kind).Added)) >= MaxAdded:
		return Refuse("", "too many kinds: the limit is 1,000")
	default:
		b.Kinds = append(b.Kinds, plain)
		return nil
	}
	for _, child := range b.KindsThat(func(k *Kind) bool { return k.added != nil && k.added.Like == a.Word }) {
		if err := child.added.place(b); err != nil {
			return err
		}
	}
	return nil
}

// derive returns the kind without the stats and verbs that are added for it.
func (a *AddedKind) derive(b *Rulebook) (*Kind, error) {
	parent := b.ancestorless()
	if a.Like != "" {
		parent = b.Kind(a.Like)
	}
	switch {
	case parent == nil:
		return nil, RefuseNow("", "there is no kind %s yet: declare it above the kinds that are like it", spell.Quote(a.Like))
	case parent.Like(a.Word):
		return nil, Refuse("", "the kind %s cannot be made from itself", a.Word)
	case a.Damage != nil && (parent.Group || parent.Health == nil):
		return nil, Refuse("damage", "%s keep their built-in health, so a kind made from them cannot have a damage block; "+
			"write a `before damage` rule, or a kind that is like no other", parent.Plural)
	case a.Heal != nil && a.Damage == nil && parent.ownSize == nil:
		return nil, Refuse("heal", "a heal block needs a kind with its own health: give it a damage block too")
	}
	k := *parent.plain
	k.Word, k.Phrase, k.Plural, k.Help, k.Example = a.Word, "of the kind "+a.Word, "those of the kind "+a.Word, a.Help, ""
	k.added, k.plain, k.Namesake = a, &k, false
	k.lineage = slices.Concat([]string{a.Word}, parent.lineage)
	if a.Initiative != nil {
		k.Initiative, k.ownInitiative = nil, a.Initiative
	}
	if a.Turn != nil {
		turn := AutoTurn{Play: func(c, foe *Combatant) error { a.Turn(c, foe); return nil }}
		k.Arm = func(*Combatant) (AutoTurn, error) { return turn, nil }
	}
	if a.Damage != nil {
		k.takeOwnHealth()
		k.damage, k.wounds, k.changes = a.Damage, a.Wounds, a.Changes
		k.takesPlainHits = a.Plain && k.system == nil
	}
	if a.Heal != nil {
		k.healOwn = a.Heal
	}
	k.index()
	return &k, nil
}

// unaffiliated is the base of the kinds that have no built-in ancestor.
var unaffiliated = new(Kind)

// ancestorless returns what a kind is made from if it is like no other.
func (b *Rulebook) ancestorless() *Kind {
	k := &Kind{Side: Enemies, base: unaffiliated, words: b.words, camp: neutral, Arm: armIfAble}
	k.Stats = slices.Concat([]*Stat{ownMembers, played}, commonStats)
	k.verbs = maps.Clone(b.Kinds[0].plain.verbs)
	maps.DeleteFunc(k.verbs, func(_ string, v *Verb) bool { return v.For != nil })
	for _, v := range handVerbs {
		k.verbs[v.Word] = v
	}
	k.index()
	k.takeOwnHealth()
	k.plain, k.takesPlainHits = k, true
	return k
}

func armIfAble(c *Combatant) (AutoTurn, error) {
	if c.kind.verbs[Single.String()] == nil {
		return AutoTurn{Play: standIdle}, nil
	}
	return plainAttack(c)
}

func standIdle(c, _ *Combatant) error {
	c.world.Note("%s has no attack, turn or plan, and does nothing", c.Name())
	return nil
}

// withDefaults returns a declaration's arguments with those of each added kind in its descent.
func (w *World) withDefaults(kind *Kind, args []Arg) []Arg {
	for k := kind; k != nil && k.added != nil; k = w.book.Kind(k.added.Like) {
		if k.added.Defaults != nil {
			args = k.added.Defaults(w, slices.Clone(args)) // a copy, or every declaration would put its own on the heap
		}
	}
	return args
}
