package lang

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Wants is what could be typed at the cursor.
type Wants struct {
	Start   int    // the offset of the word being typed
	Partial string // that word so far, without any opening quote

	Statement bool     // a keyword, or a name to act
	Actor     string   // a verb for this name
	Command   *Command // the statement so far
	Slot      *Slot    // a value of Command
	Options   bool     // an option of Command
	Value     bool     // any part of an expression
	Owner     string   // a property of this name, or of "$" for a variable
}

// Complete works out what could go on from the end of text.
func Complete(text string) Wants {
	w := Wants{Start: len(text)}
	var tokens []Token
	var last Token
	for l, joined := (lexer{text: text}), false; ; {
		t := l.next()
		if t.Kind == EOF {
			break
		}
		switch last = t; {
		case t.Kind == Comment:
		case t.Kind == Continuation:
			joined = true
		case t.Kind == Newline && (joined || l.depth > 0):
		case t.Kind == Newline || t.is(";") || t.is("{") || t.is("}"):
			tokens, l.depth = tokens[:0], 0
		default:
			tokens, joined = append(tokens, t), t.is(",")
		}
	}
	if last.Kind == Comment || len(tokens) > 1000 {
		return w
	}
	if int(last.End) == len(text) && len(tokens) > 0 {
		tokens = w.cutPartial(text, tokens)
	}
	n := len(tokens)
	switch {
	case n == 0:
		w.Statement = true
	case w.Slot != nil:
	case n >= 2 && tokens[n-1].is(".") && tokens[n-1].Tight:
		if w.Owner = tokens[n-2].Text; tokens[n-2].Kind == Variable {
			w.Owner = "$"
		}
	default:
		if n == 2 && tokens[0].is("odds") {
			w.Actor = tokens[1].Text
		} else if n == 1 && tokens[0].Kind != Symbol {
			w.Actor = tokens[0].Text
		}
		c := clause{source: &Source{Text: text}, tokens: tokens, end: int32(w.Start), wants: &w, spare: new([]Arg)}
		c.parse(Prompt) // its faults do not matter: it notes what it looked for at the end
	}
	return w
}

// cutPartial takes the word being typed off the end of tokens.
func (w *Wants) cutPartial(text string, tokens []Token) []Token {
	n := len(tokens) - 1
	if form := keywords[tokens[0].Key]; n > 0 && form != nil && len(form.Parts) > 0 && form.Parts[0].Slots[0].Type == Path &&
		!slices.ContainsFunc(tokens[2:], func(t Token) bool { return !t.Tight }) {
		n, w.Slot = 1, &form.Parts[0].Slots[0]
	} else if rest := text[tokens[n].Start:]; n > 0 && tokens[n].Tight && tokens[n-1].Kind == Word && (rest == "'" || rest == "’") {
		n-- // O' is the start of O'Neil
	} else if tokens[n].Kind == Symbol {
		return tokens
	}
	w.Start = int(tokens[n].Start)
	w.Partial = text[w.Start:]
	if r, size := utf8.DecodeRuneInString(w.Partial); isQuote(r) {
		w.Partial = strings.TrimRightFunc(w.Partial[size:], isQuote)
	}
	return tokens[:n]
}

func (c *clause) atCursor() bool { return c.wants != nil && c.at >= len(c.tokens) }

func (c *clause) wantSlot(slot *Slot) {
	if c.atCursor() && c.wants.Slot == nil {
		c.wants.Slot = slot
	}
}

func (c *clause) wantOptions() {
	if c.atCursor() {
		c.wants.Options = true
	}
}

func (c *clause) wantValue() {
	if c.atCursor() {
		c.wants.Value = true
	}
}

// OptionsLeft returns the options that the command could still take, for any of users.
func (c *Command) OptionsLeft(users Users) (left []*Part) {
	for i := range c.Form.Parts {
		part := &c.Form.Parts[i]
		taken := slices.ContainsFunc(c.Args, func(arg Arg) bool { return arg.Part == part && !part.Repeats || arg.Part.Choice && part.Choice })
		if part.Word != "" && part.Users&users != 0 && !taken {
			left = append(left, part)
		}
	}
	return left
}
