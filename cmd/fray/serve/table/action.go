package table

import (
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"fray/cmd/fray/serve/players"
	"fray/interp"
	"fray/rules"
)

// action is what someone is about to do: every choice that they have, and those that are made so far.
type action struct {
	Actor   string
	ID      rules.ID
	InTurn  bool
	Played  bool // a person rolls their dice
	Attacks []*move
	Others  []*move
	Move    *move
	Targets []*target
	Several bool // more than one target may be ticked

	Needed, RealDice, Options []*field

	who *rules.Combatant
	scene
}

// move is a verb, with a weapon if it is an attack.
type move struct {
	Key, Label, Weapon string
	Chosen             bool

	verb    *rules.Verb
	unnamed bool // its weapon need not be named, as the actor has no other
	refused bool // as it stands, with no options
}

type target struct {
	Name, Health string
	ID           rules.ID
	Chosen       bool
	Several      bool // it is ticked, beside others
	Unlikely     bool // an ally under attack, or the like
	Unseen       bool // by the players
}

// turnOf tells one turn from the next, so that choices do not outlive theirs.
func turnOf(w *rules.World) string {
	if w.Turn() == nil {
		return "none"
	}
	return fmt.Sprint(w.Round(), "-", w.Turn().ID())
}

// actorFor returns whom the GM has picked to act, or else whose turn it is, or nil.
func (s scene) actorFor(sent url.Values) *rules.Combatant {
	if picked := s.Find(sent.Get("actor")); picked != nil && picked.Standing() {
		return picked
	}
	if turn := s.World.Turn(); turn != nil && turn.Standing() {
		return turn
	}
	return nil
}

// actionOf returns someone's choices. Those in sent are taken as made, as far as they can be.
func (s scene) actionOf(who *rules.Combatant, sent url.Values) *action {
	a := &action{Actor: who.Name(), ID: who.ID(), InTurn: s.World.Turn() == who, who: who, scene: s}
	a.Played = who.Played()
	for _, verb := range verbsOf(who) {
		if verb.Manner == rules.Acts {
			a.addMoves(verb)
		}
	}
	moves := a.moves()
	if len(moves) == 0 {
		return a
	}
	a.Move = moves[max(0, slices.IndexFunc(moves, func(m *move) bool { return m.Key == sent.Get("move") }))]
	a.Move.Chosen = true
	a.Several = a.MayTakeSeveral() && sent.Has("several")
	a.Targets = a.targetsOf(a.Move, sent["target"])
	a.addFields(sent)
	return a
}

func (a *action) moves() []*move { return slices.Concat(a.Attacks, a.Others) }

// addMoves offers an attack with each weapon that the rules take for it. Any other verb is offered once.
func (a *action) addMoves(verb *rules.Verb) {
	plain := &move{Key: verb.Word, Label: title(verb.Word), verb: verb}
	plain.refused = !a.accepts(plain)
	isAttack, before := verb.Event == rules.AttackEvent, len(a.Attacks)
	for _, weapon := range a.who.Weapons() {
		if !isAttack || verb.Option(rules.Using.Word) == nil || weapon.Name == "" {
			continue
		}
		armed := &move{Key: verb.Word + " " + weapon.Name, Label: plain.Label, Weapon: weapon.Name, verb: verb}
		armed.unnamed = len(a.who.Weapons()) == 1 && !plain.refused
		isListed := slices.ContainsFunc(a.Attacks, func(m *move) bool { return m.Key == armed.Key })
		if !isListed && (verb.Serves == nil || verb.Serves(weapon)) && a.accepts(armed) {
			a.Attacks = append(a.Attacks, armed)
		}
	}
	switch {
	case len(a.Attacks) > before:
	case isAttack && !plain.refused:
		a.Attacks = append(a.Attacks, plain)
	default:
		a.Others = append(a.Others, plain)
	}
}

// accepts reports whether the rules take a move with no options.
func (a *action) accepts(m *move, targets ...rules.ID) bool {
	request := rules.Request{Verb: m.verb.Word, Actor: a.who.ID(), Targets: targets}
	if m.namesWeapon() {
		request.Args = []rules.Arg{rules.WithText(rules.Using.Word, m.Weapon)}
	}
	_, err := a.World.Prepare(request)
	return err == nil
}

// MayRoll reports whether the move can have a chance of success to show.
func (m *move) MayRoll() bool { return m.verb.Event != "" }

func (m *move) namesWeapon() bool { return m.Weapon != "" && !m.unnamed }

// MayTakeSeveral reports whether the chosen move can be aimed at more than one.
func (a *action) MayTakeSeveral() bool { return a.Move.verb.Targets == rules.SomeTargets }

// Help returns what the chosen move does.
func (a *action) Help() string { return a.Move.verb.Help }

// targetsOf returns whom a move could be aimed at, the likely first. Those named are chosen, or else the first.
func (a *action) targetsOf(m *move, named []string) []*target {
	if m.verb.Targets == rules.NoTarget {
		return nil
	}
	var likely, unlikely []*target
	for _, c := range present(a.World) {
		if !a.mayAim(m, c) {
			continue
		}
		t := &target{Name: c.Name(), ID: c.ID()}
		interp.Peek(a.World, func() { t.Health = c.Vitals().Health })
		isAlly := a.World.Team(c.Side()) == a.World.Team(a.who.Side())
		t.Unlikely = isAlly != m.verb.Friendly
		if t.Unlikely {
			unlikely = append(unlikely, t)
		} else {
			likely = append(likely, t)
		}
	}
	targets, chosen := append(likely, unlikely...), 0
	several := a.Several && m.verb.Targets == rules.SomeTargets
	for _, t := range targets {
		// A script's verb does not say whom it is for, so all are shown, unless it is an attack.
		t.Unlikely = t.Unlikely && likely != nil && (!m.verb.Added || m.verb.Event == rules.AttackEvent)
		t.Several = several
		if slices.Contains(named, t.Name) && (several || chosen == 0) {
			t.Chosen = true
			chosen++
		}
	}
	if chosen == 0 && len(targets) > 0 {
		targets[0].Chosen = true
	}
	return targets
}

