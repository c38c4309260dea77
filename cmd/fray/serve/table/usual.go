package table

import (
	"slices"
	"strings"

	"fray/interp"
	"fray/rules"
)

// This file is what the Add form says of the fields that are left empty.

// notFixed stands for a default that is rolled, or follows from other stats.
const notFixed = "worked out"

// showUsual puts each stat's default in its field. It may roll the world's dice.
func showUsual(fields []*field, w *rules.World, kind *rules.Kind) {
	kindsOwn, known := usualOfKind(w, kind)
	for _, f := range fields {
		word := f.option.Word
		usual, given := kindsOwn[word]
		if given || !known {
			f.Required = false
		}
		if !given {
			usual = usualOfStat(w, kind, word)
		}
		if usual != "" {
			f.showUsual(usual)
		}
	}
}

func usualOfStat(w *rules.World, kind *rules.Kind, word string) string {
	if word == rules.SideStat.Word {
		return w.SideName(kind.Side)
	}
	at := slices.IndexFunc(kind.Stats, func(s *rules.Stat) bool { return s.Word == word && s.Added })
	if at < 0 {
		return ""
	}
	if constant := kind.Stats[at].Constant(); constant.Type() != rules.NoType {
		return constant.String()
	}
	return notFixed
}

// usualOfKind returns the options that a script's kind gives its declarations, and whether they can be worked out.
func usualOfKind(w *rules.World, kind *rules.Kind) (usual map[string]string, known bool) {
	const tries = 20 // to tell what is rolled from what is not
	known = interp.Peek(w, func() {
		usual = byWord(kind, w.KindDefaults(kind))
		for range tries {
			for word, again := range byWord(kind, w.KindDefaults(kind)) {
				if again != usual[word] {
					usual[word] = notFixed
				}
			}
		}
	})
	return usual, known
}

func byWord(kind *rules.Kind, args []rules.Arg) map[string]string {
	texts := map[string]string{}
	for _, arg := range args {
		text := arg.Value.String()
		isCounted := func(o *rules.Option) bool { return o.Word == arg.Word && o.Count != nil }
		if slices.ContainsFunc(kind.Options(), isCounted) {
			text += " " + rules.Number(arg.Count).String()
		}
		texts[arg.Word] = strings.TrimPrefix(texts[arg.Word]+", "+text, ", ")
	}
	return texts
}

// showUsual says what the field stands for while it is empty.
func (f *field) showUsual(usual string) {
	if f.Choices == nil {
		f.Placeholder = usual
		return
	}
	if at := slices.IndexFunc(f.Choices, func(c choice) bool { return c.Value == usual }); at >= 0 {
		usual = f.Choices[at].Label
	}
	f.Choices[0].Label = "(" + usual + ")"
}
