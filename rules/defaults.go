package rules

// KindDefaults works out the arguments that a kind adds to a declaration which gives none. That may roll dice.
func (w *World) KindDefaults(kind *Kind) []Arg { return w.withDefaults(kind, nil) }

// Option returns what an option of the combatant's declaration would now have to say, or no value if that is not kept.
func (c *Combatant) Option(word string) Value {
	for _, s := range c.kind.declared {
		switch {
		case s.Word != word:
		case s.Added:
			return s.asDeclared(c)
		case s.Kept == Nowhere || s.Kept == InRow:
		case s.Gauge:
			return Number(c.full(s))
		default:
			return s.Read(c)
		}
	}
	return Value{}
}

// Constant returns the default of a script's stat, or no value if that has to be worked out.
func (s *Stat) Constant() Value {
	if s.added == nil {
		return Value{}
	}
	return s.added.Constant
}
