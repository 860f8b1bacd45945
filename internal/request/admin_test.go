package request_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
)

// lineFor returns a command with a fitting word for each that it needs.
func lineFor(row *request.Row) string {
	fitting := map[string]string{"NAME": "victim", "NAME|ADDRESS": "victim", "NUMBER": "1", "ROOM": "den", "QUERY": "select 1"}
	words := []string{row.Name}
	for _, arg := range row.Args {
		if word, known := fitting[strings.TrimSuffix(arg, "...")]; known {
			words = append(words, word)
		} else if !strings.HasPrefix(arg, "[") {
			words = append(words, "other")
		}
	}
	return strings.Join(words, " ")
}

// checkChatRefusal allows for the names that mean a command of everyone's, or of a room's, to someone who is no admin.
func checkChatRefusal(t *testing.T, row *request.Row, code, answer string) {
	t.Helper()
	shadowed := slices.ContainsFunc(request.ChatCommands(), func(other *request.Row) bool {
		return other.Name == row.Name && (other.Who != request.Admin || other.InRoom)
	})
	switch {
	case row.InRoom && code == "not_owner", !row.InRoom && code == "not_admin":
	case row.IsScreen() && code == "bad_command":
	case shadowed && !row.InRoom && code == "bad_command":
	case shadowed && row.Name == "who" && code == "" && strings.Contains(answer, "victim") && !strings.Contains(answer, "ADDRESS"):
	default:
		t.Errorf("/%s was answered with %q: %s", lineFor(row), code, answer)
	}
}

func TestEveryAdminRequestIsRefusedInATerminalsChatAndOnThePage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		victim := p.Player("victim")
		for own, v := range map[string]*arcade.Visit{"players": p.Player("ada"), "strangers": p.Arrive(site.Keyless())} {
			for _, row := range request.AdminRows() {
				<-time.After(time.Second)
				v.Leave()
				if row.InRoom { // even its owner may not
					site.Must(t, v.Join(room.Request{Room: own}))
				}
				v.Poll(nil)
				err := p.Say(v, "/"+lineFor(row))
				events, _, _ := v.Poll(nil)
				var answer string
				for _, e := range events {
					answer += e.Text
				}
				checkChatRefusal(t, row, refusal.Code(err), answer)

				_, err = request.RunAsAdmin(t.Context(), p.Arcade, accounts.Caller{Arrival: v.Arrival()}, row.Name, strings.Fields(lineFor(row))[1:], nil)
				site.Refused(t, err, "not_admin", "")
			}
		}
		site.Must(t, p.Say(victim, "still here"))
		site.Must(t, p.Store.Flush(t.Context()))
		site.Want(t, "lines in the admins' log", p.Count(`SELECT count(*) FROM admin_log`), 0)
	})
}

func TestEveryAdminRequestIsRefusedOverSSHAndWebSocket(t *testing.T) {
	need.FullRun(t, need.Clock)
	boss, keys := terminal.NewKey(t), filepath.Join(t.TempDir(), "admins")
	site.Must(t, os.WriteFile(keys, []byte(boss.Authorized()), 0o600))
	// Each row has a connection of its own, since a player's lines have a budget.
	h := host.Start(t, "--admin-keys", keys, "--max-per-ip", "0")
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	connect := func(name string) *client.Client {
		conn, err := client.Dial(ctx, h.WebSocket(), client.Options{})
		site.Must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		site.Must(t, site.Err(conn.Ask(ctx, protocol.ActionHello, &protocol.Hello{Name: name}, nil)))
		return conn
	}
	ask := func(conn *client.Client, action protocol.Action, message proto.Message) (code, text string) {
		answer, err := conn.Ask(ctx, action, message, nil)
		if refused, ok := errors.AsType[*client.Error](err); ok {
			return refused.Code, refused.Message
		}
		site.Must(t, err)
		notice, _ := answer.(*protocol.Notice)
		return "", notice.GetText()
	}
	victim, player := connect("victim"), terminal.SSH{Addr: h.SSH, Key: terminal.NewKey(t)}
	code, err := connect("ada").Ask(ctx, protocol.ActionNewLinkCode, nil, nil)
	site.Must(t, err)
	site.Want(t, "the exit code of link", player.Run(t, "link", code.(*protocol.LinkCode).Code).Code, 0)

	rows := request.AdminRows()
	if len(rows) < 20 {
		t.Fatalf("the table has only %d requests for admins", len(rows))
	}
	for i, row := range rows {
		for _, caller := range []terminal.SSH{player, {Addr: h.SSH}} {
			if row.On&request.SSH == 0 {
				continue
			}
			if r := caller.Run(t, lineFor(row)); r.Code != 1 || r.Stdout != "" || !strings.Contains(r.Stderr, "Only an admin key") {
				t.Errorf("%s gave %+v", lineFor(row), r)
			}
		}
		suffix := string(rune('a'+i/26)) + string(rune('a'+i%26))
		for own, name := range map[string]string{"players-" + suffix: "player-" + suffix, "strangers-" + suffix: ""} {
			conn := connect(name)
			if row.InRoom {
				site.Must(t, site.Err(conn.Ask(ctx, protocol.ActionJoin, &protocol.Join{Room: own}, nil)))
				code, _ := ask(conn, protocol.ActionOrderRoom, &protocol.OrderRoom{Order: row.Name})
				site.Want(t, "the answer to the order "+row.Name, code, "not_owner")
			}
			if row.Action.New != nil {
				code, _ := ask(conn, row.Action, nil)
				site.Want(t, "the answer to "+row.Action.Name, code, "not_admin")
			}
			code, text := ask(conn, protocol.ActionSay, &protocol.Say{Text: "/" + lineFor(row)})
			checkChatRefusal(t, row, code, text)
			site.Must(t, conn.Close())
		}
		site.Must(t, site.Err(victim.Ask(ctx, protocol.ActionListRooms, nil, nil))) // which also answers its pings
	}
	site.Must(t, site.Err(victim.Ask(ctx, protocol.ActionSay, &protocol.Say{Text: "still here"}, nil)))
	site.Want(t, "the admin's exit code", terminal.SSH{Addr: h.SSH, Key: boss}.Run(t, "bans").Code, 0)
	h.Stop()
	site.Want(t, "lines in the log besides the admin's", h.Count(`SELECT count(*) FROM admin_log WHERE action <> 'bans'`), 0)
}

