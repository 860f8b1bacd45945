package server

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"net/netip"
	"net/url"
	"time"

	"github.com/dustin/go-humanize"
)

type serveCommand struct {
	SSH        string        `default:":2222" placeholder:"ADDRESS" help:"Where to listen for SSH (${default})."`
	HTTP       string        `default:":8080" placeholder:"ADDRESS" help:"Where to listen for HTTP (${default})."`
	Data       string        `default:"./data" placeholder:"DIR" help:"The folder for the database, replays and host keys (${default})."`
	MaxPlayers *int          `placeholder:"N" help:"The most players and spectators at once. By default 800, or fewer with under 1 GiB of memory."`
	MaxPerIP   int           `default:"64" placeholder:"N" help:"The most connections from one address (${default}). 0 turns off every per-address limit."`
	Name       string        `default:"Hovershell" placeholder:"TEXT" help:"The server's name (${default})."`
	MOTD       string        `placeholder:"TEXT" help:"A message of the day, shown in the menu and the lobby."`
	Maps       string        `placeholder:"DIR" help:"A folder of extra maps, as NAME.txt. Read again on SIGHUP."`
	AdminKeys  string        `placeholder:"FILE" help:"The admins' SSH keys, in authorized_keys format. Read again on SIGHUP."`
	Private    bool          `help:"Admit only the admins' and players' keys, and browsers linked to them."`
	PlayerKeys string        `placeholder:"FILE" help:"The SSH keys that may play with --private. Read again on SIGHUP."`
	ChatRelay  bool          `help:"Serve the chat relay on /chat."`
	Keep       time.Duration `placeholder:"TIME" help:"Prune match detail, replays and never-used accounts older than this, such as 90d. The least is 1d. By default all is kept."`
	Replays    byteSize      `default:"1GB" placeholder:"SIZE" help:"The most disk that replays take (${default}). The oldest go first. 0 records none, and keeps those that there are."`
	Drain      time.Duration `placeholder:"TIME" help:"How long rounds may go on after SIGTERM. Those still in play are then paused until the next start. In a cluster, how long this node's players may take to finish theirs."`
	LogLevel   slog.Level    `default:"info" placeholder:"LEVEL" help:"debug, info, warn or error (${default})."`
	LogFormat  string        `default:"text" enum:"text,json" placeholder:"FORMAT" help:"text or json (${default})."`
	Metrics    string        `placeholder:"ADDRESS" help:"Serve Prometheus metrics and pprof here, such as 127.0.0.1:9090. There is no password."`

	webhookFlags
	httpsFlags

	PublicURL      *url.URL       `placeholder:"URL" help:"The page's address as players see it, with any sub-path."`
	PublicSSH      string         `placeholder:"HOST[:PORT]" help:"The SSH address for invitations. The port defaults to 22, and :PORT names the port alone."`
	TrustedProxies []addressRange `placeholder:"RANGE" help:"Addresses or ranges whose forwarded addresses are believed."`
	ProxyProtocol  bool           `help:"SSH connections from --trusted-proxies start with a PROXY header, and HTTP and HTTPS ones may."`
	AllowedOrigins []string       `placeholder:"ORIGIN" help:"Other sites whose pages may connect, such as https://example.com."`
	RTC            string         `placeholder:"ADDRESS" help:"Turn on WebRTC, on this UDP address, such as :8443."`
	RTCAddresses   []string       `placeholder:"IP" help:"The public addresses that WebRTC offers, behind NAT."`
	STUN           []string       `placeholder:"URL" help:"STUN servers for WebRTC. By default none is contacted."`

	clusterFlags
}

// Validate is called by kong, after parsing.
func (c *serveCommand) Validate() error {
	switch {
	case c.MaxPlayers != nil && *c.MaxPlayers < 1:
		return errors.New("--max-players must be at least 1")
	case c.MaxPerIP < 0 || c.Keep < 0 || c.Drain < 0:
		return errors.New("--max-per-ip, --keep and --drain cannot be negative")
	case 0 < c.Keep && c.Keep < 24*time.Hour:
		return fmt.Errorf("--keep must be at least 1d, since it deletes all that is older, and %v is less: m means minutes, so six months is 180d", c.Keep)
	case c.Private && c.AdminKeys == "" && c.PlayerKeys == "":
		return errors.New("--private would admit nobody without --admin-keys or --player-keys")
	case c.PlayerKeys != "" && !c.Private:
		return errors.New("--player-keys has no effect without --private")
	case c.ProxyProtocol && len(c.TrustedProxies) == 0:
		return errors.New("--proxy-protocol needs the relay's address in --trusted-proxies")
	case c.PublicURL != nil && (c.PublicURL.Host == "" || c.PublicURL.Scheme != "http" && c.PublicURL.Scheme != "https"):
		return fmt.Errorf("--public-url must look like https://play.example.com/, not %q", c.PublicURL)
	}
	return errors.Join(c.normalizeDomain(), c.checkCluster(), c.checkWebhooks())
}

// A byteSize has a unit, so that 500 is not taken for 500 bytes.
type byteSize int64

func (s *byteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size > math.MaxInt64 || size != 0 && !bytes.ContainsAny(text, "bBkKmMgGtT") {
		return fmt.Errorf("a size looks like 500MB or 2GB, or is 0, and not %q", text)
	}
	*s = byteSize(size)
	return nil
}

// An addressRange is one address, or a range in CIDR form.
type addressRange netip.Prefix

func (r *addressRange) UnmarshalText(text []byte) error {
	if addr, err := netip.ParseAddr(string(text)); err == nil {
		*r = addressRange(netip.PrefixFrom(addr, addr.BitLen()))
		return nil
	}
	return (*netip.Prefix)(r).UnmarshalText(text)
}

func (c *serveCommand) trustedProxies() []netip.Prefix {
	var prefixes []netip.Prefix
	for _, trusted := range c.TrustedProxies {
		prefixes = append(prefixes, netip.Prefix(trusted))
	}
	return prefixes
}

func (c *serveCommand) logger(w io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}
