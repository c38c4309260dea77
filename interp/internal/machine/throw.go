package machine

import (
	"slices"
	"strings"

	"fray/interp/event"
	"fray/lang"
	"fray/rules"
	"fray/rules/dice"
)

// Rolling is a `roll` or a table whose working is wanted, or that has real dice.
type Rolling struct {
	Given []dice.Given
	At    *lang.Place // of the given dice
	Label string
	Rolls []dice.Roll
	Notes map[lang.Expr]string // what each part came to; nil if nobody listens
	Kept  bool                 // dice that were kept in a value have been rolled

	thrown map[lang.Expr]string // each dice term with its numbers worked out, and its faces
}

// Watched runs code whose dice and parts are to be shown.
func (m *Machine) Watched(code func()) *Rolling {
	rolling, outer := &Rolling{Notes: map[lang.Expr]string{}}, m.Rolling
	m.Rolling = rolling
	code()
	m.Rolling = outer
	return rolling
}

// Show returns an expression with what each part came to.
func (r *Rolling) Show(x lang.Expr) string {
	return lang.Show(x, func(part lang.Expr) string { return r.Notes[part] })
}

// FirstTerm is the first dice of a `roll`.
type FirstTerm struct {
	Natural int64
	Faces   rules.Faces
	Rolled  bool
}

// Spot is a place in an expression where dice may be rolled.
type Spot struct {
	At     lang.Place
	InRoll bool      // it is written in a `roll`
	Amount int       // which amount of a `damage` it is part of, from 1; or 0
	Shown  lang.Expr // set if it belongs to the Rolling
}

// throw rolls one term, from real dice if there are any. The record is nil if nobody listens.
func (m *Machine) throw(t *dice.Term, spot *Spot) (total int64, record *dice.Roll) {
	m.MayChange(&spot.At)
	var given dice.Given
	blamed := &spot.At
	if spot.Shown != nil && len(m.Rolling.Given) > 0 {
		given, blamed = m.Rolling.Given[0], m.Rolling.At
		m.Rolling.Given = m.Rolling.Given[1:]
	}
	if given == nil && m.World.Supply != nil {
		given = m.supplied(t)
	}
	if m.Narrating() {
		record = new(dice.Roll)
	}
	total, err := m.World.Dice.Roll(t, given, record)
	m.Must(blamed, err)
	m.Spend(0, &spot.At)
	if spot.Amount > 0 && m.World.Dice.Keep != nil {
		m.noteAmount(spot.Amount)
	}
	if spot.InRoll && !m.First.Rolled {
		m.First = FirstTerm{Natural: total, Rolled: true}
		if kept := m.World.Dice.Keep; kept != nil {
			m.First.Faces = rules.FacesOf(kept.Faces, kept.Summed)
		}
	}
	return total, record
}

// ForExpression is the Purpose of the dice in an expression that has no label.
const ForExpression = "roll"

func (m *Machine) supplied(t *dice.Term) dice.Given {
	wanted := rules.Wanted{By: m.By, Dice: &dice.Sum{Terms: []dice.Term{*t}}, Purpose: ForExpression, Written: true}
	if m.ForDamage {
		wanted.Purpose = rules.ForDamage
	} else if m.Rolling != nil && m.Rolling.Label != "" {
		wanted.Purpose = m.Rolling.Label
	}
	return m.supply(wanted)
}

// RollTerm rolls dice that are written in an expression.
func (m *Machine) RollTerm(t *dice.Term, spot *Spot) int64 {
	total, record := m.throw(t, spot)
	if record != nil {
		m.showRolled(spot, record.Dice+" "+record.Shown(), " "+record.Shown(), total, *record)
	}
	return total
}

// Dice is one term in an expression that is always the same.
type Dice struct {
	dice.Ready
	Spot
}

