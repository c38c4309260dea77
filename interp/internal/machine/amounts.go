package machine

import (
	"slices"

	"fray/rules"
)

// The amounts of a `damage` are rolled before the rules hear of it, so their faces wait here.

// amountTerm is one term of dice in an amount.
type amountTerm struct {
	frame  *Frame // of the `damage`, as a function that it calls may have its own
	amount int
	faces  []int
	summed bool
}

func (m *Machine) noteAmount(amount int) {
	kept := m.World.Dice.Keep
	m.amountTerms = append(m.amountTerms, amountTerm{m.Frame, amount, slices.Clone(kept.Faces), kept.Summed})
}

// HandOverFaces tells the rules what the dice showed in each amount of the `damage` that is about to be dealt.
func (m *Machine) HandOverFaces() {
	from := len(m.amountTerms)
	for from > 0 && m.amountTerms[from-1].frame == m.Frame {
		from--
	}
	var all []rules.Faces
	for terms := m.amountTerms[from:]; len(terms) > 0; {
		var faces []int
		amount, summed := terms[0].amount, false
		for ; len(terms) > 0 && terms[0].amount == amount; terms = terms[1:] {
			faces = append(faces, terms[0].faces...)
			summed = summed || terms[0].summed
		}
		all = append(all, make([]rules.Faces, amount-len(all))...)
		all[amount-1] = rules.FacesOf(faces, summed)
	}
	m.World.AmountFaces, m.amountTerms = all, m.amountTerms[:from]
}
