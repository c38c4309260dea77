package lang

import (
	"slices"
	"strings"

	"fray/lang/spell"
)

// Form describes one statement. Parsing, checking, suggestions, completion,
// help, the formatter and the reference page all read it.
type Form struct {
	Word    string
	Aliases []string
	Section Section
	Action  bool // it is written after its actor
	Parts   []Part
	Effect  Effect
	Block   bool   // a block may follow
	Syntax  string // set where the grammar, not Parts, reads the statement
	Help    string
	Example string // a whole script

	Free        bool // its word may still join as a player's name
	Scripted    bool // a script added it; Vocabulary.With sets this, and Free
	Namesake    bool // its word is also a common name, so a verb after it is no slip
	TakesVerb   bool // a verb after its word is its argument, as in `help attack`
	TakesAction bool // an action may stand in place of its arguments, as in `odds Vera attack Gang`
}

// Key identifies an argument of a Command. An option's Key is its word.
type Key string

// The arguments that have no word of their own.
const (
	Actor   Key = "actor"
	Target  Key = "target"
	Subject Key = "subject" // a new name, or the word that the statement is about
	Value   Key = "value"
	Extra   Key = "extra" // a further value, as the 3 of `set Vera skill gun 3`
	Rolls   Key = "rolls" // of a Given, or of a call
)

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

// Part is an argument or an option of a Form.
type Part struct {
	Word     Key // empty for an argument
	Slots    []Slot
	Required bool
	Repeats  bool // the option may be given again
	List     bool // its slots may come again after a comma
	Many     bool // a Who part that takes names parted by commas, or `side S`
	Suffices bool // with it, no other option is required
	Switch   bool // a flag that true, false, a variable or a bracketed expression may follow
	Choice   bool // at most one of a form's Choice options may be given
	Free     bool // its word may still join as a player's name
	Help     string

	// Forgotten is what to say of a number that follows a name with no word before it. Each N in it is that number.
	Forgotten string
}

// Slot is one value of a Part.
type Slot struct {
	Key  Key
	Type SlotType
	Hint string

	Needs    string   // what to ask for when it is left out, if its Type does not say enough
	Dashed   bool     // a hyphen may join it to the value before, and is then no sign
	Modifier Key      // the option that takes what might be added to this value by mistake
	Suffixes []string // what may follow the value and means nothing more: a unit, or the + of 8+
	Bare     []string // the values that may be written without their option's word
	Slashed  string   // in a declaration, more advice for numbers with slashes between them
	HexAfter []string // words after which a TermOrAmount that starts with a digit is Hex

	answers bool // true or false may stand for a roll
}

// SlotType is how a value is written.
type SlotType uint8

const (
	Who          SlotType = iota // a combatant
	NewName                      // the name being declared
	Term                         // a word, quoted text or variable that stands for text
	Amount                       // an expression that gives a number
	Anything                     // any expression; in an argument, `in` and `if` need no brackets
	TermOrAmount                 // any expression, a list too, but a bare word stands for itself
	DamageDice                   // dice plus a constant, kept to be rolled later
	RealDice                     // faces split by spaces
	Die                          // d10
	Hex                          // one word of hex digits
	Path                         // a file name or, outside AtThePrompt, a Var; it must be the form's first argument
)

// IsAction reports whether the form is written after its actor.
func (f *Form) IsAction() bool { return f.Action }

// declares reports whether the form brings in a new name.
func (f *Form) declares() bool { return f.firstTakes(NewName) }

func (f *Form) takesPath() bool { return f.firstTakes(Path) }

func (f *Form) firstTakes(t SlotType) bool {
	return len(f.Parts) > 0 && len(f.Parts[0].Slots) > 0 && f.Parts[0].Slots[0].Type == t
}

// Option returns the option that a word in its standard Spelling names, or nil.
func (f *Form) Option(word string) *Part {
	key := Key(word)
	for i := range f.Parts {
		if f.Parts[i].Word == key && key != "" {
			return &f.Parts[i]
		}
	}
	return nil
}

// bareOption returns the option that a folded word is a Bare value of, or nil.
func (f *Form) bareOption(word string) *Part {
	isWord := func(value string) bool { return spell.Fold(value) == word }
	for i := range f.Parts {
		if part := &f.Parts[i]; len(part.Slots) > 0 && slices.ContainsFunc(part.Slots[0].Bare, isWord) {
			return part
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

// Usage returns the part as the manual writes it, without brackets.
func (p *Part) Usage() string {
	var hints []string
	for _, slot := range p.Slots {
		hints = append(hints, slot.Hint)
	}
	values := strings.Join(hints, " ")
	if p.List || p.Many {
		values += "[, " + values + "]..."
	}
	if p.Many {
		values += "|side SIDE"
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
