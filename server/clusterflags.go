package server

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"
)

type clusterFlags struct {
	NATS            []string `placeholder:"URL" help:"Join a cluster at these NATS servers, such as nats://USER:PASSWORD@10.0.0.1:4222. With tls:// the link must be encrypted."`
	Node            string   `placeholder:"NAME" help:"This node's name in the cluster. By default, the machine's."`
	Home            bool     `help:"Keep the cluster's database and replays in --data. One node does."`
	ReplaceDatabase string   `placeholder:"VALUE" help:"Let the home start on another database than the cluster's, or on an older copy. The error that refuses one gives the value, which counts once."`
	Role            string   `default:"all" enum:"all,edge,rooms" placeholder:"ROLE" help:"edge takes players, rooms runs rounds, and all does both (${default})."`
	Region          string   `placeholder:"NAME" help:"Where this node is, such as eu. Quick match prefers rooms in the player's region."`
	NATSCreds       string   `placeholder:"FILE" help:"A NATS credentials file, with a user's JWT and seed."`
	NATSCA          string   `name:"nats-ca" placeholder:"FILE" help:"The PEM certificate that NATS's own is signed by. By default, the system's are trusted."`
	NATSCert        string   `placeholder:"FILE" and:"nats-files" help:"A PEM certificate to show to NATS."`
	NATSKey         string   `placeholder:"FILE" and:"nats-files" help:"The private key of --nats-cert."`
}

var (
	nodeName   = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,62}$`)
	regionName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,23}$`)
)

func (f *clusterFlags) takesPlayers() bool { return f.Role != "rooms" }

func (f *clusterFlags) checkCluster() error {
	if f.ReplaceDatabase != "" && !f.Home {
		return errors.New("--replace-database is for a cluster's home, and needs --home")
	}
	if len(f.NATS) == 0 {
		if f.Home || f.Role != "all" || f.Node+f.Region+f.NATSCreds+f.NATSCA+f.NATSCert != "" {
			return errors.New("--node, --home, --role, --region and the --nats-* flags are for a cluster, and need --nats")
		}
		return nil
	}
	if f.Node == "" {
		machine, _ := os.Hostname() // with none, the error below asks for --node
		f.Node, _, _ = strings.Cut(machine, ".")
	}
	f.Region = strings.ToLower(f.Region)
	switch {
	case slices.ContainsFunc(f.NATS, badBrokerURL):
		// It is not repeated, since it may hold a password.
		return errors.New("--nats must look like nats://HOST:4222 or tls://USER:PASSWORD@HOST:4222, with a password's punctuation escaped, as %2C for a comma")
	case !nodeName.MatchString(f.Node):
		return fmt.Errorf("--node must be up to 63 letters, digits, hyphens and underscores, not %q", f.Node)
	case f.Region != "" && !regionName.MatchString(f.Region):
		return fmt.Errorf("--region must be up to 24 letters, digits and hyphens, not %q", f.Region)
	}
	return nil
}

func badBrokerURL(text string) bool {
	if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
		text = "nats://" + text
	}
	u, err := url.Parse(text)
	return err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme)
}

func (f *clusterFlags) brokerOptions() (options []nats.Option) {
	if f.NATSCreds != "" {
		options = append(options, nats.UserCredentials(f.NATSCreds))
	}
	if f.NATSCA != "" {
		options = append(options, nats.RootCAs(f.NATSCA))
	}
	if f.NATSCert != "" {
		options = append(options, nats.ClientCert(f.NATSCert, f.NATSKey))
	}
	return options
}
