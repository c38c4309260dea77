package lang

import (
	"cmp"
	"slices"
	"strings"
	"testing"
)

// faultsOf returns the syntax errors of a script that declares no words of its own.
func faultsOf(source *Source) Errors {
	script := joust.Parse(source, 0)
	faults := append(script.Errors, joust.Strict(script)...)
	slices.SortStableFunc(faults, func(a, b *Error) int { return cmp.Compare(a.Start, b.Start) })
	return faults
}

func TestSyntaxErrors(t *testing.T) {
	for script, want := range map[string]string{
		"say (1 +\nsay 2":                       "1:5: this `(` is never closed",
		"if true {\nsay 1":                      "1:9: this `{` is never closed",
		"say 1 }":                               "1:7: this `}` closes nothing",
		"say 1 +":                               "1:8: a value is missing after `+`",
		`say "abc`:                              "1:5: this text has no closing quote",
		`say "a {1"`:                            "1:5: a { in this text is not closed",
		`say "a\n"`:                             "1:5: in text, a backslash",
		"say 1.5":                               "1:5: Fray has only whole numbers",
		"say 1 < 2 < 3":                         "1:11: comparisons do not chain",
		"say 99999999999999999999":              "1:5: this number is too large",
		"if $x = 1 { }":                         "1:7: `=` sets a variable",
		"if true\n{ }":                          "1:8: this statement is not complete; write if CONDITION",
		"else { }":                              "1:1: this `else` follows no `if`",
		"let x = 1":                             "1:5: a variable's name starts with `$`",
		"x = 1":                                 "1:1: a variable starts with `$`",
		"say max (1, 2)":                        "1:9: unexpected `(`: a call has no space",
		"say max\\\n(1, 2)":                     "2:1: unexpected `(`: a call has no space",
		"use a\\\nb.fray":                       "2:1: ",
		`use a\; say 1`:                         "1:5: a file name that ends in `\\` needs double quotes",
		"use a,; say 1":                         "1:5: a file name that ends in `,` needs double quotes",
		"roll (2) d6":                           "1:10: unexpected `d6`: dice follow their count with no space",
		"roll 4d6kh3!":                          "1:12: write `and`, `or` and `not` as words",
		"roll 2d6x":                             "1:6: `2d6x` is not a number or dice",
		"Zoë chrage Gang":                       "1:5: unknown verb `chrage`; did you mean charge?",
		"Vera charge Space Marines":             "1:19: charge has no option `Marines`; a name of several words needs double quotes",
		"Vera charge Gang threw 6 + 2":          "1:26: threw takes the dice as they fell",
		"Vera charge Gang by":                   "1:20: by needs a number",
		"horde Gang might size 3":               "1:18: might needs a number",
		"horde might 1 size 3":                  "1:7: a name is missing before `might`",
		"horde Gang might 1, size 3":            "1:19: options are split by spaces",
		"horde Taunt might 1 size 3":            "1:7: `Taunt` is a verb, so it needs double quotes",
		"horde d6 might 1 size 3":               "1:7: `d6` is dice, so it needs double quotes",
		"knight Jean-Luc":                       "1:12: a name with a hyphen needs double quotes",
		"knight 'Vera'":                         "1:8: text goes in double quotes",
		"charge Gang":                           "1:1: an action starts with who acts",
		"say 1\r\nsay \"caf\xe9\"":              "2:9: this is not UTF-8 text",
		"\x1b[1;32msay\x1b[0m 1":                "1:1: this is a terminal's colour code",
		"s\x00a\x00y\x00":                       "1:2: this is not text",
		`{\rtf1 say 1}`:                         "1:1: this is a word processor's document",
		"say " + strings.Repeat("(", 1e6):       "1:205: nested too deep: the limit is 200",
		"say " + strings.Repeat("-", 300) + "1": "1:205: nested too deep",
		strings.Repeat("if true {", 300):        "1:1809: nested too deep",
		"say " + strings.Repeat(`"{`, 300):      "1:5: nested too deep",
		"say 1" + strings.Repeat("+1", 1e5):     "the limit is 100,000 words",
		strings.Repeat("#", MaxSource+1):        "the limit is 8 MB",
	} {
		faults := faultsOf(&Source{Name: "f", Text: script})
		if faults.Err() == nil || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("%.40q: got %.200v, want %s", script, faults, want)
		}
	}
}

func TestEveryFaultyStatementIsReported(t *testing.T) {
	faults := faultsOf(&Source{Text: "hrode A\nif true {\n  say 1 +\n  say (2\n  say 3\n  say ]\n}\nsay 4 4\n"})
	var lines []int
	for _, e := range faults {
		lines = append(lines, 1+e.Source.LineOf(int(e.Start)))
	}
	if len(lines) != 5 || [5]int(lines) != [5]int{1, 3, 4, 6, 8} {
		t.Errorf("errors on lines %v:\n%v", lines, faults)
	}
}

