package lang

import "strings"

// splitter cuts text into statements. Parse, Complete, Outline and OneLine all go through it.
type splitter struct {
	lexer lexer

	// With recovers, a parenthesis that is never closed spoils only its own line.
	recovers    bool
	keepsLayout bool

	cut // the latest statement; its slices are reused
}

// cut is the text of one statement, up to and including any opening brace. It may be empty.
type cut struct {
	tokens []Token
	layout []Token // its comments, line breaks and backslashes, and the token that ends it
	end    Token   // a line break, a semicolon, a brace or EOF; or the token that passed a limit
	fault  *Error  // without its Source
}

// lineBreak is a place to go back to.
type lineBreak struct {
	token          Token
	tokens, layout int // how many came before it
}

// next reads the next statement into s.cut.
func (s *splitter) next() {
	s.cut = cut{tokens: s.tokens[:0], layout: s.layout[:0]}
	s.lexer.depth = 0
	s.lexer.squares = 0
	s.lexer.inside = 0
	var firstBreak *lineBreak // within the parentheses that are open
	inSheet := false          // whose semicolons part its fields
	carriedOn := false        // by a comma or a backslash
	for {
		t := s.lexer.next()
		inParens := s.lexer.depth > 0
		ends := t.Kind == EOF || t.is(";") || t.is("{") || t.is("}")
		if inParens && t.is(";") {
			inSheet = inSheet || s.partsFields()
			ends = !inSheet
		}
		switch {
		case ends && inParens:
			opener := s.unclosed()
			s.spoil(opener.Span, "this `"+opener.Text+"` is never closed", t.Kind == EOF)
			if s.recovers && firstBreak != nil {
				t = s.rewind(firstBreak)
			}
			s.finish(t)
			return
		case t.Kind == EOF && carriedOn:
			s.spoil(t.Span, "this statement goes on, but nothing follows it", true)
			s.finish(t)
			return
		case ends, t.Kind == Newline && !inParens && !carriedOn:
			s.finish(t)
			return
		case t.Kind == Newline:
			if inParens && firstBreak == nil {
				firstBreak = &lineBreak{t, len(s.tokens), len(s.layout)}
			}
			s.keep(t)
		case t.Kind == Continuation:
			carriedOn = true
			s.keep(t)
		case t.Kind == Comment:
			s.keep(t)
		default:
			if !s.add(t) {
				return
			}
			carriedOn = t.is(",")
			if !inParens {
				firstBreak = nil
			}
		}
	}
}

// partsFields reports whether a semicolon in parentheses comes after a field of a Sheet.
func (s *splitter) partsFields() bool {
	opener := sheetOpener(s.tokens)
	return opener > 0 && s.lexer.depth == 1 && (hasField(s.tokens[opener:]) || runs(s.tokens[opener+1:]) != "")
}

// add puts a token in the statement, and reports whether that is within the limits.
func (s *splitter) add(t Token) bool {
	s.tokens = append(s.tokens, t)
	switch {
	case t.Kind == Bad && t.Text == tooDeep:
		s.spoil(t.Span, tooDeep, false)
	case len(s.tokens) > maxTokens:
		s.spoil(t.Span, tooLong, false)
	default:
		return true
	}
	s.end = t
	return false
}

func (s *splitter) keep(t Token) {
	if s.keepsLayout {
		s.layout = append(s.layout, t)
	}
}

func (s *splitter) finish(end Token) {
	s.end = end
	if end.is("{") {
		s.tokens = append(s.tokens, end)
	} else if end.Kind != EOF {
		s.keep(end)
	}
}

func (s *splitter) spoil(at Span, message string, incomplete bool) {
	s.fault = &Error{Place: Place{Span: at}, Message: message, Incomplete: incomplete}
}

// rewind drops all from a line break on, and returns the line break.
func (s *splitter) rewind(to *lineBreak) Token {
	s.lexer.at = int(to.token.End)
	s.tokens = s.tokens[:to.tokens]
	s.layout = s.layout[:to.layout]
	return to.token
}

// unclosed returns the outermost bracket that is still open.
func (s *splitter) unclosed() *Token {
	opener, depth := 0, 0
	for i := range s.tokens {
		if s.tokens[i].opens() {
			if depth == 0 {
				opener = i
			}
			depth++
		} else if s.tokens[i].closes() {
			depth = max(0, depth-1)
		}
	}
	return &s.tokens[opener]
}

// appendAll adds the statement's tokens and layout to a list, in the order written.
func (c *cut) appendAll(list []Token) []Token {
	layout := c.layout
	for _, t := range c.tokens {
		for len(layout) > 0 && layout[0].Start < t.Start {
			list = append(list, layout[0])
			layout = layout[1:]
		}
		list = append(list, t)
	}
	return append(list, layout...)
}

// Outline returns where each statement is that is outside all blocks, whether or not it can be parsed. A block is part of its statement.
func Outline(text string) (statements []Span) {
	s := splitter{lexer: lexer{text: text}}
	begun, depth := false, 0
	extend := func(t Token) {
		if !begun {
			statements, begun = append(statements, t.Span), true
		}
		statements[len(statements)-1].End = t.End
	}
	for {
		s.next()
		for _, t := range s.tokens {
			extend(t)
		}
		switch {
		case s.end.Kind == EOF:
			return statements
		case s.end.is("{"):
			depth++
		case s.end.is("}"):
			depth--
			extend(s.end)
		case depth <= 0:
			begun = false
		}
	}
}

// OneLine returns statements on one line, without their comments, as a history keeps them.
func OneLine(text string) string {
	var line strings.Builder
	var last Token
	write := func(t Token) {
		if line.Len() > 0 && !t.Tight {
			line.WriteByte(' ')
		}
		line.WriteString(text[t.Start:t.End])
		last = t
	}
	s := splitter{lexer: lexer{text: text}}
	for {
		onNewLine := s.end.Kind == Newline
		s.next()
		parted := line.Len() == 0 || last.is("{") || last.is(";")
		if onNewLine && !parted && len(s.tokens) > 0 && !s.tokens[0].is("else") {
			line.WriteByte(';')
		}
		for _, t := range s.tokens {
			write(t)
		}
		if s.end.is(";") || s.end.is("}") {
			write(s.end)
		}
		if s.end.Kind == EOF {
			return line.String()
		}
	}
}
