package lang

import "github.com/alecthomas/participle/v2"

// parse reads the clause with the grammar, and makes its statement. Any block is still to be read.
func (c *clause) parse() (stmt Stmt, err *Error) {
	err = attempt(func() {
		c.checkToken(c.at(0))
		stmt = c.anyStatement()
		c.endsAt(c.stop)
	})
	if c.tookSide && c.wants == nil {
		return c.eitherSide(stmt, err)
	}
	if err != nil {
		c.blameVerb(err)
		return nil, err
	}
	return stmt, nil
}

// eitherSide reads a command with `side S` again, with Side as a name, and keeps each reading that makes sense.
func (c *clause) eitherSide(stmt Stmt, err *Error) (Stmt, *Error) {
	again := c.afresh()
	again.sideIsName = true
	named, _ := again.parse()
	switch {
	case named == nil && err != nil:
		return nil, err
	case err != nil:
		copy(c.tokens, again.tokens)
		return named, nil
	case named != nil:
		stmt.(*Command).IfNamedSide = named.(*Command)
	}
	return stmt, nil
}

// attempt returns the fault that stops a reading, or nil.
func attempt(reading func()) (err *Error) {
	defer func() {
		if fault := recover(); fault != nil {
			var ours bool
			if err, ours = fault.(*Error); !ours {
				panic(fault)
			}
		}
	}()
	reading()
	return nil
}

// readWith runs a grammar over the clause, and notes where it stopped.
func readWith[Rule any](c *clause, grammar *participle.Parser[Rule]) (rule *Rule) {
	rule, c.stop, c.whole = read(grammar, c.room.feed.load(c.tokens))
	return rule
}

func (c *clause) anyStatement() Stmt {
	switch {
	case c.within == inTable:
		return c.row()
	case c.within == inLike:
		return c.defaults()
	case c.within == inKind || c.startsDeclaration():
		return c.declaration()
	case c.isSheet():
		return c.sheet()
	}
	isCommand := c.classifyHead()
	c.classifyValues(isCommand)
	if !isCommand && c.isUnknown() {
		c.skipWording()
	}
	return c.statement(readWith(c, statementGrammar()))
}

// isUnknown reports whether a statement that is no command is sure to be none of the others either.
func (c *clause) isUnknown() bool {
	return c.mode&Prompt == 0 && c.at(0).class != controlClass && !c.callsAt(0) && !c.isAssignment()
}

// endsAt reports anything that is left over from the token at i on.
func (c *clause) endsAt(i int) {
	if c.at(i).is("{") {
		c.fail(c.spanAt(i), "this statement takes no block; a block's `{` goes on the line of its if, plan or the like")
	}
	if i < len(c.tokens) {
		c.syntaxError(i)
	}
}

// requireWhole reports the place where the grammar stopped in the middle of a rule.
func (c *clause) requireWhole() {
	if !c.whole {
		c.syntaxError(c.stop)
	}
}

func (c *clause) statement(rule *statementRule) Stmt {
	switch {
	case rule.Command != nil && c.at(0).is("given"):
		return c.given(rule.Command)
	case rule.Command != nil:
		return c.command(rule.Command)
	case rule.Inquiry != nil:
		return c.inquiry(rule.Inquiry)
	case rule.Sentence.isAction():
		return c.action(rule.Sentence)
	case c.at(0).class == controlClass:
		return c.control(rule)
	case c.isAssignment():
		return c.assignment(rule.Sentence)
	}
	c.refuseOtherChanges()
	return c.bare(rule.Sentence)
}

func (c *clause) command(rule *commandRule) *Command {
	return c.commandOf(c.words.Keyword(c.token(rule.Keyword).Key), rule)
}

