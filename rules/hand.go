package rules

import (
	"cmp"
	"slices"

	"fray/lang/spell"
	"fray/rules/dice"
)

// handVerbs are what the GM may do to anyone.
var handVerbs = []*Verb{DamageVerb(nil, []*Option{Piercing}, nil), healVerb, removeVerb, withdrawVerb, setVerb, tagVerb, untagVerb}

const sample = "player Vera\n"

// Amount returns the unnamed figure of damage, healing or the like.
func Amount(noun string) *Option {
	return &Option{Word: "amount", Noun: noun, Takes: Figure, Unnamed: true, Live: true, StopsAtZero: true}
}

// The options of `damage` that systems share.
var (
	amounts  = func() *Option { o := Amount("damage"); o.Required, o.List = true, true; return o }()
	Piercing = &Option{Word: "ap", Takes: Figure, Help: "armour piercing, or Pen"}
	source   = &Option{Word: "by", Takes: Who, Live: true, Free: true, Hint: "WHO", Help: "whom it comes from"}
	weapon   = &Option{Word: "with", Takes: Arms, AnyGear: true, Help: "the weapon, for its armour piercing and the like"}
)

// Dealing is how the GM's damage lands on one system's kinds.
type Dealing struct {
	Blow
	Mode    string // the attack that it stands for, if it names one
	Volley  bool   // its hits land at once, on those whom the first could reach
	Accepts func(victim *Combatant, _ []*Combatant) error
	After   func(a *Action)

	figures     int // how many of the options are amounts
	namesSource bool
}

// DamageVerb returns the verb that deals hits which were worked out at the table. shape reads its options.
func DamageVerb(kinds []*Kind, options []*Option, shape func(call *Call, d *Dealing) error) *Verb {
	return &Verb{
		Word: "damage", For: kinds, Manner: Suffers, Doing: "be damaged",
		Options: slices.Concat([]*Option{amounts}, options, []*Option{source, weapon}),
		Help:    "Deals hits that were worked out at the table. Each N is one hit before armour.",
		Example: sample + "damage Vera 12 ap 2",
		Prepare: func(call *Call) (Deed, error) {
			d := &Dealing{Blow: Blow{Reach: 1}, figures: call.Len(amounts), namesSource: call.Has(source)}
			with := call.Weapon(weapon)
			if with != nil && with.gear != nil && with.gear.Shape != nil {
				with.gear.Shape(with, &d.Blow)
			}
			d.AP = call.NumberOr(Piercing, d.AP)
			if shape != nil {
				if err := shape(call, d); err != nil {
					return Deed{}, err
				}
			}
			return Deed{Accepts: d.Accepts, Rule: d, Weapon: with, Mode: d.Mode}, nil
		},
	}
}

// Play deals the hits.
func (d *Dealing) Play(a *Action) {
	victim := a.Actor
	a.SetBy(d.source(a))
	a.Hits = int64(d.figures)
	if victim.kind.Counts && a.By() == Nobody {
		a.Hits = sumOfAmounts(a)
	}
	a.Success = a.Hits > 0
	if a.Hits > dice.MaxDice {
		a.Fail(Refuse(amounts.Word, "too many hits: the limit is 1,000,000 dice in a roll"))
		return
	}
	if a.Narrating() && a.Behind() == nil {
		a.World.Note("%s on %s", spell.Plural(a.Hits, "hit"), victim.Name())
	}
	if victim.kind.Counts {
		d.dealAsOne(a)
	} else {
		d.dealEach(a)
	}
	if d.After != nil {
		d.After(a)
	}
}

// source returns whom the damage is said to come from, or else the actor of the verb that it is part of, or nil.
func (d *Dealing) source(a *Action) *Combatant {
	if d.namesSource && a.Value(source).typ == CombatantType {
		return a.World.Get(a.Value(source).ID())
	}
	if verb := a.Behind(); verb != nil {
		return verb.Actor
	}
	return nil
}

// sumOfAmounts is the hits on those who take hits, where they have no source. Otherwise each N is one hit.
func sumOfAmounts(a *Action) (hits int64) {
	for e := range a.All(amounts) {
		hits += e.Value.n
	}
	return hits
}

func (d *Dealing) dealAsOne(a *Action) {
	if a.Hits > 0 {
		h := a.NewHit(&d.Blow)
		h.Hits, a.damageFaces = a.Hits, Faces{}
		h.Deal(Target{a.Actor, a.Actor.Size()})
	}
}

