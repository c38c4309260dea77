package sheet

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fray/lang/spell"
)

// weapon is a Traveller weapon or a piece of wargear.
type weapon struct {
	entry
	system system

	dice       string // as Fray writes them; empty for a flat figure
	plus       int
	hasDamage  bool
	written    string // the damage as the sheet has it
	addsBonus  bool   // it is written with +SB
	damageType string

	figures  map[string]int // by the word of the option
	flags    map[string]bool
	skill    string
	ranged   bool // the sheet says so
	quantity int  // how many are carried
	loaded   int  // rounds left, if the sheet says
}

func (f *file) newWeapon(at int, name string, s system) *weapon {
	return &weapon{entry: f.entryAt(at, name), system: s, figures: map[string]int{}, flags: map[string]bool{}}
}

// stock adds a weapon that nobody carries, unless it has no damage to roll.
func (f *file) stock(w *weapon) {
	if w.finish(&f.loose) {
		f.weapons = append(f.weapons, w)
	}
}

const dicePattern = `(\d{0,4})d(d|\d{1,3})?\b|(\d{0,4})d(\d{1,3})`

var (
	hasDice     = spell.PatternOf(`(?i)\b\d{1,4}d(?:d|\d{1,3})?[eirx]?\b|\bd(?:3|5|6|10)\b`)
	leadingDice = spell.PatternOf(`(?i)^(?:` + dicePattern + `)`)
	addend      = spell.PatternOf(`(?i)^\s*([+-])\s*(\d{1,6}|sb\b)(d?)`)
	damageType  = spell.PatternOf(`(?i)^\(?(e|i|r|x|energy|impact|rending|explosive)\)?$`)
	footnotes   = strings.NewReplacer("†", "", "‡", "", "¹", "")
	spacedDice  = spell.PatternOf(`(?i)^(\d+) d ?(\d)`)
)

// readDamage reads `3D-3`, `2DD`, `1d5 + 3R` or a flat figure. Prose leaves the weapon without damage.
func (w *weapon) readDamage(text string) {
	w.written = text
	text = spacedDice().ReplaceAllString(plain(footnotes.Replace(text)), "${1}d$2")
	if flat, ok := number(text); ok {
		w.plus, w.hasDamage = flat, flat > 0
		return
	}
	start := hasDice().FindStringIndex(text)
	if leadingDice().MatchString(text) && strings.ContainsAny(leadingDice().FindString(text), "0123456789") {
		start = []int{0}
	}
	if start == nil {
		if text != "" && '0' <= text[0] && text[0] <= '9' {
			w.fail("cannot read %q as the damage of %s; write dice such as 3d6 or 1d10+2", w.written, w.name)
		}
		return
	}
	rest := w.readDice(text[start[0]:])
	if w.system == rogueTrader && w.readDamageType(rest) {
		rest = ""
	}
	if start[0] > 0 || key(rest) != "" {
		w.warn("its damage is given as %q; took %s", w.written, w.damage())
	}
}

// readDice reads the dice and constants that begin text, and returns the rest.
func (w *weapon) readDice(text string) (rest string) {
	found := leadingDice().FindStringSubmatch(text)
	if found == nil {
		return text
	}
	count, sides := found[1]+found[3], strings.ToLower(found[2]+found[4])
	if count == "" {
		count = "1"
	}
	switch sides {
	case "":
		w.dice = fmt.Sprintf("%dd6", digits(count))
	case "d":
		w.dice = fmt.Sprintf("%dDD", digits(count))
	default:
		w.dice = fmt.Sprintf("%dd%d", digits(count), digits(sides))
	}
	w.hasDamage = digits(count) > 0
	rest = text[len(found[0]):]
	for {
		term := addend().FindStringSubmatch(rest)
		if term == nil || term[3] != "" {
			return strings.TrimSpace(rest)
		}
		w.addsBonus = w.addsBonus || strings.EqualFold(term[2], "sb")
		w.plus += digits(term[1] + term[2])
		rest = rest[len(term[0]):]
	}
}

func (w *weapon) readDamageType(text string) bool {
	found := damageType().FindStringSubmatch(text)
	if found == nil {
		return false
	}
	w.damageType = strings.ToUpper(found[1][:1])
	if strings.EqualFold(found[1], "explosive") {
		w.damageType = "X"
	}
	return true
}

func (w *weapon) damage() string {
	switch {
	case w.dice == "":
		return fmt.Sprint(w.plus)
	case w.plus == 0:
		return w.dice
	}
	return fmt.Sprintf("%s%+d", w.dice, w.plus)
}

