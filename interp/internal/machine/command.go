package machine

import (
	"errors"

	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// Handler carries out a command, or checks it.
type Handler func(*Machine, Call)

// Role is what a command does to names, for the checks that come before a run.
type Role uint8

const (
	NoRole         Role = iota
	Declares            // combatants
	Stocks              // a weapon
	Removes             // whom it names, for sure
	MayRemove           // whom it names
	Acts                // and a new name in it may join as a player
	Attacks             // likewise, and anyone who can be attacked would do as its target
	ChangesSetting      // the house rule that it names, or which sides are allies
)

// Command is a compiled lang.Command. It keeps no part of the syntax tree, which a large script cannot spare.
type Command struct {
	Form     *lang.Form
	Word     lang.Span
	Place    lang.Place
	Operands []Operand

	Run Handler
	// Check finds what is wrong with the command without running it. It may be nil.
	Check Handler
	Role  Role

	// Whole is the command's step, which a shortcut calls for any but the usual case.
	Whole Step

	Varying []int // the operands that are not constant, in the order in which they are worked out
	Site    int   // its number among those that keep something between runs
	Repeats bool  // it may run many times in one run
	Midway  bool  // it may be used in the middle of an action
	Top     bool  // it stands by itself in an entry at the prompt

	ReadsSheet bool // like an action, it is checked against the sheet of whom it names first
}

// Operand is what one argument compiles to. A flag's value is true.
type Operand struct {
	Key  lang.Key
	Part *lang.Part
	Slot *lang.Slot // nil for a flag
	At   lang.Place

	Const rules.Value
	Eval  func(*Machine) rules.Value // nil for a constant
	Index int32                      // among the command's Varying
	Sym   Symbol                     // of a combatant's literal name
	Slip  *Slip                      // what that may have been meant for, or nil

	Opens, NewRoll, Bracketed bool // as in lang.Arg
	Me, Foe                   bool // it is that variable
	IsParty                   bool // the frame holds it, as its Party
	Party                     Party
	NamesWeapon               bool
	Worked                    bool // it is not a plain number
}

// Is reports whether the operand's value is written in some way.
func (o *Operand) Is(t lang.SlotType) bool { return o.Slot != nil && o.Slot.Type == t }

// Arg is an operand with its value.
type Arg struct {
	rules.Value
	*Operand
}

// Call is a command with the values of its Varying operands.
type Call struct {
	*Command
	Values []rules.Value
}

// Arg returns the i-th argument.
func (c Call) Arg(i int) Arg {
	o := &c.Operands[i]
	if o.Eval == nil {
		return Arg{o.Const, o}
	}
	return Arg{c.Values[o.Index], o}
}

// Args yields the arguments, in the order written.
func (c Call) Args(yield func(Arg) bool) {
	for i := range c.Operands {
		if !yield(c.Arg(i)) {
			return
		}
	}
}

// Find returns the first argument with a key, if there is one.
func (c Call) Find(key lang.Key) (Arg, bool) {
	for i := range c.Operands {
		if c.Operands[i].Key == key {
			return c.Arg(i), true
		}
	}
	return Arg{}, false
}

// Execute works out the arguments, then runs the command.
func (cmd *Command) Execute(m *Machine) Flow {
	m.Permit(cmd)
	base := len(m.values)
	for _, i := range cmd.Varying {
		value := cmd.Operands[i].Eval(m)
		m.values = append(m.values, value)
	}
	outer := m.Doing
	m.Doing = cmd
	cmd.Run(m, Call{cmd, m.values[base:]})
	m.Doing, m.values = outer, m.values[:base]
	return Onward
}

// Permit refuses what a function may not do for the plan, trigger or condition that called it.
func (m *Machine) Permit(cmd *Command) {
	if m.Testing != NoTest || m.MidAction || cmd.Form.Effect != lang.Changes {
		m.permit(cmd)
	}
}

func (m *Machine) permit(cmd *Command) {
	m.MayChange(&cmd.Place)
	if m.MidAction && !cmd.Midway {
		m.Fail(&cmd.Place, NotMidway, cmd.Form.Word)
	}
	switch effect := cmd.Form.Effect; {
	case effect != lang.Advances && effect != lang.Foresees:
	case m.InRule || m.InFormula:
		m.Fail(&cmd.Place, "%s cannot be used inside a rule, a verb, a stat or a kind", cmd.Form.Word)
	case m.InPlan || m.InTrigger:
		m.Fail(&cmd.Place, "%s cannot be used inside a plan or a trigger", cmd.Form.Word)
	}
}

// Obey reports the rules' refusal, if any, at the argument that it is about.
func (m *Machine) Obey(c Call, err error) {
	if err != nil {
		m.disobeyed(c, err)
	}
}

func (m *Machine) disobeyed(c Call, err error) {
	if err == rules.ErrPaused && c.Command == m.Foreseen {
		return // nothing is left to unwind, and a panic would cost as much as the run
	}
	m.refused(c.placeOf(err), err)
}

func (c Call) placeOf(err error) *lang.Place {
	at := c.Place
	refusal, ok := errors.AsType[*rules.Error](err)
	if !ok {
		return &at
	}
	if refusal.About == rules.AboutVerb {
		at.Span = c.Word
	}
	for a := range c.Args {
		switch {
		case a.Key != lang.Key(refusal.About) || refusal.Word != "" && a.Text() != refusal.Word:
		case a.Opens:
			at.Span = a.At.Span
		default:
			at.End = a.At.End
		}
	}
	return &at
}

// Site is what a machine keeps for one command from run to run.
type Site struct {
	Request rules.Request
	Memo    rules.Memo
	moulds  map[uint64]*moulded // by the hash of their values
}

// Kept returns what a command has prepared for an actor, or nil.
func (m *Machine) Kept(cmd *Command, actor *rules.Combatant) *rules.Prepared {
	if site := m.sites.Get(Symbol(cmd.Site)); site != nil && actor != nil {
		return site.Memo.Kept(actor)
	}
	return nil
}

// SiteOf returns what is kept for a command, which is empty at first; or nil if the command runs only once.
func (m *Machine) SiteOf(cmd *Command) *Site {
	if site := m.sites.Get(Symbol(cmd.Site)); site != nil {
		return site
	}
	if !cmd.Repeats && m.Simulation == nil && !m.Foreseeing {
		return nil
	}
	site := new(Site)
	m.sites.Set(Symbol(cmd.Site), site)
	return site
}

// AddReal adds an argument of real dice to r, and reports whether it is one.
func (a Arg) AddReal(r *rules.Real) bool {
	var rolls *[]dice.Given
	switch string(a.Key) {
	case rules.Totals.Word:
		r.Totals = append(r.Totals, a.Int())
		return true
	case rules.Rolls.Word:
		rolls = &r.Rolls
	case rules.DamageRolls.Word:
		rolls = &r.Damage
	case rules.SaveRolls.Word:
		rolls = &r.Saves
	default:
		return false
	}
	if a.NewRoll {
		*rolls = append(*rolls, nil)
	}
	if last := &(*rolls)[len(*rolls)-1]; a.Type() == rules.NumberType {
		*last = append(*last, int(a.Int()))
	}
	return true
}

// IsReal reports whether an option gives real dice.
func IsReal(key lang.Key) bool {
	word := string(key)
	return word == rules.Rolls.Word || word == rules.Totals.Word || word == rules.DamageRolls.Word || word == rules.SaveRolls.Word
}
