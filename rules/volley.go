package rules

import (
	"cmp"
	"fmt"
	"slices"

	"fray/rules/dice"
)

// volley is a Traveller attack with its weapon chosen and the overrides applied.
type volley struct {
	weapon *Weapon
	slot   int
	damage *dice.Sum
	shots  int
	rounds int
	blow
}

var thrownCharge = Weapon{Thrown: true, Blast: 1}

func (v *volley) load(weapon *Weapon, slot int, a *Attack) {
	v.weapon, v.slot, v.damage, v.shots, v.rounds = weapon, slot, &weapon.Damage, 1, 1
	if a.Damage != nil {
		v.damage = a.Damage
	}
	v.mode, v.rof, v.ap, v.catch = a.Mode, a.ROF.Or(weapon.ROF), a.AP.Or(weapon.AP), a.Catch.Or(MaxMembers)
	v.stun, v.shotgun = weapon.Stun, weapon.Shotgun || a.Shotgun
	v.area = v.shotgun || weapon.Blast > 0
	switch a.Mode {
	case Burst:
		v.rounds = v.rof
	case Auto:
		v.shots, v.rounds = v.rof, 3*v.rof
	}
}

func (weapon *Weapon) serves(a *Attack) bool {
	switch a.Mode {
	case Burst, Auto:
		return a.ROF.Set || weapon.ROF > 0
	case Blast:
		return weapon.Blast > 0
	}
	return true
}

// choose finds the weapon for an attack. It may be one that does not serve.
func (w *World) choose(c *Combatant, a *Attack) (*Weapon, int) {
	switch {
	case a.With != nil:
		if slot := c.Slot(a.With.Name); slot != notCarried {
			return c.Weapons[slot], slot
		}
		return a.With, notCarried
	case a.Mode == Blast && a.Damage != nil:
		return &thrownCharge, notCarried
	case c.Kind == KindPlayer:
		return w.issued[Traveller].rifle[0], notCarried
	}
	for slot, weapon := range c.Weapons {
		if weapon.serves(a) {
			return weapon, slot
		}
	}
	return c.Weapons[0], 0
}

// aim fills in v, and refuses an attack that could never work.
func (w *World) aim(v *volley, c *Combatant, a *Attack) error {
	weapon, slot := w.choose(c, a)
	v.load(weapon, slot, a)
	switch {
	case weapon.System != Traveller:
		return refuse("with", "the %s is Rogue Trader wargear, and this is a Traveller attack", weapon.Name)
	case !weapon.serves(a):
		return noSuchMode(c, a, weapon)
	case len(a.Targets) > 1 && a.Mode != Auto && weapon.Blast == 0:
		return refuse("target", "only auto and blast take several targets")
	case a.Aim != 0 && (a.Mode == Burst || a.Mode == Auto):
		return refuse("aim", "aim cannot be used with %s", a.Mode)
	case a.At.Set && weapon.Range == 0:
		return refuse("at", "`at` needs a weapon with a range, and %s has none", weapon.phrase(c))
	case a.Parry && !weapon.Melee:
		return refuse("parry", "only a melee attack can be parried, and %s is not a melee weapon", weapon.phrase(c))
	case a.Catch.Set && !v.area:
		return refuse("catch", "catch needs a blast weapon or a shotgun")
	case slot != notCarried && weapon.Magazine > 0 && weapon.Magazine < v.rounds:
		return refuse("", "%s takes %d rounds, and the magazine of %s holds only %d", a.Mode, v.rounds, weapon.phrase(c), weapon.Magazine)
	}
	if a.Dodge || a.Parry {
		for _, id := range a.Targets {
			if target := &w.people[id]; target.Kind == KindSquad {
				return refuse([...]string{"parry", "dodge"}[count(a.Dodge)], "%s is a squad, and squads do not dodge or parry", target.Name)
			}
		}
	}
	if a.Aim == 0 && !a.At.Set && !a.ROF.Set && !a.AP.Set && !a.Catch.Set && a.Damage == nil && a.Real == nil {
		return nil
	}
	real := a.Real.orNone()
	if len(real.Saves) > 0 {
		return refuse("saves", "only goons make saves; a Traveller hit takes its damage with `for`")
	}
	if err := cmp.Or(within("aim", a.Aim, 0, 6), a.At.atLeast("at", 0), within("rof", a.ROF.Or(1), 1, maxROF),
		a.AP.atLeast("ap", 0), a.Catch.atLeast("catch", 1), blame("damage", v.damage.Validate())); err != nil {
		return err
	}
	return cmp.Or(real.check(v.shots, checkDice(a.Boon, a.Bane)), checkEach("for", real.Damage, v.damage.Terms...))
}

