package spell

import (
	"regexp"
	"sync"
)

// Pattern is a regular expression that is compiled when first used, as compiling them all would slow every start of the command.
type Pattern func() *regexp.Regexp

// PatternOf returns the Pattern of a text, which must be valid.
func PatternOf(text string) Pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}
