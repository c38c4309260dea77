package lang

import (
	"slices"
	"strconv"
)

// expr makes the tree of an expression, or nil if the rule was left out.
func (c *clause) expr(rule *exprRule) Expr {
	if rule == nil {
		return nil
	}
	r := ranker{clause: c, links: rule.Links}
	r.moveTo(&rule.First)
	x := r.ifElse(0)
	if len(r.links) > 0 {
		r.strayLink()
	}
	return x
}

func (c *clause) exprs(rules []exprRule) []Expr {
	exprs := make([]Expr, len(rules))
	for i := range rules {
		exprs[i] = c.expr(&rules[i])
	}
	return exprs
}

// levels holds the first operator of each precedence, loosest first.
var levels = [...]Op{Or, And, Not, Equal, Plus, Times, Mod + 1}

const signLevel = len(levels) - 1

func opOf(t *Token) Op {
	if t.is("x") {
		return Times
	}
	return Op(slices.Index(opNames, t.Key))
}

func (op Op) isArithmetic() bool { return Plus <= op && op <= Mod }

// ranker applies precedence to a flat expression.
type ranker struct {
	*clause
	operand  *operandRule
	prefixes match      // of operand, that are still to be applied
	applied  int        // how many have been
	links    []linkRule // after operand
}

func (r *ranker) moveTo(operand *operandRule) {
	r.operand = operand
	r.prefixes = operand.Prefixes
	r.applied = 0
	if operand.Prefixed != nil {
		r.operand = operand.Prefixed
	}
}

// accept moves past the next operator if it is that one, and returns it, or else nil.
func (r *ranker) accept(key string) *Token {
	if len(r.links) == 0 || !r.token(r.links[0].Operator).is(key) {
		return nil
	}
	return r.advance()
}

// advance moves past the next operator.
func (r *ranker) advance() *Token {
	link := &r.links[0]
	r.links = r.links[1:]
	r.moveTo(&link.Operand)
	return r.use(link.Operator, r.operatorRole(indexOf(link.Operator)))
}

func (r *ranker) strayLink() {
	t := r.token(r.links[0].Operator)
	if t.is("else") {
		r.fail(t.Span, "this `else` follows no `if`; write VALUE if CONDITION else OTHER")
	}
	r.fail(t.Span, "unexpected %s", r.shown(t))
}

// ifElse makes `A if C else B`, or what binds more tightly.
func (r *ranker) ifElse(depth int) Expr {
	then := r.level(0)
	word := r.accept("if")
	if word == nil {
		return then
	}
	if depth > MaxDepth {
		r.fail(word.Span, tooDeep)
	}
	cond := r.level(0)
	if r.accept("else") == nil {
		r.fail(word.Span, "this `if` needs an `else` on its line: write VALUE if CONDITION else OTHER, or if CONDITION { ... }")
	}
	otherwise := r.ifElse(depth + 1)
	return &IfElse{then.Pos().To(otherwise.Pos()), then, cond, otherwise}
}

// level makes as much of the expression as binds at least as tightly as levels[n].
func (r *ranker) level(n int) Expr {
	if len(r.prefixes) > 0 && (n == signLevel || levels[n] == Not && r.token(r.prefixes).is("not")) {
		return r.prefixed(n)
	}
	if n == signLevel {
		return r.steps(r.primary(r.operand), r.operand.Steps)
	}
	first := r.level(n + 1)
	var links []Link
	for len(r.links) > 0 {
		operator := r.token(r.links[0].Operator)
		op := opOf(operator)
		if op < levels[n] || op >= levels[n+1] {
			break
		}
		if levels[n] == Equal && links != nil {
			r.fail(operator.Span, "comparisons do not chain: join two of them with `and`")
		}
		r.advance()
		x := r.level(n + 1)
		if op == In && r.accept("..") != nil {
			to := r.level(n + 1)
			x = &Range{x.Pos().To(to.Pos()), x, to}
		}
		links = append(links, Link{operator.Span, op, x})
	}
	if links == nil {
		return first
	}
	return &Chain{first.Pos().To(links[len(links)-1].X.Pos()), first, links}
}

func (c *clause) operatorRole(i int) Role {
	switch t := c.at(i); {
	case t.Kind == Word:
		return KeywordRole
	case t.isSign() && c.at(i-1).Kind == DiceWord && c.at(i+1).Kind == Number:
		return DiceSignRole
	}
	return NoRole
}

func (r *ranker) prefixed(n int) Expr {
	t := r.use(r.prefixes, SignRole)
	r.prefixes = r.prefixes[1:]
	r.applied++
	op := opOf(t)
	if op == Not {
		t.Role = KeywordRole
	}
	if r.applied > MaxDepth {
		r.fail(t.Span, tooDeep)
	}
	if op == Not && levels[n] != Not {
		r.fail(t.Span, "`not` needs parentheses here")
	}
	x := r.level(n)
	if number, ok := x.(*Int); ok && op == Minus {
		return &Int{t.To(number.Span), -number.Value}
	}
	return &Unary{t.To(x.Pos()), op, x}
}

