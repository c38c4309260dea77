package machine

import (
	"fmt"
	"strconv"
	"strings"

	"fray/lang"
)

// Spoken returns a sum as the built-in rules word theirs, "d20 [9] + 5 bonus", leaving out named parts that are 0.
// It is for rules, verbs and tables, whose listeners do not have the script before them.
func (r *Rolling) Spoken(x lang.Expr) string {
	sum, isChain := x.(*lang.Chain)
	if isNamed(x) {
		return r.spokenTerm(x)
	}
	if !isChain || !sum.IsSum() {
		return r.spokenDice(x)
	}
	var text strings.Builder
	text.WriteString(r.spokenTerm(sum.First))
	for _, link := range sum.Links {
		name, n, named := r.figure(link.X)
		switch {
		case !named:
			fmt.Fprintf(&text, " %s %s", link.Op, r.spokenTerm(link.X))
		case n == 0:
		case (n < 0) == (link.Op == lang.Minus):
			fmt.Fprintf(&text, " + %s %s", unsigned(n), name)
		default:
			fmt.Fprintf(&text, " - %s %s", unsigned(n), name)
		}
	}
	return text.String()
}

func isNamed(x lang.Expr) bool { return nameOf(x) != "" }

func unsigned(n int64) string { return strings.TrimPrefix(strconv.FormatInt(n, 10), "-") }

func (r *Rolling) spokenTerm(x lang.Expr) string {
	if name, n, named := r.figure(x); named {
		return fmt.Sprintf("%d %s", n, name)
	}
	switch x.(type) {
	case *lang.Chain, *lang.IfElse:
		return "(" + r.Show(x) + ")"
	}
	return r.spokenDice(x)
}

// spokenDice shows dice whose numbers were worked out as they were thrown: "1d8 [3]" for 1d($me.might).
func (r *Rolling) spokenDice(x lang.Expr) string {
	_, isDice := x.(*lang.Dice)
	if thrown := r.thrown[x]; isDice && thrown != "" && strings.Contains(lang.Show(x, nil), "(") {
		return thrown
	}
	return r.Show(x)
}

// figure returns the name and value of a variable or property that came to a plain number.
func (r *Rolling) figure(x lang.Expr) (name string, n int64, ok bool) {
	n, err := strconv.ParseInt(strings.Trim(r.Notes[x], " ()"), 10, 64)
	return nameOf(x), n, err == nil && isNamed(x)
}

// nameOf returns what to call a variable, or a property that rolls no dice on the way. It is "" for anything else.
func nameOf(x lang.Expr) string {
	switch x := x.(type) {
	case *lang.Var:
		return x.Key
	case *lang.Property:
		switch x.X.(type) {
		case *lang.Call, *lang.Item, *lang.IfElse:
			return ""
		}
		if x.Name.Key == "dm" {
			return "DM"
		}
		return x.Name.Key
	}
	return ""
}
