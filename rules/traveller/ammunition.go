package traveller

import (
	"fmt"
	"slices"

	"fray/lang/spell"
	"fray/rules"
)

// What is left of each weapon that a character carries.
var (
	rounds = &rules.Stat{Kept: rules.InRow, PerWeapon: true}
	uses   = &rules.Stat{Kept: rules.InRow, PerWeapon: true}
)

var ammunitionStats = []*rules.Stat{
	rounds, uses,
	{
		Option: rules.Option{Word: "ammo", Takes: rules.Figure},
		Access: rules.Readable | rules.Settable, Kept: rules.Nowhere, PerWeapon: true,
		Get:      func(c *rules.Combatant) rules.Value { return rules.Number(ammunition(c, 0)) },
		CheckSet: func(c *rules.Combatant, e rules.Edit) error { _, _, err := counter(c, e, false); return err },
		Set:      func(c *rules.Combatant, e rules.Edit) error { return setCounter(c, e, false) },
		Edits:    func(c *rules.Combatant) []rules.Edit { return spent(c, rounds, magazine) },
		Describe: func(c *rules.Combatant, d *rules.Description) { describeLeft(c, d, "ammo", rounds) },
		Show:     showAmmunition,
	},
	{
		Option: rules.Option{Word: "uses", Takes: rules.Figure},
		Access: rules.Settable, Kept: rules.Nowhere, PerWeapon: true,
		CheckSet: func(c *rules.Combatant, e rules.Edit) error { _, _, err := counter(c, e, true); return err },
		Set:      func(c *rules.Combatant, e rules.Edit) error { return setCounter(c, e, true) },
		Edits:    func(c *rules.Combatant) []rules.Edit { return spent(c, uses, weaponUses) },
		Describe: func(c *rules.Combatant, d *rules.Description) { describeLeft(c, d, "uses", uses) },
	},
}

func loadWeapons(c *rules.Combatant) {
	count := int64(len(c.Weapons()))
	c.SetRow(rounds, count)
	c.SetRow(uses, count)
	for slot, weapon := range c.Weapons() {
		c.EditRow(rounds)[slot] = weapon.Number(magazine)
		c.EditRow(uses)[slot] = weapon.Number(weaponUses)
	}
}

// ammunition returns a carried weapon's rounds or, with no magazine, its uses.
func ammunition(c *rules.Combatant, slot int) int64 {
	if left := c.Row(rounds)[slot]; left > 0 || c.Weapons()[slot].Has(magazine) {
		return left
	}
	return c.Row(uses)[slot]
}

func showAmmunition(c *rules.Combatant, card *rules.Card) {
	for slot, weapon := range c.Weapons() {
		held := &card.Weapons[slot]
		held.Now = ammunition(c, slot)
		held.Max = weapon.NumberOr(magazine, max(weapon.Number(weaponUses), held.Now))
	}
}

func describeLeft(c *rules.Combatant, d *rules.Description, word string, left *rules.Stat) {
	for slot, weapon := range c.Weapons() {
		d.Supply(word, weapon.Name, c.Row(left)[slot])
	}
}

// spent returns an edit for each weapon that is not as full as it was declared.
func spent(c *rules.Combatant, left *rules.Stat, full *rules.Option) (edits []rules.Edit) {
	for slot, weapon := range c.Weapons() {
		if now := c.Row(left)[slot]; now != weapon.Number(full) && c.Slot(weapon.Name) == slot {
			edits = append(edits, rules.Edit{Value: rules.Number(now), With: weapon})
		}
	}
	return edits
}

// counter returns what an edit is of: the named or first weapon's rounds, or its uses if it has no magazine.
func counter(c *rules.Combatant, e rules.Edit, ofUses bool) (left *rules.Stat, slot int, err error) {
	if e.With != nil {
		slot = c.Slot(e.With.Name)
	}
	if slot == rules.NotCarried {
		return nil, 0, rules.Refuse("with", "%s does not carry the %s", c.Name(), e.With.Name)
	}
	weapon := c.Weapons()[slot]
	switch holds := weapon.Number(magazine); {
	case !ofUses && e.Value.Int() > holds && holds > 0:
		return nil, 0, rules.Refuse("", "the magazine of the %s holds %d, not %d", weapon.Name, holds, e.Value.Int())
	case !ofUses && holds > 0:
		return rounds, slot, nil
	case !weapon.Has(weaponUses):
		return nil, 0, rules.Refuse("", "the %s has no such ammunition to count", weapon.Name)
	}
	return uses, slot, nil
}

