package sheet

import (
	"cmp"
	"fmt"
	"slices"
)

// place is where an item is.
type place uint8

const (
	equipped place = iota
	carried
	stored
)

func placeOf(item *node) place {
	switch key(cmp.Or(data(item).take("equipped"), data(item).take("status"))) {
	case "equipped", "true":
		return equipped
	case "ship", "vehicle", "base", "owned":
		return stored
	}
	return carried
}

func (p *person) readItems(list []*node, system *node) {
	skills := map[string]string{} // by id
	for _, item := range list {
		if name := item.take("name"); typeOf(item) == "skills" && name != "Untrained" {
			skills[item.take("_id")] = name
			p.addSkill(name, p.count(data(item), "value"))
		}
	}
	// A fight uses the first weapon that serves, so those in hand go first.
	list = slices.Clone(list)
	slices.SortStableFunc(list, func(a, b *node) int { return cmp.Compare(placeOf(a), placeOf(b)) })
	var worn []*node
	for _, item := range list {
		name, sort := item.take("name"), typeOf(item)
		isArmour := sort == "armor" || sort == "armour"
		switch {
		case sort == "skills":
		case sort == "weapon" && placeOf(item) != stored:
			p.carry(p.file.readItemWeapon(item, skills))
		case isArmour && placeOf(item) == equipped:
			worn = append(worn, item)
		case sort == "weapon" || isArmour:
			p.note(fmt.Sprintf("Not in use: %s (%s)", name, sort))
		default:
			p.note(fmt.Sprintf("Item: %s (%s)", name, sort))
		}
	}
	p.readWorn(worn, system)
}

// readWorn takes the armour that is equipped, or with none the sheet's own figure.
func (p *person) readWorn(worn []*node, system *node) {
	p.at = p.start
	onSheet := cmp.Or(p.count(system, "armour.protection"), p.count(system, "primaryArmor.value"))
	total, reflec := 0, 0
	for _, item := range worn {
		points := p.count(data(item), "armour.protection") + p.count(data(item), "armor")
		p.note(fmt.Sprintf("Armour: %s (%d)", item.take("name"), points))
		total += points
		reflec += p.laserProtection(data(item), item.take("name"))
	}
	switch {
	case len(worn) == 0:
		total, reflec = onSheet, p.laserProtection(system, "")
	case total != onSheet:
		p.warn("the sheet says armour %d, but what is equipped gives %d; took what is equipped", onSheet, total)
	}
	if total != 0 {
		p.figures["armour"] = total
	}
	if reflec > 0 {
		p.figures["reflec"] = reflec
	}
}

// laserProtection returns what armour adds against lasers.
func (p *person) laserProtection(system *node, name string) int {
	points := p.count(system, "armour.otherProtection") + p.count(system, "secondaryArmor.value")
	types := system.take("armour.otherTypes")
	for _, listed := range system.get("secondaryArmor.protectionTypes").all() {
		types += " " + listed.scalar
	}
	if points > 0 && (laserName().MatchString(types) || reflecName().MatchString(name)) {
		return points
	}
	if points > 0 {
		p.warn("left out %d more armour against %s", points, cmp.Or(types, "some damage"))
	}
	return 0
}

// readItemWeapon reads a weapon of either system. skills names its owner's, by id.
func (f *file) readItemWeapon(item *node, skills map[string]string) *weapon {
	w := f.newWeapon(item.at, item.take("name"), traveller)
	system := data(item)
	system.take("equipped")
	system.take("status")
	if figures := system.get("weapon"); figures != nil {
		w.readMongoose(figures)
	} else {
		w.readTwodsix(system, skills)
	}
	if quantity := w.count(system, "quantity"); skills != nil {
		w.quantity = quantity
	}
	w.keepRest(system, "")
	return w
}

func (w *weapon) readMongoose(figures *node) {
	w.readDamage(figures.take("damage"))
	w.readRange(figures.take("range"))
	w.readFigure("magazine", "magazine", figures.take("magazine"))
	w.loaded = w.count(figures, "ammo")
	w.readSkill(skillName(figures.take("skill")))
	w.readTraits(figures.take("traits"))
	w.readDamageKind(figures.take("damageType"))
	if scale := figures.take("scale"); scale != "" && scale != "traveller" {
		w.warn("its damage is on the %s scale, and is taken as written", scale)
	}
}

func (w *weapon) readTwodsix(system *node, skills map[string]string) {
	w.readDamage(system.take("damage"))
	if bonus, ok := number(system.get("damageBonus").text()); ok {
		system.take("damageBonus")
		w.plus += bonus
	}
	w.readRange(system.take("range"))
	if w.figures["range"] == 0 {
		w.readRange(system.take("rangeBand"))
	}
	w.readRate(system.take("rateOfFire"))
	w.readFigure("ap", "armour piercing", system.take("armorPiercing"))
	w.readFigure("magazine", "magazine", system.take("magazineSize"))
	if w.figures["magazine"] == 0 {
		w.readFigure("magazine", "ammunition", system.take("ammo"))
	}
	w.readTraits(system.take("weaponType"))
	w.readTraits(system.take("features"))
	w.readDamageKind(system.take("damageType"))
	if system.take("target.type") == "radius" {
		w.readFigure("blast", "radius", system.take("target.value"))
	}
	linked, usual := skills[system.take("skill")], system.take("associatedSkillName")
	w.readSkill(cmp.Or(linked, usual))
	if linked != "" && usual != "" && key(linked) != key(usual) {
		w.warn("its usual skill is %s, but the sheet links it to %s; took the link", usual, linked)
	}
}

func (w *weapon) readDamageKind(text string) {
	switch sort := key(text); {
	case sort == "laser" || sort == "stun":
		w.flags[sort] = true
	case sort != "standard" && !isBlank(text):
		w.extra(text + " damage")
	}
}
