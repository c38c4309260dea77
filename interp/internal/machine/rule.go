package machine

import (
	"slices"

	"fray/interp/event"
	"fray/lang"
	"fray/rules"
)

// Rule is a compiled `rule`. Its parameters are $me and $foe.
type Rule struct {
	*Routine
	Name, Key string
	Owner     string // the kind in whose block it stands, if any
	Point     rules.Point
	Event     string // as written
	OfVerb    bool   // Event is that of a verb
	Kinds     []string
	Help      string
	IsMidway  bool // it runs in the middle of an action
	IsSlight  bool // it can change nothing but variables and this.dm

	Precondition *Precondition // may be nil

	// Facts are those that it reads, which is all that can tell one waiting event from another.
	Facts []func(*Machine) rules.Value
}

// When returns "before damage" or the like.
func (r *Rule) When() string { return moment(r.Point) + " " + r.Event }

func moment(p rules.Point) string {
	switch p {
	case rules.AfterAction, rules.AfterDamage, rules.AfterFall, rules.AfterTurn, rules.AfterRound, rules.AfterFight:
		return "after"
	}
	return "before"
}

// Enacted is a Rule that has been reached.
type Enacted struct {
	*Rule
	Off bool

	captured int
	rivals   []string // the kinds that have a rule of its name, if it is a kind's
}

// RuleSet is the rules of a game, in order. It never changes, so copies of a State share it. It may be nil.
type RuleSet struct {
	all []Enacted
	at  [rules.Nesting][]*Enacted
}

// All returns the rules, whether on or off. The list must not be changed.
func (set *RuleSet) All() []Enacted {
	if set == nil {
		return nil
	}
	return set.all
}

// after returns the rules that follow one at its point.
func (set *RuleSet) after(r *Enacted) []*Enacted {
	all := set.at[r.Point]
	return all[slices.Index(all, r)+1:]
}

// current returns what has become of a rule of an earlier set, or nil if it is off, gone, or now for another event.
func (set *RuleSet) current(old *Enacted) *Enacted {
	for _, r := range set.at[old.Point] {
		if r.Key == old.Key && r.Owner == old.Owner {
			return r
		}
	}
	return nil
}

func (m *Machine) setRules(all []Enacted) {
	m.Rules = &RuleSet{all: all}
	owners := map[string][]string{}
	for _, r := range all {
		if r.Owner != "" {
			owners[r.Key] = append(owners[r.Key], r.Owner)
		}
	}
	for i := range all {
		r := &all[i]
		if r.Owner != "" {
			r.rivals = owners[r.Key]
		}
		if !r.Off {
			m.Rules.at[r.Point] = append(m.Rules.at[r.Point], r)
		}
	}
	m.Charge(8 + len(all))
	m.watch()
}

// watch has the World raise the points that some rule waits for.
func (m *Machine) watch() {
	points := rules.Points(0).With(rules.Nesting)
	for _, r := range m.Rules.All() {
		if !r.Off {
			points = points.With(r.Point)
		}
	}
	m.World.Watch(points)
}

// Enact puts a rule in force, in the place of any of its name.
func (m *Machine) Enact(r *Rule) {
	all := slices.Clone(m.Rules.All())
	enacted := Enacted{Rule: r, captured: m.Close(r.Routine).captured}
	same := slices.IndexFunc(all, func(old Enacted) bool { return old.Key == r.Key && old.Owner == r.Owner })
	switch inherited := m.inherited(all, r); {
	case same >= 0:
		m.noteReplaced(all[same].Rule, r)
		all[same] = enacted
	case len(all) >= rules.MaxAdded:
		m.Fail(&r.At, "too many rules: the limit is 1,000")
	case inherited >= 0:
		all = slices.Insert(all, inherited+1, enacted)
	default:
		all = append(all, enacted)
	}
	m.setRules(all)
}

func (m *Machine) noteReplaced(old, r *Rule) {
	if from := old.At.Source.Name; from != r.At.Source.Name && r.Owner == "" {
		m.Emit(event.Replaced{Rule: r.Name, From: from})
	}
}

// inherited returns where the nearest ancestor of a kind has a rule with the name of one of the kind's own, or -1.
func (m *Machine) inherited(all []Enacted, r *Rule) int {
	if r.Owner == "" {
		return -1
	}
	for _, ancestor := range m.World.Rulebook().Kind(r.Owner).Lineage()[1:] {
		if at := slices.IndexFunc(all, func(old Enacted) bool { return old.Key == r.Key && old.Owner == ancestor }); at >= 0 {
			return at
		}
	}
	return -1
}

// Repeal forgets the rules in a kind's block.
func (m *Machine) Repeal(owner string) {
	m.setRules(slices.DeleteFunc(slices.Clone(m.Rules.All()), func(r Enacted) bool { return r.Owner == owner }))
}

// Switch turns each rule of a folded name on or off, and reports whether there is any.
func (m *Machine) Switch(key string, on bool) (found bool) {
	all := slices.Clone(m.Rules.All())
	for i := range all {
		if all[i].Key == key {
			all[i].Off, found = !on, true
		}
	}
	if found {
		m.setRules(all)
	}
	return found
}

// Captured is a rule's copy of a local variable.
type Captured struct {
	Name  string
	Value rules.Value
}

// CapturedBy returns a rule's copies as they stand.
func (m *Machine) CapturedBy(r Enacted) (copies []Captured) {
	for i, capture := range r.Captures {
		copies = append(copies, Captured{capture.Name, m.captured[r.captured+i]})
	}
	return copies
}

// Unheard runs a statement that sets off no rule.
func (m *Machine) Unheard(run func(*Machine) Flow) Flow {
	if len(m.Rules.All()) > 0 {
		m.World.Watch(rules.Points(0).With(rules.Nesting))
		defer m.watch()
	}
	return run(m)
}

// Add puts a stat, verb or kind in force.
func (m *Machine) Add(a rules.Addition, at *lang.Place) {
	m.Must(at, m.World.Add(a))
	m.watch()
	m.Spend(64, at)
}

// Declaration is a stat, rule, table, verb or kind as it was written.
type Declaration struct {
	Keyword string
	Name    string // folded
	Kinds   []string
	Help    string
	Place   lang.Place // of its whole text
	NameAt  lang.Span
}

// Text returns the declaration as it was written.
func (d *Declaration) Text() string { return d.Place.Source.Slice(d.Place.Span) }

func (d *Declaration) replaces(old *Declaration) bool {
	return d.Keyword == old.Keyword && d.Name == old.Name && (d.Keyword == "rule" || slices.Equal(d.Kinds, old.Kinds))
}

// Reach notes that a declaration is in force, in the place of any that it replaces.
func (m *Machine) Reach(d *Declaration) {
	m.Charge(len(m.Declared) / 8)
	if at := slices.IndexFunc(m.Declared, d.replaces); at >= 0 {
		m.Declared = slices.Clone(m.Declared)
		m.Declared[at] = d
		return
	}
	m.Declared = append(slices.Clip(m.Declared), d)
}
