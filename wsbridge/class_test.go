package wsbridge

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/protocol"
)

func TestAClassOf60PlaysFreelyAndOneOfThemCanBeBanned(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{MaxPerIP: 64}}, func(f *fixture) {
		// Every page opens both its connections before any has spoken.
		var class, previews []*player
		for range 60 {
			f.loadPage()
			previews, class = append(previews, f.dial()), append(class, f.dial())
		}
		for i := range class {
			class[i].send("Hello", "")
			previews[i].send("Join", `"watch":true`)
		}
		var token string
		for i, p := range class {
			await[*protocol.Welcome](p)
			await[*protocol.Joined](previews[i])
			token = ask[*protocol.Welcome](p, "Hello", fmt.Sprintf(`"name":"pupil%d"`, i)).Token
		}
		f.wantVisits(120)
		for i, p := range class {
			previews[i].socket.Close()
			ask[*protocol.RoomList](p, "ListRooms", "")
			f.wantGet("/api/leaderboard", http.StatusOK, "")
			ask[*protocol.Joined](p, "Join", `"game":"snakes"`)
			for line := range 3 {
				p.wantEcho(fmt.Sprint("hi ", i, line))
			}
		}

		troll := class[59]
		if !troll.refusedFor("Say", `"text":"spam"`) || !troll.refusedFor("ListRooms", "") || !troll.refusedFor("Hello", "") {
			f.t.Error("the troll met no limit")
		}
		f.ban("pupil59")
		troll.wantBye("banned", "rude")
		f.dial().wantRefusal("Hello", `"token":"`+token+`"`, "banned")
		for i, p := range class[:59] {
			p.wantEcho(fmt.Sprint("bye ", i))
			ask[*protocol.RoomList](p, "ListRooms", "")
		}
	})
}

func (f *fixture) loadPage() {
	for _, path := range clientFiles {
		f.wantResponse(f.request(http.MethodHead, "/"+path, ""), http.StatusOK, "")
	}
}

func TestAPreviewCanOnlyWatchUntilThereIsRoom(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{MaxPerIP: 1}}, func(f *fixture) {
		first, _ := f.join("")
		preview, _ := f.join(`"watch":true`)
		f.dial().wantRefusal("Join", `"watch":true`, "too_many_connections")
		for _, fields := range []string{"", `"watch":true,"seconds":5`, `"watch":true,"name":"ada"`} {
			preview.wantRefusal("Join", fields, "too_many_connections")
		}
		preview.wantRefusal("Say", `"text":"hi"`, "too_many_connections")
		first.socket.Close()
		f.wantVisits(1)
		ask[*protocol.Joined](preview, "Join", "")
		f.join(`"watch":true`)
	})
}

func TestABotMaySendAnInputEveryTickBesideItsClass(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{MaxPerIP: 64}}, func(f *fixture) {
		var bots []*player
		for range 60 {
			bots = append(bots, f.dial())
			ask[*protocol.Welcome](bots[len(bots)-1], "Hello", "")
		}
		began := time.Now()
		for tick := range 600 {
			for _, p := range bots {
				p.send("TanksInput", fmt.Sprintf(`"seq":%d,"move_x":-1,"aim_x":-4000,"aim_y":-4000,"buttons":1`, tick+1))
			}
			<-time.After(time.Second / 50)
		}
		for _, p := range bots {
			ask[*protocol.Left](p, "Leave", "")
		}
		if late := time.Since(began) - 12*time.Second; late != 0 {
			f.t.Errorf("the inputs were read %v late", late)
		}
	})
}
