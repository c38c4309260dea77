package lang

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Faces is the faces From to To, as a comparison in dice notation names them.
type Faces struct {
	From, To int
	Set      bool
}

// Keeping is which dice of a roll count.
type Keeping uint8

const (
	KeepAll Keeping = iota
	KeepHighest
	KeepLowest
	DropHighest
	DropLowest
)

// Notation is a dice word taken apart. A number too large to hold is math.MaxInt32.
type Notation struct {
	Count, Sides    int
	Tens, D66       bool // 2DD, d66
	Reroll          Faces
	Repeat, Explode bool
	Keep            Keeping
	KeepN           int
	Success         Faces
}

// Plain reports whether the dice are only added up.
func (n *Notation) Plain() bool { return *n == Notation{Count: n.Count, Sides: n.Sides} }

func digits(s string) (n int) {
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

type diceScanner struct{ rest string }

func (s *diceScanner) take(prefix string) bool {
	if len(s.rest) < len(prefix) || !strings.EqualFold(s.rest[:len(prefix)], prefix) {
		return false
	}
	s.rest = s.rest[len(prefix):]
	return true
}

func (s *diceScanner) number(fallback int) (n int, found bool) {
	length := digits(s.rest)
	if length == 0 {
		return fallback, false
	}
	parsed, _ := strconv.ParseInt(s.rest[:length], 10, 32) // saturates
	s.rest = s.rest[length:]
	return int(parsed), true
}

func (s *diceScanner) faces() Faces {
	from, to := 0, 0 // the bounds, relative to the number
	switch {
	case s.take("<=") || s.take("≤"):
		from = math.MinInt32
	case s.take(">=") || s.take("≥"):
		to = math.MaxInt32
	case s.take("<"):
		from, to = math.MinInt32, -1
	case s.take(">"):
		from, to = 1, math.MaxInt32
	case s.take("==") || s.take("="):
	}
	n, found := s.number(0)
	return Faces{n + from, n + to, found}
}

// scanDice reads the dice word at the start of text, and returns its length, or
// 0 if the word is not dice. With counted, a count has gone before.
func scanDice(text string, counted bool) (n Notation, length int) {
	s, found := diceScanner{text}, false
	n.Count, found = s.number(1)
	if counted = counted || found; !s.take("d") {
		return n, 0
	}
	if n.Sides, found = s.number(6); found {
		if n.D66 = n.Sides == 66; n.D66 {
			n.Sides = 6
		}
	} else if s.take("%") {
		n.Sides = 100
	} else if !counted {
		return n, 0
	} else if drops := (diceScanner{s.rest}); !drops.take("dh") && !drops.take("dl") {
		n.Tens = s.take("d")
	}
	if n.Repeat = s.take("rr"); n.Repeat || s.take("ro") {
		if n.Reroll = s.faces(); !n.Reroll.Set {
			return n, 0
		}
	}
	n.Explode = !strings.HasPrefix(s.rest, "!=") && s.take("!")
	for i, word := range [...]string{"kh", "kl", "dh", "dl"} {
		if n.Keep == KeepAll && s.take(word) {
			n.Keep = Keeping(i + 1)
			n.KeepN, _ = s.number(1)
		}
	}
	if s.take("cs") {
		if n.Success = s.faces(); !n.Success.Set {
			return n, 0
		}
	}
	if next, _ := utf8.DecodeRuneInString(s.rest); isWordRune(next) {
		return n, 0
	}
	return n, len(text) - len(s.rest)
}
