package table

import (
	"html/template"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"fray/cmd/fray/serve/live"
	"fray/cmd/fray/serve/web"
	"fray/interp/assist"
	"fray/interp/session"
	"fray/lang"
	"fray/rules"
)

// The transcript is sent from its end, a page at a time. A page ends at whichever limit comes first.
const (
	pageEntries = 40
	pageEvents  = 600
	mostPages   = 1000
	mostLines   = 12 // of an entry's statements, before they are folded
)

// log is the end of the transcript.
type log struct {
	Entries []logEntry
	Earlier bool
	Asking  *logEntry
}

type logEntry struct {
	ID      string
	Held    bool // the page has it already, so nothing else is filled in
	Text    string
	Folded  string // what stands for a Text that is long, or is a file's
	Omitted int
	Lines   template.HTML
	Remarks []remark
	Help    []assist.Page
}

// remark is what the session says.
type remark struct {
	Tone   string // a class
	Text   string
	Source *excerpt
}

// excerpt is a line with a fault in it.
type excerpt struct{ Before, At, After string }

var toneClasses = map[session.Tone]string{
	session.Remark: "neutral", session.Headline: "players", session.Relief: "good", session.Warning: "warning", session.Alarm: "danger",
}

// logOf returns as many pages as a browser has asked for. The entries from its first to its last are only named.
func (t *Table) logOf(view *live.View, page url.Values) log {
	pages, _ := strconv.Atoi(page.Get("pages"))
	pages = min(max(1, pages), mostPages)
	first, last := t.entryNumber(page.Get("first")), t.entryNumber(page.Get("last"))
	var l log
	entry, events := view.Last, 0
	for ; entry != nil && len(l.Entries) < pages*pageEntries && events < pages*pageEvents; entry = entry.Previous {
		shown := logEntry{Held: first > 0 && first <= entry.ID && entry.ID <= last}
		if !shown.Held {
			shown = entryOf(entry)
		}
		shown.ID = "e" + t.epoch + strconv.Itoa(entry.ID)
		l.Entries = append(l.Entries, shown)
		events += len(entry.Events)
	}
	slices.Reverse(l.Entries)
	l.Earlier = entry != nil
	if view.Asking != nil {
		l.Asking = new(entryOf(view.Asking))
	}
	return l
}

// entryNumber reads an element's id. It returns 0 unless this process gave it.
func (t *Table) entryNumber(id string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(id, "e"+t.epoch))
	return n
}

func entryOf(entry *live.Entry) logEntry {
	e := logEntry{Text: printableLines(strings.TrimSpace(entry.Text)), Folded: entry.Name, Omitted: entry.Omitted}
	if e.Folded == "" && strings.Count(e.Text, "\n") >= mostLines {
		opening, _, _ := strings.Cut(e.Text, "\n")
		e.Folded = opening + " …"
	}
	var played []rules.Event
	for _, happened := range entry.Events {
		switch said := happened.(type) {
		case session.Notice:
			e.Remarks = append(e.Remarks, remark{Tone: toneClasses[said.Tone], Text: said.Text})
		case session.Failure:
			e.Remarks = append(e.Remarks, remarksOn(said)...)
		case session.Moved:
			e.Remarks = append(e.Remarks, remarkOn(said))
		case session.Help:
			e.Help = append(e.Help, said.Pages...)
		default:
			played = append(played, happened)
		}
	}
	e.Lines = web.Events(played)
	return e
}

func printableLines(text string) string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\t", "  ").Replace(text), "\n")
	for i, line := range lines {
		lines[i] = lang.Printable(line)
	}
	return strings.Join(lines, "\n")
}

func remarkOn(moved session.Moved) remark {
	if moved.Undone {
		return remark{Tone: "neutral", Text: "Undone: " + moved.Label}
	}
	return remark{Tone: "neutral", Text: "Redone: " + moved.Label}
}

func remarksOn(failure session.Failure) (remarks []remark) {
	if failure.Faults == nil {
		return []remark{{Tone: "danger", Text: sentence(failure.Message)}}
	}
	for _, fault := range failure.Faults {
		remarks = append(remarks, remark{"danger", messageOf(lang.Errors{fault}), excerptOf(fault)})
	}
	return remarks
}

func excerptOf(fault *lang.Error) *excerpt {
	const reach = 120 // bytes on each side
	line, start := fault.Source.Line(fault.Source.LineOf(int(fault.Start)))
	from := min(int(fault.Start)-start, len(line))
	to := min(max(from, int(fault.End)-start), len(line), from+reach)
	whole := func(text string) string { return printableLines(strings.ToValidUTF8(text, "")) }
	return &excerpt{whole(line[max(0, from-reach):from]), whole(line[from:to]), whole(line[to:min(len(line), to+reach)])}
}
