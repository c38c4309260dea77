package machine

import (
	"fray/lang"
	"fray/rules"
)

// A library has rules for many kinds and verbs, and few of them concern any one event. So a machine keeps those few.

// shortlist is the rules that concern one sort of occasion at a point.
type shortlist struct {
	kind  *rules.Kind
	verb  *rules.Verb
	rules []listed
}

type listed struct {
	*Enacted
	forOthers bool        // it is listed only so that `why` can say so
	tested    *rules.Stat // by its Precondition, or nil
}

// Precondition is the first test of a rule's condition, where that compares a stat of $me with a constant.
// Most of a library's rules fail there for most combatants, which a simulation finds without entering the rule.
type Precondition struct {
	Property rules.Property
	Op       lang.Op
	Constant rules.Value
}

// testedStat returns the stat for failsPrecondition to read, or nil if the rule must be entered. The kind may be nil.
func (m *Machine) testedStat(r *Enacted, kind *rules.Kind) *rules.Stat {
	if !m.binds || r.Precondition == nil || kind == nil {
		return nil
	}
	if stat := kind.PropertyAt(r.Precondition.Property); stat != nil && stat.Get == nil {
		return stat
	}
	return nil
}

// failsPrecondition reports whether a rule's condition is plainly false for someone of the kind that it is listed for.
func (m *Machine) failsPrecondition(r listed, me *rules.Combatant) bool {
	v, test := r.tested.Read(me), r.Precondition
	return v.Type() == test.Constant.Type() && !m.Compare(test.Op, v, test.Constant, &r.At)
}

// shortlists is a cache, which holds for one RuleSet.
type shortlists struct {
	of *RuleSet
	at [rules.Nesting][]shortlist
}

// rulesOf returns the rules to offer an occasion to. The list must not be changed.
func (m *Machine) rulesOf(o *rules.Occasion) []listed {
	var kind *rules.Kind
	var verb *rules.Verb
	if o.Me != nil {
		kind = o.Me.Kind()
	}
	if o.Action != nil {
		verb = o.Action.Verb()
	}
	if m.shortlists.of == m.Rules && m.Trace == nil && !m.Staging {
		known := m.shortlists.at[o.Point]
		for i := range known {
			if list := &known[i]; list.kind == kind && list.verb == verb {
				return list.rules
			}
		}
	}
	return m.shortlist(o, shortlist{kind: kind, verb: verb})
}

func (m *Machine) shortlist(o *rules.Occasion, list shortlist) []listed {
	const most = 32 // at a point, as each is searched in turn
	if m.Staging {
		return nil
	}
	m.Charge(len(m.Rules.at[o.Point]))
	for _, r := range m.Rules.at[o.Point] {
		if r.awaits(o) && (m.Trace != nil || !r.isForOthers(o)) {
			list.rules = append(list.rules, listed{r, r.isForOthers(o), m.testedStat(r, list.kind)})
		}
	}
	if m.shortlists.of != m.Rules {
		m.shortlists = shortlists{of: m.Rules}
	}
	if known := &m.shortlists.at[o.Point]; m.Trace == nil && len(*known) < most {
		*known = append(*known, list)
	}
	return list.rules
}
