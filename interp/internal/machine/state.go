package machine

import (
	"maps"
	"slices"

	"fray/lang/spell"
	"fray/rules"
)

// State is all that a script can change. Compiled code holds none of it, so
// one copy gives undo, rollback, odds and the reset between simulated runs.
type State struct {
	World rules.World

	Who     Table[rules.ID] // by name: the ID plus one
	NameOf  Table[Symbol]   // by ID
	Globals Table[rules.Value]
	Funcs   Table[*Routine]
	Used    Table[bool] // by file
	Plans   Table[Plan] // by ID

	Whens, Everys []Closure
	captured      []rules.Value // the closures' copies of local variables
	flags

	// These are replaced, never changed.
	Rules    *RuleSet
	Declared []*Declaration // in the order reached

	vigil vigil // a cache, which a copy starts without
}

// flags is the part of a State that plain assignment copies.
type flags struct {
	Seated       bool  // a player or the like has been declared, so new names no longer join as players
	watchesTurns bool  // some `when` has depended on whose turn it is
	ranOut       bool  // the latest fight stopped as a round began
	fought       int64 // the rounds of earlier fights
}

// CopyFrom makes s an independent copy of from, reusing its memory.
func (s *State) CopyFrom(from *State) {
	s.World.CopyFrom(&from.World)
	s.copyNames(from)
	s.copyScript(from)
}

// Rewind is CopyFrom for a State that was copied from the other, which has not changed since.
func (s *State) Rewind(from *State) {
	s.World.Rewind(&from.World)
	if len(s.NameOf) != len(from.NameOf) { // only a newcomer changes what a name means
		s.copyNames(from)
	}
	s.copyScript(from)
}

func (s *State) copyNames(from *State) {
	rules.Refill(&s.Who, from.Who)
	rules.Refill(&s.NameOf, from.NameOf)
}

func (s *State) copyScript(from *State) {
	rules.Refill(&s.Globals, from.Globals)
	rules.Refill(&s.Funcs, from.Funcs)
	rules.Refill(&s.Used, from.Used)
	rules.Refill(&s.Plans, from.Plans)
	rules.Refill(&s.Whens, from.Whens)
	rules.Refill(&s.Everys, from.Everys)
	rules.Refill(&s.captured, from.captured)
	s.flags, s.Rules, s.Declared = from.flags, from.Rules, from.Declared
	s.vigil.end()
}

// Clone returns a copy.
func (s *State) Clone() *State {
	c := new(State)
	c.CopyFrom(s)
	return c
}

// SameButForLast reports whether two states differ in nothing, or only in `last`.
func (s *State) SameButForLast(other *State) bool {
	return s.flags == other.flags && s.Rules == other.Rules &&
		slices.Equal(s.Declared, other.Declared) &&
		slices.Equal(s.Who, other.Who) &&
		slices.EqualFunc(s.Globals, other.Globals, rules.Value.Identical) &&
		slices.Equal(s.Funcs, other.Funcs) &&
		slices.Equal(s.Used, other.Used) &&
		slices.Equal(s.Plans, other.Plans) &&
		slices.Equal(s.Whens, other.Whens) &&
		slices.Equal(s.Everys, other.Everys) &&
		slices.EqualFunc(s.captured, other.captured, rules.Value.Identical) &&
		s.World.SameFight(&other.World)
}

// Bytes estimates the memory that a copy takes.
func (s *State) Bytes() int { return s.World.Bytes() + s.ScriptBytes() }

// ScriptBytes is the part of Bytes that is not the World.
func (s *State) ScriptBytes() int {
	return 8*(len(s.Who)+len(s.Funcs)) + 16*(len(s.Whens)+len(s.Everys)) + 24*(len(s.Globals)+len(s.captured)+len(s.Plans))
}

// Symbol stands for a folded name, so that running code indexes a table instead of hashing.
type Symbol int32

// NoSymbol is the symbol of no name.
const NoSymbol Symbol = -1

// Table is a slice that grows when written, and reads as zero past its end.
type Table[T any] []T

// Get returns the value at a symbol.
func (t Table[T]) Get(i Symbol) (value T) {
	if at := uint(i); at < uint(len(t)) {
		return t[at]
	}
	return value
}

// Set sets the value at a symbol.
func (t *Table[T]) Set(i Symbol, value T) {
	for int(i) >= len(*t) {
		*t = append(*t, *new(T))
	}
	(*t)[i] = value
}

// Namespace gives symbols to names. It only grows, and is not part of the State.
type Namespace struct {
	symbols map[string]Symbol
	Names   []string // as first written
}

// Find returns a name's symbol, or NoSymbol.
func (n *Namespace) Find(name string) Symbol {
	if sym, ok := n.symbols[spell.Fold(name)]; ok {
		return sym
	}
	return NoSymbol
}

// Intern returns a name's symbol, which may be new.
func (n *Namespace) Intern(name string) Symbol { return n.InternKey(spell.Fold(name), name) }

// InternKey is Intern for a name that has been folded already.
func (n *Namespace) InternKey(key, name string) Symbol {
	sym, ok := n.symbols[key]
	if ok {
		return sym
	}
	if n.symbols == nil {
		n.symbols = map[string]Symbol{}
	}
	sym = Symbol(len(n.Names))
	n.symbols[key] = sym
	n.Names = append(n.Names, name)
	return sym
}

// Namespaces is the symbols of one program or game.
type Namespaces struct {
	People, Variables, Functions, Files Namespace
	Sites                               int           // how many commands keep something between runs
	ReadsDetails                        rules.Details // of a roll, through `last` or `this`
	Naturals                            Naturals
	Routines                            Symbol // how many may be bound
	DeclaresLate                        bool   // a function, plan or trigger uses a file, which may change a kind under a routine that is running
	ReadsOutcomes                       bool   // some code reads what came of an action
	ReadsFaces                          bool   // some code reads the faces of dice
}

// Private returns a copy to which a run may add combatants.
func (n *Namespaces) Private() *Namespaces {
	own := *n
	own.People = Namespace{maps.Clone(n.People.symbols), slices.Clone(n.People.Names)}
	return &own
}
