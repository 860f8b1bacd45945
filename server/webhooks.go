package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/server/internal/webhook"
)

// summaryEvent is the weekly summary, which no player is sent as a notice.
const summaryEvent = "summary"

type webhookFlags struct {
	Webhook       []string `placeholder:"URL" help:"Post news to these addresses: Discord's, Slack's, or any that takes JSON. They are secrets, so prefer the variable. In a cluster, the home posts."`
	WebhookEvents []string `default:"call,event,winner,record" placeholder:"LIST" help:"Which news to post (${default}). Add summary for one of each week."`
	AdminWebhook  []string `placeholder:"URL" help:"Post players' reports to these addresses, which only admins should read. They are of the same kinds as those of --webhook, and as secret."`

	hookAddresses, adminHookAddresses []*url.URL
}

// checkWebhooks repeats no value in an error, since an address may be under the wrong flag.
func (f *webhookFlags) checkWebhooks() (err error) {
	for i, event := range f.WebhookEvents {
		f.WebhookEvents[i] = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(event)), "s")
		if f.WebhookEvents[i] != summaryEvent && !slices.Contains(notices.News, notices.Kind(f.WebhookEvents[i])) {
			return errors.New("--webhook-events takes any of call, event, winner, record and summary, with commas between")
		}
	}
	if f.hookAddresses, err = webhook.ParseAddresses(f.Webhook); err != nil {
		return fmt.Errorf("--webhook: %w", err)
	}
	if f.adminHookAddresses, err = webhook.ParseAddresses(f.AdminWebhook); err != nil {
		return fmt.Errorf("--admin-webhook: %w", err)
	}
	return nil
}

// openWebhooks does its work only beside the database, so that a cluster posts once and has one rate limit.
func (in *instance) openWebhooks() {
	c := in.flags
	switch {
	case len(c.hookAddresses)+len(c.adminHookAddresses) == 0:
		return
	case in.store == nil:
		in.log.Info("this node posts to no webhook: the home does, if it has --webhook or --admin-webhook")
		return
	}
	if c.PublicURL == nil && c.Domain == "" {
		in.log.Warn("give --public-url or --domain, or the links in webhooks may not work for others")
	}
	page := in.pageForLinks()
	if len(c.hookAddresses) > 0 {
		news := in.addWebhooks(c.hookAddresses, c.WebhookEvents)
		in.arcade.Notices.AddSink(func(n notices.Notice) {
			post := news.Post
			if n.Official {
				post = news.PostOfficial
			}
			post(webhook.Message{Event: string(n.Kind), Text: n.Text, URL: page + n.Page()})
		})
	}
	if len(c.adminHookAddresses) > 0 {
		const event = string(notices.Reported)
		reports := in.addWebhooks(c.adminHookAddresses, []string{event})
		in.arcade.Moderator.OnReport(func(alert moderation.Alert) {
			reports.Post(webhook.Message{Event: event, Text: alert.Text, URL: fmt.Sprint(page, "admin/#/reports/", alert.Report)})
		})
	}
}

func (in *instance) addWebhooks(addresses []*url.URL, events []string) *webhook.Poster {
	poster := webhook.New(addresses, events, http.DefaultTransport, in.log)
	in.webhooks = append(in.webhooks, poster)
	in.log.Info("posting to webhooks", "count", len(addresses), "events", strings.Join(events, ","))
	return poster
}

// postSummariesUntil returns at once unless this process is to post them.
func (in *instance) postSummariesUntil(ctx context.Context) {
	if c := in.flags; in.store == nil || len(c.hookAddresses) == 0 || !slices.Contains(c.WebhookEvents, summaryEvent) {
		return
	}
	in.arcade.Reports.PostSummaries(ctx, in.store, func(text string) (err error) {
		for _, poster := range in.webhooks { // each takes only its own events
			err = errors.Join(err, poster.Deliver(ctx, webhook.Message{Event: summaryEvent, Text: text, URL: in.pageForLinks()}))
		}
		return err
	})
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
		address = arcade.Address{SSHHost: address.SSHHost, WebPort: portOf(in.webListener)}
	}
	return address.Page(accounts.Arrival{})
}
