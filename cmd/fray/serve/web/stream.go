package web

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	heartbeat    = 15 * time.Second // web.js takes a longer silence for a lost connection
	LongestWrite = 10 * time.Second // then the viewer is dropped, and must connect again
)

// Message is a server-sent event. In web.js, listen hands its Data to the handler of its Name.
type Message struct{ Name, Data string }

// Stream sends server-sent events until the browser goes.
//
// It calls present for what the page should now show, and again each time that the channel which that returned is
// closed or sent to. A slow viewer so skips states, and holds up nobody. A message is left out if its Data
// is that of the last one sent with its Name: a change that the page does not show sends nothing.
func Stream(w http.ResponseWriter, r *http.Request, present func() (messages []Message, outdated <-chan struct{})) {
	w.Header().Set("Content-Type", "text/event-stream")
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	sent := map[string]string{}
	messages, outdated := present()
	for text := encodeNew(messages, sent); send(w, text, LongestWrite) == nil; {
		select {
		case <-outdated:
			messages, outdated = present()
			text = encodeNew(messages, sent)
		case <-beat.C:
			text = "event: beat\ndata:\n\n"
		case <-r.Context().Done():
			return
		}
		if r.Context().Err() != nil {
			return
		}
	}
}

func encodeNew(messages []Message, sent map[string]string) string {
	var text strings.Builder
	for _, m := range messages {
		if last, ok := sent[m.Name]; ok && last == m.Data {
			continue
		}
		sent[m.Name] = m.Data
		text.WriteString("event: " + m.Name + "\n")
		for line := range strings.SplitSeq(strings.ReplaceAll(m.Data, "\r", ""), "\n") {
			text.WriteString("data: ")
			text.WriteString(line)
			text.WriteByte('\n')
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// SendLine sends one line of JSON at once, and gives up after some time. In web.js, linesOf reads them.
func SendLine(w http.ResponseWriter, value any, within time.Duration) error {
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return send(w, string(line)+"\n", within)
}

func send(w http.ResponseWriter, text string, within time.Duration) error {
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(within)) // only a test's recorder has none
	defer control.SetWriteDeadline(time.Time{})
	if _, err := io.WriteString(w, text); err != nil {
		return err
	}
	return control.Flush()
}
