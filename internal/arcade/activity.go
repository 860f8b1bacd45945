package arcade

import (
	"context"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/people/stats"
)

const (
	// headlinesLife is how long one reading of the database serves every home screen. If
	// the next one fails, it is shown until headlinesExpiry, since a name in it may have to go.
	headlinesLife, headlinesExpiry = 2 * time.Second, 10 * time.Second
	// headlinesWait is how long the visitor who starts a reading waits for it.
	headlinesWait = 200 * time.Millisecond
)

// Activity is the life of a server, as anyone may see it.
type Activity struct {
	Visitors []stats.Visitor
	// Chat is the lobby's, with the newest last.
	Chat []stats.Headline
	// Events are about their organisers, and have the one to show first.
	Events []stats.Headline
	Lately []stats.Headline
}

type recentActivity struct {
	mu           sync.Mutex
	value        Activity
	listed, read time.Time
	// asked is when the last reading began.
	asked   time.Time
	reading bool
}

// RecentActivity is for screens that refresh by themselves, so a slow database does not
// hold it up. It may be a moment old, and the caller must not change it.
func (a *Arcade) RecentActivity() Activity {
	select {
	case <-a.readHeadlines():
	case <-time.After(headlinesWait):
	}
	r := &a.activity
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.listed) >= lobbyLife {
		r.listed, r.value.Visitors, r.value.Chat = time.Now(), a.Reports.Visitors(), a.chatHeadlines()
	}
	if time.Since(r.read) >= headlinesExpiry {
		r.value.Events, r.value.Lately = nil, nil
	}
	return r.value
}

// readHeadlines starts a reading if one is due. The channel is closed when there is none of the caller's to wait for.
func (a *Arcade) readHeadlines() <-chan struct{} {
	r, done := &a.activity, make(chan struct{})
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reading || time.Since(r.asked) < headlinesLife {
		close(done)
		return done
	}
	r.reading, r.asked = true, time.Now()
	go func() {
		defer close(done)
		ctx, cancel := context.WithTimeout(context.Background(), headlinesLife)
		defer cancel()
		lately, err := a.Reports.Lately(ctx, RaceAction)
		events := a.eventHeadlines(ctx)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.reading = false
		if err == nil {
			r.read, r.value.Lately, r.value.Events = time.Now(), lately, events
		}
	}()
	return done
}

func (a *Arcade) chatHeadlines() (lines []stats.Headline) {
	for _, said := range a.Hub.LobbyChat() {
		lines = append(lines, stats.Headline{Text: said.From.Label() + ": " + said.Text, About: said.From.ID, Time: said.Time})
	}
	return lines
}

func (a *Arcade) eventHeadlines(ctx context.Context) (lines []stats.Headline) {
	for _, e := range a.Tournaments.NextEvents(ctx) {
		// The director may take a minute to learn of a mute.
		if !a.People.RecordByID(e.Organiser).Mute().InForce() {
			lines = append(lines, stats.Headline{Text: e.Line(), About: e.Organiser, Action: notices.Action{Label: "open", Tournament: e.Name}})
		}
	}
	return lines
}

// MOTD returns the message of the day.
func (v *Visit) MOTD() string {
	text, _ := v.Arcade.Moderator.MOTD()
	return text
}
