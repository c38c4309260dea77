package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"fray/rules"
)

// walker goes along Order in the plainest way, to say what Advance must come to.
type walker struct {
	passed map[*rules.Combatant]bool // those whose places are behind it
	had    map[*rules.Combatant]bool // those who have had a turn in this round, or lost it
}

func newWalker() walker { return walker{map[*rules.Combatant]bool{}, map[*rules.Combatant]bool{}} }

// next returns who comes next, or nil at the end of the round, and the places up to theirs.
func (k walker) next(w *rules.World) (*rules.Combatant, []*rules.Combatant) {
	order := w.Order()
	for at, c := range order {
		mayHaveTurn := c.Standing() || c.Status() == rules.Stunned || len(c.Tags()) > 0
		if mayHaveTurn && !k.passed[c] && !k.had[c] {
			return c, order[:at+1]
		}
	}
	return nil, order
}

// place follows someone's move to a new place, which is behind the walker if it comes before one that is.
func (k walker) place(w *rules.World, c *rules.Combatant) {
	order := w.Order()
	if at := slices.Index(order, c); at >= 0 {
		k.passed[c] = slices.ContainsFunc(order[at+1:], func(later *rules.Combatant) bool { return k.passed[later] })
	}
}

// meddle does something to the fight between two steps.
func (k walker) meddle(w *rules.World, random *rand.Rand) {
	c := w.Get(rules.ID(random.IntN(w.Len())))
	if c.Status() == rules.Gone {
		return
	}
	switch random.IntN(24) {
	case 0, 1, 2, 3, 4, 5:
		check(set(c, "size", rules.Number(0)))
	case 6, 7, 8:
		check(set(c, "size", rules.Number(1)))
	case 9:
		check(do(c, "tag", rules.WithText("text", "Burning"), rules.With("rounds", 1)))
	case 10:
		check(set(c, "initiative", rules.Number(random.Int64N(13)-5)))
		k.place(w, c)
	case 11:
		k.place(w, squad(w, "Late", 1, 1))
	case 12:
		check(do(c, "withdraw"))
	case 13:
		check(do(c, "remove"))
	case 14:
		start := copyOf(w)
		for other := range w.Present {
			check(set(other, "size", rules.Number(0)))
		}
		w.CopyFrom(start)
	}
}

func TestAdvanceWalksTheOrder(t *testing.T) {
	for _, count := range []int{2, 3, 5, 8, 62, 63, 64, 65, 130, 300} {
		t.Run(fmt.Sprint(count), func(t *testing.T) {
			for seed := range 1 + 300/count {
				walkRounds(t, count, seed)
			}
		})
	}
}

func walkRounds(t *testing.T, count, seed int) {
	w, random := book.NewWorld(int64(seed)), rand.New(rand.NewPCG(uint64(seed), 0))
	for i := range count {
		squad(w, "Mob", 1, 1, onSide([]string{"players", "enemies"}[i%2]))
	}
	check(w.RollInitiative(nil, []rules.Side{rules.NoSide, rules.Enemies}[seed%2]))
	for k := newWalker(); w.Round() <= 4; {
		for range random.IntN(3) {
			k.meddle(w, random)
		}
		w.EndTurn()
		due, places := k.next(w)
		if w.RoundIsOver() != (due == nil) {
			t.Fatalf("seed %d: RoundIsOver is %v", seed, w.RoundIsOver())
		}
		wantStep, want := rules.NewTurn, due
		if due == nil {
			wantStep = rules.NewRound
		} else if !due.Standing() {
			wantStep, want = rules.PassedOver, nil
		}
		if step, c := w.Advance(); step != wantStep || c != want {
			t.Fatalf("seed %d, round %d: step %d, want %d at place %d", seed, w.Round(), step, wantStep, len(places))
		}
		for _, c := range places {
			k.passed[c] = true
		}
		k.had[due] = true
		if due == nil {
			k = newWalker()
		}
	}
}

// inOrder returns squads of one, who take their turns in the order declared.
func inOrder(count int) *rules.World {
	w := book.NewWorld(1)
	var results []rules.Result
	for range count {
		results = append(results, rules.Result{Who: squad(w, "Mob", 1, 1).ID()})
	}
	check(w.RollInitiative(results, rules.NoSide))
	return w
}

func turnsOfRound(w *rules.World) (ids []rules.ID) {
	for step, c := w.Advance(); step != rules.NewRound; step, c = w.Advance() {
		if c != nil {
			ids = append(ids, c.ID())
		}
	}
	return ids
}

func TestAFallCostsNobodyElseATurn(t *testing.T) {
	for _, count := range []int{63, 64, 65, 129} {
		for _, fallen := range []rules.ID{0, 1, 62, rules.ID(count - 1)} {
			w := inOrder(count)
			check(set(w.Get(fallen), "size", rules.Number(0)))
			if got := turnsOfRound(w); len(got) != count-1 || slices.Contains(got, fallen) {
				t.Errorf("with %d of %d down, the turns were %v", fallen, count, got)
			}
		}
	}
}

func TestTheStunnedLoseTheirTurnAndComeRound(t *testing.T) {
	w := book.NewWorld(1)
	vera := must(w.Declare("character", "Vera"))
	check(w.RollInitiative(nil, rules.NoSide))
	vera.SetStun(1)
	vera.SetStatus(rules.Stunned)
	if step := advance(w); step != rules.PassedOver || !vera.Standing() {
		t.Errorf("the step was %d, and Vera is %s", step, vera.Status())
	}
}

func TestATurnThatTheHostHasHeardOfIsOffered(t *testing.T) {
	w := inOrder(2)
	on(w, rules.BeforeTurn, func(*rules.Occasion) { w.Watch(0) })
	if first, second := advance(w), advance(w); first != rules.OfferedTurn || second != rules.NewTurn {
		t.Errorf("the steps were %d and %d", first, second)
	}
}

func TestASilentInitiativeTakesAHooksDM(t *testing.T) {
	w := book.NewWorld(1)
	gang := squad(w, "Gang", 1, 1)
	on(w, rules.BeforeInitiative, func(o *rules.Occasion) { o.DM = rules.Sum{Total: 100} })
	check(w.RollInitiative(nil, rules.NoSide))
	if got := gang.Initiative(); got < 100+2+1-8 || got > 100+12+1-8 {
		t.Errorf("the initiative is %d", got)
	}
}

func TestWhoIsGoneAndWhoHasWon(t *testing.T) {
	w := book.NewWorld(1)
	gang, navy := squad(w, "Gang", 1, 1), squad(w, "Navy", 1, 1, onSide("navy"))
	squad(w, "Locals", 1, 1, onSide("locals"))
	check(w.Ally("locals", "navy"))
	check(set(gang, "size", rules.Number(0)))
	if w.AnyGone() || w.Winner() != navy.Side() {
		t.Errorf("AnyGone is %v, and the winner %d", w.AnyGone(), w.Winner())
	}
	check(do(gang, "remove"))
	var teams []string
	for _, name := range w.Teams {
		teams = append(teams, name.Text())
	}
	if !w.AnyGone() || !slices.Equal(teams, []string{"enemies", "navy"}) {
		t.Errorf("AnyGone is %v, and the teams are %v", w.AnyGone(), teams)
	}
}
