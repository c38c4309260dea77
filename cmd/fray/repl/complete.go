package repl

import (
	"io"
	"slices"
	"strings"

	"github.com/chzyer/readline"

	"fray/interp/assist"
	"fray/interp/transcript"
	"fray/lang"
)

// cycle is a run of Tabs through the candidates for one word.
type cycle struct {
	start      int // in runes
	candidates []assist.Candidate
	next       int
}

// Do leaves completion to OnChange: readline's own can only append, so it could neither quote a name nor mend its case.
func (e *editor) Do([]rune, int) ([][]rune, int) { return nil, 0 }

// OnChange handles Tab and Delete.
func (e *editor) OnChange(line []rune, pos int, key rune) ([]rune, int, bool) {
	e.mu.Lock()
	deleting, before, script, run := e.deleting, e.before, e.script, e.cycle
	e.deleting, e.cycle = false, nil
	e.mu.Unlock()
	if deleting && pos < len(line) {
		return slices.Delete(line, pos, pos+1), pos, true
	} else if key != readline.CharTab || !script {
		return nil, 0, false
	}
	word := ""
	if run != nil {
		word, run.next = run.candidates[run.next].Text, (run.next+1)%len(run.candidates)
	} else if run, word = e.tab(before, string(line[:pos])); run == nil {
		return nil, 0, false
	}
	if run.start < pos && pos < len(line) && line[run.start] == '"' && line[pos] == '"' {
		line = slices.Delete(line, pos, pos+1) // the word brings its own closing quote
	}
	if len(run.candidates) > 1 {
		e.mu.Lock()
		e.cycle = run
		e.mu.Unlock()
	}
	return slices.Concat(line[:run.start], []rune(word), line[pos:]), run.start + len([]rune(word)), true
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
		for !strings.HasPrefix(lang.Fold(candidate.Text), lang.Fold(string(shared))) {
			shared = shared[:len(shared)-1]
		}
		words = append(words, candidate.Text)
	}
	if word = lang.Printable(string(shared)); len(words) == 1 {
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
	p := transcript.Printer{Out: &b}
	p.Columns(words, screenWidth())
	_, _ = io.WriteString(e.rl.Stdout(), b.String())
}
