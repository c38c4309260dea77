package lang

import (
	"strings"

	"fray/lang/spell"
)

const (
	sheetSyntax = "NAME (WORDS VALUE; WORDS VALUE...)[, SIDE]"
	notAField   = "each part of a stat block is some words and then a number, dice such as 4d6+1, or numbers such as 6/6/2"
)

// sheetOpener returns the index of the parenthesis after what could be a Sheet's name, or 0.
func sheetOpener(tokens []Token) int {
	for i := range tokens {
		t := &tokens[i]
		switch {
		case t.is("("):
			return i
		case t.Kind == Quoted && i == 0 && t.Pieces == nil:
		case tokens[0].Kind != Word || t.Kind != Word && t.Kind != Number:
			return 0
		}
	}
	return 0
}

// hasField reports whether the parenthesis that starts the tokens holds words and then a figure.
// No expression does, so no other statement is taken for a Sheet.
func hasField(tokens []Token) bool {
	words := -1 // since the field began, or -1 once it has held anything else
	for i := range tokens {
		t := &tokens[i]
		switch {
		case i == 0 || t.is(",") || t.is(";"):
			words = 0
		case t.opens() || t.closes():
			return false
		case words > 0 && (t.Kind == Number || t.Kind == DiceWord):
			return true
		case words >= 0 && t.isLabel():
			words++
		default:
			words = -1
		}
	}
	return false
}

func (t *Token) isLabel() bool {
	return t.Kind == Word && !t.digitLed() && !t.isOperator() && !t.is("not") && !t.is("in") && !t.is("if") && !t.is("else")
}

var (
	runsPattern = spell.PatternOf(`^\d+(×\d+)?(/\d+(×\d+)?)*$`)
	timesSigns  = strings.NewReplacer("*", "×", "x", "×")
)

// runs returns numbers with slashes or runs as one text, such as 6×40/2, or "" if the tokens are not that.
func runs(tokens []Token) string {
	var text strings.Builder
	for i := range tokens {
		if tokens[i].Kind == Variable || tokens[i].Key == "" {
			return ""
		}
		text.WriteString(timesSigns.Replace(tokens[i].Key))
	}
	if !strings.ContainsAny(text.String(), "×/") || !runsPattern().MatchString(text.String()) {
		return ""
	}
	return text.String()
}

func (c *clause) isSheet() bool {
	opener := sheetOpener(c.tokens)
	if opener == 0 || c.opensBlock() || !hasField(c.tokens[opener:]) {
		return false
	}
	// Squad Alpha is a name, but `squad Alpha (level 1)` is a command with a slip in it.
	isKeyword := c.words.Keyword(c.wordAt(0)) != nil || Syntax(c.wordAt(0)) != ""
	return (!isKeyword || isCapitalised(c.at(0))) && (c.verbAt(1) == nil || isCapitalised(c.at(1)))
}

func (c *clause) sheet() *Sheet {
	c.usage = sheetSyntax
	c.explained = true
	opener := sheetOpener(c.tokens)
	closer := c.afterBrackets(opener) - 1
	c.markSheet(opener, closer)
	c.classifyValues(false)
	rule := readWith(c, sheetGrammar())
	if !c.whole && c.stop <= closer {
		c.checkToken(c.at(c.stop))
		c.fail(c.spanAt(c.stop), notAField)
	}
	c.requireWhole()
	sheet := &Sheet{Name: &Text{c.at(0).To(c.at(opener - 1).Span), c.joined(rule.Name)}}
	for i := range rule.Fields {
		sheet.Fields = append(sheet.Fields, c.field(&rule.Fields[i], closer))
	}
	if rule.Side != nil {
		side := c.use(rule.Side, TermRole)
		sheet.Side = &Text{side.Span, side.Text}
	}
	return sheet
}

func (c *clause) markSheet(opener, closer int) {
	for i := range opener {
		c.tokens[i].class = wordClass
		c.tokens[i].Role = NameRole
	}
	for i := opener + 1; i < closer; i++ {
		t, before := c.at(i), c.at(i-1)
		inLabel := i == opener+1 || before.is(",") || before.is(";") || before.class == wordClass
		if inLabel && t.isLabel() {
			t.class = wordClass
			t.Role = OptionRole
		}
	}
	if stop := c.at(len(c.tokens) - 1); stop.is(".") {
		stop.class = literalClass
	}
	if side := c.at(closer + 2); side.Kind == Word || side.Kind == Quoted && side.Pieces == nil {
		side.class = wordClass
	}
}

// joined returns the text of some words, parted by single spaces.
func (c *clause) joined(words match) string {
	texts := make([]string, len(words))
	for i := range words {
		texts[i] = c.token(words[i:]).Text
	}
	return strings.Join(texts, " ")
}

func (c *clause) field(rule *fieldRule, closer int) Field {
	start := rule.Value.First.start()
	end := start + 1
	for end < closer && !c.at(end).is(",") && !c.at(end).is(";") {
		end++
	}
	figure := c.at(start).To(c.at(end - 1).Span)
	field := Field{Span: c.at(start - len(rule.Label)).To(figure), Label: spell.Fold(c.joined(rule.Label))}
	if text := runs(c.tokens[start:end]); text != "" {
		field.Value = &Text{figure, text}
		return field
	}
	if !isFigure(c.tokens[start:end]) {
		c.fail(figure, notAField)
	}
	field.Value = c.expr(&rule.Value)
	if signed, ok := field.Value.(*Unary); ok {
		field.Value = signed.X // +2 is 2
	}
	return field
}

// isFigure reports whether the tokens are a number with any sign, or dice with any constant.
func isFigure(tokens []Token) bool {
	if tokens[0].Kind == DiceWord && tokens[0].Pieces == nil {
		return len(tokens) == 1 || len(tokens) == 3 && tokens[1].isSign() && tokens[2].Kind == Number
	}
	if tokens[0].isSign() {
		tokens = tokens[1:]
	}
	return len(tokens) == 1 && tokens[0].Kind == Number
}
