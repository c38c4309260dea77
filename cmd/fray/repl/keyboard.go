package repl

import (
	"bytes"
	"io"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/chzyer/readline"
)

// Keys that readline never sees as they were typed.
const (
	deleteKey = '\uf8f0' // readline takes Delete on an empty line for Ctrl-D
	softEnter = '\uf8f1' // a line break with more of the same paste after it
)

var (
	pasteStart = []byte("\x1b[200~")
	pasteEnd   = []byte("\x1b[201~")
	deleteCode = []byte("\x1b[3~")
)

// keyboard stands between the terminal and readline. It reads all the time, so
// that Ctrl-C reaches a running entry, and it tells pasted text from keys.
type keyboard struct {
	mu        sync.Mutex
	arrived   sync.Cond
	queue     []rune
	closed    bool
	soft      bool   // the last line break handed out was a softEnter
	interrupt func() // set while an entry runs

	unread  []byte // the start of a character or an escape code
	paste   []rune // a bracketed paste, until it ends
	pasting bool
	afterCR bool
}

func newKeyboard(terminal io.Reader) *keyboard {
	k := &keyboard{}
	k.arrived.L = &k.mu
	go func() {
		for buffer := make([]byte, 1<<16); ; {
			n, err := terminal.Read(buffer)
			if k.take(buffer[:n]); err != nil {
				_ = k.Close()
				return
			}
		}
	}()
	return k
}

// looksPasted reports whether a burst of input is a paste that the terminal did
// not mark: no hand types a line break and more at once. A last Tab before Enter is a key.
func looksPasted(burst []byte) bool {
	return bytes.ContainsAny(burst, "\r\n") && !(bytes.Count(burst, []byte("\t")) == 1 && bytes.IndexAny(burst, "\r\n") == len(burst)-1 && bytes.IndexByte(burst, '\t') == len(burst)-2)
}

func (k *keyboard) take(burst []byte) {
	k.mu.Lock()
	defer k.mu.Unlock()
	defer k.arrived.Broadcast()
	input, pasted := append(k.unread, burst...), looksPasted(burst)
	k.unread = nil
	for len(input) > 0 {
		r, size := utf8.DecodeRune(input)
		switch {
		case bytes.HasPrefix(input, pasteStart):
			k.pasting, size = true, len(pasteStart)
		case bytes.HasPrefix(input, pasteEnd):
			if n := len(k.paste) - 1; n >= 0 && k.paste[n] == softEnter {
				k.paste[n] = '\r'
			}
			k.queue, k.paste, k.pasting, size = append(k.queue, k.paste...), nil, false, len(pasteEnd)
		case bytes.HasPrefix(input, deleteCode):
			k.queue, size = append(k.queue, deleteKey), len(deleteCode)
		case !utf8.FullRune(input) || bytes.HasPrefix(pasteStart, input) || bytes.HasPrefix(pasteEnd, input) || bytes.HasPrefix(deleteCode, input):
			k.unread = input
			return
		default:
			k.key(r, pasted)
		}
		input = input[size:]
	}
}

func (k *keyboard) key(r rune, pasted bool) {
	afterCR := k.afterCR
	k.afterCR = r == '\r'
	switch {
	case r == 0 || r == '\n' && afterCR: // NUL would end readline
	case r == readline.CharInterrupt && k.interrupt != nil:
		k.queue, k.paste, k.pasting = nil, nil, false
		k.interrupt()
	case r == readline.CharInterrupt: // even in a paste that never ends
		k.queue, k.paste, k.pasting = append(k.queue, r), nil, false
	case k.pasting && (r == '\r' || r == '\n'):
		k.paste = append(k.paste, softEnter)
	case k.pasting && r == '\t':
		k.paste = append(k.paste, ' ')
	case k.pasting && unicode.IsControl(r):
		k.paste = append(k.paste, utf8.RuneError)
	case k.pasting:
		k.paste = append(k.paste, r)
	case r == '\t' && pasted:
		k.queue = append(k.queue, ' ')
	case r == '\n':
		k.queue = append(k.queue, '\r')
	default:
		k.queue = append(k.queue, r)
	}
}

// Read hands readline the keys up to one that ends a line.
func (k *keyboard) Read(p []byte) (n int, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for len(k.queue) == 0 {
		if k.closed {
			return 0, io.EOF
		}
		k.arrived.Wait()
	}
	for len(k.queue) > 0 && n+utf8.UTFMax <= len(p) {
		r := k.queue[0]
		if k.queue, k.soft = k.queue[1:], r == softEnter; k.soft {
			r = '\r'
		}
		if n += utf8.EncodeRune(p[n:], r); r == '\r' || r == readline.CharInterrupt || r == readline.CharDelete {
			break
		}
	}
	return n, nil
}

// Close ends the input once the queue is empty.
func (k *keyboard) Close() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.closed = true
	k.arrived.Broadcast()
	return nil
}

// waiting returns the next line, if it has all arrived and is plain text. With take it is used up.
func (k *keyboard) waiting(take bool) (line string, ok bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	end := slices.IndexFunc(k.queue, func(r rune) bool { return unicode.IsControl(r) || r == softEnter || r == deleteKey })
	if end < 0 || k.queue[end] != '\r' && k.queue[end] != softEnter {
		return "", false
	}
	if line = string(k.queue[:end]); take {
		k.queue, k.soft = k.queue[end+1:], k.queue[end] == softEnter
	}
	return line, true
}

func (k *keyboard) state() (soft, closed bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.soft, k.closed && len(k.queue) == 0
}

func (k *keyboard) onInterrupt(cancel func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.interrupt = cancel
}
