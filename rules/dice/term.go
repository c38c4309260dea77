package dice

import (
	"fmt"
	"strconv"
	"strings"
)

// Limits on one roll.
const (
	MaxDice  = 1_000_000
	MaxSides = 1_000_000_000
)

// ErrTooMany is returned for a roll that needs more than MaxDice dice.
var ErrTooMany = fmt.Errorf("too many dice: the limit is 1,000,000 dice in a roll")

// Shape says how the faces of a Term are read.
type Shape uint8

const (
	Plain Shape = iota
	Tens        // the sum times ten: Traveller's destructive dice
	D66         // each die is two d6, tens then units
)

// Keep says which dice of a Term count.
type Keep uint8

const (
	KeepAll Keep = iota
	KeepHighest
	KeepLowest
	DropHighest
	DropLowest
)

// Range is the faces From to To, with From at least 1. The zero Range means "not asked for".
type Range struct{ From, To int }

func (r Range) has(face int) bool { return r.From <= face && face <= r.To }
func (r Range) set() bool         { return r.From != 0 }
func (r Range) size() int         { return max(0, r.To-r.From+1) }

// Term is one group of like dice. Its steps apply in the order of its fields;
// dice added by an explosion are not rerolled.
type Term struct {
	Count, Sides int
	Reroll       Range
	ExplodeOn    Range // the faces that explode, if not just the top one; needs Explode
	KeepN        int
	Success      Range // count the dice in this range instead of adding them
	Repeat       bool  // reroll until the face is outside Reroll
	Explode      bool
	Compound     bool // an explosion adds into the die that set it off; needs Explode
	Keep         Keep
	Shape        Shape
}

// D returns the plain term of count dice.
func D(count, sides int) Term { return Term{Count: count, Sides: sides} }

// Plain reports whether the dice are only added up.
func (t *Term) Plain() bool { return t.Shape == Plain && t.summed() }

// summed reports whether the term is only the sum of its dice, so that one number can stand for its faces.
func (t *Term) summed() bool {
	return t.Reroll.From|t.Success.From == 0 && !t.Explode && t.Keep == KeepAll && t.Shape != D66
}

func (t *Term) scale() int64 {
	if t.Shape == Tens {
		return 10
	}
	return 1
}

// kept returns how many of n dice count, and whether those are the highest.
func (t *Term) kept(n int) (k int, highest bool) {
	switch t.Keep {
	case KeepHighest, KeepLowest:
		return min(n, t.KeepN), t.Keep == KeepHighest
	case DropHighest, DropLowest:
		return max(0, n-t.KeepN), t.Keep == DropLowest
	}
	return n, true
}

// score is what one kept face adds.
func (t *Term) score(face int) int64 {
	switch {
	case !t.Success.set():
		return int64(face)
	case t.Success.has(face):
		return 1
	}
	return 0
}

// Validate reports why the term cannot be rolled, if so.
func (t *Term) Validate() error {
	switch {
	case t.Count < 0:
		return fmt.Errorf("cannot roll %d dice", t.Count)
	case t.Count > MaxDice:
		return ErrTooMany
	case t.KeepN < 0:
		return fmt.Errorf("cannot keep or drop %d dice", t.KeepN)
	case t.Sides < 1 || t.Sides > MaxSides:
		return fmt.Errorf("a die has from 1 to 1,000,000,000 sides, not %d", t.Sides)
	case t.exploding().size() == t.Sides && t.Sides == 1:
		return fmt.Errorf("%s would never end: a d1 always explodes", t)
	case t.exploding().size() == t.Sides:
		return fmt.Errorf("%s would never end: every face of a d%d explodes", t, t.Sides)
	case t.Repeat && t.Reroll.has(1) && t.Reroll.has(t.Sides):
		return fmt.Errorf("%s would never end: every face of a d%d is rerolled", t, t.Sides)
	case t.Shape == D66 && (t.Reroll.set() || t.Explode || t.Keep != KeepAll || t.Success.set()):
		return fmt.Errorf("d66 is read as tens and units, so it cannot be rerolled, exploded, kept or counted")
	}
	return nil
}

// Sum is dice plus a constant: a weapon's damage.
type Sum struct {
	Terms []Term
	Plus  int64
}

// Of returns the Sum of count dice plus a constant.
func Of(count, sides int, plus int64) Sum { return Sum{[]Term{D(count, sides)}, plus} }

// Validate reports why the sum cannot be rolled, if so.
func (s *Sum) Validate() error {
	count := 0
	for i := range s.Terms {
		if err := s.Terms[i].Validate(); err != nil {
			return err
		}
		count += s.Terms[i].Count
		if count > MaxDice {
			return ErrTooMany
		}
	}
	return nil
}

// Highest returns the most that the sum can roll, or MaxSides*MaxDice where explosions leave no limit.
func (s *Sum) Highest() int64 {
	total := s.Plus
	for i := range s.Terms {
		t := &s.Terms[i]
		most, limited := t.highest()
		if !limited {
			return MaxSides * MaxDice
		}
		total += most * t.scale()
	}
	return total
}

func (t *Term) highest() (total int64, limited bool) {
	if t.exploding().size() > 0 && t.Count > 0 {
		return t.highestExploded()
	}
	top := t.Sides
	if t.Shape == D66 {
		top = 66
	} else if t.Success.set() {
		top = 1
	} else if t.Repeat && t.Reroll.has(top) {
		top = t.Reroll.From - 1
	}
	k, _ := t.kept(t.Count)
	return int64(k) * int64(top), true
}

// Dice returns the notation without the constant.
func (s Sum) Dice() string {
	terms := make([]string, len(s.Terms))
	for i, t := range s.Terms {
		terms[i] = t.String()
	}
	return strings.Join(terms, "+")
}

func (s Sum) String() string {
	switch {
	case len(s.Terms) == 0:
		return strconv.FormatInt(s.Plus, 10)
	case s.Plus == 0:
		return s.Dice()
	}
	return fmt.Sprintf("%s%+d", s.Dice(), s.Plus)
}
