package wire

import (
	"reflect"

	"github.com/hovershell/hovershell/internal/play/snapshot"
	"github.com/hovershell/hovershell/internal/play/spec"
)

var (
	// TradeKeys gives a node the caller's sealing keys, by their IDs, and is answered with all that it has.
	TradeKeys = endpoint[map[string][]byte, map[string][]byte]("trade-keys")
	// AccountNames asks the home what accounts are shown as.
	AccountNames = endpoint[[]int64, spec.Names]("account-names")
)

func init() { declare("sealed", reflect.TypeFor[snapshot.Personal]()) }
