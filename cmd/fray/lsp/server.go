// Package lsp is the language server: a thin layer over check, fmt and package assist.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"slices"
	"strings"

	"github.com/sourcegraph/jsonrpc2"

	"fray/interp"
	"fray/lang"
)

// document is an open file, and what is known of it.
type document struct {
	uri      string
	version  int
	source   *lang.Source
	analysis *interp.Analysis
	reads    []string // the files that it uses, or tried to
}

type server struct {
	version   string
	documents map[string]*document // by path
	shutDown  bool
}

type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

// Serve answers one client until it leaves.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	s := &server{version: version, documents: map[string]*document{}}
	conn := jsonrpc2.NewConn(ctx, jsonrpc2.NewBufferedStream(pipes{in, out}, jsonrpc2.VSCodeObjectCodec{}), jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed(),
		jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
	if <-conn.DisconnectNotify(); !s.shutDown {
		return errors.New("the editor left without shutting the language server down")
	}
	return nil
}

// handle returns any, as the library asks, because each method has a result of its own type.
func (s *server) handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	var p params
	if request.Params != nil && strings.HasPrefix(request.Method, "textDocument/") {
		if err := json.Unmarshal(*request.Params, &p); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
	}
	path := pathOf(p.TextDocument.URI)
	doc := s.documents[path]
	switch request.Method {
	case "initialize":
		return s.capabilities(), nil
	case "shutdown":
		s.shutDown = true
		return nil, nil
	case "exit":
		return nil, conn.Close()
	case "textDocument/didOpen":
		s.documents[path] = &document{uri: p.TextDocument.URI, version: p.TextDocument.Version, source: &lang.Source{Name: path, Text: p.TextDocument.Text}}
		return nil, s.changed(ctx, conn, path)
	case "textDocument/didChange", "textDocument/didSave":
		if doc != nil {
			doc.edit(&p)
		}
		return nil, s.changed(ctx, conn, path)
	case "textDocument/didClose":
		delete(s.documents, path)
		return nil, errors.Join(conn.Notify(ctx, publish, diagnostics{URI: p.TextDocument.URI, Diagnostics: []diagnostic{}}), s.changed(ctx, conn, path))
	}
	answer, known := requests[request.Method]
	if !known {
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "Fray does not support " + request.Method}
	} else if doc == nil {
		return nil, nil
	}
	return answer(s, doc, offsetOf(doc.source, p.Position)), nil
}

var requests = map[string]func(s *server, doc *document, offset int) any{
	"textDocument/completion":          func(_ *server, doc *document, offset int) any { return doc.completion(offset) },
	"textDocument/hover":               func(_ *server, doc *document, offset int) any { return doc.hover(offset) },
	"textDocument/definition":          func(s *server, doc *document, offset int) any { return s.definition(doc, offset) },
	"textDocument/formatting":          func(_ *server, doc *document, _ int) any { return doc.formatting() },
	"textDocument/semanticTokens/full": func(_ *server, doc *document, _ int) any { return doc.semanticTokens() },
}

func (s *server) capabilities() json.RawMessage {
	legend, _ := json.Marshal(tokenTypes) // strings always marshal
	version, _ := json.Marshal(s.version)
	return json.RawMessage(`{"serverInfo": {"name": "fray", "version": ` + string(version) + `}, "capabilities": {
		"positionEncoding": "utf-16",
		"textDocumentSync": {"openClose": true, "change": 2, "save": true},
		"completionProvider": {"triggerCharacters": [".", "$", "\""]},
		"hoverProvider": true, "definitionProvider": true, "documentFormattingProvider": true,
		"semanticTokensProvider": {"full": true, "legend": {"tokenModifiers": [], "tokenTypes": ` + string(legend) + `}}}}`)
}

func (d *document) edit(p *params) {
	d.version = max(d.version, p.TextDocument.Version)
	for _, change := range p.ContentChanges {
		text := change.Text
		if r := change.Range; r != nil {
			start := offsetOf(d.source, r.Start)
			text = d.source.Text[:start] + text + d.source.Text[max(start, offsetOf(d.source, r.End)):]
		}
		d.source = &lang.Source{Name: d.source.Name, Text: text}
	}
}

const publish = "textDocument/publishDiagnostics"

// changed checks a file again, and every open file that uses it.
func (s *server) changed(ctx context.Context, conn *jsonrpc2.Conn, path string) (err error) {
	for name, doc := range s.documents {
		if name == path || slices.Contains(doc.reads, path) {
			s.analyse(doc)
			err = errors.Join(err, conn.Notify(ctx, publish, doc.diagnostics()))
		}
	}
	return err
}

// analyse reads used files as the editor has them, saved or not.
func (s *server) analyse(doc *document) {
	doc.reads = nil
	doc.analysis = interp.Analyse(func(path string) (*lang.Source, error) {
		doc.reads = append(doc.reads, path)
		if open := s.documents[path]; open != nil {
			return open.source, nil
		}
		return interp.Disk(path)
	}, lang.KeepTokens, doc.source)
}

// diagnostics shows an error in a used file at the `use` that leads to it.
func (d *document) diagnostics() diagnostics {
	const severityError = 1
	all := diagnostics{URI: d.uri, Version: d.version, Diagnostics: []diagnostic{}}
	for _, e := range d.analysis.Errors[:min(len(d.analysis.Errors), lang.MaxErrors)] {
		at, message := e.Place, e.Message
		for at.Source != d.source && at.Source != nil {
			at, message = d.analysis.UsedAt[at.Source], e.Error()
		}
		all.Diagnostics = append(all.Diagnostics, diagnostic{spanOf(d.source, at.Span), severityError, "fray", message})
	}
	return all
}
