package tanks

import (
	"testing"

	"github.com/hovershell/hovershell/sim/simtest"
)

func TestConformance(t *testing.T) { simtest.Run(t, Game()) }
