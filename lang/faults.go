package lang

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fray/lang/spell"
)

// This file says what is wrong with a statement, in a GM's words.

const noProperty = "a property goes after the dot, as in Marines.size"

// syntaxError reports the token at i, where a value could have gone on.
func (c *clause) syntaxError(i int) {
	if c.atCursor(i) {
		c.wants.Value = true
	}
	c.unexpected(i)
}

// unexpected reports the token at i, or the lack of one.
func (c *clause) unexpected(i int) {
	t, before := c.at(i), c.at(max(0, i-1))
	c.checkToken(t)
	wantsValue := before.Kind == Symbol && !before.closes() && !before.is("...") ||
		before.isOperator() || before.class == operatorClass || before.is("not")
	switch {
	case t.is("="):
		c.fail(t.Span, "`=` sets a variable, as in `let $x = 1`; to compare, write `==`")
	case t.assigns():
		c.fail(t.Span, "%s changes a variable or a stat, in a statement of its own: `$x %s 1`", c.shown(t), t.Text)
	case t.is("not") && c.at(i+1).is("in"):
		c.fail(t.Span, "`not` goes first: write not X in LIST")
	case t.is("[") && !t.Tight && (before.Kind == Variable || before.closes()):
		c.fail(t.Span, "unexpected `[`: an item has no space before its bracket, as in $list[1]")
	case t.is("]") && before.Kind != Symbol && !wantsValue:
		c.fail(t.Span, "this `]` closes no `[`")
	case t.is("..") && !wantsValue && c.usage == "":
		c.fail(t.Span, "a range goes only after `in`, as in $n in 1..5")
	case t.is("-") && t.Tight && before.Kind == Word:
		c.fail(t.Span, "a name with a hyphen needs double quotes")
	case before.is(".") && t.Kind != Number:
		c.fail(c.spanAt(i), noProperty)
	case t.is("(") && before.Kind == Word:
		c.fail(t.Span, "unexpected `(`: a call has no space before its parenthesis")
	case t.Kind == DiceWord && before.is(")"):
		c.fail(t.Span, "unexpected %s: dice follow their count with no space, as in ($n)d6", c.shown(t))
	case wantsValue:
		c.fail(c.spanAt(i), "a value is missing after %s", c.shown(before))
	case t.Kind == EOF || t.is("{") || t.is("}"):
		c.fail(c.spanAt(i), "this statement is not complete%s", c.howToWrite())
	}
	c.fail(t.Span, "unexpected %s%s", c.shown(t), c.howToWrite())
}

func (c *clause) howToWrite() string {
	switch {
	case c.form != nil:
		return "; write " + c.form.Usage() + c.form.furtherOptions()
	case c.usage != "":
		return "; write " + c.usage
	}
	return ""
}

// furtherOptions completes the form's Usage, so that it does not seem to be all that can be written.
func (f *Form) furtherOptions() string {
	const mostShown = 3
	var options []string
	for i := range f.Parts {
		if part := &f.Parts[i]; part.Word != "" && !part.Required {
			options = append(options, " ["+part.Usage()+"]")
		}
	}
	if len(options) > mostShown {
		return " and then options, which `help " + f.Word + "` at the prompt lists"
	}
	return strings.Join(options, "")
}

// blameVerb explains a declaration that was read as an action because its name is a verb.
func (c *clause) blameVerb(err *Error) {
	form, verb := c.keywordAt(0), c.at(1)
	if verb.class != verbClass || form == nil || form.Syntax != "" || form.TakesAction || form.Namesake || form.Free {
		return
	}
	if err.Message == unworded {
		return
	}
	err.Span = verb.Span
	err.Message = c.shown(verb) + " is a verb, so it needs double quotes to be a name"
}

