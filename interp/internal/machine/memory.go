package machine

import (
	"slices"
	"strings"

	"fray/rules"
)

// memory is what a machine keeps so as not to work it out again. None of it changes what a script does.
type memory struct {
	spellings     []spelling
	texts         map[string]rules.Value // that a simulation has built
	moulds        int                    // among all the sites
	bound         Table[*bindings]       // by routine
	routinesBound int
	binds         bool
	members       rules.Value // the latest list of a side
}

// The most that a machine remembers.
const (
	maxSpellings = 16
	maxTexts     = 1024
	maxMoulds    = 4096
	shortText    = 64 // bytes
	fewValues    = 16 // that vary in one declaration
)

// spelling is a text that has been found to be someone's name.
type spelling struct {
	text rules.Value
	Symbol
}

// findPerson is People.Find, for a text that may be asked about again and again.
func (m *Machine) findPerson(name rules.Value) Symbol {
	for i := range m.spellings {
		if m.spellings[i].text == name {
			return m.spellings[i].Symbol
		}
	}
	sym := m.People.Find(name.Text())
	if sym == NoSymbol {
		return sym
	}
	if len(m.spellings) == maxSpellings {
		m.spellings = m.spellings[:0]
	}
	m.spellings = append(m.spellings, spelling{name, sym})
	return sym
}

// Joined returns some pieces as one text, of that length. A simulation builds the same few in every run, and shares them.
func (m *Machine) Joined(pieces []string, length int) rules.Value {
	if m.Simulation == nil || length > shortText {
		return rules.Text(strings.Join(pieces, ""))
	}
	letters := make([]byte, 0, shortText)
	for _, piece := range pieces {
		letters = append(letters, piece...)
	}
	if text, known := m.texts[string(letters)]; known {
		return text
	}
	text := rules.Text(string(letters))
	if len(m.texts) < maxTexts {
		if m.texts == nil {
			m.texts = map[string]rules.Value{}
		}
		m.texts[text.Text()] = text
	}
	return text
}

// moulded is the mould of a declaration, for some values of its Varying operands.
type moulded struct {
	values []rules.Value
	mould  rules.Mould
}

// MouldFor returns the mould that a simulation keeps for a declaration with these values, which is empty at first; or nil.
func (m *Machine) MouldFor(c Call) *rules.Mould {
	if m.Simulation == nil || len(c.Values) > fewValues || slices.ContainsFunc(c.Values, isBulky) {
		return nil
	}
	site, key := m.SiteOf(c.Command), hashOf(c.Values)
	if kept := site.moulds[key]; kept != nil {
		if !slices.EqualFunc(kept.values, c.Values, isSameOperand) {
			return nil
		}
		return &kept.mould
	}
	if m.moulds == maxMoulds {
		return nil
	}
	if site.moulds == nil {
		site.moulds = map[uint64]*moulded{}
	}
	m.moulds++
	site.moulds[key] = &moulded{values: slices.Clone(c.Values)}
	return &site.moulds[key].mould
}

func isBulky(v rules.Value) bool { return v.Type() == rules.ListType || len(v.Text()) > shortText }

func isSameOperand(a, b rules.Value) bool {
	return a == b || a.Type() == rules.TextType && a.Identical(b)
}

// hashOf tells most lists of values apart (FNV-1a).
func hashOf(values []rules.Value) (hash uint64) {
	const prime = 0x100000001b3
	for _, v := range values {
		hash = (hash ^ uint64(v.Int())) * prime
		for _, letter := range []byte(v.Text()) {
			hash = (hash ^ uint64(letter)) * prime
		}
	}
	return hash
}
