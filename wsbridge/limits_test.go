package wsbridge

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/protocol"
)

func TestBadPacketsGetAnErrorAndTheConnectionStays(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		p := f.dial()
		p.wantRefusal("TanksInput", "", "not_joined")
		ask[*protocol.Joined](p, "Join", "")
		padded := func(size int) string { return `{"action":"Error"}` + strings.Repeat(" ", size-18) }
		for packet, cause := range map[string]string{
			"":                                 "length",
			"hello":                            "flag",
			`{"action":`:                       "JSON",
			`{"action":"Dance"}`:               "Dance",
			`{"action":"Say","text":5}`:        "Say",
			`{"action":"TanksState"}`:          "Only the server",
			"\x7E\x12\x41\x00\x02\x00\x00\x00": "version",
			"\x7E\x0A\x41\x00\x02\x00\x00\x09": "length",
			padded(8192):                       "Only the server",
			padded(8193):                       "8 KiB",
			padded(200_000):                    "8 KiB",
		} {
			p.Send(packet)
			p.wantError("bad_message", cause)
		}
		p.wantEcho("still here")

		p.Send(padded(2 << 20))
		p.wantError("bad_message", "8 KiB")
		f.wantVisits(0)
	})
}

func TestFloodIsToldTheLimit(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		p, _ := f.join("")
		for range 1500 {
			p.send("TanksInput", "")
		}
		p.wantError("rate_limited", "200 a second")
		time.Sleep(20 * time.Second)
		for range 40 {
			ask[*protocol.RoomList](p, "ListRooms", "")
		}
		p.wantRefusal("ListRooms", "", "rate_limited")
		p.wantEcho("still here")
	})
}

func TestSilenceBeforeJoinEndsAfter30Seconds(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		began, p := time.Now(), f.dial()
		p.wantError("timeout", "30 s")
		p.wantHangUp()
		if took := time.Since(began); took != 30*time.Second {
			f.t.Errorf("it took %v", took)
		}
	})
}

func TestQuietClientThatIgnoresPingStaysConnected(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		p := f.dial()
		ask[*protocol.Welcome](p, "Hello", "")
		for range 40 {
			began := time.Now()
			await[*protocol.Ping](p)
			if time.Since(began) > 20*time.Second {
				f.t.Fatalf("no Ping for %v", time.Since(began))
			}
		}
		p.wantEcho("still here")
	})
}

func TestPongGivesTheLatency(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		p, _ := f.join(`"name":"ada"`)
		stamp := await[*protocol.Ping](p).Time
		time.Sleep(40 * time.Millisecond)
		p.send("Pong", `"time":"1"`)
		time.Sleep(40 * time.Millisecond)
		p.send("Pong", `"time":"`+stamp+`"`)
		p.awaitScore("ada", func(score *protocol.Score) bool { return score.Latency == 80 })

		await[*protocol.Ping](p)
		time.Sleep(25 * time.Millisecond)
		p.send("Pong", "")
		p.awaitScore("ada", func(score *protocol.Score) bool { return score.Latency == 25 })
	})
}

func TestUnresponsiveClientIsDroppedAndNobodyElseNotices(t *testing.T) {
	for name, fail := range map[string]func(*player){
		"stops reading":   func(p *player) { p.socket.StopReading() },
		"answers wrongly": func(p *player) { p.socket.Mishear() },
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, setup{}, func(f *fixture) {
				bob, _ := f.join(`"game":"snakes"`)
				ada, _ := f.join(`"game":"snakes","name":"ada"`)
				synctest.Wait()
				fail(ada)
				began, tick := time.Now(), await[*protocol.State](bob).Tick
				for len(f.arcade.People.Everyone()) == 2 && time.Since(began) < time.Minute {
					tick++
					if await[*protocol.State](bob).Tick != tick {
						f.t.Fatalf("tick %d was missed", tick)
					}
				}
				if took := time.Since(began); took < 44*time.Second || took > 46*time.Second {
					f.t.Errorf("it took %v", took)
				}
				bob.awaitScore("ada", func(score *protocol.Score) bool { return score.Away })
			})
		})
	}
}

func TestFullServerSaysSo(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{MaxPlayers: 1}}, func(f *fixture) {
		first, _ := f.join("")
		p := f.dial()
		p.wantRefusal("Join", `"name":"ada"`, "server_full")
		first.socket.Close()
		f.wantVisits(0)
		ask[*protocol.Joined](p, "Join", `"name":"ada"`)
	})
}

func TestRelayHasPlacesOfItsOwn(t *testing.T) {
	onFakeClock(t, setup{Config: Config{ChatRelay: true}, rules: arcade.Config{MaxPlayers: 1}}, func(f *fixture) {
		first := f.server.Dial(f.t, "/chat", home, nil)
		f.wantGet("/chat", http.StatusServiceUnavailable, "The chat relay is full")
		f.join("")
		first.Close()
		f.wantVisits(1)
		f.server.Dial(f.t, "/chat", home, nil)
	})
}

func TestAddressLimitFollowsTrustedProxies(t *testing.T) {
	proxies := []netip.Prefix{netip.MustParsePrefix("10.0.0.1/32")}
	onFakeClock(t, setup{Config: Config{TrustedProxies: proxies}, rules: arcade.Config{MaxPerIP: 1}}, func(f *fixture) {
		first, _ := f.join("")
		forwarded := func(address string) http.Header { return http.Header{"X-Forwarded-For": {address}} }
		ask[*protocol.Welcome](f.dialFrom("10.0.0.1", forwarded("192.0.2.2")), "Hello", "")

		silent := f.dialFrom(home, forwarded("192.0.2.3"))
		silent.wantError("too_many_connections", "1 at once")
		silent.wantBye("too_many_connections", "1 at once")
		binary := f.dialFrom("10.0.0.1", forwarded(home))
		must(f.t, binary.socket.WriteMessage(websocket.BinaryMessage, []byte("\x7E\x0A\x81\x00\x01\x00\x00\x00")))
		binary.wantError("too_many_connections", "")
		if binary.last.Encoding != protocol.Protobuf {
			f.t.Errorf("the refusal came in %v", binary.last.Encoding)
		}

		first.socket.Close()
		f.wantVisits(1)
		f.join("")
	})
}

func TestShutdownTellsEveryoneAndWaitsForNobody(t *testing.T) {
	onFakeClock(t, setup{Config: Config{ChatRelay: true}}, func(f *fixture) {
		playing, _ := f.join("")
		stuck, _ := f.join("")
		stuck.socket.StopReading()
		unknown, chat := f.dial(), f.server.Dial(f.t, "/chat", home, nil)
		chat.Send(`{"LobbyId":"a","MessageContent":"hi"}`)
		if got, _ := chat.Next(); string(got.Data) != "hi" {
			f.t.Errorf("the relay sent %q", got.Data)
		}
		time.Sleep(time.Second)

		began := time.Now()
		f.shutDown()
		if time.Since(began) > 3*time.Second {
			f.t.Errorf("it took %v", time.Since(began))
		}
		playing.wantBye("shutdown", "Back soon.")
		unknown.wantBye("shutdown", "shutting down")
		f.dial().wantHangUp()
		if _, open := chat.Next(); open {
			f.t.Error("the relay is still open")
		}
	})
}
