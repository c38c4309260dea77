package assist

import (
	"fray/interp"
)

// topics returns the pages that are not about one statement.
func topics(language *interp.Language) []Page {
	return []Page{
		dicePage, expressionsPage, functionsPage(), propertiesPage(language), lastPage(language),
		eventsPage(language), factsPage(language), gearPage(language),
	}
}

func topicTitles(language *interp.Language) (titles []string) {
	for _, topic := range topics(language) {
		titles = append(titles, topic.Title)
	}
	return titles
}

var dicePage = Page{
	Title: "dice",
	Text: "Dice roll where they stand, except in a damage option or in dice(...). " +
		"After the dice come, in this order: a reroll, an explosion, keep or drop, a count.",
	Rows: [][2]string{
		{"2d6, d20", "the sum of the dice"},
		{"3D, 2DD", "3d6; 2d6 times ten"},
		{"d%, d66", "a d100; two d6 as tens and units"},
		{"($n)d6, 1d($s), kh($k)", "any number in dice may be worked out"},
		{"ro<2, rr1", "reroll those faces once, or until they go"},
		{"!, e>=9", "the top face, or those faces, add a die, again and again"},
		{"!!", "as !, but each die added counts towards the die that exploded"},
		{"kh3, kl, dh, dl", "keep or drop the highest or lowest; 1 by default"},
		{"k3, d1", "short for kh3 and dl1"},
		{"cs>=5", "count the dice that meet it"},
	},
	Example: "roll 4d6kh3\nroll 10d6!cs>=5",
}

var expressionsPage = Page{
	Title: "expressions",
	Text: "Values are whole numbers, text, true, false, combatants, weapons, lists and kept dice. " +
		"Text serves as a name, and kept dice roll where a number is needed; nothing else converts.",
	Rows: [][2]string{
		{"+ - * / mod", "/ rounds down; + also joins two texts or lists; x before a number is *"},
		{"== != < <= > >=", "== ignores letter case"},
		{"not and or", "these stop as soon as they know"},
		{"A if C else B", "A where C is true, and otherwise B; only that one is worked out"},
		{"[1, 2, 3], $l[1]", "a list, which never changes; its first item"},
		{"X in LIST, N in 1..5", "whether the list or the range holds it"},
		{"+= -=", "change a variable, a stat or a fact"},
		{"round turn winner", "the round; whose turn it is; the only side standing"},
		{`"{EXPRESSION}"`, `a value within text; \{ \" and \\ escape`},
	},
	Example: `say "Half of 7 is {7 / 2}"`,
}
