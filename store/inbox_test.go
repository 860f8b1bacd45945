package store

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func (f *fixture) leave(to, from Party, m Message) {
	f.t.Helper()
	m.From = from.ID
	if m.Sent.IsZero() {
		m.Sent = time.Now()
	}
	_, err := f.AddToInbox(f.t.Context(), to.ID, m)
	check(f.t, err)
}

func expectMessages(t *testing.T, want string) func([]Message, error) {
	return func(messages []Message, err error) {
		t.Helper()
		check(t, err)
		var got []string
		for _, m := range messages {
			got = append(got, m.Name+":"+m.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFloodPushesOnlyItselfOutOfAnInbox(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ada := f.person("ada")
	f.leave(ada, f.person("friend"), Message{Text: "first"})
	f.leave(ada, Party{}, Message{Kind: "event", Text: "notice"})
	for pest := range 6 {
		from := f.person(fmt.Sprint("pest", pest+2))
		for i := range InboxPerSender + 1 {
			f.leave(ada, from, Message{Text: fmt.Sprint(i)})
		}
		if pest == 0 {
			f.expect(`SELECT count(*), min(text + 0) FROM inbox WHERE sender = `+fmt.Sprint(from.ID), "10|1")
		}
	}
	f.expect(`SELECT count(*), sum(text = 'first'), sum(text = '10') FROM inbox WHERE kind = ''`, "50|1|6")
	f.expect(`SELECT text FROM inbox WHERE kind <> ''`, "notice")
}

func TestAnInboxFollowsWhatHappensToItsSenders(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ada, senders := f.person("ada"), map[string]Party{}
	for name := range strings.FieldsSeq("renamed merged deleted banned muted ignored") {
		senders[name] = f.person("x" + name)
		f.leave(ada, senders[name], Message{Text: name})
	}
	check(t, f.Rename(ctx, senders["renamed"].ID, "bob"))
	check(t, f.Merge(ctx, senders["merged"].ID, senders["renamed"].ID))
	check(t, f.Delete(ctx, senders["deleted"].ID))
	f.impose(Sanction{Player: senders["banned"].ID})
	f.impose(Sanction{Player: senders["muted"].ID, Mute: true, Until: time.Now().Add(time.Hour)})
	check(t, f.SetIgnored(ctx, ada.ID, senders["ignored"].ID, true))
	f.leave(ada, senders["ignored"], Message{Text: "dropped"})
	f.settle()
	expectMessages(t, "bob:renamed bob:merged")(f.WaitingMessages(ctx, ada.ID))
	f.expect(`SELECT count(*) FROM inbox WHERE text IN ('deleted', 'dropped')`, "0")
	file, err := f.Export(ctx, ada.ID)
	check(t, err)
	if text := string(file); !strings.Contains(text, `{"from":"bob","kind":"message","text":"merged"`) || strings.Contains(text, "banned") {
		t.Errorf("the export is %s", text)
	}

	_, err = f.AddToInbox(ctx, senders["banned"].ID, Message{From: ada.ID, Sent: time.Now()})
	expectError(t, err, ErrNotFound, "account")
	heir := f.person("heir")
	check(t, f.Merge(ctx, ada.ID, heir.ID))
	f.expect(`SELECT DISTINCT name FROM inbox JOIN players p ON p.id = player`, "heir")
	check(t, f.Delete(ctx, heir.ID))
	f.expect(`SELECT count(*) FROM inbox`, "0")
}

func TestMessagesAreDeletedWhenTheirTimeIsUp(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ada, bob := f.person("ada"), f.person("bob")
	aged := func(text string, age time.Duration) Message {
		return Message{From: bob.ID, Text: text, Sent: time.Now().Add(-age)}
	}
	f.leave(ada, bob, aged("old", InboxLife))
	f.leave(ada, bob, aged("new", InboxLife-time.Hour))
	f.KeepLobbyChat([]Message{aged("old", LobbyChatLife), aged("new", LobbyChatLife-time.Hour)})
	expectMessages(t, "bob:new")(f.WaitingMessages(ctx, ada.ID))
	expectMessages(t, "bob:new")(f.LobbyChat(ctx))
	check(t, f.ExpireMessages(ctx))
	f.expect(`SELECT text FROM inbox UNION ALL SELECT text FROM lobby_chat`, "new", "new")
	_, err := f.admin.Exec(`UPDATE inbox SET seen = seen - ? - 1`, int(ShownAtLeast.Seconds()))
	check(t, err)
	check(t, f.ExpireMessages(ctx))
	f.expect(`SELECT count(*) FROM inbox`, "0")
}

func TestTheLobbysChatHasNoNameOfAnAccountAndNoLineOfADeletedOne(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	var lines []Message
	for name := range strings.FieldsSeq("ada gone barred") {
		lines = append(lines, Message{From: f.person(name).ID, Name: name, Text: "hi", Sent: time.Now()})
	}
	lines = append(lines, Message{Name: "guest-1", Text: "hi", Sent: time.Now()})
	check(t, f.Delete(ctx, lines[1].From))
	f.impose(Sanction{Player: lines[2].From})
	f.KeepLobbyChat(lines[:1])
	f.KeepLobbyChat(lines)
	check(t, f.Close())
	f = openFixture(t, f.dir)
	expectMessages(t, "ada:hi guest-1:hi")(f.LobbyChat(ctx))
	f.expect(`SELECT count(*), group_concat(guest, '') FROM lobby_chat`, "3|guest-1")
}
