// Package compile turns statements into closures for the machine. It resolves
// variables and functions as it goes, and lists the uses of names for the resolver.
package compile

import (
	"cmp"
	"fmt"
	"slices"

	"fray/interp/internal/machine"
	"fray/interp/internal/resolve"
	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// Compiler compiles one run: a program, or an entry of a game.
type Compiler struct {
	*machine.Namespaces
	Language *Language
	Book     *rules.Rulebook  // with all that has been outlined; the Language may lag behind it
	Before   *machine.Machine // what earlier entries have declared
	Reader   Reader
	Manner

	// These are what it has found.
	Errors       lang.Errors
	Scripts      []*lang.Script
	UsedAt       map[*lang.Source]lang.Place
	Params       map[string]rules.Type
	RealDice     bool        // the script gives some
	Expects      bool        // it has an `expect`
	Uses         bool        // it uses a file, or is one
	Effect       lang.Effect // Looks, Speaks or Changes, of the whole
	Declarations []*machine.Declaration

	resolver    *resolve.Resolver
	saved       map[*lang.Source]*savedGame
	units       map[unitKey]*machine.Unit
	opening     []machine.Symbol                 // the files being compiled, to find a cycle
	again       map[machine.Symbol]*lang.Command // the `use` that runs a changed file again
	paramTexts  map[string]string
	sourceBytes int
	declared    map[machine.Symbol]bool // global variables
	defined     map[machine.Symbol][]*machine.Routine
	later       []func() // checks that need the whole script
	readied     map[dice.Term]*dice.Ready
	surveys     map[surveyKey]*survey
	names       map[string]rules.Value
	scratch     *machine.Machine // for working out constants

	loaded       map[machine.Symbol]*loaded
	looking      int // how many used files are being looked into
	outlines     map[lang.Stmt]*outline
	outlined     [][]string // the keyword, name and kinds of each
	remade       int        // kinds, by declarations made again
	kinds        map[*rules.AddedKind]*kindOutline
	pending      []*rules.AddedStat // of the kind being outlined
	ownFunctions map[string]bool
	refused      map[string]bool          // the words of faulty declarations
	tests        map[*lang.Var]*lang.Link // each property that is only compared with a written number
	ruleNames    []string

	justRolled bool     // `last` is sure to be that of a `roll` here
	shortcut   shortcut // of the latest command

	// Nodes counts those of the present statement's expressions, for its cost.
	Nodes int
	Where
}

// Manner is what sort of run is being compiled.
type Manner struct {
	Lenient    bool // plans, triggers and functions may name what is not yet declared
	Prompt     bool // it was typed at the prompt
	Trusted    bool // it has run before, so its names are not checked
	Begun      bool // something that changes the game has come before
	KeepsTrees bool
}

// Where is what surrounds the code being compiled.
type Where struct {
	Setting
	Source *lang.Source
	unit   *machine.Unit
	frame  *frame

	InLibrary bool // it is in a built-in library, where the built-in functions win

	Maybe    bool             // it may run never, later or many times
	Deferred bool             // it runs later: a function, plan or trigger
	Trial    bool             // it is in `expect error`, so its faults wait until it runs
	Raises   bool             // as Trial, but not within a function, plan or trigger there, whose faults fail its declaration
	Guarded  bool             // short-circuiting may pass over it
	InPlan   *machine.Command // whose combatants $me is sure to be
	Watching Watching
	InRoll   bool
	Amount   int       // which amount of a `damage` its dice add to, from 1; or 0
	Judging  lang.Expr // the comparison that a `roll` is
}

// Setting is what sort of routine code stands in.
type Setting struct {
	lang.Context
	This *This // nil outside a rule, a verb or a block of a kind

	Captures    bool // it takes copies of the local variables around it
	Parties     int  // how many of its first parameters are combatants or blanks: $me, and then $foe
	Untested    bool // no `when` is tested while it runs
	InVerb      bool
	OwnFigures  bool // $me.size is the size that is stored
	AsRead      bool // it is a stat that is worked out whenever it is read
	Cancellable bool
	Midway      bool // it runs in the middle of an action
}

// The settings of a trigger and a plan.
var (
	TriggerSetting = Setting{Context: lang.Context{InTrigger: true}, Captures: true, Untested: true}
	PlanSetting    = Setting{Context: lang.Context{InTrigger: true}, Captures: true, Parties: 2}
)

// New returns a compiler for what follows the state of a machine.
func New(language *Language, before *machine.Machine, reader Reader, memory *resolve.Memory) *Compiler {
	book := before.World.Rulebook()
	return &Compiler{
		Namespaces: before.Namespaces, Language: language.For(book), Book: book, Effect: lang.Looks, Before: before, Reader: reader,
		UsedAt:       map[*lang.Source]lang.Place{},
		Params:       map[string]rules.Type{},
		resolver:     resolve.New(language.Book, memory),
		saved:        map[*lang.Source]*savedGame{},
		units:        map[unitKey]*machine.Unit{},
		again:        map[machine.Symbol]*lang.Command{},
		paramTexts:   map[string]string{},
		declared:     map[machine.Symbol]bool{},
		defined:      map[machine.Symbol][]*machine.Routine{},
		loaded:       map[machine.Symbol]*loaded{},
		outlines:     map[lang.Stmt]*outline{},
		kinds:        map[*rules.AddedKind]*kindOutline{},
		ownFunctions: map[string]bool{},
		tests:        map[*lang.Var]*lang.Link{},
		readied:      map[dice.Term]*dice.Ready{},
		surveys:      map[surveyKey]*survey{},
		names:        map[string]rules.Value{},
		refused:      map[string]bool{},
	}
}

// Place returns where a node is.
func (c *Compiler) Place(node lang.Node) *lang.Place {
	return &lang.Place{Source: c.Source, Span: node.Pos()}
}

// Report adds an error.
func (c *Compiler) Report(at *lang.Place, format string, args ...any) {
	c.Errors = append(c.Errors, &lang.Error{Place: *at, Message: fmt.Sprintf(format, args...)})
}

// AtPrompt reports whether the statement was typed at the prompt, outside any block or used file.
func (c *Compiler) AtPrompt() bool { return c.Prompt && !c.Maybe && len(c.opening) == 1 }

// full reports whether more errors would go unshown, so that none need be worded.
func (c *Compiler) full() bool { return len(c.Errors) >= lang.MaxErrors }

// Program compiles scripts as one run.
func (c *Compiler) Program(scripts ...*lang.Script) *machine.Unit {
	main := &machine.Unit{}
	for _, script := range scripts {
		if slices.ContainsFunc(script.Stmts, IsCheckpoint) {
			c.Lenient, c.Trusted = true, true
		}
		c.Scripts = append(c.Scripts, script)
		c.sourceBytes += len(script.Source.Text)
	}
	for _, script := range scripts {
		c.opening = []machine.Symbol{c.fileSymbol(script.Source.Name)}
		c.Errors = append(c.Errors, script.Errors...)
		c.noteSaved(script.Source, script.Stmts)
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

// Resolve finds the errors that need names and rules, on a copy of the game that it spoils for running.
// It finds none in a saved game, which has run before.
func (c *Compiler) Resolve(stage *machine.Machine) {
	for _, e := range c.resolver.Check(stage, c.Lenient, len(c.Errors)) {
		if c.saved[e.Source] == nil {
			c.Errors = append(c.Errors, e)
		}
	}
}

// note passes a use of names to the resolver.
func (c *Compiler) note(use resolve.Use) {
	use.Maybe, use.Deferred, use.Plan = c.Maybe, c.Deferred, c.InPlan
	if !c.Trial {
		c.resolver.Note(use, !c.Trusted)
	}
}

// stmts appends statements to compiled.
func (c *Compiler) stmts(compiled []machine.Stmt, stmts []lang.Stmt) []machine.Stmt {
	compiled = slices.Grow(compiled, len(stmts))
	for i := 0; i < len(stmts) && !c.full(); i++ {
		s, _ := c.stmt(stmts[i])
		compiled = append(compiled, s)
		if !c.KeepsTrees && !c.Maybe {
			stmts[i] = nil // so that a large script is never in memory twice
		}
	}
	return compiled
}

func (c *Compiler) stmt(s lang.Stmt) (machine.Stmt, code) {
	faults, outer := len(c.Errors), c.Nodes
	c.Nodes = 0
	s = c.bound(s)
	effect := EffectOf(s)
	c.Errors = append(c.Errors, lang.Check(c.Source, s, c.Context)...)
	c.justRolled = c.justRolled && c.keepsLastAtFirst(s)
	its := c.statement(s, len(c.Errors) > faults)
	c.noteLast(s)
	cost := int64(1 + c.Nodes/4)
	c.Nodes = outer
	c.Begun = c.Begun || effect == lang.Changes
	c.Effect = min(c.Effect, effect)
	if c.Raises && len(c.Errors) > faults {
		its = code{Code: plain(failWith(c.Errors[faults]))}
		c.Errors = c.Errors[:faults]
	}
	return machine.Stmt{At: lang.Place{Source: c.Source, Span: s.Pos()}, Cost: cost, Code: its.Code}, its
}

// bound returns a statement as the script's own verbs, kinds and stats have it read.
func (c *Compiler) bound(s lang.Stmt) lang.Stmt {
	unbound, isUnbound := s.(*lang.Unbound)
	if cmd, ok := s.(*lang.Command); ok && c.isOutdated(cmp.Or(cmd.Action, cmd).Form) {
		unbound = &lang.Unbound{Span: cmd.Span}
	} else if !isUnbound {
		return s
	}
	cmd, fault := c.Language.Vocabulary.Bind(c.Source, unbound)
	if fault == nil {
		return cmd
	}
	if !slices.ContainsFunc(unbound.Mentions, func(word string) bool { return c.refused[word] }) {
		c.Errors = append(c.Errors, fault)
	}
	return &lang.Broken{Span: unbound.Span, Mentions: unbound.Mentions}
}

// isOutdated reports whether a script has taken a built-in verb's word.
func (c *Compiler) isOutdated(form *lang.Form) bool {
	return form.Action && c.Language != c.Language.Base && c.Language.Vocabulary.Verb(form.Word) != form
}

func failWith(e *lang.Error) func(*machine.Machine) machine.Flow {
	return func(m *machine.Machine) machine.Flow {
		m.Fail(&e.Place, "%s", e.Message)
		return machine.Onward
	}
}

// Block compiles statements in a scope of their own, which starts with the given variables.
func (c *Compiler) Block(block *lang.Block, vars ...*lang.Var) (compiled []machine.Stmt) {
	c.inScope(block, vars, func() { compiled = c.stmts(nil, block.Stmts) })
	c.justRolled = false
	return compiled
}

func (c *Compiler) inScope(block *lang.Block, vars []*lang.Var, compile func()) {
	if block == nil {
		return
	}
	outer := c.Where
	c.Nested, c.Maybe = true, true
	c.frame.open(vars)
	compile()
	c.frame.close()
	c.Where = outer
}

// body compiles a block that is run as a whole, and starts with the given variables.
func (c *Compiler) body(node lang.Node, block *lang.Block, vars ...*lang.Var) machine.Body {
	body, _ := c.bodyAndSole(node, block, vars...)
	return body
}

// bodyAndSole is body, and also returns the judgement that is the whole of it, if there is one.
func (c *Compiler) bodyAndSole(node lang.Node, block *lang.Block, vars ...*lang.Var) (body machine.Body, sole *judgement) {
	if c.Untested {
		var compiled []machine.Stmt
		c.inScope(block, vars, func() { compiled, sole = c.untested(block.Stmts) })
		body = machine.ShortBodyOf(compiled)
	} else {
		body = machine.BodyOf(c.Block(block, vars...))
	}
	body.At = *c.Place(node)
	if body.Cost == 0 { // it is too long to be paid for at once
		return body, nil
	}
	return body, sole
}

// untested is stmts where nothing comes between two of them, so a roll and the `if last.success` after it can be one.
// If there is nothing but those two, it returns them as sole.
func (c *Compiler) untested(stmts []lang.Stmt) (compiled []machine.Stmt, sole *judgement) {
	var rolled, joined *judgement // by the statement before, and the latest that has taken in its `if`
	for i := 0; i < len(stmts) && !c.full(); i++ {
		s, its := c.stmt(stmts[i])
		if rolled != nil && its.onSuccess != nil {
			both := &compiled[len(compiled)-1]
			joined = c.branchingOn(*rolled, its.onSuccess)
			both.Code, both.Cost = c.builtStep(joined.build), both.Cost+s.Cost
		} else {
			compiled = append(compiled, s)
		}
		rolled = its.judgement
	}
	if len(compiled) != 1 {
		return compiled, nil
	}
	return compiled, joined
}

// SureBlock is Block for statements that run just once, if what is around them does.
func (c *Compiler) SureBlock(block *lang.Block) []machine.Stmt {
	if block == nil || c.AtPrompt() { // there, only a statement by itself asks for dice
		return c.Block(block)
	}
	outer := c.Where
	c.Nested = true
	c.frame.open(nil)
	body := c.stmts(nil, slices.Clone(block.Stmts))
	c.frame.close()
	c.Where = outer
	return body
}

// enter starts the code of a routine.
func (c *Compiler) enter(r *machine.Routine, setting Setting) {
	outer := c.frame
	c.Setting, c.frame = setting, newFrame(r)
	c.Maybe, c.Deferred, c.Raises = true, true, false
	c.Watching, c.InRoll, c.Amount = WatchingNothing, false, 0
	c.justRolled = false
	if !setting.InTrigger {
		c.InPlan = nil
	}
	if setting.Captures {
		c.frame.outer = outer
	}
}

// Routine compiles a function, plan, trigger, rule or the like. cond may be nil.
func (c *Compiler) Routine(node lang.Node, setting Setting, cond lang.Expr, body *lang.Block, params ...*lang.Var) *machine.Routine {
	r, outer := &machine.Routine{At: *c.Place(node), Params: len(params)}, c.Where
	c.enter(r, setting)
	c.frame.open(params)
	for _, party := range params[:setting.Parties] {
		c.frame.held = append(c.frame.held, !isAssignedIn(body, party))
	}
	if cond != nil {
		what := "a condition"
		if _, isWhen := node.(*lang.Control); isWhen {
			what = "when"
		}
		r.Cond = c.Typed(cond, rules.TruthType, what).Eval
		r.CondCost, r.Reads, r.CondHasLocals = 1+c.Nodes/4, topicsOf(cond), c.frame.hasLocals()
		r.Inputs = c.inputsOf(cond)
	}
	if define, ok := node.(*lang.Define); ok {
		r.Defaults = c.defaults(define.Defaults)
	}
	r.Body = c.body(node, body)
	c.frame.end()
	c.numberToBind(r)
	c.Where = outer
	return r
}

func (c *Compiler) numberToBind(r *machine.Routine) {
	if c.mayBind() {
		c.Routines++
		r.Number = c.Routines
	}
}

// EffectOf returns Looks, Speaks or Changes for a statement.
func EffectOf(s lang.Stmt) lang.Effect {
	cmd, ok := s.(*lang.Command)
	switch {
	case !ok || cmd.Form.Effect < lang.Foresees:
		return lang.Changes
	case cmd.Form.TakesAction: // its dice are only imagined
		return lang.Looks
	case CallsFunction(cmd) || lang.FindRolled(cmd, lang.Draws) != nil:
		return lang.Changes
	case cmd.Form.Effect == lang.Speaks:
		return lang.Speaks
	}
	return lang.Looks
}
