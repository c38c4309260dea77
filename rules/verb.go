package rules

import (
	"cmp"
	"slices"

	"fray/lang/spell"
)

// Verb is something that a combatant does, or that the GM does to one.
type Verb struct {
	Word    string
	Aliases []string
	Help    string
	Example string  // a whole script
	For     []*Kind // nil for every kind that has no other verb of this word

	Manner     Manner
	Targets    Reach
	TargetKind *Kind // if only one will do
	Friendly   bool  // its targets are usually on the actor's side
	Options    []*Option

	Event string // the event that it raises for hooks, if any; that of an attack is AttackEvent
	// Composite marks a verb whose Play makes other rolls and actions, and whose Outcome sums them up.
	// With CountsTags its own modifier has the actor's tags in it, and they do not add those again.
	Composite, CountsTags bool

	Brief     bool   // it may be used in the middle of another action
	Added     bool   // a script declared it
	Free      bool   // its word may still be a new player's name
	MayRemove bool   // whom it is done to may leave the game
	Doing     string // as it reads after "cannot"; by default Word

	// Prepare refuses what could never work, and works out all that does not depend
	// on how the fight stands. It may read the actor's sheet and the settings, and changes nothing.
	Prepare func(call *Call) (Deed, error)

	// Serves reports whether a weapon will do for it, for completion.
	Serves func(weapon *Weapon) bool

	system *System
}

// The events that the verbs of several systems share.
const (
	AttackEvent = "attack"
	CheckEvent  = "check"
)

// Manner is how a verb is written, and what it asks of whom it names first.
type Manner uint8

const (
	Acts      Manner = iota // NAME VERB: they must be standing, and it sets Last
	Undergoes               // VERB NAME: likewise
	Suffers                 // VERB NAME: they need only not be gone, and it sets Last
	Is                      // VERB NAME: the GM's hand, which leaves Last alone
)

// Reach is how many targets a verb takes.
type Reach uint8

const (
	NoTarget Reach = iota
	OneTarget
	SomeTargets
)

// Option returns the verb's option of that word, or nil.
func (v *Verb) Option(word string) *Option { return findOption(v.Options, word) }

// Call is a request as a verb's Prepare sees it.
type Call struct {
	Entries
	World *World
	Actor *Combatant
	Real  *Real // never nil
	Slot  int   // which of the actor's weapons is meant, where that is already settled; Unarmed; or NotCarried
}

// Deed is what a verb's Prepare has worked out. It holds no Combatant or World, as copies of a game share it.
type Deed struct {
	Rule Rule
	// Hindrance, if set, is a cell of the actor that is not 0 whenever the Rule has an Obstacle. It spares most actions the asking.
	Hindrance Cell
	// Accepts refuses targets that it could never be aimed at.
	Accepts func(actor *Combatant, targets []*Combatant) error
	// OneTarget is the refusal of several, where its verb otherwise takes them.
	OneTarget string

	Distinct bool // a target named twice counts once
	Fallen   bool // its targets need not be standing

	// The rest are for hooks to read.
	Mode   string // by default the verb's word
	Weapon *Weapon
	Melee  bool
	Skill  string
	Usual  Entries // what it uses for options that were not given
}

// Rule plays a prepared action.
type Rule interface {
	Play(a *Action)
}

// Hindered is a Rule that something may stand in the way of.
type Hindered interface {
	// Obstacle says why it cannot be done as the fight now stands, or "". The action is then skipped.
	Obstacle(a *Action) string
}

// Play is a Rule that is only a function.
type Play func(a *Action)

// Play calls the function.
func (play Play) Play(a *Action) { play(a) }

// Request asks for a verb.
type Request struct {
	Verb    string
	Actor   ID // or whom it is done to
	Targets []ID
	Args    []Arg
	Real    *Real
}