func (d *Dealing) dealEach(a *Action) {
	target, faces := Target{a.Actor, a.Actor.Size()}, a.World.AmountFaces
	for i := 0; i < len(a.Entries); i++ { // a hook may give the action its own copy of them
		if a.Entries[i].Option != amounts {
			continue
		}
		h := a.NewHit(&d.Blow)
		h.Amount.Total = a.Entries[i].Value.n
		a.damageFaces = Faces{}
		if len(faces) > 0 {
			a.damageFaces, faces = faces[0], faces[1:]
		}
		h.Deal(target)
		if !d.Volley {
			target.SizeBefore = target.Size()
		}
	}
}

// Source returns whom an action's damage comes from, or nil.
func (a *Action) Source() *Combatant {
	switch a.prepared.verb.Manner {
	case Acts:
		return a.Actor
	case Suffers:
		return a.World.Get(a.By())
	}
	return nil
}

// Plainly returns the Prepare of a verb that has nothing to check or work out beforehand.
func Plainly(play Play) func(*Call) (Deed, error) {
	return func(*Call) (Deed, error) { return Deed{Rule: play}, nil }
}

var healing = Amount("heal")

var healVerb = &Verb{
	Word: "heal", Manner: Is, Options: []*Option{healing},
	Help:    "Heals N points, or fully. It mends a group's living members from the left, and raises no dead.",
	Example: sample + "heal Vera 4",
	Prepare: Plainly(heal),
}

func heal(a *Action) {
	c, w := a.Actor, a.World
	switch {
	case c.kind.Health == nil:
		w.Note("%s keeps their own sheet: nothing changes", c.Name())
	case c.Status() == Dead || c.Status() == Gone || c.kind.Group && c.Size() == 0:
		w.Note("No healing for %s: %s", c.Name(), c.Status())
	case c.kind.ownSize != nil && c.kind.healOwn == nil && a.Has(healing):
		a.Fail(Refuse("", "%s is %s, which has no heal block to take a number; plain `heal` restores it fully", c.Name(), c.kind.Phrase))
	case c.kind.Heal == nil:
		a.Fail(Refuse("", "%s is %s, and cannot be healed", c.Name(), c.kind.Phrase))
	default:
		before := c.observe()
		if a.Narrating() {
			w.Note("Healing %s", c.Name())
		}
		c.kind.Heal(c, a.NumberOr(healing, Fully))
		c.changed(before)
	}
}

var removeVerb = &Verb{
	Word: "remove", Manner: Is, MayRemove: true,
	Help:    "Takes a combatant out of the game, which frees its name.",
	Example: sample + "remove Vera",
	Prepare: Plainly(func(a *Action) {
		a.World.Note("Removed %s", a.Actor.Name())
		a.Actor.Leave()
	}),
}

// Leave takes a combatant out of the game.
func (c *Combatant) Leave() {
	before := observed{size: c.Size()}
	c.disband()
	c.become(Gone, 0)
	c.SetStun(0)
	c.changed(before)
}

var (
	tagText = &Option{Word: "text", Takes: Word, Unnamed: true, Required: true, Hint: "TEXT", Suggest: tagsInUse}
	tagOff  = &Option{Word: "text", Takes: Word, Unnamed: true, Required: true, Hint: "TEXT", Suggest: tagsHeld}
	tagTime = &Option{Word: "rounds", Takes: Figure, Min: 1, Help: "it goes after N of the target's own turns"}
	tagDM   = &Option{Word: "dm", Takes: Figure, Min: Signed, Help: "a modifier on the target's attacks and checks"}
	tagSkip = &Option{Word: "skip", Help: "the target's turns are passed over"}
)

func tagsHeld(_ *World, c *Combatant) (words []string) {
	for _, tag := range cmp.Or(c, &Combatant{}).tags {
		words = append(words, tag.Text)
	}
	return words
}

func tagsInUse(w *World, _ *Combatant) (words []string) {
	for c := range w.Present {
		words = append(words, tagsHeld(w, c)...)
	}
	return words
}

var tagVerb = &Verb{
	Word: "tag", Manner: Is, Brief: true, Options: []*Option{tagText, tagTime, tagDM, tagSkip},
	Help:    "Puts a condition on a combatant. Tagging again replaces it.",
	Example: sample + "tag Vera Pinned rounds 2 dm -2",
	Prepare: Plainly(func(a *Action) {
		a.Fail(a.Actor.tag(Tag{a.Text(tagText), a.Number(tagTime), a.Number(tagDM), a.Flag(tagSkip)}))
	}),
}

var untagVerb = &Verb{
	Word: "untag", Manner: Is, Brief: true, Options: []*Option{tagOff},
	Help:    "Takes a tag off.",
	Example: sample + "tag Vera Pinned\nuntag Vera Pinned",
	Prepare: Plainly(func(a *Action) { a.Actor.untag(a.Text(tagOff)) }),
}
