package rules

import "slices"

// Mentions is the properties that a script's code names.
type Mentions struct {
	Words []string
	Whole bool // there can be no others, as there may be in a function that it calls
}

// unharmable reports whether the kind's damage block is sure to change neither its size nor its vigour.
func (k *Kind) unharmable() bool {
	if k.damage == nil || !k.changes.Whole {
		return false
	}
	vital := []string{"size", vigourStat.Word}
	for i := 0; i < len(vital); i++ {
		if slices.Contains(k.changes.Words, vital[i]) {
			return false
		}
		s := k.Property(vital[i])
		if s == nil || !s.Added || !s.added.Derived {
			continue
		}
		if !s.added.Reads.Whole {
			return false
		}
		for _, word := range s.added.Reads.Words {
			if !slices.Contains(vital, word) {
				vital = append(vital, word)
			}
		}
	}
	return true
}

// noteIfUnharmable says so of the first of such a kind. It is no error: a rule may fell it, or it may be meant to stand for ever.
func (c *Combatant) noteIfUnharmable() {
	k, w := c.kind, c.world
	if !k.unharmable() || slices.IndexFunc(w.people, func(other *Combatant) bool { return other.kind.Word == k.Word }) != int(c.id) {
		return
	}
	advice := ""
	if len(k.wounds) > 0 && k.vigour == nil {
		advice = ". If " + k.wounds[0] + " is what it has left, give the kind `stat vigour is $me." + k.wounds[0] + "`"
	}
	w.Note("Damage alone will never fell %s: the damage block of %s changes neither its size nor its vigour%s", c.Name(), k.Word, advice)
}
