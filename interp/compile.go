package interp

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"fray/lang"
)

// compiler turns statements into closures. It resolves variables and functions
// as it goes, and lists the scenes for the rehearsal.
type compiler struct {
	*namespaces
	before *state // what earlier entries have declared
	reader reader
	doubts *doubts

	scripts     []*lang.Script
	usedAt      map[*lang.Source]lang.Place
	errors      lang.Errors
	units       map[unitKey]*unit
	opening     []symbol // the files being compiled, to find a cycle
	sourceBytes int
	declared    map[symbol]bool // global variables
	defined     map[symbol][]*lang.Define
	later       []func() // checks that need the whole script
	mentioned   map[string]bool
	params      map[string]kind
	scenes      []scene
	scratch     *machine // for working out constants
	nodes       int      // in the present statement's expressions
	realDice    bool
	calls       bool // it calls a defined function
	lenient     bool // plans, triggers and functions may name what is not yet declared
	prompt      bool // it was typed in the REPL
	uses        bool
	trusted     bool // it has run before, so it is not rehearsed

	where
}

// where is what surrounds the code being compiled.
type where struct {
	lang.Context
	source   *lang.Source
	unit     *unit
	frame    *frame
	maybe    bool     // it may run never, later or many times
	deferred bool     // it runs later: a function, plan or trigger
	trial    bool     // it is in `expect error`, so its faults wait until it runs
	raises   bool     // as trial, but not within a function, plan or trigger there, whose faults fail its declaration
	inPlan   *command // whose combatants $me is sure to be
	guarded  bool     // short-circuiting may pass over it
	watching watching
}

func newCompiler(m *machine, reader reader, known *doubts) *compiler {
	known.people.pending, known.weapons.pending, known.people.total = nil, nil, nil
	return &compiler{namespaces: m.namespaces, before: &m.state, reader: reader, doubts: known, units: map[unitKey]*unit{}, usedAt: map[*lang.Source]lang.Place{},
		declared: map[symbol]bool{}, defined: map[symbol][]*lang.Define{}, mentioned: map[string]bool{}, params: map[string]kind{}}
}

func (c *compiler) place(node lang.Node) *lang.Place {
	return &lang.Place{Source: c.source, Span: node.Pos()}
}

func (c *compiler) report(at *lang.Place, format string, args ...any) {
	c.errors = append(c.errors, &lang.Error{Place: *at, Message: fmt.Sprintf(format, args...)})
}

// full reports whether more errors would go unshown, so that none need be worded.
func (c *compiler) full() bool { return len(c.errors) >= lang.MaxErrors }

// program compiles scripts as one run.
func (c *compiler) program(scripts ...*lang.Script) *unit {
	main := &unit{}
	for _, script := range scripts {
		if strings.HasPrefix(script.Source.Text, savedHeader) {
			c.lenient, c.trusted = true, true
		}
		c.scripts, c.sourceBytes = append(c.scripts, script), c.sourceBytes+len(script.Source.Text)
	}
	for _, script := range scripts {
		c.opening = []symbol{c.fileSymbol(script.Source.Name)}
		c.errors = append(c.errors, script.Errors...)
		c.markUsed(main, script.Source)
		c.into(main, script.Source, script.Stmts)
	}
	for _, check := range c.later {
		if !c.full() {
			check()
		}
	}
	return main
}

func (c *compiler) stmts(stmts []lang.Stmt) []stmt {
	compiled := make([]stmt, 0, len(stmts))
	for _, s := range stmts {
		if c.full() {
			break
		}
		compiled = append(compiled, c.stmt(s))
	}
	return compiled
}

func (c *compiler) stmt(s lang.Stmt) stmt {
	faults, outer := len(c.errors), c.nodes
	c.nodes = 0
	c.errors = append(c.errors, lang.Check(c.source, s, c.Context)...)
	compiled := stmt{at: lang.Place{Source: c.source, Span: s.Pos()}}
	compiled.run = c.statement(s, len(c.errors) > faults)
	compiled.cost, c.nodes = 1+c.nodes/4, outer
	if c.raises && len(c.errors) > faults {
		first := c.errors[faults]
		compiled.run, c.errors = func(m *machine) flow { m.fail(&first.Place, "%s", first.Message); return onward }, c.errors[:faults]
	}
	return compiled
}

