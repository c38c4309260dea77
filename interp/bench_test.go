package interp_test

import (
	"context"
	"testing"

	"fray/interp"
)

func BenchmarkSkirmish(b *testing.B) {
	source, _ := interp.Disk("../scripts/bench/skirmish.fray")
	p, _ := interp.Compile(interp.Disk, source)
	b.ReportAllocs()
	p.Simulate(context.Background(), interp.Simulation{Runs: b.N, Workers: 1})
}
