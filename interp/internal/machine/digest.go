package machine

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"fray/lang/spell"
	"fray/rules"
)

// Digest hashes the fight, the variables, and which plans, triggers and functions
// are in force. It leaves out their text and positions, which a save or the
// formatter may change, and any function that counts refuses.
//
// Stored games hold digests, so what is hashed must never change for a game that
// could already be played. Something new gets a line only where it is used.
func (m *Machine) Digest(counts func(function Symbol) bool) string {
	var lines []string
	long := longValues{}
	for sym, v := range m.Globals {
		if v.Type() != rules.NoType {
			lines = append(lines, fmt.Sprintf("variable %+q %s", spell.Fold(m.Variables.Names[sym]), long.digest(v)))
		}
	}
	for sym, r := range m.Funcs {
		if r != nil && counts(Symbol(sym)) {
			lines = append(lines, fmt.Sprintf("function %+q %d", spell.Fold(m.Functions.Names[sym]), r.Params))
		}
	}
	for id, p := range m.Plans {
		if p.Routine != nil {
			lines = append(lines, fmt.Sprintf("plan %d", id))
		}
		if p.How != rules.Random {
			lines = append(lines, fmt.Sprintf("target %d %s", id, rules.TargetingNames[p.How]))
		}
	}
	for _, d := range m.Declared {
		if d.Keyword != "rule" && d.Keyword != "table" {
			lines = append(lines, fmt.Sprintf("%s %+q %+q", d.Keyword, d.Name, d.Kinds))
		}
	}
	for i, r := range m.Rules.All() {
		lines = append(lines, fmt.Sprintf("rule %d %+q %s %t", i, r.Key, r.When(), r.Off))
	}
	if len(m.Whens) > 0 {
		lines = append(lines, fmt.Sprintf("when %d", len(m.Whens)))
	}
	if len(m.Everys) > 0 {
		lines = append(lines, fmt.Sprintf("every round %d", len(m.Everys)))
	}
	slices.Sort(lines)

	hash := fnv.New64a()
	m.World.Describe(hash)
	fmt.Fprint(hash, strings.Join(lines, "\n"))
	return fmt.Sprintf("%016x", hash.Sum64())
}

// longValues holds the hashes of long texts and lists, which many variables may share.
type longValues map[rules.Value]string

func (long longValues) digest(v rules.Value) string {
	const short = 4096
	if v.Weight()+v.TextBytes() <= short {
		return digestValue(v)
	}
	if long[v] != "" {
		return long[v]
	}
	hash := fnv.New64a()
	if v.Type() != rules.ListType {
		fmt.Fprint(hash, v)
	}
	for _, item := range v.Items() {
		fmt.Fprintln(hash, long.digest(item))
	}
	long[v] = fmt.Sprintf("long %016x", hash.Sum64())
	return long[v]
}

func digestValue(v rules.Value) string {
	switch v.Type() {
	case rules.TextType:
		return fmt.Sprintf("%+q", v.Text())
	case rules.CombatantType:
		return fmt.Sprintf("combatant %d", v.ID())
	}
	return v.String()
}
