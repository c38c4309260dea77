// Package scripts holds the library of encounters that `fray examples` prints,
// beside the scripts that test the rules.
package scripts

import (
	"embed"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

//go:embed encounters/*.fray
var library embed.FS

// Example is one script of the library.
type Example struct {
	Summary string // its first comment
	Text    string // with the files that it uses in place, so that it runs anywhere
}

// Examples returns the library by name.
func Examples() map[string]Example {
	paths, _ := fs.Glob(library, "encounters/*.fray") // the pattern is well formed
	examples, uses := map[string]Example{}, regexp.MustCompile(`(?m)^use "([\w-]+\.fray)"$`)
	read := func(name string) string {
		text, _ := library.ReadFile("encounters/" + name) // a test runs every example
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	for _, file := range paths {
		text := uses.ReplaceAllStringFunc(read(path.Base(file)), func(use string) string {
			_, body, _ := strings.Cut(read(uses.FindStringSubmatch(use)[1]), "\n\n") // without its opening comment
			return strings.TrimSpace(body)
		})
		summary, _, _ := strings.Cut(strings.TrimPrefix(text, "# "), "\n")
		examples[strings.TrimSuffix(path.Base(file), ".fray")] = Example{summary, text}
	}
	return examples
}