const unitPattern = `(km|m|met(?:er|re)s?|ft|feet|yds?|yards)`

var (
	distance      = spell.PatternOf(`(?i)^(\d{1,7}(?:\.\d{1,3})?)\s*` + unitPattern + `?\.?(\s*[/-]\s*\d.*)?$`)
	distanceUnit  = spell.PatternOf(`(?i)\d\s*` + unitPattern + `\b`)
	groupedDigits = spell.PatternOf(`(\d)[, ](\d{3})`)
	decimalComma  = spell.PatternOf(`(\d),(\d)`)
	dottedGroup   = spell.PatternOf(`^[1-9]\d*\.\d{3}$`)
	closeRange    = spell.PatternOf(`(?i)^(melee|close|reach|personal)\b`)
)

// readRange reads `200m`, `0.5 km`, `200/400` or a band such as `melee`.
func (w *weapon) readRange(text string) {
	bare := groupedDigits().ReplaceAllString(plain(text), "$1$2")
	found := distance().FindStringSubmatch(decimalComma().ReplaceAllString(bare, "$1.$2"))
	if found == nil {
		w.readBand(text)
		return
	}
	var metres float64
	_, _ = fmt.Sscan(found[1], &metres) // the pattern allows only a number
	unit := ""
	if written := distanceUnit().FindStringSubmatch(bare); written != nil {
		unit = strings.ToLower(written[1])
	}
	switch {
	case unit == "km":
		metres *= 1000
	case dottedGroup().MatchString(found[1]):
		w.fail("the range %s of %s could be read two ways; write it without the point", text, w.name)
	case strings.HasPrefix(unit, "f"):
		metres *= 0.3048
	case strings.HasPrefix(unit, "y"):
		metres *= 0.9144
	}
	w.set("range", int(math.Round(metres)))
	if found[3] != "" {
		w.warn("its range is given as %s; took the first, %d m", text, w.figures["range"])
	}
}

func (w *weapon) readBand(text string) {
	switch {
	case isBlank(text):
		return
	case closeRange().MatchString(text):
		w.flags["melee"] = true
	case strings.HasPrefix(key(text), "thrown"):
		w.flags["thrown"] = true
	default:
		w.ranged = true
	}
	if key(text) != "melee" && key(text) != "thrown" {
		w.extra("range " + text)
	}
}

var (
	rates     = spell.PatternOf(`^\d{1,3}(?:\s*[/-]\s*\d{1,3}){0,3}$`)
	fireModes = spell.PatternOf(`(?i)^(s|-+|1)\s*/\s*(\d{1,3}|-+)\s*/\s*(\d{1,3}|-+)$`)
	anyNumber = spell.PatternOf(`\d{1,9}`)
	date      = spell.PatternOf(`(?i)\d{4}|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`)
)

// readRate reads Traveller's `3` or `1/4/10`, or Rogue Trader's `S/3/-`.
func (w *weapon) readRate(text string) {
	text = plain(text)
	modes := fireModes().FindStringSubmatch(text)
	switch {
	case isBlank(text):
	case w.system == rogueTrader && modes != nil:
		w.ranged = true
		w.set("semi", digits(modes[2]))
		w.set("full", digits(modes[3]))
	case w.system == traveller && rates().MatchString(text):
		w.readTravellerRate(text)
	case date().MatchString(text):
		w.fail("the rate of fire of %s, %s, looks like a date; in the spreadsheet make that column text, and type it again", w.name, text)
	case anyNumber().MatchString(text):
		w.warn("cannot read the rate of fire %q, so it fires single shots", text)
	default:
		w.extra("rate of fire " + text)
	}
}

func (w *weapon) readTravellerRate(text string) {
	var bursts []int
	for _, rate := range anyNumber().FindAllString(text, -1) {
		if digits(rate) > 1 {
			bursts = append(bursts, digits(rate))
		}
	}
	if len(bursts) == 0 {
		return
	}
	w.set("rof", bursts[0])
	if len(bursts) > 1 {
		w.warn("its rate of fire is given as %s; took the burst, %d", text, bursts[0])
	}
}

// set gives an option a figure. Sheets write 0 for none.
func (w *weapon) set(word string, n int) {
	if word == "ap" && w.system == rogueTrader {
		word = "pen"
	}
	if n > 0 {
		w.figures[word] = n
	}
}

// readFigure reads a count from a cell or a field.
func (w *weapon) readFigure(word, label, text string) {
	n, ok := number(groupedDigits().ReplaceAllString(text, "$1$2"))
	switch {
	case ok && n >= 0:
		w.set(word, n)
	case !isBlank(text):
		w.warn("its %s is given as %q, which is no count, and is left out", label, text)
	}
}