// mindSight marks the targets that the players cannot see. A hasty attack would give one away, so none is chosen unasked
// while there is a foe in view.
func (a *action) mindSight(sight players.Sight, named []string) {
	for _, t := range a.Targets {
		t.Unseen = !sight.Sees(a.World.Get(t.ID))
	}
	inView := slices.IndexFunc(a.Targets, func(t *target) bool { return !t.Unseen && !t.Unlikely })
	wasNamed := slices.ContainsFunc(a.Targets, func(t *target) bool { return slices.Contains(named, t.Name) })
	if inView > 0 && !wasNamed && a.Move.verb.Event == rules.AttackEvent {
		a.Targets[0].Chosen, a.Targets[inView].Chosen = false, true
	}
}

func (a *action) mayAim(m *move, c *rules.Combatant) bool {
	reachesFallen := m.verb.Added && m.verb.Event != rules.AttackEvent
	switch {
	case !c.Standing() && c.Status() != rules.Stunned && !reachesFallen:
		return false
	case m.refused:
		return c != a.who && (m.verb.TargetKind == nil || c.Is(m.verb.TargetKind))
	}
	return a.accepts(m, c.ID())
}

// TargetsThat returns the targets that are unlikely, or those that are not.
func (a *action) TargetsThat(unlikely bool) []*target {
	return slices.DeleteFunc(slices.Clone(a.Targets), func(t *target) bool { return t.Unlikely != unlikely })
}

// AimsAtUnlikely reports whether a target that is usually folded away has been chosen.
func (a *action) AimsAtUnlikely() bool {
	return slices.ContainsFunc(a.Targets, func(t *target) bool { return t.Unlikely && t.Chosen })
}

func (a *action) addFields(sent url.Values) {
	for _, o := range a.Move.verb.Options {
		if o == rules.Using && a.Move.Weapon != "" {
			continue
		}
		f := fieldFor(o, a.World, a.who.Kind(), a.who)
		f.place = "act-"
		f.show(rowsIn(sent, f.Name))
		if o.Takes == rules.Arms && a.Move.verb.Event != rules.AttackEvent && len(a.who.Weapons()) > 0 {
			f.Choices = menu(carried(a.who))
		}
		switch {
		case isRealDice(o):
			a.RealDice = append(a.RealDice, f)
		case o.Required || o.Unnamed:
			a.Needed = append(a.Needed, f)
		default:
			a.Options = append(a.Options, f)
		}
	}
}

func carried(who *rules.Combatant) (names []string) {
	for _, weapon := range who.Weapons() {
		names = append(names, weapon.Name)
	}
	return names
}

func chosenNames(targets []*target) (names []string) {
	for _, t := range targets {
		if t.Chosen {
			names = append(names, t.Name)
		}
	}
	return names
}

// Aimed returns the names of the chosen targets.
func (a *action) Aimed() []string { return chosenNames(a.Targets) }

// write returns the statement of a move. options has a space before it.
func (a *action) write(m *move, targets []string, options string) string {
	statement := a.name(a.Actor) + " " + m.verb.Word
	var written []string
	for _, name := range targets {
		written = append(written, " "+a.name(name))
	}
	statement += strings.Join(written, ",")
	if m.namesWeapon() {
		statement += " " + rules.Using.Word + " " + a.name(m.Weapon)
	}
	return statement + options
}

// statement returns the action as it has been chosen.
func (a *action) statement(sent url.Values) (string, error) {
	if a.Move == nil {
		return "", fmt.Errorf("%s has no verb", a.Actor)
	}
	targets := chosenNames(a.Targets)
	if a.Move.verb.Targets != rules.NoTarget && targets == nil {
		return "", fmt.Errorf("there is nobody for %s to %s", a.Actor, a.Move.verb.Word)
	}
	options, err := a.options(slices.Concat(a.Needed, a.Options, a.RealDice), sent)
	return a.write(a.Move, targets, options), err
}

// actionSent returns the action that a request spells out. Unlike actionOf, it puts nothing in the place of a choice.
func (s scene) actionSent(sent url.Values) (*action, error) {
	who, err := s.find(sent.Get("actor"))
	if err != nil {
		return nil, err
	}
	a := s.actionOf(who, sent)
	if a.Move == nil || a.Move.Key != sent.Get("move") {
		return nil, fmt.Errorf("%s cannot do that", a.Actor)
	}
	sorted := func(names []string) []string { return slices.Sorted(slices.Values(names)) }
	if len(a.Targets) > 0 && !slices.Equal(sorted(a.Aimed()), sorted(sent["target"])) {
		return nil, errors.New("choose a target")
	}
	return a, nil
}

// ID returns what tells the move's elements from those of any other.
func (m *move) ID() string { return "move-" + hex.EncodeToString([]byte(m.Key)) }
