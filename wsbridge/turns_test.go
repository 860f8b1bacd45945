package wsbridge

import (
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/internal/test/wstest"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

func inParlour(t *testing.T, mode string, test func(f *fixture, ada, bob *player, turn *protocol.Question)) {
	game, _ := parlour.Game()
	onFakeClock(t, setup{games: []sim.Game{game}}, func(f *fixture) {
		ada, _ := f.join(`"name":"ada","room":"den","bots":"off","seats":2,"mode":"` + mode + `"`)
		bob, _ := f.join(`"name":"bob","room":"den"`)
		test(f, ada, bob, ada.awaitQuestion())
	})
}

func (p *player) awaitQuestion() *protocol.Question {
	p.t.Helper()
	return awaitWhere(p, func(s *protocol.State) bool { return s.Question != nil }).Question
}

func TestAWaitingGameSendsOnlyTheHeartbeat(t *testing.T) {
	for _, mode := range []string{"calm", "timed"} {
		inParlour(t, mode, func(f *fixture, ada, bob *player, _ *protocol.Question) {
			awaitWhere(bob, func(s *protocol.State) bool { return s.Phase == "playing" && s.Still })
			time.Sleep(parlour.Limit - time.Second)
			ada.send("Say", `"text":"hm"`)
			for _, p := range []*player{ada, bob} {
				pings := 0
				for message, _ := p.next(); p.last.Action.Name != "Said"; message, _ = p.next() {
					pings++
					if p.last.Action.Name != "Ping" || pings > 2 {
						f.t.Fatalf("%s: while waiting came %T %v", mode, message, message)
					}
				}
			}
		})
	}
}

func TestAnswersAreCheckedAndAMutedPlayerCanOnlyChoose(t *testing.T) {
	inParlour(t, "calm", func(f *fixture, ada, bob *player, turn *protocol.Question) {
		id := fmt.Sprintf(`"question":%d`, turn.Id)
		bob.wantRefusal("Answer", id, "not_asked")
		ada.wantRefusal("Answer", id+`,"choice":4294967295`, "bad_answer")

		admin, err := f.arcade.Moderator.Admin(accounts.Caller{Arrival: accounts.Arrival{Key: adminKey}})
		must(f.t, err)
		_, err = admin.Mute(f.t.Context(), moderation.Order{Target: "ada"})
		must(f.t, err)
		ada.send("Answer", id+`,"choice":1`)
		typed := awaitWhere(ada, func(s *protocol.State) bool { return s.Question.GetText() == "Say what?" }).Question
		ada.wantRefusal("Answer", fmt.Sprintf(`"question":%d,"line":"rude"`, typed.Id), "muted")
	})
}

func TestAnUnorderedLinkGetsItsFirstStillStateAgain(t *testing.T) {
	game, _ := parlour.Game()
	f := start(t, setup{Config: Config{RTC: wstest.ListenUDP(t)}, games: []sim.Game{game}})
	ada, _ := f.dialRTC()
	ada.send("Join", `"name":"ada","room":"den","bots":"off"`)
	for range unorderedRepeats {
		awaitWhere(ada, func(s *protocol.State) bool { return s.Still })
	}
}
