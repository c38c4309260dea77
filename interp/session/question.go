package session

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"fray/interp"
	"fray/rules/dice"
)

// Question is something that the GM must say before a request can go on.
type Question struct {
	Text  string    `json:"text"`
	Dice  *dice.Sum `json:"-"`                 // that are asked for; nil where the answer is yes or no
	Usual bool      `json:"default,omitempty"` // the yes or no that no text means

	scripted bool // a script asks it, not the session
	ofHit    bool // it is for the damage of the attack just entered
}

// consent is the answer to a question of yes or no.
type consent uint8

const (
	notAsked consent = iota
	agreed
	declined
)

func questionOf(q *interp.Question) *Question {
	switch {
	case q.YesOrNo != "":
		return &Question{Text: q.Who + ": " + q.YesOrNo, Usual: q.Usual, scripted: true}
	case q.OfHit:
		return &Question{Text: "damage dice, " + q.Dice.Dice(), Dice: &q.Dice, scripted: true, ofHit: true}
	}
	return &Question{Text: fmt.Sprintf("%s's %s, %s", q.Who, q.Purpose, q.Dice.Dice()), Dice: &q.Dice, scripted: true}
}

// Prompt returns the question as a line of text, with what an empty answer means.
func (q *Question) Prompt() string {
	indent := ""
	if q.scripted {
		indent = "  " // as the lines of the transcript around it are
	}
	switch {
	case q.Dice != nil:
		return indent + q.Text + " (Enter to roll)? "
	case q.Usual:
		return indent + q.Text + " [Y/n] "
	}
	return indent + q.Text + " [y/N] "
}

// Fits reports whether text looks like an answer, rather than the next entry typed ahead.
func (q *Question) Fits(text string) bool {
	if q.Dice != nil {
		_, ok := parseFaces(text)
		return ok
	}
	return isYes(text) || strings.HasPrefix("no", strings.ToLower(strings.TrimSpace(text)))
}

func isYes(text string) bool {
	text = strings.TrimSpace(text)
	return strings.EqualFold(text, "y") || strings.EqualFold(text, "yes")
}

func parseFaces(text string) (faces dice.Given, ok bool) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		face, err := strconv.ParseUint(word, 10, 30)
		if err != nil {
			return nil, false
		}
		if word == "00" {
			face = 100
		}
		faces = append(faces, int(face))
	}
	return faces, true
}

// answer hands the waiting step its answer, or leaves the question open if that will not do.
func (s *Session) answer(text string) {
	switch question := s.work.question; {
	case question == nil:
		s.fail(errors.New("there is no question to answer"))
	case question.Dice != nil:
		s.answerDice(question, text)
	case question.scripted:
		s.answerAsk(question, text)
	case isYes(text):
		s.answerConsent(agreed)
	default:
		s.answerConsent(declined)
	}
}

func (s *Session) answerDice(question *Question, text string) {
	entry, otherDice := "entry", ""
	if question.ofHit {
		entry, otherDice = "attack", " For other dice, take the attack back and add `damage DICE` or `with WEAPON`."
	}
	faces, ok := parseFaces(text)
	if !ok {
		s.notify(Alarm, "Type the faces or their sum, without modifiers, or take the %s back.", entry)
		return
	}
	if err := faces.Check(question.Dice.Terms...); err != nil {
		s.notify(Alarm, "%v.%s", err, otherDice)
		return
	}
	s.accept(interp.Answer{Dice: faces})
}

func (s *Session) answerAsk(question *Question, text string) {
	if !question.Fits(text) {
		s.notify(Alarm, "Type yes or no.")
		return
	}
	yes := isYes(text) || strings.TrimSpace(text) == "" && question.Usual
	s.accept(interp.Answer{Yes: yes})
}

func (s *Session) accept(answer interp.Answer) {
	waiting := &s.work.steps[0]
	waiting.answers = append(waiting.answers, answer)
	s.work.question = nil
}

func (s *Session) answerConsent(answer consent) {
	s.work.steps[0].consent = answer
	s.work.question = nil
}

func (s *Session) cancel() {
	switch question := s.work.question; {
	case question == nil:
	case !question.scripted:
		s.answerConsent(declined)
	default:
		s.work = work{}
		s.refuse(interp.ErrInterrupted, true)
	}
}

// confirm returns the GM's consent to a step. If that is notAsked, the step must return, and is taken again with the answer.
func (s *Session) confirm(st *step, text string) consent {
	if st.consent == notAsked {
		s.work.question = &Question{Text: text}
	}
	return st.consent
}
