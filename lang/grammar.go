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

type clauseRule struct {
	Assign *assignRule `parser:"  @@"`
	Arm    *armRule    `parser:"| @@"`
	Loop   *loopRule   `parser:"| @@"`
	For    *forRule    `parser:"| @@"`
	Define *defineRule `parser:"| @@"`
	Every  bool        `parser:"| @('every' 'round' '{')"`
	Trial  bool        `parser:"| @('expect' 'error' '{')"`
	Break  bool        `parser:"| @'break'"`
	Return *returnRule `parser:"| @@"`
}

type assignRule struct {
	Keyword string     `parser:"@('let' | 'param')?"`
	Var     plex.Token `parser:"@Variable '='"`
	Value   exprRule   `parser:"@@"`
}

type armRule struct {
	Cond *exprRule `parser:"('if' @@ | 'else' ('if' @@)?) '{'"`
}

type loopRule struct {
	Keyword string   `parser:"@('while' | 'repeat' | 'when')"`
	Value   exprRule `parser:"@@ '{'"`
}

type forRule struct {
	Var   plex.Token `parser:"'for' @Variable 'in'"`
	Side  *exprRule  `parser:"( 'side' @@"`
	First *exprRule  `parser:"| @@"`
	To    *exprRule  `parser:"  ( '..' @@"`
	Rest  []exprRule `parser:"  | (',' @@)+ )? ) '{'"`
}

type defineRule struct {
	Name   plex.Token   `parser:"'define' @(Callee | Atom)"`
	Params []plex.Token `parser:"'(' @(Variable (',' Variable)*)? ')' '{'"`
}

type returnRule struct {
	Value *exprRule `parser:"'return' @@?"`
}

// exprRule is flat; precedence is applied as the AST is built.
type exprRule struct {
	First operandRule `parser:"@@"`
	Rest  []linkRule  `parser:"@@*"`
}

type linkRule struct {
	Op plex.Token  `parser:"@(Operator | Sign)"`
	X  operandRule `parser:"@@"`
}

type operandRule struct {
	Prefixes   []plex.Token `parser:"@((Sign | 'not')+)?"`
	Atom       plex.Token   `parser:"( @(Atom | Variable)"`
	Call       *callRule    `parser:"| @@"`
	Group      *groupRule   `parser:"| @@ )"`
	Properties []plex.Token `parser:"@(('.' Atom)+)?"`
}

type callRule struct {
	Name  plex.Token `parser:"@Callee '('"`
	Args  []exprRule `parser:"(@@ (',' @@)*)?"`
	Close plex.Token `parser:"@')'"`
}

type groupRule struct {
	Open  plex.Token `parser:"@'('"`
	X     exprRule   `parser:"@@"`
	Close plex.Token `parser:"@')'"`
	Dice  plex.Token `parser:"@Tail?"`
}

// The token types that the grammar tells apart.
const (
	atomType plex.TokenType = iota + 1
	variableType
	calleeType
	tailType
	operatorType
	signType
	otherType
)

// tokenTypes names the types for Participle. Tokens come from our own lexer, through feed.
type tokenTypes struct{}

func (tokenTypes) Symbols() map[string]plex.TokenType {
	return map[string]plex.TokenType{"EOF": plex.EOF, "Atom": atomType, "Variable": variableType, "Callee": calleeType,
		"Tail": tailType, "Operator": operatorType, "Sign": signType, "Other": otherType}
}

func (tokenTypes) Lex(string, io.Reader) (plex.Lexer, error) { return &feed{}, nil }

type parsers struct {
	clause *participle.Parser[clauseRule]
	expr   *participle.Parser[exprRule]
}

var grammar = sync.OnceValue(func() parsers {
	clause := participle.MustBuild[clauseRule](participle.Lexer(tokenTypes{}), participle.UseLookahead(0))
	expr, err := participle.ParserForProduction[exprRule](clause)
	if err != nil {
		panic(err)
	}
	return parsers{clause, expr}
})

// feed hands tokens to Participle, each with its index as its offset.
type feed struct {
	tokens []Token
	at     int
}

func (f *feed) Next() (plex.Token, error) {
	token := plex.Token{Type: plex.EOF, Pos: plex.Position{Offset: f.at}}
	if f.at < len(f.tokens) {
		if token.Type = typeOf(f.tokens, f.at); token.Type != variableType {
			token.Value = f.tokens[f.at].Key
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
	case Variable:
		return variableType
	case DiceTail:
		return tailType
	case Number, DiceWord, Quoted:
		return atomType
	case Word:
		switch kind := expressionWords[t.Key]; {
		case kind == reservedOperator:
			return operatorType
		case kind == reservedPrefix:
			return otherType
		case i+1 < len(tokens) && tokens[i+1].Tight && tokens[i+1].is("("):
			return calleeType
		}
		return atomType
	case Symbol:
		switch t.Key {
		case "+", "-":
			return signType
		case "*", "/", "==", "!=", "<", "<=", ">", ">=":
			return operatorType
		}
	}
	return otherType
}
