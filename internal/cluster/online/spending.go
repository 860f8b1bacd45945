package online

import (
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
)

// maxSpendings keeps an order below the largest message that NATS takes.
const maxSpendings = 500

// spendings are by the person's ID.
type spendings = map[int64]limits.Spending

// shareSpending makes an account's limits follow it from node to node.
func (p *Peers) shareSpending(directory *accounts.Directory) {
	batch := spendings{}
	for _, record := range p.allRecords() {
		// No other node needs the usage of someone who is only here, until they go there or leave.
		if record.Guest() || len(directory.Connections(record.ID)) > 0 && len(p.NodesOf(record.ID)) == 0 {
			continue
		}
		if spent := record.Usage.TakeUnshared(); spent != nil {
			batch[record.ID] = spent
		}
		if len(batch) == maxSpendings {
			give(p.orders, wire.Charge, batch)
			clear(batch)
		}
	}
	if len(batch) > 0 {
		give(p.orders, wire.Charge, batch)
	}
}

func charge(directory *accounts.Directory, batch spendings) {
	for id, spent := range batch {
		directory.RecordByID(id).Usage.Charge(spent)
	}
}
