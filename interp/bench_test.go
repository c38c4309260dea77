package interp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"fray/interp"
	"fray/interp/assist"
	"fray/interp/event"
	"fray/lang"
	"fray/rules"
)

// BenchmarkSimulate reports the cost of one attack in each kind of script, on one core.
func BenchmarkSimulate(b *testing.B) {
	for _, name := range []string{"skirmish", "plans", "triggers", "rolled", "goons", "morale", "warband", "armies 10 random",
		"armies 1000 random", "armies 10 weakest", "armies 1000 weakest"} {
		b.Run(name, func(b *testing.B) {
			words := append(strings.Fields(name), "", "")
			params := map[string]rules.Value{"squads": rules.ParseValue(words[1]), "target": rules.ParseValue(words[2])}
			timeAttacks(b, "../scripts/bench/"+words[0]+".fray", params)
		})
	}
}

// BenchmarkEncounters does the same for the examples.
func BenchmarkEncounters(b *testing.B) {
	paths, err := filepath.Glob("../scripts/encounters/*.fray")
	must(b, err)
	for _, path := range paths {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".fray"), func(b *testing.B) { timeAttacks(b, path, nil) })
	}
}

func timeAttacks(b *testing.B, path string, params map[string]rules.Value) {
	program := compileFile(b, path)
	s := interp.Simulation{Workers: 1, SeedFixed: true}
	s.Params = params
	attacks, sampled, counting := 0, 0, s
	counting.Listen = func(e rules.Event) {
		switch e.(type) {
		case rules.Attacked, event.Acted:
			attacks++
		}
	}
	for ; attacks < 20_000; sampled++ {
		must(b, program.Replay(b.Context(), counting, sampled+1))
		if attacks == 0 && sampled == 100 {
			b.Skip("nobody attacks")
		}
	}
	s.Runs = b.N
	b.ReportAllocs()
	b.ResetTimer()
	_, err := program.Simulate(b.Context(), s)
	must(b, err)
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/(float64(attacks)/float64(sampled)), "ns/attack")
}

// mixedScript returns about that many lines of declarations, actions, expressions and blocks.
func mixedScript(b *testing.B, lines int) string {
	template, err := os.ReadFile("../scripts/bench/wave.txt")
	must(b, err)
	head, wave, _ := strings.Cut(string(template), "\n\n")
	parts := []string{head + "\n"}
	for i := range lines / strings.Count(wave, "\n") {
		parts = append(parts, strings.ReplaceAll(wave, "@", strconv.Itoa(i)))
	}
	return strings.Join(parts, "")
}

func BenchmarkCheck100kLines(b *testing.B) {
	text := mixedScript(b, 99_960)
	b.ReportAllocs()
	for b.Loop() {
		_, err := interp.Compile(interp.Disk, &lang.Source{Text: text})
		must(b, err)
	}
	b.ReportMetric(float64(b.N*strings.Count(text, "\n"))/b.Elapsed().Seconds(), "lines/s")
	reportMemory(b)
}

// reportMemory gives the most that the process has taken from the system, so run such a benchmark once and by itself.
func reportMemory(b *testing.B) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.Sys)/(1<<20), "peak-MB")
}

func BenchmarkDiagnostics2kLines(b *testing.B) {
	text := mixedScript(b, 2000) + "Vera burst Marnies\n"
	for b.Loop() {
		if a := interp.Analyse(interp.Disk, lang.KeepTokens, &lang.Source{Text: text}); len(a.Errors) != 1 {
			b.Fatal(a.Errors)
		}
	}
}

func BenchmarkOdds(b *testing.B) {
	for _, of := range []string{"100d6", "50d20kh10", "10d6!", "1000d6", "Vera auto Marines", "Vera auto A, B, C, E",
		"Guards auto Shell"} {
		b.Run(of, func(b *testing.B) {
			program := compile(b, `character Vera skill gun 2 weapon gaussrifle; squad Marines level 3 size 6
				character A; character B; character C; character E
				goons Guards size 66 soldiers weapon boltgun; wound Guards 10; goons Shell size 100 armour carapace
				odds `+of)
			for b.Loop() {
				_, err := program.Run(b.Context(), interp.Options{Listen: func(e rules.Event) {
					if odds, ok := e.(*event.Odds); ok && !odds.Exact {
						b.Fatal("not exact")
					}
				}})
				must(b, err)
			}
		})
	}
}

// BenchmarkLongGame times the REPL's work in a game of 10,000 entries and 1,000 combatants.
func BenchmarkLongGame(b *testing.B) {
	game := interp.NewGame(interp.Disk, interp.Options{Seed: 1})
	enter(b, game, "character Vera skill gun 2 armour 20 weapon gaussrifle; let $n = 0")
	for i := range 1000 {
		for line := range strings.Lines(fmt.Sprintf("squad S%d level 2 size 8\nVera burst S%[1]d\nS%[1]d attack Vera\nheal Vera\nVera reload\n"+
			"$n = $n + 1d6\ntag S%[1]d Pinned dm -1\nVera auto S%[1]d\nroll 2d6 + $n\ndamage S%[1]d 12", i)) {
			enter(b, game, line)
		}
	}
	b.Run("entry", func(b *testing.B) {
		for b.Loop() {
			enter(b, game, "Vera attack S500 with rifle")
			b.StopTimer()
			_, err := game.Undo()
			must(b, err)
			b.StartTimer()
		}
	})
	b.Run("completion", func(b *testing.B) {
		for b.Loop() {
			(&assist.Completer{Knowledge: game.Knowledge()}).Complete("Vera burst S")
		}
	})
	b.Run("undo", func(b *testing.B) {
		for b.Loop() {
			if entry, err := game.Undo(); entry == nil || err != nil {
				b.StopTimer()
				for entry, _ := game.Redo(); entry != nil; entry, _ = game.Redo() {
				}
				b.StartTimer()
			}
		}
		for entry, _ := game.Redo(); entry != nil; entry, _ = game.Redo() {
		}
	})
	b.Run("resume", func(b *testing.B) {
		for b.Loop() {
			must(b, interp.NewGame(interp.Disk, interp.Options{Seed: 1}).Resume(game.History))
		}
		reportMemory(b)
	})
}
