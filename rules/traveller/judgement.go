package traveller

import "fray/rules"

// Judgement is how the check went.
func (e Checked) Judgement() rules.Judgement {
	return rules.Judgement{Success: e.Effect >= 0, Roll: e.Roll, Total: e.Total, Target: e.Target}
}
