// Hovershell hosts real-time games for SSH and browser players.
package main

import (
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

func main() {
	server.New(tanks.Game(), snakes.Game()).Main()
}
