package rules

// AutoTurn is what a combatant does to a foe when its turn is played for it: one Attack, or with none whatever Play does.
type AutoTurn struct {
	Attack *Prepared
	Play   func(c, foe *Combatant) error
}

// armed is a combatant's automatic turn, and what that rests on. It is a cache, and is not copied.
type armed struct {
	AutoTurn
	sheet *sheet
	house *house
	usual *Prepared // its Attack, if that is nothing unusual and any foe that it chooses will do
}

// AutoAttack chooses a foe for a combatant, and plays the automatic turn of its kind against them.
// Given the World, it can draw the dice without waiting to learn whose turn it is.
//
//go:noinline
func (w *World) AutoAttack(c *Combatant, how Targeting) error {
	if w.lacks(c) {
		return Refuse("", "an attack needs an attacker in this game")
	}
	p := c.armed.usual
	if p == nil || !p.holdsFor(c) || !c.Standing() || w.Attended() || p.mayBeHindered(c) {
		return c.autoAttackAnew(how)
	}
	foe := w.foeOf(c, how)
	if foe == nil {
		c.NoteNoFoe()
		return nil
	}
	a := w.begin(p, c)
	a.aimAt(foe)
	return a.play(w, p)
}

// autoAttackAnew is AutoAttack for someone with no usual attack ready.
func (c *Combatant) autoAttackAnew(how Targeting) error {
	var foe *Combatant
	if c.kind.isPlayer {
		foe = c.playersFoe(how)
	} else {
		foe = c.Foe(how)
	}
	if foe == nil {
		c.NoteNoFoe()
		return nil
	}
	return c.AutoAttackOn(foe)
}

// AutoAttackOn is AutoAttack against a foe who has been chosen.
func (c *Combatant) AutoAttackOn(foe *Combatant) error {
	if c.world.lacks(foe) {
		return Refuse(AboutTarget, "an attack needs a target in the same game")
	}
	if c.armed.sheet != c.sheet || c.armed.house != c.world.house {
		if err := c.arm(); err != nil {
			return err
		}
	}
	if c.armed.Attack == nil {
		return c.armed.Play(c, foe)
	}
	return c.Launch(c.armed.Attack, foe)
}

// NoteNoFoe tells the listener that the combatant has found nobody to attack.
func (c *Combatant) NoteNoFoe() {
	if c.world.Narrating() {
		c.world.Note("Nobody for %s to attack", c.Name())
	}
}

func (c *Combatant) arm() error {
	arm := c.kind.Arm
	if arm == nil {
		arm = plainAttack
	}
	turn, err := arm(c)
	if err != nil {
		return err
	}
	c.armed = armed{AutoTurn: turn, sheet: c.sheet, house: c.world.house}
	if turn.Attack != nil && turn.Attack.takesAnyone && !turn.Attack.isUnusual && !c.kind.isPlayer {
		c.armed.usual = turn.Attack
	}
	return nil
}

func plainAttack(c *Combatant) (AutoTurn, error) {
	p, err := c.Prepare(Request{Verb: Single.String()}, NotCarried)
	return AutoTurn{Attack: p}, err
}

// playersFoe is Foe for a player, whose attack follows one system's rules, and so needs a foe whom those cover.
func (c *Combatant) playersFoe(how Targeting) *Combatant {
	w, attack := c.world, c.kind.verbs[Single.String()]
	if attack == nil {
		return nil
	}
	camp := w.campOf(attack.system)
	if w.countFoes(camp, c.Team()) == 0 {
		return nil
	}
	// The first choice is among all foes, as stored games have drawn those dice.
	if foe := c.Foe(how); foe.kind.camp == camp || foe.kind.camp == neutral {
		return foe
	}
	return c.foeAmongMany(camp, how)
}
