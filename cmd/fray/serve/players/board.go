package players

import (
	"fmt"
	"slices"

	"fray/interp"
	"fray/lang/spell"
	"fray/rules"
)

// board is the turn order and the cards. It has no initiative, place or ID, as a gap in those would give someone away.
type board struct {
	Round int64 // 0 outside a fight
	Turn  string
	Cards []card
}

// card is all that may be shown of a combatant.
type card struct {
	Name    string
	Camp    camp
	HasTurn bool
	State   word // how it stands or, with no figures, its health
	InWords bool // State is its health

	Health string
	Bar    *bar
	Kit    []string
	Tags   []string
}

type bar struct {
	Now, Full int64
	Tone      tone
}

// Crowding is the class that fits the cards on a television.
func (b board) Crowding() string {
	switch n := len(b.Cards); {
	case n <= 6:
		return "few"
	case n <= 12:
		return "several"
	}
	return "many"
}

func newBoard(w *rules.World, now moment, figures bool) board {
	b := board{Round: w.Round()}
	order := inOrder(w)
	turn := apparentTurn(w, order, now)
	for _, c := range order {
		if now.sight.Sees(c) {
			b.Cards = append(b.Cards, newCard(c, now.sight, figures))
			b.Cards[len(b.Cards)-1].HasTurn = c == turn
		}
	}
	if turn != nil {
		b.Turn = turn.Name()
	}
	return b
}

// inOrder returns the turn order, and after it the party and then the others who have no place in it.
func inOrder(w *rules.World) []*rules.Combatant {
	order := w.Order()
	placed := make([]bool, w.Len())
	for _, c := range order {
		placed[c.ID()] = true
	}
	var others []*rules.Combatant
	for id := range rules.ID(w.Len()) {
		switch c := w.Get(id); {
		case placed[id]:
		case inParty(c):
			order = append(order, c)
		default:
			others = append(others, c)
		}
	}
	return append(order, others...)
}

// apparentTurn returns whose turn it seems to be. A turn with no name would give away someone unseen,
// so the mark stays on the turn before theirs or, at the top of a round, goes on to the one after.
func apparentTurn(w *rules.World, order []*rules.Combatant, now moment) *rules.Combatant {
	if w.Round() == 0 {
		return nil
	}
	if now.turn != nil && now.sight.Sees(w.Get(*now.turn)) {
		return w.Get(*now.turn)
	}
	next := slices.Index(order, w.Turn()) + 1
	for _, c := range slices.Concat(order[next:], order[:next]) {
		skips := slices.ContainsFunc(c.Tags(), func(tag rules.Tag) bool { return tag.Skip })
		if now.sight.Sees(c) && c.Standing() && !skips {
			return c
		}
	}
	return nil
}

func newCard(c *rules.Combatant, sight Sight, figures bool) card {
	shown := card{Name: c.Name(), Camp: campOf(c), State: condition(c)}
	if !inParty(c) && !figures {
		shown.State, shown.InWords = healthInWords(c), c.Standing()
		return shown
	}
	var whole rules.Card
	if !interp.Peek(c.World(), func() { whole = c.Card() }) {
		return shown
	}
	if !whole.Sheetless && !(whole.Group && whole.Size == 0) {
		shown.Health = whole.Health
		shown.Bar = &bar{max(0, whole.Vigour), max(1, whole.FullVigour), barTone(whole)}
	}
	if inParty(c) {
		shown.Kit = kit(whole)
		shown.Tags = tags(c, sight)
	}
	return shown
}

func barTone(whole rules.Card) tone {
	if whole.Status != rules.Standing {
		return out
	}
	return wordFor(whole.Vigour, whole.FullVigour).Tone
}

// kitFacts are the keys of the facts on a card that the party is shown. Others may name someone, or be a script's secret.
var kitFacts = []string{"jammed", "points", "reactions", "tactics"}

func kit(whole rules.Card) (items []string) {
	if whole.Armour != "" && whole.Armour != "0" && whole.Armour != "none" {
		items = append(items, "armour "+whole.Armour)
	}
	for _, weapon := range whole.Weapons {
		if weapon.Max > 0 {
			items = append(items, fmt.Sprintf("%s %d/%d", weapon.Name, weapon.Now, weapon.Max))
		} else {
			items = append(items, weapon.Name)
		}
	}
	for _, fact := range whole.Facts {
		if fact.Part == rules.Circumstance && slices.Contains(kitFacts, fact.Key) {
			items = append(items, fact.Text)
		}
	}
	return items
}

func tags(c *rules.Combatant, sight Sight) (texts []string) {
	for _, tag := range c.Tags() {
		if IsSwitch(tag) || sight.namesUnseen(c.World(), tag.Text) {
			continue
		}
		text := tag.Text
		if tag.DM != 0 {
			text += fmt.Sprintf(" %+d", tag.DM)
		}
		if tag.Rounds > 0 {
			text += ", " + spell.Plural(tag.Rounds, "round")
		}
		texts = append(texts, text)
	}
	return texts
}
