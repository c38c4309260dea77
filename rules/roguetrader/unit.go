package roguetrader

import (
	"fmt"
	"slices"

	"fray/lang/spell"
	"fray/rules"
)

func trait(word, help string) *rules.Stat {
	return &rules.Stat{Option: rules.Option{Word: word, Help: help}, Access: rules.Declarable}
}

func listed(word, hint, help string) *rules.Stat {
	return &rules.Stat{
		Option: rules.Option{Word: word, Takes: rules.Word, Hint: hint, Help: help, Repeats: true, Trait: true},
		Access: rules.Declarable, Kept: rules.OnSheet,
	}
}

// Each of kroot, xenos and elite implies the next, so cards and exports give only the narrowest.
var (
	size     = rules.Members("how many goons", resizeUnit)
	soldiers = trait("soldiers", "they hit on 5+")
	elite    = trait("elite", "targets drop by 1; up to three fields")
	xenos    = trait("xenos", "always elite")
	kroot    = trait("kroot", "xenos with an extra die in melee")
	speed    = trait("speed", "xenos who go first in round 1")
	drugged  = trait("drugged", "an extra die in melee; LAME! on 1s and 2s")
	broad    = listed("broad", "FIELD", "a field worth 1 extra die, at 5+")
	narrow   = listed("narrow", "FIELD", "a field worth 2 extra dice, at 5+")
	flaw     = listed("flaw", "FLAW", "up to three; each makes them easier to hire")
	special  = &rules.Stat{
		Option: rules.Option{Word: "special", Takes: rules.Arms, Repeats: true, Help: "N of them carry this instead; they fall last",
			Count: &rules.Option{Word: "special", Takes: rules.Figure, Min: 1}},
		Access: rules.Declarable, Kept: rules.OnSheet,
	}
	mount = &rules.Stat{
		Option: rules.Option{Word: "mount", Takes: rules.Choice, Choices: []string{"tripod", "harness", "vehicle"}, Default: rules.NoChoice,
			Hint: "MOUNT", Help: "what heavy weapons fire from"},
		Access: rules.Declarable, Kept: rules.OnSheet,
	}
	wounded = &rules.Stat{Option: rules.Option{Word: "wounded", Takes: rules.Figure}, Access: rules.Readable | rules.Settable}
)

const vehicle = 2 // among the mounts

func init() {
	impliedBy(elite, isXenos)
	impliedBy(xenos, func(c *rules.Combatant) bool { return c.Flag(kroot) })
	broad.Show, broad.Written = showFields, writtenFields
	narrow.Written = func(*rules.Combatant) []rules.Arg { return nil }
	flaw.Show, special.Show, mount.Show = showFlaws, showSpecials, showMount
	wounded.Show, wounded.Set = showWounded, setWounded
	*Goons = rules.Kind{
		Word: "goons", Phrase: "a unit of goons", Plural: "goons",
		Help:     "Declares a unit of Rogue Trader goons, on the players' side by default.",
		Example:  "goons Platoon size 10 soldiers armour flak special hmg 1 mount tripod",
		Side:     rules.Players,
		Group:    true,
		Namesake: true,
		Counts:   true,
		Stats: []*rules.Stat{
			size, soldiers, elite, xenos, kroot, speed, drugged, broad, narrow, flaw,
			rules.Carried, special, protection, mount, weaponTypes, wounded,
		},

		Complete:   completeUnit,
		Admit:      admitUnit,
		Health:     unitHealth,
		Guard:      guardUnit,
		Take:       takeHits,
		Heal:       func(c *rules.Combatant, goons int64) { c.Drain(wounded, goons) },
		Initiative: averageInitiative,
		Early:      speed,
		EarlyNote:  "Speed! goes early in round 1",
		Arm:        arm,
	}
}

