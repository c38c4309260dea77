package lang

import (
	"cmp"
	"math"
	"strings"

	"fray/rules/dice"
)

// Hole is a number in dice that is worked out: the ($s) of 1d($s).
type Hole struct {
	Expr Expr

	fills holeUse
	faces Op // how the number picks faces, for a reroll, an explosion or a count
}

type holeUse uint8

const (
	sidesHole holeUse = iota
	rerollHole
	explodeHole
	keepHole
	successHole
)

// holeMark stands for a hole in the text of dice.
const holeMark = "()"

// Fill returns the term with a value for each of its Holes. A value too large to hold saturates, and
// the term may still fail Validate. The Count is as written: CountFrom is for the caller to apply.
// Sides that come to 66 make a die of 66 sides, not d66.
func (d *Dice) Fill(values []int64) dice.Term {
	term := *d.Term
	for i, hole := range d.Holes {
		n := min(max(values[i], math.MinInt32), math.MaxInt32)
		switch hole.fills {
		case sidesHole:
			term.Sides = int(n)
		case rerollHole:
			term.Reroll = facesOf(hole.faces, n)
		case explodeHole:
			term.ExplodeOn = facesOf(hole.faces, n)
		case keepHole:
			term.KeepN = int(n)
		case successHole:
			term.Success = facesOf(hole.faces, n)
		}
	}
	return term
}

// facesOf returns the faces that meet a comparison with n.
func facesOf(op Op, n int64) dice.Range {
	from, to := n, n
	switch op {
	case Less:
		from, to = 1, n-1
	case LessEqual:
		from = 1
	case Greater:
		from, to = n+1, dice.MaxSides
	case GreaterEqual:
		to = dice.MaxSides
	}
	return dice.Range{From: int(min(max(from, 1), math.MaxInt32)), To: int(min(max(to, 0), dice.MaxSides))}
}

func (c *clause) dice(t *Token) *Dice {
	d := &Dice{Span: t.Span, Word: t.Text, Term: c.room.shared(t)}
	for i, piece := range t.Pieces {
		if piece.Tokens != nil {
			hole := holeAfter(strings.ToLower(piece.Text), i == 0)
			hole.Expr = c.embedded(piece)
			d.Holes = append(d.Holes, hole)
		}
	}
	return d
}

// shared returns the term of a token of dice. A script has few different ones, and a Term is larger than its node.
func (r *room) shared(t *Token) *dice.Term {
	term, _ := dice.Scan(strings.ReplaceAll(t.Text, holeMark, "1"), t.Kind == DiceTail)
	slot := &r.terms[uint(7*term.Count+term.Sides)%uint(len(r.terms))]
	if *slot == nil || **slot != term {
		*slot = new(term)
	}
	return *slot
}

var faceSigns = map[string]Op{"<": Less, "<=": LessEqual, ">": Greater, ">=": GreaterEqual}

// holeAfter tells what a hole is for by the text before it.
func holeAfter(text string, isFirst bool) Hole {
	word := strings.TrimRight(text, "<>=")
	hole := Hole{fills: keepHole, faces: cmp.Or(faceSigns[text[len(word):]], Equal)}
	switch {
	case isFirst && word[digits(word):] == "d":
		hole.fills = sidesHole
	case strings.HasSuffix(word, "ro") || strings.HasSuffix(word, "rr"):
		hole.fills = rerollHole
	case strings.HasSuffix(word, "e"):
		hole.fills = explodeHole
	case strings.HasSuffix(word, "cs"):
		hole.fills = successHole
	}
	return hole
}

// longestDice bounds the text that is looked through for a hole.
const longestDice = 100

// diceLetters returns the text from the lexer's place on that could be a part of dice.
func (l *lexer) diceLetters() string {
	rest := l.text[l.at:min(len(l.text), l.at+longestDice)]
	for i, r := range rest {
		if !isWordRune(r) && !strings.ContainsRune("%!<>=≤≥", r) {
			return rest[:i]
		}
	}
	return rest
}

// beforeHole returns the text up to a hole, if it carries on some dice to a place for a number; or else "".
func (l *lexer) beforeHole(sofar string, counted bool) string {
	text := l.diceLetters()
	if text == "" || isDigit(text[len(text)-1]) || !strings.HasPrefix(l.text[l.at+len(text):], "(") {
		return ""
	}
	filled := sofar + text + "1"
	if _, length := dice.Scan(filled, counted); length < len(filled) {
		return ""
	}
	return text
}

func (l *lexer) startsHoledDice(counted bool) bool {
	text := l.beforeHole("", counted)
	if text == "" {
		return false
	}
	if counted || isDigit(text[0]) || strings.ContainsAny(text, "%!<>=≤≥") {
		return true
	}
	_, length := dice.Scan(text, false)
	return length > 0 // or else it is a function's name, as in d($n)
}

// scanHoledDice reads dice with holes as one token, whose Text has a holeMark for each.
func (l *lexer) scanHoledDice(t *Token, counted bool) {
	filled := ""
	for text := l.beforeHole("", counted); text != ""; text = l.beforeHole(filled, counted) {
		if filled != "" && isDigit(text[0]) {
			break
		}
		l.at += len(text)
		tokens := l.scanHole(t)
		if t.Kind == Bad {
			return
		}
		filled += text + "1"
		t.addPiece(text, tokens)
		t.Text += holeMark
	}
	rest := l.diceLetters()
	_, length := dice.Scan(filled+rest, counted)
	if length < len(filled) || digits(rest) > 0 {
		l.skipWord()
		t.spoil("these are not dice; %s", diceOrder)
		return
	}
	rest = rest[:length-len(filled)]
	l.at += len(rest)
	t.addPiece(rest, nil)
}

func (t *Token) addPiece(text string, tokens []Token) {
	text = plainSymbols.Replace(text)
	t.Pieces = append(t.Pieces, Piece{text, tokens})
	t.Text += text
}

// scanHole reads an (expression) within the dice t. It returns the tokens after the opening parenthesis.
func (l *lexer) scanHole(t *Token) (tokens []Token) {
	outside := l.depth
	defer func() { l.depth = outside }()
	if l.next().Kind == Bad {
		t.spoil(tooDeep)
	}
	for t.Kind != Bad {
		inner := l.next()
		tokens = append(tokens, inner)
		l.inside++
		ends := inner.Kind == EOF || inner.Kind == Newline || inner.Kind == Comment || inner.is(";") || inner.is("{") || inner.is("}")
		switch {
		case inner.is(")") && l.depth == outside:
			return tokens
		case l.inside > maxTokens:
			t.spoil(tooLong)
		case inner.Kind == Bad:
			t.spoil("%s", inner.Text)
		case ends || inner.Kind == Continuation || l.depth == outside:
			l.at = int(inner.Start)
			t.spoil("a `(` in these dice is not closed on its line")
		}
	}
	return nil
}
