package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fray/lang/spell"
)

func (f *file) readFoundry() {
	for _, document := range f.parseJSON() {
		if !document.isList {
			f.readDocument(document)
			continue
		}
		for _, listed := range document.children {
			f.readDocument(listed)
		}
	}
}

// data returns a document's figures, which Foundry kept under another key before version 10.
func data(document *node) *node { return cmp.Or(document.get("system"), document.get("data")) }

func typeOf(document *node) string { return key(document.take("type")) }

var actorKinds = map[string]kind{"traveller": character, "npc": character, "creature": animal, "animal": animal, "robot": robot}

func (f *file) readDocument(document *node) {
	name, sort := document.take("name"), typeOf(document)
	id := cmp.Or(document.take("_stats.systemId"), document.take("flags.exportSource.system"))
	f.loose.at = document.at
	switch {
	case id != "" && id != "mgt2e" && id != "twodsix":
		f.fail(document.at, "this is for Foundry's %s system; Fray reads mgt2e and twodsix", id)
	case sort == "" || data(document) == nil:
		f.fail(document.at, "this JSON is not a Foundry actor or item: it needs a type and a system")
	case sort == "weapon":
		f.stock(f.readItemWeapon(document, nil))
	case actorKinds[sort] != "":
		f.readActor(document, f.newPerson(document.at, name, actorKinds[sort]))
	default:
		f.loose.warn("left out %s: Fray declares people and weapons, and its type is %s", name, sort)
	}
}

func (f *file) readActor(document *node, p *person) {
	system := data(document)
	p.readCharacteristics(system)
	p.readHits(system)
	p.player = typeOf(document) == "traveller"
	token := cmp.Or(document.get("prototypeToken"), document.get("token"))
	isTwodsix := system.get("characteristics.strength") != nil
	// twodsix has one type for players' characters and the GM's.
	if p.player && isTwodsix && token.take("disposition") == "-1" && token.take("actorLink") != "true" {
		p.player = false
		p.warn("its token is hostile and unlinked; took it as an NPC")
	}
	p.readSkillTree(system)
	p.readItems(document.get("items").all(), system)
	p.at = p.start
	for _, effect := range document.get("effects").all() {
		p.warn("left out the effect %s", cmp.Or(effect.take("name"), effect.take("label")))
	}
	p.keepRest(system, "")
	p.reportMissing()
}

func (p *person) readCharacteristics(system *node) {
	var others []string
	for _, c := range system.get("characteristics").all() {
		c.used = true
		word := scoreWord(c.key)
		value := p.count(c, "value") + p.count(c, "augment")
		isHidden := c.take("show") == "false"
		switch {
		case c.take("value") == "":
		case slices.Contains(uppScores, word) && (p.kind == character || value > 0), word == "psi" && value > 0 && !isHidden:
			p.figures[word] = value
			lost := p.count(c, "damage") + p.count(system.get("damage").get(c.key), "value")
			if lost > 0 {
				p.wounded = append(p.wounded, figure{word, max(0, value-lost)})
			}
		case value != 0:
			others = append(others, fmt.Sprint(c.key, " ", value))
		}
	}
	if others != nil {
		p.note("Other characteristics: " + strings.Join(others, ", "))
	}
}

// readHits reads the Hits of an animal, a robot, or an NPC who has nothing else to be hurt in.
func (p *person) readHits(system *node) {
	if p.kind == character && p.figures["str"]+p.figures["dex"]+p.figures["end"] > 0 {
		system.take("hits") // their sum
		if lost := p.count(system, "hits.damage"); lost > 0 && p.wounded == nil {
			p.warn("left out %d Hits of damage, which the sheet does not share among its characteristics", lost)
		}
		return
	}
	hits := system.get("hits")
	left, lost := p.count(hits, "value"), p.count(hits, "damage")
	most := cmp.Or(p.count(hits, "max"), left)
	if most <= 0 {
		p.fail("%s has neither characteristics nor Hits", p.name)
		return
	}
	if p.kind == character {
		p.kind = animal
		p.warn("it has Hits and no characteristics, so it is declared as an animal")
	}
	for _, word := range uppScores[:3] {
		if p.figures[word] == 0 {
			delete(p.figures, word)
		}
	}
	p.figures["hits"], p.wounded = most, nil
	if lost > 0 || hits.take("value") == "" {
		left = most - lost
	}
	if left < most {
		p.wounded = []figure{{"hits", max(0, left)}}
	}
}

var (
	skillNames = map[string]string{
		"guncombat": "Gun Combat", "heavyweapons": "Heavy Weapons", "vaccsuit": "Vacc Suit", "jackofalltrades": "Jack of all Trades",
	}
	lowerStart = spell.PatternOf(`^[a-z]`)
)

// skillName words an mgt2e skill's id, such as guncombat.slug.
func skillName(id string) string {
	skill, speciality, _ := strings.Cut(id, ".")
	name := cmp.Or(skillNames[skill], lowerStart().ReplaceAllStringFunc(skill, strings.ToUpper))
	if speciality == "" {
		return name
	}
	return name + " (" + speciality + ")"
}

// readSkillTree reads mgt2e's skills, which lists the untrained ones too.
func (p *person) readSkillTree(system *node) {
	system.take("skills")
	for _, skill := range system.get("skills").all() {
		level, specialised := p.count(skill, "value"), false
		for _, speciality := range skill.get("specialities").all() {
			if own := p.count(speciality, "value"); own > 0 && skill.take("trained") != "false" {
				p.addSkill(skillName(skill.key+"."+speciality.key), own)
				specialised = true
			} else if own > 0 {
				p.warn("left out %s %d, which is marked untrained", skillName(skill.key+"."+speciality.key), own)
			}
		}
		switch trained := skill.take("trained"); {
		case trained == "false" && level > 0:
			p.warn("left out %s %d, which is marked untrained", skillName(skill.key), level)
		case level > 0, trained == "true" && !specialised:
			p.addSkill(skillName(skill.key), level)
		}
	}
}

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
		switch {
		case sort == "skills":
		case sort == "weapon" && placeOf(item) != stored:
			p.carry(p.file.readItemWeapon(item, skills))
		case (sort == "armor" || sort == "armour") && placeOf(item) == equipped:
			worn = append(worn, item)
		case sort == "weapon" || sort == "armor" || sort == "armour":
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
