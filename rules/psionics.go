package rules

// Power is a psionic effect on grunts.
type Power uint8

const (
	Paralyse Power = iota
	Confuse
	Dominate
)

func (p Power) String() string { return [...]string{"paralyse", "confuse", "dominate"}[p] }

// Psionics applies a power that has worked to n grunts of a squad. Dominating
// removes twice as many, or turns the squad if n covers it.
func (w *World) Psionics(psion ID, power Power, squad ID, n int) error {
	c, target := &w.people[psion], &w.people[squad]
	if err := w.checkCommand(c, power.String(), squad); err != nil {
		return err
	}
	if err := atLeast("count", n, 1); err != nil || !w.beginOn(c, power.String(), target) || !w.mayAct(c, power.String()) {
		return err
	}
	c.actedIn = int32(w.round)
	w.Last.Success = true
	if power == Dominate && n >= target.Size {
		target.dismiss()
		w.changeSide(target, c.Side)
		w.note("%s dominates all of %s, who now fight for %s", c.Name, target.Name, w.SideName(c.Side))
		return nil
	}
	was := w.vitals(target)
	w.note("%s %ss %d of %s", c.Name, power, min(n, target.Size), target.Name)
	w.Last.Dropped = min(target.Size, n<<count(power == Dominate))
	err := w.setGrunts(target, w.grunts(target)[:target.Size-w.Last.Dropped])
	w.changed(target, was)
	return err
}
