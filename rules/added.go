package rules

import (
	"maps"
	"slices"
	"sync/atomic"
	"weak"

	"fray/lang/spell"
)

// MaxAdded is how many stats, verbs or kinds may be added to a Rulebook, of each.
const MaxAdded = 1000

// maxHeld is how many added stats and verbs all the kinds may have between them.
const maxHeld = 100_000

// Addition is a stat, a verb or a kind that is added to a Rulebook while a game is in play.
// It names kinds by their words, and takes in those that are made from them.
type Addition interface {
	addTo(b *Rulebook) error
	latest() *atomic.Pointer[extension]
}

// extension is a Rulebook and what an Addition made of it. It keeps neither alive: a long script passes through thousands.
type extension struct{ from, to weak.Pointer[Rulebook] }

// remembered lets the runs of a simulation share one Rulebook, where each adds the same to the same.
type remembered struct{ made atomic.Pointer[extension] }

func (r *remembered) latest() *atomic.Pointer[extension] { return &r.made }

// With returns a Rulebook that has one thing more, or has it in place of its namesake.
func (b *Rulebook) With(a Addition) (*Rulebook, error) {
	if a == nil {
		return nil, Refuse("", "there is nothing to add")
	}
	if made := a.latest().Load(); made != nil && made.from.Value() == b {
		if to := made.to.Value(); to != nil {
			return to, nil
		}
	}
	if b.held() > maxHeld {
		return nil, Refuse("", "too many stats and verbs: the limit is 100,000, counting each once for every kind that has it")
	}
	with := *b
	with.Kinds = slices.Clone(b.Kinds)
	if err := a.addTo(&with); err != nil {
		return nil, err
	}
	a.latest().Store(&extension{weak.Make(b), weak.Make(&with)})
	return &with, nil
}

func (b *Rulebook) held() (n int) {
	for _, kind := range b.Kinds {
		n += len(kind.Stats) - len(kind.plain.Stats) + len(kind.verbs) - len(kind.plain.verbs)
	}
	return n
}

// Add puts an Addition in force. Those already in the game take a new stat's default.
func (w *World) Add(a Addition) error {
	if kind, ok := a.(*AddedKind); ok {
		if err := w.mayReplace(kind); err != nil {
			return err
		}
	}
	book, err := w.book.With(a)
	if err != nil {
		return err
	}
	return w.Adopt(book)
}

func (w *World) mayReplace(added *AddedKind) error {
	if old := w.book.Kind(added.Word); old == nil || old.added == nil || old.added.sameAs(added) {
		return nil
	}
	for c := range w.Everyone {
		if c.kind.Like(added.Word) && c.Status() != Gone {
			return RefuseNow("", "the kind %s cannot be changed while %s is of it; `remove` them first", added.Word, c.Name())
		}
	}
	return nil
}

// Adopt moves the game to another Rulebook of the same systems.
func (w *World) Adopt(book *Rulebook) error {
	w.book, w.house = book, w.house.clone() // what was prepared under the last one no longer holds
	w.Dice.Work += int64(8 * len(book.Kinds))
	missing := make([][]*Stat, len(w.people))
	for id, c := range w.people {
		kind := book.Kind(c.kind.Word)
		if kind != nil && kind != c.kind && kind.plain.cells == c.kind.plain.cells && c.Status() != Gone {
			missing[id] = c.refit(kind)
		}
	}
	for id, stats := range missing {
		if err := w.people[id].catchUp(stats); err != nil {
			return err
		}
	}
	return nil
}

// catchUp gives someone the stats that are new to their kind. With their own health, they may stand or fall by them.
func (c *Combatant) catchUp(missing []*Stat) error {
	if err := c.takeDefaults(missing); err != nil {
		return err
	}
	if c.kind.ownSize != nil && c.Status() < Dead && c.Standing() != (c.StoredSize() > 0 && c.Vigour() > 0) {
		before := c.observe()
		c.settle()
		c.changed(before)
	}
	c.world.rerank(c)
	return nil
}

// refit lays out a combatant's cells for a later version of its kind, and returns the stats that it has no value for.
func (c *Combatant) refit(kind *Kind) (missing []*Stat) {
	old, cells, rows := c.kind, slices.Concat(c.near[:], c.far), c.rows
	c.kind = kind
	c.clearCells()
	c.rows = rows
	for i, n := range cells[:kind.plain.cells] {
		c.put(i, n)
	}
	for _, s := range kind.Stats {
		switch was := old.Property(s.Word); {
		case !s.Added:
		case was != nil && was.Added && s.added.Derived && was.added != s.added:
			missing = append(missing, s)
		case was != nil && was.Added && was.Kept == s.Kept && was.Holds == s.Holds:
			c.put(s.cell, cells[was.cell])
			c.put(s.cell+1, cells[was.cell+1])
		default:
			missing = append(missing, s)
		}
	}
	c.world.Dice.Work += int64(len(cells) + 4*len(kind.Stats))
	return missing
}

// remake replaces each kind that is, or is made from, one of some kinds; or with none, every kind.
func (b *Rulebook) remake(words []string, made func(*Kind) *Kind) {
	for i, kind := range b.Kinds {
		if len(words) == 0 || kind.LikeAny(words) {
			b.Kinds[i] = made(kind)
		}
	}
}