func TestCaretLinesUpUnderWideText(t *testing.T) {
	got := faultsOf(&Source{Name: "f", Text: "\t海兵隊 charg X # \x1b[2J"}).Report()
	if want := "f:1:6: unknown verb `charg`; did you mean charge?\n   海兵隊 charg X # \uFFFD[2J\n          ^~~~~\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestIncomplete(t *testing.T) {
	for script, want := range map[string]bool{"if true {": true, "say (1 +": true, "knight A,": true, `say 1 \`: true, "if true {\n say (1": true,
		"say [1,": true, "given 3": true, "kind k {": true,
		"say 1 +": false, "if true { }": false, `say "a`: false, "if true {\n hrode X": true} {
		if got := joust.Parse(&Source{Text: script}, Prompt).Incomplete(); got != want {
			t.Errorf("%q: incomplete is %t", script, got)
		}
	}
}

func TestFormat(t *testing.T) {
	for script, want := range map[string]string{
		"": "",
		"\n\n  HORDE  Gang\tMIGHT 1 size 1D3 + 1 ;\r\n\r\n\r\nGang CHARGES Vera   # go ": "horde Gang might 1 size 1d3+1\n\nGang charges Vera  # go\n",
		"if true{say 1\nsay 2}\nelse{\n\n# none\n}":                                      "if true {\n  say 1\n  say 2\n} else {\n  # none\n}\n",
		"if true { say 1 }\nelse { }":                                                    "if true { say 1 }\nelse { }\n",
		"if true { # why\nsay 1 } say 2":                                                 "if true {  # why\n  say 1\n}; say 2\n",
		"knight A ,\nB\nsay (1 +\n2\n)":                                                  "knight A,\n    B\nsay (1 +\n    2\n)\n",
		"say - 1−-max( 1,2 )×( $N )D6 ≥ X . Size":                                        "say -1 - -max(1, 2) * ($N)d6 >= X.size\n",
		"say “Zoë’s {1+1} \\{”":                                                          "say \"Zoë's {1 + 1} \\{\"\n",
		"horde V crest 777D66 feat axe-2":                                                "horde V crest 777D66 feat axe-2\n",
		"for $i in 1 .. 3{roll 3d+2dd}":                                                  "for $i in 1..3 { roll 3D + 2DD }\n",
		"A taunt B VS 8+  by 1;say 2d X 10":                                              "A taunt B vs 8+ by 1; say 2D x 10\n",
		"lance L reach 10 FT harm 1D10 + 3 P":                                            "lance L reach 10 ft harm 1d10+3 P\n",
		"use  ../My-Party.fray":                                                          "use ../My-Party.fray\n",
		"A charge B by - 1 threw 6(1+1),?":                                               "A charge B by -1 threw 6 (1 + 1), ?\n",
	} {
		if got, err := joust.Format(&Source{Text: script}); got != want || err != nil {
			t.Errorf("%q:\n got %q, %v\nwant %q", script, got, err, want)
		}
	}
}

func TestOneLine(t *testing.T) {
	if got, want := OneLine("# why\nif true {\n\tknight A,\n B # two\n\n\tsay (1 +\n2)\n}\nelse { }\nsay f(1) \\\n+ 2\n"), "if true { knight A, B; say (1 + 2) } else { }; say f(1) + 2"; got != want {
		t.Errorf("got %s", got)
	}
}

func seed(f *testing.F) {
	for script := range bindings {
		f.Add(script)
	}
	for _, c := range misread {
		f.Add(c.text)
	}
	for script := range trees {
		f.Add(script)
	}
	for script := range scriptingFaults {
		f.Add(script)
	}
	f.Add(controls)
}

func FuzzLex(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		for l, end := (lexer{text: text}), int32(0); ; {
			token := l.next()
			if token.Start < end || int(token.End) > len(text) || token.Kind != EOF && token.End <= token.Start {
				t.Fatalf("%+v after %d", token, end)
			} else if end = token.End; token.Kind == EOF {
				return
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		script := joust.Parse(&Source{Text: text}, Prompt|KeepTokens)
		if report := strings.ReplaceAll(script.Errors.Report(), "\n", ""); report != Printable(report) || strings.Contains(report, "%!") && !strings.Contains(text, "%") {
			t.Fatalf("bad report: %q", report)
		}
		joust.Strict(script)
		scripted.Strict(script)
		scripted.Parse(script.Source, 0)
		Inspect(&Block{Stmts: script.Stmts}, func(node Node) bool {
			if stmt, ok := node.(Stmt); ok {
				Check(script.Source, stmt, Context{})
			}
			return true
		})
		if w := scripted.Complete(text); w.Start > len(text) {
			t.Fatalf("completion starts at %d", w.Start)
		}
	})
}

// meaning writes out a script's structure without its layout.
func meaning(script *Script) string {
	return strings.NewReplacer("[", "", "]", "").Replace(outline(script.Source, script.Stmts))
}

func FuzzFormat(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		once, err := joust.Format(&Source{Text: text})
		if err != nil {
			return
		}
		if twice, err := joust.Format(&Source{Text: once}); twice != once || err != nil {
			t.Fatalf("not stable: %q, then %q (%v)", once, twice, err)
		}
		_, refused := checked(t, text)
		if _, stillRefused := checked(t, once); len(refused) != len(stillRefused) {
			t.Fatalf("%q has the faults %v, not %v", once, stillRefused, refused)
		}
		if before, after := meaning(joust.Parse(&Source{Text: text}, 0)), meaning(joust.Parse(&Source{Text: once}, 0)); before != after {
			t.Fatalf("%q means %s, not %s", once, after, before)
		}
	})
}
