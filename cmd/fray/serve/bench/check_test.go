package bench

import (
	"html"
	"strings"
	"testing"

	"fray/scripts"
)

func TestErrorsHaveTheirPlaces(t *testing.T) {
	f := newFixture(t)
	f.write("party.fray", "character Bob\nBob attack Nobody\n")
	reply := ask[checked](f, "check", script("say \"🎲\"; let $x = $y\nuse \"party.fray\""))
	if reply.Sound || reply.Controls != "" {
		t.Errorf("a faulty script is taken as sound: %+v", reply)
	}
	// The die is one character, two units and four bytes.
	wantIn(t, reply.Problems, `data-from="19" data-to="21"`)
	wantIn(t, words(reply.Problems), "Line 1:19 unknown variable $y", "Line 2:5 party.fray:2:12: unknown name Nobody")
	wantIn(t, reply.Lines[0], `<span class="keyword">let</span>`, `<mark><span class="variable">$y</span></mark>`)

	wantIn(t, ask[checked](f, "check", script(`use "../outside.fray"`)).Problems, "only the files under")
	wantIn(t, ask[checked](f, "check", script(strings.Repeat("#", mostScriptBytes+1))).Problems, "the limit is 128 KB")
}

func TestAUsedFileMayBeLongerThanTheScript(t *testing.T) {
	f := newFixture(t)
	f.write("bestiary.fray", strings.Repeat("#", 2*mostScriptBytes))
	wantIn(t, words(f.figures(simulateRequest{setup: script("use \"bestiary.fray\"\n" + wager)}).Results), "the players win")
}

// The coloured lines lie under the textarea, so they must have its very text however much has been typed.
func TestColouringKeepsTheText(t *testing.T) {
	f := newFixture(t)
	whole := []rune(scripts.Examples()["docks"].Text + "say \"é {1 + <b>} \\\" 🎲\"\t& {")
	for end := len(whole); end >= 0; end -= 7 {
		text := string(whole[:end])
		var lines []string
		for _, line := range ask[checked](f, "check", script(text)).Lines {
			lines = append(lines, html.UnescapeString(tags.ReplaceAllString(string(line), "")))
		}
		if drawn := strings.Join(lines, "\n"); drawn != text {
			t.Fatalf("%q is drawn as %q", text, drawn)
		}
	}
}

func TestControls(t *testing.T) {
	f := newFixture(t)
	f.write("party.fray", `param $gun = "rifle"`)
	e, err := f.compile(script(`# fray sim test.fray --sweep waves=2..30:4
use "party.fray"
param $size = 4
param $skill = 45
param $dm = -2
param $bonus = 0
param $twice = 2 * $size
param $waves = 3
param $capped = 3
param $auto = true
squad Gang level 1 size $size
let $x = 1 / max(0, 5 - $capped)`), f.Folder.Read)
	if err != nil {
		t.Fatal(err)
	}
	want := []control{
		{"gun", "rifle", textField, 0, 0, "rifle", false},
		{"size", "4", slider, 1, 8, "1..8", false}, // a squad cannot be empty
		{"skill", "45", slider, 0, 90, "0..90:9", false},
		{"dm", "-2", slider, -6, 6, "-6..6", false},
		{"bonus", "0", slider, 0, 10, "0..10", false},
		{"twice", "8", slider, 0, 16, "0..16:2", false},
		{"waves", "3", slider, 0, 30, "2..30:4", true},
		{"capped", "3", slider, 0, 4, "0..4", false},
		{"auto", "true", checkbox, 0, 0, "false,true", false},
	}
	params := e.program.Params(t.Context(), e.simulation(0, nil).Options)
	if len(params) != len(want) {
		t.Fatalf("the params are %v", params)
	}
	for i, param := range params {
		if got := e.control(t.Context(), param); got != want[i] {
			t.Errorf("got %+v, want %+v", got, want[i])
		}
	}
}
