package lang

import (
	"cmp"
	"strings"
)

// class is what the grammar takes a token for. No word is reserved, so it depends on where the token stands.
type class uint8

const (
	unclassed       class = iota
	controlClass          // the word that starts one of the grammar's own statements
	literalClass          // punctuation, or a later word of such a statement
	keywordClass          // the word that starts a command
	inquiryClass          // a keyword that an action follows
	verbClass             // the word after an actor
	wordClass             // in a command, a word or a value that nothing joins to a longer expression
	pathClass             // a file name without quotes
	atomClass             // a number, dice, text, variable or name
	calleeClass           // a word with a parenthesis tight after it
	diceTailClass         // the d6 of ($n)d6
	operatorClass         // between two operands
	prefixClass           // a sign, or `not`
	stepClass             // the dot of a property, or the bracket of an item
	propertyClass         // only in the feed: an atom after a dot
	markClass             // only in the feed: a comma, a question mark or a file name
	actorCommaClass       // between two actors
	lastCommaClass        // before the end of a list
	dashClass             // in a row's range
)

const ifSyntax = "if CONDITION { ... } [else if CONDITION { ... }]... [else { ... }]"

// controlSyntax has the words that start the grammar's own statements, and how the manual writes each.
var controlSyntax = map[string]string{
	"let":    "let $name = EXPRESSION",
	"param":  "param $name = DEFAULT",
	"if":     ifSyntax,
	"else":   ifSyntax,
	"while":  "while CONDITION { ... }",
	"repeat": "repeat N { ... }",
	"for":    "for $name in FROM..TO | A, B | side SIDE { ... }",
	"break":  "break",
	"define": "define NAME($a, $b) { ... }",
	"return": "return [EXPRESSION]",
	"when":   "when CONDITION { ... }",
	"every":  "every round { ... }",
}

// freeSyntax is controlSyntax for the words that start their statement only where they cannot be a name.
var freeSyntax = map[string]string{
	"continue": "continue",
	"given":    "given ROLL[, ROLL]... [{ ... }]",
	"stat":     "stat NAME = DEFAULT | is EXPRESSION [for KIND, ...]",
	"rule":     "rule NAME before|after EVENT [for KIND, ...] [if CONDITION] { ... }",
	"table":    "table NAME[($a, $b = 0)] on EXPRESSION { ROW... }",
	"verb":     "verb WORD [$target | $targets...] [for KIND, ...] { ... }",
	"option":   "option WORD = DEFAULT",
	"kind":     "kind WORD [like KIND [OPTION]...] [{ ... }]",
}

// Syntax returns how the manual writes one of the grammar's own statements, for its Form.
func Syntax(word string) string { return cmp.Or(controlSyntax[word], freeSyntax[word]) }

// classifyHead marks the words that tell one statement from another, and reports whether items follow them.
// Built-in verbs rank first, then keywords, then a script's verbs, then its kinds.
func (c *clause) classifyHead() (isCommand bool) {
	verb := c.endOfActors(0)
	switch {
	case c.startsAction(verb):
		c.markAction(0, verb)
	case c.startsControl():
		c.markControl()
		return false
	case c.startsWithFree("given"):
		c.tokens[0].class = keywordClass
	case c.startsCommand():
		c.markCommand()
	case c.callsAt(0) && c.takesRolls():
		c.markLiteral(verb, "rolls")
	case c.verbAt(verb) != nil && c.endsActors(0, verb):
		c.markAction(0, verb)
	case c.startsScriptedKind():
		c.tokens[0].class = keywordClass
	case c.mode&Prompt != 0 && c.takesRolls():
		c.markLiteral(verb, "rolls")
	default:
		return false
	}
	return true
}

// startsAction reports whether the word at verb is a built-in verb, and is meant as one.
func (c *clause) startsAction(verb int) bool {
	if c.builtInVerbAt(verb) == nil || c.at(0).is("define") {
		return false
	}
	form := c.keywordAt(0)
	if form != nil && form.TakesVerb {
		return false
	}
	if form == nil && Syntax(c.wordAt(0)) == "" {
		return true
	}
	return !c.callsAt(verb) && !c.opensBlock() && !c.at(2).is("=") && !c.derivesStat()
}

// derivesStat reports whether the statement is `stat X is EXPRESSION`, and not Stat acting on Is with an option.
func (c *clause) derivesStat() bool {
	if !c.at(0).is("stat") || !c.at(2).is("is") || !c.at(3).startsOperand() {
		return false
	}
	isOption := c.verbAt(1).Option(c.wordAt(3)) != nil
	return !isOption || c.callsAt(3) || c.stepsAt(4)
}

// startsValue reports whether the first word is the start of a longer name or a call, and so no keyword.
func (c *clause) startsValue() bool { return c.callsAt(0) || c.at(1).Tight && c.at(1).is(".") }

func (c *clause) startsControl() bool {
	word := c.wordAt(0)
	switch word {
	case "expect":
		return c.at(1).is("error") && c.opensBlock()
	case "continue":
		isWholeEntry := c.mode&Prompt != 0 && strings.TrimSpace(c.source.Text) == c.at(0).Text
		return len(c.tokens) == 1 && !isWholeEntry
	}
	return controlSyntax[word] != "" && (!c.startsValue() || c.opensBlock() || word == "return" && c.callsAt(0))
}

// startsWithFree reports whether the statement starts with a word, and that is no name in an expression.
func (c *clause) startsWithFree(word string) bool {
	setsWord := c.at(1).Kind == Word && c.at(2).is("=")
	return c.wordAt(0) == word && (c.opensBlock() || setsWord || !c.couldBeValue())
}

