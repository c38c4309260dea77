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

// scope is what the blocks around a place give meaning to.
type scope struct {
	interp.Knowledge
	me        []*rules.Kind // what $me may be
	this      *compile.This // or nil
	verb      string        // whose options `this` holds, in that verb's block or rule
	variables []string
	inVerb    bool
	inBefore  bool // a `before` rule that may end its event
}

func scopeOf(known interp.Knowledge, headings []lang.Heading) scope {
	book := known.Language.Rulebook()
	s := scope{Knowledge: known, me: book.Kinds}
	for i, h := range headings {
		inKind := i > 0 && sort(headings[i-1].Keyword) == aKind
		member := slices.Index(lang.MemberWords, h.Keyword)
		s.narrow(h.For)
		switch {
		case sort(h.Keyword) == aKind:
			s.narrow([]string{h.Name})
		case sort(h.Keyword) == aRule && h.Event != "":
			s.enterRule(h)
		case sort(h.Keyword) == aVerb:
			s.enterVerb(h)
		case sort(h.Keyword) == aStat:
			s.variables = append(s.variables, "$me")
		case h.Keyword == "plan":
			s.variables = append(s.variables, "$me", "$foe")
		case inKind && member >= 0:
			s.this = compile.ThisOfMember(book, lang.MemberWord(member))
			s.variables = append(s.variables, "$me", "$foe")
		}
		s.variables = append(s.variables, h.Variables...)
	}
	return s
}

// narrow takes $me to be of the kinds of some words, if there are any such.
func (s *scope) narrow(words []string) {
	var kinds []*rules.Kind
	for _, word := range words {
		if kind := s.Language.Rulebook().Kind(word); kind != nil {
			kinds = append(kinds, kind)
		}
	}
	if kinds != nil {
		s.me = kinds
	}
}

func (s *scope) enterRule(h lang.Heading) {
	book := s.Language.Rulebook()
	s.variables = append(s.variables, "$me", "$foe")
	s.verb = h.Event
	if event, exists := eventOf(book, h.Event); exists {
		s.this = event.This(book, h.After)
		s.inBefore = !h.After && event.Cancellable()
	}
}

func (s *scope) enterVerb(h lang.Heading) {
	s.variables = append(s.variables, "$me")
	s.verb, s.inVerb = h.Name, true
	verb := &rules.Verb{Word: h.Name} // one that is still being written
	for _, kind := range s.me {
		if own := kind.Verb(h.Name); own != nil && own.Added {
			verb = own
			break
		}
	}
	s.this = compile.ThisOfVerb(verb)
}

// facts returns what may follow `this.`.
func (s scope) facts() []string {
	if s.this == nil {
		return nil
	}
	return s.this.Facts(wordsOf(s.Language))
}

// wordsOf returns as much of the compiler's language as facts depend on.
func wordsOf(language *interp.Language) *compile.Language {
	return &compile.Language{Book: language.Rulebook(), Vocabulary: language.Vocabulary()}
}

// owner is what may stand before the dot of a property.
type owner struct {
	this, last bool
	weapon     bool
	kinds      []*rules.Kind
}

// ownerOf works out what a chain of words may be, as in lang.Wants.
func (s scope) ownerOf(chain []string) owner {
	book := s.Language.Rulebook()
	if len(chain) == 0 {
		return owner{kinds: book.Kinds, weapon: true}
	}
	switch word := chain[len(chain)-1]; {
	case len(chain) > 1 && (word == "weapon" || word == "weapons"):
		return owner{weapon: true}
	case len(chain) > 1 || word == "$foe":
		return owner{kinds: book.Kinds}
	case word == "$me":
		return owner{kinds: s.me}
	case strings.HasPrefix(word, "$"):
		return owner{kinds: book.Kinds, weapon: true}
	case word == "this" && s.this != nil:
		return owner{this: true}
	case word == "last":
		return owner{last: true}
	default:
		return owner{kinds: kindsOf(book, s.Find(word))}
	}
}

// chainOf returns an expression as lang.Wants would have it.
func chainOf(x lang.Expr) []string {
	switch x := x.(type) {
	case *lang.Var:
		return []string{"$" + x.Key}
	case *lang.State:
		return []string{lang.StateWords[x.Word]}
	case *lang.Item:
		return chainOf(x.X)
	case *lang.Property:
		return append(chainOf(x.X), x.Name.Key)
	}
	if name, isLiteral := compile.LiteralName(x); isLiteral {
		return []string{spell.Fold(name)}
	}
	return []string{"$"}
}

// subjectKinds returns what a command's actor, or else whom it names first, may be.
func (s scope) subjectKinds(cmd *lang.Command) []*rules.Kind {
	if cmd != nil && len(cmd.Args) > 0 && slices.Equal(chainOf(cmd.Args[0].Value), []string{"$me"}) {
		return s.me
	}
	return kindsOf(s.Language.Rulebook(), subjectOf(s.Knowledge, cmd))
}
