package sheet

import (
	"fmt"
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
	n, ok := number(groupedDigits().ReplaceAllString(plain(text), "$1$2"))
	switch {
	case ok && n >= 0:
		w.set(word, n)
	case !isBlank(text):
		w.warn("its %s is given as %q, which is no count, and is left out", label, text)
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
	} else {
		w.noteQuantity()
	}
	return true
}

func (w *weapon) noteQuantity() {
	if w.quantity > 1 {
		w.extra(fmt.Sprint(w.quantity, " are carried"))
	}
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
	w.noteQuantity()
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
