package assist

import (
	"slices"
	"strings"

	"fray/interp"
	"fray/lang"
	"fray/lang/spell"
	"fray/rules"
)

func weaponPage(language *interp.Language, weapon *rules.Weapon) Page {
	system := weapon.Gear().System()
	page := Page{Title: language.Declaration(weapon), Text: "A " + system.Name + " weapon."}
	page.Example = page.Title
	if holder := holderIn(language, system); holder != "" {
		page.Example = holder + " " + rules.Carried.Word + " " + language.Vocabulary().Quote(weapon.Name)
	}
	return page
}

// holderIn returns the least declaration of someone who can carry a system's weapons, from a kind's example; or "".
func holderIn(language *interp.Language, system *rules.System) string {
	for _, kind := range system.Kinds {
		if !slices.Contains(kind.Stats, rules.Carried) {
			continue
		}
		source := &lang.Source{Text: kind.Example}
		for _, stmt := range language.Vocabulary().Parse(source, 0).Stmts {
			if cmd, ok := stmt.(*lang.Command); ok && cmd.Form.Word == kind.Word {
				return requiredOf(source, cmd)
			}
		}
	}
	return ""
}

// requiredOf returns a command without its optional parts.
func requiredOf(source *lang.Source, cmd *lang.Command) string {
	words := []string{cmd.Form.Word}
	for _, arg := range cmd.Args {
		if arg.Part.Required {
			words = append(words, source.Slice(arg.Span))
		}
	}
	return strings.Join(words, " ")
}

func gearPage(language *interp.Language) Page {
	page := Page{Title: "gear"}
	var sorts []string
	for _, system := range language.Rulebook().Systems {
		if system.Gear == nil {
			continue
		}
		sorts = append(sorts, system.Gear.Word)
		for _, weapon := range system.Gear.BuiltIn {
			name := system.Gear.Word + " " + language.Vocabulary().Quote(weapon.Name)
			figures := strings.TrimPrefix(language.Declaration(weapon), name+" ")
			page.Rows = append(page.Rows, [2]string{name, figures})
		}
		if standard := system.Gear.Find(system.Gear.Standard); standard != nil && page.Example == "" {
			page.Example = weaponPage(language, standard).Example
		}
	}
	page.Text = "The built-in weapons. A script's own " + spell.List(sorts) + " of the same name replaces one."
	if sorts == nil {
		page.Text = "There are no built-in weapons."
	}
	return page
}
