package bench

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"fray/cmd/fray/serve/folder"
	"fray/lang"
	"fray/lang/spell"
)

// scriptFile is a script as it is on disk.
type scriptFile struct {
	content  string // decoded, with its own line endings
	encoding encoding.Encoding
}

var byteOrderMarks = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

func readScript(f *folder.Folder, path string) (scriptFile, error) {
	raw, err := f.ReadRaw(path, mostScriptBytes+1)
	if err != nil {
		return scriptFile{}, err
	}
	if len(raw) > mostScriptBytes {
		return scriptFile{}, errTooLong
	}
	source, err := lang.Read(path, strings.NewReader(raw))
	if err != nil {
		return scriptFile{}, err
	}
	if !utf8.ValidString(source.Text) { // a browser would replace what it cannot read
		return scriptFile{}, errors.New("it is not UTF-8 text")
	}
	file := scriptFile{source.Text, encoding.Nop}
	for mark, marked := range byteOrderMarks {
		if strings.HasPrefix(raw, mark) {
			file.encoding = marked
		}
	}
	return file, nil
}

var lineEnding = spell.PatternOf(`\r\n|\r|\n`)

// text returns the file as a browser edits it.
func (f scriptFile) text() string { return lineEnding().ReplaceAllString(f.content, "\n") }

// holding returns the file's bytes with another text. A line that is unchanged keeps
// its ending, and any other takes the file's commonest.
func (f scriptFile) holding(text string) (string, error) {
	endings := lineEnding().FindAllString(f.content, -1)
	usual := commonest(endings)
	old := f.text()
	var content strings.Builder
	at, line := 0, 0
	copyTo := func(end int) {
		for kept := range strings.Lines(old[at:end]) {
			kept, ended := strings.CutSuffix(kept, "\n")
			content.WriteString(kept)
			if ended {
				content.WriteString(endings[line])
				line++
			}
		}
	}
	for _, edit := range udiff.Lines(old, text) {
		copyTo(edit.Start)
		content.WriteString(strings.ReplaceAll(edit.New, "\n", usual))
		line += strings.Count(old[edit.Start:edit.End], "\n")
		at = edit.End
	}
	copyTo(len(old))
	whole := content.String()
	if lineEnding().ReplaceAllString(whole, "\n") != text { // a lone \r has met a \n, and two lines would be one
		whole = strings.ReplaceAll(text, "\n", usual)
	}
	return f.encoding.NewEncoder().String(whole)
}

func commonest(endings []string) string {
	counts, best := map[string]int{}, "\n"
	for _, ending := range endings {
		counts[ending]++
		if counts[ending] > counts[best] {
			best = ending
		}
	}
	return best
}
