package dice

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"sync"
)

// Given is a roll made at the table: its faces or, for a plain sum, its total.
// A nil Given asks the Source to roll.
type Given []int

// Roll records dice for a transcript.
type Roll struct {
	Dice    string `json:"dice"`
	Faces   []int  `json:"faces,omitempty"`   // in the order thrown; empty when only a total was given
	Dropped []int  `json:"dropped,omitempty"` // indexes of the faces that were rerolled or not kept
	Total   int64  `json:"total"`
	Given   bool   `json:"given,omitempty"`
	pips    int    // the one number given
}

// hand deals faces, from a Source or from those given.
type hand struct {
	source *Source
	given  Given
	dealt  int
	err    error
}

// allow counts n more dice against the limit, and reports whether they may be dealt.
func (h *hand) allow(n int) bool {
	if h.err != nil {
		return false
	}
	h.dealt += n
	if h.dealt > MaxDice {
		h.err = ErrTooMany
	}
	return h.err == nil
}

// deal appends n faces. After a fault it deals none, which ends any wave.
func (h *hand) deal(into []int, n, sides int) []int {
	if h.walking() {
		return h.branch(into, n, sides, Range{})
	}
	if !h.allow(n) {
		return into
	}
	if h.given == nil {
		h.source.Work += int64(n)
		return h.source.faces(into, n, sides)
	}
	if h.dealt > len(h.given) {
		h.err = fmt.Errorf("needs %s, but %s given", faceCount(h.dealt), wereGiven(len(h.given)))
		return into
	}
	faces := h.given[h.dealt-n : h.dealt]
	for _, face := range faces {
		if face < 1 || face > sides {
			h.err = fmt.Errorf("cannot show %d: a d%d has faces 1 to %d", face, sides, sides)
			return into
		}
	}
	return append(into, faces...)
}

// finish reports the hand's fault, or faces left over.
func (h *hand) finish(what func() string) error {
	if h.err == nil && h.dealt < len(h.given) {
		h.err = fmt.Errorf("needs %s, but %s given (commas go between rolls)", faceCount(h.dealt), wereGiven(len(h.given)))
	}
	if h.err == nil || h.err == ErrTooMany || h.err == ErrCostly {
		return h.err
	}
	return fmt.Errorf("%s %w", what(), h.err)
}

func faceCount(n int) string {
	if n == 1 {
		return "1 face"
	}
	return fmt.Sprintf("%d faces", n)
}

func wereGiven(n int) string {
	if n == 1 {
		return "1 was"
	}
	return fmt.Sprintf("%d were", n)
}

// Roll returns the total of a valid term, read from given or else rolled. It
// fills record if that is not nil; the dice are the same either way.
func (s *Source) Roll(t *Term, given Given, record *Roll) (int64, error) {
	if given != nil || record != nil || s.walk != nil || s.Keep != nil || !t.summed() {
		return s.rollTerm(t, given, record)
	}
	if n := t.handful(); n > 0 {
		return s.toss(n), nil
	}
	return s.sum(t.Count, t.Sides) * t.scale(), nil
}

//go:noinline
func (s *Source) rollTerm(t *Term, given Given, record *Roll) (int64, error) {
	return s.rollTerms([]Term{*t}, given, record)
}

func (s *Source) rollDice(terms []Term, given Given, record *Roll) (int64, error) {
	if len(terms) == 1 {
		return s.Roll(&terms[0], given, record)
	}
	return s.rollTerms(terms, given, record)
}

// Check reports whether given could be a roll of these terms.
func (given Given) Check(terms ...Term) error {
	if given == nil {
		return nil
	}
	_, err := new(Source).rollTerms(terms, given, nil)
	return err
}

