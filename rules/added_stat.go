package rules

import (
	"cmp"
	"slices"
)

// ForWeapons is the kind of an AddedStat that belongs to every sort of gear.
const ForWeapons = "weapon"

// AddedStat is a stat for some kinds, or with none for every combatant.
type AddedStat struct {
	Word, Help string
	Kinds      []string
	Holds      Type // NoType if only its value can tell

	// Work gives its default for a combatant or a weapon or, if it is Derived, its value whenever it is read.
	Work     func(w *World, of Value) Value
	Derived  bool
	WorkFor  func(c *Combatant) Value // if set, it is the quick way to Work for a combatant
	SameAs   string                   // the property that a Derived one only repeats, if it does
	Constant Value                    // what Work always gives, if that is known
	Reads    Mentions                 // the properties that a Derived one rests on

	of *AddedKind
	remembered
}

// OptionOf returns an option whose values are of one type, or with NoType of any.
func OptionOf(word string, holds Type, help string) Option {
	o := Option{Word: word, Takes: Open, Holds: holds, Min: Signed, Free: true, Switch: true, Help: help}
	switch holds {
	case NumberType:
		o.Takes = Figure
	case TruthType:
		o.Takes = Flag
	case DiceType:
		o.Takes = DamageDice
	}
	return o
}

func (a *AddedStat) stat(cell int) *Stat {
	s := &Stat{Option: OptionOf(a.Word, a.Holds, a.Help), Added: true, Access: Readable, added: a, cell: cell, placed: true}
	s.Show, s.Describe, s.Written, s.Edits = s.showAdded, s.describeAdded, s.writtenAdded, s.editsAdded
	switch {
	case a.Derived:
		s.Kept = Nowhere
		s.Get = func(c *Combatant) Value { return a.Work(c.world, c.AsValue()) }
		if a.WorkFor != nil {
			s.Get = a.WorkFor
		}
		return s
	case s.Takes != Figure && s.Takes != Flag:
		s.Kept = InValue
	}
	s.Access |= Declarable | Settable
	s.CheckSet = s.checkSameType
	return s
}

func (s *Stat) checkSameType(c *Combatant, e Edit) error {
	if was := s.stored(c).typ; was != BlankType && was != NoType {
		return About(SetTo.Word, s.needs(was, e.Value))
	}
	return nil
}

// Full returns a number as it was declared, or a gauge's maximum; or no value if that is not kept.
func (s *Stat) Full(c *Combatant) Value {
	switch {
	case s.Word == vigourStat.Word:
		return Number(c.FullVigour())
	case !s.HasFull():
		return Value{}
	case s.Kept == OnSheet:
		return s.Read(c)
	}
	return Number(c.full(s))
}

// HasFull reports whether Full has a value.
func (s *Stat) HasFull() bool {
	return s.Word == vigourStat.Word || s.Takes == Figure && (s.Kept == OnSheet || s.Kept == InCell && s.width() == 2)
}

func (s *Stat) asDeclared(c *Combatant) Value {
	if s.Kept == InValue {
		return c.valueAt(s.cell + 1)
	}
	return s.valueOf(c.full(s))
}

func (s *Stat) declareAdded(c *Combatant, v Value) {
	for cell := s.cell; cell <= s.cell+1; cell++ {
		if s.Kept == InValue {
			c.putValueAt(cell, v)
		} else {
			c.put(cell, v.n)
		}
	}
}

// takeDefaults works out some added stats, in order.
func (c *Combatant) takeDefaults(stats []*Stat) error {
	for _, s := range stats {
		if s.added.Derived {
			continue
		}
		e, err := c.world.accept(&s.Option, Arg{Value: s.added.Work(c.world, c.AsValue())}, nil)
		if err != nil {
			return err
		}
		s.declareAdded(c, e.Value)
	}
	if c.kind.ownSize != nil && slices.Contains(stats, c.kind.vigour) {
		c.put(c.kind.ownSize.cell+1, c.Vigour())
	}
	return nil
}

