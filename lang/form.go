package lang

import (
	"iter"
	"strings"
)

// Form describes one statement. Parsing, checking, suggestions, completion,
// help, the formatter and the reference page all read it.
type Form struct {
	Word    string
	Aliases []string
	Section Section
	Users   Users // who may act, for an action
	Parts   []Part
	Effect  Effect
	Block   bool   // a block may follow
	Syntax  string // set where the grammar, not Parts, reads the statement
	Help    string
	Example string // a whole script
}

// Section groups forms in the help.
type Section uint8

const (
	Declarations Section = iota
	Actions
	Hand
	Turns
	Scripts
	LookingAhead
	AtThePrompt
)

// SectionNames are the titles of each Section.
var SectionNames = []string{"Declarations", "Actions", "The GM's hand", "Turns", "Scripts", "Looking ahead", "At the prompt"}

// Effect is what running a statement does to a game.
type Effect uint8

const (
	Changes  Effect = iota
	Advances        // moves the turn order, so plans and triggers may not hold it
	Foresees        // plays ahead on a copy, so plans and triggers may not hold it
	Speaks          // changes nothing, but belongs in a saved game
	Looks           // changes nothing
)

// Users is a set of kinds of combatant.
type Users uint8

const (
	Players Users = 1 << iota
	Characters
	Squads
	Explorers
	Goons

	people     = Players | Characters
	travellers = people | Squads
	rogues     = Explorers | Goons
	Anyone     = travellers | rogues
)

func (u Users) String() string {
	var kinds []string
	for i, kind := range [...]string{"players", "characters", "squads", "explorers", "goons"} {
		if u&(1<<i) != 0 {
			kinds = append(kinds, kind)
		}
	}
	return strings.Replace(List(kinds), " or ", " and ", 1)
}

// Part is an argument or an option of a Form.
type Part struct {
	Word     Key // empty for an argument
	Slots    []Slot
	Users    Users // whom it applies to: the actor, or else the target
	Required bool
	Repeats  bool // the option may be given again
	List     bool // its slots may come again after a comma
	Choice   bool // at most one of a form's Choice options may be given
	Help     string
}

// Slot is one value of a Part.
type Slot struct {
	Key   Key
	Type  SlotType
	Vocab Vocab
	Hint  string
}

// SlotType is how a value is written.
type SlotType uint8

const (
	Who          SlotType = iota // a combatant
	NewName                      // the name being declared
	Term                         // a word, quoted text or variable that stands for text
	Amount                       // an expression that gives a number
	Anything                     // any expression
	TermOrAmount                 // a bare word stands for itself
	DamageDice                   // dice plus a constant, kept to be rolled later
	RealDice                     // faces split by spaces
	Die                          // d10
	Hex                          // a UPP
	Path
)

// Vocab says which words belong in a slot. The rules own the words themselves.
type Vocab uint8

const (
	AnyWord Vocab = iota
	Weapons
	Skills
	Sides
	Fields
	Tags
	Aptitudes // characteristics for a Traveller, fields for goons
	Checks    // skills for a Traveller, characteristics for an explorer
	Spills
	Difficulties
	Protections
	Mounts
	Availabilities
	Craftsmanships
	Targetings
	Settables
	Settings // the values of the property before it
	HouseRules
	Rulings // the values of the rule before it
	Topics
)

var keywords, verbs = index()

func index() (keywords, verbs map[string]*Form) {
	keywords, verbs = map[string]*Form{}, map[string]*Form{}
	for _, form := range Forms {
		for _, word := range append([]string{form.Word}, form.Aliases...) {
			if !form.IsAction() {
				keywords[word] = form
				continue
			}
			verbs[word], verbs[word+"s"] = form, form
		}
	}
	return keywords, verbs
}

// Keyword returns the statement that starts with a folded word, or nil.
func Keyword(word string) *Form { return keywords[word] }

// Verb returns the action that a folded word names, or nil.
func Verb(word string) *Form { return verbs[word] }

// IsAction reports whether the form is written after its actor.
func (f *Form) IsAction() bool { return f.Users != 0 }

// DeclaresWeapon reports whether the new name in the form is a weapon's.
func (f *Form) DeclaresWeapon() bool { return f.Word == "weapon" || f.Word == "wargear" }

// Words yields the word of each action, or of each other form.
func Words(actions bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, form := range Forms {
			if form.IsAction() == actions && !yield(form.Word) {
				return
			}
		}
	}
}

// Spelling returns the standard form of a folded option or property.
func Spelling(word string) string {
	if word == "armor" {
		return string(Armour)
	}
	return word
}

// Option returns the option that a folded word names, or nil.
func (f *Form) Option(word string) *Part {
	key := Key(Spelling(word))
	for i := range f.Parts {
		if f.Parts[i].Word == key && key != "" {
			return &f.Parts[i]
		}
	}
	return nil
}

func (f *Form) optionWords(yield func(string) bool) {
	for _, part := range f.Parts {
		if part.Word != "" && !yield(string(part.Word)) {
			return
		}
	}
}

// Reserved reports whether a folded word is a keyword, a verb or an option.
func Reserved(word string) bool {
	for _, form := range Forms {
		if form.Option(word) != nil {
			return true
		}
	}
	return keywords[word] != nil || verbs[word] != nil
}

// Usage returns the part as the manual writes it, without brackets.
func (p *Part) Usage() string {
	var hints []string
	for _, slot := range p.Slots {
		hints = append(hints, slot.Hint)
	}
	values := strings.Join(hints, " ")
	if p.List {
		values += "[, " + values + "]..."
	}
	return strings.TrimSpace(string(p.Word) + " " + values)
}

// Usage returns the form with its arguments and required options.
func (f *Form) Usage() string {
	if f.Syntax != "" {
		return f.Syntax
	}
	words := []string{f.Word}
	if f.IsAction() {
		words = []string{"NAME", f.Word}
	}
	for _, part := range f.Parts {
		if part.Required {
			words = append(words, part.Usage())
		} else if part.Word == "" {
			words = append(words, "["+part.Usage()+"]")
		}
	}
	if f.Block && f.Section == Turns {
		words = append(words, "[{ ... }]")
	}
	return strings.Join(words, " ")
}

// The rest are the words that forms.go is written in.

func argument(key Key, kind SlotType, hint string) Part {
	return Part{Slots: []Slot{{Key: key, Type: kind, Hint: hint}}, Users: Anyone, Required: true}
}

func flag(word Key, help string) Part { return Part{Word: word, Users: Anyone, Help: help} }

func option(word Key, kind SlotType, hint, help string) Part {
	return Part{Word: word, Slots: []Slot{{Key: word, Type: kind, Hint: hint}}, Users: Anyone, Help: help}
}

func number(word Key, help string) Part { return option(word, Amount, "N", help) }

func term(word Key, vocab Vocab, hint, help string) Part {
	return option(word, Term, hint, help).from(vocab)
}

func (p Part) from(vocab Vocab) Part { p.Slots[0].Vocab = vocab; return p }
func (p Part) only(users Users) Part { p.Users = users; return p }
func (p Part) required() Part        { p.Required = true; return p }
func (p Part) optional() Part        { p.Required = false; return p }
func (p Part) repeats() Part         { p.Repeats = true; return p }
func (p Part) list() Part            { p.List = true; return p }
func (p Part) choice() Part          { p.Choice = true; return p }

// counted adds a number after the part's first value.
func (p Part) counted() Part {
	p.Slots = append(p.Slots[:1:1], Slot{Key: Value, Type: Amount, Hint: "N"})
	return p
}
