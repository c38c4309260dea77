package compile

import (
	"cmp"
	"slices"

	"fray/interp/event"
	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// table is a compiled `table`. It is the one statement of a function.
type table struct {
	name           string
	on             lang.Expr
	quiet, watched Expr
	rows           []row // lowest first
	at             *lang.Place
}

type row struct {
	to    int64
	value *Expr // or else a body
	body  []machine.Stmt
}

func (c *Compiler) tableDecl(s *lang.TableDecl) step {
	c.checkLength(s.Name)
	r, outer := &machine.Routine{At: *c.Place(s), Params: len(s.Params)}, c.Where
	c.enter(r, Setting{Context: lang.Context{InFunction: true, Nested: true}})
	c.frame.open(s.Params)
	r.Defaults = c.defaults(s.Defaults)
	t := &table{name: s.Name.Name, on: s.On, at: c.Place(s.Name)}
	on := func() Expr { return c.Typed(s.On, rules.NumberType, "a table") }
	t.quiet = on()
	c.Watching = WatchingAll
	t.watched = c.Again(on)
	c.Watching = WatchingNothing
	cost := int64(2 + c.Nodes/4)
	for _, written := range s.Rows {
		t.rows = append(t.rows, c.row(written))
	}
	slices.SortFunc(t.rows, func(a, b row) int { return cmp.Compare(a.to, b.to) })
	r.Body = machine.Body{At: *t.at, Cost: cost, Code: plain(t.consult)}
	c.Where = outer

	define, declaration := c.function(s.Name, r), c.declaration("table", s, s.Name, nil, s.Help)
	return func(m *machine.Machine) machine.Flow {
		define(m)
		m.Reach(declaration)
		return machine.Onward
	}
}

func (c *Compiler) row(written *lang.Row) row {
	if written.Value == nil {
		return row{to: written.To, body: c.Block(written.Body)}
	}
	return row{to: written.To, value: new(c.paidFor(written.Value))}
}

// rowFor returns the row that holds a number. The lowest also takes anything lower, and the highest anything higher.
func (t *table) rowFor(n int64) *row {
	i, _ := slices.BinarySearchFunc(t.rows, n, func(r row, n int64) int { return cmp.Compare(r.to, n) })
	return &t.rows[min(i, len(t.rows)-1)]
}

func (r *row) play(m *machine.Machine) machine.Flow {
	if r.value == nil {
		return m.Block(r.body)
	}
	m.Result = r.value.Eval(m)
	return machine.Returned
}

func (t *table) consult(m *machine.Machine) machine.Flow {
	if !m.Narrating() {
		return t.rowFor(t.quiet.Eval(m).Int()).play(m)
	}
	var total int64
	rolling := m.Watched(func() { total = t.watched.Eval(m).Int() })
	row := t.rowFor(total)
	if len(rolling.Rolls) == 0 {
		return row.play(m)
	}
	e := event.Consulted{Table: t.name, Working: rolling.Spoken(t.on), Rolls: rolling.Rolls, Total: total, Detail: m.InRule}
	isPlain := row.value != nil && row.value.Fixed
	if isPlain {
		e.Result = new(row.value.Eval(m))
		m.Shown = *e.Result
		m.SpendBytes(int(m.Shown.TextBytes()), t.at)
	}
	m.Emit(e)
	flow := row.play(m)
	if t := m.Result.Type(); isPlain || flow != machine.Returned || t != rules.TextType && t != rules.NumberType {
		return flow
	}
	m.SpendBytes(len(m.Result.Text()), t.at)
	m.Shown = m.Result
	m.Emit(event.TableGave{Table: t.name, Result: m.Result})
	return flow
}
