package server

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/server/internal/webhook"
)

type webhookFlags struct {
	Webhook       []string `placeholder:"URL" help:"Post news to these addresses: Discord's, Slack's, or any that takes JSON. They are secrets, so prefer the variable. In a cluster, the home posts."`
	WebhookEvents []string `default:"call,event,winner,record" placeholder:"LIST" help:"Which news to post (${default})."`

	hookAddresses []*url.URL
}

// checkWebhooks repeats no value in an error, since an address may be under the wrong flag.
func (f *webhookFlags) checkWebhooks() (err error) {
	for i, event := range f.WebhookEvents {
		f.WebhookEvents[i] = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(event)), "s")
		if !slices.Contains(notices.News, notices.Kind(f.WebhookEvents[i])) {
			return errors.New("--webhook-events takes any of call, event, winner and record, with commas between")
		}
	}
	if f.hookAddresses, err = webhook.ParseAddresses(f.Webhook); err != nil {
		return fmt.Errorf("--webhook: %w", err)
	}
	return nil
}

// openWebhooks does its work only beside the database, so that a cluster posts once and has one rate limit.
func (in *instance) openWebhooks() {
	c := in.flags
	switch {
	case len(c.hookAddresses) == 0:
		return
	case in.store == nil:
		in.log.Info("this node posts to no webhook: the home does, if it has --webhook")
		return
	}
	page := in.pageForLinks()
	in.webhooks = webhook.New(c.hookAddresses, c.WebhookEvents, http.DefaultTransport, in.log)
	in.arcade.Notices.AddSink(func(n notices.Notice) {
		post := in.webhooks.Post
		if n.Official {
			post = in.webhooks.PostOfficial
		}
		post(webhook.Message{Event: string(n.Kind), Text: n.Text, URL: page + n.Page()})
	})
	in.log.Info("posting to webhooks", "count", len(c.hookAddresses), "events", strings.Join(c.WebhookEvents, ","))
}

// pageForLinks takes nothing from the way that a player came, since they could then choose where a link leads.
func (in *instance) pageForLinks() string {
	c, address := in.flags, in.arcade.Address
	switch {
	case c.PublicURL != nil:
		address.WebURL = c.PublicURL.String()
	case c.Domain != "":
		address.WebURL = "https://" + c.Domain
	default:
		in.log.Warn("give --public-url or --domain, or the links in webhooks may not work for others")
		address = arcade.Address{SSHHost: address.SSHHost, WebPort: portOf(in.webListener)}
	}
	return address.Page(accounts.Arrival{})
}
