package lsp

import "fray/lang"

const (
	publish       = "textDocument/publishDiagnostics"
	severityError = 1
)

// diagnostics shows an error in a used file at the `use` that leads to it.
func (d *document) diagnostics() diagnostics {
	all := diagnostics{URI: d.uri, Version: new(d.version), Diagnostics: []diagnostic{}}
	script, faults := d.checked.Scripts[0].Source, d.checked.Errors
	for _, e := range faults[:min(len(faults), lang.MaxErrors)] {
		at, message := e.Place, e.Message
		for at.Source != script && at.Source != nil {
			at, message = d.checked.UsedAt[at.Source], e.Error()
		}
		all.Diagnostics = append(all.Diagnostics, diagnostic{d.shown(script, at.Span), severityError, "fray", message})
	}
	return all
}

// shown returns where the editor shows a span of the script that was checked. An old
// saved game keeps its lines when it is brought up to date, but not always its columns.
func (d *document) shown(script *lang.Source, at lang.Span) span {
	found := spanOf(script, at)
	if script == d.source {
		return found
	}
	line := min(found.Start.Line, d.source.LineOf(len(d.source.Text)))
	written, _ := d.source.Line(line)
	checked, _ := script.Line(found.Start.Line)
	if written == checked && found.End.Line == line {
		return found
	}
	return span{position{line, 0}, position{line, lang.UTF16Len(written)}}
}
