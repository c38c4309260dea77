package rules

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"fray/lang/spell"
	"fray/rules/dice"
)

// Type is the type of a Value.
type Type uint8

const (
	NoType Type = iota
	NumberType
	TruthType
	TextType
	CombatantType
	DiceType
	WeaponType
	ListType
	BlankType // where there is no combatant or weapon
)

var typeNames = []string{"nothing", "a number", "true or false", "text", "a combatant", "dice", "a weapon", "a list", "a blank"}

func (t Type) String() string { return typeNames[t] }

// Value is what an option, a stat or a variable holds. It never changes. The zero Value is no value.
type Value struct {
	n   int64 // a number, 1 for true, a combatant's ID or a list's Weight
	ref *referent
	typ Type
}

// referent is the part of a Value that is not a number. Keeping it apart lets a Value travel in registers.
type referent struct {
	text   string // also the name of a combatant or weapon
	dice   *dice.Ready
	weapon *Weapon
	list   []Value
	bytes  int64 // a list's TextBytes
}

// Number returns a whole number as a Value.
func Number(n int64) Value { return Value{n: n, typ: NumberType} }

// Truth returns true or false as a Value.
func Truth(holds bool) Value { return Value{n: OneIf(holds), typ: TruthType} }

// Text returns text as a Value.
func Text(s string) Value { return Value{ref: &referent{text: s}, typ: TextType} }

// Dice returns unrolled dice as a Value.
func Dice(sum dice.Sum) Value { return Value{ref: &referent{dice: sum.Ready()}, typ: DiceType} }

// Blank stands where there is no combatant or weapon.
var Blank = Value{typ: BlankType}

var noItems = List(nil)

// Zero returns what a property of some type is where it does not apply.
func Zero(t Type) Value {
	switch t {
	case TruthType:
		return Truth(false)
	case TextType:
		return emptyText
	case ListType:
		return noItems
	case CombatantType, WeaponType, BlankType:
		return Blank
	}
	return Number(0)
}

// List returns a list as a Value. It keeps the items, which must not be changed.
func List(items []Value) Value {
	weight, bytes := int64(len(items)), int64(0)
	for _, item := range items {
		weight += item.Weight()
		bytes += item.TextBytes()
	}
	return Value{n: weight, ref: &referent{list: items, bytes: bytes}, typ: ListType}
}

// Items returns a list's items, which must not be changed. Any other value has none.
func (v Value) Items() []Value {
	if v.typ != ListType {
		return nil
	}
	return v.ref.list
}

// Weight returns how many items a list holds, counting those of the lists in it.
func (v Value) Weight() int64 {
	if v.typ != ListType {
		return 0
	}
	return v.n
}

// TextBytes returns about how much text it takes to write the names, text and dice in a value.
// A list that holds one text many times is small in memory, but not once it is shown or saved.
func (v Value) TextBytes() int64 {
	const bytesPerTerm = 8
	switch v.typ {
	case ListType:
		return v.ref.bytes
	case DiceType:
		return bytesPerTerm * int64(len(v.ref.dice.Terms))
	}
	return int64(len(v.Text()))
}

// writingWork is what it costs to write a value out, in the units of the dice's Work.
func (v Value) writingWork() int64 { return v.Weight()/8 + v.TextBytes()/16 }

// Identical reports whether two values are the same in every way, letter case included.
func (v Value) Identical(other Value) bool {
	switch {
	case v == other:
		return true
	case v.typ != other.typ || v.n != other.n:
		return false
	case v.typ == ListType:
		return slices.EqualFunc(v.Items(), other.Items(), Value.Identical)
	}
	return v.typ == CombatantType || v.typ != WeaponType && v.String() == other.String()
}

// Type returns the value's type.
func (v Value) Type() Type { return v.typ }

// Int returns a number, or 1 for true.
func (v Value) Int() int64 { return v.n }

// Holds reports whether a truth is true.
func (v Value) Holds() bool { return v.n != 0 }

// ID returns a combatant's ID.
func (v Value) ID() ID { return ID(v.n) }

// Text returns text, or the name of a combatant or weapon; any other value gives "".
func (v Value) Text() string {
	if v.ref == nil {
		return ""
	}
	return v.ref.text
}

