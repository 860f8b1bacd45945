package spec

import "slices"

// Accounts returns the ID of each account that the room names, once.
func (k *Kept) Accounts() []int64 {
	ids := append([]int64{k.Owner.ID, k.Maker}, k.Admitted...)
	for _, bar := range k.Barred {
		ids = append(ids, bar.ID)
	}
	for _, total := range k.Score {
		ids = append(ids, total.ID)
	}
	slices.Sort(ids)
	return slices.DeleteFunc(slices.Compact(ids), func(id int64) bool { return id <= 0 })
}
