package machine

import (
	"slices"

	"fray/interp/event"
	"fray/lang"
	"fray/rules"
)

// HostOf returns the machine that runs a World's rules.
func HostOf(w *rules.World) *Machine { return w.Host.(*Machine) }

// Hear runs the rules of an event, in order.
func (m *Machine) Hear(o *rules.Occasion) {
	set, list := m.Rules, m.rulesOf(o)
	o.Slight, o.Unwanted = true, len(list) == 0 && m.binds
	for _, r := range list {
		m.hearOne(r, o)
		if isOver(o) {
			return
		}
		if m.Rules != set {
			m.hearRest(set.after(r.Enacted), o)
			return
		}
	}
}

// hearRest goes on without a shortlist, once a rule has switched or replaced some.
func (m *Machine) hearRest(rest []*Enacted, o *rules.Occasion) {
	for _, old := range rest {
		m.Charge(1 + len(m.Rules.all)/8)
		if r := m.Rules.current(old); r != nil && r.awaits(o) {
			m.hearOne(listed{Enacted: r, forOthers: r.isForOthers(o)}, o)
		}
		if isOver(o) {
			return
		}
	}
}

func (m *Machine) hearOne(r listed, o *rules.Occasion) {
	switch {
	case r.forOthers:
		m.trace(r.Enacted, o, o.Me, event.OtherKind)
	case r.tested != nil && m.failsPrecondition(r, o.Me):
		m.Charge(1 + r.CondCost)
	case o.Me == nil && r.Kinds != nil:
		m.offerToEach(r.Enacted, o)
	default:
		m.offer(r.Enacted, o, o.Me)
	}
}

func isOver(o *rules.Occasion) bool { return o.CancelledBy != "" || o.Done }

// awaits reports whether an occasion at the rule's point is of its event.
func (r *Enacted) awaits(o *rules.Occasion) bool {
	return !r.OfVerb || r.Event == o.Action.Verb().Event
}

func (r *Enacted) isForOthers(o *rules.Occasion) bool { return o.Me != nil && !r.isFor(o.Me) }

func (m *Machine) offerToEach(r *Enacted, o *rules.Occasion) {
	for c := range m.World.Present {
		if r.isFor(c) {
			m.offer(r, o, c)
		}
	}
}

func (r *Enacted) isFor(c *rules.Combatant) bool {
	if len(r.rivals) < 2 {
		return r.Kinds == nil || c.Kind().LikeAny(r.Kinds)
	}
	lineage := c.Kind().Lineage()
	nearest := slices.IndexFunc(lineage, func(kind string) bool { return slices.Contains(r.rivals, kind) })
	return nearest >= 0 && lineage[nearest] == r.Owner
}

// ValueOf returns a combatant as a value, or a blank for nil.
func ValueOf(c *rules.Combatant) rules.Value {
	if c == nil {
		return rules.Blank
	}
	return c.AsValue()
}

// offer runs a rule that is for someone, if it is not already running for them and its condition holds.
//
//go:noinline
func (m *Machine) offer(r *Enacted, o *rules.Occasion, me *rules.Combatant) {
	m.Charge(1)
	for f := m.Frame; f != nil; f = f.outer {
		if f.Rule == r.Rule && f.Parties[Me] == me {
			m.trace(r, o, me, event.AlreadyRunning)
			return
		}
	}
	f := m.enterApart(me, o.Foe, m.cause(r.Routine), &r.At)
	f.Rule, f.Occasion, f.Hit, f.announced = r.Rule, o, o.Hit, false
	f.MidAction = f.MidAction || r.IsMidway
	if r.Cond != nil && !m.admits(Closure{r.Routine, r.captured}) {
		m.trace(r, o, me, event.ConditionFalse)
		m.leave()
		return
	}
	m.trace(r, o, me, event.Fired)
	if r.IsSlight && r.Locals == 0 {
		step := m.stepFor(r.Routine, me, o.Foe)
		m.Spend(r.Body.Cost, &r.Body.At)
		step(m)
		m.leave()
		return
	}
	o.Slight = false
	last := m.World.Last
	m.perform(Closure{r.Routine, r.captured})
	m.World.Last = last
}

// cause returns the statement that has set off a routine.
func (m *Machine) cause(r *Routine) *lang.Place {
	if m.Doing == nil {
		return &r.At
	}
	return &m.Doing.Place
}

// lacking unwinds a rule's condition that has read a stat which someone's kind does not have.
var lacking = &Fault{}

// Lacking is called before the error of reading a stat that a kind does not have. It makes a rule's condition false.
func (m *Machine) Lacking() {
	if m.Testing == RuleCondition {
		m.lacked = true
		panic(lacking)
	}
}

// admits tests the condition of the rule whose frame this is.
func (m *Machine) admits(r Closure) (holds bool) {
	m.Charge(r.CondCost)
	f, testing, locals, base := m.Frame, m.Testing, len(m.Stack), m.Base
	values, passes, given, rolling := len(m.values), len(m.Passes), m.given, m.Rolling
	f.Testing = RuleCondition
	// This is Attempt, less what a condition cannot begin: it calls functions and tables, but never acts.
	defer func() {
		if m.lacked {
			recover()
			m.Frame, m.lacked = f, false
			m.values, m.Passes, m.given, m.Rolling = m.values[:values], m.Passes[:passes], given, rolling
			m.resupply()
		}
		m.Stack, m.Base, f.Testing = m.Stack[:locals], base, testing
	}()
	if r.CondHasLocals {
		m.pushLocals(r)
	}
	return r.Cond(m).Holds()
}

// ruleAround returns the frame of the innermost rule at or around a frame, or nil.
func ruleAround(f *Frame) *Frame {
	for f != nil && f.Rule == nil {
		f = f.outer
	}
	return f
}

// announceRule names the innermost rule, before the first event that it causes.
func (m *Machine) announceRule(e rules.Event) {
	f := ruleAround(m.Frame)
	if change, ok := e.(rules.Amended); ok && f != nil && change.By == f.Rule.Name {
		f = ruleAround(f.outer) // a change names its own rule, and comes under the one whose action it changes
	}
	if f == nil || f.announced || !m.Narrating() {
		return
	}
	f.announced = true
	m.listen(event.RuleFired{Rule: f.Rule.Name, For: ValueOf(f.Parties[Me]).Text(), Detail: m.MidAction})
}

// PlayedByRule marks the running rule's action as made. The transcript names the rule, even if it has done nothing else.
func (m *Machine) PlayedByRule() {
	m.Occasion.Done = true
	m.announceRule(nil)
}

const maxTraced = 500

// trace keeps for `why` what came of offering an event to a rule.
func (m *Machine) trace(r *Enacted, o *rules.Occasion, me *rules.Combatant, verdict event.Verdict) {
	if m.Trace != nil {
		m.addToTrace(r, o, me, verdict)
	}
}

func (m *Machine) addToTrace(r *Enacted, o *rules.Occasion, me *rules.Combatant, verdict event.Verdict) {
	heard := event.Heard{Event: r.When(), Me: ValueOf(me).Text(), Foe: ValueOf(o.Foe).Text()}
	offer := event.Offer{Rule: r.Name, Verdict: verdict}
	events := m.Trace.Events
	if n := len(events); n > 0 && events[n-1].Continues(heard, r.Name) {
		events[n-1].Rules = append(events[n-1].Rules, offer)
		return
	}
	if len(events) == maxTraced {
		m.Trace.More = true
		return
	}
	heard.Rules = []event.Offer{offer}
	m.Trace.Events = append(events, heard)
}
