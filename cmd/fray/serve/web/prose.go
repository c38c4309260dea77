package web

import (
	"html/template"
	"strings"

	"fray/interp/transcript"
	"fray/lang"
	"fray/rules"
	"fray/rules/prose"
)

var styleClasses = [...]string{
	prose.Bold: "bold", prose.Red: "red", prose.Green: "green", prose.Yellow: "yellow",
	prose.Blue: "blue", prose.Magenta: "magenta", prose.Cyan: "cyan",
}

// Spans returns one line of prose. Whatever a script has put in it stays text.
func Spans(line []prose.Span) template.HTML {
	var html strings.Builder
	for _, span := range line {
		text := template.HTMLEscapeString(lang.Printable(span.Text))
		if span.Style != prose.Plain {
			text = `<span class="` + styleClasses[span.Style] + `">` + text + "</span>"
		}
		html.WriteString(text)
	}
	return template.HTML(html.String())
}

// Events returns the game's events as the prompt words them, a <div class="line"> to a line.
// They belong in an element of class "prose". It passes over the session's own events.
func Events(events []rules.Event) template.HTML {
	var html strings.Builder
	var writer transcript.Writer
	writer.Show = func(line []prose.Span) {
		html.WriteString(`<div class="line">` + string(Spans(line)) + "</div>")
	}
	for _, e := range events {
		writer.Print(e)
	}
	return template.HTML(html.String())
}
