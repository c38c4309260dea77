package compile

import (
	"errors"
	"slices"

	"fray/interp/internal/machine"
	"fray/interp/internal/resolve"
	"fray/lang"
	"fray/rules"
)

// A file's stats, verbs and kinds are known throughout it. So before any of it is compiled they are
// outlined: added to the compiler's Rulebook with their types, and with their code still to be filled in.

// outline is a declaration that is in the compiler's Rulebook.
type outline struct {
	rules.Addition
	compile func() // fills in its code
	first   bool   // nothing of its name came before it in this run
	err     error  // why the Rulebook refuses it
}

// lookAhead outlines the declarations at the top level of a file, and of the files that it uses there.
func (c *Compiler) lookAhead(source *lang.Source, stmts []lang.Stmt) {
	outer, book := c.Where, c.Book
	c.Where = Where{Source: source, frame: newFrame(new(machine.Routine)), unit: outer.unit, InLibrary: outer.InLibrary}
	for _, s := range stmts[:beforeEntryBlock(stmts)] {
		c.lookAt(s)
	}
	c.Where = outer
	if c.Book != book && c.looking == 0 {
		c.speak()
	}
}

func (c *Compiler) lookAt(s lang.Stmt) {
	switch s := s.(type) {
	case *lang.Define:
		c.ownFunctions[s.Name.Key] = true
	case *lang.TableDecl:
		c.ownFunctions[s.Name.Key] = true
	case *lang.StatDecl:
		c.outlineOnce(s, "stat", s.Name, s.For)
	case *lang.VerbDecl:
		c.outlineOnce(s, "verb", s.Name, s.For)
	case *lang.KindDecl:
		c.outlineOnce(s, "kind", s.Name, nil)
	case *lang.Assign:
		c.lookAtParam(s)
	case *lang.Given:
		if s.Unbraced && len(s.Body.Stmts) > 0 {
			c.lookAt(s.Body.Stmts[0])
		}
	case *lang.Command:
		if s.Form.Word == "use" {
			c.lookInto(s)
		}
	}
}

// outlineOnce outlines the first declaration of a name. Any later one waits until the compiler reaches it.
func (c *Compiler) outlineOnce(s lang.Stmt, keyword string, name *lang.Var, kinds []*lang.Var) {
	key := slices.Concat([]string{keyword, name.Key}, lang.Keys(kinds))
	if c.outlines[s] != nil || slices.ContainsFunc(c.outlined, func(old []string) bool { return slices.Equal(old, key) }) || c.full() {
		return
	}
	c.outlined = append(c.outlined, key)
	c.outline(s).first = true
}

func (c *Compiler) outline(s lang.Stmt) *outline {
	o := new(outline)
	switch s := s.(type) {
	case *lang.StatDecl:
		o.Addition, o.compile = c.outlineStat(s)
	case *lang.VerbDecl:
		o.Addition, o.compile = c.outlineVerb(s)
		o.err = c.checkVerbWord(s.Name.Key)
	case *lang.KindDecl:
		o.Addition, o.compile = c.outlineKind(s)
		o.err = c.checkKindWord(s.Name.Key)
	}
	if o.err == nil {
		var book *rules.Rulebook
		if book, o.err = c.Book.With(o.Addition); o.err == nil {
			c.Book = book
		}
	}
	c.outlines[s] = o
	return o
}

// outlineAgain outlines a later declaration of a name. Each kind that it changes is made anew, and kept until the script is checked.
func (c *Compiler) outlineAgain(s lang.Stmt) *outline {
	const mostRemade = 20_000
	if c.remade > mostRemade {
		return &outline{err: errors.New("too much is declared again: the limit is 20,000, counting each once for every kind that has it")}
	}
	before := c.Book.Kinds
	o, remade := c.outline(s), 0
	for i, kind := range before {
		if c.Book.Kinds[i] != kind {
			remade++
		}
	}
	c.remade += max(1, remade)
	return o
}

// speak brings the Language up to date with the Rulebook, and the stage with it.
func (c *Compiler) speak() {
	book := c.Book
	c.Language = c.Language.For(book)
	c.resolver.Note(resolve.Use{Read: func(stage *machine.Machine) {
		_ = stage.World.Adopt(book) // no default is worked out there
	}}, true)
}

