package lang

import (
	"slices"

	plex "github.com/alecthomas/participle/v2/lexer"
)

// parse reads the clause as a statement. If a block follows, it belongs in *body.
func (c *clause) parse(mode Mode) (stmt Stmt, body **Block, err *Error) {
	defer func() {
		if fault := recover(); fault != nil {
			var ours bool
			if err, ours = fault.(*Error); !ours {
				panic(fault)
			}
			c.blameVerb(err)
		}
	}()
	stmt, body = c.statement(mode)
	if c.at < len(c.tokens) {
		if c.peek().is("{") {
			c.fail(c.here(), "this statement takes no block; a block's `{` goes on the line of its if, plan or the like")
		}
		c.wantValue()
		c.unexpected()
	}
	return stmt, body, nil
}

// blameVerb explains a declaration that was read as an action because its name is a verb.
func (c *clause) blameVerb(err *Error) {
	if form := keywords[c.tokens[0].Key]; form != nil && form.Syntax == "" && c.form != nil && c.form.IsAction() && form.Word != "odds" && form.Word != "goons" {
		err.Span, err.Message = c.tokens[1].Span, c.shown(&c.tokens[1])+" is a verb, so it needs double quotes to be a name"
	}
}

func (c *clause) statement(mode Mode) (Stmt, **Block) {
	c.checkToken()
	first, second := &c.tokens[0], c.peekAt(1)
	var form *Form
	if first.Kind == Word {
		form = keywords[first.Key]
	}
	verb, calls := c.verbAt(1), typeOf(c.tokens, 0) == calleeType
	opensBlock := c.tokens[len(c.tokens)-1].is("{")
	switch {
	case verb != nil && !first.is("help") && !first.is("define") && (form == nil || len(c.tokens) < 3 || typeOf(c.tokens, 1) != calleeType):
		return c.command(verb), nil
	case first.Kind == Variable && second.is("="):
		return c.control(keywords["let"])
	case form != nil && (form.Syntax != "" && (!calls || opensBlock || form.Word == "return") || first.is("expect") && second.is("error") && opensBlock):
		return c.control(form)
	case form != nil && !calls && !(second.Tight && second.is(".")):
		cmd := c.command(form)
		if form.Block && c.accept("{") {
			return cmd, &cmd.Body
		}
		return cmd, nil
	case calls || mode&Prompt != 0 && (len(c.tokens) == 1 || first.Kind != Word && first.Kind != Quoted && first.Kind != Variable || c.goesOn(1) || first.is("not")):
		if first.Kind == Word && len(c.tokens) == 1 && verbs[first.Key] != nil {
			c.unknownStatement()
		}
		x := c.expr()
		if _, isCall := x.(*Call); isCall || mode&Prompt != 0 {
			return &Bare{X: x}, nil
		}
	}
	c.unknownStatement()
	return nil, nil
}

func (c *clause) unknownStatement() {
	first, second := &c.tokens[0], c.peekAt(1)
	keyword, keywordEdits := closest(first.Key, Words(false))
	verb, verbEdits := closest(second.Key, Words(true))
	switch {
	case first.is("{"):
		c.fail(first.Span, "a block's `{` goes on the line of its if, plan or the like")
	case second.Kind == Bad:
		c.fail(second.Span, "%s", second.Text)
	case first.Kind == Word && verbs[first.Key] != nil:
		c.fail(first.Span, "an action starts with who acts; write %s", verbs[first.Key].Usage())
	case second.is("=") && first.Kind == Word:
		c.fail(first.Span, "a variable starts with `$`, as in `let $%s = 1`", first.Text)
	case second.is(".") && c.peekAt(3).is("="):
		c.fail(first.Span, "to change a property, write set NAME PROPERTY VALUE")
	case second.is("down") || second.is("dead") || second.is("stunned") || second.is("standing"):
		c.fail(second.Span, "%s is not a verb; for a player, write set %s status %s", c.shown(second), Quote(first.Text), second.Key)
	case second.is("-") && second.Tight && c.verbAt(3) != nil:
		c.fail(second.Span, "a name with a hyphen needs double quotes")
	case first.Kind == Word && second.Kind == Word && c.verbAt(2) != nil && keyword == "":
		c.fail(first.To(second.Span), "a name of several words needs double quotes")
	case second.Kind == Word && verb != "" && (keyword == "" || first.Kind != Word || verbEdits <= keywordEdits):
		c.fail(second.Span, "unknown verb %s; did you mean %s?", c.shown(second), verb)
	case first.Kind == Word && keyword != "" && keyword != first.Key:
		c.fail(first.Span, "unknown statement %s; did you mean %s?", c.shown(first), keyword)
	case second.Kind == Word && !c.goesOn(1) && typeOf(c.tokens, 0) == atomType:
		c.fail(second.Span, "%s is not a statement, and %s is not a verb; the verbs are %s", c.shown(first), c.shown(second), List(slices.Collect(Words(true))))
	case first.Kind == Word && len(c.tokens) == 1:
		c.fail(first.Span, "unknown statement %s; a name needs a verb after it", c.shown(first))
	case second.is("(") && first.Kind == Word && !second.Tight:
		c.fail(second.Span, "unexpected `(`: a call has no space before its parenthesis")
	}
	c.fail(first.Span, "a statement starts with a keyword, or with a name and a verb; to see a value, put `say` or `roll` before it")
}