// AsText returns the name of a combatant or weapon as text, and any other value as it is.
func (v Value) AsText() Value {
	if v.typ == CombatantType || v.typ == WeaponType {
		return Value{ref: v.ref, typ: TextType}
	}
	return v
}

// Dice returns unrolled dice, which must not be changed, or nil.
func (v Value) Dice() *dice.Sum {
	if v.typ != DiceType {
		return nil
	}
	return &v.ref.dice.Sum
}

// Ready returns unrolled dice, prepared for rolling. The value must be dice.
func (v Value) Ready() *dice.Ready { return v.ref.dice }

// Weapon returns a weapon, or nil.
func (v Value) Weapon() *Weapon {
	if v.typ != WeaponType {
		return nil
	}
	return v.ref.weapon
}

// String returns the value as `say` prints it.
func (v Value) String() string {
	switch v.typ {
	case NumberType:
		return strconv.FormatInt(v.n, 10)
	case TruthType:
		return strconv.FormatBool(v.Holds())
	case DiceType:
		return v.ref.dice.String()
	case ListType:
		return v.join(Value.String)
	}
	return v.Text()
}

func (v Value) join(write func(Value) string) string {
	items := make([]string, len(v.ref.list))
	for i, item := range v.ref.list {
		items[i] = write(item)
	}
	return strings.Join(items, ", ")
}

// Literal returns the value as a script would write it.
func (v Value) Literal() string {
	switch v.typ {
	case TextType:
		return spell.QuoteText(v.Text())
	case DiceType:
		return "dice(" + v.String() + ")"
	case ListType:
		return "[" + v.join(Value.Literal) + "]"
	}
	return v.String()
}

// Brief is Literal cut short for a message.
func (v Value) Brief() string {
	const fewItems = 20
	if v.Weight() > fewItems || v.typ == ListType && v.TextBytes() > fewItems*MaxName {
		return "of " + spell.Plural(int64(len(v.Items())), "item")
	}
	if v.typ == DiceType {
		return v.String()
	}
	if text := v.Text(); len(text) > MaxName {
		return Text(strings.ToValidUTF8(text[:MaxName], "") + "…").Literal()
	}
	return v.Literal()
}

// Quoted returns text as a message names something: in quotes only if it needs them.
func (v Value) Quoted() string {
	if len(v.Text()) > MaxName {
		return v.Brief()
	}
	return spell.Quote(v.Text())
}

var typeArticles = []string{"nothing", "the number ", "", "the text ", "the combatant ", "the dice ", "the weapon ",
	"the list ", "a blank (there is nobody, or no weapon, here)"}

// Describe returns the value with its type, for a message.
func (v Value) Describe() string { return typeArticles[v.typ] + v.Brief() }

// ParseValue reads a setting from a command line: a whole number, true, false, or else text.
func ParseValue(s string) Value {
	if n, err := strconv.ParseInt(s, 10, 64); err == nil {
		return Number(n)
	}
	if spell.Same(s, "true") || spell.Same(s, "false") {
		return Truth(spell.Same(s, "true"))
	}
	return Text(s)
}

// MarshalJSON writes a number, a truth or a list as JSON's own, and anything else as text.
func (v Value) MarshalJSON() ([]byte, error) { return v.appendJSON(nil), nil }

func (v Value) appendJSON(out []byte) []byte {
	switch v.typ {
	case NumberType, TruthType:
		return append(out, v.String()...)
	case ListType:
		out = append(out, '[')
		for i, item := range v.Items() {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.appendJSON(out)
		}
		return append(out, ']')
	}
	return appendJSONText(out, v.String())
}

// UnmarshalJSON reads a number, a truth or text.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = ParseValue(string(data))
	if v.typ == TextType {
		return json.Unmarshal(data, &v.ref.text)
	}
	return nil
}

// appendJSONText leaves <, > and & as they are: the encoder that calls a marshaller escapes those if it is to.
func appendJSONText(out []byte, text string) []byte {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(out, '"'), text...), '"')
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // text always encodes
	return append(out, strings.TrimSuffix(quoted.String(), "\n")...)
}