// impliedBy makes a trait one that also holds whenever a narrower one does.
func impliedBy(s *rules.Stat, narrower func(*rules.Combatant) bool) {
	s.Get = func(c *rules.Combatant) rules.Value { return rules.Truth(c.Flag(s) || narrower(c)) }
	s.Show = func(c *rules.Combatant, card *rules.Card) {
		if c.Flag(s) && !narrower(c) {
			card.Add(rules.Fact{Part: rules.Figures, Text: s.Word, Key: "traits", Listed: true, Value: rules.Text(s.Word)})
		}
	}
	s.Written = func(c *rules.Combatant) []rules.Arg {
		if c.Flag(s) && !narrower(c) {
			return []rules.Arg{rules.WithFlag(s.Word)}
		}
		return nil
	}
}

func isXenos(c *rules.Combatant) bool { return c.Flag(xenos) || c.Flag(kroot) }
func isElite(c *rules.Combatant) bool { return c.Get(elite)+c.Get(xenos)+c.Get(kroot) > 0 }

// onDrugs reports whether drugs affect a unit. Kroot have the benefit already, and none of the harm.
func onDrugs(c *rules.Combatant) bool { return c.Flag(drugged) && !c.Flag(kroot) }

func completeUnit(d *rules.Draft) error {
	if d.Flag(speed) && !isXenos(d.Combatant) {
		return rules.Refuse(speed.Word, "only xenos have speed: add `xenos` or `kroot`")
	}
	if err := checkFields(d.Combatant); err != nil {
		return err
	}
	if err := checkFlaws(d.Combatant); err != nil {
		return err
	}
	return issueSpecials(d)
}

// fields returns what a unit is good at, in the order declared.
func fields(c *rules.Combatant) (all rules.Entries) {
	for _, e := range c.Sheet() {
		if e.Option == &broad.Option || e.Option == &narrow.Option {
			all = append(all, e)
		}
	}
	return all
}

func checkFields(c *rules.Combatant) error {
	all := fields(c)
	refuse := func(i int, format string, args ...any) error {
		return rules.RefuseWord(all[i].Option.Word, all[i].Value.Text(), format, args...)
	}
	switch again := repeated(all); {
	case len(all) > 1 && !isElite(c):
		return refuse(1, "normal goons have one field; only elite goons have more, up to three")
	case len(all) > 3:
		return refuse(3, "elite goons have at most three fields")
	case again >= 0:
		return refuse(again, "the field %s is given twice", all[again].Value.Text())
	}
	return nil
}

func checkFlaws(c *rules.Combatant) error {
	all := slices.Collect(c.Sheet().All(&flaw.Option))
	if len(all) > 3 {
		return rules.Refuse(flaw.Word, "a unit of goons has at most three flaws")
	}
	if again := repeated(all); again >= 0 {
		return rules.Refuse(flaw.Word, "the flaw %s is given twice: a unit's flaws must differ", all[again].Value.Text())
	}
	return nil
}

// repeated returns the index of the first word that came before, or -1.
func repeated(words rules.Entries) int {
	for i, e := range words {
		if slices.ContainsFunc(words[:i], func(earlier rules.Entry) bool { return spell.Same(earlier.Value.Text(), e.Value.Text()) }) {
			return i
		}
	}
	return -1
}

// issueSpecials puts the special weapons after the common ones.
func issueSpecials(d *rules.Draft) error {
	unarmed := d.Size()
	for e := range d.Sheet().All(&special.Option) {
		weapon := e.Value.Weapon()
		unarmed -= e.Count
		if unarmed < 0 {
			return rules.Refuse(special.Word, "there are more special weapons than goons to carry them")
		}
		if d.Slot(weapon.Name) != rules.NotCarried {
			return rules.Refuse(special.Word, "the unit already carries the %s: a special weapon is listed once, and is not the common one", weapon.Name)
		}
		d.Carry(weapon)
	}
	return nil
}

func commonWeapons(c *rules.Combatant) int { return len(c.Weapons()) - c.Sheet().Len(&special.Option) }

