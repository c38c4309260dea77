package repl

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"fray/lang"
)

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