func (c *clause) commandOf(form *Form, rule *commandRule) *Command {
	keyword := c.use(rule.Keyword, KeywordRole)
	if rule.Brace != nil {
		c.stop = indexOf(rule.Brace)
	}
	b := c.newBinder(form, keyword)
	b.cmd.Defaults = c.within == inLike
	cmd := b.bind(rule.Items)
	if rule.Brace != nil && form.Block {
		c.stop++
	}
	return cmd
}

func (rule *sentenceRule) isAction() bool {
	return rule != nil && (rule.Verb != nil || rule.Several != nil && rule.Several.Verb != nil)
}

func (c *clause) action(sentence *sentenceRule) *Command {
	rule := severalRule{Verb: sentence.Verb, Items: sentence.Items}
	if sentence.Several != nil {
		rule = *sentence.Several
	}
	verb := c.token(rule.Verb)
	b := c.newBinder(c.words.Verb(verb.Key), verb)
	b.actor(sentence.Subject)
	for _, other := range rule.Others {
		b.actor(other)
	}
	verb.Role = VerbRole
	return b.bind(rule.Items)
}

func (c *clause) inquiry(rule *inquiryRule) *Command {
	keyword := c.use(rule.Keyword, KeywordRole)
	cmd := &Command{Form: c.words.keywords[keyword.Key], Word: keyword.Span}
	if rule.Command != nil {
		cmd.Action = c.command(rule.Command)
		return cmd
	}
	if !rule.Action.isAction() {
		c.syntaxError(c.stop)
	}
	cmd.Action = c.action(rule.Action)
	return cmd
}

// control makes one of the grammar's own statements.
func (c *clause) control(rule *statementRule) Stmt {
	c.requireWhole()
	switch {
	case rule.Let != nil:
		return &Assign{Declares: Let, Var: c.variable(rule.Let.Var), Value: c.expr(&rule.Let.Value)}
	case rule.Param != nil:
		return &Assign{Declares: Param, Var: c.variable(rule.Param.Var), Value: c.expr(&rule.Param.Value)}
	case rule.If != nil:
		return &If{Arms: []Arm{{Cond: c.expr(rule.If)}}}
	case rule.Else != nil:
		return &If{Arms: []Arm{{Cond: c.expr(rule.Else.Cond)}}}
	case rule.While != nil:
		return &Control{Flow: While, Value: c.expr(rule.While)}
	case rule.Repeat != nil:
		return &Control{Flow: Repeat, Value: c.expr(rule.Repeat)}
	case rule.For != nil:
		return c.forLoop(rule.For)
	case rule.Break:
		return &Control{Flow: Break}
	case rule.Continue:
		return &Control{Flow: Continue}
	case rule.Define != nil:
		return c.define(rule.Define)
	case rule.Return != nil:
		return &Control{Flow: Return, Value: c.expr(rule.Return.Value)}
	case rule.When != nil:
		return &Control{Flow: When, Value: c.expr(rule.When)}
	case rule.EveryRound:
		return &Control{Flow: EveryRound}
	}
	return &Control{Flow: ExpectError}
}

// isAssignment reports whether a variable, a property or an item comes first, and then an equals sign.
func (c *clause) isAssignment() bool {
	end := c.endOfOperand(0)
	hasStep := c.at(end-1).is("]") || c.at(end-2).is(".")
	return c.at(end).assigns() && (c.at(0).Kind == Variable || hasStep)
}

var changes = map[string]Change{"=": Becomes, "+=": Gains, "-=": Loses}

func (c *clause) assignment(rule *sentenceRule) *Assign {
	c.usage = controlSyntax["let"]
	c.requireWhole()
	if rule == nil || rule.Equals == nil || rule.Subject.Value == nil {
		c.syntaxError(c.stop)
	}
	assign := &Assign{Change: changes[c.token(rule.Equals).Key]}
	switch target := c.expr(rule.Subject.Value).(type) {
	case *Var:
		assign.Var = target
	case *Property:
		assign.Property = target
	default:
		c.fail(target.Pos(), "a list never changes; put a new list in its variable instead")
	}
	assign.Value = c.expr(rule.Value)
	return assign
}