// primary makes an operand without its prefixes, properties and items.
func (c *clause) primary(rule *operandRule) Expr {
	switch {
	case rule.Call != nil:
		return c.call(rule.Call)
	case rule.Group != nil:
		return c.group(rule.Group)
	case rule.List != nil:
		span := c.token(rule.List.Open).To(c.token(rule.List.Close).Span)
		return &List{span, c.exprs(rule.List.Items)}
	}
	return c.atom(c.token(rule.Atom))
}

func (c *clause) call(rule *callRule) *Call {
	name := c.use(rule.Name, FunctionRole)
	call := &Call{name.To(c.token(rule.Close).Span), named(name), c.exprs(rule.Args)}
	if rule.Dice != nil {
		c.syntaxError(indexOf(rule.Dice))
	}
	return call
}

func (c *clause) group(rule *groupRule) Expr {
	x := c.expr(rule.Value)
	open := c.token(rule.Open)
	if rule.Dice != nil {
		counted := c.dice(c.token(rule.Dice))
		counted.Start = open.Start
		counted.CountFrom = x
		return counted
	}
	widen(x, open.To(c.token(rule.Close).Span))
	return x
}

// steps applies properties and items to x.
func (c *clause) steps(x Expr, rules []stepRule) Expr {
	for depth, rule := range rules {
		if depth > MaxDepth {
			c.fail(x.Pos(), tooDeep)
		}
		if rule.Index != nil {
			x = &Item{x.Pos().To(c.token(rule.Close).Span), x, c.expr(rule.Index)}
			continue
		}
		name := c.use(rule.Property, PropertyRole)
		switch {
		case name.Kind == Number:
			c.fail(x.Pos().To(name.Span), "Fray has only whole numbers")
		case name.Kind != Word:
			c.fail(name.Span, noProperty)
		}
		x = &Property{x.Pos().To(name.Span), x, named(name)}
	}
	return x
}

// widen gives a node a span that takes in its parentheses or its block.
func widen(node Node, to Span) { node.(interface{ setSpan(Span) }).setSpan(to) }

func (s *Span) setSpan(to Span) { *s = to }

func named(t *Token) *Var { return &Var{t.Span, t.Text, t.Key} }

func (c *clause) atom(t *Token) Expr {
	switch t.Kind {
	case Number:
		return c.number(t.Span, t.Text)
	case DiceWord:
		return c.dice(t)
	case Variable:
		return named(t)
	case Quoted:
		return c.quoted(t)
	}
	if t.Key == "true" || t.Key == "false" {
		t.Role = KeywordRole
		return &Bool{t.Span, t.Key == "true"}
	}
	if word := slices.Index(StateWords, t.Key); word >= 0 {
		t.Role = KeywordRole
		return &State{t.Span, StateWord(word)}
	}
	if t.digitLed() {
		c.fail(t.Span, "%s is not a number or dice; %s", c.shown(t), diceOrder)
	}
	t.Role = NameRole
	return &Name{t.Span, t.Text}
}

const diceOrder = "dice are written like 2d6, and then ro<2 or rr1, ! or e>=9, kh3 and cs>=5 in that order"

func (c *clause) number(at Span, digits string) *Int {
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		c.fail(at, "this number is too large: it would overflow 64 bits")
	}
	return &Int{at, n}
}

func (c *clause) quoted(t *Token) Expr {
	if t.Pieces == nil {
		return &Text{t.Span, t.Text}
	}
	template := &Template{Span: t.Span}
	for _, piece := range t.Pieces {
		if piece.Text != "" {
			template.Parts = append(template.Parts, &Text{t.Span, piece.Text})
		}
		if piece.Tokens != nil {
			template.Parts = append(template.Parts, c.embedded(piece))
		}
	}
	return template
}

// embedded parses the expression of a piece of text or dice.
func (c *clause) embedded(piece Piece) Expr {
	closer := &piece.Tokens[len(piece.Tokens)-1]
	if len(piece.Tokens) == 1 && closer.is("}") {
		c.fail(closer.Span, `these braces are empty; write \{ for a plain brace`)
	}
	if len(piece.Tokens) == 1 {
		c.fail(closer.Span, "these parentheses are empty; dice take a number there, as in 1d($sides)")
	}
	inner := clause{words: c.words, source: c.source, tokens: piece.Tokens, end: closer.End}
	inner.unclassify() // a statement may be read twice
	return inner.upToCloser()
}

// upToCloser parses an expression that is all but the last token.
func (c *clause) upToCloser() Expr {
	c.classifyValues(false)
	c.room = rooms.Get().(*room) // the statement's own still holds what the grammar captured from it
	defer rooms.Put(c.room)
	rule := readWith(c, exprGrammar())
	c.requireWhole()
	x := c.expr(rule)
	if c.stop != len(c.tokens)-1 {
		c.unexpected(c.stop)
	}
	return x
}
