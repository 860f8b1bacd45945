package webhook

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/text/plaintext"
)

// A Message is one piece of news. Text is a plain sentence, with names as players wrote them.
type Message struct {
	Event string `json:"event"`
	Text  string `json:"text"`
	URL   string `json:"url"`
}

// A service says how a hook is spoken to.
type service string

const (
	discord service = "discord"
	slack   service = "slack"
	generic service = "json"
)

func serviceAt(address *url.URL) service {
	host := strings.ToLower(address.Hostname())
	within := func(domain string) bool { return host == domain || strings.HasSuffix(host, "."+domain) }
	switch {
	case slices.ContainsFunc([]string{"discord.com", "discordapp.com"}, within):
		return discord
	// The other paths start workflows, which take any fields.
	case slices.ContainsFunc([]string{"slack.com", "slack-gov.com"}, within) && strings.HasPrefix(address.Path, "/services/"):
		return slack
	}
	return generic
}

// maxText leaves room for escapes and a link in Discord's 2,000 characters, the lowest limit.
const maxText = 400

var (
	// active matches the start of a mention or of a domain's ending.
	active = regexp.MustCompile(`([@<])|(\.)(\pL)`)
	// colons match alone unless they are in a time or end a phrase. Then they may start a link or an emoji's name.
	colons = regexp.MustCompile(`\d:\d\d\b|: ?`)
	// markdown matches what Discord takes for formatting, anywhere or at the start of a line.
	markdown    = regexp.MustCompile("[\\\\*_~`|\\[\\]<>#]|^[-+]")
	listNumber  = regexp.MustCompile(`^(\d+)([.)] )`)
	slackEscape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
)

// inert splits mentions, links and emoji with a zero-width space. No service has a switch for all of them, and an unknown one may have none.
func inert(text string) string {
	return colons.ReplaceAllStringFunc(active.ReplaceAllString(text, "$1$2\u200b$3"), func(match string) string {
		if match == ":" {
			return ":\u200b"
		}
		return match
	})
}

// wholeLink escapes punctuation at the end of a link's query, which a chat program would take for the sentence's.
func wholeLink(link string) string {
	if last := len(link) - 1; strings.Contains(link, "?") && strings.ContainsAny(link[last:], "-_.~") {
		return fmt.Sprintf("%s%%%X", link[:last], link[last])
	}
	return link
}

func (s service) encode(m Message) []byte {
	text := []rune(plaintext.Clean(m.Text))
	m.Text = inert(string(text[:min(len(text), maxText)]))
	m.URL = wholeLink(m.URL)
	var body any = m
	switch s {
	case discord:
		escaped := listNumber.ReplaceAllString(markdown.ReplaceAllString(m.Text, `\$0`), `$1\$2`)
		body = map[string]any{"content": escaped + "\n" + m.URL, "allowed_mentions": map[string]any{"parse": []string{}}}
	case slack:
		body = map[string]any{"text": slackEscape.Replace(m.Text + "\n" + m.URL), "mrkdwn": false, "unfurl_links": true}
	}
	data, _ := json.Marshal(body) // plain values
	return data
}