func (s *Source) rollTerms(terms []Term, given Given, record *Roll) (total int64, err error) {
	notation := func() string { return Sum{Terms: terms}.Dice() }
	if record != nil {
		*record = Roll{Dice: notation(), Given: given != nil}
	}
	if s.Keep != nil {
		*s.Keep = Kept{Faces: s.Keep.Faces[:0]}
	}
	low, high, summed := bounds(terms)
	switch {
	case given == nil && s.walk != nil && s.Keep == nil:
		for _, t := range terms {
			total += s.walk.term(t)
		}
	case len(given) == 1 && summed && low > 1:
		pips := int64(given[0])
		if pips < low || pips > high {
			return 0, fmt.Errorf("%s cannot total %d: its dice show %d to %d", notation(), pips, low, high)
		}
		total = pips * terms[0].scale()
		if record != nil {
			record.pips = given[0]
		}
		if s.Keep != nil {
			s.Keep.Summed = true
		}
	default:
		if len(terms) == 1 {
			if given, err = terms[0].givenFaces(given); err != nil {
				return 0, err
			}
		}
		h := hand{source: s, given: given}
		for i := range terms {
			total += terms[i].play(&h, record)
			if i == 0 && s.Keep != nil {
				s.Keep.First = len(s.Keep.Faces)
			}
		}
		err = h.finish(notation)
	}
	if record != nil {
		record.Total = total
	}
	return total, err
}

// givenFaces splits a d66 that was given as one number, and joins a d100 that was given as two.
func (t *Term) givenFaces(given Given) (Given, error) {
	oneFace := t.Count == 1 && !t.Reroll.set() && !t.Explode
	switch {
	case len(given) == 1 && t.Shape == D66:
		return Given{given[0] / 10, given[0] % 10}, nil
	case len(given) == 2 && oneFace && t.Sides == 100:
		return t.joinTensAndUnits(given[0], given[1])
	}
	return given, nil
}

// joinTensAndUnits reads percentile dice. The tens die's 00 may arrive as 0 or as 100.
func (t *Term) joinTensAndUnits(tens, units int) (Given, error) {
	isUnits := 0 <= units && units <= 9
	if isUnits && 1 <= tens && tens <= 9 {
		return nil, fmt.Errorf("%s is one number, or tens and units: write %d or %d %d (commas go between rolls)",
			t.String(), 10*tens+units, 10*tens, units)
	}
	if !isUnits || tens < 0 || tens > 100 || tens%10 != 0 {
		return nil, fmt.Errorf("%s is one number, or tens from 00 to 90 and units from 0 to 9, as in 40 2 (commas go between rolls)",
			t.String())
	}
	if face := tens%100 + units; face > 0 {
		return Given{face}, nil
	}
	return Given{100}, nil
}

// bounds returns the range of the terms' faces added up, and whether that sum is all there is to them.
func bounds(terms []Term) (low, high int64, summed bool) {
	summed = true
	for i := range terms {
		t := &terms[i]
		low += int64(t.Count)
		high += int64(t.Count) * int64(t.Sides)
		summed = summed && t.summed() && t.Shape == terms[0].Shape
	}
	return low, high, summed
}

// scratch is memory that rolls reuse. A Source cannot hold it, since copies of one roll at the same time.
type scratch struct{ faces, sorted, dice, owners []int }

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// play throws the term, face by face if the faces matter. A face that stops counting is negated.
func (t *Term) play(h *hand, record *Roll) (total int64) {
	keep := h.source.Keep
	if h.given == nil && record == nil && keep == nil && t.summed() {
		if !h.allow(t.Count) {
			return 0
		}
		return h.source.sum(t.Count, t.Sides) * t.scale()
	}
	room := scratches.Get().(*scratch)
	defer scratches.Put(room)
	faces := room.faces[:0]
	if t.Shape == D66 {
		faces = h.deal(faces, 2*t.Count, 6)
		for i := 0; i < len(faces); i += 2 {
			face := 10*faces[i] + faces[i+1]
			total += int64(face)
			keep.add(face)
		}
	} else {
		faces = t.throw(h, faces)
		for _, face := range t.settle(h, faces, room) {
			if face > 0 {
				total += t.score(face)
				keep.add(face)
			}
		}
	}
	room.faces = faces
	if record != nil {
		record.Faces = slices.Grow(record.Faces, len(faces))
		for _, face := range faces {
			if face < 0 {
				record.Dropped = append(record.Dropped, len(record.Faces))
			}
			record.Faces = append(record.Faces, max(face, -face))
		}
	}
	return total * t.scale()
}

