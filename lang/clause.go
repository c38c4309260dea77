package lang

import (
	"errors"
	"fmt"

	"github.com/alecthomas/participle/v2"
	plex "github.com/alecthomas/participle/v2/lexer"
)

// clause reads the tokens of one statement, up to and including any opening
// brace. A fault unwinds to the parser as a panic with an *Error.
type clause struct {
	source *Source
	tokens []Token
	at     int
	end    int32  // the offset just after the last token
	form   *Form  // once known
	spare  *[]Arg // room to gather a command's arguments in, so that it keeps no more than it needs
	stream *plex.PeekingLexer
	wants  *Wants // set when completing: what could come at the end
}

var noToken Token

func (c *clause) peekAt(i int) *Token {
	if i < len(c.tokens) {
		return &c.tokens[i]
	}
	return &noToken
}

func (c *clause) peek() *Token { return c.peekAt(c.at) }
func (c *clause) done() bool   { return c.at >= len(c.tokens) || c.peek().is("{") }

func (c *clause) take(role Role) *Token {
	t := &c.tokens[c.at]
	t.Role = role
	c.at++
	return t
}

func (c *clause) accept(symbol string) bool {
	found := c.peek().is(symbol)
	if found {
		c.at++
	}
	return found
}

// here returns the span of the next token, or of the clause's end.
func (c *clause) here() Span {
	if c.at < len(c.tokens) {
		return c.peek().Span
	}
	return Span{c.end, c.end}
}

func (c *clause) fail(at Span, format string, args ...any) {
	panic(&Error{Place: Place{c.source, at}, Message: fmt.Sprintf(format, args...)})
}

// shown returns a token as an error message quotes it.
func (c *clause) shown(t *Token) string {
	const longest = 40
	text := []rune(c.source.Text[t.Start:min(t.End, t.Start+4*longest)])
	if len(text) > longest {
		text = append(text[:longest], '…')
	}
	return "`" + string(text) + "`"
}

// checkToken reports the next token if the lexer found fault with it.
func (c *clause) checkToken() {
	if t := c.peek(); t.Kind == Bad {
		c.fail(t.Span, "%s", t.Text)
	}
}

// unexpected reports the next token, or the lack of one, in a GM's words.
func (c *clause) unexpected() {
	c.checkToken()
	t, before := c.peek(), c.peekAt(max(0, c.at-1))
	usage := ""
	if c.form != nil {
		usage = "; write " + c.form.Usage()
	}
	switch wantsValue := c.at > 0 && typeOf(c.tokens, c.at-1) >= operatorType && !before.is(")"); {
	case t.is("="):
		c.fail(t.Span, "`=` sets a variable, as in `let $x = 1`; to compare, write `==`")
	case t.is("-") && t.Tight && before.Kind == Word:
		c.fail(t.Span, "a name with a hyphen needs double quotes")
	case before.is(".") && t.Kind != Number:
		c.fail(c.here(), "a property goes after the dot, as in Marines.size")
	case t.is("(") && before.Kind == Word:
		c.fail(t.Span, "unexpected `(`: a call has no space before its parenthesis")
	case t.Kind == DiceWord && before.is(")"):
		c.fail(t.Span, "unexpected %s: dice follow their count with no space, as in ($n)d6", c.shown(t))
	case wantsValue:
		c.fail(c.here(), "a value is missing after %s", c.shown(before))
	case t.Kind == EOF || t.is("{") || t.is("}"):
		c.fail(c.here(), "this statement is not complete%s", usage)
	}
	c.fail(t.Span, "unexpected %s%s", c.shown(t), usage)
}

// parse runs one rule of the grammar from the clause's position, and moves past what it read.
func parse[Rule any](c *clause) *Rule {
	if c.stream == nil {
		c.stream, _ = plex.Upgrade(&feed{tokens: c.tokens, at: c.at}) // a feed has no errors
	}
	for c.stream.Peek().Pos.Offset < c.at {
		c.stream.Next()
	}
	rule, err := production[Rule]().ParseFromLexer(c.stream, allowTrailing)
	c.at = c.stream.Peek().Pos.Offset
	if err != nil {
		if fault, ok := errors.AsType[participle.Error](err); ok {
			c.at = max(c.at, fault.Position().Offset)
		}
		c.wantValue()
		c.unexpected()
	}
	return rule
}

var allowTrailing = participle.AllowTrailing(true)

func (c *clause) token(t plex.Token) *Token { return &c.tokens[t.Pos.Offset] }