// reach compiles a stat, verb or kind, and returns its outline, or nil if it is faulty.
func (c *Compiler) reach(s lang.Stmt, name *lang.Var) *outline {
	if c.Nested {
		return nil // which Check has reported
	}
	o := c.outlines[s]
	if o == nil {
		o = c.outlineAgain(s)
		c.speak()
	}
	delete(c.outlines, s)
	c.checkLength(name)
	if o.err != nil {
		c.Report(c.Place(name), "%v", o.err)
		c.excuseDeclared(s)
		return nil
	}
	c.resolver.NoteCall()
	o.compile()
	return o
}

// checkLength refuses a declaration's word if it could not serve as a name.
func (c *Compiler) checkLength(name *lang.Var) {
	if err := rules.CheckName("", name.Name); err != nil {
		c.Report(c.Place(name), "%v", err)
	}
}

// excuseDeclared keeps what a faulty declaration names from being reported again as unknown.
func (c *Compiler) excuseDeclared(s lang.Stmt) {
	lang.Inspect(s, func(node lang.Node) bool {
		var name *lang.Var
		switch n := node.(type) {
		case *lang.StatDecl:
			name = n.Name
		case *lang.VerbDecl:
			name = n.Name
		case *lang.KindDecl:
			name = n.Name
		default:
			return true
		}
		c.resolver.Excuse(name.Key)
		c.refused[name.Key] = true
		return true
	})
}

func (c *Compiler) declaration(keyword string, node lang.Node, name *lang.Var, kinds []*lang.Var, help string) *machine.Declaration {
	d := &machine.Declaration{
		Keyword: keyword, Name: name.Key, Kinds: lang.Keys(kinds), Help: help,
		Place: *c.Place(node), NameAt: name.Span,
	}
	c.Declarations = append(c.Declarations, d)
	return d
}

// adding returns the step that puts an outline in force.
func adding(o *outline, d *machine.Declaration) step {
	at := &lang.Place{Source: d.Place.Source, Span: d.NameAt}
	return func(m *machine.Machine) machine.Flow {
		m.MayChange(at)
		m.Add(o.Addition, at)
		m.Reach(d)
		return machine.Onward
	}
}

// Again compiles something whose errors and names have been, or will be, dealt with elsewhere.
// If it is faulty, it fails as it runs.
func (c *Compiler) Again(compile func() Expr) Expr {
	var e Expr
	fault := c.aside(func() { e = compile() })
	if fault == nil {
		return e
	}
	return Expr{Eval: func(m *machine.Machine) rules.Value {
		m.Fail(&fault.Place, "%s", fault.Message)
		return rules.Value{}
	}}
}

// stepAgain is Again for a statement.
func (c *Compiler) stepAgain(compile func() step) (run step) {
	if fault := c.aside(func() { run = compile() }); fault != nil {
		return failWith(fault)
	}
	return run
}

// aside compiles something without reporting its errors, and returns the first of them or nil.
func (c *Compiler) aside(compile func()) (fault *lang.Error) {
	outer, faults, nodes := c.Where, len(c.Errors), c.Nodes
	c.Trial = true
	compile()
	if len(c.Errors) > faults {
		fault = c.Errors[faults]
	}
	c.Where, c.Errors, c.Nodes = outer, c.Errors[:faults], nodes
	return fault
}

// formula compiles an expression that is worked out later for $me.
func (c *Compiler) formula(x lang.Expr, setting Setting, compile func(lang.Expr) Expr) (machine.Formula, Expr) {
	f, outer, nodes := machine.Formula{Routine: machine.Routine{At: *c.Place(x)}}, c.Where, c.Nodes
	c.enter(&f.Routine, setting)
	own := c.frame
	own.open(meAndFoe[:1])
	own.held = []bool{setting.Parties > 0}
	c.Nodes = 0
	e := compile(x)
	own.end()
	f.Cost, f.Eval = int64(1+c.Nodes/4), e.Eval
	if e.bind != nil {
		f.Bind = e.evalFor
		c.numberToBind(&f.Routine)
	}
	c.Where, c.Nodes = outer, nodes
	return f, e
}

// The settings of a formula for a combatant. In its own, $me.size is the size that is stored.
var (
	ofCombatant = Setting{Parties: 1}
	ofItsOwn    = Setting{Parties: 1, OwnFigures: true}
)

// foresee returns the type of a formula, and its value if that is constant, before all that it names is known.
func (c *Compiler) foresee(x lang.Expr) (t rules.Type, constant rules.Value) {
	lenient := c.Lenient
	c.Lenient = false // or no property would have a type
	e := c.Again(func() Expr {
		_, e := c.formula(x, ofItsOwn, c.Expr)
		return e
	})
	c.Lenient = lenient
	if e.Fixed {
		constant = e.Eval(nil)
	}
	return e.Type, constant
}