func (weapon *Weapon) phrase(holder *Combatant) string {
	if weapon.Name == "" {
		return "the weapon of " + holder.Name
	}
	return "the " + weapon.Name
}

func noSuchMode(c *Combatant, a *Attack, weapon *Weapon) error {
	lack := fmt.Sprintf("%s has none", weapon.phrase(c))
	if a.With == nil && (len(c.Weapons) != 1 || weapon.Name == "") {
		lack = fmt.Sprintf("%s has no such weapon", c.Name)
	}
	if a.Mode == Blast {
		return refuse("with", "blast needs a weapon with a blast radius, and %s: add `with grenade` or `damage 5d6`", lack)
	}
	return refuse("with", "%s needs a weapon with a rate of fire, and %s: add `rof 3`, or `with` another weapon", a.Mode, lack)
}

// rangeDM returns the modifier for distance, and whether the target is in reach.
func rangeDM(a *Attack, weapon *Weapon) (dm int, inReach bool) {
	switch metres := a.At.N; {
	case !a.At.Set:
		return 0, true
	case metres > 4*weapon.Range:
		return 0, false
	case metres > 2*weapon.Range, metres > 100 && !(weapon.Scope && a.Aim > 0):
		return -4, true
	case metres > weapon.Range:
		return -2, true
	case 4*metres > weapon.Range:
		return 0, true
	}
	return 1, true
}

// mark is a target, and the leftmost grunt that the action can reach in it.
type mark struct {
	*Combatant
	floor int
}

// fire plays a legal Traveller attack.
func (w *World) fire(v *volley, c *Combatant, a *Attack) error {
	verb := a.Mode.String()
	if !w.begin(c, verb) {
		return nil
	}
	var few [4]mark
	marks := few[:0]
	for i, id := range a.Targets {
		target := &w.people[id]
		if target.Standing() && (i == 0 || a.Mode == Auto || !slices.Contains(a.Targets[:i], id)) {
			marks = append(marks, mark{target, v.floor(target)})
		}
		w.scanned += i
	}
	if len(marks) == 0 {
		w.skipFor(c, verb, &w.people[a.Targets[0]])
		return nil
	}
	mods := w.tally()
	if !w.ready(v, c, a, &mods) {
		return nil
	}
	real, term := a.Real.orNone(), checkDice(a.Boon, a.Bane)
	for shot := range v.shots {
		struck := marks
		if a.Mode == Auto {
			struck = marks[shot%len(marks):][:1]
		}
		these := &mods
		if (a.Dodge || a.Parry) && !v.area {
			these = react(struck[0].Combatant, a, mods, shot < len(marks))
		}
		if effect := w.rollCheck(ForAttack, term, these, Average, real, shot); effect >= 0 {
			if err := w.strike(v, c, real, shot, effect, struck); err != nil {
				return err
			}
		}
		if w.Dice.Walking() && shot+1 < v.shots && w.pause(pending(marks, shot+1, v.shots)...) {
			return nil
		}
	}
	w.scanned += 4 * (v.shots - 1)
	w.noteSpare("damage", real.Damage, w.Last.Hits)
	return nil
}

// pending returns the targets of the shots from next on.
func pending(marks []mark, next, shots int) (targets []*Combatant) {
	for shot := next; shot < min(shots, next+len(marks)); shot++ {
		targets = append(targets, marks[shot%len(marks)].Combatant)
	}
	return targets
}

