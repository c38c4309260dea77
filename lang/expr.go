package lang

import (
	"slices"
	"strconv"

	plex "github.com/alecthomas/participle/v2/lexer"
)

// expr reads an expression.
func (c *clause) expr() Expr {
	// Most values are a lone number or name, which needs no trip through the grammar.
	if i := c.at; i < len(c.tokens) && typeOf(c.tokens, i) <= variableType && !c.goesOn(i+1) {
		c.at++
		return c.atom(&c.tokens[i])
	}
	return c.build(parseWith(c, grammar().expr))
}

// goesOn reports whether the token at i would extend an expression before it.
func (c *clause) goesOn(i int) bool {
	if i >= len(c.tokens) {
		return false
	}
	kind := typeOf(c.tokens, i)
	return kind == operatorType || kind == signType || c.tokens[i].is(".")
}

// builder applies precedence to a flat expression.
type builder struct {
	*clause
	operand  *operandRule
	prefixes []plex.Token // of operand, not yet used
	rest     []linkRule
}

func (c *clause) build(rule *exprRule) Expr {
	if rule == nil {
		return nil
	}
	b := builder{c, &rule.First, rule.First.Prefixes, rule.Rest}
	return b.level(0)
}

func (c *clause) buildAll(rules []exprRule) []Expr {
	exprs := make([]Expr, len(rules))
	for i := range rules {
		exprs[i] = c.build(&rules[i])
	}
	return exprs
}

// levels holds the first operator of each precedence, loosest first.
var levels = [...]Op{Or, And, Not, Equal, Plus, Times, Mod + 1}

func opOf(t *Token) Op { return Op(slices.Index(opNames, t.Key)) }

func (b *builder) level(n int) Expr {
	signs := n == len(levels)-1
	if len(b.prefixes) > 0 && (signs || levels[n] == Not && b.prefixes[0].Value == "not") {
		return b.prefixed(n)
	}
	if signs {
		return b.primary()
	}
	first := b.level(n + 1)
	var links []Link
	for len(b.rest) > 0 {
		t := b.token(b.rest[0].Op)
		op := opOf(t)
		if op < levels[n] || op >= levels[n+1] {
			break
		}
		if op.Compares() && links != nil {
			b.fail(t.Span, "comparisons do not chain: join two of them with `and`")
		}
		if t.Kind == Word {
			t.Role = KeywordRole
		} else if i := b.rest[0].Op.Pos.Offset; levels[n] == Plus && b.tokens[i-1].Kind == DiceWord && b.tokens[i+1].Kind == Number {
			t.Role = DiceSignRole
		}
		b.operand, b.prefixes, b.rest = &b.rest[0].X, b.rest[0].X.Prefixes, b.rest[1:]
		links = append(links, Link{t.Span, op, b.level(n + 1)})
	}
	if links == nil {
		return first
	}
	return &Chain{first.Pos().To(links[len(links)-1].X.Pos()), first, links}
}

func (b *builder) prefixed(n int) Expr {
	t := b.token(b.prefixes[0])
	op := opOf(t)
	if t.Role = SignRole; op == Not {
		t.Role = KeywordRole
	}
	if len(b.prefixes) > MaxDepth {
		b.fail(t.Span, tooDeep)
	} else if op == Not && levels[n] != Not {
		b.fail(t.Span, "`not` needs parentheses here")
	}
	b.prefixes = b.prefixes[1:]
	x := b.level(n)
	if number, ok := x.(*Int); ok && op == Minus {
		return &Int{t.To(number.Span), -number.Value}
	}
	return &Unary{t.To(x.Pos()), op, x}
}

func (b *builder) primary() (x Expr) {
	switch rule := b.operand; {
	case rule.Call != nil:
		name := b.token(rule.Call.Name)
		name.Role = FunctionRole
		x = &Call{name.To(b.token(rule.Call.Close).Span), named(name), b.buildAll(rule.Call.Args)}
	case rule.Group != nil:
		x = b.build(&rule.Group.X)
		span := b.token(rule.Group.Open).To(b.token(rule.Group.Close).Span)
		if tail := b.token(rule.Group.Dice); rule.Group.Dice.Type == tailType {
			notation, _ := scanDice(tail.Text, true)
			x = &Dice{span.To(tail.Span), notation, tail.Text, x}
		} else {
			x.(interface{ widen(Span) }).widen(span)
		}
	default:
		x = b.atom(b.token(rule.Atom))
	}
	for i := 1; i < len(b.operand.Properties); i += 2 {
		name := b.token(b.operand.Properties[i])
		switch name.Role = PropertyRole; {
		case i > 2*MaxDepth:
			b.fail(name.Span, tooDeep)
		case name.Kind == Number:
			b.fail(x.Pos().To(name.Span), "Fray has only whole numbers")
		case name.Kind != Word:
			b.fail(name.Span, "a property goes after the dot, as in Marines.size")
		}
		x = &Property{x.Pos().To(name.Span), x, named(name)}
	}
	return x
}

// widen takes in the parentheses around a node.
func (s *Span) widen(to Span) { *s = to }

func named(t *Token) *Var { return &Var{t.Span, t.Text, t.Key} }

func (c *clause) atom(t *Token) Expr {
	switch t.Kind {
	case Number:
		n, err := strconv.ParseInt(t.Text, 10, 64)
		if err != nil {
			c.fail(t.Span, "this number is too large: it would overflow 64 bits")
		}
		return &Int{t.Span, n}
	case DiceWord:
		notation, _ := scanDice(t.Text, false)
		return &Dice{Span: t.Span, Notation: notation, Word: t.Text}
	case Variable:
		return named(t)
	case Quoted:
		return c.quoted(t)
	}
	if expressionWords[t.Key] == reservedValue {
		if t.Role = KeywordRole; t.Key == "true" || t.Key == "false" {
			return &Bool{t.Span, t.Key == "true"}
		}
		return &State{t.Span, StateWord(slices.Index(StateWords, t.Key))}
	}
	if t.digitLed() {
		c.fail(t.Span, "%s is not a number or dice; dice are written like 2d6, and then ro<2 or rr1, !, kh3 and cs>=5 in that order", c.shown(t))
	}
	t.Role = NameRole
	return &Name{t.Span, t.Text}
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
		if piece.Tokens == nil {
			continue
		}
		inner := clause{source: c.source, tokens: piece.Tokens, end: t.End}
		if len(piece.Tokens) == 1 {
			c.fail(piece.Tokens[0].Span, `these braces are empty; write \{ for a plain brace`)
		}
		template.Parts = append(template.Parts, inner.expr())
		if inner.at != len(piece.Tokens)-1 {
			inner.unexpected()
		}
	}
	return template
}
