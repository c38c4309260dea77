package table

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
	"fray/rules/dice"
)

// scribe writes what the GM has typed in a field as one value of a statement, and never as anything more.
type scribe struct{ words *lang.Vocabulary }

// name returns a combatant's name as a statement has it.
func (s scribe) name(text string) string {
	if s.hasMeaning(spell.Fold(text)) {
		return spell.QuoteText(text)
	}
	return s.words.Quote(text)
}

func (s scribe) hasMeaning(word string) bool {
	takesIt := func(form *lang.Form) bool { return form.Option(s.words.Spelling(word)) != nil }
	return s.words.Keyword(word) != nil || slices.ContainsFunc(s.words.Forms(), takesIt)
}

// text is name for what comes from a field.
func (s scribe) text(typed string) (string, error) {
	if err := checkLine(typed); err != nil {
		return "", err
	}
	return s.name(typed), nil
}

func checkLine(typed string) error {
	breaksLine := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }
	if !utf8.ValidString(typed) || strings.ContainsFunc(typed, breaksLine) {
		return errors.New("needs plain text on one line")
	}
	return nil
}

// value returns what was typed for an option. Its error reads on from the field's label.
func (s scribe) value(o *rules.Option, typed string) (string, error) {
	if !o.List {
		return s.single(o, typed)
	}
	return eachItem(typed, func(item string) (string, error) { return s.single(o, item) })
}

func eachItem(typed string, write func(string) (string, error)) (string, error) {
	var items []string
	for item := range strings.SplitSeq(typed, ",") {
		written, err := write(strings.TrimSpace(item))
		if err != nil {
			return "", err
		}
		items = append(items, written)
	}
	return strings.Join(items, ", "), nil
}

var (
	facesPattern = spell.PatternOf(`^\d+( +\d+)*$`)
	codePattern  = spell.PatternOf(`^[0-9A-Za-z]+(-[0-9A-Za-z]+)?$`)
	diePattern   = spell.PatternOf(`^[dD]?(\d+)$`)
	signPattern  = spell.PatternOf(` *([+-]) *`)
)

func (s scribe) single(o *rules.Option, typed string) (string, error) {
	switch o.Takes {
	case rules.Flag:
		return truth(typed)
	case rules.Figure:
		return sum(typed, "needs a whole number, or dice such as 2d6+1")
	case rules.DamageDice:
		return sum(typed, "needs dice, such as 3d6+1")
	case rules.RealDice:
		return matching(facesPattern(), typed, "needs the faces or their sum, such as 6 4")
	case rules.Code:
		return matching(codePattern(), typed, "needs letters and digits with no spaces, such as 798A76")
	case rules.OneDie:
		die, err := matching(diePattern(), typed, "needs a die, such as d10")
		return "d" + strings.TrimLeft(die, "dD"), err
	case rules.Open:
		return s.open(o.Holds, typed)
	}
	return s.text(typed)
}

func (s scribe) open(holds rules.Type, typed string) (string, error) {
	if holds == rules.ListType {
		return s.list(typed)
	}
	if n, err := number(typed); err == nil && holds != rules.TextType {
		return n, nil
	}
	return s.text(typed)
}

func (s scribe) list(typed string) (string, error) {
	if typed == "" {
		return "[]", nil
	}
	items, err := eachItem(typed, func(item string) (string, error) {
		if n, err := number(item); err == nil {
			return n, nil
		}
		return spell.QuoteText(item), checkLine(item)
	})
	return "[" + items + "]", err
}

func truth(typed string) (string, error) {
	if typed != "true" && typed != "false" {
		return "", errors.New("needs yes or no")
	}
	return typed, nil
}

func number(typed string) (string, error) {
	n, err := strconv.ParseInt(typed, 10, 64)
	if err != nil {
		return "", errors.New("needs a whole number")
	}
	return strconv.FormatInt(n, 10), nil
}

// sum accepts a number, or dice and numbers with signs between them.
func sum(typed, advice string) (string, error) {
	if n, err := number(typed); err == nil {
		return n, nil
	}
	for _, term := range signPattern().Split(typed, -1) {
		_, length := dice.Scan(term, false)
		_, err := strconv.ParseUint(term, 10, 63)
		if err != nil && (length == 0 || length < len(term)) {
			return "", errors.New(advice)
		}
	}
	return signPattern().ReplaceAllString(typed, "$1"), nil
}

func matching(pattern *regexp.Regexp, typed, advice string) (string, error) {
	if !pattern.MatchString(typed) {
		return "", errors.New(advice)
	}
	return typed, nil
}