// ready spends the ammunition and the action, and adds the attacker's
// modifiers. It skips the attack if it cannot be made now.
func (w *World) ready(v *volley, c *Combatant, a *Attack, mods *tally) bool {
	weapon, verb := v.weapon, a.Mode.String()
	counted := v.slot != notCarried && weapon.Magazine|weapon.Uses != 0
	distance, inReach := rangeDM(a, weapon)
	switch {
	case !w.mayAct(c, verb):
		return false
	case !inReach:
		return w.skip(c, verb, func() string { return fmt.Sprintf("%d m is beyond the reach of the %s", a.At.N, weapon.Name) })
	case !counted:
	case weapon.Uses > 0 && w.Uses(c, v.slot) == 0:
		return w.skip(c, verb, func() string { return "the " + weapon.Name + " is used up" })
	case weapon.Magazine > 0 && w.Rounds(c, v.slot) < v.rounds:
		return w.skip(c, verb, func() string {
			return fmt.Sprintf("the %s has %s left and needs %d", weapon.Name, Plural(w.Rounds(c, v.slot), "round"), v.rounds)
		})
	default:
		w.setRounds(c, v.slot, max(0, w.Rounds(c, v.slot)-v.rounds))
		w.setUses(c, v.slot, max(0, w.Uses(c, v.slot)-1))
	}
	c.actedIn = int32(w.round)
	if w.Listen != nil {
		left := ""
		if counted {
			left = Plural(w.Ammo(c, v.slot), [...]string{"use", "round"}[count(weapon.Magazine > 0)])
		}
		w.announce(c, a, weapon, weapon.Melee, left)
	}
	switch c.Kind {
	case KindCharacter:
		skill, score := weapon.aptitude(c)
		c.addAptitude(mods, skill, score)
	case KindSquad:
		mods.add(c.Level, "level")
		mods.add(c.Size, "size")
		mods.add(c.Boost.Attack, "leadership")
	}
	mods.add(a.Aim, "aim")
	mods.add(distance, "range")
	mods.add(-2*count(a.Cover), "cover")
	mods.add(-count(a.Prone), "prone")
	mods.add(a.DM, "DM")
	c.addCarried(mods)
	return true
}

// aptitude returns the skill and characteristic that a character uses the weapon with.
func (weapon *Weapon) aptitude(c *Combatant) (string, Score) {
	skill, score := "gun", DEX
	if weapon.Melee {
		if skill = "melee"; DM(c.Score(STR)) >= DM(c.Score(DEX)) {
			score = STR
		}
	} else if weapon.Thrown {
		skill = "athletics"
	}
	if weapon.Skill != "" {
		skill = weapon.Skill
	}
	return skill, score
}

// react returns the modifiers with the target's dodge or parry, which it pays for once an action.
func react(target *Combatant, a *Attack, mods tally, first bool) *tally {
	if target.Kind != KindCharacter {
		return &mods
	}
	mods.mods = slices.Clip(mods.mods)
	athletics, _ := target.skill("athletics")
	melee, _ := target.skill("melee")
	mods.add(-max(0, DM(target.Score(DEX)), athletics)*count(a.Dodge), "dodge")
	mods.add(-max(0, melee)*count(a.Parry), "parry")
	target.reacted += count(first)
	return &mods
}

// strike rolls one hit's damage and deals it.
func (w *World) strike(v *volley, c *Combatant, real *Real, shot, effect int, struck []mark) error {
	hit := w.Last.Hits
	w.Last.Hits++
	given := nth(real.Damage, hit)
	if real.Ask != nil && c.Kind == KindPlayer && hit >= len(real.Damage) && (nth(real.Rolls, shot) != nil || shot < len(real.Totals)) {
		given = real.Ask(hit, v.damage)
	}
	record := w.record()
	rolled, err := w.Dice.RollSum(v.damage, given, record)
	if err != nil {
		return blame("damage", err)
	}
	harm := w.tally()
	harm.total = rolled - v.damage.Plus
	harm.add(v.damage.Plus, "weapon")
	harm.add(effect, "Effect")
	if v.weapon.Melee && c.Kind == KindCharacter {
		harm.add(DM(c.Score(STR)), STR.Label())
	}
	harm.add(v.rof*count(v.mode == Burst), "ROF")
	harm.add(c.Boost.Damage, "leadership")
	for _, m := range struck {
		w.land(&v.blow, m, record, &harm, count(effect >= 6))
	}
	return nil
}
