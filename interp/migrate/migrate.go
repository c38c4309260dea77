// Package migrate brings games stored by Fray 0.1 up to date.
//
// A stored game is replayed, so a mended rule would change it. Its entries are
// therefore given the settings that they were played under, and any statement
// that is now refused, or now means something else, is rewritten to do what it
// did. The engine knows nothing of old games.
package migrate

import (
	"maps"
	"strings"

	"fray/interp"
	"fray/lang"
)

// Changes tells a GM what is different from here on.
const Changes = "What was played stands as it was. From here on: a speciality counts for its skill, a jam takes an action to clear, " +
	"and goons harm only if their best roll exceeds armour and Toughness (`rules` shows the settings). " +
	"Some statements that misled, such as 10d6!>=5, are refused with advice."

const (
	oldSettings = "rule could_harm reach; rule jam miss; rule skills literal"
	newSettings = "rule could_harm exceed; rule jam stays; rule skills grouped"

	oldHeader = "# A saved Fray game."
)

// Script returns an old saved game as a script of today, on the same lines. Any other script is returned as it is.
func Script(source *lang.Source) (script *lang.Source, wasOld bool) {
	if !strings.HasPrefix(source.Text, oldHeader) {
		return source, false
	}
	text := markUsedFiles(source.Text)
	text = "quietly { " + oldSettings + " }; " + text + "\nquietly { " + newSettings + " }\ncheckpoint \"\"\n"
	entry := &interp.Entry{Text: text, Name: source.Name}
	// A save that cannot be mended fails again when it is run, where its error can be shown.
	_, _ = mend([]*interp.Entry{entry}, interp.Options{})
	return &lang.Source{Name: source.Name, Text: entry.Text}, true
}

// Files passes each file through Script, and calls found, if it is not nil, with each old save.
func Files(files interp.Files, found func(path string)) interp.Files {
	return func(path string) (*lang.Source, error) {
		source, err := files(path)
		if err != nil {
			return nil, err
		}
		source, wasOld := Script(source)
		if wasOld && found != nil {
			found(path)
		}
		return source, nil
	}
}

// Compile is interp.Compile for scripts that may be old saved games, or use them. It calls
// playedOn, if that is not nil, with each that other statements may follow.
func Compile(files interp.Files, playedOn func(path string), sources ...*lang.Source) (*interp.Program, error) {
	return CompileWith(files, nil, playedOn, sources...)
}

// CompileWith is Compile with the settings of interp.Language.CompileWith.
func CompileWith(
	files interp.Files, settings map[string]string, playedOn func(path string), sources ...*lang.Source,
) (*interp.Program, error) {
	scripts := make([]*lang.Source, len(sources))
	for i, source := range sources {
		script, wasOld := Script(source)
		if wasOld && i < len(sources)-1 && playedOn != nil {
			playedOn(source.Name)
		}
		scripts[i] = script
	}
	return interp.Standard().CompileWith(Files(files, playedOn), settings, scripts...)
}

// Entries returns those of a format 1 journal as entries of today, with their
// digests. If one cannot be replayed, it returns those before it, with the error.
func Entries(old []*interp.Entry, options interp.Options) ([]*interp.Entry, error) {
	entries := make([]*interp.Entry, len(old))
	for i, original := range old {
		e := *original
		e.Before, e.After = oldSettings, newSettings
		e.Files = maps.Clone(e.Files)
		for path, text := range e.Files {
			e.Files[path] = anchorBlocks(text, path, e.Dir)
		}
		if strings.HasPrefix(e.Text, oldHeader) {
			e.Text = markUsedFiles(e.Text)
		}
		e.Text = anchorBlocks(e.Text, e.Name, e.Dir)
		entries[i] = &e
	}
	played, err := mend(entries, options)
	return entries[:played], err
}