// throw deals the first throw, then the waves of rerolls, then those of explosions.
func (t *Term) throw(h *hand, faces []int) []int {
	if t.Repeat && h.walking() {
		// Rerolling has no last wave, but it ends on any other face with equal chance.
		faces = h.branch(faces, t.Count, t.Sides, t.Reroll)
	} else {
		faces = h.deal(faces, t.Count, t.Sides)
	}
	for wave := 0; t.Reroll.set() && wave < len(faces) && (wave == 0 || t.Repeat); {
		again := 0
		for ; wave < len(faces); wave++ {
			if t.Reroll.has(faces[wave]) {
				faces[wave] = -faces[wave]
				again++
			}
		}
		faces = h.deal(faces, again, t.Sides)
	}
	exploding := t.exploding()
	for wave, depth := 0, 1; t.Explode && wave < len(faces); depth++ {
		extra := 0
		for ; wave < len(faces); wave++ {
			if exploding.has(faces[wave]) {
				extra++
			}
		}
		if extra > 0 && h.walking() && depth >= t.depth() {
			return h.branch(faces, extra, t.Sides, exploding) // what lies beyond is within the tail
		}
		faces = h.deal(faces, extra, t.Sides)
	}
	return faces
}

// settle returns the dice that the faces make. In both, it negates those that are not kept.
func (t *Term) settle(h *hand, faces []int, room *scratch) (dice []int) {
	if t.Compound {
		return t.compound(h, faces, room)
	}
	t.drop(faces, h.source, room)
	return faces
}

// drop negates the faces that are not kept; of equal faces the later go first.
func (t *Term) drop(faces []int, s *Source, room *scratch) {
	if t.Keep == KeepAll {
		return
	}
	live := room.sorted[:0]
	for _, face := range faces {
		if face > 0 {
			live = append(live, face)
		}
	}
	room.sorted = live
	s.Work += int64(bits.Len(uint(len(live))) * len(live)) // sorting costs more than rolling
	slices.Sort(live)
	k, highest := t.kept(len(live))
	if highest {
		live = live[len(live)-k:]
	} else {
		live = live[:k]
	}
	for i, face := range faces {
		// Each kept value is spent on the first face that shows it.
		at, _ := slices.BinarySearchFunc(live, face, func(kept, face int) int {
			if kept < 0 && -kept == face {
				return -1
			}
			return max(kept, -kept) - face
		})
		if face > 0 && at < len(live) && live[at] == face {
			live[at] = -face
		} else if face > 0 {
			faces[i] = -face
		}
	}
}

// Shown returns the faces in brackets: [6 4], [given 6 4], or [given 10] for a
// total. A face that does not count is in parentheses, and a roll too large to read is summed up.
func (r *Roll) Shown() string {
	const readable = 40
	b := []byte("[")
	if r.Given {
		b = append(b, "given "...)
	}
	switch {
	case len(r.Faces) > readable:
		b = fmt.Appendf(b, "%d dice for %d ", len(r.Faces), r.Total)
	case len(r.Faces) == 0 && r.Given:
		b = fmt.Appendf(b, "%d ", r.pips)
	case len(r.Faces) == 0:
		return "[]"
	default:
		for i, face := range r.Faces {
			if slices.Contains(r.Dropped, i) {
				b = fmt.Appendf(b, "(%d) ", face)
			} else {
				b = append(strconv.AppendInt(b, int64(face), 10), ' ')
			}
		}
	}
	b[len(b)-1] = ']'
	return string(b)
}
