package interp_test

import (
	"fmt"
	"testing"

	"fray/interp"
	"fray/interp/event"
)

func simulated(t *testing.T, script string, runs int) *event.Summary {
	t.Helper()
	s, err := compile(t, script).Simulate(t.Context(), interp.Simulation{Runs: runs, Workers: 1})
	must(t, err)
	return s
}

func TestRoundsAddUpOverFights(t *testing.T) {
	const idle = "character Ann; character Bo side enemies; plan Ann, Bo { }\n"
	for script, want := range map[string]float64{
		"fight":                                      100,
		"fight rounds 2":                             2,
		"fight rounds 2; next":                       3,
		"fight rounds 2; ceasefire":                  2,
		"fight rounds 2; fight rounds 3":             5,
		"fight rounds 2; ceasefire; fight rounds 3":  5,
		"fight rounds 2; initiative; fight rounds 3": 5,
	} {
		near(t, script, simulated(t, idle+script, 3).Rounds.Mean, want, 0)
	}
}

func TestDownAndDead(t *testing.T) {
	s := simulated(t, `character Fine; character Dazed; character Felled; character Slain
		damage Dazed 8 stun; damage Felled 14; damage Slain 21`, 3)
	for name, want := range map[string][2]float64{"Fine": {0, 0}, "Dazed": {1, 0}, "Felled": {1, 0}, "Slain": {1, 1}} {
		if fate := s.Combatants.Get(name); fate.Down != want[0] || fate.Dead != want[1] {
			t.Errorf("%s: got %+v, want down and dead %v", name, fate, want)
		}
	}
}

func TestTheWorstRunIsTheFirstOfEquals(t *testing.T) {
	if s := simulated(t, "character Ann; roll d6", 9); *s.Worst != 1 {
		t.Errorf("got run %d", *s.Worst)
	}
}

func TestTheWorstRunLeavesThePlayersFurthestBehind(t *testing.T) {
	const script = `goons Guards size d1000; goons Cult size d1000 side enemies
		let $lead = Guards.size - Cult.size
		measure "lead" $lead
		`
	s := simulated(t, script, 50)
	worst := compile(t, script+fmt.Sprint("expect $lead == ", s.Measures.Get("lead").Min))
	must(t, worst.Replay(t.Context(), interp.Simulation{}, *s.Worst))
}

func TestAFightUntilIsNotOverWhenItsRoundsRunOut(t *testing.T) {
	_, err := play(`character Vera; let $over = false
		rule Ended after fight { $over = true }
		fight until round == 3 rounds 1
		expect not $over
		fight until round == 3
		expect $over`, interp.Options{})
	must(t, err)
}

func TestTheMedianOfTwoRunsIsTheLower(t *testing.T) {
	spread := simulated(t, "goons Mob size d1000", 2).Combatants.Get("Mob").Survivors
	if spread.Min == spread.Max || spread.Median != spread.Min || spread.P90 != spread.Max {
		t.Errorf("%+v", spread)
	}
}

// A fight of more than 64 keeps track of its weakest, which a change that is taken back must not mislead.
func TestTheWeakestOfManyAfterAChangeIsTakenBack(t *testing.T) {
	_, err := play(`character Vera
		for $i in 1..70 { squad "S{$i}" level 1 size 2 armour 0 }
		let $chosen = ""; let $zero = 0
		plan Vera target weakest { $chosen = $foe.name }
		initiative Vera 99; go
		expect error { damage S50 4; say 1 / $zero }
		initiative Vera 99; go
		expect $chosen == "S1"`, interp.Options{})
	must(t, err)
}
