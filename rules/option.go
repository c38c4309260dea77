package rules

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"fray/lang/spell"
	"fray/rules/dice"
)

// Takes is the sort of value that an option takes.
type Takes uint8

const (
	Flag       Takes = iota // nothing: it is given or it is not
	Figure                  // a number from Min to Max
	Word                    // text that could be a name
	Choice                  // one of Choices
	Open                    // a word or a number, which the option's owner judges
	Code                    // letters and digits run together
	DamageDice              // dice plus a constant, kept unrolled
	OneDie                  // a die, as its number of sides
	Arms                    // a weapon, or its name
	Who                     // a combatant
	RealDice                // dice from the table, which travel in a Real
)

// Signed is the Min of a figure that may be negative.
const Signed = -MaxFigure

// Option is something that a declaration or an action can be told.
type Option struct {
	Word  string
	Takes Takes
	Hint  string // stands for the value in help; by default N, or the like
	Help  string

	Min, Max int64 // Max is MaxFigure if 0
	Default  int64 // of a figure, or the index of a choice

	Holds Type // what an Open option takes, if only one type will do

	Choices []string
	Noun    string            // what it is called in messages; by default Word
	Refused map[string]string // words that might be expected among Choices, and why they are not

	Required    bool
	Unnamed     bool    // its value comes first, without its word
	Repeats     bool    // it may be given again
	List        bool    // its value may come again after a comma
	Exclusive   bool    // at most one of a statement's exclusive options may be given
	Free        bool    // its word may still be a new player's name
	Switch      bool    // as a flag, true or false may follow it
	StopsAtZero bool    // a figure that was worked out below 0 is 0
	AnyGear     bool    // its weapon may be of any system
	Trait       bool    // `has` finds the words given to it
	Count       *Option // a figure that follows each value
	Notation    Notation

	// Live marks an option that Prepare does not read, so that one prepared action serves for all its values.
	Live bool
	// Modifier marks the figure that is its action's own modifier, and names it in the transcript.
	Modifier string
	// Otherwise works out a Live option that an action was not given, as the action begins.
	Otherwise func(a *Action) Value
	// Suggest offers words for completion. The combatant may be nil.
	Suggest func(w *World, c *Combatant) []string
}

// Notation is the ways of writing an option's value that a rule book uses, and what to say of the usual slips.
type Notation struct {
	Suffixes []string // may follow the value and mean nothing more: a unit, or the + of 8+
	Dashed   bool     // the Count may follow a hyphen: gun-2
	Bare     bool     // its Choices may be written without its word
	Needs    string   // what to ask for when the value is left out
	Modifier string   // the option that takes what might be added to the value by mistake
	Slashed  string   // advice for numbers with slashes between them, which are then refused
}

// Arg gives an option a value.
type Arg struct {
	Word  string
	Value Value // true, for a flag
	Count int64 // for an option with a Count
}

// With returns the Arg that gives an option a number.
func With(word string, n int64) Arg { return Arg{Word: word, Value: Number(n)} }

// WithText returns the Arg that gives an option a word, a choice or a weapon's name.
func WithText(word, text string) Arg { return Arg{Word: word, Value: Text(text)} }

// WithFlag returns the Arg that gives a flag.
func WithFlag(word string) Arg { return Arg{Word: word, Value: Truth(true)} }

// Entry is an Arg that its option has accepted. A choice's Count is its index.
type Entry struct {
	Option *Option
	Value  Value
	Count  int64
}

// Entries is the options that something was given, in the order written.
type Entries []Entry

// Find returns the first entry of an option, or nil.
func (list Entries) Find(o *Option) *Entry {
	for i := range list {
		if list[i].Option == o {
			return &list[i]
		}
	}
	return nil
}

// Has reports whether an option was given.
func (list Entries) Has(o *Option) bool { return list.Find(o) != nil }

// Value returns an option's value, or no value.
func (list Entries) Value(o *Option) Value {
	if e := list.Find(o); e != nil {
		return e.Value
	}
	return Value{}
}

// Flag reports whether a flag is on.
func (list Entries) Flag(o *Option) bool { return list.Value(o).Holds() }

// Number returns a figure, or its default.
func (list Entries) Number(o *Option) int64 { return list.NumberOr(o, o.Default) }

// NumberOr returns a figure, or fallback if it was not given.
func (list Entries) NumberOr(o *Option, fallback int64) int64 {
	if e := list.Find(o); e != nil {
		return e.Value.n
	}
	return fallback
}

// Choice returns the index of a choice, or its default.
func (list Entries) Choice(o *Option) int64 {
	if e := list.Find(o); e != nil {
		return e.Count
	}
	return o.Default
}

// Text returns a word, or "".
func (list Entries) Text(o *Option) string { return list.Value(o).Text() }

// Dice returns damage dice, or nil.
func (list Entries) Dice(o *Option) *dice.Sum { return list.Value(o).Dice() }

// Weapon returns a weapon, or nil.
func (list Entries) Weapon(o *Option) *Weapon { return list.Value(o).Weapon() }

// All yields each entry of a repeated option.
func (list Entries) All(o *Option) func(yield func(Entry) bool) {
	return func(yield func(Entry) bool) {
		for _, e := range list {
			if e.Option == o && !yield(e) {
				return
			}
		}
	}
}

