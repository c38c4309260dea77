package dice

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// sumOf reads dice words joined by +.
func sumOf(t testing.TB, words string) (sum Sum) {
	t.Helper()
	for word := range strings.SplitSeq(words, "+") {
		sum.Terms = append(sum.Terms, scanned(t, word))
	}
	return sum
}

// anySum favours the terms that have shortcuts.
func anySum(t *rapid.T) Sum {
	sum := Sum{Plus: rapid.Int64Range(-9, 9).Draw(t, "plus")}
	for range rapid.SampledFrom([]int{1, 1, 1, 2, 3, 0}).Draw(t, "terms") {
		count := rapid.IntRange(0, 45).Draw(t, "count")
		sides := rapid.SampledFrom([]int{1, 2, 6, 20, 100, mostSidesTossed, mostSidesTossed + 1, 1000, MaxSides}).Draw(t, "sides")
		kinds := []Term{
			D(count%7, 6), D(1, sides), D(count, sides), anyTerm(t, 45, 20),
			{Count: count % 3, Sides: 6, Shape: Tens}, {Count: count % 3, Sides: 6, Shape: D66},
		}
		sum.Terms = append(sum.Terms, rapid.SampledFrom(kinds).Draw(t, "term"))
	}
	return sum
}

func TestShortcutsMatchFaceByFace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		quick := Seeded(rapid.Int64().Draw(t, "seed"))
		slow := quick
		same := func(what, got, want any) {
			if got != want || quick.state != slow.state {
				t.Fatalf("%v: got %v in state %x, want %v in state %x", what, got, quick.state, want, slow.state)
			}
		}
		for range 10 {
			sum := anySum(t)
			got, _ := quick.RollReady(sum.Ready(), nil, nil)
			want, _ := slow.rollSum(&sum, nil, new(Roll))
			same(sum, got+sum.Plus, want)

			got, _ = quick.rollSum(&sum, nil, nil)
			want, _ = slow.RollReady(sum.Ready(), nil, new(Roll))
			same(sum, got, want+sum.Plus)

			n := rapid.IntRange(0, 80).Draw(t, "dice")
			need := rapid.IntRange(2, 6).Draw(t, "need")
			pool := Pool{Groups: [2]Group{{n, 6, need}}, Low: rapid.IntRange(1, 5).Draw(t, "low"), Explode: n%2 == 0}
			silent, _ := quick.Throw(&pool, nil, nil)
			aloud, _ := slow.Throw(&pool, nil, new([]Wave))
			same(pool, silent, aloud)

			save := Save{rapid.IntRange(1, 3).Draw(t, "dice in a save"), need}
			var all Roll
			_, _ = slow.Roll(new(D(n*save.Dice, 6)), nil, &all)
			passed := 0
			for faces := range slices.Chunk(all.Faces, save.Dice) {
				passed += bit(slices.Max(faces) >= need)
			}
			same(save, quick.Saves(save, n, nil, nil), passed)
		}
	})
}

func TestTotalsPass32Bits(t *testing.T) {
	sum := Of(5, MaxSides, 1<<40)
	var record Roll
	total, err := new(Source).rollSum(&sum, slices.Repeat(Given{MaxSides}, 5), &record)
	if err != nil || total != 5e9+1<<40 || record.Total != 5e9 || sum.Highest() != total {
		t.Errorf("got %d, recorded as %d, of at most %d (%v)", total, record.Total, sum.Highest(), err)
	}
	// The standard deviation is under 1e10.
	total, err = new(Seeded(1)).RollReady(Of(1000, MaxSides, 0).Ready(), nil, nil)
	if err != nil || total < 45e10 || total > 55e10 {
		t.Errorf("1000 of the largest dice came to %d (%v)", total, err)
	}
	total, err = new(Source).Roll(&Term{Count: 3, Sides: MaxSides, Shape: Tens}, Given{2e9}, nil)
	if err != nil || total != 2e10 {
		t.Errorf("a given total came to %d (%v)", total, err)
	}
	d, err := new(scanned(t, "1000000d5000rr<5000")).Dist(new(Budget(1e10)))
	if err != nil || d.Min != 5e9 || len(d.P) != 1 {
		t.Errorf("dice that all show 5000 come to %v (%v)", d, err)
	}
}

func TestLimitsHoldPast32Bits(t *testing.T) {
	many := Sum{Terms: slices.Repeat([]Term{D(MaxDice, 6)}, 4295)}
	if err := many.Validate(); err != ErrTooMany {
		t.Errorf("a long sum: %v", err)
	}
	huge := Group{math.MaxInt32, 6, 5}
	if _, err := new(Source).Throw(&Pool{Groups: [2]Group{huge, huge}}, nil, nil); err != ErrTooMany {
		t.Errorf("a huge pool: %v", err)
	}
	for _, word := range []string{"65536d8192kh65536", "2d65536"} {
		if _, err := new(scanned(t, word)).Dist(new(Budget(1e8))); err != ErrCostly {
			t.Errorf("%s: %v", word, err)
		}
	}
}

func TestANegativeKeepIsRefused(t *testing.T) {
	if new(Term{Count: 2, Sides: 6, Keep: KeepHighest, KeepN: -1}).Validate() == nil {
		t.Error("no error")
	}
}

var commonSums = []string{"2d6", "d20", "8d6", "4d6kh3", "2d6+40d8", "d66+2d6!", "3d6!!kh2"}

func TestSilentRollsDoNotAllocate(t *testing.T) {
	s := Seeded(1)
	for _, words := range commonSums {
		ready := sumOf(t, words).Ready()
		if n := allocations(&s, ready); n > 0 {
			t.Errorf("%s allocates %g times", words, n)
		}
	}
}

// allocations takes the best of several rolls, since the race detector makes a sync.Pool forget at random.
func allocations(s *Source, r *Ready) float64 {
	least := math.Inf(1)
	for range 50 {
		least = min(least, testing.AllocsPerRun(1, func() { _, _ = s.RollReady(r, nil, nil) }))
	}
	return least
}

func BenchmarkRollReady(b *testing.B) {
	for _, words := range commonSums {
		b.Run(words, func(b *testing.B) {
			s, ready := Seeded(1), sumOf(b, words).Ready()
			b.ReportAllocs()
			for b.Loop() {
				_, _ = s.RollReady(ready, nil, nil)
			}
		})
	}
}

// rollSum is the plain way to roll a sum, with its constant. The record leaves the constant out.
func (s *Source) rollSum(sum *Sum, given Given, record *Roll) (int64, error) {
	total, err := s.rollDice(sum.Terms, given, record)
	return total + sum.Plus, err
}
