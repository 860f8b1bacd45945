package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf16"
)

const (
	discordHook = "https://discord.com/api/webhooks/1/SECRET"
	slackHook   = "https://hooks.slack.com/services/T0/B0/SECRET"
	ownHook     = "https://SECRET.example/SECRET?key=SECRET"
	link        = "https://play.example.com/?game=tanks&room=a_b"
)

// A mock stands in for the network, and answers every address itself.
type mock struct {
	*Poster
	t      *testing.T
	began  time.Time
	answer func(w http.ResponseWriter, r *http.Request, try int) error

	mu    sync.Mutex
	tries []string
	log   bytes.Buffer
}

func (m *mock) RoundTrip(r *http.Request) (*http.Response, error) {
	m.mu.Lock()
	m.tries = append(m.tries, time.Since(m.began).String())
	try := len(m.tries)
	m.mu.Unlock()
	w := httptest.NewRecorder()
	if err := m.answer(w, r, try); err != nil {
		return nil, err
	}
	return w.Result(), nil
}

func start(t *testing.T, answer func(http.ResponseWriter, *http.Request, int) error, addresses ...string) *mock {
	parsed, err := ParseAddresses(addresses)
	if err != nil {
		t.Fatal(err)
	}
	m := &mock{t: t, began: time.Now(), answer: answer}
	m.Poster = New(parsed, []string{"call", "winner"}, m, slog.New(slog.NewTextHandler(&m.log, nil)))
	go m.Run(t.Context())
	return m
}

func (m *mock) expect(tries, logged string) {
	m.t.Helper()
	<-time.After(time.Hour)
	synctest.Wait()
	if got := strings.Join(m.tries, " "); got != tries {
		m.t.Errorf("requests came at %s, want %s", got, tries)
	}
	if log := m.log.String(); !strings.Contains(log, logged) || logged == "" && log != "" || strings.Contains(strings.ToUpper(log), "SECRET") {
		m.t.Errorf("the log has %q, want %q and no address", log, logged)
	}
}

func TestEachServiceGetsItsOwnFormat(t *testing.T) {
	const (
		forDiscord = `{"allowed_mentions":{"parse":[]},"content":"a\\_b won at 17:00.\n` + link + `"}`
		forSlack   = `{"mrkdwn":false,"text":"a_b won at 17:00.\nhttps://play.example.com/?game=tanks&amp;room=a_b","unfurl_links":true}`
		forOthers  = `{"event":"winner","text":"a_b won at 17:00.","url":"` + link + `"}`
	)
	for address, want := range map[string]string{
		discordHook: forDiscord,
		"https://ptb.discordapp.com/api/v10/webhooks/1/SECRET?thread_id=2": forDiscord,
		slackHook: forSlack,
		"https://hooks.slack.com/triggers/T0/1/SECRET": forOthers,
		"https://notdiscord.com/api/webhooks/1/SECRET": forOthers,
	} {
		synctest.Test(t, func(t *testing.T) {
			m := start(t, func(_ http.ResponseWriter, r *http.Request, _ int) error {
				body, err := io.ReadAll(r.Body)
				if got := strings.ReplaceAll(string(body), `\u0026`, "&"); got != want || r.URL.String() != address || r.Method != http.MethodPost || r.Header.Get("Content-Type") != "application/json" {
					t.Errorf("%s got %s", address, got)
				}
				return err
			}, address, " "+address)
			m.Post(Message{"winner", "a_b won at 17:00.", link})
			m.Post(Message{"record", "not asked for", link})
			m.expect("0s", "")
		})
	}
}

