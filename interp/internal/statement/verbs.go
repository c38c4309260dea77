package statement

import (
	"slices"
	"strings"

	"fray/interp/internal/compile"
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// verbs returns a statement for each word among a rulebook's verbs.
func verbs(book *rules.Rulebook) (all []*compile.Statement) {
	var words []string
	for _, verb := range book.Verbs {
		if !slices.Contains(words, verb.Word) {
			words = append(words, verb.Word)
			all = append(all, verbStatement(book, verb.Word))
		}
	}
	return all
}

// verbStatement makes one form of the verbs that different kinds have for a word.
func verbStatement(book *rules.Rulebook, word string) *compile.Statement {
	variants := slices.DeleteFunc(slices.Clone(book.Verbs), func(v *rules.Verb) bool { return v.Word != word })
	first := variants[0]
	s := &compile.Statement{Role: roleOf(first), Midway: first.Brief, ForEach: first.Manner == rules.Is}
	s.Form = lang.Form{Word: first.Word, Section: lang.Hand, Action: first.Manner == rules.Acts, Free: first.Free}
	if first.Manner == rules.Acts || first.Manner == rules.Undergoes {
		s.Section = lang.Actions
	}
	var options []*rules.Option
	var helps []string
	for _, verb := range variants {
		options = append(options, verb.Options...)
		if verb.Help != "" && !slices.Contains(helps, verb.Help) {
			helps = append(helps, verb.Help)
		}
		if s.Example == "" {
			s.Example = verb.Example
		}
		if s.Aliases == nil {
			s.Aliases = verb.Aliases
		}
	}
	s.Help, s.Arms = strings.Join(helps, " "), armsAmong(options)
	s.Parts = append(whoParts(variants), partsOf(options)...)
	s.Compile = func(c *compile.Compiler, cmd *machine.Command, node *lang.Command) {
		compileVerb(c, cmd, node, options)
	}
	if word == "set" {
		extendSet(s, book)
	}
	return s
}

func roleOf(verb *rules.Verb) machine.Role {
	switch {
	case verb.MayRemove && verb.Manner == rules.Is:
		return machine.Removes
	case verb.MayRemove:
		return machine.MayRemove
	case verb.Event == rules.AttackEvent:
		return machine.Attacks
	case verb.Manner == rules.Acts:
		return machine.Acts
	}
	return machine.NoRole
}

// whoParts returns the part for a verb's targets or, where its word comes first, for whom it is done to.
func whoParts(variants []*rules.Verb) []lang.Part {
	first, hint := variants[0], "TARGET"
	switch {
	case first.Manner != rules.Acts && len(variants) == 1 && len(first.For) == 1:
		hint = strings.ToUpper(first.For[0].Word)
	case first.TargetKind != nil:
		hint = strings.ToUpper(first.TargetKind.Word)
	}
	reach := rules.NoTarget
	for _, verb := range variants {
		reach = max(reach, verb.Targets)
	}
	if first.Manner == rules.Acts && reach == rules.NoTarget {
		return nil
	}
	part := argument(lang.Target, lang.Who, hint)
	part.List, part.Many = reach == rules.SomeTargets, first.Manner == rules.Is
	needsNone := func(v *rules.Verb) bool { return v.Manner == rules.Acts && v.Targets == rules.NoTarget }
	part.Required = !slices.ContainsFunc(variants, needsNone)
	return []lang.Part{part}
}

// verbCall is one command of a verb. Its first operand is the actor, or whom it is done to.
type verbCall struct {
	options    int  // the index of the first operand that names nobody
	attacks    bool // a new name among its targets may join as a player
	damages    bool // it is `damage`, whose dice rules may look at
	varyingDie bool // some real dice must be read again at each run
	varying    []varyingArg
}

// varyingArg is an option that must be read again at each run.
type varyingArg struct {
	operand, arg   int // its index in the command, and in the request
	isCount, isWho bool
	clamped        bool // it stops at 0. A written negative number is left to be refused.
}

func compileVerb(c *compile.Compiler, cmd *machine.Command, node *lang.Command, options []*rules.Option) {
	v := &verbCall{options: 1, attacks: cmd.Role == machine.Attacks, damages: cmd.Form.Word == "damage"}
	for v.options < len(cmd.Operands) && cmd.Operands[v.options].Key == lang.Target {
		v.options++
	}
	var clamped lang.Key
	for _, o := range options {
		if o.StopsAtZero {
			clamped = lang.Key(o.Word)
		}
	}
	for i, arg := v.options, -1; i < len(cmd.Operands); i++ {
		o := &cmd.Operands[i]
		if machine.IsReal(o.Key) {
			v.varyingDie = v.varyingDie || o.Eval != nil
			continue
		}
		if o.Key != countKey {
			arg++
		}
		clamps := o.Worked && o.Key == clamped
		if o.Eval != nil || o.Is(lang.Who) || clamps {
			v.varying = append(v.varying, varyingArg{i, arg, o.Key == countKey, o.Is(lang.Who), clamps})
		}
	}
	cmd.Site = c.Sites
	c.Sites++
	cmd.Run, cmd.Check = v.run, v.check
	if cmd.Form.Word == "set" {
		compileSet(cmd)
	} else if v.isUsual(cmd, options) && v.namesPlainly(cmd, node) && !compile.CallsFunction(node) {
		c.Shortcut(cmd, v.shortcut(cmd))
		if v.damages {
			c.Strike(cmd, node)
		}
	}
}

// isUsual reports whether a command is the usual one of a plan, rule or verb:
// it has one target or none, and at most one figure in it varies, which could never be refused.
func (v *verbCall) isUsual(cmd *machine.Command, options []*rules.Option) bool {
	if v.options > 2 || v.varyingDie || len(v.varying) > 1 {
		return false
	}
	for _, arg := range v.varying {
		o := &cmd.Operands[arg.operand]
		mayRefuse := func(option *rules.Option) bool {
			return option.Word == string(o.Key) && !option.TakesAnyFigure(arg.clamped)
		}
		if o.Eval == nil || arg.isCount || !o.Is(lang.Amount) || slices.ContainsFunc(options, mayRefuse) {
			return false
		}
	}
	return true
}

// namesPlainly reports whether a command's actor and target are $me and $foe or, if it may be repeated, any names or variables.
func (v *verbCall) namesPlainly(cmd *machine.Command, node *lang.Command) bool {
	for i, arg := range node.Args[:v.options] {
		_, isVariable := arg.Value.(*lang.Var)
		isPlain := !arg.OfSide && (isVariable || cmd.Operands[i].Sym != machine.NoSymbol)
		if !cmd.Operands[i].IsParty && !(isPlain && cmd.Repeats) {
			return false
		}
	}
	return true
}

// usualCall is what the shortcut of a usual command needs of it.
type usualCall struct {
	*machine.Command
	actor, target *machine.Operand // the target may be nil
	damages       bool

	figure func(*machine.Machine) rules.Value // that varies, or nil
	arg    int                                // its index in the request
	least  int64
}

// shortcut returns the step of a usual command.
func (v *verbCall) shortcut(cmd *machine.Command) machine.Step {
	u := &usualCall{Command: cmd, actor: &cmd.Operands[0], damages: v.damages}
	if v.options > 1 {
		u.target = &cmd.Operands[1]
	}
	for _, o := range v.varying {
		u.figure, u.arg = cmd.Operands[o.operand].Eval, o.arg
		if !o.clamped {
			u.least = rules.Signed
		}
	}
	return u.run
}

// run needs no request, once the command has been prepared for its actor.
func (u *usualCall) run(m *machine.Machine) machine.Flow {
	actor := m.Whom(u.actor)
	var target *rules.Combatant
	if u.target != nil {
		target = m.Whom(u.target)
	}
	p := m.Kept(u.Command, actor)
	if p == nil || u.target != nil && target == nil || m.World.Supply != nil || m.World.Dice.Keep != nil && u.damages {
		return u.Whole(m)
	}
	m.Permit(u.Command)
	if u.figure != nil {
		m.World.Retake(p, u.arg, max(u.least, u.figure(m).Int()))
	}
	outer := m.Doing
	m.Doing = u.Command
	if err := actor.Launch(p, target); err != nil {
		m.Obey(machine.Call{Command: u.Command, Values: make([]rules.Value, len(u.Varying))}, err)
	}
	m.Doing = outer
	return machine.Onward
}

func (v *verbCall) run(m *machine.Machine, c machine.Call) {
	if v.damages && m.World.Dice.Keep != nil {
		m.HandOverFaces()
	}
	site := m.SiteOf(c.Command)
	if site == nil {
		var r rules.Request
		v.fill(m, c, &r)
		m.Obey(c, m.World.Do(r))
		return
	}
	v.fill(m, c, &site.Request)
	m.Obey(c, m.World.Perform(&site.Request, &site.Memo))
}

func (v *verbCall) check(m *machine.Machine, c machine.Call) {
	var r rules.Request
	v.fill(m, c, &r)
	p, err := m.World.Prepare(r)
	m.Obey(c, err)
	if targets := v.options - 1; targets > 1 && p.OneTarget != "" { // the request leaves out those who are not known yet
		m.Obey(c, rules.Refuse(rules.AboutTarget, "%s", p.OneTarget))
	}
}

// fill brings a request up to date with a call. It is empty, or has been filled for this command before.
func (v *verbCall) fill(m *machine.Machine, c machine.Call, r *rules.Request) {
	fresh := r.Verb == ""
	v.cast(m, c, r)
	if fresh {
		r.Args = appendArgs(r.Args[:0], c, v.options)
	}
	for i := range v.varying {
		o := &v.varying[i]
		o.read(m, c.Arg(o.operand), &r.Args[o.arg])
	}
	if fresh || v.varyingDie {
		r.Real, r.Verb = realDice(c), c.Form.Word
	}
}

func (v *varyingArg) read(m *machine.Machine, a machine.Arg, into *rules.Arg) {
	switch {
	case v.isCount:
		into.Count = a.Int()
	case v.isWho:
		into.Value = machine.ValueOf(m.KnownOrBlank(a))
	case v.clamped && a.Int() < 0:
		into.Value = rules.Number(0)
	default:
		into.Value = a.Value
	}
}

// cast finds the actor and the targets. Until someone is seated, a new name that
// acts on an inviting kind, or that one attacks, joins as a player.
func (v *verbCall) cast(m *machine.Machine, c machine.Call, r *rules.Request) {
	actor := m.Lookup(c.Arg(0))
	invited := false
	r.Targets = r.Targets[:0]
	for i := 1; i < v.options; i++ {
		a := c.Arg(i)
		if a.Type() == rules.NoType {
			continue // the checks before a run do not know who it will be
		}
		if a.Type() == rules.ListType {
			r.Targets = appendEach(m, r.Targets, a)
			continue
		}
		target := m.Lookup(a)
		switch {
		case target != nil:
			invited = invited || actor == nil && machine.Invites(target)
		case v.attacks && !m.Seated && machine.Invites(actor):
			target = m.Join(a)
		default:
			m.UnknownName(a.Text(), a.Slip, &a.At)
		}
		r.Targets = append(r.Targets, target.ID())
	}
	if actor == nil && invited && !m.Seated {
		actor = m.Join(c.Arg(0))
	} else if actor == nil {
		actor = m.Known(c.Arg(0))
	}
	r.Actor = actor.ID()
}

// appendEach adds whom an argument names, or everyone in it if it is a list.
func appendEach(m *machine.Machine, ids []rules.ID, list machine.Arg) []rules.ID {
	if list.Type() != rules.ListType {
		return append(ids, m.Known(list).ID())
	}
	m.Charge(len(list.Items()))
	for _, item := range list.Items() {
		ids = append(ids, m.Known(machine.Arg{Value: item, Operand: list.Operand}).ID())
	}
	return ids
}