// crew is those who attack with one of a unit's weapons. Those with special weapons fall last, the first declared last of all.
type crew struct {
	outlasting int64 // members who fall after them
	most       int64
}

// crewOf returns the crew of the weapon in a slot.
func crewOf(c *rules.Combatant, slot int) crew {
	who := crew{most: rules.MaxMembers}
	if slot == rules.NotCarried {
		return who
	}
	specialSlot := commonWeapons(c)
	for e := range c.Sheet().All(&special.Option) {
		if slot == specialSlot {
			who.most = e.Count
			break
		}
		who.outlasting += e.Count
		specialSlot++
	}
	return who
}

// left returns how many of the crew are alive.
func (who crew) left(c *rules.Combatant) int64 { return max(0, min(c.Size()-who.outlasting, who.most)) }

func lacksMount(c *rules.Combatant, weapon *rules.Weapon) bool {
	return weapon.Flag(isHeavy) && !c.Sheet().Has(&mount.Option)
}

var eliteCap = &rules.Setting{
	Option: rules.Option{Word: "elite_cap", Takes: rules.Figure, Default: 3, Help: "the most standing elite units on the players' side"},
	Eased: func(limit int64, people []*rules.Combatant) int64 {
		standing := int64(0)
		for _, c := range people {
			if c.Is(Goons) && isElite(c) && c.Side() == rules.Players {
				limit = max(limit, standing+1) // each is declared standing, whatever then becomes of it
				standing += rules.OneIf(c.Standing())
			}
		}
		return limit
	},
}

// admitUnit refuses one more standing elite unit on the players' side, if that is over the cap.
func admitUnit(newcomer *rules.Combatant, side rules.Side) error {
	if side != rules.Players || !isElite(newcomer) {
		return nil
	}
	w, held := newcomer.World(), int64(0)
	for c := range w.Present {
		held += rules.OneIf(c != newcomer && c.Is(Goons) && c.Side() == side && c.Standing() && isElite(c))
	}
	if limit := w.Setting(eliteCap); held >= limit {
		return rules.RefuseNow("", "the players may hold at most %s; `rule elite_cap %d` allows another",
			spell.Plural(limit, "standing elite unit"), held+1)
	}
	return nil
}

func resizeUnit(c *rules.Combatant, goons int64) error {
	if c.Size() == 0 && goons > 0 {
		if err := admitUnit(c, c.Side()); err != nil {
			return err
		}
	}
	c.Drain(wounded, max(0, c.Size()-goons))
	c.Resize(goons)
	return nil
}

func setWounded(c *rules.Combatant, e rules.Edit) error {
	if e.Value.Int() > c.Size() {
		return rules.RefuseNow("", "%s has only %s, so %d cannot be wounded", c.Name(), spell.Plural(c.Size(), "goon"), e.Value.Int())
	}
	c.Put(wounded, e.Value.Int())
	return nil
}

var newlyWounded = func() *rules.Option { o := rules.Amount("wound"); o.Required = true; return o }()

var woundVerb = &rules.Verb{
	Word: "wound", For: units, Manner: rules.Is, Options: []*rules.Option{newlyWounded},
	Help:    "Marks N more goons as wounded. They need 1 more on each die.",
	Example: "goons Guards size 5\nwound Guards 2",
	Prepare: rules.Plainly(func(a *rules.Action) {
		unit := a.Actor
		a.World.Note("Wounding %s", unit.Name())
		a.Alter(unit, func() { unit.Put(wounded, min(unit.Size(), unit.Get(wounded)+a.Number(newlyWounded))) })
	}),
}

func unitHealth(c *rules.Combatant) string {
	health := spell.Plural(c.Size(), "goon")
	if c.Get(wounded) > 0 {
		health += fmt.Sprintf(" (%d wounded)", c.Get(wounded))
	}
	return health
}
