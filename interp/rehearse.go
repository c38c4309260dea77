package interp

import (
	"slices"

	"fray/lang"
	"fray/rules"
)

// A rehearsal finds the errors that need names and rules, before anything runs.
//
// It plays each command once, in source order, through its real handler, on a
// copy of the game in which actions stop as soon as they are known to be legal.
// So the checks exist once. It never evaluates an expression: an unknown number
// is guessed, and an unknown name abandons the command. An error is reported
// only if it is sure to happen whenever that command runs.

// scene is a command, or a name within an expression.
type scene struct {
	cmd             *command
	read            func(*machine) Value
	plan            *command // whose combatants $me stands for
	name            symbol   // that read looks up
	faulty          bool     // its error is already reported
	maybe, deferred bool
}

// abandoned unwinds a scene that cannot be judged.
var abandoned = &fault{}

type rehearsal struct {
	*doubts
	*scene
	compiler  *compiler
	sureSides table[bool] // someone has joined it outside any block
	standIn   rules.ID    // for a target that is not known
	guessed   bool        // the scene has made up a number
	strangers bool        // players may have joined under names that were worked out
	exact     bool        // the copy is just as the game will be
}

func (c *compiler) addScene(s scene) {
	if s.maybe, s.deferred, s.plan = c.maybe, c.deferred, c.inPlan; !c.trial && !c.trusted {
		c.scenes = append(c.scenes, s)
	}
}

// rehearse plays the scenes on m, which it spoils for running.
func (c *compiler) rehearse(m *machine) {
	r := &rehearsal{doubts: c.doubts, compiler: c, standIn: rules.Nobody, exact: !c.calls && len(m.whens) == 0 && len(c.errors) == 0}
	r.people.vague, r.weapons.vague = nil, nil
	m.rehearsal, m.world.Dry = r, true
	for i := range c.scenes {
		if c.full() {
			break
		}
		r.scene, r.guessed = &c.scenes[i], false
		r.exact = r.exact && !r.maybe
		if r.cmd != nil {
			r.command(m)
		} else {
			r.judge(m.attempt(func() { r.vetName(m, r.name); r.read(m) }))
		}
	}
	m.rehearsal, c.scenes = nil, nil
}

// judge reports a scene's fault if it is sure to happen.
func (r *rehearsal) judge(f *fault) {
	if f != nil && f != abandoned && !f.fatal && !r.guessed && (r.exact || !f.passing) {
		r.compiler.errors = append(r.compiler.errors, f.Error)
	}
}

func (r *rehearsal) command(m *machine) {
	cmd := r.cmd
	_, names := r.compiler.declares(cmd.Form)
	caught := abandoned
	if !r.faulty && !r.strangeGear {
		before := m.world.Len()
		if caught = r.play(m); m.world.Len() > before && !r.maybe {
			r.sureSides.set(symbol(m.world.Get(rules.ID(before)).Side), true)
		}
	}
	r.strangers = r.strangers || r.anyJoiner && !m.seated && cmd.Form.IsAction() && cmd.varying
	sure := caught == nil || caught != abandoned && !r.guessed
	r.judge(caught)
	for i := range cmd.args {
		a := &cmd.args[i]
		switch {
		case a.sym == noSymbol:
		case a.slot.Type == lang.NewName:
			names.pending[a.sym]--
			if caught != nil || names == &r.weapons && r.maybe {
				names.vague.set(a.sym, true)
			}
		case a.slot.Vocab == lang.Weapons && !sure && m.weaponOf(a.sym, rules.RogueTrader) == nil:
			r.guessed = false
			r.judge(m.attempt(func() { m.weapon(a, rules.Traveller) }))
		case a.slot.Type != lang.Who || caught == nil || m.who.get(a.sym) != 0:
		case cmd.Form.IsAction() && !m.seated && m.nearMiss(a.s, m.names(lang.Squads)) == "":
			r.joiners.set(a.sym, true)
			r.people.vague.set(a.sym, !sure || i == 0 || r.people.vague.get(a.sym))
		case !sure:
			// The command could not be played, but its names can still be looked up.
			r.guessed = false
			r.judge(m.attempt(func() { m.known(a) }))
		}
	}
	faithful := cmd.Form.Section == lang.Declarations || cmd.Form.Word == "rule" || cmd.Form.Effect > lang.Advances
	r.exact = r.exact && faithful && (caught == nil && !r.guessed || cmd.Form.Effect > lang.Advances)
}

// play runs the scene's command. In a plan, it has a fault only if it has one for everyone whose plan it is.
func (r *rehearsal) play(m *machine) (caught *fault) {
	try := func(me *arg) *fault { return m.attempt(func() { r.cmd.handle(m, call{r.cmd, r.guess(m, me)}) }) }
	if r.plan == nil || !r.cmd.varying || len(r.plan.args) > 16 {
		return try(nil)
	}
	for i := range r.plan.args {
		if me := &r.plan.args[i]; me.key == lang.Subject {
			if caught = try(me); caught == nil || caught == abandoned {
				break
			}
		}
	}
	return caught
}

// guess returns the command's arguments with stand-ins for the unknown, or abandons it.
func (r *rehearsal) guess(m *machine, me *arg) []arg {
	if !r.cmd.varying {
		return r.cmd.args
	}
	args := slices.Clone(r.cmd.args)
	for i := range args {
		a := &args[i]
		switch {
		case a.eval == nil:
		case a.slot.Type == lang.Amount:
			a.Value, r.guessed = Number(1), true
		case a.me && me != nil && a.slot.Type == lang.Who:
			id := m.named(me)
			if id == rules.Nobody {
				panic(abandoned)
			}
			a.Value = valueOf(m.world.Get(id))
		case a.key == lang.Target && r.cmd.Form.IsAction() && slices.Contains(rules.ModeNames, r.cmd.Form.Word) && m.named(&args[0]) != rules.Nobody:
			a.Value = Value{kind: combatant, n: int64(r.anyTarget(m))}
		default:
			panic(abandoned)
		}
	}
	return args
}

// anyTarget returns a nameless player who has left, since anything that can attack anyone can attack a player.
func (r *rehearsal) anyTarget(m *machine) rules.ID {
	if r.standIn == rules.Nobody {
		id, err := m.world.AddPlayer("", "")
		if err != nil {
			panic(abandoned)
		}
		m.world.Remove(id)
		r.standIn, m.nameOf = id, append(m.nameOf, noSymbol)
	}
	return r.standIn
}
