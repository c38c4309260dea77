package bench

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
)

// edited opens a file, and changes its text.
func (f *fixture) edited(name, old, now string) document {
	doc := f.load("bench?file=" + name).Document
	doc.Text = strings.Replace(doc.Text, old, now, 1)
	return doc
}

func (f *fixture) saves(doc document, as string) saveReply {
	return ask[saveReply](f, "save", saveRequest{doc, as})
}

func TestSavingKeepsTheFilesForm(t *testing.T) {
	for before, after := range map[string]string{
		"a\nb\nc\n":                     "a\nx\ny\nc\n",
		"a\r\nb\r\nc":                   "a\r\nx\r\ny\r\nc",
		"a\rb\rc\r":                     "a\rx\ry\rc\r",
		"a\nb\r\nc\r\nd\n\r\n":          "a\nx\r\ny\r\nc\r\nd\n\r\n",
		"\xef\xbb\xbfb\r\n":             "\xef\xbb\xbfx\r\ny\r\n",
		"\xff\xfeb\x00\r\x00\n\x00":     "\xff\xfex\x00\r\x00\n\x00y\x00\r\x00\n\x00",
		"\xfe\xff\x00\xe9\x00b\x00\x0a": "\xfe\xff\x00\xe9\x00x\x00\n\x00y\x00\n",
	} {
		f := newFixture(t)
		f.write("a.fray", before)
		doc := f.edited("a.fray", "b", "x\ny")
		for _, as := range []string{"copy", ""} {
			if reply := f.saves(doc, as); reply.Saved == "" || f.read(reply.Saved) != after {
				t.Errorf("%q is saved as %q, want %q (%+v)", before, f.read(reply.Saved), after, reply)
			}
		}
	}
}

func TestAFileHoldsAnyText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(pieces ...string) (text string) {
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 2000 {
		file, text := scriptFile{some("a", "b", "\n", "\r\n", "\r"), encoding.Nop}, some("a", "b", "\n")
		if content, _ := file.holding(text); (scriptFile{content: content}).text() != text {
			t.Fatalf("%q holds %q as %q", file.content, text, content)
		}
		if content, _ := file.holding(file.text()); content != file.content {
			t.Fatalf("%q, unchanged, is saved as %q", file.content, content)
		}
	}
}

func TestSavingNeverOverwritesAChange(t *testing.T) {
	const base = "a\nb\nc\nd"
	for _, c := range []struct{ theirs, ours, combined string }{
		{"A\nb\nc\nd", "a\nb\nc\nD", "A\nb\nc\nD"},
		{"a\nb\nc\nd\nd2", "a\nnew\nb\nc\nd", "a\nnew\nb\nc\nd\nd2"},
		{"A\nb\nC\nd", "A\nb\nc\nd", "A\nb\nC\nd"},
		{"a\nB\nc\nd", "a\nbee\nc\nd", ""},
		{"a\nd", "a\nb\nC\nd", ""},
		{"a\nb\nc\nd\ne", "a\nb\nc\nd\nf", ""},
	} {
		f := newFixture(t)
		f.write("a.fray", c.theirs)
		for _, as := range []string{"", "a", "./a.fray"} {
			reply := f.saves(document{Name: "a.fray", OnDisk: true, Base: base, Text: c.ours}, as)
			if reply.Conflict == "" || reply.Theirs != c.theirs || f.read("a.fray") != c.theirs {
				t.Errorf("%+v: the reply is %+v, and the file %q", c, reply, f.read("a.fray"))
			}
			if (reply.Combined == nil) != (c.combined == "") || reply.Combined != nil && *reply.Combined != c.combined {
				t.Errorf("%+v: the reply is %+v", c, reply)
			}
		}
	}
}

func TestSavingTwiceIsNoConflict(t *testing.T) {
	f := newFixture(t)
	f.write("a.fray", "b\n")
	doc := f.edited("a.fray", "b", "x")
	f.saves(doc, "")
	if reply := f.saves(doc, ""); reply.Saved != "a.fray" {
		t.Errorf("the reply is %+v", reply)
	}
}

func TestSavesThatNeedAnotherName(t *testing.T) {
	f := newFixture(t)
	f.write("docks.fray", "# mine\n")
	f.write("notes.txt", "notes")
	example := f.load("bench?example=docks").Document
	wantIn(t, f.saves(example, "").Refused, "needs a name")
	wantIn(t, f.saves(example, "docks.fray").Refused, "already a file docks.fray")
	wantIn(t, f.saves(example, "../out").Refused, "only the files under")
	wantIn(t, f.saves(example, "nowhere/docks").Refused, "cannot write")
	wantIn(t, f.saves(document{Name: "notes.txt", OnDisk: true, Base: "notes"}, "").Refused, "not a regular .fray file")
	if f.saves(example, "notes.txt").Saved != "notes.txt.fray" || f.read("notes.txt") != "notes" || f.read("docks.fray") != "# mine\n" {
		t.Error("a file has been replaced")
	}

	doc := f.edited("docks.fray", "mine", "changed")
	if err := os.Remove(filepath.Join(f.dir, "docks.fray")); err != nil {
		t.Fatal(err)
	}
	wantIn(t, f.saves(doc, "").Refused, "moved or deleted")
	if f.saves(doc, "docks.fray"); f.read("docks.fray") != "# changed\n" {
		t.Error("the file has not been made again")
	}
}

func TestFilesThatCannotBeOpened(t *testing.T) {
	f := newFixture(t)
	f.write("latin.fray", "# caf\xe9")
	f.write("long.fray", strings.Repeat("#", mostScriptBytes+1))
	f.write("notes.txt", "notes")
	for query, want := range map[string]string{
		"file=latin.fray":   "not UTF-8",
		"file=long.fray":    "the limit is 128 KB",
		"file=notes.txt":    "not a regular .fray file",
		"file=../up.fray":   "only the files under",
		"file=missing.fray": "does not exist",
		"example=missing":   "there is no example",
	} {
		wantIn(t, f.get("bench?"+query), want)
		if doc := f.load("bench?" + query).Document; doc.OnDisk || doc.Text != starter {
			t.Errorf("%s opens %+v", query, doc)
		}
	}
}