var (
	figureTrait = spell.PatternOf(`(?i)^(ap|pen|penetration|auto|blast|magazine|mag|clip|ammo)\.?[\s:]*\(?(\d{1,6})\s*m?\)?$`)
	labelTrait  = spell.PatternOf(`(?i)^(range|rng|rof|rate of fire|damage|dmg|dam|traits|special)\b[\s:.]*(.+)$`)
	roundsTrait = spell.PatternOf(`(?i)^(\d{1,6}) (?:rounds|rds|shots)$`)

	traitFigures = map[string]string{
		"ap": "ap", "pen": "ap", "penetration": "ap", "auto": "rof", "blast": "blast",
		"magazine": "magazine", "mag": "magazine", "clip": "magazine", "ammo": "magazine",
	}
	traitFlags = map[system][]string{
		traveller:   {"shotgun", "stun", "melee", "thrown", "scope", "laser"},
		rogueTrader: {"melee", "pistol", "heavy", "tearing"},
	}
)

// readTraits reads a list such as `10m, 3D-3, AP 3, Scope`, each by its shape.
func (w *weapon) readTraits(text string) {
	for _, trait := range items(text) {
		if !w.readTrait(trait) && !isBlank(trait) {
			w.extra(trait)
		}
	}
}

func (w *weapon) readTrait(trait string) (known bool) {
	trait = plain(trait)
	if found := figureTrait().FindStringSubmatch(trait); found != nil {
		w.set(traitFigures[key(found[1])], digits(found[2]))
		return true
	}
	if found := roundsTrait().FindStringSubmatch(trait); found != nil {
		w.set("magazine", digits(found[1]))
		return true
	}
	if found := labelTrait().FindStringSubmatch(trait); found != nil {
		w.readLabelled(key(found[1]), found[2])
		return true
	}
	switch {
	case slices.Contains(traitFlags[w.system], key(trait)):
		w.flags[key(trait)] = true
	case key(trait) == "ranged":
		w.ranged = true
	case fireModes().MatchString(trait):
		w.readRate(trait)
	case distanceUnit().MatchString(trait) && distance().MatchString(groupedDigits().ReplaceAllString(trait, "$1$2")):
		w.readRange(trait)
	case w.written == "" && hasDice().MatchString(trait):
		w.readDamageAndTraits(trait)
	default:
		return w.system == rogueTrader && w.damageType == "" && w.readDamageType(trait)
	}
	return true
}

var spacedTrait = spell.PatternOf(`(?i)\s(?:(?:ap|pen|auto|blast|clip|mag|magazine|rof|range):? ?\d+m?|\d+m|scope|stun|melee|tearing)\b`)

// readDamageAndTraits reads `3D AP 2 Auto 3`, where nothing parts the traits but spaces.
func (w *weapon) readDamageAndTraits(text string) {
	w.readDamage(spacedTrait().ReplaceAllString(text, ""))
	for _, trait := range spacedTrait().FindAllString(text, -1) {
		w.readTrait(trait)
	}
}

func (w *weapon) readLabelled(label, text string) {
	switch label {
	case "range", "rng":
		w.readRange(text)
	case "rof", "rateoffire":
		w.readRate(text)
	case "traits", "special":
		w.readTraits(text)
	default:
		w.readDamageAndTraits(text)
	}
}

var (
	meleeName = spell.PatternOf(`(?i)(blade|sword|knife|knives|dagger|club|cudgel|cutlass|foil|rapier|sabre|saber|axe|mace|maul|` +
		`hammer|staff|stick|baton|spear|pike|halberd|bayonet|machete|whip|fist|unarmed|claw|bite|teeth|horn|tusk|hooves|sting(er)?)s?\b`)
	gunName     = spell.PatternOf(`(?i)(pistol|rifle|gun|carbine|revolver|bow|launcher|cannon|laser|smg|acr|[pf]gmp|stunner)s?\b`)
	grenadeName = spell.PatternOf(`(?i)\bgrenades?$`)
	laserName   = anyWord(`laser`)
	shotgunName = anyWord(`shotgun`)
	pistolName  = spell.PatternOf(`(?i)(pistol|revolver)s?\b`)
)

