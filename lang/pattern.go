package lang

import (
	"slices"
	"strings"

	"fray/lang/spell"
)

// pattern is an Advice, with its Typed taken apart.
type pattern struct {
	Advice
	anywhere bool // it need not start the statement
	elements []element
}

// element is one word of a pattern.
type element struct {
	optional    bool
	placeholder string   // such as NAME2
	choices     []string // or else the words that fit
}

var placeholders = spell.PatternOf(`\b(NAME|WORD|OPTION|VERB|SIGNED|N)\d?\b`)

func newPattern(advice Advice) *pattern {
	typed, anywhere := strings.CutPrefix(advice.Typed, "... ")
	p := &pattern{Advice: advice, anywhere: anywhere}
	for word := range strings.FieldsSeq(typed) {
		e := element{optional: word[0] == '['}
		word = strings.Trim(word, "[]")
		if word == strings.ToLower(word) {
			e.choices = strings.Split(word, "|")
		} else {
			e.placeholder = word
		}
		p.elements = append(p.elements, e)
	}
	return p
}

// fitting is where a pattern fits a statement, and what its placeholders stand for.
type fitting struct {
	start, end int // of tokens
	values     map[string]string
}

// fill replaces the placeholders in text.
func (f *fitting) fill(text string) string {
	return placeholders().ReplaceAllStringFunc(text, func(name string) string {
		if value, ok := f.values[name]; ok {
			return value
		}
		return name
	})
}

// fit returns where a pattern fits the clause, or nil. One that may be anywhere must reach the fault.
func (c *clause) fit(p *pattern, fault int) *fitting {
	if p.In != nil && (c.form == nil || !slices.Contains(p.In, c.form.Word)) {
		return nil
	}
	if !p.anywhere {
		return c.fitAt(p, 0)
	}
	for start := 1; start <= fault; start++ {
		if f := c.fitAt(p, start); f != nil && f.end >= fault {
			return f
		}
	}
	return nil
}

func (c *clause) fitAt(p *pattern, start int) *fitting {
	var values map[string]string
	at := start
	for _, e := range p.elements {
		length, value := c.fitElement(&e, at)
		if length == 0 && !e.optional {
			return nil
		}
		if value != "" {
			if values == nil {
				values = map[string]string{}
			}
			values[e.name()] = value
		}
		at += length
	}
	return &fitting{start, at, values}
}

// name is the placeholder that an element gives a value to.
func (e *element) name() string {
	if e.placeholder == "" {
		return "N"
	}
	return e.placeholder
}

// fitElement returns how many tokens from i on fit an element, and any value that they give it.
func (c *clause) fitElement(e *element, i int) (length int, value string) {
	if i >= len(c.tokens) {
		return 0, ""
	}
	if e.placeholder != "" {
		length = c.fitPlaceholder(strings.TrimRight(e.placeholder, "0123456789"), i)
		return length, c.textOf(i, i+length)
	}
	typed := spell.Fold(c.source.Slice(c.tokens[i].Span))
	for _, choice := range e.choices {
		before, after, numbered := strings.Cut(choice, "#")
		if !numbered {
			if typed == choice {
				return 1, ""
			}
			continue
		}
		rest, hasBefore := strings.CutPrefix(typed, before)
		if n := digits(rest); hasBefore && n > 0 && rest[n:] == after {
			return 1, rest[:n]
		}
	}
	return 0, ""
}

func (c *clause) fitPlaceholder(kind string, i int) (length int) {
	t := c.at(i)
	isWord := t.Kind == Word && !t.digitLed()
	isOption := c.form != nil && c.form.Option(c.words.Spelling(c.wordAt(i))) != nil
	fits := false
	switch kind {
	case "N":
		return c.fitNumber(i)
	case "SIGNED":
		if t.isSign() {
			return c.fitNumber(i)
		}
	case "NAME":
		isWord = isWord && t.class != keywordClass && t.class != controlClass
		fits = isWord && !isOption || t.Kind == Quoted || t.Kind == Variable
	case "WORD":
		fits = isWord && !isOption
	case "OPTION":
		fits = isOption
	case "VERB":
		fits = c.verbAt(i) != nil
	}
	if fits {
		return 1
	}
	return 0
}

// fitNumber returns the length of a number, a variable, or dice with any constant, each with any sign.
func (c *clause) fitNumber(start int) (length int) {
	i := start
	if c.at(i).isSign() {
		i++
	}
	t := c.at(i)
	isFigure := t.Kind == Number || t.Kind == Word && t.digitLed()
	if !isFigure && t.Kind != Variable && t.Kind != DiceWord {
		return 0
	}
	if t.Kind == DiceWord && c.at(i+1).isSign() && c.at(i+2).digitLed() {
		i += 2
	}
	return i + 1 - start
}

// textOf writes tokens on one line, spaced as they were typed.
func (c *clause) textOf(start, end int) string {
	var text strings.Builder
	for i := start; i < end; i++ {
		if i > start && !c.tokens[i].Tight {
			text.WriteByte(' ')
		}
		text.WriteString(c.source.Slice(c.tokens[i].Span))
	}
	return text.String()
}

// replace returns the statement with other text in place of some of its tokens.
func (c *clause) replace(start, end int, text string) string {
	line := c.textOf(0, start)
	joined := strings.HasPrefix(text, ",") || c.at(start).Tight && c.at(start-1).isSign()
	if text != "" && !joined {
		line += " "
	}
	line += text
	if !c.at(end).is(",") {
		line += " "
	}
	return strings.TrimSpace(line + c.textOf(end, len(c.tokens)))
}
