package transcript

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"fray/lang"
	"fray/rules"
)

// JSON writes one event a line, each with its name under "event".
type JSON struct {
	Out io.Writer
	Err error // the first failed write

	line    bytes.Buffer
	encoder *json.Encoder
}

// Print writes one event.
func (j *JSON) Print(e rules.Event) {
	if j.encoder == nil {
		j.encoder = json.NewEncoder(&j.line)
		j.encoder.SetEscapeHTML(false)
	}
	j.line.Reset()
	j.line.WriteString(`{"event":"`)
	j.line.WriteString(e.EventName())
	j.line.WriteByte('"')
	brace := j.line.Len()
	if j.Err == nil {
		j.Err = j.encoder.Encode(e)
	}
	if j.Err == nil {
		j.line.Bytes()[brace] = ',' // every event has a field
		_, j.Err = j.Out.Write(EscapeControls(j.line.Bytes()))
	}
}

// EscapeControls escapes what could drive a terminal and encoding/json leaves alone.
func EscapeControls(line []byte) []byte {
	if !bytes.ContainsFunc(line, func(r rune) bool { return r > '~' && lang.Unprintable(r) }) {
		return line
	}
	var safe []byte
	for _, r := range string(line) {
		if r > '~' && lang.Unprintable(r) {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = utf8.AppendRune(safe, r)
		}
	}
	return safe
}
