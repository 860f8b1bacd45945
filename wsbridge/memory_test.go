package wsbridge

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/transport/quota"
	"github.com/hovershell/hovershell/protocol"
)

// An unread response takes no byte until its request ends.
type unread struct {
	*httptest.ResponseRecorder
	ctx context.Context
}

func (u unread) Write([]byte) (int, error) {
	<-u.ctx.Done()
	return 0, u.ctx.Err()
}

func (f *fixture) neverRead(ctx context.Context, target string) {
	go f.ServeHTTP(unread{httptest.NewRecorder(), ctx}, httptest.NewRequestWithContext(ctx, http.MethodGet, target, nil))
	synctest.Wait()
}

func TestViewersAndDownloadsShareAReplayWithinTheirAddressesMemory(t *testing.T) {
	pool := &quota.Pool{Total: 1 << 20, Share: 1, What: "replays"} // so one at a time
	onFakeClock(t, setup{rules: arcade.Config{Answers: pool}}, func(f *fixture) {
		t := f.t
		ada, _ := f.join(`"name":"ada","room":"den","seconds":20`)
		first := awaitWhere(ada, inResults).Replay
		ask[*protocol.Joined](ada, "Join", `"room":"nook","seconds":20`)
		second := awaitWhere(ada, func(s *protocol.State) bool { return inResults(s) && s.Replay != first }).Replay
		time.Sleep(time.Second)
		stored, err := f.arcade.Replays.Get(t.Context(), first)
		must(t, err)
		wantUsed := func(bytes int64) {
			t.Helper()
			synctest.Wait()
			if pool.Used() != bytes {
				t.Fatalf("%d bytes are in use, want %d", pool.Used(), bytes)
			}
		}

		downloads, hangUp := context.WithCancel(t.Context())
		for range 64 {
			f.neverRead(downloads, "/api/replays/"+first)
		}
		ask[*protocol.Joined](ada, "Join", `"replay":"`+first+`"`)
		wantUsed(stored.Size())
		f.wantGet("/api/replays/"+second, http.StatusTooManyRequests, "its share of the memory for replays")
		_, release, err := f.arcade.OpenReplay(t.Context(), site.Away, limits.Payer{}, second)
		must(t, err)
		release()

		ask[*protocol.Welcome](ada, "Rename", `"name":"grace"`)
		request, response := httptest.NewRequestWithContext(downloads, http.MethodGet, "/api/replays/"+first, nil), httptest.NewRecorder()
		f.ServeHTTP(response, request)
		got, err := recording.Read(response.Body)
		if err != nil || !slices.ContainsFunc(got.Players, func(p recording.Player) bool { return p.Name == "grace" }) {
			t.Errorf("a replay that was open before a rename is served as %+v, %v", got, err)
		}

		hangUp()
		wantUsed(stored.Size())
		ask[*protocol.Left](ada, "Leave", "")
		wantUsed(0)
		ask[*protocol.Joined](ada, "Join", `"replay":"`+second+`"`)
		ask[*protocol.Joined](ada, "Join", `"game":"snakes"`)
		wantUsed(0)
	})
}

func TestAListOfRoomsHasOnlyTheFullest(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		for number := range 101 {
			f.join(fmt.Sprintf(`"game":"snakes","bots":"off","seconds":%d`, 100+number))
		}
		ada, _ := f.join(`"name":"ada","room":"den"`)
		if list := ask[*protocol.RoomList](ada, "ListRooms", ""); len(list.Rooms) != 100 || len(f.arcade.Reports.Rooms()) != 101 {
			t.Errorf("%d of %d rooms are listed", len(list.Rooms), len(f.arcade.Reports.Rooms()))
		}
	})
}
