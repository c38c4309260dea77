// Package resolve finds the errors that need names and rules, before anything runs.
//
// It goes through a script's commands once, in the order written, on a stage: a copy
// of the game. Declarations are made there, and any other command is only prepared,
// so each check exists once. No expression is worked out. A command is passed
// over unless each of its names is settled, and an error is reported only if it
// is sure to happen whenever that command runs.
package resolve

import (
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

var someDice = rules.Dice(dice.Of(1, 6, 0))

// Use is a command, or a name within an expression.
type Use struct {
	Command *machine.Command
	Node    *lang.Command // of Command; it is not kept
	Faulty  bool          // its error is already reported

	Name string                 // of the combatant that Read looks up, if any
	Read func(*machine.Machine) // fails as the expression would

	Plan            *machine.Command // whose combatants $me stands for
	Maybe, Deferred bool             // it may run never or many times; it runs later
}

// Resolver checks one run: a program, or an entry of a game.
type Resolver struct {
	*Memory
	book      *rules.Rulebook
	uses      []Use
	excused   map[string]bool
	excuseAll bool
	calls     bool // a defined function is called

	// These are set while it checks.
	stage        *machine.Machine
	use          *Use
	errors       lang.Errors
	lenient      bool
	sureSides    []string // someone has joined them outside any block
	unknownNames bool     // players may have joined under names that were worked out
	exact        bool     // the stage is just as the game will be
}

// New returns a resolver that adds to what earlier entries have shown.
func New(book *rules.Rulebook, memory *Memory) *Resolver {
	memory.people.forgetCheck()
	memory.weapons.forgetCheck()
	return &Resolver{Memory: memory, book: book, excused: map[string]bool{}}
}

// Note takes in a use, in the order written. One that is not to be checked is only remembered.
func (r *Resolver) Note(use Use, check bool) {
	if use.Command != nil {
		r.remember(&use)
	}
	use.Node = nil
	if check {
		r.uses = append(r.uses, use)
	}
}

// NoteCall notes that a defined function is called, which may do anything.
func (r *Resolver) NoteCall() { r.calls = true }

// NoteRule notes that the script has a rule, which may do anything, and may change an action to suit its real dice.
func (r *Resolver) NoteRule() { r.calls, r.anyRule = true, true }

// Excuse keeps a folded word from being reported as unknown, as a faulty statement may have declared it.
func (r *Resolver) Excuse(key string) { r.excused[key] = true }

// ExcuseAll is Excuse for every word, when a whole file could not be read.
func (r *Resolver) ExcuseAll() { r.excuseAll = true }

// Excuses reports whether a folded word has been excused.
func (r *Resolver) Excuses(key string) bool { return r.excuseAll || r.excused[key] }

// Check returns the errors, after some that have been found already. With lenient,
// what runs later may name what a later entry will declare.
func (r *Resolver) Check(stage *machine.Machine, lenient bool, found int) lang.Errors {
	r.stage, r.lenient = stage, lenient
	stage.Staging = true
	if r.anyRule {
		stage.World.Watch(rules.Points(0).With(rules.BeforeAction))
	}
	r.exact = !r.calls && len(stage.Whens) == 0 && len(stage.Declared) == 0 && found == 0
	r.sureSides = slices.Collect(stage.SideNames)
	for i := 0; i < len(r.uses) && found+len(r.errors) < lang.MaxErrors; i++ {
		r.use = &r.uses[i]
		r.exact = r.exact && !r.use.Maybe
		if r.use.Command != nil {
			r.command(r.use.Command)
		} else if r.use.Name == "" || r.settledPerson(r.use.Name) {
			r.judge(stage.Attempt(func() { r.use.Read(stage) }))
		}
	}
	r.uses = nil
	return r.errors
}

// judge reports a fault if it is sure to happen, and returns whether it did.
func (r *Resolver) judge(f *machine.Fault) bool {
	switch {
	case f == nil || f.Fatal:
	case f.Passing && !r.exact:
	case f.UnknownName != "" && !f.Sure && r.mayArrive(f.UnknownName):
	case f.LikeSide != "" && (r.sidesAsWritten || !slices.Contains(r.sureSides, f.LikeSide)):
	case f.RestsOn != nil && (r.anySetting || slices.Contains(r.settings, f.RestsOn.Word)):
	default:
		r.errors = append(r.errors, f.Error)
		return true
	}
	return false
}

// verdict is what came of checking a command.
type verdict uint8

const (
	passed   verdict = iota
	reported         // its error is sure
	unknown
)

func (r *Resolver) command(cmd *machine.Command) {
	if cmd.Check == nil && !isStaged(cmd) && !slices.ContainsFunc(cmd.Operands, isName) {
		r.exact = r.exact && cmd.Form.Effect > lang.Advances
		return
	}
	outcome, guessed := unknown, false
	if !r.use.Faulty && !r.unknownGear && r.settledNames(cmd) {
		outcome, guessed = r.try(cmd)
	}
	r.unknownNames = r.unknownNames || r.anyJoiner && !r.stage.Seated && acts(cmd) && len(cmd.Varying) > 0
	for i := range cmd.Operands {
		if o := &cmd.Operands[i]; o.Eval == nil {
			r.afterwards(cmd, o, outcome)
		}
	}
	faithful := cmd.Role == machine.Declares || cmd.Role == machine.Stocks || cmd.Role == machine.ChangesSetting
	r.exact = r.exact && (cmd.Form.Effect > lang.Advances || faithful && outcome == passed && !guessed)
}

func isName(o machine.Operand) bool { return o.Is(lang.Who) }

// isStaged reports whether a command is really run on the stage.
func isStaged(cmd *machine.Command) bool {
	return cmd.Role == machine.Declares || cmd.Role == machine.Stocks ||
		cmd.Role == machine.ChangesSetting || cmd.Role == machine.Removes
}

// settledNames reports whether each literal name in a command means on the stage what it will when that runs.
func (r *Resolver) settledNames(cmd *machine.Command) bool {
	for i := range cmd.Operands {
		o := &cmd.Operands[i]
		switch written := o.Const.Text(); {
		case o.Eval != nil:
		case o.Is(lang.Who) && !r.settledPerson(written):
			return false
		case o.NamesWeapon && !r.settledWeapon(written):
			return false
		case o.Is(lang.NewName) && cmd.Role == machine.Declares:
			if who := r.staged(written); who != nil && who.Status() != rules.Gone && r.mayBeFree(written) {
				return false
			}
		}
	}
	return true
}

// try checks a command. In a plan, it has a fault only if it has one for everyone whose plan it is.
func (r *Resolver) try(cmd *machine.Command) (outcome verdict, guessed bool) {
	var fault *machine.Fault
	for _, me := range r.planHolders(cmd) {
		values, guesses, ok := r.standIns(cmd, me)
		if !ok {
			return unknown, true
		}
		guessed = guesses
		r.stage.Guessed = false
		fault = r.attempt(machine.Call{Command: cmd, Values: values})
		guessed = guessed || r.stage.Guessed
		if fault == nil {
			return passed, guessed
		}
	}
	if (!guessed || fault.Sure) && !r.restsOnAmended(cmd) && r.judge(fault) {
		return reported, guessed
	}
	return unknown, guessed
}

// planHolders returns those whom $me may be, or else one nil.
func (r *Resolver) planHolders(cmd *machine.Command) (holders []*rules.Combatant) {
	const most = 16
	plan := r.use.Plan
	if plan == nil || len(cmd.Varying) == 0 || len(plan.Operands) > most {
		return []*rules.Combatant{nil}
	}
	for _, o := range plan.Operands {
		switch {
		case !o.Is(lang.Who):
		case r.settledPerson(o.Const.Text()):
			holders = append(holders, r.staged(o.Const.Text()))
		default:
			holders = append(holders, nil)
		}
	}
	return holders
}

// standIns returns values for what a command works out as it runs, if the command can be checked without them.
// A number is guessed. A target that is not known is no value, and the attack is checked without one.
func (r *Resolver) standIns(cmd *machine.Command, me *rules.Combatant) (values []rules.Value, guessed, ok bool) {
	for _, i := range cmd.Varying {
		switch o := &cmd.Operands[i]; {
		case o.Is(lang.Amount):
			values, guessed = append(values, rules.Number(1)), true
		case o.Is(lang.DamageDice):
			values, guessed = append(values, someDice), true
		case o.Me && o.Is(lang.Who) && me != nil:
			values = append(values, me.AsValue())
		case o.Key == lang.Target && cmd.Role == machine.Attacks && r.knowsActor(cmd):
			values = append(values, rules.Value{})
		default:
			return nil, false, false
		}
	}
	return values, guessed, true
}

func (r *Resolver) knowsActor(cmd *machine.Command) bool {
	actor := &cmd.Operands[0]
	return actor.Eval != nil || r.staged(actor.Const.Text()) != nil
}

func (r *Resolver) attempt(call machine.Call) *machine.Fault {
	stage, maybe := r.stage, r.use.Maybe
	seated, people := stage.Seated, stage.World.Len()
	fault := stage.Attempt(func() {
		switch {
		case isStaged(call.Command) && !(call.Role == machine.Removes && maybe):
			call.Run(stage, call)
		case call.Check != nil:
			call.Check(stage, call)
		default:
			for a := range call.Args {
				if a.Is(lang.Who) {
					stage.Known(a)
				}
			}
		}
	})
	if newcomer := stage.World.Get(rules.ID(people)); newcomer != nil && !maybe {
		if side := stage.World.SideName(newcomer.Side()); !slices.Contains(r.sureSides, side) {
			r.sureSides = append(r.sureSides, side)
		}
	}
	if maybe {
		stage.Seated = seated
	}
	return fault
}

// afterwards notes what a command has done to one of its literal names, and looks up one that it could not be checked with.
func (r *Resolver) afterwards(cmd *machine.Command, o *machine.Operand, outcome verdict) {
	written := o.Const.Text()
	switch {
	case o.Is(lang.NewName):
		known := r.namespaceOf(cmd).count(written)
		known.pending--
		known.vague = known.vague || outcome != passed || cmd.Role == machine.Stocks && r.use.Maybe
	case outcome == passed:
	case o.NamesWeapon && outcome == unknown && !r.stocked(written) && r.settledWeapon(written):
		r.judge(r.stage.Attempt(func() { r.stage.Must(&o.At, r.stage.World.UnknownWeapon(string(o.Key), written)) }))
	case !o.Is(lang.Who) || r.staged(written) != nil:
	case o.Slip.IsSure() && outcome == unknown && r.settledPerson(written):
		r.judge(r.stage.Attempt(func() { r.stage.UnknownName(written, o.Slip, &o.At) }))
	case acts(cmd) && !r.stage.Seated && r.stage.NearMiss(written, r.stage.Names(machine.Invites)) == "":
		known := r.people.count(written)
		known.joins = true
		known.vague = known.vague || outcome == unknown || o.Key == lang.Actor
	case outcome == unknown && r.settledPerson(written):
		r.judge(r.stage.Attempt(func() { r.stage.UnknownName(written, o.Slip, &o.At) }))
	}
}
