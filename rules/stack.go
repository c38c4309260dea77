package rules

// stack keeps what it has popped, so that pushing allocates only at a new depth.
type stack[T any] struct {
	items []*T
	depth int
}

// push returns the new top, which holds whatever it last did.
func (s *stack[T]) push() *T {
	if s.depth >= len(s.items) {
		s.items = append(s.items, new(T))
	}
	s.depth++
	return s.items[s.depth-1]
}

func (s *stack[T]) pop() { s.depth-- }

// all returns what is on it, from the bottom.
func (s *stack[T]) all() []*T { return s.items[:s.depth] }

// values returns a copy of each thing on it.
func (s *stack[T]) values() (values []T) {
	for _, item := range s.all() {
		values = append(values, *item)
	}
	return values
}

// overwrite puts back what values returned.
func (s *stack[T]) overwrite(values []T) {
	s.depth = len(values)
	for i := range values {
		*s.items[i] = values[i]
	}
}
