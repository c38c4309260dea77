package interp_test

import (
	"testing"

	"fray/interp"
)

func TestThePlayersLossesTakeInTheirAllies(t *testing.T) {
	const cast = "character Vera; character Guide side locals; character Thug side enemies\n"
	for script, want := range map[string][2]bool{
		"set Guide status dead":                      {false, false},
		"ally locals players; set Guide status dead": {true, true},
		"ally players locals; damage Guide 14":       {true, false},
		"ally locals players; withdraw Guide":        {false, false},
		"ally locals enemies; set Guide status dead": {false, false},
		"ally locals players; set Thug status dead":  {false, false},
		"ally players locals; set Vera status dead":  {true, true},
	} {
		var ofTheRun [2]bool
		ended := func(e interp.Ending) { ofTheRun[0], ofTheRun[1] = e.Losses() }
		summary, err := compile(t, cast+script).Simulate(t.Context(), interp.Simulation{Runs: 1, Ended: ended})
		must(t, err)
		if summed := [2]bool{summary.PlayersDown == 1, summary.PlayersDead == 1}; summed != want || ofTheRun != want {
			t.Errorf("%s: down and dead are %v, and for the run %v; want %v", script, summed, ofTheRun, want)
		}
	}
}
