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
	name            symbol // that read looks up
	faulty          bool   // its error is already reported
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
	joiners         table[bool] // it may join as a player
	anyJoiner       bool
	strangeGear     bool // the fallback weapons, or any other, may have been replaced
}

type nameDoubts struct {
	maybe    table[bool] // it is declared in a block
	prefixes []string    // of names that are worked out as the script runs
	pending  table[int]  // its declarations that the rehearsal has not reached
	vague    table[bool] // it may exist, but as what is not known
}

type rehearsal struct {
	*doubts
	*scene
	compiler  *compiler
	guessed   bool // the scene has made up a number
	strangers bool // players may have joined under names that were worked out
	exact     bool // the copy is just as the game will be
}

func (c *compiler) addScene(s scene) {
	if s.maybe, s.deferred = c.maybe, c.deferred; !c.trial && !c.trusted {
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
		case cmd.Form.Word == "remove" || cmd.Form.Word == "hire" || cmd.Form.Word == "set" && strings.EqualFold(cmd.args[1].s, "status"):
			c.doubts.anyFreed = c.doubts.anyFreed || a.sym == noSymbol
			if a.sym != noSymbol {
				c.doubts.freed.set(a.sym, true)
			}
		case !cmd.Form.IsAction():
		case a.sym == noSymbol:
			v, ok := a.node.Value.(*lang.Var)
			c.doubts.anyJoiner = c.doubts.anyJoiner || !ok || v.Key != "me" && v.Key != "foe"
		case c.maybe || cmd.varying:
			c.doubts.joiners.set(a.sym, true)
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
	if c.maybe {
		names.maybe.set(a.sym, true)
		c.doubts.strangeGear = c.doubts.strangeGear || weapon && builtInGear.get(a.sym) != [2]*rules.Weapon{}
	}
}

// rehearse plays the scenes on m, which it spoils for running.
func (c *compiler) rehearse(m *machine) {
	r := &rehearsal{doubts: c.doubts, compiler: c, exact: !c.calls && len(m.whens) == 0 && len(c.errors) == 0}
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
			r.judge(m.attempt(func() { r.vet(&r.people, r.name); r.read(m) }))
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
	if args, ok := r.guess(cmd); ok && !r.faulty && !r.strangeGear {
		caught = m.attempt(func() { cmd.handle(m, call{cmd, args}) })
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

// guess returns a command's arguments with 1 for each unknown number, unless anything else is unknown.
func (r *rehearsal) guess(cmd *command) (args []arg, ok bool) {
	if !cmd.varying {
		return cmd.args, true
	}
	args = slices.Clone(cmd.args)
	for i := range args {
		if a := &args[i]; a.eval != nil {
			if a.node.Slot.Type != lang.Amount {
				return nil, false
			}
			a.Value, r.guessed = Number(1), true
		}
	}
	return args, true
}

// vet abandons the scene if a name may not mean what it does in the copy.
func (r *rehearsal) vet(names *nameDoubts, sym symbol) {
	if names.vague.get(sym) || names.pending.get(sym) > 0 && (r.maybe || names.maybe.get(sym)) {
		panic(abandoned)
	}
}

// excuse abandons the scene if an unknown name may exist by the time that it runs.
func (r *rehearsal) excuse(names *nameDoubts, sym symbol, name string) {
	key := lang.Fold(name)
	if names.maybe.get(sym) || r.compiler.excuses(key) || r.deferred && r.compiler.lenient && names == &r.weapons ||
		slices.ContainsFunc(names.prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) {
		panic(abandoned)
	}
}

func (r *rehearsal) excuseName(m *machine, name string) {
	sym := m.people.find(name)
	r.excuse(&r.people, sym, name)
	mayJoin := r.strangers || !m.seated && (r.anyJoiner || r.joiners.get(sym))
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
