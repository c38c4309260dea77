package roguetrader

import (
	"slices"

	"fray/lang/spell"
	"fray/rules"
)

// The options of an attack by goons.
var (
	inField  = &rules.Option{Word: "using", Takes: rules.Word, Hint: "FIELD", Suggest: suggestFields, Help: "the field that they act in"}
	aimed    = &rules.Option{Word: "aimed", Help: "a sniper aims"}
	lying    = &rules.Option{Word: "lying", Help: "a sniper lies down"}
	moved    = &rules.Option{Word: "moved", Help: "they moved: a heavy weapon needs a vehicle"}
	harms    = &rules.Option{Word: "harms", Help: "the weapon can harm this explorer"}
	harmless = &rules.Option{Word: "harmless", Help: "the weapon cannot harm this explorer"}
	lucky    = &rules.Option{Word: "lucky", Help: "if it cannot harm, each goon wounds on a 20 on a d20"}
)

var goonAttacks = attackVerbs(units, slices.Concat(
	[]*rules.Option{rules.Using, inMelee, inField, aimed, lying, moved, harms, harmless, lucky},
	poolOptions, []*rules.Option{rules.Rolls, rules.Totals, rules.SaveRolls}), prepareAssault)

var woundCap = &rules.Setting{Option: rules.Option{
	Word: "wound_cap", Takes: rules.Figure, Help: "the most Wounds from one goon attack (0: no limit)",
}}

// The values of couldHarmRule.
const (
	harmOnExceed = iota
	harmOnReach
)

var couldHarmRule = &rules.Setting{Option: rules.Option{
	Word: "could_harm", Takes: rules.Choice, Choices: []string{"exceed", "reach"},
	Help: "goons harm if their best roll exceeds, or reaches, armour and Toughness",
}}

// assault is an attack by goons made ready.
type assault struct {
	pool
	mode   rules.Mode
	weapon string
	crew   crew
	melee  bool

	weaponDice      rules.Sum // extra, for each goon
	explosive       bool
	sniping         bool
	stranded        bool  // its heavy weapon cannot fire, as they moved
	best            int64 // the most damage that the weapon could do
	harms, harmless bool
	lucky           bool
	blow            rules.Blow
}

func prepareAssault(call *rules.Call, mode rules.Mode) (rules.Deed, error) {
	c := call.Actor
	weapon, slot, err := chooseWargear(call, mode)
	switch {
	case err != nil:
		return rules.Deed{}, err
	case lacksMount(c, weapon) && call.Slot != rules.Unarmed:
		return rules.Deed{}, rules.Refuse(rules.Using.Word,
			"the %s is heavy and needs a mount: declare %s with mount tripod, harness or vehicle", weapon.Name, c.Name())
	case call.Flag(harms) && call.Flag(harmless):
		return rules.Deed{}, rules.Refuse(harmless.Word, "an attack is harms or harmless, not both")
	case weapon.Flag(isMelee) && spell.Same(weapon.Name, Gear.Unarmed):
		slot = rules.NotCarried // everyone has them
	}
	heavy := weapon.Flag(isHeavy)
	s := &assault{
		mode: mode, weapon: weapon.Name, crew: crewOf(c, slot), melee: call.Flag(inMelee) || weapon.Flag(isMelee),
		weaponDice: rules.NamedSum(),
		explosive:  weapon.Flag(isExplosive),
		sniping:    weapon.Flag(isSniper) && call.Flag(aimed) && call.Flag(lying),
		stranded:   heavy && call.Flag(moved) && c.Sheet().Choice(&mount.Option) != vehicle,
		harms:      call.Flag(harms), harmless: call.Flag(harmless), lucky: call.Flag(lucky),
		blow: rules.Blow{Counted: true, Report: reportWounds},
	}
	s.weaponDice.AddIf(mode == rules.Burst, 1, "semi burst")
	s.weaponDice.AddIf(mode == rules.Auto && !heavy, 2, "full burst")
	s.weaponDice.AddIf(heavy, 3, "heavy full burst")
	const averageStrengthBonus = 3
	s.best = weapon.Dice(weaponDamage).Highest() + averageStrengthBonus*rules.OneIf(s.melee)
	shape(weapon, &s.blow)
	s.pool, err = preparePool(call, inField)
	return rules.Deed{Rule: s, Weapon: weapon, Melee: s.melee, Skill: call.Text(inField), Accepts: s.accepts(call.Real)}, err
}

