package compile

import (
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// change works out what an assignment makes of the present value.
type change func(m *machine.Machine, present rules.Value) rules.Value

// change compiles the right of a `+=` or `-=`. Kept dice are lengthened, and any other value is added to.
func (c *Compiler) change(s *lang.Assign, value Expr) change {
	op, sign, at := operatorOf(s.Change), int64(1), c.Place(s.Value)
	if op == lang.Minus {
		sign = -1
	}
	rolled, kept := c.Rolled(value, s.Value).Eval, value.Eval
	if lang.FindRolled(s.Value, isDice) != nil {
		kept = c.Again(func() Expr { return c.keptDice(s.Value, "dice(...)", true) }).Eval
	}
	return func(m *machine.Machine, present rules.Value) rules.Value {
		if present.Type() == rules.DiceType {
			return lengthened(m, present, kept(m), sign, at)
		}
		return m.Operate(op, present, rolled(m), at)
	}
}

func operatorOf(change lang.Change) lang.Op {
	if change == lang.Loses {
		return lang.Minus
	}
	return lang.Plus
}

// changed compiles the value that an assignment stores, given its right and how to read the present one.
func (c *Compiler) changed(s *lang.Assign, value Expr, present func() Expr) Expr {
	if s.Change == lang.Becomes {
		return value
	}
	old := c.Again(present)
	if old.Type == rules.NumberType && value.Type == rules.NumberType {
		return c.operation(old, &link{operatorOf(s.Change), value, *c.Place(s.Value)})
	}
	change, read := c.change(s, value), old.Eval
	return Expr{Eval: func(m *machine.Machine) rules.Value { return change(m, read(m)) }}
}

func (c *Compiler) assign(s *lang.Assign) machine.Code {
	if s.Property != nil {
		return c.assignProperty(s)
	}
	value, key := c.changed(s, c.Expr(s.Value), func() Expr { return c.read(s.Var) }), s.Var.Key
	var v variable
	switch {
	case s.Declares == lang.Nothing:
		v = c.variable(s.Var, true)
	case c.Nested:
		v = variable{c.frame.declare(key), machine.NoSymbol}
	default:
		v.global = c.Variables.InternKey(key, s.Var.Name)
		c.declared[v.global] = true
	}
	if s.Declares == lang.Param {
		c.Params[key] = value.Type
		value = unlessSet(key, value)
	}
	return c.builtStep(c.store(v, s, value))
}

// unlessSet gives a param's default, unless the user has set it.
func unlessSet(key string, usual Expr) Expr {
	return Expr{Eval: func(m *machine.Machine) rules.Value {
		if set, ok := m.Params[key]; ok {
			return set
		}
		return usual.Eval(m)
	}}
}

func (c *Compiler) store(v variable, s *lang.Assign, value Expr) func(*machine.Binding) step {
	at, name, declares := c.Place(s.Var), s.Var.Name, s.Declares != lang.Nothing
	return func(b *machine.Binding) step {
		eval := value.evalFor(b)
		if v.global == machine.NoSymbol {
			return func(m *machine.Machine) machine.Flow {
				value := eval(m) // first, as a call may move the stack
				m.Stack[m.Base+v.slot] = value
				return machine.Onward
			}
		}
		return func(m *machine.Machine) machine.Flow {
			m.MayChange(at)
			if !declares && m.Globals.Get(v.global).Type() == rules.NoType {
				m.Fail(at, "unknown variable $%s; declare it with `let` first", name)
			}
			m.Globals.Set(v.global, eval(m))
			return machine.Onward
		}
	}
}

// statAssignment is an assignment to a property of a combatant.
type statAssignment struct {
	owner  finder
	word   string
	number rules.Property
	value  Expr
	change change           // nil for a plain `=`
	doing  *machine.Command // stands for it where it sets off a rule
	spot   *machine.Spot
}

func (c *Compiler) assignProperty(s *lang.Assign) machine.Code {
	target := s.Property
	if c.isThis(target.X) {
		return c.assignFact(s)
	}
	if state, ok := target.X.(*lang.State); ok && state.Word == lang.LastWord {
		c.Report(c.Place(target), "last cannot be changed; in a verb, assign this.success, this.hits or this.effect")
		return machine.Code{}
	}
	word, at := c.Language.Vocabulary.Spelling(target.Name.Key), c.Place(target.Name)
	c.checkAssignable(word, target)
	c.resolver.NoteCall()
	a := &statAssignment{word: word, number: c.Book.Property(word), doing: &machine.Command{Place: *c.Place(s)}}
	var check func(*machine.Machine, *rules.Combatant)
	if !c.Maybe {
		check = func(m *machine.Machine, who *rules.Combatant) { a.stat(m, who, at) }
	}
	a.owner, a.value, a.spot = c.owner(target.X, check), c.Expr(s.Value), c.spot(s.Value)
	if s.Change != lang.Becomes {
		a.change = c.change(s, a.value)
	}
	if party, isParty := c.partyOf(target.X); isParty && a.value.Type == rules.NumberType && !CallsFunction(s.Value) {
		return c.assignFigure(s, a, party, at)
	}
	return plain(func(m *machine.Machine) machine.Flow { return a.run(m, at) })
}

// figureAssignment is the likes of `$me.hp -= 2`, which is mostly to a stored number that nobody need hear of.
type figureAssignment struct {
	*statAssignment
	party    machine.Party
	property rules.Property
	how      lang.Change
	at       *lang.Place

	keeps, sign int64 // it stores keeps times the present figure, plus sign times the operand
	operand     Number
	knob        rules.Knob // once it is bound
}

func (c *Compiler) assignFigure(s *lang.Assign, general *statAssignment, party machine.Party, at *lang.Place) machine.Code {
	a := figureAssignment{statAssignment: general, party: party, property: general.number, how: s.Change, at: at}
	switch s.Change {
	case lang.Becomes:
		a.keeps, a.sign = 0, 1
	case lang.Loses:
		a.keeps, a.sign = 1, -1
	default:
		a.keeps, a.sign = 1, 1
	}
	if a.word == sizeWord {
		a.property = c.Book.Property(rules.StoredSizeWord)
	}
	return c.builtStep(a.build)
}

//go:noinline
func (unbound figureAssignment) build(b *machine.Binding) step {
	a := &unbound
	a.operand = a.value.number(b)
	if b != nil && b.Parties[a.party] != nil {
		a.knob = b.Parties[a.party].Knob(a.property)
		a.knob.Judged = a.knob.Judged && !b.Taking
	}
	if a.knob.Lasts {
		return func(m *machine.Machine) machine.Flow { return a.turn(m, &a.knob) }
	}
	return func(m *machine.Machine) machine.Flow {
		if who := m.Party(a.party); who != nil {
			if knob := who.Knob(a.property); knob.Dial != nil {
				return a.turn(m, &knob)
			}
		}
		return a.run(m, a.at)
	}
}

func (a *figureAssignment) turn(m *machine.Machine, knob *rules.Knob) machine.Flow {
	operand := a.operand.Get(m)
	n := a.keeps*(*knob.Dial) + a.sign*operand // if it overflows, it is far beyond what a knob takes
	if !knob.Turn(n) {
		a.storeInFull(m, *knob.Dial, operand)
	}
	return machine.Onward
}

func (a *figureAssignment) storeInFull(m *machine.Machine, present, n int64) {
	if a.how != lang.Becomes {
		n = m.Arithmetic(operatorOf(a.how), present, n, &a.spot.At)
	}
	who := m.Party(a.party)
	a.store(m, who, a.permitted(m, who, a.at), rules.Number(n))
}

func (c *Compiler) checkAssignable(word string, target *lang.Property) {
	c.NoteSetting(word, target.X)
	if len(c.SettableStats(word)) > 0 || c.mayComeLater() {
		return
	}
	if _, exists := c.propertyType(word); exists {
		c.Report(c.Place(target.Name), "%s can be read, but not changed", word)
	} else {
		c.unknownProperty(target.Name)
	}
}

func (a *statAssignment) stat(m *machine.Machine, who *rules.Combatant, at *lang.Place) *rules.Stat {
	if stat := who.Kind().PropertyAt(a.number); stat != nil && stat.Access&rules.Settable != 0 {
		return stat
	}
	if stat := who.Kind().Settable(a.word); stat != nil {
		return stat
	}
	_, err := who.Settable(a.word)
	m.Must(at, err)
	return nil
}

// permitted returns the stat, if it may be assigned now.
func (a *statAssignment) permitted(m *machine.Machine, who *rules.Combatant, at *lang.Place) *rules.Stat {
	stat := a.stat(m, who, at)
	if m.MidAction && !stat.Added && !a.isOwnSize(who) {
		m.Fail(at, machine.NotMidway, "an assignment to "+a.word)
	}
	return stat
}

func (a *statAssignment) isOwnSize(who *rules.Combatant) bool {
	return a.word == sizeWord && who.Kind().HasOwnHealth()
}

func (a *statAssignment) run(m *machine.Machine, at *lang.Place) machine.Flow {
	m.MayChange(at)
	who := a.owner(m)
	stat := a.permitted(m, who, at)
	var v rules.Value
	switch {
	case a.change == nil:
		v = a.value.Eval(m)
	case a.isOwnSize(who):
		v = a.change(m, rules.Number(who.StoredSize()))
	case stat.Added:
		v = a.change(m, stat.Read(who))
	default:
		v = a.change(m, present(m, who, a.number, a.word, at))
	}
	a.store(m, who, stat, v)
	return machine.Onward
}

func (a *statAssignment) store(m *machine.Machine, who *rules.Combatant, stat *rules.Stat, v rules.Value) {
	if v.Type() == rules.DiceType && stat.Takes == rules.Figure {
		v = asNumber(m, v, a.word, a.spot)
	}
	if stat == rules.SideStat && v.Type() == rules.TextType {
		m.FindSide(v.Text(), false, &a.spot.At)
	}
	outer := m.Doing
	m.Doing = a.doing
	m.Must(&a.spot.At, who.Assign(stat, v))
	m.Doing = outer
}

func present(m *machine.Machine, who *rules.Combatant, number rules.Property, word string, at *lang.Place) rules.Value {
	stat := who.Kind().PropertyAt(number)
	if stat == nil {
		lacks(m, who, word, at)
	}
	return stat.Read(who)
}
