package repl

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"unicode"

	"github.com/chzyer/readline"

	"fray/interp/assist"
	"fray/interp/transcript"
	"fray/lang"
)

// editor is the terminal with line editing. It holds the terminal raw from
// start to end, so that nothing typed or pasted between two lines is mangled.
type editor struct {
	rl       *readline.Instance
	keys     *keyboard
	restore  func()
	colour   bool
	complete func(text string) assist.Completion

	// Readline calls back from its own goroutine.
	mu       sync.Mutex
	before   string // the earlier lines of this entry
	script   bool   // the line is Fray, not the answer to a question
	deleting bool
	cycle    *cycle
}

func screenWidth() int {
	// Readline hangs or panics on a width near 0, which some terminals report.
	if width := readline.GetScreenWidth(); width > 0 {
		return max(width, 8)
	}
	return 80
}

func newEditor(colour bool, history []string, complete func(string) assist.Completion) (*editor, error) {
	fd := int(os.Stdin.Fd())
	cooked, err := readline.MakeRaw(fd)
	if err != nil {
		return nil, err
	}
	e := &editor{keys: newKeyboard(readline.Stdin), colour: colour, complete: complete}
	bracketPastes := func(code string) {
		if runtime.GOOS != "windows" && os.Getenv("TERM") != "dumb" {
			fmt.Fprint(readline.Stdout, "\x1b[?2004", code)
		}
	}
	bracketPastes("h")
	e.restore = func() { bracketPastes("l"); _ = readline.Restore(fd, cooked) }
	stayRaw := func() error { return nil }
	e.rl, err = readline.NewEx(&readline.Config{Stdin: e.keys, Painter: e, Listener: e, AutoComplete: e, FuncFilterInputRune: e.filter,
		HistoryLimit: historyLines, HistorySearchFold: true, DisableAutoSaveHistory: true, EOFPrompt: "\n",
		FuncGetWidth: screenWidth, FuncMakeRaw: stayRaw, FuncExitRaw: stayRaw, ForceUseInteractive: true})
	if err != nil {
		e.restore()
		return nil, err
	}
	for _, line := range history {
		e.remember(line)
	}
	return e, nil
}

func (e *editor) remember(line string) { _ = e.rl.SaveHistory(line) } // it has no file to fail on
func (e *editor) close()               { e.restore() }
func (e *editor) width() int           { return screenWidth() }

func (e *editor) onInterrupt(cancel func()) { e.keys.onInterrupt(cancel) }
func (e *editor) waiting() (string, bool)   { return e.keys.waiting(false) }

func (e *editor) readLine(q question) (line string, more bool, err error) {
	e.mu.Lock()
	e.before, e.script, e.cycle = q.before, q.script, nil
	e.mu.Unlock()
	prompt := q.prompt
	if e.colour {
		prompt = string(transcript.Cyan) + prompt + string(transcript.Reset)
	}
	// Readline would draw a pasted line again for each of its characters.
	if line, ok := e.keys.waiting(true); ok {
		fmt.Fprintln(readline.Stdout, prompt+string(e.Paint([]rune(line), 0)))
		more, _ = e.keys.state()
		return line, more, nil
	}
	if _, closed := e.keys.state(); closed {
		return "", false, errClosed
	}
	e.rl.SetPrompt(prompt)
	line, err = e.rl.Readline()
	more, closed := e.keys.state()
	switch {
	case closed: // readline hands over a half-typed line as if it had been entered
		return "", false, errClosed
	case err == readline.ErrInterrupt:
		return line, false, errCancelled
	case err != nil:
		return "", false, io.EOF
	}
	return line, more, nil
}

// filter turns the keys that readline mishandles into ones that do nothing.
func (e *editor) filter(r rune) (rune, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.deleting = r == deleteKey
	if e.deleting || r == readline.CharCtrlZ || unicode.IsControl(r) && r != 0 && !strings.ContainsRune("\x01\x02\x03\x04\x05\x06\b\t\n\v\f\r\x0e\x10\x12\x13\x14\x15\x17\x19\x7f", r) {
		return readline.CharBell, true
	}
	return r, true
}

var styles = map[assist.Class]transcript.Style{
	assist.KeywordClass: transcript.Bold, assist.VerbClass: transcript.Bold, assist.OptionClass: transcript.Cyan, assist.NameClass: transcript.Green,
	assist.VariableClass: transcript.Magenta, assist.NumberClass: transcript.Yellow, assist.TextClass: transcript.Green, assist.CommentClass: transcript.Blue,
}

// Paint colours the line. It runs on every key, so it reads only this line, and leaves a long one plain.
func (e *editor) Paint(line []rune, _ int) []rune {
	e.mu.Lock()
	script := e.script
	e.mu.Unlock()
	if !e.colour || !script || len(line) > 500 {
		return line
	}
	var b strings.Builder
	text, from := string(line), int32(0)
	for span, class := range assist.Highlight(lang.Parse(&lang.Source{Text: text}, lang.Prompt|lang.KeepTokens).Tokens) {
		if style := styles[class]; style != transcript.Plain && span.Start >= from {
			b.WriteString(text[from:span.Start] + string(style) + text[span.Start:span.End] + string(transcript.Reset))
			from = span.End
		}
	}
	return []rune(b.String() + text[from:])
}
