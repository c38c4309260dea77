package table

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"time"

	"fray/interp/event"
)

// The rest of the fight is played in small lots, with rests between them, so that a click seldom waits for a core.
const (
	lotRuns      = 50
	firstRuns    = 200 // then a rough figure is sent
	mostRuns     = 4000
	longestRest  = 20 * time.Millisecond
	chancesDelay = 60 * time.Millisecond // the click's own result is drawn first
)

var longestChances = 3 * time.Second

// chances is how the runs so far have ended.
type chances struct {
	Runs    int
	Sides   []*sideChance
	Refusal string
}

type sideChance struct {
	Name     string
	Camp     camp
	P        float64
	X, Width string // of its part of the bar, out of 100

	wins int
}

// serveChances sends each side's chance of winning from here: roughly at once, and then sharpened.
func (t *Table) serveChances(w http.ResponseWriter, r *http.Request) {
	select {
	case <-time.After(chancesDelay):
		t.lookAhead(w, r, t.chanceWork, lookahead.chances)
	case <-r.Context().Done():
	}
}

func (l lookahead) chances() {
	var c chances
	defer func() { l.send("chances", templates.HTML("chances", &c)) }()
	if !l.game.World().Contested() {
		return
	}
	if sceneOf(l.game.Knowledge()).turnWasPlayed(l.view) {
		// A seed of its own, so that what `next` sets off gives away none of the dice to come.
		if _, err := ask[*event.Summary](l.ctx, l.game, "seed 0; next"); err != nil {
			c.Refusal = messageOf(err)
			return
		}
	}
	ctx, cancel := context.WithTimeout(l.ctx, longestChances)
	defer cancel()
	for c.Runs < mostRuns {
		lot := "seed " + strconv.Itoa(1+c.Runs) + "; simulate " + strconv.Itoa(lotRuns)
		lotBegan := time.Now()
		summary, err := ask[*event.Summary](ctx, l.game, lot)
		switch {
		case ctx.Err() != nil && c.Runs == 0:
			c.Refusal = "The fight takes too long to play out."
			return
		case ctx.Err() != nil:
			return
		case err != nil:
			c = chances{Refusal: messageOf(err)}
			return
		}
		l.add(&c, summary)
		if c.Runs == firstRuns {
			l.send("chances", templates.HTML("chances", &c))
		}
		time.Sleep(min(time.Since(lotBegan), longestRest))
	}
}

func (l lookahead) add(c *chances, lot *event.Summary) {
	w := l.game.World()
	c.Runs += lot.Runs
	for _, won := range lot.Wins {
		side := c.side(won.Name)
		side.Camp = campOf(w, w.FindSide(won.Name))
		side.wins += int(math.Round(won.Value * float64(lot.Runs)))
	}
	x := 0.0
	for _, side := range c.Sides {
		side.P = float64(side.wins) / float64(c.Runs)
		side.X, side.Width = strconv.FormatFloat(100*x, 'f', 1, 64), strconv.FormatFloat(100*side.P, 'f', 1, 64)
		x += side.P
	}
}

func (c *chances) side(name string) *sideChance {
	for _, side := range c.Sides {
		if side.Name == name {
			return side
		}
	}
	c.Sides = append(c.Sides, &sideChance{Name: name})
	return c.Sides[len(c.Sides)-1]
}

// Draws returns the chance that nobody wins.
func (c *chances) Draws() float64 {
	draws := c.Runs
	for _, side := range c.Sides {
		draws -= side.wins
	}
	return float64(draws) / float64(c.Runs)
}

// Margin returns the most that a chance is off, 19 times in 20, in points.
func (c *chances) Margin() int { return int(math.Ceil(98 / math.Sqrt(float64(c.Runs)))) }
