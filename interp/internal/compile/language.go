package compile

import (
	"maps"
	"sync/atomic"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/rules"
)

// Statement is a form beside what it does.
type Statement struct {
	lang.Form
	Role       machine.Role
	Arms       []lang.Key // its options that name a weapon
	Midway     bool       // it may be used in the middle of an action
	ForEach    bool       // it is carried out for each of those whom it names first
	Leaves     bool       // it ends the rule that it is in
	Says       bool       // its value is only for a listener
	Run, Check machine.Handler
	// Compile, if set, gives a command handlers of its own. An operand that may be Anything is left for it to compile.
	Compile func(c *Compiler, cmd *machine.Command, node *lang.Command)
	// RunBlock is Run for a declaration that was written as a stat block. The command holds only the name and any side.
	RunBlock func(m *machine.Machine, c machine.Call, block rules.Block)
}

// Language is a rulebook's words and Fray's own, ready to read scripts with. It never changes.
type Language struct {
	Book       *rules.Rulebook
	Vocabulary *lang.Vocabulary
	Base       *Language // without a script's own words; it is what scripts are parsed in
	statements map[*lang.Form]*Statement

	// These are set in the Base.
	changed func(base, book *rules.Rulebook) []*Statement
	latest  atomic.Pointer[Language]
}

// NewLanguage indexes statements. Help and suggestions list them in the order given.
// changed returns those that are new or different once something has been added to the book.
func NewLanguage(
	book *rules.Rulebook, statements []*Statement, dialect lang.Dialect, changed func(base, book *rules.Rulebook) []*Statement,
) *Language {
	l := &Language{Book: book, statements: map[*lang.Form]*Statement{}, changed: changed}
	l.Base, l.Vocabulary = l, lang.NewVocabulary(l.index(statements), dialect)
	return l
}

func (l *Language) index(statements []*Statement) []*lang.Form {
	forms := make([]*lang.Form, len(statements))
	for i, s := range statements {
		forms[i] = &s.Form
		l.statements[&s.Form] = s
	}
	return forms
}

// For returns the language of a rulebook that a script has added to.
func (l *Language) For(book *rules.Rulebook) *Language {
	base := l.Base
	for _, known := range []*Language{base, l, base.latest.Load()} {
		if known != nil && known.Book == book {
			return known
		}
	}
	with := &Language{Book: book, Base: base, statements: maps.Clone(base.statements)}
	with.Vocabulary = base.Vocabulary.With(with.index(base.changed(base.Book, book))...)
	base.latest.Store(with)
	return with
}

// NewMachine returns a machine with an empty game in this language.
func (l *Language) NewMachine(names *machine.Namespaces, s machine.Settings) *machine.Machine {
	s.Book, s.Vocabulary = l.Base.Book, l.Base.Vocabulary
	return machine.New(names, s)
}
