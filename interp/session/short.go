package session

import (
	"slices"
	"strings"

	"fray/interp"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// This file writes out in full an entry that was typed short. Only an entry
// that has been refused as it stands comes here, so no valid one changes its meaning.

const mostShortBytes = 500 // a longer entry is a script, and its slips are errors

// expand returns the full form of an entry, which is the same text if nothing in it is short.
// Its error is a word that fits several.
func (s *Session) expand(text string) (string, error) {
	if len(text) > mostShortBytes {
		return text, nil
	}
	e := expansion{game: s.game, source: typed(text), known: s.game.Knowledge()}
	if turn := s.game.World().Turn(); turn != nil {
		e.actor = s.Vocabulary().Quote(turn.Name())
	}
	var full strings.Builder
	from := int32(0)
	for _, tokens := range statementsOf(s.Vocabulary(), e.source) {
		statement, err := e.statement(tokens)
		if err != nil {
			return "", err
		}
		full.WriteString(text[from:tokens[0].Start] + statement)
		from = tokens[len(tokens)-1].End
		e.pass(statement)
	}
	return full.String() + text[from:], nil
}

// statementsOf returns the tokens of each statement that is outside all blocks. A block is part of its statement.
func statementsOf(vocabulary *lang.Vocabulary, source *lang.Source) (statements [][]lang.Token) {
	isLayout := func(t lang.Token) bool {
		return t.Kind == lang.Comment || t.Kind == lang.Newline || t.Kind == lang.Continuation
	}
	tokens := slices.DeleteFunc(vocabulary.Parse(source, lang.Prompt|lang.KeepTokens).Tokens, isLayout)
	for _, span := range lang.Outline(source.Text) {
		isOutside := func(t lang.Token) bool { return t.Start < span.Start || t.Start >= span.End }
		if within := slices.DeleteFunc(slices.Clone(tokens), isOutside); len(within) > 0 {
			statements = append(statements, within)
		}
	}
	return statements
}

func isSymbol(t lang.Token, symbol string) bool { return t.Kind == lang.Symbol && t.Text == symbol }

// expansion is an entry being written out, statement by statement.
type expansion struct {
	game   *interp.Game
	source *lang.Source

	earlier string           // the statements so far, in full, but for the session's own
	known   interp.Knowledge // once those have made their declarations
	actor   string           // whose turn it is, as a script writes it; "" outside a fight
}

// statement returns one statement in full.
func (e *expansion) statement(tokens []lang.Token) (string, error) {
	asTyped := e.source.Slice(tokens[0].To(tokens[len(tokens)-1].Span))
	for _, t := range tokens {
		if isSymbol(t, "{") {
			return asTyped, nil // a block may run in anyone's turn
		}
	}
	if spell.Fold(asTyped) == onwardWord && !e.isWhole(onwardWord) {
		return e.onward(), nil
	}

	// A tag, a side or a skill may be any word, so such a word is first taken to be whole.
	plain := (&reader{expansion: e, tokens: tokens}).read("", 0)
	if plain.fits && plain.unclear == nil {
		mayHaveCutTerm := plain.text != asTyped && e.coinsNoTerm(plain.text) || e.namesUnknownSide(plain.text)
		if _, err := e.check(plain.text); err == nil && !mayHaveCutTerm {
			return plain.text, nil
		}
	}
	best := (&reader{expansion: e, tokens: tokens, cutsTerms: true}).read("", 0)
	if plain.fits && !best.fits {
		best = plain
	}
	if best.unclear != nil {
		return "", lang.Errors{best.unclear}
	}
	return best.text, nil
}

// pass takes in what a statement means for those after it.
func (e *expansion) pass(statement string) {
	stmts, _ := e.parse(statement)
	isOwn := false
	for _, stmt := range stmts {
		cmd, isCommand := stmt.(*lang.Command)
		isOwn = isCommand && cmd.Form.Section == lang.AtThePrompt
		if !isCommand || isOwn || cmd.Form.Effect == lang.Advances || cmd.Form.Word == "use" {
			e.mayMoveOn(isCommand)
		}
	}
	if !isOwn {
		e.known, _ = e.check(statement) // any fault is reported when the entry is played
		e.earlier += statement + "\n"
	}
}

// mayMoveOn leaves it to the game to say whose turn it is.
func (e *expansion) mayMoveOn(mayStartFight bool) {
	if e.actor != "" || mayStartFight {
		e.actor = lang.StateWords[lang.TurnWord]
	}
}

func (e *expansion) check(statement string) (interp.Knowledge, error) {
	return e.game.Check(typed(e.earlier + statement))
}

// parse returns what a text says, with the script's own words bound, and whether it has no fault of form.
func (e *expansion) parse(text string) (stmts []lang.Stmt, ok bool) {
	vocabulary := e.known.Language.Vocabulary()
	script := vocabulary.Parse(typed(text), lang.Prompt)
	return script.Stmts, len(script.Errors) == 0 && len(vocabulary.Strict(script)) == 0
}

// coinsNoTerm reports whether a statement's terms are meant to be ones that the game has already.
func (e *expansion) coinsNoTerm(statement string) bool {
	stmts, _ := e.parse(statement)
	cmd, ok := stmts[0].(*lang.Command)
	return ok && (cmd.Form.IsAction() || cmd.Action != nil || cmd.Form.Word == "untag")
}

// namesUnknownSide reports whether a statement is about everyone on a side that there is not.
func (e *expansion) namesUnknownSide(statement string) bool {
	stmts, _ := e.parse(statement)
	cmd, ok := stmts[0].(*lang.Command)
	return ok && slices.ContainsFunc(cmd.Args, func(arg lang.Arg) bool {
		side, isWritten := arg.Value.(*lang.Text)
		return arg.OfSide && isWritten && e.known.World.FindSide(side.Value) == rules.NoSide
	})
}

// isWhole reports whether a statement could start with a folded word as it stands.
func (e *expansion) isWhole(word string) bool {
	vocabulary := e.known.Language.Vocabulary()
	return vocabulary.Keyword(word) != nil || vocabulary.Verb(word) != nil || e.isName(word)
}

// isName reports whether a word is the name of a combatant or a table.
func (e *expansion) isName(word string) bool { return e.known.Find(word) != nil || e.isTable(word) }

func (e *expansion) isTable(word string) bool {
	for _, declared := range e.known.Declared {
		if declared.Keyword == "table" && spell.Same(declared.Name, word) {
			return true
		}
	}
	return false
}

// fits reports whether a statement is well formed, and names only those who are there or who would join.
func (e *expansion) fits(statement string) bool {
	stmts, ok := e.parse(statement)
	if !ok || len(stmts) == 0 {
		return false
	}
	var unknownNames []string
	lang.Inspect(&lang.Block{Stmts: stmts}, func(node lang.Node) bool {
		if name, isName := node.(*lang.Name); isName && !e.isName(name.Text) {
			unknownNames = append(unknownNames, name.Text)
		}
		return true
	})
	return unknownNames == nil || e.wouldJoin(statement, unknownNames)
}

func (e *expansion) wouldJoin(statement string, names []string) bool {
	if !e.game.TakesNewcomers() {
		return false
	}
	after, _ := e.check(statement)
	for _, name := range names {
		if after.Find(name) == nil {
			return false
		}
	}
	return true
}
