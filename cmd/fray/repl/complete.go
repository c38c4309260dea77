package repl

import (
	"slices"
	"strings"

	"fray/interp/assist"
	"fray/interp/transcript"
	"fray/lang"
	"fray/lang/spell"
)

// cycle is a run of Tabs through the candidates for one word.
type cycle struct {
	start      int // in runes
	candidates []assist.Candidate
	next       int
}

// Do leaves completion to completeAt: readline's own can only append, so it could neither quote a name nor mend its case.
func (e *editor) Do([]rune, int) ([][]rune, int) { return nil, 0 }

// completeAt returns the line and the cursor after a Tab.
func (e *editor) completeAt(line []rune, pos int) ([]rune, int) {
	run, word := e.cycle, ""
	if run == nil {
		run, word = e.tab(e.asked.before, string(line[:pos]))
	} else {
		word = run.candidates[run.next].Text
		run.next = (run.next + 1) % len(run.candidates)
	}
	if run == nil {
		return line, pos
	}
	if run.start < pos && pos < len(line) && line[run.start] == '"' && line[pos] == '"' {
		line = slices.Delete(line, pos, pos+1) // the word brings its own closing quote
	}
	if len(run.candidates) > 1 {
		e.cycle = run
	}
	return slices.Concat(line[:run.start], []rune(word), line[pos:]), run.start + len([]rune(word))
}

// tab finishes the word before the cursor as far as it can. With several ways to go on it lists them, for more Tabs to go through.
func (e *editor) tab(before, typed string) (run *cycle, word string) {
	found := e.complete(before + typed)
	if len(found.Candidates) == 0 || found.Start < len(before) {
		return nil, ""
	}
	start := found.Start - len(before)
	run = &cycle{start: len([]rune(typed[:start])), candidates: found.Candidates}
	shared, words := []rune(found.Candidates[0].Text), []string{}
	for i, candidate := range found.Candidates {
		found.Candidates[i].Text = lang.Printable(candidate.Text)
		for !strings.HasPrefix(spell.Fold(candidate.Text), spell.Fold(string(shared))) {
			shared = shared[:len(shared)-1]
		}
		words = append(words, candidate.Text)
	}
	word = lang.Printable(string(shared))
	if len(words) == 1 {
		if open, isFolder := strings.CutSuffix(word, `/"`); isFolder {
			return run, open + "/"
		} else if !strings.HasSuffix(word, "(") && !strings.HasSuffix(word, "/") {
			word += " "
		}
		return run, word
	}
	e.list(words)
	if len(word) < len(typed[start:]) {
		word = typed[start:]
	}
	return run, word
}

// list prints candidates above the line being edited.
func (e *editor) list(words []string) {
	const most = 60
	if len(words) > most {
		words = append(words[:most], "...")
	}
	var b strings.Builder
	p := transcript.NewPrinter(&b)
	p.Columns(words, e.width())
	e.screen.print(b.String())
}
