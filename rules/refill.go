package rules

// Refill makes one list a copy of another, in its own memory. A simulation does that to a dozen at each run, most of them empty.
func Refill[S ~[]E, E any](to *S, from S) {
	if len(*to) != len(from) {
		*to = append((*to)[:0], from...)
	} else if len(from) > 0 {
		copy(*to, from)
	}
}
