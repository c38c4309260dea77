package compile

import (
	"slices"

	"fray/interp/internal/machine"
	"fray/lang"
	"fray/lang/spell"
)

// This file finds what was meant by a word that lacks its `$`, `this.` or `$me.`, or has a `$` too many.

// slipOf returns what a bare word would mean if it were nobody's name, or nil.
func (c *Compiler) slipOf(x lang.Expr) *machine.Slip {
	name, isBare := x.(*lang.Name)
	if !isBare {
		return nil
	}
	key := spell.Fold(name.Text)
	if key != name.Text && key != "me" && key != "foe" || c.resolver.Declares(c.Before, key) {
		return nil
	}
	meant := c.figureCalled(key, c.Setting)
	if c.frame.sees(key) || meant == "" && c.isGlobal(c.Variables.Find(key)) {
		meant = "$" + key
	}
	if meant == "" {
		return nil
	}
	return &machine.Slip{Meant: meant, Sure: key == name.Text && (c.This != nil || c.InKind || c.AsRead)}
}

// figureCalled returns the fact or the property of $me that has some word, as it is written, or "".
func (c *Compiler) figureCalled(key string, setting Setting) string {
	word := c.Language.Vocabulary.Spelling(key)
	if setting.This != nil && slices.Contains(setting.This.Facts(c.Language), word) {
		return "this." + word
	}
	if _, exists := c.propertyType(word); exists && setting.Parties > 0 {
		return "$me." + word
	}
	return ""
}

// takesNoDollar reports whether a word is one of the language's own that read like variables.
func takesNoDollar(key string, setting Setting) bool {
	return key == "this" && setting.This != nil || slices.Contains(lang.StateWords, key)
}

const noDollar = "unknown variable $%s; write `%s`, with no $"
