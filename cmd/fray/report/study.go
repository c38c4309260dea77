// Package report presents a simulation or a sweep as text, JSON, CSV or a web page.
package report

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"fray/interp/event"
	"fray/interp/transcript"
	"fray/lang"
	"fray/rules"
)

// Study is one simulation, or one for each setting of up to two params.
type Study struct {
	Title       string
	Settings    []string // name=value, for the params that are fixed
	Axes        []Axis
	Cells       []Cell // in the order of Points; fewer if Interrupted
	Target      *Target
	Verdict     *Verdict // set by Judge
	Interrupted bool
	Pickable    bool // Charts gives each setting a button, for a page with a script
}

// Cell is the simulation of one setting.
type Cell struct {
	Params event.Named[rules.Value] `json:"params,omitempty"`
	*event.Summary
	Replay string `json:"replay_worst"` // the command

	margins map[figureKey]float64 // of the means
	pinned  map[figureKey]comparison
}

// Points returns every setting, with the last axis changing fastest.
func (s *Study) Points() []event.Named[rules.Value] {
	points := []event.Named[rules.Value]{nil}
	for _, axis := range s.Axes {
		var longer []event.Named[rules.Value]
		for _, point := range points {
			for _, value := range axis.Values {
				longer = append(longer, append(slices.Clip(point), event.Pair[rules.Value]{Name: axis.Name, Value: value}))
			}
		}
		points = longer
	}
	return points
}

// Players returns the players' win rate.
func (c Cell) Players() float64 { return c.Wins.Get("players") }

// HasPlayers reports whether anyone is on the players' side.
func (c Cell) HasPlayers() bool {
	return slices.ContainsFunc(c.Wins, func(side event.Pair[float64]) bool { return side.Name == "players" })
}

// Setting returns the params as a command line writes them.
func (c Cell) Setting() string {
	var pairs []string
	for _, param := range c.Params {
		pairs = append(pairs, param.Name+"="+param.Value.String())
	}
	return strings.Join(pairs, " ")
}

// Command returns words as a shell reads them, on one line.
func Command(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if strings.ContainsAny(word, " \t\n'\"\\$`!*?[](){}<>|&;#~") {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return lang.Printable(strings.ReplaceAll(strings.Join(quoted, " "), "\n", "; "))
}

// JSON writes a simulation as one object, or a sweep as a list of them under "sweep".
func (s *Study) JSON(w io.Writer) error {
	type target struct {
		Name    string                   `json:"name"`
		Rate    float64                  `json:"rate"` // what is wanted
		Value   float64                  `json:"value"`
		Close   bool                     `json:"close"`
		NoFight bool                     `json:"no_fight,omitempty"`
		Params  event.Named[rules.Value] `json:"params"`
		Players float64                  `json:"players"`
	}
	var whole struct {
		*Cell
		Sweep       []Cell  `json:"sweep,omitempty"`
		Target      *target `json:"target,omitempty"`
		Interrupted bool    `json:"interrupted,omitempty"`
	}
	if whole.Interrupted = s.Interrupted; s.Axes == nil {
		whole.Cell = &s.Cells[0]
	} else {
		whole.Sweep = s.Cells
	}
	if v := s.Verdict; v != nil {
		whole.Target = &target{
			Name: v.name, Rate: v.wanted, Value: v.value, Close: v.close, NoFight: v.noFight,
			Params: v.Cell.Params, Players: v.Cell.Players(),
		}
	}
	line, err := json.Marshal(whole)
	if err == nil {
		_, err = w.Write(transcript.EscapeControls(append(line, '\n')))
	}
	return err
}
