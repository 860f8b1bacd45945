package arcade_test

import (
	"testing"

	"github.com/hovershell/hovershell/internal/accounts"
	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestInvitationsUseThePublicAddressOrTheOneReached(t *testing.T) {
	for address, wanted := range map[arcade.Address]string{
		{SSHPort: 2222, WebPort: 8080}: "ssh -t -p 2222 lan tanks duel http://lan:8080/?game=tanks&room=duel",
		{SSHHost: "play.example.com", SSHPort: 22, WebURL: "https://example.com/play"}: "ssh -t play.example.com tanks duel https://example.com/play/?game=tanks&room=duel",
	} {
		command, link := site.Open(t, arcade.Config{Address: address}).Arrive(accounts.Arrival{Via: accounts.ViaWeb, Host: "lan"}).Invite("tanks", "duel")
		site.Want(t, "invitation", command+" "+link, wanted)
	}
}