func (s *Stat) showAdded(c *Combatant, card *Card) {
	if s.added.Derived {
		return
	}
	value, declared := s.stored(c), s.asDeclared(c)
	c.world.Charge(8 + value.writingWork())
	fact := Fact{Part: Kit, Key: "stats", Listed: true, Record: []Field{{"name", Text(s.Word)}, {"value", value}}}
	switch {
	case value.Identical(s.added.Constant):
	case s.Takes == Flag && value.Holds():
		fact.Text = s.Word
	case s.Takes == Figure && value != declared && declared.n > 0:
		fact.Text = s.Word + " " + value.String() + "/" + declared.String()
	case value.typ == ListType:
		fact.Text = s.Word + " [" + value.String() + "]"
	default:
		fact.Text = s.Word + " " + value.String()
	}
	card.Add(fact)
}

func (s *Stat) describeAdded(c *Combatant, d *Description) {
	if !s.added.Derived {
		d.Names("stat", s.Word, s.stored(c).Literal(), s.asDeclared(c).Literal())
	}
}

func (s *Stat) writtenAdded(c *Combatant) []Arg {
	if declared := s.asDeclared(c); !declared.Identical(s.added.Constant) {
		return []Arg{{Word: s.Word, Value: declared}}
	}
	return nil
}

func (s *Stat) editsAdded(c *Combatant) []Edit {
	if s.added.Derived || s.stored(c).Identical(s.asDeclared(c)) {
		return nil
	}
	return []Edit{{Value: s.stored(c)}}
}

// statsFor returns a kind's added stats, in the order first declared for it or its ancestors.
// Of several with one word the nearest kind's serves, and of those the latest.
func (b *Rulebook) statsFor(kind *Kind) (stats []*AddedStat) {
	places := map[string]int{}
	for _, added := range b.addedStats {
		distance := kind.distance(added.Kinds)
		place, seen := places[added.Word]
		switch {
		case distance < 0:
		case !seen:
			places[added.Word] = len(stats)
			stats = append(stats, added)
		case distance <= kind.distance(stats[place].Kinds):
			stats[place] = added
		}
	}
	return stats
}

func (a *AddedStat) addTo(b *Rulebook) error {
	if err := a.enter(b); err != nil {
		return err
	}
	b.remake(a.Kinds, func(kind *Kind) *Kind { return b.withStat(kind, a) })
	return nil
}

func (a *AddedStat) enter(b *Rulebook) error {
	if err := a.check(b); err != nil {
		return err
	}
	b.addedStats = slices.Clone(b.addedStats)
	same := func(old *AddedStat) bool { return old.Word == a.Word && slices.Equal(old.Kinds, a.Kinds) }
	if i := slices.IndexFunc(b.addedStats, same); i >= 0 {
		b.addedStats = slices.Insert(slices.Delete(b.addedStats, i, i+1), i, a)
	} else if len(b.addedStats) < MaxAdded {
		b.addedStats = append(b.addedStats, a)
	} else {
		return Refuse("", "too many stats: the limit is 1,000")
	}
	if slices.Contains(a.Kinds, ForWeapons) {
		others := slices.DeleteFunc(slices.Clone(b.WeaponStats), func(old *Stat) bool { return old.Word == a.Word })
		b.WeaponStats = append(others, a.stat(0))
	}
	return nil
}

func (a *AddedStat) check(b *Rulebook) error {
	if a.Word == "" || a.Work == nil {
		return Refuse("", "a stat needs a Word and a Work")
	}
	for _, old := range b.addedStats {
		isShared := func(kind string) bool { return slices.Contains(a.Kinds, kind) }
		overlaps := slices.Equal(old.Kinds, a.Kinds) || slices.ContainsFunc(old.Kinds, isShared)
		if old.Word == a.Word && overlaps && old.Holds != a.Holds && old.Holds != NoType && a.Holds != NoType {
			return Refuse(a.Word, "the stat %s is already %s, and cannot become %s", a.Word, old.Holds, a.Holds)
		}
	}
	for _, kind := range b.Kinds {
		if kind.distance(a.Kinds) >= 0 {
			if err := a.suits(kind.plain); err != nil {
				return err
			}
		}
	}
	if slices.Contains(a.Kinds, ForWeapons) && b.IsGearWord(a.Word) {
		return Refuse(a.Word, "weapons already have %s; give the stat another name", a.Word)
	}
	return nil
}

