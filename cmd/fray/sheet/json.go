package sheet

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"fray/lang/spell"
)

// node is a JSON value that knows its place, and whether it has been read. A nil node is a missing one.
type node struct {
	key      string
	at       int
	scalar   string // numbers come as numbers or as text, so all are kept as text
	children []*node
	isList   bool
	used     bool
}

// parseJSON returns each document in a file: an export has one, a compendium one to a line.
func (f *file) parseJSON() (documents []*node) {
	text := f.source.Text
	d := json.NewDecoder(strings.NewReader(text))
	d.UseNumber()
	for strings.TrimSpace(text[d.InputOffset():]) != "" {
		n, err := parseNode(d, 0)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			f.fail(len(strings.TrimSpace(text))-1, "this JSON stops short; export it again")
			return nil
		}
		if err != nil {
			f.fail(int(d.InputOffset()), "this is not JSON: %v", err)
			return nil
		}
		documents = append(documents, n)
	}
	return documents
}

func parseNode(d *json.Decoder, depth int) (*node, error) {
	const deepest = 100
	if depth > deepest {
		return nil, fmt.Errorf("it nests more than %d deep", deepest)
	}
	token, err := d.Token()
	if err != nil {
		return nil, err
	}
	n := &node{at: int(d.InputOffset()) - 1, isList: token == json.Delim('[')}
	if _, opens := token.(json.Delim); !opens {
		if token != nil {
			n.scalar = fmt.Sprint(token)
		}
		return n, nil
	}
	for d.More() {
		var name json.Token = ""
		if !n.isList {
			if name, err = d.Token(); err != nil {
				return nil, err
			}
		}
		child, err := parseNode(d, depth+1)
		if err != nil {
			return nil, err
		}
		child.key = fmt.Sprint(name)
		n.children = append(n.children, child)
	}
	_, err = d.Token()
	return n, err
}

// get follows a path such as "hits.max".
func (n *node) get(path string) *node {
	for name := range strings.SplitSeq(path, ".") {
		i := slices.IndexFunc(n.all(), func(child *node) bool { return child.key == name })
		if i < 0 {
			return nil
		}
		n = n.children[i]
	}
	return n
}

func (n *node) all() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

func (n *node) text() string {
	if n == nil {
		return ""
	}
	return strings.TrimSpace(n.scalar)
}

// take returns the text at a path, which then counts as read.
func (n *node) take(path string) string {
	found := n.get(path)
	if found != nil {
		found.used = true
	}
	return found.text()
}

// count is take for a whole number. One that is missing is 0.
func (e *entry) count(n *node, path string) int {
	text := n.take(path)
	value, ok := number(text)
	if !ok && text != "" {
		e.file.fail(n.get(path).at, "%s of %s must be a whole number, not %q", strings.TrimPrefix(n.key+"."+path, "."), e.name, text)
	}
	return value
}

// bookkeeping is the fields that are about Foundry, or that it works out from others.
var bookkeeping = strings.Fields(`key label shortLabel displayShortLabel icon img settings hideStoredItems characteristicEdit
	untrainedSkill docReference pdfReference location type units min lastDelta useConsumableForAttack consumables
	maxSkills totalSkills shortdescr`)

var tag = spell.PatternOf(`<[^<>]*>`)

// keepRest makes comments of all that has not been read, and is not empty.
func (e *entry) keepRest(n *node, path string) {
	for _, child := range n.all() {
		name := strings.TrimSuffix(strings.Trim(path+"."+child.key, "."), ".value")
		text := oneLine(html.UnescapeString(tag().ReplaceAllString(child.scalar, " ")))
		const longestExtra = 40
		switch {
		case child.used || slices.Contains(bookkeeping, child.key):
		case child.children != nil:
			e.keepRest(child, name)
		case isBlank(text) || text == "0" || text == "false":
		case len(text) > longestExtra:
			e.note(name + ": " + text)
		default:
			e.extra(name + " " + text)
		}
	}
}
