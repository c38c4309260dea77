package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"fray/interp"
	"fray/lang"
)

// BenchmarkWaves times one simulated run of a script whose waves are each declared, fought and removed.
func BenchmarkWaves(b *testing.B) {
	for _, waves := range []int{50, 500} {
		var text strings.Builder
		text.WriteString("character Vera skill gun 4 armour 40\n")
		for i := range waves {
			fmt.Fprintf(&text, "squad W%d level 1 size 2\nfight\nremove W%[1]d\nceasefire\nheal Vera\nVera reload\n", i)
		}
		b.Run(fmt.Sprint(waves), func(b *testing.B) {
			program, err := interp.Compile(interp.Disk, &lang.Source{Text: text.String()})
			must(b, err)
			b.ResetTimer()
			_, err = program.Simulate(b.Context(), interp.Simulation{Runs: b.N, Workers: 1})
			must(b, err)
		})
	}
}

// BenchmarkLines compiles and runs scripts of two sizes.
func BenchmarkLines(b *testing.B) {
	for _, lines := range []int{9_000, 90_000} {
		text := mixedScript(b, lines)
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				program, err := interp.Compile(interp.Disk, &lang.Source{Text: text})
				must(b, err)
				_, err = program.Run(b.Context(), interp.Options{})
				must(b, err)
			}
		})
	}
}
