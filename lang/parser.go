package lang

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Script is a parsed Source. A statement with a syntax error is there as a Broken.
type Script struct {
	Source *Source
	Stmts  []Stmt
	Errors Errors
	Tokens []Token // with KeepTokens: every one, with its Role
}

// Mode changes what Parse accepts and keeps.
type Mode uint8

const (
	Prompt     Mode = 1 << iota // an entry in the REPL, which may be a bare expression
	KeepTokens                  // for formatting and highlighting
)

// Parse reads a whole script, and reports every syntax error in it.
func Parse(source *Source, mode Mode) *Script {
	p := parser{Script: &Script{Source: source}, mode: mode, lexer: lexer{text: source.Text}}
	if p.checkText() {
		p.Stmts, _ = p.statements(nil)
	}
	return p.Script
}

// Incomplete reports whether the script stops in the middle of a block or a statement.
func (s *Script) Incomplete() bool {
	return slices.ContainsFunc(s.Errors, func(e *Error) bool { return e.Incomplete })
}

// parser cuts tokens into clauses, and builds blocks from them.
type parser struct {
	*Script
	mode    Mode
	lexer   lexer
	buffer  []Token
	args    []Arg
	kept    []int // with KeepTokens: where in Tokens each of buffer is
	closing *Token
	depth   int
	stopped bool
}

func (p *parser) report(at Span, message string) *Error {
	e := &Error{Place: Place{p.Source, at}, Message: message}
	p.record(e)
	return e
}

func (p *parser) record(e *Error) {
	if !p.stopped {
		p.Errors = append(p.Errors, e)
		p.stopped = len(p.Errors) >= MaxErrors || e.Message == tooDeep || e.Message == tooLong
	}
}

func (p *parser) checkText() bool {
	text := p.Source.Text
	nul := strings.IndexByte(text, 0)
	switch {
	case len(text) > MaxSource:
		p.report(Span{}, "this script is too large: the limit is 8 MB of source")
	case strings.HasPrefix(text, `{\rtf`) || strings.HasPrefix(text, "PK\x03\x04") || strings.HasPrefix(text, "%PDF"):
		p.report(Span{}, "this is a word processor's document, not plain text: save it as plain text, in UTF-8")
	case nul >= 0:
		p.report(Span{int32(nul), int32(nul)}, "this is not text: it holds a NUL byte, as binary files and UTF-16 with no byte-order mark do; save it as UTF-8")
	case !utf8.ValidString(text):
		at := 0
		for r, size := utf8.DecodeRuneInString(text); r != utf8.RuneError || size > 1; r, size = utf8.DecodeRuneInString(text[at:]) {
			at += size
		}
		p.report(Span{int32(at), int32(at)}, "this is not UTF-8 text: the file may be in an older encoding such as Windows-1252; save it as UTF-8")
	}
	return len(p.Errors) == 0
}

// read fills the buffer with the next clause, and reports whether any text is left after it.
// A closing brace that ends the clause is left in p.closing.
func (p *parser) read() (more bool) {
	p.buffer, p.kept, p.lexer.depth, p.lexer.inside = p.buffer[:0], p.kept[:0], 0, 0
	var first struct { // the first line break inside parentheses, to go back to if they never close
		at, tokens, kept int
	}
	for joined := false; ; {
		t := p.lexer.next()
		if p.mode&KeepTokens != 0 && t.Kind != EOF {
			p.Tokens = append(p.Tokens, t)
		}
		inParens := p.lexer.depth > 0
		if inParens && (t.Kind == EOF || t.is(";") || t.is("{") || t.is("}")) {
			p.unclosed(t.Kind == EOF)
			if first.at > 0 && p.mode&Prompt == 0 {
				p.lexer.at, p.buffer, p.Tokens = first.at, p.buffer[:first.tokens], p.Tokens[:first.kept]
				p.kept = p.kept[:min(len(p.kept), first.tokens)]
				return true
			}
		}
		switch {
		case t.Kind == EOF:
			if joined && !inParens {
				p.report(Span{t.Start, t.Start}, "this statement goes on, but nothing follows it").Incomplete = true
			}
			return false
		case t.Kind == Comment:
		case t.Kind == Continuation:
			joined = true
		case t.Kind == Newline && inParens:
			if first.at == 0 {
				first.at, first.tokens, first.kept = p.lexer.at, len(p.buffer), len(p.Tokens)
			}
		case t.Kind == Newline && joined:
		case t.Kind == Newline || t.is(";"):
			return true
		case t.is("}"):
			p.closing = new(t)
			return true
		case t.Kind == Bad && t.Text == tooDeep:
			p.report(t.Span, tooDeep)
			return false
		case len(p.buffer) >= maxTokens:
			p.report(t.Span, tooLong)
			return false
		default:
			if !inParens {
				first.at = 0
			}
			joined, p.buffer = t.is(","), append(p.buffer, t)
			if p.mode&KeepTokens != 0 {
				p.kept = append(p.kept, len(p.Tokens)-1)
			}
			if t.is("{") {
				return true
			}
		}
	}
}

