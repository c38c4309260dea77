package repl

import (
	"bytes"
	"io"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/chzyer/readline"

	"fray/lang/spell"
)

// escapeWait is how long the rest of an escape code may take. After that, it was the Escape key.
const escapeWait = 300 * time.Millisecond

// keyboard turns the terminal's bytes into keys. It reads all the time, so
// that Ctrl-C reaches a running entry, and it tells pasted text from keys.
type keyboard struct {
	mu        sync.Mutex
	arrived   sync.Cond
	queue     []key
	closed    bool
	interrupt func() // set while an entry runs

	unread    []byte // the start of a character or an escape code
	lastBurst time.Time
	paste     []key // a bracketed paste, until it ends
	pasting   bool
	afterCR   bool
}

func newKeyboard() *keyboard {
	k := &keyboard{}
	k.arrived.L = &k.mu
	return k
}

// listen takes keys from the terminal until it closes.
func (k *keyboard) listen(terminal io.Reader) {
	defer k.close()
	buffer := make([]byte, 1<<16)
	for {
		n, err := terminal.Read(buffer)
		k.take(buffer[:n], time.Now())
		if err != nil {
			return
		}
	}
}

// textAfterBreak finds what no hand types at once: text straight after a tab, or anything after a line.
var textAfterBreak = spell.PatternOf(`(?s)\t[^[:cntrl:]]|[\r\n].`)

// looksPasted reports whether a burst of input is part of a paste that the terminal did not mark.
func looksPasted(burst []byte) bool {
	const mostTyped = 100
	return len(burst) > mostTyped || textAfterBreak().Match(burst)
}

// take queues the keys in a burst, which is as much input as came at once.
func (k *keyboard) take(burst []byte, now time.Time) {
	k.mu.Lock()
	defer k.mu.Unlock()
	defer k.arrived.Broadcast()
	if !k.pasting && now.Sub(k.lastBurst) > escapeWait && len(bytes.Trim(k.unread, "\x1b[O")) == 0 {
		k.unread = nil
	}
	k.lastBurst = now
	pasted := looksPasted(burst)
	input := append(k.unread, burst...)
	for len(input) > 0 {
		next, size := k.decode(input)
		if size == 0 {
			break
		}
		k.add(next, pasted)
		input = input[size:]
	}
	k.unread = input
}

// decode reads the first key of input. Its size is 0 if the rest has yet to come.
func (k *keyboard) decode(input []byte) (next key, size int) {
	if !utf8.FullRune(input) {
		return noKey, 0
	}
	r, size := utf8.DecodeRune(input)
	if r != escape {
		return key(r), size
	}
	if !k.pasting {
		return decodeEscape(input)
	}
	// Within a paste no code is a key, but for the one that ends it.
	endMark := []byte("\x1b[201~")
	switch {
	case bytes.HasPrefix(input, endMark):
		return pasteEnd, len(endMark)
	case bytes.HasPrefix(endMark, input):
		return noKey, 0
	}
	return escape, 1
}

func (k *keyboard) add(next key, pasted bool) {
	afterCR := k.afterCR
	k.afterCR = next == '\r'
	switch {
	case next == noKey, next == 0, next == '\n' && afterCR:
	case next == pasteStart:
		k.pasting = true
	case next == pasteEnd:
		k.endPaste()
	case next == readline.CharInterrupt:
		k.cancel()
	case k.pasting:
		k.paste = append(k.paste, asPasted(next))
	case next == '\t' && pasted:
		k.queue = append(k.queue, ' ')
	case next == '\n':
		k.queue = append(k.queue, '\r')
	default:
		k.queue = append(k.queue, next)
	}
}

// asPasted keeps a pasted character from acting as an editing key.
func asPasted(character key) key {
	switch {
	case character == '\r' || character == '\n':
		return softEnter
	case character == '\t':
		return ' '
	case !character.isText():
		return utf8.RuneError
	}
	return character
}

func (k *keyboard) endPaste() {
	if last := len(k.paste) - 1; last >= 0 && k.paste[last] == softEnter {
		k.paste[last] = '\r'
	}
	k.queue = append(k.queue, k.paste...)
	k.paste, k.pasting = nil, false
}

// cancel handles Ctrl-C, which works even in a paste that never ends.
func (k *keyboard) cancel() {
	k.paste, k.pasting = nil, false
	if k.interrupt == nil {
		k.queue = append(k.queue, readline.CharInterrupt)
		return
	}
	k.queue = nil
	k.interrupt()
}

// next waits for a key. It reports false once the terminal has closed and no key is left.
func (k *keyboard) next() (key, bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for len(k.queue) == 0 {
		if k.closed {
			return noKey, false
		}
		k.arrived.Wait()
	}
	next := k.queue[0]
	k.queue = k.queue[1:]
	return next, true
}

// nextText takes all the text that is waiting before any other key.
func (k *keyboard) nextText() []rune {
	k.mu.Lock()
	defer k.mu.Unlock()
	text := leadingText(k.queue)
	k.queue = k.queue[len(text):]
	return text
}

func leadingText(keys []key) (text []rune) {
	for _, next := range keys {
		if !next.isText() {
			break
		}
		text = append(text, rune(next))
	}
	return text
}

// waitingLine returns the next line, if it has all arrived and is plain text.
func (k *keyboard) waitingLine() (line string, ok bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	text := leadingText(k.queue)
	rest := k.queue[len(text):]
	if len(rest) == 0 || rest[0] != '\r' && rest[0] != softEnter {
		return "", false
	}
	return string(text), true
}

func (k *keyboard) idle() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return len(k.queue) == 0
}

func (k *keyboard) onInterrupt(cancel func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.interrupt = cancel
	if cancel != nil && len(k.queue) > 0 && k.queue[0] == readline.CharInterrupt { // it came hard on the Enter
		k.queue = k.queue[1:]
		cancel()
	}
}

func (k *keyboard) close() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.closed = true
	k.arrived.Broadcast()
}