// Roll is RollTerm, but quicker.
func (d *Dice) Roll(m *Machine) int64 {
	if d.Shown != nil || m.Testing != NoTest || !m.World.CanToss(&d.Ready) {
		return m.RollTerm(&d.Terms[0], &d.Spot)
	}
	total := m.World.Dice.Toss(&d.Ready)
	if d.InRoll && !m.First.Rolled {
		m.First.Natural, m.First.Rolled = total, true
	}
	return total
}

// RollKept rolls dice that were kept in a value.
func (m *Machine) RollKept(kept *dice.Ready, spot *Spot) int64 {
	if spot.Shown == nil && !spot.InRoll && m.Testing == NoTest && m.World.CanToss(kept) {
		return m.World.Dice.Toss(kept) + kept.Plus
	}
	return m.rollEachTerm(&kept.Sum, spot)
}

func (m *Machine) rollEachTerm(sum *dice.Sum, spot *Spot) int64 {
	total := sum.Plus
	var records []dice.Roll
	var shown []string
	for i := range sum.Terms {
		n, record := m.throw(&sum.Terms[i], spot)
		total += n
		if record != nil {
			records, shown = append(records, *record), append(shown, record.Shown())
		}
	}
	if spot.Shown != nil {
		m.Rolling.Kept = true
	}
	if records != nil {
		working := sum.String() + " " + strings.Join(shown, " ")
		m.showRolled(spot, working, " ("+working+")", total, records...)
	}
	return total
}

func (m *Machine) showRolled(spot *Spot, working, note string, total int64, records ...dice.Roll) {
	if spot.Shown == nil {
		m.Emit(event.Rolled{Working: working, Rolls: records, Total: total, Aside: true, Detail: m.InRule})
		return
	}
	m.Rolling.Rolls = append(m.Rolling.Rolls, records...)
	m.Rolling.Notes[spot.Shown] = note
	if m.Rolling.thrown == nil {
		m.Rolling.thrown = map[lang.Expr]string{}
	}
	m.Rolling.thrown[spot.Shown] = working
}

// Lengthen adds a number or more dice to some that are kept, or with a negative sign takes a number off. Like plain dice merge.
func (m *Machine) Lengthen(sum *dice.Sum, v rules.Value, sign int64, what string, at *lang.Place) {
	more := v.Dice()
	if more == nil {
		sum.Plus += sign * m.Figure(v, what, at)
		m.Figure(rules.Number(sum.Plus), what, at)
		return
	}
	if sign < 0 && len(more.Terms) > 0 {
		m.Fail(at, "kept dice are added together, plus or minus a number; dice cannot be taken off")
	}
	m.Spend(int64(len(more.Terms)*(1+len(sum.Terms)/4+len(more.Terms)/8)), at)
	for _, t := range more.Terms {
		AddTerm(sum, t)
	}
	sum.Plus += sign * more.Plus
	m.Must(at, sum.Validate())
}

// AddTerm adds a term to a sum, merging like plain dice.
func AddTerm(sum *dice.Sum, t dice.Term) {
	isPlain := func(t dice.Term) bool { return t == dice.D(t.Count, t.Sides) }
	like := slices.IndexFunc(sum.Terms, func(old dice.Term) bool { return old.Sides == t.Sides && isPlain(old) && isPlain(t) })
	if like >= 0 {
		sum.Terms[like].Count += t.Count
	} else {
		sum.Terms = append(sum.Terms, t)
	}
}

// Faces returns the dice of an outcome or a hit as a list.
func (m *Machine) Faces(faces rules.Faces) rules.Value {
	kept := faces.Value()
	if kept.Type() == rules.ListType {
		return kept
	}
	if kept.Type() == rules.TruthType {
		m.World.Detail("the dice were given as one sum, so their faces are not known")
	}
	return rules.Zero(rules.ListType)
}

// KeepFaces has each roll keep its faces for rules to read, which is slower.
func (m *Machine) KeepFaces() {
	m.kept = new(dice.Kept)
	m.World.Dice.Keep = m.kept
}