func TestEveryAdminCommandWorksInChatAndIsLogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		boss, ada := p.Player("boss"), p.Player("ada")
		for _, row := range request.AdminRows() {
			<-time.After(time.Hour) // which refills every budget
			if row.IsScreen() {
				site.Must(t, site.Err(request.Parse(t.Context(), p.Arcade, accounts.Caller{Arrival: boss.Arrival()}, "boss", row.Name)))
				continue
			}
			line := lineFor(row)
			boss.Leave()
			switch {
			case row.InRoom:
				site.Must(t, boss.Join(room.Request{Room: "hall"}))
			case row.Name == "unban":
			case row.Name == "rename":
				p.Player("victim")
			case row.Name == "delete":
				line = "delete other"
			case row.Name == "reports show":
				site.Must(t, p.Say(ada, "/report boss bossy"))
			case row.Name == "remove":
				site.Must(t, p.Say(ada, "oops"))
				line = "remove " + p.Hub.LobbyChat()[0].Line
			case strings.Contains(line, "victim"):
				p.Player("victim")
			}
			if err := p.Say(boss, "/"+line); err != nil {
				t.Errorf("/%s: %v", line, err)
			}
		}
		site.Must(t, p.Store.Flush(t.Context()))
		for _, row := range request.AdminRows() {
			action := map[bool]string{true: "room "}[row.InRoom] + row.Name
			site.Want(t, "lines for "+action, p.Count(`SELECT count(*) FROM admin_actions WHERE admin LIKE '%SHA256:boss' AND action = '`+action+`'`), 1)
		}
	})
}

func TestAnAdminsOrdersInARoomAreLoggedAndAnOwnersAreNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada, bob, boss := p.Player("ada"), p.Player("bob"), p.Player("boss")
		for _, v := range []*arcade.Visit{ada, bob, boss} {
			site.Must(t, v.Join(room.Request{Room: "den"}))
		}
		site.Must(t, p.Say(ada, "/lock"))
		for _, line := range []string{"/unlock now", "/set seats 4", "/kick BOB"} {
			site.Must(t, p.Say(boss, line))
		}
		site.Refused(t, p.Say(boss, "/set seats 99"), "bad_option", "")
		logged := func() (details []string) {
			lines, err := p.Boss().Log(t.Context(), true)
			site.Must(t, err)
			for _, line := range slices.Backward(lines) {
				details = append(details, line.Detail)
			}
			return details
		}
		site.Want(t, "the log", strings.Join(logged(), " "), "Ordered /unlock in room den. Ordered /set seats 4 in room den. Ordered /kick bob in room den.")
		site.Must(t, site.Err(p.Boss().Delete(t.Context(), "bob")))
		site.Want(t, "names of the deleted", strings.Count(strings.Join(logged(), " "), "bob"), 0)
	})
}

func TestTheMOTDKeepsTheLineBreaksOfACommandLine(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	boss := accounts.Caller{Arrival: site.ByKey("boss")}
	const want = "Cup on Friday.\n\nBe kind --always"
	check := func(how string) {
		t.Helper()
		text, _ := p.Moderator.MOTD()
		site.Want(t, how, text, want)
		site.Must(t, site.Err(p.Boss().ResetMOTD(t.Context())))
	}
	for _, line := range []string{"motd " + want, "motd --json \"" + want + "\"", `motd Cup on Friday.\n\nBe kind --always`, "motd Cup on 'Friday.'\r\n\r\nBe\tkind\x1b[2J --always\n"} {
		call, err := request.Parse(t.Context(), p.Arcade, boss, "", line)
		site.Must(t, err)
		site.Must(t, site.Err(call.Run()))
		check(line)
	}
	site.Must(t, site.Err(request.RunAsAdmin(t.Context(), p.Arcade, boss, "motd", []string{want}, map[string]string{"clear": ""})))
	check("the page")
	site.Must(t, p.Say(p.Player("boss"), `/motd Cup on Friday.\n\nBe kind --always`))
	check("the chat")
}
