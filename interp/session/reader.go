package session

import (
	"fmt"
	"slices"
	"strings"

	"fray/interp/assist"
	"fray/lang"
	"fray/lang/spell"
)

const (
	mostReadings = 2000 // of one statement
	mostListed   = 12   // of the words that a cut one could be
)

// reader finds what the cut words of one statement stand for. It tries each word that
// completion offers at each place, and keeps those with which the whole statement fits.
type reader struct {
	*expansion
	tokens    []lang.Token
	cutsTerms bool // a word that could stand for itself is completed too
	readings  int
}

// reading is one way to write a statement out. If none fits, the nearest gives the aptest error.
type reading struct {
	text    string
	fits    bool
	words   int         // how many of its words were made sense of
	unclear *lang.Error // a word that fits several
}

// meaning is something that a typed word may stand for.
type meaning struct {
	word   string // in full, as a script writes it
	before string // what was left out in front of it
	open   bool   // the typed word would do here as well, as a term or a property
}

// read returns the best reading of the tokens from i on, after some that have been written out.
func (r *reader) read(written string, i int) reading {
	if i == len(r.tokens) {
		return r.judge(written)
	}
	if i > 0 {
		written += r.source.Text[r.tokens[i-1].End:r.tokens[i].Start]
	}
	meanings := r.meanings(written, i)
	var options []reading
	isOpen := slices.ContainsFunc(meanings, func(m meaning) bool { return m.open })
	asTyped := r.read(written+r.source.Slice(r.tokens[i].Span), i+1)
	if meanings == nil || asTyped.fits && !(r.cutsTerms && isOpen) {
		return asTyped
	}
	for _, m := range meanings {
		option := r.read(written+m.before+m.word, i+1)
		option.words++
		options = append(options, option)
	}
	return r.choose(i, asTyped, meanings, options)
}

func (r *reader) judge(statement string) reading {
	r.readings++
	whole := reading{text: statement, fits: r.fits(statement)}
	if _, isWellFormed := r.parse(statement); isWellFormed {
		whole.words++ // only a name is amiss
	}
	return whole
}

// choose returns the best of the readings that the meanings of one word lead to.
func (r *reader) choose(i int, asTyped reading, meanings []meaning, options []reading) reading {
	best := slices.MaxFunc(options, compareReadings)
	if compareReadings(asTyped, best) > 0 && !best.fits {
		return asTyped
	}
	var rivals []string
	for j, option := range options {
		if compareReadings(option, best) == 0 {
			rivals = append(rivals, meanings[j].word)
		}
	}
	if len(rivals) > 1 {
		best.unclear = r.unclear(r.tokens[i], rivals)
	}
	return best
}

func compareReadings(a, b reading) int {
	switch {
	case a.fits && b.fits:
		return 0
	case a.fits:
		return 1
	case b.fits:
		return -1
	}
	return a.words - b.words
}

func (r *reader) unclear(t lang.Token, words []string) *lang.Error {
	if more := len(words) - mostListed; more > 1 {
		words = append(words[:mostListed], fmt.Sprintf("%d more", more))
	}
	message := fmt.Sprintf("%s could be %s: type more of it", t.Text, spell.List(words))
	return &lang.Error{Place: lang.Place{Source: r.source, Span: t.Span}, Message: message}
}

// meanings returns what the token at i may stand for, besides itself.
func (r *reader) meanings(written string, i int) []meaning {
	t := r.tokens[i]
	switch {
	case r.readings > mostReadings:
		return nil
	case r.startsFaces(written, i):
		return []meaning{{before: string(lang.Rolls) + " ", word: t.Text}}
	case t.Kind != lang.Word:
		return nil
	}
	actor := r.actorAt(written)
	switch {
	case actor != "" && r.vocabulary().Verb(t.Key) != nil:
		return []meaning{{before: actor, word: t.Text}}
	case i == 0 && r.isWhole(t.Key):
		return nil
	}
	meanings, isWhole := r.completions(written, i)
	if isWhole || actor == "" {
		return meanings
	}
	verbs, _ := r.completions(written+actor, i)
	for _, verb := range verbs {
		if r.vocabulary().Verb(verb.word) != nil {
			meanings = append(meanings, meaning{before: actor, word: verb.word})
		}
	}
	return meanings
}

// startsFaces reports whether the token at i is the first of the players' dice.
// One number is, only where it could not be a total, as with a d100.
func (r *reader) startsFaces(written string, i int) bool {
	if i == 0 || r.tokens[i].Kind != lang.Number || !r.fits(written+"rolls 1") {
		return false
	}
	if i+1 < len(r.tokens) && r.tokens[i+1].Kind == lang.Number {
		return true
	}
	number := r.tokens[i].Text
	_, asFaces := r.check(written + "rolls " + number)
	_, asTotal := r.check(written + "total " + number)
	return asFaces == nil && asTotal != nil
}

