package roguetrader

import "fray/rules"

// Judgement is how the test went.
func (e Tested) Judgement() rules.Judgement {
	j := rules.Judgement{Success: e.Success, Roll: e.Roll, Target: e.Target}
	if e.Roll != nil {
		j.Total = e.Roll.Total
	}
	return j
}

// Judgement is how the pool went.
func (e Pooled) Judgement() rules.Judgement {
	return rules.Judgement{Success: e.Hits > 0, Pool: true, Hits: e.Hits}
}

// Judgement is how the pool went.
func (e CalledOut) Judgement() rules.Judgement {
	return rules.Judgement{Success: e.Hits > 0, Pool: true, Hits: e.Hits}
}
