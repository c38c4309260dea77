package lang

import (
	"slices"
	"strings"

	"fray/lang/spell"
	"fray/rules/dice"
)

// This file refuses text that has a meaning, but seldom the one that a GM intends.

// checkComparison catches dice compared in the way that other rollers count or explode them.
func checkComparison(source *Source, chain *Chain, report reporter) {
	link := chain.Links[0]
	if !link.Op.Compares() {
		return
	}
	pool := tightDice(source, chain)
	counting := countingInstead(chain)
	if pool == nil {
		if counting != nil {
			report(chain.Span,
				"this compares the total of %d dice with %d; to count the dice that meet it, use cs: %[1]dd%[3]dcs%[4]s%[2]d",
				counting.term.Count, counting.face, counting.term.Sides, counting.op)
		}
		return
	}
	ways := waysToWrite(source, pool, link)
	var rewrite *Edit
	if counting == nil {
		rewrite = &Edit{Span: link.At, Text: " " + source.Slice(link.At)}
		if link.At.End == link.X.Pos().Start {
			rewrite.Text += " "
		}
		ways = append(ways, "`"+source.Slice(pool.Span)+" "+link.Op.String()+" "+source.Slice(link.X.Pos())+"` to compare the total")
	}
	report(pool.To(link.X.Pos()), "other rollers read this in different ways; write %s", spell.List(ways)).Rewrite = rewrite
}

// tightDice returns the dice that a comparison touches, if other rollers would take it as a part of them.
func tightDice(source *Source, chain *Chain) *Dice {
	link := chain.Links[0]
	pool, isDice := lastOperand(chain.First).(*Dice)
	if !link.Op.Compares() || !isDice || pool.End != link.At.Start || source.Text[pool.End-1] == ')' {
		return nil
	}
	if strings.HasSuffix(pool.Word, "!") {
		return pool
	}
	if pool.Holes != nil {
		return nil
	}
	count, known := int64(pool.Term.Count), pool.CountFrom == nil
	if given, ok := pool.CountFrom.(*Int); ok {
		count, known = given.Value, true
	}
	face, isInt := firstOperand(link.X).(*Int)
	if isInt && isFace(pool.Term, face.Value) && (count >= 3 || !known) {
		return pool
	}
	return nil
}

func isFace(term *dice.Term, n int64) bool {
	return term.Shape == dice.Plain && 1 <= n && n <= int64(term.Sides)
}

// lastOperand returns the part of x that its text ends with.
func lastOperand(x Expr) Expr {
	var last Expr
	switch x := x.(type) {
	case *Chain:
		last = x.Links[len(x.Links)-1].X
	case *Unary:
		last = x.X
	}
	if last == nil || last.Pos().End != x.Pos().End {
		return x
	}
	return lastOperand(last)
}

// firstOperand returns the part of x that its text starts with.
func firstOperand(x Expr) Expr {
	if chain := openChain(x); chain != nil {
		return firstOperand(chain.First)
	}
	return x
}

// openChain returns x if it is a Chain with no parentheses round it.
func openChain(x Expr) *Chain {
	if chain, ok := x.(*Chain); ok && chain.Start == chain.First.Pos().Start {
		return chain
	}
	return nil
}

// waysToWrite lists the dice that count or explode on a comparison's faces, where there are such dice.
func waysToWrite(source *Source, pool *Dice, link Link) (ways []string) {
	face, isInt := firstOperand(link.X).(*Int)
	if !isInt || pool.Holes != nil {
		return nil
	}
	written := source.Slice(pool.Span)
	count := ""
	if pool.CountFrom != nil {
		count = written[:strings.LastIndexByte(written, ')')+1]
	}
	offer := func(word, purpose string) {
		if term, length := dice.Scan(word, count != ""); length == len(word) && term.Validate() == nil {
			ways = append(ways, "`"+count+word+"` to "+purpose)
		}
	}
	explodes := strings.HasSuffix(pool.Word, "!") || link.Op == NotEqual
	faces := link.Op.String() + Show(face, nil)
	if link.Op == Equal || link.Op == NotEqual {
		faces = "=" + Show(face, nil)
	}
	offer(pool.Word+"cs"+faces, "count the dice that meet it")
	if pool.Term.Compound || strings.HasSuffix(pool.Word, "!") && link.Op == NotEqual {
		offer(strings.TrimRight(pool.Word, "!")+"!!e"+faces, "explode on those faces, adding into one die")
	} else if explodes {
		offer(strings.TrimSuffix(pool.Word, "!")+"e"+faces, "explode on those faces")
	}
	return ways
}

// counting is a comparison of plain dice with a face that is less than their least total.
type counting struct {
	term *dice.Term
	op   Op
	face int64
}

