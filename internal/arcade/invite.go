package arcade

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/namegen"
	"github.com/hovershell/hovershell/sim"
)

// An Address says how others reach the server. What the host has not named is
// taken from the way that the inviting player came.
type Address struct {
	// SSHHost and WebURL are empty unless the host has named them.
	SSHHost, WebURL  string
	SSHPort, WebPort int
	// SSHRelayed is set if a relay tells which port a terminal used, and the host
	// has named none.
	SSHRelayed bool
	// WebURLGuessed is set if WebURL has the port that the server listens on,
	// which need not be the one that players use.
	WebURLGuessed bool
}

// SSHCommand returns the command that runs the words on the server. With no
// words it opens the menu.
func (d Address) SSHCommand(from accounts.Arrival, words ...string) string {
	command := []string{"ssh"}
	if len(words) > 0 {
		command = append(command, "-t")
	}
	port := d.SSHPort
	if d.SSHRelayed {
		port = cmp.Or(from.Port, port)
	}
	if port != 22 {
		command = append(command, "-p", strconv.Itoa(port))
	}
	command = append(command, cmp.Or(d.SSHHost, from.Host, "localhost"))
	return strings.Join(append(command, words...), " ")
}

// Page returns the address of the browser client, which ends in a slash.
func (d Address) Page(from accounts.Arrival) string {
	// A friend has no use for localhost, if the server has a name.
	reached := from.Page != "" && (d.SSHHost == "" || !isLocal(from.Page))
	switch {
	case d.WebURL != "" && (!d.WebURLGuessed || !reached):
		return strings.TrimSuffix(d.WebURL, "/") + "/"
	case reached:
		return from.Page
	}
	hostPort := net.JoinHostPort(cmp.Or(d.SSHHost, from.Host, "localhost"), strconv.Itoa(d.WebPort))
	return fmt.Sprintf("http://%s/", strings.TrimSuffix(hostPort, ":80"))
}

func isLocal(page string) bool {
	parsed, err := url.Parse(page)
	return err != nil || parsed.Hostname() == "localhost" || net.ParseIP(parsed.Hostname()).IsLoopback()
}

// Invite returns the command and the link that bring a friend to a room, and ask for some settings.
func (v *Visit) Invite(game, name string, settings ...options.Setting) (command, link string) {
	address, from := v.Arcade.Address, v.Arrival()
	words, query := []string{game, name}, []string{url.Values{"game": {game}, "room": {name}}.Encode()}
	for _, s := range settings {
		words, query = append(words, "--"+s.Name, s.Value), append(query, url.Values{s.Name: {s.Value}}.Encode())
	}
	return address.SSHCommand(from, words...), address.Page(from) + "?" + escapeEnd(strings.Join(query, "&"))
}

// InviteAhead is Invite for a room that is still to be made. If the name turns out
// to be taken, the command leaves that room as it is, as every link does.
func (v *Visit) InviteAhead(game, name string, settings ...options.Setting) (command, link string) {
	command, link = v.Invite(game, name, settings...)
	return command + " --if-new", link
}

// escapeEnd escapes punctuation at the end of a query, which chat programs would take for the sentence's.
func escapeEnd(query string) string {
	if last := len(query) - 1; strings.LastIndexAny(query, "-_.~") == last && last >= 0 {
		return fmt.Sprintf("%s%%%02X", query[:last], query[last])
	}
	return query
}

// InviteBeside is Invite for someone in a room. In a public one it also names the
// options, in case the room has closed, and the inviter's side. In a tournament's it
// leads to watching the tournament, and in a solo run to racing the inviter's ghost.
func (v *Visit) InviteBeside(info room.Info, seat sim.Seat) (command, link string) {
	address, from := v.Arcade.Address, v.Arrival()
	if info.Tournament != "" {
		_, link = address.TournamentInvite(from, info.Tournament)
		return address.SSHCommand(from, "tournament", "watch", info.Tournament), link + "&watch"
	}
	if person := v.Person(); room.IsSoloName(info.Name) && info.Mode.HasBoard() && seat != sim.Nobody && !person.Guest() {
		run := spec.Options{Game: info.Game.Name, Mode: info.Mode.Name}
		if info.Mode.Records {
			run.Map = info.Map
		}
		return address.Run(from, run, person.Name)
	}
	var settings []options.Setting
	if info.Listed && !info.Permanent {
		settings = options.Changed(info.Options, info.Game)
	}
	if side := spec.SideNames[info.Mode.Team(seat)]; info.Listed && side != "" {
		settings = append(settings, options.Setting{Name: "side", Value: side})
	}
	return v.Invite(info.Game.Name, info.Name, settings...)
}

// ProposeRoom returns a name for a private room that is hard to guess.
func ProposeRoom() string { return namegen.Pair() + "-" + strings.ToLower(namegen.Code(6)) }

// Command returns the ssh command that prints the answer to some words, which needs no terminal.
func (v *Visit) Command(words string) string {
	return v.Arcade.Address.SSHCommand(v.Arrival()) + " " + words
}
