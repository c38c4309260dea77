// Package assist is what helps someone write Fray: completion, highlighting, hover and
// help. The prompt, the language server and the browser are thin layers over it.
//
// It names no game: all that it offers follows from what a Language's systems have registered.
package assist

import (
	"slices"
	"strings"

	"fray/interp"
	"fray/interp/internal/compile"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

// Candidate is one way to finish the word at the cursor.
type Candidate struct {
	Text   string // as it is written, in quotes if it needs them
	Class  Class
	Detail string
}

// Completion is the candidates for the text from Start to the cursor, likeliest first.
type Completion struct {
	Start      int
	Partial    string
	Candidates []Candidate
}

// These keep completion quick in a game of thousands.
const (
	mostCandidates = 500
	lookBack       = 4096 // bytes searched for local variables
)

// Completer finishes words from what a game or script has declared.
type Completer struct {
	interp.Knowledge
	Prompt bool                          // offer the prompt's own statements
	Short  bool                          // an action may leave out its actor, who is then whoever's turn it is
	Files  func(partial string) []string // the paths that begin so; folders end in a slash
}

// search gathers the candidates of one completion.
type search struct {
	*Completer
	Completion
	vocabulary *lang.Vocabulary
	book       *rules.Rulebook
	scope      scope
	statement  lang.Heading // the one being typed
	folded     string
	seen       map[string]bool
}

// Complete returns what could finish text.
func (c *Completer) Complete(text string) Completion {
	wants := c.Language.Vocabulary().Complete(text)
	if actor := c.impliedActor(wants.Within); actor != "" {
		start := wants.Within[0].Start
		found := c.Complete(text[:start] + actor + text[start:])
		found.Start -= len(actor)
		return found
	}
	s := search{
		Completer:  c,
		Completion: Completion{Start: wants.Start, Partial: wants.Partial},
		vocabulary: c.Language.Vocabulary(),
		book:       c.Language.Rulebook(),
		scope:      scopeOf(c.Knowledge, wants.Within),
		statement:  wants.Within[len(wants.Within)-1],
		folded:     spell.Fold(wants.Partial),
		seen:       map[string]bool{},
	}
	switch {
	case strings.HasPrefix(wants.Partial, "$"):
		s.variables(text[max(0, wants.Start-lookBack):wants.Start])
	case wants.Statement:
		s.statements()
		s.verbsOfTurn(wants.Within)
	case wants.Owner != "":
		s.properties(s.scope.ownerOf(wants.Chain))
	case wants.Event:
		s.events(s.statement.After)
	case wants.Kind:
		s.kinds(s.statement)
	case wants.Side:
		s.terms(s.sides()...)
	case wants.Words != nil:
		s.grammar(&wants)
	default:
		s.within(&wants)
	}
	return s.Completion
}

func (s *search) add(word, written string, class Class, detail string) {
	if len(s.Candidates) < mostCandidates && s.matches(word) && !s.seen[written] {
		s.seen[written] = true
		s.Candidates = append(s.Candidates, Candidate{written, class, detail})
	}
}

func (s *search) matches(word string) bool { return strings.HasPrefix(spell.Fold(word), s.folded) }

func (s *search) words(class Class, words ...string) {
	for _, word := range words {
		s.add(word, word, class, "")
	}
}

// terms adds words that may need quotes.
func (s *search) terms(words ...string) {
	for _, word := range words {
		if s.matches(word) {
			s.add(word, lang.QuoteTerm(word), TermClass, "")
		}
	}
}

func (s *search) forms(wanted func(*lang.Form) bool) {
	for _, form := range s.vocabulary.Forms() {
		if wanted(form) {
			s.add(form.Word, form.Word, KeywordClass, form.Usage())
		}
	}
}

func (s *search) functions() {
	for _, name := range s.Functions {
		if s.matches(name) {
			written, detail := s.describeFunction(name)
			s.add(name, written+"(", FunctionClass, detail)
		}
	}
}

// describeFunction returns a function's name as it was declared, and what it does if that is known.
func (s *search) describeFunction(name string) (written, detail string) {
	for _, d := range slices.Backward(s.Declared) {
		if sort(d.Keyword) == aTable && d.Name == spell.Fold(name) {
			return d.Place.Source.Slice(d.NameAt), d.Help
		}
	}
	if f := builtInFunction(name); f != nil {
		return name, f.help
	}
	return name, ""
}

func (s *search) events(after bool) {
	for _, event := range compile.Events(s.book) {
		if event.Comes(after) {
			s.add(event.Word, event.Word, OptionClass, describeEvent(event))
		}
	}
}

// kinds adds what may follow the `for` or `like` of a declaration.
func (s *search) kinds(heading lang.Heading) {
	for _, kind := range s.book.Kinds {
		isItself := sort(heading.Keyword) == aKind && kind.Like(heading.Name)
		if !isItself && !slices.Contains(heading.For, kind.Word) {
			s.add(kind.Word, kind.Word, TermClass, firstSentence(kind.Help))
		}
	}
	if sort(heading.Keyword) == aStat {
		s.words(TermClass, rules.ForWeapons)
	}
}

// grammar adds the fixed words of a declaration. After `rule NAME`, a value may come instead.
func (s *search) grammar(wants *lang.Wants) {
	if cmd := wants.Command; cmd != nil && wants.Slot != nil {
		s.slot(cmd, wants.Slot, nil)
		if s.book.Setting(s.wordAt(cmd, lang.Subject)) != nil {
			return
		}
	}
	s.words(KeywordClass, wants.Words...)
}

// variables adds those that are declared, and those in the text before the cursor.
func (s *search) variables(before string) {
	s.words(VariableClass, s.scope.variables...)
	s.words(VariableClass, s.Variables...)
	for _, t := range s.vocabulary.Parse(&lang.Source{Text: before}, lang.KeepTokens).Tokens {
		if t.Kind == lang.Variable {
			s.words(VariableClass, "$"+t.Text)
		}
	}
}

// statements adds whatever a statement may start with.
func (s *search) statements() {
	s.combatants(s.book.Kinds, s.byTurn)
	isNamed := slices.ContainsFunc(s.Candidates, s.hasCaseTyped)
	names := len(s.Candidates)
	// At the table "ve" is the start of Vera too: a word that is free to be a name gives way to one.
	givesWay := s.Prompt && names > 0 && s.Partial != ""
	s.forms(func(f *lang.Form) bool {
		if f.IsAction() || givesWay && f.Free && !f.Scripted {
			return false
		}
		if f.Word == "cancel" || f.Word == "done" {
			return s.scope.inBefore
		}
		return s.Prompt || f.Section != lang.AtThePrompt
	})
	if s.scope.inVerb {
		s.words(KeywordClass, string(anOption))
	}
	s.this()
	s.functions()
	if isNamed { // "Ver" is the start of Vera, not of verb
		words := slices.DeleteFunc(s.Candidates[names:], func(c Candidate) bool { return !s.hasCaseTyped(c) })
		s.Candidates = s.Candidates[:names+len(words)]
	}
}

func (s *search) hasCaseTyped(c Candidate) bool {
	return strings.HasPrefix(strings.TrimPrefix(c.Text, `"`), s.Partial)
}

func (s *search) this() {
	if s.scope.this != nil {
		s.words(KeywordClass, "this")
	}
}

func (s *search) properties(of owner) {
	words := rules.StatWords(of.kinds, rules.Readable)
	switch {
	case of.this:
		words = s.scope.facts()
	case of.last:
		words = s.Language.LastProperties()
	case of.weapon:
		words = append(words, weaponProperties(s.book)...)
	}
	if s.Partial != "" { // they would double the list
		words = append(words, fullWords(of.kinds)...)
	}
	for _, word := range words {
		if s.matches(word) {
			s.add(word, word, PropertyClass, s.scope.describeProperty(of, word))
		}
	}
}

// within completes in the middle of a statement.
func (s *search) within(wants *lang.Wants) {
	actor := s.Find(wants.Actor)
	onlyVerbFits := wants.Command == nil && !wants.Value
	if wants.Actor != "" && (actor != nil || onlyVerbFits) {
		kinds := kindsOf(s.book, actor)
		if slices.Equal(wants.Chain, []string{"$me"}) {
			kinds = s.scope.me
		}
		s.forms(func(f *lang.Form) bool { return f.IsAction() && verbsOf(f, kinds) != nil })
		return
	}
	subject := subjectOf(s.Knowledge, wants.Command)
	if wants.Slot != nil {
		s.slot(wants.Command, wants.Slot, subject)
	} else if wants.Value && !wants.Options {
		s.values()
	}
	if wants.Options {
		s.options(wants.Command)
	}
}

func (s *search) options(cmd *lang.Command) {
	kinds := s.kindsFor(cmd)
	for _, part := range cmd.OptionsLeft() {
		if len(takersOf(s.book, cmd.Form, part, kinds)) > 0 {
			s.add(string(part.Word), string(part.Word), OptionClass, purpose(s.book, cmd.Form, part, kinds))
		}
	}
}

// kindsFor returns the kinds of a command's subject if the statement is for them, and otherwise every kind.
func (s *search) kindsFor(cmd *lang.Command) []*rules.Kind {
	if users := usersOf(s.book, cmd.Form, s.scope.subjectKinds(cmd)); len(users) > 0 {
		return users
	}
	return s.book.Kinds
}

func (s *search) values() {
	s.combatants(s.book.Kinds, anyone)
	s.words(VariableClass, s.scope.variables...)
	s.words(VariableClass, s.Variables...)
	s.this()
	s.words(KeywordClass, lang.StateWords...)
	s.words(KeywordClass, "true", "false", "not")
	s.functions()
}
