package transcript

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fray/rules"
	"fray/rules/dice"
)

func need(g dice.Group) string {
	if g.Sides == 6 {
		return strconv.Itoa(g.Need) + "+"
	}
	return fmt.Sprintf("%d on a d%d", g.Need, g.Sides)
}

func diceCount(n int) string { return strconv.Itoa(n) + agreeing(n, " die", " dice") }

func (p *Printer) pooled(e rules.Pooled) {
	p.label("pool")
	if p.Add(Plain, "%s × %s", rules.Plural(e.Goons, "goon"), diceCount(e.Each)); len(e.Extra) > 0 {
		p.Put(Plain, ": 1")
		p.mods(e.Extra)
	}
	var reasons []string
	if e.Base.Name != "" {
		reasons = append(reasons, e.Base.Name)
	}
	for _, mod := range e.Easier {
		if mod.Value == 1 && mod.Name != "bonus" {
			reasons = append(reasons, mod.Name)
		} else {
			reasons = append(reasons, fmt.Sprintf("%s %+d", mod.Name, mod.Value))
		}
	}
	if e.Impossible {
		reasons = []string{"nigh impossible"}
	}
	if p.Put(Plain, "; "+need(e.Groups[0])); len(reasons) > 0 {
		p.Put(Plain, ": "+strings.Join(reasons, ", "))
	}
	if e.Wounded > 0 {
		p.Add(Plain, "; %d wounded: %s", e.Wounded, need(e.Groups[1]))
	}
	p.End()
	p.label("dice")
	p.waves(e)
	p.Put(Plain, ": ")
	p.Put([...]Style{Yellow, Green}[min(1, e.Hits)], strconv.Itoa(e.Hits)+agreeing(e.Hits, " success", " successes"))
	if e.Lame {
		p.Put(Red, "  LAME!")
	} else if e.Super {
		p.Put(Green, "  SUPER!")
	}
	p.End()
}

// readable is the most faces that are shown one by one.
const readable = 40

func (p *Printer) waves(e rules.Pooled) {
	waves := e.Waves
	if e.Goons*e.Each > readable {
		// All the extra dice of each group are summed up together.
		waves = nil
		for _, wave := range e.Waves {
			if i := slices.IndexFunc(waves, func(w dice.Wave) bool { return w.Extra && w.Sides == wave.Sides && w.Need == wave.Need }); i >= 0 {
				waves[i].Faces = slices.Concat(waves[i].Faces, wave.Faces)
			} else {
				waves = append(waves, wave)
			}
		}
	}
	for i, wave := range waves {
		if wave.Extra {
			p.Put(Plain, " exploding ")
		} else if i > 0 {
			p.Put(Plain, " ")
		}
		if e.Wounded > 0 && e.Wounded < e.Goons && (i == 1 && !wave.Extra || wave.Extra && wave.Need != e.Groups[0].Need) {
			p.Put(Plain, "wounded ")
		}
		p.faces(wave.Faces, e.Given)
	}
}

// faces writes dice one by one or, if there are too many, how many showed each face.
func (p *Printer) faces(faces []int, given bool) {
	if p.Put(Plain, "["); given {
		p.Put(Plain, "given ")
	}
	if len(faces) <= readable {
		for i, face := range faces {
			p.number(" "[:min(i, 1)], face)
		}
	} else {
		counts := make([]int, slices.Max(faces)+1)
		for _, face := range faces {
			counts[face]++
		}
		p.Put(Plain, diceCount(len(faces))+";")
		for face := len(counts) - 1; face > 0; face-- {
			p.Add(Plain, " %ds: %d%s", face, counts[face], ","[:min(face-1, 1)])
		}
	}
	p.Put(Plain, "]")
}

func (p *Printer) saved(e rules.Saved) {
	p.label("saves")
	if p.Add(Plain, "%s, %d+", e.Armour, e.Need); e.Dice > 1 {
		p.Add(Plain, " on any of %d dice", e.Dice)
	}
	if p.Put(Plain, ":"); len(e.Faces) > readable || e.Dice == 1 && len(e.Given) == 0 {
		p.Put(Plain, " ")
		p.faces(e.Faces, false)
	} else {
		for i := range e.Hits {
			p.Put(Plain, " ")
			p.faces(e.Faces[i*e.Dice:][:e.Dice], i < len(e.Given) && e.Given[i])
		}
	}
	p.Line(Plain, ": %d of %d saved", e.Saved, e.Hits)
}
