package traveller

import (
	"slices"
	"strconv"
	"strings"

	"fray/lang/spell"
	"fray/rules"
	"fray/rules/dice"
)

// readStatBlock reads "Level 3; squad size 3; 6/6/6; armour 10; damage 4d6". Any other label is taken for an option of `squad`.
func readStatBlock(fields []rules.Field) (block rules.Block, err error) {
	var alive []int64
	var hpLabel string
	for _, field := range fields {
		word, value := spell.Standard(strings.TrimPrefix(field.Key, "squad ")), field.Value
		isBlock := word == "" || word == eachHP.Word && value.Type() == rules.TextType
		switch {
		case isBlock && alive != nil:
			return block, rules.Refuse(field.Key, "the HP block is given twice")
		case isBlock:
			hpLabel = field.Key
			if alive, err = readRuns(value); err != nil {
				return block, rules.About(field.Key, err)
			}
		case word == squadDamage.Word && value.Type() == rules.NumberType:
			block.Args = append(block.Args, rules.Arg{Word: word, Value: rules.Dice(dice.Sum{Plus: value.Int()})})
		default:
			block.Args = append(block.Args, rules.Arg{Word: word, Value: value})
		}
	}
	rank, ranked := figureOf(block.Args, levelStat)
	members, sized := figureOf(block.Args, size)
	most, ownHP := figureOf(block.Args, eachHP)
	if !ownHP {
		most = 3 + rank
	}
	switch {
	case !ranked:
		return block, rules.Refuse(rules.AboutName, "a squad's stat block needs its level, as in (Level 2; squad size 3)")
	case alive == nil && !sized:
		return block, rules.Refuse(rules.AboutName,
			"a squad's stat block needs its size or its HP, as in (Level 2; squad size 3) or (Level 2; 5/5/5)")
	case alive == nil:
		return block, nil
	case sized && members != int64(len(alive)):
		return block, rules.Refuse(hpLabel,
			"the squad size is %d, but the HP block has %s", members, spell.Plural(int64(len(alive)), "grunt"))
	case slices.Max(alive) > most:
		return block, rules.Refuse(hpLabel,
			"these grunts have at most %d HP each, not %d; for tougher ones, add `hp %[2]d`", most, slices.Max(alive))
	case !sized:
		block.Args = append(block.Args, rules.With(size.Word, int64(len(alive))))
	}
	block.Hurt = func(squad *rules.Combatant) error { return setGrunts(squad, alive) }
	return block, nil
}

func figureOf(args []rules.Arg, s *rules.Stat) (n int64, given bool) {
	for _, arg := range args {
		if arg.Word == s.Word && arg.Value.Type() == rules.NumberType {
			return arg.Value.Int(), true
		}
	}
	return 0, false
}

// readRuns reads an HP block as hpBlock writes one: "6/6/2", or "6×40/2".
func readRuns(v rules.Value) (alive []int64, err error) {
	for run := range strings.SplitSeq(v.String(), "/") {
		each, times, isRun := strings.Cut(run, "×")
		if !isRun {
			times = "1"
		}
		hp, hpErr := strconv.ParseInt(each, 10, 64)
		count, countErr := strconv.Atoi(times)
		switch {
		case hpErr != nil || countErr != nil || hp < 1 || count < 1:
			return nil, rules.Refuse("", "an HP block gives each living grunt at least 1, as in 6/6/2, and %s does not", v.Brief())
		case count > rules.MaxMembers-len(alive):
			return nil, rules.Refuse("", "too many members: the limit is 1,000,000 among all combatants")
		}
		alive = append(alive, slices.Repeat([]int64{hp}, count)...)
	}
	return alive, nil
}