// complete returns a kind with all the stats and verbs that have been added for it.
func (b *Rulebook) complete(old *Kind) *Kind {
	kind := *old.plain
	kind.Stats = slices.Clone(kind.Stats)
	for i, added := range b.statsFor(old) {
		kind.Stats = append(kind.Stats, added.stat(old.plain.cells+2*i))
	}
	kind.index()
	kind.verbs = b.verbsFor(old)
	return &kind
}

// withStat returns a kind with one stat more, or with it in place of its namesake.
func (b *Rulebook) withStat(old *Kind, added *AddedStat) *Kind {
	if old.Property(added.Word) != nil || old.Settable(added.Word) != nil {
		return b.complete(old)
	}
	kind, s := *old, added.stat(old.cells)
	kind.Stats, kind.declared, kind.options = append(slices.Clip(old.Stats), s), slices.Clip(old.declared), slices.Clip(old.options)
	kind.readable, kind.figures, kind.settable = slices.Clone(old.readable), slices.Clone(old.figures), slices.Clone(old.settable)
	kind.list(s)
	if !added.Derived {
		kind.listFull(s)
	}
	return &kind
}

// withVerb returns a kind with one verb more, unless it has a nearer one of that word.
func (b *Rulebook) withVerb(old *Kind, added *AddedVerb) *Kind {
	if old.verbs[added.Word] == &added.Verb {
		return old // a script's verbs are added as it starts, and again as each is reached
	}
	kind := *old
	if old.verbs[added.Word] != nil {
		kind.verbs = b.verbsFor(old)
		return &kind
	}
	kind.verbs = maps.Clone(old.verbs)
	kind.verbs[added.Word] = &added.Verb
	return &kind
}

func (b *Rulebook) verbsFor(kind *Kind) map[string]*Verb {
	verbs, nearest := maps.Clone(kind.plain.verbs), map[string]int{}
	for _, added := range b.addedVerbs {
		distance := kind.distance(added.Kinds)
		if best, seen := nearest[added.Word]; distance >= 0 && (!seen || distance <= best) {
			nearest[added.Word], verbs[added.Word] = distance, &added.Verb
		}
	}
	return verbs
}

// Like reports whether the kind has that word, or is made from one that has.
func (k *Kind) Like(word string) bool { return slices.Contains(k.lineage, word) }

// LikeAny is Like for any of some words.
func (k *Kind) LikeAny(words []string) bool { return slices.ContainsFunc(words, k.Like) }

// distance returns how many steps back the nearest of some kinds is in the kind's descent, or -1. No kinds at all is everyone.
func (k *Kind) distance(words []string) int {
	if len(words) == 0 {
		return len(k.lineage)
	}
	return slices.IndexFunc(k.lineage, func(word string) bool { return slices.Contains(words, word) })
}

// AddedVerb is a verb for some kinds, or with none for everyone. The nearest kind's serves.
type AddedVerb struct {
	Verb
	Kinds []string

	of *AddedKind
	remembered
}

func (v *AddedVerb) replaces(old *AddedVerb) bool {
	return old.Word == v.Word && slices.Equal(old.Kinds, v.Kinds)
}

// HasVerb reports whether a verb of that word has been added for just those kinds.
func (b *Rulebook) HasVerb(v *AddedVerb) bool { return slices.ContainsFunc(b.addedVerbs, v.replaces) }

func (v *AddedVerb) addTo(b *Rulebook) error {
	if err := v.enter(b); err != nil {
		return err
	}
	b.remake(v.Kinds, func(kind *Kind) *Kind { return b.withVerb(kind, v) })
	return nil
}

func (v *AddedVerb) enter(b *Rulebook) error {
	others := slices.DeleteFunc(slices.Clone(b.addedVerbs), v.replaces)
	if len(others) >= MaxAdded {
		return Refuse("", "too many verbs: the limit is 1,000")
	}
	b.setVerbs(others)
	if err := v.check(b); err != nil {
		return err
	}
	b.setVerbs(append(others, v))
	return nil
}

func (b *Rulebook) setVerbs(added []*AddedVerb) {
	b.Verbs = slices.Clone(b.Verbs[:len(b.Verbs)-len(b.addedVerbs)])
	b.addedVerbs = added
	for _, v := range added {
		b.Verbs = append(b.Verbs, &v.Verb)
	}
}

func (v *AddedVerb) check(b *Rulebook) error {
	if v.Word == "" || v.Prepare == nil {
		return Refuse("", "a verb needs a Word and a Prepare")
	}
	for _, other := range b.Verbs {
		if other.Word != v.Word {
			continue
		}
		for _, o := range v.Options {
			if theirs := other.Option(o.Word); theirs != nil && (theirs.Takes != o.Takes || theirs.Holds != o.Holds && other.Added) {
				return Refuse(o.Word, "the option %s of %s already has another type: an option has one type for all kinds",
					o.Word, v.Word)
			}
		}
		isBuiltIn := func(word string) bool { return b.Kind(word) != nil && b.Kind(word).added == nil }
		if !other.Added && (len(v.Kinds) == 0 || slices.ContainsFunc(v.Kinds, isBuiltIn)) {
			return Refuse("", "%s is a built-in verb, and its word may be taken only `for` a script's own kinds; "+
				"to change what it does, write a rule", spell.Quote(v.Word))
		}
	}
	return nil
}