func FuzzNoTextPingsOrFormats(f *testing.F) {
	for name := range strings.FieldsSeq("@everyone <@123> <!channel> <#C1|x> **a** _a_ ~~a~~ ||a|| `a` [a](b) # >a +a 1. http://a.io discord.gg/a :smile: ::a: 0:.a a\\ &lt; <t:1:R>") {
		f.Add(name + " won.")
	}
	f.Add("a\n# b " + strings.Repeat("<", 3000))
	live := regexp.MustCompile(`[@<][^\x{200b}]|://|\.\pL|:\pL|\n`)
	escape, formatting := regexp.MustCompile(`\\[[:punct:]]`), regexp.MustCompile("[\\\\*_~`|\\[<>#]|^([-+]|\\d+\\.) ")
	f.Fuzz(func(t *testing.T, text string) {
		for s, field := range map[service]string{discord: "content", slack: "text", generic: "text"} {
			var body map[string]any
			if err := json.Unmarshal(s.encode(Message{"call", text, "LINK"}), &body); err != nil {
				t.Fatal(err)
			}
			whole := body[field].(string)
			sent := strings.TrimSuffix(whole, "\nLINK")
			if live.MatchString(sent) || s == slack && strings.ContainsAny(sent, "<>") ||
				s == discord && (formatting.MatchString(escape.ReplaceAllString(sent, "x")) || len(utf16.Encode([]rune(whole))) > 2000) {
				t.Errorf("%s gets %q", s, sent)
			}
		}
	})
}

func TestRetriesFollowWhatTheServiceSays(t *testing.T) {
	type answer = func(http.ResponseWriter, *http.Request) error
	status := func(code int, body string, headers ...string) answer {
		return func(w http.ResponseWriter, _ *http.Request) error {
			for _, header := range headers {
				name, value, _ := strings.Cut(header, ": ")
				w.Header().Set(name, value)
			}
			w.WriteHeader(code)
			_, err := io.WriteString(w, body)
			return err
		}
	}
	unreachable := func(_ http.ResponseWriter, r *http.Request) error {
		return &net.OpError{Op: "dial", Err: &net.DNSError{Name: r.Host}}
	}
	silent := func(_ http.ResponseWriter, r *http.Request) error {
		<-r.Context().Done()
		return r.Context().Err()
	}
	// Each case posts two messages. The first few requests get the answer, and the rest succeed.
	for name, c := range map[string]struct {
		address       string
		answer        answer
		times         int
		tries, logged string
	}{
		"one a second":     {slackHook, nil, 0, "0s 1s", ""},
		"Slack's limit":    {slackHook, status(429, "", "Retry-After: 30"), 1, "0s 30s 31s", ""},
		"Discord's limit":  {discordHook, status(429, `{"retry_after": 64.57}`), 1, "0s 1m4.57s 1m5.57s", ""},
		"an empty bucket":  {discordHook, status(200, "", "X-RateLimit-Remaining: 0", "X-RateLimit-Reset-After: 2.5"), 1, "0s 2.5s", ""},
		"a date":           {ownHook, status(503, "", "Retry-After: Sat, 01 Jan 2000 00:01:00 GMT"), 1, "0s 1m0s 1m1s", ""},
		"too long a wait":  {discordHook, status(429, "", "Retry-After: 1337"), 1, "0s", "waited too long"},
		"a passing fault":  {ownHook, status(502, "SECRET"), 2, "0s 2s 6s 7s", ""},
		"unreachable":      {ownHook, unreachable, 5, "0s 2s 6s 14s 30s 1m2s", "cannot be reached"},
		"it may have come": {ownHook, silent, 1, "0s 11s", "no answer"},
		"refused":          {slackHook, status(400, "invalid_payload"), 1, "0s 1s", "status 400"},
		"deleted":          {discordHook, status(404, ""), 1, "0s", "no longer exists"},
		"archived":         {slackHook, status(410, "channel_is_archived"), 1, "0s", "no longer exists"},
		"restarting":       {ownHook, status(404, ""), 1, "0s 1s", "status 404"},
		"a redirect":       {ownHook, status(307, "", "Location: /SECRET2"), 1, "0s 1s", "status 307"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				m := start(t, func(w http.ResponseWriter, r *http.Request, try int) error {
					if try > c.times {
						return nil
					}
					return c.answer(w, r)
				}, c.address)
				m.Post(Message{Event: "call"})
				m.Post(Message{Event: "call"})
				m.expect(c.tries, c.logged)
			})
		})
	}
}