// Prepared is a request that the rules accept. It is never wrong to keep one:
// if what it rests on has changed by the time it is run, it is prepared again.
type Prepared struct {
	Deed
	verb    *Verb
	request Request
	terms   Terms   // with an entry for each of request.Args
	dm      *Option // its modifier, if it has one
	slot    int

	// These are worked out once, as each run would ask.
	hindered    Hindered  // its Rule, if that is one
	omitted     []*Option // those that were not given, and are worked out as it begins
	consults    bool      // there is something to do before it is played, if its World watches
	setsLast    bool
	givesDM     bool
	isUnusual   bool // it gives that, or real dice
	namesArms   bool // an option names a weapon, which may be declared again
	takesAnyone bool // any one other of the verb's own system will do as a target
	takesNobody bool // it has no target, and nothing to accept

	// What it rests on.
	sheet *sheet
	house *house

	unwantedIn uint64    // the Watch in which the Host wants no word before it
	misfit     error     // of its real dice, unless a hook changes the action to suit them
	variants   []variant // what hooks have made of it
}

// Prepare checks a request, and changes nothing. Its targets may be left out, to check all but them.
func (w *World) Prepare(r Request) (*Prepared, error) {
	actor, err := w.find(r.Actor)
	if err != nil {
		return nil, err
	}
	p, err := actor.Prepare(r, NotCarried)
	if err != nil || len(r.Targets) == 0 {
		return p, err
	}
	targets, err := w.findAll(nil, r.Targets)
	if err != nil {
		return nil, err
	}
	return p, p.accepts(actor, targets)
}

// Prepare is World.Prepare for a kind's Arm, which may say which of its weapons is meant.
func (c *Combatant) Prepare(r Request, slot int) (*Prepared, error) {
	w, verb := c.world, c.kind.verbs[r.Verb]
	if verb == nil {
		return nil, c.lacksVerb(r.Verb)
	}
	if slot < Unarmed || slot >= len(c.Weapons()) || slot == Unarmed && len(c.Weapons()) == 0 {
		return nil, Refuse(Using.Word, "%s has no weapon in slot %d", c.Name(), slot)
	}
	stray := func(word string) error { return c.lacksOption(verb, word) }
	entries, err := w.bind(nil, verb.Options, r.Args, cmp.Or(verb.system, c.kind.system), stray)
	if err != nil {
		return nil, err
	}
	real := cmp.Or(r.Real, &noReal)
	for _, o := range real.options() {
		if verb.Option(o.Word) == nil {
			return nil, stray(o.Word)
		}
	}
	deed, err := verb.Prepare(&Call{entries, w, c, real, slot})
	var misfit error
	if isOfRealDice(err) && verb.Event != "" && w.Watches(BeforeAction) {
		misfit = err
		deed, err = verb.Prepare(&Call{entries, w, c, &noReal, slot})
	}
	if err != nil {
		return nil, err
	}
	if verb.Targets == NoTarget && deed.Accepts != nil && len(r.Targets) == 0 {
		if err := deed.Accepts(c, nil); err != nil {
			return nil, err
		}
	}
	r.Actor, r.Args, r.Targets = c.id, slices.Clone(r.Args), slices.Clone(r.Targets)
	p := &Prepared{Deed: deed, verb: verb, request: r, terms: Terms{entries, real}, slot: slot, misfit: misfit}
	p.sheet, p.house = c.sheet, w.house
	p.foresee()
	w.Dice.Work += int64(8 + len(c.sheet.entries))
	return p, nil
}

// foresee answers what each run would otherwise ask of the verb and the Deed.
func (p *Prepared) foresee() {
	verb := p.verb
	p.hindered, _ = p.Rule.(Hindered)
	if p.hindered != nil && p.Hindrance == 0 {
		p.Hindrance = fullSizeCell // which never is 0; with no Obstacle it is the status, which nearly always is
	}
	for _, o := range verb.Options {
		if o.Otherwise != nil && !p.terms.Has(o) {
			p.omitted = append(p.omitted, o)
		}
	}
	p.consults = verb.Event != "" || p.omitted != nil
	p.setsLast = verb.Manner != Is
	p.namesArms = slices.ContainsFunc(p.terms.Entries, func(e Entry) bool { return e.Option.Takes == Arms })
	p.takesAnyone = verb.Targets != NoTarget && verb.TargetKind == nil && p.Accepts == nil
	p.takesNobody = verb.Targets == NoTarget && p.Accepts == nil
	if i := slices.IndexFunc(verb.Options, func(o *Option) bool { return o.Modifier != "" }); i >= 0 {
		p.dm = verb.Options[i]
		p.givesDM = p.terms.Has(p.dm) || p.dm.Default != 0
	}
	p.isUnusual = p.givesDM || p.terms.Real != &noReal
}

