package transcript

import "testing"

func TestBarStaysWithinItsWidth(t *testing.T) {
	for share, want := range map[float64]string{-0.8: "░░░░", 0: "░░░░", 0.01: "█░░░", 0.5: "██░░", 0.99: "███░", 1: "████", 2.5: "████"} {
		if got := Bar(share, 4); got != want {
			t.Errorf("Bar(%v, 4) = %s, want %s", share, got, want)
		}
	}
}
