package lang

import (
	"strings"

	"fray/lang/spell"
	"fray/rules/dice"
)

// Format returns a script in the canonical layout, or its syntax errors.
//
// It keeps comments, single blank lines, and the author's choice of what shares
// a line. It fixes indentation, spacing, the case of keywords and dice, and
// typographic quotes and signs. A block is on one line, or has its braces at
// the ends of their lines.
func (v *Vocabulary) Format(source *Source) (string, error) {
	f := formatter{source: source, tall: tallBraces(source.Text)}
	f.out.Grow(len(source.Text))
	if err := v.parse(source, KeepTokens, f.statement).Errors.Err(); err != nil {
		return "", err
	}
	if f.last.Kind != EOF {
		f.out.WriteByte('\n')
	}
	return f.out.String(), nil
}

// statement writes one as soon as it is read, so that a large script's tokens are never all in memory.
func (f *formatter) statement(c *cut, stmt Stmt) {
	f.asWritten, f.sheet = nil, Span{}
	if stmt != nil {
		f.asWritten = misreadSigns(f.source, stmt)
	}
	if sheet, ok := stmt.(*Sheet); ok {
		f.sheet = sheet.Span
	}
	f.tokens = c.appendAll(f.tokens[:0])
	for i := range f.tokens {
		if t := &f.tokens[i]; t.Start >= f.copied {
			f.token(t)
		}
	}
}

// misreadSigns finds the signs that tidying would turn from an error into a result that was not meant.
func misreadSigns(source *Source, stmt Stmt) map[int32]bool {
	signs := map[int32]bool{}
	Inspect(stmt, func(node Node) bool {
		switch n := node.(type) {
		case *Chain:
			if tightDice(source, n) != nil {
				signs[n.Links[0].At.Start] = true
			}
		case *Unbound:
			for _, offset := range n.asWritten {
				signs[offset] = true
			}
		case *Command:
			for i := range n.Args {
				for _, stray := range strayModifiers(&n.Args[i]) {
					signs[stray.At.Start] = true
				}
			}
		}
		return true
	})
	return signs
}

// tallBraces returns the offsets of the braces whose block spans lines.
func tallBraces(text string) map[int32]bool {
	tall, lastBreak := map[int32]bool{}, int32(-1)
	var open []int32
	s := splitter{lexer: lexer{text: text}, keepsLayout: true}
	for more := strings.Contains(text, "}"); more; more = s.end.Kind != EOF && s.fault == nil {
		s.next()
		for i := range s.layout {
			if s.layout[i].Kind == Newline {
				lastBreak = s.layout[i].Start
			}
		}
		switch {
		case s.end.is("{"):
			open = append(open, s.end.Start)
		case s.end.is("}") && len(open) > 0:
			opener := open[len(open)-1]
			open = open[:len(open)-1]
			if lastBreak > opener {
				tall[opener], tall[s.end.Start] = true, true
			}
		}
	}
	return tall
}

type formatter struct {
	source *Source
	tall   map[int32]bool
	out    strings.Builder
	copied int32 // the end of the last Sheet, which is kept as written

	// These are of the present statement.
	tokens    []Token
	asWritten map[int32]bool // the offsets of signs whose spacing is why Check refuses them
	sheet     Span           // empty unless it is one

	last       Token // the last token written, or an EOF
	code       Token // the last that was not a comment
	indent     int
	parens     int
	breaks     int  // line breaks seen since last
	ended      bool // a statement has ended on this line
	mustBreak  bool // last opened a block of several lines
	closedTall bool // last closed one
}

func (f *formatter) token(t *Token) {
	switch {
	case t.Kind == Newline:
		f.breaks++
		return
	case t.is(";"):
		f.ended = true
		return
	case t.is("}") && f.tall[t.Start]:
		f.indent, f.breaks = f.indent-1, 1
	case t.is("else") && t.Role == KeywordRole && f.closedTall:
		f.breaks, f.ended = 0, false
	case f.mustBreak && (t.Kind != Comment || f.breaks > 0):
		f.breaks = 1
	}
	f.separate(t)
	if t.Start < f.sheet.End && t.Start == f.sheet.Start {
		f.out.WriteString(strings.ReplaceAll(f.source.Slice(f.sheet), "\r\n", "\n"))
		f.copied = f.sheet.End
	} else {
		f.out.WriteString(f.spell(t))
	}
	f.last, f.breaks, f.ended, f.mustBreak = *t, 0, false, false
	f.closedTall = t.is("}") && f.tall[t.Start]
	if t.Kind != Comment {
		f.code = *t
	}
	switch {
	case t.is("{") && f.tall[t.Start]:
		f.indent, f.mustBreak = f.indent+1, true
	case t.Role == RawRole:
	case t.opens():
		f.parens++
	case t.closes():
		f.parens--
	}
}

