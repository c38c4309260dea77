package machine

import (
	"fray/lang"
	"fray/rules"
)

// Strike is a verb's plain `damage`: one amount, to $me or $foe. Where nobody could tell, it does without an action of its own.
type Strike struct {
	Command  *Command
	Party    Party
	Amount   Number
	AmountAt *lang.Place
	Usual    Step // for any other time

	// These are set if it is bound to someone whose damage block is all there is to it.
	victim rules.Victim
	block  *Routine
	take   Step
}

// StepFor returns its step for a Binding, or with nil for anyone.
//
//go:noinline
func (s Strike) StepFor(b *Binding) Step {
	if b == nil || !s.bind(b) {
		return s.run
	}
	return func(m *Machine) Flow {
		if !s.victim.IsOpenTo(m.Verb) {
			return s.Usual(m)
		}
		m.Through = max(0, m.Bounded(s.Amount.Get(m), s.AmountAt))
		m.Charge(int(s.block.Body.Cost))
		outer := m.World.BeginTaking(s.victim.Combatant)
		m.enterApart(s.victim.Combatant, nil, &s.Command.Place, &s.block.At).MidAction = true
		s.take(m)
		m.leave()
		m.World.EndTaking(outer)
		s.victim.Struck()
		return Onward
	}
}

// bind reports whether the victim is known, and has a damage block that can be run directly.
func (s *Strike) bind(b *Binding) bool {
	who := b.Parties[s.Party]
	if who == nil {
		return false
	}
	s.victim = who.AsVictim()
	damage, isPlain := s.victim.Damage.(*DamageBlock)
	if !isPlain || damage.Locals > 0 {
		return false
	}
	s.block = &damage.Routine
	s.take = damage.Body.For(&Binding{Machine: b.Machine, Parties: [2]*rules.Combatant{Me: who}, Taking: true})
	return true
}

// run deals the damage as one of the verb's own hits.
func (s *Strike) run(m *Machine) Flow {
	victim, a := m.Party(s.Party), m.Verb
	if victim == nil || !a.MayStrike(victim) {
		return s.Usual(m)
	}
	amount := m.Bounded(s.Amount.Get(m), s.AmountAt)
	outer := m.Doing
	m.Doing = s.Command
	a.Strike(victim, max(0, amount))
	m.Doing = outer
	return Onward
}
