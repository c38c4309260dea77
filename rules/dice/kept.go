package dice

// Kept is the dice that counted in a roll, for rules that look at them.
type Kept struct {
	First  int   // how many of Faces belong to the first term
	Faces  []int // of every term, in the order rolled; a compounded die or a d66 is one face
	Summed bool  // several dice were given as one sum: Faces is empty
}

func (k *Kept) add(face int) {
	if k != nil {
		k.Faces = append(k.Faces, face)
	}
}

// walking reports whether the hand's faces are the choices of a Walk.
func (h *hand) walking() bool { return h.given == nil && h.source.walk != nil }

// branch is deal under a Walk. Each die is a choice among its faces, leaving out those in never.
func (h *hand) branch(into []int, n, sides int, never Range) []int {
	if !h.allow(n) {
		return into
	}
	w := h.source.walk
	skipped := 0
	if never.set() {
		skipped = Range{never.From, min(never.To, sides)}.size()
	}
	choices := sides - skipped
	if w.depth == len(w.path) && choices > 1 && power(float64(choices), n) > float64(*w.budget/runCost) {
		w.budget.Spend(-1) // there is no use in starting on more paths than can be paid for
	}
	if !w.budget.Spend(dieCost * n) {
		h.err = ErrCostly
		return into
	}
	for range n {
		face := w.pick(choices) + 1
		if face >= never.From {
			face += skipped
		}
		into = append(into, face)
	}
	return into
}

// dieCost is what each die of a run takes from the budget when a Walk goes face by face.
const dieCost = 8
