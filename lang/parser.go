package lang

import (
	"slices"
	"strings"
	"unicode/utf8"

	"fray/lang/spell"
)

// Script is a parsed Source. A statement with a syntax error is there as a Broken.
// One that a script's own words might make sense of is there as an Unbound, and is not among the Errors.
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
func (v *Vocabulary) Parse(source *Source, mode Mode) *Script {
	var tokens []Token
	script := v.parse(source, mode, func(c *cut, _ Stmt) {
		if mode&KeepTokens != 0 {
			tokens = c.appendAll(tokens)
		}
	})
	script.Tokens = tokens
	return script
}

// parse shows each statement's tokens to keep, in order, with the statement as it is without its block, or nil.
func (v *Vocabulary) parse(source *Source, mode Mode, keep func(*cut, Stmt)) *Script {
	p := parser{Script: &Script{Source: source}, reader: newReader(v, source, mode), keepTokens: keep}
	if p.checkText() {
		p.Stmts, _ = p.statements(nil)
	}
	return p.Script
}

// Incomplete reports whether the script stops in the middle of a block or a statement.
func (s *Script) Incomplete() bool {
	return slices.ContainsFunc(s.Errors, func(e *Error) bool { return e.Incomplete })
}

// parser gathers the reader's statements into blocks.
type parser struct {
	*Script
	reader     reader
	keepTokens func(*cut, Stmt)
	depth      int
	unbraced   bool // there has been a `given` with no block
	stopped    bool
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

// statements reads up to the brace that closes opener, or with no opener to the end.
func (p *parser) statements(opener *Span) (stmts []Stmt, end int32) {
	for !p.stopped {
		r := p.reader.next()
		last := r.end
		if r.fault != nil {
			r.fault.Source = p.Source
			p.record(r.fault)
		}
		if len(r.tokens) > 0 && !p.stopped {
			stmts = p.statement(stmts, r)
		} else {
			p.keepTokens(&r.cut, nil)
		}
		if last.Kind == EOF {
			break
		}
		if last.is("}") {
			if opener != nil {
				return p.joinGivens(stmts, false), last.End
			}
			p.report(last.Span, "this `}` closes nothing")
		}
	}
	if opener != nil {
		p.report(*opener, "this `{` is never closed").Incomplete = true
	}
	return p.joinGivens(stmts, true), int32(len(p.Source.Text))
}

// statement puts a statement, and any block that it opens, onto stmts.
func (p *parser) statement(stmts []Stmt, r *reading) []Stmt {
	last := r.tokens[len(r.tokens)-1]
	span := r.tokens[0].To(last.Span)
	isElse := r.tokens[0].is("else")
	lostDeclaration := r.err != nil && r.clause.declaring

	stmt := r.stmt
	if r.err != nil {
		stmt = p.faulty(r)
	}
	if given, ok := stmt.(*Given); ok && given.Unbraced {
		p.unbraced = true
	}
	widen(stmt, span)
	p.keepTokens(&r.cut, stmt)
	if last.is("{") {
		block := p.block(last.Span)
		if lostDeclaration {
			block.Stmts = nil // they have no meaning without their declaration
		}
		setBody(stmt, block)
		widen(stmt, span.To(block.Span))
	}
	if arm, ok := stmt.(*If); ok && isElse {
		p.joinElse(stmts, arm)
		return stmts
	}
	return append(stmts, stmt)
}

// faulty returns what stands for a statement that could not be read.
func (p *parser) faulty(r *reading) Stmt {
	if r.fault == nil {
		p.record(r.explain())
	}
	return &Broken{Mentions: mentions(r.tokens)}
}

func mentions(tokens []Token) (words []string) {
	const mostMentions = 64
	for _, t := range tokens[:min(len(tokens), mostMentions)] {
		words = append(words, spell.Fold(t.Text))
	}
	return words
}

// withinBlockOf returns the sort of block that a statement would open.
func withinBlockOf(tokens []Token) within {
	switch {
	case tokens[0].is("kind"):
		return inKind
	case tokens[0].is("table"):
		return inTable
	}
	return inScript
}

func (p *parser) block(opener Span) *Block {
	p.depth++
	if p.depth > MaxDepth {
		p.report(opener, tooDeep)
	}
	stmts, end := p.statements(&opener)
	p.depth--
	return &Block{Span{opener.Start, end}, stmts}
}

// setBody gives a statement the block that it opens.
func setBody(stmt Stmt, block *Block) {
	switch s := stmt.(type) {
	case *Command:
		s.Body = block
		if s.IfNamedSide != nil {
			s.IfNamedSide.Body = block
		}
	case *If:
		s.Arms[0].Body = block
	case *Control:
		s.Body = block
	case *For:
		s.Body = block
	case *Define:
		s.Body = block
	case *Given:
		s.Body = block
	case *RuleDecl:
		s.Body = block
	case *TableDecl:
		s.takeRows(block)
	case *Row:
		s.Body = block
	case *VerbDecl:
		s.takeOptions(block)
	case *KindDecl:
		s.Body = block
	case *Member:
		s.Body = block
	case *Broken:
		s.Body = block
	}
}

// joinGivens puts into each `given` that has no block the statement after it.
func (p *parser) joinGivens(stmts []Stmt, atEnd bool) []Stmt {
	if !p.unbraced {
		return stmts
	}
	var joined []Stmt // last first
	depth := p.depth
	for _, stmt := range slices.Backward(stmts) {
		given, ok := stmt.(*Given)
		switch {
		case !ok || !given.Unbraced:
			depth = p.depth
			joined = append(joined, stmt)
		case len(joined) == 0:
			p.report(given.Span, "`given` needs a block, or a statement after it, to take its dice").Incomplete = atEnd
			joined = append(joined, &Broken{Span: given.Span})
		case depth >= MaxDepth:
			p.report(given.Span, tooDeep)
		default:
			depth++
			next := joined[len(joined)-1]
			given.Body = &Block{next.Pos(), []Stmt{next}}
			given.End = given.Body.End
			joined[len(joined)-1] = given
		}
	}
	slices.Reverse(joined)
	return joined
}

// joinElse adds an `else` to the `if` before it.
func (p *parser) joinElse(stmts []Stmt, arm *If) {
	if len(stmts) > 0 {
		switch before := stmts[len(stmts)-1].(type) {
		case *Broken:
			return
		case *If:
			if before.Arms[len(before.Arms)-1].Cond != nil {
				before.Arms = append(before.Arms, arm.Arms[0])
				before.End = arm.End
				return
			}
		}
	}
	p.report(Span{arm.Start, arm.Start + int32(len("else"))}, "this `else` follows no `if` block")
}
