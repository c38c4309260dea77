package rules

// Refill makes one list a copy of another, in its own memory. A simulation does that to a dozen short ones at each run.
func Refill[S ~[]E, E any](to *S, from S) {
	const few = 4 // which a loop copies sooner than a call
	if len(*to) != len(from) || len(from) > few {
		*to = append((*to)[:0], from...)
		return
	}
	for i := range *to {
		(*to)[i] = from[i]
	}
}