// suits refuses a word that a kind has built in.
func (a *AddedStat) suits(plain *Kind) error {
	own := slices.IndexFunc(plain.Stats, func(s *Stat) bool { return s.Word == a.Word && s.Access != 0 })
	switch {
	case own < 0:
		return nil
	case plain.Stats[own] == vigourStat && plain.ownSize != nil && cmp.Or(a.Holds, NumberType) != NumberType:
		return Refuse(a.Word, "vigour needs a number, not %s", a.Holds)
	case plain.Stats[own] == vigourStat || plain.Stats[own] == healthStat:
		if plain.ownSize != nil {
			return nil
		}
		return Refuse(a.Word, "%s have %s built in: only a kind with its own health may declare it", plain.Plural, a.Word)
	case plain.system == nil && (plain.Stats[own] == firstWeapon || plain.Stats[own] == allWeapons):
		return nil // it carries none
	}
	return Refuse(a.Word, "%s already have %s; give the stat another name, or say which kinds it is `for`", plain.Plural, a.Word)
}

// IsGearWord reports whether a word is a built-in option or property of some sort of weapon.
func (b *Rulebook) IsGearWord(word string) bool {
	return word == "name" || word == Like.Word || b.GearOption(word) != nil
}

// GearOption returns the option of that word that some sort of weapon has, or nil.
func (b *Rulebook) GearOption(word string) *Option {
	for _, system := range b.Systems {
		if system.Gear != nil && findOption(system.Gear.Options, word) != nil {
			return findOption(system.Gear.Options, word)
		}
	}
	return nil
}

// Like is the option of a weapon that starts from another.
var Like = &Option{Word: "like", Takes: Arms, Free: true, Help: "start from this weapon's figures"}

// GearOptions returns the options that declare a sort of weapon, with those that have been added.
func (b *Rulebook) GearOptions(gear *Gear) []*Option {
	options := slices.Clip(gear.withLike)
	for _, s := range b.WeaponStats {
		if !s.added.Derived {
			options = append(options, &s.Option)
		}
	}
	return options
}

// WeaponProperty returns a weapon's name, option or stat, or no value if no weapon has one of that word.
func (w *World) WeaponProperty(weapon *Weapon, word string) Value {
	if word == "name" {
		return weapon.value.AsText()
	}
	for _, e := range weapon.Entries {
		if e.Option.Word == word {
			return e.Value
		}
	}
	for _, s := range w.book.WeaponStats {
		if s.Word == word {
			return s.added.Work(w, weapon.value)
		}
	}
	if o := w.book.GearOption(word); o != nil {
		return Zero(o.Type())
	}
	return Value{}
}

// inherit returns a weapon's arguments, after those of the one that it is like.
func (w *World) inherit(gear *Gear, args []Arg) ([]Arg, error) {
	at := slices.IndexFunc(args, func(arg Arg) bool { return arg.Word == Like.Word })
	if at < 0 {
		return args, nil
	}
	model, err := w.findArms(Like, args[at].Value, gear.system)
	if err != nil {
		return nil, err
	}
	var all []Arg
	for _, e := range model.Weapon().Entries {
		if !hasArg(args, e.Option.Word) {
			all = append(all, Arg{e.Option.Word, e.Value, e.Count})
		}
	}
	return slices.Concat(all, args[:at], args[at+1:]), nil
}

func hasArg(args []Arg, word string) bool {
	return slices.ContainsFunc(args, func(arg Arg) bool { return arg.Word == word })
}
