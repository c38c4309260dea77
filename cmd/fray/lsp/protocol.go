package lsp

import (
	"unicode/utf16"

	"fray/lang"
)

// These are the parts of the Language Server Protocol that Fray speaks.

const codeServerNotInitialized = -32002

type initializeParams struct {
	ProcessID    int `json:"processId"`
	Capabilities struct {
		TextDocument struct {
			Hover struct {
				ContentFormat []string `json:"contentFormat"`
			} `json:"hover"`
			Completion struct {
				CompletionItemKind struct {
					ValueSet []int `json:"valueSet"`
				} `json:"completionItemKind"`
			} `json:"completion"`
		} `json:"textDocument"`
	} `json:"capabilities"`
}

// abilities is what the editor can show.
type abilities struct {
	markdown     bool
	allItemKinds bool // not only those of the protocol's first version
}

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"` // in UTF-16 units
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string `json:"uri"`
	Range span   `json:"range"`
}

// params has the fields of every request and notification about a document.
type params struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Text    string `json:"text"`
		Version int    `json:"version"`
	} `json:"textDocument"`
	Position       position `json:"position"`
	ContentChanges []struct {
		Range *span  `json:"range"`
		Text  string `json:"text"`
	} `json:"contentChanges"`
}

type diagnostic struct {
	Range    span   `json:"range"`
	Severity int    `json:"severity"`
	Source   string `json:"source"`
	Message  string `json:"message"`
}

type diagnostics struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

type completionItem struct {
	Label      string   `json:"label"`
	Kind       int      `json:"kind"`
	Detail     string   `json:"detail,omitempty"`
	SortText   string   `json:"sortText"`
	FilterText string   `json:"filterText"`
	TextEdit   textEdit `json:"textEdit"`
}

type completionList struct {
	IsIncomplete bool             `json:"isIncomplete"`
	Items        []completionItem `json:"items"`
}

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type hover struct {
	Contents markup `json:"contents"`
	Range    span   `json:"range"`
}

type semanticTokens struct {
	Data []int `json:"data"`
}

func positionOf(source *lang.Source, offset int32) position {
	line := source.LineOf(int(offset))
	_, start := source.Line(line)
	return position{line, lang.UTF16Len(source.Text[start:offset])}
}

func spanOf(source *lang.Source, s lang.Span) span {
	return span{positionOf(source, s.Start), positionOf(source, s.End)}
}

// offsetOf returns the byte at a position, or the nearest that exists.
func offsetOf(source *lang.Source, p position) int {
	line, start := source.Line(max(0, p.Line))
	for i, r := range line {
		p.Character -= utf16.RuneLen(r)
		if p.Character < 0 {
			return start + i
		}
	}
	return start + len(line)
}