// unclosed reports the outermost parenthesis that is still open.
func (p *parser) unclosed(atEnd bool) {
	opener, depth := 0, 0
	for i := range p.buffer {
		if p.buffer[i].is("(") {
			if depth++; depth == 1 {
				opener = i
			}
		} else if p.buffer[i].is(")") {
			depth = max(0, depth-1)
		}
	}
	p.report(p.buffer[opener].Span, "this `(` is never closed").Incomplete = atEnd
}

// statements reads up to the brace that closes opener, or with no opener to the end.
func (p *parser) statements(opener *Span) (stmts []Stmt, end int32) {
	for more := true; more && !p.stopped; {
		faults := len(p.Errors)
		if more = p.read(); len(p.buffer) > 0 && !p.stopped {
			stmts = p.statement(stmts, len(p.Errors) > faults)
		}
		if closing := p.closing; closing != nil {
			if p.closing = nil; opener != nil {
				return stmts, closing.End
			}
			p.report(closing.Span, "this `}` closes nothing")
		}
	}
	if opener != nil {
		p.report(*opener, "this `{` is never closed").Incomplete = true
	}
	return stmts, int32(len(p.Source.Text))
}

// statement parses the buffer, and any block that it opens, onto stmts.
func (p *parser) statement(stmts []Stmt, faulty bool) []Stmt {
	last := p.buffer[len(p.buffer)-1]
	span, isElse := p.buffer[0].To(last.Span), p.buffer[0].is("else")
	c := clause{source: p.Source, tokens: p.buffer, end: last.End, spare: &p.args}
	stmt, body, err := c.parse(p.mode)
	if err != nil {
		broken := &Broken{Span: span}
		for _, t := range p.buffer[:min(len(p.buffer), 64)] {
			broken.Mentions = append(broken.Mentions, Fold(t.Text))
		}
		if stmt, body = broken, &broken.Body; !faulty {
			p.record(err)
		}
	}
	for i, at := range p.kept {
		p.Tokens[at] = p.buffer[i]
	}
	if last.is("{") {
		if p.depth++; p.depth > MaxDepth {
			p.report(last.Span, tooDeep)
		}
		inner, end := p.statements(&last.Span)
		p.depth--
		*body, span.End = &Block{Span{last.Start, end}, inner}, end
	}
	stmt.(interface{ widen(Span) }).widen(span)
	arm, isArm := stmt.(*If)
	if !isArm || !isElse {
		return append(stmts, stmt)
	}
	if n := len(stmts); n > 0 {
		if chain, ok := stmts[n-1].(*If); ok && chain.Arms[len(chain.Arms)-1].Cond != nil {
			chain.Arms, chain.End = append(chain.Arms, arm.Arms[0]), span.End
			return stmts
		} else if _, ok := stmts[n-1].(*Broken); ok {
			return stmts
		}
	}
	p.report(Span{span.Start, span.Start + 4}, "this `else` follows no `if` block")
	return stmts
}