func setCounter(c *rules.Combatant, e rules.Edit, ofUses bool) error {
	left, slot, err := counter(c, e, ofUses)
	if err == nil {
		c.EditRow(left)[slot] = e.Value.Int()
	}
	return err
}

// supply is what one attack takes from a carried weapon.
type supply struct {
	weapon   *rules.Weapon
	slot     int
	rounds   int64 // 0 if it has no magazine
	wearsOut bool
}

// supplyFor returns nil where nothing is counted.
func supplyFor(weapon *rules.Weapon, slot int, needed int64) *supply {
	if slot == rules.NotCarried || !weapon.Has(magazine) && !weapon.Has(weaponUses) {
		return nil
	}
	return &supply{weapon, slot, needed * rules.OneIf(weapon.Has(magazine)), weapon.Has(weaponUses)}
}

func (s *supply) usedUp(c *rules.Combatant) bool { return s.wearsOut && c.Row(uses)[s.slot] == 0 }
func (s *supply) short(c *rules.Combatant) bool  { return c.Row(rounds)[s.slot] < s.rounds }

// lack says why the weapon cannot make the attack now, or "".
func (s *supply) lack(c *rules.Combatant) string {
	switch {
	case s.usedUp(c):
		return "the " + s.weapon.Name + " is used up"
	case s.short(c):
		return s.shortfall(c)
	}
	return ""
}

func (s *supply) shortfall(c *rules.Combatant) string {
	return fmt.Sprintf("the %s has %s left and needs %d", s.weapon.Name, spell.Plural(c.Row(rounds)[s.slot], "round"), s.rounds)
}

func (s *supply) spend(c *rules.Combatant) {
	c.EditRow(rounds)[s.slot] -= s.rounds
	if s.wearsOut {
		c.EditRow(uses)[s.slot]--
	}
}

func (s *supply) left(c *rules.Combatant) string {
	if s.rounds > 0 {
		return spell.Plural(ammunition(c, s.slot), "round")
	}
	return spell.Plural(ammunition(c, s.slot), "use")
}

var reloaded = &rules.Option{Word: "with", Takes: rules.Arms, Unnamed: true}

var reloadVerb = &rules.Verb{
	Word: "reload", For: people, Options: []*rules.Option{reloaded}, Prepare: prepareReload,
	Help:    "Fills a Traveller's magazine: by default that of the first weapon that has one.",
	Example: skirmish + "Vera burst Gang\nVera reload",
}

func prepareReload(call *rules.Call) (rules.Deed, error) {
	c, named := call.Actor, call.Weapon(reloaded)
	slot := slices.IndexFunc(c.Weapons(), func(weapon *rules.Weapon) bool {
		return weapon.Has(magazine) && (named == nil || spell.Same(weapon.Name, named.Name))
	})
	switch {
	case slot != rules.NotCarried || c.Is(rules.Player):
	case named == nil:
		return rules.Deed{}, rules.Refuse("", "%s carries no weapon with a magazine to reload", c.Name())
	case c.Slot(named.Name) == rules.NotCarried:
		return rules.Deed{}, rules.Refuse(reloaded.Word, "%s does not carry the %s, so has nothing to reload", c.Name(), named.Name)
	default:
		return rules.Deed{}, rules.Refuse(reloaded.Word, "the %s has no magazine to reload", named.Name)
	}
	return rules.Deed{Rule: rules.Play(func(a *rules.Action) {
		reload(a.Actor, slot)
		a.Success = true
	})}, nil
}

func reload(c *rules.Combatant, slot int) {
	w := c.World()
	if slot == rules.NotCarried {
		w.Note("%s reloads", c.Name())
		return
	}
	weapon := c.Weapons()[slot]
	c.EditRow(rounds)[slot] = weapon.Number(magazine)
	if w.Narrating() {
		w.Note("%s reloads the %s: %s", c.Name(), weapon.Name, spell.Plural(weapon.Number(magazine), "round"))
	}
}
