package event

import (
	"fray/rules"
)

// Odds is the distribution of an expression or, for an action, of how many fall.
type Odds struct {
	Of        string  `json:"of"`
	Exact     bool    `json:"exact"`
	Samples   int     `json:"samples,omitempty"`
	Margin    float64 `json:"margin,omitempty"` // the most that a sampled chance is off, 19 times in 20
	Condition bool    `json:"condition,omitempty"`
	Mean      float64 `json:"mean"`
	*ActionOdds
	Outcomes []Outcome `json:"outcomes"`
}

// ActionOdds is what only an action has: chances, and the means of Hits and Damage.
type ActionOdds struct {
	Success float64 `json:"success"`
	Hits    float64 `json:"hits"`
	Damage  float64 `json:"damage"`
	Skipped float64 `json:"skipped"`
	Marks   []Mark  `json:"-"` // JSON has each under its word
	Attack  bool    `json:"-"`
	Pool    bool    `json:"-"`
}

// Mark is the chance of something that a system may say of a pool.
type Mark struct {
	Word, Label string
	P           float64
}

// Outcome is one value and its chance.
type Outcome struct {
	Value int64   `json:"value"`
	P     float64 `json:"p"`
}

// MarshalJSON puts an action's marks before the outcomes.
func (o *Odds) MarshalJSON() ([]byte, error) {
	type fields Odds // without this method
	var marks Named[float64]
	if o.ActionOdds != nil {
		for _, mark := range o.Marks {
			marks.Add(mark.Word, mark.P)
		}
	}
	head := struct {
		*fields
		Outcomes []Outcome `json:"outcomes,omitempty"` // hides that of fields
	}{fields: (*fields)(o)}
	return rules.JoinJSON(head, marks, map[string][]Outcome{"outcomes": o.Outcomes})
}
