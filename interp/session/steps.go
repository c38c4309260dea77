package session

import (
	"cmp"
	"strings"

	"fray/interp"
	"fray/lang"
	"fray/lang/spell"
)

// step is an entry, or one of the session's own statements.
type step struct {
	source  *lang.Source
	command *lang.Command
	oldSave bool
	short   bool // it is as the GM typed it, and so may have been cut short

	amends  *interp.Entry // the `if` that this entry's `else` follows
	shown   int           // how many of its events the GM has seen
	answers []interp.Answer
	consent consent
}

// latestEntry is kept for an `else` typed after its `if` has run.
type latestEntry struct {
	*interp.Entry
	events int
}

func typed(text string) *lang.Source { return &lang.Source{Name: interp.PromptName, Text: text} }

// stepsOf returns the steps for what the GM has typed.
func (s *Session) stepsOf(text string) []step {
	steps, err := s.split(text)
	if err != nil {
		return s.stepsInFull(text, err)
	}
	for i := range steps {
		steps[i].short = steps[i].amends == nil
	}
	return steps
}

// stepsInFull returns the steps for a text that was refused, if it was typed short. Otherwise it fails with the refusal.
func (s *Session) stepsInFull(text string, refusal error) []step {
	full, err := s.expand(text)
	if err != nil || full == text {
		s.fail(cmp.Or(err, refusal))
		return nil
	}
	s.tell(Expanded{full})
	steps, err := s.split(full)
	if err != nil {
		s.fail(err)
	}
	return steps
}

// split cuts a text into entries, at each of the session's own statements.
func (s *Session) split(text string) (steps []step, err error) {
	if s.isNamesake(strings.TrimSpace(text)) {
		text = "show " + text
	}
	script := s.Vocabulary().Parse(typed(text), lang.Prompt)
	if len(script.Errors) > 0 {
		if longer, ok := s.extendIf(text); ok {
			return []step{longer}, nil
		}
		return nil, script.Errors
	}
	from, pending := int32(0), false
	for _, stmt := range script.Stmts {
		cmd, ok := stmt.(*lang.Command)
		if !ok || cmd.Form.Section != lang.AtThePrompt {
			pending = true
			continue
		}
		if pending {
			steps = append(steps, step{source: typed(strings.Trim(text[from:cmd.Start], "; \n"))})
		}
		steps = append(steps, step{command: cmd})
		from, pending = cmd.End, false
	}
	if pending {
		steps = append(steps, step{source: typed(strings.TrimLeft(text[from:], "; "))})
	}
	return steps, nil
}

// isNamesake reports whether a word is a combatant's name, as well as a keyword that leaves it free to be one.
func (s *Session) isNamesake(word string) bool {
	form := s.Vocabulary().Keyword(spell.Fold(word))
	return form != nil && form.Free && s.game.Knowledge().Find(word) != nil
}

// extendIf takes an `else` on a line of its own, after its `if` has run. The two
// are played again as one entry, which gives the same dice, and only what is new is shown.
func (s *Session) extendIf(text string) (longer step, ok bool) {
	latest, played := s.latest, s.game.Played
	if len(played) == 0 || played[len(played)-1] != latest.Entry || latest.Name != "" {
		return step{}, false
	}
	whole := typed(latest.Text + "\n" + text)
	if len(s.Vocabulary().Parse(whole, lang.Prompt).Errors) > 0 {
		return step{}, false
	}
	return step{source: whole, amends: latest.Entry, shown: latest.events}, true
}
