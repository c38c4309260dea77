package interp_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"fray/interp"
	"fray/interp/event"
	"fray/rules"
)

func odds(t *testing.T, script string) (found *event.Odds) {
	t.Helper()
	_, err := compile(t, script).Run(t.Context(), interp.Options{Listen: func(e rules.Event) {
		if o, ok := e.(*event.Odds); ok {
			found = o
		}
	}})
	must(t, err)
	return found
}

func near(t *testing.T, what string, got, want, margin float64) {
	t.Helper()
	if !(math.Abs(got-want) <= margin) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestMeansOfExpressions(t *testing.T) {
	for of, want := range map[string]float64{
		"1000d6": 3500, "10d6!": 42, "4d6kh3": 15869.0 / 1296, "2d20kl": 7.175, "d6ro1": 47.0 / 12, "d6rr<3": 4.5, "30d6!cs>=5": 12,
		"2DD": 70, "d66": 38.5,
		"(1d4)d6": 8.75, "d6 * d6": 12.25, "d6 / 2": 1.5, "-d6 mod 3": 1, "abs(d6 - d6)": 70.0 / 36, "max(d6, d6)": 161.0 / 36,
		"pick(0, d4, 5)": 2.5,
		"2d6 >= 8":       15.0 / 36, "d6 > d6": 15.0 / 36, "d2 == 1 or d3 == 1": 2.0 / 3, "not (d2 == 1 and d3 == 1)": 5.0 / 6,
		`pick("a", "b", "b") == "B"`: 2.0 / 3,
		"twice(d6)":                  7, "500d6 - 500d6": 0, "$three + d6": 6.5, "false and 1 / (d2 - 1) == 1": 0,
	} {
		o := odds(t, "let $three = 3; define twice($n) { $three = $three + 1; return $n * ($three - 2) }; odds "+of)
		total := 0.0
		for _, outcome := range o.Outcomes {
			total += outcome.P
		}
		near(t, of, o.Mean, want, 1e-9)
		if near(t, of+" in all", total, 1, 1e-11); !o.Exact {
			t.Errorf("%s is not exact", of)
		}
	}
	if o := odds(t, "odds 50d20kh10"); !o.Exact || o.Outcomes[len(o.Outcomes)-1].Value != 200 || o.Outcomes[0].Value != 10 {
		t.Errorf("50d20kh10: %+v", o)
	} else {
		near(t, "fifty 1s, times 20^50", o.Outcomes[0].P*math.Pow(20, 50), 1, 1e-9)
	}
}

func TestCostlyOddsAreSampledAndSaySo(t *testing.T) {
	o := odds(t, "define tries() { let $n = 1; while d6 != 6 { $n = $n + 1 }; return $n }; odds tries()")
	if near(t, "tries to roll a 6", o.Mean, 6, 0.15); o.Exact || o.Margin == 0 {
		t.Errorf("%+v", o.Exact)
	}
	if o := odds(t, "goons A size 5000; goons B size 9000 side enemies armour flak; odds A attack B"); o.Exact || o.Success != 1 {
		t.Errorf("a pool of 5,000: exact %t, hitting %v", o.Exact, o.Success)
	} else {
		near(t, "fallen", o.Mean, 5000.0/9, 4*math.Sqrt(5000.0*8/81/float64(o.Samples)))
	}
}

// Every pair of attack and damage rolls is played with real dice, and weighted by hand.
func TestActionOddsMatchBruteForce(t *testing.T) {
	const setup = "character Vera skill gun 1; squad Gang level 1 size 3; damage Gang 4; character Thug end 2 str 3 dex 2 armour 1\n"
	for _, action := range []string{"Vera auto Gang rof 2 damage d6", "Vera auto Thug, Gang rof 3 damage d3"} {
		shots, sides := 2, 6
		if strings.Contains(action, "Thug") {
			shots, sides = 3, 3
		}
		want, damage := map[int64]float64{}, 0.0
		game := interp.NewGame(noFiles, interp.Options{})
		enter(t, game, setup)
		var try func(rolls, harms []string, p float64)
		try = func(rolls, harms []string, p float64) {
			if len(rolls) < shots {
				try(append(rolls, "2"), harms, p*15/36) // with gun 1, 2 to 6 miss
				for roll := 7; roll <= 12; roll++ {
					for face := 1; face <= sides; face++ {
						try(append(rolls, fmt.Sprint(roll)), append(harms, fmt.Sprint(face)), p*float64(13-roll)/36/float64(sides))
					}
				}
				return
			}
			enter(t, game, action+" rolls "+strings.Join(rolls, ", ")+" for "+strings.Join(append(harms, "1"), ", "))
			want[int64(game.World().Last.Dropped)] += p
			damage += p * float64(game.World().Last.Damage)
			_, err := game.Undo()
			must(t, err)
		}
		try(nil, nil, 1)
		o := odds(t, setup+"odds "+action)
		for _, outcome := range o.Outcomes {
			near(t, fmt.Sprint(action, ", felling ", outcome.Value), outcome.P, want[outcome.Value], 1e-12)
		}
		near(t, action+", damage", o.Damage, damage, 1e-12)
		near(t, action+", any hit", o.Success, 1-math.Pow(15.0/36, float64(shots)), 1e-12)
	}
}

func TestActionOddsMatchSimulation(t *testing.T) {
	const setup = `character Vera skill gun 1 weapon gaussrifle; squad Marines level 4 size 6 armour 18; character Thug armour 9; character Boss armour 14
		explorer Hax bs 45 weapon boltgun; explorer Baron armour 9 wounds 15
		goons Guard size 66 soldiers weapon boltgun; wound Guard 6; goons Few size 3 drugged; goons Shell size 22 armour carapace
		`
	for _, action := range []string{"Vera auto Marines", "Vera auto Thug, Boss boon dodge", "Vera burst Marines dm 1d3",
		"Vera blast pick(Marines, Thug) with grenade",
		"Hax auto Baron", "Hax burst Shell catch 2", "Guard auto Shell", "Few burst Baron"} {
		o := odds(t, setup+"odds "+action)
		s, err := compile(t, setup+action+"; measure fell last.dropped; measure damage last.damage; measure hit last.success; measure lame last.lame").
			Simulate(t.Context(), interp.Simulation{Runs: 40_000})
		if must(t, err); !o.Exact {
			t.Errorf("%s is not exact", action)
		}
		near(t, action+", fallen", o.Mean, s.Measures.Get("fell").Mean, 0.07)
		near(t, action+", damage", o.Damage, s.Measures.Get("damage").Mean, 0.25)
		near(t, action+", hit", o.Success, s.Measures.Get("hit").Mean, 0.01)
		near(t, action+", LAME!", chanceOfMark(o, "lame"), s.Measures.Get("lame").Mean, 0.01)
	}
}

func TestLookingAheadChangesNothing(t *testing.T) {
	const setup, after = "character Vera weapon smg; squad Gang level 1 size 3; let $n = 0; define f() { $n = $n + 1; damage Gang d20; return $n }; initiative\n", "\nsay $n; fight"
	want, err := play(setup+after, interp.Options{})
	must(t, err)
	got, err := play(setup+"odds f() + d6; odds Vera auto Gang; odds 3d6rr1!kh1; simulate 100; say 0"+after, interp.Options{})
	if must(t, err); !strings.HasSuffix(got, want[strings.Index(want, "\n0\n"):]) {
		t.Errorf("got\n%s\nwant it to end as\n%s", got, want)
	}
}

// The wanted figures are those of the hand-written scripts/bench/skirmish.js.
func TestSkirmishAgreesWithItsPeer(t *testing.T) {
	s, err := compileFile(t, "../scripts/bench/skirmish.fray").Simulate(t.Context(), interp.Simulation{Runs: 200_000})
	must(t, err)
	near(t, "wins", s.Wins.Get("players"), 0.605, 0.005)
	near(t, "rounds", s.Rounds.Mean, 4.59, 0.02)
	near(t, "Vera down", s.Combatants.Get("Vera").Down, 0.553, 0.005)
}

const varied = `character Vera skill gun 2 armour 8 weapon smg
	squad "Gang {d3}" level 1 size d6 side pick("reds", "blues")
	if d6 == 1 { measure rare d100 }
	fight; measure "END" Vera.end`

func TestWorkersChangeNoFigure(t *testing.T) {
	var want []byte
	for _, workers := range []int{1, 2, 7} {
		s, err := compile(t, varied).Simulate(t.Context(), interp.Simulation{Runs: 3000, Workers: workers})
		must(t, err)
		got, err := json.Marshal(s)
		if must(t, err); want == nil {
			want = got
		}
		same(t, fmt.Sprint(workers, " workers"), string(got), string(want))
	}
}

func TestReplayedRunsAreTheSimulatedOnes(t *testing.T) {
	program, simulation, total := compile(t, "seed 5\n"+varied), interp.Simulation{Runs: 50}, 0.0
	s, err := program.Simulate(t.Context(), simulation)
	must(t, err)
	simulation.Seed, simulation.SeedFixed, simulation.Listen = 5, true, func(e rules.Event) {
		if m, ok := e.(event.Measured); ok && m.Label == "END" {
			total += float64(m.Value)
		}
	}
	for run := 1; run <= 50; run++ {
		must(t, program.Replay(t.Context(), simulation, run))
	}
	near(t, "mean END", total/50, s.Measures.Get("END").Mean, 1e-12)
}

func TestTheFirstFailingRunIsReported(t *testing.T) {
	program := compile(t, "expect d1000 > 1")
	_, err := program.Simulate(t.Context(), interp.Simulation{Runs: 100_000, Workers: 5})
	failure, ok := errors.AsType[*interp.RunError](err)
	if !ok {
		t.Fatal(err)
	}
	for run := 1; run <= failure.Run; run++ {
		if err := program.Replay(t.Context(), interp.Simulation{}, run); (err != nil) != (run == failure.Run) {
			t.Fatalf("run %d of %d: %v", run, failure.Run, err)
		}
	}
}

func TestAnInterruptedSimulationKeepsItsRuns(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s, err := compile(t, varied).Simulate(ctx, interp.Simulation{Runs: 1e9, Progress: func(int) { cancel() }})
	if !errors.Is(err, interp.ErrInterrupted) || s.Runs == 0 || s.Runs >= 1e9 {
		t.Errorf("%v after %d runs", err, s.Runs)
	}
}

func chanceOfMark(odds *event.Odds, word string) float64 {
	for _, mark := range odds.Marks {
		if mark.Word == word {
			return mark.P
		}
	}
	return 0
}