// block compiles statements in a scope of their own, which starts with the given variables.
func (c *compiler) block(block *lang.Block, vars ...*lang.Var) []stmt {
	if block == nil {
		return nil
	}
	outer := c.where
	c.Nested, c.maybe = true, true
	c.frame.scopes = append(c.frame.scopes, map[string]int{})
	for _, v := range vars {
		c.frame.declare(v.Key)
	}
	body := c.stmts(block.Stmts)
	c.frame.scopes = c.frame.scopes[:len(c.frame.scopes)-1]
	c.where = outer
	return body
}

// frame is the local variables of a routine being compiled.
type frame struct {
	*routine
	scopes []map[string]int
	outer  *frame // what a plan or trigger may copy from
}

func (f *frame) declare(key string) int {
	f.scopes[len(f.scopes)-1][key] = f.frame
	f.frame++
	return f.frame - 1
}

func (f *frame) find(key string) (slot int, found bool) {
	for _, scope := range slices.Backward(f.scopes) {
		if slot, found = scope[key]; found {
			return slot, true
		}
	}
	if f.outer != nil {
		if slot, found = f.outer.find(key); found {
			f.scopes[0][key], f.captures = f.frame, append(f.captures, capture{slot, f.frame})
			f.frame++
			return f.frame - 1, true
		}
	}
	return 0, false
}

// routine compiles a function, plan or trigger. cond may be nil.
func (c *compiler) routine(node lang.Node, context lang.Context, cond lang.Expr, body *lang.Block, params ...*lang.Var) *routine {
	r, outer := &routine{at: *c.place(node), params: len(params)}, c.where
	c.Context, c.frame, c.maybe, c.deferred, c.raises = context, &frame{routine: r, scopes: []map[string]int{{}}}, true, true, false
	if context.InFunction {
		c.inPlan = nil
	}
	if context.InTrigger {
		c.frame.outer = outer.frame
	}
	if cond != nil {
		r.cond = c.typed(cond, boolean, "when").eval
		r.condCost, r.reads = 1+c.nodes/4, topicsOf(cond)
	}
	r.body = c.block(body, params...)
	c.where = outer
	return r
}

// variable is a resolved $name: a slot in the frame, or else a global.
type variable struct {
	slot   int
	global symbol
}

func (c *compiler) variable(v *lang.Var, assigning bool) variable {
	if slot, found := c.frame.find(v.Key); found {
		return variable{slot, noSymbol}
	}
	sym, at := c.variables.internKey(v.Key, v.Name), c.place(v)
	check := func() {
		switch {
		case c.declared[sym] || c.before.globals.get(sym).kind != unknown || c.excuses(v.Key):
		case v.Key == "me" || v.Key == "foe":
			c.report(at, "$%s is known only inside a plan", v.Name)
		case assigning:
			c.report(at, "unknown variable $%s; declare it with `let $%[1]s = ...`%s", v.Name, lang.DidYouMean("$"+v.Name, c.variableNames()))
		default:
			c.report(at, "unknown variable $%s%s", v.Name, lang.DidYouMean("$"+v.Name, c.variableNames()))
		}
	}
	if mayRunLater := c.deferred || c.maybe && len(c.opening) > 1; !mayRunLater {
		check()
	} else if !c.trial && !c.lenient {
		frame := &frame{scopes: slices.Clone(c.frame.scopes)}
		c.later = append(c.later, func() { c.frame = frame; check() })
	}
	return variable{global: sym}
}

// variableNames yields the variables in scope, with their dollars.
func (c *compiler) variableNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for sym, name := range c.variables.names {
			if (c.declared[symbol(sym)] || c.before.globals.get(symbol(sym)).kind != unknown) && !yield("$"+name) {
				return
			}
		}
		for _, scope := range c.frame.scopes {
			for name := range scope {
				if !yield("$" + name) {
					return
				}
			}
		}
	}
}
