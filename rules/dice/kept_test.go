package dice

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestKeptFaces(t *testing.T) {
	s := Source{Keep: new(Kept)}
	for _, c := range []struct {
		words string
		given Given
		want  Kept
	}{
		{"4d6kh3+1d8", Given{3, 1, 6, 2, 7}, Kept{3, []int{3, 6, 2, 7}, false}},
		{"2d6", Given{7}, Kept{0, nil, true}},
		{"d20", Given{7}, Kept{1, []int{7}, false}},
		{"2d6+1d4", Given{9}, Kept{0, nil, true}},
		{"2d6!", Given{6, 2, 4}, Kept{3, []int{6, 2, 4}, false}},
		{"2d6!!", Given{6, 2, 4}, Kept{2, []int{10, 2}, false}},
		{"2d6!!kl1", Given{6, 2, 4}, Kept{1, []int{2}, false}},
		{"2d6ro1", Given{1, 5, 3}, Kept{2, []int{5, 3}, false}},
		{"3d6cs>=5", Given{5, 2, 6}, Kept{3, []int{5, 2, 6}, false}},
		{"d66", Given{35}, Kept{1, []int{35}, false}},
		{"d100", Given{40, 2}, Kept{1, []int{42}, false}},
		{"2DD", Given{3, 4}, Kept{2, []int{3, 4}, false}},
		{"2DD", Given{7}, Kept{0, nil, true}},
		{"0d6+1d4", Given{3}, Kept{0, []int{3}, false}},
	} {
		sum := sumOf(t, c.words)
		sum.Plus = 100
		if _, err := s.rollSum(&sum, c.given, nil); err != nil || fmt.Sprint(*s.Keep) != fmt.Sprint(c.want) {
			t.Errorf("%s rolls %v: kept %v, want %v (%v)", c.words, c.given, *s.Keep, c.want, err)
		}
	}
}

func TestKeepingChangesNoDice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plain := Seeded(rapid.Int64().Draw(t, "seed"))
		keeping := plain
		keeping.Keep = new(Kept)
		for range 10 {
			sum := anySum(t)
			aloud := plain
			aloud.Keep = new(Kept)
			_, _ = aloud.rollSum(&sum, nil, new(Roll))
			want, _ := plain.RollReady(sum.Ready(), nil, nil)
			got, _ := keeping.RollReady(sum.Ready(), nil, nil)
			if got != want || keeping.state != plain.state || fmt.Sprint(keeping.Keep) != fmt.Sprint(aloud.Keep) {
				t.Fatalf("%s: got %d and %v, want %d and %v", sum, got, keeping.Keep, want, aloud.Keep)
			}
		}
	})
}

func TestKeepingDoesNotAllocate(t *testing.T) {
	s := Seeded(1)
	s.Keep = new(Kept)
	for _, words := range append(commonSums, "500d6kh100") {
		if n := allocations(&s, sumOf(t, words).Ready()); n > 0 {
			t.Errorf("%s allocates %g times", words, n)
		}
	}
}

// walked returns the chance of each result of roll, and the number of paths.
func walked[T comparable](t *testing.T, roll func(*Source) (T, error)) (chances map[T]float64, paths int) {
	t.Helper()
	chances = map[T]float64{}
	var result T
	run := func(s Source) (err error) {
		result, err = roll(&s)
		return err
	}
	done := func(p float64) {
		chances[result] += p
		paths++
	}
	if err := Explore(new(Budget(1e8)), false, run, done); err != nil {
		t.Fatal(err)
	}
	return chances, paths
}

func TestOddsOfFaces(t *testing.T) {
	doubles := func(faces []int) bool { return faces[0] == faces[1] }
	for _, c := range []struct {
		words string
		holds func(faces []int) bool
		want  float64
	}{
		{"2d6", doubles, 1.0 / 6},
		{"d6+d8", doubles, 1.0 / 8},
		{"2d6rr<3", doubles, 1.0 / 4},
		{"2d6!!", doubles, 1.0 / 7}, // 5/36 + 5/36² + …
		{"2d20kh1", func(faces []int) bool { return faces[0] == 20 }, 39.0 / 400},
		{"2d6ro1", func(faces []int) bool { return faces[0] == 1 }, 1.0 / 216},
		{"d6!", func(faces []int) bool { return len(faces) > 3 }, 1.0 / 216},
		{"d66", func(faces []int) bool { return slices.Equal(faces, []int{35}) }, 1.0 / 36},
	} {
		ready := sumOf(t, c.words).Ready()
		chances, _ := walked(t, func(s *Source) (bool, error) {
			s.Keep = new(Kept)
			_, err := s.RollReady(ready, nil, nil)
			return c.holds(s.Keep.Faces), err
		})
		if math.Abs(chances[true]-c.want) > 1e-12 || math.Abs(chances[false]-(1-c.want)) > 1e-12 {
			t.Errorf("%s: got %v, want %g", c.words, chances, c.want)
		}
	}
}

var walkedSums = []string{"2d6", "4d6kh3", "2d4!kh1", "2d4!!kl1", "1d6e3", "2d6rr3", "d4rr1!", "3d4ro<3cs>2", "d66+d4", "2DD", "0d6"}

func TestWalkingFacesGivesTheSameTotals(t *testing.T) {
	for _, words := range walkedSums {
		ready := sumOf(t, words).Ready()
		want, _ := walked(t, func(s *Source) (int64, error) { return s.RollReady(ready, nil, nil) })
		got, _ := walked(t, func(s *Source) (int64, error) {
			s.Keep = new(Kept)
			return s.RollReady(ready, nil, nil)
		})
		for total, p := range want {
			got[total] -= p
		}
		for total, off := range got {
			if math.Abs(off) > 1e-12 {
				t.Errorf("%s: P(%d) is off by %g", words, total, off)
			}
		}
	}
}

func TestCostlyWalksAreRefused(t *testing.T) {
	for words, keep := range map[string]*Kept{
		"30d6": {}, "1000000d6": {}, "4d6!": {}, "d1000e<1000": {}, "d1000000000!": {}, "d1000000000": nil, "d6+9000d9000": nil,
	} {
		ready := sumOf(t, words).Ready()
		run := func(s Source) error {
			s.Keep = keep
			_, err := s.RollReady(ready, nil, nil)
			return err
		}
		if err := Explore(new(Budget(2e6)), false, run, func(float64) {}); err != ErrCostly {
			t.Errorf("%s: got %v", words, err)
		}
	}
}
