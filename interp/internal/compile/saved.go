package compile

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"fray/interp/internal/machine"
	"fray/lang"
)

// savedGame is what the compiler knows of a script that has a `checkpoint`. Such
// a script has run before, entry by entry, so it is spared the checks that a
// file gets and the prompt does not, and its steps are not added together.
type savedGame struct {
	startsGame bool
}

// IsCheckpoint reports whether a statement marks its script as a saved game.
func IsCheckpoint(s lang.Stmt) bool {
	cmd, ok := s.(*lang.Command)
	return ok && cmd.Form.Word == "checkpoint"
}

// EntryBlock starts the name of a `use` block in which a saved game keeps one entry apart.
// Nothing that is declared in it, or after it, is known above it.
const EntryBlock = "later entry "

// IsEntryBlock reports whether a statement is such a block.
func IsEntryBlock(s lang.Stmt) bool {
	cmd, ok := s.(*lang.Command)
	if !ok || cmd.Form.Word != "use" || cmd.Body == nil {
		return false
	}
	name, _ := LiteralName(cmd.Args[0].Value)
	return strings.HasPrefix(path.Base(name), EntryBlock)
}

// beforeEntryBlock returns how many statements come before the first such block.
func beforeEntryBlock(stmts []lang.Stmt) int {
	if at := slices.IndexFunc(stmts, IsEntryBlock); at >= 0 {
		return at
	}
	return len(stmts)
}

// noteSaved records a script that is about to be compiled, if it is a saved game.
func (c *Compiler) noteSaved(source *lang.Source, stmts []lang.Stmt) {
	if slices.ContainsFunc(stmts, IsCheckpoint) {
		c.saved[source] = &savedGame{startsGame: !c.Begun && !c.Maybe}
	}
}

// UsesSave reports whether any of the script is a saved game.
func (c *Compiler) UsesSave() bool { return len(c.saved) > 0 }

// InSaveThatStartsGame reports whether the statement is sure to run, in a saved game that nothing came before.
func (c *Compiler) InSaveThatStartsGame() bool {
	saved := c.saved[c.Source]
	return saved != nil && saved.startsGame && !c.Maybe
}

// DefinedSoFar returns a test of whether a function has been defined above this point.
func (c *Compiler) DefinedSoFar() func(machine.Symbol) bool {
	defined := maps.Clone(c.defined)
	return func(function machine.Symbol) bool { return defined[function] != nil }
}

// renewSteps gives each statement of a saved game the whole allowance, as its entry had.
func renewSteps(stmts []machine.Stmt) {
	for i := range stmts {
		run := stmts[i].Step
		stmts[i].Step = func(m *machine.Machine) machine.Flow {
			if !m.Foreseeing {
				m.Renew()
			}
			return run(m)
		}
	}
}

// PartsWords reports whether a character can be no part of a word or a variable's name.
func PartsWords(r rune) bool {
	return r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}
