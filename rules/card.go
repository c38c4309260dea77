package rules

import (
	"cmp"
	"slices"
	"strconv"
)

// Vitals is a combatant's health at one moment.
type Vitals struct {
	Health string `json:"health"`
	Size   int64  `json:"size"`
	Status Status `json:"status"`
	Stun   int64  `json:"stun,omitempty"` // turns still to lose
}

// Vitals returns the combatant's health.
func (c *Combatant) Vitals() Vitals {
	v := Vitals{Size: c.Size(), Status: c.Status(), Stun: c.Stun()}
	if c.kind.Health != nil {
		v.Health = c.kind.Health(c)
	}
	return v
}

// Card is a snapshot of a combatant, for showing. Its kind's stats fill it in.
type Card struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	Side string `json:"side"`
	Vitals
	Vigour     int64  `json:"vigour"`
	FullVigour int64  `json:"full_vigour"`
	FullSize   int64  `json:"full_size"`
	Initiative *int64 `json:"initiative,omitempty"`
	Armour     string `json:"armour,omitempty"`
	Weapons    []Held `json:"weapons,omitempty"`
	Tags       []Tag  `json:"tags,omitempty"`

	Facts     []Fact `json:"-"` // in the order of their parts; JSON has each under its Key
	Group     bool   `json:"-"` // with nobody left it has no health to show
	Sheetless bool   `json:"-"` // it keeps no figures
}

// Gauge is a figure that can fall below its maximum.
type Gauge struct {
	Name string `json:"name"`
	Now  int64  `json:"now"`
	Max  int64  `json:"max"`
}

// Held is a carried weapon. Its Gauge is the ammunition, if any is counted.
type Held struct {
	Gauge
	Type     string `json:"type,omitempty"`
	Special  bool   `json:"special,omitempty"`  // only some of a group carry it
	Carriers int64  `json:"carriers,omitempty"` // how many
}

// Part is where on a card a fact goes.
type Part uint8

const (
	Heading Part = iota
	Figures      // the armour comes after these
	Offence      // and the weapons after these
	Kit
	Circumstance // a table of everyone shows these too
)

// Fact is one thing on a card.
type Fact struct {
	Part Part
	Text string // as a stat block reads; empty if only JSON has it

	Key    string // in JSON; empty if only the stat block has it
	Listed bool   // it is one of several under its Key, which commas part
	Value  Value
	Record []Field // in place of Value
}

// Field is one named value of a Record.
type Field struct {
	Key   string
	Value Value
}

// Add adds a fact to the card.
func (card *Card) Add(f Fact) { card.Facts = append(card.Facts, f) }

// Card returns a snapshot of the combatant.
func (c *Combatant) Card() Card {
	card := Card{
		Name: c.Name(), Kind: c.kind.Word, Side: c.world.SideName(c.Side()), Vitals: c.Vitals(),
		Vigour: c.Vigour(), FullVigour: c.FullVigour(), FullSize: c.FullSize(), Tags: c.tags,
		Group: c.Grouped(), Sheetless: c.kind.Health == nil,
	}
	if c.placing() != unplaced {
		card.Initiative = new(c.Initiative())
	}
	for _, s := range c.kind.Stats {
		s.show(c, &card)
	}
	if c.kind.added != nil && !card.Sheetless {
		card.Facts = slices.Insert(card.Facts, 0, Fact{Part: Heading, Text: c.kind.Word})
	}
	if c.kind.ownSize != nil && c.Several() {
		card.Add(Fact{Part: Heading, Text: "size " + strconv.FormatInt(c.Size(), 10)})
	}
	if c.kind.Group || c.kind.ownSize != nil {
		card.Add(Fact{Part: Heading, Text: card.Health})
	}
	slices.SortStableFunc(card.Facts, func(a, b Fact) int { return cmp.Compare(a.Part, b.Part) })
	c.world.Dice.Work += int64(16 * (len(c.sheet.entries) + len(c.tags)))
	return card
}

// FullVigour is its Vigour when unhurt.
func (c *Combatant) FullVigour() int64 {
	if c.kind.FullVigour == nil {
		return c.FullSize()
	}
	return c.kind.FullVigour(c)
}

func (s *Stat) show(c *Combatant, card *Card) {
	switch {
	case s.Show != nil:
		s.Show(c, card)
	case s.Kept != InCell || s.Access&Declarable == 0 || s.cell < coreCells:
	case s.Gauge && (c.full(s) != 0 || s.Default != 0):
		card.Add(gaugeFact(Gauge{s.Name(), c.now(s), c.full(s)}))
	case s.Takes == Flag && c.now(s) != 0:
		card.Add(Fact{Part: Figures, Text: s.Word, Key: "traits", Listed: true, Value: Text(s.Word)})
	case s.Takes != Flag && !s.Gauge:
		value := s.stored(c)
		card.Add(Fact{Part: Figures, Text: s.Name() + " " + value.String(), Key: s.Word, Value: value})
	}
}

// Unshown is the Show of a stat that cards leave out.
func Unshown(*Combatant, *Card) {}

func gaugeFact(g Gauge) Fact {
	text := g.Name + " " + strconv.FormatInt(g.Now, 10)
	if g.Now != g.Max {
		text += "/" + strconv.FormatInt(g.Max, 10)
	}
	record := []Field{{"name", Text(g.Name)}, {"now", Number(g.Now)}, {"max", Number(g.Max)}}
	return Fact{Part: Figures, Text: text, Key: "scores", Listed: true, Record: record}
}

// MarshalJSON writes the card's facts beside its fields.
func (card Card) MarshalJSON() ([]byte, error) {
	type fields Card // without this method
	return JoinJSON(fields(card), keyedFacts(card.Facts))
}

// keyedFacts is an object in JSON, of the facts that have a Key.
type keyedFacts []Fact

func (facts keyedFacts) MarshalJSON() ([]byte, error) {
	text := []byte("{")
	for i, fact := range facts {
		sameKey := func(other Fact) bool { return other.Key == fact.Key }
		if fact.Key == "" || slices.ContainsFunc(facts[:i], sameKey) {
			continue
		}
		if len(text) > 1 {
			text = append(text, ',')
		}
		text = append(appendJSONText(text, fact.Key), ':')
		if !fact.Listed {
			text = fact.appendJSON(text)
			continue
		}
		separator := byte('[')
		for _, item := range facts[i:] {
			if sameKey(item) {
				text = item.appendJSON(append(text, separator))
				separator = ','
			}
		}
		text = append(text, ']')
	}
	return append(text, '}'), nil
}

func (f Fact) appendJSON(text []byte) []byte {
	if f.Record == nil {
		return f.Value.appendJSON(text)
	}
	separator := byte('{')
	for _, field := range f.Record {
		text = append(appendJSONText(append(text, separator), field.Key), ':')
		text = field.Value.appendJSON(text)
		separator = ','
	}
	return append(text, '}')
}
