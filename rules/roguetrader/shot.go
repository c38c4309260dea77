package roguetrader

import (
	"cmp"
	"fmt"

	"fray/lang/spell"
	"fray/rules"
	"fray/rules/dice"
)

var catch = &rules.Option{Word: "catch", Takes: rules.Figure, Min: 1, Max: rules.MaxRate, Default: 1,
	Notation: rules.Notation{Modifier: rules.DM.Word}, Help: "how many an explosive hit catches"}

var explorerAttacks = attackVerbs(explorers,
	[]*rules.Option{rules.Using, rules.DM, catch, inMelee, rules.Rolls, rules.DamageRolls, rules.SaveRolls}, prepareShot)

// shot is an explorer's attack made ready.
type shot struct {
	mode     rules.Mode
	weapon   string
	melee    bool
	test     test
	score    *rules.Stat
	modifier rules.Sum
	mostHits int64
	damage   *dice.Ready
	blow     rules.Blow
	slot     int
	rounds   int64 // that it spends; 0 if none are counted

	// These are made once, so that a jam allocates nothing.
	listed    rules.Value // the weapon's name
	whyJammed string
}

func prepareShot(call *rules.Call, mode rules.Mode) (rules.Deed, error) {
	weapon, slot, err := chooseWargear(call, mode)
	if err != nil {
		return rules.Deed{}, err
	}
	if call.Has(catch) && !weapon.Flag(isExplosive) {
		return rules.Deed{}, rules.Refuse(catch.Word, "catch needs an explosive weapon, and the %s is not one", weapon.Name)
	}
	s := &shot{
		mode: mode, weapon: weapon.Name, melee: call.Flag(inMelee) || weapon.Flag(isMelee),
		test: test{purpose: rules.AttackEvent, jamsOn: 96}, score: BS, modifier: rules.NamedSum(),
		mostHits: 1, damage: weapon.Dice(weaponDamage).Ready(),
		listed:    rules.List([]rules.Value{rules.Text(weapon.Name)}),
		whyJammed: "the " + weapon.Name + " is jammed; this action clears it",
	}
	switch mode {
	case rules.Burst:
		s.modifier.Add(10, "semi-auto")
		s.test.jamsOn, s.mostHits = 94, weapon.Number(semi)
	case rules.Auto:
		s.modifier.Add(20, "full auto")
		s.test.jamsOn, s.mostHits = 94, weapon.Number(full)
	}
	if s.melee {
		s.score, s.test.jamsOn = WS, 0
	}
	if slot != rules.NotCarried && weapon.Has(magazine) {
		s.slot, s.rounds = slot, roundsFor(weapon, mode)
	}
	shape(weapon, &s.blow)
	deed := rules.Deed{Rule: s, Weapon: weapon, Melee: s.melee, Accepts: savesFit(call.Real)}
	return deed, cmp.Or(call.Real.Check(1, d100), call.Real.CheckDamage(s.damage))
}

// Obstacle spends the action on clearing a jam, and refuses one that the magazine is too low for.
func (s *shot) Obstacle(a *rules.Action) string {
	if clearJam(a.Actor, s.weapon) {
		return s.whyJammed
	}
	if s.short(a.Actor) {
		return fmt.Sprintf("the %s has %s left and needs %d", s.weapon, spell.Plural(a.Actor.Row(rounds)[s.slot], "round"), s.rounds)
	}
	return ""
}

func (s *shot) short(c *rules.Combatant) bool {
	return s.rounds > 0 && c.Row(rounds)[s.slot] < s.rounds
}

func (s *shot) announce(a *rules.Action) {
	e := a.Announcement(s.mode)
	if s.rounds > 0 {
		e.Left = spell.Plural(a.Actor.Row(rounds)[s.slot], "round")
	}
	a.Tell(e)
}

func (s *shot) Play(a *rules.Action) {
	c, target := a.Actor, a.Targets[0]
	if s.rounds > 0 {
		c.EditRow(rounds)[s.slot] -= s.rounds
	}
	if a.Narrating() {
		s.announce(a)
	}
	modifiers := a.Sum()
	modifiers.AddSum(&s.modifier)
	modifiers.AddDM(a)
	modifiers.AddTags(a)
	degrees := s.test.make(a, rules.Mod{Name: s.score.Label, Value: c.Get(s.score)}, &modifiers, target.Combatant)
	if a.Marks.Has(Jammed) {
		jam(c, s.listed)
	}
	if a.Success {
		a.Hits = s.hits(degrees)
	}
	if a.Narrating() && a.Success && s.mode != rules.Single {
		a.World.Detail("%s", spell.Plural(a.Hits, "hit"))
	}
	if target.Is(Goons) {
		s.hitUnit(a, target)
	} else {
		s.wound(a, target)
	}
}

// hits is one, and one more for each degree on auto or each two in a burst, up to the weapon's rate.
func (s *shot) hits(degrees int64) int64 {
	if s.mode == rules.Burst {
		degrees /= 2
	}
	return min(1+degrees, s.mostHits)
}

func (s *shot) hitUnit(a *rules.Action, unit rules.Target) {
	hits := a.Hits * a.Number(catch)
	if a.Narrating() && hits > 0 && a.Has(catch) {
		a.World.Detail("each blast catches %d: %s", a.Number(catch), spell.Plural(hits, "hit"))
	}
	dealHits(a, &s.blow, unit, hits)
	a.NoteSpare(rules.ForDamage, a.Real.Damage, 0)
}

// wound rolls the damage of each hit, with the Strength bonus in melee.
func (s *shot) wound(a *rules.Action, target rules.Target) {
	for n := range a.Hits {
		if !a.GoOn(nil) {
			return
		}
		h := a.NewHit(&s.blow)
		h.RollDamage(s.damage, n, 0)
		h.Amount.AddIf(s.melee, bonus(a.Actor, Strength), "Strength bonus")
		h.Deal(target)
	}
	a.NoteSpare(rules.ForDamage, a.Real.Damage, a.Hits)
	a.NoteSpare("save", a.Real.Saves, 0)
}
