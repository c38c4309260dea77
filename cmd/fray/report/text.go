package report

import (
	"fray/interp/transcript"
	"fray/lang/spell"
	"fray/rules/prose"
)

// Text writes the study for a terminal: a summary, a table or a heat map.
func (s *Study) Text(p *transcript.Printer) {
	first := s.Cells[0]
	switch len(s.Axes) {
	case 0:
		p.Print(first.Summary)
		if first.HasPlayers() {
			p.Put(prose.Bold, "Any of the players")
			p.Line(prose.Plain, ": down %s, dead %s", downFigure.text(first.PlayersDown), deadFigure.text(first.PlayersDead))
		}
		p.Line(prose.Plain, "The players' worst run: %s", first.Replay)
	case 1:
		p.Line(prose.Bold, "Simulated %s runs of each setting (seed %d)", spell.Thousands(first.Runs), *first.Seed)
		p.Table("  ", s.table())
	default:
		p.Line(prose.Bold, "The players' wins, in %s runs of each setting (seed %d)", spell.Thousands(first.Runs), *first.Seed)
		p.Table("  ", s.grid(heatCell))
		for _, f := range append([]figure{downFigure, deadFigure}, s.measures()...) {
			p.Line(prose.Bold, "%s", f.heading)
			p.Table("  ", s.grid(f.cell))
		}
	}
	if v := s.Verdict; v != nil {
		p.Line(prose.Bold, "Closest to %s: %s, where %s", v.Goal, v.Cell.Setting(), v.Outcome)
		for _, warning := range v.Warnings {
			p.Line(prose.Yellow, "%s", warning)
		}
	}
	if s.Interrupted {
		p.Line(prose.Yellow, "Interrupted: these are the results so far")
	}
}

func right(text string) transcript.Cell { return transcript.Cell{Text: text, Right: true} }

func (s *Study) table() [][]transcript.Cell {
	figures := append([]figure{drawsFigure, roundsFigure, downFigure, deadFigure}, s.measures()...)
	header := []transcript.Cell{
		right(s.Axes[0].Name), right("players win"), {}, {Text: "95% interval"}, right("draws"), right("rounds"),
		right("any down"), right("any dead"),
	}
	for _, label := range s.labels() {
		header = append(header, right(label))
	}
	rows := [][]transcript.Cell{header}
	for _, cell := range s.Cells {
		wins := cell.Players()
		row := []transcript.Cell{
			right(cell.Params[0].Value.String()), right(transcript.Percent(wins, 1)),
			{Text: transcript.Bar(wins, 20), Style: heat(wins)}, {Text: cell.Interval()},
		}
		for _, f := range figures {
			row = append(row, f.cell(cell))
		}
		rows = append(rows, row)
	}
	return rows
}

func (f figure) cell(c Cell) transcript.Cell {
	value, known := f.of(c)
	if !known {
		return transcript.Cell{}
	}
	return right(f.text(value))
}

var (
	heats  = []prose.Style{prose.Red, prose.Yellow, prose.Green}
	shades = []string{"··", "░░", "▒▒", "▓▓", "██"}
)

// band returns the one of some equal bands that a rate falls in.
func band[T any](bands []T, rate float64) T {
	return bands[min(len(bands)-1, int(float64(len(bands))*rate))]
}

func heat(rate float64) prose.Style { return band(heats, rate) }

func heatCell(c Cell) transcript.Cell {
	wins := c.Players()
	return transcript.Cell{Text: transcript.Percent(wins, 0) + " " + band(shades, wins), Style: heat(wins), Right: true}
}

// grid lays out one cell for each setting of two params.
func (s *Study) grid(write func(Cell) transcript.Cell) [][]transcript.Cell {
	across := s.Axes[1]
	rows := [][]transcript.Cell{{right(s.Axes[0].Name + ` \ ` + across.Name)}}
	for _, value := range across.Values {
		rows[0] = append(rows[0], right(value.String()))
	}
	for i, cell := range s.Cells {
		if i%len(across.Values) == 0 {
			rows = append(rows, []transcript.Cell{right(cell.Params[0].Value.String())})
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], write(cell))
	}
	return rows
}