// refuseOtherChanges explains the `*=`, `/=`, `++` and `--` of other languages.
func (c *clause) refuseOtherChanges() {
	end := c.endOfOperand(0)
	sign, next := c.at(end), c.at(end+1)
	if !next.Tight || end+2 > len(c.tokens) {
		return
	}
	var meant string
	switch target, value := c.textOf(0, end), c.textOf(end+2, len(c.tokens)); {
	case (sign.is("*") || sign.is("/")) && next.is("="):
		if c.endOfOperand(end+2) < len(c.tokens) {
			value = "(" + value + ")"
		}
		meant = target + " = " + target + " " + sign.Text + " " + cmp.Or(value, "N")
	case (sign.is("+") || sign.is("-")) && next.is(sign.Text) && value == "":
		meant = target + " " + sign.Text + "= 1"
	default:
		return
	}
	c.fail(sign.To(next.Span), "there is no `%s%s`; write `%s`", sign.Text, next.Text, meant)
}

func (c *clause) unknownStatement() {
	c.skipWording()
	first, second := c.at(0), c.at(1)
	switch {
	case first.is("option") && second.Kind == Word && c.at(2).Kind != Word:
		c.fail(first.Span, "an option needs a default; write %s", Syntax("option"))
	case first.is("{"):
		c.fail(first.Span, "a block's `{` goes on the line of its if, plan or the like")
	case second.Kind == Bad:
		c.checkToken(second)
	case c.builtInVerbAt(0) != nil, c.verbAt(0) != nil && c.at(1).Text != c.at(1).Key:
		c.fail(first.Span, "an action starts with who acts; write %s", c.verbAt(0).Usage())
	case second.assigns() && first.Kind == Word:
		c.fail(first.Span, "a variable starts with `$`, as in `let $%s = 1`; for a fact or a stat, write this.%[1]s or $me.%[1]s", first.Text)
	case second.is("-") && second.Tight && c.verbAt(3) != nil:
		c.fail(second.Span, "a name with a hyphen needs double quotes")
	}
	otherwise := c.notAStatement()
	if at := c.endOfActors(0); at > 1 && c.endsActors(0, at) && !c.extendsValueAt(at) {
		c.fail(c.spanAt(at), "unknown verb %s%s", c.shown(c.at(at)), spell.DidYouMean(c.wordAt(at), c.words.Words(true)))
	}
	keyword, keywordEdits := spell.Respelt(c.wordAt(0), c.words.Words(false))
	if keyword == c.wordAt(0) {
		keyword = "" // it is spelt right, but starts no statement here
	}
	verb, verbEdits := spell.Respelt(c.wordAt(1), c.words.Words(true))
	nameEnd := c.endOfName(0, func(i int) bool { return c.verbAt(i) != nil })
	switch {
	case nameEnd > 1 && c.verbAt(nameEnd) != nil && keyword == "":
		c.guess = c.guessQuotes(0, nameEnd, otherwise)
		c.fail(first.To(c.at(nameEnd-1).Span), severalWords)
	case verb != "" && verbEdits <= keywordEdits:
		c.guess = &guess{start: 1, end: 2, text: verb, otherwise: otherwise}
		c.fail(second.Span, "unknown verb %s; did you mean %s?", c.shown(second), verb)
	case keyword != "":
		c.guess = &guess{start: 0, end: 1, text: keyword, otherwise: otherwise}
		c.fail(first.Span, "unknown statement %s; did you mean %s?", c.shown(first), keyword)
	}
	panic(otherwise)
}

// notAStatement is the fault of a statement that is like no other.
func (c *clause) notAStatement() *Error {
	first, second := c.at(0), c.at(1)
	switch {
	case second.Kind == Word && !second.isOperator() && first.class == atomClass:
		verbs := spell.List(slices.Collect(c.words.Words(true)))
		return c.fault(second.Span, "%s is not a statement, and %s is not a verb; the verbs are %s", c.shown(first), c.shown(second), verbs)
	case first.Kind == Word && len(c.tokens) == 1:
		return c.fault(first.Span, "unknown statement %s; a name needs a verb after it", c.shown(first))
	case second.is("(") && first.Kind == Word && !second.Tight:
		return c.fault(second.Span, "unexpected `(`: a call has no space before its parenthesis")
	}
	return c.fault(first.Span,
		"a statement starts with a keyword, or with a name and a verb; to see a value, put `say` or `roll` before it")
}

const severalWords = "a name of several words needs double quotes"

