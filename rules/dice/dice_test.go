package dice

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The wanted values come from a separate big-integer model of the generator as
// Source describes it. If this test fails, users' seeds have changed.
func TestDiceOfASeedNeverChange(t *testing.T) {
	for _, c := range []struct {
		seed int64
		want string
	}{
		{1, "[6 4] [15 12 13] [2 2 1 6 6 4 2 3 2 4 2 5 3 1 3 2 2 3 4 5] [1 3 782] [3 5 2 5]"},
		{42, "[1 5] [15 15 1] [3 1 3 6 3 4 6 3 4 5 1 2 1 3 1 3 2 1 4 2] [1 6 28] [2 2 1 1]"},
		{-7, "[1 1] [4 17 5] [2 5 3 2 1 1 6 5 4 5 2 4 4 5 2 6 3 3 2 5] [0 5 435] [5 5 4 3]"},
	} {
		s := Seeded(c.seed)
		faces := func(s *Source, term Term) []int {
			var record Roll
			if _, err := s.Roll(&term, nil, &record); err != nil {
				t.Fatal(err)
			}
			return record.Faces
		}
		sum, d20s := faces(&s, D(2, 6)), faces(&s, D(3, 20))
		var waves []Wave
		if _, err := s.Throw(&Pool{Groups: [2]Group{{20, 6, 5}}, Low: 1}, nil, &waves); err != nil {
			t.Fatal(err)
		}
		picks := []int{s.Pick(2), s.Pick(1) + s.Pick(10), s.Pick(1000)}
		if got := fmt.Sprint(sum, d20s, waves[0].Faces, picks, faces(new(s.Fork(3)), D(4, 6))); got != c.want {
			t.Errorf("seed %d:\n got %s\nwant %s", c.seed, got, c.want)
		}
	}
}

func anyTerm(t *rapid.T, mostDice, mostSides int) Term {
	term := D(rapid.IntRange(0, mostDice).Draw(t, "count"), rapid.IntRange(2, mostSides).Draw(t, "sides"))
	face := rapid.IntRange(1, term.Sides)
	if rapid.Bool().Draw(t, "reroll") {
		term.Reroll, term.Repeat = Range{1, face.Draw(t, "to")}, rapid.Bool().Draw(t, "repeat")
		term.Repeat = term.Repeat && term.Reroll.To < term.Sides
	}
	term.Explode = rapid.Bool().Draw(t, "explode")
	term.Compound = term.Explode && rapid.Bool().Draw(t, "compound")
	if term.Explode && rapid.Bool().Draw(t, "on other faces") {
		n := face.Draw(t, "exploding face")
		term.ExplodeOn = rapid.SampledFrom([]Range{{n, n}, atLeast(n + 1), {1, n - 1}}).Draw(t, "exploding faces")
	}
	term.Keep, term.KeepN = Keep(rapid.IntRange(0, 4).Draw(t, "keep")), rapid.IntRange(0, 3).Draw(t, "n")
	if rapid.Bool().Draw(t, "count successes") {
		term.Success = atLeast(face.Draw(t, "from"))
	}
	return term
}

func TestRecordingChangesNoDice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		term := anyTerm(t, 45, 20)
		if rapid.Bool().Draw(t, "plain") {
			term = D(term.Count%8, 6)
		}
		pool := Pool{Low: rapid.IntRange(1, 2).Draw(t, "low"), Explode: term.Explode,
			Groups: [2]Group{{term.Count, 6, rapid.IntRange(4, 6).Draw(t, "need")}, {term.KeepN, 10, 10}}}
		save := Save{rapid.IntRange(1, 3).Draw(t, "dice"), 5}
		silent := Seeded(rapid.Int64().Draw(t, "seed"))
		aloud := silent
		var record Roll
		var waves []Wave
		play := func(s *Source, record *Roll, waves *[]Wave, faces *[]int) string {
			total, _ := s.Roll(&term, nil, record)
			throw, _ := s.Throw(&pool, nil, waves)
			return fmt.Sprint(total, throw, s.Saves(save, term.Count, nil, faces), s.Pick(1000))
		}
		if a, b := play(&silent, nil, nil, nil), play(&aloud, &record, &waves, new([]int)); a != b {
			t.Fatalf("silent %s, aloud %s", a, b)
		}
		// The recorded faces, given back, come to the same and draw nothing.
		fresh := Seeded(0)
		if total, err := fresh.Roll(&term, slices.Clone(record.Faces),
			nil); len(record.Faces) > 1 && (err != nil || total != record.Total || fresh.Used()) {
			t.Fatalf("%v given back is %d, %v", record, total, err)
		}
	})
}

