package spell

import (
	"slices"
	"strconv"
	"strings"
)

// Whole is a type of whole number.
type Whole interface{ ~int | ~int64 }

// Plural returns a count with its noun: "1 round", "3 rounds".
func Plural[N Whole](n N, noun string) string {
	return strconv.FormatInt(int64(n), 10) + " " + Agreeing(n, noun, noun+"s")
}

// Agreeing returns the form of a word that goes with a count.
func Agreeing[N Whole](n N, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Thousands returns n with commas: 10,000.
func Thousands[N Whole](n N) string {
	s := strconv.FormatInt(int64(n), 10)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// All joins words as "a, b and c".
func All(words []string) string { return joined(words, " and ") }

// List joins words as "a, b or c".
func List(words []string) string { return joined(words, " or ") }

func joined(words []string, beforeLast string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + beforeLast + words[len(words)-1]
}

// Choices ends a message with a suggestion or, failing that, the words that would do.
func Choices(word string, words []string) string {
	if suggestion := DidYouMean(word, slices.Values(words)); suggestion != "" {
		return suggestion
	}
	return "; choose " + List(words)
}

// Same reports whether two words differ only in letter case.
func Same(a, b string) bool { return a == b || strings.EqualFold(a, b) }

// Index returns the place of a word among others, in any letter case, or -1.
func Index(words []string, word string) int {
	return slices.IndexFunc(words, func(w string) bool { return Same(w, word) })
}

// Standard returns the spelling that Fray uses for a folded word: armour for armor.
func Standard(word string) string { return strings.ReplaceAll(word, "armor", "armour") }
