package lang

import (
	"slices"
	"strconv"
)

// expr reads an expression.
func (c *clause) expr() Expr {
	// Most values are a lone number or name, perhaps with a minus, which needs no trip through the grammar.
	start, last := c.at, c.at
	if c.peek().is("-") {
		last++
	}
	if last < len(c.tokens) && typeOf(c.tokens, last) == atomType && !c.goesOn(last+1) {
		return c.build(&loneOperand)
	}
	return c.buildFrom(start, parse[exprRule](c))
}

var loneOperand = exprRule{make([]operandRule, 1)}

// goesOn reports whether the token at i would extend an expression before it.
func (c *clause) goesOn(i int) bool {
	return i < len(c.tokens) && (typeOf(c.tokens, i) == operatorType || c.tokens[i].is("."))
}

// buildFrom builds the expression that rule matched from a token on.
func (c *clause) buildFrom(start int, rule *exprRule) Expr {
	end := c.at
	c.at = start
	x := c.build(rule)
	c.at = end
	return x
}

// builder applies precedence to a flat expression, moving the clause along its tokens.
type builder struct {
	*clause
	operands []operandRule
	prefixes int // before the present operand
}

func (c *clause) build(rule *exprRule) Expr {
	if rule == nil {
		return nil
	}
	b := builder{clause: c, operands: rule.Operands}
	return b.level(0)
}

// buildAll builds expressions that each have one token before them.
func (c *clause) buildAll(rules []exprRule) []Expr {
	exprs := make([]Expr, len(rules))
	for i := range rules {
		c.at++
		exprs[i] = c.build(&rules[i])
	}
	return exprs
}

// levels holds the first operator of each precedence, loosest first.
var levels = [...]Op{Or, And, Not, Equal, Plus, Times, Mod + 1}

func opOf(t *Token) Op { return Op(slices.Index(opNames, t.Key)) }

func (b *builder) level(n int) Expr {
	signs := n == len(levels)-1
	if t := b.peek(); t.is("not") && (signs || levels[n] == Not) || signs && (t.is("-") || t.is("+")) {
		return b.prefixed(n)
	} else if signs {
		return b.primary()
	}
	first := b.level(n + 1)
	var links []Link
	for len(b.operands) > 0 {
		t := b.peek()
		op := opOf(t)
		if op < levels[n] || op >= levels[n+1] {
			break
		}
		if op.Compares() && links != nil {
			b.fail(t.Span, "comparisons do not chain: join two of them with `and`")
		}
		if t.Kind == Word {
			t.Role = KeywordRole
		} else if levels[n] == Plus && b.tokens[b.at-1].Kind == DiceWord && b.tokens[b.at+1].Kind == Number {
			t.Role = DiceSignRole
		}
		b.at++
		links = append(links, Link{t.Span, op, b.level(n + 1)})
	}
	if links == nil {
		return first
	}
	return &Chain{first.Pos().To(links[len(links)-1].X.Pos()), first, links}
}

func (b *builder) prefixed(n int) Expr {
	t := b.take(SignRole)
	op := opOf(t)
	if b.prefixes++; op == Not {
		t.Role = KeywordRole
	}
	if b.prefixes > MaxDepth {
		b.fail(t.Span, tooDeep)
	} else if op == Not && levels[n] != Not {
		b.fail(t.Span, "`not` needs parentheses here")
	}
	x := b.level(n)
	if number, ok := x.(*Int); ok && op == Minus {
		return &Int{t.To(number.Span), -number.Value}
	}
	return &Unary{t.To(x.Pos()), op, x}
}

func (b *builder) primary() (x Expr) {
	rule, first := &b.operands[0], b.take(NoRole)
	switch b.operands, b.prefixes = b.operands[1:], 0; {
	case rule.Call != nil:
		first.Role = FunctionRole
		args := b.buildAll(rule.Call.Args)
		if len(args) == 0 {
			b.at++
		}
		x = &Call{first.To(b.take(NoRole).Span), named(first), args}
	case rule.Group != nil:
		x = b.build(&rule.Group.X)
		span := first.To(b.take(NoRole).Span)
		if tail := b.peek(); tail.Kind == DiceTail {
			notation, _ := scanDice(tail.Text, true)
			x = &Dice{span.To(b.take(NoRole).Span), notation, tail.Text, x}
		} else {
			x.(interface{ widen(Span) }).widen(span)
		}
	default:
		x = b.atom(first)
	}
	for depth := 0; b.accept("."); depth++ {
		switch name := b.take(PropertyRole); {
		case depth > MaxDepth:
			b.fail(name.Span, tooDeep)
		case name.Kind == Number:
			b.fail(x.Pos().To(name.Span), "Fray has only whole numbers")
		case name.Kind != Word:
			b.fail(name.Span, "a property goes after the dot, as in Marines.size")
		default:
			x = &Property{x.Pos().To(name.Span), x, named(name)}
		}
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