// bruteForce gives the term every sequence of faces, until what is left is very unlikely.
func bruteForce(term Term, faces Given, p float64, into map[int64]float64) {
	h := hand{source: new(Source), given: faces}
	if total := term.play(&h, nil); h.err == nil {
		into[total] += p
	} else if p > 2e-6 {
		for face := 1; face <= term.Sides; face++ {
			bruteForce(term, append(slices.Clip(faces), face), p/float64(term.Sides), into)
		}
	}
}

func TestDistMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		term := anyTerm(t, 3, 4)
		d, err := term.Dist(new(Budget(1e8)))
		if term.exploding().size() > 0 && term.Reroll.set() && term.Keep != KeepAll && !term.Compound {
			return // the one kind that is sampled
		} else if err != nil {
			t.Fatal(err)
		}
		want, followed, total := map[int64]float64{}, 0.0, 0.0
		bruteForce(term, Given{}, 1, want)
		for _, p := range want {
			followed += p
		}
		for i, p := range d.P {
			if total += p; math.Abs(p-want[d.value(i)]) > 1-followed+1e-11 {
				t.Fatalf("%s: P(%d) is %g, want %g", term, d.value(i), p, want[d.value(i)])
			}
		}
		if math.Abs(total-1) > 1e-12 {
			t.Fatalf("%s: the chances add up to %g", term, total)
		}
	})
}

func TestPoolDistMatchesBruteForce(t *testing.T) {
	pool := Pool{Groups: [2]Group{{3, 6, 5}, {2, 10, 10}}, Low: 2}
	want := map[Throw]float64{}
	for n := range 6 * 6 * 6 * 100 {
		throw, err := new(Source).Throw(&pool, Given{n%6 + 1, n/6%6 + 1, n/36%6 + 1, n/216%10 + 1, n/2160 + 1}, nil)
		if err != nil {
			t.Fatal(err)
		}
		want[throw] += 1.0 / 21600
	}
	var throw Throw
	err := Explore(new(Budget(1e8)), false, func(s Source) (err error) { throw, err = s.Throw(&pool, nil, nil); return err }, func(p float64) { want[throw] -= p })
	for throw, off := range want {
		if err != nil || math.Abs(off) > 1e-12 {
			t.Errorf("%+v is off by %g (%v)", throw, off, err)
		}
	}
}

// Each margin is over four standard errors.
func TestDiceAgainstArithmetic(t *testing.T) {
	const n = 400_000
	s := Seeded(1)
	near := func(what string, count int, want, margin float64) {
		if got := float64(count) / n; math.Abs(got-want) > margin {
			t.Errorf("%s: got %.4f, want %.4f", what, got, want)
		}
	}
	throw, _ := s.Throw(&Pool{Groups: [2]Group{{n, 6, 5}}, Low: 1, Explode: true}, nil, nil)
	near("hits of an exploding d6 at 5+", throw.Hits, 0.4, 0.0045)
	near("carapace saves", s.Saves(Save{2, 4}, n, nil, nil), 0.75, 0.003)
	near("flak saves", s.Saves(Save{1, 5}, n, nil, nil), 1.0/3, 0.003)
	lame, sevens := 0, 0
	for range n {
		throw, _ := s.Throw(&Pool{Groups: [2]Group{{3, 6, 6}}, Low: 1}, nil, nil)
		lame, sevens = lame+bit(throw.MostlyLow), sevens+bit(s.toss(2) == 7)
	}
	near("LAME! on three dice", lame, 16.0/216, 0.002)
	near("7 on 2d6", sevens, 1.0/6, 0.0025)
}

// Unrecorded d6 are counted by table, in lots of a few thousand.
func TestCountingSixesMatchesDealingThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SampledFrom([]int{0, mostSixes - 20, 2*mostSixes - 20}).Draw(t, "lots") + rapid.IntRange(0, 40).Draw(t, "more")
		need := rapid.IntRange(2, 6).Draw(t, "need")
		pool := Pool{Low: rapid.IntRange(1, 5).Draw(t, "low"), Groups: [2]Group{{n, 6, need}}}
		counted := Seeded(rapid.Int64().Draw(t, "seed"))
		dealt := counted
		play := func(s *Source, waves *[]Wave, faces *[]int) string {
			throw, err := s.Throw(&pool, nil, waves)
			return fmt.Sprint(throw, err, s.Saves(Save{1, need}, n, nil, faces), s.Saves(Save{2, need}, n, nil, faces), s.Pick(1000))
		}
		if a, b := play(&counted, nil, nil), play(&dealt, new([]Wave), new([]int)); a != b {
			t.Fatalf("counted %s, dealt %s", a, b)
		}
	})
}

func atLeast(n int) Range { return Range{n, MaxSides} }
