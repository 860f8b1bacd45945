package tournament

func (d *Director) remind(t *managed)                   {}
func (d *Director) tellMissed(t *managed, who []int64)  {}
func (d *Director) tellLeftOut(t *managed, who []int64) {}
func (d *Director) announceWinner(t *managed)           {}
