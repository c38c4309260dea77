package live_test

import (
	"flag"
	"testing"
)

// TestMain seeds the property tests; -rapid.seed=0 tries fresh cases.
func TestMain(m *testing.M) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")
	m.Run()
}
