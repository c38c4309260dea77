package lang

import (
	"fmt"
	"strings"
	"testing"
)

// passage has what joins one statement to another: blocks, `else`, `given`, and rows that are read by their place.
const passage = `if $n > %d {
  say "{1 + 2}"
} else {
  given 3 4
  roll 2d6
}
table T on d6 {
  1..3: "low"
  4+ { say 1 }
}
`

func passages(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, passage, i)
	}
	return text.String()
}

func TestALongScriptReadsAsItsParts(t *testing.T) {
	const n = batchSize / 2
	source := &Source{Text: passages(n)}
	script := joust.Parse(source, 0)
	if len(script.Errors) > 0 || len(script.Stmts) != 2*n {
		t.Fatalf("%d statements, and the errors %v", len(script.Stmts), script.Errors)
	}
	for i := range n {
		arms, table := script.Stmts[2*i].(*If).Arms, script.Stmts[2*i+1].(*TableDecl)
		if source.Slice(arms[0].Cond.Pos()) != fmt.Sprint("$n > ", i) || len(arms[1].Body.Stmts) != 1 || len(table.Rows) != 2 {
			t.Fatalf("passage %d was misread", i)
		}
	}
	untidy := &Source{Text: strings.ReplaceAll(source.Text, "  ", "\t")}
	if formatted, err := joust.Format(untidy); err != nil || formatted != source.Text {
		t.Errorf("it was not formatted as it was written; the error is %v", err)
	}
}

func TestALongScriptStopsAtItsFirstErrors(t *testing.T) {
	source := &Source{Text: strings.Repeat(passages(3)+"say 1 +\n", 2*MaxErrors)}
	faults := joust.Parse(source, 0).Errors
	if len(faults) != MaxErrors {
		t.Fatalf("there are %d errors", len(faults))
	}
	lines := 3*strings.Count(passage, "\n") + 1
	for i, fault := range faults {
		if line := source.LineOf(int(fault.Start)) + 1; line != (i+1)*lines {
			t.Fatalf("error %d is on line %d", i+1, line)
		}
	}
}