// Len returns how often an option was given.
func (list Entries) Len(o *Option) (n int) {
	for i := range list {
		n += int(OneIf(list[i].Option == o))
	}
	return n
}

// accept checks a value for an option. A weapon's name is looked up among a system's gear.
func (w *World) accept(o *Option, arg Arg, system *System) (e Entry, err error) {
	e = Entry{o, arg.Value, arg.Count}
	switch o.Takes {
	case Flag:
		err = o.needs(TruthType, e.Value)
	case Figure, OneDie:
		err = o.CheckFigure(e.Value)
	case Word, Code:
		err = cmp.Or(o.needs(TextType, e.Value), CheckName(o.Word, e.Value.Text()))
	case Choice:
		e.Count, err = o.Choose(e.Value)
		if err == nil && e.Value.Text() != o.Choices[e.Count] {
			e.Value = Text(o.Choices[e.Count])
		}
	case DamageDice:
		err = o.checkDice(e.Value)
	case Arms:
		e.Value, err = w.findArms(o, e.Value, system)
	case Who:
		err = w.checkWho(o, e.Value)
	case Open:
		if o.Holds != NoType && e.Value.typ != BlankType {
			err = o.needs(o.Holds, e.Value)
		}
	case RealDice:
		err = Refuse(o.Word, "%s takes real dice, which go in a request's Real", o.Word)
	}
	if err == nil && o.Count != nil {
		err = o.Count.CheckFigure(Number(e.Count))
	}
	return e, err
}

func (o *Option) needs(want Type, v Value) error {
	if v.typ != want {
		return Refuse(o.Word, "%s needs %s, not %s", o.noun(), want, v.Describe())
	}
	return nil
}

// CheckFigure refuses a value that is not a number within the option's range.
func (o *Option) CheckFigure(v Value) error {
	if o.allows(v) {
		return nil
	}
	if err := o.needs(NumberType, v); err != nil {
		return err
	}
	return About(o.Word, Within(o.noun(), v.n, o.Min, cmp.Or(o.Max, MaxFigure)))
}

// allows is the test of CheckFigure, without the cost of being ready to refuse.
func (o *Option) allows(v Value) bool {
	return v.typ == NumberType && o.Min <= v.n && v.n <= o.Max+MaxFigure*OneIf(o.Max == 0)
}

// TakesAnyFigure reports whether the option is Live, and refuses no figure; or if stopped at zero, none from there up.
func (o *Option) TakesAnyFigure(stoppedAtZero bool) bool {
	least := int64(Signed)
	if stoppedAtZero {
		least = 0
	}
	return o.Live && o.Takes == Figure && o.Count == nil && o.Max == 0 && o.Min <= least
}

func (o *Option) noun() string { return cmp.Or(o.Noun, o.Word) }

func (w *World) checkWho(o *Option, v Value) error {
	if v == Blank {
		return nil
	}
	if err := o.needs(CombatantType, v); err != nil {
		return err
	}
	_, err := w.find(v.ID())
	return err
}

func (o *Option) checkDice(v Value) error {
	if err := o.needs(DiceType, v); err != nil {
		return err
	}
	return blame(o.Word, v.Dice().Validate())
}

// Choose returns the index of a value among the option's choices.
func (o *Option) Choose(v Value) (int64, error) {
	noun := o.noun()
	if v.typ != TextType {
		return 0, Refuse(o.Word, "%s is %s, not %s", noun, spell.List(spell.QuoteAll(o.Choices)), v.Describe())
	}
	if i := spell.Index(o.Choices, v.Text()); i >= 0 {
		return int64(i), nil
	}
	if why := o.Refused[strings.ToLower(v.Text())]; why != "" {
		return 0, Refuse(o.Word, "%s", why)
	}
	return 0, Refuse(o.Word, "unknown %s %s%s", noun, v.Quoted(), spell.Choices(v.Text(), spell.QuoteAll(o.Choices)))
}

// CheckName refuses text that could not serve as a name.
func CheckName(about, text string) error {
	if len(text) > MaxName && utf8.RuneCountInString(text) > MaxName {
		return RefuseWord(about, text, "this is too long for a name: the limit is %d characters", MaxName)
	}
	if strings.TrimSpace(text) == "" {
		return RefuseWord(about, text, "a name cannot be empty")
	}
	return nil
}

// bind appends the args to into, as entries of the options that bear their words.
// stray words the refusal of a word that is not among them.
func (w *World) bind(into Entries, options []*Option, args []Arg, system *System, stray func(word string) error) (Entries, error) {
	for _, arg := range args {
		o := findOption(options, arg.Word)
		if o == nil {
			return nil, stray(arg.Word)
		}
		if !o.Repeats && !o.List && into.Has(o) {
			return nil, Refuse(o.Word, "%s is given twice", o.Word)
		}
		e, err := w.accept(o, arg, system)
		if err != nil {
			return nil, err
		}
		into = append(into, e)
	}
	for _, o := range options {
		if o.Required && !into.Has(o) {
			return nil, Refuse("", "%s is needed here", o.Word)
		}
	}
	return into, nil
}

func findOption(options []*Option, word string) *Option {
	for _, o := range options {
		if o.Word == word {
			return o
		}
	}
	return nil
}