// The grammar's own statements that take real dice are bound like commands.
var (
	givenForm = &Form{Word: "given", Syntax: freeSyntax["given"], Block: true, Parts: []Part{{
		Slots: []Slot{{Key: Rolls, Type: RealDice, Hint: "ROLL", answers: true}}, Required: true, List: true,
	}}}
	rollsForm = &Form{Word: "rolls", Parts: []Part{{
		Slots: []Slot{{Key: Rolls, Type: RealDice, Hint: "ROLL"}}, Required: true, List: true,
	}}}
)

func (c *clause) given(rule *commandRule) *Given {
	return &Given{Rolls: c.commandOf(givenForm, rule).Args, Unbraced: rule.Brace == nil}
}

// rolled makes a statement of a call, or of a table's name, with its real dice.
func (c *clause) rolled(rule *sentenceRule) *Bare {
	bare := &Bare{X: c.expr(rule.Subject.Value)}
	if bare.X == nil {
		bare.X = c.atom(c.at(0))
	}
	b := c.newBinder(rollsForm, c.use(rule.Rolled.Word, OptionRole))
	bare.Rolls = b.bind(rule.Rolled.Faces).Args
	return bare
}

// bare makes a statement of a call or, at the prompt, of any expression.
func (c *clause) bare(rule *sentenceRule) *Bare {
	if rule != nil && rule.Rolled != nil {
		return c.rolled(rule)
	}
	atPrompt := c.mode&Prompt != 0
	if !c.callsAt(0) && !(atPrompt && c.looksLikeValue()) {
		c.unknownStatement()
	}
	if rule == nil || rule.Subject.Value == nil {
		c.syntaxError(0)
	}
	if rule.Equals != nil {
		c.stop = indexOf(rule.Equals)
	} else {
		c.requireWhole()
	}
	x := c.expr(rule.Subject.Value)
	if _, isCall := x.(*Call); !isCall && !atPrompt {
		c.unknownStatement()
	}
	return &Bare{X: x}
}

// looksLikeValue tells an expression from a mistyped command.
func (c *clause) looksLikeValue() bool {
	first := c.at(0)
	if len(c.tokens) == 1 {
		return c.builtInVerbAt(0) == nil
	}
	couldAct := first.Kind == Word || first.Kind == Quoted || first.Kind == Variable
	return !couldAct || first.is("not") || c.extendsValueAt(1)
}

func (c *clause) variable(name match) *Var {
	t := c.token(name)
	if t.Kind != Variable {
		c.failSurely(t.Span, "a variable's name starts with `$`", "; write "+c.usage)
	}
	return named(t)
}

func (c *clause) forLoop(rule *forRule) *For {
	loop := &For{Var: c.variable(rule.Var)}
	if rule.Side == nil {
		loop.Items = append([]Expr{c.expr(rule.First)}, c.exprs(rule.Rest)...)
		loop.To = c.expr(rule.To)
		return loop
	}
	loop.Side = c.side(rule.Side)
	return loop
}

// side makes an expression in which a bare word stands for itself.
func (c *clause) side(rule *exprRule) Expr {
	x := c.expr(rule)
	if name, ok := x.(*Name); ok {
		c.at(rule.First.start()).Role = TermRole
		return &Text{name.Span, name.Text}
	}
	return x
}

func (c *clause) define(rule *defineRule) *Define {
	name := c.use(rule.Name, FunctionRole)
	if name.Kind != Word {
		c.fail(name.Span, "a function's name is one word")
	}
	define := &Define{Name: named(name)}
	define.Params, define.Defaults = c.params(rule.Params)
	return define
}

func (c *clause) params(rules []paramRule) (params []*Var, defaults []Expr) {
	for _, rule := range rules {
		params = append(params, c.variable(rule.Var))
		defaults = append(defaults, c.expr(rule.Default))
	}
	return params, defaults
}