var mirrored = map[Op]Op{Equal: Equal, Less: Greater, LessEqual: GreaterEqual, Greater: Less, GreaterEqual: LessEqual}

// countingInstead recognises 10d6 >= 5, which can only be meant as a count however it is spaced.
func countingInstead(chain *Chain) *counting {
	total, op, other := chain.First, chain.Links[0].Op, chain.Links[0].X
	if op == NotEqual {
		op = Equal
	}
	if _, reversed := total.(*Int); reversed {
		total, other, op = other, total, mirrored[op]
	}
	pool, isDice := total.(*Dice)
	face, isInt := other.(*Int)
	if !isDice || !isInt || pool.CountFrom != nil || pool.Holes != nil || !pool.Term.Plain() {
		return nil
	}
	if !isFace(pool.Term, face.Value) || face.Value >= int64(pool.Term.Count) {
		return nil
	}
	return &counting{pool.Term, op, face.Value}
}

// checkDashes catches a range written as books print it, which would be one subtraction.
func checkDashes(source *Source, loop *For, report reporter) {
	if loop.To != nil {
		return
	}
	for _, item := range loop.Items {
		chain := openChain(item)
		if chain == nil {
			continue
		}
		dash := slices.IndexFunc(chain.Links, func(link Link) bool { return link.Op == Minus })
		if dash < 0 {
			continue
		}
		rewrite := inParentheses(source, chain)
		if len(loop.Items) == 1 {
			at := chain.Links[dash].At
			from := strings.TrimSpace(source.Slice(Span{chain.Start, at.Start}))
			to := strings.TrimSpace(source.Slice(Span{at.End, chain.End}))
			report(chain.Span, "this subtracts, so the loop would run once; write `%s..%s` for a range, or `%s` to subtract",
				from, to, rewrite.Text).Rewrite = rewrite
		} else if onlyNumbers(chain, Minus) {
			report(chain.Span, "this subtracts; a list has no ranges, so write out each number, or `%s` to subtract",
				rewrite.Text).Rewrite = rewrite
		}
	}
}

func inParentheses(source *Source, x Expr) *Edit {
	return &Edit{Span: x.Pos(), Text: "(" + source.Slice(x.Pos()) + ")"}
}

// onlyNumbers reports whether a chain is numbers that are written out, with one operator between them all.
func onlyNumbers(chain *Chain, op Op) bool {
	_, isInt := chain.First.(*Int)
	return isInt && !slices.ContainsFunc(chain.Links, func(link Link) bool {
		_, isInt := link.X.(*Int)
		return !isInt || link.Op != op
	})
}

func checkArgs(source *Source, cmd *Command, report reporter) {
	for i := range cmd.Args {
		arg := &cmd.Args[i]
		checkModifiers(source, arg, report)
		if cmd.Form.Section == Declarations {
			checkSlashes(source, arg, report)
		}
	}
}

// stray is a link of a sum that is spaced like a modifier.
type stray struct {
	Link
	after int32 // the end of the operand before it
}

// strayModifiers finds the +2 of `vs 8 +2`.
func strayModifiers(arg *Arg) (strays []stray) {
	chain := openChain(arg.Value)
	if chain == nil || arg.Slot.Modifier == "" {
		return nil
	}
	after := chain.First.Pos().End
	for _, link := range chain.Links {
		isSign := link.Op == Plus || link.Op == Minus
		if isSign && after < link.At.Start && link.At.End == link.X.Pos().Start {
			strays = append(strays, stray{link, after})
		}
		after = link.X.Pos().End
	}
	return strays
}

func checkModifiers(source *Source, arg *Arg, report reporter) {
	for _, stray := range strayModifiers(arg) {
		before := source.Slice(Span{arg.Start, stray.after})
		modifier := source.Slice(Span{stray.At.Start, arg.End})
		fault := report(stray.At.To(stray.X.Pos()), "this changes %s itself; write `%s %s %s` for a modifier, or `%[2]s%[4]s` for the sum",
			arg.Part.Word, before, arg.Slot.Modifier, modifier)
		fault.Rewrite = &Edit{Span: Span{stray.after, stray.At.Start}}
	}
}

// checkSlashes catches figures copied from a stat block, such as 6/6/6.
func checkSlashes(source *Source, arg *Arg, report reporter) {
	chain := openChain(arg.Value)
	if chain == nil || arg.Slot.Type != Amount || !onlyNumbers(chain, Divide) {
		return
	}
	before := source.Slice(Span{arg.Start, chain.Start})
	rewrite := inParentheses(source, chain)
	fault := report(chain.Span, "this divides; write one number, as in `%s%s`, or `%[1]s%[3]s` to divide",
		before, Show(chain.First, nil), rewrite.Text)
	if arg.Slot.Slashed != "" {
		fault.Message += "; " + arg.Slot.Slashed
	}
	fault.Rewrite = rewrite
}