func (f *formatter) separate(t *Token) {
	switch {
	case f.last.Kind == EOF:
	case f.breaks > 0:
		indent := f.indent
		if f.carriesOn(t) {
			indent += 2
		}
		f.out.WriteString("\n\n"[:min(2, f.breaks)] + strings.Repeat("  ", indent))
	case t.Kind == Comment:
		f.out.WriteString("  ")
	case (f.ended || f.last.is("}")) && !f.last.is("{") && !t.is("}") && !(t.is("else") && t.Role == KeywordRole):
		f.out.WriteString("; ")
	case f.spaced(&f.last, t):
		f.out.WriteByte(' ')
	}
}

// carriesOn reports whether a line that starts with t is indented as the rest of a statement.
func (f *formatter) carriesOn(t *Token) bool {
	if f.code.Kind == EOF || t.is("]") {
		return false
	}
	return f.parens > 0 && !t.is(")") || !f.ended && (f.code.Kind == Continuation || f.code.is(","))
}

// spaced reports whether a space goes between two tokens of one statement.
func (f *formatter) spaced(a, b *Token) bool {
	switch {
	case f.asWritten[a.Start] || f.asWritten[b.Start]:
		return !b.Tight
	case b.Role == SuffixRole:
		return false
	case b.Role == RawRole && (a.Role == RawRole || b.is("-")):
		return !b.Tight
	case a.Role == RawRole && a.is("-") && a.Tight && b.Kind == Number:
		return false
	case a.Role == RawRole || b.Role == RawRole:
		return true
	case a.class == dashClass || b.class == dashClass || b.class == stepClass || b.is("..."):
		return false
	case a.opens() || a.is(".") || a.is("..") || a.Role == SignRole:
		return false
	case b.closes() || b.is(",") || b.is(".") || b.is("..") || b.Kind == DiceTail:
		return false
	case b.is("(") && a.Role == FunctionRole:
		return false
	}
	return a.Role != DiceSignRole && b.Role != DiceSignRole
}

func (f *formatter) spell(t *Token) string {
	switch {
	case t.Role == RawRole && !t.is("-"):
		return f.source.Slice(t.Span)
	case t.Kind == Comment:
		return strings.TrimRightFunc(t.Text, isBlank)
	case t.Kind == Quoted:
		return f.quoted(t)
	case t.Kind == Variable:
		return "$" + t.Text
	case t.Kind == DiceWord && t.Pieces == nil && f.asWritten[t.Start]:
		return t.Text
	case t.Kind == DiceWord || t.Kind == DiceTail:
		return f.dice(t)
	case t.Role == KeywordRole || t.Role == VerbRole || t.Role == OptionRole || t.Role == PropertyRole:
		return t.Key
	}
	return t.Text
}

// spellDice writes 2d6 in lower case, and 3D and 2DD in capitals.
func spellDice(text string) string {
	text = strings.ToLower(text)
	d := digits(text)
	if rest := text[d+1:]; rest != "" && (isDigit(rest[0]) || rest[0] == '%' || rest[0] == '(') {
		return text
	}
	if term, _ := dice.Scan(text, true); term.Shape == dice.Tens {
		return text[:d] + "DD" + text[d+2:]
	}
	return text[:d] + "D" + text[d+1:]
}

func (f *formatter) quoted(t *Token) string {
	if t.Pieces == nil {
		return spell.QuoteText(t.Text)
	}
	var b strings.Builder
	b.WriteByte('"')
	for _, piece := range t.Pieces {
		b.WriteString(spell.Escape(piece.Text))
		f.embedded(&b, "{", piece.Tokens)
	}
	b.WriteByte('"')
	return b.String()
}

func (f *formatter) dice(t *Token) string {
	if t.Pieces == nil {
		return spellDice(t.Text)
	}
	var b strings.Builder
	for i, text := range strings.Split(spellDice(t.Text), holeMark) {
		b.WriteString(text)
		f.embedded(&b, "(", t.Pieces[i].Tokens)
	}
	return b.String()
}

// embedded writes the expression of a Piece, if it has one.
func (f *formatter) embedded(b *strings.Builder, opener string, tokens []Token) {
	for i := range tokens {
		if i == 0 {
			b.WriteString(opener)
		} else if i < len(tokens)-1 && f.spaced(&tokens[i-1], &tokens[i]) {
			b.WriteByte(' ')
		}
		b.WriteString(f.spell(&tokens[i]))
	}
}