// control reads a statement that the grammar describes.
func (c *clause) control(form *Form) (Stmt, **Block) {
	c.form = form
	word := c.tokens[0].Key
	c.keywordAt(0)
	control := &Control{Flow: flows[form.Word]}
	switch form.Word {
	case "let", "param":
		rule, assign := parse[assignRule](c), &Assign{}
		if c.tokens[0].Kind == Word {
			assign.Declares = map[string]Declares{"let": Let, "param": Param}[word]
		}
		assign.Var, assign.Value = c.variable(rule.Var), c.buildFrom(rule.Var.Pos.Offset+2, &rule.Value)
		return assign, nil
	case "if":
		rule, start := parse[armRule](c), 1
		if word == "else" {
			c.keywordAt(start)
			start++
		}
		stmt := &If{Arms: []Arm{{Cond: c.buildFrom(start, rule.Cond)}}}
		return stmt, &stmt.Arms[0].Body
	case "for":
		loop := c.forLoop(parse[forRule](c))
		return loop, &loop.Body
	case "define":
		define := c.define(parse[defineRule](c))
		return define, &define.Body
	case "while", "repeat", "when":
		control.Value = c.buildFrom(1, &parse[loopRule](c).Value)
	case "return":
		control.Value = c.buildFrom(1, parse[plainRule](c).Value)
	default:
		parse[plainRule](c)
		c.keywordAt(1)
	}
	return control, &control.Body
}

var flows = map[string]Flow{"while": While, "repeat": Repeat, "when": When, "every": EveryRound, "expect": ExpectError, "break": Break, "return": Return}

func (c *clause) keywordAt(i int) {
	if c.peekAt(i).Kind == Word {
		c.tokens[i].Role = KeywordRole
	}
}

func (c *clause) variable(captured plex.Token) *Var {
	t := c.token(captured)
	if t.Kind != Variable {
		c.fail(t.Span, "a variable's name starts with `$`; write %s", c.form.Usage())
	}
	return named(t)
}

func (c *clause) forLoop(rule *forRule) *For {
	loop, end := &For{Var: c.variable(rule.Var)}, c.at
	c.keywordAt(2)
	if c.at = 3; rule.Side == nil {
		first := c.build(rule.First)
		loop.Items = append([]Expr{first}, c.buildAll(rule.Rest)...)
		loop.To = c.buildFrom(c.at+1, rule.To)
	} else {
		c.keywordAt(3)
		loop.Side = c.buildFrom(4, rule.Side)
		if name, ok := loop.Side.(*Name); ok {
			loop.Side, c.tokens[4].Role = &Text{name.Span, name.Text}, TermRole
		}
	}
	c.at = end
	return loop
}

func (c *clause) define(rule *defineRule) *Define {
	name := c.token(rule.Name)
	if name.Role = FunctionRole; name.Kind != Word {
		c.fail(name.Span, "a function's name is one word")
	}
	define := &Define{Name: named(name)}
	for i := 0; i < len(rule.Params); i += 2 {
		define.Params = append(define.Params, c.variable(rule.Params[i]))
	}
	return define
}
