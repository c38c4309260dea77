package event

import (
	"bytes"
	"cmp"
	"encoding/json"
)

// Summary is the result of a simulation. Chances are from 0 to 1.
type Summary struct {
	Runs       int               `json:"runs"`
	Seed       *int64            `json:"seed,omitempty"`
	Wins       Named[float64]    `json:"wins"`
	Intervals  Named[[2]float64] `json:"intervals"` // 95%, of each side's Wins
	Draws      float64           `json:"draws"`
	Rounds     Spread            `json:"rounds"`
	Combatants Named[Fate]       `json:"combatants"`
	Measures   Named[Measure]    `json:"measures"`
	Worst      *int              `json:"worst_run,omitempty"` // for the players, counting from 1

	// These are the chances that any of the players or their allies ends so. The withdrawn are not down.
	PlayersDown float64 `json:"players_down"`
	PlayersDead float64 `json:"players_dead"`
}

// Named is values by name, in order. In JSON it is an object.
type Named[T any] []Pair[T]

// Pair is one of Named.
type Pair[T any] struct {
	Name  string
	Value T
}

// Add appends a value.
func (n *Named[T]) Add(name string, value T) { *n = append(*n, Pair[T]{name, value}) }

// Get returns the value of a name, or zero.
func (n Named[T]) Get(name string) (value T) {
	for _, entry := range n {
		if entry.Name == name {
			return entry.Value
		}
	}
	return value
}

// MarshalJSON keeps the order, which a map would lose.
func (n Named[T]) MarshalJSON() ([]byte, error) {
	var b bytes.Buffer
	out := json.NewEncoder(&b)
	b.WriteByte('{')
	for i, entry := range n {
		if i > 0 {
			b.WriteByte(',')
		}
		err := out.Encode(entry.Name)
		b.WriteByte(':')
		if err = cmp.Or(err, out.Encode(entry.Value)); err != nil {
			return nil, err
		}
	}
	return append(b.Bytes(), '}'), nil
}

// Spread is how a count varied over the runs.
type Spread struct {
	Mean     float64   `json:"mean"`
	Min      int64     `json:"min"`
	P10      int64     `json:"p10"`
	Median   int64     `json:"median"`
	P90      int64     `json:"p90"`
	Max      int64     `json:"max"`
	Outcomes []Outcome `json:"outcomes"`
}

// Fate is how a combatant ended. Down and Dead are shares of all runs, Survivors of those that it was in.
type Fate struct {
	Kind      string  `json:"kind"`
	Side      string  `json:"side"`
	Present   float64 `json:"present"`
	Down      float64 `json:"down"` // not standing
	Dead      float64 `json:"dead"`
	FullSize  int64   `json:"full_size,omitempty"`
	Survivors *Spread `json:"survivors,omitempty"`
}

// Measure is the values of one `measure` label.
type Measure struct {
	Mean      float64 `json:"mean"`
	Min       int64   `json:"min"`
	Max       int64   `json:"max"`
	Count     int     `json:"count"`
	Condition bool    `json:"condition,omitempty"`
}
