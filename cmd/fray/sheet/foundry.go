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
	disposition, _ := number(token.take("disposition"))
	if p.player && isTwodsix && disposition == -1 && token.take("actorLink") != "true" {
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
				p.leaveUntrained(skill.key+"."+speciality.key, own)
			}
		}
		switch trained := skill.take("trained"); {
		case trained == "false" && level > 0:
			p.leaveUntrained(skill.key, level)
		case level > 0, trained == "true" && !specialised:
			p.addSkill(skillName(skill.key), level)
		}
	}
}

func (p *person) leaveUntrained(id string, level int) {
	p.warn("left out %s %d, which is marked untrained", skillName(id), level)
}
