package bench

import (
	"errors"
	"html/template"
	"net/http"
	"strings"
	"unicode/utf8"

	"fray/interp"
	"fray/interp/assist"
	"fray/lang"
)

// checked is what the editor shows of a text.
type checked struct {
	Lines    []template.HTML `json:"lines"`
	Problems template.HTML   `json:"problems"`
	Sound    bool            `json:"sound"`
	Controls template.HTML   `json:"controls"` // if Sound
}

func (b *bench) check(r *http.Request, s setup) (checked, error) {
	ctx, done, err := b.work.errand(r.Context())
	if err != nil {
		return checked{}, err
	}
	defer done()
	s.Params = nil
	e, err := b.compile(s, b.Folder.Read)
	if errors.Is(err, errTooLong) {
		return checked{Problems: templates.HTML("problems", []problem{{Message: err.Error()}})}, nil
	}
	analysis := interp.Analyse(e.read, lang.KeepTokens, e.source)
	problems := problemsOf(err, e.source, analysis.UsedAt)
	reply := checked{Lines: highlight(analysis, problems), Problems: templates.HTML("problems", problems), Sound: err == nil}
	if reply.Sound {
		reply.Controls = templates.HTML("controls", e.controls(ctx))
	}
	return reply, nil
}

// problem is an error, at its place in the editor.
type problem struct {
	Message      string
	Line, Column int // from 1; 0 if it has no place
	From, To     int // in UTF-16 units, as a browser counts
	span         lang.Span
}

// problemsOf places an error in a used file at the `use` that leads to it, if usedAt has that.
func problemsOf(err error, script *lang.Source, usedAt map[*lang.Source]lang.Place) (problems []problem) {
	if err == nil {
		return nil
	}
	faults, ok := errors.AsType[lang.Errors](err)
	if !ok {
		return []problem{{Message: err.Error()}}
	}
	// The sources here may be another reading of the same files.
	uses := map[string]lang.Place{}
	for source, at := range usedAt {
		uses[source.Name] = at
	}
	for _, fault := range faults {
		at, message := fault.Place, fault.Message
		for depth := 0; at.Source != nil && at.Source.Name != script.Name && depth < lang.MaxDepth; depth++ {
			at, message = uses[at.Source.Name], fault.Error()
		}
		problems = append(problems, placed(message, at, script))
	}
	return problems
}

func placed(message string, at lang.Place, script *lang.Source) problem {
	if at.Source == nil || at.Source.Name != script.Name {
		return problem{Message: message}
	}
	line := min(at.Source.LineOf(int(at.Start)), script.LineOf(len(script.Text)))
	text, start := script.Line(line)
	span := at.Span
	if at.Source.Text != script.Text { // an old saved game keeps its lines when it is brought up to date, but not its columns
		span = lang.Span{Start: int32(start), End: int32(start + len(text))}
	}
	span.End = min(span.End, int32(len(script.Text)))
	from := lang.UTF16Len(script.Text[:span.Start])
	return problem{
		Message: message, Line: line + 1, Column: 1 + utf8.RuneCountInString(script.Text[start:span.Start]),
		From: from, To: from + lang.UTF16Len(script.Slice(span)), span: span,
	}
}

var classNames = map[assist.Class]string{
	assist.KeywordClass:  "keyword",
	assist.VerbClass:     "keyword",
	assist.OptionClass:   "option",
	assist.FunctionClass: "option",
	assist.VariableClass: "variable",
	assist.NumberClass:   "number",
	assist.TextClass:     "quoted",
	assist.CommentClass:  "comment",
}

// look is how one byte of the script is drawn.
type look struct {
	class  string
	faulty bool
}

// highlight returns each line of the script, coloured, with its problems marked.
func highlight(analysis *interp.Analysis, problems []problem) (lines []template.HTML) {
	script := assist.Bound(analysis, analysis.Scripts[0])
	text := script.Source.Text
	looks := make([]look, len(text)+1)
	for span, class := range assist.Highlight(script.Tokens) {
		for i := span.Start; i < span.End; i++ {
			looks[i].class = classNames[class]
		}
	}
	for _, p := range problems {
		for i := p.span.Start; p.Line > 0 && i < max(p.span.End, p.span.Start+1); i++ {
			looks[i].faulty = true
		}
	}
	start := 0
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, drawLine(line, looks[start:start+len(line)+1]))
		start += len(line) + 1
	}
	return lines
}

// drawLine draws a line, given the look of each byte and of its end.
func drawLine(line string, looks []look) template.HTML {
	var html strings.Builder
	from := 0
	flush := func(to int) {
		piece := template.HTMLEscapeString(line[from:to])
		if class := looks[from].class; class != "" {
			piece = `<span class="` + class + `">` + piece + "</span>"
		}
		if looks[from].faulty {
			piece = "<mark>" + piece + "</mark>"
		}
		html.WriteString(piece)
		from = to
	}
	for i := range line {
		if looks[i] != looks[from] {
			flush(i)
		}
	}
	if line != "" {
		flush(len(line))
	}
	if looks[len(line)].faulty {
		html.WriteString("<mark></mark>")
	}
	return template.HTML(html.String())
}
