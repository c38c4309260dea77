package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fray/cmd/fray/serve/players"
	"fray/interp"
	"fray/interp/transcript"
	"fray/rules"
)

const mostBlocks = 24 // a larger group has a bar

// card is what the table shows of one combatant.
type card struct {
	rules.Card
	ID        rules.ID
	Camp      camp
	Turn      bool
	Played    bool
	Visible   bool // to the players
	Condition string
	Level     level
	Blocks    []block
	Figures   []string
	Pending   []string
	Chips     []chip
}

// camp is the class of the colours that someone wears.
type camp string

const (
	friends camp = "players"
	foes    camp = "others"
	others  camp = "third"
)

// level is how near someone is to falling, as the class of a colour.
type level string

const (
	well level = "good"
	hurt level = "warning"
	low  level = "danger"
)

// block is one member of a group.
type block struct {
	Figure string // its own health, where it has that
	Level  level  // empty once it has fallen
}

type chip struct{ Text, Details string }

// present returns those who are not gone: the turn order, and then anyone who has no place in it.
func present(w *rules.World) (all []*rules.Combatant) {
	listed := map[rules.ID]bool{}
	for _, c := range slices.AppendSeq(slices.Clone(w.Order()), w.Everyone) {
		if c.Status() != rules.Gone && !listed[c.ID()] {
			listed[c.ID()] = true
			all = append(all, c)
		}
	}
	return all
}

func namesOf(people []*rules.Combatant) (names []string) {
	for _, c := range people {
		names = append(names, c.Name())
	}
	return names
}

func cardOf(c *rules.Combatant) card {
	w := c.World()
	made := card{ID: c.ID(), Camp: campOf(w, c.Side()), Turn: w.Turn() == c, Played: c.Played()}
	if !interp.Peek(w, func() { made.Card, made.Blocks = c.Card(), blocksOf(c) }) {
		made.Card = rules.Card{Name: c.Name(), Kind: c.Kind().Word, Side: w.SideName(c.Side()), Tags: c.Tags()}
		made.Status, made.Health = c.Status(), "a stat of its script cannot be worked out"
	}
	made.Condition = transcript.Condition(&made.Card)
	made.Level = levelOf(made.Vigour, made.FullVigour)
	made.Vigour = max(0, made.Vigour)
	for _, fact := range made.Facts {
		made.addFact(fact, c.Kind().Added())
	}
	if made.Armour != "" {
		made.Figures = slices.Insert(made.Figures, 0, "armour "+made.Armour)
	}
	for _, tag := range made.Tags {
		if !players.IsSwitch(tag) {
			made.Chips = append(made.Chips, chip{tag.Text, transcript.TagDetails(tag)})
		}
	}
	return made
}

func campOf(w *rules.World, side rules.Side) camp {
	switch w.Team(side) {
	case w.Team(rules.Players):
		return friends
	case w.Team(rules.Enemies):
		return foes
	}
	return others
}

func levelOf(now, full int64) level {
	switch {
	case 3*now <= full:
		return low
	case 3*now <= 2*full:
		return hurt
	}
	return well
}

// addFact adds a fact that the rest of the card does not already tell.
func (c *card) addFact(fact rules.Fact, scripted bool) {
	text := fact.Text
	if text == "" && scripted {
		text = usualStat(fact)
	}
	if word, value, _ := strings.Cut(text, " "); fact.Key == "stats" {
		text = strings.TrimSpace(strings.ReplaceAll(word, "_", " ") + " " + value)
	}
	switch {
	case text == "" || text == c.Health || text == c.Kind || fact.Key == "player":
	case fact.Key == "scores" && strings.Contains(c.Health, text):
	case fact.Part == rules.Circumstance:
		c.Pending = append(c.Pending, text)
	default:
		c.Figures = append(c.Figures, slices.DeleteFunc(strings.Split(text, "; "), c.repeatsSize)...)
	}
}

func (c *card) repeatsSize(figure string) bool {
	return c.Blocks != nil && strings.HasSuffix(figure, "size "+strconv.FormatInt(c.Size, 10))
}

// usualStat returns a script's stat that a stat block leaves out for being at its default, unless that is nothing.
func usualStat(fact rules.Fact) string {
	if fact.Key != "stats" {
		return ""
	}
	name, value := fact.Record[0].Value.Text(), fact.Record[1].Value
	if value.Type() == rules.DiceType || value.Type() == rules.NumberType && value.Int() != 0 {
		return name + " " + value.String()
	}
	return ""
}

func blocksOf(c *rules.Combatant) []block {
	if !c.Grouped() || max(c.FullSize(), c.Size()) > mostBlocks {
		return nil
	}
	blocks := make([]block, max(c.FullSize(), c.Size()))
	each := c.FullVigour() / max(1, c.FullSize())
	own := membersHealth(c)
	for i := range c.Size() {
		blocks[i].Level = well
		if own != nil {
			blocks[i] = block{strconv.FormatInt(own[i], 10), levelOf(own[i], each)}
		}
	}
	return blocks
}

// membersHealth returns each member's health, if the group's kind keeps a row that adds up to its vigour.
func membersHealth(c *rules.Combatant) []int64 {
	for _, stat := range c.Kind().Stats {
		if stat.Kept != rules.InRow || stat.PerWeapon {
			continue
		}
		row, total := c.Row(stat), int64(0)
		for _, health := range row {
			total += health
		}
		if int64(len(row)) >= c.Size() && total == c.Vigour() {
			return row
		}
	}
	return nil
}

// Summary returns the health in words, unless the blocks say it all.
func (c card) Summary() string {
	switch {
	case c.Sheetless:
		return "keeps their own sheet"
	case c.Group && (c.Size == 0 || len(c.Blocks) > 0 && c.Blocks[0].Figure != ""):
		return fmt.Sprintf("%d of %d", c.Size, c.FullSize)
	}
	return c.Health
}

// Out reports whether they take no more part in the fight.
func (c card) Out() bool { return c.Status > rules.Stunned }
