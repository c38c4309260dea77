package rules

// Outcome sums up an action. What does not apply is zero.
type Outcome struct {
	Faces Faces // of the final roll's first dice, if the Source keeps them
	RollFigures
	tally
}

// RollFigures is the part of an Outcome that each roll replaces, with its Faces.
type RollFigures struct {
	Total, Target, Effect int64
	Dice                  int64 // in a pool's first throw
	Natural               int64 // the first dice, before modifiers
	Marks                 Marks
}

// tally is the part of an Outcome that is about the whole action.
type tally struct {
	Hits    int64 // attacks that hit, or a pool's successes
	Damage  int64 // what was really lost
	Dropped int64 // people who stopped standing

	actor            ID // plus one
	Skipped, Success bool
}

// Rolled is a roll that is no action.
type Rolled struct {
	Natural, Total int64
	Faces          Faces
	Success        bool
}

// take makes a roll the final one so far.
func (o *Outcome) take(r Rolled) {
	o.Faces = r.Faces
	o.RollFigures = RollFigures{}
	o.Natural, o.Total = r.Natural, r.Total
	o.succeedIf(r.Success)
}

// succeedIf makes the Outcome a success if something holds.
func (o *Outcome) succeedIf(holds bool) {
	if holds {
		o.Success = true
	}
}

// By returns who acted or rolled, or Nobody.
func (o *Outcome) By() ID { return o.actor - 1 }

// SetBy sets who acted or rolled, who may be nil.
func (o *Outcome) SetBy(c *Combatant) {
	o.actor = 0
	if c != nil {
		o.actor = c.id + 1
	}
}

// Same reports whether two outcomes are alike in every way.
func (o *Outcome) Same(other *Outcome) bool {
	a, b := *o, *other
	a.Faces, b.Faces = Faces{}, Faces{}
	return a == b && o.Faces.Value().Identical(other.Faces.Value())
}

// Judge records a roll against a target that it must reach, and returns the margin.
func (o *Outcome) Judge(total, target int64) int64 {
	o.Total, o.Target, o.Effect = total, target, total-target
	o.succeedIf(total >= target)
	return total - target
}

// Faces is the dice of a roll. It is one word, as an Outcome is copied at every action.
type Faces struct{ kept *Value }

// FacesOf keeps some faces, or else that only their sum was given.
func FacesOf(faces []int, summed bool) Faces {
	if summed {
		return Faces{new(Truth(false))}
	}
	items := make([]Value, len(faces))
	for i, face := range faces {
		items[i] = Number(int64(face))
	}
	return Faces{new(List(items))}
}

// Value returns the faces as a list; or false, where only their sum was given; or no value, if none were kept.
func (f Faces) Value() Value {
	if f.kept == nil {
		return Value{}
	}
	return *f.kept
}

func (f Faces) String() string { return f.Value().String() }
