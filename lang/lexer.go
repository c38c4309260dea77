package lang

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"fray/lang/spell"
	"fray/rules/dice"
)

// Kind is the lexical class of a Token.
type Kind uint8

const (
	EOF Kind = iota
	Word
	Number
	DiceWord
	DiceTail // dice that take their count from the parenthesis before them
	Quoted
	Variable
	Symbol
	Newline
	Continuation // a backslash that ends a line
	Comment
	Bad // Text says what is wrong
)

// Role is what the parser took a Token for.
type Role uint8

const (
	NoRole Role = iota
	KeywordRole
	VerbRole
	OptionRole
	NameRole     // of a combatant
	TermRole     // a weapon, skill, side or the like
	FunctionRole // called or defined
	PropertyRole
	SignRole     // a plus or minus that belongs to what follows
	DiceSignRole // the plus or minus of 3d6+1
	RawRole      // part of a path or of hex digits, and of no class of its own
	SuffixRole   // the plus of 8+
)

// Token is one word, number or symbol.
type Token struct {
	Span
	Kind   Kind
	Role   Role
	class  class
	Tight  bool   // it touches the token before it, on the same line
	Text   string // as it reads: accents composed, typographic forms made plain
	Key    string // Text folded, for words, variables and symbols
	Pieces []Piece
}

// Piece is a stretch of quoted text, and the tokens of the {expression} after it, if any.
// Dice with worked-out numbers are pieces too: 1d, and the (expression) after it.
type Piece struct {
	Text   string
	Tokens []Token // ends with the closing brace or parenthesis
}

func (t *Token) is(key string) bool { return t.Key == key && t.Kind != Variable }
func (t *Token) opens() bool        { return t.is("(") || t.is("[") }
func (t *Token) closes() bool       { return t.is(")") || t.is("]") }
func (t *Token) digitLed() bool     { return t.Text != "" && isDigit(t.Text[0]) }

type lexer struct {
	text    string
	at      int
	depth   int // of brackets and text within text, since the splitter began this statement
	squares int // how many of those are square
	inside  int // tokens within quoted text, since the splitter began this statement
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// digits counts those at the start of s.
func digits(s string) (n int) {
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

func isNewline(r rune) bool {
	return '\n' <= r && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// invisible characters come along with pasted text and mean nothing.
func invisible(r rune) bool {
	return r == '\u200b' || r == '\ufeff' || r == '\u00ad' || r == '\u2060' || r == '\u200e' || r == '\u200f'
}

func isBlank(r rune) bool { return r == ' ' || unicode.IsSpace(r) && !isNewline(r) || invisible(r) }

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || isDigit(byte(r)) || r == '_'
	}
	return unicode.In(r, unicode.L, unicode.M, unicode.Nd) || r == '\u200c' || r == '\u200d'
}

func isQuote(r rune) bool { return r == '"' || r == '“' || r == '”' || r == '„' }

// tidy makes pasted text mean what it looks like.
func tidy(s string) string {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return norm.NFC.String(strings.Map(func(r rune) rune {
				switch {
				case invisible(r):
					return -1
				case r == '’' || r == '‘':
					return '\''
				case unicode.Is(unicode.Zs, r):
					return ' '
				}
				return r
			}, s))
		}
	}
	return s
}

func (l *lexer) peek(at int) (rune, int) { return utf8.DecodeRuneInString(l.text[at:]) }

func (l *lexer) skip(while func(rune) bool) {
	for l.at < len(l.text) {
		r, size := l.peek(l.at)
		if !while(r) {
			return
		}
		l.at += size
	}
}

func (l *lexer) next() Token {
	before := l.at
	l.skip(isBlank)
	last, size := utf8.DecodeLastRuneInString(l.text[:before])
	t := Token{Tight: l.at == before && size > 0 && !isNewline(last)}
	t.Start = int32(l.at)
	if l.at < len(l.text) {
		l.scan(&t)
	}
	t.End = int32(l.at)
	return t
}

