package lang

import (
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	plex "github.com/alecthomas/participle/v2/lexer"
)

// This file is the Participle grammar of expressions and control flow. It is
// left-factored and read with no lookahead, so it never backtracks.
//
// It sees one clause at a time: the tokens up to a line's end, a semicolon or a
// brace. That way each faulty statement gets an error of its own, even in a block.

// The parser dispatches on a clause's first word, which is much quicker than
// trying each of these in turn.
type clauseRule struct {
	Assign *assignRule `parser:"  @@"`
	Arm    *armRule    `parser:"| @@"`
	Loop   *loopRule   `parser:"| @@"`
	For    *forRule    `parser:"| @@"`
	Define *defineRule `parser:"| @@"`
	Plain  *plainRule  `parser:"| @@"`
}

type assignRule struct {
	Var   plex.Token `parser:"'<declarer>'? @Atom '='"`
	Value exprRule   `parser:"@@"`
}

type armRule struct {
	Cond *exprRule `parser:"('if' @@ | 'else' ('if' @@)?) '{'"`
}

type loopRule struct {
	Value exprRule `parser:"('while' | 'repeat' | 'when') @@ '{'"`
}

type forRule struct {
	Var   plex.Token `parser:"'for' @Atom 'in'"`
	Side  *exprRule  `parser:"( 'side' @@"`
	First *exprRule  `parser:"| @@"`
	To    *exprRule  `parser:"  ( '..' @@"`
	Rest  []exprRule `parser:"  | (',' @@)+ )? ) '{'"`
}

type defineRule struct {
	Name   plex.Token   `parser:"'define' @(Callee | Atom)"`
	Params []plex.Token `parser:"'(' @(Atom (',' Atom)*)? ')' '{'"`
}

type plainRule struct {
	Value *exprRule `parser:"'return' @@? | 'break' | 'every' 'round' '{' | 'expect' 'error' '{'"`
}

// exprRule is flat; precedence is applied as the AST is built. Only the nesting
// is captured, as captures are costly: the builder walks the tokens beside the rules.
type exprRule struct {
	Operands []operandRule `parser:"@@ (Operator @@)*"`
}

type operandRule struct {
	Call  *callRule  `parser:"'<prefix>'* ( Atom | @@"`
	Group *groupRule `parser:"| @@ ) ('.' Atom)*"`
}

type callRule struct {
	Args []exprRule `parser:"Callee '(' (@@ (',' @@)*)? ')'"`
}

type groupRule struct {
	X exprRule `parser:"'(' @@ ')' Tail?"`
}

// The token types that the grammar tells apart.
const (
	atomType plex.TokenType = iota + 1
	calleeType
	tailType
	operatorType
	prefixType
	otherType
)

// tokenTypes names the types for Participle. Tokens come from our own lexer, through feed.
type tokenTypes struct{}

func (tokenTypes) Symbols() map[string]plex.TokenType {
	return map[string]plex.TokenType{"EOF": plex.EOF, "Atom": atomType, "Callee": calleeType,
		"Tail": tailType, "Operator": operatorType, "Other": otherType}
}

func (tokenTypes) Lex(string, io.Reader) (plex.Lexer, error) { return &feed{}, nil }

var grammar = sync.OnceValue(func() *participle.Parser[clauseRule] {
	return participle.MustBuild[clauseRule](participle.Lexer(tokenTypes{}), participle.UseLookahead(0))
})

// production returns the parser of one rule of the grammar.
func production[Rule any]() *participle.Parser[Rule] {
	parser, err := participle.ParserForProduction[Rule](grammar())
	if err != nil {
		panic(err)
	}
	return parser
}

// feed hands tokens to Participle, each with its index as its offset. Words that
// the grammar treats alike share a value, as each alternative that it tries costs an allocation.
type feed struct {
	tokens []Token
	at     int
}

func (f *feed) Next() (plex.Token, error) {
	token := plex.Token{Type: plex.EOF, Pos: plex.Position{Offset: f.at}}
	if f.at < len(f.tokens) {
		t := &f.tokens[f.at]
		if token.Type = typeOf(f.tokens, f.at); t.Kind != Variable {
			token.Value = t.Key
		}
		if token.Type == prefixType || t.is("-") || t.is("+") {
			token.Value = "<prefix>"
		} else if f.at == 0 && (t.is("let") || t.is("param")) {
			token.Value = "<declarer>"
		} else if next := f.at + 1; t.is("side") && next < len(f.tokens) && f.tokens[next].Kind == Symbol && !f.tokens[next].is("(") {
			token.Value = "" // someone named Side
		}
		f.at++
	}
	return token, nil
}

// reserved is what a word of expressions is.
type reserved uint8

const (
	notReserved reserved = iota
	reservedValue
	reservedOperator
	reservedPrefix
)

var expressionWords = map[string]reserved{
	"true": reservedValue, "false": reservedValue, "last": reservedValue, "round": reservedValue, "turn": reservedValue, "winner": reservedValue,
	"and": reservedOperator, "or": reservedOperator, "mod": reservedOperator, "not": reservedPrefix,
}

func typeOf(tokens []Token, i int) plex.TokenType {
	switch t := &tokens[i]; t.Kind {
	case DiceTail:
		return tailType
	case Number, DiceWord, Quoted, Variable:
		return atomType
	case Word:
		switch kind := expressionWords[t.Key]; {
		case kind == reservedOperator:
			return operatorType
		case kind == reservedPrefix:
			return prefixType
		case i+1 < len(tokens) && tokens[i+1].Tight && tokens[i+1].is("("):
			return calleeType
		}
		return atomType
	case Symbol:
		switch t.Key {
		case "+", "-", "*", "/", "==", "!=", "<", "<=", ">", ">=":
			return operatorType
		}
	}
	return otherType
}