// couldBeValue reports whether the first word may be read as a name in an expression.
func (c *clause) couldBeValue() bool {
	if c.startsValue() || c.extendsValueAt(1) {
		return true
	}
	isLone := len(c.tokens) == 1 && c.wants == nil
	isOperand := len(c.tokens) > 2 && (c.at(1).is("in") || c.at(1).is("if"))
	return c.mode&Prompt != 0 && (isLone || isOperand)
}

func (c *clause) startsCommand() bool {
	form := c.keywordAt(0)
	if form == nil || c.startsValue() {
		return false
	}
	return form.Syntax == "" || len(form.Parts) > 0
}

func (c *clause) startsScriptedKind() bool {
	return c.words.addedKeywords[c.wordAt(0)] != nil && !c.couldBeValue()
}

// takesRolls reports whether the statement is one name or call, and then real dice.
func (c *clause) takesRolls() bool {
	end := c.endOfOperand(0)
	isWhole := end == 1 && !c.at(0).is("not") && c.at(2).Kind != Word || c.callsAt(0) && end == c.afterBrackets(1)
	return c.at(0).Kind == Word && isWhole && c.wordAt(end) == "rolls"
}

func (c *clause) markCommand() {
	form := c.keywordAt(0)
	c.tokens[0].class = keywordClass
	switch {
	case form.TakesAction && c.markInquiry():
		c.tokens[0].class = inquiryClass
	case form.takesPath():
		c.markPath(1)
	default:
		c.looseFrom = c.startOfAnything(form)
	}
}

// markInquiry marks the action that follows the keyword, if one does.
func (c *clause) markInquiry() bool {
	verb := c.endOfActors(1)
	switch {
	case c.builtInVerbAt(verb) != nil:
		c.markAction(1, verb)
	case c.actsByKeyword(1):
		c.tokens[1].class = keywordClass
	case c.verbAt(verb) != nil && c.endsActors(1, verb):
		c.markAction(1, verb)
	default:
		return false
	}
	return true
}

// startOfAnything returns where the command's argument of the type Anything starts, or 0 if it has none.
func (c *clause) startOfAnything(form *Form) int {
	at := 1
	for i := range form.Parts {
		part := &form.Parts[i]
		switch {
		case part.Word != "":
			return 0
		case part.Slots[0].Type == Anything:
			return at
		}
		at = c.endOfOperand(at)
	}
	return 0
}

// actsByKeyword reports whether an action that has no actor starts at i.
func (c *clause) actsByKeyword(i int) bool {
	form := c.keywordAt(i)
	return form != nil && form.Section == Actions && i+1 < len(c.tokens) && !c.extendsValueAt(i+1)
}

// endOfActors returns the end of the names, parted by commas, that start at i.
func (c *clause) endOfActors(i int) int {
	i = c.endOfOperand(i)
	for c.at(i).is(",") {
		i = c.endOfOperand(i + 1)
	}
	return i
}

// endsActors reports whether the tokens from start to end could be actors, and not the start of an expression.
func (c *clause) endsActors(start, end int) bool {
	first := c.at(start)
	isName := first.Kind == Word && !first.is("not") || first.Kind == Quoted || first.Kind == Variable
	return (isName || first.opens()) && c.at(end).Kind == Word
}

// endOfOperand returns the end of the token, call or brackets at i, with any properties and items.
func (c *clause) endOfOperand(i int) int {
	switch {
	case c.at(i).opens():
		i = c.afterBrackets(i)
	case c.callsAt(i):
		i = c.afterBrackets(i + 1)
	default:
		i++
	}
	for c.stepsAt(i) {
		if c.at(i).is(".") {
			i += 2
		} else {
			i = c.afterBrackets(i)
		}
	}
	return i
}

// afterBrackets returns the index after the bracket that closes the one at i.
func (c *clause) afterBrackets(i int) int {
	depth := 0
	for ; i < len(c.tokens); i++ {
		if c.tokens[i].opens() {
			depth++
		} else if c.tokens[i].closes() {
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
	return i
}

func (c *clause) markAction(actor, verb int) {
	for actor < verb {
		end := c.endOfOperand(actor)
		if end == actor+1 {
			c.tokens[actor].class = wordClass
		}
		c.tokens[end].class = actorCommaClass
		actor = end + 1
	}
	c.tokens[verb].class = verbClass
}

func (c *clause) markControl() {
	word := c.wordAt(0)
	c.usage = Syntax(word)
	c.tokens[0].class = controlClass
	c.tokens[0].Role = KeywordRole
	switch word {
	case "else":
		c.markLiteral(1, "if")
	case "every":
		c.markLiteral(1, "round")
	case "expect":
		c.usage = "expect error { ... }"
		c.markLiteral(1, "error")
	case "for":
		c.markLiteral(2, "in")
		after := c.at(4)
		namedSide := after.Kind == Symbol && !after.is("(")
		if !namedSide {
			c.markLiteral(3, "side")
		}
	}
}

// markLiteral marks the token at i if it is that word, and reports whether it is.
func (c *clause) markLiteral(i int, word string) bool {
	if c.wordAt(i) != word {
		return false
	}
	c.tokens[i].class = literalClass
	c.tokens[i].Role = KeywordRole
	return true
}

// markPath marks everything up to the next space.
func (c *clause) markPath(start int) {
	if c.at(start).Kind == Quoted {
		return
	}
	for i := start; i < len(c.tokens) && !c.tokens[i].is("{") && (i == start || c.tokens[i].Tight); i++ {
		c.tokens[i].class = pathClass
	}
}
