package interp

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fray/lang"
	"fray/rules/dice"
)

func isBare(s lang.Stmt) bool { _, bare := s.(*lang.Bare); return bare }

// isMistypedKeyword reports whether a statement is one word that is nobody's name, and is more like a keyword than like one.
func (g *Game) isMistypedKeyword(s lang.Stmt) bool {
	if bare, ok := s.(*lang.Bare); ok {
		name, isName := bare.X.(*lang.Name)
		return isName && g.m.who.get(g.m.people.find(name.Text)) == 0 && lang.Closest(name.Text, lang.Words(false)) != "" && g.m.nearMiss(name.Text, g.m.names(lang.Anyone)) == ""
	}
	return false
}

// effectOf returns Looks, Speaks or Changes for statements taken together.
func effectOf(stmts []lang.Stmt) lang.Effect {
	effect := lang.Looks
	for _, s := range stmts {
		cmd, ok := s.(*lang.Command)
		switch {
		case !ok || cmd.Form.Effect < lang.Foresees:
			return lang.Changes
		case cmd.Form.Word == "odds":
		case callsFunction(cmd) || lang.Find(cmd, lang.Draws) != nil:
			return lang.Changes
		case cmd.Form.Effect == lang.Speaks:
			effect = lang.Speaks
		}
	}
	return effect
}

// insertion is text to be put into an entry.
type insertion struct {
	at   int32
	text string
}

type insertions []insertion

func (list *insertions) writeInto(text string) string {
	slices.SortStableFunc(*list, func(a, b insertion) int { return int(a.at - b.at) })
	var b strings.Builder
	from := int32(0)
	for _, i := range *list {
		b.WriteString(text[from:i.at] + i.text)
		from = i.at
	}
	return b.String() + text[from:]
}

// spellOut writes the keyword before each bare expression, so that the entry is a plain script.
func spellOut(script *lang.Script) *lang.Source {
	var words insertions
	lang.Inspect(&lang.Block{Stmts: script.Stmts}, func(node lang.Node) bool {
		bare, ok := node.(*lang.Bare)
		if !ok {
			return true
		}
		_, isName := bare.X.(*lang.Name)
		switch call, isCall := bare.X.(*lang.Call); {
		case isCall && !isBuiltIn(call.Name):
		case isName:
			words = append(words, insertion{bare.Start, "show "})
		case lang.Find(bare, lang.Draws) != nil:
			words = append(words, insertion{bare.Start, "roll "})
		default:
			words = append(words, insertion{bare.Start, "say "})
		}
		return false
	})
	return &lang.Source{Name: script.Source.Name, Text: words.writeInto(script.Source.Text)}
}

// listenForAnswers has the machine Ask for damage, and notes each answer as a `for` roll.
func (g *Game) listenForAnswers() *insertions {
	answers, written := new(insertions), map[*command]int{}
	if g.Ask == nil {
		return answers
	}
	g.m.ask = func(c call, hit int, damage *dice.Sum) dice.Given {
		given, err := g.Ask(damage)
		if errors.Is(err, ErrInterrupted) {
			g.m.stop.Store(true)
			g.m.refuel(&c.place)
		} else if given == nil {
			return nil
		}
		at, rolls := c.place.End, 0
		for _, a := range c.args {
			if a.key == lang.ForDamage {
				at, rolls = a.at.End, rolls+bit(a.newRoll)
			}
		}
		rolls, text := max(rolls, written[c.command]), ", "
		if rolls == 0 {
			text = " for "
		}
		written[c.command] = hit + 1
		*answers = append(*answers, insertion{at, text + strings.Repeat("?, ", hit-rolls) + strings.Trim(fmt.Sprint(given), "[]")})
		return given
	}
	return answers
}
