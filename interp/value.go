package interp

import (
	"encoding/json"
	"strconv"
	"strings"

	"fray/lang"
	"fray/rules"
)

// kind is the type of a Value. At compile time, unknown means "not until it runs".
type kind uint8

const (
	unknown kind = iota
	number
	boolean
	text
	combatant
)

func (k kind) String() string {
	return [...]string{"nothing", "a number", "true or false", "text", "a combatant"}[k]
}

// Value is a number, a truth, text or a combatant. The zero Value is no value.
type Value struct {
	s    string // text, or a combatant's name
	n    int64  // a number, 1 for true, or a combatant's ID
	kind kind
}

// Number returns a whole number as a Value.
func Number(n int64) Value { return Value{n: n, kind: number} }

func numberOf(n int) Value  { return Number(int64(n)) }
func textOf(s string) Value { return Value{s: s, kind: text} }

func truth(yes bool) Value { return Value{n: int64(bit(yes)), kind: boolean} }

func bit(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func valueOf(c *rules.Combatant) Value { return Value{c.Name, int64(c.ID), combatant} }

// ParseValue reads a setting from a command line: a whole number, true, false, or else text.
func ParseValue(s string) Value {
	if n, err := strconv.ParseInt(s, 10, 64); err == nil {
		return Number(n)
	}
	if yes := strings.EqualFold(s, "true"); yes || strings.EqualFold(s, "false") {
		return truth(yes)
	}
	return textOf(s)
}

// String returns the value as `say` prints it.
func (v Value) String() string {
	switch v.kind {
	case number:
		return strconv.FormatInt(v.n, 10)
	case boolean:
		return strconv.FormatBool(v.n != 0)
	}
	return v.s
}

// Literal returns the value as a script would write it.
func (v Value) Literal() string {
	if v.kind == text {
		return lang.QuoteText(v.s)
	}
	return v.String()
}

// MarshalJSON writes a number, a truth or text as JSON's own.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.kind >= text {
		return json.Marshal(v.s)
	}
	return []byte(v.String()), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (v *Value) UnmarshalJSON(data []byte) error {
	if *v = ParseValue(string(data)); v.kind == text {
		return json.Unmarshal(data, &v.s)
	}
	return nil
}

// brief is Literal cut short for a message.
func (v Value) brief() string {
	if len(v.s) > 200 {
		v.s = strings.ToValidUTF8(v.s[:200], "") + "…"
	}
	return v.Literal()
}

// describe returns the value with its type, for a message.
func (v Value) describe() string {
	return [...]string{"nothing", "the number ", "", "the text ", "the combatant "}[v.kind] + v.brief()
}
