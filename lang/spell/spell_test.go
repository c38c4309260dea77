package spell

import "testing"

func TestNearMiss(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Marnies", "Marines"}: true, {"gunn", "gun"}: true, {"athletcs", "Athletics"}: true, {"athltcs", "athletics"}: true,
		{"Zoës", "Zoes"}: true,
		{"gum", "gun"}:   false, {"Marns", "Marines"}: false, {"Squad1", "Squad2"}: false, {"Squad", "Squad2"}: false,
		{"Team A", "Team B"}: false, {"gun", "GUN"}: false,
	} {
		if NearMiss(pair[0], pair[1]) != want || NearMiss(pair[1], pair[0]) != want {
			t.Errorf("%q: want %t", pair, want)
		}
	}
}

func TestFoldAlikeIsEqualFolds(t *testing.T) {
	words := []string{"", "k", "K", "\u212a", "Kroot", "kroot", "kroo", "a-b", "A—B", "é", "E\u0301", "e", "ß", "SS", "@", "`"}
	for _, a := range words {
		for _, b := range words {
			if got := FoldAlike(a, b); got != (Fold(a) == Fold(b)) {
				t.Errorf("FoldAlike(%q, %q) is %v", a, b, got)
			}
		}
	}
}