// finish settles what the sheet leaves to a weapon's name. If it has no damage, it becomes a remark of its owner's.
func (w *weapon) finish(owner *entry) (usable bool) {
	if !w.hasDamage {
		owner.at = w.start
		owner.warn("left out %s, which has no dice for its damage (%q)", w.name, w.written)
		owner.note(strings.Join(w.extras, "; "))
		owner.remarks = append(owner.remarks, w.remarks...)
		return false
	}
	w.settleReach()
	if w.system == rogueTrader {
		w.finishWargear()
		return true
	}
	if !w.flags["melee"] {
		w.flagByName("laser", laserName)
		w.flagByName("shotgun", shotgunName)
	}
	if w.flags["thrown"] && w.quantity > 0 {
		w.set("uses", w.quantity)
	} else if w.quantity > 1 {
		w.extra(fmt.Sprint(w.quantity, " are carried"))
	}
	return true
}

func (w *weapon) settleReach() {
	if w.flags["melee"] && w.flags["thrown"] {
		w.flags["thrown"] = false
		w.warn("it may be thrown too; took it as a melee weapon")
	}
	if w.system == traveller {
		w.flagByName("thrown", grenadeName)
	}
	shoots := w.ranged || w.figures["range"]+w.figures["rof"]+w.figures["magazine"] > 0
	switch {
	case shoots || w.flags["melee"] || w.flags["thrown"] || w.flags["pistol"] || w.flags["heavy"]:
	case gunName().MatchString(w.name) || grenadeName().MatchString(w.name):
	case w.system == rogueTrader: // whose guns always have a range
		w.flags["melee"] = true
	case meleeName().MatchString(w.name):
		w.flagByName("melee", meleeName)
	default:
		w.warn("it has no range; took it as a gun, so add `melee` if it is not")
	}
}

func (w *weapon) flagByName(flag string, name spell.Pattern) {
	if !w.flags[flag] && name().MatchString(w.name) {
		w.flags[flag] = true
		w.warn("marked `%s`, going by its name", flag)
	}
}

func (w *weapon) finishWargear() {
	w.set("reach", w.figures["range"]) // the library's word for it
	delete(w.figures, "range")
	if !w.flags["melee"] {
		w.flagByName("pistol", pistolName)
	}
	if w.flags["heavy"] && w.figures["full"] == 0 { // Fray's heavy weapons fire only on auto
		w.flags["heavy"] = false
		w.extra("Heavy")
	}
	if w.figures["blast"] > 0 {
		w.flags["explosive"] = true
		w.warn("took Blast (%d) as `explosive`", w.figures["blast"])
		delete(w.figures, "blast")
	}
	if w.quantity > 1 {
		w.extra(fmt.Sprint(w.quantity, " are carried"))
	}
	for _, word := range weaponFigures[traveller] {
		if w.figures[word] > 0 && !slices.Contains(weaponFigures[rogueTrader], word) {
			w.extra(fmt.Sprint(word, " ", w.figures[word]))
		}
	}
	if w.flags["thrown"] {
		w.extra("thrown")
	}
}

// Each system's options, in the order in which Fray itself writes them.
var (
	weaponFigures = map[system][]string{
		traveller:   {"rof", "ap", "range", "magazine", "uses", "blast"},
		rogueTrader: {"pen", "semi", "full", "magazine", "reach"},
	}
	weaponFlags = map[system][]string{
		traveller:   traitFlags[traveller],
		rogueTrader: {"melee", "pistol", "heavy", "explosive", "tearing"},
	}
)

func (w *weapon) options() []string {
	all := []string{"damage " + w.damage()}
	if w.damageType != "" {
		all = append(all, "type "+w.damageType)
	}
	for _, word := range weaponFigures[w.system] {
		if w.figures[word] > 0 {
			all = append(all, fmt.Sprint(word, " ", w.figures[word]))
		}
	}
	if w.skill != "" {
		all = append(all, "skill "+quoteTerm(w.skill))
	}
	for _, flag := range weaponFlags[w.system] {
		if w.flags[flag] {
			all = append(all, flag)
		}
	}
	return all
}

func (w *weapon) needsLibrary() bool {
	return w.flags["laser"] || w.flags["tearing"] || w.figures["reach"] > 0
}

// readSkill sets the skill that the weapon takes, if that says more than its flags do.
func (w *weapon) readSkill(name string) {
	switch skill := key(name); {
	case isBlank(name):
		return
	case w.system == rogueTrader:
		w.extra("skill " + name)
		return
	case strings.HasPrefix(skill, "melee"):
		w.flags["melee"] = true
	case strings.HasPrefix(skill, "athletics"):
		w.flags["thrown"] = true
	default:
		w.ranged = w.ranged || strings.HasPrefix(skill, "gun") || strings.HasPrefix(skill, "heavy")
	}
	if !slices.Contains([]string{"melee", "meleecombat", "gun", "guncombat", "athletics"}, key(name)) {
		w.skill = oneLine(name)
	}
}
