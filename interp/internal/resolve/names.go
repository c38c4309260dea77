package resolve

import (
	"slices"
	"strings"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// Memory is what the order of a script cannot settle about names. A game keeps
// it from entry to entry, as an earlier plan or trigger may run at any time.
type Memory struct {
	people, weapons namespace
	anyRule         bool
	anySheet        bool // the sheet of someone whose name is worked out may have been amended
	someSheet       bool // likewise of anyone at all
	anyFreed        bool // someone whose name is worked out may be gone
	anyJoiner       bool // someone whose name is worked out may join as a player
	unknownGear     bool // the fallback weapons, or any other, may have been replaced
	sidesAsWritten  bool // a side in parentheses may have been made, beside one very like it
	anySetting      bool // a house rule whose name is worked out may have changed
	settings        []string
}

// namespace is the names of combatants, or of weapons.
type namespace struct {
	names    map[string]*name // by folded name
	prefixes []string         // of names that are worked out as the script runs
	touched  []*name          // those that the present check has counted or doubted
}

// name is what is known of one.
type name struct {
	inBlock bool // it is declared in one
	freed   bool // it may be gone, and so be declared again
	acts    bool // it is named in an action
	amended bool // its sheet may have been
	joins   bool // it may join as a player

	// These are of the present check alone.
	pending int  // its declarations that the check has not reached
	total   int  // all of them
	vague   bool // it may exist, but as what is not known
}

var unheard name

// find returns what is known of a name, for reading.
func (n *namespace) find(written string) *name {
	if known := n.names[spell.Fold(written)]; known != nil {
		return known
	}
	return &unheard
}

// edit is find for changing.
func (n *namespace) edit(written string) *name {
	key := spell.Fold(written)
	if n.names[key] == nil {
		if n.names == nil {
			n.names = map[string]*name{}
		}
		n.names[key] = new(name)
	}
	return n.names[key]
}

// count is edit for the figures of the present check.
func (n *namespace) count(written string) *name {
	known := n.edit(written)
	n.touched = append(n.touched, known)
	return known
}

func (n *namespace) forgetCheck() {
	for _, known := range n.touched {
		known.forgetCheck()
	}
	n.touched = nil
}

func (known *name) forgetCheck() { known.pending, known.total, known.vague = 0, 0, false }

// computed reports whether a name that is worked out as the script runs could be this one.
func (n *namespace) computed(written string) bool {
	key := spell.Fold(written)
	return slices.ContainsFunc(n.prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// addComputed notes the declaration of a name that is worked out.
func (n *namespace) addComputed(x lang.Expr) {
	const most = 64
	prefix := "" // which matches every name
	if template, ok := x.(*lang.Template); ok && len(n.prefixes) < most {
		if start, ok := template.Parts[0].(*lang.Text); ok {
			prefix = spell.Fold(start.Value)
		}
	}
	if !slices.Contains(n.prefixes, prefix) {
		n.prefixes = append(n.prefixes, prefix)
	}
}

// namespaceOf returns the names that a command declares.
func (mem *Memory) namespaceOf(cmd *machine.Command) *namespace {
	if cmd.Role == machine.Stocks {
		return &mem.weapons
	}
	return &mem.people
}

// remember notes what a command may do to names.
func (r *Resolver) remember(use *Use) {
	cmd := use.Command
	for i := range cmd.Operands {
		o := &cmd.Operands[i]
		isText := o.Is(lang.Term) || o.Is(lang.TermOrAmount) && o.Const.Type() != rules.NumberType
		r.sidesAsWritten = r.sidesAsWritten || o.Bracketed && isText
		switch {
		case o.Is(lang.NewName):
			r.rememberDeclaration(use, o, use.Node.Args[i].Value)
		case o.Is(lang.Who):
			r.rememberMention(use, o)
		}
	}
	if cmd.Role == machine.ChangesSetting && len(cmd.Operands) > 0 {
		r.anySetting = r.anySetting || cmd.Operands[0].Eval != nil
		if word := spell.Fold(cmd.Operands[0].Const.Text()); !slices.Contains(r.settings, word) && r.book.Setting(word) != nil {
			r.settings = append(r.settings, word)
		}
	}
}

func (r *Resolver) rememberDeclaration(use *Use, o *machine.Operand, x lang.Expr) {
	names, weapon := r.namespaceOf(use.Command), use.Command.Role == machine.Stocks
	if o.Eval != nil {
		names.addComputed(x)
		r.unknownGear = r.unknownGear || weapon
		return
	}
	known := names.count(o.Const.Text())
	known.pending++
	known.total++
	known.inBlock = known.inBlock || use.Maybe
	if weapon && use.Maybe && r.book.Gear(use.Command.Form.Word).Find(o.Const.Text()) != nil {
		r.unknownGear = true
	}
}

func (r *Resolver) rememberMention(use *Use, o *machine.Operand) {
	cmd, literal := use.Command, o.Eval == nil
	mayRemove := cmd.Role == machine.MayRemove || cmd.Role == machine.Removes && (use.Maybe || !literal)
	switch {
	case mayRemove && literal:
		r.people.edit(o.Const.Text()).freed = true
	case mayRemove:
		r.anyFreed = true
	case !acts(cmd):
	case literal:
		known := r.people.edit(o.Const.Text())
		known.acts = true
		known.joins = known.joins || use.Maybe || len(cmd.Varying) > 0
	case !o.Me && !o.Foe:
		r.anyJoiner = true
	}
}

// NoteAmended notes that someone's sheet may be amended, which the stage does not follow. The name is "" if it is worked out.
func (r *Resolver) NoteAmended(name string) {
	r.someSheet = true
	if name == "" {
		r.anySheet = true
	} else {
		r.people.edit(name).amended = true
	}
}

// restsOnAmended reports whether a command's fault may be due to a sheet that will be different by the time that it runs.
func (r *Resolver) restsOnAmended(cmd *machine.Command) bool {
	if !r.someSheet || !acts(cmd) && !cmd.ReadsSheet || len(cmd.Operands) == 0 {
		return false
	}
	who := &cmd.Operands[0]
	return r.anySheet || who.Eval != nil || r.people.find(who.Const.Text()).amended
}

func acts(cmd *machine.Command) bool { return cmd.Role == machine.Acts || cmd.Role == machine.Attacks }

// settled reports whether a name means on the stage what it will when the use runs.
func (r *Resolver) settled(known *name) bool {
	return !known.vague && (known.pending == 0 || !r.use.Maybe && !known.inBlock)
}

// settledPerson is settled for a combatant, who may also come and go.
func (r *Resolver) settledPerson(written string) bool {
	known := r.people.find(written)
	if !r.settled(known) || known.total > 1 && r.use.Deferred || known.inBlock && known.acts && !r.stage.Seated {
		return false
	}
	who := r.staged(written)
	if who == nil {
		return !r.mayExist(&r.people, written)
	}
	mayHaveLeft := r.anyFreed || known.freed || who.Status() == rules.Gone
	return !mayHaveLeft || !r.people.computed(written)
}

// settledWeapon is settled for a weapon.
func (r *Resolver) settledWeapon(written string) bool {
	if !r.settled(r.weapons.find(written)) {
		return false
	}
	return r.stocked(written) || !r.mayExist(&r.weapons, written) && !(r.use.Deferred && r.lenient)
}

func (r *Resolver) staged(written string) *rules.Combatant {
	return r.stage.Named(r.stage.People.Find(written))
}

// stocked reports whether any system has a weapon of that name on the stage.
func (r *Resolver) stocked(written string) bool {
	return slices.ContainsFunc(r.book.Systems, func(s *rules.System) bool { return r.stage.World.FindWeapon(s.Gear, written) != nil })
}

// mayExist reports whether a name that is unknown on the stage may be declared by the time that the use runs.
func (r *Resolver) mayExist(names *namespace, written string) bool {
	return names.find(written).inBlock || names.computed(written) || r.Excuses(spell.Fold(written))
}

// mayArrive reports whether an unknown name may yet join as a player or, at the prompt, be declared by a later entry.
func (r *Resolver) mayArrive(written string) bool {
	known, stage := r.people.find(written), r.stage
	mayJoin := r.unknownNames || !stage.Seated && (r.anyJoiner || known.joins || r.use.Maybe && known.acts)
	return (mayJoin || r.use.Deferred && r.lenient) && stage.NearMiss(written, stage.Names(nil)) == ""
}

// mayBeFree reports whether a name that is in use on the stage might be free by the time that it is declared again.
func (r *Resolver) mayBeFree(written string) bool {
	known := r.people.find(written)
	return r.anyFreed || known.freed || known.inBlock || known.vague
}

// HasDeclared reports whether the script so far declares a combatant, so that looking the name up needs no check.
func (r *Resolver) HasDeclared(written string) bool { return r.people.find(written).total > 0 }

// Declares reports whether a combatant of some name is in a game, or has been declared or has acted in the script so far.
func (r *Resolver) Declares(game *machine.Machine, written string) bool {
	known := r.people.find(written)
	return known.total > 0 || known.inBlock || known.acts || game.Named(game.People.Find(written)) != nil
}
