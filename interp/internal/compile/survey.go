package compile

import (
	"strings"

	"fray/rules"
)

// survey is what all the kinds have under a property's word. It is kept, so that a statement costs the same however many there are.
type survey struct {
	typeOf
	settable []*rules.Stat
	restated bool // setting one of those amends a sheet
}

type surveyKey struct {
	book *rules.Rulebook
	word string
}

func (c *Compiler) surveyOf(word string) *survey {
	key := surveyKey{c.Book, word}
	if known := c.surveys[key]; known != nil {
		return known
	}
	s := new(survey)
	plain, isFull := strings.CutPrefix(word, fullPrefix)
	for _, kind := range c.Book.Kinds {
		if stat := kind.Property(word); stat != nil {
			s.add(stat.Type())
		} else if stat := kind.Property(plain); isFull && stat != nil && stat.HasFull() {
			s.add(rules.NumberType)
		}
		if stat := kind.Settable(word); stat != nil {
			s.settable = append(s.settable, stat)
			s.restated = s.restated || stat.Restated()
		}
	}
	c.surveys[key] = s
	return s
}
