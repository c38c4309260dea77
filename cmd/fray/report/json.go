package report

import (
	"encoding/json"
	"io"

	"fray/interp/event"
	"fray/interp/transcript"
	"fray/rules"
)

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
	whole.Interrupted = s.Interrupted
	if s.Axes == nil {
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
