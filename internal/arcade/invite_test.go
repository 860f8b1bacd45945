package arcade_test

import (
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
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

func TestNoLinkEndsInWhatAChatProgramWouldCut(t *testing.T) {
	address := arcade.Address{WebURL: "https://example.com/"}
	_, link := site.Open(t, arcade.Config{Address: address}).Arrive(accounts.Arrival{Via: accounts.ViaWeb}).Invite("tanks", "a-den-")
	site.Want(t, "a room's", link, "https://example.com/?game=tanks&room=a-den%2D")
	_, link = address.TournamentInvite(accounts.Arrival{}, "cup-")
	site.Want(t, "a tournament's", link, "https://example.com/?tournament=cup%2D")
}

func TestWhatTheHostNamesWinsOverWhatThePlayerUsed(t *testing.T) {
	forwarded := accounts.Arrival{Host: "home.example", Page: "https://home.example:9000/"}
	local := accounts.Arrival{Host: "localhost", Page: "http://localhost:81/"}
	relayed := accounts.Arrival{Host: "192.0.2.1", Port: 22}
	guessed := arcade.Address{SSHHost: "home.example", SSHPort: 22, WebURL: "https://home.example:8443/", WebURLGuessed: true}
	for _, c := range []struct {
		address arcade.Address
		from    accounts.Arrival
		want    string
	}{
		{arcade.Address{SSHPort: 22, WebPort: 8080}, forwarded, "ssh home.example https://home.example:9000/"},
		{arcade.Address{SSHPort: 22, WebPort: 8080}, local, "ssh localhost http://localhost:81/"},
		{arcade.Address{SSHHost: "named", SSHPort: 22, WebPort: 8080}, local, "ssh named http://named:8080/"},
		{arcade.Address{SSHPort: 22, WebURL: "https://named/"}, forwarded, "ssh home.example https://named/"},
		{guessed, forwarded, "ssh home.example https://home.example:9000/"},
		{guessed, relayed, "ssh home.example https://home.example:8443/"},
		{arcade.Address{SSHPort: 2222, WebPort: 80, SSHRelayed: true}, relayed, "ssh 192.0.2.1 http://192.0.2.1/"},
		{arcade.Address{SSHPort: 2022, WebPort: 80}, relayed, "ssh -p 2022 192.0.2.1 http://192.0.2.1/"},
	} {
		site.Want(t, "invitation", c.address.SSHCommand(c.from)+" "+c.address.Page(c.from), c.want)
	}
}