func (s *assault) accepts(real *rules.Real) func(*rules.Combatant, []*rules.Combatant) error {
	saves := savesFit(real)
	if !s.harms && !s.harmless {
		return saves
	}
	about := harms.Word
	if s.harmless {
		about = harmless.Word
	}
	return func(_ *rules.Combatant, targets []*rules.Combatant) error {
		if targets[0].Is(Goons) {
			return rules.Refuse(about, "any weapon harms goons: harms and harmless are for explorers and players")
		}
		return nil
	}
}

// couldHarm reports whether the weapon can hurt the target at all.
func (s *assault) couldHarm(target *rules.Combatant) bool {
	return !s.harmless && (!target.Is(Explorer) || s.harms || s.pierces(target))
}

// pierces reports whether the weapon's best roll gets past an explorer's armour and Toughness.
func (s *assault) pierces(target *rules.Combatant) bool {
	stopped := max(0, target.Get(armour)-s.blow.AP) + bonus(target, Toughness)
	if target.World().Setting(couldHarmRule) == harmOnReach {
		return s.best >= stopped
	}
	return s.best > stopped
}

func (s *assault) Obstacle(a *rules.Action) string {
	switch target := a.Targets[0].Combatant; {
	case s.crew.left(a.Actor) == 0:
		return "nobody is left who carries the " + s.weapon
	case s.stranded:
		return "the " + s.weapon + " is heavy, and they moved"
	case s.lucky || s.couldHarm(target):
		return ""
	case a.Narrating():
		return "the " + s.weapon + " cannot harm " + target.Name()
	}
	return "it cannot harm" // which nobody reads
}

func (s *assault) Play(a *rules.Action) {
	target := a.Targets[0]
	m := s.muster(a, s.crew.left(a.Actor))
	if s.couldHarm(target.Combatant) {
		s.arm(&m, a.Actor)
	} else {
		m.on = 20 // only luck can wound
	}
	if a.Narrating() {
		a.Tell(a.Announcement(s.mode))
	}
	s.throw(a, &m)
	hits := a.Hits
	if !target.Is(Goons) && a.World.Setting(woundCap) > 0 {
		hits = min(hits, a.World.Setting(woundCap))
	}
	dealHits(a, &s.blow, target, hits)
}

// arm adds what the weapon, its mode and their field bring to a pool.
func (s *assault) arm(m *muster, unit *rules.Combatant) {
	m.explosive = s.explosive
	m.extra.AddSum(&s.weaponDice)
	if s.melee {
		m.extra.AddIf(unit.Flag(kroot), 1, "Kroot")
		m.extra.AddIf(onDrugs(unit), 1, "drugs")
	}
	m.extra.Add(s.fieldDice.Value, s.fieldDice.Name)
	if s.sniping {
		m.base = rules.Mod{Name: "sniping", Value: bestTarget}
	} else if unit.Flag(soldiers) {
		m.base = rules.Mod{Name: "soldiers", Value: 5}
	}
}

// reportWounds tells of the hits on someone who is not a unit: each is one Wound.
func reportWounds(h *rules.Hit) {
	if h.Target.Is(Goons) {
		return
	}
	w, capped := h.Action.World, ""
	if limit := w.Setting(woundCap); limit > 0 && h.Action.Hits > limit {
		capped = " (wound_cap)"
	}
	w.Detail("%s takes %s%s", h.Target.Name(), spell.Plural(h.Hits, "Wound"), capped)
}
