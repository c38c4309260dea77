package sheet

import (
	"strings"

	"fray/lang/spell"
)

// scoreWords gives the short label of each characteristic, by any label of it.
var scoreWords = map[string]string{
	"str": "str", "strength": "str", "s": "str", "dex": "dex", "dexterity": "dex", "end": "end", "endurance": "end",
	"int": "int", "intellect": "int", "intelligence": "int", "edu": "edu", "education": "edu",
	"soc": "soc", "social": "soc", "socialstanding": "soc", "psi": "psi", "psionics": "psi", "psionicstrength": "psi",
	"ws": "ws", "weaponskill": "ws", "bs": "bs", "ballisticskill": "bs", "t": "toughness", "toughness": "toughness",
	"ag": "agility", "agi": "agility", "agility": "agility", "per": "perception", "perception": "perception",
	"wp": "willpower", "willpower": "willpower", "fel": "fellowship", "fellowship": "fellowship", "hits": "hits",
}

func scoreWord(label string) string {
	if len(label) > len("Psionic Strength: ") {
		return ""
	}
	return scoreWords[key(label)]
}

// score is a characteristic as a line gives it.
type score struct {
	word    string
	written string // a figure, a hex digit or a dash
	bonus   int    // in brackets beside it, as Rogue Trader prints an unnatural one
	whole   string // with its label
}

var scorePair = spell.PatternOf(`\b((?i:weapon skill|ballistic skill|social standing|psionic strength|will power)|[A-Za-z]{1,12})` +
	`(?:\s*\([A-Za-z]{1,3}\))?\.?(?:[\s:=]+|\b)(?:\((\d{1,2})\)\s*)?(\d{1,9}\b|[A-F]\b|-+(?:\s|$))%?` +
	`(?:\s*\((?:(\d{1,2})|(?:DM ?)?[+-]?\d)\)|\s+[+-]\d\b|\t *0\b)?`)

var gluedScore = spell.PatternOf(`\b((?i:str|dex|end|int|edu|soc|ws|bs|ag|per|wp|fel)|S|T)(\d{1,3})\b`)

func spaced(text string) string { return gluedScore().ReplaceAllString(plain(text), "$1 $2") }

// findScores returns the characteristics in a line. Unless there are several, they must begin it.
func findScores(text string) (scores []score) {
	text = spaced(text)
	begins := false
	for _, at := range scorePair().FindAllStringSubmatchIndex(text, -1) {
		part := func(i int) string { return text[max(0, at[2*i]):max(0, at[2*i+1])] }
		word := scoreWord(part(1))
		if word == "" {
			continue
		}
		begins = begins || at[0] == 0 || word == "hits" && !hasDice().MatchString(text[:at[0]]) && startsPart(text[:at[0]])
		scores = append(scores, score{word, strings.TrimSpace(part(3)), digits(part(2) + part(4)), part(0)})
	}
	if !begins && len(scores) < 3 {
		return nil
	}
	return scores
}

// startsPart reports whether what follows some text is a new cell or clause.
func startsPart(before string) bool {
	return strings.HasSuffix(before, "  ") || strings.ContainsAny(before[max(0, len(before)-2):], ",;\t")
}

// extendedHex is the digits of a UPP, which skip I and O.
const extendedHex = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"

func (s score) value() int {
	if n, ok := number(s.written); ok {
		return n
	}
	return max(0, strings.Index(extendedHex, s.written))
}

// upp is a Universal Personality Profile in a line.
type upp struct {
	code, psi     string
	before, after string
}

var (
	uppShape  = spell.PatternOf(`(?i)(\bUPP\b[\s:=]*)?\b([0-9A-HJ-NP-Z]{6})(?:[-‐‑–−]([0-9A-HJ-NP-Z]))?\b`)
	money     = spell.PatternOf(`(?i)(\bcr|credits?|[$£€#])[\s.:]*$|\d[,.]$`)
	moneyNext = spell.PatternOf(`(?i)^\s*(cr|credits?|kg|km|tons)\b`)
	notUPP    = spell.PatternOf(`(?i)^cr\d|00|^.?.?0|d6x|\d(st|nd|rd|th|yo|km|kg|mm)$`)
)

func findUPP(text string) (found upp, ok bool) {
	for _, at := range uppShape().FindAllStringSubmatchIndex(text, 100) {
		code, before, after := text[at[4]:at[5]], text[:at[0]], text[at[1]:]
		isMoney := money().MatchString(before) || moneyNext().MatchString(after) && !anyNumber().MatchString(after)
		if len(code) != 6 || at[2] < 0 && (isMoney || !looksLikeUPP(code)) {
			continue
		}
		psi := text[max(0, at[6]):max(0, at[7])]
		return upp{strings.ToUpper(code), strings.ToUpper(psi), before, after}, true
	}
	return upp{}, false
}

// looksLikeUPP tells a code with no label from a word or a sum of money.
func looksLikeUPP(code string) bool {
	upper := strings.ToUpper(code)
	if notUPP().MatchString(code) || code != upper && code != strings.ToLower(code) {
		return false
	}
	pastF := 0
	for _, digit := range upper {
		if digit > 'F' {
			pastF++
		}
	}
	if anyNumber().MatchString(code) {
		return pastF <= 2
	}
	return pastF == 0 && code == upper
}
