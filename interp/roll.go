package interp

import (
	"fmt"
	"slices"
	"strings"

	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// watching is what a statement wants to know of its expression's parts.
type watching uint8

const (
	watchingNothing watching = iota
	watchingComparisons
	watchingAll
)

// rolling is a `roll` in progress.
type rolling struct {
	given []dice.Given
	at    *lang.Place // of the given dice
	rolls []dice.Roll
	notes map[lang.Expr]string // what each part came to; nil if nobody listens
}

var keeps = [...]dice.Keep{lang.KeepHighest: dice.KeepHighest, lang.KeepLowest: dice.KeepLowest, lang.DropHighest: dice.DropHighest, lang.DropLowest: dice.DropLowest}

// Term returns the dice that a notation stands for.
func Term(n *lang.Notation) dice.Term {
	faces := func(f lang.Faces) dice.Range {
		if !f.Set {
			return dice.Range{}
		}
		return dice.Range{From: max(1, f.From), To: max(0, min(f.To, dice.MaxSides))}
	}
	t := dice.Term{Count: n.Count, Sides: n.Sides, Reroll: faces(n.Reroll), Repeat: n.Repeat, Explode: n.Explode, Keep: keeps[n.Keep], KeepN: n.KeepN, Success: faces(n.Success)}
	if n.Tens {
		t.Shape = dice.Tens
	} else if n.D66 {
		t.Shape = dice.D66
	}
	return t
}

// term compiles dice without rolling them. The function is nil if their count is constant.
func (c *compiler) term(x *lang.Dice) (dice.Term, func(*machine) dice.Term) {
	t, at := Term(&x.Notation), c.place(x)
	if err := t.Validate(); err != nil {
		c.report(at, "%v", err)
		t = dice.D(1, 6)
	}
	if x.CountFrom == nil {
		return t, nil
	}
	count := c.number(x.CountFrom, "a count of dice")
	return t, func(m *machine) dice.Term { return m.counted(t, count(m), at) }
}

func (m *machine) counted(t dice.Term, count int64, at *lang.Place) dice.Term {
	t.Count = int(count)
	if err := t.Validate(); err != nil {
		m.fail(at, "%v", err)
	}
	return t
}

func (c *compiler) dice(x *lang.Dice) expr {
	fixed, varying := c.term(x)
	at, watched := c.place(x), c.watching == watchingAll
	return expr{kind: number, eval: func(m *machine) Value {
		t := &fixed
		if m.mayChange(at); varying != nil {
			t = new(varying(m))
		}
		var given dice.Given
		var record *dice.Roll
		blamed := at
		if watched && len(m.rolling.given) > 0 {
			given, m.rolling.given, blamed = m.rolling.given[0], m.rolling.given[1:], m.rolling.at
		}
		if m.narrating() {
			record = new(dice.Roll)
		}
		total, err := m.world.Dice.Roll(t, given, record)
		if err != nil {
			m.fail(blamed, "%v", err)
		}
		m.spend(0, at)
		if record != nil && watched {
			m.rolling.rolls = append(m.rolling.rolls, *record)
			m.rolling.notes[x] = " " + record.Shown()
		} else if record != nil {
			m.emit(Rolled{Working: record.Dice + " " + record.Shown(), Rolls: []dice.Roll{*record}, Total: int64(total), Aside: true})
		}
		return numberOf(total)
	}}
}

// watched notes the value of a variable, property or call within a `roll`.
func (c *compiler) watched(x lang.Expr, e expr) expr {
	if c.watching != watchingAll || e.fixed {
		return e
	}
	return expr{kind: e.kind, eval: func(m *machine) Value {
		v := e.eval(m)
		if m.rolling.notes != nil && v.kind != combatant {
			m.rolling.notes[x] = " (" + v.brief() + ")"
		}
		return v
	}}
}

// damage compiles dice plus a constant, to be rolled at each hit.
func (c *compiler) damage(x lang.Expr) func(*machine) *dice.Sum {
	var sum dice.Sum
	var varying []func(*machine, *dice.Sum)
	var add func(x lang.Expr, sign int)
	add = func(x lang.Expr, sign int) {
		chain, isChain := x.(*lang.Chain)
		term, isDice := x.(*lang.Dice)
		switch {
		case isDice && sign > 0:
			t, counted := c.term(term)
			if sum.Terms = append(sum.Terms, t); counted != nil {
				i := len(sum.Terms) - 1
				varying = append(varying, func(m *machine, s *dice.Sum) { s.Terms[i] = counted(m) })
			}
		case lang.Find(x, func(n lang.Node) bool { _, ok := n.(*lang.Dice); return ok }) == nil:
			if plus := c.figure(x, "damage"); plus.fixed {
				sum.Plus += sign * int(plus.eval(nil).n)
			} else {
				varying = append(varying, func(m *machine, s *dice.Sum) { s.Plus += sign * int(plus.eval(m).n) })
			}
		case isChain && (chain.Links[0].Op == lang.Plus || chain.Links[0].Op == lang.Minus):
			add(chain.First, sign)
			for _, link := range chain.Links {
				add(link.X, sign*map[lang.Op]int{lang.Plus: 1, lang.Minus: -1}[link.Op])
			}
		default:
			c.report(c.place(x), "damage is dice added together, plus or minus a number, as in 3d6+2; for ten times the dice, write 2DD")
		}
	}
	add(x, 1)
	if varying == nil {
		return func(*machine) *dice.Sum { return &sum }
	}
	return func(m *machine) *dice.Sum {
		s := &dice.Sum{Terms: slices.Clone(sum.Terms), Plus: sum.Plus}
		if m.rehearsal != nil {
			m.rehearsal.guessed = true
			return s
		}
		for _, fill := range varying {
			fill(m, s)
		}
		return s
	}
}

func (c *compiler) watch(x lang.Expr, what watching) expr {
	outer := c.watching
	c.watching = what
	defer func() { c.watching = outer }()
	return c.expr(x)
}

// sureTerms returns the dice of an expression, and whether each is always rolled as it stands.
func sureTerms(x lang.Expr) (terms []dice.Term, sure bool) {
	sure = true
	lang.Inspect(x, func(node lang.Node) bool {
		switch n := node.(type) {
		case *lang.Dice:
			terms, sure = append(terms, Term(&n.Notation)), sure && n.CountFrom == nil
		case *lang.Chain:
			sure = sure && n.Links[0].Op > lang.And
		case *lang.Call:
			sure = sure && !lang.Draws(n)
		}
		return true
	})
	return terms, sure
}

func (c *compiler) roll(cmd *command) {
	x := cmd.Args[0].Value
	value, terms, sure := c.watch(x, watchingAll), []dice.Term(nil), false
	givenAt := cmd.place
	if last := len(cmd.args) - 1; last > 0 {
		givenAt.Span = cmd.args[1].at.To(cmd.args[last].at.Span)
		terms, sure = sureTerms(x)
	}
	cmd.handle = func(m *machine, c call) {
		var real rules.Real
		for i := 1; i < len(c.args); i++ {
			c.args[i].real(&real)
		}
		if len(real.Rolls) > len(terms) {
			m.fail(&givenAt, "too many rolls: this has %s, and %d were given (commas go between rolls, spaces between faces)", rules.Plural(len(terms), "dice term"), len(real.Rolls))
		}
		if m.rehearsal == nil {
			m.roll(x, value, &rolling{given: real.Rolls, at: &givenAt}, c.at(0))
			return
		}
		for i, given := range real.Rolls {
			if err := given.Check(terms[i]); err != nil && sure {
				m.fail(&givenAt, "%v", err)
			}
		}
	}
}

func (m *machine) roll(x lang.Expr, value expr, r *rolling, at *lang.Place) {
	if m.narrating() {
		r.notes = map[lang.Expr]string{}
	}
	outer, compared := m.rolling, len(m.compared)
	m.rolling = r
	v := value.eval(m)
	m.rolling = outer
	e := Rolled{Rolls: r.rolls, Total: v.n}
	shown, note := x, func(part lang.Expr) string { return r.notes[part] }
	switch made := m.compared[compared:]; {
	case v.kind > boolean:
		e.Total, e.Choice = 0, v.s
	case v.kind == boolean && len(made) > 0 && made[len(made)-1].node == x && made[len(made)-1].left.kind == number:
		last := made[len(made)-1]
		if e.Total, e.Success, shown = last.left.n, new(last.held), last.node.First; m.narrating() {
			e.Against = last.node.Links[0].Op.String() + " " + lang.Show(last.node.Links[0].X, note)
		}
	case v.kind == boolean:
		e.Total, e.Success = 0, new(v.n != 0)
	}
	m.compared = m.compared[:compared]
	m.world.Last = rules.Outcome{Total: int(e.Total), Success: v.kind == boolean && v.n != 0}
	if m.narrating() {
		e.Working = lang.Show(shown, note)
		m.spendBytes(8*len(e.Working), at)
		m.emit(e)
		if spare := len(r.given); spare > 0 {
			m.emit(rules.Noted{Text: rules.Plural(spare, "given roll") + " not needed", Detail: true})
		}
	}
}

func (c *compiler) expect(cmd *command) {
	x := cmd.Args[0].Value
	cond := c.convert(c.watch(x, watchingComparisons), x, boolean, "expect")
	cmd.handle = func(m *machine, c call) {
		if m.rehearsal != nil {
			return
		}
		compared := len(m.compared)
		if cond.eval(m).n == 0 {
			m.expectFailed(c.at(0), explain(x, m.compared[compared:]))
		}
		m.compared = m.compared[:compared]
	}
}

// explain says why a condition is false, with both sides of the comparisons that made it so.
func explain(x lang.Expr, made []comparison) string {
	chain, _ := x.(*lang.Chain)
	if chain != nil && chain.Links[0].Op == lang.And {
		// Those before the first false part held; all that ran of that part lies within it.
		made = slices.DeleteFunc(slices.Clone(made), func(c comparison) bool { return c.held })
	}
	var reasons []string
	for _, c := range made[max(0, len(made)-4):] {
		reasons = append(reasons, fmt.Sprintf("%s: the left is %s, the right is %s", lang.Show(c.node, nil), c.left.brief(), c.right.brief()))
	}
	if len(reasons) == 0 {
		return lang.Show(x, nil) + " is false"
	}
	return strings.Join(reasons, "; ")
}

// expectFailed counts a failure and goes on. In a simulation it ends the run.
func (m *machine) expectFailed(at *lang.Place, why string) {
	e := m.errorAt(at, "expect failed: %s", why)
	if m.simulation != nil {
		panic(&fault{Error: e, fatal: true})
	}
	m.failures++
	m.spendBytes(2048+8*len(why), at)
	m.emit(Failed{At: e.Place.String(), Message: e.Message, Error: e})
}