func (t *Token) spoil(format string, args ...any) {
	if t.Kind != Bad {
		t.Kind, t.Text, t.Key, t.Pieces = Bad, fmt.Sprintf(format, args...), "", nil
	}
}

func (l *lexer) scan(t *Token) {
	start := l.at
	r, size := l.peek(start)
	l.at += size
	switch {
	case isWordRune(r):
		l.at = start
		l.scanWord(t)
	case isNewline(r):
		if t.Kind = Newline; r == '\r' && strings.HasPrefix(l.text[l.at:], "\n") {
			l.at++
		}
	case r == '#':
		l.skip(func(r rune) bool { return !isNewline(r) })
		t.Kind, t.Text = Comment, l.text[start:l.at]
	case r == '$':
		l.skipWord()
		t.Kind, t.Text = Variable, tidy(l.text[start+1:l.at])
		if t.Key = spell.Fold(t.Text); t.Text == "" {
			t.spoil("`$` starts a variable, and needs a name straight after it")
		}
	case isQuote(r):
		l.scanQuoted(t, r)
	case r == '\\':
		rest := lexer{text: l.text, at: l.at}
		rest.skip(isBlank)
		if next, size := rest.peek(rest.at); size == 0 || next == '#' || isNewline(next) {
			t.Kind, t.Text = Continuation, `\`
		} else {
			t.spoil("`\\` carries a statement on to the next line, so it must end this one")
		}
	case r == '\x1b':
		l.skip(func(r rune) bool { return strings.ContainsRune("[0123456789;m", r) })
		t.spoil("this is a terminal's colour code; take it out, or copy the script again as plain text")
	default:
		l.scanSymbol(t, r, start)
	}
}

func (l *lexer) skipWord() {
	for {
		l.skip(isWordRune)
		r, size := l.peek(l.at)
		if after, _ := l.peek(l.at + size); r != '\'' && r != '’' && r != '\u00ad' || !unicode.IsLetter(after) {
			return
		}
		l.at += size
	}
}

// scanDice reads dice, and reports whether there were any.
func (l *lexer) scanDice(t *Token) bool {
	start := l.at
	first := l.text[start]
	if !isDigit(first) && first != 'd' && first != 'D' {
		return false
	}
	counted := t.Tight && l.text[start-1] == ')'
	kind := DiceWord
	if counted && !isDigit(first) {
		kind = DiceTail
	}
	if l.startsHoledDice(counted) {
		t.Kind = kind
		l.scanHoledDice(t, counted)
		return true
	}
	_, length := dice.Scan(l.text[start:], counted)
	if length == 0 {
		return false
	}
	l.at += length
	t.Kind, t.Text = kind, plainSymbols.Replace(l.text[start:l.at])
	return true
}

func (l *lexer) scanWord(t *Token) {
	if l.scanDice(t) {
		return
	}
	start := l.at
	l.skipWord()
	t.Kind, t.Text = Word, tidy(l.text[start:l.at])
	if t.Key = spell.Fold(t.Text); digits(t.Text) == len(t.Text) {
		t.Kind = Number
	}
}

var plainSymbols = strings.NewReplacer("−", "-", "–", "-", "—", "-", "‐", "-", "‑", "-", "×", "*", "÷", "/", "≥", ">=", "≤",
	"<=", "≠", "!=")

func (l *lexer) scanSymbol(t *Token, r rune, start int) {
	t.Kind, t.Text = Symbol, l.text[start:l.at]
	switch two := l.text[start:min(len(l.text), start+2)]; {
	case two == ".." && strings.HasPrefix(l.text[start:], "..."):
		t.Text, l.at = "...", start+3
	case two == "==" || two == "!=" || two == "<=" || two == ">=" || two == "..":
		t.Text, l.at = two, start+2
	case r == '(' || r == '[':
		if r == '[' {
			l.squares++
		}
		if l.depth++; l.depth > MaxDepth {
			t.spoil(tooDeep)
		}
	case r == ']' && l.squares > 0:
		l.squares--
		l.depth = max(0, l.depth-1)
	case r == ')':
		l.depth = max(0, l.depth-1)
	case strings.ContainsRune("]{},;.=<>+-*/?", r):
	case r == '\'' || r == '‘' || r == '’':
		t.spoil(`text goes in double quotes, as in "Space Marines"`)
	case r == '%':
		t.spoil("write `mod` for a remainder")
	case r == '&' || r == '|' || r == '!':
		t.spoil("write `and`, `or` and `not` as words, not `%c`", r)
	case plainSymbols.Replace(t.Text) != t.Text:
		t.Text = plainSymbols.Replace(t.Text)
	case r == '\x1b':
		t.spoil("this is a terminal's colour code, not part of a script: copy the text without its colours")
	case unicode.IsPrint(r):
		t.spoil("`%c` has no meaning here; a name that holds it needs double quotes", r)
	default:
		t.spoil("the invisible character %U has no meaning here", r)
	}
	if t.Kind == Symbol && (t.Text == "+" || t.Text == "-") && l.atLoneEquals() {
		t.Text += "="
		l.at++
	}
	if t.Kind == Symbol {
		t.Key = t.Text
	}
}

func (l *lexer) atLoneEquals() bool {
	rest := l.text[l.at:]
	return strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "==")
}

// scanQuoted reads quoted text. Within straight quotes, a pair of curly ones is part of the text.
func (l *lexer) scanQuoted(t *Token, opener rune) {
	var text strings.Builder
	var pieces []Piece
	t.Kind = Quoted
	for nested := 0; ; {
		r, size := l.peek(l.at)
		if size == 0 || isNewline(r) {
			t.spoil("this text has no closing quote on its line")
			return
		}
		l.at += size
		switch {
		case opener == '"' && r == '“':
			nested++
		case nested > 0 && r == '”':
			nested--
		case isQuote(r) && r != '„':
			if t.Kind == Bad {
				return
			}
			if t.Text = tidy(text.String()); pieces != nil {
				t.Pieces = append(pieces, Piece{Text: t.Text})
			}
			return
		case r == '\\':
			if r, size = l.peek(l.at); !isQuote(r) && r != '\\' && r != '{' && r != '}' {
				t.spoil(`in text, a backslash goes only before {, " or another backslash`)
				continue
			}
			if l.at += size; opener != '"' && isQuote(r) {
				r = '"'
			}
		case r == '{':
			tokens, ok := l.scanEmbedded(t)
			if !ok {
				l.skip(func(r rune) bool { return !isNewline(r) })
				return
			}
			pieces = append(pieces, Piece{tidy(text.String()), tokens})
			text.Reset()
			continue
		}
		text.WriteRune(r)
	}
}

// scanEmbedded reads an {expression} within the text t, up to its closing brace.
func (l *lexer) scanEmbedded(t *Token) (tokens []Token, ok bool) {
	defer func(depth int) { l.depth = depth }(l.depth)
	if l.depth++; l.depth > MaxDepth {
		t.spoil(tooDeep)
	}
	for t.Kind != Bad {
		inner := l.next()
		tokens = append(tokens, inner)
		switch l.inside++; {
		case inner.is("}"):
			return tokens, true
		case l.inside > maxTokens:
			t.spoil(tooLong)
		case inner.Kind == Bad && !isQuote(rune(l.text[inner.Start])), inner.Text == tooDeep, inner.Text == tooLong:
			t.spoil("%s", inner.Text)
		case inner.Kind == Bad || inner.Kind == EOF || inner.Kind == Newline || inner.Kind == Comment:
			l.at = int(inner.Start)
			t.spoil(`a { in this text is not closed; write \{ for a plain brace`)
		}
	}
	return nil, false
}

const (
	tooDeep = "nested too deep: the limit is 200 levels"
	tooLong = "this statement is too long: the limit is 100,000 words and symbols"
)
