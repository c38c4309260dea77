package sheet

import (
	"fmt"
)

// entry is what people and weapons share: a name, a place in a sheet, and remarks.
type entry struct {
	file    *file
	name    string
	start   int // the offset at which it begins
	at      int // the offset being read, which remarks and faults are about
	remarks []remark
	extras  []string // short things with no place in Fray, which share one comment
}

type remark struct {
	text   string
	at     int
	warned bool
}

func (f *file) entryAt(at int, name string) entry {
	return entry{file: f, name: name, start: at, at: at}
}

// note keeps something that has no place in Fray.
func (e *entry) note(text string) {
	if text = oneLine(text); text != "" {
		e.remarks = append(e.remarks, remark{text: text, at: e.at})
	}
}

func (e *entry) extra(text string) {
	if text = oneLine(text); text != "" {
		e.extras = append(e.extras, text)
	}
}

// warn is note for a choice between readings, which the GM is told of.
func (e *entry) warn(format string, args ...any) {
	e.remarks = append(e.remarks, remark{text: oneLine(fmt.Sprintf(format, args...)), at: e.at, warned: true})
}

func (e *entry) fail(format string, args ...any) { e.file.fail(e.at, format, args...) }

func (e *entry) firstWarning() string {
	for _, r := range e.remarks {
		if r.warned {
			return r.text
		}
	}
	return ""
}
