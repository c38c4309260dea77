package lsp

import (
	"fmt"
	"path/filepath"
	"strings"

	"fray/interp"
	"fray/interp/assist"
	"fray/lang"
)

// tokenTypes and itemKinds give the protocol's name for each assist.Class.
var (
	tokenTypes = []string{
		assist.KeywordClass:  "keyword",
		assist.VerbClass:     "method",
		assist.OptionClass:   "parameter",
		assist.NameClass:     "type",
		assist.TermClass:     "enumMember",
		assist.FunctionClass: "function",
		assist.PropertyClass: "property",
		assist.VariableClass: "variable",
		assist.NumberClass:   "number",
		assist.TextClass:     "string",
		assist.CommentClass:  "comment",
	}
	itemKinds = []int{
		assist.KeywordClass:  14,
		assist.VerbClass:     2,
		assist.OptionClass:   5,
		assist.NameClass:     7,
		assist.TermClass:     20,
		assist.FunctionClass: 3,
		assist.PropertyClass: 10,
		assist.VariableClass: 6,
		assist.NumberClass:   12,
		assist.TextClass:     17,
		assist.CommentClass:  1,
	}
)

func (s *server) completion(d *document, offset int) completionList {
	completer := assist.Completer{Knowledge: d.analysis.Knowledge, Files: assist.FilesIn(filepath.Dir(d.source.Name))}
	found := completer.Complete(d.source.Text[:offset])
	inQuotes := d.source.Text[found.Start:offset] != found.Partial
	if inQuotes && strings.HasPrefix(d.source.Text[offset:], `"`) {
		offset++ // the editor has closed the quotes already
	}
	// Which candidates are likely depends on what has been typed, so the editor must ask again.
	list := completionList{IsIncomplete: true, Items: []completionItem{}}
	replaced := spanOf(d.source, lang.Span{Start: int32(found.Start), End: int32(offset)})
	for i, c := range found.Candidates {
		filter := strings.Trim(c.Text, `"`)
		if inQuotes {
			filter = `"` + filter
		}
		list.Items = append(list.Items, completionItem{
			Label:      c.Text,
			Kind:       s.itemKind(c.Class),
			Detail:     c.Detail,
			SortText:   fmt.Sprintf("%04d", i),
			FilterText: filter,
			TextEdit:   textEdit{replaced, c.Text},
		})
	}
	return list
}

func (s *server) itemKind(class assist.Class) int {
	const enum, lastOfFirstVersion = 13, 18
	if itemKinds[class] > lastOfFirstVersion && !s.abilities.allItemKinds {
		return enum
	}
	return itemKinds[class]
}

func (s *server) hover(d *document, offset int) *hover {
	text, at := assist.Hover(d.analysis, offset)
	if text == "" {
		return nil
	}
	contents := markup{"markdown", text}
	if !s.abilities.markdown {
		contents = markup{"plaintext", withoutFences(text)}
	}
	return &hover{contents, spanOf(d.source, at)}
}

func withoutFences(markdown string) string {
	var b strings.Builder
	for line := range strings.Lines(markdown) {
		if !strings.HasPrefix(line, "```") {
			b.WriteString(line)
		}
	}
	return b.String()
}

func (s *server) definition(d *document, offset int) *location {
	at := assist.Definition(d.analysis, offset)
	if at.Source == nil {
		return nil
	}
	uri := uriOf(at.Source.Name, d.uri)
	if open := s.documents[at.Source.Name]; open != nil {
		uri = open.uri
	}
	return &location{uri, spanOf(at.Source, at.Span)}
}

// formatting leaves a file with syntax errors alone. Like `fray fmt`, it knows none of a script's own words.
func (d *document) formatting() []textEdit {
	formatted, err := interp.Standard().Vocabulary().Format(d.source)
	if err != nil || formatted == d.source.Text {
		return []textEdit{}
	}
	return []textEdit{{spanOf(d.source, lang.Span{End: int32(len(d.source.Text))}), formatted}}
}

func (d *document) semanticTokens() semanticTokens {
	all := assist.Bound(d.analysis, d.analysis.Scripts[0]).Tokens
	tokens := semanticTokens{Data: make([]int, 0, 5*len(all))}
	line, from := 0, 0 // of the token before
	for at, class := range assist.Highlight(all) {
		lines := d.source.LineOf(int(at.Start)) - line
		if lines > 0 {
			line += lines
			_, from = d.source.Line(line)
		}
		gap, length := lang.UTF16Len(d.source.Text[from:at.Start]), lang.UTF16Len(d.source.Slice(at))
		tokens.Data = append(tokens.Data, lines, gap, length, int(class), 0)
		from = int(at.Start)
	}
	return tokens
}
