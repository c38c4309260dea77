package lang

import (
	"io"

	plex "github.com/alecthomas/participle/v2/lexer"
)

var classNames = map[string]plex.TokenType{
	"EOF":        plex.EOF,
	"Control":    plex.TokenType(controlClass),
	"Keyword":    plex.TokenType(keywordClass),
	"Inquiry":    plex.TokenType(inquiryClass),
	"Verb":       plex.TokenType(verbClass),
	"Word":       plex.TokenType(wordClass),
	"Mark":       plex.TokenType(markClass),
	"Atom":       plex.TokenType(atomClass),
	"Callee":     plex.TokenType(calleeClass),
	"DiceTail":   plex.TokenType(diceTailClass),
	"Operator":   plex.TokenType(operatorClass),
	"Prefix":     plex.TokenType(prefixClass),
	"Property":   plex.TokenType(propertyClass),
	"Step":       plex.TokenType(stepClass),
	"ActorComma": plex.TokenType(actorCommaClass),
	"LastComma":  plex.TokenType(lastCommaClass),
	"Dash":       plex.TokenType(dashClass),
}

// classes names the classes for Participle. The tokens come from our own lexer, through a feed.
type classes struct{}

func (classes) Symbols() map[string]plex.TokenType        { return classNames }
func (classes) Lex(string, io.Reader) (plex.Lexer, error) { return new(blanks), nil }

// feed hands statements to Participle. It fills one stream again and again,
// as making one for each would be a fifth of the cost of parsing.
type feed struct {
	stream *plex.PeekingLexer
	start  plex.Checkpoint
	room   int
}

// load returns a stream of classified tokens. It overwrites what the grammar captured from the one before.
func (f *feed) load(tokens []Token) *plex.PeekingLexer {
	if len(tokens) >= f.room {
		f.room = len(tokens) + len(tokens)/2 + 1
		f.stream, _ = plex.Upgrade(new(blanks(f.room))) // blanks have no errors
		f.start = f.stream.MakeCheckpoint()
	}
	f.stream.LoadCheckpoint(f.start)
	fed := f.stream.Range(0, plex.RawCursor(f.room))
	n := 0
	for i := range tokens {
		t := &tokens[i]
		if t.class == pathClass && tokens[i-1].class == pathClass {
			continue // a file name is one token
		}
		next := plex.Token{Type: plex.TokenType(t.class), Pos: plex.Position{Offset: i}}
		switch afterDot := i > 0 && tokens[i-1].class == stepClass && tokens[i-1].is("."); {
		case afterDot && t.class == atomClass:
			next.Type = plex.TokenType(propertyClass)
		case afterDot:
			next.Type = plex.TokenType(unclassed) // nothing else may stand there
		case t.class == pathClass:
			next.Type = plex.TokenType(markClass)
		case t.class == literalClass && (t.is(",") || t.is("?")):
			next.Type, next.Value = plex.TokenType(markClass), t.Key
		case t.class == literalClass || t.class == controlClass:
			next.Value = t.Key
		}
		fed[n] = next
		n++
	}
	fed[n] = plex.Token{Type: plex.EOF, Pos: plex.Position{Offset: len(tokens)}}
	return f.stream
}

// blanks is a lexer of so many empty tokens.
type blanks int

func (n *blanks) Next() (plex.Token, error) {
	if *n == 0 {
		return plex.Token{Type: plex.EOF}, nil
	}
	*n--
	return plex.Token{}, nil
}