// endOfName returns the end of the words from start on that could be one name.
// Its first and last words agree in case, so `Marines quickly` is no name.
func (c *clause) endOfName(start int, endsIt func(i int) bool) int {
	if c.at(start).Kind != Word {
		return start
	}
	end := start + 1
	for i := end; c.at(i).Kind == Word && !endsIt(i); i++ {
		if isCapitalised(c.at(i)) == isCapitalised(c.at(start)) {
			end = i + 1
		}
	}
	return end
}

// guessQuotes guesses that some words are one name, which is likely if each has a capital: The Red Team.
func (c *clause) guessQuotes(start, end int, otherwise *Error) *guess {
	lowerCase := slices.ContainsFunc(c.tokens[start:end], func(t Token) bool { return !isCapitalised(&t) })
	return &guess{start: start, end: end, text: spell.QuoteText(c.textOf(start, end)), otherwise: otherwise, likely: !lowerCase}
}

func isCapitalised(t *Token) bool {
	first, _ := utf8.DecodeRuneInString(t.Text)
	return unicode.IsUpper(first)
}

func (b *binder) unknownOption() {
	i, form := b.index(), b.form
	t, before := b.at(i), b.at(i-1)
	afterName := before.Role == NameRole
	b.mendable = form.Action || form.declares() && t.Kind == Word || form.TakesAction && b.endsActors(1, b.endOfActors(1))
	switch {
	case b.isBareOperator(i):
		b.fail(t.Span, "among the values of %s, %s needs parentheses round its whole expression", form.Word, b.shown(t))
	case afterName && b.optionAt(i-1) != nil && len(b.cmd.Args) <= 2:
		b.fail(before.Span, "a name is missing before %s; write %s", b.shown(before), form.Usage())
	case t.is(",") && !afterName && b.optionAt(i+1) != nil:
		b.failSurely(t.Span, "options are split by spaces, not commas", "")
	case t.Kind == Number && afterName && form.forgotten() != "":
		b.fail(t.Span, "%s", strings.ReplaceAll(form.forgotten(), "N", t.Text))
	case t.Kind != Word || t.digitLed() || t.is("not") && b.at(i+1).is("in"):
		b.unexpected(i)
	}
	b.skipWording()
	otherwise := b.notAnOption(t)
	if option, _ := spell.Respelt(t.Key, form.optionWords); option != "" {
		b.guess = &guess{start: i, end: i + 1, text: option, otherwise: otherwise}
		b.fail(t.Span, "%s has no option %s; did you mean %s?", form.Word, b.shown(t), option)
	}
	nameEnd := b.endOfName(i-1, func(i int) bool { return b.words.Reserved(b.wordAt(i)) })
	if (afterName || before.Role == TermRole) && nameEnd > i {
		b.guess = b.guessQuotes(i-1, nameEnd, otherwise)
		advice := severalWords
		if part := b.lastPart(); part.List || part.Many {
			advice += ", and several names need commas"
		}
		b.fail(t.Span, "%s has no option %s; %s", form.Word, b.shown(t), advice)
	}
	panic(otherwise)
}

func (b *binder) lastPart() *Part { return b.cmd.Args[len(b.cmd.Args)-1].Part }

// isBareOperator reports whether the word at i is surely the `in` or `if` of an expression, and not English.
func (b *binder) isBareOperator(i int) bool {
	if b.at(i).is("if") {
		return slices.ContainsFunc(b.tokens[i:], func(t Token) bool { return t.is("else") })
	}
	after := b.at(i + 1)
	return b.at(i).is("in") && (after.is("[") || after.Kind == Variable || b.at(i+2).is(".."))
}

func (b *binder) notAnOption(t *Token) *Error {
	const mostListed = 12
	words := slices.Collect(b.form.optionWords)
	switch {
	case len(words) == 0:
		return b.fault(t.Span, "unexpected %s%s", b.shown(t), b.howToWrite())
	case len(words) > mostListed:
		return b.fault(t.Span, "%s has no option %s; `help %[1]s` at the prompt lists them", b.form.Word, b.shown(t))
	}
	return b.fault(t.Span, "%s has no option %s; it takes %s", b.form.Word, b.shown(t), spell.List(words))
}

func (f *Form) forgotten() string {
	for i := range f.Parts {
		if advice := f.Parts[i].Forgotten; advice != "" {
			return advice
		}
	}
	return ""
}
