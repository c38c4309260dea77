package interp

import (
	"slices"
	"strings"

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

// doubts is what the source order cannot settle about names. A game keeps them
// from entry to entry, as an earlier plan or trigger may run at any time.
type doubts struct {
	people, weapons nameDoubts
	freed           table[bool] // it may be gone, and so be declared again
	anyFreed        bool
	actors          table[bool] // it is named in an action
	joiners         table[bool] // it may join as a player
	anyJoiner       bool
	strangeGear     bool // the fallback weapons, or any other, may have been replaced
}

type nameDoubts struct {
	maybe    table[bool] // it is declared in a block
	prefixes []string    // of names that are worked out as the script runs
	pending  table[int]  // its declarations that the rehearsal has not reached
	total    table[int]  // all of them
	vague    table[bool] // it may exist, but as what is not known
}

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

// declares returns the namespace and doubts of the names that a form declares.
func (c *compiler) declares(form *lang.Form) (*namespace, *nameDoubts) {
	if form.Word == "weapon" || form.Word == "wargear" {
		return &c.weapons, &c.doubts.weapons
	}
	return &c.people, &c.doubts.people
}

// stage gives a command's literal names their symbols, notes the doubts that it raises, and adds its scene.
func (c *compiler) stage(cmd *command, faulty bool) {
	space, names := c.declares(cmd.Form)
	for i := range cmd.args {
		a := &cmd.args[i]
		if a.node.Slot == nil || a.node.Slot.Type != lang.Who && a.node.Slot.Type != lang.NewName {
			continue
		}
		if a.eval == nil {
			a.sym = space.intern(a.s)
		}
		switch {
		case c.trial:
		case a.node.Slot.Type == lang.NewName:
			c.doubtDeclaration(a, names)
		case cmd.Form.Word == "remove" && (c.maybe || a.sym == noSymbol) || cmd.Form.Word == "hire" || cmd.Form.Word == "set" && strings.EqualFold(cmd.args[1].s, "status"):
			c.doubts.anyFreed = c.doubts.anyFreed || a.sym == noSymbol
			if a.sym != noSymbol {
				c.doubts.freed.set(a.sym, true)
			}
		case !cmd.Form.IsAction():
		case a.sym == noSymbol:
			v, ok := a.node.Value.(*lang.Var)
			c.doubts.anyJoiner = c.doubts.anyJoiner || !ok || v.Key != "me" && v.Key != "foe"
		default:
			c.doubts.actors.set(a.sym, true)
			c.doubts.joiners.set(a.sym, c.maybe || cmd.varying || c.doubts.joiners.get(a.sym))
		}
	}
	if cmd.Form.Word != "use" && cmd.handle != nil {
		c.addScene(scene{cmd: cmd, faulty: faulty})
	}
}

func (c *compiler) doubtDeclaration(a *arg, names *nameDoubts) {
	weapon := names == &c.doubts.weapons
	if a.sym == noSymbol {
		prefix := ""
		if template, ok := a.node.Value.(*lang.Template); ok {
			if start, ok := template.Parts[0].(*lang.Text); ok {
				prefix = lang.Fold(start.Value)
			}
		}
		if len(names.prefixes) >= 64 {
			prefix = "" // which matches every name
		}
		if !slices.Contains(names.prefixes, prefix) {
			names.prefixes = append(names.prefixes, prefix)
		}
		c.doubts.strangeGear = c.doubts.strangeGear || weapon
		return
	}
	names.pending.set(a.sym, names.pending.get(a.sym)+1)
	names.total.set(a.sym, names.total.get(a.sym)+1)
	if c.maybe {
		names.maybe.set(a.sym, true)
		c.doubts.strangeGear = c.doubts.strangeGear || weapon && builtInGear.get(a.sym) != [2]*rules.Weapon{}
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
		case a.node.Slot.Type == lang.NewName:
			names.pending[a.sym]--
			if caught != nil || names == &r.weapons && r.maybe {
				names.vague.set(a.sym, true)
			}
		case a.node.Slot.Vocab == lang.Weapons && !sure && m.weaponOf(a.sym, rules.RogueTrader) == nil:
			r.guessed = false
			r.judge(m.attempt(func() { m.weapon(a, rules.Traveller) }))
		case a.node.Slot.Type != lang.Who || caught == nil || m.who.get(a.sym) != 0:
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
		switch v, _ := a.node.Value.(*lang.Var); {
		case a.eval == nil:
		case a.node.Slot.Type == lang.Amount:
			a.Value, r.guessed = Number(1), true
		case v != nil && v.Key == "me" && me != nil && a.node.Slot.Type == lang.Who:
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

// vet abandons the scene if a name may not mean what it does in the copy.
func (r *rehearsal) vet(names *nameDoubts, sym symbol) {
	if names.vague.get(sym) || names.pending.get(sym) > 0 && (r.maybe || names.maybe.get(sym)) {
		panic(abandoned)
	}
}

// vetName is vet for a combatant, who may also come and go.
func (r *rehearsal) vetName(m *machine, sym symbol) {
	names := &r.people
	r.vet(names, sym)
	mayBeAnother := names.total.get(sym) > 1 && r.deferred || names.maybe.get(sym) && r.actors.get(sym) && !m.seated
	if id := m.who.get(sym) - 1; id != rules.Nobody && (r.anyFreed || r.freed.get(sym) || m.world.Get(id).Status == rules.Gone) {
		mayBeAnother = mayBeAnother || names.computed(m.people.names[sym])
	}
	if mayBeAnother {
		panic(abandoned)
	}
}

// computed reports whether a name that is worked out as the script runs could be this one.
func (d *nameDoubts) computed(name string) bool {
	key := lang.Fold(name)
	return slices.ContainsFunc(d.prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

func (r *rehearsal) surelyInUse(side rules.Side) bool {
	return r.sureSides.get(symbol(side)) && !r.anyFreed && len(r.freed) == 0
}

// excuse abandons the scene if an unknown name may exist by the time that it runs.
func (r *rehearsal) excuse(names *nameDoubts, sym symbol, name string) {
	if names.maybe.get(sym) || names.computed(name) || r.compiler.excuses(lang.Fold(name)) || r.deferred && r.compiler.lenient && names == &r.weapons {
		panic(abandoned)
	}
}

func (r *rehearsal) excuseName(m *machine, name string) {
	sym := m.people.find(name)
	r.excuse(&r.people, sym, name)
	mayJoin := r.strangers || !m.seated && (r.anyJoiner || r.joiners.get(sym) || r.maybe && r.actors.get(sym))
	if (mayJoin || r.deferred && r.compiler.lenient) && m.nearMiss(name, m.names(lang.Anyone)) == "" {
		panic(abandoned)
	}
	r.guessed = false // no guess made this name unknown
}

// mayRedeclare reports whether a name that is in use might be free by now. If so, what it means is no longer known.
func (r *rehearsal) mayRedeclare(sym symbol) bool {
	may := r.anyFreed || r.freed.get(sym) || r.people.maybe.get(sym) || r.people.vague.get(sym)
	if may {
		r.people.vague.set(sym, true)
	} else {
		r.guessed = false
	}
	return may
}