func TestASilentHookHoldsUpNothingAndAFloodIsCut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var heard []string
		began := time.Now()
		m := start(t, func(_ http.ResponseWriter, r *http.Request, _ int) error {
			if r.Host == "discord.com" {
				<-r.Context().Done()
				return context.Cause(r.Context())
			}
			var got Message
			err := json.NewDecoder(r.Body).Decode(&got)
			heard = append(heard, fmt.Sprint(got.Event, " ", time.Since(began)))
			return err
		}, discordHook, ownHook)
		for range 1000 {
			m.Post(Message{Event: "call"})
		}
		m.Post(Message{Event: "winner"})
		<-time.After(time.Hour)
		synctest.Wait()
		if got := strings.Join(heard, ", "); got != "call 0s, call 1s, call 2s, call 3s, call 4s, winner 5s" {
			t.Errorf("the other hook got %s", got)
		}
	})
}

func TestARefusedConnectionIsRetriedAndNotNamed(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	address, _ := url.Parse(closed.URL + "/SECRET")
	h := New([]*url.URL{address}, nil, &http.Transport{}, slog.New(slog.DiscardHandler)).hooks[0]
	if got := h.post(t.Context(), nil); got != (outcome{problem: "it cannot be reached", retry: true}) {
		t.Errorf("got %+v", got)
	}
}

func TestABadAddressIsNotRepeated(t *testing.T) {
	for _, bad := range []string{"", "discord.com/SECRET", "ftp://SECRET", "https://SECRET:x/", "https:///SECRET"} {
		if _, err := ParseAddresses([]string{ownHook, bad}); err == nil || !strings.Contains(err.Error(), "number 2") || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%q: %v", bad, err)
		}
	}
}

func TestPlayersCannotCrowdOutTheHostsNews(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := start(t, func(http.ResponseWriter, *http.Request, int) error { return nil }, ownHook)
		for range 20 {
			m.Post(Message{Event: "winner"})
		}
		m.PostOfficial(Message{Event: "winner"})
		<-time.After(time.Hour)
		synctest.Wait()
		if len(m.tries) != eventBurst+1 || strings.Count(m.log.String(), "past their limit") != 1 {
			t.Errorf("it posted at %v, and logged %s", m.tries, &m.log)
		}
	})
}

func TestALinkDoesNotEndInPunctuation(t *testing.T) {
	for name, want := range map[string]string{"cup-": "cup%2D", "cup__": "cup_%5F", "a-b": "a-b"} {
		for _, s := range []service{discord, slack, generic} {
			if body := string(s.encode(Message{URL: "https://play.example.com/?room=" + name})); !strings.Contains(body, "?room="+want+`"`) {
				t.Errorf("%s gets %s", s, body)
			}
		}
	}
}

func TestDeliverFailsOnlyIfAnotherTryIsSafeAndMayHelp(t *testing.T) {
	const noAnswer = 0
	for statuses, fails := range map[[2]int]bool{
		{200, 200}: false, {200, 503}: false, {noAnswer, 503}: false, {404, 400}: false, {503, 503}: true, {404, 503}: true,
	} {
		synctest.Test(t, func(t *testing.T) {
			m := start(t, func(w http.ResponseWriter, r *http.Request, _ int) error {
				status := map[string]int{discordHook: statuses[0], slackHook: statuses[1]}[r.URL.String()]
				if status == noAnswer {
					return io.EOF
				}
				w.WriteHeader(status)
				return nil
			}, discordHook, slackHook)
			for range 2 { // a hook that is gone holds up nothing
				if err := m.Deliver(t.Context(), Message{"winner", "ada won.", link}); (err != nil) != fails {
					t.Errorf("the statuses %v gave %v", statuses, err)
				}
			}
		})
	}
}
