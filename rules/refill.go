package rules

// Refill makes one list a copy of another, in its own memory. A simulation does that to a dozen at each run, most of them empty.
func Refill[S ~[]E, E any](to *S, from S) {
	if len(*to)+len(from) > 0 {
		refill(to, from)
	}
}

// refill is kept out of line, as a dozen copies of it would crowd the processor's cache of code.
//
//go:noinline
func refill[S ~[]E, E any](to *S, from S) {
	if len(*to) == len(from) {
		copy(*to, from)
	} else {
		*to = append((*to)[:0], from...)
	}
}
