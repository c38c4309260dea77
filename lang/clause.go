package lang

import (
	"fmt"
	"slices"

	"fray/rules/dice"
)

// clause is one statement being parsed. A fault unwinds to parse as a panic with an *Error.
type clause struct {
	words  *Vocabulary
	source *Source
	mode   Mode
	within within
	tokens []Token
	end    int32 // the offset just after the last token
	room   *room
	wants  *Wants // set when completing: what could come at the end

	looseFrom int // from this token on, `in` and `if` are operators among a command's items; 0 for nowhere

	tookSide   bool // it was read with `side S`
	sideIsName bool // it is to be read without

	stop  int  // the first token that the grammar did not read
	whole bool // the grammar did not stop in the middle of a rule

	form      *Form  // of a command, once known
	usage     string // of one of the grammar's own statements
	declaring bool   // it is a declaration, or a line of a kind or a table

	guess     *guess // of its fault, if that has one
	diagnosis string // of its fault, if that holds whatever was meant
	explained bool   // its fault already gives the choices, so no Advice may pick one
	mendable  bool   // its fault is one that a script's verb or stat could mend
	hasty     bool   // such a fault may be left unworded
}

// within is the sort of block that a statement stands directly in.
type within uint8

const (
	inScript within = iota
	inKind
	inTable
	inLike // not a block: the statement is what follows a kind's `like`
)

// room is memory that one statement after another works in.
type room struct {
	feed  feed
	args  []Arg // where a command's arguments are gathered, so that it keeps no more than it needs
	terms [64]*dice.Term
}

// afresh returns the statement, with tokens of its own, to be read another way.
func (c *clause) afresh() *clause {
	again := &clause{words: c.words, source: c.source, mode: c.mode, tokens: slices.Clone(c.tokens), end: c.end, room: c.room}
	again.unclassify()
	for i := range again.tokens {
		again.tokens[i].Role = NoRole
	}
	return again
}

func (c *clause) unclassify() {
	for i := range c.tokens {
		c.tokens[i].class = unclassed
	}
}

var noToken Token

// at returns the token at an index, or an EOF outside the statement.
func (c *clause) at(i int) *Token {
	if 0 <= i && i < len(c.tokens) {
		return &c.tokens[i]
	}
	return &noToken
}

// spanAt returns the span of the token at i, or of the statement's end.
func (c *clause) spanAt(i int) Span {
	if i < len(c.tokens) {
		return c.tokens[i].Span
	}
	return Span{c.end, c.end}
}

// wordAt returns the folded word at i, or "".
func (c *clause) wordAt(i int) string {
	if t := c.at(i); t.Kind == Word {
		return t.Key
	}
	return ""
}

func (c *clause) keywordAt(i int) *Form     { return c.words.keywords[c.wordAt(i)] }
func (c *clause) builtInVerbAt(i int) *Form { return c.words.verbs[c.wordAt(i)] }
func (c *clause) verbAt(i int) *Form        { return c.words.Verb(c.wordAt(i)) }
func (c *clause) opensBlock() bool          { return c.at(len(c.tokens) - 1).is("{") }

func indexOf(t match) int { return t[0].Pos.Offset }

// token returns the Token that the grammar captured.
func (c *clause) token(t match) *Token { return &c.tokens[indexOf(t)] }

// use returns the Token that the grammar captured, and notes what it was taken for.
func (c *clause) use(t match, role Role) *Token {
	used := c.token(t)
	used.Role = role
	return used
}

func (c *clause) fault(at Span, format string, args ...any) *Error {
	return &Error{Place: Place{c.source, at}, Message: fmt.Sprintf(format, args...)}
}

func (c *clause) fail(at Span, format string, args ...any) { panic(c.fault(at, format, args...)) }

// unworded is the message of a fault that is likely never to be shown.
const unworded = "unworded"

// skipWording fails at once if the clause is hasty, as finding the best advice costs more than parsing.
func (c *clause) skipWording() {
	if c.hasty {
		panic(&Error{Message: unworded})
	}
}

// failSurely fails with a diagnosis that any Advice keeps, and advice of its own that it does not.
func (c *clause) failSurely(at Span, diagnosis, advice string) {
	c.diagnosis = diagnosis
	c.fail(at, "%s%s", diagnosis, advice)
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

// checkToken reports a token that the lexer found fault with.
func (c *clause) checkToken(t *Token) {
	if t.Kind == Bad {
		c.fail(t.Span, "%s", t.Text)
	}
}
