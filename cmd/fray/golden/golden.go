// Package golden runs scripts as tests: each must meet its expectations, and
// match the transcript in the .golden file beside it, if there is one.
package golden

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"fray/cmd/fray/files"
	"fray/interp"
	"fray/interp/event"
	"fray/interp/migrate"
	"fray/interp/transcript"
	"fray/lang"
	"fray/rules"
)

// Find returns the scripts at or under some paths. It passes over hidden folders.
func Find(paths ...string) (scripts []string, err error) {
	seen := map[string]bool{}
	for _, root := range paths {
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator) // so that a link to a folder is followed
		} else if before, ok := strings.CutSuffix(root, ".golden"); ok {
			root = before + ".fray"
		}
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return files.Unreadable(path, err)
			case path != root && strings.HasPrefix(entry.Name(), "."):
				if entry.IsDir() {
					return fs.SkipDir
				}
			case !entry.IsDir() && interp.IsScript(path) && !seen[filepath.Clean(path)]:
				seen[filepath.Clean(path)] = true
				scripts = append(scripts, filepath.Clean(path))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return scripts, nil
}

// Result is how one script did.
type Result struct {
	Path    string
	Problem string // errors, failed expectations or a diff; empty for a pass
	Updated bool
	Idle    bool // it ran, but has no `expect` and no golden file, so it has not passed either
}

// Tester runs scripts with seed 1, unless they set their own.
type Tester struct {
	Update   bool // write each golden file that is missing or differs
	MaxSteps int64
}

// All tests scripts on every core, and yields their results in order.
func (t Tester) All(ctx context.Context, scripts []string) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		queue := make(chan chan Result, 4*runtime.GOMAXPROCS(0))
		go func() {
			defer close(queue)
			for _, path := range scripts {
				result := make(chan Result, 1)
				select {
				case queue <- result:
					go func() { result <- t.One(ctx, path) }()
				case <-ctx.Done():
					return
				}
			}
		}()
		for result := range queue {
			if r := <-result; ctx.Err() != nil || !yield(r) {
				return
			}
		}
	}
}

// One tests a script.
func (t Tester) One(ctx context.Context, path string) Result {
	got := t.play(ctx, path)
	result := Result{Path: path, Problem: got.problem}
	goldenPath := strings.TrimSuffix(path, filepath.Ext(path)) + ".golden"
	want, err := read(goldenPath)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case got.problem != "":
	case err != nil && !missing:
		result.Problem = files.Unreadable(goldenPath, err).Error() + "\n"
	case missing && (!t.Update || got.isSilent()):
		result.Idle = !got.expects
	case !missing && slices.Equal(lines(got.transcript), lines(want)):
	case t.Update:
		if err := got.keepAs(goldenPath); err != nil {
			return Result{Path: path, Problem: err.Error() + "\n"}
		}
		result.Updated = true
		result.Idle = got.isSilent() && !got.expects
	default:
		result.Problem = udiff.Unified(goldenPath, "this run", normalised(want), normalised(got.transcript))
	}
	return result
}

// run is what came of playing a script.
type run struct {
	transcript, problem string
	expects             bool
}

func (r run) isSilent() bool { return strings.TrimSpace(r.transcript) == "" }

// keepAs makes the transcript a script's golden file. A script that has fallen silent loses the one that it had.
func (r run) keepAs(path string) error {
	if r.isSilent() {
		return os.Remove(path)
	}
	return files.Write(path, r.transcript)
}

func (t Tester) play(ctx context.Context, path string) run {
	source, err := interp.Disk(path)
	if err != nil {
		return run{problem: files.Unreadable(path, err).Error() + "\n"}
	}
	var out bytes.Buffer
	var faults lang.Errors
	program, err := migrate.Compile(interp.Disk, nil, source)
	if err == nil {
		printer := transcript.NewPrinter(&out)
		_, err = program.Run(ctx, interp.Options{Seed: 1, MaxSteps: t.MaxSteps, Listen: func(e rules.Event) {
			if failed, ok := e.(event.Failed); ok && len(faults) < lang.MaxErrors {
				faults = append(faults, failed.Error)
			}
			if mismatch, ok := e.(event.Mismatch); ok {
				fmt.Fprintln(os.Stderr, mismatch)
			}
			printer.Print(e)
		}})
	}
	if more, ok := errors.AsType[lang.Errors](err); ok {
		faults = append(faults, more...)
	} else if err != nil {
		return run{problem: err.Error() + "\n"}
	}
	return run{transcript: out.String(), problem: faults.Report(), expects: program != nil && program.Expects()}
}

func read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(lang.Decode(file))
	return string(text), err
}

func normalised(text string) string { return strings.Join(lines(text), "\n") + "\n" }

// lines splits a transcript, whatever a checkout or an editor has done to its line endings.
func lines(text string) []string {
	return strings.Split(strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
}
