package repl

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"fray/lang"
)

var (
	errCancelled = errors.New("cancelled")      // by Ctrl-C
	errClosed    = errors.New("input has gone") // unlike io.EOF, which is Ctrl-D
)

// question is a request for one line.
type question struct {
	prompt string
	script bool   // it asks for Fray, not a plain answer
	before string // the earlier lines of the entry
}

// console is where the GM types.
type console interface {
	// readLine reports more if the line is part of a paste that goes on.
	readLine(question) (line string, more bool, err error)
	// waiting returns the next line if it has been typed or pasted already.
	waiting() (line string, ok bool)
	// onInterrupt sets what Ctrl-C calls while an entry runs, or with nil ends that.
	onInterrupt(cancel func())
	remember(line string)
	width() int
	close()
}

// plainConsole serves where output is not a terminal, as in `fray | tee`. The terminal edits the line itself.
type plainConsole struct{ lines *bufio.Reader }

func (c plainConsole) readLine(q question) (string, bool, error) {
	fmt.Fprint(os.Stderr, q.prompt)
	line, err := c.lines.ReadString('\n')
	if err != nil {
		return "", false, errClosed
	}
	return strings.TrimRight(line, "\r\n"), false, nil
}

func (plainConsole) waiting() (string, bool) { return "", false }
func (plainConsole) onInterrupt(func())      {}
func (plainConsole) remember(string)         {}
func (plainConsole) width() int              { return 0 }
func (plainConsole) close()                  {}

const historyLines = 2000

// history is the file of lines typed in every game. Readline's own is
// world-readable, and two games at once would spoil it.
type history string

func historyIn(stateDir string) history { return history(filepath.Join(stateDir, "history")) }

// load returns the latest lines. History is a comfort, so trouble with it goes unreported.
func (h history) load() (lines []string) {
	file, err := os.Open(string(h))
	if err != nil {
		return nil
	}
	defer file.Close()
	_, cut := file.Seek(-100*historyLines, io.SeekEnd)
	text, _ := io.ReadAll(file)
	for line := range strings.Lines(string(text)) {
		lines = append(lines, lang.Printable(strings.TrimSpace(line)))
	}
	if cut == nil && len(lines) > 0 {
		lines = lines[1:]
	}
	return lines[max(0, len(lines)-historyLines):]
}

// add appends a line in one write, which keeps two games' lines whole.
func (h history) add(line string) {
	if h == "" || os.MkdirAll(filepath.Dir(string(h)), 0o700) != nil {
		return
	}
	if file, err := os.OpenFile(string(h), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = file.WriteString(line + "\n")
		_ = file.Close()
	}
}