func (c *Combatant) lacksVerb(word string) error {
	able := c.world.book.KindsThat(func(k *Kind) bool { return k.verbs[word] != nil })
	if len(able) == 0 {
		return Refuse(AboutVerb, "unknown verb %s", spell.Quote(word))
	}
	if c.kind.added != nil && able[0].verbs[word].Manner == Acts {
		return Refuse(AboutVerb, "%s is %s, which has no verb %s", c.Name(), c.kind.Phrase, word)
	}
	if able[0].verbs[word].Manner != Acts {
		return Refuse(AboutTarget, "%s needs %s, and %s is %s", word, phrases(able), c.Name(), c.kind.Phrase)
	}
	return Refuse(AboutVerb, "%s is for %s, and %s is %s", word, Plurals(able), c.Name(), c.kind.Phrase)
}

func (c *Combatant) lacksOption(verb *Verb, word string) error {
	able := c.world.book.KindsThat(func(k *Kind) bool {
		return k.verbs[verb.Word] != nil && k.verbs[verb.Word].Option(word) != nil
	})
	if len(able) == 0 {
		return Refuse(word, "%s has no option %s", verb.Word, spell.Quote(word))
	}
	return Refuse(word, "%s is for %s, and %s is %s", word, Plurals(able), c.Name(), c.kind.Phrase)
}

// Plurals names some kinds: "players and squads".
func Plurals(kinds []*Kind) string {
	words := make([]string, len(kinds))
	for i, kind := range kinds {
		words[i] = kind.Plural
	}
	return spell.All(words)
}

// phrases names one of some kinds: "a player or a squad".
func phrases(kinds []*Kind) string {
	words := make([]string, len(kinds))
	for i, kind := range kinds {
		words[i] = kind.Phrase
	}
	return spell.List(words)
}

func (w *World) findAll(into []*Combatant, ids []ID) ([]*Combatant, error) {
	for _, id := range ids {
		c, err := w.find(id)
		if err != nil {
			return nil, err
		}
		into = append(into, c)
	}
	return into, nil
}

// accepts refuses targets that the action could never be aimed at.
func (p *Prepared) accepts(actor *Combatant, targets []*Combatant) error {
	verb := p.verb
	if len(targets) != 1 || verb.Targets == NoTarget {
		if err := verb.checkCount(len(targets)); err != nil {
			return err
		}
		if len(targets) > 1 && p.OneTarget != "" {
			return Refuse(AboutTarget, "%s", p.OneTarget)
		}
	}
	for _, target := range targets {
		if verb.TargetKind != nil && !target.Is(verb.TargetKind) {
			return target.Need(AboutTarget, verb.TargetKind, verb.Word)
		}
		if target == actor || target.kind.system != verb.system {
			if err := verb.checkFoe(actor, target); err != nil {
				return err
			}
		}
	}
	if p.Accepts == nil {
		return nil
	}
	return p.Accepts(actor, targets)
}

func (v *Verb) checkCount(targets int) error {
	switch {
	case v.Targets == NoTarget && targets > 0:
		return Refuse(AboutTarget, "%s takes no target", v.Word)
	case v.Targets != NoTarget && targets == 0:
		return Refuse("", "%s needs a target", v.Word)
	case v.Targets == OneTarget && targets > 1:
		return Refuse(AboutTarget, "%s takes one target", v.Word)
	}
	return nil
}

// checkFoe refuses an attack on oneself, or across two systems.
func (v *Verb) checkFoe(actor, target *Combatant) error {
	theirs := target.kind.system
	switch {
	case v.Event != AttackEvent:
		return nil
	case actor == target:
		return RefuseNow(AboutTarget, "%s cannot be both attacker and target", actor.Name())
	case theirs == nil || v.system == nil:
		return nil
	case actor.kind.system == nil:
		return Refuse(AboutTarget, "%s", cmp.Or(theirs.PlayerAdvice, "a player's hits on "+target.kind.Plural+" are entered with `damage`"))
	}
	first, second := v.system, theirs
	if actor.kind.camp > target.kind.camp {
		first, second = second, first
	}
	return Refuse(AboutTarget, "%s is %s and %s is %s: %s and %s combatants never attack each other",
		actor.Name(), actor.kind.Phrase, target.Name(), target.kind.Phrase, first.Name, second.Name)
}