func (r *reader) vocabulary() *lang.Vocabulary { return r.known.Language.Vocabulary() }

// actorAt returns whose turn it is, and a space, if an action could start after some text. Otherwise it returns "".
func (r *reader) actorAt(written string) string {
	form := r.vocabulary().Keyword(spell.Fold(strings.TrimSpace(written)))
	startsAction := written == "" || form != nil && form.TakesAction
	if r.actor == "" || !startsAction {
		return ""
	}
	return r.actor + " "
}

// completions returns the words that fit after some text, and that the token at i is a start of. It may instead be one of them.
func (r *reader) completions(written string, i int) (meanings []meaning, isWhole bool) {
	t := r.tokens[i]
	isCalled := i+1 < len(r.tokens) && isSymbol(r.tokens[i+1], "(")
	var wholeWords []meaning
	for _, candidate := range r.candidates(written, t) {
		word, isFunction := strings.CutSuffix(candidate.Text, "(")
		isOpen := candidate.Class == assist.TermClass || candidate.Class == assist.PropertyClass || isFunction && isCalled
		m := meaning{word: word, open: isOpen}
		switch {
		case isFunction && !isCalled && !r.isTable(word):
		case spell.Same(unquoted(word), t.Text):
			return nil, true
		case candidate.Class == assist.NameClass && r.known.Find(t.Text) != nil:
			return nil, true
		case slices.Contains(wordsOf(word), t.Key):
			wholeWords = append(wholeWords, m)
		case !slices.Contains(meanings, m):
			meanings = append(meanings, m)
		}
	}
	if wholeWords != nil {
		return wholeWords, false
	}
	return meanings, false
}

// candidates returns what completion offers after some text, where a word of it starts with the token.
func (r *reader) candidates(written string, t lang.Token) []assist.Candidate {
	isName := func(c assist.Candidate) bool { return c.Class == assist.NameClass }
	isOther := func(c assist.Candidate) bool { return !hasWordFrom(c.Text, t.Key) }
	byStart := r.complete(written + t.Text)

	// With nothing typed, it offers only the likely: standing foes to an attack, and the weapons that are carried.
	offered := r.complete(written)
	likely := slices.DeleteFunc(slices.Clone(offered), isOther)
	if slices.ContainsFunc(likely, isName) && r.known.World.Len() <= mostOffered {
		return withOthers(likely, slices.DeleteFunc(byStart, isName))
	}
	if slices.ContainsFunc(offered, isName) || slices.ContainsFunc(byStart, isName) {
		for c := range r.known.World.Everyone {
			if hasWordFrom(c.Name(), t.Key) {
				likely = withOthers(likely, r.offerOf(written, r.vocabulary().Quote(c.Name())))
			}
		}
	}
	if slices.ContainsFunc(likely, isTerm) {
		byStart = slices.DeleteFunc(byStart, isTerm)
	}
	return withOthers(likely, byStart)
}

func (r *reader) complete(text string) []assist.Candidate {
	completer := assist.Completer{Knowledge: r.known, Prompt: true}
	return completer.Complete(text).Candidates
}

// mostOffered is how many names completion is sure to list in full.
const mostOffered = 400

func isTerm(c assist.Candidate) bool { return c.Class == assist.TermClass }

// offerOf returns the candidate for a name, if that fits after some text.
func (r *reader) offerOf(written, name string) []assist.Candidate {
	candidates := r.complete(written + strings.TrimSuffix(name, `"`))
	return slices.DeleteFunc(candidates, func(c assist.Candidate) bool { return c.Text != name })
}

func withOthers(list, others []assist.Candidate) []assist.Candidate {
	for _, other := range others {
		if !slices.ContainsFunc(list, func(c assist.Candidate) bool { return c.Text == other.Text }) {
			list = append(list, other)
		}
	}
	return list
}

func unquoted(word string) string { return strings.Trim(word, `"`) }

// wordsOf returns the words of a name, folded.
func wordsOf(name string) []string {
	return strings.FieldsFunc(spell.Fold(name), func(r rune) bool { return strings.ContainsRune(` "-()`, r) })
}

func hasWordFrom(name, start string) bool {
	if strings.HasPrefix(spell.Fold(unquoted(name)), start) {
		return true
	}
	return slices.ContainsFunc(wordsOf(name), func(word string) bool { return strings.HasPrefix(word, start) })
}
