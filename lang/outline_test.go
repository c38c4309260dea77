package lang_test

import (
	"slices"
	"testing"

	"fray/lang"
)

func TestOutline(t *testing.T) {
	for text, want := range map[string][]string{
		"":                                     nil,
		"a Gang; n # next\n\nsay 1":            {"a Gang", "n", "say 1"},
		"heal Vera,\n  Bob\nn":                 {"heal Vera,\n  Bob", "n"},
		"if true { a; b\n c } else { d }; n":   {"if true { a; b\n c } else { d }", "n"},
		"Marines (Level 3; 6/6/6), enemies; n": {"Marines (Level 3; 6/6/6), enemies", "n"},
	} {
		var got []string
		for _, span := range lang.Outline(text) {
			got = append(got, text[span.Start:span.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has the statements %q, want %q", text, got, want)
		}
	}
}
